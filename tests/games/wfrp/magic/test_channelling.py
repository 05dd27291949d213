"""Channelling, and what interrupts it."""

import pytest
from helpers import A_CORE_FIGHT, Fight
from setups import A_FIGHT_WITH_CASTERS


@pytest.fixture
def fight():
    return Fight(A_FIGHT_WITH_CASTERS)


def test_channelling_adds_up_never_below_0_and_any_casting_empties_it(fight):
    fight.do("channel sleet 91; channel sleet 15; channel sleet 61").has(
        "ilsa", counters={"channelled": 1}
    )
    fight.do("channel lash 31").says("gives up").has("ilsa", counters={"channelled": 1})
    fight.do("cast bark 91").has("ilsa", counters={})
    fight.do("channel sleet 33").has("ilsa", counters={"channelled": 7})
    fight.do("end fight").has("ilsa", counters={})


def test_any_loss_of_wounds_interrupts_channelling(fight):
    fight.do("channel sleet 15; ilsa -1 concentration=30; interrupt ilsa easy 90")
    fight.do("ilsa bl1; round; roll ilsa concentration 31; roll ilsa miscast 09; next")
    fight.says("Minor Miscast: roll 09, to look up").has("ilsa", counters={})


def test_a_total_that_was_only_counted_is_interrupted_too(fight):
    fight.do("count ilsa channelled 5; ilsa -2 concentration=46 miscast=09").has(
        "ilsa", counters={}
    )


@pytest.mark.parametrize(
    ("skill", "target"), [("(Hysh)", 48), ("(Light)", 48), ("", 48), ("(Ulgu)", 35)]
)
def test_a_spell_is_channelled_with_its_own_wind(skill, target):
    fight = Fight(A_CORE_FIGHT)
    skills = f"skill.Channelling{skill}=48 skill.Channelling(Dhar)=70"
    fight.do(f"set anka {skills} lore=light spell=Gleam:5; channel gleam 31").last(target=target)
