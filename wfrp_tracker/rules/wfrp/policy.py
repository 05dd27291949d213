"""How a WFRP combatant plays a turn in the forecast."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules.attack import Attack, lacks_to_attack, weapon_to_use
from wfrp_tracker.rules.d100 import Attempt, trained_total
from wfrp_tracker.rules.rulebook import PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp.attack import make_attack
from wfrp_tracker.rules.wfrp.condition_table import ABLAZE, BROKEN, ENTANGLED
from wfrp_tracker.rules.wfrp.qualities import weapons_of
from wfrp_tracker.rules.wfrp.recovery import recover, stand

POLICY = (
    "Everyone attacks once a turn with their first weapon, or their first melee weapon when"
    " Engaged, and takes the better defence. The Prone stand first. The Ablaze and Entangled try"
    " to get free instead; the Stunned and Broken do nothing. At 0 Wounds one is down, and is"
    " left alone, so few die without your Critical tables. Left out: spells, Fortune, Fate,"
    " Resolve, deflecting, charges, range, healing and running away."
)


def is_down(combatant: Combatant) -> bool:
    full = combatant.profile.max_wounds
    return combatant.status != "in" or combatant.lost == full or UNCONSCIOUS in combatant.conditions


def lacks(combatant: Combatant) -> list[str]:
    trained = {
        key for key, skill in (("ws", "Melee"), ("bs", "Ranged")) if trained_total(combatant, skill)
    }
    return lacks_to_attack(
        combatant, weapons_of(combatant), {*trained, *combatant.profile.characteristics}
    )


def take_turn(scene: Scene, handle: str, target: str) -> None:
    combatant = scene[handle]
    if conditions := combatant.conditions:
        if conditions.keys() & {STUNNED, BROKEN, SURPRISED}:
            return
        if PRONE in conditions:
            stand(scene, handle)
        for condition, characteristic in ((ABLAZE, "ag"), (ENTANGLED, "s")):
            known = characteristic in combatant.profile.characteristics
            if known and condition in conditions and condition in scene.rules.conditions:
                recover(scene, handle, condition, Attempt(handle, ""))
                return
    weapon = weapon_to_use(weapons_of(combatant), bool(combatant.engaged))
    make_attack(scene, Attack(handle, target, weapon))
