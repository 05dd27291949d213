"""What the fight screen knows beyond the encounter: the selection, the line, the scrolling."""

from dataclasses import dataclass, field
from functools import cached_property

from wfrp_tracker.dice import DueRoll
from wfrp_tracker.encounter.sheet import Sheet, sheet_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import Line, fold
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.tracker import Preview, Tracker
from wfrp_tracker.ui.line_editor import LineEditor
from wfrp_tracker.views.known_as import names_for_players


@dataclass
class FightState:
    tracker: Tracker
    demo: bool = False
    editor: LineEditor = field(default_factory=LineEditor)
    preview: Preview | None = None
    # The selection is the default target. `inspected` is whoever the details are of.
    selected: str = ""
    inspected: str = ""
    sheet_at: int = 0
    details_open: bool = False
    details_scroll: int = 0
    log_scroll: int = 0
    # Both last until the next command. The notice takes the header's place.
    message: Line = field(default_factory=list)
    notice: str = ""
    # What has happened to the save. It stays until Esc, so that a burst of typing cannot hide it.
    file_news: str = ""
    hints_taken: int = 0
    _cast: object = None
    _known_as: dict[str, str] = field(default_factory=dict)

    @cached_property
    def scene(self) -> Scene:
        return self.tracker.scene

    @cached_property
    def sheet(self) -> Sheet:
        due = self.tracker.encounter.phase == "round_end"
        return sheet_of(self.scene) if due else Sheet([], [])

    @property
    def open_rows(self) -> list[DueRoll]:
        return [row for row in self.sheet.rows if row.key not in self.tracker.encounter.answers]

    @property
    def awaited_rows(self) -> list[DueRoll]:
        """The open rows that are a player's to roll. One with no known target never blocks."""
        return [
            row
            for row in self.open_rows
            if self.scene[row.who].side == "pc" and not (row.skill and row.target is None)
        ]

    @property
    def wants_completions(self) -> bool:
        """While the line is stuck, or ends in the middle of a word that could go several ways."""
        preview, text = self.preview, fold(self.editor.text)
        if not (preview and preview.completions) or self.editor.selected:
            return False
        if preview.refusal:
            return not preview.refusal.offer
        rest = [(text[each.start :], fold(each.text)) for each in preview.completions if each.start]
        return len(rest) > 1 and all(typed and typed != word for typed, word in rest)

    @property
    def subject(self) -> Combatant | None:
        """Whom the menu and the form are for."""
        encounter = self.tracker.encounter
        return encounter.combatants.get(self.selected or encounter.active or self.inspected)

    def follow(self, before: tuple[object, ...]) -> None:
        """After a step: the selection goes to the active combatant's last target, or to nobody."""
        vars(self).pop("scene", None)
        vars(self).pop("sheet", None)
        encounter = self.tracker.encounter
        everyone, active = encounter.combatants, encounter.combatants.get(encounter.active or "")
        if before != self.moment:
            target = everyone.get(active.last_target) if active else None
            self.selected = target.handle if target and target.status == "in" else ""
            if active:
                self.inspected, self.details_scroll = active.handle, 0
        if self.selected not in everyone:
            self.selected = ""
        if self.inspected not in everyone:
            self.inspected = encounter.active or next(iter(encounter.order), "")
        rows, still_open = self.sheet.rows, self.open_rows
        later = [row for row in rows[self.sheet_at :] if row in still_open] or still_open
        self.sheet_at = rows.index(later[0]) if later else max(0, min(self.sheet_at, len(rows) - 1))
        self.log_scroll = 0

    @property
    def moment(self) -> tuple[object, ...]:
        encounter = self.tracker.encounter
        active = encounter.combatants.get(encounter.active or "")
        return encounter.phase, encounter.round, encounter.active, active and active.last_target

    def go_back(self) -> None:
        """Esc clears a refused line; else it puts away what is open; else the selection."""
        if self.editor.selected:
            self.editor.put("")
            self.message = []
        elif not (self.details_open or self.log_scroll or self.notice or self.file_news):
            self.select("")
        self.details_open, self.log_scroll, self.notice, self.file_news = False, 0, "", ""
        self.editor.cycle = ()

    def names_for_players(self) -> dict[str, str]:
        """Worked out from the whole history, and so only when a name has changed."""
        encounter = self.tracker.encounter
        cast = [encounter.phase, *((c.name, c.alias, c.secret) for c in encounter.in_order)]
        if cast != self._cast:
            self._cast, self._known_as = cast, names_for_players(self.tracker.history)
        return self._known_as

    def select(self, handle: str) -> None:
        self.selected, self.inspected, self.details_scroll = handle, handle or self.inspected, 0

    def move(self, by: int) -> None:
        """Up or down: on the sheet if there is one, else in the order."""
        order = self.tracker.encounter.order
        if self.sheet.rows:
            self.sheet_at = (self.sheet_at + by) % len(self.sheet.rows)
        elif order:
            start = self.selected or self.tracker.encounter.active
            at = order.index(start) + by if start else min(by, 0)
            self.select(order[at % len(order)])
