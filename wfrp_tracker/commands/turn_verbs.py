"""The verbs that move a fight along."""

from wfrp_tracker.commands.mending_verbs import fix
from wfrp_tracker.commands.roll_verb import roll
from wfrp_tracker.encounter import turns
from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.verbs.verb import Action, AppAction, Reader, verb


@verb(
    "start",
    "Begin round 1. After a fight, begin a new one as everyone is.",
    "start",
    section="The flow",
)
def _start(_: Reader) -> Action:
    return turns.start


@verb(
    "next",
    "The next turn, as Enter on an empty line. At the round's end, roll what is left and go on.",
    "n",
    section="The flow",
    aliases=("n",),
)
def _next(_: Reader) -> Action:
    return turns.next_turn


@verb("round", "Pass the turns that are left in this round.", "round", section="The flow")
def _round(_: Reader) -> Action:
    return turns.pass_the_round


@verb("turn WHO", "WHO acts now, this round only.", "turn bruno", section="The flow")
def _turn(reader: Reader) -> Action:
    handle = reader.who()
    return lambda scene: turns.act_now(scene, handle)


@verb("wait", "The active combatant goes last this round.", "wait", section="The flow")
def _wait(_: Reader) -> Action:
    return turns.wait


@verb("end fight", "The fight is over.", "end fight", section="The flow")
def _end(reader: Reader) -> Action:
    ways = {"fight": "end fight", "turn": "next", "round": "round"}
    way = reader.match(Vocabulary(ways))
    if way != ways["fight"]:
        raise Refusal(
            "“next” ends the turn, “round” the round, and “end fight” the fight.", way or ""
        )
    return turns.end_fight


@verb(
    "undo",
    "Take back the last step. There is no limit.",
    "u",
    section="Second thoughts",
    aliases=("u",),
)
def _undo(_: Reader) -> AppAction:
    return AppAction("undo", "undo")


@verb("redo", "Bring an undone step back, with the same dice.", "redo", section="Second thoughts")
def _redo(_: Reader) -> AppAction:
    return AppAction("redo", "redo")


VERBS = [_start, _next, _round, _turn, _wait, roll, _end, _undo, _redo, fix]
