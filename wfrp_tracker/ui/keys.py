"""The fight screen's keys. The footer, help and the docs all read this table."""

from typing import NamedTuple


class Key(NamedTuple):
    """A key of the fight screen, or a pair of them."""

    # As Textual names it, such as `ctrl+z`.
    name: str
    # As the footer and help show it, such as `^Z`.
    shown: str
    about: str
    # The line that it sends, if it sends one.
    sends: str = ""
    # Its word in the footer. Some terminals keep a key for themselves, so this can be typed too.
    label: str = ""
    # Where the footer is short of room, the highest is dropped. At 0 it is never there.
    rank: int = 0


ACCEPT, DECLINE = "accept", "decline"
KEYS = [
    Key("enter", "Enter", "Apply the line. On an empty line, the next turn, or what ← → moved to."),
    Key("left", "← →", "On an empty line, choose on the bar. Bare dice then carry that out."),
    Key("up", "↑ ↓", "Pick the target, a row of the sheet, or a step to mend. A click does too."),
    Key("tab", "Tab", "Complete the word, or take the line that a refusal offers."),
    Key("f1", "F1", "Help: keys, commands and the rules.", "help", "help", 1),
    Key("f2", "F2", "Add a combatant with a form.", "form", "add", 6),
    Key("f3", "F3", "Edit the selected combatant.", "edit", "edit", 8),
    Key("f4", "F4", "The saved encounters.", "open", "saves", 9),
    Key("f5", "F5", "The action menu. So is a click on the selected row.", "menu", "menu", 2),
    Key(
        "f6",
        "F6",
        "Show or hide the details; on a wide screen, page them.",
        "details",
        "details",
        4,
    ),
    Key("f7", "F7", "The library.", "library", "library", 11),
    Key("f8", "F8", "The rule set and its options.", "option", "options", 14),
    Key("f9", "F9", "The forecast.", "forecast", "forecast", 12),
    Key("ctrl+z", "^Z", "Undo.", "undo", "undo", 3),
    Key("ctrl+y", "^Y", "Redo.", "redo", "redo", 13),
    Key("ctrl+l", "^L", "Pick a step in the log, to mend it. A click does too.", "mend", "mend", 7),
    Key("ctrl+p", "^P", "The command palette.", "palette", "commands", 10),
    Key("ctrl+q", "^Q", "Quit. Nothing is lost.", "quit", "quit", 5),
    Key("ctrl+o", "^O", "Accept what a player proposes from their phone.", ACCEPT, ACCEPT),
    Key("ctrl+x", "^X", "Decline it.", DECLINE, DECLINE),
    Key("ctrl+r", "^R ^N", "Earlier and later lines that you typed. Also Ctrl+↑ and Ctrl+↓."),
    Key("pageup", "PgUp PgDn", "Scroll the log. So does the wheel."),
    Key("shift+up", "Shift+↑ ↓", "Scroll the details. So does the wheel."),
    Key("ctrl+u", "^U ^W", "Clear the line; delete a word."),
    Key("escape", "Esc", "Clear the line; or go back from a question, a step or the selection."),
]
LINE_FOR_KEY = {key.name: key.sends for key in KEYS if key.sends} | {"ctrl+c": "quit"}
LINE_FOR_LABEL = {key.label: key.sends for key in KEYS if key.label}


def help_text(key: Key) -> str:
    return f"{key.about} Or type: {key.label}" if key.label else key.about
