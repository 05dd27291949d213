"""When the players first saw each combatant, which events they saw, and what they call each."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.engine.rulebook import SURPRISED
from wfrp_tracker.model.events import ConditionChanged, Event, Flow, StatusChanged
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import squash, stem_and_number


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
        """Find the step at which each combatant came into sight."""
        phase, not_yet_seen = "setup", list[str]()
        arrives_in: dict[str, int] = {}
        is_secret: dict[str, bool] = {}
        for index, step in enumerate(self._history.steps):
            for handle, fields in step.change.combatants.items():
                if fields is None:
                    not_yet_seen = [other for other in not_yet_seen if other != handle]
                    continue
                if "handle" in fields:
                    not_yet_seen.append(handle)
                if "arrives" in fields:
                    arrives_in[handle] = fields["arrives"]
                if "secret" in fields:
                    is_secret[handle] = fields["secret"]
            phase = step.change.encounter.get("phase", phase)
            self._phases.append(phase)
            if phase == "setup" or not not_yet_seen:
                continue
            here = [handle for handle in not_yet_seen if not arrives_in.get(handle)]
            shown = _brought_into_sight(step, here) if here and phase != "over" else ()
            for handle in here:
                if handle in shown or self._is_of_the_party(handle):
                    self.first_seen[handle] = index
                    not_yet_seen.remove(handle)
                    if not is_secret.get(handle) and not _announces(step, handle):
                        self._latecomers.setdefault(index, []).append(handle)

    def _is_of_the_party(self, handle: str) -> bool:
        combatant = self._history.encounter.anyone(handle)
        return bool(combatant and combatant.belongs_to_the_party)

    def events_of(self, index: int) -> Iterator[Event]:
        """The events of one step that the players saw."""
        if (phase := self._phases[index]) == "setup":
            return
        for handle in self._latecomers.get(index, ()):
            yield StatusChanged(handle, "joined")
        for event in self._history.steps[index].events:
            involved = filter(None, (getattr(event, "who", ""), getattr(event, "against", "")))
            in_sight = all(self.first_seen.get(handle, index + 1) <= index for handle in involved)
            surprises = isinstance(event, ConditionChanged) and event.condition == SURPRISED
            if in_sight and event.audience == "table" and not (surprises and phase == "over"):
                yield event


def _brought_into_sight(step: Step, waiting: Collection[str]) -> Collection[str]:
    """Those of the `waiting` whom a step lets the players see.

    That is all of them if play moves on, as when a turn passes or someone attacks or casts.
    Otherwise it is any who arrive or are revealed.
    """
    turn_passes = not {"phase", "round", "active"}.isdisjoint(step.change.encounter)
    if turn_passes or any(event.kind in ("attack", "invoked") for event in step.events):
        return waiting
    arrived = [
        handle
        for handle in waiting
        if (step.change.combatants.get(handle) or {}).get("arrives") == 0
    ]
    statuses = (event for event in step.events if isinstance(event, StatusChanged))
    return arrived + [event.who for event in statuses if event.status == "revealed"]


def _announces(step: Step, handle: str) -> bool:
    """Whether a step's own events say that a combatant is here.

    A fight's start does, of everyone.
    """
    return any(
        (isinstance(event, Flow) and event.what == "fight began")
        or (
            isinstance(event, StatusChanged)
            and event.who == handle
            and event.status in ("joined", "revealed")
        )
        for event in step.events
    )


# The fields that keep a combatant's real name from the players.
_DISGUISES = ("alias", "secret", "arrives")
_APPEARANCE_FIELDS = frozenset(("name", *_DISGUISES))
# By handle, a combatant's stored fields, among which are its name and any disguise.
_Appearances = dict[str, dict[str, Any]]


def names_for_players(history: History, sightings: Sightings) -> dict[str, str]:
    """What the players call each combatant whom they have ever seen, by handle.

    A copy's number would give away those before it that they have not seen, or know by an alias. So
    such copies are numbered in the order in which they were first seen, and keep those numbers.
    """
    known: dict[str, str] = {}
    names_given: dict[tuple[str, str], str] = {}
    highest_number: Counter[str] = Counter()
    kinds_with_hidden_copies: set[str] = set()
    for batch in _changes_of_appearance(history, sightings.first_seen):
        undisguised = {
            handle: fields["name"]
            for handle, fields in batch.items()
            if not any(map(fields.get, _DISGUISES))
        }
        kinds_with_hidden_copies |= {
            _kind_of(batch[handle]["name"]) for handle in batch if handle not in undisguised
        }
        in_this_batch = Counter(map(_kind_of, undisguised.values()))
        for handle, name in undisguised.items():
            if (handle, name) not in names_given:
                (stem, number), kind = stem_and_number(name), _kind_of(name)
                names_given[handle, name] = name
                if kind in kinds_with_hidden_copies and (number or highest_number[kind]):
                    number = highest_number[kind] + 1
                    alone = number == in_this_batch[kind] == 1
                    names_given[handle, name] = stem if alone else f"{stem} {number}"
                highest_number[kind] = max(highest_number[kind], number or 1)
            known[handle] = names_given[handle, name]
        known |= {
            handle: fields["alias"] for handle, fields in batch.items() if fields.get("alias")
        }
    return known


def _kind_of(name: str) -> str:
    """What the copies of one creature have in common: `Goblin 3` is a `goblin`."""
    return squash(stem_and_number(name)[0])


def _changes_of_appearance(
    history: History, first_seen: Mapping[str, int]
) -> Iterator[_Appearances]:
    """Each batch of combatants who come into sight or change their look, as they then appear.

    Until a combatant comes into sight, only how it is left by then counts.
    """
    appearances: _Appearances = {}
    # Those who are not in sight yet, in the batches in which they were added.
    waiting: list[list[str]] = []
    steps_with_sightings = set(first_seen.values())
    for index, step in enumerate(history.steps):
        added, changed = [], []
        for handle, fields in step.change.combatants.items():
            if fields and not _APPEARANCE_FIELDS.isdisjoint(fields):
                if handle not in appearances:
                    added.append(handle)
                elif first_seen.get(handle, index) < index:
                    changed.append(handle)
                appearances[handle] = appearances.get(handle, {}) | fields
        waiting += [added] if added else []
        if changed:
            yield {handle: appearances[handle] for handle in changed}
        if index in steps_with_sightings:
            for batch in waiting:
                later = [handle for handle in batch if first_seen.get(handle) != index]
                still_hidden = {handle: appearances[handle] | {"secret": True} for handle in later}
                yield {handle: appearances[handle] for handle in batch} | still_hidden
                batch[:] = later
            waiting = [*filter(None, waiting)]
    yield from ({handle: appearances[handle] for handle in batch} for batch in waiting)
