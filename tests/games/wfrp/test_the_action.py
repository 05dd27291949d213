"""What takes a combatant's one Action of the round, and what leaves it."""

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.games.wfrp.rules.free_attacks import action_is_spent

TALENTED = (
    f"{A_CORE_FIGHT}; set anka bs=30 int=40 heal=40 m=4 talent=Frenzy talent=Feint talent=Disarm"
    " talent=Distract trait=Petrifying Gaze trait=Chill Grasp; anka -3; engage anka m1"
)


def is_spent_after(script):
    return action_is_spent(Fight(TALENTED).do(script).tracker.scene, "an")


@pytest.mark.parametrize(
    "script",
    [
        "frenzy anka 95",
        "use anka feint on m1 95 12",
        "use anka disarm on m1 95 12",
        "adv anka 2; use anka petrifying gaze on m1 95 12",
        "treat anka by anka 12",
        "m2 bleeding; next; bandage m2 by anka 12",
        "retreat anka 95 12",
        "grapple anka by m1 12 95; grapple m1 escape by anka 95 12",
        "set anka language=50 spell=Dart:0; set m2 language=50 spell=Ward:1:t+10:rounds3;"
        " cast ward by m2 12; dispel ward by anka 95",
    ],
)
def test_the_action_is_spent_whether_or_not_it_works(script):
    assert is_spent_after(script)


@pytest.mark.parametrize("script", ["use anka distract on m1 12 95", "adv anka 2; retreat anka"])
def test_the_action_is_left_by_what_costs_only_the_move_or_advantage(script):
    assert not is_spent_after(script)
