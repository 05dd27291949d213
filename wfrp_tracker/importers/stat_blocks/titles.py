"""Finds the title above a stat block, and the name, role and head count in it.

Each line above the grid is scored for how much it is like a name, and the best one wins.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wfrp_tracker.importers.languages import NAME_COLUMN
from wfrp_tracker.importers.limits import one_line
from wfrp_tracker.importers.stat_blocks.lists import LABEL, OTHER_LABEL, is_prose
from wfrp_tracker.model.text import in_quotes, squash

# How many characters above a grid its title may stand.
_HOW_FAR_UP = 6000
_LINE_WITH_A_LETTER = re.compile(r"(?m)^[^\n]*?[^\W\d_][^\n]*")
# `NPC 2:` or `3.` before a name, and `'s Profile` after it.
_AROUND_A_NAME = re.compile(
    r"(?i)^(?:(?:level|niveau|stufe|poziom|уровень|npc|pnj|nsc)\s*\d*\s*[-–—:]|\d{1,2}[.)])\s+"
    r"|(?:['’]s)?\s+(?:profile|stats|stat block)$"
)
# A name is taken with no warning if it scores this much, and leads any other by this much.
_CONFIDENT_SCORE, _CLEAR_LEAD = 2, 1


class Title(NamedTuple):
    """A stat block's title: `RAIDERS (5) — THUG (BRASS 3)` has a name, a head count and a role."""

    # Where it stands in the text.
    start: int
    name: str = ""
    role: str = ""
    head_count: int = 0
    # Why the name should be checked, if it should.
    warning: str = ""


class _Line(NamedTuple):
    start: int
    text: str


def title_above(text: str, earliest: int, grid_start: int) -> Title:
    """The title of a grid: the line that is most like a name, less what stands between them."""
    top = max(earliest, grid_start - _HOW_FAR_UP)
    lines = [
        _Line(top + match.start(), match[0])
        for match in _LINE_WITH_A_LETTER.finditer(text[top:grid_start])
    ]
    if lines and lines[-1].start + len(lines[-1].text) == grid_start:
        lines[-1] = _last_sentence(lines[-1])
    ranked = sorted(_candidates(lines, at_the_top=not top), key=lambda scored: -scored[0])
    if not ranked or ranked[0][0] <= 0:
        return Title(grid_start)
    score, best = ranked[0]
    rivals = [
        title
        for its_score, title in ranked
        if score - its_score < _CLEAR_LEAD and squash(title.name) != squash(best.name)
    ]
    if rivals:
        return best._replace(warning=f"check the name, which may be {in_quotes(rivals[0].name)}.")
    return (
        best
        if score >= _CONFIDENT_SCORE
        else best._replace(warning="check the name, which is a guess.")
    )


def _candidates(lines: list[_Line], at_the_top: bool) -> Iterator[tuple[float, Title]]:
    """Each line that may be the title, with its score, from the nearest upwards.

    `at_the_top` says that the first line opens the file, and so is likely to be its title.
    """
    penalty, caption_level = 0.0, 0
    while lines and penalty < _HIGHEST_SCORE:
        line = lines.pop()
        above = lines[-1] if lines else _Line(-9, "")
        touching = above.start + len(above.text) + 1 == line.start
        score, words = _score_line(line.text, above.text, touching), _bare_words(line.text)
        level = _heading_level(line.text)
        is_prose_or_list = bool(score.penalty) and not score.as_a_name
        is_short_first_line = at_the_top and not lines and len(words.split()) <= 3
        if level and caption_level and _is_another_section(level, caption_level, lines):
            score = _LineScore()
        elif level and not score.as_a_name:
            caption_level = level
        elif is_short_first_line and is_prose_or_list and score.penalty < 1:
            score = _LineScore(_CONFIDENT_SCORE)
        if score.as_a_name and _begins_the_title(above.text, words, touching):
            line, words = lines.pop(), f"{_RUNS_ON.sub('', _bare_words(above.text))} – {words}"
            score = max(score, _score_line(_RUNS_ON.sub("", above.text)))
        if score.as_a_name and (title := parse_title(line.start, words)).name:
            yield score.as_a_name - penalty, title
        penalty += score.penalty


