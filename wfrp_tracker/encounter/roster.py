"""Joining and leaving: names, numbers and handles."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count

from wfrp_tracker.encounter import turns
from wfrp_tracker.encounter.order import kept_in_order
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import StatusChanged
from wfrp_tracker.model.refusal import MAX_COMBATANTS, MAX_NAME, Refusal
from wfrp_tracker.model.text import fold, squash, stem_and_number
from wfrp_tracker.rules.changes import end_effects_until
from wfrp_tracker.rules.engagement import disengage
from wfrp_tracker.rules.scene import Scene


def join(
    scene: Scene, arrivals: Sequence[tuple[Combatant, int]], reserved: Callable[[str], bool]
) -> None:
    """Add so many copies of each. No handle is a word that `reserved` claims."""
    if len(scene.everyone) + sum(copies for _, copies in arrivals) > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds {MAX_COMBATANTS} combatants at most.")
    encounter, handles = scene.encounter, []
    with kept_in_order(scene):
        for model, copies in arrivals:
            ever = {**encounter.removed, **scene.everyone}
            for name in _names(model.name, copies, ever.values(), scene.everyone.values()):
                handle = _handle_for(name, ever, reserved)
                arrived = encounter.round if encounter.under_way else 0
                new = model.but(handle=handle, name=name, serial=len(ever), arrived=arrived)
                scene.everyone[handle] = ever[handle] = new
                scene.emit(StatusChanged(handle, "joined"))
                handles.append(handle)
    scene.rules.play.joined(scene, handles)


def _names(
    name: str, copies: int, ever: Collection[Combatant], present: Collection[Combatant]
) -> list[str]:
    """A name that is already there gets the next number. A number is never used again."""
    stem, number = stem_and_number(name)
    kin = [stem_and_number(each.name) for each in ever]
    kin = [(known, n) for known, n in kin if squash(known) == squash(stem)]
    if number is None:
        free = not any(n for _, n in kin) and all(squash(c.name) != squash(name) for c in present)
    else:
        free = all(n != number for _, n in kin)
    if copies == 1 and free:
        return [name]
    first = max([(number or 1) - 1, *(n or 1 for _, n in kin)]) + 1
    names = [f"{kin[0][0] if kin else stem} {n}" for n in range(first, first + copies)]
    if len(names[-1]) > MAX_NAME:
        raise Refusal(f"With its number, that name would be over {MAX_NAME} characters.")
    return names


def _handle_for(name: str, ever: dict[str, Combatant], reserved: Callable[[str], bool]) -> str:
    stem, number = stem_and_number(name)
    # Copies share their letters, and no other kind of combatant has those.
    owners = {
        handle.rstrip("0123456789"): squash(stem_and_number(each.name)[0])
        for handle, each in ever.items()
        if handle[-1].isdigit()
    }
    for letters in _letters(stem, least=1 if number is not None else 2):
        handle = letters if number is None else f"{letters}{number}"
        shared = number is None or owners.get(letters, squash(stem)) == squash(stem)
        if shared and handle not in ever and not reserved(handle):
            return handle
    raise AssertionError("the letters never run out")


def _letters(stem: str, least: int) -> Iterator[str]:
    words = ["".join(filter(str.isalpha, word)) for word in fold(stem).split()]
    words = [word for word in words if word] or ["z"]
    letters = "".join(words)
    yield letters[:least]
    if len(words) > 1:
        yield words[0][0] + words[1][0]
    yield letters[:2]
    yield from (letters[0] + letter for letter in letters[2:])
    yield letters[:3]
    for n in count():
        tail = ""
        while True:
            n, letter = divmod(n, 26)
            tail += chr(ord("a") + letter)
            if not n:
                break
        yield letters[0] + tail


def remove(scene: Scene, handles: Sequence[str]) -> None:
    """Removing the active combatant passes the turn on."""
    # As they were before this step, which is how the history has them.
    removed = {handle: scene[handle] for handle in handles}
    for handle in handles:
        disengage(scene, handle)
        end_effects_until(scene, handle)
        scene.emit(StatusChanged(handle, "removed"))
        del scene.everyone[handle]
    encounter = scene.encounter
    scene.change_encounter(
        removed=encounter.removed | removed,
        order=tuple(handle for handle in encounter.order if handle not in handles),
        waiting=tuple(handle for handle in encounter.waiting if handle not in handles),
    )
    if encounter.active in handles:
        scene.change_encounter(active=None)
        turns.next_turn(scene)
