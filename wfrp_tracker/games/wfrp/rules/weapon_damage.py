"""What damage does to a weapon."""

from wfrp_tracker.model.profile import Profile, Weapon

IMPROVISED, _SHIELD = "improvised", "shield"


def after_damage(weapon: Weapon, harm: int, owner: Profile) -> Weapon:
    """The weapon as so many points of damage have left it.

    Each point is 1 less Damage and 1 less Shield, until it is only an improvised weapon.
    """
    if harm and _SHIELD in weapon.qualities:
        qualities = {**weapon.qualities}
        if (left := (qualities.pop(_SHIELD) or 1) - harm) > 0:
            qualities = weapon.qualities | {_SHIELD: left}
        weapon = weapon.but(qualities=qualities)
    if not harm or weapon.damage is None:
        return weapon
    has_sb_in_it = not (weapon.plus_sb or weapon.ranged)
    own_damage = weapon.damage - ((owner.bonus("s") or 0) if has_sb_in_it else 0)
    if harm < own_damage:
        return weapon.but(damage=weapon.damage - harm)
    return weapon.but(damage=1, plus_sb=True, qualities={IMPROVISED: None})
