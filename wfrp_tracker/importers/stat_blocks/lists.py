"""The labelled lists under a grid: where each starts and ends, and its items."""

import re
import unicodedata
from collections.abc import Iterator

from wfrp_tracker.importers.languages import LABELS, NUMBER_KINDS, TOTAL
from wfrp_tracker.importers.limits import one_line
from wfrp_tracker.model.text import QUOTES, split_list, squash


def _any_of(*labels: str) -> str:
    """A pattern for any of these labels, the longest first."""
    words = sorted("|".join(labels).split("|"), key=len, reverse=True)
    return "|".join(re.escape(word).replace(r"\ ", r"\s+").replace("'", "['’]") for word in words)


_ANY_LABEL = _any_of(*LABELS.values())
# The labels that are never an item of a list, and so need no colon.
_UNMISTAKABLE_LABEL = _any_of(
    LABELS["traits"],
    LABELS["talents"],
    LABELS["skills"],
    "Optional Traits|Optional|Trappings|Spells",
)
_NUMBER_LABEL = _any_of(*(LABELS[kind] for kind in NUMBER_KINDS))
_NOT_LOWER_CASE = "(?-i:(?![a-z]))"
LABEL = re.compile(
    # Anywhere, with a colon: `Traits:` or `Skills (Basic):`. The colon is quicker to look for.
    rf"(?<![^\W_])(?=[^:]{{2,70}}+:)({_ANY_LABEL})(?:[ \t]*+\([^()\n]{{1,30}}\))?[ \t]*+:"
    # Alone on its line: `## Traits`.
    rf"|^[-=# \t]*+({_ANY_LABEL})[-=# \t]*+$"
    # Opening a line that is no table's header: `Traits Armour 2, Weapon +7`.
    rf"|^[-•| \t]*+(?!(?:Skill|Talent|Trait) *\|){_NOT_LOWER_CASE}({_UNMISTAKABLE_LABEL})"
    rf"[-–—| \t]++{_NOT_LOWER_CASE}(?=\w)",
    re.IGNORECASE | re.MULTILINE,
)
# `Fate 2`, `Wounds: 9/12` or `| HP (Wounds) | 12`.
_NAMED_NUMBER = re.compile(
    rf"(?i)[-•,;| \t]*+({_NUMBER_LABEL})(?: ?\([^()\n]{{1,30}}\))?[:| \t]++(\d++(?: ?/ ?\d++)*+)"
)
# A line of nothing else, but for any further cells of a table.
_LINE_OF_NUMBERS = re.compile(
    rf"(?im)^(?:{_NAMED_NUMBER.pattern.removeprefix('(?i)')})++[. \t]*+(?:\|[^\n:]*+)?$"
)
# `**Armour** Head 2` or `**Armour Mail** (Body 2)`, unless it stands inside a list.
_BOLD_LABEL = re.compile(
    rf"(?<![,:;*\w])(?<![,:;] )(?<![,:;]\*\* )\*\*({_ANY_LABEL})"
    r"(?=\*\*[ \t]++[^\W\da-z]| [^\W\da-z][\w '’-]{0,30}\*\* \()"
)
# Any few words and a colon, such as `Motivation:`, but not `Sword: +7`.
OTHER_LABEL = re.compile(r"([^\W\d][^\n:,()\d]{1,30}):(?!\s*[+\d])")
_BULLET = re.compile(r"^[-•·–]\s+")
# `Bite +7`, `Fear 2,` or `2 AP`.
_HAS_NUMBERED_ITEMS = re.compile(r"\+\s?\d|\d\s*(,|$|(?:AP|PA|RP|PP)\b)")
# `Ward 9+: It ignores a blow on a roll of 9 or more.`
_ITEM_WITH_EXPLANATION = re.compile(r"([^:,]{1,40}\d\+?):\s+(.+)")
# A full stop misread for a comma: `Armour 2. Weapon +7`.
_STOP_BETWEEN_ITEMS = re.compile(r"(?<=[\w)\]])\. (?=[A-Z]\w+(?: [A-Z(][\w)]+)* ?\+?\d+(?:[.,]|$))")
# The start of `2×Claws` or `8 Tentacles`.
_COUNTED_ATTACK = re.compile(r"\d+\s*[×x]|\d+ [A-Z]")
# An item that is whole, since it has a number and ends in a bracket, and what parts it from the
# next in the place of a comma: `Bow +8 (50) or Axe +7`, or `Club (Damage +7) Pike (Damage +8)`.
_NO_COMMA_AFTER_AN_ITEM = re.compile(
    r"(\d[^(),]{0,60}+(?:\([^()]{0,200}+)?\))\s++(?:(?:or|and)\s++|(?=[^\W\da-z][^\d(),]{0,40}+\([^()]*\d))"
)


def with_colons(markdown: str) -> str:
    """Give a colon to each label in bold that has none, as in `**Armour** Head 2`."""
    if "**" not in markdown:
        return markdown
    return _BOLD_LABEL.sub(r"**\1:", unicodedata.normalize("NFKC", markdown))


def with_numbers_labelled(text: str) -> str:
    """Put each line such as `Fate 1, Fortune 2` in the form of any other list: `Fate: 1.`"""
    return _LINE_OF_NUMBERS.sub(
        lambda line: " ".join(f"{name}: {n}." for name, n in _NAMED_NUMBER.findall(line[0])), text
    )


