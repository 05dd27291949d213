"""Bytes to text, however the file was saved."""

import codecs
import re
import unicodedata

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decoded(content: bytes) -> str:
    """With `\\n` for every kind of line end, and no byte-order mark."""
    text = content.decode(_encoding(content), errors="replace").lstrip("\ufeff").rstrip("\x1a")
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:4000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) // 10, 8 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        content.decode()
    except UnicodeDecodeError as error:
        if error.reason != "unexpected end of data" or content[: error.start].isascii():
            return _windows_encoding(content[:200_000])
    return "utf-8"


def _windows_encoding(content: bytes) -> str:
    """Russian has whole words of high bytes; Polish has ł, ą or ż inside words."""
    if len(re.findall(rb"[\xc0-\xff]{4,}", content)) > 1:
        return "cp1251"
    return "cp1250" if re.search(rb"[a-z][\xb3\xb9\xbf][a-z]|\xafyw", content) else "cp1252"
