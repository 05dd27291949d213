"""Damage that adds up against fixed Wounds, Critical damage, and Conditions."""

from dataclasses import dataclass
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Moment, Tag, tagged
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stats import abilities_of, need_bonus, stats_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.amounts import amount_of
from wfrp_tracker.engine.combat.combatant_state import add_stacks, set_status, stacks_not_resisted
from wfrp_tracker.engine.combat.damage import (
    BlowDealt,
    GoneAtZeroWounds,
    TakingABlow,
    Wounded,
    apply_blow_modifiers,
    kinds_of_harm,
)
from wfrp_tracker.engine.combat.table_rolls import AVOID, TableEffects, apply_row, note_unresolved
from wfrp_tracker.engine.rulebook import STUNNED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.data import (
    CONDITIONS,
    DEAD_PAST_WOUNDS,
    DEADLY_CRITICAL,
    FATIGUE,
    is_full_game,
)
from wfrp_tracker.games.dark_heresy.rules.skill_tests import called_for
from wfrp_tracker.model.encounter import Combatant, Critical, UnresolvedRoll
from wfrp_tracker.model.events import CriticalWound, Harmed, Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.table import table_for
from wfrp_tracker.model.text import Text, pluralise

# A round in which they had already had their turn is not one of the rounds lost.
STUNNED_LATE = "stunned after their turn"
TREATED, UNAVENGED = "given first aid", "hurt, and has harmed nobody since"
_MINUTES_OUT = 10


@dataclass
class DealingABlow(Moment):
    """The owner's damage has been rolled, and is about to land."""

    blow: Blow


@dataclass
class DealingCriticalDamage(Moment):
    """The owner's blow is going past its target's Wounds, and may go further."""

    blow: Blow
    more: Terms = ()


class HalvesCriticalDamage(Tag):
    """Each hit's Critical damage to the owner is halved, rounding up."""


class DamageType(Tag):
    """A weapon's type of damage, which picks the Critical table."""

    damage_type: ClassVar[str]


def helpless(combatant: Combatant) -> str:
    """The Condition, if any, that allows no action and no reaction."""
    held = (key for key in combatant.conditions if key in CONDITIONS and CONDITIONS[key].helpless)
    return next(held, "").title()


def is_down(combatant: Combatant) -> bool:
    """Whether the combatant is out of the fight: dead, gone or Unconscious."""
    return combatant.status != "in" or UNCONSCIOUS in combatant.conditions


def is_defenceless(combatant: Combatant) -> bool:
    return any(key in CONDITIONS and CONDITIONS[key].defenceless for key in combatant.conditions)


def critical_damage(combatant: Combatant) -> int:
    return max(0, -(combatant.wounds or 0))


def take(
    scene: Scene,
    harm: Harmed,
    kind: str = "impact",
    blow: Blow | None = None,
    *,
    of_a_row: bool = False,
) -> None:
    """Of that `kind`, and from that `blow`, if any. Harm `of_a_row` calls for no further row."""
    handle, before = harm.who, scene[harm.who].wounds
    past = 0 if before is None else max(0, harm.amount - max(0, before))
    if past and is_full_game(scene) and not of_a_row:
        harm = _as_critical(scene, harm, past, blow)
    scene.change(handle, lost=scene[handle].lost + harm.amount)
    scene.emit(harm.but(before=before, after=scene[handle].wounds))
    if not harm.amount:
        return
    memory.remember(scene, handle, "session", TREATED, 0)
    abilities, total = abilities_of(scene, handle), critical_damage(scene[handle])
    is_at_zero = before is not None and harm.amount >= before
    if is_at_zero and (gone := [each.name for each in tagged(abilities, GoneAtZeroWounds)]):
        set_status(scene, handle, "dead", gone[0])
    elif past and is_full_game(scene):
        if not of_a_row or scene[handle].profile.minion:
            wound = CriticalWound(handle, harm.location or "body", harm.by)
            strike_critically(scene, wound, kind, total)
    elif total >= DEAD_PAST_WOUNDS:
        set_status(scene, handle, "dead", f"{total} past Wounds")
    elif total:
        add_stacks(scene, handle, UNCONSCIOUS, 1, f"{total} past Wounds")
    trigger(Wounded(scene, handle, harm, frozenset({kind})), abilities)


