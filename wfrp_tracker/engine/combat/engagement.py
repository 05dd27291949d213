"""Who is fighting whom. Both games count this the same way."""

from dataclasses import dataclass

from wfrp_tracker.engine.abilities.ability import Moment, Question, ask
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Engaged


class InMelee(Moment):
    """The owner has struck a melee blow, or met one, against some foe."""


@dataclass
class Outnumbered(Question):
    """How many fighters the owner counts as while they are outnumbered."""

    counts_as: int = 1


def can_be_engaged(combatant: Combatant) -> bool:
    return combatant.status == "in" and UNCONSCIOUS not in combatant.conditions


def engage(scene: Scene, one: str, other: str) -> None:
    now = scene.encounter.round
    for handle, opponent in ((one, other), (other, one)):
        each = scene.everyone[handle]
        if each.engaged.get(opponent) != now:
            scene.change(handle, engaged={**each.engaged, opponent: now})
            trigger(InMelee(scene, handle))


def end_engagement(scene: Scene, one: str, other: str) -> None:
    for handle, opponent in ((one, other), (other, one)):
        engaged = scene[handle].engaged
        scene.change(handle, engaged={key: at for key, at in engaged.items() if key != opponent})
    end_grapple(scene, one, other)


def start_grapple(scene: Scene, one: str, other: str) -> None:
    engage(scene, one, other)
    for handle, opponent in ((one, other), (other, one)):
        if opponent not in scene[handle].grapples:
            scene.change(handle, grapples=(*scene[handle].grapples, opponent))


def end_grapple(scene: Scene, one: str, other: str) -> None:
    for handle, opponent in ((one, other), (other, one)):
        if opponent in (held := scene[handle].grapples):
            scene.change(handle, grapples=tuple(each for each in held if each != opponent))


def mount_up(scene: Scene, rider: str, mount: str) -> None:
    scene.change(rider, mount=mount)
    is_a_pcs = scene[mount].ridden_by_a_pc or scene[rider].side == "pc"
    scene.change(mount, rider=rider, ridden_by_a_pc=is_a_pcs)


def dismount(scene: Scene, handle: str) -> None:
    """Part a rider and its mount, whichever of them this is."""
    if rider := handle if scene[handle].mount else scene[handle].rider:
        mount = scene[rider].mount
        scene.change(rider, mount="")
        scene.change(mount, rider="")
        scene.emit(Did(rider, "dismount"))


def disengage(scene: Scene, handle: str) -> None:
    for opponent in scene[handle].engaged:
        end_engagement(scene, handle, opponent)


def end_idle_engagements(scene: Scene) -> None:
    """Two who have let a whole round pass without a blow are Engaged no longer."""
    for handle in scene.fighting():
        for opponent, last in scene[handle].engaged.items():
            if last < scene.encounter.round and opponent not in scene[handle].grapples:
                end_engagement(scene, handle, opponent)
                scene.emit(Engaged(handle, (opponent,), over=True))


def head_count(scene: Scene, target: str, attacker: str = "") -> tuple[int, int]:
    """How many are on the target, and how many they face in turn, the target included."""
    everyone = scene.everyone
    on_target, facing = {*everyone[target].engaged, attacker} - {""}, {target}
    for handle in on_target:
        for other in everyone[handle].engaged:
            if other not in facing and everyone[handle].is_enemy_of(everyone[other]):
                facing.add(other)
    many, few = len(on_target), len(facing)
    if many > few:
        few = sum(ask(Outnumbered(), abilities_of(scene, each)).counts_as for each in facing)
    return many, min(few, max(many, len(facing)))


def outnumbering(scene: Scene, target: str, attacker: str) -> int:
    """0, or 1 at two to one, or 2 at three to one."""
    if scene.everyone[target].engaged.keys() <= {attacker}:
        return 0
    many, few = head_count(scene, target, attacker)
    return 2 if many >= 3 * few else 1 if many >= 2 * few else 0
