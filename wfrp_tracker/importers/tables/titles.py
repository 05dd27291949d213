"""Which of the GM's tables a title names."""

import re

from wfrp_tracker.importers.translations import BODY_PARTS
from wfrp_tracker.model.text import fold
from wfrp_tracker.rules.dark_heresy.data import DAMAGE_TYPES

_OF_INJURIES = re.compile(r"crit|krit|kryt|wound|injur|blessure|крит|травм|ранен")
_OTHERS = {
    "fumble": "fumble|oops",
    "minor-miscast": "minor.*miscast|miscast.*minor",
    "major-miscast": "major.*miscast|miscast.*major",
    "wrath": "wrath",
    "mutation": "mutation|physical corruption",
    "shock": r"\bshock\b",
    "phenomena": "phenomena",
    "perils": "perils",
}
_PARTS = {word: part.removesuffix("s") for word, part in BODY_PARTS.items() if part != "all"}
_PARTS |= {part: part for part in _PARTS.values()}


def table_named(title: str, *, surely: bool = False) -> str:
    """Empty for none. “Head Gear” names the head table, but not `surely`."""
    said = fold(title)
    words = re.findall(r"[^\W\d_]+", said)
    parts = {_PARTS[word] for word in words if word in _PARTS}
    kinds = [kind for kind in DAMAGE_TYPES if kind in words]
    if len(parts) == 1 and (kinds or not surely or len(words) == 1 or _OF_INJURIES.search(said)):
        return "-".join([*kinds[:1], *parts])
    named = [name for name, pattern in _OTHERS.items() if re.search(pattern, said)]
    return named[0] if len(named) == 1 else ""
