"""How a Dark Heresy combatant plays a turn in the forecast."""

from collections.abc import Sequence
from contextlib import suppress

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Lacking
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.attack import lacks_to_attack
from wfrp_tracker.rules.dark_heresy import actions, guns, nerve
from wfrp_tracker.rules.dark_heresy.attack import make_attacks
from wfrp_tracker.rules.dark_heresy.data import ON_FIRE, PINNED, SNARED, is_full_game
from wfrp_tracker.rules.dark_heresy.injury import helpless
from wfrp_tracker.rules.dark_heresy.powers import PHENOMENA, Manifest
from wfrp_tracker.rules.hands import choose_weapon
from wfrp_tracker.rules.policy import Policy, Turn, has_casters, others_hit, points_held, to_play
from wfrp_tracker.rules.rulebook import PRONE, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene

_ABOUT = (
    "Each attacks once a turn, aimed or in their best burst, or manifests their best damaging power"
    " if that does more. Every reaction is used. Fear, Pinning, abilities and effects count. A PC"
    " rerolls failures while Fate lasts. The Unconscious are down."
)


def is_down(combatant: Combatant) -> bool:
    return combatant.status != "in" or UNCONSCIOUS in combatant.conditions


def _lacks(scene: Scene, handle: str) -> list[str]:
    agile = "ag" in numbers_of(scene, handle).scores
    return lacks_to_attack(scene, handle) + ([] if agile else ["Ag"])


def _confront(scene: Scene, newcomers: Sequence[str]) -> None:
    """Each tests once, against the worst."""
    meetings = sorted(nerve.who_must_test(scene, newcomers), key=lambda each: -each[1])
    for _, rating, victims in meetings:
        for victim in victims:
            if not nerve.has_tested(scene[victim], nerve.FEAR):
                with suppress(Lacking):
                    nerve.Frighten((victim,), rating).carry_out(scene)


def _take_turn(scene: Scene, turn: Turn) -> None:
    who, held = turn.who, scene[turn.who].conditions
    if scene[who].effects and nerve.shocks_of(scene, who):
        nerve.roll_in_the_turn(scene, who, nerve.SHOCK)
    if SNARED in held or ON_FIRE in held:
        nerve.roll_in_the_turn(scene, who, SNARED if SNARED in held else nerve.ABLAZE)
    if actions.halves_left(scene, who) > 0 and not helpless(scene[who]):
        if turn.spell:
            Manifest(who, turn.spell, targets=turn.caught).carry_out(scene)
            scene.change(who, last_target=turn.target)
        else:
            _attack(scene, turn)
    if PINNED in scene[who].conditions and not is_down(scene[who]):
        nerve.roll_in_the_turn(scene, who, PINNED)


def _attack(scene: Scene, turn: Turn) -> None:
    who, combatant = turn.who, scene[turn.who]
    weapon = choose_weapon(scene, who, lambda each: not (combatant.engaged and each.ranged))
    if guns.why_not_fire(scene, who, weapon):
        return
    if guns.jammed(weapon) in combatant.marks and is_full_game(scene):
        guns.unjam(scene, who)
        return
    if guns.rounds_left(combatant, weapon) == 0 or guns.jammed(weapon) in combatant.marks:
        guns.reload(scene, who, weapon.name)
        return
    if PRONE in combatant.conditions:
        actions.stand(scene, who)
    words = [next((mode for mode in ("auto", "semi") if weapon.qualities.get(mode)), "aimed")]
    if actions.halves_left(scene, who) < 2:
        words = []
    elif not weapon.ranged and (talents := to_play(scene, turn, "word")):
        words = [*max(talents, key=lambda each: each.tests_of_its_own).words]
    also = others_hit(scene, turn, weapon)
    make_attacks(scene, Attack(who, turn.target, weapon, frozenset(words), also=also))


def _left_out(scene: Scene) -> list[str]:
    found = ["burning Fate"] if points_held(scene, "fate") else []
    if any(nerve.who_must_test(scene, scene.fighting())) and nerve.SHOCK not in scene.tables:
        found.append("what Fear does (no Shock table)")
    if has_casters(scene) and PHENOMENA not in scene.tables:
        found.append("Phenomena (no table)")
    if is_full_game(scene) and "impact-body" not in scene.tables:
        found.append("what Critical damage does (no table)")
    return [*found, "taking cover", "suppression", "charges"]


POLICY = Policy(_ABOUT, _lacks, _confront, _take_turn, _left_out)
