"""Taking Markdown, Obsidian and HTML off text, and leaving its lines where they were."""

import html
import re
import unicodedata

_CLEANING = [
    (re.compile(pattern, re.MULTILINE), instead)
    for pattern, instead in (
        (r"\A---[ \t]*\n(?:(?!(?i:ws)\b)[\w{\"' \t-].*\n){1,60}?---[ \t]*$", ""),
        (r"!?\[\[(?:[^\[\]\n|]{0,300}+\|)?([^\[\]\n]{0,300}+)\]\]", r"\1"),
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
        (r"\\(?=[*_|#+-])|[*`\u00ad\u200b\ufeff†‡]|(?<![^\W_])_++|(?<!_)_++(?![^\W_])", ""),
        (r"[\u2500-\u257f]", " "),
    )
]


def without_markup(text: str) -> str:
    for pattern, instead in _CLEANING:
        text = pattern.sub(instead, text)
    if "&" in text:
        text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    # This also undoes a PDF's ligatures and its odd spaces.
    return text if text.isascii() else unicodedata.normalize("NFKC", text)
