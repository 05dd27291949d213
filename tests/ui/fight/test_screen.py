"""The fight screen as a whole: its key budgets, its sizes and its looks."""

import pytest
from gm import at_the_screen
from helpers import Fight

from wfrp_tracker.session import scripts
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.ui.app import TrackerApp

CAST = (
    "add Anka pc ws=52 t=35 i=50 w=12 fortune=1 weapon=Axe:8;"
    " add Goblin x3 ws=25 t=30 i=20 w=11 ap=1 weapon=Club:7; start"
)


@pytest.fixture
def fight():
    return Fight(CAST, save="Screen")


async def test_a_fight_is_played_within_the_key_budgets(fight):
    typed = ["g3 -6", "g3 bl2", "v g3", "a g2 23 41", "add goblin x5"]
    async with at_the_screen(fight) as gm:
        await gm.enter(*typed, "", "")
        await gm.keys("<ctrl+z>")
        assert "Undone: “next”" in gm.text
    assert fight.encounter == Fight(CAST).do("; ".join([*typed, "next"])).encounter


async def test_the_preview_says_what_enter_will_do_and_a_refused_line_stays(fight):
    async with at_the_screen(fight) as gm:
        assert "Enter next turn" in gm.text
        await gm.keys("damage ")
        assert "damage WHO N" in gm.text
        assert "g2  Goblin 2" in gm.text
        await gm.keys("g2 9")
        assert "9 − 3 TB − 1 AP = 5 Wounds" in gm.text
        await gm.enter(" knee")
        assert "✗ There is no location “knee”" in gm.text
        await gm.keys("<ctrl+w>", "h", "<tab>", "<enter>", "<ctrl+r>")
        assert "❯ damage g2 9 head" in gm.text
    fight.has("goblin2", wounds=6)


async def test_the_selection_is_the_default_target_and_follows_the_last_one(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("<down>")
        await gm.enter("a 90 15", "")
        assert gm.app.fight.state.selected == ""
        await gm.enter("round", "-3")
        await gm.click("g3 ▲")
        await gm.enter("pr")
    fight.has("goblin2", wounds=8).has("goblin3", conditions={"prone": 1})


async def test_a_missing_number_is_offered_and_the_line_comes_back(fight):
    async with at_the_screen(fight.do("add Stranger w=9")) as gm:
        await gm.keys("d stranger 7", "<tab>")
        await gm.enter("30", "")
    fight.has("stranger", wounds=5)


async def test_the_sheet_takes_bare_values_and_never_rolls_for_a_pc_on_a_doubled_enter(fight):
    async with at_the_screen(fight.do("anka st2; g1 ab; g2 st")) as gm:
        await gm.enter("round", "", "")
        assert "❯ · Anka      Stunned 2  Endurance, needs 15" in gm.text
        assert "must still roll" in gm.text
        await gm.enter("+1", "skip", "?", "g3 -1", "")
    fight.has(round=2).has("anka", conditions={}).has("goblin2", conditions={"stunned": 1})
    assert fight["goblin1"].lost


async def test_a_turn_starts_with_what_they_may_not_do_and_what_a_pc_could_spend(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("g1 st", "a g2 90 15", "")
        assert "Goblin 1 is Stunned: no Action" in gm.text
        assert "Anka: reroll" in gm.text


async def test_twelve_fit_at_80_by_24_and_the_active_row_stays_in_view(fight):
    async with at_the_screen(fight.do("add Rat x8 w=3; r8 bl2 pr st3 fa2 bk1")) as gm:
        assert all(each.name in gm.text for each in fight.encounter.in_order)
        assert "Bl2 Pr St3 Fa2 Bk1" in gm.text
        await gm.enter("add Rat x40", "turn r40", "r1")
        assert [line for line in gm.lines if "►" in line and "Rat 40" in line]
        assert [line for line in gm.lines if line.startswith("❯") and "Rat 1 " in line]


@pytest.mark.parametrize("size", [(80, 24), (130, 40), (20, 5)])
async def test_markup_in_a_name_is_only_text_on_every_screen(size):
    name = "[/] [b]x"
    fight = Fight(
        f'add "{name}" pc ws=30 t=30 i=99 weapon="{name}:4" trait="{name}"; add orc; '
        "start; keep pcs",
        name,
    )
    async with at_the_screen(fight.do(f"note pcs {name}"), size) as gm:
        for keys, dialog in {
            ("<f3>",): "EditForm",
            ("<f4>",): "SavesBrowser",
            ("<f5>",): "Menu",
            ("<f5>", "<enter>"): "AttackForm",
            ("<f6>",): "FightScreen",
            ("<f7>", "[/]"): "LibraryDialog",
            ("<f1>", name): "Help",
            ("<ctrl+p>", name): "Picker",
        }.items():
            await gm.keys(*keys)
            assert gm.dialog == dialog
            if size[0] >= 80:
                assert name in gm.text_in_front
            await gm.keys("<escape>", "<escape>")
        await gm.enter("new", "<escape>", "end fight")
        assert gm.dialog == "SummaryDialog"


async def test_the_demos_hints_lead_through_a_round():
    tracker = Tracker(scripts.demo(Library()).journal, Library(), seed=1)
    async with at_the_screen(type("Demo", (), {"tracker": tracker}), demo=True) as gm:
        tries = [
            ["23", "<enter>"],
            ["<enter>"],
            ["<right>"],
            ["?", "<enter>"],
            ["<ctrl+z>"],
            ["<ctrl+l>", "11", "<enter>", "??", "<enter>"],
            ["g4 -2", "<enter>"],
        ]
        for number, keys in enumerate(tries, 1):
            assert f"Try {number}/8" in gm.text
            await gm.keys(*keys)
        assert "Try 8/8" in gm.text


@pytest.mark.parametrize(
    ("rules", "size", "script", "keys"),
    [
        ("starter", (80, 24), "", "a g3 34"),
        ("starter", (80, 24), "add wolf x4\ncora st2\ng4 ab1\nround", ""),
        ("starter", (120, 40), "", "34 61"),
        ("dh", (120, 40), "", ""),
    ],
    ids=["attack", "sheet", "wide", "dark-heresy"],
)
def test_the_screen_looks_as_it_should(snap_compare, monkeypatch, rules, size, script, keys):
    monkeypatch.delenv("COLORTERM", raising=False)
    tracker = scripts.demo(Library(), rules)
    scripts.run_script(tracker, script)
    assert snap_compare(TrackerApp(tracker), terminal_size=size, press=list(keys))
