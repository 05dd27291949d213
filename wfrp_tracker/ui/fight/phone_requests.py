"""What the GM's screen is waiting for from each player, and how each is worded on their phone."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.dice import REACTION, DueRoll
from wfrp_tracker.engine.encounter.suggestions import open_to_second_thoughts
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import PHONE
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.web.messages import Request

# By its name, what a die is for. The rules' own words for it may name a foe's trait or spell.
_PURPOSES = {
    "roll": "Your roll",
    "def": "Your defence",
    "init": "Initiative",
    "fear": "Against Fear",
    "cool": "Against Fear",
    "dmg": "Damage",
    "loc": "Hit location",
    "crit": "The Critical Wound",
    "fumble": "The fumble",
}


class Wanted(NamedTuple):
    """Something that a player may answer just now: a die, a second thought, or else their turn."""

    pc: Combatant
    # How their phone shows it, but for its token. A turn has none.
    request: Request | None = None
    # For a die, its row of the sheet; for a second thought, its choice.
    row: int | None = None
    thought: Choice | None = None


def wanted_now(state: FightState) -> dict[Hashable, Wanted]:
    """All that the players may answer, each by what tells it from any earlier or later one."""
    tracker, encounter = state.tracker, state.tracker.encounter
    fight = id(tracker), encounter.round
    wanted: dict[Hashable, Wanted] = {}
    waiting_line = tracker.pending and tracker.pending.line
    for at, row in enumerate(state.sheet_rows):
        if state.waits_for_a_player(row):
            pc, request = state.sheet_scene[row.due.who], _request_for(state, row.due)
            wanted[fight, waiting_line, row.due.key, row.nth] = Wanted(pc, request, row=at)
    for step_id, thought in _second_thoughts(state):
        pc = state.sheet_scene[thought.spent_by]
        label = thought.label.removeprefix(f"{pc.name}: ")
        request = Request("", label[0].upper() + label[1:], 100 if thought.asks else 0)
        wanted[fight, waiting_line, step_id, thought.line] = Wanted(pc, request, thought=thought)
    active = state.active
    if (
        active
        and active.side == "pc"
        and active.status == "in"
        and not (state.sheet_rows or active.unseen)
    ):
        wanted[fight, active.handle] = Wanted(active)
    return wanted


def _request_for(state: FightState, due: DueRoll) -> Request:
    name = due.what.rstrip("0123456789")
    conditions = {
        key.replace(" ", ""): rule.name for key, rule in state.tracker.rules.conditions.items()
    }
    label = (
        _PURPOSES.get(name)
        or conditions.get(name.replace(" ", ""))
        or ("A Test" if due.skill else "A die")
    )
    sides = due.sides // 2 if due.is_halved else due.sides
    return Request("", label, sides, due.skill, due.target, may_decline=due.about == REACTION)


def _second_thoughts(state: FightState) -> Iterator[tuple[int, Choice]]:
    """Each way in which a PC could spend a point on the last step, with that step's id.

    The GM may make a Test for a PC in secret, and the offer of a reroll would tell that it failed.
    """
    tracker = state.tracker
    step = open_to_second_thoughts(state.scene, tracker.history.steps, tracker.pending)
    if step is None:
        return
    phoned = {getattr(event, "who", "") for event in step.events if event.source == PHONE}
    for thought in state.second_thoughts:
        is_seen = step.verb != "test" or thought.spent_by in phoned
        if thought.spent_by and is_seen and not state.sheet_scene[thought.spent_by].unseen:
            yield step.id, thought
