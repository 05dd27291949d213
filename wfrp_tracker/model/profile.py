"""A stat block: what a combatant brings to any fight."""

import re
from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from wfrp_tracker.model.refusal import MAX_DICE, MAX_STACKS
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value

Side = Literal["pc", "ally", "foe"]
Location = Literal["head", "body", "left arm", "right arm", "left leg", "right leg"]
LOCATIONS: tuple[Location, ...] = ("head", "body", "left arm", "right arm", "left leg", "right leg")
SIZES = ("tiny", "little", "small", "average", "large", "enormous", "monstrous")
Size = Literal["tiny", "little", "small", "average", "large", "enormous", "monstrous"]
# Words that mark a weapon's name as that of a ranged one. An elbow is no bow.
_RANGED_NAMES = r"(?i)(?<!\bel)bow\b|pistol|\bsling|gun\b|rifle|blunderbuss|javelin|\bthrow|breath"


class Weapon(Value):
    """A weapon, or a natural one such as a bite."""

    name: Text
    # The flat part of its Damage. None if it is not known.
    damage: int | None = None
    # How many dice it adds to that, and of how many sides.
    dice: Annotated[int, Field(ge=0, le=MAX_DICE)] = 0
    sides: Annotated[int, Field(ge=1)] = 10
    # Whether it adds the wielder's Strength Bonus.
    plus_sb: bool = False
    ranged: bool = False
    # Its Weapon Group, which gives the skill that it is used with.
    group: Text = ""
    # In lower case, each with its rating if it has one. Range and rate of fire are here too.
    qualities: dict[Text, int | None] = field(default_factory=dict)
    # What it is used with, if not its group's skill: any skill, or a characteristic's key.
    skill: Text = ""

    @property
    def formula(self) -> str:
        """The damage as it is typed: `8`, `SB+4` or `1d10+3`. Empty if unknown."""
        if self.damage is None:
            return ""
        parts = [f"{self.dice}d{self.sides}"] if self.dice else []
        if self.plus_sb:
            parts.append("SB")
        if not parts:
            return str(self.damage)
        return "+".join(parts) + (f"{self.damage:+}" if self.damage else "")

    @property
    def as_typed(self) -> str:
        """The weapon as a line gives it, such as `Bow:SB+3:ranged`."""
        qualities = _qualities_as_typed(self.qualities)
        skill = self.skill and f"skill={self.skill}"
        tags = filter(None, ("ranged" if self.ranged else "", self.group, *qualities, skill))
        return ":".join((self.name, self.formula, *tags)).rstrip(":")

    @property
    def sounds_ranged(self) -> bool:
        """Whether its name is like that of a ranged weapon."""
        return bool(re.search(_RANGED_NAMES, self.name))


class ArmourPiece(Value):
    """One piece of armour, such as a mail coat."""

    name: Text
    # The AP that it gives each location that it covers.
    points: Annotated[int, Field(ge=0)]
    covers: tuple[Location, ...]
    metal: bool = False
    # In lower case, each with its rating if it has one.
    qualities: dict[Text, int | None] = field(default_factory=dict)

    @property
    def where(self) -> str:
        """The locations that it covers, as they are typed: `all`, or such as `body+arms`."""
        if self.covers == LOCATIONS:
            return "all"
        words = " ".join(self.covers)
        words = words.replace("left arm right arm", "arms").replace("left leg right leg", "legs")
        return words.replace("left ", "l").replace("right ", "r").replace(" ", "+")

    @property
    def as_typed(self) -> str:
        """The piece as a line gives it, such as `Mail:2:body+arms:metal`."""
        qualities = _qualities_as_typed(self.qualities)
        tags = filter(None, ("metal" if self.metal else "", *qualities))
        return ":".join((self.name, str(self.points), self.where, *tags))


def _qualities_as_typed(qualities: dict[str, int | None]) -> list[str]:
    """Each quality with its rating joined on, such as `blast3`."""
    return [name if rating is None else f"{name}{rating}" for name, rating in qualities.items()]


class Profile(Value):
    """A stat block. A number that nobody has given is absent, or None."""

    name: Text
    game: Text = "wfrp"
    side: Side = "foe"
    # Whether they are too minor for Critical Wounds, and simply die.
    minion: bool = False
    # By key, such as `ws`.
    characteristics: dict[Text, int] = field(default_factory=dict)
    movement: int | None = None
    # Dark Heresy's Half Move, Full Move, Charge and Run, where the stat block prints them.
    move_rates: tuple[int, int, int, int] | None = None
    max_wounds: Annotated[int, Field(ge=0)] | None = None
    size: Size = "average"
    # The AP at each location that belong to no piece.
    armour: dict[Location, int] = field(default_factory=dict)
    # Worn on top of `armour`.
    pieces: tuple[ArmourPiece, ...] = ()
    # By name, each skill's total.
    skills: dict[Text, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    # Traits and talents, each with any level. A detail is in the name: `Venom (Hard)`.
    traits: dict[Text, int | None] = field(default_factory=dict)
    spells: tuple[Spell, ...] = ()
    # Fate, Fortune and the like, when full.
    points: dict[Text, int] = field(default_factory=dict)
    notes: tuple[Text, ...] = ()
    # A combatant starts with these last four, and from then on has their own.
    conditions: dict[Text, Annotated[int, Field(ge=1, le=MAX_STACKS)]] = field(default_factory=dict)
    counters: dict[Text, Annotated[int, Field(ge=1)]] = field(default_factory=dict)
    secret: bool = False
    alias: Text = ""

    def bonus(self, characteristic: str) -> int | None:
        """A characteristic's Bonus, as printed. For its value in a fight, ask `stats_of`."""
        score = self.characteristics.get(characteristic)
        return None if score is None else score // 10

    def points_at(self, location: Location, least: int = 0) -> int:
        """The AP at a location: those of `armour`, raised to `least`, and each piece on top."""
        points = max(least, self.armour.get(location, 0))
        for piece in self.pieces:
            points += piece.points if location in piece.covers else 0
        return points

    def flat_damage(self, weapon: Weapon) -> int | None:
        """The flat part of a weapon's Damage, with any SB added. None if either is unknown."""
        strength = self.bonus("s") if weapon.plus_sb else 0
        return None if weapon.damage is None or strength is None else weapon.damage + strength

    @property
    def trait_names(self) -> list[str]:
        """Each trait with its level, such as `Fear 2`."""
        return [name if n is None else f"{name} {n}" for name, n in self.traits.items()]
