"""The Conditions that a row's own words give: “Gain 2 Stunned Conditions”."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wfrp_tracker.model.text import fold

_GIVES = re.compile(r"\b(?:gain|receive|suffer|take|get)s?\b")
_HANGS = re.compile(
    r"\b(?:tests?|fail\w*|pass\w*|succe\w+|if|unless|or|otherwise|should|each|every|when\w*"
    r"|until|after|may|might|cannot|not|remov\w+|lose)\b"
)
_HANGS_BACKWARDS = re.compile(r"\b(?:if|unless|when\w*|each|every|on a fail\w*|should)\b")
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}


class Given(NamedTuple):
    """`sure` are such as `2 stunned`. It `hangs` if any other depends on a Test or an “if”."""

    sure: list[str]
    hangs: bool


def conditions_given(text: str, names: Iterable[str]) -> Given:
    counts = "|".join(_NUMBERS)
    condition = re.compile(
        rf"(?:\b(\d*d\d+|\d+|{counts})\s*x?\s+(?:\w+ )??)?\b({'|'.join(map(re.escape, names))})\b"
    )
    sure, hangs = [], False
    for sentence in re.split(r"[.!?;]", fold(text)):
        gives = _GIVES.search(sentence)
        if gives is None:
            continue
        limit = _where_it_hangs(sentence)
        for each in condition.finditer(sentence, gives.end()):
            if not (each[1] or "condition" in sentence):
                continue
            if each.start() < limit:
                sure.append(f"{_NUMBERS.get(each[1], each[1] or 1)} {each[2]}")
            else:
                hangs = True
    return Given(sure, hangs)


def _where_it_hangs(sentence: str) -> int:
    """In “gain A, and pass a Test or gain B”, A is sure. In “gain A unless…”, nothing is."""
    hang = _HANGS.search(sentence)
    if hang is None:
        return len(sentence)
    before = sentence[: hang.start()]
    new_clause = re.search(r"\b(?:and|but|then|which)\W*$", before)
    if _HANGS_BACKWARDS.match(sentence, hang.start()) and not new_clause:
        return 0
    joints = [each.start() for each in re.finditer(r",|\b(?:and|but|then|which|that)\b", before)]
    return max(joints, default=0)
