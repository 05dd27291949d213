"""What a combatant has done or taken on, kept among its marks until a round or a fight ends."""

from typing import Literal

from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant

# How long a memory lasts.
Span = Literal["round", "fight", "session"]


def mark_for(span: Span, what: str) -> str:
    """The name of the mark that holds a memory."""
    return f"{span}: {what}"


def recall(combatant: Combatant, span: Span, what: str) -> int:
    """The number that is remembered under that name, or 0."""
    return combatant.marks.get(mark_for(span, what), 0) if combatant.marks else 0


def recall_all(combatant: Combatant, span: Span, start: str) -> list[str]:
    """The name of each memory that begins with `start`, less that beginning."""
    start = mark_for(span, start)
    return [mark.removeprefix(start) for mark in combatant.marks if mark.startswith(start)]


def remember(scene: Scene, handle: str, span: Span, what: str, value: int = 1) -> None:
    """Keep a number under that name until the span ends. 0 forgets it."""
    scene.mark(handle, mark_for(span, what), value)


def count(scene: Scene, handle: str, span: Span, what: str) -> None:
    """Add 1 to the number that is remembered under that name."""
    remember(scene, handle, span, what, recall(scene[handle], span, what) + 1)


def forget(scene: Scene, handle: str, span: Span, start: str = "") -> None:
    """Drop the combatant's memories of that span whose names begin with `start`."""
    for rest in recall_all(scene[handle], span, start):
        remember(scene, handle, span, start + rest, 0)
