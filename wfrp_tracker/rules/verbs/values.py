"""The value of a field, from its text."""

import re
from collections import Counter
from collections.abc import Iterable

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import Words, number_in
from wfrp_tracker.model.profile import LOCATIONS, Location
from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.text import fold, listed, quoted, split_list, squash

SHORT_LOCATIONS: dict[str, Location] = {
    "head": "head",
    "body": "body",
    "larm": "left arm",
    "rarm": "right arm",
    "lleg": "left leg",
    "rleg": "right leg",
}
PAIRS_OF_LIMBS: dict[str, tuple[Location, ...]] = {
    "arms": ("left arm", "right arm"),
    "legs": ("left leg", "right leg"),
}
LOCATION_WORDS: Vocabulary[Location] = Vocabulary(
    {name: name for name in LOCATIONS}, SHORT_LOCATIONS
)
_YES_NO = {"": False, "no": False, "n": False, "false": False, "off": False, "0": False}
_YES_NO |= {"yes": True, "y": True, "true": True, "on": True, "1": True}


def checked_name(name: str, what: str = "A name") -> str:
    name = " ".join(name.split())
    if not name:
        raise Refusal(f"{what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"{what} may have {MAX_NAME} characters at most; this has {len(name)}.")
    return name


def optional(text: str, what: str, low: int = 0, high: int = 999) -> int | None:
    """A number, or None for a blank or a dash."""
    return None if fold(text) in ("", "-") else number_in(text, what, low, high)


def blank(number: int | None) -> str:
    return "" if number is None else str(number)


def one_of(text: str, what: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    found = [each for each in choices if each == fold(text)] or [
        each for each in choices if text and each.startswith(fold(text))
    ]
    if len(found) != 1:
        raise Refusal(f"{what} must be {listed(choices, 'or')}, not {quoted(text)}.")
    return found[0]


def yes_or_no(text: str, what: str) -> bool:
    if fold(text) not in _YES_NO:
        raise Refusal(f"{what} must be yes or no, not {quoted(text)}.")
    return _YES_NO[fold(text)]


def titled(name: str) -> str:
    return name.title() if name.islower() else name


def name_and_number(text: str) -> tuple[str, str]:
    """`Fear:2`, `Ward 8+`, `Bite +7` and `Dodge=45` are each a name and a number."""
    match = re.fullmatch(r"(.*?\S)\s*[\s:=]\s*\+?([0-9]+)\+?", text.strip())
    return (match[1].rstrip(":= "), match[2]) if match else (text, "")


def read_location(text: str) -> Location:
    words = Words(text)
    location = words.choose("location", LOCATION_WORDS)
    words.end()
    return location


def by_later_words(names: Iterable[str]) -> dict[str, str]:
    """Each name, by any word after its first that no other has: `bolt` for Fire Bolt."""
    later = [(squash(word), name) for name in names for word in name.split()[1:]]
    counts = Counter(word for word, _ in later)
    return {word: name for word, name in later if counts[word] == 1}


def items_in(text: str) -> list[str]:
    """Semicolons part them, or commas if there is none."""
    return split_list(text, ";" if ";" in text else ",")


def as_a_list(items: Iterable[str]) -> str:
    """So that `items_in` gives them back, even if there is only one and it has a comma."""
    text = "; ".join(items)
    return f"{text};" if "," in text and ";" not in text else text
