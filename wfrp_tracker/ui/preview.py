"""A preview in words: what Enter will do, or what is still missing."""

from wfrp_tracker.commands.mending import Mending
from wfrp_tracker.encounter.apply import Awaiting, Outcome
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Unfinished
from wfrp_tracker.model.text import Line, quoted
from wfrp_tracker.tracker import Preview
from wfrp_tracker.views.differences import differences
from wfrp_tracker.views.log import Log


def preview_lines(preview: Preview, *, refused: bool = False) -> list[Line]:
    """A refusal is gentle while the line is being typed, and plain once it has been `refused`."""
    if refusal := preview.refusal:
        unfinished = isinstance(refusal, Unfinished)
        why: Line = (
            [(f"✗ {refusal}", "bad")] if refused else [(str(refusal), "" if unfinished else "warn")]
        )
        if refusal.offer:
            why += [("  Tab: ", "accent"), (refusal.offer, "strong")]
        if (
            preview.verb
            and not refusal.offer
            and (unfinished or (preview.completions and not refused))
        ):
            return [[(preview.verb.form, "dim")], why]
        return [why]
    if preview.mending:
        return _mending_lines(preview.encounter, preview.mending)
    if preview.outcome is None:
        return [[("Enter: ", "accent"), (f"{preview.about}.", "")]]
    lines = _outcome_lines(preview.outcome)
    if preview.meant:
        meant: Line = [(preview.meant, "accent"), (": ", "dim")]
        lines[:1] = [meant + lines[0] if lines else meant]
    if preview.hints:
        lines.append([(" ".join(preview.hints), "dim")])
    return lines or [[("Enter: ", "accent"), ("take that answer.", "")]]


def _outcome_lines(outcome: Outcome) -> list[Line]:
    log = Log(outcome.scene.encounter)
    lines = log.paragraphs(outcome.events)
    if outcome.scene.outlook:
        lines.append(log.outlook(outcome.scene.outlook))
    elif isinstance(outcome, Awaiting):
        rolling: Line = [(f"Then the tracker rolls a d{outcome.due[0].sides}.", "dim")]
        lines[-1:] = [[*lines[-1], (" ", ""), *rolling] if lines else rolling]
    return lines


def _mending_lines(encounter: Encounter, mending: Mending) -> list[Line]:
    """What will differ comes first, since a small screen may have room for no more."""
    old, now, later = mending.old, mending.now, mending.later
    what = f"{'Mends' if now else 'Strikes out'} step {old.id}"
    redone = f", and does {len(later.steps)} more again" if later.steps else ""
    lines: list[Line] = [[(what, "accent"), (f" {quoted(old.line)}{redone}.", "dim")]]
    if later.awaiting:
        due = later.awaiting.due[0]
        whose = later.awaiting.scene.encounter.name_of(due.who)
        lines.append(
            [(f"A later step now needs {whose}'s {due.what} die: the tracker rolls it.", "")]
        )
    elif not isinstance(now, Awaiting):
        lines.append(differences(encounter, later.encounter))
    return lines + (_outcome_lines(now) if now else [])
