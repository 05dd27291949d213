"""What a combatant may do now, as the turn bar and the forecast are told it."""

import pytest
from helpers import A_CORE_FIGHT, A_FIREFIGHT, Fight

A_WIZARD = f"{A_CORE_FIGHT}; set anka adv=3 trait=Bite:5 language=50 spell=Lash:2:missile6"
A_PSYKER = f"{A_FIREFIGHT}; set kade psy=2 power=Burn:5:damage=1d10"


@pytest.mark.parametrize(
    ("start", "line", "is_spent"),
    [
        (A_WIZARD, "attack m1 91 21", True),
        (A_WIZARD, "grapple m1 91 21", True),
        (A_WIZARD, "cast lash at m1 91", True),
        (A_WIZARD, "attack m1 with bite free 91 21", False),
        (A_WIZARD, "engage anka m1; flee m1 91", False),
        (A_WIZARD, "attack m1 91 21; round", False),
        (A_PSYKER, "attack s1 91", True),
        (A_PSYKER, "manifest burn at s1 1 2", True),
        (A_PSYKER, "aim kade half", False),
    ],
)
def test_an_attack_or_magic_spends_the_action_and_a_free_blow_does_not(start, line, is_spent):
    tracker = Fight(f"{start}; {line}").tracker
    assert tracker.rules.view.action_is_spent(tracker.scene, tracker.encounter.active) == is_spent
