"""The party's sheet, for between fights; and the choice of the next fight."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from rich.cells import cell_len
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.commands.add_party import line_to_add_party
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.party import PARTY
from wfrp_tracker.model.text import Line, counted, listed, stem_and_number
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.rules.rows import title_of
from wfrp_tracker.session.live_party import party_names
from wfrp_tracker.storage import saves
from wfrp_tracker.ui import between_fights, profile_lines
from wfrp_tracker.ui.dialogs.dialog import Dialog, row
from wfrp_tracker.ui.dialogs.encounters import NewEncounter, open_named
from wfrp_tracker.ui.dialogs.menu import take_up
from wfrp_tracker.ui.dialogs.picker import Picker, labelled
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.layout import bar, fit, short_name, wrap
from wfrp_tracker.views.phrases import effect_label, wounds_text

_NAME, _GAUGE = 14, 8


class PartySheet(Dialog):
    """Of the PCs here. With none, or with a `name`, it is of the saved party."""

    KEYS = "↑↓ scroll · ←→ choose · Enter · Esc back"
    AUTO_FOCUS = "Button"

    def __init__(self, app: Host, name: str) -> None:
        state, encounter = app.fight.state, app.fight.tracker.encounter
        if name or not encounter.living_pcs:
            self._party = [*state.tracker.library.party(state.tracker.rules.game, name).members]
            self._choices = [Choice("Bring them here", f"add party {name}".strip())]
            title = "as it is saved"
        else:
            self._party, saving = encounter.party, between_fights.saving(state)
            self._choices = [] if encounter.under_way else between_fights.care(state)
            self._choices += [*saving, Choice("Next fight…", "onward")]
            title = "changed since it was saved" if saving else "saved"
        super().__init__(f"The party: {title}", "-full")

    def body(self) -> Iterable[Widget]:
        width = min(self.app.size.width, 124) - 6
        lines = [
            part
            for each in self._party
            for line in self._lines(each)
            for part in wrap(line, width, _NAME + 1)
        ]
        scroller = VerticalScroll(Static(self.styled(*lines)), classes="body", can_focus=False)
        rows: list[list[Choice]] = [[]]
        for choice in self._choices:
            if sum(cell_len(each.label) + 5 for each in (*rows[-1], choice)) > width:
                rows.append([])
            rows[-1].append(choice)
        yield scroller
        for each in rows:
            yield row(*(self.button(choice.label, partial(self._take, choice)) for choice in each))

    def _take(self, choice: Choice) -> None:
        """A die is asked for on the sheet of dice."""
        take_up(self.host, Choice("", choice.filled("")) if choice.asks == "die" else choice)

    def _lines(self, pc: Combatant) -> Iterator[Line]:
        full, encounter = pc.profile.max_wounds, self.tracker.encounter
        counts = [f"{key.title()} {n}" for key, n in (pc.points | pc.counters).items()]
        yield [
            (f"{fit(short_name(pc.name, _NAME), _NAME)} ", pc.side),
            *(bar((pc.wounds or 0) / full, _GAUGE) if full else [(" " * _GAUGE, "")]),
            (f" {wounds_text(pc.but(status='in')):>5}  ", "strong"),
            (", ".join(counts), ""),
        ]
        held = zip(
            self.tracker.rules.condition_labels(pc),
            self.tracker.rules.held_conditions(pc),
            strict=True,
        )
        now: Line = [(f"{label}  ", known.colour) for label, (known, _) in held]
        now += [
            (f"{effect_label(encounter, e)}  ", "accent")
            for e in pc.effects
            if e.outlives_the_fight and not e.injury
        ]
        now += [(f"rides {pc.mount}", "dim")] if pc.mount else []
        nameless = (
            pc.critical_wounds
            - sum(bool(e.critical) for e in pc.effects)
            - len(pc.unnamed_criticals)
        )
        rest: list[Line] = [now, *(profile_lines.injury(encounter, each) for each in pc.injuries)]
        rest += [
            [(f"{title_of(each)}: not looked up yet", "warn")] for each in pc.unnamed_criticals
        ]
        rest += [[(counted(nameless, "unnamed Critical Wound"), "warn")]] if nameless > 0 else []
        yield from ([(" " * (_NAME + 1), ""), *line] for line in rest if line)
        yield []

    def shortcut(self, key: str) -> bool:
        if key not in ("up", "down"):
            return super().shortcut(key)
        self.query_one(VerticalScroll).scroll_relative(y=2 if key == "down" else -2, animate=False)
        return True


def next_fight(app: Host) -> Picker:
    """Those that are prepared, for this game, and have not started."""
    tracker = app.fight.tracker
    items = []
    for save in saves.listing():
        encounter = save.encounter
        if (
            encounter
            and encounter.phase == "setup"
            and save.path != tracker.journal.path
            and RULESETS[encounter.rules].game == tracker.rules.game
        ):
            foes = Counter(
                stem_and_number(c.name)[0] for c in encounter.in_order if c.side == "foe"
            )
            about = listed(f"{name} ×{n}" if n > 1 else name for name, n in foes.items())
            items.append(labelled(save.name, about, partial(_go_on_to, app, str(save.path)), 28))
    new = labelled("A new encounter…", "", lambda: app.show(NewEncounter(tracker)), 28)
    return Picker("The next fight", [*items, new])


def _go_on_to(app: Host, path: str) -> None:
    """One that was prepared with only its foes gets the party."""
    names = party_names(app.fight.tracker.history) or [PARTY]
    open_named(app, path)
    for line in () if app.fight.tracker.encounter.living_pcs else map(line_to_add_party, names):
        if not app.fight.preview_of(line).refusal:
            app.fight.send(line, echo=False)
