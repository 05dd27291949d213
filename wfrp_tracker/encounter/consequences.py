"""What a mend does to the later steps that only followed from an earlier one, or named a group."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from wfrp_tracker.encounter.lasting import Befall, Name, waiting_rolls
from wfrp_tracker.model.change import changed_by
from wfrp_tracker.model.encounter import Encounter, UnresolvedRoll
from wfrp_tracker.model.events import Advice, Mishap, Turn
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Group, Step
from wfrp_tracker.model.text import Text, fold, quoted
from wfrp_tracker.rules.action import Action, Command
from wfrp_tracker.rules.rows import title_of
from wfrp_tracker.rules.scene import Scene

DROPPED = "dropped"


class Dropped(Action, kind=DROPPED):
    """Stands in the log for a step whose cause a mend has taken away. It changes nothing."""

    said: Text

    def carry_out(self, scene: Scene) -> None:
        scene.warn("", self.said)


def newly_dropped(old: Sequence[Step], new: Sequence[Step]) -> list[Step]:
    """The steps that a mend drops, as they were before it."""
    dropped = {step.id for step in new if step.verb == DROPPED}
    return [step for step in old if step.id in dropped and step.verb != DROPPED]


class _Groundless(Exception):
    """A step has lost its cause. The message says how."""


class Consequences:
    """Follows the fight as it was, step by step beside the fight as it is being mended.

    A cause is something that a step brings about and a later one answers: a roll left to look up,
    a mishap that others are caught in, or a line that is offered.
    """

    def __init__(
        self, before: Encounter, members_of: Callable[[Group, Encounter], Sequence[str]]
    ) -> None:
        self._was, self._members_of = before, members_of
        # For each cause, the ids of the steps that brought it about, and of those that now do.
        self._old: dict[Hashable, list[int]] = defaultdict(list)
        self._new: dict[Hashable, list[int]] = defaultdict(list)
        self._offers: list[Advice] = []

    def pass_over(self, old: Step, new: Step | None, now: Encounter) -> None:
        """Move on by one step, which has become `new` and is played from `now`."""
        for cause in _causes_in(old, self._was):
            self._old[cause].append(old.id)
        for cause in _causes_in(new, now) if new else ():
            self._new[cause].append(old.id)
        if any(isinstance(each, Turn) for each in old.events):
            self._offers = []
        self._offers += [each for each in old.events if isinstance(each, Advice) and each.offer]
        self._was = changed_by(old.change, self._was)

    def adjusted(self, step: Step, command: Command, now: Encounter) -> Command:
        """The command for the next step, so that it means `now` what it meant at first."""
        try:
            self._check_its_cause(step, command.action, now)
            if isinstance(command.action, Name):
                return command._replace(action=self._for_the_same_roll(command.action, now))
            return command._replace(action=self._regrouped(command, now))
        except _Groundless as why:
            said = f"{quoted(step.line)} is dropped: {why}."
            return Command(Dropped(said), line=step.line, verb=DROPPED)

    def _stands(self, cause: Hashable) -> bool:
        """Whether the latest step to bring it about still does, or another does in its place."""
        old, new = self._old[cause], self._new[cause]
        return not old or old[-1] in new or not {*new} <= {*old}

    def _check_its_cause(self, step: Step, action: Action, now: Encounter) -> None:
        parties = [*action.parties()]
        for offer in self._offers:
            if _takes_up(offer, step, parties, self._was) and not self._stands(_offered(offer)):
                raise _Groundless("nothing calls for it now")
        if isinstance(action, Befall) and action.caught:
            mishaps = (each for each in step.events if isinstance(each, Mishap))
            if not all(self._stands((each.table, each.roll)) for each in mishaps):
                raise _Groundless("the roll that they were caught in is gone")
        if len(parties) == 1 and (each := now.combatants.get(parties[0])) and each.status == "in":
            was, fields = self._was.anyone(each.handle), step.change.combatants.get(each.handle)
            if was and was.status == "dead" and fields and "status" in fields:
                raise _Groundless(f"{each.name} no longer dies")

    def _for_the_same_roll(self, name: Name, now: Encounter) -> Name:
        roll, victim = name.roll_answered(self._was), now.combatants.get(name.who)
        waiting = waiting_rolls(victim, name.critical) if victim and victim.status != "dead" else []
        if roll is None:
            return name.but(passes_over=len(waiting))
        cause, causes = _rolled(name.who, roll), [_rolled(name.who, each) for each in waiting]
        stands = cause in causes and self._stands(cause)
        # A roll is answered once, so the next answer to its like is for an earlier one.
        del self._old[cause][-1:]
        if not stands:
            raise _Groundless(f"the roll that it answered ({title_of(roll)}) no longer stands")
        del self._new[cause][-1:]
        return name.but(passes_over=causes.index(cause))

    def _regrouped(self, command: Command, now: Encounter) -> Action:
        action = command.action
        for group in command.groups:
            try:
                old, new = self._members_of(group, self._was), self._members_of(group, now)
            except Refusal:
                # A range has lost one of its numbers, so the step is refused for lack of them.
                continue
            if old and {*old} != {*new}:
                if (regrouped := action.regrouped(old, new)) is None:
                    raise _Groundless("nobody is left of those whom it named")
                action = regrouped
        return action


def _causes_in(step: Step, before: Encounter) -> Iterator[Hashable]:
    for handle, fields in step.change.combatants.items():
        if fields and "unnamed" in fields:
            had = [*before.combatants[handle].unnamed] if handle in before.combatants else []
            for roll in fields["unnamed"]:
                if roll in had:
                    had.remove(roll)
                else:
                    yield _rolled(handle, roll)
    for event in step.events:
        if isinstance(event, Advice) and event.offer:
            yield _offered(event)
        elif isinstance(event, Mishap) and not step.action.get("caught"):
            yield event.table, event.roll


def _rolled(handle: str, roll: UnresolvedRoll) -> Hashable:
    """A roll as a cause. Left arm or right, it is the same row."""
    return handle, roll.table, roll.roll


def _offered(advice: Advice) -> Hashable:
    """An offer as a cause. It is the same one if only the list after its verb has changed."""
    verb, _, *rest = advice.offer.split()
    return advice.who, verb, *rest


def _takes_up(offer: Advice, step: Step, parties: Sequence[str], before: Encounter) -> bool:
    """Whether the step is the line that was offered, perhaps with names in full or with dice."""
    verb, *words = (word.removeprefix("@") for word in fold(offer.offer).replace(",", " ").split())
    named = {word for word in words if word in before.combatants}
    is_worded_so = {*words} - named <= {*fold(step.line).split()}
    return step.line == offer.offer or (step.verb == verb and is_worded_so and {*parties} <= named)
