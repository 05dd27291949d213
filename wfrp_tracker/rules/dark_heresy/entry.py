"""What only Dark Heresy's rules ask of an ability, and its registry."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar, Literal

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.hooks import abilities_of
from wfrp_tracker.rules.abilities.registry import Registry
from wfrp_tracker.rules.amounts import EXTRA
from wfrp_tracker.rules.rows import AVOID
from wfrp_tracker.rules.scene import Scene

ABILITIES = Registry("dh", {EXTRA: 10, AVOID: 100}, armour_adds_up=False)
quality = partial(ABILITIES.entry, "quality")
trait = partial(ABILITIES.entry, "trait")
talent = partial(ABILITIES.entry, "talent")
stance = partial(ABILITIES.entry, "stance")


class Entry(Ability):
    # As an action: how long it takes.
    length: ClassVar[Literal["", "half", "full"]] = ""
    may_be_repeated = False
    # As a quality.
    damage_type: ClassVar[str] = ""
    jams_from: ClassVar[int] = 100
    cannot_be_parried = cannot_parry = does_without_damage = is_thrown = is_heavy = False
    # As a stance.
    ends_with_an_action = ends_with_a_reaction = False
    # Other plain facts. It `rerolls` a failure of the Test that is about that.
    another_reaction = rerolls = ""
    most_half_actions, agility_bonuses_for_initiative = 2, 1
    halves_critical_damage = halves_movement = bleeds_slowly = wields_two = False
    is_a_psy_rating = False

    def why_not_fire(self, scene: Scene, owner: Combatant, weapon: Weapon) -> str:
        return ""

    def more_hits(self, attack: Attack, degrees: int) -> int:
        return 0

    def more_power(self) -> int:
        return 0

    # Acting hooks
    def more_critical_damage(self, blow: Blow) -> int:
        return 0

    def misfires(self, scene: Scene, attack: Attack) -> bool:
        """On a roll that would jam it. True if that takes the place of the jam."""
        return False


def entries(abilities: Iterable[object]) -> list[Entry]:
    return [each for each in abilities if isinstance(each, Entry)]


def entries_of(scene: Scene, handle: str) -> list[Entry]:
    abilities = abilities_of(scene, handle)
    return entries(abilities) if abilities else []
