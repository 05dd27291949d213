"""An amount in a spell or a table's row: `3`, `wpb`, `wp/2`, `2xfelb`, `1d10+2`."""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager

from wfrp_tracker.engine.abilities.stat_changes import AMOUNT_PART, value_of_part
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal
from wfrp_tracker.model.spell import Changes, FixedChanges
from wfrp_tracker.model.text import in_quotes

EXTRA = "extra"
_LONGEST, _GREATEST_CHANGE = 40, 999


def is_an_amount(formula: str, characteristics: Container[str]) -> bool:
    parts = [*AMOUNT_PART.finditer(formula[:_LONGEST])]
    keys = [each["key"] for each in parts if each["key"]]
    known = all(key in characteristics or key.removesuffix("b") in characteristics for key in keys)
    return bool(parts) and known and "".join(each[0] for each in parts) == formula


def _parts(scene: Scene, formula: str) -> Iterator[re.Match[str]]:
    if not is_an_amount(formula, scene.rules.characteristics):
        raise Refusal(f"{in_quotes(formula)} is no amount, such as 3, wpb or 1d10+2.")
    return AMOUNT_PART.finditer(formula)


def _term(scene: Scene, owner: str, part: re.Match[str]) -> tuple[str, int]:
    sign, said = -1 if part["sign"] == "-" else 1, part["key"]
    if not said:
        return "", sign * int(part["number"])
    key = said if said in scene.rules.characteristics else said.removesuffix("b")
    stats, short = stats_of(scene, owner), scene.rules.characteristics[key].short
    score = scene.need(owner, stats.scores.get(key) if key == said else stats.bonus(key), key)
    label = short if key == said else f"{short}B"
    return label, value_of_part(part, score)


def fixed_terms(scene: Scene, owner: str, formula: str) -> Terms:
    """All but its dice. A characteristic is the owner's, as it now counts."""
    return tuple(_term(scene, owner, each) for each in _parts(scene, formula) if not each["sides"])


def rolled_terms(scene: Scene, owner: str, formula: str, about: str, die: str = EXTRA) -> Terms:
    terms = fixed_terms(scene, owner, formula)
    for part in _parts(scene, formula):
        for _ in range(int(part["dice"] or 1) if part["sides"] else 0):
            face = scene.plain_die(owner, die, about, int(part["sides"])) or 0
            terms += ((f"on d{part['sides']}", -face if part["sign"] == "-" else face),)
    return terms


def amount_of(scene: Scene, owner: str, formula: str, about: str) -> int:
    return min(MAX_NUMBER, max(0, sum_of(rolled_terms(scene, owner, formula, about))))


def resolve_changes(scene: Scene, owner: str, changes: Changes, about: str) -> FixedChanges:
    """The changes with each amount rolled, and by the owner's numbers as they now count."""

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
    """`8`, or `1d10+4`; or as it is, if one of the owner's numbers is not known."""
    try:
        number = sum_of(fixed_terms(scene, owner, formula))
    except Refusal:
        return formula
    dice = "".join(each[0] for each in _parts(scene, formula) if each["sides"]).lstrip("+")
    return f"{dice}{number:+}" if dice and number else dice or str(number)


@contextmanager
def for_this_line(scene: Scene, handles: Sequence[str], changes: Changes) -> Iterator[None]:
    """The changes that were typed on an attack or a Test, as an effect that lasts no longer."""
    effects = {
        handle: Effect("GM", changes=resolve_changes(scene, handle, changes, "The change"))
        for handle in (handles if changes else ())
    }
    for handle, effect in effects.items():
        scene.change(handle, effects=(*scene[handle].effects, effect))
    try:
        yield
    finally:
        for handle, effect in effects.items():
            scene.change(handle, effects=tuple(e for e in scene[handle].effects if e is not effect))
