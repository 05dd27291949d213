"""Hammergen characters, whose numbers are already totalled."""

from wfrp_tracker.importers.found import Draft, Found
from wfrp_tracker.importers.loose_json import Document, at, count_at, documents_at, list_at, text_at
from wfrp_tracker.importers.stat_blocks.items import armour_by_location
from wfrp_tracker.model.profile import SIZES, Weapon
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.verbs.weapons import MELEE_GROUPS, RANGED_GROUPS, with_tag
from wfrp_tracker.rules.wfrp.data import CHARACTERISTICS, POINTS


def is_character(document: Document) -> bool:
    return at(document, "attributes", "WS") is not None


def read_character(character: Document, found: Found) -> None:
    draft = Draft(found, text_at(character, "name"))
    attributes = {key.lower(): value for key, value in character["attributes"].items()}
    scores = {key: draft.count(attributes.get(key), key.upper()) for key in CHARACTERISTICS}
    points = {key: draft.count(character.get(key), key.title()) for key in POINTS}
    size = squash(text_at(character, "size"))
    draft.set(
        side="pc",
        characteristics={key: n for key, n in scores.items() if n is not None},
        points={key: min(n, 99) for key, n in points.items() if n is not None},
        movement=draft.count(character.get("movement"), "Movement"),
        max_wounds=draft.count(character.get("wounds"), "Wounds"),
        size=size if size in SIZES else "average",
    )
    if size and size not in SIZES:
        draft.unsure(size, "Size")
    for skill in documents_at(character, "basicSkills") + documents_at(character, "advancedSkills"):
        if (total := draft.count(skill.get("skill"), text_at(skill, "name")[:40])) is not None:
            draft.skill(text_at(skill, "name"), total)
    for talent in documents_at(character, "talents"):
        rank = count_at(talent, "rank") or 1
        draft.trait(text_at(talent, "name"), rank if rank > 1 else None)
    for weapon in documents_at(character, "equippedWeapon"):
        _weapon(draft, weapon)
    for piece in documents_at(character, "equippedArmor"):
        points_of_piece = draft.count(piece.get("ap"), "Armour") or 0
        for part in list_at(piece, "locations"):
            for location in armour_by_location(f"{text_at(part)[:20]} 1"):
                draft.add_armour(location, points_of_piece)
    found.add(draft.profile)


def _weapon(draft: Draft, entry: Document) -> None:
    weapon = Weapon(text_at(entry, "name"), count_at(entry, "dmg"))
    if weapon.damage is None and text_at(entry, "dmg").strip("-–"):
        draft.unsure(text_at(entry, "dmg"), f"The damage of {weapon.name[:40]},")
    group = squash(text_at(entry, "group"))
    if group in MELEE_GROUPS + RANGED_GROUPS:
        weapon = with_tag(weapon, group)
    if group not in MELEE_GROUPS and (reach := count_at(entry, "rng")):
        weapon = with_tag(weapon, f"range{reach}")
    for quality in documents_at(entry, "qualitiesFlaws")[:50]:
        weapon = with_tag(weapon, text_at(quality, "name"))
    draft.weapon(weapon)
