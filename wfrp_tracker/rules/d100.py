"""What the Tests of both games share: a target with named modifiers, and a d100 against it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

from wfrp_tracker.dice import SKIP, DueRoll
from wfrp_tracker.model.encounter import Changes, Combatant, Face
from wfrp_tracker.model.events import Terms, Tested, sum_of
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, family, squash
from wfrp_tracker.model.value import Value
from wfrp_tracker.rules.abilities.changes import DEFENCE, TESTS
from wfrp_tracker.rules.abilities.hooks import for_this_line
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.scene import Chance, DiceDue, Needs, Scene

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


class Target(NamedTuple):
    """What a Test must roll under. `field` is what to `set` if the base is not known.

    The skill itself stands at `base + shifted`. A pass that needs the `grace` has no SL.
    """

    who: str
    skill: str
    base: int | None
    field: str
    modifiers: Terms = ()
    sl_modifiers: Terms = ()
    sl_if_passed: Terms = ()
    shifted: int = 0
    grace: int = 0

    @property
    def total(self) -> int | None:
        if self.base is None or not self.modifiers:
            return self.base
        return self.base + sum_of(self.modifiers)

    @property
    def skill_total(self) -> int | None:
        return None if self.base is None else self.base + self.shifted


class Attempt(Value):
    """One side of a `test` line. The skill may be a characteristic's key or a plain number."""

    who: Text
    skill: Text
    modifiers: Terms = ()


class MakeTests(Action):
    """Each of the `attempts` alone, or one of them against an `opponent`."""

    attempts: Annotated[tuple[Attempt, ...], Field(min_length=1)]
    opponent: Attempt | None = None
    changes: Changes = ()

    def parties(self) -> Iterable[str]:
        return [each.who for each in (*self.attempts, self.opponent) if each]

    def carry_out(self, scene: Scene) -> None:
        own = tuple(each for each in self.changes if each[0] != DEFENCE)
        theirs = tuple((TESTS, by) for what, by in self.changes if what == DEFENCE)
        with (
            for_this_line(scene, [each.who for each in self.attempts], own),
            for_this_line(scene, [self.opponent.who] if self.opponent else [], theirs),
        ):
            for attempt in self.attempts:
                scene.begin_exchange()
                with scene.one_of_several():
                    self.make(scene, attempt)

    def make(self, scene: Scene, attempt: Attempt) -> None:
        raise NotImplementedError


class Result(NamedTuple):
    """`roll` is None for a called-out SL. It is `chosen` if a point of Resilience bought it."""

    success: bool
    sl: int
    roll: int | None
    chosen: bool = False


class Judge(NamedTuple):
    """A game's way to read a die against a target number, and to name what came of it."""

    read: Callable[[int, int], tuple[bool, int]]
    outcome: Callable[[bool, int], str]

    def result(self, target: Target, face: Face) -> Result:
        if isinstance(face, str):
            success, sl, roll = face[0] == "+", int(face), None
        else:
            (success, sl), roll = self.read(target.total or 0, face), face
            if success and target.grace:
                passes_anyway, _ = self.read((target.total or 0) - target.grace, face)
                sl = sl if passes_anyway else 0
        for _, change in target.sl_modifiers + (target.sl_if_passed if success else ()):
            sl += change
        return Result(success, sl, roll)

    def results(self, scene: Scene, target: Target, die: str) -> list[Result]:
        """Every way that the die can still fall, each as likely as the next."""
        typed = scene.dice.peek(target.who, die)
        return [self.result(target, face) for face in (D100 if typed is None else [typed])]

    def tally(self, scene: Scene, target: Target, die: str) -> Counter[Result]:
        """The same by what they come to, whatever the die shows."""
        # Stripped of its names, so that more targets share one answer.
        sl = [(("", sum_of(each)),) for each in (target.sl_modifiers, target.sl_if_passed)]
        plain = Target("", "", target.total, "", (), sl[0], sl[1], grace=target.grace)
        return _tally(self, plain, scene.dice.peek(target.who, die))

    def attempt(self, scene: Scene, target: Target, die: str, about: str = "") -> Result | None:
        """Roll the Test and log it. None if it was skipped on the round's-end sheet."""
        due = _due(target, die, about)
        if scene.on_sheet:
            due = scene.named_on_the_sheet(due)
        else:
            must_know(scene, target, die)
            if scene.dice.stops_at(target.who, die):
                chance = chance_to_pass(self.tally(scene, target, die), "pass")
                foresee(scene, {die: target}, chance, about)
        test = due.what, scene.dice.place_of(target.who, due.what)
        face = scene.roll(due)
        if face == SKIP:
            return None
        chosen = rerolled = False
        while scene.amendments and (paid := scene.take_amendment("reroll", target.who, test)):
            chosen, rerolled = chosen or paid.point == "resilience", True
        while scene.amendments and scene.take_amendment("sl", target.who, test):
            target = target._replace(sl_modifiers=(*target.sl_modifiers, ("Fortune", 1)))
        result = self.tell(scene, target, face, *test, rerolled)
        return result._replace(chosen=True) if chosen else result

    def roll(self, scene: Scene, target: Target, die: str = "roll", about: str = "") -> Result:
        """As `attempt`, for a Test that cannot be skipped."""
        result = self.attempt(scene, target, die, about)
        if result is None:
            raise Refusal("Only a row of the round's end can be skipped.")
        return result

    def tell(
        self,
        scene: Scene,
        target: Target,
        face: Face,
        die: str,
        nth: int = 0,
        rerolled: bool = False,
    ) -> Result:
        success, sl, roll, _ = result = self.result(target, face)
        if not scene.quiet:
            scene.emit(
                Tested(
                    target.who,
                    target.skill,
                    success=success,
                    sl=sl,
                    outcome=self.outcome(success, sl),
                    base=target.base,
                    modifiers=target.modifiers,
                    roll=roll,
                    sl_modifiers=target.sl_modifiers + (target.sl_if_passed if success else ()),
                    die=die,
                    nth=nth,
                    rerolled=rerolled,
                )
            )
        return result


