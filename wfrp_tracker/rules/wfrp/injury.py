"""Damage, Wounds, Critical Wounds and death."""

from typing import NamedTuple

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import (
    ArmourDamaged,
    CriticalWound,
    Did,
    Fumbled,
    Harmed,
    Terms,
    sum_of,
)
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.table import TableRow, table_for
from wfrp_tracker.rules.changes import restore_wounds, set_status
from wfrp_tracker.rules.rulebook import PRONE
from wfrp_tracker.rules.scene import Scene, with_count
from wfrp_tracker.rules.wfrp import advantage, conditions
from wfrp_tracker.rules.wfrp.condition_table import POISONED
from wfrp_tracker.rules.wfrp.qualities import added, held

AT_ZERO = "round ends at 0 wounds"
SLIGHT_EXCESS = -20
FUMBLE = "fumble"


class Blow(NamedTuple):
    """`damage` is the sum before TB and armour. A Critical may come with none."""

    target: str
    location: Location
    damage: Terms = ()
    by: str = ""
    critical: bool = False
    shield: Terms = ()
    ap_ignored: int = 0
    undamaging: bool = False


def strike(scene: Scene, blow: Blow) -> int | None:
    """Land a blow, with all that follows. Gives the Wounds lost, or None if it was cancelled."""
    handle = blow.target
    if _amended(scene, "cancel", handle, blow.by) or (blow.by and _warded(scene, handle)):
        return None
    terms, amount = _reduced(scene, blow)
    left = scene[handle].wounds
    past_zero = left is not None and amount > left
    deflected = (blow.critical or past_zero) and _amended(scene, "deflect", handle, blow.by)
    if deflected:
        damage_armour(scene, handle, blow.location, deflecting=True)
        terms, amount = _reduced(scene, blow)
    excess = 0
    if blow.damage:
        total = sum_of(blow.damage)
        harm = Harmed(handle, amount, by=blow.by, location=blow.location, damage=total, terms=terms)
        excess = lose_wounds(scene, harm)
    if scene[handle].status != "dead" and not deflected and (blow.critical or excess):
        critical_wound(scene, handle, blow.location, blow.by, 0 if blow.critical else excess)
    return amount


def _reduced(scene: Scene, blow: Blow) -> tuple[Terms, int]:
    if not blow.damage:
        return (), 0
    target = scene[blow.target]
    worn = target.profile.armour.get(blow.location, 0) + sum_of(blow.shield)
    armour = max(0, worn * (2 if blow.undamaging else 1) - blow.ap_ignored)
    terms = (*blow.damage, ("TB", -scene.need_bonus(blow.target, "t")))
    if armour:
        terms += (("AP with shield" if blow.shield else "AP", -armour),)
    terms += added(held(target), "Wounds soaked", sign=-1)
    return terms, max(0 if blow.undamaging else 1, sum_of(terms))


def _amended(scene: Scene, what: str, handle: str, by: str) -> bool:
    """Whether this blow is to be cancelled with Fate, or its Critical Wound deflected."""
    return bool(scene.amendments and scene.take_amendment(what, handle, (by, scene.source)))


def _warded(scene: Scene, handle: str) -> bool:
    for quality, rating in held(scene[handle]).items():
        if quality.wards and rating > 1:
            roll = scene.logged_die(handle, "ward", f"{quality.name} {rating}", 10) or 0
            if roll >= rating:
                scene.emit(Did(handle, "ward"))
                return True
    return False


def damage_armour(scene: Scene, handle: str, location: Location, deflecting: bool = False) -> None:
    profile = scene[handle].profile
    if points := profile.armour.get(location):
        armour = with_count(profile.armour, location, points - 1)
        scene.change(handle, profile=profile.but(armour=armour))
        scene.emit(ArmourDamaged(handle, location, points, deflecting))


