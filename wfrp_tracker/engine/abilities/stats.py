"""A combatant's numbers and abilities as they now count. Rules read no profile but through this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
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
from wfrp_tracker.engine.abilities.kinds import Hide, Stance, WeaponTrait
from wfrp_tracker.engine.abilities.registry import PROFILE_KINDS, WEAPON_KINDS, Registry
from wfrp_tracker.engine.abilities.stat_changes import (
    AP,
    MOVEMENT,
    TRAIT,
    ListOfChanges,
    ability_from_changes,
    applies_to_skill,
    changes_as_typed,
    resolve_by_profile,
)
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant, Effect
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.profile import ArmourPiece, Location, Profile, Weapon
from wfrp_tracker.model.spell import Changes, FixedChanges
from wfrp_tracker.model.text import detail_of, family, squash

DefinedAbilities = Mapping[str, Changes]
IMPROVISED, _SHIELD = "improvised", "shield"


@dataclass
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
    def __init__(self, combatant: Combatant, defined: DefinedAbilities, registry: Registry) -> None:
        # The latest state of the combatant for which these numbers are known to hold.
        self.owner = combatant
        self.profile, self.defined = combatant.profile, defined
        self.effects, self.armour_lost = combatant.effects, combatant.armour_lost
        self.weapon_damage, self.weapons_lost = combatant.weapon_damage, combatant.weapons_lost
        self.registry = registry
        # For whatever else follows from these numbers alone.
        self.kept: dict[object, object] = {}
        self._of_weapons: dict[str, tuple[Ability, ...]] = {}
        # All but the stances, which come and go too often to be kept. See `abilities_for`.
        self._abilities = without_duplicates(self._gathered())
        self._changes = [
            (each.name, what, by * each.level)
            for each in tagged(self._abilities, ListOfChanges)
            if each.lent or each.state != "included"
            for what, by in each.changes
        ]
        printed = self.profile.characteristics
        self.scores: Mapping[str, int] = (
            {key: score + sum_of(self.score_changes(key)) for key, score in printed.items()}
            if self._changes
            else printed
        )
        carried = (each for each in self.profile.weapons if each.name not in self.weapons_lost)
        self.weapons = tuple(map(self._as_it_is, carried))
        self.special_attacks: tuple[Weapon, ...] = ()
        innate = [(each.weapon(self.bonus), each) for each in tagged(self._abilities, WeaponTrait)]
        # The first weapon is the one in hand, so the ordinary one goes ahead of teeth and bows.
        for weapon, each in sorted(innate, key=lambda pair: (pair[0].ranged, pair[1].is_natural)):
            if all(own.name != weapon.name for own in self.profile.weapons):
                self._of_weapons[weapon.name] = (each,)
            if each.is_special:
                self.special_attacks += (weapon,)
            else:
                self.weapons += (weapon,)

    def _as_it_is(self, weapon: Weapon) -> Weapon:
        """Each point of damage is 1 less Damage and Shield, until it is no better than a stick."""
        harm = self.weapon_damage.get(weapon.name)
        if harm and _SHIELD in weapon.qualities:
            qualities = {**weapon.qualities}
            if (left := (qualities.pop(_SHIELD) or 1) - harm) > 0:
                qualities = weapon.qualities | {_SHIELD: left}
            weapon = weapon.but(qualities=qualities)
        if not harm or weapon.damage is None:
            return weapon
        has_sb_in_it = not (weapon.plus_sb or weapon.ranged)
        if harm < weapon.damage - ((self.profile.bonus("s") or 0) if has_sb_in_it else 0):
            return weapon.but(damage=weapon.damage - harm)
        return weapon.but(damage=1, plus_sb=True, qualities={IMPROVISED: None})

    def _gathered(self) -> list[Ability]:
        abilities = self._with(self.effects)
        if tagged(abilities, IgnoresInjuries):
            return self._with([e for e in self.effects if not e.critical or e.critical.amputation])
        return abilities

    def _with(self, effects: Sequence[Effect]) -> list[Ability]:
        found = [self._trait(name, rating) for name, rating in self.profile.traits.items()]
        for effect in effects:
            if effect.changes and (changes := _as_they_count(effect, self.effects, self.profile)):
                name = "effect" if effect.text == changes_as_typed(effect.changes) else effect.text
                found.append(ability_from_changes(name, changes, lent=True))
        abilities = [*filter(None, found), *self.registry.innate_to(self.profile)]
        # The list grows as it is read, since what is lent may lend in turn; but each only once.
        lent: set[tuple[str, int]] = set()
        for each in abilities:
            for what, level in each.changes if isinstance(each, ListOfChanges) else ():
                if what.startswith(TRAIT) and (what, level) not in lent:
                    lent.add((what, level))
                    trait = self._trait(what.removeprefix(TRAIT), level or None, lent=True)
                    if trait and not _is_in_the_totals(trait, found):
                        abilities.append(trait)
        return abilities

    def _trait(self, name: str, rating: int | None, *, lent: bool = False) -> Ability | None:
        known = self.registry.create(name, rating, PROFILE_KINDS, lent=lent)
        if known and known.state in AUTOMATED_STATES:
            return known
        if own := defined_as(self.defined, name):
            changes = self.defined[own]
            ability = ability_from_changes(
                own, resolve_by_profile(changes, self.profile), rating, lent=lent
            )
            ability.kind = "trait"
            if len(ability.changes) < len(changes):
                ability.state = "reminder"
                ability.about = f"{changes_as_typed(changes)}, but a characteristic is not known."
            return ability
        return known

    def about(self, name: str) -> str:
        ability = self._trait(name, None)
        return ability.about if ability else ""

    def state_of(self, name: str, kinds: tuple[Kind, ...] = PROFILE_KINDS) -> State:
        own = self._trait(name, None) if kinds is PROFILE_KINDS else None
        ability = own or self.registry.find(name, kinds)
        return ability.state if ability else "unknown"

    def score_changes(self, characteristic: str) -> Terms:
        """What has moved it from its printed score, but never below 0."""
        if not self._changes:
            return ()
        terms = tuple([(name, by) for name, what, by in self._changes if what == characteristic])
        short = sum_of(terms) + self.profile.characteristics.get(characteristic, 999)
        return (*terms, ("not below 0", -short)) if short < 0 else terms

    def skill_changes(self, skill: str) -> Terms:
        """Beyond that of its characteristic."""
        return tuple(
            [(name, by) for name, what, by in self._changes if applies_to_skill(what, skill)]
        )

    def bonus(self, characteristic: str) -> int | None:
        score = self.scores.get(characteristic)
        if score is None:
            return None
        return ask(Bonus(characteristic, score // 10), self._abilities).value

    @property
    def movement(self) -> int | None:
        printed = self.profile.movement
        return None if printed is None else max(0, printed + sum_of(self.score_changes(MOVEMENT)))

    @cached_property
    def hide(self) -> int:
        """The AP that a trait gives everywhere. They are neither metal nor put on."""
        return max(
            (each.rating or 0 for each in tagged(self._abilities, Hide) if not each.lent), default=0
        )

    def worn_ap(self, location: Location) -> int:
        """Its own armour there, less what has been hacked away."""
        points = self.profile.armour.get(location, 0)
        if pieces := self.profile.pieces and self._pieces(location):
            points = points if self.registry.armour_adds_up else 0
        points = max(points, self.hide) + sum([each.points for each in pieces])
        return max(0, points - self.armour_lost.get(location, 0))

    def _pieces(self, location: Location) -> tuple[ArmourPiece, ...]:
        """Those that count there. Where armour does not add up, the best may beat the bare AP."""
        pieces = tuple(each for each in self.profile.pieces if location in each.covers)
        if self.registry.armour_adds_up or not pieces:
            return pieces
        best = max(pieces, key=lambda each: each.points)
        return (best,) if best.points + self.hide >= self.profile.armour.get(location, 0) else ()

    def pieces_at(self, location: Location) -> list[ArmourLayer]:
        """The last put on comes first, and is the first to be hacked away."""
        layers, lost = [], self.armour_lost.get(location, 0)
        for piece in reversed(self.profile.pieces and self._pieces(location)):
            held = (self.registry.create(*each, ("quality",)) for each in piece.qualities.items())
            if piece.points > lost:
                layers.append(ArmourLayer(piece.points - lost, piece.metal, (*filter(None, held),)))
            lost = max(0, lost - piece.points)
        return layers

    def metal_at(self, location: Location) -> int:
        """The AP there that are metal: pieces that say so, and bare AP beyond any hide."""
        layers = self.pieces_at(location)
        bare = self.worn_ap(location) - sum(each.points for each in layers)
        return max(0, bare - self.hide) + sum(each.points for each in layers if each.metal)

    def armour_terms(self, location: Location) -> Terms:
        worn_ap, here = self.worn_ap(location), (AP, f"{AP}.{location}")
        lent = [(name, by) for name, what, by in self._changes if what in here]
        return (("AP", worn_ap), *lent) if worn_ap else tuple(lent)

    def armour(self, location: Location) -> int:
        return max(0, sum_of(self.armour_terms(location)))

    def damage_terms(self, weapon: Weapon) -> Terms | None:
        """None if it is not known. A printed melee Damage has SB in it, and follows it."""
        printed = self.profile.flat_damage(weapon)
        if printed is None:
            return None
        if self._abilities and (weapon.plus_sb or not weapon.ranged) and "s" in self.scores:
            more = (self.bonus("s") or 0) - (self.profile.bonus("s") or 0)
            if more:
                sources = " and ".join(name for name, _ in self.score_changes("s"))
                return ("", printed), (f"SB ({sources})" if sources else "SB", more)
        return (("", printed),)

    def is_natural(self, weapon: Weapon) -> bool:
        return any(each.is_natural for each in tagged(self.of_weapon(weapon), WeaponTrait))

    def of_weapon(self, weapon: Weapon) -> tuple[Ability, ...]:
        """Its qualities; and a Bite is a Bite, whether it was given as a trait or as a weapon."""
        if weapon.name not in self._of_weapons:
            held = [self.registry.create(*each, WEAPON_KINDS) for each in weapon.qualities.items()]
            if (named := self.registry.find(weapon.name, ("trait",))) and issubclass(
                named, WeaponTrait
            ):
                held.append(
                    named(weapon.damage, " ".join([detail_of(weapon.name), *weapon.qualities]))
                )
            held += self.registry.innate_to(weapon)
            self._of_weapons[weapon.name] = without_duplicates(filter(None, held))
        return self._of_weapons[weapon.name]


def _as_they_count(effect: Effect, effects: Sequence[Effect], profile: Profile) -> FixedChanges:
    """Of spells' like changes, only the best bonus and the worst penalty do."""
    spells = [each for each in effects if each.magic and each.magic.art != "prayer"]
    if effect not in spells:
        return resolve_by_profile(effect.changes, profile)
    rivals = [
        (what, by, each.text)
        for each in spells
        for what, by in resolve_by_profile(each.changes, profile)
    ]
    return tuple(
        (what, by)
        for what, by in resolve_by_profile(effect.changes, profile)
        if not any(
            same == what and n * by > 0 and (abs(n), name) > (abs(by), effect.text)
            for same, n, name in rivals
        )
    )


