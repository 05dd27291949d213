"""What the Tests of both games share: a d100 against a target, its odds, and who need not test."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from wfrp_tracker.engine.abilities.ability import Question, Tag, ask
from wfrp_tracker.engine.abilities.stat_changes import DEFENCE, TESTS
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.action import Action, with_members
from wfrp_tracker.engine.combat.amounts import for_this_line
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.dice import SKIP, DueRoll, digits_swapped, is_double
from wfrp_tracker.engine.scene import Chance, DiceDue, Needs, Scene
from wfrp_tracker.model.encounter import Face
from wfrp_tracker.model.events import Terms, Tested, sum_of
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import Text, family
from wfrp_tracker.model.value import Value

DIFFICULTIES = {
    "very-easy": 60,
    "easy": 40,
    "average": 20,
    "challenging": 0,
    "difficult": -10,
    "hard": -20,
    "very-hard": -30,
}
D100 = range(1, 101)


class Attempt(Value):
    """One side of a `test` line: who tests what, before any ability or Condition is counted."""

    who: Text
    # A skill's name, a characteristic's key, or a plain number.
    skill: Text
    modifiers: Terms = ()
    # How many others assist.
    helpers: int = 0


class MakeTests(Action):
    """The `test` verb's action: each of the `attempts` alone, or one against an `opponent`."""

    attempts: Annotated[tuple[Attempt, ...], Field(min_length=1)]
    opponent: Attempt | None = None
    # Changes that were typed on the line, and last only for it.
    changes: Changes = ()

    def parties(self) -> Iterable[str]:
        return [attempt.who for attempt in (*self.attempts, self.opponent) if attempt]

    def regrouped(self, old: Sequence[str], new: Sequence[str]) -> Self | None:
        if self.opponent:
            return self
        who = with_members(tuple(attempt.who for attempt in self.attempts), old, new)
        attempts = tuple(self.attempts[0].but(who=handle) for handle in who)
        return self.but(attempts=attempts) if attempts else None

    def carry_out(self, scene: Scene) -> None:
        own = tuple((what, by) for what, by in self.changes if what != DEFENCE)
        theirs = tuple((TESTS, by) for what, by in self.changes if what == DEFENCE)
        with (
            for_this_line(scene, [attempt.who for attempt in self.attempts], own),
            for_this_line(scene, [self.opponent.who] if self.opponent else [], theirs),
        ):
            for attempt in self.attempts:
                scene.begin_exchange()
                with scene.one_of_several():
                    self.make(scene, attempt)

    def make(self, scene: Scene, attempt: Attempt) -> None:
        """Roll one attempt by the game's own rules."""
        raise NotImplementedError


class Result(NamedTuple):
    """How one Test came out."""

    success: bool
    sl: int
    # The d100. It is None if only an SL was called out.
    roll: int | None
    # Whether a point of Resilience chose the roll, which then wins any Opposed Test.
    chosen: bool = False