def lose_wounds(scene: Scene, harm: Harmed) -> int:
    """Subtract Wounds, as far as 0. Return the excess, or 0 if they died."""
    handle, victim = harm.who, scene[harm.who]
    left = victim.wounds
    taken = harm.amount if left is None else min(harm.amount, left)
    scene.change(handle, lost=victim.lost + taken)
    scene.emit(harm.but(before=left, after=None if left is None else left - taken))
    if not harm.amount:
        return 0
    advantage.lose_all(scene, handle, "wounded")
    if left is None or left > taken:
        return 0
    excess = harm.amount - taken
    gone = [each.name for each in held(victim) if each.gone_at_zero]
    if gone or (excess and _dies_suddenly(scene, victim)):
        cause = gone[0] if gone else "minion" if victim.profile.minion else "sudden death"
        set_status(scene, handle, "dead", cause)
        return 0
    if left:
        scene.mark(handle, AT_ZERO, 0)
    conditions.gain(scene, handle, PRONE, 1, "0 Wounds")
    conditions.faint_if_bled_dry(scene, handle)
    return excess


def _dies_suddenly(scene: Scene, victim: Combatant) -> bool:
    rule = scene.option("sudden-death")
    return rule != "off" and (victim.profile.minion or (rule == "foes" and victim.side == "foe"))


def wound(scene: Scene, harm: Harmed) -> None:
    """Wounds that nothing reduces. Any excess is a Critical Wound to the body."""
    if not _amended(scene, "cancel", harm.who, harm.by) and (excess := lose_wounds(scene, harm)):
        if _amended(scene, "deflect", harm.who, harm.by):
            damage_armour(scene, harm.who, "body", deflecting=True)
        else:
            critical_wound(scene, harm.who, "body", harm.by, excess)


def critical_wound(scene: Scene, handle: str, location: Location, by: str, excess: int) -> None:
    victim = scene[handle]
    modifier = SLIGHT_EXCESS if 0 < excess < (victim.profile.bonus("t") or 0) else 0
    scene.change(handle, critical_wounds=victim.critical_wounds + 1)
    # The dealer rolls for it, but a row of the round's end is the victim's.
    roller = handle if scene.on_sheet else by or handle
    wound = CriticalWound(handle, location, by, modifier=modifier)
    _roll_on_table(scene, wound, roller, table_for(location), modifier)


def fumble(scene: Scene, handle: str) -> None:
    scene.begin_exchange(FUMBLE)
    _roll_on_table(scene, Fumbled(handle), handle, FUMBLE)


def _roll_on_table(
    scene: Scene, event: CriticalWound | Fumbled, roller: str, table: str, modifier: int = 0
) -> None:
    what, about = (FUMBLE, "Fumble") if table == FUMBLE else ("crit", "Critical Wound")
    if scene.stops_at(roller, what):
        # So that a preview says what the die is for.
        scene.emit(event)
    roll = scene.plain_die(roller, what, about, 100)
    row = None if roll is None else scene.look_up(table, modifier)
    scene.emit(event.but(roll=roll, result=row.name if row else "", text=row.text if row else ""))
    if row:
        _apply_row(scene, event.who, row, event.by if isinstance(event, CriticalWound) else "")


def _apply_row(scene: Scene, handle: str, row: TableRow, by: str) -> None:
    if row.death:
        set_status(scene, handle, "dead", row.name)
    elif row.wounds:
        lose_wounds(scene, Harmed(handle, row.wounds, cause=row.name, by=by))
    for condition, stacks in row.conditions.items():
        if condition not in scene.rules.conditions:
            scene.warn(handle, f"would gain {condition.title()} {stacks}: not in this rule set.")
        elif scene[handle].status != "dead":
            conditions.gain(scene, handle, condition, stacks, row.name)


def cannot_heal(scene: Scene, combatant: Combatant) -> bool:
    poisoned = POISONED in combatant.conditions and POISONED in scene.rules.conditions
    return poisoned and combatant.wounds == 0


def heal(scene: Scene, handle: str, amount: int, cause: str = "") -> None:
    if cannot_heal(scene, scene[handle]):
        raise Refusal(f"{scene[handle].name} is Poisoned at 0 Wounds, and cannot be healed.")
    if restore_wounds(scene, handle, amount, cause):
        scene.mark(handle, AT_ZERO, 0)
