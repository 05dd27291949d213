"""Reads a Foundry VTT actor of the wfrp4e system, from files old and new."""

from collections import Counter
from typing import Any

from wfrp_tracker.engine.abilities.ability import ask
from wfrp_tracker.engine.abilities.stat_changes import GainingOrLosing
from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.games.wfrp.abilities import ABILITIES
from wfrp_tracker.games.wfrp.rules.data import CHARACTERISTICS, POINTS
from wfrp_tracker.games.wfrp.rules.size import wounds_by_size
from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.importers.found import Found
from wfrp_tracker.importers.foundry.effects import (
    Effect,
    active_effects,
    conditions_in,
    total_additions,
)
from wfrp_tracker.importers.foundry.items import (
    SIZE_NAMES,
    id_of,
    is_equipped,
    items_of_type,
    read_armour,
    read_skills,
    read_talents,
    read_traits,
    read_weapon,
    system_of,
)
from wfrp_tracker.importers.foundry.spells import is_spell, read_spell
from wfrp_tracker.importers.json_documents import (
    Document,
    count_at,
    documents_at,
    list_at,
    number_at,
    text_at,
    value_at,
)
from wfrp_tracker.importers.limits import excerpt
from wfrp_tracker.importers.spell_draft import without_tag
from wfrp_tracker.model.text import family, listed, signed

_DEFAULT_WOUNDS = 8
_KEPT_AS_NOTES = ("mutation", "psychology", "injury", "critical", "disease")
# Any other psychology is what the actor suffers just now, and not what it causes.
_GRUDGES = ("Hatred", "Animosity", "Prejudice")


def is_actor(document: Document) -> bool:
    return isinstance(value_at(system_of(document), "characteristics"), dict) and (
        document.get("type") != "template"
    )


def read_actor(actor: Document, found: Found) -> None:
    system, draft = system_of(actor), Draft(found, text_at(actor, "name"))
    if not all(
        isinstance(value_at(system, "characteristics", key), dict) for key in CHARACTERISTICS
    ):
        draft.warn("left out, as its characteristics are of another game or edition than WFRP 4e.")
        return
    if any(isinstance(item, str) for item in list_at(actor, "items")):
        draft.warn("its items are stored elsewhere, so equipment, skills or traits are missing.")
    items = documents_at(actor, "items")
    switched_off = {text_at(trait_id) for trait_id in list_at(system, "excludedTraits")} - {""}
    active_items = [item for item in items if _is_active(item, switched_off)]
    effects = list(active_effects(actor, active_items))
    added = total_additions(draft, effects)
    draft.set(
        side="pc" if actor.get("type") == "character" else "foe",
        conditions={
            name: draft.cut(ruleset_of("wfrp").conditions[name].most, stacks, name.title())
            for effect in effects
            for name, stacks in conditions_in(effect).items()
        },
    )
    _read_numbers(draft, system, active_items, added)
    _read_items(draft, items, active_items)
    _read_bonuses(draft, system, added)
    _read_size_and_wounds(draft, actor)
    _read_magic(draft, system, [item for item in items if is_spell(item)])
    _note_the_rest(draft, items, effects)
    unused = (
        item for item in items if item.get("type") == "trait" and not _is_active(item, switched_off)
    )
    if optional := ", ".join(text_at(item, "name") for item in unused):
        draft.add_note(f"Optional: {optional}")
    found.add_profile(draft.profile)


def _is_active(item: Document, switched_off: set[str]) -> bool:
    """Whether an item's numbers and effects count for its actor just now."""
    kind, system = item.get("type"), system_of(item)
    if kind == "trait":
        return not (
            id_of(item) in switched_off or value_at(system, "disabled") or item.get("disabled")
        )
    if kind == "disease":
        return bool(value_at(system, "duration", "active"))
    return kind not in ("spell", "prayer", "ammunition")


def _read_numbers(
    draft: Draft, system: Any, active_items: list[Document], added: Counter[str]
) -> None:
    """Read the characteristics, Movement, Wounds and points, with what effects have `added`."""
    templates, scores = items_of_type(active_items, "template"), {}
    for key in CHARACTERISTICS:
        own = value_at(system, "characteristics", key)
        parts = []
        for part in ("initial", "advances", "modifier"):
            parts.append(number_at(own, part))
            if parts[-1] is None:
                draft.read_count(value_at(own, part), key.upper())
        parts += [number_at(template, "characteristics", key) for _, template in templates]
        scores[key] = added[key] + sum(filter(None, parts))
    move = draft.read_count(value_at(system, "details", "move", "value"), "Movement")
    points = {
        key: draft.read_count(value_at(system, "status", key, "value"), key.title())
        for key in POINTS
    }
    draft.set(
        # Foundry has 0 where a book has a dash.
        characteristics={key: draft.cut(999, n, key.upper()) for key, n in scores.items() if n > 0},
        movement=None if move is None else draft.cut(99, max(0, move + added["move"]), "Movement"),
        max_wounds=draft.read_count(value_at(system, "status", "wounds", "max"), "Wounds"),
        points={key: draft.cut(99, n, key.title()) for key, n in points.items() if n is not None},
    )


