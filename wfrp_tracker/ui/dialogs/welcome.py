"""The first screen, when there is no encounter to resume."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.session import scripts
from wfrp_tracker.ui.big_type import big
from wfrp_tracker.ui.dialogs.dialog import words
from wfrp_tracker.ui.dialogs.picker import Item, Searchable, labelled


class Welcome(Searchable):
    def __init__(self, notice: str) -> None:
        super().__init__("")
        self._notice = notice

    def compose(self) -> ComposeResult:
        yield Vertical(*self.body(), words(classes="fault gap", id="fault"), id="box")

    def body(self) -> Iterable[Widget]:
        yield Static(self.styled([("\n".join(big("WFRP TRACKER")), "accent")]), classes="banner")
        yield words(
            "Order, Wounds and Conditions: faster than a pencil, and never lost.", "banner note"
        )
        yield self.options
        yield words("↑↓ and Enter, or click", "banner note gap")

    def on_mount(self) -> None:
        self.complain(self._notice)

    def items(self) -> Sequence[Item]:
        app = self.host
        first, *rest = RULESETS.values()
        others = [each for each in rest if each.game != first.game]
        entries: list[tuple[str, str, Callable[[], object]]] = [
            (
                "Try the demo fight",
                "already under way, with hints",
                partial(self._demo, first.name),
            ),
            ("New encounter", "name it, and choose the rules", partial(app.fight.send, "new")),
            (
                "Open a saved encounter",
                "carry on where you stopped",
                partial(app.fight.send, "open"),
            ),
            *((f"Try the {r.title} demo", "", partial(self._demo, r.name)) for r in others),
            ("Help", "keys, commands and rules", partial(app.fight.send, "help")),
            ("Quit", "", app.exit),
        ]
        return [labelled(f"    {label}", aside, pick, 34) for label, aside, pick in entries]

    def _demo(self, rules: str) -> None:
        self.host.play(scripts.demo(self.tracker.library, rules), demo=True)

    def back(self) -> None:
        """There is nothing behind this screen."""
