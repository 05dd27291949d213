"""Abilities that act on Wounds and Conditions outside an attack."""

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.views.script_output import as_text


@pytest.fixture
def fight():
    return Fight(
        "rules core; option decay off;"
        " add Anka pc ws=52 bs=45 s=40 t=35 i=50 ag=30 w=30 weapon=Axe:8;"
        " add Mook ws=25 t=30 i=20 ag=20 w=30 ap=2 weapon=Club:7; start"
    )


def test_implacable_ignores_bleeding(fight):
    fight.do("set mook trait=Implacable:2; mook bl3; round").has("mook", wounds=29)


def test_regenerate_heals_a_die_or_one_wound_from_zero(fight):
    fight.do("set mook trait=Regenerate wounds=5; round; roll mook regen 6; next").has(
        "mook", wounds=11
    )
    fight.do("mook -11; round; roll mook regen 7; next").has("mook", wounds=0)
    fight.do("round; roll mook regen 8; next").has("mook", wounds=1)


@pytest.mark.parametrize("trait", ["Daemonic:8", "Unstable"])
def test_some_creatures_are_gone_at_zero_wounds(fight, trait):
    fight.do(f"set mook trait={trait}; mook -30").has("mook", status="dead")


def test_the_unstable_lose_their_foes_lead_in_advantage(fight):
    fight.do("set mook trait=Unstable adv=1; set anka adv=4; engage anka mook; round").has(
        "mook", wounds=27
    )


def test_a_swarm_wounds_those_engaged_with_it(fight):
    fight.do("set mook trait=Swarm; engage anka mook; round").has("anka", wounds=29)


def test_robust_softens_the_flames():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set anka trait=Robust:2; anka,m1 ablaze; round")
    fight.do("roll anka ablaze 9; roll m1 ablaze 9; next")
    fight.has("anka", wounds=16).has("mook1", wounds=14)


def test_a_venoms_difficulty_is_that_of_the_test_against_it():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set m1 trait=Venom:hard; a anka by m1 12 91; round")
    assert "Endurance, needs 0" in "".join(as_text(fight.tracker.scene))


def test_corrosive_blood_answers_wounds_that_are_typed_but_not_bleeding():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set m1 trait=Corrosive Blood; engage anka m1; m1 -2").says("Corrosive Blood")
    assert "Corrosive" not in fight.do("m1 bleeding; round").log
