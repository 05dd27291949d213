"""Damage on its way to a target, as abilities see it and add to it."""

from wfrp_tracker.engine.abilities.ability import Abilities, Ability, Question
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon

FIRE, POISON, MAGIC = "fire", "poison", "magic"


class Blow(Question):
    """Damage on its way to a target, which the dealer's and the target's abilities add to.

    Abilities only note what they would do. The order of the sum is fixed here: replace, add,
    multiply, limit. So it never matters which ability was asked first.

    A Critical may come with no `base`, and so with no Damage.
    """

    # Where it comes from

    # The abilities that count for it: the dealer's own, and those of the weapon.
    dealer_abilities: Abilities = ()
    # The kinds of harm that it does, such as fire.
    kinds: frozenset[str] = frozenset()
    # The attack's words, or the spell's tags.
    words: frozenset[str] = frozenset()
    # Whether the attack was a charge.
    charged = False

    # What adds to the Damage

    added: Terms = ()
    # What raises the dealer's Strength Bonus.
    strength_added: Terms = ()
    # What raises that Bonus by at least so much, counting `strength_added`.
    least_strength_added: tuple[str, int] = ("", 0)
    # What multiplies the whole Damage, and by how much.
    multiplier: tuple[str, int] = ("", 1)

    # What takes from the Damage

    past_toughness = False
    # AP that abilities add to what is worn.
    more_armour: Terms = ()
    # The AP of the pieces that fail against this blow, as negative terms.
    failed_armour: Terms = ()
    # How many of the AP that hold are metal.
    metal_armour = 0
    # How many times each AP counts, and the name of what doubled them, for the log.
    armour_factor = 1
    doubled_by = ""
    # AP that the blow ignores, as far as there are any.
    armour_ignored: Terms = ()
    # What abilities take off besides Toughness and armour, as negative terms.
    soaked: Terms = ()

    # How it ends

    # Whether something, such as a Ward, has stopped it altogether.
    cancelled = False
    # What it cost the target, once it has landed.
    wounds_lost = 0

    # In WFRP only

    # The attack roll. It is None if only an SL was called out.
    roll: int | None = None
    # Whether an ability needed the attack roll and there was none, so that the GM is told.
    lacked_attack_roll = False
    # The SL that add to the Damage, with their label.
    sl: tuple[str, int] | None = None
    # Whether the target tried to parry.
    parried = False
    # The name of the quality that ignores all AP that are not metal, and 1 of the metal.
    pierced_by = ""
    # Whether it costs at least 1 Wound, however much is taken off.
    costs_a_wound_at_least = True
    # Whether it costs no Wounds at all, and does only what its qualities do.
    is_harmless = False
    # Wounds on top, which nothing reduces.
    extra_wounds: Terms = ()

    # In Dark Heresy only

    # The attack's degrees of success.
    degrees = 0
    # Whether it lands on the one at whom it was aimed, and not on another in its Blast.
    is_direct = True
    # More damage dice, which all count.
    extra_dice = 0
    # More damage dice, for which as many of the lowest are dropped.
    spare_dice = 0
    # The AP of the cover that the target is behind.
    cover = 0
    # The AP that count only once although the rest are doubled, as Primitive armour's do.
    ap_not_doubled = 0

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
        self.scene = scene
        self.target = target
        self.location = location
        # The Damage before SL and abilities.
        self.base = base
        # The dealer's handle. It is empty for a fall, say.
        self.by = by
        self.weapon = weapon
        self.melee = bool(weapon and not weapon.ranged)
        self.critical = critical
        self.past_armour = past_armour

    def has(self, kind: type) -> bool:
        """Whether the dealer or the weapon has an ability of that class."""
        return any(isinstance(ability, kind) for ability in self.dealer_abilities)

    def attack_roll(self) -> int | None:
        """The attack roll, for an ability that depends on it. Its absence is noted."""
        self.lacked_attack_roll = self.roll is None and bool(self.by)
        return self.roll

    def units_die(self) -> int | None:
        """The last digit of the attack roll, with 0 as 10."""
        roll = self.attack_roll()
        if roll is None:
            return None
        return roll % 10 or 10

    def raise_sl(self, source: Ability, sl: int) -> None:
        """Count so many SL towards the Damage, if that is more than it has."""
        if self.sl and sl > self.sl[1]:
            self.sl = source.name, sl

    def add(self, source: Ability, points: int) -> None:
        """Add to the Damage."""
        self.added += ((source.name, points),)

    def add_strength(self, source: Ability, points: int, *, at_least: bool = False) -> None:
        """Raise the dealer's Strength Bonus, if the Damage has it in.

        With `at_least`, whatever else raises it counts towards these points.
        """
        if self.melee or (self.weapon and self.weapon.plus_sb):
            if at_least:
                self.least_strength_added = source.name, points
            else:
                self.strength_added += ((source.name, points),)

    def add_armour(self, source: Ability, points: int) -> None:
        self.more_armour += ((source.name, points),)

    def double_armour(self, source: Ability, *, except_ap: int = 0) -> None:
        """Make AP count double, but for `except_ap` of them that nothing else doubles."""
        if not self.doubled_by or except_ap <= self.ap_not_doubled:
            self.armour_factor, self.doubled_by, self.ap_not_doubled = 2, source.name, except_ap

    def ignore_armour(self, source: Ability, points: int) -> None:
        self.armour_ignored += ((source.name, points),)

    def soak(self, source: Ability, points: int) -> None:
        """Take points off the Damage that are neither Toughness nor armour."""
        self.soaked += ((source.name, -points),)

    @property
    def damage(self) -> Terms:
        """The sum of the Damage, before Toughness and armour."""
        terms = self.base
        if self.sl:
            terms += (self.sl,)
        terms += self.added + self.strength_added
        name, least = self.least_strength_added
        if name and (shortfall := least - sum_of(self.strength_added)) > 0:
            terms += ((name, shortfall),)
        name, times = self.multiplier
        if name:
            terms += ((f"{name} (×{times})", (times - 1) * sum_of(terms)),)
        return terms

    def reduction(self, worn: Terms) -> Terms:
        """What cover, the `worn` armour and abilities take off the Damage, as negative terms."""
        terms = self._cover_and_armour(worn)
        ap_left = -sum_of(terms)
        if ap_left <= 0:
            return self.soaked
        ignoring = self.armour_ignored
        if self.pierced_by:
            not_metal = max(0, ap_left - self.metal_armour * self.armour_factor)
            ignoring = ((self.pierced_by, not_metal + 1), *ignoring)
        for name, points in ignoring:
            if ignored := min(points, ap_left):
                terms.append((name, ignored))
                ap_left -= ignored
        return (*terms, *self.soaked)

    def _cover_and_armour(self, worn: Terms) -> list[tuple[str, int]]:
        """The AP that stand in the blow's way, before any are ignored."""
        terms = [("cover", -self.cover)] if self.cover else []
        armour = () if self.past_armour else worn + self.more_armour + self.failed_armour
        doubling = f" (×2, {self.doubled_by})" if self.doubled_by else ""
        terms += [(name + doubling, -points * self.armour_factor) for name, points in armour]
        if self.ap_not_doubled and armour:
            terms.append(("not doubled", self.ap_not_doubled))
        return terms
