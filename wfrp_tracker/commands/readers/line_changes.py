"""Reading CHANGE words, such as `ws+10`, `ap.head+1` and `trait=Ward:9`."""

import re
from collections.abc import Mapping
from functools import cache, partial

from wfrp_tracker.commands.parsing.tokens import Token
from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.engine.abilities.stat_changes import MOVEMENT, TRAIT
from wfrp_tracker.engine.abilities.stats import defined_as
from wfrp_tracker.engine.notation.changes import (
    CHANGE_WORDS,
    SIGN_AFTER_A_NAME,
    change_words,
    keys_named,
    parse_change,
)
from wfrp_tracker.engine.notation.traits import read_trait
from wfrp_tracker.engine.rulebook import Rulebook
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import close_matches, family, fold, in_quotes, listed
from wfrp_tracker.model.vocabulary import Vocabulary

_SIGNED = r"(.*[^\W\d]\)?)([+-][0-9]+)"
_MOST_WORDS = 4


@cache
def _change_words(rules: Rulebook) -> Vocabulary[tuple[str, ...]]:
    moves = any(each.key == MOVEMENT for each in rules.fields)
    return change_words(rules.characteristics, rules.skills, moves=moves)


def _keys_of(reader: Reader, name: str) -> tuple[str, ...]:
    own = (skill for each in reader.encounter.combatants.values() for skill in each.profile.skills)
    return keys_named(_change_words(reader.rules), name, own)


def _next_bare_words(reader: Reader) -> list[Token]:
    words = reader.tokens[reader.at : reader.at + _MOST_WORDS]
    return words[: next((i for i, each in enumerate(words) if not each.is_bare), None)]


def read_change(reader: Reader) -> Changes:
    """Take the next CHANGE. With none next, nothing is taken. `ap.arms+1` comes to two."""
    if (trait := reader.named("trait") or reader.named("talent")) is not None:
        return (_read_lent_trait(reader, trait),)
    words = _next_bare_words(reader)
    for count, token in enumerate(words, 1):
        if SIGN_AFTER_A_NAME.search(token.key):
            said = " ".join(each.key for each in words[:count])
            if change := parse_change(
                said, partial(_keys_of, reader), reader.rules.characteristics
            ):
                reader.at += count
                return change
    return ()


def suggest_changes(reader: Reader) -> None:
    reader.suggest((f"{key}+", about) for key, about in CHANGE_WORDS.items())


def _read_lent_trait(reader: Reader, text: str) -> tuple[str, int]:
    """The change for `trait=NAME`, whose name may be several words with no quotes.

    A name that is not known takes all the words that follow.
    """
    words = [] if ":" in text else _next_bare_words(reader)
    for count in range(len(words), 0, -1):
        longer = " ".join([text, *(each.text for each in words[:count])])
        if longer.split(":")[0][-1].isalpha() and is_a_known_trait(reader, longer.split(":")[0]):
            reader.at, text = reader.at + count, longer
            break
    else:
        while ":" not in text and not is_a_known_trait(reader, text) and reader.take(r"[^\W\d]+"):
            text += f" {reader.tokens[reader.at - 1].text}"
    name, level = read_trait(text, reader.rules.abilities)
    return TRAIT + name, level or 0


def _defined(reader: Reader) -> Mapping[str, Changes]:
    """The GM's own abilities: the encounter's, and else the library's."""
    return {**reader.library.defined(reader.rules.game), **reader.encounter.defined}


def is_a_known_trait(reader: Reader, trait: str) -> bool:
    """Whether the game has a rule for the trait, or the GM has defined it."""
    return bool(reader.rules.abilities.find(trait) or defined_as(_defined(reader), trait))


def read_change_for_one_line(reader: Reader) -> Changes:
    """Take the next CHANGE of an attack or a Test.

    A trait that the GM defined is spelled out as its changes, since no effect will keep it.
    """
    changes = read_change(reader)
    if not changes or not changes[0][0].startswith(TRAIT):
        return changes
    trait, level = changes[0][0].removeprefix(TRAIT), changes[0][1]
    if not is_a_known_trait(reader, trait):
        raise Refusal(unknown_trait_warning(reader, trait))
    if own := defined_as(_defined(reader), trait):
        its = _defined(reader)[own]
        times = level if isinstance(level, int) and level else 1
        return tuple((what, by if TRAIT in what else _repeated(by, times)) for what, by in its)
    return changes


def _repeated(by: int | str, times: int) -> int | str:
    """A change's amount so many times over: `+felb` twice is `+felb+felb`."""
    return by * times


def with_changes_replaced(old: Changes, new: Changes) -> Changes:
    """The old changes and the new. A new one replaces an old one to the same thing."""
    return (*(each for each in old if each[0] not in dict(new)), *new)


def unknown_trait_warning(reader: Reader, trait: str) -> str:
    known = [*(each.name for each in reader.rules.abilities), *_defined(reader)]
    close = listed(close_matches(family(trait), known), "or")
    hint = f"Did you mean {close}?" if close else "“define” gives it numbers."
    return f"The tracker has no rule for the trait {in_quotes(trait)}. {hint}"


def near_change_warning(reader: Reader, tokens: list[Token]) -> str:
    """A warning about the first of these words that only looks like a change, if any does."""
    for token, before in zip(tokens, [None, *tokens], strict=False):
        said, apart = token.key, re.fullmatch(r"[+-][0-9]+", token.key)
        if token.value is not None:
            said = f"{token.key}={token.value}"
            guesses = [(token.key, token.value if token.value[:1] in "+-" else f"+{token.value}")]
        elif apart:
            after = tokens[tokens.index(token) + 1 :][:1]
            guesses = [(each.key, token.key) for each in (before, *after) if each]
        else:
            signed = re.fullmatch(_SIGNED, token.key)
            guesses = [(signed[1], signed[2])] if signed else []
        guesses = [each for each in guesses if re.fullmatch(r"[+-][0-9]+", each[1])]
        if exact := [name + by for name, by in guesses if _keys_of(reader, name)]:
            return f"{in_quotes(said)} changes no number. Did you mean {exact[0]}?"
        if guesses and not apart:
            name, by = guesses[0]
            return (
                f"{in_quotes(said)} changes no number. The nearest is {_nearest(reader, name)}{by}."
            )
    return ""


def _nearest(reader: Reader, word: str) -> str:
    from difflib import SequenceMatcher  # Only a mistake pays for this import.

    def likeness(known: str) -> tuple[bool, float]:
        return known[0] == word[0], SequenceMatcher(None, word[:40], known).ratio()

    words = _change_words(reader.rules)
    best = max([*words.labels, *words.short], key=likeness)
    return best if best in words.labels else words.short[best][0]


def refuse_a_near_change(reader: Reader) -> None:
    """Refuse a next word that only looks like a change, and say what is nearest."""
    if (
        reader.next
        and reader.next.is_bare
        and (doubt := near_change_warning(reader, [reader.next]))
    ):
        raise Refusal(doubt)


def refuse_a_modifier_as_a_die(reader: Reader, meant: Mapping[str, str]) -> None:
    """Refuse `def=-10`, a slip for `defence-10`. One digit, as in `def=-1`, is an SL."""
    token = reader.next
    if token and token.key in meant and re.fullmatch(r"[+-][0-9]{2,}", fold(token.value or "")):
        change = f"{meant[token.key]}{token.value}"
        raise Refusal(
            f"“{token.key}=” takes a die, or an SL of one digit. For a modifier: {change}",
            offer=(reader.line[: token.start] + change + reader.line[token.end :]).strip(),
        )
