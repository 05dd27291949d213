"""Creature traits that make a creature's blows, or its nearness, worse."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, on, tagged
from wfrp_tracker.engine.abilities.attack_moments import AfterAttacking
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stat_changes import GainingOrLosing
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.abilities.test import OpposingTest
from wfrp_tracker.engine.abilities.triggers import RoundEnding
from wfrp_tracker.engine.combat.combatant_state import give_effect
from wfrp_tracker.engine.combat.d100 import DIFFICULTIES, FacingPsychology
from wfrp_tracker.engine.combat.damage import BlowDealt, Wounded
from wfrp_tracker.games.wfrp.abilities.building_blocks import fails, is_living
from wfrp_tracker.games.wfrp.abilities.creature_attacks import Bite
from wfrp_tracker.games.wfrp.rules import conditions, injury, size
from wfrp_tracker.games.wfrp.rules.ability_registry import trait
from wfrp_tracker.games.wfrp.rules.aftermath import CarriesDisease, Corrupts
from wfrp_tracker.games.wfrp.rules.blows import Parried
from wfrp_tracker.games.wfrp.rules.condition_table import POISONED
from wfrp_tracker.games.wfrp.rules.data import FESTERING
from wfrp_tracker.games.wfrp.rules.free_attacks import AnyHitIsADeathblow
from wfrp_tracker.games.wfrp.rules.manoeuvres import LeavingMelee
from wfrp_tracker.games.wfrp.rules.skill_tests import TestInMelee
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.model.text import squash


@trait("Venom", "A wounding hit gives 1 Poisoned (Core rules). Venom:hard is Hard to throw off.")
class Venom(Ability):
    @on
    def poisons(self, dealt: BlowDealt) -> None:
        if dealt.blow.wounds_lost:
            difficulties = {squash(name): points for name, points in DIFFICULTIES.items()}
            difficulty = difficulties.get(squash(self.detail), 0)
            conditions.inflict(dealt.scene, dealt.blow.target, POISONED, self.name, difficulty)


@trait("Champion", "Deals Damage on winning a Melee defence.")
class Champion(Ability):
    @on
    def strikes_back(self, parried: Parried) -> None:
        if parried.outcome.winner == parried.owner:
            parried.strikes_back_with = self.name


@trait("Constrictor", "Any hit gives 1 Entangled, and it may then “grapple” for Damage.")
class Constrictor(Ability):
    @on
    def entangles(self, dealt: BlowDealt) -> None:
        conditions.entangle(dealt.scene, dealt.blow.target, dealt.blow.by, self.name)


@trait("Web", "Any hit gives 1 Entangled, against that Strength.")
class Web(Ability):
    @on
    def entangles(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        conditions.entangle(dealt.scene, blow.target, blow.by, self.name, self.rating or 0)


@trait("Vampiric", "Heals the Wounds that its Bite takes. It should heal in no other way.")
class Vampiric(Ability):
    @on
    def drinks_blood(self, after: AfterAttacking) -> None:
        scene, outcome = after.scene, after.outcome
        owner = outcome.attack.attacker
        bites = tagged(stats_of(scene, owner).of_weapon(outcome.attack.weapon), Bite)
        hurt = scene[owner].status == "in" and scene[owner].lost
        if bites and outcome.wounds_lost and hurt and not injury.cannot_heal(scene, scene[owner]):
            injury.heal(scene, owner, outcome.wounds_lost, self.name)


@trait(
    "Corruption", "Minor, moderate or major. The party tests against the worst in the aftermath."
)
class Corruption(Corrupts): ...


@trait("Disease", "You are reminded of it as the fight ends. Its Test is that disease's own.")
class Disease(CarriesDisease): ...


@trait("Infected", "A living foe that it wounds passes Easy Endurance, or has a Festering Wound.")
class Infected(Ability):
    dice: ClassVar[Mapping[str, int]] = {"infected": 100}
    _INJURY = Effect(FESTERING, injury=True)

    @on
    def infects(self, dealt: BlowDealt) -> None:
        scene, victim = dealt.scene, dealt.blow.target
        festers_already = self._INJURY in scene[victim].effects
        if dealt.blow.wounds_lost and is_living(scene, victim) and not festers_already:
            scene.begin_exchange("infected")
            if fails(scene, self, victim, "Endurance", "easy", "disease"):
                give_effect(scene, victim, self._INJURY)


@trait(
    "Corrosive Blood",
    "Each time that it is wounded, all Engaged with it lose d10 − TB − body AP, 1 at least.",
)
class CorrosiveBlood(Ability):
    dice: ClassVar[Mapping[str, int]] = {"corrosiveblood": 10}

    @on
    def splashes(self, wounded: Wounded) -> None:
        scene, harm = wounded.scene, wounded.harm
        # Bleeding, or a Critical Wound's row, has a cause and is no fresh wound.
        if harm.cause and not harm.location:
            return
        for victim in wounded.near:
            can_be_hurt = (
                scene[victim].status == "in" and stats_of(scene, victim).bonus("t") is not None
            )
            if can_be_hurt and injury.can_harm(scene, harm.who, victim):
                die = scene.plain_die(harm.who, "corrosiveblood", self.name, 10) or 0
                splash = Blow(scene, victim, "body", ((f"on d10 ({self.name})", die),))
                injury.strike(splash, (), abilities_of(scene, victim))


@trait("Distracting", "The living who are in melee with it have −20 on all Tests.")
class Distracting(Ability):
    @on
    def distracts(self, nearby: TestInMelee) -> None:
        test = nearby.test
        if is_living(test.scene, test.who):
            test.add_beyond_limits(self, -20)


@trait("Infestation", "−10 to hit it in melee.")
class Infestation(Ability):
    @on
    def is_harder_to_hit(self, opposing: OpposingTest) -> None:
        if opposing.test.in_melee:
            opposing.test.add(self, -10)


@trait(
    "Swarm",
    "Engaged foes lose 1 Wound at the round's end. +40 to shoot it. It ignores Size and"
    " Psychology, leaves melee freely, and any hit is a Deathblow.",
)
class Swarm(size.IgnoresSize, AnyHitIsADeathblow):
    @on
    def adds_ws_and_wounds(self, gaining: GainingOrLosing) -> None:
        wounds = gaining.profile.max_wounds or 0
        gaining.add("ws", 10)
        # Four times its Wounds are added, and so four fifths of them are taken back.
        gaining.add("w", 4 * wounds if gaining.is_gained else 4 * wounds // 5)

    @on
    def ignores_psychology(self, facing: FacingPsychology) -> None:
        facing.is_ignored = True

    @on
    def leaves_freely(self, leaving: LeavingMelee) -> None:
        leaving.costs.append(0)

    @on
    def is_easier_to_shoot(self, opposing: OpposingTest) -> None:
        if opposing.test.shooting:
            opposing.test.add(self, 40)

    @on
    def gnaws(self, now: RoundEnding) -> None:
        scene, owner = now.scene, now.owner
        for other in scene[owner].engaged:
            if scene[other].is_enemy_of(scene[owner]) and injury.can_harm(scene, owner, other):
                injury.inflict_wounds(scene, Harmed(other, 1, cause=self.name, by=owner))
