"""The tracker's own themes, and the style of each tone in any theme.

With 256 colours, a dark or pale tint would be rounded to black or to a loud colour. So there the
backgrounds are grey, and each Condition's hue is one of those 256.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.theme import Theme

from wfrp_tracker.model.text import Line, Tone

# A background, by its meaning.
Shade = Literal["", "active", "selected", "warning", "panel", "surface"]

CANDLELIGHT = Theme(
    name="candlelight",
    primary="#c99a4b",
    secondary="#7fb3d5",
    accent="#e3b65f",
    foreground="#e4dac6",
    background="#151210",
    surface="#1f1a16",
    panel="#2c251e",
    success="#9cc47e",
    warning="#e6a957",
    error="#e8695c",
    variables={
        "text-accent": "#eec770",
        "text-success": "#9cc47e",
        "text-warning": "#e6b465",
        "text-error": "#f07169",
        "block-cursor-background": "#c99a4b",
        "block-cursor-foreground": "#151210",
        "block-cursor-blurred-background": "#5f4a26",
    },
)
PARCHMENT = Theme(
    name="parchment",
    dark=False,
    primary="#875f00",
    secondary="#005f87",
    accent="#875f00",
    foreground="#2a2520",
    background="#f8f2e4",
    surface="#efe7d4",
    panel="#e2d7bd",
    success="#005f00",
    warning="#af5f00",
    error="#d70000",
    variables={
        "text-accent": "#875f00",
        "text-success": "#1c6b1c",
        "text-warning": "#af5f00",
        "text-error": "#d70000",
        "block-cursor-background": "#875f00",
        "block-cursor-foreground": "#f8f2e4",
        "block-cursor-blurred-background": "#c6c0b6",
    },
)
# Each fixed colour, on a dark background and on a light one.
_HUES: dict[Tone, tuple[str, str]] = {
    "pc": ("#8fc1e3", "#005faf"),
    "ally": ("#8fd0b8", "#00875f"),
    "foe": ("#dd9a7a", "#5f005f"),
    "red": ("#ff5f87", "#af005f"),
    "orange": ("#ff875f", "#d75f00"),
    "yellow": ("#d7d75f", "#878700"),
    "lime": ("#afd700", "#5f8700"),
    "green": ("#5faf5f", "#008700"),
    "teal": ("#5fafaf", "#005f5f"),
    "cyan": ("#87ffff", "#0087af"),
    "blue": ("#8787ff", "#0000d7"),
    "violet": ("#af87d7", "#8700d7"),
    "pink": ("#ffafd7", "#d700af"),
    "sand": ("#afaf87", "#875f5f"),
    "silver": ("#bcbcbc", "#5f5f87"),
}


def in_grey(theme: Theme) -> Theme:
    """The theme with grey backgrounds, for a terminal that has only 256 colours."""
    background, surface, panel = (
        Color.parse(colour or "black").monochrome.hex
        for colour in (theme.background, theme.surface, theme.panel)
    )
    return replace(theme, background=background, surface=surface, panel=panel)


class Palette:
    """The style of each tone and each shade, worked out from a theme's variables."""

    def __init__(self, variables: Mapping[str, str], *, true_colour: bool) -> None:
        background = Color.parse(variables["background"])
        foreground = Color.parse(variables["foreground"])

        def colour(name: str) -> Color:
            return background + Color.parse(variables[name])

        def style(of: Color, *, bold: bool = False) -> Style:
            return Style(color=of.rich_color, bold=bold or None)

        def shade(of: Color) -> Style:
            return Style(bgcolor=(of if true_colour else of.monochrome).rich_color)

        is_light = background.brightness > 0.5
        self.tones: dict[Tone, Style] = {
            "": style(foreground),
            "dim": style(background.blend(foreground, 0.68 if is_light else 0.63)),
            "faint": style(background.blend(foreground, 0.28)),
            "strong": style(foreground, bold=True),
            "good": style(colour("text-success")),
            "bad": style(colour("text-error"), bold=True),
            "warn": style(colour("text-warning")),
            "accent": style(colour("text-accent"), bold=True),
            "cursor": Style(color=foreground.rich_color, reverse=True),
            "chosen": style(colour("text-accent"), bold=True) + Style(reverse=True),
            **{tone: Style(color=pair[is_light]) for tone, pair in _HUES.items()},
        }
        self.shades: dict[Shade, Style] = {
            "": Style(),
            "active": shade(background.blend(colour("accent"), 0.2)) + Style(bold=True),
            "selected": shade(background.blend(foreground, 0.09)),
            "panel": shade(colour("panel")),
            "surface": shade(colour("surface")),
            "warning": Style(bgcolor="#ffafaf" if is_light else "#af0000", bold=True),
        }

    def text(self, line: Line) -> Text:
        """The line as Rich text, for a Textual widget, which would read a `str` as markup."""
        return Text.assemble(*((text, self.tones[tone]) for text, tone in line))
