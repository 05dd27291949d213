"""Stat blocks, as pasted from a PDF or typed in notes: a title, a grid, and labelled lists."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wfrp_tracker.importers import dark_heresy_lists, wfrp_lists
from wfrp_tracker.importers.found import MAX_PROFILES, Draft, Found, Progress, tidy
from wfrp_tracker.importers.grids import Grid, grids_in
from wfrp_tracker.importers.languages import LABELS
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.model.refusal import MAX_COMBATANTS, Refusal
from wfrp_tracker.model.text import quoted, split_list, squash

_KINDS = {squash(word): kind for kind, words in LABELS.items() for word in words.split("|")}
_ANY_LABEL = "|".join(
    re.escape(word).replace(r"\ ", r"\s+")
    for word in sorted("|".join(LABELS.values()).split("|"), key=len, reverse=True)
)
# With a colon anywhere, or alone on its line as a heading.
_LABEL = re.compile(
    rf"(?<![^\W_])({_ANY_LABEL})(?:[ \t]*+\([^()\n]{{1,30}}\))?[ \t]*+:"
    rf"|^[-=# \t]*+({_ANY_LABEL})[-=# \t]*+$",
    re.IGNORECASE | re.MULTILINE,
)
_OTHER_LABEL = re.compile(r"([^\W\d][^\n:,()\d]{1,30}):(?!\s*[+\d])")
_LIST_READERS = {"wfrp": wfrp_lists.READERS, "dh": dark_heresy_lists.READERS}
_LONGEST_BODY = 8000
_LONGEST_GAP = 1500


class Title(NamedTuple):
    start: int
    text: str


def read_stat_blocks(text: str, fallback_name: str, found: Found, progress: Progress) -> None:
    text = without_markup(text)
    blocks, end = [], 0
    for grid in grids_in(text):
        blocks.append((_title(text, end, grid.start), grid))
        end = grid.end
        if len(blocks) > MAX_PROFILES:
            raise Refusal(f"it has more than {MAX_PROFILES:,} profiles, which is the limit")
    ends = [title.start for title, _ in blocks[1:]] + [len(text)]
    for (title, grid), end in zip(blocks, ends, strict=False):
        progress(end / len(text))
        if grid.fault:
            found.warnings.append(
                f"{quoted(tidy(title.text) or 'A profile')} is left out: {grid.fault}."
            )
            continue
        draft = _start(found, title.text, fallback_name, grid)
        if re.search(r"\(\s*\d+\s*\)", text[grid.start : grid.end]):
            draft.unsure(
                " ".join(re.findall(r"\(\s*\d+\s*\)", text[grid.start : grid.end])),
                "Among the values,",
            )
        _read_lists(draft, text[grid.end : min(end, grid.end + _LONGEST_BODY)])
        found.add(draft.profile)


def _is_prose(line: str) -> bool:
    """Names and list items have few words in lower case."""
    first = re.sub(r"\([^()]*\)?", "", line[:400]).split(",")[0].split()
    return sum(word.islower() for word in first) >= 3 or len(first) > 7


def _title(text: str, earliest: int, start: int) -> Title:
    """The nearest line above that reads like a name."""
    window = max(earliest, start - 1500)
    lines = [
        m
        for m in re.compile(r"[^\n]+").finditer(text, window, start)
        if re.search(r"[^\W\d]", m[0])
    ]
    for index in range(len(lines) - 1, -1, -1):
        line, nearest = lines[index], index == len(lines) - 1
        offset, words = line.start(), line[0]
        if line.end() == start and (
            last := re.search(r"[.!?]\s+(?=[^.!?]*[^\W\d][^.!?]*[.:]?\W*$)", words)
        ):
            # All on one line: the title is the last sentence before the grid.
            offset, words = offset + last.end(), words[last.end() :]
        name = re.sub(r"(?i)^name\s*:", "", words.strip(' \t#|.:=-"')).strip()
        if re.fullmatch(
            r"(?i)(main )?(profile|characteristics?|stats?|stat block)([\s|]+value)?|\(.*\)", name
        ):
            continue
        if _LABEL.search(name) or (
            window == earliest > 0 and line.start() == earliest and not nearest
        ):
            break
        heading = words.lstrip().startswith("#") or name.isupper()
        if heading or not (
            _is_prose(name) or re.search(r"\s\+\d|^[^(]*\d,", name) or name[:1].islower()
        ):
            above = lines[index - 1] if index else None
            if above and re.search(r"[^\W\d]\W*[–—,]\s*$|\s-\s*$", above[0]) and above[0].isupper():
                return Title(above.start(), f"{above[0].strip(' #')} {name}")
            return Title(offset, name)
        if nearest and len(lines) == 1 and len(name.split()) <= 4 and not earliest:
            return Title(offset, name)
    return Title(start, "")


def _start(found: Found, title: str, fallback_name: str, grid: Grid) -> Draft:
    """`RAIDERS (5) — THUG (BRASS 3)` is five Raiders, with a note."""
    title = tidy(title, 200)
    name = re.split(r"\s[-–—]\s|[–—,(|]", title)[0].strip()
    role = title[len(name) :]
    count = re.match(r"\s*\(\s*[x×]?(\d{1,3})\s*\)", role)
    draft = Draft(found, _capitalised(name) or fallback_name, grid.game)
    if not name:
        draft.warn("no title was found above its profile, so check the name.")
    if count and 0 < int(count[1]) <= MAX_COMBATANTS:
        found.copies[draft.profile.name] = int(count[1])
    draft.note(_capitalised(role[count.end() if count else 0 :].strip(" -–—,|")))
    scores = {key: n for key, n in grid.values.items() if n is not None and key not in ("m", "w")}
    draft.set(
        characteristics=scores, movement=grid.values.get("m"), max_wounds=grid.values.get("w")
    )
    return draft


def _capitalised(text: str) -> str:
    if not text.isupper():
        return text
    return re.sub(r"(?<![^\W\d])(?<!\w['’])[^\W\d]", lambda letter: letter[0].upper(), text.lower())


def _read_lists(draft: Draft, body: str) -> None:
    readers, seen = _LIST_READERS[draft.profile.game], set()
    labels = list(_LABEL.finditer(body))
    gap = body[: labels[0].start()] if labels else body
    unlabelled, _ = _list_text(gap.lstrip(" \t|.,;"))
    if re.search(r"\+\s?\d|(?i:armou?r\W+\d)", unlabelled):
        for item in _items(unlabelled):
            readers["traits"](draft, item)
    for label, end in zip(
        labels, [each.start() for each in labels[1:]] + [len(body)], strict=False
    ):
        word = " ".join((label[1] or label[2]).split())
        kind = _KINDS.get(squash(word), "note")
        # Far below, under another heading, or a second time: this is someone else's.
        if (
            len(gap) > _LONGEST_GAP
            or re.search(r"(?m)^#", gap)
            or (kind != "note" and squash(word) in seen)
        ):
            draft.warn(f"the {quoted(word)} further down is taken for another's, and is left out.")
            break
        seen.add(squash(word))
        text, gap = _list_text(body[label.end() : end])
        if kind == "note":
            draft.note(f"{word}: {text or gap.strip().partition(chr(10) * 2)[0]}")
            continue
        for item in _items(text):
            readers[kind](draft, item)
        rest = gap.strip().partition("\n\n")[0]
        if rest and (not text or _OTHER_LABEL.match(rest)):
            draft.unsure(rest)


def _list_text(text: str) -> tuple[str, str]:
    """A list's text on one line, and whatever follows it."""
    joined, after_blank, at = "", False, 0
    for match in re.finditer(r"[^\n]*\n?", text):
        line = match[0].strip(" \t\n|")
        bullet = re.match(r"[-•·–]\s+", line)
        line = line[bullet.end() if bullet else 0 :]
        if not line.strip("-=_ "):
            after_blank = bool(joined)
            continue
        goes_on = joined.endswith((",", "-", "/")) or joined.count("(") > joined.count(")")
        mid_item = not line[0].isupper() and not bullet and not (after_blank and _is_prose(line))
        if line.startswith("#") or (
            not goes_on and not mid_item and _ends_the_list(line, joined, after_blank)
        ):
            break
        whole = joined[-1:].isdigit() or joined.endswith(")") or "," not in text
        new_item = (
            joined
            and not goes_on
            and (bullet or (whole and line[0].isupper()) or re.match(r"\d+\s*[×x]", line))
        )
        stop = next(
            (m for m in re.finditer(r"\.(?:\s|$)", line) if _is_closed(joined + line[: m.start()])),
            None,
        )
        joined += (", " if new_item else " ") + line[: stop.start() if stop else None]
        after_blank, at = False, match.end()
        if stop:
            return joined.strip(), line[stop.end() :] + "\n" + text[at:]
    return joined.strip(), text[at:]


def _is_closed(text: str) -> bool:
    return text.count("(") <= text.count(")")


def _ends_the_list(line: str, joined: str, after_blank: bool) -> bool:
    listlike = bool(re.search(r"\+\s?\d|\d\s*(,|$)", line)) and not line.isupper()
    if not joined:
        return _is_prose(line) and not listlike
    shouted = line.isupper() and not joined.isupper() and len(line) > 3
    return (
        _is_prose(line)
        or shouted
        or bool(_OTHER_LABEL.match(line))
        or (after_blank and not listlike)
    )


def _items(text: str) -> Iterator[str]:
    text = re.sub(r"(?<=[^\W\d][-/])\s+(?=[^\W\d])", "", text)
    for item in split_list(text, ",;•"):
        if squash(item) not in ("", "none"):
            yield tidy(item, 300)
