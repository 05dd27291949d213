"""The melee attack that carries a spell or a prayer to an unwilling target."""

from collections.abc import Callable

from wfrp_tracker.engine.abilities.attack_moments import Attack, AttackResult
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.attack import Method, resolve_attack
from wfrp_tracker.games.wfrp.rules.data import EFFORT, FISTS
from wfrp_tracker.games.wfrp.rules.magic.invoking import Invoke
from wfrp_tracker.games.wfrp.rules.opposed_tests import DieName
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.spell import Spell

# The spell's tag, and the name of both sides' dice.
TOUCH = "touch"
_DEFENCE_WORDS = frozenset({"parry", "dodge", "unopposed"})

OnTouch = Callable[[int | None], object]
"""What makes the spell take effect. It is given the Melee roll, which places any Damage."""


class Touch(Method):
    """Melee (Brawling) against Melee or Dodge. A win lands the spell, and a loss wastes it."""

    has_criticals = False
    deals_damage = False
    # A spell earns 1 Advantage at most, however many it touches.
    earns_for_winning = False
    stands_alone = False

    def __init__(self, spell: Spell, land: OnTouch) -> None:
        self.spell, self.land = spell, land
        self.dice = DieName(TOUCH, f"Touching with {spell.name}"), DieName(TOUCH, spell.name)

    def announce(self, scene: Scene, attack: Attack, hit_at: Location | None) -> None:
        # The spell logs its own hit, as it lands.
        if hit_at is None:
            super().announce(scene, attack._replace(weapon=FISTS.but(name=self.spell.name)), None)

    def on_hit(self, outcome: AttackResult) -> None:
        self.land(outcome.roll)


def needs_a_touch(scene: Scene, declared: Invoke, spell: Spell, target: str) -> bool:
    """Whether the spell works by touch, and that target will not allow it."""
    is_an_enemy = scene[target].is_enemy_of(scene[declared.who])
    return TOUCH in spell.tags and is_an_enemy and "willing" not in declared.words


def touch(scene: Scene, declared: Invoke, spell: Spell, target: str, land: OnTouch) -> bool:
    """Try to touch the target with a spell that has been cast, and return whether it landed."""
    # An earlier target may have struck the caster down.
    if not can_be_engaged(scene[declared.who]):
        return False
    # Any extra effort went on the casting Test.
    scene.mark(declared.who, EFFORT, 0)
    attack = Attack(declared.who, target, FISTS, _DEFENCE_WORDS.intersection(declared.words))
    return resolve_attack(scene, attack, Touch(spell, land))
