"""The lines that the rules have called for in this turn, and left to the GM to carry out."""

from collections.abc import Sequence
from typing import NamedTuple

from wfrp_tracker.model.events import Advice, Turn
from wfrp_tracker.model.step import Step

_STEPS_TO_LOOK_BACK = 60


class Offer(NamedTuple):
    """A line that the GM may apply or skip."""

    # The id of the step that called for it.
    step: int
    who: str
    # What the rules call for, in words.
    text: str
    # The line that carries it out, and that line's verb.
    line: str
    verb: str
    # Whether that line has been run since.
    done: bool


def offers_in(steps: Sequence[Step]) -> list[Offer]:
    """The offers that still stand after these steps, done or not.

    They all lapse once the turn passes or other dice are rolled. One lapses alone if the GM types
    its verb in another way.
    """
    offers: list[Offer] = []
    for step in steps[-_STEPS_TO_LOOK_BACK:]:
        if any(offer.line == step.line for offer in offers):
            offers = [
                offer._replace(done=offer.done or offer.line == step.line) for offer in offers
            ]
        elif (step.dice and step.verb != "add") or any(
            isinstance(event, Turn) for event in step.events
        ):
            offers = []
        elif offers:
            offers = [offer for offer in offers if offer.verb != step.verb]
        offers += [
            Offer(step.id, advice.who, advice.text, advice.offer, advice.offered_verb, done=False)
            for advice in step.events
            if isinstance(advice, Advice) and advice.offer
        ]
    return offers
