"""Hatred, Animosity and Prejudice: a failed Cool Test against a group, which then takes hold."""

from collections.abc import Sequence
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import on
from wfrp_tracker.engine.abilities.kinds import Badges, Usable, Use, UsedOn, WhenPlayed
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.abilities.triggers import RoundEnding
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat.combatant_state import ConditionGained
from wfrp_tracker.engine.combat.d100 import FacingPsychology, characteristic_of, ignores_psychology
from wfrp_tracker.engine.rulebook import STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.frenzy import Frenzied, go_into_frenzy
from wfrp_tracker.games.wfrp.abilities.kinds import groups_in, is_of
from wfrp_tracker.games.wfrp.rules import advantage, psychology
from wfrp_tracker.games.wfrp.rules.conditions import is_down
from wfrp_tracker.games.wfrp.rules.entries import talent, trait
from wfrp_tracker.games.wfrp.rules.psychology import MeetingFoes
from wfrp_tracker.games.wfrp.rules.skill_tests import called_for, judge
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.text import squash, stem_and_number


class Grudge(Usable):
    """Its group is whoever matches its detail, and the kind of anyone that it is used on."""

    used_on: ClassVar[UsedOn] = "many"
    played: ClassVar[WhenPlayed] = "first"
    several = True
    ended_by: ClassVar[tuple[str, ...]] = (STUNNED, UNCONSCIOUS)
    # On Fellowship Tests against the group, once it has been mastered.
    coldness = 0

    def _key(self, state: str) -> str:
        return f"{self.name} ({self.detail}) {state} "

    def _groups(self, owner: Combatant, state: str = "holds") -> list[str]:
        return memory.recall_all(owner, "fight", self._key(state))

    def holds_against(self, scene: Scene, owner: str, other: str, state: str = "holds") -> bool:
        groups = self._groups(scene[owner], state) if other in scene.everyone else ()
        return any(group == other or is_of(scene[other], group) for group in groups)

    def drives(self, test: Test) -> bool:
        return self.holds_against(test.scene, test.who, test.against) and not test.has(Frenzied)

    def _present(self, scene: Scene, owner: str, among: Sequence[str]) -> list[str]:
        others = [scene[each] for each in among if each != owner]
        return [g for g in groups_in(self.detail) if any(is_of(each, g) for each in others)]

    @on
    def shows_on_the_row(self, badges: Badges) -> None:
        if self._groups(badges.owner):
            badges.words.append(self.name.lower())

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        return [] if self._groups(owner, "mastered") else super().choices(scene, owner, target)

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        name = scene[owner].name
        if ignores_psychology(scene, owner):
            return f"{name} ignores Psychology."
        if self.holds_against(scene, owner, target) or (not target and self._groups(scene[owner])):
            return f"{self.name} has hold of {name} already."
        if not (target or self._present(scene, owner, scene.fighting())):
            return f"Nobody here is of the group of {name}'s {self.name}: say who, with “on WHO”."
        return ""

    @on
    def offers_the_test(self, meeting: MeetingFoes) -> None:
        scene, owner = meeting.scene, meeting.owner
        new = self._present(scene, owner, meeting.foes) and not self._groups(
            scene[owner], "mastered"
        )
        if new and not self.why_not(scene, owner, ""):
            scene.offer(
                owner, f"must test Cool for {self.name} ({self.detail})", self.line(scene, owner)
            )

    def use(self, use: Use) -> None:
        scene, owner = use.scene, use.who
        named = [squash(stem_and_number(scene[each].name)[0]) for each in use.targets]
        target = psychology.nerve(scene, owner, self.name, modifiers=use.modifiers)
        passed = judge(scene).roll(scene, target).success
        self.take_hold(
            scene, owner, named or groups_in(self.detail), "mastered" if passed else "holds"
        )

    def take_hold(
        self, scene: Scene, owner: str, groups: Sequence[str], state: str = "holds"
    ) -> None:
        for group in groups:
            memory.remember(scene, owner, "fight", self._key(state) + group)
        if state == "holds":
            memory.remember(scene, owner, "round", self._key("began"))
            scene.emit(Did(owner, "gripped", thing=self.name))

    def _let_go(self, scene: Scene, owner: str) -> None:
        if groups := self._groups(scene[owner]):
            memory.forget(scene, owner, "fight", self._key("holds"))
            self.take_hold(scene, owner, groups, "mastered")
            scene.emit(Did(owner, "freed", thing=self.name))

    @on
    def is_knocked_out_of_them(self, gained: ConditionGained) -> None:
        if gained.condition in self.ended_by:
            self._let_go(gained.scene, gained.owner)

    @on
    def may_be_mastered(self, now: RoundEnding) -> None:
        scene, owner = now.scene, now.owner
        if not self._groups(scene[owner]):
            return
        left = [each for each in scene.fighting() if each != owner and not is_down(scene[each])]
        crowded_out = STUNNED in self.ended_by and (
            scene[owner].fears or ignores_psychology(scene, owner)
        )
        if crowded_out or not any(self.holds_against(scene, owner, each) for each in left):
            self._let_go(scene, owner)
        elif not memory.recall(scene[owner], "round", self._key("began")):
            result = called_for(scene, psychology.nerve(scene, owner, self.name), self.name)
            if result and result.success:
                self._let_go(scene, owner)

    @on
    def is_cold_once_mastered(self, test: Test) -> None:
        is_social = self.coldness and characteristic_of(test.scene, test.skill) == "fel"
        if is_social and self.holds_against(test.scene, test.who, test.against, "mastered"):
            test.add(self, self.coldness)


