"""An ability: the facts that the rules ask of it, and its hooks."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed, Terms
from wfrp_tracker.model.profile import Profile, Weapon
from wfrp_tracker.model.spell import FixedChanges
from wfrp_tracker.rules.abilities.attack import Attack, AttackResult, AttackWord
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.choice import AbilityChoice
from wfrp_tracker.rules.scene import Scene

Kind = Literal["trait", "talent", "quality", "stance", "effect"]
State = Literal["applied", "included", "reminder", "noncombat", "unknown"]
UsedOn = Literal["", "self", "one", "many"]
Played = Literal["", "first", "action", "word", "free"]
COUNTED: tuple[State, ...] = ("applied", "included")


class Use(NamedTuple):
    """An ability used as an action, on its `targets` if it takes any, in one of its `ways`."""

    scene: Scene
    who: str
    targets: tuple[str, ...] = ()
    way: str = ""
    modifiers: Terms = ()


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
    # What it brings to a line: dice with their sides, and attack words.
    dice: ClassVar[Mapping[str, int]] = {}
    words: ClassVar[Mapping[str, AttackWord]] = {}
    # What it does to the numbers, once a level.
    changes: FixedChanges = ()

    # As an action: whom it is used on, and any words that say how.
    used_on: ClassVar[UsedOn] = ""
    tests_of_its_own: ClassVar[int] = 1
    ways: ClassVar[tuple[str, ...]] = ()
    # The forecast uses it `first` in a turn, as its `action`, as an attack's `word`, or for `free`.
    played: ClassVar[Played] = ""

    # As a weapon. A `special` one is never in hand, and is used only by name.
    is_a_weapon: ClassVar[bool] = False
    is_natural: ClassVar[bool] = False
    special: ClassVar[bool] = False
    area: ClassVar[Literal["", "blast", "dodged"]] = ""
    free_attacks_a_round = 1

    # As a quality.
    is_a_flaw: ClassVar[bool] = False
    is_for_shooting: ClassVar[bool] = False
    is_for_charging: ClassVar[bool] = False
    works_while_held: ClassVar[bool] = False
    counts_for_each_hand: ClassVar[bool] = False
    shoots_while_engaged: ClassVar[bool] = False
    comes_with_steps_of_size: ClassVar[int] = 0

    # As a stance. One may come with holding a counter or a Condition of that name.
    comes_with_holding: ClassVar[str] = ""
    ends_as_the_turn_comes: ClassVar[bool] = False
    costs_the_turn: ClassVar[bool] = False
    forbids_retreat: ClassVar[bool] = False

    # In magic. It `steadies` the Test that is about that: a passed double does no harm.
    names_a_lore: ClassVar[bool] = False
    steadies: ClassVar[str] = ""
    frees_spells_up_to: ClassVar[int] = -1
    resists_spells_by: ClassVar[int] = 0
    adds_to_spells: ClassVar[bool] = False
    bars_magic: ClassVar[bool] = False
    # Other plain facts.
    lent_by_tag: ClassVar[str] = ""
    nature: ClassVar[Literal["", "undead", "daemonic"]] = ""
    ignores_size: ClassVar[bool] = False
    any_hit_is_a_deathblow: ClassVar[bool] = False
    gone_at_zero: ClassVar[bool] = False
    is_unliving: ClassVar[bool] = False
    ignores_injuries: ClassVar[bool] = False
    is_a_surgeon: ClassVar[bool] = False
    causes: ClassVar[Literal["", "fear", "terror"]] = ""

    # The names of what it overrides, so that no time goes on the hooks that it lacks.
    overridden: ClassVar[frozenset[str]] = frozenset()

    def __init_subclass__(cls) -> None:
        cls.overridden = frozenset(name for each in cls.__mro__[:-2] for name in vars(each))

    def __init__(self, rating: int | None = None, detail: str = "", *, lent: bool = False) -> None:
        self.rating, self.detail, self.lent = rating, detail, lent
        self.level = rating if self.rated and rating is not None else 1

    # Pure hooks: who has it, and what it makes of their numbers

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        """Whether that profile or weapon has it without saying so."""
        return False

    def reshapes(self, profile: Profile) -> Profile:
        return profile

    def brings(self, profile: Profile, gained: bool) -> FixedChanges:
        """What a printed profile has in its numbers for it, and so comes and goes with it."""
        own = self.changes if self.state == "included" else ()
        return tuple((what, by * self.level * (1 if gained else -1)) for what, by in own)

    def weapon(self, bonus: Callable[[str], int | None]) -> Weapon:
        return Weapon(self.name, self.rating)

    def tag(self, owner: Combatant) -> str:
        """A word for its owner's row, while it has a hold on them."""
        return ""

    def cancels(self, other: "Ability", charged: bool) -> bool:
        """Whether that other ability of the same attack does not count."""
        return False

    def bonus(self, characteristic: str, tens: int) -> int:
        return tens

    def least_armour(self) -> int:
        return 0

    def initiative(self) -> int:
        return 0

    def paces(self, movement: int) -> Mapping[str, int]:
        """In yards, by name: its own, and any usual one that it changes."""
        return {}

    def refill(self, point: str) -> int:
        """How many more of those points come back."""
        return 0

    def stacks_ignored(self, condition: str) -> int:
        return 0

    def damage_withstood(self) -> int:
        """By the weapon or the piece of armour that has it."""
        return 0

    def sl_to_reload(self) -> int:
        return 0

    def shots_a_load(self) -> int:
        return 1

    # Pure hooks: the fight around its owner

    def more_fighters(self) -> int:
        """How many more its owner counts as, when outnumbered."""
        return 0

    def more_heads(self) -> int:
        """The same, when the pools of Advantage shift."""
        return 0

    def advantage_kept(self, scene: Scene, owner: str) -> int:
        return 0

    def bars_advantage(self) -> bool:
        return False

    def cost_to_leave_melee(self, scene: Scene, owner: str) -> int | None:
        return None

    def ignores_psychology(self, scene: Scene, owner: str, source: str, kind: str) -> bool:
        return False

    def forbids_parrying(self, owner: Combatant) -> bool:
        return False

    def will_not_fight_ridden(self, scene: Scene, owner: str) -> bool:
        return False

    def opposes_shots(self) -> bool:
        return False

    def cost_of_a_free_attack(self, scene: Scene, attack: Attack) -> int | None:
        """In Advantage. None if it grants none with that weapon."""
        return None

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        """What speaks against its action or its free attack just now, as a sentence."""
        return ""

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        """The ways in which its owner may use it just now, besides any free attack."""
        return []

    # Pure hooks: Tests and blows

    def testing(self, test: Test) -> None:
        """Its owner makes this Test."""

    def tested_against(self, test: Test) -> None:
        """Another makes this Test, to attack its owner or to defend against them."""

    def tested_nearby(self, test: Test) -> None:
        """A foe in melee with its owner makes this Test."""

    def is_critical(self, passed_roll: int) -> bool:
        return False

    def is_fumble(self, failed_roll: int) -> bool:
        return False

    def reach_of_its_aim(self) -> int:
        """How far it may shift the number that says where a blow lands."""
        return 0

    def harm_kinds(self) -> Sequence[str]:
        return ()

    def is_immune_to(self, blow: Blow) -> bool:
        return False

    def fails_against(self, blow: Blow) -> bool:
        """Whether the piece of armour that has it does not count."""
        return False

    def stops_the_critical(self, blow: Blow) -> bool:
        return False

    def dealing_damage(self, blow: Blow) -> None: ...
    def taking_damage(self, blow: Blow) -> None: ...

    # Acting hooks: an attack, in order. One that says True has taken the place of the usual rule.

    def use(self, use: Use) -> None: ...
    def before_attacking(self, scene: Scene, attack: Attack) -> None: ...
    def before_defending(self, scene: Scene, attack: Attack) -> None: ...
    def takes_the_win(self, outcome: AttackResult, owner: str) -> bool | None: ...
    def before_dealing(self, blow: Blow) -> None: ...

    def before_taking(self, blow: Blow) -> None: ...
    def after_a_critical(self, blow: Blow) -> None: ...
    def after_dealing(self, blow: Blow) -> None: ...
    def piece_takes_a_critical(self, blow: Blow, points: int) -> None: ...
    def strikes_back(
        self, outcome: AttackResult, abilities: Sequence["Ability"]
    ) -> bool | None: ...
    def parries_critically(self, outcome: AttackResult, sl: int) -> bool | None: ...
    def fumbles(self, scene: Scene, attack: Attack, roll: int) -> bool | None: ...
    def after_attacking(self, outcome: AttackResult) -> None: ...
    def after_defending(self, outcome: AttackResult) -> None: ...

    # Acting hooks: what befalls its owner. One that gives a number takes that much off.

    def resists(self, scene: Scene, owner: str, condition: str, stacks: int) -> int | None: ...
    def condition_gained(self, scene: Scene, owner: str, condition: str, stacks: int) -> None: ...
    def wounded(
        self, scene: Scene, harm: Harmed, kinds: frozenset[str], near: Sequence[str]
    ) -> None: ...
    def breaks_a_fall(self, scene: Scene, owner: str) -> int | None: ...
    def escapes_breaking(self, scene: Scene, owner: str) -> bool | None: ...
    def braves(self, scene: Scene, owner: str, source: str) -> bool | None: ...
    def meets(self, scene: Scene, owner: str, others: Sequence[str]) -> None: ...
    def engaged(self, scene: Scene, owner: str) -> None: ...

    def startled(self, scene: Scene, owner: str, cause: str) -> None: ...

    # Acting hooks: the clock

    def round_started(self, scene: Scene, owner: str) -> None: ...
    def round_started_dead(self, scene: Scene, owner: str) -> None: ...
    def turn_started(self, scene: Scene, owner: str) -> None: ...

    def turn_ended(self, scene: Scene, owner: str) -> None: ...
    def round_ending(self, scene: Scene, owner: str) -> None: ...
    def fight_ended(self, scene: Scene, owner: str) -> None: ...
