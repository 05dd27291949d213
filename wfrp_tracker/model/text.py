"""Users' text: made safe to show, and made easy to match."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator

QUOTES = '"“”„«»'
# The characters that `fold` swaps for ones on any keyboard.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("‘’‚ʼ`", "'")
    | dict.fromkeys("“”„«»", '"')
    | {"ł": "l", "ø": "o", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "×": "x"}
)
ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# What `squash` drops. A hyphen between digits is a range, so it stays.
_FILLER = re.compile(r"""[\s(),"'._]|(?<!\d)-|-(?!\d)""")


def clean(text: str) -> str:
    """Remove control characters, which a terminal would obey. Any white space becomes a space."""
    if text.isprintable():
        return text
    return "".join(
        " " if char.isspace() else char
        for char in ESCAPE_SEQUENCE.sub("", text)
        if char.isspace() or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )


# A string from a file, cleaned as it is read. The cache shares a save's many repeated words.
Text = Annotated[str, AfterValidator(lru_cache(maxsize=1024)(clean))]

# What a piece of text means, or its hue. The screen picks the colours; a script drops them.
Tone = Literal[
    "", "dim", "strong", "good", "bad", "warn", "accent", "faint", "cursor", "chosen",
    "pc", "ally", "foe",
    # For the Conditions.
    "red", "orange", "yellow", "lime", "green", "teal", "cyan", "blue", "violet", "pink", "sand",
    "silver",
]  # fmt: skip
Span = tuple[str, Tone]
# One line of output, as pieces of text that each have a tone.
Line = list[Span]


def text_of_line(line: Line) -> str:
    """The line's text, without its tones."""
    return "".join(text for text, _ in line)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """The text in lower case, without accents, and with one kind of minus sign and of quote."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES)
    if letters.isascii():
        return letters
    return "".join(char for char in letters if not unicodedata.combining(char))


@lru_cache(maxsize=8192)
def squash(text: str) -> str:
    """The key that names are matched by: `Melee (Two-handed)` is `meleetwohanded`."""
    return _FILLER.sub("", fold(text))


def signed(number: int) -> str:
    """The number with its sign, such as `+3` or `−3`."""
    return f"−{-number}" if number < 0 else f"+{number}"


def number_or_dash(number: int | None) -> str:
    """The number with a true minus sign, or a dash if it is not known."""
    return "–" if number is None else str(number).replace("-", "−")


def pluralise(number: int, noun: str) -> str:
    """The number and its noun, such as `1 round` or `3 rounds`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(names: Iterable[str], joiner: str = "and", most: int = 8) -> str:
    """The names as a phrase, such as `a, b and c`. One of over `most` ends in `and 3 more`."""
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def in_quotes(text: str) -> str:
    """Quote a user's text for a message, and cut it short if it is long."""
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
    """Split the number off a name: `Mook 3` gives ("Mook", 3), and `Mook` ("Mook", None)."""
    match = re.fullmatch(r"(.*\S) ([0-9]{1,6})", name)
    return (match[1], int(match[2])) if match else (name, None)


@lru_cache(maxsize=8192)
def family(name: str) -> str:
    """A name without its detail in brackets: `Lore (Roads)` gives `Lore`."""
    return name.partition("(")[0].strip()


def detail_of(name: str) -> str:
    """The part of a name that is in brackets: `Lore (Roads)` gives `Roads`."""
    return name.partition("(")[2].rstrip(") ").strip()


def singular(name: str) -> str:
    """The singular of a name, by the usual English endings. A name with none stays as it is."""
    for plural, one in (("(l|r|ie)ves", r"\1f"), ("(m)en", r"\1an"), ("(ch|sh|x|ss)es", r"\1")):
        if re.search(f"(?i){plural}$", name):
            return re.sub(f"(?i){plural}$", one, name)
    return re.sub(r"(?i)(?<![su'])s$", "", name)


def is_plural_of(name: str, word: str) -> bool:
    """Whether `word` is the plural of `name`, as `wolves` is of `Wolf`."""
    one, many = squash(name), squash(word)
    return many != one and (one == singular(many) or many in (f"{one}s", f"{one[:-1]}ies"))


def close_matches(word: str, known: Iterable[str]) -> list[str]:
    """Up to four known words that a typo may have meant: for a message, never for a guess."""
    from difflib import get_close_matches  # Only a mistake pays for this import.

    key = squash(word)
    by_key = {squash(each): each for each in known}
    close = get_close_matches(key, by_key, cutoff=0.65)
    inside = [each for each in by_key if len(key) > 2 and key in each]
    return [by_key[each] for each in dict.fromkeys(close + inside)][:4]


def percent(share: float) -> str:
    """A share from 0 to 1 as a whole percentage, which is 0% or 100% only if it is exactly so."""
    whole = round(share * 100)
    if whole == 0 and share > 0:
        return "<1%"
    if whole == 100 and share < 1:
        return ">99%"
    return f"{whole}%"
