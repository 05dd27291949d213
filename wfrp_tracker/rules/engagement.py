"""Who is fighting whom. Both games count this the same way."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Engaged
from wfrp_tracker.rules.rulebook import UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene


def can_be_engaged(combatant: Combatant) -> bool:
    return combatant.status == "in" and UNCONSCIOUS not in combatant.conditions


def engage(scene: Scene, one: str, other: str) -> None:
    now = scene.encounter.round
    for handle, opponent in ((one, other), (other, one)):
        engaged = scene[handle].engaged
        if engaged.get(opponent) != now:
            scene.change(handle, engaged={**engaged, opponent: now})


def part(scene: Scene, one: str, other: str) -> None:
    for handle, opponent in ((one, other), (other, one)):
        engaged = scene[handle].engaged
        scene.change(handle, engaged={key: at for key, at in engaged.items() if key != opponent})


def disengage(scene: Scene, handle: str) -> None:
    for opponent in scene[handle].engaged:
        part(scene, handle, opponent)


def drop_stale(scene: Scene) -> None:
    """Two who have let a whole round pass without a blow are Engaged no longer."""
    for handle in scene.fighting():
        for opponent, last in scene[handle].engaged.items():
            if last < scene.encounter.round:
                part(scene, handle, opponent)
                scene.emit(Engaged(handle, (opponent,), over=True))


def odds(scene: Scene, target: str, attacker: str = "") -> tuple[int, int]:
    """How many are on the target, and how many they face in turn, the target included."""
    on_target = {*scene[target].engaged, attacker} - {""}
    facing = {target}
    for handle in on_target:
        one = scene[handle]
        facing.update(other for other in one.engaged if one.is_enemy_of(scene[other]))
    return len(on_target), len(facing)


def outnumbering(scene: Scene, target: str, attacker: str) -> int:
    """0, or 1 at two to one, or 2 at three to one."""
    many, few = odds(scene, target, attacker)
    return 2 if many >= 3 * few else 1 if many >= 2 * few else 0
