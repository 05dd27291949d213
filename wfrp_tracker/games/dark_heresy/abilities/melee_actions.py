"""The basic actions against a foe in melee, such as Feint, Stun and Grapple."""

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.kinds import Use
from wfrp_tracker.engine.abilities.stats import need_bonus, stats_of
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.combat.engagement import can_be_engaged, end_grapple, engage, start_grapple
from wfrp_tracker.engine.combat.places import push
from wfrp_tracker.engine.rulebook import PRONE, STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions, hits, injury, movement
from wfrp_tracker.games.dark_heresy.rules.actions import (
    FEINTED,
    BasicAction,
    basic_action,
    has_taken,
    spend_action,
)
from wfrp_tracker.games.dark_heresy.rules.attack import plan_attack, resolve_attack
from wfrp_tracker.games.dark_heresy.rules.conditions import FATIGUE
from wfrp_tracker.games.dark_heresy.rules.data import FISTS
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE, Contest, oppose
from wfrp_tracker.model.events import Attacked, Did, Terms
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal


def _contest(use: Use, skill: str, modifiers: Terms = ()) -> Contest:
    """Roll an Opposed Test of that skill against the action's target, and Engage them."""
    scene, [foe] = use.scene, use.targets
    if UNCONSCIOUS in scene[foe].conditions:
        raise Refusal(f"{scene[foe].name} is Unconscious, and cannot resist: no Test is needed.")
    contest = oppose(scene, Attempt(use.who, skill, use.modifiers + modifiers), Attempt(foe, skill))
    if can_be_engaged(scene[foe]):
        engage(scene, use.who, foe)
    return contest


@basic_action(
    "feint",
    "Feint",
    "A half action, and Opposed WS. After a win, a plain attack that follows at once meets no"
    " reaction.",
)
class Feint(BasicAction):
    used_on, length = "one", "half"

    def use(self, use: Use) -> None:
        if _contest(use, "ws").winner == use.who:
            memory.remember(use.scene, use.who, "fight", FEINTED + use.targets[0])
            use.scene.emit(Did(use.who, "feint"))


@basic_action(
    "knockdown",
    "Knock-down",
    "A half action, and Opposed S, at +10 after a half move. A win makes them Prone; by 2"
    " degrees, also SB − 4 damage and 1 Fatigue. To fail, and lose by 2, is to fall.",
)
class KnockDown(BasicAction):
    used_on, length = "one", "half"

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        run_up = (("after a move", 10),) if has_taken(scene[use.who], movement.MOVE) else ()
        winner, lead, own_roll = _contest(use, "s", run_up)
        if winner == use.who:
            conditions.gain(scene, foe, PRONE, 1, self.name)
        if winner == use.who and lead >= 2:
            damage = (("SB", need_bonus(scene, use.who, "s")), ("", -4))
            blow = Blow(scene, foe, "body", damage, by=use.who)
            injury.apply_abilities(blow)
            injury.land_blow(blow)
            if scene[foe].status == "in":
                conditions.gain(scene, foe, FATIGUE, 1, self.name)
        elif winner == foe and lead >= 2 and not own_roll.success:
            conditions.gain(scene, use.who, PRONE, 1, self.name)


@basic_action(
    "stun",
    "Stun",
    "A full action, and WS −20. Then d10 + SB against d10 + TB + head AP: level or more is 1"
    " Fatigue, and Stunned for the difference. With no “by” or die, it only gives the Condition.",
)
class Stun(BasicAction):
    used_on, length = "one", "full"

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        force = need_bonus(scene, use.who, "s")
        guard = need_bonus(scene, foe, "t") + stats_of(scene, foe).armour("head")
        modifiers = (("to stun", -20), *use.modifiers)
        plan = plan_attack(scene, Attack(use.who, foe, Weapon("a stun"), modifiers=modifiers))
        hit = plan.auto_hit or JUDGE.roll(scene, plan.offence).success
        if can_be_engaged(scene[foe]):
            engage(scene, use.who, foe)
        if hit:
            force += scene.logged_die(use.who, "stun", f"the blow, + {force}", 10) or 0
            guard += scene.logged_die(foe, "stun", f"their head, + {guard}", 10) or 0
            if force >= guard:
                conditions.gain(scene, foe, STUNNED, force - guard, self.name)
                conditions.gain(scene, foe, FATIGUE, 1, self.name)


@basic_action("manoeuvre", "Manoeuvre", "A half action, and Opposed WS. A win moves them 1 metre.")
class DriveBack(BasicAction):
    used_on, length = "one", "half"

    def use(self, use: Use) -> None:
        has_won = _contest(use, "ws").winner == use.who
        if has_won and not push(use.scene, use.targets[0], use.who, 1):
            use.scene.emit(Did(use.targets[0], "driven back"))


@basic_action(
    "grapple",
    "Grapple",
    "To start, a WS attack or a charge, which a reaction escapes on Ag. Then a full action, and"
    " Opposed S: the holder deals unarmed damage, and the held gets free, or takes hold with"
    " “hold”.",
)
class Grapple(BasicAction):
    used_on, ways = "one", ("charge", "hold")

    def use(self, use: Use) -> None:
        if use.targets[0] in use.scene[use.who].grapples:
            self._wrestle(use)
        else:
            self._grab(use)

    def _grab(self, use: Use) -> None:
        """Start a grapple, with an attack that deals no damage."""
        scene, who, [foe] = use.scene, use.who, use.targets
        words = frozenset(["charge"] if use.way == "charge" else [])
        attack = Attack(who, foe, Weapon("a grapple"), words, use.modifiers, seizes=True)
        if resolve_attack(scene, attack) and can_be_engaged(scene[foe]):
            self._take_hold(scene, who, foe)

    def _wrestle(self, use: Use) -> None:
        """Go on with a grapple, by Opposed Strength."""
        scene, who, [foe] = use.scene, use.who, use.targets
        spend_action(scene, who, "full", "grapple")
        winner = _contest(use, "s").winner
        holder, held = (foe, who) if scene[who].held_by == foe else (who, foe)
        if winner == holder:
            plan = plan_attack(scene, Attack(holder, held, FISTS))
            scene.emit(Attacked(holder, held, FISTS.name, 1, "body"))
            hits.land(scene, plan.hit_on(held, "body"))
        elif winner == who and use.way == "hold":
            self._take_hold(scene, who, foe)
        elif winner == who:
            end_grapple(scene, who, foe)
            scene.change(who, held_by="")
            scene.emit(Did(who, "break off"))

    def _take_hold(self, scene: Scene, who: str, foe: str) -> None:
        start_grapple(scene, who, foe)
        scene.change(who, held_by="")
        scene.change(foe, held_by=who)
        scene.emit(Did(who, "grapple"))
