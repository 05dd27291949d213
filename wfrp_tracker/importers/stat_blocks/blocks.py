"""Stat blocks, as pasted from a PDF or typed in notes: a title, a grid, and labelled lists."""

import re

from wfrp_tracker.importers.found import MAX_PROFILES, Draft, Found, Progress, check_count
from wfrp_tracker.importers.languages import LABELS, NAME_COLUMN
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.stat_blocks.across import count_headers
from wfrp_tracker.importers.stat_blocks.bonuses import read_bonuses
from wfrp_tracker.importers.stat_blocks.grid import Grid
from wfrp_tracker.importers.stat_blocks.grids import with_stray_rows
from wfrp_tracker.importers.stat_blocks.labelled_lists import (
    LABEL,
    OTHER_LABEL,
    is_prose,
    items_in,
    list_at_start,
    with_colons,
)
from wfrp_tracker.importers.stat_blocks.list_readers import READERS
from wfrp_tracker.importers.stat_blocks.tabled_lists import table_at_start
from wfrp_tracker.importers.stat_blocks.titles import Title, title_above
from wfrp_tracker.model.refusal import MAX_COMBATANTS
from wfrp_tracker.model.text import quoted, squash

_KINDS = {squash(word): kind for kind, words in LABELS.items() for word in words.split("|")}
_NUMBERS = ("wounds", "movement")
_AN_ATTACK_OR_ARMOUR = re.compile(r"\+\s?\d|(?i:armou?r\W+\d)")
_LONGEST_BODY = 8000
_LONGEST_GAP = 1500
_HUGE = 5_000_000


def read_stat_blocks(text: str, fallback_name: str, found: Found, progress: Progress) -> None:
    if len(text) > _HUGE:
        # Taking the markup off all of it would keep a refusal waiting.
        check_count(count_headers(text[: _HUGE * 2], MAX_PROFILES + 1), "profiles")
    text = without_markup(with_colons(text))
    blocks, end = [], 0
    for grid in with_stray_rows(text):
        title = title_above(text, end, grid.start)
        if grid.label and (not title.name or title.doubt or squash(title.name) in NAME_COLUMN):
            title = title._replace(name=grid.label, doubt="")
        blocks.append((title, grid))
        end = grid.end
        progress(end / len(text) / 2)
        check_count(len(blocks), "profiles")
    ends = [title.start for title, _ in blocks[1:]] + [len(text)]
    for (title, grid), end in zip(blocks, ends, strict=False):
        progress((1 + end / len(text)) / 2)
        if grid.fault:
            found.warnings.append(f"{quoted(title.name or 'A profile')} is left out: {grid.fault}.")
            continue
        draft = _draft(found, title, fallback_name, grid)
        _read_numbers_above(draft, text[title.start : grid.start])
        _read_lists(draft, _body(draft, text[grid.end : end]), grid.is_a_sheet)
        read_bonuses(draft, "" if grid.is_a_sheet else text[grid.start : grid.end])
        found.add(draft.profile)


def _body(draft: Draft, below: str) -> str:
    """The text under a grid, as far as it is read. Prose that runs on past its lists is no loss."""
    if len(below) > _LONGEST_BODY:
        last_label = max((each.end() for each in LABEL.finditer(below)), default=0)
        _, after_its_list = list_at_start(below[last_label:_LONGEST_BODY])
        if after_its_list.strip():
            return below[:_LONGEST_BODY]
    return draft.cut(_LONGEST_BODY, below, "the text under its characteristics")


def _draft(found: Found, title: Title, fallback_name: str, grid: Grid) -> Draft:
    draft = Draft(found, title.name or fallback_name, grid.game)
    if not title.name:
        draft.warn("no title was found above its profile, so check the name.")
    for doubt in filter(None, (title.doubt, grid.doubt)):
        draft.warn(doubt)
    if title.copies:
        found.copies[draft.profile.name] = draft.cut(MAX_COMBATANTS, title.copies, "its head count")
    draft.note(title.role)
    values = {key: n for key, n in grid.values.items() if n is not None}
    draft.set(
        movement=values.pop("m", None), max_wounds=values.pop("w", None), characteristics=values
    )
    return draft


def _word_and_kind(label: re.Match[str]) -> tuple[str, str]:
    word = " ".join(label[label.lastindex or 0].split())
    return word, _KINDS.get(squash(word), "note")


def _read_numbers_above(draft: Draft, text: str) -> None:
    for label in LABEL.finditer(text):
        kind = _word_and_kind(label)[1]
        if kind in _NUMBERS and (number := re.match(r"[ |]*(\d[\d/]*)", text[label.end() :])):
            READERS[draft.profile.game][kind](draft, number[1])


def _read_lists(draft: Draft, body: str, is_a_sheet: bool) -> None:
    seen, labels = set[str](), list(LABEL.finditer(body))
    starts = [each.start() for each in labels] + [len(body)]
    gap = body[: starts[0]]
    unlabelled, _ = list_at_start(gap.lstrip(" \t|.,;"))
    if _AN_ATTACK_OR_ARMOUR.search(unlabelled) and not is_a_sheet:
        for item in items_in(unlabelled):
            READERS[draft.profile.game]["traits"](draft, draft.item(item))
    for label, end in zip(labels, starts[1:], strict=True):
        word, kind = _word_and_kind(label)
        # The label itself may be set as a heading.
        gap = gap.rstrip("# \t")
        repeated = kind != "note" and squash(word) in seen
        apart = len(gap) > _LONGEST_GAP or re.search(r"(?m)^#", gap)
        if repeated or (apart and not is_a_sheet):
            draft.warn(f"the {quoted(word)} further down is taken for another's, and is left out.")
            break
        if seen and kind != "note" and not is_a_sheet and re.search(r"\n\s*\n\s*\w", gap):
            draft.warn(f"other text stands before its {quoted(word)}: check that they are its own.")
        seen.add(squash(word))
        gap = "\n" + _read_list(draft, word, kind, body[label.end() : end])


def _read_list(draft: Draft, word: str, kind: str, body: str) -> str:
    """Gives what follows the list."""
    read = READERS[draft.profile.game].get(kind)
    if read and (table := table_at_start(body, kind)):
        for item in table[0]:
            read(draft, draft.item(item))
        return table[1]
    text, gap = list_at_start(body)
    next_paragraph = gap.strip().partition("\n\n")[0]
    if read is None:
        draft.note(f"{word}: {text or next_paragraph}")
        return gap
    if kind in _NUMBERS and (other := re.search(r"[^\W\d][^\d:()]{1,30}:", text)):
        # A label that is not known ends only the value before it.
        draft.unsure(text[other.start() :])
        text = text[: other.start()].strip(" |")
    for item in items_in(text):
        read(draft, draft.item(item))
    left_over = _AN_ATTACK_OR_ARMOUR.search(next_paragraph) and not is_prose(next_paragraph)
    if next_paragraph.strip("#") and (not text or left_over or OTHER_LABEL.match(next_paragraph)):
        draft.unsure(next_paragraph)
    return gap
