"""Reads and writes sheets of one combatant a row. The columns are found by name."""

import csv
import io
import re
from collections.abc import Iterable

from wfrp_tracker.engine.combat.combatant_state import combatant_from, profile_of
from wfrp_tracker.engine.notation.assignments import fields_of
from wfrp_tracker.engine.notation.weapons import read_weapon
from wfrp_tracker.engine.rulebook import Field
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.games.registry import RULESETS, ruleset_of
from wfrp_tracker.importers import languages
from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.importers.found import Found
from wfrp_tracker.importers.limits import excerpt
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.progress import Progress
from wfrp_tracker.importers.spreadsheets.sheets import Sheet, bare_number, is_an_entry, is_error
from wfrp_tracker.importers.stat_blocks.blocks import ITEM_READERS
from wfrp_tracker.importers.stat_blocks.lists import items_in
from wfrp_tracker.model.profile import LOCATIONS, Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import clean, family, fold, in_quotes, squash

# What else a column may be called, squashed, with the key of the field that it is.
_FIELDS_BY_OTHER_NAME = {
    **dict.fromkeys(languages.ARMOUR | {"armourpoints"}, "ap"),
    **dict.fromkeys(languages.WEAPON, "weapons"),
    **dict.fromkeys(("trait", "talent", "talents"), "traits"),
    **dict.fromkeys(("wounds", "maxwounds", "hp"), "w"),
    **dict.fromkeys(("note", "notes"), "notes"),
    "hidden": "secret",
    **{
        f"{ap}{squash(location)}": f"ap.{re.sub('eft |ight ', '', location)}"
        for location in LOCATIONS
        for ap in ("", "ap")
    },
}
_LIST_FIELDS = ("weapons", "traits", "skills")
# What a sheet may say in those two columns, with the value that it means.
_SIDE_AND_SECRET_WORDS = {
    "side": dict.fromkeys(("player", "players", "party", "pcs"), "pc")
    | dict.fromkeys(("allies", "allied", "friend", "friendly"), "ally")
    | dict.fromkeys(("enemy", "enemies", "foes", "hostile", "npc", "monster"), "foe"),
    "secret": dict.fromkeys(("x", "✓", "✔", "secret", "hidden"), "yes"),
}


def is_header(row: list[str]) -> bool:
    """Whether a row has a Name column, and another that is a field of some game."""
    if not any(squash(cell) in languages.NAME_COLUMN for cell in row):
        return False
    return any(
        key != "name" for rules in RULESETS.values() for key in _field_keys(row, rules) if key
    )


def _field_keys(header: list[str], rules: Ruleset) -> list[str]:
    """The key of the field that each column is, or "" if it is none.

    Another language's abbreviations count only if the header has all of them.
    """
    fields = {
        squash(key): key
        for key in fields_of(rules)
        if key not in ("init", "adv", "damage", "place")
    }
    names = fields | _FIELDS_BY_OTHER_NAME | dict.fromkeys(languages.NAME_COLUMN, "name")
    names |= {key: squash(skill) for key, skill in languages.SKILLS.items() if key not in names}
    cells = [squash(re.sub(r"(?i)^(weapon)\s*\d$", r"\1", cell)) for cell in header]
    for index, language in enumerate(languages.GRID_HEADERS):
        words = language.keys_by_word
        has_every_column = language.columns.keys() - {"m", "w"} <= {
            words.get(cell) for cell in cells
        }
        if has_every_column or index == 0:
            names |= {word: key for word, key in words.items() if key in fields}
    if "m" not in fields:
        names["movement"] = "move"
    return [key if (key := names.get(cell, "")) in fields.values() else "" for cell in cells]


def read_sheet(sheet: Sheet, found: Found, progress: Progress) -> None:
    """Add a profile for each row of a sheet, and warn of each row that is left out."""
    columns = [squash(cell) for cell in sheet.header]
    if {"ws", "bs"} <= {*columns} and {"a", "ld", "cl", "mag"} & {*columns}:
        found.warnings.append(
            f"{in_quotes(sheet.title) if sheet.title else 'A sheet'} is left out: its columns are"
            " another edition's, and this reads WFRP 4e and Dark Heresy 1e."
        )
        return
    keys = {rules.game: _field_keys(sheet.header, rules) for rules in RULESETS.values()}
    # The game whose characteristics the header has most of.
    usual_game = max(
        keys, key=lambda game: len(ruleset_of(game).characteristics.keys() & {*keys[game]})
    )
    for number, row in sheet.rows:
        progress(number / sheet.rows[-1][0])
        # Only an export names its game, and its lists are as typed, not as printed.
        game = fold(dict(zip(columns, row, strict=False)).get("game", ""))
        exported = game in keys
        game = game if exported else usual_game
        cells = [
            (clean(column), key, _with_commas(cell) if key in _LIST_FIELDS else clean(cell))
            for column, key, cell in zip(sheet.header, keys[game], row, strict=False)
        ]
        name = next((cell for _, key, cell in cells if key == "name"), "")
        if any(row[len(columns) :]):
            found.warnings.append(f"Row {number} has more cells than the header, and is left out.")
        elif is_error(name):
            found.warnings.append(f"Row {number} has {name} for its name, and is left out.")
        elif not is_an_entry(name, row):
            found.warnings.append(f"Row {number} is not a name with numbers, and is left out.")
        else:
            draft = Draft(found, name if exported else without_markup(name), game)
            _read_row(draft, cells, exported)
            found.add_profile(draft.profile)


