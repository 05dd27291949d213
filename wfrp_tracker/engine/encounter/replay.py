"""Playing the steps after a mend again, each with its own dice.

A step that only followed from what the mend took away is dropped, and one that named a group counts
its members again.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from wfrp_tracker.engine.action import Action, Command, action_from
from wfrp_tracker.engine.combat.table_rolls import where_to_look_up
from wfrp_tracker.engine.encounter.apply import Awaiting, Done, Outcome, apply
from wfrp_tracker.engine.encounter.injury_actions import NameResult, RollOnTable, rolls_to_look_up
from wfrp_tracker.engine.encounter.setup_actions import Define
from wfrp_tracker.engine.encounter.turns import NextTurn, PassRound
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.change import change_between, changed_by
from wfrp_tracker.model.encounter import Encounter, UnresolvedRoll
from wfrp_tracker.model.events import PHONE, Advice, Mishap, Turn
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.step import Die, Group, Step
from wfrp_tracker.model.table import Tables
from wfrp_tracker.model.text import Text, fold, in_quotes

DROPPED = "dropped"


class Dropped(Action, kind=DROPPED):
    """Stands in the log for a step whose cause a mend has taken away. It changes nothing."""

    # Why it was dropped, for the log.
    said: Text

    def carry_out(self, scene: Scene) -> None:
        scene.warn("", self.said)


def newly_dropped(old: Sequence[Step], new: Sequence[Step]) -> list[Step]:
    """The steps that a mend drops, as they were before it."""
    dropped = {step.id for step in new if step.verb == DROPPED}
    return [step for step in old if step.id in dropped and step.verb != DROPPED]


class _CauseIsGone(Exception):
    """A step has lost its cause. The message says how."""


class CauseTracker:
    """Follows the fight as it was beside the fight as mended, to see which causes are gone.

    A cause is something that a step brings about and a later one answers: a roll left to look up, a
    mishap that others are caught in, or a line that is offered.
    """

    def __init__(
        self, before: Encounter, members_of: Callable[[Group, Encounter], Sequence[str]]
    ) -> None:
        self._unmended, self._members_of = before, members_of
        # For each cause, the ids of the steps that brought it about, and of those that now do.
        self._old_causes: dict[Hashable, list[int]] = defaultdict(list)
        self._new_causes: dict[Hashable, list[int]] = defaultdict(list)
        # The lines that had been offered so far in this turn, before the mend.
        self._offers: list[Advice] = []

    def advance(self, old: Step, new: Step | None, now: Encounter) -> None:
        """Move on by one step: `old` has become `new`, played from the encounter `now`."""
        for cause in _causes_in(old, self._unmended):
            self._old_causes[cause].append(old.id)
        for cause in _causes_in(new, now) if new else ():
            self._new_causes[cause].append(old.id)
        if any(isinstance(event, Turn) for event in old.events):
            self._offers = []
        self._offers += [event for event in old.events if isinstance(event, Advice) and event.offer]
        self._unmended = changed_by(old.change, self._unmended)

    def adjusted(self, step: Step, command: Command, now: Encounter) -> Command:
        """The command for the next step, changed so that it means `now` what it meant at first."""
        try:
            self._check_its_cause(step, command.action, now)
            if isinstance(command.action, NameResult):
                return command._replace(action=self._for_the_same_roll(command.action, now))
            return command._replace(action=self._regrouped(command, now))
        except _CauseIsGone as why:
            said = f"{in_quotes(step.line)} is dropped: {why}."
            return Command(Dropped(said), line=step.line, verb=DROPPED)

    def _stands(self, cause: Hashable) -> bool:
        """Whether the latest step to bring the cause about still does, or another does instead."""
        old, new = self._old_causes[cause], self._new_causes[cause]
        return not old or old[-1] in new or any(step_id not in old for step_id in new)

    def _check_its_cause(self, step: Step, action: Action, now: Encounter) -> None:
        """Raise if the step took up an offer, shared a mishap or undid a death that is now gone."""
        parties = list(action.parties())
        for offer in self._offers:
            took_it_up = _takes_up_the_offer(offer, step, parties, self._unmended)
            if took_it_up and not self._stands(_offer_as_a_cause(offer)):
                raise _CauseIsGone("nothing calls for it now")
        if isinstance(action, RollOnTable) and action.caught:
            for event in step.events:
                if isinstance(event, Mishap) and not self._stands((event.table, event.roll)):
                    raise _CauseIsGone("the roll that they were caught in is gone")
        combatant = now.combatants.get(parties[0]) if len(parties) == 1 else None
        if combatant and combatant.status == "in":
            before = self._unmended.anyone(combatant.handle)
            changed = step.change.combatants.get(combatant.handle) or {}
            if before and before.status == "dead" and "status" in changed:
                raise _CauseIsGone(f"{combatant.name} no longer dies")

    def _for_the_same_roll(self, action: NameResult, now: Encounter) -> NameResult:
        """The looked-up result, aimed at the roll that it first answered, if that still stands."""
        roll, victim = action.roll_answered(self._unmended), now.combatants.get(action.who)
        waiting = (
            rolls_to_look_up(victim, action.critical) if victim and victim.status != "dead" else []
        )
        if roll is None:
            return action.but(passes_over=len(waiting))
        cause, causes = (
            _roll_as_a_cause(action.who, roll),
            [_roll_as_a_cause(action.who, other) for other in waiting],
        )
        stands = cause in causes and self._stands(cause)
        # A roll is answered once, so the next answer to its like is for an earlier one.
        del self._old_causes[cause][-1:]
        if not stands:
            raise _CauseIsGone(
                f"the roll that it answered ({where_to_look_up(roll)}) no longer stands"
            )
        del self._new_causes[cause][-1:]
        return action.but(passes_over=causes.index(cause))

    def _regrouped(self, command: Command, now: Encounter) -> Action:
        """The command's action, with each group that its line named counted again."""
        action = command.action
        for group in command.groups:
            try:
                old, new = self._members_of(group, self._unmended), self._members_of(group, now)
            except Refusal:
                # A range has lost one of its numbers, so the step is refused for lack of them.
                continue
            if old and {*old} != {*new}:
                if (regrouped := action.regrouped(old, new)) is None:
                    raise _CauseIsGone("nobody is left of those whom it named")
                action = regrouped
        return action


