"""Creature traits of temper, wit and training, such as Bestial and Stupid."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.attack_moments import AfterAttacking
from wfrp_tracker.engine.abilities.blow import FIRE
from wfrp_tracker.engine.abilities.kinds import Stance, Usable, Use, take_stance
from wfrp_tracker.engine.abilities.stat_changes import GainingOrLosing
from wfrp_tracker.engine.abilities.stats import has
from wfrp_tracker.engine.abilities.triggers import RoundStarted
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat.damage import Wounded
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.building_blocks import (
    fails,
    has_training,
    is_living,
    names_in,
)
from wfrp_tracker.games.wfrp.abilities.frenzy_and_hatred import go_into_frenzy
from wfrp_tracker.games.wfrp.abilities.movement import Roughrider
from wfrp_tracker.games.wfrp.rules import conditions
from wfrp_tracker.games.wfrp.rules.ability_registry import stance, trait
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.conditions import is_down
from wfrp_tracker.games.wfrp.rules.defence import WaysToDefend
from wfrp_tracker.games.wfrp.rules.psychology import Startled
from wfrp_tracker.games.wfrp.turn import BeingRidden
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.text import detail_of, family


@trait(
    "Trained",
    "Trained:Broken ends Bestial. Trained:War gives +10 WS, and ends Skittish at noise;"
    " Trained:Magic, at magic.",
)
class Trained(Ability):
    several = True

    @on
    def adds_ws_for_war(self, gaining: GainingOrLosing) -> None:
        """Add the +10 only once, however many of the creature's trainings name war."""
        trainings = (name for name in gaining.profile.traits if family(name) == self.name)
        for_war = [name for name in trainings if "war" in names_in(detail_of(name))]
        if "war" in names_in(self.detail) and len(for_war) == 1:
            gaining.add("ws", 10)


@trait("Territorial", "It fights for its ground: if Bestial, it takes Frenzy where it would flee.")
class Territorial(Ability): ...


@trait(
    "Bestial",
    "It only Dodges, and fire makes it Broken. Below half its Wounds it flees, or if cornered"
    " takes Frenzy. Trained:Broken ends all this.",
)
class Bestial(Ability):
    @on
    def only_dodges(self, ways: WaysToDefend) -> None:
        if not has_training(ways.owner, "broken"):
            ways.parry_forbidden_by = self.name

    @on
    def panics_at_fire_or_injury(self, wounded: Wounded) -> None:
        scene, harm = wounded.scene, wounded.harm
        beast = scene[harm.who]
        if has_training(beast, "broken") or not can_be_engaged(beast):
            return
        if FIRE in wounded.kinds and BROKEN not in beast.conditions:
            conditions.inflict(scene, harm.who, BROKEN, "fire")
        left, full = beast.wounds, beast.profile.max_wounds or 0
        has_just_fallen_below_half = left and left < full / 2 <= left + harm.amount
        if not has_just_fallen_below_half:
            return
        if has(scene, harm.who, Territorial):
            go_into_frenzy(scene, harm.who)
        else:
            line = f"flee {scene.encounter.word_for(harm.who)}" if beast.engaged else "it leaves"
            scene.warn(harm.who, f"is below half its Wounds, and flees unless cornered: {line}")


@trait(
    "Skittish",
    "Loud noise or magic gives it 3 Broken: “use” that. Ridden, it takes no Action of its own.",
)
class Skittish(Usable):
    rolls = False

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        """Offer nothing on the turn bar, since bolting is not a choice."""
        return []

    @on
    def will_not_fight(self, ridden: BeingRidden) -> None:
        mount = ridden.scene[ridden.mount]
        if not (has(ridden.scene, mount.rider, Roughrider) or has_training(mount, "war")):
            ridden.will_fight = False

    @on
    def may_bolt(self, startled: Startled) -> None:
        scene, owner, cause = startled.scene, startled.owner, startled.cause
        is_used_to_it = has_training(scene[owner], "war" if cause == "noise" else cause)
        if not is_used_to_it and BROKEN not in scene[owner].conditions:
            scene.offer(
                owner, f"is {self.name}, and may bolt at the {cause}", self.line(scene, owner)
            )

    def use(self, use: Use) -> None:
        conditions.gain(use.scene, use.who, BROKEN, 3, self.name)


class LosesATurn(Stance):
    """A stance that costs its owner their next turn, and ends with it."""

    ends_as_the_turn_comes = costs_the_turn = True


@stance("bewildered", "It loses its next turn.")
class Bewildered(LosesATurn): ...


@stance("feeding", "It loses its next turn.")
class Feeding(LosesATurn): ...


@trait(
    "Stupid",
    "With no brighter ally in the fight, it passes Easy Intelligence as each round starts, or"
    " loses its turn.",
)
class Stupid(Ability):
    dice: ClassVar[Mapping[str, int]] = {"stupid": 100}

    @on
    def may_lose_the_turn(self, now: RoundStarted) -> None:
        scene, owner = now.scene, now.owner
        awake = (each for each in scene.fighting() if can_be_engaged(scene[each]))
        allies = (each for each in awake if not scene[each].is_enemy_of(scene[owner]))
        is_led = any(not has(scene, each, Stupid) for each in allies)
        if not is_led and can_be_engaged(scene[owner]) and fails(scene, self, owner, "int", "easy"):
            take_stance(scene, owner, Bewildered)


@trait("Hungry", "On felling a living foe it passes Average Willpower, or loses its next turn.")
class Hungry(Ability):
    dice: ClassVar[Mapping[str, int]] = {"hungry": 100}

    @on
    def may_stop_to_feed(self, after: AfterAttacking) -> None:
        scene, outcome = after.scene, after.outcome
        owner, prey = outcome.attack.attacker, outcome.attack.target
        felled = outcome.wounds_lost and is_down(scene[prey]) and is_living(scene, prey)
        if felled and can_be_engaged(scene[owner]) and Feeding.name not in scene[owner].marks:
            scene.begin_exchange("hungry")
            if fails(scene, self, owner, "wp", "average"):
                take_stance(scene, owner, Feeding)
