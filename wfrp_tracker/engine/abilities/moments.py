"""Setting off the abilities that act at a moment, and the moments of the fight's clock."""

from typing import TypeVar

from wfrp_tracker.engine.abilities.ability import Abilities, Moment
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.text import squash

M = TypeVar("M", bound=Moment)


def trigger(moment: M, abilities: Abilities | None = None) -> M:
    """Set off each of these abilities, or else the owner's, and return the moment as they left it.

    An ability never sets itself off again, however indirectly, so every chain of them ends.
    """
    scene, owner = moment.scene, moment.owner
    for ability in abilities_of(scene, owner) if abilities is None else abilities:
        handlers = ability.handlers.get(type(moment))
        if not handlers or (owner, ability.name) in scene.acting:
            continue
        source, scene.source = scene.source, squash(ability.name)
        scene.acting.append((owner, ability.name))
        try:
            for handler in handlers:
                handler(ability, moment)
        finally:
            scene.acting.pop()
            scene.source = source
    return moment


class ClockMoment(Moment):
    """A point in the round. Each ability that acts at it has a paragraph of the log to itself."""

    # The status that the owner must have for their abilities to act.
    while_owner_is = "in"


class RoundStarted(ClockMoment):
    """A round has begun, and nobody has had a turn in it."""


class TurnStarted(ClockMoment):
    """The owner's turn has come, for the first time in this round."""


class TurnEnded(ClockMoment):
    """The owner has finished their turn."""


class RoundEnding(ClockMoment):
    """The round is ending, and the owner has taken the Wounds that their Conditions cause."""


class FightEnded(ClockMoment):
    """The fight is over."""


def trigger_by_the_clock(moment: ClockMoment) -> None:
    """Set off the owner's abilities one by one, for as long as the owner lasts."""
    scene = moment.scene
    for ability in abilities_of(scene, moment.owner):
        if type(moment) in ability.handlers and scene[moment.owner].status == moment.while_owner_is:
            scene.begin_exchange()
            trigger(moment, (ability,))
            scene.begin_exchange()


def trigger_for_everyone(scene: Scene, moment: type[ClockMoment]) -> None:
    for handle in scene.fighting():
        trigger_by_the_clock(moment(scene, handle))
