"""A combatant's numbers and abilities as they now count, after effects, injuries and wear.

The rules read a profile only through `stats_of` and `abilities_of`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field
from functools import cached_property, lru_cache
from typing import NamedTuple

from wfrp_tracker.engine.abilities.ability import (
    AUTOMATED_STATES,
    Abilities,
    Ability,
    Kind,
    Question,
    State,
    Tag,
    ask,
    tagged,
)
from wfrp_tracker.engine.abilities.kinds import Stance, ThickHide, WeaponTrait
from wfrp_tracker.engine.abilities.registry import (
    PROFILE_KINDS,
    WEAPON_KINDS,
    Registry,
    without_duplicates,
)
from wfrp_tracker.engine.abilities.stat_changes import (
    AP,
    MOVEMENT,
    TRAIT,
    ListOfChanges,
    ability_from_changes,
    applies_to_skill,
    changes_as_typed,
    changes_that_count,
    resolve_by_profile,
)
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant, Effect
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.profile import ArmourPiece, Location, Weapon
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import detail_of, family, squash

# The abilities that the GM has defined, each as its changes, by its name.
DefinedAbilities = Mapping[str, Changes]


class Bonus(Question):
    """A characteristic's bonus, which starts as its tens."""

    characteristic: str
    value: int


class IgnoresInjuries(Tag):
    """Critical Wounds do nothing to the owner's numbers, except for amputations."""


class ArmourLayer(NamedTuple):
    """A piece of armour at one location, as much as is left of it."""

    points: int
    metal: bool
    qualities: tuple[Ability, ...]


