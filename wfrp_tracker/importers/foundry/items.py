"""What every Foundry item has, in files old and new."""

from typing import Any

from wfrp_tracker.importers.loose_json import Document, at, documents_at, text_at


def payload(document: Document) -> Any:
    return document.get("system") or document.get("data")


def id_of(item: Document) -> str:
    return text_at(item, "_id") or text_at(item, "id")


def of_kind(items: list[Document], kind: str) -> list[tuple[str, Any]]:
    """Each one's name and payload."""
    return [(text_at(each, "name"), payload(each)) for each in items if each.get("type") == kind]


def is_equipped(system: Any) -> bool:
    """A switch is a bare boolean in old files, and a `value` in new ones."""
    return any(
        at(system, key) is True or at(system, key, "value") is True for key in ("equipped", "worn")
    )


def qualities_of(system: Any) -> list[str]:
    """With their ratings, as in `shield2`. Of those that share a group, only the active one."""
    tags = []
    for kind in ("qualities", "flaws"):
        tags += text_at(system, kind, "value").split(",")
        tags += [
            text_at(each, "name") + text_at(each, "value")
            for each in documents_at(system, kind, "value")
            if each.get("active") or not text_at(each, "group")
        ]
    return [*filter(None, tags)]
