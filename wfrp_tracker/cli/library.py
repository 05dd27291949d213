"""The `import` and `export` commands, which move profiles into and out of the library."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from wfrp_tracker.cli.progress import progress_bar
from wfrp_tracker.engine.combat.combatant_state import unhurt_profile_of
from wfrp_tracker.engine.combat.spells import as_typed
from wfrp_tracker.games.registry import GAMES, TABLES, game_of_table, ruleset_of
from wfrp_tracker.importers import formats
from wfrp_tracker.importers.found import Listing
from wfrp_tracker.importers.spreadsheets.combatants import as_csv
from wfrp_tracker.model.profile import LOCATIONS, Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes, listed, number_or_dash, pluralise
from wfrp_tracker.session.import_paths import read_all, sources_of
from wfrp_tracker.session.intake import take_in, take_in_spells, take_in_tables
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage import saves
from wfrp_tracker.storage.files import is_file, replace
from wfrp_tracker.storage.journal import read_save_file


def _profile_json(profile: Profile, listing: Listing) -> dict[str, Any]:
    keys = ruleset_of(profile.game).characteristics
    return {
        "name": profile.name,
        "game": profile.game,
        "side": profile.side,
        "movement": profile.movement,
        "move": profile.move_rates,
        "max_wounds": profile.max_wounds,
        "size": profile.size,
        "characteristics": {key: profile.characteristics.get(key) for key in keys},
        "armour": {
            location.replace(" ", "_"): profile.points_at(location) for location in LOCATIONS
        },
        "pieces": [*map(vars, profile.pieces)],
        "weapons": [
            {
                "name": weapon.name,
                "damage": profile.flat_damage(weapon),
                "formula": weapon.formula,
                "ranged": weapon.ranged,
                "qualities": weapon.qualities,
                "skill": weapon.skill or None,
            }
            for weapon in profile.weapons
        ],
        "skills": profile.skills,
        "traits": profile.trait_names,
        "spells": [*map(vars, profile.spells)],
        "points": profile.points,
        "counters": profile.counters,
        "conditions": profile.conditions,
        "notes": profile.notes,
        "secret": profile.secret,
        "alias": profile.alias,
        "page": listing.page or None,
        "head_count": listing.head_count or None,
    }


def _one_line_summary(profile: Profile, listing: Listing) -> str:
    weapons = ", ".join(f"{weapon.name} {weapon.formula}".strip() for weapon in profile.weapons)
    scores = " ".join(
        number_or_dash(profile.characteristics.get(key))
        for key in ruleset_of(profile.game).characteristics
    )
    wounds = number_or_dash(profile.max_wounds)
    page = f"; page {listing.page}" if listing.page else ""
    return f"{profile.name}: {scores}; W {wounds}; {weapons or 'no weapon'}{page}"


def import_files(arguments: Namespace) -> None:
    """Import files. All are read before anything is stored, so a refusal changes nothing."""
    if arguments.table:
        _import_table(arguments)
        return
    library = Library()
    with progress_bar("Reading") as progress:
        found = read_all(sources_of(arguments.files), library.catalogue, progress)
    with library.all_or_nothing(dry_run=arguments.dry_run):
        added, remarks = take_in(library, found.profiles, replace=arguments.replace)
        remarks += take_in_spells(library, found.spells, replace=arguments.replace)
        remarks += take_in_tables(library, found.tables, replace=arguments.replace)
        warnings = found.warnings + remarks + library.faults
    if arguments.json:
        print(
            json.dumps(
                {
                    "profiles": [*map(_profile_json, found.profiles, found.listings)],
                    "spells": [*map(vars, found.spells)],
                    "tables": {
                        name: [*map(vars, table.rows)] for name, table in found.tables.items()
                    },
                    "warnings": warnings,
                },
                ensure_ascii=False,
            )
        )
        return
    print(
        *map(_one_line_summary, found.profiles, found.listings),
        *map(as_typed, found.spells),
        *(
            f"The {name} table: {pluralise(len(table.rows), 'row')}"
            for name, table in found.tables.items()
        ),
        *(f"Warning: {warning}" for warning in warnings),
        sep="\n",
    )
    taken = [pluralise(added, "profile")] if found.profiles else []
    taken += [pluralise(len(found.spells), "spell")] if found.spells else []
    taken += [pluralise(len(found.tables), "table")] if found.tables else []
    print(f"{listed(taken)} {'would be' if arguments.dry_run else 'now'} in the library.")


def _import_table(arguments: Namespace) -> None:
    """Import one file as the table that `--table` names."""
    if arguments.table not in TABLES:
        known = listed(TABLES, "or", most=len(TABLES))
        raise Refusal(f"There is no table {in_quotes(arguments.table)}. Try {known}.")
    source, *others = sources_of(arguments.files)
    if others:
        raise Refusal("A table is one file: import each with its own --table.")
    name, library = arguments.table, Library()
    table, warnings = formats.read_table(source.content(), source.name, game_of_table(name), name)
    with library.all_or_nothing(dry_run=arguments.dry_run):
        warnings += take_in_tables(library, {name: table}, replace=True)
    if arguments.json:
        rows = [vars(row) for row in table.rows]
        print(
            json.dumps(
                {"profiles": [], "table": arguments.table, "rows": rows, "warnings": warnings},
                ensure_ascii=False,
            )
        )
        return
    print(*(f"{row.low:02}-{row.high:02} {row.name}" for row in table.rows), sep="\n")
    print(*(f"Warning: {warning}\n" for warning in warnings), sep="", end="")
    print(f"This {'would be' if arguments.dry_run else 'is now'} the {arguments.table} table.")


def export(arguments: Namespace) -> None:
    if arguments.encounter is not None:
        encounter = read_save_file(saves.existing_path(arguments.encounter)).history.encounter
        profiles = [unhurt_profile_of(combatant) for combatant in encounter.in_order]
    else:
        library = Library()
        entries = [entry for game in GAMES for entry in library.entries(game).values()]
        profiles = [entry.profile for entry in entries if entry.path or arguments.all]
        print(*(f"{fault}\n" for fault in library.faults), sep="", end="", file=sys.stderr)
    if not profiles:
        raise Refusal(
            "There is nothing to export."
            + ("" if arguments.encounter else " --all takes the built-in entries too.")
        )
    if arguments.file == "-":
        sys.stdout.buffer.write(as_csv(profiles))
    elif is_file(Path(arguments.file)) and not arguments.replace:
        raise Refusal(f"{arguments.file} is already there: --replace sends it to the trash.")
    else:
        replace(Path(arguments.file), as_csv(profiles))
        print(f"{pluralise(len(profiles), 'profile')} written to {arguments.file}.")
