"""What a Test must roll under: a skill or a characteristic, with named modifiers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from wfrp_tracker.engine.abilities.stats import Stats, stats_of
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.text import family, squash

OVER_THE_LIMIT = "over the limit"


class SpecialRules(NamedTuple):
    """The rarer things that abilities do to a Test. See `Test`."""

    sl_if_failed: Terms = ()
    reversed_by: str = ""
    auto_pass: tuple[str, int, str] | None = None
    most_if_reversed: int = 99
    doubled_by: str = ""


class TestTarget(NamedTuple):
    """What a Test must roll under. `field` is what to `set` if the base is not known.

    The skill itself stands at `base + shifted`. A pass that needs the `bonus_without_sl` has no SL.
    """

    who: str
    skill: str
    base: int | None
    field: str
    modifiers: Terms = ()
    sl_modifiers: Terms = ()
    sl_if_passed: Terms = ()
    shifted: int = 0
    bonus_without_sl: int = 0
    special_rules: SpecialRules | None = None

    @property
    def total(self) -> int | None:
        if self.base is None or not self.modifiers:
            return self.base
        return self.base + sum_of(self.modifiers)

    def sl_terms(self, success: bool) -> Terms:
        if success:
            return self.sl_modifiers + self.sl_if_passed
        return (
            self.sl_modifiers + self.special_rules.sl_if_failed
            if self.special_rules
            else self.sl_modifiers
        )

    @property
    def skill_total(self) -> int | None:
        return None if self.base is None else self.base + self.shifted


# Or pytest would take it for a class of tests, wherever a test imports it.
TestTarget.__test__ = False  # type: ignore[attr-defined]


def within_limits(modifiers: Sequence[tuple[str, int]], low: int, high: int) -> Terms:
    """The modifiers, with one more that brings their sum back between the limits."""
    total = sum_of(modifiers)
    if low <= total <= high:
        return tuple(modifiers)
    return (*modifiers, (OVER_THE_LIMIT, max(low, min(high, total)) - total))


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


def base_target(scene: Scene, handle: str, skill: str) -> TestTarget:
    """Of a skill, a characteristic's key or a plain number, with only what has changed that."""
    stats, key = stats_of(scene, handle), (scene.rules.name, skill)
    if key not in stats.kept:
        stats.kept[key] = _bare_target(scene, stats, skill)
    return cast(TestTarget, stats.kept[key])


def _bare_target(scene: Scene, stats: Stats, skill: str) -> TestTarget:
    rules, handle = scene.rules, stats.owner.handle
    scores, known = stats.profile.characteristics, rules.skills.get(family(skill))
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
        return TestTarget(handle, "Test", int(skill), "")
    else:
        name, base, field = skill, None, f"skill.{skill.replace(' ', '_')}"
    shift = stats.score_changes(key) + stats.skill_changes(name if own else skill)
    return TestTarget(handle, name, base, field, shift, shifted=sum_of(shift))


def best_target(targets: Iterable[TestTarget]) -> TestTarget:
    """The first of the highest. Any that is known beats one that is not."""
    return max(targets, key=lambda each: (each.base is not None, each.total or 0))


def most_skilled_at(skill: str, everyone: Iterable[Combatant]) -> Combatant | None:
    """Of those who are trained in it, and awake."""
    awake = (c for c in everyone if c.status == "in" and UNCONSCIOUS not in c.conditions)
    totals = [(own[1], each) for each in awake if (own := trained_total(each, skill))]
    return max(totals, key=lambda pair: pair[0], default=(0, None))[1]
