"""Telling exports of WFRP's fifth edition, which have the same shape, from the fourth's."""

import re

from wfrp_tracker.importers.limits import tidy
from wfrp_tracker.importers.loose_json import Document, at, number_at, text_at
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed

IS_THE_FIFTH = "is of WFRP's fifth edition, and this reads the fourth"
_FIFTH = re.compile(r"(?i)(?:compendium\.)?(?:wfrp-?)?5(?:e|th)?\b")
# Where Hammergen names the edition, and Foundry the system or the module that a document is from.
_ORIGINS = (
    ("edition",),
    ("system", "edition"),
    ("_stats", "systemId"),
    ("_stats", "compendiumSource"),
    ("flags", "core", "sourceId"),
)
_FIRST_FOUNDRY_SYSTEM_FOR_BOTH = 10


def without_the_fifth(documents: list[Document], warnings: list[str]) -> list[Document]:
    """Leave out, by name, those that say they are the fifth's. Refuse if that is all of them."""
    fifth = [tidy(text_at(each, "name")) or "An entry" for each in documents if _is_fifth(each)]
    if fifth and len(fifth) == len(documents):
        raise Refusal(f"it {IS_THE_FIFTH} ({listed(fifth)})")
    warnings += [f"{name} is left out: it {IS_THE_FIFTH}." for name in fifth]
    return [each for each in documents if not _is_fifth(each)]


def _is_fifth(document: Document) -> bool:
    return any(_FIFTH.match(text_at(document, *path)) for path in _ORIGINS)


def doubt_about(document: Document) -> str:
    """A warning if Foundry saved it with a system that plays either edition, and else empty."""
    stamps = at(document, "_stats"), at(document, "flags", "exportSource")
    version = max(number_at(each, "systemVersion") or 0 for each in stamps)
    if version < _FIRST_FOUNDRY_SYSTEM_FOR_BOTH:
        return ""
    return (
        f"Foundry's system {version} plays the fourth or the fifth edition, and the file does not"
        " say which. It is read as the fourth."
    )
