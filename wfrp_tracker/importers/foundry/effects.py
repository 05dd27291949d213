"""The changes of a Foundry active effect."""

import re

from wfrp_tracker.importers.loose_json import Document, documents_at, number_at, text_at

ADDS = re.compile(
    r"(?:system|data)\.(?:characteristics\.(\w+)\.(?:initial|advances|modifier)|details\.(move)\.value)"
)
_ADD_MODE = 2


def changes_of(effect: Document) -> list[Document]:
    return documents_at(effect, "changes") or documents_at(effect, "system", "changes")


def addition_of(change: Document) -> str:
    """The key of the characteristic, or `move`, that it adds to. Empty if it does anything else."""
    adds = number_at(change, "mode") == _ADD_MODE or change.get("type") == "add"
    target = ADDS.fullmatch(text_at(change, "key"))
    return target[1] or target[2] if target and adds else ""
