"""The basic actions that need no target, such as Disengage, Overwatch and Delay."""

from typing import ClassVar, Literal

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.kinds import Use
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.combat.engagement import disengage
from wfrp_tracker.engine.combat.hands import UNARMED, melee_weapon
from wfrp_tracker.engine.combat.places import FROM_THE_FOES, Heading
from wfrp_tracker.engine.combat.target_numbers import trained_total
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions, jams, powers
from wfrp_tracker.games.dark_heresy.rules.actions import (
    COVER,
    DEFENDING,
    DELAYING,
    HALVES,
    HALVES_SPENT,
    OVERWATCH,
    BasicAction,
    MovingAction,
    basic_action,
)
from wfrp_tracker.games.dark_heresy.rules.attack import resolve_attack
from wfrp_tracker.games.dark_heresy.rules.conditions import ON_FIRE
from wfrp_tracker.games.dark_heresy.rules.data import FISTS
from wfrp_tracker.games.dark_heresy.rules.movement import leave_cover, metres_at, run, travel
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did


@basic_action(
    "defend", "Defensive stance", "A full action: melee at them is −20 until their next turn."
)
class Defend(BasicAction):
    length, rolls = "full", False

    def is_worth_offering(self, scene: Scene, owner: Combatant, target: Combatant | None) -> bool:
        return bool(owner.engaged)

    def use(self, use: Use) -> None:
        use.scene.mark(use.who, DEFENDING, 1)


@basic_action("retreat", "Disengage", "A full action: leave the melee safely, with a half move.")
class Retreat(MovingAction):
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

    def go(self, scene: Scene, who: str, heading: Heading | None) -> None:
        travel(scene, who, heading or FROM_THE_FOES, "half")


@basic_action("flee", "Flee", "Leave the melee in any other way: each foe in it has a free attack.")
class Flee(Retreat):
    length = ""

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        """With places, one who is not in melee may flee too, and just runs."""
        is_free_to_run = scene[owner].place is not None and not scene[owner].engaged
        return "" if is_free_to_run else super().why_not(scene, owner, target)

    def is_worth_offering(self, scene: Scene, owner: Combatant, target: Combatant | None) -> bool:
        return bool(owner.engaged)

    def use(self, use: Use) -> None:
        scene = use.scene
        was_engaged = scene[use.who].engaged
        for foe in was_engaged:
            if scene[use.who].status == "in" and not conditions.disabled_by(scene[foe]):
                weapon = melee_weapon(scene, foe)
                if weapon is UNARMED:
                    weapon = FISTS
                resolve_attack(scene, Attack(foe, use.who, weapon, granted=self.name))
        if scene[use.who].status == "in" and was_engaged:
            super().use(use)

    def go(self, scene: Scene, who: str, heading: Heading | None) -> None:
        run(scene, who, heading or FROM_THE_FOES)


@basic_action("unjam", "Clear the jam", "A full action, and BS. The rounds in its clip are lost.")
class Unjam(BasicAction):
    length = "full"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        if jams.jammed_gun(scene[owner]):
            return ""
        return f"{scene[owner].name} has no gun that is jammed."

    def use(self, use: Use) -> None:
        jams.unjam(use.scene, use.who, use.modifiers)


@basic_action("extinguish", "Put out the fire", "A full action, and Ag −20.")
class Extinguish(BasicAction):
    length = "full"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return "" if ON_FIRE in scene[owner].conditions else f"{scene[owner].name} is not On Fire."

    def use(self, use: Use) -> None:
        target = target_for(use.scene, use.who, "ag", (("flames", -20), *use.modifiers))
        if JUDGE.roll(use.scene, target).success:
            conditions.shed(use.scene, use.who, ON_FIRE)


@basic_action(
    "overwatch",
    "Overwatch",
    "A full action. Their next attack out of turn is a full-auto burst, and Pins. Any other"
    " action or reaction ends it.",
)
class Overwatch(BasicAction):
    length, rolls = "full", False

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        is_armed = any("auto" in weapon.qualities for weapon in stats_of(scene, owner).weapons)
        return "" if is_armed else f"{scene[owner].name} has no full-auto weapon."

    def use(self, use: Use) -> None:
        use.scene.mark(use.who, OVERWATCH, 1)


@basic_action(
    "advance", "Tactical advance", "A full action: a full move between covers, keeping cover."
)
class Advance(MovingAction):
    length, rolls = "full", False

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return "" if COVER in scene[owner].marks else f"{scene[owner].name} is not in cover."

    def use(self, use: Use) -> None:
        use.scene.emit(Did(use.who, "move", metres_at(use.scene, use.who, "full"), "full"))

    def go(self, scene: Scene, who: str, heading: Heading | None) -> None:
        if heading:
            travel(scene, who, heading, "full")
        else:
            scene.advise(who, "stays at their place. To say where they go: fix step=-1 to WHERE")


@basic_action(
    "delay",
    "Delay",
    "A half action that ends the turn, and saves a half action for before the next.",
)
class Delay(BasicAction):
    length, rolls = "half", False

    def use(self, use: Use) -> None:
        use.scene.mark(use.who, HALVES_SPENT, HALVES["full"])
        use.scene.mark(use.who, DELAYING, 1)


@basic_action(
    "ready", "Ready", "A half action, to draw or stow something. “wield” says what is in hand."
)
class Ready(BasicAction):
    length, rolls, may_be_repeated = "half", False, True


@basic_action(
    "invoke",
    "Invocation",
    "A full action, and WP. A pass adds WPB again to next round's Power Roll.",
)
class Invocation(BasicAction):
    length = "full"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return "" if powers.psy_rating(scene, owner) else f"{scene[owner].name} has no Psy Rating."

    def use(self, use: Use) -> None:
        scene = use.scene
        skill = "Invocation" if trained_total(scene[use.who], "Invocation") else "wp"
        if JUDGE.roll(scene, target_for(scene, use.who, skill, use.modifiers)).success:
            memory.remember(scene, use.who, "fight", powers.INVOKED_FOR, scene.encounter.round + 1)
