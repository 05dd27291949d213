"""The verbs for an ability, a grapple, reloading, a mount and a fall."""

from typing import get_args

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed, squash
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.numbers import numbers_for
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.verbs.attack import read_weapon_of
from wfrp_tracker.rules.verbs.tests import read_attempts, read_test_options, take_helpers
from wfrp_tracker.rules.verbs.verb import Reader, verb
from wfrp_tracker.rules.wfrp.abilities import ABILITIES
from wfrp_tracker.rules.wfrp.extended_tests import ExtendedTest
from wfrp_tracker.rules.wfrp.grapple import Aim, Grapple
from wfrp_tracker.rules.wfrp.loading import Reload
from wfrp_tracker.rules.wfrp.movement import FALL, Dismount, Fall, Mount, Sprint
from wfrp_tracker.rules.wfrp.using import UseAbility

_USABLE = {each.name: each for each in ABILITIES if each.used_on}
_USABLE_WORDS = Vocabulary(_USABLE)
_EVERY_ABILITY = Vocabulary({each.name: each for each in ABILITIES if each.kind != "stance"})
_AIMS: Vocabulary[Aim] = Vocabulary({each: each for each in get_args(Aim) if each})


def _read_dice(reader: Reader, old: Terms = ()) -> Terms:
    """[DIFFICULTY] [DIE [DIE]] [NAME=DIE…]. A second bare die is the opponent's."""
    modifiers = read_test_options(reader, "roll", 2)
    while reader.named_die({"dmg": 10, "crit": 100}):
        modifiers += read_test_options(reader, "roll", 2)
    if (rolls := reader.dice.get("roll", ()))[1:]:
        if "def" in reader.dice:
            reader.contradiction("The die “def” is given twice: give it once.")
        reader.dice |= {"roll": rolls[:1], "def": rolls[1:]}
    return modifiers or old


def _reword(reader: Reader, action: UseAbility | Grapple | Reload | Sprint) -> Action:
    return action.but(modifiers=_read_dice(reader, action.modifiers))


def _read_ability(reader: Reader, handle: str) -> type[Ability]:
    """The start of a name will do for one that they have."""
    numbers = numbers_for(reader.encounter.combatants[handle], reader.encounter.defined)
    own = {each.name: type(each) for each in numbers.abilities if each.used_on}
    if not any(_EVERY_ABILITY.whole(key) for _, key in reader.runs()):
        if not own and reader.next is None:
            raise Refusal(f"{reader.encounter.name_of(handle)} has no ability that is an action.")
        return reader.choose("ability", Vocabulary(own or _USABLE))
    named = reader.choose("ability", _EVERY_ABILITY)
    if named.is_a_weapon:
        word_for = reader.encounter.word_for
        on = ",".join(map(word_for, reader.whom())) if reader.keyword("on", "at") else ""
        line = f"attack {on or 'WHO'} by {word_for(handle)} with {named.name.lower()}"
        raise Refusal(f"{named.name} is a weapon: {line}", offer=line if on else "")
    if named.name not in _USABLE:
        raise Refusal(f"{named.name} is no action. {named.about}")
    return _USABLE[named.name]


@verb(
    "use WHO ABILITY [on WHO] [DIE [DIE]]",
    f"Use a talent or a trait that is an action: {listed(sorted(_USABLE), 'or', 99)}. Its name"
    " works as a verb too.",
    "use ulf frenzy 27",
    "use orla feint on g1 23 61",
    gives_way=True,
    reword=_reword,
)
def _use(reader: Reader) -> Action:
    selected, reader.selected = reader.selected, reader.encounter.active or reader.selected
    who = reader.who(then=_USABLE_WORDS)
    ability, targets = _read_ability(reader, who), tuple[str, ...]()
    way = reader.keyword(*ability.ways) if ability.ways else ""
    if reader.keyword("on", "at"):
        targets = reader.whom(explicit=True)
    elif ability.used_on == "one" and selected not in ("", who):
        targets = (selected,)
    if ability.used_on == "one" and not targets:
        reader.missing("on WHO")
    if targets[{"self": 0, "one": 1}.get(ability.used_on, len(targets)) :]:
        whom = "nobody else" if ability.used_on == "self" else "one foe"
        raise Refusal(f"{ability.name} is used on {whom}.")
    return UseAbility(who, ability.name, targets, way or "", _read_dice(reader))


