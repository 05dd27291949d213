"""What a player may propose from their phone. The page and the GM's screen both ask here."""

from collections.abc import Iterator
from typing import NamedTuple

from wfrp_tracker.engine.action import Command, ForEach
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.encounter.apply import Awaiting, Done, Outcome, apply
from wfrp_tracker.engine.encounter.suggestions import likeliest_target, targets_in_order
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import RULESETS, scene_of, view_of
from wfrp_tracker.games.shared.turn import is_by_a_mob
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal

END_THE_TURN = Choice("End my turn", "next")


class OwnChoice(NamedTuple):
    """A choice of the turn bar, as a player is offered it."""

    choice: Choice
    # Whether it starts with the player's own d100, which they send with it.
    takes_a_die: bool = False
    # What that die needs, before any modifier that comes of a foe's numbers.
    needs: int | None = None


def targets_for(known: Scene, handle: str) -> list[Combatant]:
    """Whom the PC may act on, the likeliest first."""
    likeliest = likeliest_target(known, known[handle])
    return sorted(targets_in_order(known, known[handle]), key=lambda each: each is not likeliest)


def choices_for(known: Scene, handle: str, target_name: str) -> list[OwnChoice]:
    """The PC's choices at the target of that name, in the fight as the players know it."""
    target = next((each for each in targets_for(known, handle) if each.name == target_name), None)
    if target is None:
        raise Refusal("That target is not there any more.")
    plain = [*_plain_choices(known, handle, target.handle)]
    first = plain[0].choice if plain else END_THE_TURN
    led_in = []
    if first.may_lead_in and isinstance(done := _trial(known, first), Done):
        after = _plain_choices(scene_of(done.scene.encounter), handle, target.handle)
        led_in = [
            each._replace(choice=each.choice.led_in_by(first))
            for each in after
            if each.choice.asks and not isinstance(each.choice.action, ForEach)
        ]
    return [*led_in, *plain, OwnChoice(END_THE_TURN)]


def _plain_choices(known: Scene, handle: str, target: str) -> Iterator[OwnChoice]:
    view = view_of(known)
    has_acted = view.action_is_spent(known, handle)
    for choice in view.turn(known, known[handle], known[target]):
        is_the_gms = (
            choice.pressing or choice.asks in ("number", "more") or is_by_a_mob(choice.action)
        )
        if is_the_gms or (has_acted and choice.asks and not choice.free):
            continue
        outcome = _trial(known, choice) if choice.asks else None
        dice = (
            [due for due in outcome.due if due.who == handle]
            if isinstance(outcome, Awaiting)
            else []
        )
        if dice and (dice[0].what, dice[0].sides) == ("roll", 100):
            yield OwnChoice(choice, True, dice[0].target)
        else:
            yield OwnChoice(choice)


def _trial(known: Scene, choice: Choice) -> Outcome | None:
    if choice.action is None:
        return None
    try:
        return apply(known.encounter, Command(choice.action), None, RULESETS, {})
    except Refusal:
        return None