def _is_in_the_totals(lent: Ability, own: Iterable[Ability | None]) -> bool:
    once_only = lent.state == "included" and lent.rating is None
    return once_only and any(type(each) is type(lent) for each in own)


_LATEST: dict[str, Stats] = {}


def stats_of(scene: Scene, handle: str) -> Stats:
    combatant, old = scene.everyone[handle], _LATEST.get(handle)
    if old and old.owner is combatant and old.defined is scene.encounter.defined:
        return old
    return stats_for(combatant, scene.encounter.defined, scene.rules.abilities)


def stats_for(combatant: Combatant, defined: DefinedAbilities, registry: Registry) -> Stats:
    """The last that were worked out for that handle, if they came from the very same values."""
    old = _LATEST.get(combatant.handle)
    if (
        old is None
        or old.profile is not combatant.profile
        or old.effects is not combatant.effects
        or old.armour_lost is not combatant.armour_lost
        or old.defined is not defined
        or old.weapon_damage is not combatant.weapon_damage
        or old.weapons_lost is not combatant.weapons_lost
    ):
        old = _LATEST[combatant.handle] = Stats(combatant, defined, registry)
    old.owner = combatant
    return old


def abilities_of(scene: Scene, handle: str) -> Abilities:
    """All of a combatant's abilities: those of their profile, their effects and their stances."""
    return abilities_for(scene.everyone[handle], scene.encounter.defined, scene.rules.abilities)


