"""Using a weapon: which skill it takes, and which abilities count to strike or parry with it."""

import re
from functools import lru_cache

from wfrp_tracker.engine.abilities.ability import Abilities, Tag, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, Engulfs, ShootsWhileEngaged
from wfrp_tracker.engine.abilities.registry import without_duplicates
from wfrp_tracker.engine.abilities.stats import abilities_with, stats_of
from wfrp_tracker.engine.combat.hands import in_hand, melee_weapon
from wfrp_tracker.engine.combat.target_numbers import trained_total
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import size
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import family, squash

PARRY = "Melee (Parry)"
_ENGINEERING, _BLACKPOWDER = "Ranged (Engineering)", "Ranged (Blackpowder)"
# The groups that a weapon's name suggests, the likeliest first. The first name that matches counts.
_GROUPS_BY_NAME = {
    "Ranged": {
        "crossbow": ("crossbow",),
        r"bow\b": ("bow",),
        "sling": ("sling",),
        r"pistol|gun\b|rifle|blunderbuss|musket": ("blackpowder", "engineering"),
        "throw|javelin|spear|knife|axe|rock|bolas": ("throwing",),
    },
    "Melee": {
        "fist|knuckle|unarmed|bare hands": ("brawling", "basic"),
        "lance|cavalry": ("cavalry", "basic"),
        "rapier|foil": ("fencing", "basic"),
        "flail|morning ?star": ("flail", "basic"),
        "main.gauche|sword.?breaker": ("parry", "basic"),
        "halberd|spear|pike|staff|glaive|pole": ("polearm", "basic"),
        "great ?(sword|axe|weapon)|zweih|bastard|warhammer|two.?handed": ("twohanded", "basic"),
        "sword": ("basic", "twohanded", "fencing"),
        "axe|hammer|club|mace|maul|pick": ("basic", "twohanded"),
        "dagger|knife|hand weapon|shield|buckler": ("basic",),
        "bite|claw|talon|horn|tusk|tail|tentacle|hoo[fv]|stomp": ("basic", "brawling"),
    },
}
# These serve for weapons of their own kind, and never for one that is merely called “Weapon”.
_NARROW_SKILLS = (squash("Melee (Cavalry)"), squash(PARRY))


# The skill


def skill_for(combatant: Combatant, weapon: Weapon) -> str:
    """The skill for a weapon: the one that it names, or else the best of those for its group."""
    if weapon.skill:
        return weapon.skill
    own = _skill_of(weapon, weapon.group) if weapon.group else _likeliest_skill(combatant, weapon)
    skills = [own, *_substitute_skills(combatant, weapon)]
    if weapon.group == "engineering" and not trained_total(combatant, own):
        skills.append(_BLACKPOWDER)

    def total(skill: str) -> int:
        trained = trained_total(combatant, skill)
        return trained[1] if trained else -1

    return max(skills, key=total) if len(skills) > 1 else own


def lacks_the_skill(combatant: Combatant, weapon: Weapon) -> bool:
    """Whether the user is trained in other groups, but in none that serves for this weapon."""
    if weapon.skill and trained_total(combatant, weapon.skill):
        return False
    if not (weapon.group and trained_total(combatant, _melee_or_ranged(weapon))):
        return False
    skills = f"{_melee_or_ranged(weapon)} ({weapon.group})", *_substitute_skills(combatant, weapon)
    return not any(trained_total(combatant, each) for each in skills)


def is_for_parrying(weapon: Weapon) -> bool:
    """Whether Melee (Parry) serves for it, as it does for any one-handed Defensive weapon."""
    one_handed = not weapon.ranged and weapon.group not in ("polearm", "twohanded")
    return weapon.group == "parry" or (one_handed and "defensive" in weapon.qualities)


def _melee_or_ranged(weapon: Weapon) -> str:
    return "Ranged" if weapon.ranged else "Melee"


def _substitute_skills(combatant: Combatant, weapon: Weapon) -> tuple[str, ...]:
    """The skills that serve for a weapon as well as that of its own group."""
    if weapon.group in ("blackpowder", "explosives"):
        return (_ENGINEERING,)
    if weapon.group == "cavalry" and "pummel" in weapon.qualities and not combatant.mount:
        return (_skill_of(weapon, "two-handed"),)  # A cavalry hammer, on foot.
    return (PARRY,) if is_for_parrying(weapon) else ()


def _skill_of(weapon: Weapon, group: str) -> str:
    return f"{_melee_or_ranged(weapon)} ({group.title()})"


