"""What each Lore of magic adds to its spells."""

from collections.abc import Collection

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, Tag, on, tagged
from wfrp_tracker.engine.abilities.blow import FIRE, MAGIC, Blow
from wfrp_tracker.engine.abilities.stat_changes import TRAIT
from wfrp_tracker.engine.abilities.stats import Stats, abilities_of, has, need_bonus, stats_of
from wfrp_tracker.engine.combat.amounts import amount_of
from wfrp_tracker.engine.combat.combatant_state import add_stacks, give_effect
from wfrp_tracker.engine.combat.damage import KindsOfHarm, kinds_of_harm
from wfrp_tracker.engine.combat.places import within
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import conditions, psychology
from wfrp_tracker.games.wfrp.rules.condition_table import ABLAZE, BLEEDING, BLINDED, CORE, FATIGUED
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.injury import IsDaemonic, IsUndead, Unliving
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.profile import LOCATIONS, Location
from wfrp_tracker.model.refusal import MAX_STACKS
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import detail_of, family, split_list, squash

_BONUS_PER_FLAME = 10
_COUNTRYSIDE_BONUS = 10


class NamesALore(Tag):
    """The ability's detail is a Lore that the owner knows."""


class Lore(Ability):
    """A Lore of magic. One with no class below adds nothing but its name."""

    # The Lore's line in the help.
    about = ""
    # The effect that a caster may choose to add with the word `rider`: mostly a Condition.
    rider = ""
    # True if metal armour does not hamper its wizards, False if leather does not, else None.
    is_at_ease_in_metal: bool | None = None
    # Whether a casting with no ingredient is a Miscast.
    needs_an_ingredient = False
    # Whether its Damage leaps to those near the target.
    arcs = False
    # The kinds of creature that it hurts, by the caster's bonus in the characteristic `bane`.
    bane_of: tuple[type[Tag], ...] = ()
    bane = ""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.key, self.name = key_of(name), f"Lore of {name.title()}"

    @on
    def is_magical(self, harm: KindsOfHarm) -> None:
        harm.kinds.add(MAGIC)

    def modifiers(
        self, scene: Scene, caster: str, words: Collection[str], flames: int | None
    ) -> Terms:
        """The Lore's modifiers to a Casting or Channelling Test."""
        return ()

    def affect_caster(self, scene: Scene, caster: str, *, rider: bool) -> None:
        """Do what the Lore does to its caster, after a spell has worked."""

    def affect_target(self, scene: Scene, target: str, *, rider: bool) -> None:
        """Do what the Lore does to each target. `rider` is whether the caster chose to add that."""
        if rider and self.rider in CORE and self._rider_affects(scene, target):
            conditions.inflict(scene, target, self.rider, self.name)

    def _rider_affects(self, scene: Scene, target: str) -> bool:
        """Whether the rider works on the target: as a rule, not on one who has this Lore."""
        return not self.is_known_to(scene, target)

    def is_known_to(self, scene: Scene, handle: str) -> bool:
        return self.key in map(key_of, lores_of(scene, handle))

    def bane_wounds(self, scene: Scene, caster: str, target: str) -> Terms:
        """The Wounds, past TB and AP, that the target loses if this Lore is its bane."""
        if not any(has(scene, target, kind) for kind in self.bane_of):
            return ()
        return ((self.name, need_bonus(scene, caster, self.bane)),)


class Beasts(Lore):
    about = "Leather does not hamper. Rider: the caster causes Fear 1 for d10 rounds."
    is_at_ease_in_metal, rider = False, "Fear"

    def affect_caster(self, scene: Scene, caster: str, *, rider: bool) -> None:
        if rider:
            rounds = amount_of(scene, caster, "1d10", "Rounds of Fear")
            give_effect(scene, caster, Effect(self.name, rounds, changes=((f"{TRAIT}Fear", 1),)))
            if edition(scene).psychology:
                psychology.offer_tests_against(scene, caster, scene.fighting())


class Death(Lore):
    about, rider = "Rider: a living target gains 1 Fatigued, never a second this way.", FATIGUED

    def _rider_affects(self, scene: Scene, target: str) -> bool:
        was_struck_before = memory.recall(scene[target], "fight", self.name)
        is_still_fatigued = was_struck_before and FATIGUED in scene[target].conditions
        memory.remember(scene, target, "fight", self.name)
        return _is_living(scene, target) and not is_still_fatigued


class Fire(Lore):
    about = "+10 for each Ablaze stack within WPB yards: flames=N. Rider: 1 Ablaze."
    rider = ABLAZE

    @on
    def is_fire(self, harm: KindsOfHarm) -> None:
        harm.kinds.add(FIRE)

    def modifiers(
        self, scene: Scene, caster: str, words: Collection[str], flames: int | None
    ) -> Terms:
        """+10 a stack of Ablaze nearby. With no places or count, that is only those in melee."""
        near, place = (caster, *scene[caster].engaged), scene[caster].place
        if flames is None and place is not None:
            nearby = within(scene, place, stats_of(scene, caster).bonus("wp") or 0)
            flames = sum(scene[each].conditions.get(ABLAZE, 0) for each in nearby)
        elif flames is None:
            flames = sum(scene[each].conditions.get(ABLAZE, 0) for each in near)
            further_off = (handle for handle in scene.fighting() if handle not in near)
            if any(ABLAZE in scene[handle].conditions for handle in further_off):
                scene.preview.outlook.append("For the Ablaze stacks within WPB yards: flames=N.")
        return (("flames", _BONUS_PER_FLAME * flames),) if flames else ()


