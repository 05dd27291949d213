"""The verbs of wizards and priests."""

import re

from wfrp_tracker.commands.parsing.verb import Intent, Reader, verb
from wfrp_tracker.commands.readers.actors import read_actor_ahead, skip_the_actor
from wfrp_tracker.commands.readers.line_changes import (
    read_change_for_one_line,
    refuse_a_near_change,
    with_changes_replaced,
)
from wfrp_tracker.commands.readers.places import read_spared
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

# A line may have only one word of each of these groups.
_CONTRADICTORY_WORDS = (
    (FORCE, WOUND, UNSTOPPABLE),
    ("parry", "dodge", "unopposed"),
    ("critical", "fumble"),
)
_ALL_WORDS = Vocabulary({word: word for word in MAGIC_WORDS})
_FOR_SPELLS_AND_PRAYERS = {"at", "except", "range", "area", "own", "fumble"}
_FOR_WIZARDS = {"grimoire", "warpstone", "corrupt", "countryside", "flames", "cn"}
_WORDS_ALLOWED_FOR = {
    Cast: {*MAGIC_WORDS, *_FOR_SPELLS_AND_PRAYERS, *_FOR_WIZARDS, "dispel", "arc"},
    Channel: {*_FOR_WIZARDS, "critical", "fumble"},
    Pray: {*_FOR_SPELLS_AND_PRAYERS, "willing", "parry", "dodge", "unopposed"},
}
_DICE = dict.fromkeys(("wrath", "crit", "dmg", TOUCH, "dispel.roll"), 100)
_STRENGTHS = Vocabulary(INFLUENCES)
_RESISTED_WITH = Vocabulary({"Endurance": "Endurance", "Cool": "Cool"})


def _take_named_dice(reader: Reader) -> None:
    reader.take_dice_anywhere(_DICE)
    if faces := reader.dice.pop("dispel.roll", ()):
        reader.dice["def"] = faces


def _group_of(word: str) -> tuple[str, ...]:
    """The word, with any that contradict it."""
    return next((group for group in _CONTRADICTORY_WORDS if word in group), (word,))


def _with_word(declared: Invoke, word: str) -> Invoke:
    """The action with that word, in place of any that contradicts it."""
    kept = set(declared.words).difference(_group_of(word))
    return declared.but(words=tuple(sorted({*kept, word})))


def _read_an_option(reader: Reader, declared: Invoke) -> tuple[str, Invoke] | None:
    """Read one word or NAME=VALUE, if one is next. Return its name, and the action with it."""
    if reader.keyword("at", "on"):
        return "at", declared.but(targets=reader.whom(explicit=True))
    if (more := reader.named("also")) is not None:
        targets = (
            *(declared.targets or (declared.who,)),
            *reader.reader_of_value(more).whom(explicit=True),
        )
        return "at", declared.but(targets=tuple(dict.fromkeys(targets)))
    if (named := reader.named("except")) is not None:
        return "except", declared.but(spared=(*declared.spared, *read_spared(reader, named)))
    if (named := reader.named("target")) is not None:
        return "at", declared.but(targets=reader.reader_of_value(named).whom(explicit=True))
    if (named := reader.named("dispel")) is not None:
        if fold(named) in ("", "none"):
            return "dispel", declared.but(dispeller="")
        return "dispel", declared.but(dispeller=reader.reader_of_value(named).who(explicit=True))
    if (named := reader.named("arc")) is not None:
        return "arc", declared.but(arcs=reader.reader_of_value(named).whom(explicit=True))
    for key in ("cn", "flames", "range", "area", "own"):
        if (value := reader.named(key)) is not None:
            if not value:
                reader.missing(f"the number after {key}=")
            number = number_in(value, f"“{key}”", 0, 99)
            if key in ("cn", "flames"):
                return key, declared.but(**{str(key): number})
            return key, declared.but(kept=tuple((dict(declared.kept) | {key: number}).items()))
    if reader.take("no") or (reader.next and re.match(r"-[a-z]", reader.next.key)):
        removed = reader.choose("word", _ALL_WORDS)
        return removed, declared.but(
            words=tuple(each for each in declared.words if each != removed)
        )
    word = reader.match(_ALL_WORDS)
    return (word, _with_word(declared, word)) if word else None


def _reword_invocation(reader: Reader, declared: Invoke) -> Invoke:
    """Read all that may follow the spell's name, in any order."""
    _take_named_dice(reader)
    modifiers: Terms = ()
    changes: Changes = ()
    words_so_far: dict[str, str] = {}
    while True:
        modifiers += read_test_options(reader, "roll", MAX_DICE)
        if change := read_change_for_one_line(reader):
            changes += change
        elif reader.keyword("by"):
            declared = declared.but(who=reader.who(explicit=True))
        elif read := _read_an_option(reader, declared):
            word, declared = read
            if word not in _WORDS_ALLOWED_FOR[type(declared)]:
                raise Refusal(f"“{word}” does nothing for {declared.kind.removeprefix('wfrp.')}.")
            reader.must_agree(words_so_far, _group_of(word)[0], word)
        else:
            break
    refuse_a_near_change(reader)
    if reader.next and reader.next.key[:1].isalpha() and reader.next.value is None:
        if reader.could_start_a_name():
            line = f"{reader.line[: reader.next.start]}at {reader.line[reader.next.start :]}"
            raise Refusal("A target comes after “at”.", line.strip())
        reader.unknown(
            "word", (word for word in MAGIC_WORDS if word in _WORDS_ALLOWED_FOR[type(declared)])
        )
    if any(what == ATTACK for what, _ in changes):
        raise Refusal("A change to attack does nothing to this Test. For its target: tests+10")
    _share_out_dice(reader, declared)
    return declared.but(
        modifiers=modifiers or declared.modifiers,
        changes=with_changes_replaced(declared.changes, changes),
    )


