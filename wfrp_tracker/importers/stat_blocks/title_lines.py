"""How much one line above a stat block is like its name."""

import re
from typing import NamedTuple

from wfrp_tracker.importers.stat_blocks.labelled_lists import LABEL, OTHER_LABEL, is_prose

HEAVIEST = 5
RUNS_ON = re.compile(r"(?:[–—,]|\s-)\s*$")
_STATUS = r"(?:brass|silver|gold|bronze|argent|or|messing|silber|brąz|srebro|złoto) \d"
ROLE_AND_STATUS = re.compile(rf"(?i)[^–—,(]+\({_STATUS}\)")
_NAMED = re.compile(r"(?i)^(?:(?:character )?name|nom|imię|имя)\s*[:|]")
_CAPTION = re.compile(
    r"(?i)(?:(?:main|primary|secondary|basic|combat|game|основные)\s)?"
    r"(?:profile?|characteristics?|attributes|stats?|statistics|stat ?block|description|appearance"
    r"|background|personality|history|tactics|combat|motivations?|details|overview|rules"
    r"|caractéristiques?|spielwerte|werte|attribute|cechy|charakterystyka|statystyki"
    r"|характеристик[аи]|параметры|описание|внешность|биография)(?:[\s|]+value)?"
    r"|\(.*|[^(]*\)|(?:figure|fig\.|table|illustration|map|art by|statut|status|back to)\b.*"
)
_CAREER = re.compile(rf"(?i)(?<![(\w]){_STATUS}\b(?![^(]*\))")
_SPECIES = r"(?i)(?:(?:male|female|high|wood) )*(?:human|dwarf|elf|halfling|ogre|humain|nain)e?\b"
_OF_A_CHAPTER = re.compile(r"(?i)(?:chapter|part|scene|act|appendix)\b|.*[?!]$")
_PART_OF_A_LIST = re.compile(r"\s\+\s?\d|^[^(]*\d,|^[-•·]\s")
_PROSE_A_POINT = 600


class Weight(NamedTuple):
    """Its `cost` counts against every line above it."""

    as_a_name: float = 0
    cost: float = 0


def bare(line: str) -> str:
    return _NAMED.sub("", line.strip(' \t#|.:=-"')).strip(" \t|")


def level_of(line: str) -> int:
    """Of a Markdown heading, or 0."""
    line = line.lstrip()
    return len(line) - len(line.lstrip("#"))


def weigh(line: str, above: str = "", touching: bool = False) -> Weight:
    line, words = line.strip(" \t|"), bare(line[:2000])
    stands_out = bool(level_of(line)) or (words.isupper() and len(words) > 2)
    if not words or _CAPTION.fullmatch(words):
        return Weight()
    if _NAMED.match(line.lstrip("#- ")):
        return Weight(HEAVIEST, 2)
    if label := LABEL.search(line):
        # A person's quirks are listed as “Trait:”, and a sheet has its Wounds anywhere.
        return Weight(cost=0 if re.match(r"(?i)\W*(?:trait\b|wounds|move)", label[0]) else 2)
    if OTHER_LABEL.match(line.lstrip("-• ")) and not stands_out:
        return Weight()
    if not stands_out and _is_running_text(line, above.strip(" \t|"), touching):
        return Weight(cost=len(line) / _PROSE_A_POINT + 0.01)
    name = re.split(r"\s[-–—]\s|[–—,(|]", words)[0]
    if _CAREER.search(words) and not stands_out:
        return Weight(1.5)
    if re.match(_SPECIES, words) and name.strip() == words.partition("(")[0].strip():
        return Weight(2.5, 0.75)
    if stands_out or words.endswith(" Profile"):
        return Weight(2.5 if _OF_A_CHAPTER.match(words) else 4, 2)
    in_title_case = all(not word.islower() or len(word) <= 3 for word in name.split())
    return Weight(3, 2) if in_title_case else Weight(2, 1)


def _is_running_text(line: str, above: str, touching: bool) -> bool:
    """A sentence or a list, or a line that one has wrapped on to."""
    words = bare(line)
    is_a_sentence = line.rstrip("\"”’'").endswith((".", "!", "?", ":", "…")) and any(
        word.islower() and word not in ("the", "of", "von", "van", "de") for word in words.split()
    )
    long_tail = sum(word.islower() for word in re.sub(r"\(.*", "", words).split()) > 5
    label = LABEL.search(above)
    wraps = touching and is_prose(above) and (above[-1:].isalpha() or above.endswith(","))
    return (
        not words[:1].isupper()
        or is_a_sentence
        or long_tail
        or is_prose(words)
        or line.endswith(",")
        or bool(_PART_OF_A_LIST.search(line))
        or (wraps and not (label or level_of(above)))
        or (label is not None and not above[label.end() :].strip(" -="))
    )
