"""What lasts beyond a blow: naming what a table would have said, and the nights that pass."""

from collections.abc import Iterable

from wfrp_tracker.model.encounter import (
    Combatant,
    Count,
    Critical,
    Effect,
    Encounter,
    UnresolvedRoll,
)
from wfrp_tracker.model.events import Did, Mishap
from wfrp_tracker.model.party import PASSING
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.table import TableRow
from wfrp_tracker.model.text import Text, listed, quote
from wfrp_tracker.rules.action import Action, ForEach
from wfrp_tracker.rules.changes import add_stacks, end_effects
from wfrp_tracker.rules.registry import play_of
from wfrp_tracker.rules.rows import as_of, roll_on, suffer
from wfrp_tracker.rules.scene import Scene


def waiting_rolls(combatant: Combatant, critical: bool) -> list[UnresolvedRoll]:
    """Their Critical Wounds still to look up, or else their other rolls. The latest is first."""
    return [each for each in reversed(combatant.unnamed) if bool(each.location) == critical]


def waiting_for_a_name(combatant: Combatant, critical: bool) -> UnresolvedRoll | None:
    """The latest Critical Wound; or else the latest fumble, Miscast or the like."""
    return next(iter(waiting_rolls(combatant, critical)), None)


class Name(Action, kind="name"):
    """What the book says. A `critical` one is an injury. `said` is as it was typed."""

    who: Text
    row: TableRow
    critical: bool = True
    location: Location | None = None
    said: Text = ""
    # How many of the latest waiting rolls it does not answer, since a mend has added them.
    passes_over: Count = 0

    def parties(self) -> Iterable[str]:
        return (self.who,)

    def roll_answered(self, before: Encounter) -> UnresolvedRoll | None:
        waiting = waiting_rolls(before.combatants[self.who], self.critical)
        return next(iter(waiting[self.passes_over :]), None)

    def carry_out(self, scene: Scene) -> None:
        victim, wound = scene[self.who], None
        if unnamed := self.roll_answered(scene.encounter):
            scene.change(
                self.who, unnamed=tuple(each for each in victim.unnamed if each is not unnamed)
            )
        if self.critical:
            wound = Critical(self.location or (unnamed.location if unnamed else None))
            named = sum(bool(each.critical) for each in victim.effects)
            at_least = named + 1 + len(scene[self.who].unnamed_criticals)
            scene.change(self.who, critical_wounds=max(victim.critical_wounds, at_least))
        else:
            scene.emit(Did(self.who, "suffer", thing=self.row.name))
        row = as_of(unnamed.table, self.row) if unnamed else self.row
        suffer(scene, play_of(scene).means, self.who, row, wound)


class PassNights(ForEach, kind="nights"):
    """So many `nights`, each after a day of rest if they are `resting`."""

    nights: int = 1
    resting: bool = False

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if scene.encounter.under_way:
            raise Refusal("The fight is still under way.", first="end fight")
        scene.emit(Did(handle, "rest days" if self.resting else "sleep", self.nights))
        for _ in range(self.nights):
            play_of(scene).night(scene, handle, self.resting)
            _a_day_passes(scene, handle)
        for condition in PASSING:
            add_stacks(scene, handle, condition, -MAX_STACKS, "a night")
        if left := scene.rules.condition_labels(scene[handle]):
            scene.warn(handle, f"is still {listed(left)}.")
        for injury in spent_injuries(scene[handle]):
            line = f"unset {scene.encounter.word_for(handle)} {quote(injury.text)}"
            scene.offer(
                handle, f"has no Condition or penalty left from {injury.text}: it heals", line
            )


def _a_day_passes(scene: Scene, handle: str) -> None:
    own = scene[handle].effects
    brief = ("minute", "minutes", "hour", "hours", "sunrise")
    over = [e for e in own if e.days == 1 or e.rounds or e.until or e.lasts.endswith(brief)]
    if over:
        end_effects(scene, lambda effect: any(effect is each for each in over), only=handle)
    if any(each.days for each in own):
        left = (each.but(days=max(0, each.days - 1)) for each in scene[handle].effects)
        scene.change(handle, effects=tuple(left))


def spent_injuries(combatant: Combatant) -> list[Effect]:
    """Critical Wounds with no days to run, and nothing left of them."""
    return [
        each
        for each in combatant.effects
        if each.critical
        and not (each.days or each.changes or each.lasts or each.critical.amputation)
        and combatant.conditions.keys().isdisjoint(each.critical.conditions)
    ]


class Befall(ForEach, kind="mishap"):
    """A roll that the GM calls for. One who is only `caught` in another's rolls no further."""

    table: Text
    modifier: int = 0
    caught: bool = False

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        mishap = Mishap(handle, self.table, modifier=self.modifier)
        roll_on(scene, play_of(scene).means, mishap, caught=self.caught)
