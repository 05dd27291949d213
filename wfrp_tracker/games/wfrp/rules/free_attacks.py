"""A turn's one Action, and the attacks that leave it: an ability's free ones, and Deathblows."""

from dataclasses import field
from typing import NamedTuple

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Ability, Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, AttackResult
from wfrp_tracker.engine.abilities.stats import abilities_with, stats_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage, size
from wfrp_tracker.model.refusal import Refusal

# What an attacker remembers for the round. Two of them are followed by a name.
CHARGED = "charged"
_FREE_ATTACKS_BY = "free "
_STRUCK = "struck "
_MAY_DEAL_A_DEATHBLOW = "may deal a deathblow"
_DEATHBLOWS_DEALT = _FREE_ATTACKS_BY + _MAY_DEAL_A_DEATHBLOW
# The mark that holds the last round in which the Action was spent.
ACTION_SPENT_IN = memory.mark_for("fight", "action spent in round")


def spend_the_action(scene: Scene, handle: str) -> None:
    """Note that this round's Action has been taken."""
    if scene.encounter.under_way:
        scene.mark(handle, ACTION_SPENT_IN, scene.encounter.round)


def action_is_spent(scene: Scene, handle: str) -> bool:
    """Whether the combatant has taken this round's Action."""
    return scene[handle].marks.get(ACTION_SPENT_IN) == scene.encounter.round


class FreeAttackOffer(NamedTuple):
    """A free attack that an ability offers."""

    ability: Ability
    # The Advantage that it costs.
    cost: int
    # Why the rules would not allow it just now, as a sentence. The GM may allow it anyway.
    doubt: str


class FreeAttacks(Question):
    """Which abilities would make that attack a free one, and at what cost."""

    scene: Scene
    attack: Attack
    offers: list[FreeAttackOffer] = field(default_factory=list)

    def grant(self, ability: Ability, cost: int, doubt: str = "", times_a_round: int = 1) -> None:
        """Offer the attack as a free one, for that ability. See `FreeAttackOffer`."""
        owner = self.scene[self.attack.attacker]
        if memory.recall(owner, "round", _FREE_ATTACKS_BY + ability.name) >= times_a_round:
            doubt = f"{owner.name} has had that free attack in this round."
        self.offers.append(FreeAttackOffer(ability, cost, doubt))


class AnyHitIsADeathblow(Tag):
    """The owner's every melee hit earns a Deathblow, whatever the target's Size."""


def best_offer_for(scene: Scene, attack: Attack) -> FreeAttackOffer | None:
    """The best way to make that attack free: one with nothing against it, and then the cheapest."""
    abilities = abilities_with(scene, attack.attacker, attack.weapon)
    offers = ask(FreeAttacks(scene, attack), abilities).offers
    return min(offers, key=lambda offer: (bool(offer.doubt), offer.cost), default=None)


def pay_for(scene: Scene, attack: Attack) -> Attack:
    """Spend the Advantage for a free attack, and return it with the ability that grants it."""
    offer = best_offer_for(scene, attack)
    if offer is None:
        name = scene[attack.attacker].name
        raise Refusal(
            f"{attack.weapon.name} gives no free attack, nor does any ability of {name}'s."
        )
    advantage.spend(scene, attack.attacker, offer.cost, f"a free attack ({offer.ability.name})")
    if offer.doubt:
        scene.warn("", offer.doubt)
    memory.count(scene, attack.attacker, "round", _FREE_ATTACKS_BY + offer.ability.name)
    return attack._replace(granted=offer.ability.name)


def note_for_deathblows(outcome: AttackResult, abilities: Abilities) -> None:
    """Note whether a melee attack has earned a Deathblow, as a hit on a smaller foe does."""
    scene, attacker, target = outcome.scene, outcome.attack.attacker, outcome.attack.target
    earns_one = outcome.hit and (
        size.steps_in_combat(scene, attacker, target) > 0
        or bool(tagged(abilities, AnyHitIsADeathblow))
    )
    if earns_one:
        memory.remember(scene, attacker, "round", _STRUCK + target)
    memory.remember(scene, attacker, "round", _MAY_DEAL_A_DEATHBLOW, int(earns_one))


def has_a_deathblow(scene: Scene, attacker: str, target: str) -> bool:
    """Whether the attacker has earned a Deathblow, and may deal it to that target."""
    due = memory.recall(scene[attacker], "round", _MAY_DEAL_A_DEATHBLOW)
    return bool(due) and not _why_no_more_deathblows(scene, attacker, target)


def deal_a_deathblow(scene: Scene, attack: Attack) -> None:
    """Count a Deathblow, and warn if it was not earned. Any kill earns one: an optional rule."""
    attacker = scene[attack.attacker]
    last = scene.everyone.get(attacker.last_target)
    if not (
        memory.recall(attacker, "round", _MAY_DEAL_A_DEATHBLOW) or (last and last.status == "dead")
    ):
        scene.warn(attacker.handle, "has not just hit a smaller foe, or killed one.")
    elif doubt := _why_no_more_deathblows(scene, attacker.handle, attack.target):
        scene.warn(attacker.handle, doubt)
    memory.count(scene, attacker.handle, "round", _DEATHBLOWS_DEALT)


def _why_no_more_deathblows(scene: Scene, attacker: str, target: str) -> str:
    """The limit that a Deathblow on that target would break, if any, to follow their name."""
    if memory.recall(scene[attacker], "round", _STRUCK + target):
        return f"has struck {scene[target].name} in this turn already."
    most = stats_of(scene, attacker).bonus("ws") or 1
    dealt = memory.recall(scene[attacker], "round", _DEATHBLOWS_DEALT)
    return "has dealt as many Deathblows as its WS bonus." if dealt >= most else ""
