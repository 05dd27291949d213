"""The tracker's own theme, and the style of each tone in any theme."""

from collections.abc import Mapping
from typing import Literal

from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.theme import Theme

from wfrp_tracker.model.text import Line, Tone

Shade = Literal["", "active", "selected", "warning"]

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
        "text-accent": "#ecc273",
        "text-success": "#9cc47e",
        "text-warning": "#e6b465",
        "text-error": "#f0786a",
        "pc": "#8fc1e3",
        "ally": "#8fd0b8",
        "foe": "#dd9a7a",
        "block-cursor-background": "#4a3b22",
        "block-cursor-foreground": "#f6ecd6",
        "block-cursor-blurred-background": "#4a3b22",
    },
)


class Palette:
    def __init__(self, variables: Mapping[str, str]) -> None:
        ground = Color.parse(variables["background"])
        ink = Color.parse(variables["foreground"])

        def colour(*names: str) -> Color:
            return ground + Color.parse(next(variables[n] for n in names if n in variables))

        def style(of: Color, *, bold: bool = False) -> Style:
            return Style(color=of.rich_color, bold=bold or None)

        self.tones: dict[Tone, Style] = {
            "": style(ink),
            "dim": style(ground.blend(ink, 0.6)),
            "faint": style(ground.blend(ink, 0.25)),
            "strong": style(ink, bold=True),
            "good": style(colour("text-success")),
            "bad": style(colour("text-error"), bold=True),
            "warn": style(colour("text-warning")),
            "accent": style(colour("text-accent"), bold=True),
            "pc": style(colour("pc", "text-primary")),
            "ally": style(colour("ally", "text-secondary")),
            "foe": style(colour("foe", "text-error")),
            "cursor": Style(color=ink.rich_color, reverse=True),
        }
        self.shades: dict[Shade, Style] = {
            "": Style(),
            "active": Style(bgcolor=ground.blend(colour("accent"), 0.17).rich_color, bold=True),
            "selected": Style(bgcolor=ground.blend(ink, 0.11).rich_color),
            "warning": Style(bgcolor=ground.blend(colour("error"), 0.25).rich_color, bold=True),
        }

    def text(self, line: Line) -> Text:
        """For a stock widget. A plain `str` would be read as markup."""
        return Text.assemble(*((text, self.tones[tone]) for text, tone in line))
