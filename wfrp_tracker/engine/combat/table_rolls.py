"""Rolling on one of the GM's tables, such as Miscasts, and doing what the row says."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from wfrp_tracker.engine.abilities.stat_changes import TRAIT
from wfrp_tracker.engine.combat.amounts import amount_of, resolve_changes
from wfrp_tracker.engine.combat.combatant_state import add_to_counter, give_effect, set_status
from wfrp_tracker.engine.combat.hands import in_hand, lose_weapon
from wfrp_tracker.engine.combat.spells import DURATIONS, SpellTag, has_a_duration, with_duration
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Critical, Effect, UnresolvedRoll
from wfrp_tracker.model.events import Mishap, Terms
from wfrp_tracker.model.refusal import MAX_NUMBER, MAX_STACKS
from wfrp_tracker.model.table import TableRow, title_of_table
from wfrp_tracker.model.text import squash

# The name of the die for a Test that escapes a row.
AVOID = "avoid"
# The name of the table of mutations.
MUTATION = "mutation"
_COUNTERS = ("corruption", "insanity")
# Rows may call for each other without end, so one chain stops at this many rolls.
_MOST_ROLLS = 8

# The tags that a table's row may have, besides Conditions and changes.
ROW_TAGS = {
    "wounds": SpellTag("Wounds that nothing reduces", "amount"),
    "damage": SpellTag("Damage, less TB and AP", "amount"),
    "noap": SpellTag("that Damage ignores armour"),
    "notb": SpellTag("that Damage ignores the Toughness Bonus"),
    "corruption": SpellTag("Corruption points", "amount", "1"),
    "insanity": SpellTag("Insanity points", "amount", "1"),
    "test": SpellTag("a Test that avoids the whole row: endurance-20", "word"),
    **DURATIONS,
    "holds": SpellTag("a Condition that ends with the duration", "word"),
    "amputation": SpellTag("an injury that blocks a Wound until surgery"),
    "drop": SpellTag("what is in hand is dropped"),
    "radius": SpellTag("the distance within which it reaches others", "amount"),
    "again": SpellTag("so many more rolls", "amount", "1"),
    "table": SpellTag("the table for those, if it is another", "word"),
}

# What a combatant remembers, for the fight, once they have taken a Critical Wound in it.
CRITICALLY_WOUNDED = "critically wounded"


class TableEffects(NamedTuple):
    """How one game does the things that a table's row can call for.

    Each function takes the scene and the victim's handle, and then what its comment lists.
    """

    # Wounds that nothing reduces; the row's name.
    wound: Callable[[Scene, str, int, str], object]
    # Damage; whether armour counts; whether Toughness does.
    damage: Callable[[Scene, str, int, bool, bool], object]
    # A Condition; its stacks; the row's name.
    gain: Callable[[Scene, str, str, int, str], object]
    # A skill to test; its modifiers; the row's name. Returns whether the Test is passed.
    passes: Callable[[Scene, str, str, Terms, str], bool]
    # A counter, such as Corruption; the points to add; the row's name.
    tally: Callable[[Scene, str, str, int, str], object] = add_to_counter
    # Given a Critical row's name, the effects to use for it in place of these.
    for_a_critical: "Callable[[str], TableEffects] | None" = None
    # Whether an amputation waits for surgery before it can heal.
    has_surgery: bool = True
    # The unit of a row's radius.
    distances: str = "yards"


def roll_on(
    scene: Scene,
    effects: TableEffects,
    mishap: Mishap,
    *,
    caught: bool = False,
    unless_from: int = MAX_NUMBER,
) -> None:
    """Roll on the mishap's table and apply the row, and then any further rolls that it calls for.

    Someone who was only `caught` in another's mishap suffers the one row. A roll of
    `unless_from` or more has no row: the caller takes it on to another table.
    """
    due = [mishap]
    for count, current in enumerate(due):
        if scene[current.who].status != "in":
            return
        if count == _MOST_ROLLS:
            scene.warn(current.who, f"has had {_MOST_ROLLS} rolls: the tracker makes no more.")
            return
        rolled, row = _roll_and_log(
            scene, current, unless_from if current.table == mishap.table else MAX_NUMBER
        )
        if row and apply_row(scene, effects, current.who, row) and not caught:
            _warn_of_the_radius(scene, effects, rolled, row)
            due += further_rolls(scene, current, row)


def further_rolls(scene: Scene, mishap: Mishap, row: TableRow) -> list[Mishap]:
    """The rolls that a mishap's row calls for, on its own table or on another."""
    again = row.tags.get("again", "1" if "table" in row.tags else "0")
    count = min(amount_of(scene, mishap.who, again, row.name), _MOST_ROLLS)
    return [Mishap(mishap.who, row.tags.get("table", mishap.table))] * count


def skill_and_modifier(tag: str, source: str) -> tuple[str, Terms]:
    """Split a tag such as `Endurance-10` into its skill, and a modifier named for its source."""
    if match := re.fullmatch(r"(.+?)([+-][0-9]{1,3})", tag):
        return match[1], ((source, int(match[2])),)
    return tag, ()


def die_for(table: str) -> str:
    """The name of a table's die in a line: `miscast` for `minor-miscast`."""
    return table.rpartition("-")[2]


