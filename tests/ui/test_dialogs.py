"""The menu, the forms and the other dialogs."""

import pytest
from gm import at_the_screen
from helpers import Fight
from serving import ask
from textual.widgets import Button

from wfrp_tracker.games.registry import GRAMMAR
from wfrp_tracker.session.library import Library
from wfrp_tracker.storage import paths, save_names, saves, settings

BLOCK = (
    "REED LURKERS (3)\nM WS BS S T I Ag Dex Int WP Fel W\n"
    "4 41 32 33 34 35 36 37 38 39 40 12\nTraits: Weapon +7"
)


@pytest.fixture
def fight():
    return Fight("add knight pc; add thug x2; start", save="Dialogs")


async def test_the_menu_sends_the_lines_that_a_script_would(fight):
    async with at_the_screen(fight) as gm:
        await gm.click("t2 ▲", "t2 ▲", "Knight attacks them", "charge")
        await gm.pilot.click("#roll")
        await gm.keys("93", "<tab>", "41", "<enter>")
        assert "Sent: attack t2 charge 93 41" in gm.text
        await gm.click("t1 ▲", "t1 ▲", "Lose Wounds")
        await gm.press("3")
        await gm.press("OK")
        await gm.click("F5 menu", "Give a Condition", "Stunned", "F5 menu", "Advantage +1")
    script = "add knight pc; add thug x2; start; a t2 charge 93 41; t1 -3; t1 st; v t1"
    assert fight.encounter == Fight(script).encounter


