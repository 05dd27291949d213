"""The verbs that move a fight along."""

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.verbs.roll import roll
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.encounter.turns import (
    ActNow,
    EndFight,
    NextTurn,
    PassRound,
    StartFight,
    Wait,
)
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.vocabulary import Vocabulary


@verb(
    "start",
    "Begin round 1. After a fight, begin a new one as everyone is.",
    "start",
    section="The flow",
    short={
        "begin": "start",
        "start|begin the fight": "start",
        "start|begin fight": "start",
        "roll for initiative": "start",
    },
)
def _start(_: Reader) -> Action:
    return StartFight()


@verb(
    "next",
    "The next turn, as Enter on an empty line. At the round's end, roll what is left and go on.",
    "n",
    section="The flow",
    aliases=("n",),
    short={"next|end turn": "next"},
)
def _next(_: Reader) -> Action:
    return NextTurn()


@verb(
    "round",
    "Pass the turns that are left in this round.",
    "round",
    section="The flow",
    short={"next|new round": "round"},
)
def _round(_: Reader) -> Action:
    return PassRound()


@verb("turn WHO", "WHO acts now, this round only.", "turn bruno", section="The flow")
def _turn(reader: Reader) -> Action:
    return ActNow(reader.who())


@verb("wait", "The active combatant goes last this round.", "wait", section="The flow")
def _wait(reader: Reader) -> Action:
    return Wait(reader.encounter.active or "")


@verb(
    "end fight",
    "The fight is over.",
    "end fight",
    section="The flow",
    short={"end the fight": "end fight"},
)
def _end(reader: Reader) -> Action:
    ways = {"fight": "end fight", "turn": "next", "round": "round"}
    way = reader.match(Vocabulary(ways))
    if way != ways["fight"]:
        raise Refusal(
            "“next” ends the turn, “round” the round, and “end fight” the fight.", way or ""
        )
    return EndFight()


VERBS = [_start, _next, _round, _turn, _wait, roll, _end]
