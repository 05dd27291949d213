"""Injury: damage that adds up against fixed Wounds, and Critical damage once it is past them."""

from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Moment, Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stats import abilities_of, need_bonus, stats_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.amounts import amount_of
from wfrp_tracker.engine.combat.areas import names_within
from wfrp_tracker.engine.combat.combatant_state import add_stacks, set_status
from wfrp_tracker.engine.combat.damage import (
    BlowDealt,
    GoneAtZeroWounds,
    TakingABlow,
    Wounded,
    apply_blow_modifiers,
    kinds_of_harm,
)
from wfrp_tracker.engine.combat.table_rolls import AVOID, TableEffects, apply_row, note_unresolved
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.data import is_full_game
from wfrp_tracker.games.dark_heresy.rules.skill_tests import forced_test
from wfrp_tracker.model.encounter import Combatant, Critical, UnresolvedRoll
from wfrp_tracker.model.events import CriticalWound, Harmed, Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.table import table_for
from wfrp_tracker.model.text import Text

# In the quick-start, this much damage past Wounds kills.
DEAD_PAST_WOUNDS = 5
# In the full game, this much Critical damage kills if no table says otherwise.
DEADLY_CRITICAL = 10
# Remembered until the next damage is taken.
HAD_FIRST_AID = "given first aid"
# Remembered, for Warp Instability, until the next damage is dealt.
HURT_AND_HARMED_NOBODY = "hurt, and has harmed nobody since"


class DealingABlow(Moment):
    """The owner's damage has been rolled, and is about to land."""

    blow: Blow


class DealingCriticalDamage(Moment):
    """The owner's blow is going past its target's Wounds, and may go further."""

    blow: Blow
    # What abilities add to the Critical damage.
    more: Terms = ()


class HalvesCriticalDamage(Tag):
    """Each hit's Critical damage to the owner is halved, rounding up."""


class DamageType(Tag):
    """A weapon's type of damage, which picks the Critical table."""

    damage_type: ClassVar[str]


# A blow


class CountingArmour(Question):
    """How many AP a piece of armour counts for against a blow, by its qualities."""

    blow: Blow
    # The piece's AP.
    points: int


def apply_abilities(blow: Blow, dealing: Abilities = ()) -> None:
    """Let the abilities of whoever is `dealing` the blow, and those of its target, add to it."""
    blow.dealer_abilities = dealing
    blow.kinds |= kinds_of_harm(dealing)
    apply_blow_modifiers(blow, dealing, abilities_of(blow.scene, blow.target))
    for layer in stats_of(blow.scene, blow.target).pieces_at(blow.location):
        ask(CountingArmour(blow, layer.points), layer.qualities)


def less_toughness_and_armour(blow: Blow) -> Terms:
    """The sum of what the blow costs its target: its damage, less TB, less cover and AP."""
    scene, terms = blow.scene, blow.damage
    if not blow.past_toughness:
        terms += (("TB", -need_bonus(scene, blow.target, "t")),)
    return terms + blow.reduction(stats_of(scene, blow.target).armour_terms(blow.location))


def land_blow(blow: Blow, damage_type: str = "") -> None:
    """Deal a blow that has been through `apply_abilities`, unless something cancels it.

    With no `damage_type`, it is the weapon's, or else Impact.
    """
    scene, target = blow.scene, blow.target
    trigger(DealingABlow(scene, blow.by, blow), blow.dealer_abilities)
    trigger(TakingABlow(scene, target, blow))
    if blow.cancelled:
        return
    if blow.base:
        _deal_its_damage(blow, damage_type)
    if scene[target].status != "dead":
        trigger(BlowDealt(scene, blow.by, blow), blow.dealer_abilities)
    if blow.by and blow.wounds_lost:
        memory.remember(scene, blow.by, "fight", HURT_AND_HARMED_NOBODY, 0)


