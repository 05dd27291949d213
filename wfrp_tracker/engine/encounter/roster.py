"""Joining and leaving an encounter: names, numbers, handles, and warnings about newcomers."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import field
from itertools import count

from wfrp_tracker.engine.abilities.registry import WEAPON_KINDS
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.combatant_state import end_effects, release_from_fight
from wfrp_tracker.engine.combat.engagement import dismount, mount_up
from wfrp_tracker.engine.combat.places import place_newcomers
from wfrp_tracker.engine.encounter import turns
from wfrp_tracker.engine.encounter.catching_up import Renewal, renewal
from wfrp_tracker.engine.encounter.order import bring_in_reinforcements, kept_in_order
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant, Encounter, kind_of
from wfrp_tracker.model.events import StatusChanged
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import MAX_COMBATANTS, MAX_NAME, Refusal
from wfrp_tracker.model.text import (
    Text,
    close_matches,
    fold,
    in_quotes,
    listed,
    squash,
    stem_and_number,
)
from wfrp_tracker.model.value import Value

IsFreeHandle = Callable[[str, str], bool]
"""Given a handle and a name, whether a combatant of that name may have that handle."""


class Arrival(Value):
    """One or more copies of a combatant, about to join."""

    model: Combatant
    # Each copy's name, by its handle.
    copies: dict[Text, Text]
    # The name of the library's entry, if the model came from one.
    entry: Text = ""


def arrivals_of(
    encounter: Encounter,
    models: Sequence[tuple[Combatant, int]],
    is_free: IsFreeHandle,
    *,
    keeping_names: bool = False,
) -> tuple[Arrival, ...]:
    """Choose names and handles for each model's number of copies.

    When `keeping_names`, as a party does, one is numbered only if someone here has that very name.
    """
    _check_room(encounter, sum(copies for _, copies in models))
    present, arrivals = [*encounter.combatants.values()], []
    ever = {**encounter.removed, **encounter.combatants}
    for model, copies in models:
        named = {}
        keeps = keeping_names and all(squash(other.name) != squash(model.name) for other in present)
        for name in (
            [model.name] if keeps else _names_for_copies(model.name, copies, ever.values(), present)
        ):
            handle = _handle_for(name, ever, is_free)
            named[handle], ever[handle] = name, model.but(name=name)
            present.append(ever[handle])
        arrivals.append(Arrival(model, named))
    return tuple(arrivals)


def with_next_number(encounter: Encounter, one: Combatant, taken: Iterable[str]) -> str:
    """The combatant's name with the next number that nobody here has had, and is not `taken`."""
    ever = [*encounter.removed.values(), *encounter.combatants.values()]
    ever += [one.but(name=name) for name in taken]
    return _names_for_copies(one.name, 1, ever, ever)[0]


def _check_room(encounter: Encounter, more: int) -> None:
    if len(encounter.combatants) + more > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds {MAX_COMBATANTS} combatants at most.")


class Join(Action, kind="add"):
    """Adds combatants, and for a party also brings those who are here up to date.

    It holds a library entry as it then was, so that the library may change afterwards.
    """

    arrivals: tuple[Arrival, ...]
    # By handle, the party's member that a PC here is brought up to date from.
    renewed: dict[Text, Combatant] = field(default_factory=dict)
    # By handle, those here who are no longer in the party, and whether they died.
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
        before = scene.encounter
        _check_room(before, sum(len(arrival.copies) for arrival in self.arrivals))
        with kept_in_order(scene):
            self._rename_namesakes(scene)
            for arrival in self.arrivals:
                _add_copies(scene, before, arrival)
            mounts = {}
            for arrival in self.arrivals:
                rider = next(iter(arrival.copies))
                mounts[rider] = self._mount_of(scene.encounter, rider, arrival.model)
            mounts |= self._renew(scene)
        _seat_riders(scene, mounts)
        self._name_the_absent(scene)
        newcomers = [handle for arrival in self.arrivals for handle in arrival.copies]
        place_newcomers(scene, newcomers)
        scene.rules.play.joined(scene, newcomers)
        bring_in_reinforcements(scene)
        for arrival in self.arrivals:
            warn_of_slips(scene, arrival.model)

    def _rename_namesakes(self, scene: Scene) -> None:
        for handle, name in self.renamed.items():
            if handle in scene.everyone:
                scene.warn(handle, f"was {scene[handle].name}, but one of the party has that name.")
                scene.change(handle, name=name)

    def renewal_of(self, encounter: Encounter, handle: str, rules: Ruleset) -> Renewal:
        """That PC as this step would bring them up to date."""
        member = self.renewed[handle]
        member = member.but(mount=self._mount_of(encounter, handle, member))
        return renewal(encounter, handle, self.bases.get(handle), member, rules)

    def _mount_of(self, encounter: Encounter, handle: str, member: Combatant) -> str:
        if self.party or not member.mount:
            return self.mounts.get(handle, "")
        # Earlier releases stored only its name.
        friends = (friend for friend in encounter.combatants.values() if friend.side != "foe")
        return next((friend.handle for friend in friends if friend.name == member.mount), "")

    def _renew(self, scene: Scene) -> dict[str, str]:
        """Bring the PCs up to date. Returns the mount that each is now to ride, if any."""
        mounts = {}
        for handle in filter(scene.everyone.__contains__, self.renewed):
            new = self.renewal_of(scene.encounter, handle, scene.rules)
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


