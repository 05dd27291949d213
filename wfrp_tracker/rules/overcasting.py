"""What the SL to spare buy: first what the caster asks for, then targets, then duration."""

from collections.abc import Sequence
from typing import NamedTuple

from wfrp_tracker.model.encounter import Effect, Magic
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell, Tags
from wfrp_tracker.rules.amounts import amount_of, worked_out
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.spells import UNITS, has_a_duration, timed

SL_A_PICK = 2
TARGETS, DURATION, SPARE = "targets", "duration", "to spare"
_FOR_A_BLESSING = 6


class Overcast(NamedTuple):
    """`tags` are the spell's as they now stand, and its duration counts so many `times`."""

    targets: tuple[str, ...]
    spent: Terms
    tags: Tags
    times: int


def is_a_blessing(spell: Spell) -> bool:
    return spell.art == "prayer" and "miracle" not in spell.tags


def can_take_more_targets(spell: Spell) -> bool:
    return not spell.tags.keys() & {"you", "fixed", "area", "special"}


def check_what_is_kept(spell: Spell, kept: Terms) -> None:
    for what, _ in kept:
        cannot_grow = {"you"} if is_a_blessing(spell) else {"you", "touch"}
        fixed = what == "range" and spell.tags.keys() & cannot_grow
        if fixed or (what == "area" and (is_a_blessing(spell) or "area" not in spell.tags)):
            raise Refusal(f"{spell.name} has no {what} that could grow.")


def overcast(
    scene: Scene, caster: str, spell: Spell, named: Sequence[str], kept: Terms, picks: int
) -> Overcast:
    spent: dict[str, int] = {}

    def spend(what: str, wanted: int) -> int:
        spent[what] = min(wanted, picks - sum(spent.values()))
        return spent[what]

    for what, wanted in kept:
        label = spell.tags.get("pick", "its own pick") if what == "own" else what
        if spend(label, wanted) < wanted:
            scene.warn(caster, f"has too few SL for all of that overcasting on {label}.")
    tags, room = spell.tags, len(named)
    if not tags.keys() & {"area", "special"}:
        room = max(1, amount_of(scene, caster, tags.get("targets", "1"), f"{spell.name}: targets"))
    if can_take_more_targets(spell):
        each = 1 if is_a_blessing(spell) else room
        room += each * spend(TARGETS, max(0, -((room - len(named)) // each)))
    more = spend(DURATION, picks) if any(unit in tags for unit in UNITS) else 0
    if is_a_blessing(spell) and "rounds" in tags and more:
        tags, more = tags | {"rounds": f"{tags['rounds']}+{_FOR_A_BLESSING * more}"}, 0
    if spent.get("range"):
        tags = {tag: value for tag, value in tags.items() if tag != "touch"}
    spend(SPARE, picks)
    return Overcast(
        tuple(named[:room]), tuple(each for each in spent.items() if each[1]), tags, 1 + more
    )


def effect_of(scene: Scene, caster: str, spell: Spell, bought: Overcast) -> Effect | None:
    """What it leaves on each target, if it lasts."""
    if not (spell.changes or has_a_duration(spell.tags) or "sustained" in spell.tags):
        return None
    extendable = bool(spell.tags.keys() & {"extend", "sustained"})
    changes = worked_out(scene, caster, spell.changes, spell.name)
    effect = Effect(
        spell.name, changes=changes, magic=Magic(caster, spell.art, spell.cn or 0, extendable)
    )
    return timed(scene, caster, effect, bought.tags, bought.times)
