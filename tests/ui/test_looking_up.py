"""Asking the GM what a roll on one of the book's tables did."""

import re

import pytest
from gm import at_the_screen
from helpers import A_CORE_FIGHT, A_FIREFIGHT, Fight
from setups import GOBLINS_AND_A_TROLL

from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.fight_state import FightState

PCS = "rules core; add Anka pc ws=50 t=35 i=50 w=12 weapon=Axe:8"
PCS += "; add Mira pc t=30 i=40 int=42 w=10 heal=48"
A_FIGHT = f"{PCS}; add Mook ws=20 t=30 i=20 w=40; start"


@pytest.fixture
def fight():
    return Fight(f"{GOBLINS_AND_A_TROLL}; start")


@pytest.mark.parametrize("word", ["dead", "Dead", "dies", "killed"])
async def test_dead_at_the_critical_prompt_kills(fight, word):
    async with at_the_screen(fight.do("crit troll body 68")) as gm:
        assert "; or dead" in gm.text
        await gm.enter(word)
    assert fight["Troll"].status == "dead"


@pytest.mark.parametrize("answer", ["-2 bleeding2", "bleeding2 -2", "bleeding2", "Bleeding 2"])
async def test_effects_with_no_name_go_to_whoever_is_asked_about(fight, answer):
    async with at_the_screen(fight.do("crit troll body 68")) as gm:
        await gm.keys("<down>")
        await gm.enter(answer)
    fight.has("Troll", conditions={"bleeding": 2}, injuries=["body 68"])


@pytest.mark.parametrize(
    ("start", "line"),
    [
        *((A_CORE_FIGHT, f"mishap anka {t} 40") for t in ("minor", "major", "wrath")),
        *((A_FIREFIGHT, f"mishap kade {t} 40") for t in ("shock", "phenomena", "perils")),
        (A_CORE_FIGHT, "mishap anka mutation 40"),
        (A_CORE_FIGHT, "a m1 99 45 fumble=40"),
        (A_CORE_FIGHT, "crit anka body 40"),
        (f"{A_FIREFIGHT}; option injury full", "a kade by s1 12 total=20"),
    ],
    ids=lambda each: each[:18],
)
def test_each_table_has_an_example_of_its_own_that_is_accepted(start, line):
    fight = Fight(f"{start}; {line}")
    state = FightState(fight.tracker)
    lookup = looking_up.lookup_to_ask(state)
    example = looking_up.example_answer(state, lookup)
    assert ("Gash" in example) == bool(lookup.roll.location)
    for each in re.split("[,;] or ", example):
        assert not fight.tracker.preview(looking_up.line_for_answer(state, each)).refusal


async def test_a_critical_asks_what_happened_and_offers_it_the_next_time():
    fight = Fight(A_FIGHT)
    async with at_the_screen(fight) as gm:
        await gm.enter("crit anka body 37")
        assert "Anka: Body, 37. Tab takes" in gm.text
        await gm.enter("Cracked rib -2 stunned ws-10 for 5 days", "crit mook body 37")
        assert "Last time: Cracked rib" in gm.text
        await gm.keys("<tab>", "<enter>")
    fight.has("anka", wounds=10, unnamed=[]).has("mook", injuries=["cracked rib"])


async def test_a_critical_can_be_left_for_later_and_stays_marked():
    fight = Fight(A_FIGHT)
    async with at_the_screen(fight) as gm:
        await gm.enter("crit anka body 37", "atack mook")
        await gm.keys("<escape>", "<enter>")
        assert ("Or type the book" in gm.text, "Body, 37?" in gm.lines[2]) == (False, True)
    fight.has(active="Mira").has("anka", injuries=[])


async def test_a_roll_that_was_passed_over_is_still_one_key_away():
    cast = "rules core; add Anka pc from=knight; add orc; start"
    async with at_the_screen(Fight(f"{cast}; crit orc arm 11; next; anka -1")) as gm:
        assert "Tab takes our result for Orc" in gm.text
        await gm.keys("<tab>")
        assert not any(each.still_to_look_up for each in gm.encounter.in_order)
