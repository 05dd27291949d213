"""A turn's one Action, and the attacks that leave it: an ability's free ones, and Deathblows."""

from dataclasses import dataclass, field
from typing import NamedTuple

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Ability, Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, AttackResult
from wfrp_tracker.engine.abilities.stats import abilities_with, stats_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage, size
from wfrp_tracker.model.refusal import Refusal

CHARGED = "charged"
_MADE, _STRUCK, _DEATHBLOW = "free ", "struck ", "may deal a deathblow"
# The mark that holds the last round in which the Action was spent.
ACTION_SPENT_IN = memory.mark_for("fight", "action spent in round")


def spend_the_action(scene: Scene, handle: str) -> None:
    """Note that this round's Action has gone on an attack or on magic."""
    if scene.encounter.under_way:
        scene.mark(handle, ACTION_SPENT_IN, scene.encounter.round)


def action_is_spent(scene: Scene, handle: str) -> bool:
    """Whether the combatant has used this round's Action on an attack or on magic."""
    return scene[handle].marks.get(ACTION_SPENT_IN) == scene.encounter.round


class FreeAttackOffer(NamedTuple):
    """A free attack that an ability offers."""

    ability: Ability
    # In Advantage.
    cost: int
    # A sentence that says what speaks against it, as far as the tracker has been told.
    doubt: str


@dataclass
class FreeAttacks(Question):
    """Which abilities would make that attack a free one, and at what cost."""

    scene: Scene
    attack: Attack
    grants: list[FreeAttackOffer] = field(default_factory=list)

    def grant(self, ability: Ability, cost: int, doubt: str = "", times_a_round: int = 1) -> None:
        owner = self.scene[self.attack.attacker]
        if memory.recall(owner, "round", _MADE + ability.name) >= times_a_round:
            doubt = f"{owner.name} has had that free attack in this round."
        self.grants.append(FreeAttackOffer(ability, cost, doubt))


class AnyHitIsADeathblow(Tag):
    """The owner's every melee hit earns a Deathblow, whatever the target's Size."""


def best_offer_for(scene: Scene, attack: Attack) -> FreeAttackOffer | None:
    """The best way to make that attack free: one with nothing against it, and then the cheapest."""
    abilities = abilities_with(scene, attack.attacker, attack.weapon)
    grants = ask(FreeAttacks(scene, attack), abilities).grants
    return min(grants, key=lambda each: (bool(each.doubt), each.cost), default=None)


def pay_for(scene: Scene, attack: Attack) -> Attack:
    if (grant := best_offer_for(scene, attack)) is None:
        name = scene[attack.attacker].name
        raise Refusal(
            f"{attack.weapon.name} gives no free attack, nor does any ability of {name}'s."
        )
    advantage.spend(scene, attack.attacker, grant.cost, f"a free attack ({grant.ability.name})")
    if grant.doubt:
        scene.warn("", grant.doubt)
    memory.count(scene, attack.attacker, "round", _MADE + grant.ability.name)
    return attack._replace(granted=grant.ability.name)


def note_for_deathblows(outcome: AttackResult, abilities: Abilities) -> None:
    scene, attacker, target = outcome.scene, outcome.attack.attacker, outcome.attack.target
    sweeps = outcome.hit and (
        size.steps_in_combat(scene, attacker, target) > 0
        or bool(tagged(abilities, AnyHitIsADeathblow))
    )
    if sweeps:
        memory.remember(scene, attacker, "round", _STRUCK + target)
    if sweeps or memory.recall(scene[attacker], "round", _DEATHBLOW):
        memory.remember(scene, attacker, "round", _DEATHBLOW, int(sweeps))


def has_a_deathblow(scene: Scene, attacker: str, target: str) -> bool:
    due = memory.recall(scene[attacker], "round", _DEATHBLOW)
    return bool(due) and not _too_many(scene, attacker, target)


def deal_a_deathblow(scene: Scene, attack: Attack) -> None:
    """Anyone may, after a kill: that is the optional rule."""
    attacker = scene[attack.attacker]
    last = scene.everyone.get(attacker.last_target)
    if not (memory.recall(attacker, "round", _DEATHBLOW) or (last and last.status == "dead")):
        scene.warn(attacker.handle, "has not just hit a smaller foe, or killed one.")
    elif doubt := _too_many(scene, attacker.handle, attack.target):
        scene.warn(attacker.handle, doubt)
    memory.count(scene, attacker.handle, "round", _MADE + _DEATHBLOW)


def _too_many(scene: Scene, attacker: str, target: str) -> str:
    if memory.recall(scene[attacker], "round", _STRUCK + target):
        return f"has struck {scene[target].name} in this turn already."
    most = stats_of(scene, attacker).bonus("ws") or 1
    dealt = memory.recall(scene[attacker], "round", _MADE + _DEATHBLOW)
    return "has dealt as many Deathblows as its WS bonus." if dealt >= most else ""
