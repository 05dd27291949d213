"""The verbs that spend a point, or armour, on what has already happened."""

from wfrp_tracker.commands.parsing.verb import Intent, Reader, verb
from wfrp_tracker.commands.readers.rerolls import (
    ask_for_the_roll,
    read_new_die,
    read_spender,
    revision_of_test,
)
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.amend import Point, Revision, with_die, with_point_on_test
from wfrp_tracker.engine.dice import ROLL_IT
from wfrp_tracker.engine.notation.values import LOCATION_WORDS, read_location
from wfrp_tracker.games.wfrp.rules import fortune
from wfrp_tracker.games.wfrp.rules.data import HIT_LOCATIONS
from wfrp_tracker.games.wfrp.rules.magic.mishaps import CORRUPTION
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.vocabulary import Vocabulary

_USES_OF_FORTUNE = Vocabulary({"sl": "sl", "first": "first"})
_BLOW = Vocabulary({"blow": "blow"})
_REFILLS = Vocabulary({point: point for point in fortune.REFILLS})


_FORTUNE, _RESILIENCE = Point("fortune", "sl"), Point("resilience")
_DARK_DEAL = Point(CORRUPTION, must_be_held=False)


@verb(
    "fortune WHO [DIE|sl|first] [step=N]",
    "Spend Fortune on WHO's last Test in this fight: reroll a failure, once, or add 1 SL. All that"
    " followed is done again. Or, with “first”, to act ahead of the order.",
    "fortune anka 23",
    "fortune anka sl",
    section="Second thoughts",
    short={
        "WHO rerolls": "fortune WHO",
        "WHO spends|uses fortune": "fortune WHO",
        "WHO spends|uses a fortune point": "fortune WHO",
        "WHO spends|uses a fortune point to reroll": "fortune WHO",
    },
)
def _fortune(reader: Reader) -> Intent:
    step_number, handle, use = (
        reader.step_number(),
        read_spender(reader, _USES_OF_FORTUNE),
        reader.match(_USES_OF_FORTUNE),
    )
    if use == "first":
        return fortune.GoFirst((handle,))
    if not use:
        ask_for_the_roll(reader, step_number, handle)
    return revision_of_test(
        reader, step_number, handle, _FORTUNE, None if use else read_new_die(reader)
    )


@verb(
    "darkdeal WHO [DIE] [step=N]",
    "Take 1 Corruption to reroll WHO's last Test, whether or not it failed.",
    "darkdeal anka 23",
    section="Second thoughts",
)
def _darkdeal(reader: Reader) -> Revision:
    step_number, handle = reader.step_number(), read_spender(reader)
    ask_for_the_roll(reader, step_number, handle)
    return revision_of_test(reader, step_number, handle, _DARK_DEAL, read_new_die(reader))


@verb(
    "resilience WHO DIE [LOCATION] [step=N]",
    "Spend Resilience for good, to choose the roll of WHO's last Test, and where a Critical lands."
    " An Opposed Test is won, by 1 SL at least.",
    "resilience anka 11 head",
    section="Second thoughts",
)
def _resilience(reader: Reader) -> Revision:
    step_number, handle, face = reader.step_number(), read_spender(reader), read_new_die(reader)
    if face == ROLL_IT:
        reader.missing("the roll that they choose")
    revision = revision_of_test(reader, step_number, handle, _RESILIENCE, face)
    if (where := reader.named("at")) is not None:
        location: Location | None = read_location(where)
    elif not (location := reader.match(LOCATION_WORDS)):
        return revision
    # The location is chosen by giving its die a face that lands there.
    die = next(highest for highest, struck in HIT_LOCATIONS if struck == location)
    return revision._replace(
        amend=lambda past: with_die(
            with_point_on_test(past, handle, _RESILIENCE, face), handle, "loc", die
        )
    )


@verb(
    "deflect [WHO] [step=N]",
    "Cancel the last Critical Wound, at the cost of 1 AP on that location.",
    "deflect",
    section="Second thoughts",
)
def _deflect(reader: Reader) -> Revision:
    step_number = reader.step_number()
    handle = reader.who(explicit=True, anyone=True) if reader.next else ""
    who = f"{reader.encounter.name_of(handle)} has taken no" if handle else "Nobody has taken a"
    return Revision(
        lambda past: fortune.with_wound_deflected(past, handle),
        step_number,
        wanted=lambda step: bool(fortune.critical_wounds(step, handle)),
        lacking=f"{who} Critical Wound in this fight.",
        on_a_sheet=True,
    )


@verb(
    "fate WHO [blow] [step=N]",
    "Spend Fate for good: the dead survive and leave the fight; otherwise, or with “blow”,"
    " the last blow on WHO is cancelled.",
    "fate anka",
    section="Second thoughts",
)
def _fate(reader: Reader) -> Intent:
    step_number, handle = reader.step_number(), reader.who(anyone=True, then=_BLOW)
    if (
        not (reader.match(_BLOW) or step_number)
        and reader.encounter.combatants[handle].status == "dead"
    ):
        return fortune.CheatDeath((handle,))
    return Revision(
        lambda past: fortune.with_blow_cancelled(past, handle),
        step_number,
        wanted=lambda step: fortune.last_blow_on(step, handle) is not None,
        lacking=f"{reader.encounter.name_of(handle)} has taken no blow in this fight.",
        on_a_sheet=True,
    )


@verb(
    "refill WHO [fortune|resolve]",
    "Refill Fortune up to Fate and Resolve up to Resilience, or up to what they began with.",
    "refill pcs",
    "refill anka fortune",
)
def _refill(reader: Reader) -> Action:
    return fortune.Refill(reader.whom(then=_REFILLS), reader.match(_REFILLS) or "")


VERBS = [_fortune, _darkdeal, _resilience, _deflect, _fate, _refill]