def is_prose(line: str) -> bool:
    """Whether a line reads as a sentence. Names and list items have few words in lower case."""
    words = re.sub(r"\([^()]*\)?", "", line[:400]).split(",")[0].split()
    return sum(word.islower() for word in words) >= 3 or len(words) > 7


def list_at_start(text: str) -> tuple[str, str]:
    """Split a text into the list that it starts with, put on one line, and whatever follows.

    The list ends at a full stop outside brackets, at a heading, or at a line that is not like one.
    """
    joined, position = "", 0
    after_blank = after_a_page_number = False
    one_a_line = "," not in text
    for match in re.finditer(r"[^\n]*\n?", text):
        line, bulleted = _BULLET.subn("", match[0].strip(" \t\n|"))
        if after_a_page_number:
            # A converter takes whatever opens a page for a heading.
            line = line.lstrip("# ") if "," in line else line
        if (explained := _ITEM_WITH_EXPLANATION.fullmatch(line)) and is_prose(explained[2]):
            line = explained[1]
        line = _STOP_BETWEEN_ITEMS.sub(", ", line)
        if line.isdigit() and (after_blank or joined[-1:].isdigit()):
            after_blank, after_a_page_number = bool(joined), True
            continue
        if not line.strip("-=_ "):
            after_blank = bool(joined)
            continue
        runs_on = after_a_page_number and line.endswith(".") and not is_prose(line) and "," in line
        unfinished = runs_on or joined.endswith((",", "-", "/")) or _has_open_bracket(joined)
        could_start_an_item = not unfinished and bool(
            bulleted or line[0].isupper() or line[0] in QUOTES or (after_blank and is_prose(line))
        )
        if line.startswith("#") or (
            could_start_an_item and _ends_the_list(line, joined, after_blank)
        ):
            break
        item_is_whole = joined[-1:].isdigit() or joined.endswith(")")
        new_item = (could_start_an_item and (bulleted or item_is_whole or one_a_line)) or (
            item_is_whole and _COUNTED_ATTACK.match(line)
        )
        joined += ", " if joined and new_item else " "
        after_blank, after_a_page_number, position = False, False, match.end()
        for stop in re.finditer(r"\.(?:\s|$)", line):
            if not _has_open_bracket(joined + line[: stop.start()]):
                return (
                    joined + line[: stop.start()]
                ).strip(), f"{line[stop.end() :]}\n{text[position:]}"
        joined += line
    return joined.strip(), text[position:]


def _has_open_bracket(text: str) -> bool:
    return text.count("(") > text.count(")")


def _ends_the_list(line: str, joined: str, after_blank: bool) -> bool:
    """Whether a line is no part of the list that has been `joined` so far."""
    has_items = bool(_HAS_NUMBERED_ITEMS.search(line)) and not line.isupper()
    if not joined:
        return is_prose(line) and not has_items
    is_a_title = line.isupper() and not joined.isupper() and len(line) > 3
    return (
        is_prose(line)
        or is_a_title
        or bool(OTHER_LABEL.match(line))
        or (after_blank and not has_items)
    )


def items_in(text: str) -> Iterator[str]:
    """Split a list into its items, and mend the words that were broken at a line's end."""
    unwrapped = re.sub(r"(?<=[^\W\d][-/])\s+(?=[^\W\d])", "", text)
    for item in split_list(_NO_COMMA_AFTER_AN_ITEM.sub(r"\1, ", unwrapped), ",;•"):
        if squash(item) not in ("", "none"):
            yield one_line(item)


# For each kind of list, the columns that may hold its number, the best first.
_NUMBER_COLUMNS = {
    "skills": (TOTAL, "Value|Skill|Score|Valeur|Wert|Wartość|Значение|Уровень"),
    "weapons": ("Damage|Dmg|Dégâts|Schaden|Obrażenia|Урон",),
    "talents": ("Rank|Level|Times taken|Taken|Ранг|Уровень",),
}
_WEAPON_DETAIL_COLUMN = re.compile(r"(?i)qualit|flaws|range|group")
_MARKDOWN_TABLE = re.compile(r"[ \t]*+\n\s*+((?:\|[^\n]*+(?:\n\n?|\Z)){2,}+)")


def table_at_start(text: str, kind: str) -> tuple[list[str], str] | None:
    """Split a text into the table that it starts with, as a list's items, and whatever follows.

    A character sheet sets its skills, talents and weapons out so. Gives None if no such table is
    there.
    """
    table = _MARKDOWN_TABLE.match(text)
    if table is None or kind not in _NUMBER_COLUMNS:
        return None
    header, *rows = (
        [cell.strip() for cell in line.strip().removeprefix("|").split("|")]
        for line in table[1].split("\n")
        if line
    )
    number_columns = (
        index
        for words in _NUMBER_COLUMNS[kind]
        for index, cell in enumerate(header)
        if index and re.fullmatch(words, cell, re.IGNORECASE)
    )
    column = next(number_columns, None)
    if column is None and kind != "talents":
        return None
    detail_columns = [
        index for index, cell in enumerate(header) if index and _WEAPON_DETAIL_COLUMN.match(cell)
    ]
    items = []
    for row in (dict(enumerate(cells)) for cells in rows if cells[0]):
        number = row.get(column or -1, "").strip("-–—")
        if kind == "weapons":
            number = f"+{number}" if number.isdigit() else number.replace("+SB", "SB")
        brackets = [
            f"({row[index]})"
            for index in detail_columns
            if kind == "weapons" and row.get(index, "").strip("-–—")
        ]
        items.append(" ".join(filter(None, (row[0], number, *brackets))))
    return items, text[table.end() :]