def _as_a_verb(reader: Reader) -> str:
    """`frenzy ulf 27`; `feint g1 [by orla]`, as an attack is; or `feint orla on g1`."""
    reader.at, runs = 0, reader.runs()
    count, ability = next(((n, a) for n, key in runs if (a := _USABLE_WORDS.whole(key))), (0, None))
    if ability is None:
        return ""
    reader.at = count
    first = ",".join(map(reader.encounter.word_for, reader.find()))
    who, on = first, ""
    if ability.used_on == "one" and first and not (reader.next and reader.next.key == "on"):
        by = reader.keyword("by") and reader.encounter.word_for(reader.who(explicit=True))
        who, on = by or "", f"on {first}"
    rest = reader.line[reader.next.start :] if reader.next else ""
    return " ".join(filter(None, ("use", who, squash(ability.name), on, rest.strip())))


@verb(
    "grapple WHO [by WHO] [damage|hold|escape] [DIE DIE]",
    "Start a grapple with an unarmed attack, which takes charge, parry or dodge. Then, Strength"
    " against Strength: deal Damage that"
    " ignores armour, give Entangled, or get free. With more Advantage, getting free is no Test.",
    "grapple g1 31 62",
    "grapple g1 damage",
    gives_way=True,
    reword=_reword,
)
def _grapple(reader: Reader) -> Action:
    target, aim = reader.who(then=_AIMS), reader.match(_AIMS)
    who = reader.who(explicit=True, then=_AIMS) if reader.keyword("by") else reader.encounter.active
    if not who:
        raise Refusal("It is nobody's turn: say who grapples, with “by WHO”.")
    aim, modifiers, words = aim or reader.match(_AIMS), _read_dice(reader), tuple[str, ...]()
    for choices in () if aim else (("charge",), ("dodge", "parry"), ("charge",)):
        if word := reader.keyword(*choices):
            words, modifiers = (*words, word), modifiers + _read_dice(reader)
    return Grapple(who, target, aim or "", modifiers, words)


@verb(
    "reload WHO [with WEAPON] [DIE]",
    "One roll of the Extended Test to reload. Defending in melee, a Wound or another Action starts"
    " it again.",
    "reload cora 28",
    gives_way=True,
    reword=_reword,
)
def _reload(reader: Reader) -> Action:
    reader.selected = reader.encounter.active or reader.selected
    handles = reader.whom(then=Vocabulary({"with": "with"}))
    weapon = read_weapon_of(reader, handles[0]) if reader.keyword("with") else ""
    return Reload(handles, weapon, read_test_options(reader, "roll", len(handles)))


@verb(
    "mount WHO on WHO",
    "Ride. The mount shares its rider's turn and row, and travels with the party.",
    "mount anka on horse",
    gives_way=True,
    short={"WHO mounts|rides WHOM": "mount WHO on WHOM"},
)
def _mount(reader: Reader) -> Action:
    reader.selected = reader.encounter.active or reader.selected
    who = reader.who(then=Vocabulary({"on": "on"}))
    reader.keyword("on")
    return Mount(who, reader.who(explicit=True))


@verb(
    "dismount WHO",
    "Get down.",
    "dismount anka",
    gives_way=True,
    short={"WHO dismounts": "dismount WHO"},
)
def _dismount(reader: Reader) -> Action:
    return Dismount(reader.whom_or_active())


@verb(
    "fall WHO YARDS [DIE] [jump [DIE]]",
    "A fall: d10 and 3 a yard, less TB. One who jumps tests Athletics to take off 1 + SL yards.",
    "fall anka 4 6",
    gives_way=True,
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


@verb(
    "sprint WHO [DIE]",
    "An Action: Average Athletics, to run as far again, and a yard more for each SL.",
    "sprint anka 71",
    gives_way=True,
    reword=_reword,
)
def _sprint(reader: Reader) -> Action:
    handles = reader.whom_or_active()
    return Sprint(handles, read_test_options(reader, "roll", len(handles)))


@verb(
    "extended GOAL WHO SKILL [DIFFICULTY] [DIE] [helpers=N]",
    "One roll of an Extended Test. The SL add up, never below 0, in a count named after the skill.",
    "extended 5 anka athletics helpers=2 31",
    gives_way=True,
)
def _extended(reader: Reader) -> Action:
    helpers, goal = take_helpers(reader), reader.number("the SL that it takes", 1, 999)
    attempt, *others = read_attempts(reader, "roll")
    if others:
        raise Refusal("One rolls for an Extended Test. For the rest: helpers=N")
    return ExtendedTest(attempt.but(helpers=helpers), goal)


VERBS = [
    _use._replace(stands_in=_as_a_verb),
    _grapple,
    _reload,
    _mount,
    _dismount,
    _fall,
    _sprint,
    _extended,
]
