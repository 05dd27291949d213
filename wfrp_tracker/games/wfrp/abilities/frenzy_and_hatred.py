"""The Psychology that drives a fighter on: Frenzy, Prejudice, Animosity and Hatred."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.kinds import (
    Badges,
    Stance,
    Usable,
    Use,
    UsedOn,
    WhenPlayed,
    take_stance,
)
from wfrp_tracker.engine.abilities.stats import has, stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.abilities.triggers import FightEnded, RoundEnding
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat.combatant_state import ConditionGained
from wfrp_tracker.engine.combat.d100 import (
    Attempt,
    FacingPsychology,
    characteristic_of,
    ignores_psychology,
)
from wfrp_tracker.engine.combat.hands import in_hand
from wfrp_tracker.engine.rulebook import STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.building_blocks import Talent, belongs_to, names_in
from wfrp_tracker.games.wfrp.rules import advantage, conditions, loading, psychology
from wfrp_tracker.games.wfrp.rules.ability_registry import stance, talent, trait
from wfrp_tracker.games.wfrp.rules.condition_table import FATIGUED
from wfrp_tracker.games.wfrp.rules.conditions import is_down
from wfrp_tracker.games.wfrp.rules.free_attacks import FreeAttacks
from wfrp_tracker.games.wfrp.rules.manoeuvres import TakesTheAction
from wfrp_tracker.games.wfrp.rules.movement import NeverRetreats
from wfrp_tracker.games.wfrp.rules.psychology import MeetingFoes
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, make_test, roll_forced_test
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.text import squash, stem_and_number

# Frenzy


def go_into_frenzy(scene: Scene, owner: str) -> None:
    """Make a combatant frenzied, with no Test, unless they are already."""
    if Frenzied.name not in scene[owner].marks:
        take_stance(scene, owner, Frenzied)


def _calm_down(scene: Scene, owner: str) -> None:
    """End a Frenzy, which leaves its owner Fatigued."""
    scene.mark(owner, Frenzied.name, 0)
    scene.emit(Did(owner, "stance over", thing=Frenzied.name))
    conditions.gain(scene, owner, FATIGUED, 1, "after Frenzy")


def _has_a_foe_left(scene: Scene, owner: str) -> bool:
    """Whether any of the owner's foes is still up."""
    everyone = scene.everyone.values()
    return any(each.is_enemy_of(scene[owner]) and not is_down(each) for each in everyone)


@stance("frenzied", "+1 SB, a free melee attack each round, and no other Psychology.")
class Frenzied(Stance, NeverRetreats):
    @on
    def ignores_psychology(self, facing: FacingPsychology) -> None:
        facing.is_ignored = True

    @on
    def gives_a_free_attack(self, free: FreeAttacks) -> None:
        """Give a free melee attack. A Bite beside the weapon in hand has its own, and leaves it."""
        scene, weapon, owner = free.scene, free.attack.weapon, free.attack.attacker
        is_natural = stats_of(scene, owner).is_natural(weapon)
        has_its_own = is_natural and weapon not in in_hand(scene, owner)
        if not (weapon.ranged or has_its_own):
            free.grant(self, cost=0)

    @on
    def adds_strength(self, blow: Blow) -> None:
        blow.add_strength(self, 1)

    @on
    def ends_on_being_stunned(self, gained: ConditionGained) -> None:
        if gained.condition in (STUNNED, UNCONSCIOUS):
            _calm_down(gained.scene, gained.owner)

    @on
    def ends_with_no_foe_left(self, now: RoundEnding) -> None:
        if not _has_a_foe_left(now.scene, now.owner):
            _calm_down(now.scene, now.owner)

    @on
    def ends_with_the_fight(self, now: FightEnded) -> None:
        _calm_down(now.scene, now.owner)


@talent("Flagellant", "Its Frenzy needs no Test.")
class Flagellant(Ability): ...


