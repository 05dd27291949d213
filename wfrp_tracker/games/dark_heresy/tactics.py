"""Which of their choices a sensible Dark Heresy fighter picks in the forecast."""

from collections.abc import Iterator, Sequence

from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.attacking import missing_attack_numbers
from wfrp_tracker.engine.combat.places import gap, is_laid_out
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import guns
from wfrp_tracker.games.dark_heresy.rules.conditions import ON_FIRE, PINNED, SNARED, is_down
from wfrp_tracker.games.dark_heresy.rules.fear_and_pinning import (
    FEAR,
    SHOCK,
    FaceFear,
    fears_to_face,
    has_tested,
    shocks_of,
)
from wfrp_tracker.games.dark_heresy.rules.movement import REACH
from wfrp_tracker.games.dark_heresy.rules.turn_tests import PANIC_AT_FIRE, RollTurnTest
from wfrp_tracker.games.dark_heresy.turn import DarkHeresyTurn
from wfrp_tracker.games.shared.tactics import Fighter, Tactics, attempt, points_held
from wfrp_tracker.model.profile import Weapon

# What the forecast tells the GM of how it plays.
_ABOUT = (
    "Each attacks once a turn, aimed or in their best burst, or manifests their best damaging power"
    " if that does more. Every reaction is used. Fear, Pinning, abilities and effects count. A PC"
    " rerolls failures while Fate lasts. With places, each shoots if they can, or else closes in"
    " and charges. The Unconscious are down. Where you have no table, the tracker's own is used."
)


def _take_turn(fighter: Fighter) -> None:
    """Make the Tests that open a turn, act, and then test against Pinning."""
    scene, combatant = fighter.scene, fighter.combatant
    who = (combatant.handle,)
    if shocks_of(scene, combatant.handle):
        attempt(scene, RollTurnTest(who, SHOCK))
    if ON_FIRE in combatant.conditions and SNARED not in combatant.conditions:
        attempt(scene, RollTurnTest(who, PANIC_AT_FIRE))
    if (turn := _turn(fighter)).can_act:
        _act(fighter, turn)
    if PINNED in fighter.combatant.conditions and not is_down(fighter.combatant):
        attempt(scene, RollTurnTest(who, PINNED))


def _turn(fighter: Fighter) -> DarkHeresyTurn:
    """What is left of the fighter's turn, which must be asked anew after each action."""
    return DarkHeresyTurn(fighter.scene, fighter.combatant)


def _act(fighter: Fighter, turn: DarkHeresyTurn) -> None:
    """Do the first that applies: get free, flee, manifest, see to the gun, or stand and attack."""
    if struggle := next(turn.struggles(), None):
        fighter.takes(struggle)
    elif fighter.takes_one_of(turn.flight()) or _manifest(fighter, turn):
        return
    elif not fighter.takes_one_of(_ways_to_ready_the_gun(turn)):
        if fighter.takes_one_of(turn.stand_up()):
            turn = _turn(fighter)
        if turn.can_act and not _attack(fighter, turn):
            fighter.takes_one_of(_turn(fighter).approaches(fighter.scene[fighter.target]))


def _manifest(fighter: Fighter, turn: DarkHeresyTurn) -> bool:
    """Use the power that the fighter prefers to their weapons, and return whether they could."""
    return any(
        fighter.casts(choice, power)
        for power in turn.actor.profile.spells
        if power.name == fighter.spell
        for choice in turn.manifest(power, fighter.scene[fighter.target])
    )


def _ways_to_ready_the_gun(turn: DarkHeresyTurn) -> Iterator[Choice]:
    """The choices to reload or clear the likeliest weapon, if it needs that and could then fire."""
    if not turn.weapons:
        return
    gun = turn.weapons[0]
    if turn.is_out_of_action(gun) and not guns.is_too_long_for_melee(turn.scene, turn.handle, gun):
        yield from turn.reloads([gun])
        yield from turn.basic_actions(["unjam"], None)


def _attack(fighter: Fighter, turn: DarkHeresyTurn) -> bool:
    """Take the likeliest attack, and return whether there was one.

    It is a full action if the weapon has a better one, or else aimed, unless it takes a move.
    """
    target = fighter.scene[fighter.target]
    for choice in turn.attacks(target):
        if not choice.weapon:
            continue
        if choice.weapon.ranged or (gap(turn.actor, target) or 0) <= REACH:
            if fighter.takes_one_of(_full_attacks(fighter, turn, choice.weapon)):
                return True
            if turn.has_a_full_action:
                fighter.takes(turn.aim("half"))
        if fighter.takes(choice):
            return True
        turn = _turn(fighter)
    return False


def _full_attacks(fighter: Fighter, turn: DarkHeresyTurn, weapon: Weapon) -> list[Choice]:
    """A gun's bursts, or the talents that give several blows, with the most attacks first."""
    target = fighter.scene[fighter.target]
    if weapon.ranged:
        return list(turn.bursts(target, weapon))[::-1]
    talents = sorted(fighter.abilities_played("word"), key=lambda talent: -talent.tests_of_its_own)
    return list(turn.uses_of(talents, target))


def _fear_tests(scene: Scene, newcomers: Sequence[str]) -> Iterator[Action]:
    """One Fear Test for each who meets a source of Fear, against the worst."""
    for fear in sorted(fears_to_face(scene, newcomers), key=lambda fear: -fear.rating):
        for victim in fear.victims:
            if not has_tested(scene[victim], FEAR):
                yield FaceFear((victim,), fear.rating)


def _missing_numbers(scene: Scene, handle: str) -> list[str]:
    """The names of the numbers without which the forecast cannot play the combatant."""
    missing = missing_attack_numbers(scene, handle)
    return missing if "ag" in stats_of(scene, handle).scores else [*missing, "Ag"]


def _left_out(scene: Scene) -> list[str]:
    """What could matter in this fight, and the forecast does not play."""
    left_out = ["burning Fate"] if points_held(scene, "fate") else []
    for handle in scene.fighting():
        stats = stats_of(scene, handle)
        if "s" not in stats.scores and all(weapon.ranged for weapon in stats.weapons):
            left_out.append(f"{scene[handle].name}'s fists (S not known)")
    left_out += ["taking cover", "suppression"]
    return left_out if is_laid_out(scene.encounter) else [*left_out, "charges"]


TACTICS = Tactics(_ABOUT, _missing_numbers, _fear_tests, _take_turn, _left_out)
