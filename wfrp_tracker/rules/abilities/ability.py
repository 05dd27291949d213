"""An ability, its hooks, and the Tests and blows that they are given."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple, Protocol

from wfrp_tracker.model.encounter import Changes, Combatant
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.scene import Scene

Kind = Literal["trait", "talent", "quality", "stance", "effect"]
State = Literal["applied", "included", "reminder", "noncombat", "unknown"]
COUNTED: tuple[State, ...] = ("applied", "included")
Role = Literal["", "attack", "parry", "dodge"]


class Named(Protocol):
    name: str


class AttackWord(NamedTuple):
    """Two words of one `group` contradict each other. `only` is `melee` or `ranged`."""

    about: str
    group: str = ""
    only: str = ""
    in_full: str = ""
    same_as: str = ""


class Test:
    """A Test before its die. `weapon` is the attack's, whichever side this is."""

    def __init__(
        self,
        scene: Scene,
        who: str,
        skill: str,
        abilities: Sequence["Ability"],
        role: Role = "",
        weapon: Weapon | None = None,
    ) -> None:
        self.scene, self.who, self.skill, self.abilities = scene, who, skill, abilities
        self.role, self.weapon = role, weapon
        self.attacking, self.defending = role == "attack", role in ("parry", "dodge")
        self.shooting = self.attacking and bool(weapon and weapon.ranged)
        self.situation: Terms = ()
        self.beyond_limits: Terms = ()
        self.sl: Terms = ()
        self.sl_if_passed: Terms = ()

    def add(self, source: Named, points: int) -> None:
        self.situation += ((source.name, points),)

    def add_beyond_limits(self, source: Named, points: int) -> None:
        self.beyond_limits += ((source.name, points),)

    def add_sl(self, source: Named, sl: int, *, if_passed: bool = False) -> None:
        if if_passed:
            self.sl_if_passed += ((source.name, sl),)
        else:
            self.sl += ((source.name, sl),)


class Blow:
    """Damage on its way to a target. A Critical may come with no `base`, and so no Damage.

    Hooks only note what they would do. The order of the sum is fixed here: replace, add, multiply,
    limit. So it never matters which ability was asked first.
    """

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
        self.factor: tuple[str, int] = ("", 1)
        self.spare_dice = 0
        self.more_armour: Terms = ()
        self.armour_factor = 1
        self.armour_ignored: Terms = ()
        self.soaked: Terms = ()
        self.has_a_minimum = True
        self.wanted_the_die = self.cancelled = False
        self.wounds_lost = 0

    def units_die(self) -> int | None:
        """Of the attack roll, with 0 as 10."""
        self.wanted_the_die = self.roll is None
        return None if self.roll is None else self.roll % 10 or 10

    def raise_sl(self, source: Named, sl: int) -> None:
        if self.sl and sl > self.sl[1]:
            self.sl = source.name, sl

    def add(self, source: Named, points: int) -> None:
        self.added += ((source.name, points),)

    def add_armour(self, source: Named, points: int) -> None:
        self.more_armour += ((source.name, points),)

    def ignore_armour(self, source: Named, points: int) -> None:
        self.armour_ignored += ((source.name, points),)

    def soak(self, source: Named, points: int) -> None:
        self.soaked += ((source.name, -points),)

    @property
    def damage(self) -> Terms:
        """Before Toughness and armour."""
        terms = (*self.base, self.sl, *self.added) if self.sl else self.base + self.added
        name, factor = self.factor
        return (*terms, (f"{name} (×{factor})", (factor - 1) * sum_of(terms))) if name else terms

    def reduction(self, worn: Terms) -> Terms:
        """What armour and abilities take off."""
        pieces = () if self.past_armour else worn + self.more_armour
        left = sum_of(pieces) * self.armour_factor
        if left <= 0:
            return self.soaked
        terms = [(name, -points * self.armour_factor) for name, points in pieces]
        for name, points in self.armour_ignored:
            if ignored := min(points, left):
                terms.append((name, ignored))
                left -= ignored
        return (*terms, *self.soaked)


class Ability:
    """A talent, trait, quality or effect, as one combatant has it. Override only what it does.

    Pure hooks neither roll nor change anything, so that previews and odds stay exact. Acting hooks
    may do both. One that is `lent` comes from an effect or from Size, and not from the profile.
    """

    name: str
    kind: Kind
    about: str
    state: State = "applied"
    # Whether its number is a level, and whether that is a roll to beat, so that less is better.
    rated: ClassVar[bool] = False
    rated_as_a_roll: ClassVar[bool] = False
    # Whether one combatant may have it with several details.
    several: ClassVar[bool] = False
    # What it brings to an attack line: dice with their sides, and words.
    dice: ClassVar[Mapping[str, int]] = {}
    words: ClassVar[Mapping[str, AttackWord]] = {}
    # What it does to the numbers, once a level.
    changes: Changes = ()

    # Plain facts that the rules ask about.
    is_a_weapon: ClassVar[bool] = False
    free_attack_cost: ClassVar[int | None] = None
    works_while_held: ClassVar[bool] = False
    counts_for_each_hand: ClassVar[bool] = False
    shoots_while_engaged: ClassVar[bool] = False
    ignores_size: ClassVar[bool] = False
    ignores_psychology: ClassVar[bool] = False
    gone_at_zero: ClassVar[bool] = False
    causes: ClassVar[Literal["", "fear", "terror"]] = ""

    def __init__(self, rating: int | None = None, detail: str = "", *, lent: bool = False) -> None:
        self.rating, self.detail, self.lent = rating, detail, lent
        self.level = rating if self.rated and rating is not None else 1

    # Pure hooks

    def cancels(self, other: "Ability", charged: bool) -> bool:
        """Whether that other ability of the same attack does not count."""
        return False

    def bonus(self, characteristic: str, tens: int) -> int:
        return tens

    def least_armour(self) -> int:
        return 0

    def initiative(self) -> int:
        return 0

    def refill(self, point: str) -> int:
        """How many more of those points come back."""
        return 0

    def stacks_ignored(self, condition: str) -> int:
        return 0

    def forbids_parrying(self, owner: Combatant) -> bool:
        return False

    def opposes_shots(self) -> bool:
        return False

    def choices(self, scene: Scene, owner: Combatant, target: Combatant | None) -> list[Choice]:
        """What it puts on its owner's turn bar just now."""
        return []

    def testing(self, test: Test) -> None:
        """Its owner makes this Test."""

    def tested_against(self, test: Test) -> None:
        """Another makes this Test, to attack its owner or to defend against them."""

    def is_critical(self, passed_roll: int) -> bool:
        return False

    def is_fumble(self, failed_roll: int) -> bool:
        return False

    def strikes_back(self) -> bool:
        """Whether a Melee defence that its owner wins deals Damage."""
        return False

    def dealing_damage(self, blow: Blow) -> None: ...
    def taking_damage(self, blow: Blow) -> None: ...

    # Acting hooks

    def before_taking(self, blow: Blow) -> None: ...
    def after_dealing(self, blow: Blow) -> None: ...
    def after_taking(self, blow: Blow) -> None: ...
    def condition_gained(self, scene: Scene, owner: str, condition: str, stacks: int) -> None: ...
    def fight_started(self, scene: Scene, owner: str) -> None: ...
    def round_started(self, scene: Scene, owner: str) -> None: ...
    def turn_started(self, scene: Scene, owner: str) -> None: ...
    def turn_ended(self, scene: Scene, owner: str) -> None: ...
    def round_ending(self, scene: Scene, owner: str) -> None: ...