def _share_out_dice(reader: Reader, declared: Invoke) -> None:
    """Give the bare dice after the first to the dispeller, and then to a touch."""
    faces = reader.dice.get("roll", ())
    own, spare = faces[:1], faces[1:]
    if spare and declared.dispeller and "def" not in reader.dice:
        reader.dice["def"], spare = spare[:1], spare[1:]
    spell = spell_of(reader.encounter.combatants[declared.who], declared.art, declared.spell)
    touch_needs_dice = spell and TOUCH in spell.tags and TOUCH not in reader.dice
    if spare and not touch_needs_dice:
        raise Refusal("That is more dice than there are Tests. For a Miscast's: miscast=DIE")
    if "def" in reader.dice and not declared.dispeller:
        raise Refusal("Nobody opposes it: say who, with dispel=WHO.")
    if own:
        reader.dice["roll"] = own
    if spare:
        reader.dice[TOUCH] = spare


def _read_invocation(reader: Reader, kind: type[Invoke]) -> Invoke:
    """Read a `cast`, `channel` or `pray` line. With no target, it may take the selected one."""
    who = read_actor_ahead(reader, "prays" if kind is Pray else "casts")
    declared = _reword_invocation(reader, kind(who, read_spell_name(reader, who, kind.art)))
    spell = spell_of(reader.encounter.combatants[who], kind.art, declared.spell)
    if spell and kind is not Channel and not declared.targets and "you" not in spell.tags:
        return declared.but(targets=selected_target(reader, who, spell))
    return declared


@verb(
    "cast SPELL [by WHO] [at WHO…] [DIE] [WORD…]",
    "Cast a spell, on the caster unless said. Overcasting goes on the targets named, and then on"
    " its duration. With cn=N it need not be listed. “help magic” has the words.",
    "cast lash at g1 23",
    "cast lash at g1,g2 14 ingredient rider",
    "cast lash at g1 13 dispel=g2 dispel.roll=25",
    "cast Blue Fog cn=4",
    reword=_reword_invocation,
    short={"WHO casts|cast …": "cast … by WHO"},
)
def _cast(reader: Reader) -> Action:
    return _read_invocation(reader, Cast)


@verb(
    "channel SPELL [by WHO] [DIE] [WORD…]",
    "Add up SL for a spell. At its CN, it is cast at CN 0. A loss of Wounds interrupts it: those"
    " dice are concentration= and miscast=.",
    "channel sleet 15",
    reword=_reword_invocation,
    short={"WHO channels|channel …": "channel … by WHO"},
)
def _channel(reader: Reader) -> Action:
    return _read_invocation(reader, Channel)


@verb(
    "pray PRAYER [by WHO] [at WHO…] [DIE] [wrath=DIE]",
    "A blessing or a miracle. Each 2 SL go on the targets named, and then on its duration.",
    "pray valour at anka 31",
    reword=_reword_invocation,
    short={"WHO prays|pray …": "pray … by WHO"},
)
def _pray(reader: Reader) -> Action:
    return _read_invocation(reader, Pray)


def _reword_difficulty(reader: Reader, action: Dispel | Interrupt | Corrupt) -> Action:
    _take_named_dice(reader)
    die = CONCENTRATION if isinstance(action, Interrupt) else "roll"
    modifiers = read_test_options(reader, die, len([*action.parties()]))
    return action.but(modifiers=modifiers or action.modifiers)


def _oppose_a_past_cast(reader: Reader, number: int, who: str) -> Revision:
    """Mend step `number`, or else the last casting, so that this wizard opposes it."""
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
    """The lasting spells by name, each with its caster. Of two alike, the enemy's is meant."""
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
    reword=_reword_difficulty,
)
def _dispel(reader: Reader) -> Intent:
    number, who = reader.step_number(), read_actor_ahead(reader, "dispels")
    is_named = reader.next and reader.next.key != "by" and reader.next.key[:1].isalpha()
    found = reader.choose("running spell", _running_spells(reader, who)) if is_named else None
    skip_the_actor(reader)
    if found is None:
        return _oppose_a_past_cast(reader, number, who)
    caster, spell = found
    return _reword_difficulty(reader, Dispel(who, spell, caster))


@verb(
    "interrupt WHO [DIE]",
    "Din or dazzle: one who is channelling passes Hard Cool, or loses it all, with a Minor"
    " Miscast.",
    "interrupt ilsa 30",
    reword=_reword_difficulty,
)
def _interrupt(reader: Reader) -> Action:
    return _reword_difficulty(reader, Interrupt(reader.whom()))


@verb(
    "corruption WHO minor|moderate|major [endurance|cool] [DIE] [mutate=DIE]",
    "A corrupting influence, resisted with Endurance unless said. Over TB + WPB points, a failed"
    " Endurance Test is a mutation.",
    "corruption pcs minor",
    "corruption ilsa major cool 12",
    reword=_reword_difficulty,
)
def _corruption(reader: Reader) -> Action:
    handles, strength = reader.whom(then=_STRENGTHS), reader.choose("strength", _STRENGTHS)
    return _reword_difficulty(
        reader, Corrupt(handles, strength, reader.match(_RESISTED_WITH) or "Endurance")
    )


VERBS = [_cast, _channel, _pray, _dispel, _interrupt, _corruption]
