"""An amount in a spell or a table's row: `3`, `wpb`, `wp/2`, `2xfelb`, `1d10+2`."""

import re
from collections.abc import Container, Iterator

from wfrp_tracker.model.events import Terms, sum_of
from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal
from wfrp_tracker.model.text import quoted
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.scene import Scene

EXTRA = "extra"
_PART = re.compile(
    r"(?P<sign>^\+?|[+-])(?:(?P<dice>[0-9]?[0-9]?)d(?P<sides>[2-9]|[1-9][0-9]|100)(?![0-9])"
    r"|(?:(?P<times>[0-9]{1,2})x)?(?P<key>[a-z]+)(?:/(?P<over>[1-9]))?|(?P<number>[0-9]{1,4}))"
)
_LONGEST = 40


def is_an_amount(formula: str, characteristics: Container[str]) -> bool:
    parts = [*_PART.finditer(formula[:_LONGEST])]
    keys = [each["key"] for each in parts if each["key"]]
    known = all(key in characteristics or key.removesuffix("b") in characteristics for key in keys)
    return bool(parts) and known and "".join(each[0] for each in parts) == formula


def _parts(scene: Scene, formula: str) -> Iterator[re.Match[str]]:
    if not is_an_amount(formula, scene.rules.characteristics):
        raise Refusal(f"{quoted(formula)} is no amount, such as 3, wpb or 1d10+2.")
    return _PART.finditer(formula)


def _term(scene: Scene, owner: str, part: re.Match[str]) -> tuple[str, int]:
    sign, said = -1 if part["sign"] == "-" else 1, part["key"]
    if not said:
        return "", sign * int(part["number"])
    key = said if said in scene.rules.characteristics else said.removesuffix("b")
    numbers, short = numbers_of(scene, owner), scene.rules.characteristics[key].short
    score = scene.need(owner, numbers.scores.get(key) if key == said else numbers.bonus(key), key)
    label = short if key == said else f"{short}B"
    return label, sign * (score * int(part["times"] or 1) // int(part["over"] or 1))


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


def in_figures(scene: Scene, owner: str, formula: str) -> str:
    """`8`, or `1d10+4`; or as it is, if one of the owner's numbers is not known."""
    try:
        number = sum_of(fixed_terms(scene, owner, formula))
    except Refusal:
        return formula
    dice = "".join(each[0] for each in _parts(scene, formula) if each["sides"]).lstrip("+")
    return f"{dice}{number:+}" if dice and number else dice or str(number)