def _as_critical(scene: Scene, harm: Harmed, past: int, blow: Blow | None) -> Harmed:
    terms = (
        trigger(DealingCriticalDamage(scene, blow.by, blow), blow.dealer_abilities).more
        if blow
        else ()
    )
    for each in tagged(abilities_of(scene, harm.who), HalvesCriticalDamage):
        if half := (past + sum_of(terms)) // 2:
            terms += ((each.name, -half),)
    whole = (*(harm.terms or (("", harm.amount),)), *terms)
    return harm.but(amount=harm.amount + sum_of(terms), terms=whole) if terms else harm


def strike_critically(scene: Scene, wound: CriticalWound, kind: str, total: int) -> None:
    """The row of that total, with no roll."""
    handle, table = wound.who, f"{kind}-{table_for(wound.location)}"
    if scene[handle].profile.minion:
        set_status(scene, handle, "dead", "minion")
        return
    row = scene.row_for(handle, "crit", total, table)
    if not row and total >= DEADLY_CRITICAL:
        set_status(scene, handle, "dead", f"{total} Critical damage")
        return
    scene.change(handle, critical_wounds=scene[handle].critical_wounds + 1)
    scene.emit(
        wound.but(
            roll=total, table=table, result=row.name if row else "", text=row.text if row else ""
        )
    )
    if row:
        means = _for_a_critical(row.name, is_from_a_table=True)
        if apply_row(scene, means, handle, row, Critical(wound.location)) and "radius" in row.tags:
            metres = amount_of(scene, handle, row.tags["radius"], row.name)
            scene.warn("", f"{row.name} reaches all within {metres} metres: “damage” harms them.")
    else:
        note_unresolved(scene, handle, UnresolvedRoll(table, total, wound.location))


class GiveCritical(ForEach, kind="dh.crit"):
    """That row, with no damage. With no `total`, it is their own Critical damage, or 1."""

    location: Location = "body"
    damage_type: Text = "impact"
    total: int = 0

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        total = self.total or max(1, critical_damage(scene[handle]))
        strike_critically(scene, CriticalWound(handle, self.location), self.damage_type, total)


def reduced(blow: Blow) -> Terms:
    worn = stats_of(blow.scene, blow.target).armour_terms(blow.location)
    tough = () if blow.past_toughness else (("TB", -need_bonus(blow.scene, blow.target, "t")),)
    return *blow.damage, *tough, *blow.reduction(worn)


def weigh(blow: Blow, dealing: Abilities) -> None:
    blow.dealer_abilities = dealing
    blow.kinds |= kinds_of_harm(dealing)
    apply_blow_modifiers(blow, dealing, abilities_of(blow.scene, blow.target))


def strike(blow: Blow, dealing: Abilities, kind: str = "") -> None:
    """Land a blow that has been weighed, unless something cancels it."""
    scene, handle = blow.scene, blow.target
    trigger(DealingABlow(scene, blow.by, blow), dealing)
    trigger(TakingABlow(scene, handle, blow))
    if blow.cancelled:
        return
    if blow.base:
        terms = reduced(blow)
        total, blow.wounds_lost = sum_of(blow.damage), max(0, sum_of(terms))
        harm = Harmed(
            handle, blow.wounds_lost, by=blow.by, location=blow.location, damage=total, terms=terms
        )
        kinds = (each.damage_type for each in tagged(dealing, DamageType))
        kind, had = kind or next(kinds, ""), scene[handle].critical_wounds
        take(scene, harm, kind or "impact", blow)
        if blow.weapon and not kind and scene[handle].critical_wounds > had:
            _tell_of_the_type(blow, blow.weapon)
    if scene[handle].status != "dead":
        trigger(BlowDealt(scene, blow.by, blow), dealing)
    if blow.by and blow.wounds_lost and scene[blow.by].marks:
        memory.remember(scene, blow.by, "fight", UNAVENGED, 0)