@trait(
    "Prejudice", "On a failed Cool Test it must insult that group; after a pass, −10 Fel with them."
)
class Prejudice(Grudge):
    coldness = -10


@trait(
    "Animosity",
    "On a failed Cool Test it must attack that group, by word or blow, with +1 SL; after a pass,"
    " −20 Fel with them.",
)
class Animosity(Grudge):
    coldness = -20

    @on
    def drives_attacks(self, test: Test) -> None:
        if test.attacking and self.drives(test):
            test.add_sl(self, 1)


@trait(
    "Hatred",
    "On a failed Cool Test it must try to kill that group: +1 SL on combat Tests against them,"
    " and no Fear of them.",
)
class Hatred(Grudge):
    ended_by = (UNCONSCIOUS,)

    @on
    def has_no_fear_of_them(self, facing: FacingPsychology) -> None:
        if facing.kind == psychology.FEAR:
            facing.is_ignored |= self.holds_against(facing.scene, facing.owner, facing.source)

    @on
    def drives_combat_tests(self, test: Test) -> None:
        in_combat = test.role or test.family in ("Melee", "Ranged", "Dodge")
        if in_combat and self.drives(test):
            test.add_sl(self, 1)


@talent("Hatred", "As the trait. Tests: Willpower and Cool to resist that group.")
class HatredAsATalent(Hatred):
    rated = True

    @on
    def helps_to_resist(self, test: Test) -> None:
        source = test.scene.everyone.get(test.against)
        theirs = source and any(is_of(source, group) for group in groups_in(self.detail))
        if theirs and test.family in ("wp", "Cool"):
            test.add_sl(self, self.level, if_passed=True)


@trait(
    "Fury",
    "For all its Advantage, Hatred of its foes in melee; with 3 or more, “use WHO fury frenzy”"
    " takes Frenzy.",
)
class Fury(Hatred):
    used_on, cost, rolls = "self", "(all Adv)", False
    several, ways, played = False, ("frenzy",), ""

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        found = Usable.choices(self, scene, owner, target)
        if found and advantage.held_by(scene, owner.handle) >= 3:
            found.append(AbilityChoice(f"Frenzy {self.cost}", way="frenzy"))
        return found

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        if not (scene[owner].engaged or advantage.held_by(scene, owner) >= 3):
            return f"{self.name} takes a foe in melee, and {scene[owner].name} is not Engaged."
        return advantage.why_not_pay(scene, owner, 1, self.name)

    def use(self, use: Use) -> None:
        scene, held = use.scene, advantage.held_by(use.scene, use.who)
        advantage.spend(scene, use.who, max(held, 3 if use.way else 1), self.name)
        if use.way or not scene[use.who].engaged:
            go_into_frenzy(scene, use.who)
        else:
            self.take_hold(scene, use.who, [*scene[use.who].engaged])
