"""Initiative, and what happens as combatants join and as a fight starts and ends."""

from collections.abc import Sequence

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Question, ask
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage, aftermath, healing, psychology
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.magic import channelling
from wfrp_tracker.games.wfrp.rules.size import full_wounds
from wfrp_tracker.games.wfrp.rules.skill_tests import judge
from wfrp_tracker.model.encounter import Combatant


class InitiativeBonus(Question):
    """What the owner adds to Initiative, for the order alone."""

    points: int = 0


def initiative_die(scene: Scene) -> int:
    """The sides of the die that each rolls for their place in the order; 0 if there is none."""
    return {"d10": 10, "bonus": 10, "sl": 100}.get(scene.option("initiative"), 0)


def initiative(scene: Scene, combatant: Combatant) -> int | None:
    """The number that places a combatant in the order. None if it is not known yet."""
    method, die = scene.option("initiative"), combatant.initiative_die
    if method == "sl" and isinstance(die, str):
        # The player called out an SL, and not a roll.
        return int(die)
    score = combatant.profile.characteristics.get("i")
    if score is None:
        return None
    # The order rests on the printed scores, so that no effect moves anyone in it.
    printed = [ability for ability in abilities_of(scene, combatant.handle) if not ability.lent]
    score += ask(InitiativeBonus(), printed).points

    if method == "fixed":
        return score
    if not isinstance(die, int):
        return None
    if method == "sl":
        return judge(scene).result(TestTarget(combatant.handle, "", score, ""), die).sl
    if method == "d10":
        return die + score
    initiative_bonus, agility_bonus = score // 10, combatant.profile.bonus("ag") or 0
    return die + initiative_bonus + agility_bonus


def joined(scene: Scene, handles: Sequence[str]) -> None:
    """Work out any missing Wounds for the newcomers, and say who must test for Fear."""
    for handle in handles:
        profile = scene[handle].profile
        if "fate" in profile.points and "fortune" not in profile.points | scene[handle].points:
            who = scene.encounter.word_for(handle)
            scene.warn(handle, f"has Fate but no Fortune: “refill {who}” gives as much.")
        needs_wounds = edition(scene).size_matters and profile.max_wounds is None
        if needs_wounds and (wounds := full_wounds(profile)):
            lost = min(scene[handle].lost, wounds)
            scene.change(handle, profile=profile.but(max_wounds=wounds), lost=lost)
    if scene.encounter.under_way and edition(scene).psychology:
        psychology.announce_dread(scene, handles)


def fight_started(scene: Scene) -> None:
    """Allow healing afresh, and say who must test for Fear."""
    for handle in scene.encounter.order:
        healing.allow_healing_again(scene, handle)
    if edition(scene).psychology:
        psychology.announce_dread(scene, scene.encounter.order)


def fight_ended(scene: Scene) -> None:
    """Clear all that lasts only for a fight: Advantage, Fear, channelling and stances.

    Note the Tests that it leaves for the aftermath.
    """
    aftermath.warn_of_foes_who_will_rise(scene)
    tests_left = aftermath.tests_left_by_the_fight(scene)
    scene.change_encounter(pools={})
    for handle in scene.encounter.order:
        scene.change(handle, advantage=0, fears=())
        healing.allow_healing_again(scene, handle)
        channelling.let_go(scene, handle, "the fight is over")
        memory.forget(scene, handle, "round")
        memory.forget(scene, handle, "fight")
        for what, value in tests_left.get(handle, {}).items():
            memory.remember(scene, handle, "fight", what, value)
        for mark in (advantage.GAINED, *ABILITIES.stances):
            scene.mark(handle, mark, 0)
