"""Creature traits of temper and wit."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.spell import FixedChanges
from wfrp_tracker.model.text import detail_of, family
from wfrp_tracker.rules.abilities.ability import Ability, Use
from wfrp_tracker.rules.abilities.attack import AttackResult
from wfrp_tracker.rules.abilities.blow import FIRE
from wfrp_tracker.rules.abilities.hooks import has
from wfrp_tracker.rules.abilities.kinds import Stance, Usable, takes_on
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.choice import AbilityChoice
from wfrp_tracker.rules.engagement import can_be_engaged
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import conditions
from wfrp_tracker.rules.wfrp.abilities.defence_talents import Roughrider
from wfrp_tracker.rules.wfrp.abilities.entries import stance, trait
from wfrp_tracker.rules.wfrp.abilities.frenzy import go_into_frenzy
from wfrp_tracker.rules.wfrp.abilities.kinds import fails, groups_in, is_living, is_trained
from wfrp_tracker.rules.wfrp.condition_table import BROKEN
from wfrp_tracker.rules.wfrp.conditions import is_down


@trait(
    "Trained",
    "Trained:Broken ends Bestial. Trained:War gives +10 WS, and ends Skittish at noise;"
    " Trained:Magic, at magic.",
)
class Trained(Ability):
    several = True

    def brings(self, profile: Profile, gained: bool) -> FixedChanges:
        """Once, however many of its trainings name war."""
        wars = sum(
            "war" in groups_in(detail_of(n)) for n in profile.traits if family(n) == self.name
        )
        once = "war" in groups_in(self.detail) and wars == 1
        return (("ws", 10 if gained else -10),) if once else ()


@trait("Territorial", "It fights for its ground: if Bestial, it takes Frenzy where it would flee.")
class Territorial(Ability): ...


@trait(
    "Bestial",
    "It only Dodges, and fire makes it Broken. Below half its Wounds it flees, or if cornered"
    " takes Frenzy. Trained:Broken ends all this.",
)
class Bestial(Ability):
    def forbids_parrying(self, owner: Combatant) -> bool:
        return not is_trained(owner, "broken")

    def wounded(
        self, scene: Scene, harm: Harmed, kinds: frozenset[str], near: Sequence[str]
    ) -> None:
        beast = scene[harm.who]
        if is_trained(beast, "broken") or not can_be_engaged(beast):
            return
        if FIRE in kinds and BROKEN not in beast.conditions:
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
        return []

    def will_not_fight_ridden(self, scene: Scene, owner: str) -> bool:
        mastered = has(scene, scene[owner].rider, Roughrider)
        return not (mastered or is_trained(scene[owner], "war"))

    def startled(self, scene: Scene, owner: str, cause: str) -> None:
        inured = is_trained(scene[owner], "war" if cause == "noise" else cause)
        if not inured and BROKEN not in scene[owner].conditions:
            scene.offer(
                owner, f"is {self.name}, and may bolt at the {cause}", self.line(scene, owner)
            )

    def use(self, use: Use) -> None:
        conditions.gain(use.scene, use.who, BROKEN, 3, self.name)


class Idle(Stance):
    ends_as_the_turn_comes = costs_the_turn = True


@stance("bewildered", "It loses its next turn.")
class Bewildered(Idle): ...


@stance("feeding", "It loses its next turn.")
class Feeding(Idle): ...


@trait(
    "Stupid",
    "With no brighter ally in the fight, it passes Easy Intelligence as each round starts, or"
    " loses its turn.",
)
class Stupid(Ability):
    dice: ClassVar[Mapping[str, int]] = {"stupid": 100}

    def round_started(self, scene: Scene, owner: str) -> None:
        awake = (each for each in scene.fighting() if can_be_engaged(scene[each]))
        allies = (each for each in awake if not scene[each].is_enemy_of(scene[owner]))
        is_led = any(not has(scene, each, Stupid) for each in allies)
        if not is_led and can_be_engaged(scene[owner]) and fails(scene, self, owner, "int", "easy"):
            takes_on(scene, owner, Bewildered)


@trait("Hungry", "On felling a living foe it passes Average Willpower, or loses its next turn.")
class Hungry(Ability):
    dice: ClassVar[Mapping[str, int]] = {"hungry": 100}

    def after_attacking(self, outcome: AttackResult) -> None:
        scene, owner, prey = outcome.scene, outcome.attack.attacker, outcome.attack.target
        felled = outcome.wounds_lost and is_down(scene[prey]) and is_living(scene, prey)
        if felled and can_be_engaged(scene[owner]) and Feeding.name not in scene[owner].marks:
            scene.begin_exchange("hungry")
            if fails(scene, self, owner, "wp", "average"):
                takes_on(scene, owner, Feeding)


@trait("Cold-blooded", "A failed Willpower or Cool Test is reversed, if that passes.")
class ColdBlooded(Ability):
    def testing(self, test: Test) -> None:
        if test.family in ("wp", "Cool"):
            test.reversed_by = self.name
