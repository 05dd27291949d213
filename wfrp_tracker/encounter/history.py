"""Every step of an encounter, with undo and redo."""

from collections.abc import Iterator
from typing import NamedTuple

from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.step import Step


class _Before(NamedTuple):
    """What it takes to undo a step: the encounter less its combatants, and those that changed."""

    frame: Encounter
    combatants: dict[str, Combatant | None]


class History:
    """Results are stored, never replayed, so mending a rule cannot alter an old fight."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.steps: list[Step] = []
        self.undone: list[Step] = []
        self._befores: list[_Before] = []

    def do(self, step: Step) -> None:
        self._forward(step)
        self.undone.clear()

    def undo(self) -> Step:
        self.encounter = _restored(self.encounter, self._befores.pop())
        self.undone.append(self.steps.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        self._forward(self.undone.pop())
        return self.steps[-1]

    def before(self, index: int) -> Encounter:
        """The encounter as it was before the step with this index."""
        encounter = self.encounter
        for before in reversed(self._befores[index:]):
            encounter = _restored(encounter, before)
        return encounter

    def standing(self) -> Iterator[tuple[int, Step]]:
        """Latest first, with their indexes: the steps that no later one has replaced."""
        index = len(self.steps) - 1
        while index >= 0:
            step = self.steps[index]
            yield index, step
            index -= 1 + step.replaces

    def _forward(self, step: Step) -> None:
        old, change = self.encounter, step.change
        everyone, removed = dict(old.combatants), old.removed
        for handle, fields in change.combatants.items():
            if fields is None:
                removed = removed | {handle: everyone.pop(handle)}
            elif handle in everyone:
                everyone[handle] = everyone[handle].but(**fields)
            else:
                everyone[handle] = Combatant(**fields)
        touched = {handle: old.combatants.get(handle) for handle in change.combatants}
        self._befores.append(_Before(old.but(combatants={}), touched))
        self.encounter = old.but(combatants=everyone, removed=removed, **change.encounter)
        self.steps.append(step)


def _restored(encounter: Encounter, before: _Before) -> Encounter:
    everyone = encounter.combatants | before.combatants
    present = sorted((each for each in everyone.values() if each), key=lambda each: each.serial)
    return before.frame.but(combatants={each.handle: each for each in present})
