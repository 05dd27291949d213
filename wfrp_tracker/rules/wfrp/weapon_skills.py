"""Which Melee or Ranged skill a combatant uses for a weapon."""

import re
from functools import lru_cache

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.rules.targets import trained_total

PARRY = "Melee (Parry)"
_ENGINEERING, _BLACKPOWDER = "Ranged (Engineering)", "Ranged (Blackpowder)"
# For a weapon that was given no group. The first that matches its name counts.
_GROUPS_BY_NAME = {
    "crossbow": "crossbow",
    "bow": r"bow\b",
    "sling": "sling",
    "blackpowder": r"pistol|gun\b|rifle|blunderbuss|musket",
    "throwing": "throw|javelin",
    "brawling": "fist|knuckle|unarmed|bare hands",
    "cavalry": "lance|cavalry",
    "fencing": "rapier|foil",
    "flail": "flail|morning ?star",
    "parry": "main.gauche|sword.?breaker",
    "polearm": "halberd|spear|pike|staff|glaive|pole",
    "twohanded": "great ?(sword|axe|weapon)|zweih|bastard|warhammer|two.?handed",
}


def skill_for(combatant: Combatant, weapon: Weapon) -> str:
    """The skill that it names; else that of its group, or another that serves and is higher."""
    if weapon.skill:
        return weapon.skill
    kind = _kind(weapon)
    own = f"{kind} ({weapon.group.title()})" if weapon.group else kind
    if not combatant.profile.skills:
        return own
    if not weapon.group:
        likely = (f"{kind} ({group.title()})" for group in _likely_groups(weapon.name))
        own = next((each for each in likely if trained_total(combatant, each)), kind)
    skills = [own, *_others_that_serve(weapon)]
    if weapon.group == "engineering" and not trained_total(combatant, own):
        skills.append(_BLACKPOWDER)
    return max(skills, key=lambda each: (trained_total(combatant, each) or ("", -1))[1])


def lacks_the_skill(combatant: Combatant, weapon: Weapon) -> bool:
    """Whether they list other groups, but no skill that gives this weapon its qualities."""
    if weapon.skill and trained_total(combatant, weapon.skill):
        return False
    if not (weapon.group and trained_total(combatant, _kind(weapon))):
        return False
    skills = f"{_kind(weapon)} ({weapon.group})", *_others_that_serve(weapon)
    return not any(trained_total(combatant, each) for each in skills)


def is_for_parrying(weapon: Weapon) -> bool:
    """Whether Melee (Parry) serves for it, as it does for any one-handed Defensive weapon."""
    one_handed = not weapon.ranged and weapon.group not in ("polearm", "twohanded")
    return weapon.group == "parry" or (one_handed and "defensive" in weapon.qualities)


def _kind(weapon: Weapon) -> str:
    return "Ranged" if weapon.ranged else "Melee"


def _others_that_serve(weapon: Weapon) -> tuple[str, ...]:
    if weapon.group in ("blackpowder", "explosives"):
        return (_ENGINEERING,)
    return (PARRY,) if is_for_parrying(weapon) else ()


@lru_cache(maxsize=256)
def _likely_groups(name: str) -> tuple[str, ...]:
    named = (group for group, words in _GROUPS_BY_NAME.items() if re.search(words, name.lower()))
    return next(named, "basic"), "basic"