def _causes_in(step: Step, before: Encounter) -> Iterator[Hashable]:
    """Everything that the step brings about that a later one might answer."""
    for handle, fields in step.change.combatants.items():
        if fields and "unnamed" in fields:
            had = [*before.combatants[handle].unnamed] if handle in before.combatants else []
            for roll in fields["unnamed"]:
                if roll in had:
                    had.remove(roll)
                else:
                    yield _roll_as_a_cause(handle, roll)
    for event in step.events:
        if isinstance(event, Advice) and event.offer:
            yield _offer_as_a_cause(event)
        elif isinstance(event, Mishap) and not step.action.get("caught"):
            yield event.table, event.roll


def _roll_as_a_cause(handle: str, roll: UnresolvedRoll) -> Hashable:
    """A roll to look up, as a cause. Left arm or right, it is the same row."""
    return handle, roll.table, roll.roll


def _offer_as_a_cause(advice: Advice) -> Hashable:
    """An offer as a cause. It is the same one if only the list after its verb has changed."""
    verb, _, *rest = advice.offer.split()
    return advice.who, verb, *rest


def _takes_up_the_offer(
    offer: Advice, step: Step, parties: Sequence[str], before: Encounter
) -> bool:
    """Whether the step is the line that was offered, perhaps with names in full or with dice."""
    if step.line == offer.offer:
        return True
    verb, *words = (word.removeprefix("@") for word in fold(offer.offer).replace(",", " ").split())
    handles = {word for word in words if word in before.combatants}
    has_the_other_words = set(words) - handles <= set(fold(step.line).split())
    return step.verb == verb and has_the_other_words and set(parties) <= handles


class Format1Line(Action, kind="format 1"):
    """Stands for the action of a format 1 step, which stored only its line. It is never played."""

    selected: Text = ""  # The row that was selected.
    then: tuple[Text, ...] = ()  # The turns that a `fix` did again after the line.


