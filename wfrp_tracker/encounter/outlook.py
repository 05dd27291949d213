"""How the fight stands, for a screen that suggests what comes next."""

from collections.abc import Sequence

from wfrp_tracker.encounter.consequences import DROPPED
from wfrp_tracker.encounter.pending import Pending, provisional_step
from wfrp_tracker.encounter.replay import is_plain_turn
from wfrp_tracker.encounter.sheet import sheet_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import StatusChanged, Tested
from wfrp_tracker.model.step import Step
from wfrp_tracker.rules.amend import answers_a_roll
from wfrp_tracker.rules.registry import rules_of
from wfrp_tracker.rules.scene import Scene

_STEPS_TO_SPEAK_UP = 3


def likeliest_target(scene: Scene, attacker: Combatant) -> Combatant | None:
    is_down, everyone = rules_of(scene).play.is_down, scene.encounter.in_order
    return min(
        (each for each in everyone if each.status == "in" and each.is_enemy_of(attacker)),
        key=lambda c: (
            is_down(c),
            bool(c.rider) and c.handle != attacker.last_target,
            c.handle not in attacker.engaged,
            c.handle != attacker.last_target,
            c.secret,
        ),
        default=None,
    )


def is_decided(scene: Scene) -> bool:
    """Whether one side has nobody left standing."""
    is_down, everyone = rules_of(scene).play.is_down, scene.everyone.values()
    standing = {each.side == "foe" for each in everyone if each.arrives or not is_down(each)}
    return standing < {each.side == "foe" for each in everyone}


def open_to_second_thoughts(
    scene: Scene, steps: Sequence[Step], pending: Pending | None
) -> Step | None:
    """The sheet if it has a Test, and else the last exchange."""
    if pending:
        return provisional_step(pending.awaiting.scene.events, pending.command.amendments)
    if scene.encounter.answers:
        return provisional_step([e for e in sheet_of(scene).events if isinstance(e, Tested)])
    for step in reversed(steps[-_STEPS_TO_SPEAK_UP:]):
        if step.verb == DROPPED or answers_a_roll(step):
            continue
        if not is_plain_turn(step) or any(isinstance(e, StatusChanged) for e in step.events):
            return step
    return None
