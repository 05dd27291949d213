"""Cutting a line into words."""

import re
from typing import NamedTuple

from wfrp_tracker.model.text import QUOTES, fold

_INSIDE = f"(?:[^{QUOTES}]|[{QUOTES}]{{2}})*+"
_QUOTED = f"[{QUOTES}]{_INSIDE}[{QUOTES}]?"
_BARE = rf"[^\s,={QUOTES}]"
# A comma is a word of its own, except in the value of NAME=VALUE.
_TOKEN = re.compile(
    rf"(?=\S)(,|(?:{_QUOTED}|{_BARE})*+)(?:(?<!,)(?:\s++=\s*+|=)((?:{_QUOTED}|\S)*+))?|="
)


class Token(NamedTuple):
    """One word. For NAME=VALUE, `text` and `key` are the name's, and `value` is not None."""

    text: str  # As it was typed, less its quotes.
    key: str  # The text in lower case, with no accents.
    value: str | None
    start: int  # Where it stands in the line.
    end: int
    quoted: bool

    @property
    def is_bare(self) -> bool:
        """Whether it has no quotes and no value, and so may be a keyword, a number or a die."""
        return self.value is None and not self.quoted


def tokens_of(line: str) -> list[Token]:
    found = []
    for match in _TOKEN.finditer(line):
        if match[0]:
            head = match[1] or ""
            text = _unquote(head)
            value = None if match[2] is None and head else _unquote(match[2] or "")
            found.append(Token(text, fold(text), value, *match.span(), quoted=text != head))
    return found


def _unquote(raw: str) -> str:
    """The text without its quotes. Inside quotes, a doubled quote stands for itself."""
    if raw.isalnum():
        return raw
    return re.sub(
        f"[{QUOTES}]({_INSIDE})[{QUOTES}]?",
        lambda match: re.sub(f"([{QUOTES}]).", r"\1", match[1]),
        raw,
    )
