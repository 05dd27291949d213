"""Bytes to text, however a user's file was saved."""

import re
import unicodedata

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import ESCAPE_SEQUENCE

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "cp1250", "cp1251"]


def decoded(content: bytes) -> str:
    """Decode a file. The text has `\\n` for every line end, whole accents and no colour codes."""
    import chardet  # It is slow to load, and a launch reads no user's file.

    uncoloured = content.replace(b"\x1b", b" ")  # To chardet, many escapes mean a binary file.
    guess = chardet.detect(uncoloured, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    if guess["encoding"] is None:
        raise Refusal("it is not text")
    text = re.sub(r"\r\r\n|\r\n?", "\n", content.decode(guess["encoding"], errors="replace"))
    return unicodedata.normalize("NFC", ESCAPE_SEQUENCE.sub("", text))
