"""The labelled lists under a grid: where each starts and ends, and its items."""

import re
import unicodedata
from collections.abc import Iterator

from wfrp_tracker.importers.languages import LABELS
from wfrp_tracker.importers.limits import one_line
from wfrp_tracker.model.text import QUOTES, split_list, squash


def _any_of(*labels: str) -> str:
    words = sorted("|".join(labels).split("|"), key=len, reverse=True)
    return "|".join(re.escape(word).replace(r"\ ", r"\s+").replace("'", "['’]") for word in words)


_ALL = _any_of(*LABELS.values())
_SURE = _any_of(
    LABELS["traits"],
    LABELS["talents"],
    LABELS["skills"],
    "Optional Traits|Optional|Trappings|Spells",
)
_NUMBERS = _any_of(LABELS["wounds"], LABELS["movement"])
_NOT_LOWER_CASE = "(?-i:(?![a-z]))"
# With a colon anywhere; alone on its line; opening a line, for words that no list holds; or
# before a lone number.
LABEL = re.compile(
    rf"(?<![^\W_])({_ALL})(?:[ \t]*+\([^()\n]{{1,30}}\))?[ \t]*+:"
    rf"|^[-=# \t]*+({_ALL})[-=# \t]*+$"
    rf"|^[-•| \t]*+(?!(?:Skill|Talent|Trait) *\|){_NOT_LOWER_CASE}({_SURE})"
    rf"[-–—| \t]++{_NOT_LOWER_CASE}(?=\w)"
    rf"|^[-•| \t]*+({_NUMBERS})[| \t]++(?=[\d/ ]++[| \t]*+$)",
    re.IGNORECASE | re.MULTILINE,
)
_BOLD_LABEL = re.compile(
    rf"(?<![,:;*\w])(?<![,:;] )(?<![,:;]\*\* )\*\*({_ALL})"
    r"(?=\*\*[ \t]++[^\W\da-z]| [^\W\da-z][\w '’-]{0,30}\*\* \()"
)
OTHER_LABEL = re.compile(r"([^\W\d][^\n:,()\d]{1,30}):(?!\s*[+\d])")
_BULLET = re.compile(r"^[-•·–]\s+")
_HAS_NUMBERED_ITEMS = re.compile(r"\+\s?\d|\d\s*(,|$|(?:AP|PA|RP|PP)\b)")
_EXPLAINED = re.compile(r"([^:,]{1,40}\d\+?):\s+(.+)")
_STOP_BETWEEN_ITEMS = re.compile(r"(?<=[\w)\]])\. (?=[A-Z]\w+(?: [A-Z(][\w)]+)* ?\+?\d+(?:[.,]|$))")
_COUNTED_ATTACK = re.compile(r"\d+\s*[×x]|\d+ [A-Z]")


def with_colons(markdown: str) -> str:
    """A label in bold may have none: `**Armour** Head 2`."""
    if "**" not in markdown:
        return markdown
    return _BOLD_LABEL.sub(r"**\1:", unicodedata.normalize("NFKC", markdown))


def is_prose(line: str) -> bool:
    """Names and list items have few words in lower case."""
    first = re.sub(r"\([^()]*\)?", "", line[:400]).split(",")[0].split()
    return sum(word.islower() for word in first) >= 3 or len(first) > 7


def list_at_start(text: str) -> tuple[str, str]:
    """The list's text on one line, and whatever follows it."""
    joined, after_blank, at = "", False, 0
    one_a_line = "," not in text
    for match in re.finditer(r"[^\n]*\n?", text):
        line, bulleted = _BULLET.subn("", match[0].strip(" \t\n|"))
        if (explained := _EXPLAINED.fullmatch(line)) and is_prose(explained[2]):
            line = explained[1]
        line = _STOP_BETWEEN_ITEMS.sub(", ", line)
        page_number = line.isdigit() and joined[-1:].isdigit()
        if page_number or not line.strip("-=_ "):
            after_blank = bool(joined)
            continue
        unfinished = joined.endswith((",", "-", "/")) or _is_open(joined)
        starts_afresh = not unfinished and bool(
            bulleted or line[0].isupper() or line[0] in QUOTES or (after_blank and is_prose(line))
        )
        if line.startswith("#") or (starts_afresh and _ends_the_list(line, joined, after_blank)):
            break
        item_is_whole = joined[-1:].isdigit() or joined.endswith(")")
        new_item = (starts_afresh and (bulleted or item_is_whole or one_a_line)) or (
            item_is_whole and _COUNTED_ATTACK.match(line)
        )
        joined += ", " if joined and new_item else " "
        after_blank, at = False, match.end()
        for stop in re.finditer(r"\.(?:\s|$)", line):
            if not _is_open(joined + line[: stop.start()]):
                return (joined + line[: stop.start()]).strip(), f"{line[stop.end() :]}\n{text[at:]}"
        joined += line
    return joined.strip(), text[at:]


def _is_open(text: str) -> bool:
    return text.count("(") > text.count(")")


def _ends_the_list(line: str, joined: str, after_blank: bool) -> bool:
    listlike = bool(_HAS_NUMBERED_ITEMS.search(line)) and not line.isupper()
    if not joined:
        return is_prose(line) and not listlike
    shouted = line.isupper() and not joined.isupper() and len(line) > 3
    return (
        is_prose(line) or shouted or bool(OTHER_LABEL.match(line)) or (after_blank and not listlike)
    )


def items_in(text: str) -> Iterator[str]:
    unwrapped = re.sub(r"(?<=[^\W\d][-/])\s+(?=[^\W\d])", "", text)
    for item in split_list(re.sub(r"\)\s+(?:or|and)\s+", "), ", unwrapped), ",;•"):
        if squash(item) not in ("", "none"):
            yield one_line(item)