def _roll_and_log(scene: Scene, mishap: Mishap, unless_from: int) -> tuple[Mishap, TableRow | None]:
    """Roll the d100 and log it. Return the mishap with its roll filled in, and its row if any."""
    scene.begin_exchange(die := die_for(mishap.table))
    if scene.stops_at(mishap.who, die):
        # So that a preview says what the die is for.
        scene.emit(mishap)
    roll = scene.plain_die(mishap.who, die, title_of_table(mishap.table), 100)
    if roll and roll >= unless_from:
        scene.emit(mishap.but(roll=roll, result="and worse"))
        return mishap, None
    row = None if roll is None else scene.look_up(mishap.who, mishap.table, mishap.modifier)
    mishap = mishap.but(roll=roll, result=row.name if row else "", text=row.text if row else "")
    scene.emit(mishap)
    if roll and not row:
        note_unresolved(
            scene, mishap.who, UnresolvedRoll(mishap.table, max(1, roll + mishap.modifier))
        )
    return mishap, row and row_as_applied(mishap.table, row)


def row_as_applied(table: str, row: TableRow) -> TableRow:
    """The row as it applies on that table: a mutation with no duration lasts for good."""
    stays = table == MUTATION and not has_a_duration(row.tags)
    return row.but(tags=row.tags | {"lasts": "good"}) if stays else row


def note_unresolved(scene: Scene, handle: str, roll: UnresolvedRoll) -> None:
    """Keep a roll on a table that is not loaded, for the GM to look up in the book."""
    scene.change(handle, unnamed=(*scene[handle].unnamed, roll)[-MAX_STACKS:])


def _warn_of_the_radius(scene: Scene, effects: TableEffects, mishap: Mishap, row: TableRow) -> None:
    """Tell the GM how far a row reaches, and the line that catches someone else in it."""
    if "radius" in row.tags:
        reach = f"{amount_of(scene, mishap.who, row.tags['radius'], row.name)} {effects.distances}"
        roll = f"{mishap.roll}{f' mod={mishap.modifier:+}' if mishap.modifier else ''}"
        line = f"mishap WHO {mishap.table} {roll} caught"
        scene.warn(mishap.who, f"is not alone: it reaches all within {reach}. For each: {line}")


def apply_row(
    scene: Scene,
    effects: TableEffects,
    handle: str,
    row: TableRow,
    critical: Critical | None = None,
) -> bool:
    """Do to the combatant all that a row says. Return False if a passed Test avoided it.

    With a `critical`, the row is a Critical Wound, and leaves an injury even if it is avoided.
    """
    tags = row.tags
    if critical and effects.for_a_critical:
        effects = effects.for_a_critical(row.name)
    if tags.get("test"):
        skill, modifiers = skill_and_modifier(tags["test"], row.name)
        if effects.passes(scene, handle, skill, modifiers, row.name):
            _leave_lasting_effects(scene, effects, handle, TableRow(0, 0, row.name), critical)
            return False
    if row.death:
        set_status(scene, handle, "dead", row.name)
        return True
    amount = partial(amount_of, scene, handle, about=row.name)
    if wounds := row.wounds + amount(tags.get("wounds", "0")):
        effects.wound(scene, handle, wounds, row.name)
    if "damage" in tags and scene[handle].status != "dead":
        effects.damage(
            scene, handle, amount(tags["damage"]), "noap" not in tags, "notb" not in tags
        )
    rolled = {key: amount(tags[key] or "1") for key in tags if key in scene.rules.conditions}
    held = {tags["holds"]: 1} if "holds" in tags else {}
    for condition, stacks in (held | row.conditions | rolled).items():
        if condition not in scene.rules.conditions:
            scene.warn(handle, f"would gain {condition.title()} {stacks}: not in this rule set.")
        elif scene[handle].status != "dead":
            effects.gain(scene, handle, condition, stacks, row.name)
    if scene[handle].status != "dead":
        cost = {"wounds": wounds, "conditions": (*row.conditions, *rolled)}
        _leave_lasting_effects(scene, effects, handle, row, critical and critical.but(**cost))
        for name in (counter for counter in _COUNTERS if counter in tags):
            effects.tally(scene, handle, name, amount(tags[name]), row.name)
    return True


def _leave_lasting_effects(
    scene: Scene, effects: TableEffects, handle: str, row: TableRow, critical: Critical | None
) -> None:
    """Drop any weapon, and leave the row's injury, changes and lent traits as one effect."""
    lent = scene.rules.abilities.by_row_word
    changes = resolve_changes(scene, handle, row.changes, row.name)
    changes += tuple((TRAIT + lent[tag].name, 0) for tag in row.tags if tag in lent)
    held = in_hand(scene, handle) if "drop" in row.tags else ()
    if held and any(own.name == held[0].name for own in scene[handle].profile.weapons):
        lose_weapon(scene, handle, held[0], "dropped")
    effect = Effect(row.name, changes=changes, holds=row.tags.get("holds", ""))
    if critical:
        is_an_amputation = "amputation" in row.tags
        effect = effect.but(
            text=_unused_name(scene, handle, row.name),
            injury=True,
            critical=critical.but(amputation=is_an_amputation),
            awaits="surgery" if is_an_amputation and effects.has_surgery else "",
        )
    if critical or changes or effect.holds or has_a_duration(row.tags):
        give_effect(scene, handle, with_duration(scene, handle, effect, row.tags))


def _unused_name(scene: Scene, handle: str, name: str) -> str:
    """The name for a new injury: a second Broken Nose is “Broken Nose 2”."""
    taken = {squash(effect.text) for effect in scene[handle].effects}
    numbered, count = name, 1
    while squash(numbered) in taken:
        count += 1
        numbered = f"{name} {count}"
    return numbered


def where_to_look_up(roll: UnresolvedRoll) -> str:
    """The table and the number to look up in the book, such as “Minor Miscast, 07”."""
    title = title_of_table(roll.table)
    # Dark Heresy's Critical tables are read at a total, which is no d100.
    return f"{title} {roll.roll}" if "," in title else f"{title}, {roll.roll:02}"
