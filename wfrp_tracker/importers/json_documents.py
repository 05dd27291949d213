"""JSON from other programs, in which anything may be missing or of another type.

A document is one JSON object: an actor, an item, a character or a table.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from wfrp_tracker.importers.limits import excerpt
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed

Document = dict[str, Any]
_MOST_BROKEN_LINES = 20
_MOST_LINES_OF_COMMENT = 10
# `{"`, `{}`, `[{"`, `[]` or `[[[`; but not a Markdown link such as `[[Goblin]]`.
_JSON_OPENING = re.compile(r'\s*+(?:\[\s*+(?=\[\s*+\[)|\[?\s*+\{\s*+["}]|\[\s*+\])')


def value_at(value: Any, *path: str) -> Any:
    """The value that a path of keys leads to, or None if any of them is missing."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *path: str) -> str:
    """The text or number at a path, as text. Anything else is the empty string."""
    found = value_at(value, *path)
    if isinstance(found, bool) or not isinstance(found, str | int | float):
        return ""
    # YAML can spell a number in hexadecimal that Python refuses to write out.
    return "" if isinstance(found, int) and found.bit_length() > 10_000 else str(found).strip()


def number_at(value: Any, *path: str) -> int | None:
    """The number that the value at a path starts with: 4, 4.0, "+4" and "4 (6)" are all 4."""
    match = re.match(r"\+?\s*(-?[0-9]{1,3})(?![0-9]|d[0-9]|e)", text_at(value, *path))
    return int(match[1]) if match else None


def count_at(value: Any, *path: str) -> int | None:
    """The number at a path, or None if it is missing or negative."""
    number = number_at(value, *path)
    return None if number is None or number < 0 else number


def list_at(value: Any, *path: str) -> list[Any]:
    found = value_at(value, *path)
    return found if isinstance(found, list) else []


def documents_at(value: Any, *path: str) -> list[Document]:
    """The objects in the list at a path."""
    return [entry for entry in list_at(value, *path) if isinstance(entry, dict)]


def documents_in(text: str, warnings: list[str]) -> list[Document]:
    """The objects in a file that has one, a list of them, or one a line.

    A Foundry `.db` file appends each edit, so of the objects that share an `_id` the last wins.
    """
    try:
        whole = json.loads(text)
        values = whole if isinstance(whole, list) else [whole]
    except RecursionError:
        raise Refusal("its JSON is nested too deeply") from None
    except ValueError as error:
        values = list(_json_lines(text, warnings, error))
    latest: dict[object, Document] = {}
    for index, value in enumerate(values):
        if isinstance(value, dict):
            key = text_at(value, "_id") or index
            if value.get("$$deleted"):
                latest.pop(key, None)
            else:
                latest[key] = value
    return list(latest.values())


def _json_lines(text: str, warnings: list[str], error: ValueError) -> Iterator[Any]:
    """Parse each line alone. `error` is why the file could not be parsed whole."""
    broken = 0
    for number, line in enumerate(text.strip().split("\n"), 1):
        try:
            if line.strip():
                yield json.loads(line)
        except (ValueError, RecursionError):
            broken += 1
            if number == 1 or broken > _MOST_BROKEN_LINES:
                raise Refusal(f"its JSON is broken or cut short ({str(error)[:80]})") from None
            warnings.append(f"Line {number} is not whole JSON, and is left out.")


def json_in(text: str) -> str:
    """The text from where its JSON starts, which may be under a comment, or "" if it has none."""
    if _JSON_OPENING.match(text):
        return text
    if text.startswith("---") or not text.rstrip().endswith(("}", "]")):
        return ""
    starts = (
        match.end() for match in islice(re.finditer(r"\n++|\*/", text), _MOST_LINES_OF_COMMENT)
    )
    return next((text[start:] for start in starts if _JSON_OPENING.match(text, start)), "")


IS_FIFTH_EDITION = "is of WFRP's fifth edition, and this reads the fourth"
# `5`, `5e`, `wfrp5e` or `Compendium.wfrp-5e`.
_FIFTH_EDITION = re.compile(r"(?i)(?:compendium\.)?(?:wfrp-?)?5(?:e|th)?\b")
# Where Hammergen names the edition, and Foundry the system or the module that a document is from.
_ORIGINS = (
    ("edition",),
    ("system", "edition"),
    ("_stats", "systemId"),
    ("_stats", "compendiumSource"),
    ("flags", "core", "sourceId"),
)
_FIRST_FOUNDRY_SYSTEM_FOR_BOTH = 10


def without_fifth_edition(documents: list[Document], warnings: list[str]) -> list[Document]:
    """Leave out the documents of WFRP's fifth edition, whose shape is the same as the fourth's.

    Each is named in a warning. If they are all that the file has, it is refused.
    """
    fifth = [
        excerpt(text_at(document, "name")) or "An entry"
        for document in documents
        if _is_fifth_edition(document)
    ]
    if fifth and len(fifth) == len(documents):
        raise Refusal(f"it {IS_FIFTH_EDITION} ({listed(fifth)})")
    warnings += [f"{name} is left out: it {IS_FIFTH_EDITION}." for name in fifth]
    return [document for document in documents if not _is_fifth_edition(document)]


def _is_fifth_edition(document: Document) -> bool:
    return any(_FIFTH_EDITION.match(text_at(document, *path)) for path in _ORIGINS)


def edition_warning(document: Document) -> str:
    """A warning if Foundry saved the document with a system that plays either edition, or ""."""
    stamps = value_at(document, "_stats"), value_at(document, "flags", "exportSource")
    version = max(number_at(stamp, "systemVersion") or 0 for stamp in stamps)
    if version < _FIRST_FOUNDRY_SYSTEM_FOR_BOTH:
        return ""
    return (
        f"Foundry's system {version} plays the fourth or the fifth edition, and the file does not"
        " say which. It is read as the fourth."
    )
