"""Finds the two sides of an attack or an Opposed Test, as far as its dice are known."""

from typing import NamedTuple

from wfrp_tracker.engine.encounter.apply import Outcome
from wfrp_tracker.engine.scene import Chance, Needs
from wfrp_tracker.model.events import Opposed, Tested
from wfrp_tracker.model.profile import Weapon

# The dice of the exchange itself, and not of the Tests that it sets off.
_ATTACK_DICE, DEFENCE_DICE = ("roll", ""), ("def", "def2")


class Side(NamedTuple):
    """One combatant's part in an exchange."""

    who: str
    # Their Test, still to be rolled or as it fell. None if they do not oppose.
    test: Needs | Tested | None


class Exchange(NamedTuple):
    """An attack or an Opposed Test, to be shown with its two sides face to face."""

    # The attacker, or whoever started the Test.
    one: Side
    other: Side
    # None for an Opposed Test that is no attack.
    weapon: Weapon | None
    # The odds, while dice are still to be rolled.
    chance: Chance | None
    # About how many Wounds a hit would cost, where that can be told.
    wounds: int | None


def exchange_in(outcome: Outcome) -> Exchange | None:
    """The exchange in an action's outcome, if any. Of several, it is the one where it stopped."""
    scene = outcome.scene
    needs = [note for note in scene.preview.outlook if isinstance(note, Needs)]
    chance = next((note for note in scene.preview.outlook if isinstance(note, Chance)), None)
    if scene.preview.facing:
        one, other, weapon, wounds = scene.preview.facing
    elif chance and chance.to != "pass" and needs[1:]:
        one, other, weapon, wounds = needs[0].who, needs[1].who, None, None
    elif opposed := next((event for event in scene.events if isinstance(event, Opposed)), None):
        one, other, weapon, wounds = opposed.who, opposed.against, None, None
    else:
        return None
    tests: dict[str, Needs | Tested] = {}
    for event in scene.events:
        if isinstance(event, Tested) and event.die in (
            _ATTACK_DICE if event.who == one else DEFENCE_DICE
        ):
            if event.who == one:
                tests.clear()  # A new attack makes the defence against the last one stale.
            tests[event.who] = event
    if chance and chance.to != "pass":
        tests = {test.who: test for test in needs}
    elif needs:
        tests.setdefault(needs[0].who, needs[0])
    return Exchange(
        Side(one, tests.get(one)), Side(other, tests.get(other)), weapon, chance, wounds
    )
