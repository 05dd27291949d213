"""Damage, Wounds, Critical Wounds and death."""

from dataclasses import dataclass

from wfrp_tracker.engine.abilities.ability import Abilities, Moment, Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, need_bonus, stats_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.attacking import location_at
from wfrp_tracker.engine.combat.combatant_state import restore_wounds, set_status
from wfrp_tracker.engine.combat.damage import (
    ArmourStruck,
    BlowDealt,
    GoneAtZeroWounds,
    TakingABlow,
    Wounded,
    apply_blow_modifiers,
    kinds_of_harm,
)
from wfrp_tracker.engine.combat.hands import UNARMED
from wfrp_tracker.engine.combat.table_rolls import AVOID, TableEffects, apply_row, note_unresolved
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage, conditions, loading
from wfrp_tracker.games.wfrp.rules.condition_table import POISONED
from wfrp_tracker.games.wfrp.rules.data import HIT_LOCATIONS
from wfrp_tracker.games.wfrp.rules.gear import damage_armour
from wfrp_tracker.games.wfrp.rules.skill_tests import roll_forced_test, target_for
from wfrp_tracker.model.encounter import Combatant, Critical, UnresolvedRoll
from wfrp_tracker.model.events import CriticalWound, Did, Fumbled, Harmed, Terms, sum_of
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import table_for

ROUNDS_AT_ZERO = "round ends at 0 wounds"
SLIGHT_EXCESS_MODIFIER, _PER_WOUND_PAST_ZERO = -20, 10
FUMBLE = "fumble"


class Unliving(Tag):
    """Whatever works only on the living does nothing to the owner."""


class IsUndead(Unliving):
    """The owner is Undead."""


class IsDaemonic(Tag):
    """The owner is a daemon."""


@dataclass
class ImmunityToABlow(Question):
    """Whether a blow can harm the owner at all."""

    blow: Blow
    # The name of the ability that makes the owner immune to it.
    immune_by: str = ""


@dataclass
class CriticalWoundDealt(Moment):
    """The owner's blow has caused a Critical Wound."""

    blow: Blow


@dataclass
class CriticalThroughArmour(Moment):
    """A Critical has struck a piece of the owner's armour."""

    blow: Blow
    # The AP that the piece has left there.
    points: int


def strike(blow: Blow, dealing: Abilities, taking: Abilities) -> None:
    """Land a blow, with all that follows, unless something cancels it."""
    scene, handle = blow.scene, blow.target
    blow.cancelled = _amended(scene, "cancel", handle, blow.by)
    if blow.cancelled or ((dealing or taking) and not gets_through(blow, dealing, taking)):
        return
    if blow.critical:
        _let_armour_stop_the_critical(blow)
    if blow.base:
        apply_blow_modifiers(blow, dealing, taking)
    if blow.lacked_attack_roll:
        scene.warn("", "Its qualities need the die, not only its SL: they are left out.")
    terms, amount = after_reductions(blow)
    left = scene[handle].wounds
    is_critical = blow.critical or (left is not None and amount > left)
    deflected = is_critical and not blow.past_armour and _amended(scene, "deflect", handle, blow.by)
    if deflected:
        damage_armour(scene, handle, blow.location, deflecting=True)
        terms, amount = after_reductions(blow)
    excess = 0
    if blow.base:
        total, blow.wounds_lost = sum_of(blow.damage), amount
        harm = Harmed(handle, amount, by=blow.by, location=blow.location, damage=total, terms=terms)
        excess = lose_wounds(scene, harm, blow.kinds)
    if scene[handle].status != "dead" and not deflected and (blow.critical or excess):
        wound = CriticalWound(handle, blow.location, blow.by, past_armour=blow.past_armour)
        inflict_critical_wound(scene, wound, 0 if blow.critical else excess)
        trigger(CriticalWoundDealt(scene, blow.by, blow), dealing)
        for layer in stats_of(scene, handle).pieces_at(blow.location) if blow.critical else ():
            trigger(CriticalThroughArmour(scene, handle, blow, layer.points), layer.qualities)
    if dealing and blow.base and scene[handle].status != "dead":
        trigger(BlowDealt(scene, blow.by, blow), dealing)


