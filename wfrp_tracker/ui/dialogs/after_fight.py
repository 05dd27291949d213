"""The dialogs for after a fight: its summary, the party's sheet, and the choice of the next."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from rich.cells import cell_len
from rich.console import Group
from rich.table import Table
from textual import events
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.commands.add_party import line_to_add_party
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.table_rolls import where_to_look_up
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.encounter import Combatant, kind_of
from wfrp_tracker.model.party import PARTY
from wfrp_tracker.model.text import Line, listed, pluralise
from wfrp_tracker.session.live_party import party_names
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import saves
from wfrp_tracker.ui import between_fights
from wfrp_tracker.ui.dialogs.dialog import Dialog, row
from wfrp_tracker.ui.dialogs.encounters import NewEncounter, open_encounter
from wfrp_tracker.ui.dialogs.menu import carry_out_choice
from wfrp_tracker.ui.dialogs.picker import Picker, labelled_item
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.text_layout import fit, gauge_line, short_name, wrap
from wfrp_tracker.views import profile_lines
from wfrp_tracker.views.phrases import effect_label, wounds_text
from wfrp_tracker.views.report import summarise

_MOST_SUMMARY_LINES = 400

_NAME_WIDTH = 14
_GAUGE_WIDTH = 8


class SummaryDialog(Dialog):
    """The fight summed up, as the report has it.

    It opens unasked at a fight's end, so typing closes it and goes to the command line.
    """

    KEY_HINTS = "↑↓ scroll · Esc back · as Markdown: wfrp-tracker report NAME"

    def __init__(self, tracker: Tracker) -> None:
        self._summary = summarise(tracker.history, tracker.journal.header.title)
        super().__init__(f"{self._summary.title} · {self._summary.subtitle}", "-full")

    def body(self) -> Iterable[Widget]:
        table = Table(box=None, padding=(0, 2, 0, 0))
        for index, column in enumerate(self._summary.columns):
            numeric = 0 < index < len(self._summary.columns) - 1
            table.add_column(
                self.styled([(column, "accent")]), justify="right" if numeric else "left"
            )
        for name, cells in self._summary.rows:
            table.add_row(self.styled([name]), *(self.styled([(cell, "")]) for cell in cells))
        lines: list[Line] = []
        for heading, happenings in self._summary.rounds:
            lines += [[], [(heading, "accent")], *happenings]
        if len(lines) > _MOST_SUMMARY_LINES:
            lines[:-_MOST_SUMMARY_LINES] = [
                [],
                [("The earlier rounds are in the Markdown report.", "dim")],
            ]
        yield VerticalScroll(Static(Group(table, self.styled(*lines))), classes="body")

    async def press(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste) or event.is_printable or event.key == "ctrl+z":
            self.close()
            return await self.host.fight.press(event)
        if event.key == "enter":
            self.close()
            return True
        return await super().press(event)


class PartySheet(Dialog):
    """How each PC stands, with buttons for what can be done between fights.

    It shows the PCs in this encounter. If there are none, or a `name` is given, it shows the saved
    party.
    """

    KEY_HINTS = "↑↓ scroll · ←→ choose · Enter · Esc back"
    AUTO_FOCUS = "Button"

    def __init__(self, app: Host, name: str) -> None:
        state, encounter = app.fight.state, app.fight.tracker.encounter
        if name or not encounter.living_pcs:
            self._party = [*state.tracker.library.party(state.tracker.rules.game, name).members]
            self._choices = [Choice("Bring them here", f"add party {name}".strip())]
            title = "as it is saved"
        else:
            self._party, saving = encounter.party, between_fights.save_choices(state)
            self._choices = [] if encounter.under_way else between_fights.care_choices(state)
            self._choices += [*saving, Choice("Next fight…", "onward")]
            title = "changed since it was saved" if saving else "saved"
        super().__init__(f"The party: {title}", "-full")

    def body(self) -> Iterable[Widget]:
        width = min(self.app.size.width, 124) - 6
        lines: list[Line] = []
        for pc in self._party:
            lines += wrap(self._headline(pc), width, _NAME_WIDTH + 1)
            for line in self._ailments(pc):
                lines += wrap([(" " * (_NAME_WIDTH + 1), ""), *line], width, _NAME_WIDTH + 1)
            lines.append([])
        yield VerticalScroll(Static(self.styled(*lines)), classes="body", can_focus=False)

        button_rows: list[list[Choice]] = [[]]
        for choice in self._choices:
            if sum(cell_len(other.label) + 5 for other in (*button_rows[-1], choice)) > width:
                button_rows.append([])
            button_rows[-1].append(choice)
        for choices in button_rows:
            yield row(
                *(self.button(choice.label, partial(self._take, choice)) for choice in choices)
            )

    def _take(self, choice: Choice) -> None:
        """Carry a choice out. One that needs a die is sent without it, so that the sheet asks."""
        carry_out_choice(
            self.host, Choice("", choice.filled("")) if choice.asks == "die" else choice
        )

    def _headline(self, pc: Combatant) -> Line:
        """The PC's name, Wounds, points and counters."""
        full = pc.profile.max_wounds
        counts = [f"{name.title()} {count}" for name, count in (pc.points | pc.counters).items()]
        return [
            (f"{fit(short_name(pc.name, _NAME_WIDTH), _NAME_WIDTH)} ", pc.side),
            *(
                gauge_line((pc.wounds or 0) / full, _GAUGE_WIDTH)
                if full
                else [(" " * _GAUGE_WIDTH, "")]
            ),
            (f" {wounds_text(pc.but(status='in')):>5}  ", "strong"),
            (", ".join(counts), ""),
        ]

    def _ailments(self, pc: Combatant) -> Iterator[Line]:
        """The PC's Conditions, lasting effects and mount; their damaged gear; each injury."""
        rules, encounter = self.tracker.rules, self.tracker.encounter
        held = zip(rules.condition_labels(pc), rules.held_conditions(pc), strict=True)
        state: Line = [(f"{label}  ", condition.colour) for label, (condition, _) in held]
        for effect in pc.effects:
            if effect.outlives_the_fight and not effect.injury:
                state.append((f"{effect_label(encounter, effect)}  ", "accent"))
        if pc.mount:
            state.append((f"rides {pc.mount}", "dim"))
        if state:
            yield state
        damage = [f"{where} −{points} AP" for where, points in pc.armour_lost.items()]
        damage += [f"{name} −{points}" for name, points in pc.weapon_damage.items()]
        damage += [f"{name} destroyed" for name in pc.weapons_destroyed]
        if damage:
            yield [(f"Damaged gear: {', '.join(damage)}", "warn")]
        for injury in pc.injuries:
            yield profile_lines.injury(encounter, injury)
        for roll in pc.unnamed_criticals:
            yield [(f"{where_to_look_up(roll)}: not looked up yet", "warn")]
        named = sum(bool(effect.critical) for effect in pc.effects)
        nameless = pc.critical_wounds - named - len(pc.unnamed_criticals)
        if nameless > 0:
            yield [(pluralise(nameless, "unnamed Critical Wound"), "warn")]

    def take_shortcut(self, key: str) -> bool:
        if key not in ("up", "down"):
            return super().take_shortcut(key)
        self.query_one(VerticalScroll).scroll_relative(y=2 if key == "down" else -2, animate=False)
        return True


def next_fight_picker(app: Host) -> Picker:
    """A list of the saved encounters of this game that have not started yet."""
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
                kind_of(combatant) for combatant in encounter.in_order if combatant.side == "foe"
            )
            about = listed(
                f"{name} ×{count}" if count > 1 else name for name, count in foes.items()
            )
            items.append(
                labelled_item(save.name, about, partial(_go_on_to, app, str(save.path)), 28)
            )
    new = labelled_item("A new encounter…", "", lambda: app.show_dialog(NewEncounter(tracker)), 28)
    return Picker("The next fight", [*items, new])


def _go_on_to(app: Host, path: str) -> None:
    """Open a prepared encounter. If it has no PCs, the party joins it."""
    parties = party_names(app.fight.tracker.history) or [PARTY]
    open_encounter(app, path)
    if app.fight.tracker.encounter.living_pcs:
        return
    for line in map(line_to_add_party, parties):
        if not app.fight.preview_of(line).refusal:
            app.fight.send(line, echo=False)
