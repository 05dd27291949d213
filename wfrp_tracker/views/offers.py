"""What the rules have called for in this turn, and left to the GM to carry out."""

from collections.abc import Sequence
from typing import NamedTuple

from wfrp_tracker.model.events import Advice, Turn
from wfrp_tracker.model.step import Step

_STEPS_TO_LOOK_BACK = 60


class Offer(NamedTuple):
    step: int
    who: str
    text: str
    line: str
    verb: str
    done: bool


def offers_in(steps: Sequence[Step]) -> list[Offer]:
    """They lapse once the turn passes, other dice are rolled, or the GM words one otherwise."""
    offers: list[Offer] = []
    for step in steps[-_STEPS_TO_LOOK_BACK:]:
        if any(each.line == step.line for each in offers):
            offers = [each._replace(done=each.done or each.line == step.line) for each in offers]
        elif (step.dice and step.verb != "add") or any(isinstance(e, Turn) for e in step.events):
            offers = []
        elif offers:
            offers = [each for each in offers if each.verb != step.verb]
        offers += [
            Offer(step.id, each.who, each.text, each.offer, each.offered_verb, done=False)
            for each in step.events
            if isinstance(each, Advice) and each.offer
        ]
    return offers
