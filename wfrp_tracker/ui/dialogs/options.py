"""The rule set and its options, each with what it does."""

from collections.abc import Iterable

from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Select

from wfrp_tracker.commands.app_verbs import DICE_WAYS
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.ui.dialogs.dialog import Dialog, Selector, row, words

_NUMBERS, _TALL = range(1, 11), 30


class OptionsDialog(Dialog):
    KEYS = "↑↓ more rows · ←→ change · Enter opens a list · Esc back"

    def __init__(self) -> None:
        super().__init__("Rules and options")

    def body(self) -> Iterable[Widget]:
        scroller = VerticalScroll(*self._settings(), id="fields", can_focus=False)
        scroller.styles.max_height = max(3, self.app.size.height - 5)
        yield scroller

    def _settings(self) -> Iterable[Widget]:
        rules, encounter = self.tracker.rules, self.tracker.encounter
        self.set_class(self.app.size.height < _TALL, "-short")
        usable = [r for r in RULESETS.values() if r.game == rules.game or not encounter.order]
        titles = {each.title: each.name for each in usable}
        yield from _setting("Rule set", Selector(titles, rules.name, id="rules"), rules.about, "")
        for name, option in rules.options.items():
            now = rules.option(encounter, name)
            numbers = [*map(str, _NUMBERS), now] if option.numeric else []
            values = {each: each for each in numbers if each not in option.values}
            values = {meaning: each for each, meaning in option.values.items()} | values
            yield from _setting(
                option.label, Selector(values, now, id=f"option-{name}"), option.about
            )
        ways = Selector(
            {meaning: way for way, meaning in DICE_WAYS.items()}, self._now("dice"), id="dice"
        )
        yield from _setting("The players' dice", ways, "For every encounter on this computer.")

    def _now(self, verb: str) -> str:
        tracker = self.tracker
        if verb == "dice":
            return "ask" if self.host.fight.state.asks_for_dice else "roll"
        name = verb.removeprefix("option-")
        if name in tracker.rules.options:
            return tracker.rules.option(tracker.encounter, name)
        return tracker.rules.name

    async def on_select_changed(self, event: Select.Changed) -> None:
        verb = str(event.select.id)
        if event.select.is_attached and event.value != self._now(verb):
            self.host.fight.send(f"{verb.replace('-', ' ', 1)} {event.value}")
            await self.recompose()
            self.query_one(f"#{verb}").focus()


def _setting(label: str, choice: Selector, about: str, classes: str = "gap") -> list[Widget]:
    return [row(words(label, "label"), choice, classes=classes), words(about, "note")]