def _deal_its_damage(blow: Blow, damage_type: str) -> None:
    scene, target, terms = blow.scene, blow.target, less_toughness_and_armour(blow)
    blow.wounds_lost = max(0, sum_of(terms))
    harm = Harmed(
        target,
        blow.wounds_lost,
        by=blow.by,
        location=blow.location,
        damage=sum_of(blow.damage),
        terms=terms,
    )
    if not damage_type and (types := tagged(blow.dealer_abilities, DamageType)):
        damage_type = types[0].damage_type
    criticals_before = scene[target].critical_wounds
    take_damage(scene, harm, damage_type or "impact", blow)
    if blow.weapon and not damage_type and scene[target].critical_wounds > criticals_before:
        _say_that_it_counts_as_impact(scene, blow.by, blow.weapon)


def _say_that_it_counts_as_impact(scene: Scene, attacker: str, weapon: Weapon) -> None:
    """Tell the GM once a fight for each weapon. Fists are Impact by the rules."""
    told = f"told of {weapon.name}"
    is_listed = any(own.name == weapon.name for own in scene[attacker].profile.weapons)
    if is_listed and not memory.recall(scene[attacker], "fight", told):
        memory.remember(scene, attacker, "fight", told)
        scene.advise("", f"{weapon.name} has no type of damage, such as :energy, so it is Impact.")


def deal_damage(
    scene: Scene,
    handle: str,
    amount: int,
    location: Location,
    armoured: bool,
    damage_type: str = "",
    tough: bool = True,
) -> None:
    """Deal damage that comes from no attack. AP count if `armoured`, and TB if `tough`."""
    land_blow(_blow_from_nobody(scene, handle, amount, location, armoured, tough), damage_type)


def _blow_from_nobody(
    scene: Scene, handle: str, amount: int, location: Location, armoured: bool, tough: bool
) -> Blow:
    blow = Blow(scene, handle, location, (("", amount),), past_armour=not armoured)
    blow.past_toughness = not tough
    apply_abilities(blow)
    return blow


# Wounds


def critical_damage(combatant: Combatant) -> int:
    """How far the combatant's damage is past their Wounds."""
    return max(0, -(combatant.wounds or 0))


def take_damage(
    scene: Scene,
    harm: Harmed,
    damage_type: str = "impact",
    blow: Blow | None = None,
    *,
    is_a_critical_effect: bool = False,
) -> None:
    """Add damage that has been reduced already, and apply what follows if it is past Wounds.

    Damage that is itself a Critical effect brings no further one, which might never end.
    """
    handle, wounds_before = harm.who, scene[harm.who].wounds
    past_wounds = 0 if wounds_before is None else max(0, harm.amount - max(0, wounds_before))
    is_critical = past_wounds > 0 and is_full_game(scene)
    if is_critical and not is_a_critical_effect:
        harm = _with_critical_talents(scene, harm, past_wounds, blow)
    scene.change(handle, lost=scene[handle].lost + harm.amount)
    scene.emit(harm.but(before=wounds_before, after=scene[handle].wounds))
    if not harm.amount:
        return
    memory.remember(scene, handle, "session", HAD_FIRST_AID, 0)

    abilities, total = abilities_of(scene, handle), critical_damage(scene[handle])
    has_no_wounds_left = wounds_before is not None and harm.amount >= wounds_before
    if has_no_wounds_left and (traits := tagged(abilities, GoneAtZeroWounds)):
        set_status(scene, handle, "dead", traits[0].name)
    elif is_critical:
        if not is_a_critical_effect or scene[handle].profile.minion:
            wound = CriticalWound(handle, harm.location or "body", harm.by)
            _apply_critical_effect(scene, wound, damage_type, total)
    elif total >= DEAD_PAST_WOUNDS:
        set_status(scene, handle, "dead", f"{total} past Wounds")
    elif total:
        add_stacks(scene, handle, UNCONSCIOUS, 1, f"{total} past Wounds")
    trigger(Wounded(scene, handle, harm, frozenset({damage_type})), abilities)


# Critical damage


