"""One combatant a row, with the columns found by name."""

import re

from wfrp_tracker.games.registry import RULESETS, ruleset_of
from wfrp_tracker.importers import languages, translations
from wfrp_tracker.importers.found import Draft, Found, Progress
from wfrp_tracker.importers.limits import tidy
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.spreadsheets.cells import Sheet, is_error, whole_number
from wfrp_tracker.importers.stat_blocks.labelled_lists import items_in
from wfrp_tracker.importers.stat_blocks.list_readers import READERS
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import clean, family, fold, quoted, squash
from wfrp_tracker.rules.notation.assignments import fields_of
from wfrp_tracker.rules.notation.weapons import read_weapon
from wfrp_tracker.rules.profiles import combatant_from, profile_of
from wfrp_tracker.rules.rulebook import Field
from wfrp_tracker.rules.ruleset import Ruleset

_OTHER_NAMES = {
    **dict.fromkeys(languages.ARMOUR | {"armourpoints"}, "ap"),
    **dict.fromkeys(languages.WEAPON, "weapons"),
    **dict.fromkeys(("trait", "talent", "talents"), "traits"),
    **dict.fromkeys(("wounds", "maxwounds", "hp"), "w"),
    **dict.fromkeys(("note", "notes"), "notes"),
    "hidden": "secret",
    **{
        f"{ap}{squash(at)}": f"ap.{re.sub('eft |ight ', '', at)}"
        for at in LOCATIONS
        for ap in ("", "ap")
    },
}
_LISTS = ("weapons", "traits", "skills")
_STANDINGS = {
    "side": dict.fromkeys(("player", "players", "party", "pcs"), "pc")
    | dict.fromkeys(("allies", "allied", "friend", "friendly"), "ally")
    | dict.fromkeys(("enemy", "enemies", "foes", "hostile", "npc", "monster"), "foe"),
    "secret": dict.fromkeys(("x", "✓", "✔", "secret", "hidden"), "yes"),
}


def is_header(row: list[str]) -> bool:
    if not any(squash(cell) in languages.NAME_COLUMN for cell in row):
        return False
    return any(key != "name" for rules in RULESETS.values() for key in _keys(row, rules) if key)


def _keys(header: list[str], rules: Ruleset) -> list[str]:
    """The field that each column is, or "". Another language counts only as a whole header."""
    fields = {squash(key): key for key in fields_of(rules) if key not in ("init", "adv", "damage")}
    names = fields | _OTHER_NAMES | dict.fromkeys(languages.NAME_COLUMN, "name")
    names |= {key: squash(skill) for key, skill in translations.SKILLS.items() if key not in names}
    cells = [squash(re.sub(r"(?i)^(weapon)\s*\d$", r"\1", cell)) for cell in header]
    for index, language in enumerate(languages.HEADERS):
        words = language.keys_by_word
        whole = language.columns.keys() - {"m", "w"} <= {words.get(cell) for cell in cells}
        if whole or index == 0:
            names |= {word: key for word, key in words.items() if key in fields}
    if "m" not in fields:
        names["movement"] = "move"
    return [key if (key := names.get(cell, "")) in fields.values() else "" for cell in cells]


def read_sheet(sheet: Sheet, found: Found, progress: Progress) -> None:
    columns = [squash(cell) for cell in sheet.header]
    if {"ws", "bs"} <= {*columns} and {"a", "ld", "cl", "mag"} & {*columns}:
        found.warnings.append(
            f"{quoted(sheet.title) if sheet.title else 'A sheet'} is left out: its columns are"
            " another edition's, and this reads WFRP 4e and Dark Heresy 1e."
        )
        return
    keys = {rules.game: _keys(sheet.header, rules) for rules in RULESETS.values()}
    # The game whose characteristics the header has most of.
    usual = max(keys, key=lambda game: len(ruleset_of(game).characteristics.keys() & {*keys[game]}))
    for number, row in sheet.rows:
        progress(number / sheet.rows[-1][0])
        # Only an export names its game, and its lists are as typed, not as printed.
        game = fold(dict(zip(columns, row, strict=False)).get("game", ""))
        exported = game in keys
        game = game if exported else usual
        cells = [
            (clean(column), key, _as_a_list(cell) if key in _LISTS else clean(cell))
            for column, key, cell in zip(sheet.header, keys[game], row, strict=False)
        ]
        name = next((cell for _, key, cell in cells if key == "name"), "")
        if any(row[len(columns) :]):
            found.warnings.append(f"Row {number} has more cells than the header, and is left out.")
        elif is_error(name):
            found.warnings.append(f"Row {number} has {name} for its name, and is left out.")
        elif not name or sum(map(bool, row)) < 2 or fold(name) in ("total", "totals"):
            found.warnings.append(f"Row {number} is not a name with numbers, and is left out.")
        else:
            draft = Draft(found, name if exported else without_markup(name), game)
            _read_row(draft, cells, exported)
            found.add(draft.profile)