def _add_copies(scene: Scene, encounter: Encounter, arrival: Arrival) -> None:
    """Put an arrival's copies in the scene. `encounter` is as it was before the step."""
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


def _seat_riders(scene: Scene, mounts: dict[str, str]) -> None:
    """Put each rider on that mount if both are free, and take them off any other."""
    for rider, mount in mounts.items():
        if scene[rider].mount not in ("", mount):
            dismount(scene, rider)
    for rider, mount in mounts.items():
        pair = [scene.everyone[handle] for handle in (rider, mount) if handle in scene.everyone]
        if pair[1:] and not any(
            one.mount or one.rider or one.arrives or one.status == "dead" for one in pair
        ):
            mount_up(scene, rider, mount)


def _names_for_copies(
    name: str, copies: int, ever: Collection[Combatant], present: Collection[Combatant]
) -> list[str]:
    """Names for so many copies, given who was `ever` here and who is `present`.

    A name that is already there gets the next number. A number is never used again.
    """
    stem, number = stem_and_number(name)
    split_names = [stem_and_number(other.name) for other in ever]
    namesakes = [(known, n) for known, n in split_names if squash(known) == squash(stem)]
    numbers = [n for _, n in namesakes]
    if number is None:
        is_taken = any(numbers) or any(squash(other.name) == squash(name) for other in present)
    else:
        is_taken = number in numbers
    if copies == 1 and not is_taken:
        return [name]
    # A namesake with no number counts as number 1.
    first = max([(number or 1) - 1, *(n or 1 for n in numbers)]) + 1
    spelling = namesakes[0][0] if namesakes else stem
    names = [f"{spelling} {n}" for n in range(first, first + copies)]
    if len(names[-1]) > MAX_NAME:
        raise Refusal(f"With its number, that name would be over {MAX_NAME} characters.")
    return names


def _handle_for(name: str, ever: dict[str, Combatant], is_free: IsFreeHandle) -> str:
    """The shortest free handle for that name, such as `g3` for Goblin 3 or `an` for Anka."""
    stem, number = stem_and_number(name)
    # Copies share their letters, and no other kind of combatant has those.
    owners = {
        handle.rstrip("0123456789"): squash(kind_of(combatant))
        for handle, combatant in ever.items()
        if handle[-1].isdigit()
    }
    for letters in _candidate_letters(stem, least=1 if number is not None else 2):
        handle = letters if number is None else f"{letters}{number}"
        letters_are_free = number is None or owners.get(letters, squash(stem)) == squash(stem)
        if letters_are_free and handle not in ever and is_free(handle, name):
            return handle
    raise AssertionError("the letters never run out")


def _candidate_letters(stem: str, least: int) -> Iterator[str]:
    """The letters that a handle for that name could start with, the best first, without end."""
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
    """Take them out of the encounter. Removing the active combatant passes the turn on."""
    # As they were before this step, which is how the history has them.
    removed = {handle: scene[handle] for handle in handles}
    end_effects(scene, lambda effect: effect.until in handles)
    for handle in handles:
        release_from_fight(scene, handle)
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


def warn_of_odd_weapons(scene: Scene, whose: str, weapons: Iterable[Weapon]) -> None:
    """Warn of a weapon that sounds ranged and is not, or that has an unknown quality.

    `whose` names its owners as a line would, for the command that puts it right.
    """
    known = scene.rules.abilities
    for weapon in weapons:
        if not weapon.ranged and weapon.sounds_ranged:
            line = f"set {whose} weapon={weapon.but(ranged=True).as_typed}"
            scene.warn("", f"{weapon.name} counts as a melee weapon. To shoot it: {line}")
        for word in (word for word in weapon.qualities if not known.find(word, WEAPON_KINDS)):
            names = (ability.name.lower() for ability in known if ability.kind == "quality")
            close = scene.rules.misnamed_qualities.get(word) or listed(
                close_matches(word, names), "or"
            )
            hint = f" Did you mean {close}?" if close else ""
            idle = f"does nothing for the {weapon.name}"
            scene.warn("", f"{in_quotes(word)} is no known quality, and {idle}.{hint}")


def warn_of_slips(scene: Scene, model: Combatant) -> None:
    """Warn of what was probably not meant in a newcomer: odd weapons, or a telltale name."""
    alike = (
        other
        for other in scene.encounter.in_order
        if other.profile.weapons == model.profile.weapons
    )
    whose = ",".join(scene.encounter.word_for(other.handle) for other in alike)
    warn_of_odd_weapons(scene, whose, model.profile.weapons)
    sounds_secret = re.search(r"\b(secret|hidden|invisible|unseen)\b", fold(model.name))
    if sounds_secret and not (model.secret or model.alias):
        scene.warn("", f"The players see {in_quotes(model.name)}. To hide it, end the line: secret")
