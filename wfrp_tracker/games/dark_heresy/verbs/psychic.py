"""The verbs of psykers."""

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.actors import read_actor_ahead
from wfrp_tracker.commands.readers.places import read_spared
from wfrp_tracker.commands.readers.spells import read_spell_name, selected_target
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.spells import spell_of
from wfrp_tracker.engine.dice import ROLL_IT
from wfrp_tracker.games.dark_heresy.rules.powers import (
    PERILS,
    PHENOMENA,
    POWER,
    Manifest,
    PowerRoll,
    Sustain,
)
from wfrp_tracker.model.refusal import MAX_DICE
from wfrp_tracker.model.vocabulary import number_in

# The dice that a power's line may name, with their sides.
_DICE = dict.fromkeys((PHENOMENA, PERILS, "touch", "resist"), 100) | {"dmg": 10}


def _with_words(reader: Reader, roll: PowerRoll) -> Action:
    """Read what follows the power's name. The number of d10s given is the number rolled."""
    reader.take_dice_anywhere(_DICE)
    while reader.next:
        if reader.keyword("by"):
            roll = roll.but(who=reader.who(explicit=True))
        elif isinstance(roll, Manifest) and reader.keyword("at", "on"):
            roll = roll.but(targets=reader.whom(explicit=True))
        elif isinstance(roll, Manifest) and (named := reader.named("except")) is not None:
            roll = roll.but(spared=(*roll.spared, *read_spared(reader, named)))
        elif isinstance(roll, Manifest) and (number := reader.named("cn")) is not None:
            roll = roll.but(threshold=number_in(number, "The threshold", 0, 99))
        elif (dice := reader.named("dice")) is not None and "," not in dice:
            roll = roll.but(count=number_in(dice, "The number of dice", 1, MAX_DICE))
        elif dice is not None:
            for face in dice.split(",")[:MAX_DICE]:
                reader.give_die(POWER, face, 10)
        elif not (reader.die(POWER, 10) or reader.take(",")):
            break
    faces = reader.dice.get(POWER, ())
    return roll if faces in ((), (ROLL_IT,)) else roll.but(count=len(faces))


def _read(reader: Reader, kind: type[PowerRoll]) -> Action:
    """Read a `manifest` or `sustain` line. With no “at”, a power may be at the selected target."""
    who = read_actor_ahead(reader, "manifests")
    roll = _with_words(reader, kind(who, read_spell_name(reader, who, "power")))
    if reader.dice.get(POWER) == (ROLL_IT,):
        reader.asks = False
    if isinstance(roll, Manifest) and not roll.targets:
        power = spell_of(reader.encounter.combatants[who], "power", roll.power)
        return roll.but(targets=selected_target(reader, who, power))
    return roll


@verb(
    "manifest POWER [by WHO] [at WHO…] [DIE…|dice=9,7,5|dice=N] [phenomena=DIE] [perils=DIE]",
    "A Power Roll, with as many d10s as are given, or else the Psy Rating. A lone dice=N is how"
    " many to roll. With cn=N it need not be listed.",
    "manifest needle at t1 dice=9,7,5",
    reword=_with_words,
    short={"WHO manifests|manifest …": "manifest … by WHO"},
)
def _manifest(reader: Reader) -> Action:
    return _read(reader, Manifest)


@verb(
    "sustain POWER [by WHO] [DIE…]",
    "The free Power Roll that a sustained power needs every ten rounds. “unset” lets it go.",
    "sustain veil 7 4",
    reword=_with_words,
)
def _sustain(reader: Reader) -> Action:
    return _read(reader, Sustain)


VERBS = [_manifest, _sustain]