class Judge(NamedTuple):
    """One game's way to read a d100 against a target number, roll it, and log it."""

    # From the target number and the roll: whether it passes, and its SL.
    read: Callable[[int, int], tuple[bool, int]]
    # From whether it passed and its SL: the outcome's name, such as "Marginal Success".
    outcome: Callable[[bool, int], str]
    # If not 0, the outcome of any double is named as if it had this many SL.
    doubles: int = 0
    # The point that buys a reroll, or 1 more SL.
    point: str = "Fortune"

    def result(self, target: TestTarget, face: Face) -> Result:
        """Read a die, or a called-out SL, against the target. This changes and logs nothing."""
        special = target.special_rules
        if special and special.auto_pass:
            return Result(True, special.auto_pass[1], face if isinstance(face, int) else None)
        if isinstance(face, str):
            success, sl, roll = face[0] == "+", int(face), None
        else:
            (success, sl), roll = self.read(target.total or 0, face), face
            if special and special.reversed_by and not success:
                passes_reversed, reversed_sl = self.read(target.total or 0, digits_swapped(face))
                if passes_reversed:
                    success, roll = True, digits_swapped(face)
                    sl = min(reversed_sl, special.most_if_reversed)
            if success and target.bonus_without_sl:
                passes_anyway, _ = self.read((target.total or 0) - target.bonus_without_sl, roll)
                sl = sl if passes_anyway else 0
        if special and special.doubled_by:
            sl *= 2
        for _, change in target.sl_terms(success):
            sl += change
        return Result(success, sl, roll)

    def results(self, scene: Scene, target: TestTarget, die: str) -> list[Result]:
        """The result of every way that the die can still fall, each as likely as the next."""
        typed = scene.dice.peek(target.who, die)
        return [self.result(target, face) for face in (D100 if typed is None else [typed])]

    def tally(self, scene: Scene, target: TestTarget, die: str) -> Counter[Result]:
        """How many of the die's possible faces give each pairing of success and SL."""
        # Stripped of its names, so that more targets share one cached answer.
        nameless = TestTarget(
            who="",
            skill="",
            base=target.total,
            field="",
            sl_modifiers=(("", sum_of(target.sl_modifiers)),),
            sl_if_passed=(("", sum_of(target.sl_if_passed)),),
            bonus_without_sl=target.bonus_without_sl,
            special_rules=target.special_rules,
        )
        return _tally(self, nameless, scene.dice.peek(target.who, die))

    def attempt(self, scene: Scene, target: TestTarget, die: str, about: str = "") -> Result | None:
        """Roll a Test and log it. Return None if it was skipped on the round's-end sheet.

        `die` is the die's name in a line, and `about` says what it is for. A preview stops here,
        with the odds.
        """
        due = _due(target, die, about)
        if scene.on_sheet:
            due = scene.named_on_the_sheet(due)
        else:
            require_target_number(scene, target, die)
            if scene.dice.stops_at(target.who, die):
                chance = chance_to_pass(self.tally(scene, target, die), "pass")
                stop_with_odds(scene, {die: target}, chance, about)
        # An amendment picks out its Test by the die's name, and by which of those dice it is.
        test = due.what, scene.dice.place_of(target.who, due.what)
        face = scene.roll(due)
        if face == SKIP:
            return None
        chosen = rerolled = False
        if scene.dice.rerolls_failures and self._is_worth_a_reroll(scene, target, face):
            scene.spend(target.who, self.point.lower(), "a new roll")
            scene.dice.take_back(1)
            face, rerolled = scene.roll(due), True
        while scene.amendments and (paid := scene.take_amendment("reroll", target.who, test)):
            chosen, rerolled = chosen or paid.point == "resilience", True
        while scene.amendments and scene.take_amendment("sl", target.who, test):
            target = target._replace(sl_modifiers=(*target.sl_modifiers, (self.point, 1)))
        result = self.resolve_and_log(scene, target, face, *test, rerolled)
        return result._replace(chosen=True) if chosen else result

    def _is_worth_a_reroll(self, scene: Scene, target: TestTarget, face: Face) -> bool:
        """Whether a PC has failed, and holds the point that buys a new roll."""
        tester = scene[target.who]
        has_the_point = tester.side == "pc" and tester.points.get(self.point.lower(), 0) > 0
        return has_the_point and not self.result(target, face).success

    def roll(self, scene: Scene, target: TestTarget, die: str = "roll", about: str = "") -> Result:
        """Roll and log a Test that cannot be skipped."""
        result = self.attempt(scene, target, die, about)
        if result is None:
            raise Refusal("Only a row of the round's end can be skipped.")
        return result

    def resolve_and_log(
        self,
        scene: Scene,
        target: TestTarget,
        face: Face,
        die: str,
        nth: int = 0,
        rerolled: bool = False,
    ) -> Result:
        """Read a die that has fallen, use up any automatic pass, and log the Test with its sum.

        `die` and `nth` say which of the step's dice it was, so that a mend can find it.
        """
        success, sl, roll, _ = result = self.result(target, face)
        terms, special = target.sl_terms(success), target.special_rules
        if special and special.auto_pass:
            name, _, used_up = special.auto_pass
            terms = ((name, sl),)
            scene.mark(target.who, used_up, int(bool(used_up)))
        elif special and isinstance(face, int) and roll != face:
            terms += ((f"{special.reversed_by}: {face % 100:02} reversed", 0),)
        if special and special.doubled_by and not special.auto_pass:
            terms = ((f"{special.doubled_by} (×2)", (sl - sum_of(terms)) // 2), *terms)
        is_astounding = self.doubles and roll and is_double(roll)
        named_as = self.doubles * (1 if success else -1) if is_astounding else sl
        scene.emit(
            Tested(
                target.who,
                target.skill,
                success=success,
                sl=sl,
                outcome=self.outcome(success, named_as),
                base=target.base,
                modifiers=target.modifiers,
                roll=roll,
                sl_modifiers=terms,
                die=die,
                nth=nth,
                rerolled=rerolled,
            )
        )
        return result


def _due(target: TestTarget, die: str, about: str = "") -> DueRoll:
    return DueRoll(target.who, die, about, 100, target.skill, target.total)


def require_target_number(scene: Scene, target: TestTarget, die: str) -> None:
    """Refuse a Test whose target number is not known, unless its SL was called out."""
    if target.base is None and not isinstance(scene.dice.peek(target.who, die), str):
        scene.need(target.who, target.base, target.field, target.skill)


def stop_with_odds(
    scene: Scene, targets: dict[str, TestTarget], chance: Chance, about: str = ""
) -> None:
    """End a preview here, with the odds and what each side needs. `targets` are by die name."""
    for die, target in targets.items():
        typed = scene.dice.peek(target.who, die)
        sl = target.sl_modifiers + target.sl_if_passed
        scene.preview.outlook.append(
            Needs(target.who, target.skill, target.base, target.modifiers, typed, sl)
        )
        if typed is None:
            scene.wait_for(_due(target, die, about))
        else:
            scene.preview.called.append((_due(target, die, about), typed))
    scene.preview.outlook.append(chance)
    raise DiceDue


@lru_cache(maxsize=256)
def _tally(judge: Judge, target: TestTarget, typed: Face | None) -> Counter[Result]:
    results = (judge.result(target, face) for face in (D100 if typed is None else [typed]))
    return Counter(Result(result.success, result.sl, None) for result in results)


def chance_to_pass(tally: Counter[Result], to: str) -> Chance:
    """The share of the results that pass, and their mean SL. `to` names the aim, such as “hit”."""
    passes = [result.sl for result in tally.elements() if result.success]
    return Chance(to, len(passes) / tally.total(), sl=sum(passes) / max(1, len(passes)))


def difficulty_modifier(difficulty: str) -> Terms:
    """The named modifier for a difficulty, such as `very-hard`."""
    return ((difficulty.replace("-", " ").title(), DIFFICULTIES[difficulty]),)


def characteristic_of(scene: Scene, skill: str) -> str:
    """The key of the characteristic behind a skill. Anything else is returned as it is."""
    known = scene.rules.skills.get(family(skill))
    return known.characteristic if known else skill


def attempt_if_known(
    scene: Scene, judge: Judge, target: TestTarget, cause: str, die: str
) -> Result | None:
    """Roll a Test that something has caused, or return None if it is skipped.

    If its number is not known, the GM is warned, so that the Test never holds up its cause.
    """
    if target.base is None and not isinstance(scene.dice.peek(target.who, die), str):
        scene.warn(target.who, f"should test {target.skill} for {cause}, but it is not known.")
        return None
    return judge.attempt(scene, target, die, cause)


class FacingPsychology(Question):
    """Whether the owner ignores Psychology, such as Fear."""

    scene: Scene
    owner: str
    # Who causes it, and which kind it is. Both are empty to ask about all Psychology.
    source: str
    kind: str
    is_ignored: bool = False


class CausesFear(Tag):
    """The owner causes Fear, rated at the ability's level."""


def ignores_psychology(scene: Scene, handle: str, source: str = "", kind: str = "") -> bool:
    """Whether a combatant ignores Psychology of that kind from that source, or else all of it."""
    facing = FacingPsychology(scene, handle, source, kind)
    return ask(facing, abilities_of(scene, handle)).is_ignored
