"""JSON from other programs, in which anything may be missing or of another type."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from wfrp_tracker.model.refusal import Refusal

Document = dict[str, Any]
_BROKEN_LINES_TO_BEAR = 20
_LINES_OF_COMMENT = 10
_OPENING = re.compile(r'\s*+(?:\[\s*+(?=\[\s*+\[)|\[?\s*+\{\s*+["}]|\[\s*+\])')


def at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *path: str) -> str:
    found = at(value, *path)
    if isinstance(found, bool) or not isinstance(found, str | int | float):
        return ""
    # YAML can spell a number in hexadecimal that Python refuses to write out.
    return "" if isinstance(found, int) and found.bit_length() > 10_000 else str(found).strip()


def number_at(value: Any, *path: str) -> int | None:
    """The number that it starts with: 4, 4.0, "4", "+4" and "4 (6)" are all 4."""
    match = re.match(r"\+?\s*(-?[0-9]{1,3})(?![0-9]|d[0-9]|e)", text_at(value, *path))
    return int(match[1]) if match else None


def count_at(value: Any, *path: str) -> int | None:
    number = number_at(value, *path)
    return None if number is None or number < 0 else number


def list_at(value: Any, *path: str) -> list[Any]:
    found = at(value, *path)
    return found if isinstance(found, list) else []


def documents_at(value: Any, *path: str) -> list[Document]:
    return [each for each in list_at(value, *path) if isinstance(each, dict)]


def documents_in(text: str, warnings: list[str]) -> list[Document]:
    """One object, a list of them, or one a line. Of those with one `_id`, the last wins."""
    try:
        whole = json.loads(text)
        values = whole if isinstance(whole, list) else [whole]
    except RecursionError:
        raise Refusal("its JSON is nested too deeply") from None
    except ValueError as error:
        values = list(_lines(text, warnings, error))
    latest: dict[object, Document] = {}
    for index, value in enumerate(values):
        if isinstance(value, dict):
            key = text_at(value, "_id") or index
            if value.get("$$deleted"):
                latest.pop(key, None)
            else:
                latest[key] = value
    return list(latest.values())


def _lines(text: str, warnings: list[str], error: ValueError) -> Iterator[Any]:
    broken = 0
    for number, line in enumerate(text.strip().split("\n"), 1):
        try:
            if line.strip():
                yield json.loads(line)
        except (ValueError, RecursionError):
            broken += 1
            if number == 1 or broken > _BROKEN_LINES_TO_BEAR:
                raise Refusal(f"its JSON is broken or cut short ({str(error)[:80]})") from None
            warnings.append(f"Line {number} is not whole JSON, and is left out.")


def json_in(text: str) -> str:
    """The text from where its JSON starts, which may be under a comment. Empty if it is none."""
    if _OPENING.match(text):
        return text
    if text.startswith("---") or not text.rstrip().endswith(("}", "]")):
        return ""
    ends = (each.end() for each in islice(re.finditer(r"\n++|\*/", text), _LINES_OF_COMMENT))
    return next((text[end:] for end in ends if _OPENING.match(text, end)), "")