def _likeliest_skill(combatant: Combatant, weapon: Weapon) -> str:
    """Choose the skill for a weapon that was given no group. It may be one that they lack."""
    kind = _melee_or_ranged(weapon)
    if not trained_total(combatant, kind):
        return kind
    suggested = _groups_suggested_by(kind, weapon.name)
    likely = [_skill_of(weapon, group) for group in suggested or ("basic",)]
    for skill in likely:
        if trained_total(combatant, skill):
            return skill
    if suggested and combatant.profile.weapons:
        return likely[0]
    # No weapon was entered, or only a stat block's “Weapon +7”: it is what they are trained in.
    totals = combatant.profile.skills
    of_its_kind = [name for name in totals if squash(family(name)) == squash(kind)]
    could_serve = [name for name in of_its_kind if squash(name) not in _NARROW_SKILLS]
    return max(could_serve, key=totals.__getitem__, default=likely[0])


@lru_cache(maxsize=256)
def _groups_suggested_by(kind: str, name: str) -> tuple[str, ...]:
    for words, groups in _GROUPS_BY_NAME[kind].items():
        if re.search(words, name.lower()):
            return groups
    return ()


# The abilities that count


class Flaw(Tag):
    """A bad quality, which counts even when its user lacks the weapon's skill."""


class WorksWhileHeld(Tag):
    """The quality helps a parry even from the other hand."""


class CountsForEachHand(WorksWhileHeld):
    """The quality counts twice if both hands hold a weapon that has it."""


def abilities_to_strike(scene: Scene, attack: Attack) -> Abilities:
    """The attacker's abilities, the weapon's qualities, and the qualities that Size lends it."""
    for_size = size.qualities_for(size.steps_for_damage(scene, attack))
    handle, weapon = attack.attacker, attack.weapon
    abilities = abilities_with(scene, handle, weapon, for_size, charged=attack.charges)
    return _as_far_as_skilled(scene, handle, weapon, abilities)


def abilities_to_parry(scene: Scene, handle: str) -> Abilities:
    """The defender's abilities, the parrying weapon's, and those that work from the other hand."""
    stats, weapon = stats_of(scene, handle), melee_weapon(scene, handle)
    own = _as_far_as_skilled(scene, handle, weapon, abilities_with(scene, handle, weapon))
    # Until the GM says what is in hand, every weapon counts as held.
    hands_known = scene[handle].hands_known
    held = [
        quality
        for other in (in_hand(scene, handle) if hands_known else stats.weapons)
        if other is not weapon
        for quality in tagged(stats.of_weapon(other), WorksWhileHeld)
    ]
    if not held:
        return own
    counted_again = tagged(held, CountsForEachHand) if hands_known else []
    counted_once = [each for each in held if each not in counted_again]
    return (*without_duplicates([*own, *counted_once]), *counted_again)


def _as_far_as_skilled(
    scene: Scene, handle: str, weapon: Weapon, abilities: Abilities
) -> Abilities:
    """Leave a weapon only its flaws if its user lacks the skill. A flail is then Dangerous too."""
    if not lacks_the_skill(scene[handle], weapon):
        return abilities
    of_the_weapon = stats_of(scene, handle).of_weapon(weapon)
    qualities = [each for each in of_the_weapon if each.kind == "quality"]
    lost = [quality for quality in qualities if not isinstance(quality, Flaw)]
    kept = tuple(each for each in abilities if each not in lost)
    if weapon.group == "flail" and (flaw := ABILITIES.find("Dangerous", ("quality",))):
        return without_duplicates([*kept, flaw()])
    return kept


def serves_in_melee(scene: Scene, handle: str, weapon: Weapon) -> bool:
    """Whether the weapon can be used while Engaged, as a sword or a Pistol can."""
    if not weapon.ranged:
        return True
    return bool(tagged(stats_of(scene, handle).of_weapon(weapon), ShootsWhileEngaged))


def longest_shot(weapon: Weapon) -> int | None:
    """The most yards that a ranged weapon carries. None for a melee weapon, or if not known."""
    usual = weapon.qualities.get("range") if weapon.ranged else None
    return usual and usual * (3 if has_range_bands(weapon) else 1)


def furthest_aim(scene: Scene, handle: str, weapon: Weapon) -> int | None:
    """The most yards at which its owner can aim a ranged weapon, which may be Breath."""
    for area in tagged(stats_of(scene, handle).of_weapon(weapon), Engulfs):
        return area.reach(scene, handle, weapon)
    return longest_shot(weapon)


def has_range_bands(weapon: Weapon) -> bool:
    """Whether distance modifies the weapon's shots, as it does all but a whip's or a lasso's."""
    return weapon.ranged and weapon.group != "entangling"
