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

    text: str
    key: str
    value: str | None
    start: int
    end: int
    quoted: bool

    @property
    def is_plain(self) -> bool:
        """Whether it can be a keyword, a number or a die."""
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
    """Inside quotes, a doubled quote stands for itself."""
    if raw.isalnum():
        return raw
    return re.sub(
        f"[{QUOTES}]({_INSIDE})[{QUOTES}]?",
        lambda match: re.sub(f"([{QUOTES}]).", r"\1", match[1]),
        raw,
    )
