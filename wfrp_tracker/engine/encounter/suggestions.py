"""How the fight stands, for a screen that suggests what to do next."""

from collections.abc import Iterable, Sequence

from wfrp_tracker.engine.amend import answers_a_roll
from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.encounter.pending import Pending, provisional_step, round_end_tests
from wfrp_tracker.engine.encounter.replay import DROPPED, only_passes_the_turn
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import StatusChanged
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.step import Step

_STEPS_OPEN_TO_SECOND_THOUGHTS = 3


def likeliest_target(scene: Scene, attacker: Combatant) -> Combatant | None:
    """The attacker's likeliest enemy: one who is standing, Engaged, last attacked, nearest."""
    is_down, everyone = scene.rules.play.is_down, scene.encounter.in_order
    return min(
        (other for other in everyone if other.status == "in" and other.is_enemy_of(attacker)),
        key=lambda enemy: (
            is_down(enemy),
            bool(enemy.rider) and enemy.handle != attacker.last_target,
            enemy.handle not in attacker.engaged,
            enemy.handle != attacker.last_target,
            enemy.secret,
            enemy.place is None,
            gap(attacker, enemy) or 0,
        ),
        default=None,
    )


def targets_in_order(scene: Scene, actor: Combatant) -> list[Combatant]:
    """Everyone in the fight as the actor thinks of them: enemies first, and near before far."""
    is_down = scene.rules.play.is_down
    return sorted(
        map(scene.__getitem__, scene.fighting()),
        key=lambda other: (
            not other.is_enemy_of(actor),
            is_down(other),
            other.handle not in actor.engaged,
            gap(actor, other) or 0,
        ),
    )


def likeliest_to_help(friends: Iterable[Combatant], spell: Spell) -> Combatant | None:
    """Whom a spell helps most: the worst hurt if it heals, and else one in the thick of it."""
    if "heal" in spell.tags:
        return max(friends, key=share_of_wounds_lost, default=None)

    def has_it(friend: Combatant) -> bool:
        return any(effect.text == spell.name for effect in friend.effects)

    return min(friends, key=lambda friend: (has_it(friend), -len(friend.engaged)), default=None)


def share_of_wounds_lost(combatant: Combatant) -> float:
    return combatant.lost / (combatant.profile.max_wounds or combatant.lost or 1)


def is_decided(scene: Scene) -> bool:
    """Whether one side has nobody left standing."""
    is_down, everyone = scene.rules.play.is_down, scene.everyone.values()
    standing = {
        combatant.side == "foe"
        for combatant in everyone
        if combatant.arrives or not is_down(combatant)
    }
    return standing < {combatant.side == "foe" for combatant in everyone}


def is_a_rout(scene: Scene) -> bool:
    """Whether foes still stand, and every one of them is running away."""
    play, foes = scene.rules.play, [each for each in scene.everyone.values() if each.side == "foe"]
    standing = [foe for foe in foes if foe.arrives or not play.is_down(foe)]
    return bool(standing) and all(play.is_fleeing(scene, foe.handle) for foe in standing)


def open_to_second_thoughts(
    scene: Scene, steps: Sequence[Step], pending: Pending | None
) -> Step | None:
    """The step that a PC could still spend a point on: the open sheet, or the last exchange."""
    if pending and pending.mend:
        return None
    if pending:
        return provisional_step(pending.awaiting.scene.events, pending.command.amendments)
    if scene.encounter.answers:
        return provisional_step(round_end_tests(scene))
    for step in reversed(steps[-_STEPS_OPEN_TO_SECOND_THOUGHTS:]):
        if step.verb == DROPPED or answers_a_roll(step):
            continue
        if not only_passes_the_turn(step) or any(
            isinstance(event, StatusChanged) for event in step.events
        ):
            return step
    return None
