"""Asking the GM what the book says of a Critical, a fumble or a Miscast that has no table here."""

from collections.abc import Iterable
from typing import NamedTuple

from wfrp_tracker.commands.verbs.combatant import cond
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.table_rolls import where_to_look_up
from wfrp_tracker.engine.encounter.injury_actions import latest_to_look_up
from wfrp_tracker.engine.encounter.replay import DROPPED
from wfrp_tracker.games.registry import GRAMMAR
from wfrp_tracker.model.encounter import Combatant, UnresolvedRoll
from wfrp_tracker.model.events import CriticalWound, Fumbled, Mishap
from wfrp_tracker.model.text import Line, fold, squash
from wfrp_tracker.ui.fight_state import FightState

_STEPS_TO_LOOK_BACK = 3
_USUAL_EXAMPLE_ANSWER = "Gash stunned ws-10 for 5 days; or dead"


class Lookup(NamedTuple):
    """A roll on a table that the GM has yet to look up."""

    who: Combatant
    roll: UnresolvedRoll
    # The start of the line that answers it, such as `injury g1 `.
    line_start: str
    # What the GM typed when the same roll last came up, if it has.
    last_answer: str


def _lookups_for(state: FightState, combatant: Combatant) -> list[Lookup]:
    """The rolls that a line could answer now: the latest Critical, and the latest other roll."""
    if not combatant.still_to_look_up:
        return []
    tracker, lookups = state.tracker, []
    who = tracker.encounter.word_for(combatant.handle)
    for verb in ("injury", "suffer"):
        if roll := latest_to_look_up(combatant, critical=verb == "injury"):
            lookups.append(
                Lookup(combatant, roll, f"{verb} {who} ", tracker.library.typed_result_for(roll))
            )
    return lookups


def lookup_to_ask(state: FightState) -> Lookup | None:
    """The lookup to ask for now, straight after its roll. Esc or the next step puts it off."""
    if (
        state.sheet_rows
        or state.offers
        or state.picked_step
        or state.open_question
        or state.lookup_put_off
    ):
        return None
    return state.cached("wanted", lambda: _just_rolled(state))


def _just_rolled(state: FightState) -> Lookup | None:
    everyone = state.tracker.encounter.combatants
    for step in reversed(state.tracker.history.steps[-_STEPS_TO_LOOK_BACK:]):
        for event in step.events:
            if not isinstance(event, CriticalWound | Fumbled | Mishap):
                continue
            if event.result or event.who not in everyone:
                continue
            for lookup in _lookups_for(state, everyone[event.who]):
                if bool(lookup.roll.location) == isinstance(event, CriticalWound):
                    return lookup
        if step.verb not in ("injury", "suffer", DROPPED):
            return None
    return None


def line_for_answer(state: FightState, text: str) -> str:
    """The full line, if the text answers the lookup being asked for, and else nothing.

    Words are taken as the answer if they start no command and name nobody.
    """
    lookup, words = lookup_to_ask(state), fold(text).split()
    if not (lookup and words):
        return ""
    starts_with_a_word = words[0][0].isalpha()
    starts_with_wounds = words[0][0] == "-" and len(words) > 1
    if not (starts_with_a_word or starts_with_wounds):
        return ""
    tracker = state.tracker
    everyone = tracker.encounter.combatants
    verbs = {
        word for verb in GRAMMAR.verbs_of(tracker.rules) for word in (verb.name, *verb.aliases)
    }
    names = {*everyone, *(squash(combatant.name) for combatant in everyone.values())}
    if words[0] in verbs or names.intersection(words):
        return ""
    preview = tracker.preview(text, state.selected, completing=False)
    # A bare Condition would otherwise go to the selected row, who may be someone else.
    is_a_bare_condition = preview.verb is cond and not preview.meant
    is_the_answer = (preview.refusal or is_a_bare_condition) and not preview.mentioned
    return lookup.line_start + text.strip() if is_the_answer else ""


def example_answer(state: FightState, lookup: Lookup) -> str:
    return state.tracker.game.view.example_rows.get(lookup.roll.table, _USUAL_EXAMPLE_ANSWER)


def question_line(state: FightState) -> Line:
    """The request to look a roll up, for showing above an empty command line."""
    if state.editor.text or not (lookup := lookup_to_ask(state)):
        return []
    line: Line = [
        (lookup.who.name, lookup.who.side),
        (f": {where_to_look_up(lookup.roll)}. ", "warn"),
    ]
    if lookup.last_answer:
        return [
            *line,
            ("Last time: ", ""),
            (lookup.last_answer, "strong"),
            (". Tab", "accent"),
            (" takes that.", ""),
        ]
    return [*line, ("Look it up, then type its name and effects; or go on, and do it later.", "")]


def choices_for(state: FightState, combatants: Iterable[Combatant]) -> list[Choice]:
    """A choice for each roll of theirs that was left to look up later."""
    return [
        Choice(
            f"{combatant.name}: {where_to_look_up(lookup.roll)}?",
            lookup.line_start + lookup.last_answer,
            "more",
        )
        for combatant in combatants
        for lookup in _lookups_for(state, combatant)
    ]
