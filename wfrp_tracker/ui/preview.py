"""A preview in words: what Enter will do, or what is still missing."""

from collections.abc import Sequence

from wfrp_tracker.commands.mending import Mending
from wfrp_tracker.engine.dice import DueRoll
from wfrp_tracker.engine.encounter.apply import Awaiting, Outcome
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import MissingNumber, Refusal, Unfinished
from wfrp_tracker.model.text import Line, in_quotes, listed
from wfrp_tracker.session.previews import Preview
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.mending import differences


def preview_lines(preview: Preview, *, refused: bool = False) -> list[Line]:
    """What Enter would do, in words. `refused` says that Enter has been pressed, and failed."""
    if preview.refusal:
        return _refusal_lines(preview, preview.refusal, refused)
    if preview.mending:
        return _mending_lines(preview.encounter, preview.mending, preview.asks) + _hints(preview)
    if preview.outcome is None:
        return [[("Enter: ", "accent"), (f"{preview.about}.", "")]]
    lines = _outcome_lines(preview.outcome, dice_to_ask_for(preview)) + _hints(preview)
    return lines or [[("Enter: ", "accent"), ("take that answer.", "")]]


def _refusal_lines(preview: Preview, refusal: Refusal, refused: bool) -> list[Line]:
    """Why the line cannot be done: gently while it is being typed, and loudly once refused."""
    unfinished = isinstance(refusal, Unfinished)
    why: Line
    if isinstance(refusal, MissingNumber):
        why = [(refusal.question.text, "warn"), (" Enter asks for it, and then goes on.", "dim")]
    elif refused:
        why = [(f"✗ {refusal}", "bad")]
    else:
        why = [(str(refusal), "" if unfinished else "warn")]
    if refusal.offer:
        return [[*why, ("  Tab: ", "accent"), (refusal.offer, "strong")]]
    if preview.verb and (unfinished or (preview.completions and not refused)):
        return [[(preview.verb.form, "dim")], why]
    return [why]


def _hints(preview: Preview) -> list[Line]:
    return [[(" ".join(preview.hints), "dim")]] if preview.hints else []


def dice_to_ask_for(preview: Preview) -> list[DueRoll]:
    """The players' dice that Enter would ask for."""
    outcome = preview.outcome
    if not (preview.asks and isinstance(outcome, Awaiting)) or outcome.scene.preview.sheet_rows:
        return []
    return outcome.owed


def next_die_sentence(outcome: Awaiting, owed: Sequence[DueRoll]) -> str:
    """Who rolls the next die: the players who have dice `owed`, or else the tracker."""
    if owed:
        names = listed(dict.fromkeys(outcome.scene[due.who].name for due in owed), most=4)
        return f"Then {names} will be asked for a {owed[0].die}."
    return f"Then the tracker rolls a {outcome.due[0].die}."


def _outcome_lines(outcome: Outcome, owed: Sequence[DueRoll] = ()) -> list[Line]:
    log = Log(outcome.scene.encounter)
    lines = log.paragraphs(outcome.events)
    if outcome.scene.preview.outlook:
        lines += log.outlook(outcome.scene.preview.outlook)
    elif isinstance(outcome, Awaiting):
        start: Line = [*lines.pop(), (" ", "")] if lines else []
        lines.append([*start, (next_die_sentence(outcome, owed), "dim")])
    return lines


def _mending_lines(encounter: Encounter, mending: Mending, asks: bool) -> list[Line]:
    """What a mend would do. What it changes comes first, as a small screen may show no more."""
    old, now, later = mending.old, mending.now, mending.later
    what = f"{'Mends' if now else 'Strikes out'} step {old.id}"
    redone = f", and does {len(later.steps)} more again" if later.steps else ""
    lines: list[Line] = [[(what, "accent"), (f" {in_quotes(old.line)}{redone}.", "dim")]]
    if mending.dropped:
        dropped = listed(in_quotes(step.line) for step in mending.dropped)
        lines.append([(f"Drops {dropped}, which followed from it.", "warn")])
    if later.awaiting and later.awaiting is not now:
        due = later.awaiting.due[0]
        whose = later.awaiting.scene.encounter.name_of(due.who)
        how = "it will be asked for" if asks and later.awaiting.owed else "the tracker rolls it"
        lines.append([(f"A later step now needs {whose}'s {due.what} die: {how}.", "")])
    elif not isinstance(now, Awaiting):
        lines.append(differences(encounter, later.encounter))
    return lines + (
        _outcome_lines(now, now.owed if asks and isinstance(now, Awaiting) else ()) if now else []
    )
