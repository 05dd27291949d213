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
# The layers of armour, from the skin outward. Quick armour is worn with no other.
Layer = Literal["", "soft", "mail", "rigid", "quick"]
LAYERS: tuple[Layer, ...] = ("soft", "mail", "rigid", "quick")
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
    # The counter that each shot takes 1 from, such as `bolts`, if its shots are counted.
    ammunition: Text = ""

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
        ammo = self.ammunition and f"ammo={self.ammunition}"
        tags = filter(None, ("ranged" if self.ranged else "", self.group, *qualities, skill, ammo))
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
    # Of the pieces of one layer at a location, only the best counts. One with no layer always does.
    layer: Layer = ""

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
        tags = filter(
            None, ("metal" if self.metal else "", *qualities, self.layer and f"layer={self.layer}")
        )
        return ":".join((self.name, str(self.points), self.where, *tags))


class Gear(Value):
    """Things to be handed over, each with its figures."""

    weapons: tuple[Weapon, ...] = ()
    pieces: tuple[ArmourPiece, ...] = ()
    # How many there are of each kind of ammunition, by the name of its counter.
    counts: dict[Text, int] = field(default_factory=dict)
    # The names that stand for nothing that is known.
    unknown: tuple[Text, ...] = ()

    def plus(self, other: "Gear") -> "Gear":
        counts = {name: self.counts.get(name, 0) + count for name, count in other.counts.items()}
        weapons, pieces = self.weapons + other.weapons, self.pieces + other.pieces
        return Gear(weapons, pieces, self.counts | counts, self.unknown + other.unknown)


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
        bare = max(least, self.armour.get(location, 0))
        return bare + sum(piece.points for piece in self.pieces_at(location))

    def pieces_at(self, location: Location) -> tuple[ArmourPiece, ...]:
        """The pieces that can be worn together at a location, from the skin outward."""
        here = [piece for piece in self.pieces if location in piece.covers]
        best = {piece.layer: piece for piece in sorted(here, key=lambda piece: piece.points)}
        layered = [best[layer] for layer in LAYERS if layer in best and layer != "quick"]
        if "quick" in best and best["quick"].points > sum(piece.points for piece in layered):
            layered = [best["quick"]]
        return *(piece for piece in here if not piece.layer), *layered

    def flat_damage(self, weapon: Weapon) -> int | None:
        """The flat part of a weapon's Damage, with any SB added. None if either is unknown."""
        strength = self.bonus("s") if weapon.plus_sb else 0
        return None if weapon.damage is None or strength is None else weapon.damage + strength

    @property
    def trait_names(self) -> list[str]:
        """Each trait with its level, such as `Fear 2`."""
        return [name if n is None else f"{name} {n}" for name, n in self.traits.items()]
