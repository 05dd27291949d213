"""Dark Heresy's traits."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.blow import MAGIC, Blow
from wfrp_tracker.engine.abilities.kinds import SetsSize, ThickHide
from wfrp_tracker.engine.abilities.stats import Bonus, stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.abilities.triggers import TurnEnded, TurnStarted
from wfrp_tracker.engine.combat.combatant_state import restore_wounds
from wfrp_tracker.engine.combat.d100 import CausesFear, characteristic_of
from wfrp_tracker.engine.combat.damage import GoneAtZeroWounds, IncomingBlow, KindsOfHarm, Wounded
from wfrp_tracker.games.dark_heresy.abilities.talents import Fearless
from wfrp_tracker.games.dark_heresy.rules import injury
from wfrp_tracker.games.dark_heresy.rules.ability_registry import trait
from wfrp_tracker.games.dark_heresy.rules.data import CHARACTERISTICS, SIZE_NAMES
from wfrp_tracker.games.dark_heresy.rules.skill_tests import OPPOSED, forced_test, passes
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.text import squash


class Unnatural(Ability):
    """An Unnatural characteristic. The loop below registers one for each."""

    # The characteristic's key, such as `t`.
    key: ClassVar[str]

    @on
    def multiplies_the_bonus(self, bonus: Bonus) -> None:
        if bonus.characteristic == self.key:
            bonus.value *= self.rating or 2

    @on
    def adds_degrees_when_opposed(self, test: Test) -> None:
        if test.about == OPPOSED and characteristic_of(test.scene, test.skill) == self.key:
            test.add_sl(self, self.rating or 2, if_passed=True)


for _key, _characteristic in CHARACTERISTICS.items():
    _about = (
        f"Multiplies {_characteristic.short}B by its number, 2 unless given."
        " A pass in an Opposed Test gains as many degrees."
    )
    _unnatural = type(_characteristic.name, (Unnatural,), {"key": _key})
    trait(f"Unnatural {_characteristic.name}", _about)(_unnatural)


@trait("Natural Armour", "That many AP everywhere, under any piece of armour.", "Natural Armor")
class NaturalArmour(ThickHide): ...


@trait("Machine", "That many AP everywhere, under any piece of armour. The rest is yours to judge.")
class Machine(ThickHide): ...


@trait("Brutal Charge", "+3 damage on a charge.")
class BrutalCharge(Ability):
    @on
    def adds_damage_on_a_charge(self, blow: Blow) -> None:
        if blow.charged:
            blow.add(self, 3)


@trait(
    "Fear", "Those who meet it test WP, at −10 for each point past the first: the sheet lists them."
)
class Fear(CausesFear):
    rated = True


@trait("From Beyond", "Immune to Fear and Pinning.")
class FromBeyond(Fearless): ...


@trait(
    "Daemonic",
    "TB counts once more against damage, unless that is psychic, holy, or from a force weapon"
    " or a Daemonic.",
)
class Daemonic(Ability):
    @on
    def harms_other_daemons(self, harm: KindsOfHarm) -> None:
        harm.kinds.add(MAGIC)

    @on
    def counts_toughness_again(self, incoming: IncomingBlow) -> None:
        blow = incoming.blow
        if MAGIC not in blow.kinds and not blow.past_toughness:
            toughness = stats_of(blow.scene, blow.target).scores.get("t", 0)
            blow.soak(self, toughness // 10)


@trait("Regeneration", "At its turn's start, a passed T Test heals 1.")
class Regeneration(Ability):
    dice: ClassVar[Mapping[str, int]] = {"regeneration": 100}

    @on
    def may_heal(self, now: TurnStarted) -> None:
        scene, owner = now.scene, now.owner
        if scene[owner].lost and passes(scene, owner, "t", self.name):
            restore_wounds(scene, owner, 1, self.name)


@trait(
    "Warp Instability",
    "If it is damaged, and harms nobody by its next turn's end, it passes WP or takes 1 +"
    " degrees. Gone at 0 Wounds.",
)
class WarpInstability(GoneAtZeroWounds):
    dice: ClassVar[Mapping[str, int]] = {"warpinstability": 100}

    @on
    def notes_the_hurt(self, wounded: Wounded) -> None:
        memory.remember(wounded.scene, wounded.owner, "fight", injury.HURT_AND_HARMED_NOBODY)

    @on
    def may_unravel(self, now: TurnEnded) -> None:
        scene, owner = now.scene, now.owner
        if not memory.recall(scene[owner], "fight", injury.HURT_AND_HARMED_NOBODY):
            return
        memory.remember(scene, owner, "fight", injury.HURT_AND_HARMED_NOBODY, 0)
        result = forced_test(scene, owner, "wp", self.name)
        if result and not result.success:
            injury.take_damage(scene, Harmed(owner, 1 + max(0, -result.sl), cause=self.name))


@trait(
    "Size", "Sets its size, as in Size:Hulking. Each step is 10 to be hit, and 1 AgB for movement."
)
class Size(SetsSize):
    def resized(self, profile: Profile) -> Profile:
        named = (size for size, name in SIZE_NAMES.items() if name == squash(self.detail))
        return profile.but(size=next(named, profile.size))
