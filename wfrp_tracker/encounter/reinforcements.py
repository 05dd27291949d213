"""Those who are due in a later round."""

from collections.abc import Collection

from wfrp_tracker.encounter.order import kept_in_order
from wfrp_tracker.model.events import StatusChanged
from wfrp_tracker.rules.changes import due_in
from wfrp_tracker.rules.registry import play_of
from wfrp_tracker.rules.scene import Scene


def bring_in(scene: Scene, early: Collection[str] = ()) -> None:
    """Whoever's round has come, and any who come `early`."""
    now = scene.encounter.round if scene.encounter.under_way else 0
    due = [
        h
        for h, each in scene.everyone.items()
        if each.arrives and (each.arrives <= now or h in early)
    ]
    if not due:
        return
    scene.begin_exchange()
    with kept_in_order(scene):
        for handle in due:
            scene.everyone[handle] = due_in(scene[handle], 0).but(acted=0)
            scene.emit(StatusChanged(handle, "joined"))
    play_of(scene).joined(scene, due)
