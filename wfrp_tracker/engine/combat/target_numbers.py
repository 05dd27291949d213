"""What a Test must roll under: a skill or a characteristic, with named modifiers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from wfrp_tracker.engine.abilities.stats import Stats, stats_of
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.text import family, squash

# The label of the term that brings modifiers back within a game's limit.
OVER_THE_LIMIT = "over the limit"


class SpecialRules(NamedTuple):
    """The rarer things that abilities do to a Test's result."""

    # SL that are added only to a failure.
    sl_if_failed: Terms = ()
    # The name of what lets a failed roll's digits be swapped.
    reversed_by: str = ""
    # What makes the Test pass whatever the die, with what SL, and the mark that this uses up.
    auto_pass: tuple[str, int, str] | None = None
    # The most SL that a swapped roll gives.
    most_if_reversed: int = 99
    # The name of what doubles the SL.
    doubled_by: str = ""


class TestTarget(NamedTuple):
    """What a Test must roll under, and what is added to its SL."""

    who: str
    skill: str
    # The printed score or skill total, if it is known.
    base: int | None
    # The field to `set` if the base is not known.
    field: str
    modifiers: Terms = ()
    # SL that are added to any result, and only to a pass.
    sl_modifiers: Terms = ()
    sl_if_passed: Terms = ()
    # How much of the modifiers is a change to the skill itself, such as a spell's `ws+10`.
    shifted: int = 0
    # The part of the total that earns no SL: a roll that passes only by it has 0.
    bonus_without_sl: int = 0
    special_rules: SpecialRules | None = None

    @property
    def total(self) -> int | None:
        """The number to roll under, if it is known."""
        if self.base is None or not self.modifiers:
            return self.base
        return self.base + sum_of(self.modifiers)

    def sl_terms(self, success: bool) -> Terms:
        """What is added to the SL of a pass, or of a failure."""
        if success:
            return self.sl_modifiers + self.sl_if_passed
        return (
            self.sl_modifiers + self.special_rules.sl_if_failed
            if self.special_rules
            else self.sl_modifiers
        )

    @property
    def skill_total(self) -> int | None:
        """The skill as it now counts, without the modifiers of this one Test."""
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
    """The combatant's own name and total for a skill, or None if they are untrained.

    `Melee` finds the best of its kinds. `Melee (Basic)` finds that kind, or else a plain `Melee`.
    """
    skills = combatant.profile.skills
    if not skills:
        return None
    key, family_key = squash(skill), squash(family(skill))
    kinds = [name for name in skills if squash(family(name)) == family_key]
    if key != family_key:
        exact = [name for name in kinds if squash(name) == key]
        kinds = exact or [name for name in kinds if squash(name) == family_key]
    if not kinds:
        return None
    best = max(kinds, key=lambda name: skills[name])
    return best, skills[best]


def base_target(scene: Scene, handle: str, skill: str) -> TestTarget:
    """The target of a Test before its situation: the skill, and any lasting changes to it.

    `skill` is a skill's name, a characteristic's key or a plain number.
    """
    stats, key = stats_of(scene, handle), (scene.rules.name, skill)
    if key not in stats.cache:
        stats.cache[key] = _work_out_base_target(scene, stats, skill)
    return cast(TestTarget, stats.cache[key])


def _work_out_base_target(scene: Scene, stats: Stats, skill: str) -> TestTarget:
    rules, handle = scene.rules, stats.owner.handle
    scores, known = stats.profile.characteristics, rules.skills.get(family(skill))
    key = known.characteristic if known else skill
    base: int | None
    if trained := trained_total(scene[handle], skill):
        (name, base), field = trained, ""
    elif known:
        name, base = f"{skill}, untrained" if known.needs_training else skill, scores.get(key)
        field = key
    elif skill in rules.characteristics:
        name, base, field = rules.characteristics[key].name, scores.get(key), key
    elif skill.isdecimal():
        return TestTarget(handle, "Test", int(skill), "")
    else:
        name, base, field = skill, None, f"skill.{skill.replace(' ', '_')}"
    changes = stats.score_changes(key) + stats.skill_changes(name if trained else skill)
    return TestTarget(handle, name, base, field, changes, shifted=sum_of(changes))


def best_target(targets: Iterable[TestTarget]) -> TestTarget:
    """The highest of the targets, or the first of equals. A known one beats an unknown one."""
    return max(targets, key=lambda target: (target.base is not None, target.total or 0))


def most_skilled_at(skill: str, everyone: Iterable[Combatant]) -> Combatant | None:
    """Whoever has the best total in a skill, among those who are trained, present and awake."""
    best, best_total = None, 0
    for combatant in everyone:
        is_awake = combatant.status == "in" and UNCONSCIOUS not in combatant.conditions
        trained = trained_total(combatant, skill)
        if is_awake and trained and (best is None or trained[1] > best_total):
            best, best_total = combatant, trained[1]
    return best
