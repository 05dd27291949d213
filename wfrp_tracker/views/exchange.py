"""The two sides of an attack or an Opposed Test, as far as its dice are known."""

from typing import NamedTuple

from wfrp_tracker.encounter.apply import Outcome
from wfrp_tracker.model.events import Opposed, Tested
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.rules.scene import Chance, Needs

# The dice of the exchange itself, and not of the Tests that it sets off.
_ATTACK, DEFENCE = ("roll", ""), ("def", "def2")


class Side(NamedTuple):
    """With no `test`, it does not oppose."""

    who: str
    test: Needs | Tested | None


class Exchange(NamedTuple):
    one: Side
    other: Side
    weapon: Weapon | None
    chance: Chance | None
    wounds: int | None


def exchange_in(outcome: Outcome) -> Exchange | None:
    """Of several, the one at which it stopped."""
    scene = outcome.scene
    needs = [each for each in scene.preview.outlook if isinstance(each, Needs)]
    chance = next((each for each in scene.preview.outlook if isinstance(each, Chance)), None)
    if scene.preview.facing:
        one, other, weapon, wounds = scene.preview.facing
    elif chance and chance.to != "pass" and needs[1:]:
        one, other, weapon, wounds = needs[0].who, needs[1].who, None, None
    elif opposed := next((each for each in scene.events if isinstance(each, Opposed)), None):
        one, other, weapon, wounds = opposed.who, opposed.against, None, None
    else:
        return None
    tests: dict[str, Needs | Tested] = {}
    for event in scene.events:
        if isinstance(event, Tested) and event.die in (_ATTACK if event.who == one else DEFENCE):
            tests = (tests if event.who != one else {}) | {event.who: event}
    if chance and chance.to != "pass":
        tests = {each.who: each for each in needs}
    elif needs:
        tests.setdefault(needs[0].who, needs[0])
    return Exchange(
        Side(one, tests.get(one)), Side(other, tests.get(other)), weapon, chance, wounds
    )
