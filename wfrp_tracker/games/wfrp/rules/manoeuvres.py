"""What a fighter can do in place of attacking: defend, aim, use an ability, or get away."""

from dataclasses import field

from wfrp_tracker.engine.abilities.ability import Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.kinds import Usable
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.abilities.triggers import UseAbility
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.combat.engagement import can_be_engaged, disengage
from wfrp_tracker.engine.combat.hands import melee_weapon
from wfrp_tracker.engine.combat.places import FROM_THE_FOES, Heading
from wfrp_tracker.engine.rulebook import ENTANGLED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage, conditions, loading, size
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.data import AIMING, DEFENDING, EFFORT, MODIFIERS
from wfrp_tracker.games.wfrp.rules.free_attacks import spend_the_action
from wfrp_tracker.games.wfrp.rules.movement import (
    NeverRetreats,
    close_in,
    dares_to_go,
    give_back_the_move,
    travel,
)
from wfrp_tracker.games.wfrp.rules.opposed_tests import award_advantage, contest, earn_advantage
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, target_for
from wfrp_tracker.games.wfrp.rules.weapon_attacks import make_attack
from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, listed

# How the log words what Group Advantage is spent on, where the word itself will not do.
_SPENT_ON = {"effort": EFFORT, "action": "an extra Action", "leave": "leaving melee"}


class LeavingMelee(Question):
    """The owner's own ways to leave a melee with no Test."""

    scene: Scene
    owner: str
    # What each costs, in Advantage.
    costs: list[int] = field(default_factory=list)


class Defend(ForEach, kind="wfrp.defend"):
    """Go on the defensive, for a bonus to every defence until their next turn."""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        loading.interrupt(scene, handle)
        spend_the_action(scene, handle)
        scene.mark(handle, DEFENDING, 1)
        scene.emit(Did(handle, "defend", MODIFIERS[DEFENDING]))


class Aim(ForEach, kind="wfrp.aim"):
    """Spend an Action aiming, for a bonus to the next shot."""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        loading.interrupt(scene, handle)
        spend_the_action(scene, handle)
        scene.mark(handle, AIMING, 1)
        scene.emit(Did(handle, "aim", MODIFIERS[AIMING]))


class Spend(ForEach, kind="wfrp.spend"):
    """Spend Group Advantage. The GM sees to whatever it buys, but for effort and leaving melee."""

    # One of `advantage.SPENDS`, or `effort`.
    what: Text
    cost: int

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if not advantage.system(scene).spends:
            raise Refusal("That needs Group Advantage.", first="option advantage group")
        advantage.spend(scene, handle, self.cost, _SPENT_ON.get(self.what, self.what.title()))
        if self.what == "effort":
            # 2 Advantage buys +10, and each further point +10 more.
            bonus = 10 * (self.cost - 1)
            scene.mark(handle, EFFORT, scene[handle].marks.get(EFFORT, 0) + bonus)
        elif self.what == "leave":
            _require_opponents(scene, handle)
            _leave(scene, handle)


class Retreat(ForEach, kind="wfrp.retreat"):
    """Leave melee by giving up Advantage, or else by a Dodge.

    A Dodge must beat every foe, and earns 1 Advantage in all.
    """

    # Whether they Dodge even if Advantage would do.
    dodging: bool = False
    modifiers: Terms = ()
    # Where they go with their Move, once they are free.
    heading: Heading | None = None

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        opponents = _require_opponents(scene, handle)
        cost = _cost_to_walk_away(scene, handle, opponents)
        if cost is not None and not self.dodging:
            advantage.spend(scene, handle, cost, "leaving melee")
            _leave(scene, handle)
        else:
            self._dodge_away(scene, handle, opponents)
        if self.heading and not scene[handle].engaged:
            travel(scene, handle, self.heading)

    def _dodge_away(self, scene: Scene, handle: str, opponents: list[str]) -> None:
        spend_the_action(scene, handle)
        dodge = Attempt(handle, "Dodge", self.modifiers)
        winners = {}
        for other in opponents:
            scene.begin_exchange()
            winners[other] = contest(scene, dodge, Attempt(other, "Melee")).winner
        scene.begin_exchange()
        unbeaten = [other for other in opponents if winners[other] != handle]
        if unbeaten:
            for other in unbeaten:
                award_advantage(scene, handle, other, winners[other])
            names = listed(scene[other].name for other in unbeaten)
            scene.advise(handle, f"does not get past {names}, and is still Engaged with everyone.")
        else:
            for other in opponents:
                advantage.lose_all(scene, other, "lost")
            earn_advantage(scene, handle, "won")
            _leave(scene, handle)
        for each in (handle, *opponents):
            scene.mark(each, EFFORT, 0)


