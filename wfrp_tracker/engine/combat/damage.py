"""What armour and abilities have to say about a blow, in either game."""

from dataclasses import field

from wfrp_tracker.engine.abilities.ability import Abilities, Moment, Question, Tag, ask
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.model.events import Harmed


class KindsOfHarm(Question):
    """What kinds of harm an attack does, such as fire or magic."""

    # The answer, to which each ability adds its own.
    kinds: set[str] = field(default_factory=set)


class IncomingBlow(Question):
    """A blow on its way to the owner."""

    blow: Blow


class ArmourStruck(Question):
    """What the qualities of one piece of armour do about a blow that lands on it."""

    blow: Blow
    # The name of the quality for which the piece's AP do not count.
    fails_for: str = ""
    # The name of the quality that keeps a Critical from causing a Critical Wound.
    stops_a_critical_for: str = ""


class TakingABlow(Moment):
    """A blow is about to land on the owner, who may yet cancel it."""

    blow: Blow


class BlowDealt(Moment):
    """The owner's blow has landed, and its target is alive."""

    blow: Blow


class Wounded(Moment):
    """The owner has lost Wounds."""

    harm: Harmed
    # The kinds of harm that it was, such as fire.
    kinds: frozenset[str]
    # Those who were Engaged with the owner when it came.
    near: tuple[str, ...] = ()


class GoneAtZeroWounds(Tag):
    """The owner is destroyed on reaching 0 Wounds."""


def kinds_of_harm(abilities: Abilities) -> frozenset[str]:
    """The kinds of harm, such as fire, that an attack with these abilities does."""
    return frozenset(ask(KindsOfHarm(), abilities).kinds)


def apply_blow_modifiers(blow: Blow, dealing: Abilities, taking: Abilities) -> None:
    """Let the armour that is struck, the dealer's abilities and the target's add to the blow."""
    stats = stats_of(blow.scene, blow.target)
    blow.metal_armour = stats.metal_at(blow.location) if dealing else 0
    for layer in stats.pieces_at(blow.location):
        if flaw := ask(ArmourStruck(blow), layer.qualities).fails_for:
            blow.failed_armour += ((flaw, -layer.points),)
            if layer.metal and dealing:
                blow.metal_armour -= layer.points
    ask(blow, dealing)
    ask(IncomingBlow(blow), taking)
