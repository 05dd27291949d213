"""Bytes to text, however a user's file was saved."""

import unicodedata

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import ESCAPE_SEQUENCE

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "cp1250", "cp1251"]
# Text copied from a terminal has escapes in it, and is text all the same.
_NO_CONTROLS = bytes.maketrans(b"\x07\x08\x1a\x1b", b"    ")


def decoded(content: bytes) -> str:
    """With `\\n` for every kind of line end, and no byte-order mark or colour codes."""
    import chardet  # It is slow to load, and a launch reads no user's file.

    encoding = chardet.detect(
        content.translate(_NO_CONTROLS), max_bytes=len(content) + 1, include_encodings=_ENCODINGS
    )["encoding"]
    if encoding is None:
        raise Refusal("it is not text")
    text = content.decode(encoding, errors="replace").lstrip("\ufeff").rstrip("\x1a")
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return unicodedata.normalize("NFC", ESCAPE_SEQUENCE.sub("", text))
