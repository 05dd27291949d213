"""A preview in words: what Enter will do, or what is still missing."""

from wfrp_tracker.model.refusal import Unfinished
from wfrp_tracker.model.text import Line
from wfrp_tracker.tracker import Preview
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
    if preview.outcome is None:
        return [[("Enter: ", "accent"), (f"{preview.about}.", "")]]
    outcome = preview.outcome
    log = Log(outcome.encounter)
    lines = log.paragraphs(outcome.events)
    if outcome.outlook:
        lines.append(log.outlook(outcome.outlook))
    elif outcome.stopped_at:
        rolling: Line = [(f"Then the tracker rolls a d{outcome.stopped_at}.", "dim")]
        lines[-1:] = [[*lines[-1], (" ", ""), *rolling] if lines else rolling]
    return lines or [[("Enter: ", "accent"), ("take that answer.", "")]]
