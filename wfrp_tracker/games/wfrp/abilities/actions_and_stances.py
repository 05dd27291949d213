"""What a fighter may do instead of attacking: take a stance, or use a talent such as Disarm."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import on
from wfrp_tracker.engine.abilities.attack_moments import AfterAttacking
from wfrp_tracker.engine.abilities.kinds import Badges, Stance, Usable, Use, take_stance
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.abilities.triggers import RoundEnding
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.combat.engagement import can_be_engaged, engage
from wfrp_tracker.engine.combat.hands import lose_weapon, melee_weapon
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.building_blocks import Talent
from wfrp_tracker.games.wfrp.rules import advantage, gear, size
from wfrp_tracker.games.wfrp.rules.ability_registry import stance, talent
from wfrp_tracker.games.wfrp.rules.advantage import GainingAdvantage
from wfrp_tracker.games.wfrp.rules.data import AIMING, DEFENDING, EFFORT, MODIFIERS
from wfrp_tracker.games.wfrp.rules.defence import skill_to_parry
from wfrp_tracker.games.wfrp.rules.manoeuvres import NeedsContact, TakesTheAction
from wfrp_tracker.games.wfrp.rules.opposed_tests import overcome
from wfrp_tracker.games.wfrp.rules.skill_tests import (
    make_test,
    target_for,
    target_for_attempt,
    using_a_weapon,
)
from wfrp_tracker.games.wfrp.rules.weapons import skill_for
from wfrp_tracker.model.events import Did

# Stances that anyone may take


@stance(AIMING, "A bonus to the next attack, if it is a shot.")
class Aiming(Stance):
    @on
    def helps_a_shot(self, test: Test) -> None:
        if test.shooting:
            test.add(self, MODIFIERS[AIMING])


@stance(DEFENDING, "A bonus to defend, until their next turn.")
class Defending(Stance):
    ends_as_the_turn_comes = True

    @on
    def shows_on_the_row(self, badges: Badges) -> None:
        badges.words.append("defending")

    @on
    def helps_a_defence(self, test: Test) -> None:
        if test.defending:
            test.add(self, MODIFIERS[DEFENDING])


@stance(EFFORT, "What was bought, on their next Test.")
class Effort(Stance):
    rated = True

    @on
    def shows_on_the_row(self, badges: Badges) -> None:
        badges.words.append("effort")

    @on
    def helps_the_test(self, test: Test) -> None:
        test.add_beyond_limits(self, self.level)


# Talents that are used on one foe


class ActionAgainstAWeapon(Talent, Usable, NeedsContact, TakesTheAction):
    """A talent that spends an Action on a Melee Test against a foe who holds a weapon."""

    used_on = "one"
    works_on_larger_foes = False

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        foe, weapon = scene[target].name, melee_weapon(scene, target)
        if not gear.is_carried(scene, target, weapon):
            return f"{self.name} takes a foe with a weapon, and {foe} holds none."
        if not self.works_on_larger_foes and size.steps_in_combat(scene, target, owner) > 0:
            return f"{foe} is too large for {self.name}."
        return ""

    def close_in(self, use: Use) -> None:
        """Engage the foe, if they can be Engaged."""
        [foe] = use.targets
        if can_be_engaged(use.scene[foe]):
            engage(use.scene, use.who, foe)

    def weapon_skill(self, use: Use) -> str:
        """The Melee skill for the weapon that the user has in hand."""
        return skill_for(use.scene[use.who], melee_weapon(use.scene, use.who))

    def roll_against_their_melee(self, use: Use, skill: str) -> int | None:
        """Oppose that skill to the foe's Melee. Return the net SL of a win, or else None."""
        scene, who, [foe] = use.scene, use.who, use.targets
        our_weapon = using_a_weapon(scene, who, melee_weapon(scene, who))
        their_weapon = using_a_weapon(scene, foe, melee_weapon(scene, foe))
        ours = target_for(
            scene, who, skill, use.modifiers, against=foe, about=self.name, attack=our_weapon
        )
        theirs = target_for(
            scene, foe, skill_to_parry(scene, foe), against=who, attack=their_weapon
        )
        return overcome(scene, ours, theirs)


