"""The actions for what outlasts a blow: injuries, other rolls on tables, and nights of rest."""

from collections.abc import Iterable

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.action import Action, ForEach
from wfrp_tracker.engine.combat.combatant_state import add_stacks, end_effects
from wfrp_tracker.engine.combat.table_rolls import (
    CRITICALLY_WOUNDED,
    apply_row,
    further_rolls,
    roll_on,
    row_as_applied,
)
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import (
    Combatant,
    Count,
    Critical,
    Effect,
    Encounter,
    UnresolvedRoll,
)
from wfrp_tracker.model.events import Did, Mishap
from wfrp_tracker.model.party import PASSING_CONDITIONS
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.table import TableRow
from wfrp_tracker.model.text import Text, as_token, listed


def rolls_to_look_up(combatant: Combatant, critical: bool) -> list[UnresolvedRoll]:
    """The Critical Wounds still to look up, or else the other rolls. The latest is first."""
    return [roll for roll in reversed(combatant.unnamed) if bool(roll.location) == critical]


def latest_to_look_up(combatant: Combatant, critical: bool) -> UnresolvedRoll | None:
    """The latest Critical Wound to look up; or else the latest fumble, Miscast or the like."""
    return next(iter(rolls_to_look_up(combatant, critical)), None)


class NameResult(Action, kind="name"):
    """Applies what the GM has read from the book's table, for a roll that was left to look up."""

    who: Text
    row: TableRow
    # Whether it is a Critical Wound, and so an injury.
    critical: bool = True
    location: Location | None = None
    # The result as it was typed.
    said: Text = ""
    # How many of the latest waiting rolls it does not answer, since a mend has added them.
    passes_over: Count = 0

    def parties(self) -> Iterable[str]:
        return (self.who,)

    def roll_answered(self, before: Encounter) -> UnresolvedRoll | None:
        """The roll that this is the result of, if one is waiting."""
        waiting = rolls_to_look_up(before.combatants[self.who], self.critical)
        return next(iter(waiting[self.passes_over :]), None)

    def carry_out(self, scene: Scene) -> None:
        victim, wound = scene[self.who], None
        if unnamed := self.roll_answered(scene.encounter):
            scene.change(
                self.who, unnamed=tuple(other for other in victim.unnamed if other is not unnamed)
            )
        if self.critical:
            wound = Critical(self.location or (unnamed.location if unnamed else None))
            named = sum(bool(effect.critical) for effect in victim.effects)
            at_least = named + 1 + len(scene[self.who].unnamed_criticals)
            scene.change(self.who, critical_wounds=max(victim.critical_wounds, at_least))
            if scene.encounter.under_way and not unnamed:
                memory.remember(scene, self.who, "fight", CRITICALLY_WOUNDED)
        else:
            scene.emit(Did(self.who, "suffer", thing=self.row.name))
        row = row_as_applied(unnamed.table, self.row) if unnamed else self.row
        if row.text:
            scene.advise("", row.text)
        effects = scene.rules.play.table_effects
        if apply_row(scene, effects, self.who, row, wound) and unnamed and not self.critical:
            for further in further_rolls(scene, Mishap(self.who, unnamed.table), row):
                roll_on(scene, effects, further)


class PassNights(ForEach, kind="nights"):
    """Passes that many nights, each after a day of rest if they are `resting`."""

    nights: int = 1
    resting: bool = False

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if scene.encounter.under_way:
            raise Refusal("The fight is still under way.", first="end fight")
        scene.emit(Did(handle, "rest days" if self.resting else "sleep", self.nights))
        for _ in range(self.nights):
            scene.rules.play.night(scene, handle, self.resting)
            _a_day_passes(scene, handle)
        for condition in PASSING_CONDITIONS:
            add_stacks(scene, handle, condition, -MAX_STACKS, "a night")
        if left := scene.rules.condition_labels(scene[handle]):
            scene.warn(handle, f"is still {listed(left)}.")
        for injury in spent_injuries(scene[handle]):
            line = f"unset {scene.encounter.word_for(handle)} {as_token(injury.text)}"
            scene.offer(
                handle, f"has no Condition or penalty left from {injury.text}: it heals", line
            )


def _a_day_passes(scene: Scene, handle: str) -> None:
    """End the effects that do not outlast a day, and take a day off the rest."""
    effects = scene[handle].effects
    brief = ("minute", "minutes", "hour", "hours", "sunrise")
    over = [
        effect
        for effect in effects
        if effect.days == 1 or effect.rounds or effect.until or effect.lasts.endswith(brief)
    ]
    if over:
        end_effects(scene, lambda effect: any(effect is ended for ended in over), only=handle)
    if any(effect.days for effect in effects):
        left = (effect.but(days=max(0, effect.days - 1)) for effect in scene[handle].effects)
        scene.change(handle, effects=tuple(left))


def spent_injuries(combatant: Combatant) -> list[Effect]:
    """Critical Wounds with no days to run, and nothing left of them."""
    return [
        effect
        for effect in combatant.effects
        if effect.critical
        and not (effect.days or effect.changes or effect.lasts or effect.critical.amputation)
        and combatant.conditions.keys().isdisjoint(effect.critical.conditions)
    ]


class RollOnTable(ForEach, kind="mishap"):
    """A roll on a table that the GM calls for, such as a Miscast or a mutation."""

    table: Text
    modifier: int = 0
    # Whether they are only caught in someone else's roll, and so roll on no further table.
    caught: bool = False

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        mishap = Mishap(handle, self.table, modifier=self.modifier)
        roll_on(scene, scene.rules.play.table_effects, mishap, caught=self.caught)
