"""Damage, Wounds, Critical Wounds and death."""

from wfrp_tracker.engine import memory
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
from wfrp_tracker.engine.combat.table_rolls import (
    AVOID,
    CRITICALLY_WOUNDED,
    TableEffects,
    apply_row,
    note_unresolved,
)
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import advantage, conditions, loading
from wfrp_tracker.games.wfrp.rules.condition_table import POISONED
from wfrp_tracker.games.wfrp.rules.data import HIT_LOCATIONS
from wfrp_tracker.games.wfrp.rules.gear import damage_armour
from wfrp_tracker.games.wfrp.rules.skill_tests import roll_forced_test, target_for
from wfrp_tracker.model.encounter import Combatant, Critical, UnresolvedRoll
from wfrp_tracker.model.events import CriticalWound, Did, Fumbled, Harmed, Terms, sum_of
from wfrp_tracker.model.profile import LOCATIONS, Location
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import table_for
from wfrp_tracker.model.text import Text

# The mark that counts the round's ends that a combatant has lain at 0 Wounds.
ROUNDS_AT_ZERO = "round ends at 0 wounds"
# What is added to the roll for a Critical Wound that comes of going past 0 Wounds: in the Core
# rules if it was by less than TB, and in Up in Arms for each Wound.
SLIGHT_EXCESS_MODIFIER = -20
_PER_WOUND_PAST_ZERO = 10
# The name of the Fumble table, and of its die.
FUMBLE = "fumble"


class Unliving(Tag):
    """Whatever works only on the living does nothing to the owner."""


class IsUndead(Unliving):
    """The owner is Undead."""


class IsDaemonic(Tag):
    """The owner is a daemon."""


class ImmunityToABlow(Question):
    """Whether a blow can harm the owner at all."""

    blow: Blow
    # The name of the ability that makes the owner immune to it.
    immune_by: str = ""


class CriticalWoundDealt(Moment):
    """The owner's blow has caused a Critical Wound."""

    blow: Blow


class CriticalThroughArmour(Moment):
    """A Critical has struck a piece of the owner's armour."""

    blow: Blow
    # The AP that the piece has left there.
    points: int


# Damage


def strike(blow: Blow, dealing: Abilities, taking: Abilities) -> None:
    """Land a blow: its Wounds, any Critical Wound, and whatever those set off.

    `dealing` are the abilities that count for its dealer, and `taking` those of its target.
    """
    scene, target = blow.scene, blow.target
    blow.cancelled = _take_amendment(scene, "cancel", target, blow.by)
    if blow.cancelled or not gets_through(blow, dealing, taking):
        return

    if blow.critical:
        _let_armour_stop_the_critical(blow)
    if blow.base:
        apply_blow_modifiers(blow, dealing, taking)
    blow.critical &= not blow.is_harmless
    if blow.lacked_attack_roll:
        scene.warn("", "Its qualities need the die, not only its SL: they are left out.")
    is_deflected = _deflect_if_asked(blow)

    excess = 0
    if blow.base and not blow.is_harmless:
        terms, blow.wounds_lost = after_reductions(blow)
        harm = Harmed(
            target,
            blow.wounds_lost,
            by=blow.by,
            location=blow.location,
            damage=sum_of(blow.damage),
            terms=terms,
        )
        excess = lose_wounds(scene, harm, blow.kinds)

    if (blow.critical or excess) and not is_deflected and scene[target].status != "dead":
        wound = CriticalWound(target, blow.location, blow.by, past_armour=blow.past_armour)
        _inflict_critical_wound(scene, wound, 0 if blow.critical else excess)
        trigger(CriticalWoundDealt(scene, blow.by, blow), dealing)
        if blow.critical:
            for piece in stats_of(scene, target).pieces_at(blow.location):
                trigger(CriticalThroughArmour(scene, target, blow, piece.points), piece.qualities)
    if blow.base and scene[target].status != "dead":
        trigger(BlowDealt(scene, blow.by, blow), dealing)


def gets_through(blow: Blow, dealing: Abilities, taking: Abilities) -> bool:
    """Whether a blow lands: its target is not immune to it, and does not ward it off."""
    if by := immunity_to(blow, dealing, taking):
        blow.scene.emit(Did(blow.target, "immune", thing=by))
        blow.cancelled = True
    else:
        trigger(TakingABlow(blow.scene, blow.target, blow), taking)
    return not blow.cancelled


def can_harm(scene: Scene, by: str, victim: str) -> bool:
    """Whether one combatant could harm another with bare hands."""
    blow = Blow(scene, victim, "body", by=by)
    return not immunity_to(blow, abilities_with(scene, by, UNARMED), abilities_of(scene, victim))


def immunity_to(blow: Blow, dealing: Abilities, taking: Abilities) -> str:
    """The name of the ability that makes the blow's target immune to it, if any does."""
    if dealing:
        blow.dealer_abilities = dealing
        blow.kinds = kinds_of_harm(dealing)
    return ask(ImmunityToABlow(blow), taking).immune_by


