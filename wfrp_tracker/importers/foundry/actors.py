"""Foundry VTT actors of the wfrp4e system, old and new."""

from collections import Counter
from typing import Any

from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.importers.found import Draft, Found
from wfrp_tracker.importers.foundry import abilities, gear
from wfrp_tracker.importers.foundry.effects import Effect, additions, conditions_in, effects_on
from wfrp_tracker.importers.foundry.items import id_of, is_equipped, of_kind, payload
from wfrp_tracker.importers.foundry.spells import is_spell, read_spell
from wfrp_tracker.importers.limits import tidy
from wfrp_tracker.importers.loose_json import (
    Document,
    at,
    count_at,
    documents_at,
    list_at,
    number_at,
    text_at,
)
from wfrp_tracker.model.text import family, listed, signed
from wfrp_tracker.rules.wfrp.abilities import ABILITIES
from wfrp_tracker.rules.wfrp.data import CHARACTERISTICS, POINTS
from wfrp_tracker.rules.wfrp.flow import wounds_by_size

_DEFAULT_WOUNDS = 8
_KEPT_AS_NOTES = ("mutation", "psychology", "injury", "critical", "disease")
# Any other psychology is what the actor suffers just now, and not what it causes.
_GRUDGES = ("Hatred", "Animosity", "Prejudice")


def is_actor(document: Document) -> bool:
    return isinstance(at(payload(document), "characteristics"), dict) and (
        document.get("type") != "template"
    )


def read_actor(actor: Document, found: Found) -> None:
    system, draft = payload(actor), Draft(found, text_at(actor, "name"))
    if not all(isinstance(at(system, "characteristics", key), dict) for key in CHARACTERISTICS):
        draft.warn("left out, as its characteristics are of another game or edition than WFRP 4e.")
        return
    if any(isinstance(each, str) for each in list_at(actor, "items")):
        draft.warn("its items are stored elsewhere, so equipment, skills or traits are missing.")
    items = documents_at(actor, "items")
    off = {text_at(each) for each in list_at(system, "excludedTraits")} - {""}
    live = [each for each in items if _applies(each, off)]
    effects = list(effects_on(actor, live))
    added = additions(draft, effects)
    draft.set(
        side="pc" if actor.get("type") == "character" else "foe",
        conditions={
            name: draft.cut(ruleset_of("wfrp").conditions[name].most, stacks, name.title())
            for each in effects
            for name, stacks in conditions_in(each).items()
        },
    )
    _read_numbers(draft, system, live, added)
    _read_items(draft, items, live)
    _read_bonuses(draft, system, added)
    _read_size_and_wounds(draft, actor)
    _read_magic(draft, system, [each for each in items if is_spell(each)])
    _note_the_rest(draft, items, effects)
    idle = (each for each in items if each.get("type") == "trait" and not _applies(each, off))
    if optional := ", ".join(text_at(each, "name") for each in idle):
        draft.note(f"Optional: {optional}")
    found.add(draft.profile)


def _applies(item: Document, switched_off: set[str]) -> bool:
    kind, system = item.get("type"), payload(item)
    if kind == "trait":
        return not (id_of(item) in switched_off or at(system, "disabled") or item.get("disabled"))
    if kind == "disease":
        return bool(at(system, "duration", "active"))
    return kind not in ("spell", "prayer", "ammunition")


def _read_numbers(draft: Draft, system: Any, live: list[Document], added: Counter[str]) -> None:
    templates, scores = of_kind(live, "template"), {}
    for key in CHARACTERISTICS:
        own = at(system, "characteristics", key)
        parts = []
        for part in ("initial", "advances", "modifier"):
            parts.append(number_at(own, part))
            if parts[-1] is None:
                draft.count(at(own, part), key.upper())
        parts += [number_at(template, "characteristics", key) for _, template in templates]
        scores[key] = added[key] + sum(filter(None, parts))
    move = draft.count(at(system, "details", "move", "value"), "Movement")
    points = {key: draft.count(at(system, "status", key, "value"), key.title()) for key in POINTS}
    draft.set(
        # Foundry has 0 where a book has a dash.
        characteristics={key: draft.cut(999, n, key.upper()) for key, n in scores.items() if n > 0},
        movement=None if move is None else draft.cut(99, max(0, move + added["move"]), "Movement"),
        max_wounds=draft.count(at(system, "status", "wounds", "max"), "Wounds"),
        points={key: draft.cut(99, n, key.title()) for key, n in points.items() if n is not None},
    )