@trait(
    "Frenzy",
    "A passed Willpower Test gives +1 SB, a free melee attack each round, and no other"
    " Psychology. It ends on Stunned, or with no foe left, and leaves 1 Fatigued.",
)
class Frenzy(Usable, TakesTheAction):
    played = "action"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        name = scene[owner].name
        if Frenzied.name in scene[owner].marks:
            return f"{name} is frenzied already."
        if STUNNED in scene[owner].conditions:
            return f"{name} is Stunned, which ends any Frenzy."
        return "" if _has_a_foe_left(scene, owner) else f"{name} has no foe to go for."

    def use(self, use: Use) -> None:
        scene = use.scene
        loading.interrupt(scene, use.who)
        needs_no_test = has(scene, use.who, Flagellant)
        if needs_no_test or make_test(scene, Attempt(use.who, "wp", use.modifiers)).success:
            go_into_frenzy(scene, use.who)


@talent("Battle Rage", "A passed Cool Test ends its Frenzy. Tests: Melee in Frenzy.")
class BattleRage(Talent, Usable):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == "Melee" and test.has(Frenzied)

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        if Frenzied.name not in scene[owner].marks:
            return f"{scene[owner].name} is not frenzied."
        return ""

    def use(self, use: Use) -> None:
        if make_test(use.scene, Attempt(use.who, "Cool", use.modifiers)).success:
            _calm_down(use.scene, use.who)


# Grudges against a group


# How a grudge stands towards one group: it `holds` after a failed Test, and is `mastered` after a
# passed one. `began` marks the round in which it took hold.
_Standing = Literal["holds", "mastered", "began"]


