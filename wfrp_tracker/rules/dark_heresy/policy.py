"""How a Dark Heresy combatant plays a turn in the forecast."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules.attack import Attack, lacks_to_attack, weapon_to_use
from wfrp_tracker.rules.dark_heresy import actions
from wfrp_tracker.rules.dark_heresy.attack import make_attack
from wfrp_tracker.rules.rulebook import PRONE, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene

POLICY = (
    "Everyone attacks once a turn with their first weapon, or their first melee weapon when"
    " Engaged. A gun fires its best burst, and a single blow or shot follows a half action of aim."
    " An empty or jammed gun is reloaded. The Prone stand first. Every reaction is used. The"
    " Unconscious are left alone. Left out: powers, Fate, cover, range, healing and running away."
)


def is_down(combatant: Combatant) -> bool:
    return combatant.status != "in" or UNCONSCIOUS in combatant.conditions


def lacks(combatant: Combatant) -> list[str]:
    known = combatant.profile.characteristics.keys()
    return lacks_to_attack(combatant, combatant.profile.weapons, known) + ["Ag"] * (
        "ag" not in known
    )


def take_turn(scene: Scene, handle: str, target: str) -> None:
    combatant = scene[handle]
    weapon = weapon_to_use(combatant.profile.weapons, bool(combatant.engaged))
    if actions.rounds_left(combatant, weapon) == 0 or actions.jammed(weapon) in combatant.marks:
        actions.reload(scene, handle)
        return
    words = [next((mode for mode in ("auto", "semi") if weapon.qualities.get(mode)), "aimed")]
    if PRONE in combatant.conditions:
        actions.stand(scene, handle)
        words = []
    make_attack(scene, Attack(handle, target, weapon, frozenset(words)))
