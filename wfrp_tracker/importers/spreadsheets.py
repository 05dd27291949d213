"""One combatant a row, with the columns found by name. What is exported here reads back."""

import csv
import io
import re
from collections.abc import Iterable

from wfrp_tracker.commands.assignments import fields_of
from wfrp_tracker.commands.joining import fresh, profile_of
from wfrp_tracker.importers import dark_heresy_lists, languages, tables, wfrp_lists
from wfrp_tracker.importers.found import Draft, Found, Progress
from wfrp_tracker.importers.sheets import Sheet, guarded, whole_number
from wfrp_tracker.model.profile import LOCATIONS, Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import fold, split_list, squash
from wfrp_tracker.rules.fields import put_skill
from wfrp_tracker.rules.registry import RULESETS, ruleset_of
from wfrp_tracker.rules.ruleset import Field, Ruleset

_OF_A_PROFILE = ("Who", "Profile", "Armour", "Lists", "State", "Points", "Build")
_PRINTED = {"wfrp": wfrp_lists.READERS, "dh": dark_heresy_lists.READERS}
_OTHER_NAMES = {
    **dict.fromkeys(languages.ARMOUR | {"armourpoints"}, "ap"),
    **dict.fromkeys(languages.WEAPON, "weapons"),
    **dict.fromkeys(("trait", "talent", "talents"), "traits"),
    **dict.fromkeys(("wounds", "maxwounds", "hp"), "w"),
    **dict.fromkeys(("note", "notes"), "notes"),
    **{
        f"{ap}{squash(at)}": f"ap.{re.sub('eft |ight ', '', at)}"
        for at in LOCATIONS
        for ap in ("", "ap")
    },
}
_SIDES = {"player": "pc", "party": "pc", "enemy": "foe", "npc": "foe", "monster": "foe"}


def is_header(row: list[str]) -> bool:
    if not any(squash(cell) in languages.NAME_COLUMN for cell in row):
        return False
    if tables.is_header(row) and "ws" not in map(squash, row):
        return False
    return any(key != "name" for rules in RULESETS.values() for key in _keys(row, rules) if key)


def _keys(header: list[str], rules: Ruleset) -> list[str]:
    """The field that each column is, or "". Another language counts only as a whole header."""
    fields = {squash(key): key for key in fields_of(rules) if key not in ("init", "adv", "damage")}
    names = fields | _OTHER_NAMES | dict.fromkeys(languages.NAME_COLUMN, "name")
    names |= {key: squash(skill) for key, skill in languages.SKILL_NAMES.items()}
    cells = [squash(re.sub(r"(?i)^(weapon)\s*\d$", r"\1", cell)) for cell in header]
    for index, language in enumerate(languages.HEADERS):
        words = {
            squash(w.replace("?", "")): key
            for key, ws in language.columns.items()
            for w in ws.split("|")
        }
        whole = language.columns.keys() - {"m", "w"} <= {words.get(cell) for cell in cells}
        if whole or index == 0:
            names |= {word: key for word, key in words.items() if key in fields}
    if "m" not in fields:
        names["movement"] = "move"
    return [key if (key := names.get(cell, "")) in fields.values() else "" for cell in cells]


def read_sheet(sheet: Sheet, found: Found, progress: Progress) -> None:
    columns = [squash(cell) for cell in sheet.header]
    if {"ws", "bs"} <= {*columns} and {"a", "ld", "cl", "mag"} & {*columns}:
        raise Refusal("its columns are another edition's; this reads WFRP 4e and Dark Heresy 1e")
    keys = {rules.game: _keys(sheet.header, rules) for rules in RULESETS.values()}
    # The game whose characteristics the header has most of.
    usual = max(keys, key=lambda game: len(ruleset_of(game).characteristics.keys() & {*keys[game]}))
    for number, row in sheet.rows:
        progress(number / sheet.rows[-1][0])
        cells = dict(zip(columns, row, strict=False))
        game = fold(cells.get("game", "")) if fold(cells.get("game", "")) in keys else usual
        name = dict(
            zip(reversed(keys[game][: len(row)]), reversed(row[: len(columns)]), strict=True)
        ).get("name")
        if any(row[len(columns) :]):
            found.warnings.append(f"Row {number} has more cells than the header, and is left out.")
        elif not name or sum(map(bool, row)) < 2 or fold(name) in ("total", "totals"):
            found.warnings.append(f"Row {number} is not a name with numbers, and is left out.")
        else:
            draft = Draft(found, name, game)
            _read_row(draft, zip(sheet.header, keys[game], row, strict=False))
            found.add(draft.profile)


def _read_row(draft: Draft, cells: Iterable[tuple[str, str, str]]) -> None:
    rules, seen = ruleset_of(draft.profile.game), set()
    for column, key, cell in cells:
        if fold(cell) in ("", "-", "\ufffd", "n/a") or key == "name" or squash(column) == "game":
            continue
        try:
            if key in ("weapons", "traits", "skills"):
                _read_list(draft, key, cell)
            elif key and key not in seen:
                seen.add(key)
                _read_cell(draft, fields_of(rules)[key], cell)
            elif not key and column.partition("(")[0].strip().title() in rules.skills:
                draft.profile = profile_of(
                    put_skill(fresh(draft.profile), column, whole_number(cell), ())
                )
            else:
                draft.unsure(cell, column)
        except Refusal:
            draft.unsure(cell, column)


def _read_cell(draft: Draft, field: Field, cell: str) -> None:
    value = cell if field.wordy else whole_number(cell)
    if field.key == "ap" and not value.isdigit():
        _PRINTED[draft.profile.game]["armour"](draft, value)
    else:
        value = _SIDES.get(fold(value), value) if field.key == "side" else value
        draft.profile = profile_of(field.put(fresh(draft.profile), value))


def _read_list(draft: Draft, key: str, cell: str) -> None:
    """As typed (`Axe:SB+4; Bow:7:ranged`), or as printed (`Axe +7, Bow +8`)."""
    exported = ";" in cell or (key == "weapons" and ":" in cell)
    items = split_list(cell, ";") if len(split_list(f"{cell} .", ";")) > 1 else split_list(cell)
    for item in items:
        as_printed = key == "weapons" and ":" not in item and re.search(r"\d", item)
        if as_printed or (key != "weapons" and not exported):
            _PRINTED[draft.profile.game][key](draft, item)
        else:
            read = fields_of(ruleset_of(draft.profile.game))[key].put(
                fresh(draft.profile), f"{item};"
            )
            for weapon in read.profile.weapons * (key == "weapons"):
                draft.weapon(weapon)
            if key != "weapons":
                draft.set(**{key: getattr(draft.profile, key) | getattr(read.profile, key)})


def export(profiles: Iterable[Profile]) -> bytes:
    """UTF-8 with a byte-order mark, which is what Excel needs to read accents."""
    rows = []
    for profile in profiles:
        fields = [
            f for f in fields_of(ruleset_of(profile.game)).values() if f.group in _OF_A_PROFILE
        ]
        row = {"Name": profile.name, "Game": profile.game}
        for field in fields:
            value = field.get(fresh(profile))
            # The closing semicolon marks a list as typed, so that no item is read as printed.
            typed = field.key in ("traits", "skills") and value and ";" not in value
            if field.key != "ap":
                row[f"AP {field.label}" if field.group == "Armour" else field.label] = (
                    value + ";" * bool(typed)
                )
        rows.append({column: guarded(value) for column, value in row.items()})
    out = io.StringIO()
    columns = dict.fromkeys(["Name", "Game", *(column for row in rows for column in row)])
    writer = csv.DictWriter(out, list(columns))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode("utf-8-sig")
