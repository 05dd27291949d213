"""What the fight screen knows beyond the encounter: the selection, the line, the scrolling."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.spells import is_helpful
from wfrp_tracker.engine.encounter.pending import SheetRow, round_end_rows
from wfrp_tracker.engine.encounter.suggestions import likeliest_target, targets_in_order
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant, Face
from wfrp_tracker.model.events import Advice
from wfrp_tracker.model.refusal import QuestionForGM
from wfrp_tracker.model.text import Line, fold, stem_and_number
from wfrp_tracker.session.previews import Preview
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.ui.line_editor import LineEditor
from wfrp_tracker.views.offers import Offer, offers_in
from wfrp_tracker.views.players import names_known_to_players
from wfrp_tracker.views.sightings import Sightings, names_for_players

T = TypeVar("T")
_MOST_TO_CACHE = 400


class OpenQuestion(NamedTuple):
    """A question that the command line is asking."""

    question: QuestionForGM
    # The line to send once it is answered, if one is waiting on it.
    waiting_line: str = ""
    # The row of the sheet that the waiting line is for.
    sheet_row: int = 0
    # If it needs no answer, the footer's words for Enter, which then sends the waiting line.
    skip_label: str = ""


class Proposal(NamedTuple):
    """What a player has proposed from their phone, for the GM to accept or decline."""

    pc: Combatant
    # The lines that carry it out.
    lines: tuple[str, ...]
    # What the log is to say of its die, if it has one.
    remark: Advice | None
    # Which request it answers. It is dropped when that is.
    answers: Hashable


@dataclass(eq=False, repr=False)
class FightState:
    """All that the fight screen draws from. None of it is saved with the encounter."""

    tracker: Tracker
    demo: bool = False
    # Whether the players' dice are asked for, and not rolled by the tracker.
    asks_for_dice: bool = True
    editor: LineEditor = field(default_factory=LineEditor)
    # The preview of the text on the command line, while there is any.
    preview: Preview | None = None
    # The handle that the GM has selected, and so whom a line is about if it names nobody.
    selected: str = ""
    # The label of the choice that the GM has moved to on the bar.
    chosen_label: str = ""
    # The id of the step that is picked in the log, to be mended; or 0.
    picked_step: int = 0
    open_question: OpenQuestion | None = None
    declined_offers: set[Offer] = field(default_factory=set)
    # Whether the GM has waved away the request to look up a roll.
    lookup_put_off: bool = False
    # The index of the row, or of the offer, under the sheet's cursor.
    sheet_cursor: int = 0
    # Whether the GM has moved that cursor, or the selection, since the last step.
    has_moved: bool = False
    # The handles that ↑ and ↓ are going through, and the index of the one that is reached.
    _round_trip: tuple[list[str], int] = ([], 0)
    details_open: bool = False
    details_scroll: int = 0
    # How many rows the log is scrolled back.
    log_scroll: int = 0
    # Whether the GM has paged the log since the last step, which is then shown whole.
    has_paged: bool = False
    # Shown above the bar until the next command.
    message: Line = field(default_factory=list)
    # Shown in the header's place until the next command.
    notice: str = ""
    # What has happened to the save. It stays until Esc, so that a burst of typing cannot hide it.
    save_news: str = ""
    # The name of the foe whose turn the last Enter passed with nothing done, if it did.
    passed_over: str = ""
    proposals: list[Proposal] = field(default_factory=list)
    # The dice from phones that wait for the GM to finish a line, each with its PC's name.
    dice_held: list[tuple[str, Face]] = field(default_factory=list)
    # How many of the demo's hints have been followed.
    hints_done: int = 0
    # The rules and the names that `_lasting_cache` holds good for.
    _lasting_cache_basis: object = None
    # The results of `cached_while`, each with its basis.
    _lasting_cache: dict[Hashable, tuple[object, Any]] = field(default_factory=dict)
    # The results of `cached`.
    _step_cache: dict[Hashable, Any] = field(default_factory=dict)

    def cached(self, key: Hashable, work: Callable[[], T]) -> T:
        """Do the work, and cache its result until the next step, so that a key costs little."""
        if key not in self._step_cache:
            if len(self._step_cache) > _MOST_TO_CACHE:
                self._step_cache.clear()
            self._step_cache[key] = work()
        result: T = self._step_cache[key]
        return result

    def cached_while(self, key: Hashable, basis: tuple[object, ...], work: Callable[[], T]) -> T:
        """Do the work, and cache its result across steps.

        It holds while the `basis` is equal, and the rules and everyone's names stay the same.
        """
        old = self._lasting_cache.get(key)
        if old is None or old[0] != basis:
            if len(self._lasting_cache) > _MOST_TO_CACHE:
                self._lasting_cache.clear()
            old = self._lasting_cache[key] = basis, work()
        result: T = old[1]
        return result

    @property
    def scene(self) -> Scene:
        return self.cached("scene", lambda: self.tracker.scene)

    def after(self, *lines: str) -> "FightState | None":
        """The state that those lines would lead to, or None if one is refused or needs a die."""
        if not lines:
            return self
        key = "after", lines[0], self.selected, self.sheet_cursor, self.has_moved
        ahead = self.cached(key, lambda: self._after(lines[0]))
        return ahead and ahead.after(*lines[1:])

    def _after(self, line: str) -> "FightState | None":
        if (tracker := self.tracker.after(line, self.selected)) is None:
            return None
        ahead = FightState(tracker, asks_for_dice=self.asks_for_dice, selected=self.selected)
        ahead.after_step(self.moment)
        if self.has_moved:
            ahead.select(self.selected)
        ahead.move_to_open_row(self.sheet_cursor)
        return ahead

    @property
    def sheet_rows(self) -> list[SheetRow]:
        """The rows of the sheet: the dice of a pending line, or of the round's end."""
        if pending := self.tracker.pending:
            return self.cached("rows", lambda: pending.rows)
        due = self.tracker.encounter.phase == "round_end"
        return self.cached("rows", lambda: round_end_rows(self.scene) if due else [])

    @property
    def rows_shown(self) -> dict[int, int]:
        """The index of each of the sheet's rows that is shown, and how many it stands for.

        The open rows of a foe's copies share the first one's, if they are for the same thing.
        """
        firsts: dict[object, int] = {}
        shown: dict[int, int] = {}
        encounter = self.sheet_scene.encounter
        for at, (due, face, *_) in enumerate(self.sheet_rows):
            may_share = face is None and due.who and not self.sheet_scene.is_a_player(due.who)
            stem = may_share and stem_and_number(encounter.name_of(due.who))[0]
            first = firsts.setdefault((stem, due.what, due.about) if may_share else at, at)
            shown[first] = shown.get(first, 0) + 1
        return shown

    @property
    def sheet_is_done(self) -> bool:
        """Whether the round's end has all its dice, so that the next one typed is for no row."""
        is_full = all(row.face is not None for row in self.sheet_rows)
        return bool(self.sheet_rows) and is_full and not (self.tracker.pending or self.has_moved)

    def waits_for_a_player(self, row: SheetRow) -> bool:
        """Whether the row waits for a player's die. A Test with no known target never does."""
        unknown = row.due.skill and row.due.target is None
        is_a_players = self.sheet_scene.is_a_player(row.due.who) and self.asks_for_dice
        return row.face is None and is_a_players and not unknown

    @property
    def second_thoughts(self) -> list[Choice]:
        """What may still be done about the last step, such as a reroll."""
        return self.cached("thoughts", self.tracker.second_thoughts)

    @property
    def sheet_scene(self) -> Scene:
        """The scene that the sheet is about. A pending line's may have someone who is joining."""
        return self.tracker.pending.awaiting.scene if self.tracker.pending else self.scene

    @property
    def offers(self) -> list[Offer]:
        """The lines that the rules call for as a fight starts or someone joins, while due."""
        offers = self.cached("offers", lambda: offers_in(self.tracker.history.steps))
        offers = [offer for offer in offers if offer not in self.declined_offers]
        return offers if not self.sheet_rows and any(not offer.done for offer in offers) else []

    @property
    def current_offer(self) -> Offer:
        """The offer under the cursor. There must be at least one."""
        return self.offers[self.sheet_cursor % len(self.offers)]

    @property
    def wants_completions(self) -> bool:
        """Whether to list completions: the line is refused, or its last word is still ambiguous."""
        preview, text = self.preview, fold(self.editor.text)
        if not (preview and preview.completions) or self.editor.selected:
            return False
        if preview.refusal:
            return not preview.refusal.offer
        candidates = [
            (text[completion.start :], fold(completion.text))
            for completion in preview.completions
            if completion.start
        ]
        return len(candidates) > 1 and all(typed and typed != word for typed, word in candidates)

    @property
    def active(self) -> Combatant | None:
        return self.tracker.encounter.combatants.get(self.tracker.encounter.active or "")

    @property
    def action_is_spent(self) -> bool:
        """Whether the active combatant has made this turn's attack. A free one does not count."""
        active = self.tracker.encounter.active
        return bool(active and self.tracker.game.view.action_is_spent(self.scene, active))

    @property
    def target(self) -> Combatant | None:
        """Whom the turn bar aims at: the selection, or else the likeliest enemy."""
        active, selected = self.active, self.tracker.encounter.combatants.get(self.selected)
        if active is None:
            return None
        if selected and selected.status == "in":
            helps = (is_helpful(self.tracker.rules, spell) for spell in active.profile.spells)
            if selected is not active or any(helps):
                return selected
        return self.cached("likeliest", lambda: likeliest_target(self.scene, active))

    @property
    def mark(self) -> str:
        """The sign that points at `marked`."""
        return "❯" if self.selected else "›"

    def is_down(self, handle: str) -> bool:
        return self.tracker.rules.play.is_down(self.tracker.encounter.combatants[handle])

    @property
    def subject(self) -> Combatant | None:
        """Whom the menu and the form are for: the selection, or else whoever is active."""
        encounter = self.tracker.encounter
        handle = self.selected or encounter.active or next(iter(encounter.order), "")
        return encounter.combatants.get(handle)

    def after_step(self, moment_before: tuple[object, ...]) -> None:
        """Catch up with an encounter that has changed since that `moment`.

        If the turn has moved on, the selection goes to the active combatant's last target.
        """
        had_a_sheet = bool(self._step_cache.get("rows"))
        self._step_cache.clear()
        self._clear_cache_if_names_changed()
        if moment_before != self.moment:
            self.select(self._last_target_in_reach())
        if self.selected not in self.tracker.encounter.combatants:
            self.selected = ""
        if self.declined_offers:
            self.declined_offers &= set(offers_in(self.tracker.history.steps))
        self.chosen_label, self.picked_step, self.open_question, self.log_scroll = "", 0, None, 0
        self._round_trip, self.has_paged = ([], 0), False
        self.lookup_put_off, self.has_moved, self.passed_over = False, False, ""
        self.move_to_open_row(self.sheet_cursor if had_a_sheet else 0)

    def _last_target_in_reach(self) -> str:
        """The active combatant's last target, unless that is down or others Engage them."""
        active = self.active
        if active is None or active.last_target not in self.tracker.encounter.combatants:
            return ""
        is_near = active.last_target in active.engaged or not active.engaged
        return active.last_target if is_near and not self.is_down(active.last_target) else ""

    def move_to_open_row(self, start: int = 0) -> None:
        """Move the sheet's cursor on to a die that a player owes, or else to any open row."""
        rows = self.sheet_rows
        onward = sorted(self.rows_shown, key=lambda at: at < start)
        found = (
            [at for at in onward if self.waits_for_a_player(rows[at])]
            or [at for at in onward if rows[at].face is None]
            or [at for at, offer in enumerate(self.offers) if not offer.done]
        )
        self.sheet_cursor = found[0] if found else max(0, min(start, len(rows) - 1))

    @property
    def moment(self) -> tuple[object, ...]:
        """A value that changes whenever the turn moves on, or its combatant's target changes."""
        encounter, active = self.tracker.encounter, self.active
        return encounter.phase, encounter.round, encounter.active, active and active.last_target

    def _clear_cache_if_names_changed(self) -> None:
        encounter = self.tracker.encounter
        names = [
            (combatant.name, combatant.alias, combatant.unseen, combatant.profile.side)
            for combatant in encounter.combatants.values()
        ]
        basis = encounter.rules, encounter.options, encounter.defined, names
        if basis != self._lasting_cache_basis:
            self._lasting_cache_basis = basis
            self._lasting_cache.clear()

    def names_for_players(self) -> dict[str, str]:
        """By handle, what the players know each as. It reads the whole history, so it is cached."""
        history = self.tracker.history
        basis = (history.encounter.phase, history.encounter.order)

        def work() -> dict[str, str]:
            sightings = Sightings(history)
            seen = names_known_to_players(history, sightings).items()
            return names_for_players(history, sightings) | {each: name for each, (name, _) in seen}

        return self.cached_while("known as", basis, work)

    def select(self, handle: str) -> None:
        self.selected, self.details_scroll = handle, 0

    def move_cursor(self, by: int, helped: str = "") -> None:
        """Move up or down: on the sheet if there is one, and else the selection.

        If the bar's choice is for a friend who is `helped`, it goes on to the other friends.
        """
        self.has_moved = True
        if rows := [*self.rows_shown] or [*range(len(self.offers))]:
            self.sheet_cursor = rows[(bisect_left(rows, self.sheet_cursor) + by) % len(rows)]
            return
        marked = self.target or self.active
        start = helped or self.selected or (marked.handle if marked else "")
        handles, at = self._round_trip
        if handles[at : at + 1] != [start]:
            handles, at = self._handles_from(start, helped), 0
        if handles:
            at = (at + (by if start else min(by, 0))) % len(handles)
            self._round_trip = handles, at
            self.select(handles[at])

    def move_target_after(self, lead_in: Sequence[str], by: int, helped: str) -> None:
        """Move the selection as if those lines were done, for a choice that leads in with them."""
        ahead = self.after(*lead_in)
        if ahead is None or ahead is self or self.sheet_rows:
            self.move_cursor(by, helped)
            return
        twin = copy(ahead)
        twin._round_trip = self._round_trip
        twin.move_cursor(by, helped)
        self._round_trip, self.has_moved = twin._round_trip, True
        self.select(twin.selected)

    def _handles_from(self, start: str, helped: str) -> list[str]:
        """Everyone in a ring from `start`, so that either way round the enemies come first."""
        active = self.active
        standing = targets_in_order(self.scene, active) if active else []
        enemies = [each.handle for each in standing if active and each.is_enemy_of(active)]
        listed = (each.handle for each in (*standing, *self.tracker.encounter.in_order))
        others = [handle for handle in dict.fromkeys(listed) if handle not in enemies]
        if helped:
            enemies, others = [], [each.handle for each in standing if each.handle not in enemies]
        if start not in enemies:
            ring = enemies + others
            return ring[ring.index(start) :] + ring[: ring.index(start)] if start in ring else ring
        at = enemies.index(start)
        onward = enemies[at + 1 :] + enemies[:at]
        return [start, *onward, *others, *onward]
