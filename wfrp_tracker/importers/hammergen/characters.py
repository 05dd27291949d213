"""Reads a character from Hammergen's JSON, whose numbers are already totalled."""

import re
from functools import reduce

from wfrp_tracker.engine.notation.weapons import (
    MELEE_GROUPS,
    RANGED_GROUPS,
    read_qualities,
    with_tag,
)
from wfrp_tracker.games.wfrp.rules.data import CHARACTERISTICS, POINTS
from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.importers.found import Found
from wfrp_tracker.importers.json_documents import (
    IS_FIFTH_EDITION,
    Document,
    count_at,
    documents_at,
    list_at,
    text_at,
    value_at,
)
from wfrp_tracker.importers.limits import excerpt
from wfrp_tracker.importers.spell_draft import SpellDraft
from wfrp_tracker.importers.stat_blocks.items import armour_by_location
from wfrp_tracker.importers.stat_blocks.wfrp_items import WFRP_READERS
from wfrp_tracker.model.profile import LOCATIONS, SIZES, ArmourPiece, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Art
from wfrp_tracker.model.text import squash

# The first rows of Hammergen's CSV. Only the fifth edition's has an Advancement Tracker.
_CSV_HEADER = re.compile(
    r"(?i)\W*Name\W+Species\W+Career\W+Class\W+Status(?P<fifth>\W+Career Advancement Tracker)?"
    r"\W*\n.*\n\W*Past Careers"
)


def is_character(document: Document) -> bool:
    return value_at(document, "attributes", "WS") is not None


def refuse_its_csv(text: str) -> None:
    """Refuse Hammergen's CSV: one character in sections, whose rows would pass for combatants."""
    header = _CSV_HEADER.search(re.sub(r"(?m)^\W*\n", "", text[:3000]))
    if header and header["fifth"]:
        raise Refusal(f"it {IS_FIFTH_EDITION}")
    if header:
        raise Refusal("it is Hammergen's CSV, which is laid out to be printed: export JSON instead")


def read_character(character: Document, found: Found) -> None:
    draft = Draft(found, text_at(character, "name"))
    _read_numbers(draft, character)
    for skill in documents_at(character, "basicSkills") + documents_at(character, "advancedSkills"):
        name = _with_brackets(text_at(skill, "name"))
        total = draft.read_count(skill.get("skill"), name[:40])
        if total is not None and not name.endswith("(Any)"):
            draft.add_skill(name, total)
    for talent in documents_at(character, "talents"):
        rank = count_at(talent, "rank") or 1
        draft.add_trait(
            _with_brackets(text_at(talent, "name")), rank if rank > 1 else None, talent=True
        )
    for weapon in documents_at(character, "equippedWeapon"):
        _read_weapon(draft, weapon)
    for carried in documents_at(character, "carried"):
        if carried.get("type") in ("Melee", "Ranged"):
            _read_weapon(draft, carried)
    for trait in documents_at(character, "traits"):
        WFRP_READERS["traits"](draft, draft.cut_item(_with_brackets(text_at(trait, "name"))))
    for piece in documents_at(character, "equippedArmor"):
        _read_armour(draft, piece)
    for mutation in documents_at(character, "mutations"):
        said = ". ".join(filter(None, (text_at(mutation, key) for key in ("name", "description"))))
        draft.add_note(f"Mutation: {said}")
        draft.warn(f"the mutation {excerpt(text_at(mutation, 'name'))} is kept as a note.")
    for art in ("spell", "prayer"):
        for entry in documents_at(character, f"{art}s"):
            _read_spell(draft, entry, art)
    found.add_profile(draft.profile)


def _read_numbers(draft: Draft, character: Document) -> None:
    attributes = {str(key).lower(): value for key, value in character["attributes"].items()}
    scores = {key: draft.read_count(attributes.get(key), key.upper()) for key in CHARACTERISTICS}
    points = {key: draft.read_count(character.get(key), key.title()) for key in POINTS}
    size = squash(text_at(character, "size"))
    draft.set(
        side="pc",
        characteristics={key: n for key, n in scores.items() if n is not None},
        points={key: draft.cut(99, n, key.title()) for key, n in points.items() if n is not None},
        counters={key: n for key in ("sin", "corruption") if (n := count_at(character, key))},
        movement=draft.read_count(character.get("movement"), "Movement"),
        max_wounds=draft.read_count(character.get("wounds"), "Wounds"),
        size=size if size in SIZES else "average",
    )
    if size and size not in SIZES:
        draft.not_understood(size, "Size")


def _with_brackets(name: str) -> str:
    """Write a name as the book does: `Melee - Basic` is `Melee (Basic)`."""
    kind, dash, detail = name.partition(" - ")
    return f"{kind} ({detail})" if dash else name


def _qualities(entry: Document) -> list[str]:
    return [text_at(quality, "name") for quality in documents_at(entry, "qualitiesFlaws")]


def _read_weapon(draft: Draft, entry: Document) -> None:
    name, kind, damage = (text_at(entry, key) for key in ("name", "type", "dmg"))
    if kind == "Ammunition":
        draft.add_note(
            f"Ammunition: {name} ({', '.join(filter(None, [damage, *_qualities(entry)]))})"
        )
        draft.warn(f"{excerpt(name)} is kept as a note: the file does not say what is loaded.")
        return
    group = squash(text_at(entry, "group"))
    weapon = Weapon(name, count_at(entry, "dmg"))
    if weapon.damage is None and damage.strip("-–"):
        draft.not_understood(damage, f"The damage of {name[:40]},")
    if group in MELEE_GROUPS + RANGED_GROUPS:
        weapon = with_tag(weapon, group)
    ranged = kind == "Ranged" or (kind != "Melee" and group not in MELEE_GROUPS)
    if ranged and (yards := count_at(entry, "rng")):
        weapon = with_tag(weapon, f"range{yards}")
    weapon = reduce(with_tag, draft.cut_qualities(_qualities(entry)), weapon)
    draft.add_weapon(weapon.but(ranged=ranged) if kind else weapon)


def _read_armour(draft: Draft, entry: Document) -> None:
    parts = draft.cut_item(" ".join(map(text_at, list_at(entry, "locations"))))
    covers = tuple(
        location for location in LOCATIONS if location in armour_by_location(f"{parts} 1")
    )
    points, group = draft.read_count(entry.get("ap"), "Armour"), squash(text_at(entry, "group"))
    if points and covers:
        metal = "leather" not in group and group != "other"
        qualities = read_qualities(draft.cut_qualities(_qualities(entry)))
        draft.add_piece(ArmourPiece(text_at(entry, "name"), points, covers, metal, qualities))
    elif points:
        draft.not_understood(
            f"{text_at(entry, 'name')} {points} ({parts or 'no location'})", "Armour"
        )


def _read_spell(draft: Draft, entry: Document, art: Art) -> None:
    spell = SpellDraft(draft.found, text_at(entry, "name"), art)
    if art == "spell" and (cn := count_at(entry, "cn")) is not None:
        spell.spell = spell.spell.but(cn=cn)
    spell.read_range(text_at(entry, "range"))
    spell.read_target(text_at(entry, "target"))
    spell.read_duration(text_at(entry, "duration"))
    spell.add_text(text_at(entry, "description"))
    draft.add_spell(spell.finished())