def _with_commas(cell: str) -> str:
    """Put a cell's list on one line. A line end parts two items, unless it only wraps the list."""
    between_items = r"(?<=[\d)])\n(?!\()" if "," in cell else r"\n(?![(+\d])"
    return clean(re.sub(between_items, ", ", cell))


def _read_row(draft: Draft, cells: list[tuple[str, str, str]], exported: bool) -> None:
    """Read a row's cells, each given as its column's heading, its field's key and its text."""
    rules, seen = ruleset_of(draft.profile.game), set()
    skills = {squash(name): name for name in rules.skills}
    # A skill may be given as advances, so the characteristics are read first. A doubtful Alias
    # makes it secret, so that is read last.
    in_reading_order = sorted(
        cells, key=lambda c: (c[1] not in rules.characteristics, c[1] == "alias")
    )
    for column, key, cell in in_reading_order:
        if fold(cell) in ("", "-", "\ufffd") or key == "name" or squash(column) == "game":
            continue
        try:
            if key in ("side", "secret", "alias"):
                _read_side_or_secrecy(draft, fields_of(rules)[key], cell)
            elif fold(cell) == "n/a" or is_error(cell):
                draft.not_understood(cell, column)
            elif key in _LIST_FIELDS:
                kind = "talents" if squash(column).startswith("talent") else key
                _read_list(draft, fields_of(rules)[key], kind, cell, exported)
            elif key == "lore" and cell[0].isalpha():
                _read_cell(draft, fields_of(rules)[key], cell)
            elif key in skills or squash(family(column)) in skills:
                ITEM_READERS[rules.game]["skills"](
                    draft, f"{skills.get(key, column)} {bare_number(cell)}"
                )
            elif key and key not in seen:
                seen.add(key)
                _read_cell(draft, fields_of(rules)[key], cell)
            else:
                draft.not_understood(cell, column)
        except Refusal:
            draft.not_understood(cell, column)


def _set_field(draft: Draft, field: Field, value: str) -> None:
    """Give a field a value, as if the GM had typed it."""
    draft.profile = profile_of(field.put(combatant_from(draft.profile), value))


def _read_cell(draft: Draft, field: Field, cell: str) -> None:
    value = cell if field.wordy else bare_number(cell)
    if field.key == "ap" and not value.isdigit():
        ITEM_READERS[draft.profile.game]["armour"](draft, draft.cut_item(value))
    else:
        _set_field(draft, field, value)


def _read_side_or_secrecy(draft: Draft, field: Field, cell: str) -> None:
    """Read a Side, Secret or Alias cell. Where it is in doubt, the players are shown least."""
    value = _SIDE_AND_SECRET_WORDS.get(field.key, {}).get(
        fold(bare_number(cell)), bare_number(cell)
    )
    try:
        if is_error(cell):
            raise Refusal(cell)
        _set_field(draft, field, value)
    except Refusal:
        draft.add_note(f"{field.label}: {cell}")
        instead = "a foe" if field.key == "side" else "secret"
        draft.warn(
            f"{field.label} {in_quotes(excerpt(cell))} is not understood, so it is {instead}."
        )
        draft.set(secret=draft.profile.secret or field.key != "side")


def _read_list(draft: Draft, field: Field, kind: str, cell: str, exported: bool) -> None:
    """Read a list as it is typed (`Axe:SB+4; Bow:7:ranged`), or as printed (`Axe +7, Bow +8`)."""
    if exported:
        _set_field(draft, field, cell)
        return
    for item in map(draft.cut_item, items_in(cell)):
        if field.key == "weapons" and (re.search(r":\S", item) or not re.search(r"\d", item)):
            draft.add_weapon(read_weapon(item))
        else:
            ITEM_READERS[draft.profile.game][kind](draft, item)


# The groups of fields that belong to a profile.
_EXPORTED_GROUPS = (
    "Who",
    "Profile",
    "Armour",
    "Lists",
    "State",
    "Points",
    "Magic",
    "Build",
    "Players",
)


def _safe_from_formulas(cell: str) -> str:
    """Mark a cell so that a spreadsheet shows it as text, and never runs it as a formula."""
    return f"'{cell}" if re.match(r"'*[=+\-@]", cell) else cell


def _exported_row(profile: Profile) -> dict[str, str]:
    row = {"Name": "", "Game": profile.game}
    for field in fields_of(ruleset_of(profile.game)).values():
        if field.group in _EXPORTED_GROUPS and field.key != "ap":
            column = f"AP {field.label}" if field.group == "Armour" else field.label
            row[column] = _safe_from_formulas((field.in_full or field.get)(combatant_from(profile)))
    return row


def as_csv(profiles: Iterable[Profile]) -> bytes:
    """Write profiles as CSV, which `read_sheet` reads back unchanged.

    It is UTF-8 with a byte-order mark, which Excel needs in order to read accents.
    """
    rows, out = [*map(_exported_row, profiles)], io.StringIO()
    writer = csv.DictWriter(out, [*dict.fromkeys(column for row in rows for column in row)])
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode("utf-8-sig")
