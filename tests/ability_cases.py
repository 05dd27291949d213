"""Worked cases for abilities, each played in `A_CORE_FIGHT`.

With no ability, `HIT` is +3 against −3 for Damage 14 and 11 Wounds; `STRUCK` is +2 against −1 for
Damage 10 and 7 Wounds; and `SHOT` is +2 for Damage 9 and 6 Wounds. All land on the right arm.
"""

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.games.wfrp.abilities import ABILITIES

HIT, STRUCK, SHOT = "a m1 23 61", "a anka by m1 13 61", "a m1 with bow 23"


def case(ability, script, says="", **wanted):
    """`wanted` is of the JSON's `last`, or a dictionary for `anka`, `mook1` and so on."""
    return pytest.param((ability, script, says, wanted), id=ability)


def play(given, fight=A_CORE_FIGHT):
    _, script, says, wanted = given
    assert says or wanted
    fight = Fight(fight).do(script).says(says)
    for key, value in wanted.items():
        if isinstance(value, dict):
            fight.has(key, **value)
        else:
            fight.last(**{key: value})


def require_a_case_for_each(kind, cases, registry=ABILITIES):
    applied = {each.name for each in registry if (each.kind, each.state) == (kind, "applied")}
    lacking = applied - {each.id for each in cases}
    assert not lacking, f"Add a worked case to this file's list for: {', '.join(lacking)}"