def _read_items(draft: Draft, items: list[Document], live: list[Document]) -> None:
    """Its weapons in hand come first, then its natural ones, then those that it carries."""
    ammunition = {id_of(each): payload(each) for each in items if each.get("type") == "ammunition"}

    def read_weapons(equipped: bool) -> None:
        for name, system in of_kind(live, "weapon"):
            if is_equipped(system) == equipped:
                loaded = ammunition.get(text_at(system, "currentAmmo", "value") or "none")
                gear.read_weapon(draft, name, system, loaded)

    abilities.read_skills(draft, live)
    read_weapons(equipped=True)
    abilities.read_talents(draft, live)
    abilities.read_traits(draft, live)
    read_weapons(equipped=False)
    for name, system in of_kind(live, "armour"):
        if is_equipped(system):
            gear.read_armour(draft, name, system)


def _read_bonuses(draft: Draft, system: Any, added: Counter[str]) -> None:
    """A profile's bonus is always its tens, so more SB goes into the weapons."""
    for key in CHARACTERISTICS:
        own = number_at(system, "characteristics", key, "bonusMod") or 0
        more = own + added[f"{key}.bonusMod"]
        if not more:
            continue
        said = f"{signed(more)} to its {key.upper()} Bonus"
        draft.note(said)
        draft.warn(f"{said} is {'in its weapons’ Damage' if key == 's' else 'only a note'}.")
        if key == "s":
            weapons = (
                each.but(damage=(each.damage or 0) + more) if each.plus_sb else each
                for each in draft.profile.weapons
            )
            draft.set(weapons=tuple(weapons))


def _is_worked_out(actor: Document, what: str) -> bool:
    """Whether Foundry works that number out on opening, so that the stored one may be stale."""
    new = at(payload(actor), "settings", "autoCalc", what)
    old = at(actor, "flags", f"autoCalc{what.title()}")
    return (old if new is None else new) is not False


def _read_size_and_wounds(draft: Draft, actor: Document) -> None:
    stored = abilities.SIZE_NAMES.get(text_at(payload(actor), "details", "size", "value"))
    if stored and not _is_worked_out(actor, "size"):
        draft.set(size=stored)
    profile = draft.profile
    if profile.max_wounds != _DEFAULT_WOUNDS or not _is_worked_out(actor, "wounds"):
        return
    scores = dict.fromkeys(CHARACTERISTICS, 0) | profile.characteristics
    scores["wp"] = scores["s" if "Construct" in profile.traits else "wp"]
    wounds = wounds_by_size(profile.but(characteristics=scores)) or _DEFAULT_WOUNDS
    # Hardy counts before Swarm multiplies.
    for name, level in sorted(profile.traits.items()):
        known = ABILITIES.find(family(name))
        if known and known.name in ("Hardy", "Swarm"):
            brought = known().brings(profile.but(max_wounds=wounds), gained=True)
            wounds += dict(brought)["w"] * (level or 1)
    if wounds != _DEFAULT_WOUNDS:
        draft.set(max_wounds=draft.cut(9999, wounds, "Wounds"))
        draft.warn(f"its Wounds were Foundry's default of 8. By its Size it has {wounds}.")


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


def _note_the_rest(draft: Draft, items: list[Document], effects: list[Effect]) -> None:
    """A script is never run. One that the tracker has its own rule for is not missed."""
    for kind in _KEPT_AS_NOTES:
        for name, _ in of_kind(items, kind):
            draft.note(f"{kind.title()}: {name}")
            if kind == "psychology" and family(name) in _GRUDGES:
                draft.trait(name)
    scripted = dict.fromkeys(
        tidy(text_at(each.item, "name") or each.name)
        for each in effects
        if each.has_a_script and not conditions_in(each)
    )
    if missed := [name for name in scripted if name and not ABILITIES.find(name)]:
        draft.note(f"Scripted in Foundry: {', '.join(missed)}")
        draft.warn(f"a script drives {listed(missed)}. It is not run, and is kept as a note.")
