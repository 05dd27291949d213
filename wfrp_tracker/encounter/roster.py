"""Joining and leaving: names, numbers and handles."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import field
from itertools import count

from wfrp_tracker.encounter import turns
from wfrp_tracker.encounter.catching_up import Renewal, renewal
from wfrp_tracker.encounter.order import kept_in_order
from wfrp_tracker.encounter.reinforcements import bring_in
from wfrp_tracker.encounter.slips import warn_of_slips
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import StatusChanged
from wfrp_tracker.model.refusal import MAX_COMBATANTS, MAX_NAME, Refusal
from wfrp_tracker.model.text import Text, fold, squash, stem_and_number
from wfrp_tracker.model.value import Value
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.changes import cut_loose, end_effects
from wfrp_tracker.rules.engagement import seat, unseat
from wfrp_tracker.rules.registry import play_of
from wfrp_tracker.rules.scene import Scene

MayHave = Callable[[str, str], bool]
"""Whether a handle is free for one of that name."""


class Arrival(Value):
    """Copies of one `model`, each with its handle and name. `entry` is the library's, if any."""

    model: Combatant
    copies: dict[Text, Text]
    entry: Text = ""


def arrivals_of(
    encounter: Encounter,
    models: Sequence[tuple[Combatant, int]],
    may_have: MayHave,
    *,
    keeping_names: bool = False,
) -> tuple[Arrival, ...]:
    """Names and handles for so many copies of each.

    When `keeping_names`, as a party does, one is numbered only if someone here has that very name.
    """
    _check_room(encounter, sum(copies for _, copies in models))
    present, arrivals = [*encounter.combatants.values()], []
    ever = {**encounter.removed, **encounter.combatants}
    for model, copies in models:
        named = {}
        keeps = keeping_names and all(squash(c.name) != squash(model.name) for c in present)
        for name in [model.name] if keeps else _names(model.name, copies, ever.values(), present):
            handle = _handle_for(name, ever, may_have)
            named[handle], ever[handle] = name, model.but(name=name)
            present.append(ever[handle])
        arrivals.append(Arrival(model, named))
    return tuple(arrivals)


def numbered(encounter: Encounter, one: Combatant, taken: Iterable[str]) -> str:
    """Its name with the next number that nobody here has had, and that is not `taken`."""
    ever = [*encounter.removed.values(), *encounter.combatants.values()]
    ever += [one.but(name=name) for name in taken]
    return _names(one.name, 1, ever, ever)[0]


def _check_room(encounter: Encounter, more: int) -> None:
    if len(encounter.combatants) + more > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds {MAX_COMBATANTS} combatants at most.")


