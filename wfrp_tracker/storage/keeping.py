"""Taking combatants out of a fight and into the library or the party."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wfrp_tracker.commands.add_verb import to_keep
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import listed, squash, stem_and_number
from wfrp_tracker.storage.library import Library, namesakes


class Keeping(NamedTuple):
    """What is about to be stored, in words for before and for after."""

    about: str
    done: str
    store: Callable[[], None]


def keep(library: Library, encounter: Encounter, handles: Sequence[str], replace: bool) -> Keeping:
    """A copy is kept without its number. Copies that differ are all kept."""
    profiles: dict[str, Profile] = {}
    for each in (encounter.combatants[handle] for handle in handles):
        for profile in namesakes(to_keep(each).but(name=stem_and_number(each.name)[0])):
            if profiles.setdefault(squash(profile.name), profile) == profile:
                break
    replaced = [
        profile.name
        for profile in profiles.values()
        if (old := library.own(profile.game, profile.name)) and old.profile != profile
    ]
    if replaced and not replace:
        line = f"keep {','.join(map(encounter.word_for, handles))} replace"
        raise Refusal(f"The library already has {listed(replaced)}: {line}", offer=line)

    def store() -> None:
        for profile in profiles.values():
            library.put(profile)

    names = listed(each.name for each in profiles.values())
    trash = f". The old {listed(replaced)} goes to the trash" if replaced else ""
    return Keeping(
        f"put {names} in the library{trash}", f"{names}: kept in the library{trash}.", store
    )


def keep_party(library: Library, game: str, name: str, pcs: Sequence[Combatant]) -> Keeping:
    if not pcs:
        raise Refusal("There is no living PC here to save as the party.")
    names, line = listed(each.name for each in pcs), f"add party {name}".strip()
    trash = ""
    if (old := library.party_replaced_by(game, name, pcs)) is not None:
        trash = ". The party that was saved before goes to the trash"
        here = {squash(each.name) for each in pcs}
        if dropped := [each.name for each in old if squash(each.name) not in here]:
            trash += f", and {listed(dropped)} with it"
    return Keeping(
        f"save {names} as the party{trash}",
        f"Saved {names}: “{line}” brings them{trash}.",
        lambda: library.save_party(game, name, pcs),
    )


def keep_spells(library: Library, game: str, step: Step, before: Encounter) -> None:
    """Those that a line has entered. Only `set` replaces one, and a fault stops no play."""
    for handle, fields in step.change.combatants.items():
        had = before.combatants[handle].profile.spells if handle in before.combatants else ()
        spells = fields["profile"].spells if fields and "profile" in fields else ()
        if new := [each for each in spells if each not in had]:
            try:
                library.put_spells(game, new, replace=step.verb == "set")
            except Refusal as fault:
                library.faults.append(str(fault))
