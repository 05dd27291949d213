"""The verbs of wizards and priests."""

import re

from wfrp_tracker.commands.parsing.verb import Intent, Reader, verb
from wfrp_tracker.commands.readers.actors import pass_the_actor, read_actor_ahead
from wfrp_tracker.commands.readers.line_changes import (
    read_change_for_one_line,
    refuse_a_near_change,
    with_changes_replaced,
)
from wfrp_tracker.commands.readers.spells import read_spell_name, selected_target
from wfrp_tracker.commands.readers.tests import read_test_options
from wfrp_tracker.engine.abilities.stat_changes import ATTACK
from wfrp_tracker.engine.action import Action, Command
from wfrp_tracker.engine.amend import PastStep, Revision, with_die
from wfrp_tracker.engine.combat.spells import spell_of
from wfrp_tracker.engine.dice import ROLL_IT
from wfrp_tracker.games.wfrp.rules.magic.casting import FORCE, MAGIC_WORDS, UNSTOPPABLE, WOUND, Cast
from wfrp_tracker.games.wfrp.rules.magic.channelling import CONCENTRATION, Channel, Interrupt
from wfrp_tracker.games.wfrp.rules.magic.dispelling import Dispel
from wfrp_tracker.games.wfrp.rules.magic.invoking import Invoke
from wfrp_tracker.games.wfrp.rules.magic.landing import TOUCH
from wfrp_tracker.games.wfrp.rules.magic.mishaps import INFLUENCES, Corrupt
from wfrp_tracker.games.wfrp.rules.magic.prayer import Pray
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import MAX_DICE, Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import fold
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

_RIVALS = ((FORCE, WOUND, UNSTOPPABLE), ("parry", "dodge", "unopposed"), ("critical", "fumble"))
_ALL_WORDS = Vocabulary({word: word for word in MAGIC_WORDS})
_OF_BOTH_ARTS = {"at", "range", "area", "own", "fumble"}
_OF_WIZARDRY = {"grimoire", "warpstone", "corrupt", "countryside", "flames", "cn"}
_WORDS_OF = {
    Cast: {*MAGIC_WORDS, *_OF_BOTH_ARTS, *_OF_WIZARDRY, "dispel", "arc"},
    Channel: {*_OF_WIZARDRY, "critical", "fumble"},
    Pray: {*_OF_BOTH_ARTS, "willing", "parry", "dodge", "unopposed"},
}
_DICE = dict.fromkeys(("wrath", "crit", "dmg", TOUCH, "dispel.roll"), 100)
_STRENGTHS = Vocabulary(INFLUENCES)
_RESISTED_WITH = Vocabulary({"Endurance": "Endurance", "Cool": "Cool"})


def _take_dice(reader: Reader) -> None:
    reader.take_dice_anywhere(_DICE)
    if faces := reader.dice.pop("dispel.roll", ()):
        reader.dice["def"] = faces


def _with_word(said: Invoke, word: str) -> Invoke:
    rivals = next((each for each in _RIVALS if word in each), ())
    return said.but(words=tuple(sorted({*said.words} - {*rivals} | {word})))


def _read_one(reader: Reader, said: Invoke) -> tuple[str, Invoke] | None:
    """What the next words are, and what they make of it."""
    if reader.keyword("at", "on"):
        return "at", said.but(targets=reader.whom(explicit=True))
    if (more := reader.named("also")) is not None:
        targets = (
            *(said.targets or (said.who,)),
            *reader.reader_of_value(more).whom(explicit=True),
        )
        return "at", said.but(targets=tuple(dict.fromkeys(targets)))
    if (named := reader.named("target")) is not None:
        return "at", said.but(targets=reader.reader_of_value(named).whom(explicit=True))
    if (named := reader.named("dispel")) is not None:
        return "dispel", said.but(
            dispeller=""
            if fold(named) in ("", "none")
            else reader.reader_of_value(named).who(explicit=True)
        )
    if (named := reader.named("arc")) is not None:
        return "arc", said.but(arcs=reader.reader_of_value(named).whom(explicit=True))
    for key in ("cn", "flames", "range", "area", "own"):
        if (value := reader.named(key)) is not None:
            if not value:
                reader.missing(f"the number after {key}=")
            number = number_in(value, f"“{key}”", 0, 99)
            if key in ("cn", "flames"):
                return key, said.but(**{str(key): number})
            return key, said.but(kept=tuple((dict(said.kept) | {key: number}).items()))
    if reader.take("no") or (reader.next and re.match(r"-[a-z]", reader.next.key)):
        unsaid = reader.choose("word", _ALL_WORDS)
        return unsaid, said.but(words=tuple(each for each in said.words if each != unsaid))
    word = reader.match(_ALL_WORDS)
    return (word, _with_word(said, word)) if word else None