async def test_escape_asks_before_it_throws_a_form_away(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<f2>", "Eel", "<escape>")
        await gm.press("Keep editing")
        assert "add Eel" in gm.text
        await gm.keys("<escape>")
        await gm.press("Throw it away")
        assert gm.dialog == "FightScreen"
    assert fight.order == ["Knight", "Thug 1", "Thug 2"]


async def test_a_fight_of_the_other_game_begins_without_the_pcs(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("new Hive")
        await gm.keys("<down>", "<left>")
        await gm.press("Begin")
        assert (gm.encounter.rules, gm.encounter.order) == ("dh", ())


async def test_a_form_shows_its_fault_beside_the_box_and_is_one_undo_step(fight):
    before = fight.encounter
    async with at_the_screen(fight) as gm:
        await gm.keys("<f3>", " Errant", "<down>", "<enter>", "x")
        boxes = next(y for y, line in enumerate(gm.lines) if "54x" in line)
        assert "WS must be a whole number" in gm.lines[boxes + 1]
        await gm.keys("<ctrl+u>", "61", "<ctrl+s>")
    assert fight["knight errant"].profile.characteristics["ws"] == 61
    assert fight.do("undo").encounter == before


@pytest.mark.parametrize(
    "keys", ["f1", "f2", "f3", "f4", "f5", "f5 enter", "f5 down enter", "f7", "f8", "f9", "ctrl+p"]
)
async def test_each_screen_fits_80_by_24_and_escape_keeps_the_line(fight, keys):
    async with at_the_screen(fight) as gm:
        await gm.keys("t1 -", *(f"<{key}>" for key in keys.split()))
        box = gm.app.screen.query_one("#box").content_region
        assert all(box.contains_region(each.region) for each in gm.app.screen.query(Button))
        for _ in range(3):
            await gm.keys(*["<escape>"] * (gm.dialog != "FightScreen"))
        assert (gm.dialog, gm.lines[-2].strip()) == ("FightScreen", "❯ t1 -")


async def test_help_goes_straight_to_a_topic_of_the_rule_set_in_use(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("help bleeding")
        assert "Bleeding (bl)" in gm.lines[3]
        assert "d100" not in gm.text
        await gm.keys("<escape>")
        await gm.enter("rules core", "help bleeding")
        assert "d100" in gm.text


async def test_the_palette_holds_every_verb(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<ctrl+p>")
        assert len(gm.app.screen.found) == len(GRAMMAR.verbs_of(fight.tracker.rules))
        await gm.enter("kill", "t2")
    fight.has("thug2", status="dead")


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


async def test_a_pasted_block_is_mended_and_goes_to_the_fight_and_the_library(fight):
    async with at_the_screen(fight) as gm:
        await gm.paste(BLOCK)
        await gm.sees("1 profile read")
        await gm.press("Mend")
        await gm.keys("<backspace>", "<ctrl+s>")
        await gm.press("Both")
    fight.has("reed lurker 3", wounds=12)
    assert Library().profile("wfrp", "reed lurker").weapons[0].damage == 7


async def test_a_paste_never_fires_commands_unasked(fight):
    async with at_the_screen(fight) as gm:
        await gm.paste("t1 -1\n")
        assert "❯ t1 -1" in gm.text
        for script in (
            "t1 -2\nzzz",
            "t1 -2\r\nadd Eel m=1 ws=1 bs=1 s=1 t=1 i=1 ag=1 dex=1 int=1 wp=1 fel=1 w=1",
        ):
            await gm.paste(script)
            assert fight["thug1"].lost == 0
            await gm.keys("<enter>")
    fight.has("thug1", wounds=9).has("eel", wounds=1)


async def test_files_are_imported_on_the_screen(fight, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "block.txt").write_text(BLOCK, encoding="utf-8")
    (tmp_path / "arm.csv").write_text("Roll,Name\n01-00,Ow\n", encoding="utf-8")
    async with at_the_screen(fight) as gm:
        await gm.enter("import")
        await gm.sees("block.txt")
        await gm.click("block.txt", "Open")
        await gm.sees("1 profile read")
        await gm.press("To the library")
        await gm.enter("import arm.csv")
        await gm.sees("Which table")
        await gm.enter("arm")
        await gm.enter("import nowhere")
        await gm.sees("no such file")
    assert Library().profile("wfrp", "reed lurkers")
    assert list(Library().tables) == ["arm"]


async def test_of_a_folder_only_those_that_are_ticked_are_kept(fight, tmp_path, monkeypatch):
    (folder := tmp_path / "foes").mkdir()
    monkeypatch.chdir(folder)
    for name in ("Eel", "Pike", "Big Pike"):
        (folder / f"{name}.csv").write_text(f"Name,WS\n{name},30\n", encoding="utf-8")
    async with at_the_screen(fight) as gm:
        await gm.enter("import")
        await gm.sees("Eel.csv")
        await gm.click("This folder")
        await gm.sees("3 profiles read")
        await gm.keys("big p", "<down>", " ")
        await gm.press("1 to the library")
    assert [bool(Library().own_entry("wfrp", each)) for each in ("Eel", "Pike", "Big Pike")] == [
        0,
        0,
        1,
    ]


async def test_the_library_screen_edits_and_deletes(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<f7>", "wolf")
        await gm.press("Edit")
        await gm.keys("hound", "<ctrl+s>")
        assert Library().profile("wfrp", "wolfhound").max_wounds == 10
        await gm.press("Delete")
    assert Library().profile("wfrp", "wolfhound") is None


async def test_the_forecast_firms_up_and_changes_nothing(fight):
    before = fight.encounter
    async with at_the_screen(fight) as gm:
        await gm.enter("forecast")
        await gm.sees("1,000 of 1,000 fights")
        assert "The party wins" in gm.text
    assert fight.encounter == before


async def test_typing_goes_on_under_the_forecast_and_a_change_starts_it_again(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<f9>", "set knight melee=0 ag=0 ap=0 w=1 weapon=Sword:0")
        assert "❯ set knight melee=0" in gm.text
        await gm.keys("<enter>")
        await gm.sees("1,000 of 1,000 fights")
        assert gm.app.screen.tally.wins < 200


@pytest.mark.parametrize(
    ("pasted", "shown"),
    [
        ("Name\tWS\tW\nEel\t30\t5", "1 profile read"),
        (BLOCK.replace("REED", "THUG").replace("\n", " "), "1 profile read"),
        ("Some words\nabout nothing", "no stat block"),
        ("add Eel m=1 ws=1 bs=1 s=1 t=1 i=1 ag=1 dex=1 int=1 wp=1 fel=1 w=1", "❯ add Eel m=1"),
    ],
)
async def test_a_paste_is_taken_for_what_it_is(fight, pasted, shown):
    async with at_the_screen(fight) as gm:
        await gm.paste(pasted)
        await gm.sees(shown)


async def test_the_players_page_is_started_renewed_and_stopped_on_the_screen(fight, monkeypatch):
    monkeypatch.setattr("wfrp_tracker.web.address.EVERY_NETWORK", "127.0.0.1")
    monkeypatch.setattr("wfrp_tracker.web.address.USUAL_PORT", 0)
    async with at_the_screen(fight) as gm:
        await gm.keys("<f5>", "phone", "<enter>")
        await gm.sees("http://127.0.0.1")
        first = gm.app.web_server
        assert ask(first.address()).status == 200
        await gm.rest()
        await gm.press("New address")
        await gm.until(lambda: gm.app.web_server is not first)
        await gm.sees("http://127.0.0.1")
        second = gm.app.web_server
        assert first.address()[-17:] != second.address()[-17:]
        await gm.rest()
        await gm.press("Stop it")
        await gm.until(lambda: not gm.app.web_server)
        assert not (first.is_running or second.is_running)


async def test_a_file_whose_name_starts_with_a_tilde_is_imported(fight, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~old foes.txt").write_text(BLOCK, encoding="utf-8")
    async with at_the_screen(fight) as gm:
        await gm.enter("import ~old foes.txt")
        await gm.sees("1 profile read")


async def test_a_tick_stays_on_its_profile_when_one_alike_is_taken(fight, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "foes.csv").write_text("Name,WS\nEel,30\nEel,30\nPike,40\n", encoding="utf-8")
    async with at_the_screen(fight) as gm:
        await gm.enter("import foes.csv")
        await gm.sees("3 profiles read")
        await gm.keys(" ", "<down>", "<enter>")
        await gm.press("1 to the library")
    assert [bool(Library().own_entry("wfrp", each)) for each in ("Eel", "Pike")] == [True, False]


async def test_a_paste_over_a_limit_is_refused(fight, monkeypatch):
    async with at_the_screen(fight) as gm:
        await gm.paste("t1 -1\n" * 2001)
        await gm.sees("Over 2,000 lines")
        await gm.keys("<escape>")
        monkeypatch.setattr("wfrp_tracker.ui.dialogs.importing.MAX_FILE_MB", 1)
        await gm.paste("x" * (2**20 + 1))
        await gm.sees("over the limit of 1 MB")