class Grudge(Usable):
    """Prejudice, Animosity or Hatred, which takes hold of one who fails Cool on meeting a group.

    The group is the one in its detail, or else the kind of whoever it is used on.
    """

    used_on: ClassVar[UsedOn] = "many"
    played: ClassVar[WhenPlayed] = "first"
    several = True
    # The Conditions that end its hold.
    ended_by: ClassVar[tuple[str, ...]] = (STUNNED, UNCONSCIOUS)
    # Whether Fear, or becoming immune to Psychology, ends its hold as well.
    yields_to_other_psychology = True
    # The modifier to Fellowship Tests with the group, once the grudge is mastered.
    fellowship_modifier = 0

    def _memory_of(self, standing: _Standing) -> str:
        """The start of the name under which each group of that standing is remembered."""
        return f"{self.name} ({self.detail}) {standing} "

    def _groups(self, owner: Combatant, standing: _Standing) -> list[str]:
        """The groups towards which it has that standing. One may be a single foe's handle."""
        return memory.recall_all(owner, "fight", self._memory_of(standing))

    def _stands_towards(self, scene: Scene, owner: str, other: str, standing: _Standing) -> bool:
        """Whether `other` is in a group towards which it has that standing."""
        if other not in scene.everyone:
            return False
        groups = self._groups(scene[owner], standing)
        return any(group == other or belongs_to(scene[other], group) for group in groups)

    def holds_against(self, scene: Scene, owner: str, other: str) -> bool:
        """Whether it has hold of its owner, against a group that `other` is in."""
        return self._stands_towards(scene, owner, other, "holds")

    def drives(self, test: Test) -> bool:
        """Whether it holds against the Test's opponent. Frenzy shuts out all other Psychology."""
        return self.holds_against(test.scene, test.who, test.against) and not test.has(Frenzied)

    def _has_a_target(self, scene: Scene, owner: str, among: Sequence[str]) -> bool:
        """Whether any of those combatants, besides its owner, is in a group of its detail."""
        others = [scene[each] for each in among if each != owner]
        return any(belongs_to(each, group) for group in names_in(self.detail) for each in others)

    @on
    def shows_on_the_row(self, badges: Badges) -> None:
        if self._groups(badges.owner, "holds"):
            badges.words.append(self.name.lower())

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        return [] if self._groups(owner, "mastered") else super().choices(scene, owner, target)

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        name = scene[owner].name
        if ignores_psychology(scene, owner):
            return f"{name} ignores Psychology."
        holds_at_all = self._groups(scene[owner], "holds")
        if self.holds_against(scene, owner, target) or (holds_at_all and not target):
            return f"{self.name} has hold of {name} already."
        if not (target or self._has_a_target(scene, owner, scene.fighting())):
            return f"Nobody here is of the group of {name}'s {self.name}: say who, with “on WHO”."
        return ""

    @on
    def offers_the_test(self, meeting: MeetingFoes) -> None:
        scene, owner = meeting.scene, meeting.owner
        if self._groups(scene[owner], "mastered") or self.why_not(scene, owner, ""):
            return
        if self._has_a_target(scene, owner, meeting.foes):
            why = f"must test Cool for {self.name} ({self.detail})"
            scene.offer(owner, why, self.line(scene, owner))

    def use(self, use: Use) -> None:
        scene, owner = use.scene, use.who
        named = [squash(stem_and_number(scene[each].name)[0]) for each in use.targets]
        groups = named or names_in(self.detail)
        target = psychology.cool_target(scene, owner, self.name, modifiers=use.modifiers)
        if judge(scene).roll(scene, target).success:
            self._remember(scene, owner, groups, "mastered")
        else:
            self.take_hold(scene, owner, groups)

    def _remember(
        self, scene: Scene, owner: str, groups: Sequence[str], standing: _Standing
    ) -> None:
        for group in groups:
            memory.remember(scene, owner, "fight", self._memory_of(standing) + group)

    def take_hold(self, scene: Scene, owner: str, groups: Sequence[str]) -> None:
        """Set its owner against those groups."""
        self._remember(scene, owner, groups, "holds")
        memory.remember(scene, owner, "round", self._memory_of("began"))
        scene.emit(Did(owner, "gripped", thing=self.name))

    def _let_go(self, scene: Scene, owner: str) -> None:
        """End its hold, and leave it mastered for the rest of the fight."""
        if groups := self._groups(scene[owner], "holds"):
            memory.forget(scene, owner, "fight", self._memory_of("holds"))
            self._remember(scene, owner, groups, "mastered")
            scene.emit(Did(owner, "freed", thing=self.name))

    @on
    def ends_on_a_condition(self, gained: ConditionGained) -> None:
        if gained.condition in self.ended_by:
            self._let_go(gained.scene, gained.owner)

    @on
    def may_be_mastered(self, now: RoundEnding) -> None:
        """End it if none of the group is left, or on a passed Cool Test after its first round."""
        scene, owner = now.scene, now.owner
        if not self._groups(scene[owner], "holds"):
            return
        left = [each for each in scene.fighting() if each != owner and not is_down(scene[each])]
        yields = self.yields_to_other_psychology and (
            scene[owner].fears or ignores_psychology(scene, owner)
        )
        if yields or not any(self.holds_against(scene, owner, each) for each in left):
            self._let_go(scene, owner)
        elif not memory.recall(scene[owner], "round", self._memory_of("began")):
            result = roll_forced_test(
                scene, psychology.cool_target(scene, owner, self.name), self.name
            )
            if result and result.success:
                self._let_go(scene, owner)

    @on
    def sours_fellowship_once_mastered(self, test: Test) -> None:
        if not self.fellowship_modifier or characteristic_of(test.scene, test.skill) != "fel":
            return
        if self._stands_towards(test.scene, test.who, test.against, "mastered"):
            test.add(self, self.fellowship_modifier)


@trait(
    "Prejudice", "On a failed Cool Test it must insult that group; after a pass, −10 Fel with them."
)
class Prejudice(Grudge):
    fellowship_modifier = -10


@trait(
    "Animosity",
    "On a failed Cool Test it must attack that group, by word or blow, with +1 SL; after a pass,"
    " −20 Fel with them.",
)
class Animosity(Grudge):
    fellowship_modifier = -20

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
    yields_to_other_psychology = False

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
        is_hated = source and any(belongs_to(source, group) for group in names_in(self.detail))
        if is_hated and test.family in ("wp", "Cool"):
            test.add_sl(self, self.level, if_passed=True)


@trait(
    "Fury",
    "For all its Advantage, Hatred of its foes in melee; with 3 or more, “use WHO fury frenzy”"
    " takes Frenzy.",
)
class Fury(Hatred):
    used_on = "self"
    ways = ("frenzy",)
    cost = "(all Adv)"
    played = ""
    rolls = several = False

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        # It may be used again, even once it has been mastered.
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
