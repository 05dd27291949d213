"""Stat blocks, as pasted from a PDF or typed in notes: a title, a grid, and labelled lists."""

import re

from wfrp_tracker.importers.found import MAX_PROFILES, Draft, Found, Progress
from wfrp_tracker.importers.languages import LABELS, NAME_COLUMN
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.stat_blocks.grids import Grid, grids_in
from wfrp_tracker.importers.stat_blocks.labelled_lists import (
    LABEL,
    OTHER_LABEL,
    is_prose,
    items_in,
    list_at_start,
)
from wfrp_tracker.importers.stat_blocks.list_readers import READERS
from wfrp_tracker.importers.stat_blocks.titles import Title, title_above
from wfrp_tracker.model.refusal import MAX_COMBATANTS, Refusal
from wfrp_tracker.model.text import quoted, squash

_KINDS = {squash(word): kind for kind, words in LABELS.items() for word in words.split("|")}
_AN_ATTACK_OR_ARMOUR = re.compile(r"\+\s?\d|(?i:armou?r\W+\d)")
_LONGEST_BODY = 8000
_LONGEST_GAP = 1500


def read_stat_blocks(text: str, fallback_name: str, found: Found, progress: Progress) -> None:
    text = without_markup(text)
    blocks, end = [], 0
    for grid in grids_in(text):
        title = title_above(text, end, grid.start)
        if grid.label and (not title.name or squash(title.name) in NAME_COLUMN):
            title = title._replace(name=grid.label)
        blocks.append((title, grid))
        end = grid.end
        if len(blocks) > MAX_PROFILES:
            raise Refusal(f"it has more than {MAX_PROFILES:,} profiles, which is the limit")
    ends = [title.start for title, _ in blocks[1:]] + [len(text)]
    for (title, grid), end in zip(blocks, ends, strict=False):
        progress(end / len(text))
        if grid.fault:
            found.warnings.append(f"{quoted(title.name or 'A profile')} is left out: {grid.fault}.")
            continue
        draft = _draft(found, title, fallback_name, grid)
        if bracketed := re.findall(r"\(\s*\d+\s*\)", text[grid.start : grid.end]):
            draft.unsure(" ".join(bracketed), "Among the values,")
        _read_lists(draft, text[grid.end : min(end, grid.end + _LONGEST_BODY)])
        found.add(draft.profile)


def _draft(found: Found, title: Title, fallback_name: str, grid: Grid) -> Draft:
    draft = Draft(found, title.name or fallback_name, grid.game)
    if not title.name:
        draft.warn("no title was found above its profile, so check the name.")
    if 0 < title.copies <= MAX_COMBATANTS:
        found.copies[draft.profile.name] = title.copies
    draft.note(title.role)
    values = {key: n for key, n in grid.values.items() if n is not None}
    draft.set(
        movement=values.pop("m", None), max_wounds=values.pop("w", None), characteristics=values
    )
    return draft


def _read_lists(draft: Draft, body: str) -> None:
    readers, seen = READERS[draft.profile.game], set[str]()
    labels = list(LABEL.finditer(body))
    starts = [each.start() for each in labels] + [len(body)]
    gap = body[: starts[0]]
    unlabelled, _ = list_at_start(gap.lstrip(" \t|.,;"))
    if _AN_ATTACK_OR_ARMOUR.search(unlabelled):
        for item in items_in(unlabelled):
            readers["traits"](draft, item)
    for label, end in zip(labels, starts[1:], strict=True):
        word = " ".join(label[label.lastindex or 0].split())
        kind = _KINDS.get(squash(word), "note")
        repeated = kind != "note" and squash(word) in seen
        if repeated or len(gap) > _LONGEST_GAP or re.search(r"(?m)^#", gap):
            draft.warn(f"the {quoted(word)} further down is taken for another's, and is left out.")
            break
        if seen and kind != "note" and re.search(r"\n\s*\n\s*\w", gap):
            draft.warn(f"other text stands before its {quoted(word)}: check that they are its own.")
        seen.add(squash(word))
        text, gap = list_at_start(body[label.end() : end])
        next_paragraph = gap.strip().partition("\n\n")[0]
        if kind == "note":
            draft.note(f"{word}: {text or next_paragraph}")
        else:
            for item in items_in(text):
                readers[kind](draft, item)
            left_over = _AN_ATTACK_OR_ARMOUR.search(next_paragraph) and not is_prose(next_paragraph)
            if next_paragraph and (not text or left_over or OTHER_LABEL.match(next_paragraph)):
                draft.unsure(next_paragraph)
        gap = f"\n{gap}"
