"""Changes that are typed on one attack, Test or casting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wfrp_tracker.engine.combat.amounts import worked_out
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.spell import Changes


@contextmanager
def for_this_line(scene: Scene, handles: Sequence[str], changes: Changes) -> Iterator[None]:
    """The changes that were typed on an attack or a Test, as an effect that lasts no longer."""
    effects = {
        handle: Effect("GM", changes=worked_out(scene, handle, changes, "The change"))
        for handle in (handles if changes else ())
    }
    for handle, effect in effects.items():
        scene.change(handle, effects=(*scene[handle].effects, effect))
    try:
        yield
    finally:
        for handle, effect in effects.items():
            scene.change(handle, effects=tuple(e for e in scene[handle].effects if e is not effect))