def _reword(reader: Reader, said: Invoke) -> Invoke:
    _take_dice(reader)
    modifiers: Terms = ()
    changes: Changes = ()
    met: dict[str, str] = {}
    while True:
        modifiers += read_test_options(reader, "roll", MAX_DICE)
        if change := read_change_for_one_line(reader):
            changes += change
        elif reader.keyword("by"):
            said = said.but(who=reader.who(explicit=True))
        elif read := _read_one(reader, said):
            word, said = read
            if word not in _WORDS_OF[type(said)]:
                raise Refusal(f"“{word}” does nothing for {said.kind.removeprefix('wfrp.')}.")
            reader.must_agree(met, next((each[0] for each in _RIVALS if word in each), word), word)
        else:
            break
    refuse_a_near_change(reader)
    if reader.next and reader.next.key[:1].isalpha() and reader.next.value is None:
        if reader.could_start_a_name():
            line = f"{reader.line[: reader.next.start]}at {reader.line[reader.next.start :]}"
            raise Refusal("A target comes after “at”.", line.strip())
        reader.unknown("word", (word for word in MAGIC_WORDS if word in _WORDS_OF[type(said)]))
    if any(what == ATTACK for what, _ in changes):
        raise Refusal("A change to attack does nothing to this Test. For its target: tests+10")
    _share_out_dice(reader, said)
    return said.but(
        modifiers=modifiers or said.modifiers, changes=with_changes_replaced(said.changes, changes)
    )


def _share_out_dice(reader: Reader, said: Invoke) -> None:
    """Bare dice after the first are the dispeller's, and then those of a touch."""
    roll, more = reader.dice.get("roll", ())[:1], [*reader.dice.get("roll", ())[1:]]
    if more and said.dispeller and "def" not in reader.dice:
        reader.dice["def"] = (more.pop(0),)
    spell = spell_of(reader.encounter.combatants[said.who], said.art, said.spell)
    if more and not (spell and TOUCH in spell.tags and TOUCH not in reader.dice):
        raise Refusal("That is more dice than there are Tests. For a Miscast's: miscast=DIE")
    if "def" in reader.dice and not said.dispeller:
        raise Refusal("Nobody opposes it: say who, with dispel=WHO.")
    if roll:
        reader.dice |= {"roll": roll} | ({TOUCH: tuple(more)} if more else {})


def _read(reader: Reader, kind: type[Invoke]) -> Invoke:
    who = read_actor_ahead(reader, "prays" if kind is Pray else "casts")
    said = _reword(reader, kind(who, read_spell_name(reader, who, kind.art)))
    spell = spell_of(reader.encounter.combatants[who], kind.art, said.spell)
    if spell and kind is not Channel and not said.targets and "you" not in spell.tags:
        return said.but(targets=selected_target(reader, who, spell))
    return said


@verb(
    "cast SPELL [by WHO] [at WHO…] [DIE] [WORD…]",
    "Cast a spell, on the caster unless said. Overcasting goes on the targets named, and then on"
    " its duration. With cn=N it need not be listed. “help magic” has the words.",
    "cast lash at g1 23",
    "cast lash at g1,g2 14 ingredient rider",
    "cast lash at g1 13 dispel=g2 dispel.roll=25",
    "cast Blue Fog cn=4",
    reword=_reword,
    short={"WHO casts|cast …": "cast … by WHO"},
)
def _cast(reader: Reader) -> Action:
    return _read(reader, Cast)


@verb(
    "channel SPELL [by WHO] [DIE] [WORD…]",
    "Add up SL for a spell. At its CN, it is cast at CN 0. A loss of Wounds interrupts it: those"
    " dice are concentration= and miscast=.",
    "channel sleet 15",
    reword=_reword,
    short={"WHO channels|channel …": "channel … by WHO"},
)
def _channel(reader: Reader) -> Action:
    return _read(reader, Channel)