class Stats:
    """A combatant's characteristics, weapons, armour and abilities as they now count."""

    def __init__(self, combatant: Combatant, defined: DefinedAbilities, registry: Registry) -> None:
        # The latest state of the combatant for which these numbers are known to hold.
        self.owner = combatant
        self.registry = registry
        # All that the numbers are worked out from. See `stats_for`.
        self.profile = combatant.profile
        self.defined = defined
        self.effects = combatant.effects
        self.armour_lost = combatant.armour_lost
        self.weapon_damage = combatant.weapon_damage
        self.weapons_lost = combatant.weapons_lost
        # Where other modules keep what follows from these numbers alone.
        self.cache: dict[object, object] = {}
        # Each bonus, each location's AP and each weapon's abilities, once it has been asked for.
        self._bonuses: dict[str, int] = {}
        self._armour_terms: dict[Location, Terms] = {}
        self._of_weapons: dict[str, tuple[Ability, ...]] = {}
        # All but the stances, which come and go too often to be kept. See `follow`.
        self._lasting_abilities = without_duplicates(self._gather_lasting_abilities())
        # Each change that the printed numbers lack: its source's name, what changes, and by what.
        self._changes = [
            (ability.name, what, by * ability.level)
            for ability in tagged(self._lasting_abilities, ListOfChanges)
            if ability.lent or ability.state != "included"
            for what, by in ability.changes
        ]
        # The characteristics, by key.
        self.scores: Mapping[str, int] = self.profile.characteristics
        if self._changes:
            self.scores = {
                key: printed + sum_of(self.score_changes(key))
                for key, printed in self.profile.characteristics.items()
            }
        # The weapons that can be in hand. The first is, until another is wielded.
        self.weapons = tuple(
            _with_its_throw(
                registry.after_damage(weapon, self.weapon_damage.get(weapon.name, 0), self.profile),
                self.bonus("s"),
            )
            for weapon in self.profile.weapons
            if weapon.name not in self.weapons_lost
        )
        # The weapons that are used only when they are named, such as Breath.
        self.special_attacks: tuple[Weapon, ...] = ()
        self._add_weapon_traits()
        # All of its abilities: those of its profile, its effects and its stances.
        self.abilities = self._lasting_abilities + self._stances()

    def follow(self, combatant: Combatant) -> None:
        """Take a later state of the owner, with the same numbers but perhaps other stances."""
        old, self.owner = self.owner, combatant
        if (
            old.marks is not combatant.marks
            or old.conditions is not combatant.conditions
            or old.counters is not combatant.counters
        ):
            self.abilities = self._lasting_abilities + self._stances()

    def _stances(self) -> Abilities:
        owner, registry, marks = self.owner, self.registry, self.owner.marks
        for held, mark in registry.implied_stances.items():
            if held in owner.conditions or held in owner.counters:
                marks = {mark: 1} | marks
        stances: Abilities = ()
        for mark in sorted(marks):
            if mark in registry.stances:
                stances += (_stance(registry, mark, marks[mark]),)
        return stances

    def _add_weapon_traits(self) -> None:
        """Add the traits that are weapons, with an ordinary Weapon ahead of teeth and bows."""
        armed = [
            (trait.weapon(self.bonus), trait)
            for trait in tagged(self._lasting_abilities, WeaponTrait)
        ]
        for weapon, trait in sorted(armed, key=lambda pair: (pair[0].ranged, pair[1].is_natural)):
            if all(own.name != weapon.name for own in self.profile.weapons):
                self._of_weapons[weapon.name] = (trait,)
            if trait.is_special:
                self.special_attacks += (weapon,)
            else:
                self.weapons += (weapon,)

    def _gather_lasting_abilities(self) -> list[Ability]:
        """The abilities of the profile and its effects, but for injuries that are ignored."""
        abilities = self._lasting_abilities_given(self.effects)
        if tagged(abilities, IgnoresInjuries):
            felt = [
                effect
                for effect in self.effects
                if not effect.critical or effect.critical.amputation
            ]
            return self._lasting_abilities_given(felt)
        return abilities

    def _lasting_abilities_given(self, effects: Sequence[Effect]) -> list[Ability]:
        """The profile's traits, those effects as abilities, and the traits that either lends."""
        listed = []
        for name, rating in self.profile.traits.items():
            if trait := self._trait(name, rating):
                listed.append(trait)
        for effect in effects:
            if effect.changes and (
                changes := changes_that_count(effect, self.effects, self.profile)
            ):
                is_unnamed = effect.text == changes_as_typed(effect.changes)
                name = "effect" if is_unnamed else effect.text
                listed.append(ability_from_changes(name, changes, lent=True))
        abilities = [*listed, *self.registry.innate_to(self.profile)]
        # The list grows as it is read, since what is lent may lend in turn; but each only once.
        lent: set[tuple[str, int]] = set()
        for lender in abilities:
            if not isinstance(lender, ListOfChanges):
                continue
            for what, level in lender.changes:
                if what.startswith(TRAIT) and (what, level) not in lent:
                    lent.add((what, level))
                    trait = self._trait(what.removeprefix(TRAIT), level or None, lent=True)
                    if trait and not _is_in_the_totals(trait, listed):
                        abilities.append(trait)
        return abilities

    def _trait(self, name: str, rating: int | None, *, lent: bool = False) -> Ability | None:
        """The ability of that name. The GM's definition serves if the game's is not automated."""
        known = self.registry.create(name, rating, PROFILE_KINDS, lent=lent)
        if known and known.state in AUTOMATED_STATES:
            return known
        if defined_name := defined_as(self.defined, name):
            changes = self.defined[defined_name]
            ability = ability_from_changes(
                defined_name, resolve_by_profile(changes, self.profile), rating, lent=lent
            )
            ability.kind = "trait"
            if len(ability.changes) < len(changes):
                ability.state = "reminder"
                ability.about = f"{changes_as_typed(changes)}, but a characteristic is not known."
            return ability
        return known

    def about(self, name: str) -> str:
        """The line of help for the trait of that name, or "" if it is not known."""
        ability = self._trait(name, None)
        return ability.about if ability else ""

    def state_of(self, name: str, kinds: tuple[Kind, ...] = PROFILE_KINDS) -> State:
        """What the tracker does about the ability of that name."""
        own = self._trait(name, None) if kinds is PROFILE_KINDS else None
        ability = own or self.registry.find(name, kinds)
        return ability.state if ability else "unknown"

    def score_changes(self, characteristic: str) -> Terms:
        """What has moved a characteristic from its printed score. They never take it below 0."""
        if not self._changes:
            return ()
        terms = tuple((name, by) for name, what, by in self._changes if what == characteristic)
        score = self.profile.characteristics.get(characteristic, 999) + sum_of(terms)
        return (*terms, ("not below 0", -score)) if score < 0 else terms

    def skill_changes(self, skill: str) -> Terms:
        """What has moved a skill from its printed total, besides changes to its characteristic."""
        return tuple(
            (name, by) for name, what, by in self._changes if applies_to_skill(what, skill)
        )

    def bonus(self, characteristic: str) -> int | None:
        """A characteristic's bonus, or None if its score is not known."""
        if characteristic not in self._bonuses and characteristic in self.scores:
            tens = Bonus(characteristic, self.scores[characteristic] // 10)
            self._bonuses[characteristic] = ask(tens, self._lasting_abilities).value
        return self._bonuses.get(characteristic)

    @property
    def movement(self) -> int | None:
        printed = self.profile.movement
        return None if printed is None else max(0, printed + sum_of(self.score_changes(MOVEMENT)))

    @cached_property
    def hide(self) -> int:
        """The AP that a trait gives everywhere. They are neither metal nor put on."""
        hides = tagged(self._lasting_abilities, ThickHide)
        return max((hide.rating or 0 for hide in hides if not hide.lent), default=0)

    def worn_ap(self, location: Location) -> int:
        """The AP of armour and hide at a location, less what has been hacked away."""
        pieces = self._pieces(location)
        # The bare AP are those that the profile gives as a number, and not as pieces.
        bare = self.profile.armour.get(location, 0)
        if pieces and not self.registry.armour_adds_up:
            bare = 0
        points = max(bare, self.hide) + sum(piece.points for piece in pieces)
        return max(0, points - self.armour_lost.get(location, 0))

    def _pieces(self, location: Location) -> tuple[ArmourPiece, ...]:
        """The pieces of armour that count at a location.

        Where armour does not add up, only the best does, and not even that if the bare AP beat it.
        """
        if not self.profile.pieces:
            return ()
        pieces = self.profile.pieces_at(location)
        if self.registry.armour_adds_up or not pieces:
            return pieces
        best = max(pieces, key=lambda piece: piece.points)
        return (best,) if best.points + self.hide >= self.profile.armour.get(location, 0) else ()

    def pieces_at(self, location: Location) -> list[ArmourLayer]:
        """What is left of the armour at a location, from the outermost, which is hacked first."""
        layers = []
        lost = self.armour_lost.get(location, 0)
        for piece in reversed(self._pieces(location)):
            if piece.points > lost:
                qualities = self._known_qualities(piece.qualities, ("quality",))
                layers.append(ArmourLayer(piece.points - lost, piece.metal, tuple(qualities)))
            lost = max(0, lost - piece.points)
        return layers

    def _known_qualities(
        self, ratings: Mapping[str, int | None], kinds: tuple[Kind, ...]
    ) -> list[Ability]:
        """The abilities for a weapon's or a piece's qualities, leaving out any that is unknown."""
        made = (self.registry.create(name, rating, kinds) for name, rating in ratings.items())
        return [quality for quality in made if quality]

    def metal_at(self, location: Location) -> int:
        """The AP at a location that are metal: pieces that say so, and bare AP beyond any hide."""
        layers = self.pieces_at(location)
        bare = self.worn_ap(location) - sum(layer.points for layer in layers)
        return max(0, bare - self.hide) + sum(layer.points for layer in layers if layer.metal)

    def armour_terms(self, location: Location) -> Terms:
        """The sum of the AP at a location: what is worn, and what effects and traits add."""
        if location not in self._armour_terms:
            worn = self.worn_ap(location)
            here = (AP, f"{AP}.{location}")
            added = tuple((name, by) for name, what, by in self._changes if what in here)
            self._armour_terms[location] = (("AP", worn), *added) if worn else added
        return self._armour_terms[location]

    def armour(self, location: Location) -> int:
        """All the AP at a location."""
        return max(0, sum_of(self.armour_terms(location)))

    def damage_terms(self, weapon: Weapon) -> Terms | None:
        """The sum of a weapon's Damage before dice and SL, or None if it is not known.

        A printed melee Damage has the Strength Bonus in it, and so changes when that does.
        """
        printed = self.profile.flat_damage(weapon)
        if printed is None:
            return None
        if self._lasting_abilities and (weapon.plus_sb or not weapon.ranged) and "s" in self.scores:
            sb_change = (self.bonus("s") or 0) - (self.profile.bonus("s") or 0)
            if sb_change:
                sources = " and ".join(name for name, _ in self.score_changes("s"))
                return ("", printed), (f"SB ({sources})" if sources else "SB", sb_change)
        return (("", printed),)

    def is_natural(self, weapon: Weapon) -> bool:
        """Whether the weapon is part of its owner's body."""
        return any(trait.is_natural for trait in tagged(self.of_weapon(weapon), WeaponTrait))

    def of_weapon(self, weapon: Weapon) -> tuple[Ability, ...]:
        """A weapon's qualities. One that is named for a trait, such as Bite, has that trait too."""
        if weapon.name not in self._of_weapons:
            abilities = self._known_qualities(weapon.qualities, WEAPON_KINDS)
            trait = self.registry.find(weapon.name, ("trait",))
            if trait and issubclass(trait, WeaponTrait):
                detail = " ".join([detail_of(weapon.name), *weapon.qualities])
                abilities.append(trait(weapon.damage, detail))
            abilities += self.registry.innate_to(weapon)
            self._of_weapons[weapon.name] = without_duplicates(abilities)
        return self._of_weapons[weapon.name]


def _with_its_throw(weapon: Weapon, strength_bonus: int | None) -> Weapon:
    """The weapon with its range worked out, if that is a multiple of the Strength Bonus."""
    if (times := weapon.qualities.get("throw")) and strength_bonus:
        return weapon.but(qualities={"range": times * strength_bonus} | weapon.qualities)
    return weapon


def _is_in_the_totals(lent: Ability, own: Iterable[Ability]) -> bool:
    """Whether a lent trait adds nothing, since the owner's printed numbers include it already."""
    once_only = lent.state == "included" and lent.rating is None
    return once_only and any(type(ability) is type(lent) for ability in own)


# The stats that were last worked out for each handle.
_LATEST: dict[str, Stats] = {}


def stats_of(scene: Scene, handle: str) -> Stats:
    """A combatant's numbers as they now count."""
    combatant, latest = scene.everyone[handle], _LATEST.get(handle)
    if latest and latest.owner is combatant and latest.defined is scene.encounter.defined:
        return latest
    return stats_for(combatant, scene.encounter.defined, scene.rules.abilities)


def stats_for(combatant: Combatant, defined: DefinedAbilities, registry: Registry) -> Stats:
    """A combatant's numbers, for a caller that has no `Scene`.

    They are worked out again only if one of the frozen values that they come from is a new object.
    """
    latest = _LATEST.get(combatant.handle)
    if (
        latest is None
        or latest.profile is not combatant.profile
        or latest.effects is not combatant.effects
        or latest.armour_lost is not combatant.armour_lost
        or latest.defined is not defined
        or latest.weapon_damage is not combatant.weapon_damage
        or latest.weapons_lost is not combatant.weapons_lost
    ):
        latest = _LATEST[combatant.handle] = Stats(combatant, defined, registry)
    latest.follow(combatant)
    return latest


def abilities_of(scene: Scene, handle: str) -> Abilities:
    """All of a combatant's abilities: those of their profile, their effects and their stances."""
    return stats_of(scene, handle).abilities


@lru_cache(maxsize=256)
def _stance(registry: Registry, mark: str, level: int) -> Stance:
    """A stance at that level: the same object each time, for the cache of `_with_a_weapon`."""
    return registry.stances[mark](level)


def has(scene: Scene, handle: str, tag: type[Ability]) -> bool:
    """Whether the combatant has an ability with that tag, or of that kind."""
    return bool(tagged(abilities_of(scene, handle), tag))


class Cancelling(Question):
    """Which of the abilities of one attack do not count, as Slow cancels Fast."""

    abilities: Abilities
    # Whether the attack is a charge.
    charged: bool
    cancelled: list[Ability] = field(default_factory=list)

    def cancel(self, *kinds: type[Ability]) -> None:
        self.cancelled += [ability for ability in self.abilities if isinstance(ability, kinds)]


def abilities_with(
    scene: Scene, handle: str, weapon: Weapon, lent: Abilities = (), *, charged: bool = False
) -> Abilities:
    """The abilities that count when a combatant uses that weapon, with any that are `lent` it."""
    stats = stats_of(scene, handle)
    return _with_a_weapon(stats.abilities, stats.of_weapon(weapon) + lent, charged)


@lru_cache(maxsize=512)
def _with_a_weapon(own: Abilities, qualities: Abilities, charged: bool) -> Abilities:
    """The wielder's and the weapon's abilities together, less those that cancel out."""
    # A Bite's own rules count only when it bites, and then they are among the qualities.
    both = without_duplicates(
        [*(ability for ability in own if not isinstance(ability, WeaponTrait)), *qualities]
    )
    cancelled = ask(Cancelling(both, charged), both).cancelled
    return tuple(ability for ability in both if ability not in cancelled)


def need_bonus(scene: Scene, handle: str, characteristic: str) -> int:
    """A characteristic's bonus. If the score is not known, refuse and ask for it."""
    bonus = stats_of(scene, handle).bonus(characteristic)
    return scene.need(handle, bonus, characteristic) if bonus is None else bonus


def defined_as(defined: DefinedAbilities, trait: str) -> str | None:
    """The name under which the GM has defined that trait, if they have."""
    return next((name for name in defined if squash(name) == squash(family(trait))), None)
