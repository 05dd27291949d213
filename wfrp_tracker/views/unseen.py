"""When each combatant first came before the players' eyes, and which events they saw."""

from collections.abc import Collection, Iterator

from wfrp_tracker.encounter.history import History
from wfrp_tracker.model.events import (
    ConditionChanged,
    Event,
    Flow,
    StatusChanged,
)
from wfrp_tracker.model.step import Step
from wfrp_tracker.rules.rulebook import SURPRISED


class Sightings:
    """What the players have had the chance to see, worked out from the whole history.

    They see nothing before the first fight starts. Whoever is added after that waits unseen until
    play next moves on, so that the GM can first give an alias or make it secret. Only the party
    is seen at once.
    """

    def __init__(self, history: History) -> None:
        # By handle, the index of the step from which it is in sight, unless it is secret.
        self.first_seen: dict[str, int] = {}
        self._history = history
        # The phase in which each step left the encounter.
        self._phases: list[str] = []
        # By a step's index, those who were added in mid-fight and come into sight there.
        self._latecomers: dict[int, list[str]] = {}
        self._follow_the_steps()

    def _follow_the_steps(self) -> None:
        phase, waiting = "setup", list[str]()
        due, secret = set[str](), set[str]()
        for index, step in enumerate(self._history.steps):
            for handle, fields in step.change.combatants.items():
                if fields is None:
                    waiting = [each for each in waiting if each != handle]
                    continue
                if "handle" in fields:
                    waiting.append(handle)
                if "arrives" in fields:
                    (due.add if fields["arrives"] else due.discard)(handle)
                if "secret" in fields:
                    (secret.add if fields["secret"] else secret.discard)(handle)
            self._phases.append(phase := step.change.encounter.get("phase", phase))
            if phase == "setup" or not waiting:
                continue
            here = [handle for handle in waiting if handle not in due]
            shown = _shown_by(step, here) if here and phase != "over" else ()
            for handle in here:
                if handle in shown or self._is_of_the_party(handle):
                    self.first_seen[handle] = index
                    waiting.remove(handle)
                    if handle not in secret and not _tells_of_coming(step, handle):
                        self._latecomers.setdefault(index, []).append(handle)

    def _is_of_the_party(self, handle: str) -> bool:
        combatant = self._history.encounter.anyone(handle)
        return bool(combatant and combatant.belongs_to_the_party)

    def events_of(self, index: int) -> Iterator[Event]:
        """Those of the step with this index that the players saw."""
        if (phase := self._phases[index]) == "setup":
            return
        for handle in self._latecomers.get(index, ()):
            yield StatusChanged(handle, "joined")
        for event in self._history.steps[index].events:
            about = filter(None, (getattr(event, "who", ""), getattr(event, "against", "")))
            in_sight = all(self.first_seen.get(handle, index + 1) <= index for handle in about)
            surprises = isinstance(event, ConditionChanged) and event.condition == SURPRISED
            if in_sight and event.audience == "table" and not (surprises and phase == "over"):
                yield event


def _shown_by(step: Step, waiting: Collection[str]) -> Collection[str]:
    """All, if play moves on: a turn passes, or someone attacks or casts. Else any brought out."""
    turn_passes = not {"phase", "round", "active"}.isdisjoint(step.change.encounter)
    if turn_passes or any(event.kind in ("attack", "invoked") for event in step.events):
        return waiting
    arrived = [h for h in waiting if (step.change.combatants.get(h) or {}).get("arrives") == 0]
    statuses = (event for event in step.events if isinstance(event, StatusChanged))
    return arrived + [event.who for event in statuses if event.status == "revealed"]


def _tells_of_coming(step: Step, handle: str) -> bool:
    """Whether the step's own events say that it is here. The start of a fight does, of everyone."""
    return any(
        (isinstance(event, Flow) and event.what == "fight began")
        or (
            isinstance(event, StatusChanged)
            and event.who == handle
            and event.status in ("joined", "revealed")
        )
        for event in step.events
    )
