"""The screen asks for a player's die or a missing number, and the line goes on."""

import pytest
from gm import at_the_screen
from helpers import Fight
from setups import THREE_GOBLINS

from wfrp_tracker.storage import settings


@pytest.fixture
def fight():
    return Fight(f"{THREE_GOBLINS}; start")


def lines_played(fight):
    return [step.line for step in fight.tracker.history.steps[4:]]


async def test_a_players_die_is_asked_for_and_a_second_enter_does_not_roll_it(fight):
    async with at_the_screen(fight.do("next")) as gm:
        await gm.enter("a anka 12", "")
        assert "Anka must still roll" in gm.text
        assert lines_played(fight) == ["next"]
        await gm.enter("87")
    assert fight.encounter == Fight(f"{THREE_GOBLINS}; start; next; a anka 12 87").encounter


async def test_a_setting_lets_the_tracker_roll_everything(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("dice roll", "a g1")
    assert lines_played(fight) == ["a g1"]
    assert settings.recall().dice == "roll"


async def test_another_roll_drops_a_waiting_line_with_a_warning_before_and_after(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("a g1", "<enter>", "test g2 t")
        assert "This drops “a g1”" in gm.text
        await gm.keys("<enter>")
        assert "Dropped, unfinished: “a g1”" in gm.text
    assert lines_played(fight) == ["test g2 t"]


async def test_next_says_that_it_rolls_a_waiting_lines_dice_and_escape_keeps_those_typed(fight):
    async with at_the_screen(fight.do("add Bruno pc wp=30")) as gm:
        await gm.enter("test pcs cool", "90")
        await gm.keys("<escape>", "<escape>", "next")
        assert "First the tracker rolls the rest" in gm.text
        await gm.keys("<enter>")
    assert lines_played(fight)[1:] == ["test pcs cool", "next"]
    assert fight.tracker.history.steps[-2].dice[0].face == 90


async def test_a_question_in_the_middle_of_a_sheet_loses_no_die(fight):
    async with at_the_screen(fight.do("add Gu ws=40")) as gm:
        await gm.enter("a an by g1,gu", "50", "Axe 7", "51", "??")
    step = fight.tracker.history.steps[-1]
    assert [die.face for die in step.dice if (die.who, die.what) == ("an", "def")] == [50, 51]


async def test_a_question_names_the_number_that_its_answer_sets(fight):
    async with at_the_screen(fight.do("add Gu")) as gm:
        await gm.enter("test gu dodge 20")
        assert "Gu's Agility?" in gm.text


async def test_a_missing_weapon_is_asked_for_in_place_and_the_line_goes_on():
    fight = Fight("add Gunnar pc ws=50 s=40 t=40 i=50 w=12; add thug; start")
    async with at_the_screen(fight) as gm:
        await gm.enter("43 51")
        assert "Gunnar's weapon and Damage?" in gm.text
        await gm.enter("Axe 8")
    assert fight["gunnar"].profile.weapons[0].name == "Axe"
    assert fight["thug"].lost


async def test_fear_is_a_tick_list_as_the_fight_starts():
    fight = Fight(f"{THREE_GOBLINS}; add Horror ws=30 t=30 i=10 w=20 trait=Fear:2")
    async with at_the_screen(fight) as gm:
        await gm.enter("start", "")
        assert "Due now" in gm.text
        await gm.enter("")
        assert "Due now" not in gm.text
    assert fight.tracker.history.steps[-1].verb == "fear"


async def test_fortune_that_was_never_entered_is_asked_for_and_then_spent(fight):
    async with at_the_screen(fight.do("add Bruno pc wp=30; test bruno cool 90; g1 -1")) as gm:
        await gm.enter("bruno spends a fortune point")
        assert "How much Fortune did Bruno start with?" in gm.text
        await gm.enter("2", "12")
    fight.has("bruno", fortune=1).last(success=True)
