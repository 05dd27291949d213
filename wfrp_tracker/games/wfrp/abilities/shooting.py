"""The qualities of guns, crossbows and bombs, and the talents of those who shoot."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.attack_moments import (
    AfterAttacking,
    CoversAnArea,
    ShootsWhileEngaged,
)
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.kinds import Innate, Usable, Use
from wfrp_tracker.engine.abilities.stats import abilities_of, has, stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.abilities.triggers import trigger

# Qualities
from wfrp_tracker.engine.combat import areas, places
from wfrp_tracker.engine.combat.attacking import weapon_damage
from wfrp_tracker.engine.combat.combatant_state import begin_turn
from wfrp_tracker.engine.combat.d100 import ignores_psychology
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.hands import in_hand, take_in_hand
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.building_blocks import Talent, fails
from wfrp_tracker.games.wfrp.abilities.weapon_qualities import is_a_gun
from wfrp_tracker.games.wfrp.rules import conditions, gear, injury, loading
from wfrp_tracker.games.wfrp.rules.ability_registry import quality, talent
from wfrp_tracker.games.wfrp.rules.blows import Fumbling
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.data import RANGES
from wfrp_tracker.games.wfrp.rules.psychology import Startled
from wfrp_tracker.games.wfrp.rules.situation import size_label
from wfrp_tracker.games.wfrp.rules.weapons import Flaw
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import Profile, Weapon


@quality("Pistol", "It may shoot while Engaged. A gun that is called a pistol counts as one.")
class Pistol(Innate, ShootsWhileEngaged):
    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return isinstance(thing, Weapon) and thing.ranged and "pistol" in thing.name.lower()


@quality("Reload", "After a shot it takes an Extended Ranged Test of that many SL: “reload”.")
class Reload(Flaw):
    rated = True

    @on
    def takes_reloading(self, load: loading.Loading) -> None:
        load.sl_needed += self.level


@quality("Repeater", "That many shots before it must be reloaded.")
class Repeater(Ability):
    rated = True

    @on
    def holds_several_shots(self, load: loading.Loading) -> None:
        load.shots_a_load = self.level


@quality(
    "Blast",
    "Hits all within that many yards, with one roll. With places they are found for you, and a"
    " bomb that misses scatters. With none: attack WHO,WHO…",
)
class Blast(CoversAnArea):
    dice: ClassVar[Mapping[str, int]] = {"direction": 10, "distance": 10}

    def can_catch_its_user(self, weapon: Weapon) -> bool:
        return is_thrown(weapon)

    @on
    def scatters_on_a_miss(self, after: AfterAttacking) -> None:
        scene, thrower, attack = after.scene, after.owner, after.outcome.attack
        throw = places.gap(scene[thrower], scene[attack.target])
        has_gone_off = attack.weapon.name in scene[thrower].weapons_lost
        if throw is None or after.outcome.hit or has_gone_off or not is_thrown(attack.weapon):
            return
        direction = scene.logged_die(thrower, "direction", "where it lands", 10) or 10
        if direction == 10:
            areas.scatter(scene, attack, 0, 0)
        elif direction == 9:
            areas.scatter(scene, attack._replace(target=thrower), 0, 0)
        else:
            dice = (scene.plain_die(thrower, "distance", "How far off", 10) or 0 for _ in range(2))
            areas.scatter(scene, attack, min(sum(dice), throw // 2), (direction - 1) / 8)


def is_thrown(weapon: Weapon) -> bool:
    return weapon.group in ("explosives", "throwing")


@quality(
    "Blackpowder",
    "Hit or miss, the target passes Average Cool or is Broken. Every Blackpowder and Engineering"
    " weapon has this, and Damaging.",
)
class Blackpowder(Innate):
    dice: ClassVar[Mapping[str, int]] = {"blackpowder": 100}

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return is_a_gun(thing)

    @on
    def frightens(self, after: AfterAttacking) -> None:
        scene, outcome, attack = after.scene, after.outcome, after.outcome.attack
        for victim in dict.fromkeys((attack.target, *outcome.others)):
            is_unshakable = has(scene, victim, Unshakable)
            wounded = outcome.wounds_lost if victim == attack.target else outcome.hit
            calm = ignores_psychology(scene, victim, attack.attacker) or (
                is_unshakable and not wounded
            )
            if can_be_engaged(scene[victim]) and not calm:
                scene.begin_exchange("blackpowder")
                if fails(scene, self, victim, "Cool", "average"):
                    conditions.inflict(scene, victim, BROKEN, self.name)
        for each in scene.fighting():
            trigger(Startled(scene, each, "noise"))


@quality(
    "Misfire",
    "Any gun or bomb: an even Fumble destroys it, and hits its user's arm with the units die as"
    " SL.",
)
class Misfire(Innate, Flaw):
    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return is_a_gun(thing) or (isinstance(thing, Weapon) and thing.group == "explosives")

    @on
    def explodes(self, fumbling: Fumbling) -> None:
        scene, owner, roll = fumbling.scene, fumbling.owner, fumbling.roll
        if roll % 2:
            return
        weapon = fumbling.attack.weapon
        scene.begin_exchange("misfire")
        scene.emit(Did(owner, "misfire", thing=weapon.name))
        base = (*weapon_damage(scene, owner, weapon), ("units die", roll % 10 or 10))
        gear.break_weapon(scene, owner, weapon)
        injury.strike(Blow(scene, owner, "right arm", base), (), abilities_of(scene, owner))
        fumbling.is_replaced = True


# Talents


@talent("Unshakable", "Tests against Blackpowder only if wounded. +1 SL a level on that Test.")
class Unshakable(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.about == Blackpowder.name


@talent("Rapid Reload", "+1 SL a level to reload, pass or fail.")
class RapidReload(Talent):
    @on
    def speeds_reloading(self, test: Test) -> None:
        if test.about == loading.RELOAD:
            test.add_sl(self, self.level)


@talent("Gunner", "+1 SL a level to reload a Blackpowder weapon, pass or fail.")
class Gunner(RapidReload):
    @on
    def speeds_reloading(self, test: Test) -> None:
        if test.has(Blackpowder):
            super().speeds_reloading(test)


@talent("Accurate Shot", "+1 ranged Damage a level.")
class AccurateShot(Talent):
    @on
    def adds_ranged_damage(self, blow: Blow) -> None:
        if not blow.melee:
            blow.add(self, self.level)


@talent("Sure Shot", "Its shots ignore 1 AP a level.")
class SureShot(Talent):
    @on
    def ignores_armour(self, blow: Blow) -> None:
        if not blow.melee:
            blow.ignore_armour(self, self.level)


@talent("Deadeye Shot", "Calls the location of a shot at no penalty.", "Dead Eye Shot")
class DeadeyeShot(Talent):
    @on
    def waives_the_penalty(self, test: Test) -> None:
        if test.shooting:
            test.waive(self, "called shot")


@talent("Sharpshooter", "No penalty to shoot for a target's Size.")
class Sharpshooter(Talent):
    @on
    def waives_the_penalty(self, test: Test) -> None:
        if test.shooting and test.against:
            test.waive(self, size_label(test.scene, test.against))


@talent("Sniper", "No penalty at long range, and half at extreme. Tests: shots at those ranges.")
class Sniper(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.shooting and not test.words.isdisjoint({"long", "extreme"})

    @on
    def eases_long_shots(self, test: Test) -> None:
        test.waive(self, "long range")
        test.waive(self, "extreme range", most=-RANGES["extreme"] // 2)


@talent("Fast Shot", "Takes its turn at once, to fire a loaded weapon. Tests: that shot.")
class FastShot(Talent, Usable):
    rolls = False

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.shooting and bool(memory.recall(test.scene[test.who], "round", self.name))

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        fight, shooter = scene.encounter, scene[owner]
        if not _loaded_weapons(scene, owner):
            return f"{shooter.name} has nothing loaded."
        if fight.phase != "turn" or shooter.acted == fight.round or fight.active == owner:
            return f"{self.name} is for one whose turn is still to come."
        return ""

    def use(self, use: Use) -> None:
        memory.remember(use.scene, use.who, "round", self.name)
        take_in_hand(use.scene, use.who, _loaded_weapons(use.scene, use.who)[0])
        begin_turn(use.scene, use.who)


def _loaded_weapons(scene: Scene, owner: str) -> list[Weapon]:
    """The owner's ranged weapons that are ready to fire, with those in hand first."""
    weapons = (*in_hand(scene, owner), *stats_of(scene, owner).weapons)
    unloaded = loading.empty_weapons(scene[owner])
    return [each for each in weapons if each.ranged and each.name not in unloaded]