def _let_armour_stop_the_critical(blow: Blow) -> None:
    for piece in stats_of(blow.scene, blow.target).pieces_at(blow.location):
        if quality := ask(ArmourStruck(blow), piece.qualities).stops_a_critical_for:
            blow.critical = False
            blow.scene.emit(Did(blow.target, "no critical", thing=quality))
            return


def _deflect_if_asked(blow: Blow) -> bool:
    """Give up 1 AP in place of the blow's Critical Wound, if the target has chosen to."""
    scene, target = blow.scene, blow.target
    if not scene.amendments:
        return False
    _, wounds = after_reductions(blow)
    wounds_left = scene[target].wounds
    is_critical = blow.critical or (wounds_left is not None and wounds > wounds_left)
    if is_critical and not blow.past_armour and _take_amendment(scene, "deflect", target, blow.by):
        damage_armour(scene, target, blow.location, deflecting=True)
        return True
    return False


def after_reductions(blow: Blow) -> tuple[Terms, int]:
    """A blow's Damage less TB and AP: the terms of that sum, and the Wounds that it costs."""
    if not blow.base or blow.is_harmless:
        return (), 0
    scene, target = blow.scene, blow.target
    armour = stats_of(scene, target).armour_terms(blow.location)
    toughness = () if blow.past_toughness else (("TB", -need_bonus(scene, target, "t")),)
    terms = (*blow.damage, *toughness, *blow.reduction(armour))
    minimum = 1 if blow.costs_a_wound_at_least else 0
    return terms + blow.extra_wounds, max(minimum, sum_of(terms)) + sum_of(blow.extra_wounds)


def damage_from_the_gm(
    scene: Scene, handle: str, amount: int, location: Location, armoured: bool, tough: bool = True
) -> None:
    """Deal Damage that comes of no attack. AP count if `armoured`, and TB if `tough`."""
    blow = Blow(scene, handle, location, (("", amount),), past_armour=not armoured)
    blow.past_toughness = not tough
    strike(blow, (), abilities_of(scene, handle))


def _take_amendment(scene: Scene, what: str, victim: str, by: str) -> bool:
    """Whether the victim has chosen to `cancel` or `deflect` this blow. That choice is used up."""
    return scene.take_amendment(what, victim, (by, scene.source)) is not None


# Wounds


def lose_wounds(scene: Scene, harm: Harmed, kinds: frozenset[str] = frozenset()) -> int:
    """Subtract Wounds, as far as 0. Return how many more were due, or 0 if the victim died.

    `kinds` are the kinds of harm that it is, such as fire.
    """
    handle, victim = harm.who, scene[harm.who]
    # None if the victim's full Wounds are not known.
    before = victim.wounds
    taken = harm.amount if before is None else min(harm.amount, before)
    after = None if before is None else before - taken
    scene.change(handle, lost=victim.lost + taken)
    scene.emit(harm.but(before=before, after=after))
    if not harm.amount:
        return 0

    advantage.lose_all(scene, handle, "wounded")
    loading.interrupt(scene, handle)
    excess = harm.amount - taken
    if after is not None and after <= 0:
        if cause := _cause_of_death_at_zero(scene, victim, excess):
            set_status(scene, handle, "dead", cause)
            excess = 0
        else:
            if before:
                scene.mark(handle, ROUNDS_AT_ZERO, 0)
            conditions.gain(scene, handle, PRONE, 1, "0 Wounds")
            conditions.faint_if_bleeding_at_zero(scene, handle)
    trigger(Wounded(scene, handle, harm, kinds, tuple(victim.engaged)))
    return excess


def _cause_of_death_at_zero(scene: Scene, victim: Combatant, excess: int) -> str:
    """What kills the victim outright at 0 Wounds, if anything: a trait, or Sudden Death."""
    if traits := tagged(abilities_of(scene, victim.handle), GoneAtZeroWounds):
        return traits[0].name
    sudden_death = scene.option("sudden-death")
    if not excess or sudden_death == "off":
        return ""
    if victim.profile.minion:
        return "minion"
    return "sudden death" if sudden_death == "foes" and victim.side == "foe" else ""


def inflict_wounds(scene: Scene, harm: Harmed, kinds: frozenset[str] = frozenset()) -> None:
    """Take Wounds that TB and AP do not reduce. Going past 0 is a Critical Wound to the body."""
    if _take_amendment(scene, "cancel", harm.who, harm.by):
        return
    excess = lose_wounds(scene, harm, kinds)
    if not excess:
        return
    if _take_amendment(scene, "deflect", harm.who, harm.by):
        damage_armour(scene, harm.who, "body", deflecting=True)
    else:
        _inflict_critical_wound(scene, CriticalWound(harm.who, "body", harm.by), excess)