def _is_another_section(level: int, caption_level: int, above: list[_Line]) -> bool:
    """Whether a heading stands beside or under a caption such as “Characteristics”, so is no name.

    A scanned page may set all its headings at one level, and there a name is level with a caption.
    """
    top_level = min([level, *filter(None, (_heading_level(line.text) for line in above))])
    return level > caption_level or level == caption_level != top_level


def _begins_the_title(above: str, words: str, touching: bool) -> bool:
    """Whether the line `above` is a name, with its role in the `words` under it."""
    if not _score_line(_RUNS_ON.sub("", above)).as_a_name:
        return False
    if _RUNS_ON.search(above):
        return above.isupper() or not above.rstrip().endswith(",")
    alike = touching and above.isupper() == words.isupper()
    return alike and not re.search("[,#]", above) and bool(_ROLE_AND_STATUS.fullmatch(words))


def _last_sentence(line: _Line) -> _Line:
    """The end of a line, which is where the title is in a block that is all on one line."""
    stops = [stop.end() for stop in re.finditer(r"[.!?]\s+", line.text.rstrip(" .:|\t"))]
    start = stops[-1] if stops else 0
    return _Line(line.start + start, line.text[start:].rstrip(" .:"))


def parse_title(start: int, title: str) -> Title:
    title = _AROUND_A_NAME.sub("", one_line(title))
    if career := _CAREER_AND_NAME.fullmatch(title):
        title = f"{career[2]} – {career[1]}"
    name = _name_in(title)
    role = title[len(name) :]
    count = re.match(r"\s*\(\s*[x×]?(\d{1,3})\s*\)", role)
    role = role[count.end() if count else 0 :].strip(" -–—,|")
    if squash(name) in NAME_COLUMN:
        # A template that nobody has filled in.
        return Title(start)
    role = role if role.islower() else _capitalised(role)
    return Title(start, _capitalised(name), role, int(count[1]) if count else 0)


def _name_in(title: str) -> str:
    """The part of a title before its role. A comma starts the role, except in `A, B, and C`."""
    name = re.split(r"\s[-–—]\s|[–—(|]", title)[0].strip()
    is_a_list = re.search(r"(?i),.*\s(?:and|&|et|und)\s", name)
    return (
        name if is_a_list and (name != title or name.count(",") > 1) else name.split(",")[0].strip()
    )


# Small words, such as the “of” in a name, are left out.
_START_OF_A_WORD = re.compile(
    r"(?<![^\W\d])(?<!\w['’])(?!(?<=\w )(?:of|the|in|and|von|van|der?|du) )[^\W\d]"
)


def _capitalised(text: str) -> str:
    """Turn text in capitals into title case: `RAT'S NEST` is `Rat's Nest`.

    Small capitals may come out of a PDF as any mix of cases, such as `raT's nesT`.
    """
    if not (text.isupper() or text.islower() or len(re.findall("[a-z][A-Z]", text)) > 1):
        return text
    return _START_OF_A_WORD.sub(lambda letter: letter[0].upper(), text.lower())


_HIGHEST_SCORE = 6
# A dash or a comma at a line's end, which leads on to the next line.
_RUNS_ON = re.compile(r"(?:[–—,]|\s-)\s*$")
_STATUS = r"(?:brass|silver|gold|bronze|argent|or|messing|silber|brąz|srebro|złoto) \d"
# `Thug (Brass 3)`.
_ROLE_AND_STATUS = re.compile(rf"(?i)[^–—,(]+\({_STATUS}\)")
# `Otto (2) – Thug (Brass 3)`, which is how a book titles its people, and nothing else.
_NAME_ROLE_AND_STATUS = re.compile(
    rf"[^\W\da-z][^–—:|]{{1,60}}(?:[–—]|\s-\s)[^–—:|(]{{1,60}}\((?i:{_STATUS})\)"
)
# `Lamplighter: Osric Venn`.
_CAREER_AND_NAME = re.compile(
    r"([^\W\d][^:,()\d]{1,30}): +([^\W\da-z][^\s\d,]+(?: [^\s\d,.]+){1,3})"
)
# `Name:`, before the name itself.
_NAME_LABEL = re.compile(r"(?i)^(?:(?:character )?name|nom|imię|имя)\s*[:|]")
# A line that is never a name: “Main Profile”, “Description”, “Figure 3” or half a bracket.
_CAPTION = re.compile(
    r"(?i)(?:(?:main|primary|secondary|basic|combat|game|основные)\s)?"
    r"(?:profile?|characteristics?|attributes|stats?|statistics|stat ?block|description|appearance"
    r"|background|personality|history|tactics|combat|motivations?|details|overview|rules"
    r"|caractéristiques?|spielwerte|werte|attribute|cechy|charakterystyka|statystyki"
    r"|характеристик[аи]|параметры|описание|внешность|биография)(?:[\s|]+value)?"
    r"|\(.*|[^(]*\)|(?:figure|fig\.|table|illustration|map|art by|statut|status|back to)\b.*"
)
_STATUS_OUTSIDE_BRACKETS = re.compile(rf"(?i)(?<![(\w]){_STATUS}\b(?![^(]*\))")
_SPECIES = r"(?i)(?:(?:male|female|high|wood) )*(?:human|dwarf|elf|halfling|ogre|humain|nain)e?\b"
_CHAPTER_HEADING = re.compile(r"(?i)(?:chapter|part|scene|act|appendix)\b|.*[?!]$")
# `Sword +7`, `Fear 2,` or a bullet.
_PART_OF_A_LIST = re.compile(r"\s\+\s?\d|^[^(]*\d,|^[-•·]\s")
# How many characters of prose make a penalty of 1.
_PROSE_PER_PENALTY = 600


