"""A CHANGE as it is written, such as `ws+10`, `ap.head+1` or `damage+felb`."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from functools import partial

from wfrp_tracker.engine.abilities.stat_changes import (
    AP,
    ATTACK,
    DAMAGE,
    DEFENCE,
    MOVEMENT,
    SKILL,
    SL,
    TESTS,
)
from wfrp_tracker.engine.combat.amounts import is_an_amount
from wfrp_tracker.engine.notation.values import PAIRS_OF_LIMBS, SHORT_LOCATIONS, checked_name
from wfrp_tracker.engine.rulebook import Characteristic
from wfrp_tracker.model.profile import LOCATIONS
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import detail_of, family, fold, squash
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

SIGN_AFTER_A_NAME = re.compile(r"(?:(?<=[^\W\d])|(?<=[^\W\d]\)))[+-]")
# What can be changed besides a characteristic or a skill, each with its line of help.
CHANGE_WORDS = {
    ATTACK: "the target of attacks",
    DEFENCE: "the target of defences",
    TESTS: "the target of all Tests",
    SL: "the SL of Tests",
    DAMAGE: "Damage dealt",
    AP: "armour",
}
_OTHER_NAMES = {"attacks": ATTACK, "defences": DEFENCE, "defense": DEFENCE, "test": TESTS}
_OTHER_NAMES |= {"dmg": DAMAGE, "armour": AP, "armor": AP, "agi": "ag", "movement": MOVEMENT}


def change_words(
    characteristics: Mapping[str, Characteristic], skills: Iterable[str], *, moves: bool
) -> Vocabulary[tuple[str, ...]]:
    """Each word that may stand before the sign of a change, with the keys that it changes."""
    keys = [*CHANGE_WORDS, *characteristics, *([MOVEMENT] if moves else [])]
    words: dict[str, tuple[str, ...]] = {key: (key,) for key in keys}
    words |= {name.lower(): (SKILL + name,) for name in skills}
    words |= {f"{AP}.{short}": (f"{AP}.{at}",) for short, at in SHORT_LOCATIONS.items()}
    for limbs, both in PAIRS_OF_LIMBS.items():
        words[f"{AP}.{limbs}"] = tuple(f"{AP}.{at}" for at in both)
    other = {word: key for word, key in _OTHER_NAMES.items() if key in keys}
    other |= {each.name: key for key, each in characteristics.items()}
    other |= {f"{AP}.{at}": f"{AP}.{at}" for at in LOCATIONS}
    return Vocabulary(words, {word: (key,) for word, key in other.items()})


def change_in(
    words: Vocabulary[tuple[str, ...]], characteristics: Container[str], text: str
) -> Changes:
    """The change that all of the text is; empty if it is none."""
    said = re.sub(r"\s*([+-])\s*", r"\1", fold(text))
    return parse_change(said, partial(keys_named, words), characteristics)


def parse_change(
    said: str, keys_of: Callable[[str], tuple[str, ...]], characteristics: Container[str]
) -> Changes:
    """The change in a name and a signed number or amount; empty if there is none.

    The name may have a hyphen of its own, as Tech-Use does.
    """
    for sign in SIGN_AFTER_A_NAME.finditer(said):
        name, by = said[: sign.start()], said[sign.start() :]
        is_a_number = re.fullmatch(r"[+-][0-9]+", by)
        if (is_a_number or is_an_amount(by, characteristics)) and (keys := keys_of(name)):
            amount = number_in(by, "A change", -999, 999) if is_a_number else by
            return tuple((key, amount) for key in keys)
    return ()


def keys_named(
    words: Vocabulary[tuple[str, ...]], name: str, own: Iterable[str] = ()
) -> tuple[str, ...]:
    """The keys that a name changes: two for `ap.arms`. `own` are the combatants' own skills."""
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
