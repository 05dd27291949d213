"""The verbs of effects, the GM's own abilities, and counters."""

import re

from wfrp_tracker.commands.parsing.tokens import Token
from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.line_changes import (
    is_a_known_trait,
    near_change_warning,
    read_change,
    suggest_changes,
    unknown_trait_warning,
    with_changes_replaced,
)
from wfrp_tracker.commands.verbs.setup import whom_before_text
from wfrp_tracker.engine.abilities.ability import AUTOMATED_STATES
from wfrp_tracker.engine.abilities.stat_changes import TRAIT, changes_as_typed, has_dice
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.amounts import EXTRA
from wfrp_tracker.engine.encounter.combatant_actions import ChangeCounter, GiveEffect
from wfrp_tracker.engine.encounter.setup_actions import Define
from wfrp_tracker.engine.notation.values import checked_name, titled
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import fold, in_quotes, squash
from wfrp_tracker.model.vocabulary import number_in


def _name_and_changes(reader: Reader) -> tuple[str, Changes, str]:
    """Take the rest of the line as a name and changes. Also gives a warning of any slip."""
    words: list[Token] = []
    changes: Changes = ()
    runs = [""]
    while token := reader.next:
        suggest_changes(reader)
        if change := read_change(reader):
            changes += change
            runs.append("")
            continue
        reader.at += 1
        if runs[-1] or not (changes and token.key in (",", "and")):
            gap = reader.line[words[-1].end : token.start] if runs[-1] else ""
            runs[-1] += gap + (token.text if token.value is None else reader.as_typed(token))
            words.append(token)
    if changes:
        suggest_changes(reader)
    name = " ".join(" ".join(runs).split())
    lent = (what.removeprefix(TRAIT) for what, _ in changes if what.startswith(TRAIT))
    unknown = [
        unknown_trait_warning(reader, trait)
        for trait in lent
        if not is_a_known_trait(reader, trait)
    ]
    warning = near_change_warning(reader, [each for each in words if not each.quoted]) or "".join(
        unknown[:1]
    )
    return name.strip(" ,:") if changes else name, changes, warning


def _take_duration(reader: Reader) -> Effect:
    """Take a duration off the end of the line, and give a blank effect that lasts so long.

    The “for” of `waiting for help` is only a word.
    """
    start, tokens = reader.at, reader.tokens
    marks = [i for i, each in enumerate(tokens) if each.is_bare and each.key in ("for", "until")]
    effect = Effect("")
    if not marks or marks[-1] < start:
        return effect
    reader.at, rest = marks[-1], " ".join(each.key for each in tokens[marks[-1] + 1 :])
    if reader.keyword("for", "until") == "until":
        effect = Effect("", until=reader.who(explicit=True))
    elif re.fullmatch(r"(the |this )?fight", rest):
        reader.rest()
    elif re.fullmatch(r"|[+-]?[0-9].*|.*\b(round|turn|day)s?", rest):
        number = reader.number("the rounds", 1, 999)
        unit = reader.take("rounds?|turns?|days?")
        in_days = unit and unit[0].startswith("day")
        effect = Effect("", days=number) if in_days else Effect("", rounds=number)
    else:
        reader.at = start
        return effect
    reader.end()
    del tokens[marks[-1] :]
    reader.at = start
    return effect


def _take_dice(reader: Reader) -> None:
    """Take the dice of an amount, such as `ws-1d10`, from anywhere in the rest of the line."""
    start = reader.at
    while reader.next:
        at = reader.at
        if reader.named_die({EXTRA: 100}):
            del reader.tokens[at : reader.at]
            reader.at = at
        else:
            reader.at += 1
    reader.at = start


def _reword_effect(reader: Reader, old: GiveEffect) -> GiveEffect:
    _take_dice(reader)
    words = len(reader.tokens)
    lasting = _take_duration(reader)
    effect = old.effect if len(reader.tokens) == words else lasting.but(changes=old.effect.changes)
    name, changes, warning = _name_and_changes(reader)
    was_named = old.effect.text != changes_as_typed(old.effect.changes)
    changes = with_changes_replaced(effect.changes, changes)
    text = name or (old.effect.text if was_named else changes_as_typed(changes))
    if not text:
        reader.missing("a name or a change, such as Blessed ws+10")
    return old.but(effect=effect.but(text=text, changes=changes), doubt=warning)


@verb(
    "effect WHO [NAME] [CHANGE…] [for N|for N days|until WHO]",
    "Change numbers for N round ends, until someone's next turn, or else for the fight. With no"
    " change it is only a reminder. “unset WHO NAME” ends it.",
    "effect anka Blessed ws+10 for 3",
    "effect g1 attack-10 defence-10 until anka",
    "effect anka ap+1 damage+2",
    "effect g1 distracted for 2",
    reword=_reword_effect,
)
def _effect(reader: Reader) -> Action:
    return _reword_effect(reader, GiveEffect(whom_before_text(reader), Effect("")))


@verb(
    "define NAME [CHANGE…]",
    "An ability of your own, kept in the library. Whoever has that trait has its changes, once a"
    " level. With no change, it is forgotten.",
    "define Ironhide ap+1 dodge-10",
    section="Setting up",
)
def _define(reader: Reader) -> Action:
    name, changes, warning = _name_and_changes(reader)
    if warning:
        raise Refusal(warning)
    if any(isinstance(by, str) and has_dice(by) for _, by in changes):
        raise Refusal("An ability is always there, so it has no dice. An “effect” rolls them once.")
    if not name:
        reader.missing("a name, such as Ironhide")
    name = titled(checked_name(name))
    if (known := reader.rules.abilities.find(name)) and known.state in AUTOMATED_STATES:
        raise Refusal(f"{known.name} is already a {known.kind} of the rules: choose another name.")
    if "(" in name or ":" in name or name[-1].isdigit():
        raise Refusal(f"A level or a detail goes with the trait, and not in {in_quotes(name)}.")
    if not changes and not is_a_known_trait(reader, name):
        reader.missing("what it changes, such as ap+1 or ws+10")
    return Define(name, changes)


@verb(
    "count WHO NAME +N|-N|N",
    "Keep a tally of anything: add to it, take from it, or set it.",
    "count anka arrows 12",
    "count anka sin +1",
)
def _count(reader: Reader) -> Action:
    handles, tokens = whom_before_text(reader), reader.tokens
    reader.suggest(
        (name, str(n)) for name, n in reader.encounter.combatants[handles[0]].counters.items()
    )
    last = reader.as_typed(tokens[-1]) if reader.next else ""
    joined = re.fullmatch(r"(.*?)=?([+-]?[0-9]+)", fold(last))
    if not joined:
        reader.missing("the number: +N, -N or N" if last else "what to count, such as arrows")
    name = f"{reader.rest(until=len(tokens) - 1)} {last[: len(joined[1])]}"
    if not squash(name):
        raise Refusal("Say what to count, before its number: such as arrows.")
    reader.rest()
    number = number_in(joined[2], "A count", -MAX_NUMBER)
    return ChangeCounter(handles, checked_name(name), number, shifted=joined[2][0] in "+-")


VERBS = [_effect, _define, _count]
