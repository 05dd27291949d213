"""How a WFRP combatant plays a turn in the forecast."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.rules.attacking import Attack
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.testing import Attempt, trained_total
from wfrp_tracker.rules.wfrp.attack import make_attack
from wfrp_tracker.rules.wfrp.qualities import weapons_of
from wfrp_tracker.rules.wfrp.recovery import recover, stand

POLICY = (
    "Everyone attacks once a turn with their first weapon, or their first melee weapon when"
    " Engaged, and takes the better defence. The Prone stand first. The Ablaze and Entangled try"
    " to get free instead; the Stunned and Broken do nothing. At 0 Wounds one is down, and is"
    " left alone. Left out: spells, Fortune, Fate, Resolve, deflecting, charges, range, healing"
    " and running away."
)


def is_down(combatant: Combatant) -> bool:
    full = combatant.profile.max_wounds
    return (
        combatant.status != "in" or combatant.lost == full or "unconscious" in combatant.conditions
    )


def lacks(combatant: Combatant) -> list[str]:
    profile, weapons = combatant.profile, weapons_of(combatant)

    def can_use(skill: str, characteristic: str) -> bool:
        return bool(trained_total(combatant, skill)) or characteristic in profile.characteristics

    used = [_weapon(combatant, engaged) for engaged in (False, True)] if weapons else []
    needs = {
        "Wounds": profile.max_wounds is not None,
        "T": "t" in profile.characteristics,
        "WS": can_use("Melee", "ws"),
        "BS": can_use("Ranged", "bs") or not any(each.ranged for each in used),
        "a weapon's Damage": bool(used) and all(each.damage is not None for each in used),
        "S": "s" in profile.characteristics or not any(each.plus_sb for each in used),
    }
    return [what for what, known in needs.items() if not known]


def _weapon(combatant: Combatant, engaged: bool) -> Weapon:
    weapons = weapons_of(combatant)
    return next((each for each in weapons if not (engaged and each.ranged)), weapons[0])


def take_turn(scene: Scene, handle: str, target: str) -> None:
    combatant = scene[handle]
    if conditions := combatant.conditions:
        if conditions.keys() & {"stunned", "broken", "surprised"}:
            return
        if "prone" in conditions:
            stand(scene, handle)
        for condition, characteristic in (("ablaze", "ag"), ("entangled", "s")):
            known = characteristic in combatant.profile.characteristics
            if known and condition in conditions and condition in scene.rules.conditions:
                recover(scene, handle, condition, Attempt(handle, ""))
                return
    make_attack(scene, Attack(handle, target, _weapon(combatant, bool(combatant.engaged))))
