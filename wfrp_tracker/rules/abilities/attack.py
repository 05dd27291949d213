"""An attack as abilities see it: before the dice, and after."""

from typing import NamedTuple

from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.rules.scene import Scene


class AttackWord(NamedTuple):
    """Two words of one `group` contradict each other. `only` is `melee` or `ranged`.

    One may mean a `defence`: `parry` or `dodge`.
    """

    about: str
    group: str = ""
    only: str = ""
    in_full: str = ""
    same_as: str = ""
    second_target: bool = False
    defence: str = ""


class Attack(NamedTuple):
    """One attacker's, as it is made. `opposed` is whether the GM gave a die for the defence.

    `in_a_mob`, a defence that the GM asked for may have become impossible, and is then left out.
    A free attack is `granted` by an ability. The second of two weapons has its `roll` already.
    One that only `seizes` deals no Damage.
    """

    attacker: str
    target: str
    weapon: Weapon
    words: frozenset[str] = frozenset()
    modifiers: Terms = ()
    called: Location | None = None
    at: Location | None = None
    also: tuple[str, ...] = ()
    opposed: bool = False
    in_a_mob: bool = False
    was_engaged: bool = False
    granted: str = ""
    roll: int | None = None
    seizes: bool = False

    @property
    def charges(self) -> bool:
        return "charge" in self.words and not self.was_engaged


class AttackResult(NamedTuple):
    """How an attack went. `sl` is the attacker's, net of any `defence`: `parry` or `dodge`.

    `others` were in its area.
    """

    scene: Scene
    attack: Attack
    hit: bool
    winner: str
    sl: int
    roll: int | None
    defence: str = ""
    wounds_lost: int = 0
    critical: bool = False
    others: tuple[str, ...] = ()
