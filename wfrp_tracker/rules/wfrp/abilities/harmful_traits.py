"""Creature traits that make its blows, or its nearness, worse."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.spell import FixedChanges
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.attack import AttackResult
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.hooks import abilities_of
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.changes import give_effect
from wfrp_tracker.rules.d100 import DIFFICULTIES
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import conditions, injury
from wfrp_tracker.rules.wfrp.abilities.entries import trait
from wfrp_tracker.rules.wfrp.abilities.kinds import fails, is_living
from wfrp_tracker.rules.wfrp.abilities.natural_weapons import Bite
from wfrp_tracker.rules.wfrp.condition_table import POISONED
from wfrp_tracker.rules.wfrp.data import FESTERING


@trait("Venom", "A wounding hit gives 1 Poisoned (Core rules). Venom:hard is Hard to throw off.")
class Venom(Ability):
    def after_dealing(self, blow: Blow) -> None:
        if blow.wounds_lost:
            named = (n for name, n in DIFFICULTIES.items() if squash(name) == squash(self.detail))
            conditions.inflict(blow.scene, blow.target, POISONED, self.name, next(named, 0))


@trait("Champion", "Deals Damage on winning a Melee defence.")
class Champion(Ability):
    def strikes_back(self, outcome: AttackResult, abilities: Sequence[Ability]) -> bool:
        return outcome.winner == outcome.attack.target


@trait("Constrictor", "Any hit gives 1 Entangled, and it may then “grapple” for Damage.")
class Constrictor(Ability):
    def after_dealing(self, blow: Blow) -> None:
        conditions.entangle(blow.scene, blow.target, blow.by, self.name)


@trait("Web", "Any hit gives 1 Entangled, against that Strength.")
class Web(Ability):
    def after_dealing(self, blow: Blow) -> None:
        conditions.entangle(blow.scene, blow.target, blow.by, self.name, self.rating or 0)


@trait("Vampiric", "Heals the Wounds that its Bite takes. It should heal in no other way.")
class Vampiric(Ability):
    def after_attacking(self, outcome: AttackResult) -> None:
        scene, owner = outcome.scene, outcome.attack.attacker
        bites = any(
            isinstance(q, Bite) for q in numbers_of(scene, owner).of_weapon(outcome.attack.weapon)
        )
        hurt = scene[owner].status == "in" and scene[owner].lost
        if bites and outcome.wounds_lost and hurt and not injury.cannot_heal(scene, scene[owner]):
            injury.heal(scene, owner, outcome.wounds_lost, self.name)


@trait("Infected", "A living foe that it wounds passes Easy Endurance, or has a Festering Wound.")
class Infected(Ability):
    dice: ClassVar[Mapping[str, int]] = {"infected": 100}
    _INJURY = Effect(FESTERING, injury=True)

    def after_dealing(self, blow: Blow) -> None:
        scene, victim = blow.scene, blow.target
        if (
            blow.wounds_lost
            and is_living(scene, victim)
            and self._INJURY not in scene[victim].effects
        ):
            scene.begin_exchange("infected")
            if fails(scene, self, victim, "Endurance", "easy", "disease"):
                give_effect(scene, victim, self._INJURY)


@trait(
    "Corrosive Blood",
    "Each time that it is wounded, all Engaged with it lose d10 − TB − body AP, 1 at least.",
)
class CorrosiveBlood(Ability):
    dice: ClassVar[Mapping[str, int]] = {"corrosiveblood": 10}

    def wounded(
        self, scene: Scene, harm: Harmed, kinds: frozenset[str], near: Sequence[str]
    ) -> None:
        # Bleeding, or a Critical Wound's row, has a cause and is no fresh wound.
        for victim in near if harm.location or not harm.cause else ():
            known = (
                scene[victim].status == "in" and numbers_of(scene, victim).bonus("t") is not None
            )
            if known and injury.can_harm(scene, harm.who, victim):
                die = scene.plain_die(harm.who, "corrosiveblood", self.name, 10) or 0
                splash = Blow(scene, victim, "body", ((f"on d10 ({self.name})", die),))
                injury.strike(splash, (), abilities_of(scene, victim))


@trait("Distracting", "The living who are in melee with it have −20 on all Tests.")
class Distracting(Ability):
    def tested_nearby(self, test: Test) -> None:
        if is_living(test.scene, test.who):
            test.add_beyond_limits(self, -20)


@trait("Infestation", "−10 to hit it in melee.")
class Infestation(Ability):
    def tested_against(self, test: Test) -> None:
        if test.in_melee:
            test.add(self, -10)


@trait(
    "Swarm",
    "Engaged foes lose 1 Wound at the round's end. +40 to shoot it. It ignores Size and"
    " Psychology, leaves melee freely, and any hit is a Deathblow.",
)
class Swarm(Ability):
    ignores_size = any_hit_is_a_deathblow = True

    def brings(self, profile: Profile, gained: bool) -> FixedChanges:
        wounds = profile.max_wounds or 0
        return (
            (("ws", 10), ("w", 4 * wounds)) if gained else (("ws", -10), ("w", -(4 * wounds // 5)))
        )

    def ignores_psychology(self, scene: Scene, owner: str, source: str, kind: str) -> bool:
        return True

    def cost_to_leave_melee(self, scene: Scene, owner: str) -> int:
        return 0

    def tested_against(self, test: Test) -> None:
        if test.shooting:
            test.add(self, 40)

    def round_ending(self, scene: Scene, owner: str) -> None:
        for other in scene[owner].engaged:
            if scene[other].is_enemy_of(scene[owner]) and injury.can_harm(scene, owner, other):
                injury.wound(scene, Harmed(other, 1, cause=self.name, by=owner))
