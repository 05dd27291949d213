"""An attack as abilities see it: before the dice, and after."""

from typing import NamedTuple

from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.rules.scene import Scene


class AttackWord(NamedTuple):
    """A word that the GM may add to an attack, such as `charge` or `dark`."""

    # What it does, for help.
    about: str
    # Two words of one group contradict each other.
    group: str = ""
    # `melee` or `ranged`, if it suits only that kind of attack.
    only: str = ""
    # A longer way to type it.
    in_full: str = ""
    # The word that it is another name for.
    same_as: str = ""
    # Whether it lets the attack name a second target.
    second_target: bool = False
    # The defence that it implies: `parry` or `dodge`.
    defence: str = ""


class Attack(NamedTuple):
    """One attacker's attack, before the dice."""

    attacker: str
    target: str
    weapon: Weapon
    # Its circumstances: the keys of its `AttackWord`s.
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
