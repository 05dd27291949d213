"""The qualities of guns, crossbows and bombs."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import Profile, Weapon
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.attack import Attack, AttackResult
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.hooks import abilities_of, befalls, has
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.attack import weapon_damage
from wfrp_tracker.rules.engagement import can_be_engaged
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.skill_tests import is_immune
from wfrp_tracker.rules.wfrp import conditions, gear, injury, loading
from wfrp_tracker.rules.wfrp.abilities.entries import quality, talent
from wfrp_tracker.rules.wfrp.abilities.kinds import Talent, fails
from wfrp_tracker.rules.wfrp.abilities.qualities import Flaw, is_a_gun
from wfrp_tracker.rules.wfrp.condition_table import BROKEN


@quality("Pistol", "It may shoot while Engaged. A gun that is called a pistol counts as one.")
class Pistol(Ability):
    shoots_while_engaged = True

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return isinstance(thing, Weapon) and thing.ranged and "pistol" in thing.name.lower()


@quality("Reload", "After a shot it takes an Extended Ranged Test of that many SL: “reload”.")
class Reload(Flaw):
    rated = True

    def sl_to_reload(self) -> int:
        return self.level


@quality("Repeater", "That many shots before it must be reloaded.")
class Repeater(Ability):
    rated = True

    def shots_a_load(self) -> int:
        return self.level


@quality("Blast", "Hits all within that many yards, with one roll: attack WHO,WHO…")
class Blast(Ability):
    area = "blast"


@quality(
    "Blackpowder",
    "Hit or miss, the target passes Average Cool or is Broken. Every Blackpowder and Engineering"
    " weapon has this, and Damaging.",
)
class Blackpowder(Ability):
    dice: ClassVar[Mapping[str, int]] = {"blackpowder": 100}

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return is_a_gun(thing)

    def after_attacking(self, outcome: AttackResult) -> None:
        scene, attack = outcome.scene, outcome.attack
        for victim in dict.fromkeys((attack.target, *outcome.others)):
            unshaken = has(scene, victim, Unshakable)
            wounded = outcome.wounds_lost if victim == attack.target else outcome.hit
            calm = is_immune(scene, victim, attack.attacker) or (unshaken and not wounded)
            if can_be_engaged(scene[victim]) and not calm:
                scene.begin_exchange("blackpowder")
                if fails(scene, self, victim, "Cool", "average"):
                    conditions.inflict(scene, victim, BROKEN, self.name)
        for each in scene.fighting():
            befalls(scene, each, "startled", "noise")


@quality(
    "Misfire",
    "Any gun or bomb: an even Fumble destroys it, and hits its user's arm with the units die as"
    " SL.",
)
class Misfire(Flaw):
    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return is_a_gun(thing) or (isinstance(thing, Weapon) and thing.group == "explosives")

    def fumbles(self, scene: Scene, attack: Attack, roll: int) -> bool:
        if roll % 2:
            return False
        owner, weapon = attack.attacker, attack.weapon
        scene.begin_exchange("misfire")
        scene.emit(Did(owner, "misfire", thing=weapon.name))
        base = (*weapon_damage(scene, owner, weapon), ("units die", roll % 10 or 10))
        gear.break_weapon(scene, owner, weapon)
        injury.strike(Blow(scene, owner, "right arm", base), (), abilities_of(scene, owner))
        return True


@talent("Unshakable", "Tests against Blackpowder only if wounded. +1 SL a level on that Test.")
class Unshakable(Talent):
    def lists(self, test: Test) -> bool:
        return test.about == Blackpowder.name


@talent("Rapid Reload", "+1 SL a level to reload, pass or fail.")
class RapidReload(Talent):
    def testing(self, test: Test) -> None:
        if test.about == loading.RELOAD:
            test.add_sl(self, self.level)


@talent("Gunner", "+1 SL a level to reload a Blackpowder weapon, pass or fail.")
class Gunner(RapidReload):
    def testing(self, test: Test) -> None:
        if test.has(Blackpowder):
            super().testing(test)
