"""A stat block: what a combatant brings to any fight."""

import re
from dataclasses import field
from typing import Annotated, Literal

from pydantic import Field

from wfrp_tracker.model.refusal import MAX_DICE, MAX_STACKS
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import Text, signed
from wfrp_tracker.model.value import Value

Side = Literal["pc", "ally", "foe"]
Location = Literal["head", "body", "left arm", "right arm", "left leg", "right leg"]
LOCATIONS: tuple[Location, ...] = ("head", "body", "left arm", "right arm", "left leg", "right leg")
SIZES = ("tiny", "little", "small", "average", "large", "enormous", "monstrous")
Size = Literal["tiny", "little", "small", "average", "large", "enormous", "monstrous"]
_SHOOTS = r"(?i)(?<!\bel)bow\b|pistol|\bsling|gun\b|rifle|blunderbuss|javelin|\bthrow|breath"


class Weapon(Value):
    name: Text
    damage: int | None = None
    dice: Annotated[int, Field(ge=0, le=MAX_DICE)] = 0
    sides: Annotated[int, Field(ge=1)] = 10
    plus_sb: bool = False
    ranged: bool = False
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
        parts = ([f"{self.dice}d{self.sides}"] if self.dice else []) + (
            ["SB"] if self.plus_sb else []
        )
        if not parts:
            return str(self.damage)
        return "+".join(parts) + (signed(self.damage).replace("−", "-") if self.damage else "")

    @property
    def as_typed(self) -> str:
        qualities = (f"{name}{'' if n is None else n}" for name, n in self.qualities.items())
        skill = self.skill and f"skill={self.skill}"
        tags = filter(None, ("ranged" if self.ranged else "", self.group, *qualities, skill))
        return ":".join((self.name, self.formula, *tags)).rstrip(":")

    @property
    def sounds_ranged(self) -> bool:
        return bool(re.search(_SHOOTS, self.name))


class ArmourPiece(Value):
    """Of armour. Its `qualities` are as a weapon's."""

    name: Text
    points: Annotated[int, Field(ge=0)]
    covers: tuple[Location, ...]
    metal: bool = False
    qualities: dict[Text, int | None] = field(default_factory=dict)

    @property
    def where(self) -> str:
        """As it is typed: `all`, or such as `body+arms`."""
        words = " ".join(self.covers).replace("left arm right arm", "arms")
        words = words.replace("left leg right leg", "legs").replace("left ", "l")
        return "all" if self.covers == LOCATIONS else words.replace("right ", "r").replace(" ", "+")

    @property
    def as_typed(self) -> str:
        qualities = (f"{name}{'' if n is None else n}" for name, n in self.qualities.items())
        tags = filter(None, ("metal" if self.metal else "", *qualities))
        return ":".join((self.name, str(self.points), self.where, *tags))


class Profile(Value):
    """A number that nobody has given is absent, or None."""

    name: Text
    game: Text = "wfrp"
    side: Side = "foe"
    minion: bool = False
    characteristics: dict[Text, int] = field(default_factory=dict)
    movement: int | None = None
    move_rates: tuple[int, int, int, int] | None = None
    max_wounds: Annotated[int, Field(ge=0)] | None = None
    size: Size = "average"
    armour: dict[Location, int] = field(default_factory=dict)
    # Worn on top of that.
    pieces: tuple[ArmourPiece, ...] = ()
    skills: dict[Text, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    # Talents too, each with its level if it has one. A detail is in the name: `Venom (Hard)`.
    traits: dict[Text, int | None] = field(default_factory=dict)
    spells: tuple[Spell, ...] = ()
    # Fate, Fortune and the like, when full.
    points: dict[Text, int] = field(default_factory=dict)
    notes: tuple[Text, ...] = ()
    # It joins a fight with these four. Once it has joined, they are the combatant's.
    conditions: dict[Text, Annotated[int, Field(ge=1, le=MAX_STACKS)]] = field(default_factory=dict)
    counters: dict[Text, Annotated[int, Field(ge=1)]] = field(default_factory=dict)
    secret: bool = False
    alias: Text = ""

    def bonus(self, characteristic: str) -> int | None:
        """As printed. In a fight, ask `stats_of`."""
        score = self.characteristics.get(characteristic)
        return None if score is None else score // 10

    def points_at(self, location: Location, least: int = 0) -> int:
        """Its bare AP, which are that many at `least`, and its pieces on top."""
        points = max(least, self.armour.get(location, 0))
        for piece in self.pieces:
            points += piece.points if location in piece.covers else 0
        return points

    def flat_damage(self, weapon: Weapon) -> int | None:
        """The weapon's number with SB added in, where both are known."""
        strength = self.bonus("s") if weapon.plus_sb else 0
        return None if weapon.damage is None or strength is None else weapon.damage + strength

    @property
    def trait_names(self) -> list[str]:
        return [name if n is None else f"{name} {n}" for name, n in self.traits.items()]