# Critical Wounds and Fumbles


def _inflict_critical_wound(scene: Scene, wound: CriticalWound, excess: int) -> None:
    """Count a Critical Wound, and roll on its table. `excess` is how far past 0 Wounds it went."""
    victim = wound.who
    if scene.option("criticals") == "up-in-arms":
        modifier = _PER_WOUND_PAST_ZERO * excess
    elif 0 < excess < (stats_of(scene, victim).bonus("t") or 0):
        modifier = SLIGHT_EXCESS_MODIFIER
    else:
        modifier = 0
    scene.change(victim, critical_wounds=scene[victim].critical_wounds + 1)
    memory.remember(scene, victim, "fight", CRITICALLY_WOUNDED)
    # The dealer rolls for it, but a row of the round's end is the victim's.
    roller = victim if scene.on_sheet else wound.by or victim
    _roll_on_table(scene, wound.but(modifier=modifier), roller, table_for(wound.location), modifier)


def where_a_critical_lands(scene: Scene, roller: str) -> int:
    """Roll the d100 for a Critical's location. Its digits are not reversed."""
    return scene.plain_die(roller, "loc", "Where the Critical lands", 100) or 50


class GiveCritical(ForEach, kind="wfrp.crit"):
    """The GM gives a Critical Wound."""

    # If None, it is rolled for.
    location: Location | None = None
    # With no location: `arm` or `leg`, if only the side is to be rolled for.
    limb: Text = ""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if pair := [
            each for each in LOCATIONS if not self.location and table_for(each) == self.limb
        ]:
            where = pair[(scene.plain_die(handle, "side", "Odd is right, even left", 10) or 0) % 2]
        else:
            where = self.location or location_at(
                HIT_LOCATIONS, where_a_critical_lands(scene, handle)
            )
        strike(Blow(scene, handle, where, critical=True), (), abilities_of(scene, handle))


def fumble(scene: Scene, handle: str) -> None:
    """Roll on the Fumble table, and apply the row."""
    scene.begin_exchange(FUMBLE)
    _roll_on_table(scene, Fumbled(handle), handle, FUMBLE)


def _roll_on_table(
    scene: Scene, event: CriticalWound | Fumbled, roller: str, table: str, modifier: int = 0
) -> None:
    """Roll for a Critical Wound or a Fumble, and apply the row. With no table, note the roll."""
    if isinstance(event, CriticalWound):
        die, about, dealer, location = "crit", "Critical Wound", event.by, event.location
    else:
        die, about, dealer, location = FUMBLE, "Fumble", "", None
    if scene.stops_at(roller, die):
        # So that a preview says what the die is for.
        scene.emit(event)

    roll = scene.plain_die(roller, die, about, 100)
    row = None if roll is None else scene.look_up(event.who, table, modifier)
    scene.emit(event.but(roll=roll, result=row.name if row else "", text=row.text if row else ""))
    if row:
        critical = Critical(location) if location else None
        apply_row(scene, table_effects(dealer), event.who, row, critical)
    elif roll:
        note_unresolved(scene, event.who, UnresolvedRoll(table, max(1, roll + modifier), location))


def _passes_test_to_avoid(
    scene: Scene, handle: str, skill: str, modifiers: Terms, row: str
) -> bool:
    """Roll the Test that a table's row allows against its effect, and return whether it passed."""
    target = target_for(scene, handle, skill, modifiers, about=row)
    result = roll_forced_test(scene, target, row, AVOID)
    return bool(result and result.success)


def table_effects(by: str = "") -> TableEffects:
    """How WFRP does what a table's row calls for. `by` is whoever caused the roll."""

    def wound(scene: Scene, victim: str, amount: int, row: str) -> None:
        # A row's own Wounds cause no further Critical Wound.
        lose_wounds(scene, Harmed(victim, amount, cause=row, by=by))

    def damage(scene: Scene, victim: str, amount: int, armoured: bool, tough: bool) -> None:
        damage_from_the_gm(scene, victim, amount, "body", armoured, tough)

    return TableEffects(wound, damage, conditions.gain, _passes_test_to_avoid)


# Healing


def cannot_heal(scene: Scene, combatant: Combatant) -> bool:
    """Whether the combatant is Poisoned at 0 Wounds, which stops all healing."""
    poisoned = POISONED in combatant.conditions and POISONED in scene.rules.conditions
    return poisoned and combatant.wounds == 0


def heal(scene: Scene, handle: str, amount: int, cause: str = "") -> None:
    """Restore Wounds, or refuse if poison prevents it."""
    if cannot_heal(scene, scene[handle]):
        raise Refusal(f"{scene[handle].name} is Poisoned at 0 Wounds, and cannot be healed.")
    if restore_wounds(scene, handle, amount, cause):
        scene.mark(handle, ROUNDS_AT_ZERO, 0)
