"""Reads each stat block in a text: a title, a grid of characteristics, and labelled lists."""

import re
from bisect import bisect
from collections.abc import Sequence

from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.importers.found import Found, Listing
from wfrp_tracker.importers.languages import LABELS, NAME_COLUMN, NUMBER_KINDS
from wfrp_tracker.importers.limits import MAX_PROFILES, check_count
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.progress import Progress, part_of
from wfrp_tracker.importers.stat_blocks.bonuses import read_bracketed_bonuses
from wfrp_tracker.importers.stat_blocks.dark_heresy_items import DARK_HERESY_READERS
from wfrp_tracker.importers.stat_blocks.grids import Grid, count_headers, grids_and_rows
from wfrp_tracker.importers.stat_blocks.lists import (
    LABEL,
    OTHER_LABEL,
    is_prose,
    items_in,
    list_at_start,
    table_at_start,
    with_colons,
    with_numbers_labelled,
)
from wfrp_tracker.importers.stat_blocks.titles import Title, parse_title, title_above
from wfrp_tracker.importers.stat_blocks.wfrp_items import WFRP_READERS
from wfrp_tracker.model.refusal import MAX_COMBATANTS
from wfrp_tracker.model.text import in_quotes, squash

# By game, and then by the kind of list.
ITEM_READERS = {"wfrp": WFRP_READERS, "dh": DARK_HERESY_READERS}
_KINDS_BY_LABEL = {
    squash(word): kind for kind, words in LABELS.items() for word in words.split("|")
}
_AN_ATTACK_OR_ARMOUR = re.compile(r"\+\s?\d|(?i:armou?r\W+\d)")
# These three count characters: under one grid, between two of its lists, and in a whole text.
_LONGEST_BODY = 8000
_LONGEST_GAP = 1500
_HUGE_TEXT = 5_000_000


def read_stat_blocks(
    text: str, fallback_name: str, found: Found, progress: Progress, pages: Sequence[int] = ()
) -> None:
    """Add a profile for each stat block in a text. One with no title gets the `fallback_name`.

    If the text is a PDF's, `pages` has the line on which each page starts, counting from 0.
    """
    if len(text) > _HUGE_TEXT:
        # Taking the markup off all of it would keep a refusal waiting.
        check_count(count_headers(text[: _HUGE_TEXT * 2], MAX_PROFILES + 1), "profiles")
    text = without_markup(with_colons(text))
    blocks = _titled_grids(text, part_of(progress, 0, 0.5))
    ends = [title.start for title, _ in blocks[1:]] + [len(text)]
    line, counted_to = 0, 0
    for (title, grid), end in zip(blocks, ends, strict=False):
        progress((1 + end / len(text)) / 2)
        line, counted_to = line + text.count("\n", counted_to, title.start), title.start
        page = bisect(pages, line)
        if grid.fault:
            where = f", on page {page}," if page else ""
            name = in_quotes(title.name or "A profile")
            found.warnings.append(f"{name}{where} is left out: {grid.fault}.")
            continue
        draft = _start_draft(found, title, fallback_name, grid)
        _read_numbers_above(draft, with_numbers_labelled(text[title.start : grid.start]))
        body = with_numbers_labelled(_cut_body(draft, text[grid.end : end]))
        _read_lists(draft, body, grid.is_a_character_sheet)
        if not grid.is_a_character_sheet:
            read_bracketed_bonuses(draft, text[grid.start : grid.end])
        if grid.is_under_another and LABEL.search(body):
            draft.warn(
                "it is given the lists under its table, which may be for the other rows too."
            )
        if draft.profile.max_wounds is None:
            draft.warn("no Wounds were found for it.")
        if page and not LABEL.search(body):
            draft.warn("no skills, traits or weapons were found under it: check the page.")
        if page:
            draft.add_note(f"From {fallback_name}, page {page}")
        head_count = draft.cut(MAX_COMBATANTS, title.head_count, "its head count")
        found.add_profile(draft.profile, Listing(page, head_count))


def _titled_grids(text: str, progress: Progress) -> list[tuple[Title, Grid]]:
    """Each grid in a text, with its title."""
    blocks: list[tuple[Title, Grid]] = []
    end = 0
    for grid in grids_and_rows(text):
        if grid.name:
            title = parse_title(grid.start, grid.name)
            if blocks and not text[end : grid.start].strip(" |\n"):
                grid = grid._replace(is_under_another=True)
        else:
            title = title_above(text, end, grid.start)
            corner = text[text.rfind("\n", 0, grid.start) + 1 : grid.start][-40:]
            if grid.row_label and (
                not title.name or title.warning or squash(corner) in NAME_COLUMN
            ):
                title = title._replace(name=grid.row_label, warning="")
        blocks.append((title, grid))
        end = grid.end
        progress(end / len(text))
        check_count(len(blocks), "profiles")
    return blocks


