"""Foundry's active effects: which apply to their actor, and what they change."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.importers.foundry.items import id_of, is_equipped, system_of
from wfrp_tracker.importers.json_documents import (
    Document,
    count_at,
    documents_at,
    list_at,
    number_at,
    text_at,
    value_at,
)
from wfrp_tracker.model.text import in_quotes

# `system.characteristics.ws.modifier`, `data.details.move.value` and the like.
_CHANGEABLE_KEY = re.compile(
    r"(?:system|data)\.(?:characteristics\.(\w+)\.(?:initial|advances|modifier)"
    r"|details\.(move)\.value|characteristics\.(\w+\.bonusMod))"
)
_ADD_MODE = 2
_CAN_BE_EQUIPPED = ("weapon", "armour", "trapping", "container")


class Effect(NamedTuple):
    """One active effect, which is Foundry's word for a lasting change to an actor."""

    document: Document
    # The item that it comes from. Empty if it is the actor's own.
    item: Document

    @property
    def name(self) -> str:
        return text_at(self.document, "name") or text_at(self.document, "label")

    @property
    def has_a_script(self) -> bool:
        flags = value_at(self.document, "flags", "wfrp4e")
        places = value_at(self.document, "system", "scriptData"), value_at(flags, "scriptData")
        return any(places) or bool(value_at(flags, "script"))


def changes_of(effect: Document) -> list[Document]:
    return documents_at(effect, "changes") or documents_at(effect, "system", "changes")


def key_added_to(change: Document) -> str:
    """What a change adds to: `ws`, `move` or `s.bonusMod`. It is "" if it does anything else."""
    adds = number_at(change, "mode") == _ADD_MODE or change.get("type") == "add"
    target = _CHANGEABLE_KEY.fullmatch(text_at(change, "key"))
    return target[target.lastindex or 0] if target and adds else ""


def active_effects(actor: Document, active_items: list[Document]) -> Iterator[Effect]:
    """The effects that now apply to an actor, each once.

    Old actors store an item's effect twice: on the item, and on the actor with its origin.
    """
    items_by_id = {id_of(item): item for item in documents_at(actor, "items") if id_of(item)}
    effects = []
    for document in documents_at(actor, "effects"):
        item_id = text_at(document, "origin").rpartition(".")[2]
        effects.append(Effect(document, items_by_id.get(item_id, {})))
    copied = {id(effect.item) for effect in effects}
    switched_on = {id(item) for item in active_items}
    for item in active_items:
        if id(item) not in copied:
            effects += [Effect(document, item) for document in documents_at(item, "effects")]
    for effect in effects:
        is_on = not effect.item or id(effect.item) in switched_on
        if is_on and not effect.document.get("disabled") and _is_for_its_owner(effect):
            yield effect


def _is_for_its_owner(effect: Effect) -> bool:
    """Whether an effect applies to the actor that has it, and not to a target or to an item."""
    flags = value_at(effect.document, "flags", "wfrp4e")
    in_use = effect.item.get("type") not in _CAN_BE_EQUIPPED or is_equipped(system_of(effect.item))
    if transfer := value_at(effect.document, "system", "transferData") or value_at(
        flags, "applicationData"
    ):
        return (
            text_at(transfer, "type") in ("", "document")
            and text_at(transfer, "documentType") != "Item"
            and (in_use or not value_at(transfer, "equipTransfer"))
        )
    application = text_at(flags, "effectApplication")
    return application in ("", "actor") or (application == "equipped" and in_use)


def total_additions(draft: Draft, effects: list[Effect]) -> Counter[str]:
    """What the effects add in all, by `key_added_to`. A change of another kind becomes a note."""
    added: Counter[str] = Counter()
    for effect in effects:
        for change in changes_of(effect.document):
            if (key := key_added_to(change)) and (amount := number_at(change, "value")) is not None:
                added[key] += amount
            elif _CHANGEABLE_KEY.fullmatch(path := text_at(change, "key")):
                said = f"{path} {text_at(change, 'value')}"
                draft.not_understood(said, f"The effect {in_quotes(effect.name[:40])} on")
    return added


def conditions_in(effect: Effect) -> dict[str, int]:
    """The stacks of each Condition that an effect stands for."""
    known, document = ruleset_of("wfrp").conditions, effect.document
    statuses: list[Any] = [
        *list_at(document, "statuses"),
        value_at(document, "flags", "core", "statusId"),
    ]
    stacks = count_at(document, "system", "condition", "value") or count_at(
        document, "flags", "wfrp4e", "value"
    )
    held = (status for status in statuses if isinstance(status, str) and status in known)
    return dict.fromkeys(held, stacks or 1)