@talent(
    "Beat Blade",
    "A passed Melee Test takes 1 + SL Advantage from an armed foe (from a pool 1, or 2 at +6"
    " SL). Tests: that one.",
)
class BeatBlade(ActionAgainstAWeapon):
    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        self.close_in(use)
        attempt = Attempt(use.who, self.weapon_skill(use), use.modifiers)
        result = make_test(scene, attempt, self.name)
        if result.success:
            from_a_pool = 2 if result.sl >= 6 else 1
            taken = from_a_pool if advantage.pooled(scene) else 1 + max(0, result.sl)
            advantage.set_to(scene, foe, max(0, advantage.held_by(scene, foe) - taken), self.name)


@talent(
    "Disarm",
    "Melee against Melee: the foe's weapon flies d10 feet, or by 6 SL can be caught. Tests: that"
    " one.",
)
class Disarm(ActionAgainstAWeapon):
    dice: ClassVar[Mapping[str, int]] = {"disarm": 10}

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        weapon = melee_weapon(scene, foe)
        self.close_in(use)
        net = self.roll_against_their_melee(use, self.weapon_skill(use))
        if net is not None:
            lose_weapon(scene, foe, weapon, "dropped")
            if net >= 6:
                scene.advise(use.who, f"may catch the {weapon.name} in a free hand.")
            else:
                scene.logged_die(use.who, "disarm", "the feet that it flies", 10)


@talent(
    "Feint",
    "Melee (Fencing) against Melee: its lead in SL adds to an attack on that foe, by the next"
    " round's end. Tests: that one.",
)
class Feint(ActionAgainstAWeapon):
    works_on_larger_foes = True

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        self.close_in(use)
        if net := self.roll_against_their_melee(use, "Melee (Fencing)"):
            memory.forget(scene, use.who, "fight", "feint ")
            memory.remember(scene, use.who, "fight", f"feint at {foe}", net)
            memory.remember(scene, use.who, "fight", "feint until", scene.encounter.round + 1)
            scene.emit(Did(use.who, "feint", net))

    @on
    def shows_on_the_row(self, badges: Badges) -> None:
        if memory.recall(badges.owner, "fight", "feint until"):
            badges.words.append("feinted")

    @on
    def adds_its_lead(self, test: Test) -> None:
        gained = memory.recall(test.scene[test.who], "fight", f"feint at {test.against}")
        if gained and test.attacking:
            test.add_sl(self, gained)

    @on
    def is_used_up(self, after: AfterAttacking) -> None:
        scene, attack = after.scene, after.outcome.attack
        if memory.recall(scene[attack.attacker], "fight", f"feint at {attack.target}"):
            memory.forget(scene, attack.attacker, "fight", "feint ")

    @on
    def lapses(self, now: RoundEnding) -> None:
        scene, owner = now.scene, now.owner
        if memory.recall(scene[owner], "fight", "feint until") <= scene.encounter.round:
            memory.forget(scene, owner, "fight", "feint ")


@stance("distracted", "Gains no Advantage. Its number is the last round of that.")
class Distracted(Stance):
    rated = True

    @on
    def bars_advantage(self, gaining: GainingAdvantage) -> None:
        gaining.is_barred = True

    @on
    def wears_off(self, now: RoundEnding) -> None:
        if self.level <= now.scene.encounter.round:
            now.scene.mark(now.owner, self.name, 0)


@talent(
    "Distract",
    "With its Move, Athletics against Cool: the foe gains no Advantage until the next round's"
    " end. Tests: that one.",
)
class Distract(Talent, Usable, NeedsContact):
    used_on = "one"

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        ours = target_for_attempt(
            scene, Attempt(use.who, "Athletics", use.modifiers), foe, self.name
        )
        if overcome(scene, ours, target_for(scene, foe, "Cool", against=use.who)) is not None:
            take_stance(scene, foe, Distracted, scene.encounter.round + 1)
