"""Damage on its way to a target, as abilities see it and add to it."""

from wfrp_tracker.engine.abilities.ability import Abilities, Ability, Question
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon

FIRE, POISON, MAGIC = "fire", "poison", "magic"


class Blow(Question):
    """Damage on its way to a target. A Critical may come with no `base`, and so no Damage.

    Abilities only note what they would do. The order of the sum is fixed here: replace, add,
    multiply, limit. So it never matters which ability was asked first.
    """

    # What the dealer brings to it, and so what kinds of harm it is, such as fire.
    dealer_abilities: Abilities = ()
    kinds: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    # Pieces of armour that fail against it; and how much of the rest is metal.
    failed_armour: Terms = ()
    metal_armour = 0
    pierced_by = ""
    past_toughness = False
    # In Dark Heresy: the attack's degrees, more damage dice, the AP of any cover, and those of the
    # armour that are not doubled.
    degrees = extra_dice = cover = ap_not_doubled = 0
    # Wounds on top, which nothing reduces.
    extra_wounds: Terms = ()
    # What raises the dealer's SB, and what lifts it by so much unless those have already.
    stronger: Terms = ()
    lifted: tuple[str, int] = ("", 0)

    def __init__(
        self,
        scene: Scene,
        target: str,
        location: Location,
        base: Terms = (),
        *,
        by: str = "",
        weapon: Weapon | None = None,
        critical: bool = False,
        past_armour: bool = False,
    ) -> None:
        self.scene, self.target, self.location, self.base = scene, target, location, base
        self.by, self.weapon, self.critical, self.past_armour = by, weapon, critical, past_armour
        self.melee = bool(weapon and not weapon.ranged)
        # Of the attack that it comes from. `roll` is None if only an SL was called out.
        self.roll: int | None = None
        self.sl: tuple[str, int] | None = None
        self.charged = self.parried = False
        self.added: Terms = ()
        self.multiplier: tuple[str, int] = ("", 1)
        self.spare_dice = 0
        self.more_armour: Terms = ()
        self.armour_factor, self.doubled_by = 1, ""
        self.armour_ignored: Terms = ()
        self.soaked: Terms = ()
        self.has_a_minimum = True
        self.lacked_attack_roll = self.cancelled = False
        self.wounds_lost = 0

    def has(self, kind: type) -> bool:
        return any(isinstance(each, kind) for each in self.dealer_abilities)

    def attack_roll(self) -> int | None:
        self.lacked_attack_roll = self.roll is None and bool(self.by)
        return self.roll

    def units_die(self) -> int | None:
        """Of the attack roll, with 0 as 10."""
        return None if (roll := self.attack_roll()) is None else roll % 10 or 10

    def raise_sl(self, source: Ability, sl: int) -> None:
        if self.sl and sl > self.sl[1]:
            self.sl = source.name, sl

    def add(self, source: Ability, points: int) -> None:
        self.added += ((source.name, points),)

    def add_strength(self, source: Ability, points: int, *, at_least: bool = False) -> None:
        if self.melee or (self.weapon and self.weapon.plus_sb):
            if at_least:
                self.lifted = source.name, points
            else:
                self.stronger += ((source.name, points),)

    def add_armour(self, source: Ability, points: int) -> None:
        self.more_armour += ((source.name, points),)

    def ignore_armour(self, source: Ability, points: int) -> None:
        self.armour_ignored += ((source.name, points),)

    def soak(self, source: Ability, points: int) -> None:
        self.soaked += ((source.name, -points),)

    @property
    def damage(self) -> Terms:
        """Before Toughness and armour."""
        added = self.added + self.stronger
        if self.lifted[0] and (short := self.lifted[1] - sum_of(self.stronger)) > 0:
            added += ((self.lifted[0], short),)
        terms = (*self.base, self.sl, *added) if self.sl else self.base + added
        name, multiplier = self.multiplier
        return (
            (*terms, (f"{name} (×{multiplier})", (multiplier - 1) * sum_of(terms)))
            if name
            else terms
        )

    def reduction(self, worn: Terms) -> Terms:
        """What armour and abilities take off."""
        pieces = () if self.past_armour else worn + self.more_armour + self.failed_armour
        why = f" (×2, {self.doubled_by})" if self.doubled_by else ""
        terms = [(name + why, -points * self.armour_factor) for name, points in pieces]
        if self.ap_not_doubled and pieces:
            terms.append(("not doubled", self.ap_not_doubled))
        if self.cover:
            terms.insert(0, ("cover", -self.cover))
        if (left := -sum_of(terms)) <= 0:
            return self.soaked
        piercing = (self.pierced_by, max(0, left - self.metal_armour * self.armour_factor) + 1)
        for name, points in (
            (piercing, *self.armour_ignored) if self.pierced_by else self.armour_ignored
        ):
            if ignored := min(points, left):
                terms.append((name, ignored))
                left -= ignored
        return (*terms, *self.soaked)
