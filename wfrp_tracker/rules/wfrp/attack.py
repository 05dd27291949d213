"""Declaring and rolling an attack."""

from collections.abc import Callable, Mapping
from functools import partial

from wfrp_tracker.model.events import Attacked
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules import memory
from wfrp_tracker.rules.abilities.attack import Attack, AttackWord
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, abilities_with, act
from wfrp_tracker.rules.abilities.numbers import need_bonus, numbers_of
from wfrp_tracker.rules.abilities.registry import registry_of
from wfrp_tracker.rules.attack import DeclaredAttack, check_parties, weapon_damage
from wfrp_tracker.rules.d100 import chance_to_pass, foresee, must_know
from wfrp_tracker.rules.engagement import can_be_engaged, disengage
from wfrp_tracker.rules.hands import take_in_hand
from wfrp_tracker.rules.rulebook import STUNNED, SURPRISED
from wfrp_tracker.rules.scene import DiceDue, Facing, Scene
from wfrp_tracker.rules.targets import trained_total
from wfrp_tracker.rules.wfrp import advantage, free_attacks, gear, loading, psychology
from wfrp_tracker.rules.wfrp.area_attack import attack_an_area
from wfrp_tracker.rules.wfrp.attack_outcome import Rolls, settle
from wfrp_tracker.rules.wfrp.attack_plan import (
    Plan,
    abilities_to_parry,
    abilities_to_strike,
    plan_attack,
)
from wfrp_tracker.rules.wfrp.blows import likely_wounds
from wfrp_tracker.rules.wfrp.condition_table import BROKEN
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.opposed_tests import oppose, oppose_with
from wfrp_tracker.rules.wfrp.situation import ATTACK_WORDS
from wfrp_tracker.rules.wfrp.skill_tests import judge
from wfrp_tracker.rules.wfrp.weapon_skills import lacks_the_skill, skill_for

# Attacks that leave in hand whatever was there.
_IN_PASSING = frozenset({"free", "offhand", "fleeing"})
_SHOT_UNTRAINED = ("crossbow", "throwing")


class MakeAttack(DeclaredAttack, kind="wfrp.attack"):
    def known_words(self) -> Mapping[str, AttackWord]:
        return ATTACK_WORDS | registry_of("wfrp").words

    def weapon_preferences(self, scene: Scene, attacker: str) -> list[Callable[[Weapon], bool]]:
        preferences: list[Callable[[Weapon], bool]] = []
        if "free" in self.words:
            preferences += [partial(self._is_free, scene, attacker, sure) for sure in (False, True)]
        if scene[attacker].engaged:
            preferences.append(partial(serves_in_melee, scene, attacker))
        if "charge" not in self.words or scene[attacker].engaged:
            preferences.append(lambda weapon: not gear.is_for_charging(scene, attacker, weapon))
        return preferences

    def _is_free(self, scene: Scene, attacker: str, sure: bool, weapon: Weapon) -> bool:
        grant = free_attacks.grant_for(scene, Attack(attacker, self.target, weapon))
        return grant is not None and not (sure and grant.doubt)

    def make(self, scene: Scene, attack: Attack) -> object:
        return make_attack(scene, attack)


def serves_in_melee(scene: Scene, handle: str, weapon: Weapon) -> bool:
    if not weapon.ranged:
        return True
    return any(each.shoots_while_engaged for each in numbers_of(scene, handle).of_weapon(weapon))


def make_attack(scene: Scene, attack: Attack) -> bool:
    """Plan, roll and settle. Return whether it hit."""
    if not scene.quiet:
        _check(scene, attack)
    if attack.charges and not psychology.dares_to_approach(scene, attack.attacker, attack.target):
        # A mob is Engaged before its first blow.
        disengage(scene, attack.attacker)
        return False
    scene.begin_exchange()
    before = scene.checkpoint()
    qualities = numbers_of(scene, attack.attacker).of_weapon(attack.weapon)
    attack = _before_the_roll(scene, attack, qualities)
    if qualities and any(each.area == "dodged" for each in qualities):
        return attack_an_area(scene, attack)
    if not _may_go_on(scene, attack):
        return False
    plan, told = plan_attack(scene, attack), len(scene.events)
    if not scene.quiet:
        scene.facing = Facing(attack.attacker, attack.target, gear.as_it_strikes(scene, attack))
    try:
        rolls = _roll(scene, plan)
    except DiceDue:
        shown = gear.as_it_strikes(scene, attack)
        scene.facing = Facing(attack.attacker, attack.target, shown, likely_wounds(scene, plan))
        raise
    if rolls.defence and not rolls.winner and not edition(scene).draws_go_to_skill:
        the_draw = scene.events[told:]
        scene.restore(before)
        scene.events += the_draw
        scene.emit(Attacked(attack.attacker, attack.target, attack.weapon.name))
        return False
    return settle(scene, plan, rolls)


def _check(scene: Scene, attack: Attack) -> None:
    check_parties(scene, attack)
    if scene.dice.peek(attack.attacker, "roll") is None and not attack.seizes:
        # Asked for now: to refuse only the rolls that hit would load the dice.
        weapon_damage(scene, attack.attacker, attack.weapon)
        need_bonus(scene, attack.target, "t")