def gets_through(blow: Blow, dealing: Abilities, taking: Abilities) -> bool:
    """Unless its target is immune to it, or wards it off."""
    if by := immunity_to(blow, dealing, taking):
        blow.scene.emit(Did(blow.target, "immune", thing=by))
        blow.cancelled = True
    else:
        trigger(TakingABlow(blow.scene, blow.target, blow), taking)
    return not blow.cancelled


def can_harm(scene: Scene, by: str, victim: str) -> bool:
    """With nothing but their own body."""
    blow = Blow(scene, victim, "body", by=by)
    return not immunity_to(blow, abilities_with(scene, by, UNARMED), abilities_of(scene, victim))


def immunity_to(blow: Blow, dealing: Abilities, taking: Abilities) -> str:
    """The ability that makes its target immune to it, if any does."""
    if dealing:
        blow.dealer_abilities = dealing
        blow.kinds = kinds_of_harm(dealing)
    return ask(ImmunityToABlow(blow), taking).immune_by


def _let_armour_stop_the_critical(blow: Blow) -> None:
    for layer in stats_of(blow.scene, blow.target).pieces_at(blow.location):
        if quality := ask(ArmourStruck(blow), layer.qualities).stops_a_critical_for:
            blow.critical = False
            blow.scene.emit(Did(blow.target, "no critical", thing=quality))
            return


def after_reductions(blow: Blow) -> tuple[Terms, int]:
    """Its whole sum, and the Wounds that it costs."""
    if not blow.base:
        return (), 0
    scene, target = blow.scene, blow.target
    worn = stats_of(scene, target).armour_terms(blow.location)
    tough = () if blow.past_toughness else (("TB", -need_bonus(scene, target, "t")),)
    terms = (*blow.damage, *tough, *blow.reduction(worn))
    amount = max(int(blow.has_a_minimum), sum_of(terms)) + sum_of(blow.extra_wounds)
    return terms + blow.extra_wounds, amount


def damage_from_the_gm(
    scene: Scene, handle: str, amount: int, location: Location, armoured: bool, tough: bool = True
) -> None:
    """Damage from the GM, and from no attack."""
    blow = Blow(scene, handle, location, (("", amount),), past_armour=not armoured)
    blow.past_toughness = not tough
    strike(blow, (), abilities_of(scene, handle))


def _amended(scene: Scene, what: str, handle: str, by: str) -> bool:
    """Whether this blow is to be cancelled with Fate, or its Critical Wound deflected."""
    return bool(scene.amendments and scene.take_amendment(what, handle, (by, scene.source)))


def lose_wounds(scene: Scene, harm: Harmed, kinds: frozenset[str] = frozenset()) -> int:
    """Subtract Wounds, as far as 0. Return the excess, or 0 if they died."""
    handle, victim = harm.who, scene[harm.who]
    left = victim.wounds
    taken = harm.amount if left is None else min(harm.amount, left)
    scene.change(handle, lost=victim.lost + taken)
    scene.emit(harm.but(before=left, after=None if left is None else left - taken))
    if not harm.amount:
        return 0
    advantage.lose_all(scene, handle, "wounded")
    if victim.marks:
        loading.interrupt(scene, handle)
    near = tuple(victim.engaged)
    excess = 0 if left is None or left > taken else _at_zero(scene, victim, harm.amount - taken)
    trigger(Wounded(scene, handle, harm, kinds, near))
    return excess


def _at_zero(scene: Scene, victim: Combatant, excess: int) -> int:
    """`victim` is as they were before the blow."""
    handle = victim.handle
    gone = [each.name for each in tagged(abilities_of(scene, handle), GoneAtZeroWounds)]
    if gone or (excess and _dies_suddenly(scene, victim)):
        cause = gone[0] if gone else "minion" if victim.profile.minion else "sudden death"
        set_status(scene, handle, "dead", cause)
        return 0
    if victim.wounds:
        scene.mark(handle, ROUNDS_AT_ZERO, 0)
    conditions.gain(scene, handle, PRONE, 1, "0 Wounds")
    conditions.faint_if_bleeding_at_zero(scene, handle)
    return excess


def _dies_suddenly(scene: Scene, victim: Combatant) -> bool:
    rule = scene.option("sudden-death")
    return rule != "off" and (victim.profile.minion or (rule == "foes" and victim.side == "foe"))


