"""Talents that are an Action of their own, against one foe."""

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
from wfrp_tracker.games.wfrp.abilities.kinds import Talent
from wfrp_tracker.games.wfrp.rules import advantage, gear, size
from wfrp_tracker.games.wfrp.rules.advantage import GainingAdvantage
from wfrp_tracker.games.wfrp.rules.defence import skill_to_parry
from wfrp_tracker.games.wfrp.rules.entries import stance, talent
from wfrp_tracker.games.wfrp.rules.opposed_tests import overcome
from wfrp_tracker.games.wfrp.rules.skill_tests import make_test, target_for, target_of, using
from wfrp_tracker.games.wfrp.rules.weapon_skills import skill_for
from wfrp_tracker.model.events import Did


class Trick(Talent, Usable):
    """It needs a foe with a weapon, who is no larger if it is `only_on_equals`."""

    used_on = "one"
    only_on_equals = True

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        foe, weapon = scene[target].name, melee_weapon(scene, target)
        if not gear.is_carried(scene, target, weapon):
            return f"{self.name} takes a foe with a weapon, and {foe} holds none."
        if self.only_on_equals and size.steps_in_combat(scene, target, owner) > 0:
            return f"{foe} is too large for {self.name}."
        return ""

    def melee(self, use: Use, skill: str = "") -> Attempt:
        if can_be_engaged(use.scene[use.targets[0]]):
            engage(use.scene, use.who, use.targets[0])
        return Attempt(
            use.who,
            skill or skill_for(use.scene[use.who], melee_weapon(use.scene, use.who)),
            use.modifiers,
        )

    def against_melee(self, use: Use, skill: str = "") -> int | None:
        scene, [foe] = use.scene, use.targets
        who, skill = use.who, self.melee(use, skill).skill
        own, its = (using(scene, each, melee_weapon(scene, each)) for each in (who, foe))
        ours = target_for(
            scene, who, skill, use.modifiers, against=foe, about=self.name, attack=own
        )
        theirs = target_for(scene, foe, skill_to_parry(scene, foe), against=who, attack=its)
        return overcome(scene, ours, theirs)


@talent(
    "Beat Blade",
    "A passed Melee Test takes 1 + SL Advantage from an armed foe (from a pool 1, or 2 at +6"
    " SL). Tests: that one.",
)
class BeatBlade(Trick):
    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        if (result := make_test(scene, self.melee(use), self.name)).success:
            from_a_pool = 2 if result.sl >= 6 else 1
            taken = from_a_pool if advantage.pooled(scene) else 1 + max(0, result.sl)
            advantage.set_to(scene, foe, max(0, advantage.held_by(scene, foe) - taken), self.name)


@talent(
    "Disarm",
    "Melee against Melee: the foe's weapon flies d10 feet, or by 6 SL can be caught. Tests: that"
    " one.",
)
class Disarm(Trick):
    dice: ClassVar[Mapping[str, int]] = {"disarm": 10}

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        weapon = melee_weapon(scene, foe)
        if (net := self.against_melee(use)) is not None:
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
class Feint(Trick):
    only_on_equals = False

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        if net := self.against_melee(use, "Melee (Fencing)"):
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
        outcome = after.outcome
        owner = outcome.attack.attacker
        if memory.recall(after.scene[owner], "fight", f"feint at {outcome.attack.target}"):
            memory.forget(after.scene, owner, "fight", "feint ")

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
        scene = now.scene
        if self.level <= scene.encounter.round:
            scene.mark(now.owner, self.name, 0)


@talent(
    "Distract",
    "With its Move, Athletics against Cool: the foe gains no Advantage until the next round's"
    " end. Tests: that one.",
)
class Distract(Talent, Usable):
    used_on = "one"

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        ours = target_of(scene, Attempt(use.who, "Athletics", use.modifiers), foe, self.name)
        if overcome(scene, ours, target_for(scene, foe, "Cool", against=use.who)) is not None:
            take_stance(scene, foe, Distracted, scene.encounter.round + 1)
