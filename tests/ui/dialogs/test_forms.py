"""The forms that add and edit a combatant or an entry of the library."""

import pytest
from gm import at_the_screen
from helpers import Fight
from setups import GOBLINS_AND_A_TROLL

from wfrp_tracker.session.library import Library


@pytest.fixture
def fight():
    return Fight("add knight pc; add thug x2; start", save="Dialogs")


async def test_escape_asks_before_it_throws_a_form_away(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<f2>", "Eel", "<escape>")
        await gm.press("Keep editing")
        assert "add Eel" in gm.text
        await gm.keys("<escape>")
        await gm.press("Throw it away")
        assert gm.dialog == "FightScreen"
    assert fight.order == ["Knight", "Thug 1", "Thug 2"]


async def test_a_form_shows_its_fault_beside_the_box_and_is_one_undo_step(fight):
    before = fight.encounter
    async with at_the_screen(fight) as gm:
        await gm.keys("<f3>", " Errant", "<down>", "<enter>", "x")
        boxes = next(y for y, line in enumerate(gm.lines) if "54x" in line)
        assert "WS must be a whole number" in gm.lines[boxes + 1]
        await gm.keys("<ctrl+u>", "61", "<ctrl+s>")
    assert fight["knight errant"].profile.characteristics["ws"] == 61
    assert fight.do("undo").encounter == before


async def test_the_library_screen_edits_and_deletes(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<f7>", "wolf")
        await gm.press("Edit")
        await gm.keys("hound", "<ctrl+s>")
        assert Library().profile("wfrp", "wolfhound").max_wounds == 10
        await gm.press("Delete")
    assert Library().profile("wfrp", "wolfhound") is None


@pytest.mark.parametrize(("name", "form"), [("troll", "EditForm"), ("wolf", "ProfileForm")])
async def test_edit_takes_a_combatant_or_an_entry_of_the_library(name, form):
    fight = Fight(f"{GOBLINS_AND_A_TROLL}; start")
    async with at_the_screen(fight) as gm:
        await gm.enter(f"edit {name}")
        assert (gm.dialog, name.title() in gm.text_in_front) == (form, True)


async def test_the_form_finishes_a_weapons_name_from_the_catalogue():
    async with at_the_screen(Fight("rules core")) as gm:
        await gm.keys("<f2>")
        await gm.pilot.click("#field-weapons")
        await gm.keys("longb")
        await gm.sees("longbow")
