"""How a WFRP combatant plays a turn in the forecast."""

from functools import partial

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.attack import lacks_to_attack
from wfrp_tracker.rules.d100 import Attempt
from wfrp_tracker.rules.hands import first_that
from wfrp_tracker.rules.rulebook import ENTANGLED, PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.targets import trained_total
from wfrp_tracker.rules.wfrp import loading
from wfrp_tracker.rules.wfrp.attack import make_attack, serves_in_melee
from wfrp_tracker.rules.wfrp.condition_table import ABLAZE, BROKEN
from wfrp_tracker.rules.wfrp.recovery import recover, stand

POLICY = (
    "Everyone attacks once a turn with what is in hand, or when Engaged the first weapon that"
    " serves, and takes the better defence. Guns are reloaded. Effects, and abilities that apply"
    " themselves, count."
    " The Prone stand first. The Ablaze and Entangled try"
    " to get free instead; the Stunned and Broken do nothing. At 0 Wounds one is down, and is"
    " left alone, so few die without your Critical tables. Left out: spells, free attacks,"
    " abilities that are actions, Fortune, Fate,"
    " Resolve, deflecting, charges, range, healing and running away."
)


def is_down(combatant: Combatant) -> bool:
    full = combatant.profile.max_wounds
    return combatant.status != "in" or combatant.lost == full or UNCONSCIOUS in combatant.conditions


def lacks(scene: Scene, handle: str) -> list[str]:
    skills = {"ws": "Melee", "bs": "Ranged"}
    trained = (key for key, skill in skills.items() if trained_total(scene[handle], skill))
    return lacks_to_attack(scene, handle, trained)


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
    wishes = [partial(serves_in_melee, scene, handle)] if combatant.engaged else []
    weapon = first_that(scene, handle, *wishes)
    if combatant.marks and weapon.name in loading.unloaded(combatant):
        loading.reload(scene, handle, weapon)
    else:
        make_attack(scene, Attack(handle, target, weapon))
