"""A Critical, a fumble or a Miscast with no table: asking what the book says of it."""

from collections.abc import Iterable
from typing import NamedTuple

from wfrp_tracker.commands.combatant_verbs import cond
from wfrp_tracker.commands.dispatch import verbs_of
from wfrp_tracker.encounter.consequences import DROPPED
from wfrp_tracker.encounter.lasting import waiting_for_a_name
from wfrp_tracker.model.encounter import Combatant, UnresolvedRoll
from wfrp_tracker.model.events import CriticalWound, Fumbled, Mishap
from wfrp_tracker.model.text import Line, fold, squash
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.rows import title_of
from wfrp_tracker.ui.fight_state import FightState

_STEPS_TO_ASK_FOR = 3
_EXAMPLES = {
    **dict.fromkeys(("head", "arm", "body", "leg"), "Gash -2 bleeding2 ws-10 for 5 days; or dead"),
    "fumble": "Stumble -1 prone, or Off balance attack-10 for 2 rounds",
    "minor-miscast": "Backlash bleeding1 corruption=1",
    "major-miscast": "Backlash -1d10 stunned1 corruption=1",
    "wrath": "Rebuke -1d10 pray-10 for 7 days",
    "mutation": "Scales ap+1 fel-10",
    "shock": "Shaken tests-10 for 3 rounds insanity=1",
    "phenomena": "Chill tests-10 for 1 round",
    "perils": "Backlash -1d10 corruption=1",
}
_OF_ANY_OTHER = "Gash stunned ws-10 for 5 days; or dead"


class Wanted(NamedTuple):
    """`said` is what the GM typed when that roll last came up."""

    who: Combatant
    unnamed: UnresolvedRoll
    start: str
    said: str


def wanted_of(state: FightState, each: Combatant) -> list[Wanted]:
    """Its latest Critical, and its latest other roll: those that a line would name."""
    who, found = state.tracker.encounter.word_for(each.handle), []
    for verb in ("injury", "suffer") if each.still_to_look_up else ():
        if unnamed := waiting_for_a_name(each, verb == "injury"):
            found.append(
                Wanted(each, unnamed, f"{verb} {who} ", state.tracker.library.said_of(unnamed))
            )
    return found


def asked(state: FightState) -> Wanted | None:
    """It is asked straight after the roll. The turn passing, or Esc, leaves it for later."""
    if state.rows or state.offers or state.picked or state.asked or state.left_for_later:
        return None
    return state.once("wanted", lambda: _just_rolled(state))


def _just_rolled(state: FightState) -> Wanted | None:
    everyone = state.tracker.encounter.combatants
    for step in reversed(state.tracker.history.steps[-_STEPS_TO_ASK_FOR:]):
        rolls = (e for e in step.events if isinstance(e, CriticalWound | Fumbled | Mishap))
        for event in (each for each in rolls if not each.result and each.who in everyone):
            for each in wanted_of(state, everyone[event.who]):
                if bool(each.unnamed.location) == isinstance(event, CriticalWound):
                    return each
        if step.verb not in ("injury", "suffer", DROPPED):
            return None
    return None


def line_for(state: FightState, text: str) -> str:
    """Words that start no command, and name nobody, are the answer."""
    wanted, words = asked(state), fold(text).split()
    if not (wanted and words and (words[0][0].isalpha() or (words[0][0] == "-" and words[1:]))):
        return ""
    tracker = state.tracker
    verbs = {word for each in verbs_of(tracker.rules) for word in (each.name, *each.aliases)}
    names = {
        word for h, each in tracker.encounter.combatants.items() for word in (h, squash(each.name))
    }
    if words[0] in verbs or names & {*words}:
        return ""
    preview = tracker.preview(text, state.selected, completing=False)
    # A bare Condition would otherwise go to the selected row, who may be someone else.
    is_bare = preview.verb is cond and not preview.meant
    is_the_answer = (preview.refusal or is_bare) and not preview.mentioned
    return wanted.start + text.strip() if is_the_answer else ""


def example(wanted: Wanted) -> str:
    """Of an answer, for that table."""
    return _EXAMPLES.get(wanted.unnamed.table, _OF_ANY_OTHER)


def question(state: FightState) -> Line:
    if state.editor.text or not (wanted := asked(state)):
        return []
    line: Line = [(wanted.who.name, wanted.who.side), (f": {title_of(wanted.unnamed)}. ", "warn")]
    if wanted.said:
        return [
            *line,
            ("Last time: ", ""),
            (wanted.said, "strong"),
            (". Tab", "accent"),
            (" takes that.", ""),
        ]
    return [*line, ("Look it up, then type its name and effects; or go on, and do it later.", "")]


def choices_for(state: FightState, everyone: Iterable[Combatant]) -> list[Choice]:
    return [
        Choice(f"{each.who.name}: {title_of(each.unnamed)}?", each.start + each.said, "more")
        for combatant in everyone
        for each in wanted_of(state, combatant)
    ]