def abilities_for(combatant: Combatant, defined: DefinedAbilities, registry: Registry) -> Abilities:
    """A combatant's abilities, for a caller that has no `Scene`."""
    stats = stats_for(combatant, defined, registry)
    abilities, marks = stats._abilities, combatant.marks
    if combatant.counters or combatant.conditions:
        for held, mark in registry.implied_stances.items():
            if held in combatant.conditions or held in combatant.counters:
                marks = {mark: 1} | marks
    if marks:
        for mark in sorted(marks.keys() & registry.stances.keys()):
            abilities += (_stance(registry, mark, marks[mark]),)
    return abilities


@lru_cache(maxsize=256)
def _stance(registry: Registry, mark: str, level: int) -> Stance:
    """The same object each time, so that `_with_a_weapon` finds its earlier answer."""
    return registry.stances[mark](level)


def has(scene: Scene, handle: str, tag: type[Ability]) -> bool:
    """Whether the combatant has an ability with that tag, or of that kind."""
    return bool(tagged(abilities_of(scene, handle), tag))


@dataclass
class Cancelling(Question):
    """Which of the abilities of one attack do not count, as Slow cancels Fast."""

    abilities: Abilities
    # Whether the attack is a charge.
    charged: bool
    cancelled: list[Ability] = field(default_factory=list)

    def cancel(self, *kinds: type[Ability]) -> None:
        self.cancelled += [each for each in self.abilities if isinstance(each, kinds)]


