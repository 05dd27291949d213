"""The fight screen's keys. The footer, help and the docs all read this table."""

from typing import NamedTuple


class Key(NamedTuple):
    """It sends the line `sends`, if it has one. With a `rank` it is in the footer, lowest first."""

    name: str
    shown: str
    about: str
    sends: str = ""
    label: str = ""
    rank: int = 0


KEYS = [
    Key("enter", "Enter", "Apply the line. On an empty line, the next turn."),
    Key("up", "↑ ↓", "Move the selection, which is the default target. A click selects too."),
    Key("tab", "Tab", "Complete the word, or take the line that a refusal offers."),
    Key("f1", "F1", "Help: keys, commands and the rules.", "help", "help", 1),
    Key("f2", "F2", "Add a combatant with a form.", "form", "add", 4),
    Key("f3", "F3", "Edit the selected combatant.", "edit", "edit", 6),
    Key("f4", "F4", "The saved encounters.", "open", "saves", 8),
    Key("f5", "F5", "The action menu. So is a click on the selected row.", "menu", "menu", 2),
    Key("f6", "F6", "On a narrow screen, show or hide the details.", "details", "details", 5),
    Key("f7", "F7", "The library.", "library", "library", 10),
    Key("f8", "F8", "The rule set and its options.", "option", "options", 13),
    Key("f9", "F9", "The forecast.", "forecast", "forecast", 11),
    Key("ctrl+z", "^Z", "Undo.", "undo", "undo", 3),
    Key("ctrl+y", "^Y", "Redo.", "redo", "redo", 12),
    Key("ctrl+p", "^P", "The command palette.", "palette", "commands", 9),
    Key("ctrl+q", "^Q", "Quit. Nothing is lost.", "quit", "quit", 7),
    Key("ctrl+r", "^R ^N", "Earlier and later lines that you typed. Also Ctrl+↑ and Ctrl+↓."),
    Key("pageup", "PgUp PgDn", "Scroll the log."),
    Key("shift+up", "Shift+↑ ↓", "Scroll the details."),
    Key("ctrl+u", "^U ^W", "Clear the line; delete a word."),
    Key("escape", "Esc", "Go back, clear a refused line, or drop the selection."),
]
SENDS = {key.name: key.sends for key in KEYS if key.sends} | {"ctrl+c": "quit", "start": "start"}
