"""Takes Markdown, Obsidian and HTML markup off text, and leaves its lines where they were."""

import html
import re
import unicodedata
from collections.abc import Callable

# Each pattern and what stands in its place, applied in this order.
_REPLACEMENTS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    # YAML front matter, unless it has a `ws` and so is the stat block itself.
    (r"\A---[ \t]*\n(?:(?!(?i:ws)\b)[\w{\"' \t-].*\n){1,60}?---[ \t]*$", ""),
    # Images, as `![alt](file)`, `![[file]]` or `<img>`; and HTML comments.
    (r"!\[[^\[\]\n]{0,300}+\]\([^()\n]{0,500}+\)|!\[\[[^\[\]\n]{0,300}+\]\]", ""),
    (r"(?i)<img\b[^<>\n]{0,500}+>|<!--[^<>]{0,500}-->", ""),
    # Headings, as `[H2]` or `<h2>`, become Markdown's `##`.
    (r"^[ \t]*+\[(?i:H)([1-6])\]", lambda tag: "#" * int(tag[1])),
    (r"(?i)<h([1-6])\b[^<>\n]{0,200}+>", lambda tag: "\n" + "#" * int(tag[1]) + " "),
    # A converter's other tags, such as `[TABLE]` and `[/b]`, and its page marks: `-- Page 12 --`.
    (r"^(?:[ \t]*+\[/?[A-Z][A-Z\d]{0,7}+\](?!\())++[ \t]*+|\[/?[BIUbiu]\](?![(\]])", ""),
    (r"(?i)^[-=*\[ \t]*+(?:page|seite|strona)[ \t]++\d{1,4}[-=*\] \t]*+$", ""),
    # A wiki link, `[[Traits/Fear]]` or `[[Fear (trait)|Fear]]`, leaves only the name.
    (r"\[\[(?:[^\[\]\n|]{0,300}+\||(?:[^\[\]\n|/]{0,100}+/){1,9})?([^\[\]\n]{0,300}+)\]\]", r"\1"),
    (r"(?i) ?\((?:creature )?(?:trait|talent|skill)\)", ""),
    # Foundry's `@UUID[id]{Fear}` and `@Condition[Prone]`, and `[Fear](url)`, leave their words.
    (r"@\w{1,20}+\[[^\[\]\n]{0,300}+\]\{([^{}\n]{0,300}+)\}", r"\1"),
    (r"@\w{1,20}+\[([^\[\]\n]{0,300}+)\]", r"\1"),
    (r"\[([^\[\]\n]{1,200}+)\]\([^()\s]{0,500}+\)", r"\1"),
    # HTML tags: some end a line, some end a cell, and the rest go.
    (r"(?i)<(?:br|/p|/tr|/li|/div|/h[1-6])\b[^<>\n]{0,200}+>", "\n"),
    (r"(?i)</t[dh]>", " | "),
    (
        r"(?i)</?(?:[abipu]|t[dhr]|table|thead|tbody|strong|em|span|div|[uo]l|li|h[1-6])\b[^<>\n]{0,300}+>",
        "",
    ),
    # The start of a quotation or a callout: `> [!note]`.
    (r"^(?:[ \t]*+>)++[ \t]*+(?:\[![\w-]{1,30}+\][+-]?)?", ""),
    # A table's rule: `|---|:-:|`.
    (r"^(?=[^\n|+]*+[|+][^\n|+]*+[|+])[ \t|:+=-]++$", ""),
    # A lone underscore, which is how a scanner reads a dash.
    (r"(?<![^\s|])\\?_(?![^\s|])", "-"),
    # Escapes, emphasis, invisible characters and footnote marks.
    (r"\\(?=[*_|#+-])|[*`\u00ad\u200b\ufeff†‡]|(?<![^\W_])_++|(?<!_)_++(?![^\W_])", ""),
    # Box-drawing characters.
    (r"[\u2500-\u257f]", " "),
)
_COMPILED = [
    (re.compile(pattern, re.MULTILINE), replacement) for pattern, replacement in _REPLACEMENTS
]


def without_markup(text: str) -> str:
    for pattern, replacement in _COMPILED:
        text = pattern.sub(replacement, text)
    if "&" in text:
        text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    # This also undoes a PDF's ligatures and its odd spaces.
    return text if text.isascii() else unicodedata.normalize("NFKC", text)
