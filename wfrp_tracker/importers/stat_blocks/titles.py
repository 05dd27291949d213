"""The title above a stat block, and the name, role and head count in it."""

import re
from typing import NamedTuple

from wfrp_tracker.importers.found import tidy
from wfrp_tracker.importers.stat_blocks.labelled_lists import LABEL, is_prose

_HOW_FAR_UP = 1500
_LINE_WITH_A_LETTER = re.compile(r"(?m)^[^\n]*?[^\W\d_][^\n]*")
_CAPTION = re.compile(
    r"(?i)(main )?(profile|characteristics?|stats?|stat block)([\s|]+value)?|\(.*\)"
)
_PART_OF_A_LIST = re.compile(r"\s\+\d|^[^(]*\d,")
_RUNS_ON = re.compile(r"(?:[–—,]|\s-)\s*$")
_ROLE_AND_STATUS = re.compile(r"(?i)[^–—,(]+\((?:brass|silver|gold) \d\)")


class Title(NamedTuple):
    """`RAIDERS (5) — THUG (BRASS 3)` is five Raiders, with a role."""

    start: int
    name: str = ""
    role: str = ""
    copies: int = 0


def title_above(text: str, earliest: int, grid_start: int) -> Title:
    """The nearest line that reads like a name, back as far as the block before."""
    window = max(earliest, grid_start - _HOW_FAR_UP)
    lines = [
        (window + m.start(), m[0]) for m in _LINE_WITH_A_LETTER.finditer(text[window:grid_start])
    ]
    if lines and lines[-1][0] + len(lines[-1][1]) == grid_start:
        lines[-1] = _last_sentence(*lines[-1])
    while lines:
        start, line = lines.pop()
        words = _bare(line)
        if LABEL.search(words):
            break
        alone_at_the_top = not lines and not earliest and len(words.split()) <= 3
        if not _CAPTION.fullmatch(words) and (_is_name(line) or alone_at_the_top):
            if lines and _begins_the_title(*lines[-1], start, words):
                return _parsed(lines[-1][0], f"{_RUNS_ON.sub('', _bare(lines[-1][1]))} – {words}")
            return _parsed(start, words)
    return Title(grid_start)


def _begins_the_title(above_start: int, above: str, start: int, words: str) -> bool:
    """A name may stand on a line of its own, with its role under it."""
    if LABEL.search(above) or not _is_name(above):
        return False
    if _RUNS_ON.search(above):
        return above.isupper() or not above.rstrip().endswith(",")
    touching = above_start + len(above) + 1 == start and above.isupper() == words.isupper()
    return (
        touching
        and "," not in above
        and "#" not in above
        and bool(_ROLE_AND_STATUS.fullmatch(words))
    )


def _last_sentence(start: int, line: str) -> tuple[int, str]:
    """For a block that is all on one line."""
    stops = [stop.end() for stop in re.finditer(r"[.!?]\s+", line.rstrip(" .:|\t"))]
    return (start + stops[-1], line[stops[-1] :]) if stops else (start, line)


def _bare(line: str) -> str:
    return re.sub(r"(?i)^name\s*:", "", line.strip(' \t#|.:=-"')).strip()


def _is_name(line: str) -> bool:
    words = _bare(line)
    if line.lstrip().startswith("#") or words.isupper():
        return True
    return words[:1].isupper() and not is_prose(words) and not _PART_OF_A_LIST.search(words)


def _parsed(start: int, title: str) -> Title:
    title = tidy(title, 200)
    name = re.split(r"\s[-–—]\s|[–—,(|]", title)[0].strip()
    role = title[len(name) :]
    count = re.match(r"\s*\(\s*[x×]?(\d{1,3})\s*\)", role)
    role = role[count.end() if count else 0 :].strip(" -–—,|")
    return Title(start, _capitalised(name), _capitalised(role), int(count[1]) if count else 0)


def _capitalised(text: str) -> str:
    if not text.isupper():
        return text
    return re.sub(r"(?<![^\W\d])(?<!\w['’])[^\W\d]", lambda letter: letter[0].upper(), text.lower())
