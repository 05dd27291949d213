"""Grappling: an unarmed attack that takes hold, and then Strength against Strength."""

from collections.abc import Iterable
from typing import Literal

from wfrp_tracker.engine.abilities.attack_moments import Attack, AttackResult
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, need_bonus
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.attacking import check_parties
from wfrp_tracker.engine.combat.engagement import can_be_engaged, end_grapple, start_grapple
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.rulebook import ENTANGLED
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage, conditions, injury, loading
from wfrp_tracker.games.wfrp.rules.attack import Method, resolve_attack
from wfrp_tracker.games.wfrp.rules.blows import blow_of, location_of
from wfrp_tracker.games.wfrp.rules.data import FISTS
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.free_attacks import spend_the_action
from wfrp_tracker.games.wfrp.rules.opposed_tests import award_advantage, oppose, use_up_effort
from wfrp_tracker.games.wfrp.rules.skill_tests import target_for
from wfrp_tracker.model.events import Attacked, Did, Terms
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.text import Text

# What a grappler does with a won Test of Strength.
Aim = Literal["", "damage", "hold", "escape"]
_GRAPPLE = "a grapple"
_HANDS = FISTS.but(name=_GRAPPLE, qualities={})


class Grapple(Action, kind="wfrp.grapple"):
    """The `grapple` verb's action: take hold of the target, or struggle with them."""

    who: Text
    target: Text
    # With no aim, it starts a grapple.
    aim: Aim = ""
    modifiers: Terms = ()
    words: tuple[Text, ...] = ()

    def parties(self) -> Iterable[str]:
        return self.who, self.target

    def carry_out(self, scene: Scene) -> None:
        attack = Attack(self.who, self.target, _HANDS, frozenset(self.words), self.modifiers)
        attack = attack._replace(was_engaged=bool(scene[self.who].engaged))
        check_parties(scene, attack)
        loading.interrupt(scene, self.who)
        names = f"{scene[self.who].name} and {scene[self.target].name}"
        holding = self.target in scene[self.who].grapples
        if holding and not self.aim:
            raise Refusal(f"{names} are grappling already: say damage, hold or escape.")
        if self.aim and not (holding or scene[self.target].held_by == self.who):
            raise Refusal(f"{names} are not grappling: leave out “{self.aim}” to start.")
        if self.aim:
            _struggle(scene, attack, self.aim)
        elif injury.can_harm(scene, self.who, self.target):
            resolve_attack(scene, attack, TakeHold())
        else:
            raise Refusal(f"{scene[self.who].name} cannot lay hold of {scene[self.target].name}.")


class TakeHold(Method):
    """The unarmed attack that starts a grapple. A win gives Entangled, in place of Damage."""

    deals_damage = False

    def on_hit(self, outcome: AttackResult) -> None:
        scene, who, target = outcome.scene, outcome.attack.attacker, outcome.attack.target
        # A Critical may have felled either of them.
        if can_be_engaged(scene[who]) and scene[target].status == "in":
            if can_be_engaged(scene[target]):
                start_grapple(scene, who, target)
            scene.emit(Did(who, "grapple"))
            conditions.entangle(scene, target, who, _GRAPPLE)


def _struggle(scene: Scene, attack: Attack, aim: Aim) -> None:
    """Set Strength against Strength. One with more Advantage may escape without a Test."""
    who, target = attack.attacker, attack.target
    start_grapple(scene, who, target)
    if aim == "escape" and advantage.held_by(scene, who) > advantage.held_by(scene, target):
        _break_off(scene, who, target)
        return
    spend_the_action(scene, who)
    strength = need_bonus(scene, who, "s")
    mine, _, winner, net = oppose(
        scene, _strength(scene, who, target, attack.modifiers), _strength(scene, target, who)
    )
    if aim == "damage":
        location = location_of(scene, attack, mine, False, ())
        hit = winner == who
        scene.emit(Attacked(who, target, _GRAPPLE, int(hit), location if hit else None))
    award_advantage(scene, who, target, winner)
    use_up_effort(scene, who, target, winner)
    if winner != who:
        return
    if aim == "damage":
        blow = blow_of(scene, attack, location, mine.roll)
        blow.base, blow.sl, blow.past_armour = (("SB", strength),), ("SL", net), True
        injury.strike(blow, abilities_with(scene, who, _HANDS), abilities_of(scene, target))
    elif aim == "hold":
        conditions.entangle(scene, target, who, _GRAPPLE)
    elif scene[who].conditions.get(ENTANGLED, 0) > 1 + net:
        conditions.shed(scene, who, ENTANGLED, 1 + net, _GRAPPLE)
    else:
        _break_off(scene, who, target)


def _strength(scene: Scene, handle: str, other: str, modifiers: Terms = ()) -> TestTarget:
    """A grappler's Strength Test, which is the only one that being Entangled hampers."""
    target = target_for(scene, handle, "s", modifiers, against=other)
    rule, stacks = edition(scene).conditions.get(ENTANGLED), scene[handle].conditions.get(ENTANGLED)
    penalty: Terms = (("Entangled", rule.penalty_at(stacks)),) if rule and stacks else ()
    others = conditions.penalties(scene, scene[handle], "s")
    if others and penalty and scene.option("penalties") == "worst":
        kept = tuple(each for each in target.modifiers if each not in others)
        return target._replace(modifiers=(*kept, min(*others, *penalty, key=lambda each: each[1])))
    return target._replace(modifiers=target.modifiers + penalty)


def _break_off(scene: Scene, who: str, other: str) -> None:
    """End the grapple, and any Entangled that either gave the other."""
    scene.emit(Did(who, "break off"))
    end_grapple(scene, who, other)
    for held, by in ((who, other), (other, who)):
        if scene[held].held_by == by:
            conditions.shed(scene, held, ENTANGLED, MAX_STACKS, "let go")