def _cut_body(draft: Draft, below: str) -> str:
    """The text under a grid, cut short if it is very long. Losing only prose needs no warning."""
    if len(below) > _LONGEST_BODY:
        last_label = max((label.end() for label in LABEL.finditer(below)), default=0)
        _, after_its_list = list_at_start(below[last_label:_LONGEST_BODY])
        if after_its_list.strip():
            return below[:_LONGEST_BODY]
    return draft.cut(_LONGEST_BODY, below, "the text under its characteristics")


def _start_draft(found: Found, title: Title, fallback_name: str, grid: Grid) -> Draft:
    """Start a profile from its title and its grid."""
    draft = Draft(found, title.name or fallback_name, grid.game)
    if not title.name:
        draft.warn("no title was found above its profile, so check the name.")
    for warning in filter(None, (title.warning, grid.warning)):
        draft.warn(warning)
    draft.add_note(title.role)
    values = {key: n for key, n in grid.values.items() if n is not None}
    draft.set(
        movement=values.pop("m", None), max_wounds=values.pop("w", None), characteristics=values
    )
    return draft


def _word_and_kind(label: re.Match[str]) -> tuple[str, str]:
    """A label's own words, and the kind of list that it introduces."""
    word = " ".join(label[label.lastindex or 0].split())
    return word, _KINDS_BY_LABEL.get(squash(word), "note")


def _read_numbers_above(draft: Draft, text: str) -> None:
    """Read any numbers, such as Wounds, that stand between the title and the grid."""
    for label in LABEL.finditer(text):
        kind = _word_and_kind(label)[1]
        number = kind in NUMBER_KINDS and re.match(r"[ |]*(\d[\d/]*)", text[label.end() :])
        if number and (read := ITEM_READERS[draft.profile.game].get(kind)):
            read(draft, number[1])


def _read_lists(draft: Draft, body: str, is_a_character_sheet: bool) -> None:
    """Read the lists under a grid, until one seems to belong to someone else.

    That is one whose label is repeated, or that comes after a heading or a long gap.
    """
    seen, labels = set[str](), list(LABEL.finditer(body))
    starts = [label.start() for label in labels] + [len(body)]
    gap = body[: starts[0]]
    unlabelled, _ = list_at_start(gap.lstrip(" \t|.,;"))
    if _AN_ATTACK_OR_ARMOUR.search(unlabelled) and not is_a_character_sheet:
        for item in items_in(unlabelled):
            ITEM_READERS[draft.profile.game]["traits"](draft, draft.cut_item(item))
    for label, end in zip(labels, starts[1:], strict=True):
        word, kind = _word_and_kind(label)
        # The label itself may be set as a heading.
        gap = gap.rstrip("# \t")
        repeated = kind != "note" and squash(word) in seen
        is_far_off = len(gap) > _LONGEST_GAP or re.search(r"(?m)^#", gap)
        if repeated or (is_far_off and not is_a_character_sheet):
            draft.warn(
                f"the {in_quotes(word)} further down is taken for another's, and is left out."
            )
            break
        if seen and kind != "note" and not is_a_character_sheet and re.search(r"\n\s*\n\s*\w", gap):
            draft.warn(
                f"other text stands before its {in_quotes(word)}: check that they are its own."
            )
        seen.add(squash(word))
        gap = "\n" + _read_list(draft, word, kind, body[label.end() : end])


def _read_list(draft: Draft, word: str, kind: str, body: str) -> str:
    """Read the list that follows one label, and give back the text after it."""
    read_item = ITEM_READERS[draft.profile.game].get(kind)
    if read_item and (table := table_at_start(body, kind)):
        for item in table[0]:
            read_item(draft, draft.cut_item(item))
        return table[1]
    text, gap = list_at_start(body)
    next_paragraph = gap.strip().partition("\n\n")[0]
    if read_item is None:
        draft.add_note(f"{word}: {text or next_paragraph}")
        return gap
    if kind in NUMBER_KINDS and (other := re.search(r"[^\W\d][^\d:()]{1,30}:", text)):
        # A label that is not known ends only the value before it.
        draft.not_understood(text[other.start() :])
        text = text[: other.start()].strip(" |")
    for item in items_in(text):
        read_item(draft, draft.cut_item(item))
    left_over = _AN_ATTACK_OR_ARMOUR.search(next_paragraph) and not is_prose(next_paragraph)
    if next_paragraph.strip("#") and (not text or left_over or OTHER_LABEL.match(next_paragraph)):
        draft.not_understood(next_paragraph)
    return gap