def _read_items(draft: Draft, items: list[Document], active_items: list[Document]) -> None:
    """Read skills, talents, traits, weapons and armour.

    The weapons in hand come first, then the natural ones, then those that are only carried.
    """
    ammunition = {
        id_of(item): system_of(item) for item in items if item.get("type") == "ammunition"
    }

    def read_weapons(equipped: bool) -> None:
        for name, system in items_of_type(active_items, "weapon"):
            if is_equipped(system) == equipped:
                loaded = ammunition.get(text_at(system, "currentAmmo", "value") or "none")
                read_weapon(draft, name, system, loaded)

    read_skills(draft, active_items)
    read_weapons(equipped=True)
    read_talents(draft, active_items)
    read_traits(draft, active_items)
    read_weapons(equipped=False)
    for name, system in items_of_type(active_items, "armour"):
        if is_equipped(system):
            read_armour(draft, name, system)


def _read_bonuses(draft: Draft, system: Any, added: Counter[str]) -> None:
    """Note each change to a Characteristic Bonus.

    A profile's bonus is always its tens digit, so extra SB goes into the weapons' Damage.
    """
    for key in CHARACTERISTICS:
        own = number_at(system, "characteristics", key, "bonusMod") or 0
        extra = own + added[f"{key}.bonusMod"]
        if not extra:
            continue
        said = f"{signed(extra)} to its {key.upper()} Bonus"
        draft.add_note(said)
        draft.warn(f"{said} is {'in its weapons’ Damage' if key == 's' else 'only a note'}.")
        if key == "s":
            weapons = (
                weapon.but(damage=(weapon.damage or 0) + extra) if weapon.plus_sb else weapon
                for weapon in draft.profile.weapons
            )
            draft.set(weapons=tuple(weapons))


def _is_recalculated(actor: Document, what: str) -> bool:
    """Whether Foundry works `size` or `wounds` out on opening, so the stored one may be stale."""
    new = value_at(system_of(actor), "settings", "autoCalc", what)
    old = value_at(actor, "flags", f"autoCalc{what.title()}")
    return (old if new is None else new) is not False


def _read_size_and_wounds(draft: Draft, actor: Document) -> None:
    """Take a Size that was set by hand, and work out Wounds that were left at Foundry's default."""
    stored = SIZE_NAMES.get(text_at(system_of(actor), "details", "size", "value"))
    if stored and not _is_recalculated(actor, "size"):
        draft.set(size=stored)
    profile = draft.profile
    if profile.max_wounds != _DEFAULT_WOUNDS or not _is_recalculated(actor, "wounds"):
        return
    scores = dict.fromkeys(CHARACTERISTICS, 0) | profile.characteristics
    scores["wp"] = scores["s" if "Construct" in profile.traits else "wp"]
    wounds = wounds_by_size(profile.but(characteristics=scores)) or _DEFAULT_WOUNDS
    # Hardy counts before Swarm multiplies.
    for name, level in sorted(profile.traits.items()):
        known = ABILITIES.find(family(name))
        if known and known.name in ("Hardy", "Swarm"):
            brought = ask(GainingOrLosing(profile.but(max_wounds=wounds), True), [known()]).changes
            wounds += dict(brought)["w"] * (level or 1)
    if wounds != _DEFAULT_WOUNDS:
        draft.set(max_wounds=draft.cut(9999, wounds, "Wounds"))
        draft.warn(f"its Wounds were Foundry's default of 8. By its Size it has {wounds}.")


def _read_magic(draft: Draft, system: Any, items: list[Document]) -> None:
    """Read the spells, prayers, Sin and Corruption. Only a PC is held to what it has memorised."""
    counts = {key: count_at(system, "status", key, "value") for key in ("sin", "corruption")}
    for item in items:
        spell = read_spell(item, draft.found)
        draft.add_spell(spell if draft.profile.side == "pc" else without_tag(spell, "grimoire"))
    draft.set(counters={key: n for key, n in counts.items() if n})


def _note_the_rest(draft: Draft, items: list[Document], effects: list[Effect]) -> None:
    """Keep mutations, injuries and the like as notes, and warn of the scripts that are not run.

    A script is not missed if the tracker has its own rule for that item.
    """
    for kind in _KEPT_AS_NOTES:
        for name, _ in items_of_type(items, kind):
            draft.add_note(f"{kind.title()}: {name}")
            if kind == "psychology" and family(name) in _GRUDGES:
                draft.add_trait(name)
    scripted = dict.fromkeys(
        excerpt(text_at(effect.item, "name") or effect.name)
        for effect in effects
        if effect.has_a_script and not conditions_in(effect)
    )
    if missed := [name for name in scripted if name and not ABILITIES.find(name)]:
        draft.add_note(f"Scripted in Foundry: {', '.join(missed)}")
        draft.warn(f"a script drives {listed(missed)}. It is not run, and is kept as a note.")
