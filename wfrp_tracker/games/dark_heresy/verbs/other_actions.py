"""The verbs for the basic actions, Fate, Fear, Medicae and Critical damage."""

from typing import cast, get_args

from wfrp_tracker.commands.parsing.verb import Intent, Reader, Verb, verb
from wfrp_tracker.commands.readers.actors import BY, read_actor_ahead, read_healer, skip_the_actor
from wfrp_tracker.commands.readers.places import HEADING_WORDS, read_heading
from wfrp_tracker.commands.readers.rerolls import read_new_die, read_spender, revision_of_test
from wfrp_tracker.commands.readers.tests import read_test_options
from wfrp_tracker.commands.readers.using import UseReader, read_way
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.amend import Point
from wfrp_tracker.engine.notation.values import LOCATION_WORDS
from wfrp_tracker.games.dark_heresy.abilities import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.actions import (
    BASIC_ACTIONS,
    BasicAction,
    MovingAction,
    TakeAction,
)
from wfrp_tracker.games.dark_heresy.rules.data import DAMAGE_TYPES
from wfrp_tracker.games.dark_heresy.rules.fate import FATE, Purpose, RefillFate, SpendFate
from wfrp_tracker.games.dark_heresy.rules.fear_and_pinning import FaceFear
from wfrp_tracker.games.dark_heresy.rules.first_aid import GiveFirstAid, Staunch
from wfrp_tracker.games.dark_heresy.rules.injury import GiveCritical
from wfrp_tracker.model.refusal import MAX_DICE, Refusal
from wfrp_tracker.model.vocabulary import Vocabulary

_PURPOSES = Vocabulary({word: word for word in ("reroll", "degree", *get_args(Purpose))})
_DAMAGE_TYPES = Vocabulary({word: word for word in DAMAGE_TYPES})
_MOVING = {each.name for each in BASIC_ACTIONS.values() if issubclass(each, MovingAction)}


_FATE_POINT = Point(FATE, "degree", improves_a_failure=False)


def _with_dice(reader: Reader, action: TakeAction) -> Action:
    """Read the heading, the difficulty and the dice of a basic action.

    The first bare die is the actor's. The rest are the other attacks on one who flees, a Stun's two
    d10s, or else the foe's Test.
    """
    if action.ability in _MOVING:
        action = action.but(heading=read_heading(reader) or action.heading)
    reader.take_dice_anywhere({"stun": 10, "dmg": 10})
    modifiers = read_test_options(reader, "roll", MAX_DICE)
    bare_dice = reader.dice.get("roll", ())
    first, rest = bare_dice[:1], bare_dice[1:]
    if rest and action.ability != BASIC_ACTIONS["flee"].name:
        name, most = ("stun", 2) if action.ability == BASIC_ACTIONS["stun"].name else ("def", 1)
        if len(rest) > most or name in reader.dice:
            raise Refusal("That is more dice than it takes.")
        reader.dice |= {"roll": first, name: rest}
    return action.but(modifiers=modifiers or action.modifiers)


def _verb_for(action: type[BasicAction]) -> Verb:
    """Make the verb of a basic action, with its usage, help and example."""
    on_a_foe = action.used_on == "one"
    ways = f" [{'|'.join(action.ways)}]" if action.ways else ""
    dice = " [DIE…]" if action.rolls else ""
    heading = " [to|from WHERE]" if action.name in _MOVING else ""

    @verb(
        f"{action.verb} WHO{' [by WHO]' if on_a_foe else ''}{ways}{heading}{dice}",
        action.about,
        f"{action.verb} {'t1 by vex' if on_a_foe else 'vex'}",
        reword=_with_dice,
    )
    def read(reader: Reader) -> Action:
        if not on_a_foe:
            who, *others = reader.whom_or_active(HEADING_WORDS)
            if others:
                raise Refusal(f"Name just one for {action.name}.")
            return _with_dice(reader, TakeAction(who, action.name))
        target = reader.who(then=BY)
        if action.verb == "stun" and not reader.next:
            # The line is then read again, as one that gives Stunned.
            raise Refusal("That is the Condition.")
        who, way = read_actor_ahead(reader, "does it"), read_way(reader, action)
        skip_the_actor(reader)
        way = way or read_way(reader, action)
        return _with_dice(reader, TakeAction(who, action.name, (target,), way))

    return read


