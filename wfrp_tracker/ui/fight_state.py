"""What the fight screen knows beyond the encounter: the selection, the line, the scrolling."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from wfrp_tracker.encounter.outlook import likeliest_target
from wfrp_tracker.encounter.pending import SheetRow, round_end_rows
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Question
from wfrp_tracker.model.text import Line, fold
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.spells import is_helpful
from wfrp_tracker.session.tracker import Preview, Tracker
from wfrp_tracker.ui.line_editor import LineEditor
from wfrp_tracker.views.known_as import names_for_players
from wfrp_tracker.views.offers import Offer, offers_in
from wfrp_tracker.views.unseen import Sightings

T = TypeVar("T")
_MOST_TO_REMEMBER = 400


class Asked(NamedTuple):
    """A question on the command line, and the line that goes on once it is answered."""

    question: Question
    then: str = ""
    row: int = 0


@dataclass(eq=False, repr=False)
class FightState:
    tracker: Tracker
    demo: bool = False
    asks_for_dice: bool = True
    editor: LineEditor = field(default_factory=LineEditor)
    preview: Preview | None = None
    # The GM's own pick of a row, and so whom a line is about if it names nobody.
    selected: str = ""
    # The label that the GM has moved to on the bar, and the step picked in the log.
    chosen: str = ""
    picked: int = 0
    asked: Asked | None = None
    declined: set[Offer] = field(default_factory=set)
    # Whether the GM has waved away the question of what a table says.
    left_for_later: bool = False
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
    _kept: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)
    _remembered: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """Its result is kept until the fight changes, so that a keystroke costs little."""
        if key not in self._remembered:
            if len(self._remembered) > _MOST_TO_REMEMBER:
                self._remembered.clear()
            self._remembered[key] = work()
        result: T = self._remembered[key]
        return result

    def forget(self) -> None:
        """Something other than the fight has changed."""
        self._remembered.clear()

    def kept(self, key: Hashable, basis: tuple[object, ...], work: Callable[[], T]) -> T:
        """Its result outlasts steps, while all of its `basis`, and who is who, stay the same."""
        old = self._kept.get(key)
        if old is None or old[0] != basis:
            if len(self._kept) > _MOST_TO_REMEMBER:
                self._kept.clear()
            old = self._kept[key] = basis, work()
        result: T = old[1]
        return result

    @property
    def scene(self) -> Scene:
        return self.once("scene", lambda: self.tracker.scene)

    @property
    def rows(self) -> list[SheetRow]:
        """The dice that are due, to a pending line or to the round's end."""
        if pending := self.tracker.pending:
            return self.once("rows", lambda: pending.rows)
        due = self.tracker.encounter.phase == "round_end"
        return self.once("rows", lambda: round_end_rows(self.scene) if due else [])

    def is_owed(self, row: SheetRow) -> bool:
        """Whether it is open, and a player's to roll. One with no known target never blocks."""
        unknown = row.due.skill and row.due.target is None
        is_a_players = self.sheet_scene.is_a_player(row.due.who) and self.asks_for_dice
        return row.face is None and is_a_players and not unknown

    @property
    def sheet_scene(self) -> Scene:
        """A pending line may be about someone who has yet to join."""
        return self.tracker.pending.awaiting.scene if self.tracker.pending else self.scene

    @property
    def offers(self) -> list[Offer]:
        """What the rules call for as a fight starts or someone joins, while any of it is open."""
        offers = self.once("offers", lambda: offers_in(self.tracker.history.steps))
        offers = [each for each in offers if each not in self.declined]
        return offers if not self.rows and any(not each.done for each in offers) else []

    @property
    def offer(self) -> Offer:
        """The one under the cursor, while there are any."""
        return self.offers[self.sheet_at % len(self.offers)]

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
    def active(self) -> Combatant | None:
        return self.tracker.encounter.combatants.get(self.tracker.encounter.active or "")

    @property
    def action_is_spent(self) -> bool:
        """Whether the active combatant has made this turn's attack. A free one does not count."""
        active = self.tracker.encounter.active
        return bool(active and self.tracker.rules.view.action_is_spent(self.scene, active))

    @property
    def target(self) -> Combatant | None:
        """Whom the turn bar aims at: the selection, or else the likeliest enemy."""
        active, selected = self.active, self.tracker.encounter.combatants.get(self.selected)
        if active is None:
            return None
        if selected and selected.status == "in":
            helps = (is_helpful(self.tracker.rules, each) for each in active.profile.spells)
            if selected is not active or any(helps):
                return selected
        return self.once("likeliest", lambda: likeliest_target(self.scene, active))

    def is_down(self, handle: str) -> bool:
        return self.tracker.rules.play.is_down(self.tracker.encounter.combatants[handle])

    @property
    def subject(self) -> Combatant | None:
        """Whom the menu and the form are for."""
        encounter = self.tracker.encounter
        handle = self.selected or encounter.active or next(iter(encounter.order), "")
        return encounter.combatants.get(handle)

    def follow(self, before: tuple[object, ...]) -> None:
        """After a step: the selection goes to the active combatant's last target, or to nobody."""
        had_rows = bool(self._remembered.get("rows"))
        self.forget()
        self._notice_a_new_cast()
        everyone, active = self.tracker.encounter.combatants, self.active
        if before != self.moment:
            last = active.last_target if active else ""
            is_near = active and (last in active.engaged or not active.engaged)
            self.selected = last if is_near and last in everyone and not self.is_down(last) else ""
            self.details_scroll = 0
        if self.selected not in everyone:
            self.selected = ""
        if self.declined:
            self.declined &= {*offers_in(self.tracker.history.steps)}
        self.chosen, self.picked, self.asked, self.log_scroll = "", 0, None, 0
        self.left_for_later = False
        self.find_the_next_row(self.sheet_at if had_rows else 0)

    def find_the_next_row(self, start: int = 0) -> None:
        """The first that a player owes, or else the first that is open."""
        rows = self.rows
        onward = [*range(min(start, len(rows)), len(rows)), *range(min(start, len(rows)))]
        found = [at for at in onward if self.is_owed(rows[at])]
        found = found or [at for at in onward if rows[at].face is None]
        found = found or [at for at, each in enumerate(self.offers) if not each.done]
        self.sheet_at = found[0] if found else max(0, min(start, len(rows) - 1))

    @property
    def moment(self) -> tuple[object, ...]:
        encounter, active = self.tracker.encounter, self.active
        return encounter.phase, encounter.round, encounter.active, active and active.last_target

    def _notice_a_new_cast(self) -> None:
        now = self.tracker.encounter
        names = [(c.name, c.alias, c.unseen, c.profile.side) for c in now.combatants.values()]
        if (cast := (now.rules, now.options, now.defined, names)) != self._cast:
            self._cast = cast
            self._kept.clear()

    def names_for_players(self) -> dict[str, str]:
        """Worked out from the whole history, and so only when a name has changed."""
        history = self.tracker.history
        basis = (history.encounter.phase, history.encounter.order)
        return self.kept("known as", basis, lambda: names_for_players(history, Sightings(history)))

    def select(self, handle: str) -> None:
        self.selected, self.details_scroll = handle, 0

    def move(self, by: int) -> None:
        """Up or down: on the sheet if there is one, else in the order, with the fallen last."""
        everyone = sorted(self.tracker.encounter.in_order, key=lambda each: each.status != "in")
        order = [h for c in everyone if not c.rider for h in (c.handle, c.mount) if h]
        if sheet := self.rows or self.offers:
            self.sheet_at = (self.sheet_at + by) % len(sheet)
        elif order:
            marked = self.target or self.active
            start = self.selected or (marked.handle if marked else "")
            at = order.index(start) + by if start else min(by, 0)
            self.select(order[at % len(order)])
