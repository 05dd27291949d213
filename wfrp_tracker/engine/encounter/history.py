"""The steps that stand in an encounter, with undo and redo."""

from bisect import bisect_left
from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple

from wfrp_tracker.model.change import changed_by
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.party import PartySaved
from wfrp_tracker.model.step import Mend, Step


class Entry(NamedTuple):
    """What one undo takes back: a new step, or a whole mend."""

    line: str
    # How many steps, from the first, it left alone.
    kept: int
    # The steps that a mend replaced. A plain step replaces none.
    old: tuple[Step, ...]
    new: tuple[Step, ...]


class PartySaving(NamedTuple):
    """A record that the party was saved from this encounter."""

    note: PartySaved
    # The id of the last step at that time.
    after: int
    # As it was at that time.
    encounter: Encounter


class _Before(NamedTuple):
    """What it takes to undo a step: the fields and the combatants that it changed, as they were."""

    fields: dict[str, Any] | None
    combatants: dict[str, Combatant | None]


class History:
    """The steps of an encounter, and the encounter that they have led to.

    Each step's result is stored and never worked out again, so a change to a rule cannot alter an
    old fight.
    """

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.steps: list[Step] = []
        self.done: list[Entry] = []
        self.undone: list[Entry] = []
        # An undo cannot take back what was written to the party's file.
        self.party_saves: list[PartySaving] = []
        # It never goes back, so that a step's number is never used again.
        self.last_id = 0
        self._befores: list[_Before] = []
        self._mends: list[Entry] = []

    def do(self, entry: Step | Mend) -> None:
        """Take a new step or a mend. Whatever had been undone can no longer be redone."""
        if isinstance(entry, Step):
            self._enter(Entry(entry.line, len(self.steps), (), (entry,)))
        else:
            kept = self.index_of(entry.mends)
            self._enter(Entry(entry.line, kept, tuple(self.steps[kept:]), entry.steps))
        self.undone.clear()

    def branch(self) -> "History":
        """A copy that can go its own way."""
        twin = copy(self)
        vars(twin).update(
            {key: [*each] for key, each in vars(self).items() if isinstance(each, list)}
        )
        return twin

    def note_party_saved(self, note: PartySaved) -> None:
        self.party_saves.append(PartySaving(note, self.last_id, self.encounter))

    def undo(self) -> Entry:
        self.undone.append(entry := self.done.pop())
        self._replace_tail(entry.kept, entry.old)
        if entry.old:
            self._mends.pop()
        return entry

    def redo(self) -> Entry:
        self._enter(entry := self.undone.pop())
        return entry

    def index_of(self, step_id: int) -> int:
        """Where the step with that id is in `steps`. Raises a LookupError if none stands."""
        index = bisect_left(self.steps, step_id, key=lambda step: step.id)
        if self.steps[index].id != step_id:
            raise LookupError(step_id)
        return index

    def before(self, index: int) -> Encounter:
        """The encounter as it was before the step with this index."""
        befores = self._befores[index:]
        if not befores:
            return self.encounter
        everyone: dict[str, Combatant | None] = dict(self.encounter.combatants)
        fields: dict[str, Any] = {}
        for before in reversed(befores):
            everyone |= before.combatants
            fields |= before.fields or {}
        present = sorted(filter(None, everyone.values()), key=lambda combatant: combatant.serial)
        return self.encounter.but(
            combatants={combatant.handle: combatant for combatant in present}, **fields
        )

    def states_of(self, handle: str) -> Iterator[tuple[Step, Combatant]]:
        """Each step that changed that combatant, with how it left them. The latest is first."""
        state = self.encounter.combatants.get(handle)
        for index in reversed(range(len(self.steps))):
            if state and handle in (step := self.steps[index]).change.combatants:
                yield step, state
                state = self._befores[index].combatants[handle]

    def struck_out(self) -> list[Step]:
        """The step at which each standing mend began, as it was before the mend."""
        return [entry.old[0] for entry in self._mends]

    def _enter(self, entry: Entry) -> None:
        self._replace_tail(entry.kept, entry.new)
        self.done.append(entry)
        if entry.old:
            self._mends.append(entry)

    def _replace_tail(self, kept: int, steps: tuple[Step, ...]) -> None:
        """Replace everything after the first `kept` steps with these steps."""
        if kept < len(self.steps):
            self.encounter = self.before(kept)
            del self.steps[kept:], self._befores[kept:]
        for step in steps:
            self.encounter, before = _after_step(step, self.encounter)
            self._befores.append(before)
            self.steps.append(step)
            self.last_id = max(self.last_id, step.id)


def _after_step(step: Step, old: Encounter) -> tuple[Encounter, _Before]:
    """The encounter after that step, and what it takes to undo the step."""
    new = changed_by(step.change, old)
    touched = {handle: old.combatants.get(handle) for handle in step.change.combatants}
    fields = {name: getattr(old, name) for name in step.change.encounter}
    if new.removed is not old.removed:
        fields["removed"] = old.removed
    return new, _Before(fields or None, touched)
