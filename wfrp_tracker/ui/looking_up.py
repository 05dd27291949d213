"""Asking the GM what the book says of a Critical, a fumble or a Miscast that has no table here."""

from collections.abc import Iterable
from typing import NamedTuple

from wfrp_tracker.commands.verbs.combatant import cond
from wfrp_tracker.commands.verbs.lasting import OURS
from wfrp_tracker.engine.abilities.stat_changes import changes_as_typed
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.table_rolls import where_to_look_up
from wfrp_tracker.engine.encounter.injury_actions import latest_to_look_up
from wfrp_tracker.engine.encounter.replay import DROPPED
from wfrp_tracker.games.registry import GRAMMAR
from wfrp_tracker.model.encounter import Combatant, UnresolvedRoll
from wfrp_tracker.model.events import CriticalWound, Fumbled, Mishap
from wfrp_tracker.model.table import TableRow
from wfrp_tracker.model.text import Line, fold, pluralise, squash
from wfrp_tracker.ui.fight_state import FightState
from wfrp_tracker.views.phrases import bracketed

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


def lookups_left_waiting(state: FightState) -> list[Lookup]:
    """Those of everyone in a fight under way, which a mob's turn may leave several of."""
    encounter = state.tracker.encounter
    if not encounter.under_way or state.sheet_rows or state.offers or state.open_question:
        return []
    here = (each for each in encounter.in_order if each.status == "in")
    return state.cached("waiting", lambda: [x for each in here for x in _lookups_for(state, each)])


def lookup_for_tab(state: FightState) -> Lookup | None:
    return lookup_to_ask(state) or next(iter(lookups_left_waiting(state)), None)


def reminder_line(state: FightState) -> Line:
    """One short line on the rolls that have been passed over, so that none is lost."""
    if state.editor.text or not (waiting := lookups_left_waiting(state)):
        return []
    first, *others = waiting
    more = f", and {len(others)} more" if others else ""
    what = f" takes our result for {first.who.name}: {where_to_look_up(first.roll)}{more}."
    return [("Tab", "accent"), (what, "dim")]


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
        if step.verb not in ("injury", "suffer", "option", DROPPED):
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
    ours = state.tracker.rules.our_table(lookup.roll.table).row_for(lookup.roll.roll)
    return [
        *line,
        ("Tab", "accent"),
        (" takes ", ""),
        (ours.name, "strong"),
        (f"{bracketed(_effects_in_words(ours))}. {ours.text} ", ""),
        ("Or type the book's, or import its table.", "dim"),
    ]


def _effects_in_words(row: TableRow) -> str:
    effects = ["death"] if row.death else []
    effects += [pluralise(row.wounds, "Wound")] if row.wounds else []
    effects += [f"{name.title()} {stacks}" for name, stacks in row.conditions.items()]
    effects += [changes_as_typed(row.changes)] if row.changes else []
    return ", ".join([*effects, *(f"{tag} {value}".strip() for tag, value in row.tags.items())])


def choices_for_our_result(state: FightState) -> list[Choice]:
    """Offer the tracker's own result. The first time, also offer always to use it."""
    if not (lookup := lookup_to_ask(state)):
        return []
    tracker, choices = (
        state.tracker,
        [Choice("Our result", lookup.line_start + OURS, pressing=True)],
    )
    has_answered = any(step.verb in ("injury", "suffer") for step in tracker.history.steps)
    if not (has_answered or "results" in tracker.encounter.options):
        choices[:0] = [
            choices[0]._replace(label=label, lead_in=(f"option results {whom}",))
            for label, whom in (("Always for foes", "foes"), ("Always ours", "all"))
            if whom == "all" or lookup.who.side != "pc"
        ]
    return choices


def choices_for(state: FightState, combatants: Iterable[Combatant]) -> list[Choice]:
    """A choice for each roll of theirs that was left to look up later."""
    return [
        Choice(
            f"{combatant.name}: {where_to_look_up(lookup.roll)}?",
            lookup.line_start + (lookup.last_answer or OURS),
            "more",
        )
        for combatant in combatants
        for lookup in _lookups_for(state, combatant)
    ]
