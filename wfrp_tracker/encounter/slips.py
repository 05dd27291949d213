"""Warning of what was probably not meant, as someone joins or gets a weapon."""

import re
from collections.abc import Iterable

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import fold, listed, near, quoted
from wfrp_tracker.rules.abilities.registry import OF_A_WEAPON, registry_of
from wfrp_tracker.rules.scene import Scene

_TAG_MEANT = {"full": "auto", "fullauto": "auto", "semiauto": "semi", "burst": "semi"}


def warn_of_odd_weapons(scene: Scene, whose: str, weapons: Iterable[Weapon]) -> None:
    known = registry_of(scene.rules.game)
    for weapon in weapons:
        if not weapon.ranged and weapon.sounds_ranged:
            line = f"set {whose} weapon={weapon.but(ranged=True).as_typed}"
            scene.warn("", f"{weapon.name} counts as a melee weapon. To shoot it: {line}")
        for word in (each for each in weapon.qualities if not known.find(each, OF_A_WEAPON)):
            names = (each.name.lower() for each in known if each.kind == "quality")
            close = _TAG_MEANT.get(word) or listed(near(word, names), "or")
            hint = f" Did you mean {close}?" if close else ""
            idle = f"does nothing for the {weapon.name}"
            scene.warn("", f"{quoted(word)} is no known quality, and {idle}.{hint}")


def warn_of_slips(scene: Scene, model: Combatant) -> None:
    alike = (c for c in scene.encounter.in_order if c.profile.weapons == model.profile.weapons)
    whose = ",".join(scene.encounter.word_for(each.handle) for each in alike)
    warn_of_odd_weapons(scene, whose, model.profile.weapons)
    sounds_secret = re.search(r"\b(secret|hidden|invisible|unseen)\b", fold(model.name))
    if sounds_secret and not (model.secret or model.alias):
        scene.warn("", f"The players see {quoted(model.name)}. To hide it, end the line: secret")