class Replay(NamedTuple):
    """The steps as they go after a mend, and the encounter that they lead to."""

    steps: list[Step]
    encounter: Encounter
    # It stops at the first step that needs a die which may not be rolled: its id, and its command.
    awaiting: Awaiting | None = None
    stopped_at: tuple[int, Command] | None = None


class Replaying(NamedTuple):
    """All that it takes to carry out an old step again."""

    rulesets: Mapping[str, Ruleset]
    tables: Tables
    # Rolls any die that a step newly needs; but not a player's, if the GM is `asking` for those.
    generator: Random | None = None
    asking: bool = False
    # By a step's id, dice that take the place of those that it had.
    dice: Mapping[int, tuple[Die, ...]] = {}

    def apply(self, encounter: Encounter, step_id: int, command: Command) -> Outcome:
        command = command._replace(dice=self.dice.get(step_id, command.dice))
        return apply(
            encounter, command, self.generator, self.rulesets, self.tables, asking=self.asking
        )


def step_of(step_id: int, before: Encounter, done: Done) -> Step:
    """The record of a command that was carried out, as the history stores it."""
    command = done.command
    return Step(
        step_id,
        command.line,
        command.verb,
        command.action.stored(),
        dice=command.dice,
        amendments=command.amendments,
        lookups=command.lookups,
        events=tuple(done.events),
        change=change_between(before, done.scene.encounter),
        groups=command.groups,
    )


def command_of(step: Step, defined: Mapping[str, Changes]) -> Command:
    """The command that plays a step again. Abilities that it copied in beat those `defined` now."""
    action, taken_up = action_from(step.action), step.change.encounter.get("defined", {})
    offered = {} if isinstance(action, Define) else {**defined, **taken_up}
    command = Command(
        action, step.dice, step.amendments, step.lookups, step.line, step.verb, offered, step.groups
    )
    advice = (event for event in step.events if isinstance(event, Advice))
    return command._replace(remarks=tuple(each for each in advice if each.source == PHONE))


def only_passes_the_turn(step: Step) -> bool:
    """Whether the step only moved the fight on, and used no dice."""
    return step.verb in ("next", "round") and not step.dice


def cannot_be_done(step: Step, why: object) -> Refusal:
    """The refusal of a mend, because that later step would fail."""
    return Refusal(
        f"Step {step.id}, {in_quotes(step.line)}, could no longer be done. {why} Mend that step, or"
        " strike it out, first.",
        first=f"undo step={step.id}",
    )


def replay(
    encounter: Encounter,
    steps: Sequence[Step],
    replaying: Replaying,
    defined: Mapping[str, Changes],
    causes: CauseTracker,
) -> Replay:
    """Play the steps from that encounter. Raises a Refusal if one can no longer be done.

    If a round's end comes to need dice and the remaining steps only pass turns, play waits there.
    """
    done: list[Step] = []
    last_real_step = max(
        (i for i, step in enumerate(steps) if not only_passes_the_turn(step)), default=-1
    )
    for index, step in enumerate(steps):
        try:
            command = causes.adjusted(step, command_of(step, defined), encounter)
            how = replaying if index <= last_real_step else replaying._replace(generator=None)
            outcome = how.apply(encounter, step.id, command)
            if stops_at_a_sheet := isinstance(outcome, Awaiting) and index > last_real_step:
                outcome = replaying.apply(encounter, step.id, _up_to_the_sheet(encounter, command))
        except Refusal as refusal:
            raise cannot_be_done(step, refusal) from None
        if isinstance(outcome, Awaiting):
            return Replay(done, encounter, outcome, (step.id, command))
        done.append(step_of(step.id, encounter, outcome))
        causes.advance(step, done[-1], encounter)
        encounter = outcome.scene.encounter
        if stops_at_a_sheet:
            break
    return Replay(done, encounter)


def _up_to_the_sheet(encounter: Encounter, turn: Command) -> Command:
    """The command that passes the turn only as far as the round's-end sheet, and no further."""
    short = (
        PassRound(encounter.round)
        if isinstance(turn.action, PassRound)
        else NextTurn(encounter.round, encounter.active or "", reaches="sheet")
    )
    return turn._replace(action=short)
