"""A Foundry pack: the records of its LevelDB folder, or a YAML file of an unpacked one."""

import json
import re
from collections.abc import Mapping

from wfrp_tracker.importers.limits import tidy
from wfrp_tracker.importers.loose_json import Document, list_at
from wfrp_tracker.model.refusal import Refusal

Pack = Mapping[str, bytes]
"""Each record's JSON, by a key such as `!actors!ID` or `!actors.items!ID.ID`."""

_WANTED = re.compile(r"!(actors|items|tables|adventures)!(.+)")
_CHILDREN = ("items", "effects", "results")
_DEEPEST, _MOST_ALIASES = 100, 20


def documents_of(pack: Pack, warnings: list[str]) -> list[Document]:
    """Each with its children in the place of their ids. A missing child stays an id."""

    def whole(collection: str, path: str) -> Document | None:
        key = f"!{collection}!{path}"
        try:
            document = json.loads(pack.get(key, "null"))
        except (ValueError, RecursionError):
            warnings.append(f"The record {tidy(key)} is damaged, and is left out.")
            return None
        if not isinstance(document, dict):
            return None
        for field in _CHILDREN if collection.count(".") < 2 else ():
            ids = list_at(document, field)
            if ids and all(isinstance(each, str) for each in ids):
                document[field] = [
                    whole(f"{collection}.{field}", f"{path}.{each}") or each
                    for each in dict.fromkeys(ids)
                ]
        return document

    tops = filter(None, map(_WANTED.fullmatch, pack))
    return [document for top in tops if (document := whole(top[1], top[2]))]


def is_yaml(text: str) -> bool:
    marks = (r"^_(?:id|key): ", r"^(?:system|data|results):$")
    return all(re.search(mark, text, re.MULTILINE) for mark in marks)


def documents_in_yaml(text: str) -> list[Document]:
    import yaml  # Only this format needs it.

    try:
        # Deep nesting would overflow the loader's stack, and aliases multiply a small file.
        depth = aliases = 0
        for event in yaml.parse(text, yaml.CSafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > _DEEPEST or aliases > _MOST_ALIASES:
                raise Refusal("its YAML is nested too deeply, or has too many aliases")
        return [each for each in yaml.load_all(text, yaml.CSafeLoader) if isinstance(each, dict)]
    except (Refusal, MemoryError):
        raise
    except Exception as error:
        # A value that does not fit its tag, as in `!!bool x`, raises whatever it happens to.
        raise Refusal(f"its YAML is broken ({tidy(str(error), 120)})") from None
