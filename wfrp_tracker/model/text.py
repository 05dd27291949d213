"""Users' text: made safe to show, and made easy to match."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator

QUOTES = '"“”„«»'
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("‘’‚ʼ`", "'")
    | dict.fromkeys("“”„«»", '"')
    | {"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "×": "x"}
)
ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# A hyphen between digits is a range, so it stays.
_FILLER = re.compile(r"""[\s(),"'._]|(?<!\d)-|-(?!\d)""")


def clean(text: str) -> str:
    """Without control characters, which a terminal would obey. Any white space is a space."""
    if text.isprintable():
        return text
    return "".join(
        " " if char.isspace() else char
        for char in ESCAPE_SEQUENCE.sub("", text)
        if char.isspace() or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )


# A string from a file, cleaned as it is read. The cache shares a save's many repeated words.
Text = Annotated[str, AfterValidator(lru_cache(maxsize=1024)(clean))]

Tone = Literal[
    "", "dim", "strong", "good", "bad", "warn", "accent", "faint", "cursor", "chosen",
    "pc", "ally", "foe",
    # For the Conditions.
    "red", "orange", "yellow", "lime", "green", "teal", "cyan", "blue", "violet", "pink", "sand",
    "silver",
]  # fmt: skip
Span = tuple[str, Tone]
Line = list[Span]
"""Text with its meaning marked. The screen picks the colours; a script drops them."""


def text_of_line(line: Line) -> str:
    return "".join(text for text, _ in line)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Without case or accents, and with one kind of minus sign and quote."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES)
    if letters.isascii():
        return letters
    return "".join(char for char in letters if not unicodedata.combining(char))


@lru_cache(maxsize=8192)
def squash(text: str) -> str:
    """The key that names are matched by: `Melee (Two-handed)` is `meleetwohanded`."""
    return _FILLER.sub("", fold(text))


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def number_or_dash(number: int | None) -> str:
    return "–" if number is None else str(number).replace("-", "−")


def pluralise(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(names: Iterable[str], joiner: str = "and", most: int = 8) -> str:
    """`a, b and c`, cut short after `most`."""
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def in_quotes(text: str) -> str:
    """Users' text inside a message, cut short if it is long."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def as_token(text: str, *, always: bool = False) -> str:
    """The text as one word of a line, whatever it holds."""
    if not always and not re.search(rf"[\s,={QUOTES}]", text):
        return text
    return '"' + re.sub(f"([{QUOTES}])", r"\1\1", text) + '"'


def split_list(text: str, separators: str = ",") -> list[str]:
    """Split at the separators that stand outside brackets."""
    items, depth, start = [], 0, 0
    for mark in re.finditer(f"[(){re.escape(separators)}]", text):
        if mark[0] in "()":
            depth = max(0, depth + (1 if mark[0] == "(" else -1))
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


@lru_cache(maxsize=8192)
def stem_and_number(name: str) -> tuple[str, int | None]:
    """`Mook 3` is ("Mook", 3)."""
    match = re.fullmatch(r"(.*\S) ([0-9]{1,6})", name)
    return (match[1], int(match[2])) if match else (name, None)


@lru_cache(maxsize=8192)
def family(name: str) -> str:
    """`Lore (Roads)` is a kind of `Lore`."""
    return name.partition("(")[0].strip()


def detail_of(name: str) -> str:
    return name.partition("(")[2].rstrip(") ").strip()


def singular(name: str) -> str:
    """By the usual endings. A name that has none stays as it is."""
    for plural, one in (("(l|r|ie)ves", r"\1f"), ("(m)en", r"\1an"), ("(ch|sh|x|ss)es", r"\1")):
        if re.search(f"(?i){plural}$", name):
            return re.sub(f"(?i){plural}$", one, name)
    return re.sub(r"(?i)(?<![su'])s$", "", name)


def is_plural_of(name: str, word: str) -> bool:
    one, many = squash(name), squash(word)
    return many != one and (one == singular(many) or many in (f"{one}s", f"{one[:-1]}ies"))


def close_matches(word: str, known: Iterable[str]) -> list[str]:
    """What a typo may have meant: for a message, never for a guess."""
    from difflib import get_close_matches  # Only a mistake pays for this import.

    key = squash(word)
    by_key = {squash(each): each for each in known}
    close = get_close_matches(key, by_key, cutoff=0.65)
    inside = [each for each in by_key if len(key) > 2 and key in each]
    return [by_key[each] for each in dict.fromkeys(close + inside)][:4]


def percent(share: float) -> str:
    """In whole percents, but never 0% or 100% unless it is sure."""
    whole = round(share * 100)
    return "<1%" if whole == 0 < share else ">99%" if whole == 100 and share < 1 else f"{whole}%"
