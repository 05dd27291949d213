"""Taking Markdown, Obsidian and HTML off text, and leaving its lines where they were."""

import html
import re
import unicodedata
from collections.abc import Callable

_STEPS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\A---[ \t]*\n(?:(?!(?i:ws)\b)[\w{\"' \t-].*\n){1,60}?---[ \t]*$", ""),
    (r"!\[[^\[\]\n]{0,300}+\]\([^()\n]{0,500}+\)|!\[\[[^\[\]\n]{0,300}+\]\]", ""),
    (r"(?i)<img\b[^<>\n]{0,500}+>|<!--[^<>]{0,500}-->", ""),
    # Tags that a converter puts at the start of a line, and its page marks.
    (r"^[ \t]*+\[(?i:H)([1-6])\]", lambda tag: "#" * int(tag[1])),
    (r"(?i)<h([1-6])\b[^<>\n]{0,200}+>", lambda tag: "\n" + "#" * int(tag[1]) + " "),
    (r"^(?:[ \t]*+\[/?[A-Z][A-Z\d]{0,7}+\](?!\())++[ \t]*+|\[/?[BIUbiu]\](?![(\]])", ""),
    (r"(?i)^[-=*\[ \t]*+(?:page|seite|strona)[ \t]++\d{1,4}[-=*\] \t]*+$", ""),
    (r"\[\[(?:[^\[\]\n|]{0,300}+\||(?:[^\[\]\n|/]{0,100}+/){1,9})?([^\[\]\n]{0,300}+)\]\]", r"\1"),
    (r"(?i) ?\((?:creature )?(?:trait|talent|skill)\)", ""),
    (r"@\w{1,20}+\[[^\[\]\n]{0,300}+\]\{([^{}\n]{0,300}+)\}", r"\1"),
    (r"@\w{1,20}+\[([^\[\]\n]{0,300}+)\]", r"\1"),
    (r"\[([^\[\]\n]{1,200}+)\]\([^()\s]{0,500}+\)", r"\1"),
    (r"(?i)<(?:br|/p|/tr|/li|/div|/h[1-6])\b[^<>\n]{0,200}+>", "\n"),
    (r"(?i)</t[dh]>", " | "),
    (
        r"(?i)</?(?:[abipu]|t[dhr]|table|thead|tbody|strong|em|span|div|[uo]l|li|h[1-6])\b[^<>\n]{0,300}+>",
        "",
    ),
    (r"^(?:[ \t]*+>)++[ \t]*+(?:\[![\w-]{1,30}+\][+-]?)?", ""),
    (r"^(?=[^\n|+]*+[|+][^\n|+]*+[|+])[ \t|:+=-]++$", ""),
    # A scanner's dash.
    (r"(?<![^\s|])\\?_(?![^\s|])", "-"),
    (r"\\(?=[*_|#+-])|[*`\u00ad\u200b\ufeff†‡]|(?<![^\W_])_++|(?<!_)_++(?![^\W_])", ""),
    (r"[\u2500-\u257f]", " "),
)
_CLEANING = [(re.compile(pattern, re.MULTILINE), instead) for pattern, instead in _STEPS]


def without_markup(text: str) -> str:
    for pattern, instead in _CLEANING:
        text = pattern.sub(instead, text)
    if "&" in text:
        text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    # This also undoes a PDF's ligatures and its odd spaces.
    return text if text.isascii() else unicodedata.normalize("NFKC", text)
