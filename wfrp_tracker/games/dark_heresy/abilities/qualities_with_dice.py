"""The weapon qualities that roll dice of their own: areas, misfires, and what follows a hit."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, on, tagged
from wfrp_tracker.engine.abilities.attack_moments import (
    AfterAttacking,
    AfterDefending,
    Attack,
    BeforeAttacking,
    CoversAnArea,
    Engulfs,
    OnlyOnRangedWeapons,
)
from wfrp_tracker.engine.abilities.blow import FIRE
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat import areas
from wfrp_tracker.engine.combat.amounts import amount_of
from wfrp_tracker.engine.combat.combatant_state import give_effect
from wfrp_tracker.engine.combat.damage import BlowDealt, KindsOfHarm
from wfrp_tracker.engine.combat.hands import lose_weapon
from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.rulebook import STUNNED
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions, hits, injury
from wfrp_tracker.games.dark_heresy.rules.ability_registry import quality
from wfrp_tracker.games.dark_heresy.rules.attack import plan_attack
from wfrp_tracker.games.dark_heresy.rules.conditions import ON_FIRE, SNARED
from wfrp_tracker.games.dark_heresy.rules.guns import ReadyToFire
from wfrp_tracker.games.dark_heresy.rules.injury import DealingABlow
from wfrp_tracker.games.dark_heresy.rules.jams import Jamming, JamsEarly
from wfrp_tracker.games.dark_heresy.rules.skill_tests import d5, fails, forced_test
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Harmed, sum_of
from wfrp_tracker.model.profile import Weapon

# Remembered, with a weapon's name: the round in which it last fired.
_FIRED_IN = "fired in round "
# The effect on whoever holds a weapon that has overheated, with a place for its name.
_TOO_HOT = "{} too hot"


def _go_off_in_the_hand(scene: Scene, attack: Attack) -> None:
    """Hit the attacker with their own weapon, with no reaction."""
    holder = attack.attacker
    attack = attack._replace(target=holder, words=frozenset({"noreact"}), also=(), called=None)
    plan = plan_attack(scene, attack)
    hits.land(scene, plan.hit_on(holder, hits.roll_location(scene, attack, holder)))


@quality(
    "Blast",
    "Hits all within that many metres, each with its own location and damage. They may Dodge if its"
    " edge is within AgB metres. With no places, name them, and say “dodge”.",
)
class Blast(CoversAnArea, OnlyOnRangedWeapons):
    def can_catch_its_user(self, weapon: Weapon) -> bool:
        return True


@quality(
    "Thrown",
    "Its range is 3 × SB. A Blast that misses lands d5 metres off. Its jam is a d10: a dud,"
    " late, or on the thrower.",
    "Grenade",
)
class Thrown(OnlyOnRangedWeapons):
    dice: ClassVar[Mapping[str, int]] = {"jam": 10, "direction": 10, "distance": 10}

    @on
    def may_be_a_dud(self, jamming: Jamming) -> None:
        scene, attack = jamming.scene, jamming.attack
        jamming.is_averted = True
        if "blast" not in attack.weapon.qualities:
            return
        roll = scene.logged_die(attack.attacker, "jam", f"the {attack.weapon.name}", 10) or 0
        line = areas.line_to_catch(scene, attack)
        if roll <= 5:
            scene.advise("", "It is a dud.")
        elif roll <= 8:
            scene.warn("", f"It has not gone off. Roll a d10 for it next round; on 9 or 10: {line}")
        else:
            _go_off_in_the_hand(scene, attack)
            others = areas.names_within(
                scene, attack.attacker, attack.weapon.qualities["blast"] or 0
            )
            scene.warn("", f"For {others}: {line}")

    @on
    def scatters_on_a_miss(self, after: AfterAttacking) -> None:
        scene, outcome, attack = after.scene, after.outcome, after.outcome.attack
        # A jam has no roll.
        is_a_miss = outcome.roll and not outcome.winner
        if is_a_miss and "blast" in attack.weapon.qualities:
            direction = scene.plain_die(after.owner, "direction", "Where it lands", 10)
            metres = d5(scene, after.owner, "distance", "How far off").value
            if gap(scene[after.owner], scene[attack.target]) is not None:
                areas.scatter(scene, attack, metres, ((direction or 1) - 1) / 10)
            else:
                where, line = (
                    f"{metres} m off, in direction {direction}",
                    areas.line_to_catch(scene, attack),
                )
                scene.warn("", f"It lands {where}. For any who are there: {line}")


@quality(
    "Flame",
    "No BS: all in its cone, or who are named, pass Ag or are hit in the body, past cover. If"
    " damaged, they pass Ag or are On Fire. A damage die of 9 jams it.",
)
class Flame(Engulfs, OnlyOnRangedWeapons):
    dice: ClassVar[Mapping[str, int]] = {"flame": 100}

    def ends(self, scene: Scene, attack: Attack, start: int, aim: int) -> tuple[int, int]:
        """Its cone runs its whole range. Those who stand with the firer are beside it."""
        length = self.reach(scene, attack.attacker, attack.weapon) or abs(aim - start)
        if aim == start:
            return aim, aim
        return (start + 1, start + length) if aim > start else (start - length, start - 1)

    @on
    def is_fire(self, harm: KindsOfHarm) -> None:
        harm.kinds.add(FIRE)

    @on
    def sets_on_fire(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        if blow.wounds_lost and fails(dealt.scene, blow.target, "ag", self.name):
            conditions.gain(dealt.scene, blow.target, ON_FIRE, 1, self.name)


@quality("Reliable", "It jams only on a d10 of 10, and otherwise just misses.")
class Reliable(Ability):
    dice: ClassVar[Mapping[str, int]] = {"reliable": 10}

    @on
    def seldom_jams(self, jamming: Jamming) -> None:
        roll = jamming.scene.logged_die(jamming.owner, "reliable", self.name, 10)
        jamming.is_averted = roll != 10


@quality("Unreliable", "It jams from 91.")
class Unreliable(JamsEarly): ...


@quality(
    "Overheats",
    "From 91 it misses, and a d10: 1-5, pass T or drop it; 6-8, d10+2 Energy and dropped; both"
    " for d10 rounds. 9-10, it explodes.",
)
class Overheats(JamsEarly):
    dice: ClassVar[Mapping[str, int]] = {"overheats": 10, "hold": 100}

    @on
    def must_cool(self, ready: ReadyToFire) -> None:
        too_hot = _TOO_HOT.format(ready.weapon.name)
        if any(effect.text == too_hot for effect in ready.owner.effects):
            ready.why_not = "is too hot to use"

    @on
    def overheats(self, jamming: Jamming) -> None:
        scene, attack = jamming.scene, jamming.attack
        jamming.is_averted = True
        firer, weapon = attack.attacker, attack.weapon
        roll = scene.logged_die(firer, "overheats", self.name, 10) or 0
        if roll >= 9:
            _go_off_in_the_hand(scene, attack)
            scene.warn("", f"Its {weapon.formula} also hits {areas.names_within(scene, firer, 4)}.")
            lose_weapon(scene, firer, weapon, "destroyed")
            return
        if roll >= 6:
            burn = (scene.logged_die(firer, "dmg", "the burn, + 2", 10) or 0) + 2
            injury.deal_damage(scene, firer, burn, "body", armoured=True, damage_type="energy")
            lose_weapon(scene, firer, weapon, "dropped")
        elif (test := forced_test(scene, firer, "t", self.name, die="hold")) and not test.success:
            lose_weapon(scene, firer, weapon, "dropped")
        rounds = amount_of(scene, firer, "1d10", "Rounds too hot")
        give_effect(scene, firer, Effect(_TOO_HOT.format(weapon.name), rounds))


@quality("Recharge", "It cannot fire in the next round.")
class Recharge(Ability):
    @on
    def must_recharge(self, ready: ReadyToFire) -> None:
        last_fired = memory.recall(ready.owner, "fight", _FIRED_IN + ready.weapon.name)
        if last_fired and last_fired == ready.scene.encounter.round - 1:
            ready.why_not = ready.why_not or "is recharging in this round"

    @on
    def notes_the_round(self, attacking: BeforeAttacking) -> None:
        scene, fired_in = attacking.scene, _FIRED_IN + attacking.attack.weapon.name
        memory.remember(scene, attacking.owner, "fight", fired_in, scene.encounter.round)


@quality("Power Field", "Its Parry destroys a weapon that has none, on a d100 of 75 or less.")
class PowerField(Ability):
    dice: ClassVar[Mapping[str, int]] = {"powerfield": 100}

    @on
    def may_destroy_the_weapon(self, after: AfterDefending) -> None:
        scene, attack = after.scene, after.outcome.attack
        stats = stats_of(scene, attack.attacker)
        if attack.weapon not in stats.weapons or tagged(stats.of_weapon(attack.weapon), PowerField):
            return
        roll = scene.logged_die(attack.target, "powerfield", self.name, 100)
        if roll and roll <= 75:
            lose_weapon(scene, attack.attacker, attack.weapon, "destroyed")


@quality(
    "Shocking", "If damaged, pass T, at +10 for each AP there, or be Stunned for half the damage."
)
class Shocking(Ability):
    dice: ClassVar[Mapping[str, int]] = {"shocking": 100}

    @on
    def may_stun(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        armour = stats_of(dealt.scene, blow.target).armour(blow.location)
        modifiers = (("AP", 10 * armour),) if armour else ()
        if blow.wounds_lost and fails(dealt.scene, blow.target, "t", self.name, modifiers):
            rounds = (blow.wounds_lost + 1) // 2
            conditions.gain(dealt.scene, blow.target, STUNNED, rounds, self.name)


@quality(
    "Toxic",
    "If damaged, pass T, at −5 for each point taken, or take d10 more that nothing reduces.",
)
class Toxic(Ability):
    dice: ClassVar[Mapping[str, int]] = {"toxic": 100}

    @on
    def may_poison(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        scene, modifiers = dealt.scene, (("damage", -5 * blow.wounds_lost),)
        if blow.wounds_lost and fails(scene, blow.target, "t", self.name, modifiers):
            more = amount_of(scene, blow.by, "1d10", self.name)
            injury.take_damage(scene, Harmed(blow.target, more, cause=self.name, by=blow.by))


@quality("Snare", "One who is hit passes Ag, or is Snared.")
class Snare(hits.NeedsNoDamage):
    dice: ClassVar[Mapping[str, int]] = {"snare": 100}

    @on
    def may_snare(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        if fails(dealt.scene, blow.target, "ag", self.name):
            conditions.gain(dealt.scene, blow.target, SNARED, 1, self.name)


@quality("Smoke", "A cloud 3d10 metres across, for 2d10 rounds. Shots into it take the word “fog”.")
class Smoke(hits.NeedsNoDamage):
    @on
    def makes_a_cloud(self, after: AfterAttacking) -> None:
        scene, thrower = after.scene, after.owner
        # A jam has no roll, and makes no smoke.
        if after.outcome.roll or after.outcome.hit:
            across = amount_of(scene, thrower, "3d10", self.name)
            rounds = amount_of(scene, thrower, "2d10", self.name)
            give_effect(scene, thrower, Effect(f"smoke, {across} m across", rounds))


@quality("Unstable", "A d10 on a hit: 1 halves the damage, and 10 doubles it.")
class Unstable(Ability):
    dice: ClassVar[Mapping[str, int]] = {"unstable": 10}

    @on
    def halves_or_doubles(self, dealing: DealingABlow) -> None:
        blow = dealing.blow
        roll = dealing.scene.logged_die(blow.by, "unstable", self.name, 10)
        if roll == 1:
            blow.add(self, -(sum_of(blow.damage) // 2))
        elif roll == 10:
            blow.multiplier = self.name, 2