def _as_a_list(cell: str) -> str:
    """A line end parts two items, unless it only wraps a list that has commas."""
    between_items = r"(?<=[\d)])\n(?!\()" if "," in cell else r"\n(?![(+\d])"
    return clean(re.sub(between_items, ", ", cell))


def _read_row(draft: Draft, cells: list[tuple[str, str, str]], exported: bool) -> None:
    rules, seen = ruleset_of(draft.profile.game), set()
    skills = {squash(name): name for name in rules.skills}
    # A skill may be given as advances, so the characteristics are read first. A doubtful Alias
    # makes it secret, so that is read last.
    in_turn = sorted(cells, key=lambda c: (c[1] not in rules.characteristics, c[1] == "alias"))
    for column, key, cell in in_turn:
        if fold(cell) in ("", "-", "\ufffd") or key == "name" or squash(column) == "game":
            continue
        try:
            if key in ("side", "secret", "alias"):
                _read_standing(draft, fields_of(rules)[key], cell)
            elif fold(cell) == "n/a" or is_error(cell):
                draft.unsure(cell, column)
            elif key in _LISTS:
                kind = "talents" if squash(column).startswith("talent") else key
                _read_list(draft, fields_of(rules)[key], kind, cell, exported)
            elif key == "lore" and cell[0].isalpha():
                _read_cell(draft, fields_of(rules)[key], cell)
            elif key in skills or squash(family(column)) in skills:
                READERS[rules.game]["skills"](
                    draft, f"{skills.get(key, column)} {whole_number(cell)}"
                )
            elif key and key not in seen:
                seen.add(key)
                _read_cell(draft, fields_of(rules)[key], cell)
            else:
                draft.unsure(cell, column)
        except Refusal:
            draft.unsure(cell, column)


def _put(draft: Draft, field: Field, value: str) -> None:
    draft.profile = profile_of(field.put(combatant_from(draft.profile), value))


def _read_cell(draft: Draft, field: Field, cell: str) -> None:
    value = cell if field.wordy else whole_number(cell)
    if field.key == "ap" and not value.isdigit():
        READERS[draft.profile.game]["armour"](draft, draft.item(value))
    else:
        _put(draft, field, value)


def _read_standing(draft: Draft, field: Field, cell: str) -> None:
    """Its side, or how it is hidden. Where that is in doubt, the players are shown least."""
    value = _STANDINGS.get(field.key, {}).get(fold(whole_number(cell)), whole_number(cell))
    try:
        if is_error(cell):
            raise Refusal(cell)
        _put(draft, field, value)
    except Refusal:
        draft.note(f"{field.label}: {cell}")
        instead = "a foe" if field.key == "side" else "secret"
        draft.warn(f"{field.label} {quoted(tidy(cell))} is not understood, so it is {instead}.")
        draft.set(secret=draft.profile.secret or field.key != "side")


def _read_list(draft: Draft, field: Field, kind: str, cell: str, exported: bool) -> None:
    """As typed (`Axe:SB+4; Bow:7:ranged`), or as printed (`Axe +7, Bow +8`)."""
    if exported:
        _put(draft, field, cell)
        return
    for item in map(draft.item, items_in(cell)):
        if field.key == "weapons" and (re.search(r":\S", item) or not re.search(r"\d", item)):
            draft.weapon(read_weapon(item))
        else:
            READERS[draft.profile.game][kind](draft, item)