@verb(
    "fate WHO reroll|degree|heal|stunned|initiative|burn [DIE] [step=N]",
    "Spend a Fate Point: reroll WHO's last Test if it failed, add a degree if it passed, heal d5,"
    " end Stunned, or count the initiative die as 10. Or burn one for good, to survive a death.",
    "fate vex reroll 23",
    "fate vex heal",
    section="Second thoughts",
)
def _fate(reader: Reader) -> Intent:
    number, handle = reader.step_number(), read_spender(reader, _PURPOSES)
    purpose = reader.choose("use", _PURPOSES)
    if purpose == "reroll":
        reader.ask_for_a_die(
            f"{reader.encounter.name_of(handle)}'s new roll?",
            reader.line.strip() + (f" step={number}" if number else ""),
        )
        return revision_of_test(reader, number, handle, _FATE_POINT, read_new_die(reader))
    if purpose == "degree":
        return revision_of_test(reader, number, handle, _FATE_POINT, None)
    if purpose == "heal":
        reader.die("roll", 10)
    return SpendFate((handle,), cast(Purpose, purpose))


@verb("refill WHO", "A new session: Fate Points return.", "refill pcs")
def _refill(reader: Reader) -> Action:
    return RefillFate(reader.whom())


def _with_difficulty(reader: Reader, action: FaceFear | GiveFirstAid | Staunch) -> Action:
    """Read the difficulty and the dice of an action that is one Test."""
    modifiers = read_test_options(reader, "roll", MAX_DICE)
    return action.but(modifiers=modifiers or action.modifiers)


@verb(
    "fear WHO N [DIE] [shock=DIE]",
    "Fear 1 to 4: WP, at −10 for each point past the first. In a fight, a failure rolls for Shock.",
    "fear pcs 2",
    reword=_with_difficulty,
)
def _fear(reader: Reader) -> Action:
    return _with_difficulty(reader, FaceFear(reader.whom(), reader.number("the rating", 1, 4)))


@verb(
    "treat WHO [by WHO] [DIE]",
    "First aid, a full action: Medicae heals the Int bonus, or 1 if the damage is over 2 × TB or is"
    " Critical. It is once for each injury, and a bad failure does harm.",
    "treat vex by ilse 30",
    reword=_with_difficulty,
    short={"WHO treats|treat WHOM …": "treat WHOM by WHO …"},
)
def _treat(reader: Reader) -> Action:
    patients = reader.whom(then=BY)
    return _with_difficulty(
        reader, GiveFirstAid(patients, read_healer(reader, patients[0], "Medicae"))
    )


@verb(
    "staunch WHO [by WHO] [moving] [DIE]",
    "A full action against Blood Loss: Medicae −10, or −30 if they are moving or Engaged.",
    "staunch vex by ilse 29",
    reword=_with_difficulty,
)
def _staunch(reader: Reader) -> Action:
    patient = reader.who(then=BY)
    medic = read_healer(reader, patient, "Medicae")
    return _with_difficulty(reader, Staunch(patient, medic, moving=bool(reader.keyword("moving"))))


@verb(
    "crit WHO [LOCATION] [TYPE] [ROW]",
    "Apply a row of Critical damage, with no damage: Impact, to the body, unless said.",
    "crit vex left arm energy 5",
)
def _crit(reader: Reader) -> Action:
    action = GiveCritical(reader.whom(then=LOCATION_WORDS))
    while reader.next:
        if where := reader.match(LOCATION_WORDS):
            action = action.but(location=where)
        elif reader.next.key.isdigit():
            action = action.but(total=reader.number("the row", 1, 99))
        else:
            action = action.but(damage_type=reader.choose("type of damage", _DAMAGE_TYPES))
    return action


_USE = UseReader(TakeAction, [*ABILITIES, *BASIC_ACTIONS.values()]).verb(
    "use vex swift attack on t1"
)
VERBS = [
    *map(_verb_for, BASIC_ACTIONS.values()),
    _USE,
    _fate,
    _refill,
    _fear,
    _treat,
    _staunch,
    _crit,
]
