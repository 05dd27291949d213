"""The tables that a GM may bring. The program's arguments need these, so it imports nothing."""

_OF_WFRP = {
    "head": "Head",
    "arm": "Arm",
    "body": "Body",
    "leg": "Leg",
    "fumble": "Fumble",
    "minor-miscast": "Minor Miscast",
    "major-miscast": "Major Miscast",
    "wrath": "Wrath",
    "mutation": "Mutation",
}
DAMAGE_TYPES = ("energy", "explosive", "impact", "rending")
_OF_DARK_HERESY = {
    **{
        f"{kind}-{part}": f"{kind.title()}, {part}"
        for kind in DAMAGE_TYPES
        for part in ("head", "arm", "body", "leg")
    },
    **{name: name.title() for name in ("shock", "phenomena", "perils")},
}
TABLES = _OF_WFRP | _OF_DARK_HERESY
"""Each one's title, by its name."""


def game_of(table: str) -> str:
    return "wfrp" if table in _OF_WFRP else "dh"
