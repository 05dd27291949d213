"""Foundry VTT actors of the wfrp4e system, old and new."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from wfrp_tracker.importers.found import Draft, Found
from wfrp_tracker.importers.foundry.effects import ADDS, addition_of, changes_of
from wfrp_tracker.importers.foundry.items import payload, read_items
from wfrp_tracker.importers.foundry.spells import is_spell, read_spell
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
from wfrp_tracker.rules.registry import ruleset_of
from wfrp_tracker.rules.wfrp.data import POINTS


def is_actor(document: Document) -> bool:
    return isinstance(at(payload(document), "characteristics"), dict)


def read_actor(actor: Document, found: Found) -> None:
    rules, system = ruleset_of("wfrp"), payload(actor)
    draft = Draft(found, text_at(actor, "name"))
    if not all(
        isinstance(at(system, "characteristics", key), dict) for key in rules.characteristics
    ):
        draft.warn("left out, as its characteristics are of another game or edition than WFRP 4e.")
        return
    if any(isinstance(each, str) for each in list_at(actor, "items")):
        draft.warn(
            "its items are stored elsewhere, so its equipment, skills and traits are missing."
        )
    items = documents_at(actor, "items")
    off = {each for each in list_at(system, "excludedTraits") if isinstance(each, str)}
    live = [each for each in items if _applies(each, off)]
    effects = list(_effects(actor, items, live))
    added = _additions(draft, effects)
    scores = {
        key: added[key]
        + sum(
            number_at(system, "characteristics", key, part) or 0
            for part in ("initial", "advances", "modifier")
        )
        for key in rules.characteristics
    }
    for key in rules.characteristics:
        if number_at(initial := at(system, "characteristics", key, "initial")) is None:
            draft.count(initial, key.upper())
    move = draft.count(at(system, "details", "move", "value"), "Movement")
    points = {key: draft.count(at(system, "status", key, "value"), key.title()) for key in POINTS}
    draft.set(
        side="pc" if actor.get("type") == "character" else "foe",
        # Foundry has 0 where a book has a dash.
        characteristics={key: min(score, 999) for key, score in scores.items() if score > 0},
        movement=None if move is None else max(0, min(99, move + added["move"])),
        max_wounds=draft.count(at(system, "status", "wounds", "max"), "Wounds"),
        points={key: min(n, 99) for key, n in points.items() if n is not None},
        conditions=_conditions(effects),
    )
    read_items(draft, live)
    _read_magic(draft, system, [each for each in items if is_spell(each)])
    if optional := [
        text_at(i, "name") for i in items if i.get("type") == "trait" and not _applies(i, off)
    ]:
        draft.note(f"Optional: {', '.join(optional)}")
    found.add(draft.profile)


def _read_magic(draft: Draft, system: Any, items: list[Document]) -> None:
    """Only a PC is held to what it has memorised."""
    counts = {key: count_at(system, "status", key, "value") for key in ("sin", "corruption")}
    for item in items:
        spell = read_spell(item, draft.found)
        tags = {
            k: v for k, v in spell.tags.items() if k != "grimoire" or draft.profile.side == "pc"
        }
        draft.spell(spell.but(tags=tags))
    draft.set(counters={key: n for key, n in counts.items() if n})


def _applies(item: Document, switched_off: set[str]) -> bool:
    kind, system = item.get("type"), payload(item)
    if kind == "trait":
        return not (
            text_at(item, "_id") in switched_off or at(system, "disabled") or item.get("disabled")
        )
    if kind == "disease":
        return bool(at(system, "duration", "active"))
    return kind not in ("spell", "prayer")


def _effects(actor: Document, items: list[Document], live: list[Document]) -> Iterator[Document]:
    """Old actors store an item's effect twice: on the item, and on the actor with its origin."""
    own = [
        (each, text_at(each, "origin").rpartition(".")[2])
        for each in documents_at(actor, "effects")
    ]
    copied = {origin for _, origin in own} - {""}
    idle = {text_at(each, "_id") for each in items} - {text_at(each, "_id") for each in live} - {""}
    effects = [each for each, origin in own if origin not in idle]
    effects += [
        e
        for item in live
        if text_at(item, "_id") not in copied
        for e in documents_at(item, "effects")
    ]
    for effect in effects:
        transfer = at(effect, "system", "transferData")
        if transfer:
            on_self = (
                text_at(transfer, "type") in ("", "document")
                and text_at(transfer, "documentType") != "Item"
            )
        else:
            on_self = text_at(effect, "flags", "wfrp4e", "effectApplication") in ("", "actor")
        if on_self and not effect.get("disabled"):
            yield effect


def _additions(draft: Draft, effects: list[Document]) -> Counter[str]:
    added: Counter[str] = Counter()
    for effect in effects:
        for change in changes_of(effect):
            if (key := addition_of(change)) and (amount := number_at(change, "value")) is not None:
                added[key] += amount
            elif ADDS.fullmatch(path := text_at(change, "key")):
                name = text_at(effect, "name") or text_at(effect, "label")
                draft.unsure(
                    f"{path} {text_at(change, 'value')}", f"The effect {quoted(name[:40])} on"
                )
    return added


def _conditions(effects: list[Document]) -> dict[str, int]:
    known, held = ruleset_of("wfrp").conditions, {}
    for effect in effects:
        statuses: list[Any] = [
            *list_at(effect, "statuses"),
            at(effect, "flags", "core", "statusId"),
        ]
        stacks = count_at(effect, "system", "condition", "value") or count_at(
            effect, "flags", "wfrp4e", "value"
        )
        for status in statuses:
            if isinstance(status, str) and status in known:
                held[status] = min(stacks or 1, known[status].most)
    return held
