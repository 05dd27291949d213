"""The verbs of the other actions, Fate, Fear and Medicae."""

from typing import cast, get_args

from wfrp_tracker.commands.parsing.verb import Intent, Reader, Verb, verb
from wfrp_tracker.commands.readers.actors import BY, pass_the_actor, read_actor_ahead, read_healer
from wfrp_tracker.commands.readers.rerolls import read_new_die, read_spender, revision_of_test
from wfrp_tracker.commands.readers.tests import read_test_options
from wfrp_tracker.commands.readers.using import UseReader, read_way
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.notation.values import LOCATION_WORDS
from wfrp_tracker.games.dark_heresy.abilities import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.basic_actions import ACTIONS, Act, BasicAction
from wfrp_tracker.games.dark_heresy.rules.data import DAMAGE_TYPES
from wfrp_tracker.games.dark_heresy.rules.fate import FATE, Purpose, Refill, SpendFate
from wfrp_tracker.games.dark_heresy.rules.first_aid import Staunch, Treat
from wfrp_tracker.games.dark_heresy.rules.injury import GiveCritical
from wfrp_tracker.games.dark_heresy.rules.nerve import Frighten
from wfrp_tracker.model.refusal import MAX_DICE, Refusal
from wfrp_tracker.model.vocabulary import Vocabulary

_PURPOSES = Vocabulary({each: each for each in ("reroll", "degree", *get_args(Purpose))})
_TYPES = Vocabulary({each: each for each in DAMAGE_TYPES})


def _with_dice(reader: Reader, action: Act) -> Action:
    """After the first come a Stun's two d10s, the other attacks on one who flees, or the foe's."""
    reader.take_dice_anywhere({"stun": 10, "dmg": 10})
    modifiers = read_test_options(reader, "roll", MAX_DICE)
    first, more = reader.dice.get("roll", ())[:1], reader.dice.get("roll", ())[1:]
    if more and action.ability != ACTIONS["flee"].name:
        name = "stun" if action.ability == ACTIONS["stun"].name else "def"
        if len(more) > (2 if name == "stun" else 1) or name in reader.dice:
            raise Refusal("That is more dice than it takes.")
        reader.dice |= {"roll": first, name: more}
    return action.but(modifiers=modifiers or action.modifiers)


def _verb_for(entry: type[BasicAction]) -> Verb:
    on_a_foe, ways = entry.used_on == "one", f" [{'|'.join(entry.ways)}]" if entry.ways else ""
    dice = " [DIE…]" if entry.rolls else ""

    @verb(
        f"{entry.verb} WHO{' [by WHO]' if on_a_foe else ''}{ways}{dice}",
        entry.about,
        f"{entry.verb} {'t1 by vex' if on_a_foe else 'vex'}",
        reword=_with_dice,
    )
    def read(reader: Reader) -> Action:
        if not on_a_foe:
            who, *others = reader.whom_or_active()
            if others:
                raise Refusal(f"Name just one for {entry.name}.")
            return _with_dice(reader, Act(who, entry.name))
        target = reader.who(then=BY)
        if entry.verb == "stun" and not reader.next:
            raise Refusal("That is the Condition.")
        who, way = read_actor_ahead(reader, "does it"), read_way(reader, entry)
        pass_the_actor(reader)
        way = way or read_way(reader, entry)
        return _with_dice(reader, Act(who, entry.name, (target,), way))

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
        return revision_of_test(reader, number, handle, FATE, read_new_die(reader))
    if purpose == "degree":
        return revision_of_test(reader, number, handle, FATE, None)
    if purpose == "heal":
        reader.die("roll", 10)
    return SpendFate((handle,), cast(Purpose, purpose))


@verb("refill WHO", "A new session: Fate Points return.", "refill pcs")
def _refill(reader: Reader) -> Action:
    return Refill(reader.whom())


def _with_difficulty(reader: Reader, action: Frighten | Treat | Staunch) -> Action:
    modifiers = read_test_options(reader, "roll", MAX_DICE)
    return action.but(modifiers=modifiers or action.modifiers)


@verb(
    "fear WHO N [DIE] [shock=DIE]",
    "Fear 1 to 4: WP, at −10 for each point past the first. In a fight, a failure rolls for Shock.",
    "fear pcs 2",
    reword=_with_difficulty,
)
def _fear(reader: Reader) -> Action:
    return _with_difficulty(reader, Frighten(reader.whom(), reader.number("the rating", 1, 4)))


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
    return _with_difficulty(reader, Treat(patients, read_healer(reader, patients[0], "Medicae")))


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
            action = action.but(damage_type=reader.choose("type of damage", _TYPES))
    return action


_USE = UseReader(Act, [*ABILITIES, *ACTIONS.values()]).verb("use vex swift attack on t1")
VERBS = [*map(_verb_for, ACTIONS.values()), _USE, _fate, _refill, _fear, _treat, _staunch, _crit]
