"""What the GM's screen and the server say to each other, a line of JSON each.

The screen says what it is asking of each player, and the server passes on what they answer. Each
request has a token of its own, so an answer that is late, repeated or undone matches nothing.
"""

import json
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from wfrp_tracker.model.value import Value

STALE = "That is not being asked any more: it has been answered, or the fight has moved on."
_Short = Annotated[str, Field(max_length=200)]


class Request(Value):
    """A die that is waited for, or a point that may be spent."""

    token: str
    # What it is for, such as “Your defence”.
    label: str
    # The sides of the die that it takes, or 0 for none.
    sides: int = 0
    # For a Test: its skill, and the number to roll under.
    skill: str = ""
    needs: int | None = None
    # Whether the player may choose not to roll, as for a reaction.
    may_decline: bool = False


class Prompts(Value):
    """All that one player is being asked or told."""

    dice: tuple[Request, ...] = ()
    # The ways in which they could still spend a point on their last Test.
    thoughts: tuple[Request, ...] = ()
    # The token with which to propose an action, while it is their turn.
    turn: str = ""
    # What has come of the last thing that they sent.
    news: str = ""

    @property
    def tokens(self) -> set[str]:
        return {each.token for each in (*self.dice, *self.thoughts)} | {self.turn} - {""}


class Answer(Value):
    """What a phone sends: a choice and a number, and never a command."""

    token: _Short
    # The die as they rolled it; or else they ask to have it rolled, or decline to roll.
    face: StrictInt | None = None
    roll: StrictBool = False
    decline: StrictBool = False
    # For a turn: the label of their choice, and the name by which they know its target.
    choice: _Short = ""
    target: _Short = ""


class ToTheGM(Value):
    """An answer, as the server passes it on."""

    # The GM's reply names it by this.
    number: int
    player: str
    answer: Answer


class ToTheServer(Value):
    """What each player is now being asked; or the reply to one answer."""

    prompts: dict[str, Prompts] | None = None
    reply_to: int = 0
    # Why that answer is refused. It is empty if it is taken.
    refusal: str = ""


def as_line(message: ToTheGM | ToTheServer) -> str:
    return f"{json.dumps(message, default=Value.stored_fields)}\n"
