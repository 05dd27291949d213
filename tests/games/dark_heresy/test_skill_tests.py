"""Opposed and untrained tests in the full game."""

import pytest
from helpers import A_FIREFIGHT, Fight


@pytest.fixture
def fight():
    return Fight(A_FIREFIGHT)


@pytest.mark.parametrize(
    ("test", "winner"),
    [("ag 02 vs s1 ag 30", "Kade"), ("s 30 vs s1 s 35", "Scav 1"), ("ag 22 vs s1 ag 25", "Kade")],
)
def test_the_full_game_opposes_by_degrees_then_bonus_then_the_lower_roll(fight, test, winner):
    fight.do(f"option injury full; test kade {test}").last(winner=winner)


def test_the_full_game_halves_an_untrained_skill_and_bars_an_advanced_one(fight):
    fight.do("option injury full; test kade climb 20").last(target=17)
    fight.refuses("test kade medicae", "without the skill").refuses("test kade tech-use", "without")
    fight.do("kade fatigue 4").says("for 7 minutes")
