"""A sheet's skills, talents or weapons, set out as a table under their label."""

import re

from wfrp_tracker.importers.languages import TOTAL

# For each kind of list, the columns that may hold its number, the best first.
_NUMBER = {
    "skills": (TOTAL, "Value|Skill|Score|Valeur|Wert|Wartość|Значение|Уровень"),
    "weapons": ("Damage|Dmg|Dégâts|Schaden|Obrażenia|Урон",),
    "talents": ("Rank|Level|Times taken|Taken|Ранг|Уровень",),
}
_ASIDES = re.compile(r"(?i)qualit|flaws|range|group")
_TABLE = re.compile(r"[ \t]*+\n\s*+((?:\|[^\n]*+(?:\n\n?|\Z)){2,}+)")


def table_at_start(text: str, kind: str) -> tuple[list[str], str] | None:
    """Its rows as the items of a printed list, and whatever follows it. None if it is no table."""
    table = _TABLE.match(text)
    if table is None or kind not in _NUMBER:
        return None
    header, *rows = (
        [cell.strip() for cell in line.strip().removeprefix("|").split("|")]
        for line in table[1].split("\n")
        if line
    )
    named = (
        index
        for words in _NUMBER[kind]
        for index, cell in enumerate(header)
        if index and re.fullmatch(words, cell, re.IGNORECASE)
    )
    column = next(named, None)
    if column is None and kind != "talents":
        return None
    asides = [index for index, cell in enumerate(header) if index and _ASIDES.match(cell)]
    items = []
    for row in (dict(enumerate(each)) for each in rows if each[0]):
        number = row.get(column or -1, "").strip("-–—")
        if kind == "weapons":
            number = f"+{number}" if number.isdigit() else number.replace("+SB", "SB")
        brackets = [
            f"({row[at]})" for at in asides if kind == "weapons" and row.get(at, "").strip("-–—")
        ]
        items.append(" ".join(filter(None, (row[0], number, *brackets))))
    return items, text[table.end() :]
