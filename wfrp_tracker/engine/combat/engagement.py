"""Who is fighting whom. Both games count this the same way."""

from wfrp_tracker.engine.abilities.ability import Moment, Question, ask
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.places import bring_the_mount_along, gap
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Engaged


class InMelee(Moment):
    """The owner has struck a melee blow, or met one, against some foe."""


class Outnumbered(Question):
    """How many fighters the owner counts as while they are outnumbered."""

    counts_as: int = 1


def can_be_engaged(combatant: Combatant) -> bool:
    return combatant.status == "in" and UNCONSCIOUS not in combatant.conditions


def engage(scene: Scene, one: str, other: str) -> None:
    """Note that two combatants have traded melee blows in this round."""
    this_round = scene.encounter.round
    for handle, opponent in ((one, other), (other, one)):
        combatant = scene.everyone[handle]
        if combatant.engaged.get(opponent) != this_round:
            scene.change(handle, engaged={**combatant.engaged, opponent: this_round})
            trigger(InMelee(scene, handle))


def end_engagement(scene: Scene, one: str, other: str) -> None:
    """Part two combatants, who are then neither Engaged nor grappling with each other."""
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
            scene.change(
                handle, grapples=tuple(still_held for still_held in held if still_held != opponent)
            )


def mount_up(scene: Scene, rider: str, mount: str) -> None:
    scene.change(rider, mount=mount)
    belongs_to_a_pc = scene[mount].ridden_by_a_pc or scene[rider].side == "pc"
    scene.change(mount, rider=rider, ridden_by_a_pc=belongs_to_a_pc)
    bring_the_mount_along(scene, rider if scene[mount].place is None else mount)


def dismount(scene: Scene, handle: str) -> None:
    """Part a rider and their mount, given the handle of either."""
    rider = handle if scene[handle].mount else scene[handle].rider
    if rider:
        mount = scene[rider].mount
        scene.change(rider, mount="")
        scene.change(mount, rider="")
        scene.emit(Did(rider, "dismount"))


def leave_any_melee_behind(scene: Scene, handle: str, reach: int) -> None:
    """End the mover's melee with each who is now out of reach, and warn that it was not safe."""
    for other in scene[handle].engaged:
        if (gap(scene[handle], scene[other]) or 0) > reach:
            end_engagement(scene, handle, other)
            scene.warn(handle, f"walks out on {scene[other].name}, with no “retreat” or “flee”.")


def disengage(scene: Scene, handle: str) -> None:
    """End all of a combatant's Engagements."""
    for opponent in scene[handle].engaged:
        end_engagement(scene, handle, opponent)


def end_idle_engagements(scene: Scene) -> None:
    """Part each two who have let a whole round pass without a blow, unless they are grappling."""
    for handle in scene.fighting():
        for opponent, last_blow_round in scene[handle].engaged.items():
            if last_blow_round < scene.encounter.round and opponent not in scene[handle].grapples:
                end_engagement(scene, handle, opponent)
                scene.emit(Engaged(handle, (opponent,), over=True))


def head_count(scene: Scene, target: str, attacker: str = "") -> tuple[int, int]:
    """The two sides of the melee around a target: how many are against them, and how many for.

    Those for them are the target, and any other enemy whom their opponents are Engaged with.
    Abilities may make the outnumbered count as more, but only as far as even numbers.
    """
    everyone = scene.everyone
    opponents = {*everyone[target].engaged, attacker} - {""}
    own_side = {target}
    for handle in opponents:
        for other in everyone[handle].engaged:
            if other not in own_side and everyone[handle].is_enemy_of(everyone[other]):
                own_side.add(other)
    if len(opponents) <= len(own_side):
        return len(opponents), len(own_side)
    count_as = sum(ask(Outnumbered(), abilities_of(scene, handle)).counts_as for handle in own_side)
    return len(opponents), min(count_as, len(opponents))


def outnumbering(scene: Scene, target: str, attacker: str) -> int:
    """How badly the target is outnumbered: 2 at three to one, 1 at two to one, or else 0."""
    if scene.everyone[target].engaged.keys() <= {attacker}:
        return 0
    many, few = head_count(scene, target, attacker)
    return 2 if many >= 3 * few else 1 if many >= 2 * few else 0
