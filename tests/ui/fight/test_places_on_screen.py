"""Places on the GM's screen: the strip, the distances, the question at the start, and the menu."""

import re

import pytest
from gm import at_the_screen
from helpers import Fight

STATS = "m=4 ws=40 s=30 t=30 w=12 weapon=Sword:SB+4"
TWELVE = (
    f"rules core; add Anka pc i=60 {STATS}; add Hero x3 pc i=50 {STATS};"
    f" add Archer x4 i=40 {STATS}; add Goblin x4 i=30 {STATS}"
)
AN_AMBUSH = f"{TWELVE}; distance 14; set archers place=60; spot tower 60; start"


def row_of(gm, handle):
    return next(line for line in gm.lines if re.search(rf" {handle} [●▲]", line))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_strip_and_the_distances_fit_with_twelve_and_the_bar(size):
    async with at_the_screen(Fight(AN_AMBUSH), size) as gm:
        assert re.search(r"►Anka Hero 1-3 ─+14.*›Goblin 1 Goblin 2-4 .*tower: Archer 1-4", gm.text)
        assert sum(" 12/12 " in line and "━" in line for line in gm.lines) >= 12
        assert re.search(r"Archer 4 +60 ━", row_of(gm, "a4"))
        assert "Hit Def Soak" in gm.text
        assert "↑↓ at Goblin 1" in gm.text


async def test_a_fight_with_no_places_gives_them_no_room():
    async with at_the_screen(Fight(f"{TWELVE}; start")) as gm:
        assert re.match(r" +Init +Name +Wounds", gm.lines[1])


async def test_the_target_is_the_nearest_who_can_fight_unless_another_is_engaged():
    fight = Fight(f"{AN_AMBUSH}; set g3 place=5; set g4 place=-2 unconscious=1")
    async with at_the_screen(fight) as gm:
        assert "↑↓ at Goblin 3" in gm.text
        await gm.enter("engage anka a2")
        assert "↑↓ at Archer 2" in gm.text


async def test_the_arrows_move_the_mark_on_the_strip_and_the_details_give_the_place():
    async with at_the_screen(Fight(AN_AMBUSH), (120, 40)) as gm:
        await gm.keys("<up>")
        assert "❯Archer 4" in gm.lines[2]
        assert "Place 60 yd (tower)" in gm.text


@pytest.mark.parametrize(
    ("answer", "place"),
    [("40", 40), ("40 yd", 40), ("distance 40", 40), ("", None), ("start", None)],
)
async def test_starting_asks_how_far_apart_and_enter_skips_it(answer, place):
    async with at_the_screen(fight := Fight(TWELVE)) as gm:
        await gm.enter("start")
        assert re.search("How far apart.*40 yd; Enter for no places", gm.text)
        await gm.enter(answer)
        assert "✗" not in gm.text
    fight.has(phase="turn", active="Anka").has("goblin 1", place=place)


async def test_a_command_typed_past_the_question_is_played_in_the_started_fight():
    async with at_the_screen(fight := Fight(TWELVE)) as gm:
        await gm.enter("start", "a g1 38 41")
    fight.has(phase="turn").has("goblin 1", place=None, engaged=["Anka"])


@pytest.mark.parametrize("answer", ["99999", "23 41", "forty", "distance far"])
async def test_a_bad_distance_is_refused_and_the_question_stays(answer):
    async with at_the_screen(fight := Fight(TWELVE)) as gm:
        await gm.enter("start", answer)
        assert "✗" in gm.text
        assert "How far apart?" in gm.text
    fight.has(phase="setup")


@pytest.mark.parametrize("script", [f"{TWELVE}; distance 9", "add Anka pc i=30"])
async def test_nothing_is_asked_if_anyone_is_placed_or_a_side_is_missing(script):
    async with at_the_screen(fight := Fight(script)) as gm:
        await gm.enter("start")
    fight.has(phase="turn")


async def test_the_menu_sets_the_distance_moves_someone_and_sets_a_place():
    async with at_the_screen(fight := Fight(f"{TWELVE}; start; spot well 6")) as gm:
        for keys in (("menu", "distance between", "30"), ("menu", "move to", "well")):
            for typed in keys:
                await gm.enter(typed)
        fight.has("anka", place=6).has("goblin 1", place=30)
        for typed in ("menu", "set place", "-4"):
            await gm.enter(typed)
        fight.has("anka", place=-4)
