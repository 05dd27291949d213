"""Taking combatants out of a fight and into the library."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from wfrp_tracker.commands.add_verb import to_keep
from wfrp_tracker.encounter.lasting import Name, waiting_for_a_name
from wfrp_tracker.encounter.setup_actions import Define
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import listed, squash, stem_and_number
from wfrp_tracker.rules.action import Action
from wfrp_tracker.storage.intake import namesakes
from wfrp_tracker.storage.library import Library


class Keeping(NamedTuple):
    """What is about to be stored, in words for before and for after. A `doubt` is in both."""

    about: str
    done: str
    store: Callable[[], None]
    doubt: str = ""


def keep(library: Library, encounter: Encounter, handles: Sequence[str], replace: bool) -> Keeping:
    """A copy is kept without its number. Copies that differ are all kept."""
    profiles: dict[str, Profile] = {}
    for each in (encounter.combatants[handle] for handle in handles):
        for name in namesakes(stem_and_number(each.name)[0]):
            profile = to_keep(each).but(name=name)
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


def keep_what_was_entered(
    library: Library, game: str, action: Action, step: Step, before: Encounter
) -> None:
    """The GM's abilities, spells and table rows. Only a definition that fails stops the line."""
    if isinstance(action, Define):
        library.define(game, action.name, action.changes)
    try:
        if isinstance(action, Name) and (
            unnamed := waiting_for_a_name(before.combatants[action.who], action.critical)
        ):
            library.recall(unnamed, action.said)
        for handle, fields in step.change.combatants.items():
            had = before.combatants[handle].profile.spells if handle in before.combatants else ()
            spells = fields["profile"].spells if fields and "profile" in fields else ()
            if new := [each for each in spells if each not in had]:
                library.put_spells(game, new, replace=step.verb == "set")
    except Refusal as fault:
        library.faults.append(str(fault))
