"""Dark Heresy's traits."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.blow import MAGIC, Blow
from wfrp_tracker.engine.abilities.kinds import Hide, SetsSize
from wfrp_tracker.engine.abilities.stats import Bonus, stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.abilities.triggers import TurnEnded, TurnStarted
from wfrp_tracker.engine.combat.combatant_state import restore_wounds
from wfrp_tracker.engine.combat.d100 import CausesFear, characteristic_of
from wfrp_tracker.engine.combat.damage import GoneAtZeroWounds, IncomingBlow, KindsOfHarm, Wounded
from wfrp_tracker.games.dark_heresy.abilities.talents import Fearless
from wfrp_tracker.games.dark_heresy.rules import injury
from wfrp_tracker.games.dark_heresy.rules.data import CHARACTERISTICS, SIZE_NAMES
from wfrp_tracker.games.dark_heresy.rules.entries import trait
from wfrp_tracker.games.dark_heresy.rules.skill_tests import OPPOSED, called_for, passes
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.text import squash


class Unnatural(Ability):
    key: ClassVar[str]

    @on
    def multiplies_the_bonus(self, bonus: Bonus) -> None:
        if bonus.characteristic == self.key:
            bonus.value *= self.rating or 2

    @on
    def modifies_tests(self, test: Test) -> None:
        if test.about == OPPOSED and characteristic_of(test.scene, test.skill) == self.key:
            test.add_sl(self, self.rating or 2, if_passed=True)


for _key, _each in CHARACTERISTICS.items():
    _about = (
        f"Multiplies {_each.short}B by its number, 2 unless given."
        " A pass in an Opposed Test gains as many degrees."
    )
    trait(f"Unnatural {_each.name}", _about)(type(_each.name, (Unnatural,), {"key": _key}))


@trait("Natural Armour", "That many AP everywhere, under any piece of armour.", "Natural Armor")
class NaturalArmour(Hide): ...


@trait("Machine", "That many AP everywhere, under any piece of armour. The rest is yours to judge.")
class Machine(Hide): ...


@trait("Brutal Charge", "+3 damage on a charge.")
class BrutalCharge(Ability):
    @on
    def modifies_damage(self, blow: Blow) -> None:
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
    def is_magical(self, harm: KindsOfHarm) -> None:
        harm.kinds.add(MAGIC)

    @on
    def reduces_damage(self, incoming: IncomingBlow) -> None:
        blow = incoming.blow
        if MAGIC not in blow.kinds and not blow.past_toughness:
            blow.soak(self, stats_of(blow.scene, blow.target).scores.get("t", 0) // 10)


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
        memory.remember(wounded.scene, wounded.harm.who, "fight", injury.UNAVENGED)

    @on
    def may_unravel(self, now: TurnEnded) -> None:
        scene, owner = now.scene, now.owner
        if memory.recall(scene[owner], "fight", injury.UNAVENGED):
            memory.remember(scene, owner, "fight", injury.UNAVENGED, 0)
            if (result := called_for(scene, owner, "wp", self.name)) and not result.success:
                injury.take(scene, Harmed(owner, 1 + max(0, -result.sl), cause=self.name))


@trait(
    "Size", "Sets its size, as in Size:Hulking. Each step is 10 to be hit, and 1 AgB for movement."
)
class Size(SetsSize):
    def resized(self, profile: Profile) -> Profile:
        named = (size for size, name in SIZE_NAMES.items() if name == squash(self.detail))
        return profile.but(size=next(named, profile.size))
