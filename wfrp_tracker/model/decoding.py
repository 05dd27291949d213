"""Bytes to text, however a user's file was saved."""

import codecs
import re
import unicodedata

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import ESCAPE_SEQUENCE

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_CODE_PAGES = ["cp1252", "cp1250", "cp1251"]


def decode_text(content: bytes, warnings: list[str] | None = None) -> str:
    """Decode a file. The text has `\\n` for every line end, whole accents and no colour codes.

    A code page can only be guessed at, so a warning says which was taken.
    """
    import chardet  # It is slow to load, and a launch reads no user's file.

    uncoloured = content.replace(b"\x1b", b" ")  # To chardet, many escapes mean a binary file.
    encodings = _UNICODE + _CODE_PAGES
    guess = chardet.detect(uncoloured, max_bytes=len(content) + 1, include_encodings=encodings)
    if guess["encoding"] is None:
        raise Refusal("it is not text")
    codec = codecs.lookup(guess["encoding"]).name
    if warnings is not None and codec in _CODE_PAGES and not content.isascii():
        warnings.append(
            f"It is read as Windows code page {codec.removeprefix('cp')}, which is a guess."
            " If a name has wrong letters, save the file as UTF-8."
        )
    text = re.sub(r"\r\r\n|\r\n?", "\n", content.decode(codec, errors="replace"))
    return unicodedata.normalize("NFC", ESCAPE_SEQUENCE.sub("", text))
