"""Reading CHANGE words, such as `ws+10`, `ap.head+1` and `trait=Ward:9`."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cache, partial

from wfrp_tracker.language.tokens import Token
from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import detail_of, family, fold, listed, near, quoted, squash
from wfrp_tracker.rules.abilities.changes import (
    AP,
    ATTACK,
    DAMAGE,
    DEFENCE,
    MOVEMENT,
    SKILL,
    SL,
    TESTS,
    TRAIT,
)
from wfrp_tracker.rules.abilities.numbers import defined_as
from wfrp_tracker.rules.abilities.registry import registry_of
from wfrp_tracker.rules.amounts import is_an_amount
from wfrp_tracker.rules.rulebook import Characteristic, Rulebook
from wfrp_tracker.rules.verbs.traits import read_trait
from wfrp_tracker.rules.verbs.values import PAIRS_OF_LIMBS, SHORT_LOCATIONS, checked_name
from wfrp_tracker.rules.verbs.verb import Reader

_SIGNED = r"(.*[^\W\d]\)?)([+-][0-9]+)"
_SIGN_AFTER_A_NAME = re.compile(r"(?:(?<=[^\W\d])|(?<=[^\W\d]\)))[+-]")
_MOST_WORDS = 4
_ABOUT = {
    ATTACK: "the target of attacks",
    DEFENCE: "the target of defences",
    TESTS: "the target of all Tests",
    SL: "the SL of Tests",
    DAMAGE: "Damage dealt",
    AP: "armour",
}
_OTHER_NAMES = {"attacks": ATTACK, "defences": DEFENCE, "defense": DEFENCE, "test": TESTS}
_OTHER_NAMES |= {"dmg": DAMAGE, "armour": AP, "armor": AP, "agi": "ag", "movement": MOVEMENT}


@cache
def _changeable(rules: Rulebook) -> Vocabulary[tuple[str, ...]]:
    moves = any(each.key == MOVEMENT for each in rules.fields)
    return changeable(rules.characteristics, rules.skills, moves=moves)


def changeable(
    characteristics: Mapping[str, Characteristic], skills: Iterable[str], *, moves: bool
) -> Vocabulary[tuple[str, ...]]:
    """Each word, with what it changes."""
    keys = [*_ABOUT, *characteristics, *([MOVEMENT] if moves else [])]
    words: dict[str, tuple[str, ...]] = {key: (key,) for key in keys}
    words |= {name.lower(): (SKILL + name,) for name in skills}
    words |= {f"{AP}.{short}": (f"{AP}.{at}",) for short, at in SHORT_LOCATIONS.items()}
    for limbs, both in PAIRS_OF_LIMBS.items():
        words[f"{AP}.{limbs}"] = tuple(f"{AP}.{at}" for at in both)
    other = {word: key for word, key in _OTHER_NAMES.items() if key in keys}
    other |= {each.name: key for key, each in characteristics.items()}
    other |= {f"{AP}.{at}": f"{AP}.{at}" for at in LOCATIONS}
    return Vocabulary(words, {word: (key,) for word, key in other.items()})


def _keys_of(reader: Reader, name: str) -> tuple[str, ...]:
    own = (skill for each in reader.encounter.combatants.values() for skill in each.profile.skills)
    return _keys_in(_changeable(reader.rules), name, own)


def change_in(
    words: Vocabulary[tuple[str, ...]], characteristics: Container[str], text: str
) -> Changes:
    """If all of the text is one change to a number."""
    said = re.sub(r"\s*([+-])\s*", r"\1", fold(text))
    return _change(said, partial(_keys_in, words), characteristics)


def _change(
    said: str, keys_of: Callable[[str], tuple[str, ...]], characteristics: Container[str]
) -> Changes:
    """A name and then a signed number or amount. The name may have a hyphen, as Tech-Use does."""
    for sign in _SIGN_AFTER_A_NAME.finditer(said):
        name, by = said[: sign.start()], said[sign.start() :]
        is_a_number = re.fullmatch(r"[+-][0-9]+", by)
        if (is_a_number or is_an_amount(by, characteristics)) and (keys := keys_of(name)):
            amount = number_in(by, "A change", -999, 999) if is_a_number else by
            return tuple((key, amount) for key in keys)
    return ()


def _keys_in(
    words: Vocabulary[tuple[str, ...]], name: str, own: Iterable[str] = ()
) -> tuple[str, ...]:
    key = squash(name)
    if known := words.whole(key):
        return known
    if skill := next((each for each in own if squash(each) == key), None):
        return (SKILL + skill,)
    if detail_of(name) and (kind := words.whole(squash(family(name)))) and SKILL in kind[0]:
        return (f"{kind[0]} ({detail_of(name).title()})",)
    if name.startswith(SKILL):
        return (SKILL + checked_name(name.removeprefix(SKILL).replace("_", " ")).title(),)
    return ()


def _plain_words(reader: Reader) -> list[Token]:
    words = reader.tokens[reader.at : reader.at + _MOST_WORDS]
    return words[: next((i for i, each in enumerate(words) if not each.is_plain), None)]


def read_change(reader: Reader) -> Changes:
    """The next CHANGE; or none, with nothing taken. `ap.arms+1` comes to two."""
    if (trait := reader.named("trait") or reader.named("talent")) is not None:
        return (_lent(reader, trait),)
    words = _plain_words(reader)
    for count, token in enumerate(words, 1):
        if _SIGN_AFTER_A_NAME.search(token.key):
            said = " ".join(each.key for each in words[:count])
            if change := _change(said, partial(_keys_of, reader), reader.rules.characteristics):
                reader.at += count
                return change
    return ()


def offer_changes(reader: Reader) -> None:
    reader.offer((f"{key}+", about) for key, about in _ABOUT.items())


def _lent(reader: Reader, text: str) -> tuple[str, int]:
    """A name of several words needs no quotes. One that is not known takes all that follow."""
    words = [] if ":" in text else _plain_words(reader)
    for count in range(len(words), 0, -1):
        longer = " ".join([text, *(each.text for each in words[:count])])
        if longer.split(":")[0][-1].isalpha() and is_known(reader, longer.split(":")[0]):
            reader.at, text = reader.at + count, longer
            break
    else:
        while ":" not in text and not is_known(reader, text) and reader.take(r"[^\W\d]+"):
            text += f" {reader.tokens[reader.at - 1].text}"
    name, level = read_trait(text, reader.rules.game)
    return TRAIT + name, level or 0


def _defined(reader: Reader) -> Mapping[str, Changes]:
    return {**reader.shelf.defined(reader.rules.game), **reader.encounter.defined}


def is_known(reader: Reader, trait: str) -> bool:
    return bool(registry_of(reader.rules.game).find(trait) or defined_as(_defined(reader), trait))


def read_for_one_line(reader: Reader) -> Changes:
    """As `read_change`, with the GM's own abilities spelled out, since no effect will keep them."""
    changes = read_change(reader)
    if not changes or not changes[0][0].startswith(TRAIT):
        return changes
    trait, level = changes[0][0].removeprefix(TRAIT), changes[0][1]
    if not is_known(reader, trait):
        raise Refusal(doubt_of_trait(reader, trait))
    if own := defined_as(_defined(reader), trait):
        its = _defined(reader)[own]
        times = level if isinstance(level, int) and level else 1
        return tuple((what, by if TRAIT in what else _repeated(by, times)) for what, by in its)
    return changes