def _due(target: Target, die: str, about: str = "") -> DueRoll:
    return DueRoll(target.who, die, about, 100, target.skill, target.total)


def must_know(scene: Scene, target: Target, die: str) -> None:
    """A die needs a target; a called-out SL does not."""
    if target.base is None and not isinstance(scene.dice.peek(target.who, die), str):
        scene.need(target.who, target.base, target.field, target.skill)


def foresee(scene: Scene, targets: dict[str, Target], chance: Chance, about: str = "") -> None:
    """End a preview here, with what each side needs. The die itself is never shown early."""
    for die, each in targets.items():
        typed = scene.dice.peek(each.who, die)
        sl = each.sl_modifiers + each.sl_if_passed
        scene.outlook.append(Needs(each.who, each.skill, each.base, each.modifiers, typed, sl))
        if typed is None:
            scene.wait_for(_due(each, die, about))
        else:
            scene.called.append((_due(each, die, about), typed))
    scene.outlook.append(chance)
    raise DiceDue


def limited(modifiers: Sequence[tuple[str, int]], low: int, high: int) -> Terms:
    """The modifiers, with one more that brings their sum back between the limits."""
    total = sum_of(modifiers)
    if low <= total <= high:
        return tuple(modifiers)
    return (*modifiers, ("over the limit", max(low, min(high, total)) - total))


def trained_total(combatant: Combatant, skill: str) -> tuple[str, int] | None:
    """The combatant's own name and total for a skill. A bare `Melee` is the best of its kinds."""
    skills = combatant.profile.skills
    if not skills:
        return None
    key, bare = squash(skill), squash(family(skill))
    kinds = [(name, n) for name, n in skills.items() if squash(family(name)) == bare]
    if key != bare:
        exact = [each for each in kinds if squash(each[0]) == key]
        kinds = exact or [each for each in kinds if squash(each[0]) == bare]
    return max(kinds, key=lambda each: each[1], default=None)


def bare_target(scene: Scene, handle: str, skill: str) -> Target:
    """Of a skill, a characteristic's key or a plain number, with only what has changed that."""
    rules, numbers = scene.rules, numbers_of(scene, handle)
    scores, known = numbers.profile.characteristics, rules.skills.get(family(skill))
    key = known.characteristic if known else skill
    base: int | None
    if own := trained_total(scene[handle], skill):
        (name, base), field = own, ""
    elif known:
        name, base = f"{skill}, untrained" if known.needs_training else skill, scores.get(key)
        field = key
    elif skill in rules.characteristics:
        name, base, field = rules.characteristics[key].name, scores.get(key), key
    elif skill.isdecimal():
        return Target(handle, "Test", int(skill), "")
    else:
        name, base, field = skill, None, f"skill.{skill.replace(' ', '_')}"
    if not numbers.abilities:
        return Target(handle, name, base, field)
    shift = numbers.shift(key) + numbers.skill_shift(name if own else skill)
    return Target(handle, name, base, field, shift, shifted=sum_of(shift))


def better_target(targets: Iterable[Target]) -> Target:
    """The first of the highest. Any that is known beats one that is not."""
    return max(targets, key=lambda each: (each.base is not None, each.total or 0))


@lru_cache(maxsize=256)
def _tally(judge: Judge, target: Target, typed: Face | None) -> Counter[Result]:
    results = (judge.result(target, face) for face in (D100 if typed is None else [typed]))
    return Counter(Result(each.success, each.sl, None) for each in results)


def chance_to_pass(tally: Counter[Result], to: str) -> Chance:
    passes = [each.sl for each in tally.elements() if each.success]
    return Chance(to, len(passes) / tally.total(), sl=sum(passes) / max(1, len(passes)))
