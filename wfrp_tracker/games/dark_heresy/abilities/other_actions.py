"""What anyone may do by themselves, besides attacking and moving."""

from typing import ClassVar, Literal

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.kinds import Use
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.engagement import disengage
from wfrp_tracker.engine.combat.hands import UNARMED, melee_weapon
from wfrp_tracker.engine.combat.target_numbers import trained_total
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import guns, injury, powers
from wfrp_tracker.games.dark_heresy.rules.actions import COVER, HALVES, SPENT, leave_cover, metres
from wfrp_tracker.games.dark_heresy.rules.attack import OVERWATCH, make_attack
from wfrp_tracker.games.dark_heresy.rules.basic_actions import (
    DEFENDING,
    DELAYING,
    BasicAction,
    action,
)
from wfrp_tracker.games.dark_heresy.rules.data import FISTS, ON_FIRE
from wfrp_tracker.games.dark_heresy.rules.injury import helpless
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did


@action("defend", "Defensive stance", "A full action: melee at them is −20 until their next turn.")
class Defend(BasicAction):
    length, rolls = "full", False

    def suits(self, scene: Scene, owner: Combatant, target: Combatant | None) -> bool:
        return bool(owner.engaged)

    def use(self, use: Use) -> None:
        use.scene.mark(use.who, DEFENDING, 1)


@action("retreat", "Disengage", "A full action: leave the melee safely, with a half move.")
class Retreat(BasicAction):
    length: ClassVar[Literal["", "half", "full"]] = "full"
    rolls = False

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        if scene[owner].grapples:
            return f"{scene[owner].name} is grappling."
        return "" if scene[owner].engaged else f"{scene[owner].name} is not Engaged."

    def use(self, use: Use) -> None:
        disengage(use.scene, use.who)
        leave_cover(use.scene, use.who)
        use.scene.emit(Did(use.who, "leave"))


@action("flee", "Flee", "Leave the melee in any other way: each foe in it has a free attack.")
class Flee(Retreat):
    length = ""

    def use(self, use: Use) -> None:
        scene = use.scene
        for foe in scene[use.who].engaged:
            if scene[use.who].status == "in" and not helpless(scene[foe]):
                weapon = melee_weapon(scene, foe)
                make_attack(
                    scene,
                    Attack(foe, use.who, FISTS if weapon is UNARMED else weapon, granted=self.name),
                )
        if scene[use.who].status == "in":
            super().use(use)


@action("unjam", "Clear the jam", "A full action, and BS. The rounds in its clip are lost.")
class Unjam(BasicAction):
    length = "full"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return (
            ""
            if guns.jammed_gun(scene[owner])
            else f"{scene[owner].name} has no gun that is jammed."
        )

    def use(self, use: Use) -> None:
        guns.unjam(use.scene, use.who, use.modifiers)


@action("extinguish", "Put out the fire", "A full action, and Ag −20.")
class Extinguish(BasicAction):
    length = "full"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return "" if ON_FIRE in scene[owner].conditions else f"{scene[owner].name} is not On Fire."

    def use(self, use: Use) -> None:
        target = target_for(use.scene, use.who, "ag", (("flames", -20), *use.modifiers))
        if JUDGE.roll(use.scene, target).success:
            injury.shed(use.scene, use.who, ON_FIRE)


@action(
    "overwatch",
    "Overwatch",
    "A full action. Their next attack out of turn is a full-auto burst, and Pins. Any other"
    " action or reaction ends it.",
)
class Overwatch(BasicAction):
    length, rolls = "full", False

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        armed = any("auto" in each.qualities for each in stats_of(scene, owner).weapons)
        return "" if armed else f"{scene[owner].name} has no full-auto weapon."

    def use(self, use: Use) -> None:
        use.scene.mark(use.who, OVERWATCH, 1)


@action("advance", "Tactical advance", "A full action: a full move between covers, keeping cover.")
class Advance(BasicAction):
    length, rolls = "full", False

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return "" if COVER in scene[owner].marks else f"{scene[owner].name} is not in cover."

    def use(self, use: Use) -> None:
        use.scene.emit(Did(use.who, "move", metres(use.scene, use.who, "full"), "full"))


@action(
    "delay",
    "Delay",
    "A half action that ends the turn, and saves a half action for before the next.",
)
class Delay(BasicAction):
    length, rolls = "half", False

    def use(self, use: Use) -> None:
        use.scene.mark(use.who, SPENT, HALVES["full"])
        use.scene.mark(use.who, DELAYING, 1)


@action("ready", "Ready", "A half action, to draw or stow something. “wield” says what is in hand.")
class Ready(BasicAction):
    length, rolls, may_be_repeated = "half", False, True


@action(
    "invoke",
    "Invocation",
    "A full action, and WP. A pass adds WPB again to next round's Power Roll.",
)
class Invocation(BasicAction):
    length = "full"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return "" if powers.rating_of(scene, owner) else f"{scene[owner].name} has no Psy Rating."

    def use(self, use: Use) -> None:
        scene = use.scene
        skill = "Invocation" if trained_total(scene[use.who], "Invocation") else "wp"
        if JUDGE.roll(scene, target_for(scene, use.who, skill, use.modifiers)).success:
            memory.remember(scene, use.who, "fight", powers.INVOKED_FOR, scene.encounter.round + 1)
