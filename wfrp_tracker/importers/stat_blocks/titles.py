"""The title above a stat block, and the name, role and head count in it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wfrp_tracker.importers.limits import one_line
from wfrp_tracker.importers.stat_blocks.title_lines import (
    HEAVIEST,
    ROLE_AND_STATUS,
    RUNS_ON,
    Weight,
    bare,
    level_of,
    weigh,
)
from wfrp_tracker.model.text import quoted, squash

_HOW_FAR_UP = 6000
_LINE_WITH_A_LETTER = re.compile(r"(?m)^[^\n]*?[^\W\d_][^\n]*")
_NO_PART_OF_A_NAME = re.compile(
    r"(?i)^(?:(?:level|niveau|stufe|poziom|уровень|npc|pnj|nsc)\s*\d*\s*[-–—:]|\d{1,2}[.)])\s+"
    r"|(?:['’]s)?\s+(?:profile|stats|stat block)$"
)
_SURE, _CLEAR_LEAD = 2, 1


class Title(NamedTuple):
    """`RAIDERS (5) — THUG (BRASS 3)` is five Raiders, with a role."""

    start: int
    name: str = ""
    role: str = ""
    copies: int = 0
    doubt: str = ""


class _Line(NamedTuple):
    start: int
    text: str


def title_above(text: str, earliest: int, grid_start: int) -> Title:
    """The line that is most like a name, less what stands between it and the grid."""
    window = max(earliest, grid_start - _HOW_FAR_UP)
    lines = [
        _Line(window + each.start(), each[0])
        for each in _LINE_WITH_A_LETTER.finditer(text[window:grid_start])
    ]
    if lines and lines[-1].start + len(lines[-1].text) == grid_start:
        lines[-1] = _last_sentence(lines[-1])
    ranked = sorted(_candidates(lines, at_the_top=not window), key=lambda each: -each[0])
    if not ranked or ranked[0][0] <= 0:
        return Title(grid_start)
    score, best = ranked[0]
    rivals = [
        t for n, t in ranked if score - n < _CLEAR_LEAD and squash(t.name) != squash(best.name)
    ]
    if rivals:
        return best._replace(doubt=f"check the name, which may be {quoted(rivals[0].name)}.")
    return best if score >= _SURE else best._replace(doubt="check the name, which is a guess.")


def _candidates(lines: list[_Line], at_the_top: bool) -> Iterator[tuple[float, Title]]:
    """From the nearest upwards. Beside a heading such as “Characteristics”, none is the name."""
    cost, section = 0.0, 0
    while lines and cost < HEAVIEST:
        line = lines.pop()
        above = lines[-1] if lines else _Line(-9, "")
        touching = above.start + len(above.text) + 1 == line.start
        weight, words = weigh(line.text, above.text, touching), bare(line.text)
        level = level_of(line.text)
        if level and section and level >= section + (section == _top_level(lines, level)):
            weight = Weight()
        elif level and not weight.as_a_name:
            section = level
        elif at_the_top and not lines and weight.cost < 1 and len(words.split()) <= 3:
            weight = weight if weight.as_a_name or weight == Weight() else Weight(_SURE)
        if weight.as_a_name and _begins_the_title(above.text, words, touching):
            line, words = lines.pop(), f"{RUNS_ON.sub('', bare(above.text))} – {words}"
            weight = max(weight, weigh(RUNS_ON.sub("", above.text)))
        if weight.as_a_name and (title := _parsed(line.start, words)).name:
            yield weight.as_a_name - cost, title
        cost += weight.cost


def _top_level(lines: list[_Line], level: int) -> int:
    """A scanned page may set all its headings at one level."""
    return min([level, *filter(None, (level_of(each.text) for each in lines))])


def _begins_the_title(above: str, words: str, touching: bool) -> bool:
    """A name may stand on a line of its own, with its role under it."""
    if not weigh(RUNS_ON.sub("", above)).as_a_name:
        return False
    if RUNS_ON.search(above):
        return above.isupper() or not above.rstrip().endswith(",")
    alike = touching and above.isupper() == words.isupper()
    return alike and not re.search("[,#]", above) and bool(ROLE_AND_STATUS.fullmatch(words))


def _last_sentence(line: _Line) -> _Line:
    """For a block that is all on one line."""
    stops = [stop.end() for stop in re.finditer(r"[.!?]\s+", line.text.rstrip(" .:|\t"))]
    start = stops[-1] if stops else 0
    return _Line(line.start + start, line.text[start:].rstrip(" .:"))


def _parsed(start: int, title: str) -> Title:
    title = _NO_PART_OF_A_NAME.sub("", one_line(title))
    name = re.split(r"\s[-–—]\s|[–—,(|]", title)[0].strip()
    role = title[len(name) :]
    count = re.match(r"\s*\(\s*[x×]?(\d{1,3})\s*\)", role)
    role = role[count.end() if count else 0 :].strip(" -–—,|")
    return Title(start, _capitalised(name), _capitalised(role), int(count[1]) if count else 0)


def _capitalised(text: str) -> str:
    if not text.isupper():
        return text
    return re.sub(r"(?<![^\W\d])(?<!\w['’])[^\W\d]", lambda letter: letter[0].upper(), text.lower())