def _tell_of_the_type(blow: Blow, weapon: Weapon) -> None:
    """Once a fight for each weapon. Fists are Impact by the rules."""
    scene, told = blow.scene, f"told of {weapon.name}"
    is_own = any(each.name == weapon.name for each in scene[blow.by].profile.weapons)
    if is_own and not memory.recall(scene[blow.by], "fight", told):
        memory.remember(scene, blow.by, "fight", told)
        scene.advise("", f"{weapon.name} has no type of damage, such as :energy, so it is Impact.")


def damage(
    scene: Scene,
    handle: str,
    amount: int,
    location: Location,
    armoured: bool,
    kind: str = "",
    tough: bool = True,
) -> None:
    """Damage from the GM, and from no attack."""
    blow = Blow(scene, handle, location, (("", amount),), past_armour=not armoured)
    blow.past_toughness = not tough
    weigh(blow, ())
    strike(blow, (), kind)


def gain(scene: Scene, handle: str, condition: str, stacks: int = 1, cause: str = "") -> None:
    if (stacks := stacks_not_resisted(scene, handle, condition, stacks)) <= 0:
        return
    if condition == STUNNED and condition not in scene[handle].conditions:
        had_turn = scene.encounter.under_way and scene[handle].acted == scene.encounter.round
        scene.mark(handle, STUNNED_LATE, int(had_turn))
    add_stacks(scene, handle, condition, stacks, cause)
    toughness = stats_of(scene, handle).bonus("t") if condition == FATIGUE else None
    if toughness is not None and scene[handle].conditions[condition] > toughness:
        why = "Fatigue above TB"
        if is_full_game(scene):
            why += f", for {pluralise(max(1, _MINUTES_OUT - toughness), 'minute')}"
        add_stacks(scene, handle, UNCONSCIOUS, 1, why)


def shed(scene: Scene, handle: str, condition: str, stacks: int = 1, cause: str = "") -> None:
    add_stacks(scene, handle, condition, -stacks, cause)


def _avoids(scene: Scene, handle: str, skill: str, modifiers: Terms, row: str) -> bool:
    result = called_for(scene, handle, skill, row, modifiers, AVOID)
    return bool(result and result.success)


def _for_a_critical(row: str, *, is_from_a_table: bool = False) -> TableEffects:
    """Its own harm calls for no further row, which could be this one again, without end."""

    def wound(scene: Scene, handle: str, amount: int, cause: str) -> None:
        take(scene, Harmed(handle, amount, cause=cause), of_a_row=True)
        total = critical_damage(scene[handle])
        if total >= DEADLY_CRITICAL and not is_from_a_table and scene[handle].status != "dead":
            set_status(scene, handle, "dead", f"{total} Critical damage")

    def damaged(scene: Scene, handle: str, amount: int, armoured: bool, tough: bool) -> None:
        blow = Blow(scene, handle, "body", (("", amount),), past_armour=not armoured)
        blow.past_toughness = not tough
        weigh(blow, ())
        wound(scene, handle, max(0, sum_of(reduced(blow))), row)

    return TABLE_EFFECTS._replace(wound=wound, damage=damaged, for_a_critical=None)


TABLE_EFFECTS = TableEffects(
    wound=lambda scene, who, n, row: take(scene, Harmed(who, n, cause=row)),
    damage=lambda scene, who, n, armoured, tough: damage(
        scene, who, n, "body", armoured, tough=tough
    ),
    gain=gain,
    passes=_avoids,
    for_a_critical=_for_a_critical,
    has_surgery=False,
    distances="metres",
)