def _before_the_roll(scene: Scene, attack: Attack, qualities: Abilities) -> Attack:
    attacker, weapon = attack.attacker, attack.weapon
    if qualities and weapon in numbers_of(scene, attacker).special_attacks:
        attack = attack._replace(words=attack.words | {"free"})
    if not scene.quiet:
        _warn_of_slips(scene, attack)
    if attack.words or attack.also:
        _check_the_words(scene, attack, qualities)
    if charges := attack.charges:
        memory.remember(scene, attacker, "round", free_attacks.CHARGED)
    if "free" in attack.words and not attack.granted:
        attack = free_attacks.pay_for(scene, attack)
    elif scene[attacker].marks:
        loading.interrupt(scene, attacker)
    if "deathblow" in attack.words:
        free_attacks.deal_a_deathblow(scene, attack)
    if attack.words.isdisjoint(_IN_PASSING):
        if not attack.granted:
            free_attacks.spend_the_action(scene, attacker)
        if not attack.seizes:
            take_in_hand(scene, attacker, weapon)
    if qualities and weapon.ranged:
        loading.fire(scene, attacker, weapon)
    if charges and not advantage.pooled(scene):
        advantage.gain(scene, attacker, "charge")
    if STUNNED in scene[attack.target].conditions and not (
        weapon.ranged or advantage.pooled(scene)
    ):
        advantage.gain(scene, attacker, "Stunned target")
    if own := abilities_with(scene, attacker, weapon):
        act(scene, attacker, own, "before_attacking", scene, attack)
    return attack


def _may_go_on(scene: Scene, attack: Attack) -> bool:
    """The target may get a blow in first."""
    if theirs := abilities_of(scene, attack.target):
        told = len(scene.events)
        act(scene, attack.target, theirs, "before_defending", scene, attack)
        if len(scene.events) > told:
            scene.begin_exchange()
        return can_be_engaged(scene[attack.attacker]) and scene[attack.target].status == "in"
    return True


def _warn_of_slips(scene: Scene, attack: Attack) -> None:
    attacker, weapon, words = attack.attacker, attack.weapon, attack.words
    for condition in (STUNNED, SURPRISED, BROKEN):
        if condition in scene[attacker].conditions:
            bars = scene.rules.conditions[condition].bars
            scene.warn(attacker, f"attacks although {condition.title()} ({bars}).")
    if attack.was_engaged and not serves_in_melee(scene, attacker, weapon):
        scene.warn(attacker, "shoots while Engaged, which takes a Pistol.")
    if "aimed" in words and not weapon.ranged:
        scene.warn(attacker, "gains nothing by aiming, which helps only shots.")
    if "charge" in words and attack.was_engaged:
        scene.warn(attacker, "earns nothing for a charge while Engaged.")
    untrained = weapon.ranged and lacks_the_skill(scene[attacker], weapon)
    untrained = untrained and not trained_total(scene[attacker], skill_for(scene[attacker], weapon))
    if untrained and weapon.group not in _SHOT_UNTRAINED:
        scene.warn(attacker, f"shoots without the skill for a {weapon.group} weapon.")


def _check_the_words(scene: Scene, attack: Attack, qualities: Abilities) -> None:
    registry = registry_of("wfrp")
    names = [scene[each].name for each in (attack.attacker, attack.target)]
    said = sorted(attack.words & registry.words.keys())
    for word in said:
        owner = registry.owners_of_words[word]
        held = abilities_to_strike(scene, attack) + abilities_to_parry(scene, attack.target)
        if not any(isinstance(each, owner) for each in held):
            raise Refusal(
                f"“{word}” takes {owner.name}, which neither {' nor '.join(names)} has here."
            )
    spreads = any(each.area for each in qualities)
    if attack.also and not (spreads or any(registry.words[word].second_target for word in said)):
        raise Refusal(f"{attack.weapon.name} hits one target: it has no Blast, and covers no area.")


def _roll(scene: Scene, plan: Plan) -> Rolls:
    offence, ranged = plan.offence, plan.attack.weapon.ranged
    if plan.attack.roll and not plan.helpless:
        result = judge(scene).tell(scene, offence, plan.attack.roll, "")
        if plan.defence:
            return Rolls(*oppose_with(scene, offence, result, plan.defence, "def2"))
    elif plan.defence:
        return Rolls(*oppose(scene, offence, plan.defence, "hit", must_pass=ranged))
    elif plan.helpless:
        scene.need(offence.who, offence.base, offence.field, offence.skill)
        result = judge(scene).tell(scene, offence, 1, "")._replace(success=True)
    else:
        must_know(scene, offence, "roll")
        if scene.dice.stops_at(offence.who, "roll"):
            chance = chance_to_pass(judge(scene).tally(scene, offence, "roll"), "hit")
            foresee(scene, {"roll": offence}, chance)
        result = judge(scene).roll(scene, offence)
    return Rolls(result, None, offence.who if result.success else "", result.sl)
