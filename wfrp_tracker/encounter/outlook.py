"""How the fight stands, for a screen that suggests what comes next."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules.registry import rules_of
from wfrp_tracker.rules.scene import Scene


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