class Join(Action, kind="add"):
    """It holds the library's entry as it then was, so the library may change.

    With a party, those here are `renewed` from its members; and any who are `absent` from it are
    named, each with whether they died.
    """

    arrivals: tuple[Arrival, ...]
    renewed: dict[Text, Combatant] = field(default_factory=dict)
    absent: dict[Text, bool] = field(default_factory=dict)
    # The party's name. The steps of earlier releases have neither this nor the fields below.
    party: Text = ""
    # By handle, the member as this encounter last knew them: what a renewal is merged from.
    bases: dict[Text, Combatant] = field(default_factory=dict)
    # The handle of each rider's mount, as the party has them.
    mounts: dict[Text, Text] = field(default_factory=dict)
    # A new name for each foe or ally here who had a member's.
    renamed: dict[Text, Text] = field(default_factory=dict)
    # The squashed names of a party and of a member who is not to join when it catches up.
    left_out: tuple[tuple[Text, Text], ...] = ()

    def carry_out(self, scene: Scene) -> None:
        encounter, handles = scene.encounter, []
        _check_room(encounter, sum(len(each.copies) for each in self.arrivals))
        with kept_in_order(scene):
            for handle in filter(scene.everyone.__contains__, self.renamed):
                scene.warn(handle, f"was {scene[handle].name}, but one of the party has that name.")
                scene.change(handle, name=self.renamed[handle])
            for arrival in self.arrivals:
                if arrival.model.profile.game != scene.rules.game:
                    raise Refusal(f"{arrival.model.name} is from another game.")
                if arrival.entry:
                    scene.advise("", f"From the library: {arrival.entry}.")
                for handle, name in arrival.copies.items():
                    if encounter.anyone(handle):
                        raise Refusal(f"{encounter.name_of(handle)} has the handle {handle}.")
                    scene.everyone[handle] = arrival.model.but(
                        handle=handle,
                        name=name,
                        mount="",
                        serial=len(encounter.removed) + len(scene.everyone),
                        arrived=encounter.round if encounter.under_way else 0,
                    )
                    scene.emit(StatusChanged(handle, "joined"))
                    handles.append(handle)
            riders = {next(iter(each.copies)): each.model for each in self.arrivals}
            mounts = {h: self._mount_of(scene.encounter, h, each) for h, each in riders.items()}
            mounts |= self._renew(scene)
        _seat_riders(scene, mounts)
        self._name_the_absent(scene)
        play_of(scene).joined(scene, handles)
        bring_in(scene)
        for arrival in self.arrivals:
            warn_of_slips(scene, arrival.model)

    def renewal_of(self, encounter: Encounter, handle: str) -> Renewal:
        member = self.renewed[handle]
        member = member.but(mount=self._mount_of(encounter, handle, member))
        return renewal(encounter, handle, self.bases.get(handle), member)

    def _mount_of(self, encounter: Encounter, handle: str, member: Combatant) -> str:
        if self.party or not member.mount:
            return self.mounts.get(handle, "")
        # Earlier releases stored only its name.
        friends = (each for each in encounter.combatants.values() if each.side != "foe")
        return next((each.handle for each in friends if each.name == member.mount), "")

    def _renew(self, scene: Scene) -> dict[str, str]:
        """Gives the mount that each is now to ride, if any."""
        mounts = {}
        for handle in filter(scene.everyone.__contains__, self.renewed):
            new = self.renewal_of(scene.encounter, handle)
            scene.everyone[handle], mounts[handle] = new.pc, new.mount
            told = f"is brought up to date: {new.changes}." if new.changes else "is up to date."
            scene.advise(handle, told)
            if new.conflicts:
                scene.warn(handle, f"was changed here too, and the party wins: {new.conflicts}.")
        return mounts

    def _name_the_absent(self, scene: Scene) -> None:
        for handle, died in self.absent.items():
            if handle in scene.everyone:
                why = (
                    "has died since this fight was prepared"
                    if died
                    else "is no longer in the party"
                )
                scene.offer(handle, why, f"remove {scene.encounter.word_for(handle)}")


def _seat_riders(scene: Scene, mounts: dict[str, str]) -> None:
    """Put each on that mount, if it is free, or on none."""
    for rider, mount in mounts.items():
        if scene[rider].mount not in ("", mount):
            unseat(scene, rider)
    for rider, mount in mounts.items():
        pair = [scene.everyone[handle] for handle in (rider, mount) if handle in scene.everyone]
        if pair[1:] and not any(
            c.mount or c.rider or c.arrives or c.status == "dead" for c in pair
        ):
            seat(scene, rider, mount)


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


def _handle_for(name: str, ever: dict[str, Combatant], may_have: MayHave) -> str:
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
        if shared and handle not in ever and may_have(handle, name):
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


class Remove(Action, kind="remove"):
    works_on_the_dead = True
    who: tuple[Text, ...]

    def parties(self) -> Iterable[str]:
        return self.who

    def carry_out(self, scene: Scene) -> None:
        _remove(scene, self.who)


def _remove(scene: Scene, handles: Sequence[str]) -> None:
    """Removing the active combatant passes the turn on."""
    # As they were before this step, which is how the history has them.
    removed = {handle: scene[handle] for handle in handles}
    end_effects(scene, lambda effect: effect.until in handles)
    for handle in handles:
        cut_loose(scene, handle)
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