def _with_critical_talents(
    scene: Scene, harm: Harmed, past_wounds: int, blow: Blow | None
) -> Harmed:
    """The harm, once the dealer has added to its Critical damage and the victim has halved that."""
    changes: Terms = ()
    if blow:
        changes = trigger(DealingCriticalDamage(scene, blow.by, blow), blow.dealer_abilities).more
    for talent in tagged(abilities_of(scene, harm.who), HalvesCriticalDamage):
        if half := (past_wounds + sum_of(changes)) // 2:
            changes += ((talent.name, -half),)
    if not changes:
        return harm
    terms = harm.terms or (("", harm.amount),)
    return harm.but(amount=harm.amount + sum_of(changes), terms=terms + changes)


def _apply_critical_effect(
    scene: Scene, wound: CriticalWound, damage_type: str, total: int
) -> None:
    """Apply the table's row for that total of Critical damage. A minion just dies."""
    handle, table = wound.who, f"{damage_type}-{table_for(wound.location)}"
    if scene[handle].profile.minion:
        set_status(scene, handle, "dead", "minion")
        return
    row = scene.row_for(handle, table, (handle, "crit", total))
    if not row and total >= DEADLY_CRITICAL:
        set_status(scene, handle, "dead", f"{total} Critical damage")
        return
    scene.change(handle, critical_wounds=scene[handle].critical_wounds + 1)
    wound = wound.but(roll=total, table=table)
    if not row:
        scene.emit(wound)
        note_unresolved(scene, handle, UnresolvedRoll(table, total, wound.location))
        return
    scene.emit(wound.but(result=row.name, text=row.text))
    effects = _effects_of_a_critical(row.name, has_a_table=True)
    if apply_row(scene, effects, handle, row, Critical(wound.location)) and "radius" in row.tags:
        metres = amount_of(scene, handle, row.tags["radius"], row.name)
        scene.warn(
            "", f"{row.name} reaches {names_within(scene, handle, metres)}: “damage” harms them."
        )


class GiveCritical(ForEach, kind="dh.crit"):
    """Apply a row of a Critical table, with no damage."""

    location: Location = "body"
    damage_type: Text = "impact"
    # The row. With 0, it is that of their own Critical damage, or else the first.
    total: int = 0

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        total = self.total or max(1, critical_damage(scene[handle]))
        _apply_critical_effect(scene, CriticalWound(handle, self.location), self.damage_type, total)


# What the rows of tables do


def _effects_of_a_critical(row_name: str, *, has_a_table: bool = False) -> TableEffects:
    """How a Critical's row takes effect. With no table to say when it kills, a total of 10 does."""

    def wound(scene: Scene, handle: str, amount: int, cause: str) -> None:
        take_damage(scene, Harmed(handle, amount, cause=cause), is_a_critical_effect=True)
        total = critical_damage(scene[handle])
        if total >= DEADLY_CRITICAL and not has_a_table and scene[handle].status != "dead":
            set_status(scene, handle, "dead", f"{total} Critical damage")

    def damage(scene: Scene, handle: str, amount: int, armoured: bool, tough: bool) -> None:
        blow = _blow_from_nobody(scene, handle, amount, "body", armoured, tough)
        wound(scene, handle, max(0, sum_of(less_toughness_and_armour(blow))), row_name)

    return TABLE_EFFECTS._replace(wound=wound, damage=damage, for_a_critical=None)


def _wound_by_a_row(scene: Scene, handle: str, amount: int, row_name: str) -> None:
    take_damage(scene, Harmed(handle, amount, cause=row_name))


def _damage_by_a_row(scene: Scene, handle: str, amount: int, armoured: bool, tough: bool) -> None:
    deal_damage(scene, handle, amount, "body", armoured, tough=tough)


def _passes_a_rows_test(
    scene: Scene, handle: str, skill: str, modifiers: Terms, row_name: str
) -> bool:
    result = forced_test(scene, handle, skill, row_name, modifiers, AVOID)
    return bool(result and result.success)


TABLE_EFFECTS = TableEffects(
    wound=_wound_by_a_row,
    damage=_damage_by_a_row,
    gain=conditions.gain,
    passes=_passes_a_rows_test,
    for_a_critical=_effects_of_a_critical,
    has_surgery=False,
    distances="metres",
)
