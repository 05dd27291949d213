"""Rolling on one of the GM's tables, and doing what the row says."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wfrp_tracker.model.encounter import Critical, Effect, UnresolvedRoll
from wfrp_tracker.model.events import Mishap, Terms
from wfrp_tracker.model.refusal import MAX_NUMBER, MAX_STACKS
from wfrp_tracker.model.table import TableRow
from wfrp_tracker.model.table_names import TABLES
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.abilities.changes import TRAIT
from wfrp_tracker.rules.abilities.registry import registry_of
from wfrp_tracker.rules.amounts import amount_of, worked_out
from wfrp_tracker.rules.changes import add_to_count, give_effect, set_status
from wfrp_tracker.rules.hands import in_hand, lose_weapon
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.spells import has_a_duration, timed

AVOID, MUTATION = "avoid", "mutation"
BARRED = "Barred from Magic"
_COUNTERS = ("corruption", "insanity")
_MOST_ROLLS = 8


class TableEffects(NamedTuple):
    """How a game does what a row calls for. The last argument of each is the row's name.

    A game may have other means `for_a_critical` of that name.
    """

    wound: Callable[[Scene, str, int, str], object]
    # With whether armour counts, and whether Toughness does.
    damage: Callable[[Scene, str, int, bool, bool], object]
    gain: Callable[[Scene, str, str, int, str], object]
    passes: Callable[[Scene, str, str, Terms, str], bool]
    tally: Callable[[Scene, str, str, int, str], object] = add_to_count
    for_a_critical: "Callable[[str], TableEffects] | None" = None
    has_surgery: bool = True
    distances: str = "yards"


def roll_on(
    scene: Scene,
    means: TableEffects,
    mishap: Mishap,
    *,
    caught: bool = False,
    unless_from: int = MAX_NUMBER,
) -> None:
    """With the further rolls that its rows call for, unless they were only `caught` in it.

    A roll of `unless_from` or more has no row: the rules send it on to another table.
    """
    due = [mishap]
    for count, each in enumerate(due):
        if scene[each.who].status != "in":
            return
        if count == _MOST_ROLLS:
            scene.warn(each.who, f"has had {_MOST_ROLLS} rolls: the tracker makes no more.")
            return
        rolled, row = _look_up(
            scene, each, unless_from if each.table == mishap.table else MAX_NUMBER
        )
        if row and suffer(scene, means, each.who, row) and not caught:
            _tell_of_the_radius(scene, means, rolled, row)
            more = amount_of(
                scene, each.who, row.tags.get("again", str(int("table" in row.tags))), row.name
            )
            due += [Mishap(each.who, row.tags.get("table", each.table))] * min(more, _MOST_ROLLS)


def die_for(table: str) -> str:
    return table.rpartition("-")[2]


def _look_up(scene: Scene, mishap: Mishap, unless_from: int) -> tuple[Mishap, TableRow | None]:
    scene.begin_exchange(die := die_for(mishap.table))
    if scene.stops_at(mishap.who, die):
        # So that a preview says what the die is for.
        scene.emit(mishap)
    roll = scene.plain_die(mishap.who, die, TABLES.get(mishap.table, mishap.table), 100)
    if roll and roll >= unless_from:
        scene.emit(mishap.but(roll=roll, result="and worse"))
        return mishap, None
    row = None if roll is None else scene.look_up(mishap.table, mishap.modifier)
    mishap = mishap.but(roll=roll, result=row.name if row else "", text=row.text if row else "")
    scene.emit(mishap)
    if roll and not row:
        leave_unnamed(
            scene, mishap.who, UnresolvedRoll(mishap.table, max(1, roll + mishap.modifier))
        )
    return mishap, row and as_of(mishap.table, row)


def as_of(table: str, row: TableRow) -> TableRow:
    """A mutation stays."""
    stays = table == MUTATION and not has_a_duration(row.tags)
    return row.but(tags=row.tags | {"lasts": "good"}) if stays else row


def leave_unnamed(scene: Scene, handle: str, unnamed: UnresolvedRoll) -> None:
    scene.change(handle, unnamed=(*scene[handle].unnamed, unnamed)[-MAX_STACKS:])


def _tell_of_the_radius(scene: Scene, means: TableEffects, mishap: Mishap, row: TableRow) -> None:
    if "radius" in row.tags:
        reach = f"{amount_of(scene, mishap.who, row.tags['radius'], row.name)} {means.distances}"
        roll = f"{mishap.roll}{f' mod={mishap.modifier:+}' if mishap.modifier else ''}"
        line = f"mishap WHO {mishap.table} {roll} caught"
        scene.warn(mishap.who, f"is not alone: it reaches all within {reach}. For each: {line}")


def suffer(
    scene: Scene, means: TableEffects, handle: str, row: TableRow, critical: Critical | None = None
) -> bool:
    """Return whether it took hold: a passed Test avoids it all. A `critical` one is an injury."""
    tags = row.tags
    if critical and means.for_a_critical:
        means = means.for_a_critical(row.name)
    if said := re.fullmatch(r"(.+?)([+-][0-9]{1,3})?", tags.get("test", "")):
        modifiers: Terms = ((row.name, int(said[2])),) if said[2] else ()
        if means.passes(scene, handle, said[1], modifiers, row.name):
            _leave_its_mark(scene, means, handle, TableRow(0, 0, row.name), critical)
            return False
    if row.death:
        set_status(scene, handle, "dead", row.name)
        return True
    amount = partial(amount_of, scene, handle, about=row.name)
    if wounds := row.wounds + amount(tags.get("wounds", "0")):
        means.wound(scene, handle, wounds, row.name)
    if "damage" in tags and scene[handle].status != "dead":
        means.damage(scene, handle, amount(tags["damage"]), "noap" not in tags, "notb" not in tags)
    rolled = {key: amount(tags[key] or "1") for key in tags if key in scene.rules.conditions}
    held = {tags["holds"]: 1} if "holds" in tags else {}
    for condition, stacks in (held | row.conditions | rolled).items():
        if condition not in scene.rules.conditions:
            scene.warn(handle, f"would gain {condition.title()} {stacks}: not in this rule set.")
        elif scene[handle].status != "dead":
            means.gain(scene, handle, condition, stacks, row.name)
    if scene[handle].status != "dead":
        cost = {"wounds": wounds, "conditions": (*row.conditions, *rolled)}
        _leave_its_mark(scene, means, handle, row, critical and critical.but(**cost))
        for name in (each for each in _COUNTERS if each in tags):
            means.tally(scene, handle, name, amount(tags[name]), row.name)
    return True


def _leave_its_mark(
    scene: Scene, means: TableEffects, handle: str, row: TableRow, critical: Critical | None
) -> None:
    lent = registry_of(scene.rules.game).lent_by_tags
    changes = worked_out(scene, handle, row.changes, row.name)
    changes += tuple((TRAIT + lent[tag].name, 0) for tag in row.tags if tag in lent)
    if (
        "drop" in row.tags
        and (held := in_hand(scene, handle))
        and held[0] in scene[handle].profile.weapons
    ):
        lose_weapon(scene, handle, held[0], "dropped")
    effect = Effect(row.name, changes=changes, holds=row.tags.get("holds", ""))
    if critical:
        lost, taken = (
            "amputation" in row.tags,
            {squash(each.text) for each in scene[handle].effects},
        )
        names = (f"{row.name} {n}" if n > 1 else row.name for n in range(1, len(taken) + 2))
        name, critical = (
            next(n for n in names if squash(n) not in taken),
            critical.but(amputation=lost),
        )
        awaits = "surgery" if lost and means.has_surgery else ""
        effect = effect.but(text=name, injury=True, critical=critical, awaits=awaits)
    if critical or changes or effect.holds or has_a_duration(row.tags):
        give_effect(scene, handle, timed(scene, handle, effect, row.tags))


def title_of(unnamed: UnresolvedRoll) -> str:
    """Where to look it up."""
    title = TABLES.get(unnamed.table, unnamed.table)
    # Dark Heresy's Critical tables are read at a total, which is no d100.
    return f"{title} {unnamed.roll}" if "," in title else f"{title}, {unnamed.roll:02}"