def _cost_to_walk_away(scene: Scene, handle: str, opponents: list[str]) -> int | None:
    """The least Advantage for which they can leave melee. None if they can afford no way."""
    held = advantage.held_by(scene, handle)
    costs = ask(LeavingMelee(scene, handle), abilities_of(scene, handle)).costs
    if (usual := advantage.system(scene).cost_to_leave_melee(handle, opponents)) is not None:
        costs.append(usual)
    if all(size.steps_in_combat(scene, handle, other) > 0 for other in opponents):
        costs.append(0)
    return min((cost for cost in costs if cost <= held), default=None)


class Flee(ForEach, kind="wfrp.flee"):
    """Run from melee. Each foe gains 1 Advantage and a free attack, and a hit calls for Cool."""

    # In a fight with places they run, straight away from the foes unless this says where.
    heading: Heading | None = None

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        has_somewhere_to_run = self.heading or scene[handle].place is not None
        if scene[handle].engaged or not has_somewhere_to_run:
            self._break_off(scene, handle)
            # Whoever has paid the price of fleeing gets a whole Run for it.
            give_back_the_move(scene, handle)
        if has_somewhere_to_run and can_be_engaged(scene[handle]):
            travel(scene, handle, self.heading or FROM_THE_FOES, "flees")

    def _break_off(self, scene: Scene, handle: str) -> None:
        hit = False
        for other in _require_opponents(scene, handle):
            if scene[handle].status == "in":
                advantage.gain(scene, other, "a fleeing foe")
                words = frozenset({"unopposed", "fleeing"})
                hit |= make_attack(scene, Attack(other, handle, melee_weapon(scene, other), words))
        if scene[handle].status != "in":
            return
        scene.begin_exchange()
        if hit and UNCONSCIOUS not in scene[handle].conditions:
            result = judge(scene).roll(scene, target_for(scene, handle, "Cool"), "cool")
            if not result.success:
                stacks = 1 + max(0, -result.sl)
                conditions.gain(scene, handle, BROKEN, stacks, "hit while fleeing")
        _leave(scene, handle)


def _require_opponents(scene: Scene, handle: str) -> list[str]:
    """Those with whom the combatant is Engaged, in the order of play. Refuse if there are none."""
    if not scene[handle].engaged:
        raise Refusal(
            f"{scene[handle].name} is not Engaged, and so can simply leave the fight.",
            offer=f"out {scene.encounter.word_for(handle)}",
        )
    return [other for other in scene.encounter.order if other in scene[handle].engaged]


def _leave(scene: Scene, handle: str) -> None:
    """Disengage, with a warning if the rules would hold them there."""
    for ability in tagged(abilities_of(scene, handle), NeverRetreats):
        scene.warn(handle, f"leaves although {ability.name}.")
    if ENTANGLED in scene[handle].conditions:
        scene.warn(handle, "leaves although Entangled.")
    disengage(scene, handle)
    scene.emit(Did(handle, "leave"))


class NeedsContact(Tag):
    """The ability is used at arm's length, so its user goes to the target's place."""


class TakesTheAction(Tag):
    """Using the ability is its user's Action for the round."""


class UseInWfrp(UseAbility, kind="wfrp.use"):
    """Use an ability. Using it on someone else interrupts a reload."""

    def carry_out(self, scene: Scene) -> None:
        in_contact = tagged(abilities_of(scene, self.who), NeedsContact)
        if any(ability.name == self.ability for ability in in_contact):
            [target] = self.targets
            if not dares_to_go(scene, self.who, scene[target].place):
                return
            close_in(scene, self.who, target)
        super().carry_out(scene)

    def begin(self, scene: Scene, ability: Usable) -> None:
        if ability.used_on != "self":
            loading.interrupt(scene, self.who)
        if isinstance(ability, TakesTheAction):
            spend_the_action(scene, self.who)
