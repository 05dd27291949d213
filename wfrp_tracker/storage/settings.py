"""What the screen remembers from one run to the next."""

from contextlib import suppress
from dataclasses import field
from typing import Any, Literal

from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.encounter import DEFAULT_RULES
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value
from wfrp_tracker.storage import paths
from wfrp_tracker.storage.files import as_stored, is_file, load, move_to_trash, write_atomically
from wfrp_tracker.storage.save_format import Header


class Settings(Value):
    """The content of the settings file."""

    theme: Text = ""
    # The path of the save to resume.
    last: str = ""
    # The path of the save on the GM's screen, even the demo, for the players' view to follow.
    showing: str = ""
    # The rule set and the options that a new encounter begins with: the last that were set.
    rules: Text = DEFAULT_RULES
    options: dict[Text, Text] = field(default_factory=dict)
    # A message for the next launch: what became of a save after the screen had closed.
    untold: Text = ""
    # Whether a PC's die that was not typed is asked for, or rolled.
    dice: Literal["ask", "roll"] = "ask"

    @property
    def new_encounter(self) -> Header:
        """The header for an encounter made on the screen: with the last rules, if still known."""
        usable = self.rules in RULESETS and RULESETS[self.rules].allows(self.options)
        return Header("", self.rules, self.options) if usable else Header("")


def recall() -> Settings:
    """The stored settings, or the defaults if they cannot be read."""
    try:
        return load(paths.settings(), Settings)
    except Refusal:
        return Settings()


def remember(**changes: Any) -> None:
    """Store these settings. A fight matters more than a setting, so a failure is let pass."""
    path = paths.settings()
    with suppress(Refusal, UnicodeError, OSError):
        try:
            old = load(path, Settings)
        except Refusal:
            old = Settings()
            if is_file(path):
                move_to_trash(path)
        if (new := old.but(**changes)) != old:
            try:
                write_atomically(path, as_stored(new), durable=False)
            except Refusal:
                # Windows lets a file that `watch` has open be written, but not replaced.
                with path.open("r+b") as file:
                    file.write(as_stored(new))
                    file.truncate()
