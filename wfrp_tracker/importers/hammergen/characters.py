"""Hammergen's JSON, whose numbers are already totalled."""

import re
from functools import reduce

from wfrp_tracker.importers.editions import IS_THE_FIFTH
from wfrp_tracker.importers.found import Draft, Found
from wfrp_tracker.importers.limits import tidy
from wfrp_tracker.importers.loose_json import Document, at, count_at, documents_at, list_at, text_at
from wfrp_tracker.importers.spells import SpellDraft
from wfrp_tracker.importers.stat_blocks.items import armour_by_location
from wfrp_tracker.importers.stat_blocks.wfrp_lists import READERS
from wfrp_tracker.model.profile import LOCATIONS, SIZES, Piece, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Art
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.notation.weapons import (
    MELEE_GROUPS,
    RANGED_GROUPS,
    read_qualities,
    with_tag,
)
from wfrp_tracker.rules.wfrp.data import CHARACTERISTICS, POINTS

_CSV_HEADER = re.compile(
    r"(?i)\W*Name\W+Species\W+Career\W+Class\W+Status(?P<fifth>\W+Career Advancement Tracker)?"
    r"\W*\n.*\n\W*Past Careers"
)


def is_character(document: Document) -> bool:
    return at(document, "attributes", "WS") is not None


def refuse_its_csv(text: str) -> None:
    """Refuse Hammergen's CSV: one character in sections, whose rows would pass for combatants."""
    header = _CSV_HEADER.search(re.sub(r"(?m)^\W*\n", "", text[:3000]))
    if header and header["fifth"]:
        raise Refusal(f"it {IS_THE_FIFTH}")
    if header:
        raise Refusal("it is Hammergen's CSV, which is laid out to be printed: export JSON instead")


def read_character(character: Document, found: Found) -> None:
    draft = Draft(found, text_at(character, "name"))
    _read_numbers(draft, character)
    for skill in documents_at(character, "basicSkills") + documents_at(character, "advancedSkills"):
        name = _bracketed(text_at(skill, "name"))
        total = draft.count(skill.get("skill"), name[:40])
        if total is not None and not name.endswith("(Any)"):
            draft.skill(name, total)
    for talent in documents_at(character, "talents"):
        rank = count_at(talent, "rank") or 1
        draft.trait(_bracketed(text_at(talent, "name")), rank if rank > 1 else None, talent=True)
    carried = documents_at(character, "carried")
    for weapon in documents_at(character, "equippedWeapon") + [
        each for each in carried if each.get("type") in ("Melee", "Ranged")
    ]:
        _weapon(draft, weapon)
    for trait in documents_at(character, "traits"):
        READERS["traits"](draft, draft.item(_bracketed(text_at(trait, "name"))))
    for piece in documents_at(character, "equippedArmor"):
        _piece(draft, piece)
    for mutation in documents_at(character, "mutations"):
        said = ". ".join(filter(None, (text_at(mutation, key) for key in ("name", "description"))))
        draft.note(f"Mutation: {said}")
        draft.warn(f"the mutation {tidy(text_at(mutation, 'name'))} is kept as a note.")
    for art in ("spell", "prayer"):
        for entry in documents_at(character, f"{art}s"):
            _spell(draft, entry, art)
    found.add(draft.profile)


def _read_numbers(draft: Draft, character: Document) -> None:
    attributes = {str(key).lower(): value for key, value in character["attributes"].items()}
    scores = {key: draft.count(attributes.get(key), key.upper()) for key in CHARACTERISTICS}
    points = {key: draft.count(character.get(key), key.title()) for key in POINTS}
    size = squash(text_at(character, "size"))
    draft.set(
        side="pc",
        characteristics={key: n for key, n in scores.items() if n is not None},
        points={key: draft.cut(99, n, key.title()) for key, n in points.items() if n is not None},
        counters={key: n for key in ("sin", "corruption") if (n := count_at(character, key))},
        movement=draft.count(character.get("movement"), "Movement"),
        max_wounds=draft.count(character.get("wounds"), "Wounds"),
        size=size if size in SIZES else "average",
    )
    if size and size not in SIZES:
        draft.unsure(size, "Size")


def _bracketed(name: str) -> str:
    """`Melee - Basic` is `Melee (Basic)`."""
    kind, dash, detail = name.partition(" - ")
    return f"{kind} ({detail})" if dash else name


def _qualities(entry: Document) -> list[str]:
    return [text_at(each, "name") for each in documents_at(entry, "qualitiesFlaws")]


def _weapon(draft: Draft, entry: Document) -> None:
    name, kind, damage = (text_at(entry, key) for key in ("name", "type", "dmg"))
    if kind == "Ammunition":
        draft.note(f"Ammunition: {name} ({', '.join(filter(None, [damage, *_qualities(entry)]))})")
        draft.warn(f"{tidy(name)} is kept as a note: the file does not say what is loaded.")
        return
    group = squash(text_at(entry, "group"))
    weapon = Weapon(name, count_at(entry, "dmg"))
    if weapon.damage is None and damage.strip("-–"):
        draft.unsure(damage, f"The damage of {name[:40]},")
    if group in MELEE_GROUPS + RANGED_GROUPS:
        weapon = with_tag(weapon, group)
    ranged = kind == "Ranged" or (kind != "Melee" and group not in MELEE_GROUPS)
    if ranged and (reach := count_at(entry, "rng")):
        weapon = with_tag(weapon, f"range{reach}")
    weapon = reduce(with_tag, draft.qualities(_qualities(entry)), weapon)
    draft.weapon(weapon.but(ranged=ranged) if kind else weapon)


def _piece(draft: Draft, entry: Document) -> None:
    parts = draft.item(" ".join(map(text_at, list_at(entry, "locations"))))
    covers = tuple(each for each in LOCATIONS if each in armour_by_location(f"{parts} 1"))
    points, group = draft.count(entry.get("ap"), "Armour"), squash(text_at(entry, "group"))
    if points and covers:
        metal = "leather" not in group and group != "other"
        qualities = read_qualities(draft.qualities(_qualities(entry)))
        draft.piece(Piece(text_at(entry, "name"), points, covers, metal, qualities))
    elif points:
        draft.unsure(f"{text_at(entry, 'name')} {points} ({parts or 'no location'})", "Armour")


def _spell(draft: Draft, entry: Document, art: Art) -> None:
    spell = SpellDraft(draft.found, text_at(entry, "name"), art)
    if art == "spell" and (cn := count_at(entry, "cn")) is not None:
        spell.spell = spell.spell.but(cn=cn)
    spell.range(text_at(entry, "range"))
    spell.target(text_at(entry, "target"))
    spell.duration(text_at(entry, "duration"))
    spell.text(text_at(entry, "description"))
    draft.spell(spell.finished())
