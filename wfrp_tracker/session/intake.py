"""Taking what was imported into the library, never in the place of another entry unasked."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from wfrp_tracker.games.registry import GAMES
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import MAX_NAME
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.table import Table
from wfrp_tracker.model.text import squash
from wfrp_tracker.session.library import Library


def numbered_names(name: str) -> Iterator[str]:
    """The name, and then "Name (2)", "Name (3)" and so on."""
    yield name
    for number in count(2):
        yield f"{name[: MAX_NAME - 8].strip()} ({number})"


class _Namesakes:
    """The entries of one name, each looked at once however many more arrive."""

    def __init__(self, name: str) -> None:
        self.untried = numbered_names(name)
        self.by_content: dict[str, str] = {}


def take_in(
    library: Library, profiles: Sequence[Profile], *, replace: bool = False
) -> tuple[int, list[str]]:
    """Put imported profiles in the library. Gives how many were new, and remarks for the GM.

    One whose name is taken by a different profile is numbered, unless it is to `replace` that.
    """
    added, remarks, taken_in = 0, [], set[tuple[str, str]]()
    by_name: dict[tuple[str, str], _Namesakes] = {}
    for profile in profiles:
        game, content = profile.game, _content(profile)
        namesakes = by_name.setdefault((game, squash(profile.name)), _Namesakes(profile.name))
        old = None
        while content not in namesakes.by_content:
            name = next(namesakes.untried)
            old = library.own_entry(game, name)
            may_replace = replace and (game, squash(name)) not in taken_in
            if old is None or (may_replace and _content(old.profile) != content):
                break
            namesakes.by_content.setdefault(_content(old.profile), name)
        else:
            name = namesakes.by_content[content]
            taken_in.add((game, squash(name)))
            remarks.append(f"{name} is in the library already, just as it is here.")
            continue
        if old:
            remarks.append(f"{name} replaces the entry of that name, which goes to the trash.")
        elif squash(name) != squash(profile.name):
            remarks.append(f"The library has another {profile.name}, so this is {name}.")
        elif library.profile(game, name):
            remarks.append(f"{name} takes the place of the built-in entry of that name.")
        library.put(profile.but(name=name))
        namesakes.by_content[content] = name
        taken_in.add((game, squash(name)))
        added += 1
    return added, remarks


def _content(profile: Profile) -> str:
    """All of a profile but its name, as text that can be compared."""
    return json.dumps(profile.but(name=""), default=Profile.stored_fields, sort_keys=True)


def take_in_spells(
    library: Library, spells: Sequence[Spell], *, replace: bool = False
) -> list[str]:
    """Put imported spells in the library, each under the game of its art. Gives remarks."""
    return [
        f"The library has another {name}, and keeps that. Delete it first, or use --replace."
        for game in GAMES.values()
        for name in library.put_spells(
            game.name, [s for s in spells if s.art in game.arts], replace=replace
        )
    ]


def take_in_tables(
    library: Library, tables: Mapping[str, Table], *, replace: bool = False
) -> list[str]:
    """Put imported tables in the library. Gives remarks for the GM."""
    remarks, old = [], dict(library.tables if tables else {})
    for name, table in tables.items():
        differs = old.get(name, table) != table
        if differs and not replace:
            remarks.append(f"The library has another {name} table, and keeps that. Use --replace.")
            continue
        if differs:
            remarks.append(f"This replaces the {name} table, which goes to the trash folder.")
        library.put_table(name, table)
    return remarks
