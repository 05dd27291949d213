"""How a Dark Heresy combatant plays a turn in the forecast."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.attack import lacks_to_attack
from wfrp_tracker.rules.dark_heresy import actions, guns, nerve
from wfrp_tracker.rules.dark_heresy.attack import make_attack
from wfrp_tracker.rules.dark_heresy.data import ON_FIRE, SNARED, is_full_game
from wfrp_tracker.rules.hands import first_that
from wfrp_tracker.rules.rulebook import PRONE, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene

POLICY = (
    "Everyone attacks once a turn with what is in hand, or their first melee weapon when"
    " Engaged. A gun fires its best burst, and a single blow or shot follows a half action of aim."
    " An empty or jammed gun is reloaded. The Prone stand first. Every reaction is used. The"
    " Unconscious are left alone. Left out: powers, Fate, other actions, range, healing and"
    " running away."
)


def is_down(combatant: Combatant) -> bool:
    return combatant.status != "in" or UNCONSCIOUS in combatant.conditions


def lacks(scene: Scene, handle: str) -> list[str]:
    agile = "ag" in numbers_of(scene, handle).scores
    return lacks_to_attack(scene, handle) + ([] if agile else ["Ag"])


def take_turn(scene: Scene, handle: str, target: str) -> None:
    combatant = scene[handle]
    weapon = first_that(scene, handle, lambda each: not (combatant.engaged and each.ranged))
    if SNARED in combatant.conditions or ON_FIRE in combatant.conditions:
        nerve.roll_in_the_turn(
            scene, handle, SNARED if SNARED in combatant.conditions else nerve.ABLAZE
        )
    if actions.halves_left(scene, handle) <= 0 or guns.why_not_fire(scene, handle, weapon):
        return
    if guns.jammed(weapon) in combatant.marks and is_full_game(scene):
        guns.unjam(scene, handle)
        return
    if guns.rounds_left(combatant, weapon) == 0 or guns.jammed(weapon) in combatant.marks:
        guns.reload(scene, handle, weapon.name)
        return
    words = [next((mode for mode in ("auto", "semi") if weapon.qualities.get(mode)), "aimed")]
    if PRONE in combatant.conditions:
        actions.stand(scene, handle)
    if actions.halves_left(scene, handle) < 2:
        words = []
    make_attack(scene, Attack(handle, target, weapon, frozenset(words)))
