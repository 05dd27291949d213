"""Working out amounts in a fight: `3`, `wpb`, `wp/2`, `2xfelb`, `1d10+2`.

Spells, table rows and typed changes all have them. A characteristic in one is its `owner`'s, as it
now counts, and `about` says what any die is for.
"""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache

from wfrp_tracker.engine.abilities.stat_changes import AMOUNT_PART, value_of_part
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal
from wfrp_tracker.model.spell import Changes, FixedChanges
from wfrp_tracker.model.text import in_quotes

# The name in a line of any die that an amount rolls.
EXTRA = "extra"
_LONGEST, _GREATEST_CHANGE = 40, 999


def is_an_amount(formula: str, characteristics: Container[str]) -> bool:
    """Whether the whole text is an amount that names no characteristic but these."""
    parts = _split(formula)
    for part in parts:
        key = part["key"]
        if key and key not in characteristics and key.removesuffix("b") not in characteristics:
            return False
    return bool(parts)


@lru_cache(maxsize=256)
def _split(formula: str) -> tuple[re.Match[str], ...]:
    """The parts of an amount, or none if the text has anything else in it."""
    parts = tuple(AMOUNT_PART.finditer(formula[:_LONGEST]))
    return parts if "".join(part[0] for part in parts) == formula else ()


def _parts(scene: Scene, formula: str) -> tuple[re.Match[str], ...]:
    if not is_an_amount(formula, scene.rules.characteristics):
        raise Refusal(f"{in_quotes(formula)} is no amount, such as 3, wpb or 1d10+2.")
    return _split(formula)


def _term(scene: Scene, owner: str, part: re.Match[str]) -> tuple[str, int]:
    """The label and the value of a part that is a number, a characteristic or its bonus."""
    if not part["key"]:
        return "", int(part[0])
    characteristics, stats = scene.rules.characteristics, stats_of(scene, owner)
    if part["key"] in characteristics:
        key = part["key"]
        label, score = characteristics[key].short, stats.scores.get(key)
    else:
        key = part["key"].removesuffix("b")
        label, score = f"{characteristics[key].short}B", stats.bonus(key)
    return label, value_of_part(part, scene.need(owner, score, key))


def fixed_terms(scene: Scene, owner: str, formula: str) -> Terms:
    """The sum of an amount, without its dice."""
    return tuple(_term(scene, owner, part) for part in _parts(scene, formula) if not part["sides"])


def rolled_terms(scene: Scene, owner: str, formula: str, about: str, die: str = EXTRA) -> Terms:
    """The sum of an amount, with its dice rolled."""
    terms = fixed_terms(scene, owner, formula)
    for part in _parts(scene, formula):
        for _ in range(int(part["dice"] or 1) if part["sides"] else 0):
            face = scene.plain_die(owner, die, about, int(part["sides"])) or 0
            terms += ((f"on d{part['sides']}", -face if part["sign"] == "-" else face),)
    return terms


def amount_of(scene: Scene, owner: str, formula: str, about: str) -> int:
    """Roll an amount and return its total, which is never below 0."""
    return min(MAX_NUMBER, max(0, sum_of(rolled_terms(scene, owner, formula, about))))


def resolve_changes(scene: Scene, owner: str, changes: Changes, about: str) -> FixedChanges:
    """The changes as plain numbers, with each amount among them rolled."""

    def number(formula: str) -> int:
        total = sum_of(rolled_terms(scene, owner, formula, about))
        return max(-_GREATEST_CHANGE, min(total, _GREATEST_CHANGE))

    return tuple((what, number(by) if isinstance(by, str) else by) for what, by in changes)


def require_amounts(scene: Scene, owner: str, changes: Changes) -> None:
    """Refuse if a change needs a characteristic that the owner has not been given."""
    for _, by in changes:
        if isinstance(by, str):
            fixed_terms(scene, owner, by)


def amount_in_figures(scene: Scene, owner: str, formula: str) -> str:
    """An amount with the owner's numbers filled in, such as `8` or `1d10+4`.

    It is left as it is if one of those numbers is not known.
    """
    try:
        number = sum_of(fixed_terms(scene, owner, formula))
    except Refusal:
        return formula
    dice = "".join(part[0] for part in _parts(scene, formula) if part["sides"]).lstrip("+")
    return f"{dice}{number:+}" if dice and number else dice or str(number)


def for_this_line(
    scene: Scene, handles: Sequence[str], changes: Changes
) -> AbstractContextManager[None]:
    """Within this block, give those combatants any changes that were typed on the line."""
    return _with_temporary_effects(scene, handles, changes) if changes else nullcontext()


@contextmanager
def _with_temporary_effects(
    scene: Scene, handles: Sequence[str], changes: Changes
) -> Iterator[None]:
    effects = {
        handle: Effect("GM", changes=resolve_changes(scene, handle, changes, "The change"))
        for handle in handles
    }
    for handle, effect in effects.items():
        scene.change(handle, effects=(*scene[handle].effects, effect))
    try:
        yield
    finally:
        for handle, effect in effects.items():
            others = tuple(other for other in scene[handle].effects if other is not effect)
            scene.change(handle, effects=others)
