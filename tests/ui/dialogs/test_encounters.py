"""Starting an encounter, and browsing the saved ones."""

import pytest
from gm import at_the_screen
from helpers import Fight

from wfrp_tracker.storage import paths, save_names, saves, settings


@pytest.fixture
def fight():
    return Fight("add knight pc; add thug x2; start", save="Dialogs")


async def test_a_fight_of_the_other_game_begins_without_the_pcs(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("new Hive")
        await gm.keys("<down>", "<left>")
        await gm.press("Begin")
        assert (gm.encounter.rules, gm.encounter.order) == ("dh", ())


async def test_the_theme_rule_set_and_options_are_remembered_and_pcs_come_along(fight):
    async with at_the_screen(fight.do("knight -3")) as gm:
        await gm.enter("theme light")
        await gm.keys("<f8>")
        await gm.click("Starter Set  ", "Core Rulebook", "each combatant  ", "each side")
        await gm.keys("<escape>")
        await gm.enter("new Second", "")
        assert (gm.encounter.rules, gm.encounter.options) == ("core", {"advantage": "group"})
        assert [(each.name, each.lost) for each in gm.encounter.in_order] == [("Knight", 3)]
        await gm.enter("new Dialogs")
        assert "already an encounter" in gm.text
    assert settings.recall().last == str(save_names.path_for("Second"))
    async with at_the_screen(None) as gm:
        assert gm.app.theme == "parchment"


async def test_the_saves_browser_copies_renames_deletes_and_recovers(fight):
    broken = saves.write_copy(
        fight.tracker.journal.header, b"junk\n" + fight.tracker.journal.steps, "Broken"
    )
    async with at_the_screen(fight) as gm:
        await gm.keys("<f4>", "broken")
        assert "damaged at line 2" in gm.text
        await gm.keys("<ctrl+u>", "knight")
        for button, name in (("Copy", "Twin"), ("Rename", "Other")):
            await gm.press(button)
            await gm.keys("<ctrl+u>", name, "<enter>")
        assert {each.name for each in saves.listing()} == {"Dialogs", "Other", "broken"}
        await gm.click("Other")
        await gm.press("Delete")
        assert (paths.trash() / "other.jsonl").exists()
        await gm.keys("<escape>")
        await gm.enter("open broken", "")
        assert gm.app.fight.tracker.journal.header.title == "Broken recovered"
    assert b"junk" in broken.read_bytes()