def _repeated(by: int | str, times: int) -> int | str:
    """An amount is signed, so `+felb` twice over is `+felb+felb`."""
    return by * times


def replaced(old: Changes, new: Changes) -> Changes:
    """For a mend: a new change takes the place of an old one to the same thing."""
    return (*(each for each in old if each[0] not in dict(new)), *new)


def doubt_of_trait(reader: Reader, trait: str) -> str:
    known = [*(each.name for each in registry_of(reader.rules.game)), *_defined(reader)]
    close = listed(near(family(trait), known), "or")
    hint = f"Did you mean {close}?" if close else "“define” gives it numbers."
    return f"The tracker has no rule for the trait {quoted(trait)}. {hint}"


def doubt_of(reader: Reader, tokens: list[Token]) -> str:
    """Why the first of these words that looks like a change is none, and what is nearest."""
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
            return f"{quoted(said)} changes no number. Did you mean {exact[0]}?"
        if guesses and not apart:
            name, by = guesses[0]
            return f"{quoted(said)} changes no number. The nearest is {_nearest(reader, name)}{by}."
    return ""


def _nearest(reader: Reader, word: str) -> str:
    from difflib import SequenceMatcher  # Only a mistake pays for this import.

    def likeness(known: str) -> tuple[bool, float]:
        return known[0] == word[0], SequenceMatcher(None, word[:40], known).ratio()

    words = _changeable(reader.rules)
    best = max([*words.labels, *words.short], key=likeness)
    return best if best in words.labels else words.short[best][0]


def refuse_a_near_change(reader: Reader) -> None:
    """Where a line's words have run out, a slip in a change gets its own message."""
    if reader.next and reader.next.is_plain and (doubt := doubt_of(reader, [reader.next])):
        raise Refusal(doubt)


def refuse_a_modifier_as_a_die(reader: Reader, meant: Mapping[str, str]) -> None:
    """`def=-1` is an SL that was called out, but `def=-10` is a slip for `defence-10`."""
    token = reader.next
    if token and token.key in meant and re.fullmatch(r"[+-][0-9]{2,}", fold(token.value or "")):
        change = f"{meant[token.key]}{token.value}"
        raise Refusal(
            f"“{token.key}=” takes a die, or an SL of one digit. For a modifier: {change}",
            offer=(reader.line[: token.start] + change + reader.line[token.end :]).strip(),
        )
