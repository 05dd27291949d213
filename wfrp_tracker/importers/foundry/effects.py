"""Foundry's active effects: which apply to their actor, and what they change."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.foundry.items import id_of, is_equipped, payload
from wfrp_tracker.importers.loose_json import (
    Document,
    at,
    count_at,
    documents_at,
    list_at,
    number_at,
    text_at,
)
from wfrp_tracker.model.text import quoted

_ADDS = re.compile(
    r"(?:system|data)\.(?:characteristics\.(\w+)\.(?:initial|advances|modifier)"
    r"|details\.(move)\.value|characteristics\.(\w+\.bonusMod))"
)
_ADD_MODE = 2
_CAN_BE_EQUIPPED = ("weapon", "armour", "trapping", "container")


class Effect(NamedTuple):
    """Its `item` is empty if it is the actor's own."""

    document: Document
    item: Document

    @property
    def name(self) -> str:
        return text_at(self.document, "name") or text_at(self.document, "label")

    @property
    def has_a_script(self) -> bool:
        flags = at(self.document, "flags", "wfrp4e")
        places = at(self.document, "system", "scriptData"), at(flags, "scriptData")
        return any(places) or bool(at(flags, "script"))


def changes_of(effect: Document) -> list[Document]:
    return documents_at(effect, "changes") or documents_at(effect, "system", "changes")


def addition_of(change: Document) -> str:
    """What it adds to: `ws`, `move` or `s.bonusMod`. Empty if it does anything else."""
    adds = number_at(change, "mode") == _ADD_MODE or change.get("type") == "add"
    target = _ADDS.fullmatch(text_at(change, "key"))
    return target[target.lastindex or 0] if target and adds else ""


def effects_on(actor: Document, live: list[Document]) -> Iterator[Effect]:
    """Old actors store an item's effect twice: on the item, and on the actor with its origin."""
    items = {id_of(each): each for each in documents_at(actor, "items") if id_of(each)}
    effects = [
        Effect(each, items.get(text_at(each, "origin").rpartition(".")[2], {}))
        for each in documents_at(actor, "effects")
    ]
    copied, switched_on = {id(each.item) for each in effects}, {*map(id, live)}
    for item in live:
        if id(item) not in copied:
            effects += [Effect(each, item) for each in documents_at(item, "effects")]
    for effect in effects:
        is_on = not effect.item or id(effect.item) in switched_on
        if is_on and not effect.document.get("disabled") and _is_for_its_owner(effect):
            yield effect


def _is_for_its_owner(effect: Effect) -> bool:
    flags = at(effect.document, "flags", "wfrp4e")
    in_use = effect.item.get("type") not in _CAN_BE_EQUIPPED or is_equipped(payload(effect.item))
    if transfer := at(effect.document, "system", "transferData") or at(flags, "applicationData"):
        return (
            text_at(transfer, "type") in ("", "document")
            and text_at(transfer, "documentType") != "Item"
            and (in_use or not at(transfer, "equipTransfer"))
        )
    application = text_at(flags, "effectApplication")
    return application in ("", "actor") or (application == "equipped" and in_use)


def additions(draft: Draft, effects: list[Effect]) -> Counter[str]:
    added: Counter[str] = Counter()
    for effect in effects:
        for change in changes_of(effect.document):
            if (key := addition_of(change)) and (amount := number_at(change, "value")) is not None:
                added[key] += amount
            elif _ADDS.fullmatch(path := text_at(change, "key")):
                said = f"{path} {text_at(change, 'value')}"
                draft.unsure(said, f"The effect {quoted(effect.name[:40])} on")
    return added


def conditions_in(effect: Effect) -> dict[str, int]:
    known, document = ruleset_of("wfrp").conditions, effect.document
    statuses: list[Any] = [
        *list_at(document, "statuses"),
        at(document, "flags", "core", "statusId"),
    ]
    stacks = count_at(document, "system", "condition", "value") or count_at(
        document, "flags", "wfrp4e", "value"
    )
    held = (each for each in statuses if isinstance(each, str) and each in known)
    return dict.fromkeys(held, stacks or 1)