class _LineScore(NamedTuple):
    """How much one line is like a stat block's name, and how much it hides those above it."""

    # From 0, for a line that is no name, to `_HIGHEST_SCORE`.
    as_a_name: float = 0
    # What is taken off the score of every line above this one.
    penalty: float = 0


def _bare_words(line: str) -> str:
    """A line without its heading marks, its table bars or a `Name:` before it."""
    return _NAME_LABEL.sub("", line.strip(' \t#|.:=-"')).strip(" \t|")


def _heading_level(line: str) -> int:
    """The level of a Markdown heading, or 0 for any other line."""
    line = line.lstrip()
    return len(line) - len(line.lstrip("#"))


def _score_line(line: str, above: str = "", touching: bool = False) -> _LineScore:
    """Score a line. `touching` says that no blank line parts it from the line `above`."""
    line, words = line.strip(" \t|"), _bare_words(line[:2000])
    stands_out = bool(_heading_level(line)) or (words.isupper() and len(words) > 2)
    if not words or _CAPTION.fullmatch(words):
        return _LineScore()
    if _NAME_LABEL.match(line.lstrip("#- ")):
        return _LineScore(_HIGHEST_SCORE, 2)
    if label := LABEL.search(line):
        # A person's quirks are listed as “Trait:”, and a sheet has its Wounds anywhere.
        return _LineScore(penalty=0 if re.match(r"(?i)\W*(?:trait\b|wounds|move)", label[0]) else 2)
    if _NAME_ROLE_AND_STATUS.fullmatch(words) and not re.match(_SPECIES, words):
        return _LineScore(_HIGHEST_SCORE, 2)
    if OTHER_LABEL.match(line.lstrip("-• ")) and not stands_out:
        career = not touching and _CAREER_AND_NAME.fullmatch(line)
        return _LineScore(1.8 if career and career[2].split()[-1].istitle() else 0)
    if "|" in words and not stands_out and not words.partition("|")[0].strip().endswith("Profile"):
        # A row of a table of details, such as `Career | Ferryman`.
        return _LineScore(1)
    if not stands_out and _is_running_text(line, above.strip(" \t|"), touching):
        return _LineScore(penalty=len(line) / _PROSE_PER_PENALTY + 0.01)
    name = _name_in(words)
    if _STATUS_OUTSIDE_BRACKETS.search(words) and not stands_out:
        return _LineScore(1.5)
    if re.match(_SPECIES, words) and name == words.partition("(")[0].strip():
        return _LineScore(2.5, 0.75)
    if stands_out or words.endswith(" Profile"):
        return _LineScore(2.5 if _CHAPTER_HEADING.match(words) else 4, 2)
    in_title_case = all(not word.islower() or len(word) <= 3 for word in name.split())
    return _LineScore(3, 2) if in_title_case else _LineScore(2, 1)


def _is_running_text(line: str, above: str, touching: bool) -> bool:
    """Whether a line is a sentence or a list, or the line that one has wrapped on to."""
    words = _bare_words(line)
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
        or (wraps and not (label or _heading_level(above)))
        or (label is not None and not above[label.end() :].strip(" -="))
    )
