"""Importing on the screen, from a paste, a file or a folder."""

import pytest
from gm import at_the_screen
from helpers import Fight
from typeset import block, book

from wfrp_tracker.session.library import Library

BLOCK = (
    "REED LURKERS (3)\nM WS BS S T I Ag Dex Int WP Fel W\n"
    "4 41 32 33 34 35 36 37 38 39 40 12\nTraits: Weapon +7"
)


@pytest.fixture
def fight():
    return Fight("add knight pc; add thug x2; start", save="Dialogs")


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


async def test_a_file_whose_name_starts_with_a_tilde_is_imported(fight, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~old foes.txt").write_text(BLOCK, encoding="utf-8")
    async with at_the_screen(fight) as gm:
        await gm.enter("import ~old foes.txt")
        await gm.sees("1 profile read")


async def test_a_dropped_pdf_gives_the_fight_those_ticked_with_their_head_counts(fight, tmp_path):
    blocks = block("REAPERS (3)", 1), block("OX", 2), block("HAND (2)", 3, "Trappings: Sword")
    (path := tmp_path / "idle mill.pdf").write_bytes(book(*blocks))
    async with at_the_screen(fight) as gm:
        await gm.paste(f"'{path}' ")
        await gm.sees("Reapers ×3 p1")
        await gm.keys(" ", "<down>", "<down>", " ", "<enter>")
        assert "profiles read" not in gm.text
    names = [each.name for each in fight.tracker.encounter.combatants.values()]
    assert names[3:] == ["Reaper 1", "Reaper 2", "Reaper 3", "Hand 1", "Hand 2"]
    assert fight["hand2"].profile.weapons[0].name == "Sword"


async def test_a_paste_over_a_limit_is_refused(fight, monkeypatch):
    async with at_the_screen(fight) as gm:
        await gm.paste("t1 -1\n" * 2001)
        await gm.sees("Over 2,000 lines")
        await gm.keys("<escape>")
        monkeypatch.setattr("wfrp_tracker.ui.dialogs.pasting.MAX_FILE_MB", 1)
        await gm.paste("x" * (2**20 + 1))
        await gm.sees("over the limit of 1 MB")