def abilities_with(
    scene: Scene, handle: str, weapon: Weapon, lent: Abilities = (), *, charged: bool = False
) -> Abilities:
    """The abilities that count when a combatant uses that weapon, with any that are `lent` it."""
    qualities = stats_of(scene, handle).of_weapon(weapon)
    return _with_a_weapon(abilities_of(scene, handle), (*qualities, *lent), charged)


@lru_cache(maxsize=512)
def _with_a_weapon(own: Abilities, qualities: Abilities, charged: bool) -> Abilities:
    # A Bite's own rules count only when it bites, and then they are among the qualities.
    both = without_duplicates(
        [*(each for each in own if not isinstance(each, WeaponTrait)), *qualities]
    )
    cancelled = ask(Cancelling(both, charged), both).cancelled
    return tuple(each for each in both if each not in cancelled)


def need_bonus(scene: Scene, handle: str, characteristic: str) -> int:
    bonus = stats_of(scene, handle).bonus(characteristic)
    return scene.need(handle, bonus, characteristic) if bonus is None else bonus


def defined_as(defined: DefinedAbilities, trait: str) -> str | None:
    """The name under which the GM has defined that trait, if they have."""
    return next((name for name in defined if squash(name) == squash(family(trait))), None)


def without_duplicates(abilities: Iterable[Ability]) -> tuple[Ability, ...]:
    """In an order of their own. Of two of one kind the better counts; effects all count."""
    best: dict[object, Ability] = {}
    for each in sorted(abilities, key=_merit):
        apart = each.kind == "effect" or (each.lent and each.state == "included")
        best[each if apart else (each.name, each.kind, each.several and each.detail)] = each
    return tuple(best.values())


def _merit(ability: Ability) -> tuple[str, int, bool, str, Sequence[object]]:
    rating = ability.rating or 0
    merit = -(rating or 99) if ability.rated_as_a_roll else rating
    changes = ability.changes if isinstance(ability, ListOfChanges) else ()
    return ability.name, merit, ability.lent, ability.detail, changes
