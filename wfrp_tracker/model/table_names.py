"""The tables that a GM may bring. The program's arguments need these, so it imports nothing."""

TABLES = {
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
"""Each one's title, by its name."""