class Heavens(Lore):
    about, arcs = "Damage ignores metal AP, and arcs to others within 2 yards: arc=WHO.", True

    @on
    def modifies_damage(self, blow: Blow) -> None:
        blow.ignore_armour(self, blow.metal_armour)


class Life(Lore):
    about = "+10 in the countryside. The living shed all Fatigued and Bleeding; Undead lose WPB."
    bane_of, bane = (IsUndead,), "wp"

    def modifiers(
        self, scene: Scene, caster: str, words: Collection[str], flames: int | None
    ) -> Terms:
        return (("countryside", _COUNTRYSIDE_BONUS),) if "countryside" in words else ()

    def affect_target(self, scene: Scene, target: str, *, rider: bool) -> None:
        if _is_living(scene, target):
            for condition in (FATIGUED, BLEEDING):
                add_stacks(scene, target, condition, -MAX_STACKS, self.name)


class Light(Lore):
    about = "Daemonic and Undead lose the Int bonus, past TB and AP. Rider: 1 Blinded."
    rider, bane_of, bane = BLINDED, (IsUndead, IsDaemonic), "int"


class Metal(Lore):
    about = "Metal does not hamper. Damage ignores metal AP, and rises by as much."
    is_at_ease_in_metal = True

    @on
    def modifies_damage(self, blow: Blow) -> None:
        if metal := blow.metal_armour:
            blow.add(self, metal)
            blow.ignore_armour(self, metal)


class Shadows(Lore):
    about = "Damage ignores armour that is not magical."

    @on
    def modifies_damage(self, blow: Blow) -> None:
        stats = stats_of(blow.scene, blow.target)
        pieces = stats.pieces_at(blow.location)
        magical = sum(piece.points for piece in pieces if MAGIC in kinds_of_harm(piece.qualities))
        still_counting = stats.worn_ap(blow.location) + sum_of(blow.failed_armour)
        blow.ignore_armour(self, max(0, still_counting - magical))


class Witchcraft(Lore):
    about = "A Minor Miscast with no ingredient, and 1 Corruption a Miscast. Rider: 1 Bleeding."
    rider, needs_an_ingredient = BLEEDING, True

    def _rider_affects(self, scene: Scene, target: str) -> bool:
        return True


LORES = {each.__name__.lower(): each for each in Lore.__subclasses__()}
_WINDS = {
    **{"beasts": "Ghur", "death": "Shyish", "fire": "Aqshy", "heavens": "Azyr"},
    **{"life": "Ghyran", "light": "Hysh", "metal": "Chamon", "shadows": "Ulgu"},
}
_OTHER_NAMES = {
    **{"shadow": "shadows", "heaven": "heavens", "beast": "beasts", "witch": "witchcraft"},
    **{wind.lower(): lore for lore, wind in _WINDS.items()},
}


def key_of(name: str) -> str:
    """A Lore's one key, by any of its names: `Lore of Fire`, `fire` and `Aqshy` give `fire`."""
    key = squash(name).removeprefix("the").removeprefix("loreof").removeprefix("the")
    return _OTHER_NAMES.get(key, key)


def lores_of(scene: Scene, handle: str) -> list[str]:
    """The names of the Lores that the combatant's talents and traits give."""
    own = tagged(abilities_of(scene, handle), NamesALore)
    return [name for each in own for name in split_list(each.detail) if key_of(name) != "petty"]


def lore_of(scene: Scene, caster: str, spell: Spell) -> Lore:
    """The spell's own Lore, or else the caster's. A Petty spell and a prayer have a blank one."""
    name = spell.tags.get("lore") or next(iter(lores_of(scene, caster)), "")
    key = "" if "petty" in spell.tags or spell.art != "spell" else key_of(name)
    return LORES.get(key, Lore)(key)


def skill_to_channel(scene: Scene, caster: str, spell: Spell) -> str:
    """The Channelling skill for the spell's Wind or its Lore's, or else the caster's best."""
    wind = spell.tags.get("wind")
    key = key_of(wind) if wind else lore_of(scene, caster, spell).key
    for skill in scene[caster].profile.skills:
        if key and squash(family(skill)) == "channelling" and key_of(detail_of(skill)) == key:
            return skill
    wind = wind or _WINDS.get(key)
    return f"Channelling ({wind})" if wind else "Channelling"


def armour_penalty(scene: Scene, caster: str) -> int:
    """The SL lost to armour: the most AP on one location, less any that suit the Lore."""
    eased = {LORES.get(key_of(each), Lore).is_at_ease_in_metal for each in lores_of(scene, caster)}
    stats = stats_of(scene, caster)
    return max(
        sum(points for metal, points in _worn(stats, location).items() if metal not in eased)
        for location in LOCATIONS
    )


def _worn(stats: Stats, location: Location) -> dict[bool, int]:
    """The AP worn on a location, keyed by whether they are metal."""
    soft = sum(each.points for each in stats.pieces_at(location) if not each.metal)
    return {False: soft, True: stats.metal_at(location)}


def _is_living(scene: Scene, handle: str) -> bool:
    return not (has(scene, handle, Unliving) or has(scene, handle, IsDaemonic))
