"""Numbers, names, locations and lists as they are written."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import LOCATIONS, Location
from wfrp_tracker.model.refusal import MAX_NAME, Refusal
from wfrp_tracker.model.text import fold, in_quotes, listed, split_list, squash
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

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
    """The name with its spaces tidied. An empty or overlong one is refused."""
    name = " ".join(name.split())
    if not name:
        raise Refusal(f"{what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"{what} may have {MAX_NAME} characters at most; this has {len(name)}.")
    return name


def optional_number(text: str, what: str, low: int = 0, high: int = 999) -> int | None:
    """A number, or None for a blank or a dash."""
    return None if fold(text) in ("", "-") else number_in(text, what, low, high)


def number_or_blank(number: int | None) -> str:
    return "" if number is None else str(number)


def one_of(text: str, what: str, choices: Iterable[str]) -> str:
    """The one choice that the text is, or is the start of."""
    choices = list(choices)
    found = [choice for choice in choices if choice == fold(text)] or [
        choice for choice in choices if text and choice.startswith(fold(text))
    ]
    if len(found) != 1:
        raise Refusal(f"{what} must be {listed(choices, 'or')}, not {in_quotes(text)}.")
    return found[0]


def yes_or_no(text: str, what: str) -> bool:
    if fold(text) not in _YES_NO:
        raise Refusal(f"{what} must be yes or no, not {in_quotes(text)}.")
    return _YES_NO[fold(text)]


def titled(name: str) -> str:
    """The name with capitals, if it was typed all in lower case."""
    return name.title() if name.islower() else name


def name_and_number(text: str) -> tuple[str, str]:
    """Split `Fear:2`, `Ward 8+`, `Bite +7` or `Dodge=45` into a name and a number."""
    match = re.fullmatch(r"(.*?\S)\s*[\s:=]\s*\+?([0-9]+)\+?", text.strip())
    return (match[1].rstrip(":= "), match[2]) if match else (text, "")


def read_location(text: str) -> Location:
    """The hit location that the text names, or is the start of."""
    return LOCATION_WORDS.meaning_of(text, "location")


def by_later_words(names: Iterable[str]) -> dict[str, str]:
    """Each name, by any word after its first that no other has: `bolt` for Fire Bolt."""
    later = [(squash(word), name) for name in names for word in name.split()[1:]]
    counts = Counter(word for word, _ in later)
    return {word: name for word, name in later if counts[word] == 1}


def items_in(text: str) -> list[str]:
    """The items of a list, which semicolons part, or else commas."""
    return split_list(text, ";" if ";" in text else ",")


def as_a_list(items: Iterable[str]) -> str:
    """The items as text from which `items_in` gives them back, even a lone one with a comma."""
    text = "; ".join(items)
    return f"{text};" if "," in text and ";" not in text else text


def with_profile(combatant: Combatant, **changes: Any) -> Combatant:
    """The combatant with these changes to their profile."""
    return combatant.but(profile=combatant.profile.but(**changes))


def with_entry(entries: Mapping[str, Any], name: str, value: Any, keep: bool) -> dict[str, Any]:
    """A copy with that entry set or left out, however its name was spelled before."""
    name = next((old for old in entries if squash(old) == squash(name)), name)
    return {key: each for key, each in {**entries, name: value}.items() if keep or key != name}