def inflict_wounds(scene: Scene, harm: Harmed, kinds: frozenset[str] = frozenset()) -> None:
    """Wounds that nothing reduces. Any excess is a Critical Wound to the body."""
    if not _amended(scene, "cancel", harm.who, harm.by) and (
        excess := lose_wounds(scene, harm, kinds)
    ):
        if _amended(scene, "deflect", harm.who, harm.by):
            damage_armour(scene, harm.who, "body", deflecting=True)
        else:
            inflict_critical_wound(scene, CriticalWound(harm.who, "body", harm.by), excess)


def inflict_critical_wound(scene: Scene, wound: CriticalWound, excess: int) -> None:
    handle = wound.who
    modifier = (
        SLIGHT_EXCESS_MODIFIER if 0 < excess < (stats_of(scene, handle).bonus("t") or 0) else 0
    )
    if scene.encounter.options.get("criticals") == "up-in-arms":
        modifier = _PER_WOUND_PAST_ZERO * excess
    scene.change(handle, critical_wounds=scene[handle].critical_wounds + 1)
    # The dealer rolls for it, but a row of the round's end is the victim's.
    roller = handle if scene.on_sheet else wound.by or handle
    _roll_on_table(scene, wound.but(modifier=modifier), roller, table_for(wound.location), modifier)


def where_a_critical_lands(scene: Scene, roller: str) -> int:
    """A d100 of its own, read straight."""
    return scene.plain_die(roller, "loc", "Where the Critical lands", 100) or 50


class GiveCritical(ForEach, kind="wfrp.crit"):
    """From the GM. With no `location`, it is rolled for."""

    location: Location | None = None

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        where = self.location or location_at(HIT_LOCATIONS, where_a_critical_lands(scene, handle))
        strike(Blow(scene, handle, where, critical=True), (), abilities_of(scene, handle))


def fumble(scene: Scene, handle: str) -> None:
    scene.begin_exchange(FUMBLE)
    _roll_on_table(scene, Fumbled(handle), handle, FUMBLE)


def _roll_on_table(
    scene: Scene, event: CriticalWound | Fumbled, roller: str, table: str, modifier: int = 0
) -> None:
    if not (scene.tables or scene.dice.rolls_for_the_book):
        return
    what, about = (FUMBLE, "Fumble") if table == FUMBLE else ("crit", "Critical Wound")
    if scene.stops_at(roller, what):
        # So that a preview says what the die is for.
        scene.emit(event)
    roll = scene.plain_die(roller, what, about, 100)
    row = None if roll is None else scene.look_up(table, modifier)
    scene.emit(event.but(roll=roll, result=row.name if row else "", text=row.text if row else ""))
    by, where = (event.by, event.location) if isinstance(event, CriticalWound) else ("", None)
    if row:
        apply_row(scene, table_effects(by), event.who, row, where and Critical(where))
    elif roll:
        note_unresolved(scene, event.who, UnresolvedRoll(table, max(1, roll + modifier), where))


def _avoids(scene: Scene, handle: str, skill: str, modifiers: Terms, row: str) -> bool:
    result = roll_forced_test(
        scene, target_for(scene, handle, skill, modifiers, about=row), row, AVOID
    )
    return bool(result and result.success)


def table_effects(by: str = "") -> TableEffects:
    """For a table's row. Its Wounds cause no further Critical Wound."""
    return TableEffects(
        wound=lambda scene, who, n, row: lose_wounds(scene, Harmed(who, n, cause=row, by=by)),
        damage=lambda scene, who, n, armoured, tough: damage_from_the_gm(
            scene, who, n, "body", armoured, tough
        ),
        gain=conditions.gain,
        passes=_avoids,
    )


def cannot_heal(scene: Scene, combatant: Combatant) -> bool:
    poisoned = POISONED in combatant.conditions and POISONED in scene.rules.conditions
    return poisoned and combatant.wounds == 0


def heal(scene: Scene, handle: str, amount: int, cause: str = "") -> None:
    if cannot_heal(scene, scene[handle]):
        raise Refusal(f"{scene[handle].name} is Poisoned at 0 Wounds, and cannot be healed.")
    if restore_wounds(scene, handle, amount, cause):
        scene.mark(handle, ROUNDS_AT_ZERO, 0)