@verb(
    "pray PRAYER [by WHO] [at WHO…] [DIE] [wrath=DIE]",
    "A blessing or a miracle. Each 2 SL go on the targets named, and then on its duration.",
    "pray valour at anka 31",
    reword=_reword,
    short={"WHO prays|pray …": "pray … by WHO"},
)
def _pray(reader: Reader) -> Action:
    return _read(reader, Pray)


def _with_difficulty(reader: Reader, action: Dispel | Interrupt | Corrupt) -> Action:
    _take_dice(reader)
    die = CONCENTRATION if isinstance(action, Interrupt) else "roll"
    modifiers = read_test_options(reader, die, len([*action.parties()]))
    return action.but(modifiers=modifiers or action.modifiers)


def _against_the_cast(reader: Reader, number: int, who: str) -> Revision:
    name, word = reader.encounter.name_of(who), reader.encounter.word_for(who)
    if reader.encounter.combatants[who].side == "pc":
        reader.ask_for_a_die(
            f"{name}'s roll?", f"dispel by {word}{f' step={number}' if number else ''}"
        )
    face = reader.dice.pop("def")[0] if reader.die("def") else ROLL_IT

    def amend(past: PastStep) -> Command:
        if not isinstance(cast := past.command.action, Cast):
            raise Refusal(f"Step {past.step.id} is no casting. A prayer cannot be dispelled.")
        return with_die(past.command._replace(action=cast.but(dispeller=who)), who, "def", face)

    return Revision(
        amend,
        number,
        wanted=lambda step: step.verb in ("cast", "pray"),
        lacking="No spell has been cast in this fight.",
        offer_if_not_latest=lambda step: f"dispel by {word} step={step.id}",
    )


def _running_spells(reader: Reader, dispeller: str) -> Vocabulary[tuple[str, str]]:
    """Each as its caster and its name. Of two of one name, it is the enemy's that is meant."""
    everyone = reader.encounter.combatants
    effects = (effect for each in everyone.values() for effect in each.effects)
    lasting = sorted({(effect.magic.by, effect.text) for effect in effects if effect.magic})
    enemies = {handle for handle, each in everyone.items() if each.is_enemy_of(everyone[dispeller])}
    lasting.sort(key=lambda spell: spell[0] in enemies)
    return Vocabulary({name: (caster, name) for caster, name in lasting})


@verb(
    "dispel [SPELL] [by WHO] [DIE]",
    "An Action against a spell that lasts: the SL add up to its CN. With no SPELL, oppose the one"
    " that has just been cast.",
    "dispel bark by g1 19",
    "dispel by g1 25",
    reword=_with_difficulty,
)
def _dispel(reader: Reader) -> Intent:
    number, who = reader.step_number(), read_actor_ahead(reader, "dispels")
    is_named = reader.next and reader.next.key != "by" and reader.next.key[:1].isalpha()
    found = reader.choose("running spell", _running_spells(reader, who)) if is_named else None
    pass_the_actor(reader)
    if found is None:
        return _against_the_cast(reader, number, who)
    return _with_difficulty(reader, Dispel(who, found[1], found[0]))


@verb(
    "interrupt WHO [DIE]",
    "Din or dazzle: one who is channelling passes Hard Cool, or loses it all, with a Minor"
    " Miscast.",
    "interrupt ilsa 30",
    reword=_with_difficulty,
)
def _interrupt(reader: Reader) -> Action:
    return _with_difficulty(reader, Interrupt(reader.whom()))


@verb(
    "corruption WHO minor|moderate|major [endurance|cool] [DIE] [mutate=DIE]",
    "A corrupting influence, resisted with Endurance unless said. Over TB + WPB points, a failed"
    " Endurance Test is a mutation.",
    "corruption pcs minor",
    "corruption ilsa major cool 12",
    reword=_with_difficulty,
)
def _corruption(reader: Reader) -> Action:
    handles, strength = reader.whom(then=_STRENGTHS), reader.choose("strength", _STRENGTHS)
    return _with_difficulty(
        reader, Corrupt(handles, strength, reader.match(_RESISTED_WITH) or "Endurance")
    )


VERBS = [_cast, _channel, _pray, _dispel, _interrupt, _corruption]
