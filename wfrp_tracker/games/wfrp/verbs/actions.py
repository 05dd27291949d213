"""The verbs for an ability, a grapple, reloading, getting about, and an Extended Test."""

from typing import get_args

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.attack_line import read_weapon_of
from wfrp_tracker.commands.readers.places import HEADING_WORDS, read_heading, read_length
from wfrp_tracker.commands.readers.tests import read_attempts, read_test_options, take_helpers
from wfrp_tracker.commands.readers.using import UseReader, read_difficulty_and_dice
from wfrp_tracker.engine.action import Action
from wfrp_tracker.games.wfrp.abilities import ABILITIES
from wfrp_tracker.games.wfrp.rules.grapple import Aim, Grapple
from wfrp_tracker.games.wfrp.rules.loading import Reload
from wfrp_tracker.games.wfrp.rules.manoeuvres import UseInWfrp
from wfrp_tracker.games.wfrp.rules.movement import Move, Sprint
from wfrp_tracker.games.wfrp.rules.riding_and_falling import FALL, Dismount, Fall, Mount
from wfrp_tracker.games.wfrp.rules.skill_tests import ExtendedTest
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.vocabulary import Vocabulary

_AIMS: Vocabulary[Aim] = Vocabulary({each: each for each in get_args(Aim) if each})


def _reword_difficulty(reader: Reader, action: Grapple | Reload) -> Action:
    return action.but(modifiers=read_difficulty_and_dice(reader, action.modifiers))


@verb(
    "grapple WHO [by WHO] [damage|hold|escape] [DIE DIE]",
    "Start a grapple with an unarmed attack, which takes charge, parry or dodge. Then, Strength"
    " against Strength: deal Damage that ignores armour, give Entangled, or get free. With more"
    " Advantage, getting free is no Test.",
    "grapple g1 31 62",
    "grapple g1 damage",
    reword=_reword_difficulty,
)
def _grapple(reader: Reader) -> Action:
    target, aim = reader.who(then=_AIMS), reader.match(_AIMS)
    who = reader.who(explicit=True, then=_AIMS) if reader.keyword("by") else reader.encounter.active
    if not who:
        raise Refusal("It is nobody's turn: say who grapples, with “by WHO”.")
    aim, modifiers = aim or reader.match(_AIMS), read_difficulty_and_dice(reader)
    if aim:
        return Grapple(who, target, aim, modifiers)
    words = []
    # A charge may be said before the defence or after it.
    for choices in (("charge",), ("dodge", "parry"), ("charge",)):
        if word := reader.keyword(*choices):
            words.append(word)
            modifiers += read_difficulty_and_dice(reader)
    return Grapple(who, target, "", modifiers, tuple(words))


@verb(
    "reload WHO [with WEAPON] [DIE]",
    "One roll of the Extended Test to reload. Defending in melee, a Wound or another Action starts"
    " it again.",
    "reload cora 28",
    reword=_reword_difficulty,
)
def _reload(reader: Reader) -> Action:
    reader.prefer_the_active()
    handles = reader.whom(then=Vocabulary({"with": "with"}))
    weapon = read_weapon_of(reader, handles[0]) if reader.keyword("with") else ""
    return Reload(handles, weapon, read_test_options(reader, "roll", len(handles)))


@verb(
    "mount WHO on WHO",
    "Ride. The mount shares its rider's turn and row, and travels with the party.",
    "mount anka on horse",
    short={"WHO mounts|rides WHOM": "mount WHO on WHOM"},
)
def _mount(reader: Reader) -> Action:
    reader.prefer_the_active()
    who = reader.who(then=Vocabulary({"on": "on"}))
    reader.keyword("on")
    return Mount(who, reader.who(explicit=True))


@verb(
    "dismount WHO",
    "Get down.",
    "dismount anka",
    short={"WHO dismounts": "dismount WHO"},
)
def _dismount(reader: Reader) -> Action:
    return Dismount(reader.whom_or_active())


@verb(
    "fall WHO YARDS [DIE] [jump [DIE]]",
    "A fall: d10 and 3 a yard, less TB. One who jumps tests Athletics to take off 1 + SL yards.",
    "fall anka 4 6",
    short={"WHO falls|fall N yards|yard": "fall WHO N"},
)
def _fall(reader: Reader) -> Action:
    handles, yards = reader.whom(), reader.number("the yards", 1, 999)
    jumps = False
    while True:
        if reader.keyword("jump"):
            jumps = True
            reader.die("jump")
        elif reader.named_die({"jump": 100}):
            jumps = True
        elif not (reader.named_die({"crit": 100, FALL: 10}) or reader.die(FALL, 10)):
            break
    if len(reader.dice.get(FALL, ())) > len(handles):
        raise Refusal("A fall takes one d10 each.")
    return Fall(handles, yards, jumps)


def _reword_move(reader: Reader, move: Move) -> Action:
    if heading := read_heading(reader, with_length=True):
        return move.but(heading=heading)
    return move.but(heading=move.heading.but(length=read_length(reader))) if reader.next else move


@verb(
    "move WHO to|from WHERE [N]",
    "Go as far as this round's Move allows, or N yards. WHERE is a combatant, a spot or a number.",
    "move anka to g1",
    "move anka from g1 6",
    aliases=("run", "walk"),
    reword=_reword_move,
    short={"WHO moves|runs|walks|move|run|walk …": "move WHO …"},
)
def _move(reader: Reader) -> Action:
    reader.prefer_the_active()
    handles = reader.whom(then=HEADING_WORDS)
    if not (heading := read_heading(reader, with_length=True)):
        reader.end()
        reader.missing("to WHERE, or from WHERE")
    return Move(handles, heading)


def _reword_sprint(reader: Reader, sprint: Sprint) -> Action:
    heading = read_heading(reader)
    modifiers = read_test_options(reader, "roll", len(sprint.who))
    heading = heading or read_heading(reader) or sprint.heading
    return sprint.but(modifiers=modifiers or sprint.modifiers, heading=heading)


@verb(
    "sprint WHO [to|from WHERE] [DIE]",
    "An Action: Average Athletics, to run as far again, and a yard more for each SL.",
    "sprint anka 71",
    reword=_reword_sprint,
)
def _sprint(reader: Reader) -> Action:
    return _reword_sprint(reader, Sprint(reader.whom_or_active(HEADING_WORDS)))


@verb(
    "extended GOAL WHO SKILL [DIFFICULTY] [DIE] [helpers=N]",
    "One roll of an Extended Test. The SL add up, never below 0, in a count named after the skill.",
    "extended 5 anka athletics helpers=2 31",
)
def _extended(reader: Reader) -> Action:
    helpers, goal = take_helpers(reader), reader.number("the SL that it takes", 1, 999)
    attempt, *others = read_attempts(reader, "roll")
    if others:
        raise Refusal("One rolls for an Extended Test. For the rest: helpers=N")
    return ExtendedTest(attempt.but(helpers=helpers), goal)


VERBS = [
    UseReader(UseInWfrp, [*ABILITIES]).verb("use ulf frenzy 27", "use orla feint on g1 23 61"),
    _grapple,
    _reload,
    _mount,
    _dismount,
    _fall,
    _move,
    _sprint,
    _extended,
]
