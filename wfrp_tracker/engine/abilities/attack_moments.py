"""An attack as abilities see it, the moments before and after it, and tags for weapons."""

from typing import NamedTuple

from wfrp_tracker.engine.abilities.ability import Moment, Tag
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Location, Weapon


class Attack(NamedTuple):
    """One attacker's attack, before the dice."""

    attacker: str
    target: str
    weapon: Weapon
    # The words on its line, such as `charge` or `dark`. Each is an `AttackWord`.
    words: frozenset[str] = frozenset()
    # What the GM adds to the attacker's Test.
    modifiers: Terms = ()
    # The location of a called shot.
    called: Location | None = None
    # Where the GM says that it lands, whatever the dice show.
    at: Location | None = None
    # Any further targets.
    also: tuple[str, ...] = ()
    # Whether the GM gave a die for the defence.
    opposed: bool = False
    # Whether it is one of several on one line. A defence that the GM asked for is then left out,
    # and not refused, if an earlier blow has made it impossible.
    in_a_mob: bool = False
    # Whether the attacker was Engaged before the line began.
    was_engaged: bool = False
    # The name of the ability that makes it a free attack.
    granted: str = ""
    # The attack roll, if it is fixed beforehand, as for the second of two weapons.
    roll: int | None = None
    # Whether it only takes hold, and deals no Damage (Dark Heresy).
    seizes: bool = False
    # Whether the attacker may be among its targets, as when they stand in their own Blast.
    may_hit_its_user: bool = False

    @property
    def targets(self) -> tuple[str, ...]:
        """Everyone who is attacked, each once."""
        return tuple(dict.fromkeys((self.target, *self.also)))

    @property
    def charges(self) -> bool:
        """Whether it counts as a charge, which nobody can make while Engaged."""
        return "charge" in self.words and not self.was_engaged


class AttackResult(NamedTuple):
    """How an attack went."""

    scene: Scene
    attack: Attack
    hit: bool
    # The winner's handle, which is empty if nobody won.
    winner: str
    # The attacker's SL, net of any defence.
    sl: int
    # The attacker's die. It is None if only an SL was called out.
    roll: int | None
    # `parry` or `dodge`, if the target defended.
    defence: str = ""
    # The Wounds that the weapon's blow cost the target.
    wounds_lost: int = 0
    critical: bool = False
    # The others who were in its Blast.
    others: tuple[str, ...] = ()


class BeforeAttacking(Moment):
    """The owner has paid for an attack, and is about to roll it."""

    attack: Attack


class AfterAttacking(Moment):
    """The owner's attack is over, hit or miss."""

    outcome: AttackResult


class AfterDefending(Moment):
    """An attack on the owner is over. In Dark Heresy, only a passed Parry counts."""

    outcome: AttackResult


class CoversAnArea(Tag):
    """One attack with the weapon may have several targets: by default, all within its rating."""

    def ends(self, scene: Scene, attack: Attack, start: int, aim: int) -> tuple[int, int]:
        """The lowest and the highest place that it covers, when aimed from one place at another."""
        radius = self.rating or 0
        return aim - radius, aim + radius

    def can_catch_its_user(self, weapon: Weapon) -> bool:
        return False


class Engulfs(CoversAnArea):
    """The weapon's area is avoided by each target's own Test, as Breath and a Flame are."""

    def reach(self, scene: Scene, owner: str, weapon: Weapon) -> int | None:
        """The furthest that it can be aimed, if that is known. It has no range bands."""
        return weapon.qualities.get("range")


class ShootsWhileEngaged(Tag):
    """The weapon may shoot while its user is in melee."""


class OnlyOnRangedWeapons(Tag):
    """A weapon with this quality is a ranged one, even if its line does not say so."""
