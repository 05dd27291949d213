"""What a GM who has read nothing meets in a first evening."""

import re

import pytest
from gm import at_the_screen
from helpers import Fight

from tests.helpers import A_CORE_FIGHT, A_FIREFIGHT
from wfrp_tracker.ui import looking_up
from wfrp_tracker.ui.fight_state import FightState

CAST = (
    "rules core; add Grim pc ws=55 s=45 t=50 i=50 wp=55 w=30 weapon=Axe:8;"
    " add Ritter pc ws=52 s=42 t=42 i=42 wp=30 w=30 weapon=Sword:8;"
    " add Goblin x4 ws=25 s=30 t=30 i=20 ag=20 wp=20 w=11 weapon=Club:7;"
    " add Troll ws=30 s=50 t=40 i=10 w=30 weapon=Club:9"
)
MISSES = "roll=98,98 def=12,12"


@pytest.fixture
def fight():
    return Fight(f"{CAST}; start")


def test_a_second_mob_of_one_kind_uses_up_its_turns_too(fight):
    fight.do(f"next; next; a grim by g1-2 {MISSES}; a ritter by g3-4 {MISSES}; next")
    assert fight.encounter.active == fight["Troll"].handle


def test_a_mob_in_a_players_turn_keeps_its_turns(fight):
    fight.do(f"next; a grim by g1-2 {MISSES}; next; next")
    assert fight.encounter.active == "g2"


async def test_passing_a_foes_unused_turn_says_so(fight):
    async with at_the_screen(fight) as gm:
        await gm.enter("", "")
        assert "did nothing" not in gm.text
        await gm.enter("")
        assert "Goblin 1 did nothing in that turn" in gm.text
        await gm.enter("98 12", "")
        assert "did nothing" not in gm.text


async def test_one_who_attacked_out_of_turn_is_said_to_have_acted(fight):
    async with at_the_screen(fight.do("a grim by g1 98 12; next; next")) as gm:
        assert "Goblin 1 has acted" in gm.text
        await gm.enter("")
        assert "did nothing" not in gm.text
        await gm.enter("round", "", "")
        assert "type Goblin 1's roll" in gm.text


async def test_esc_clears_a_typed_line_and_ctrl_r_brings_it_back(fight):
    async with at_the_screen(fight) as gm:
        await gm.keys("a g2 charge", "<escape>")
        assert "a g2 charge" not in gm.text
        await gm.keys("<ctrl+r>")
        assert "❯ a g2 charge" in gm.text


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


def test_a_name_may_start_with_an_effects_word(fight):
    fight.do("injury grim Dead leg -1; injury grim Bleeding hand; injury grim Broken nose")
    fight.has("Grim", conditions={}, injuries=["dead leg", "bleeding hand", "broken nose"])


@pytest.mark.parametrize(
    ("said", "name", "location"),
    [
        ('"Cracked ribs" body t-10 days=12', "Cracked ribs", "body"),
        ("Gash -2 left arm", "Gash", "left arm"),
        ("Sore head -1", "Sore head", None),
    ],
)
def test_a_location_after_an_injurys_name_is_its_location(fight, said, name, location):
    [injury] = fight.do(f"injury grim {said}")["Grim"].effects
    assert (injury.text, injury.critical.location) == (name, location)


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


async def test_the_line_names_the_foe_who_rolls_when_someone_flees(fight):
    async with at_the_screen(fight.do("engage grim troll"), (120, 40)) as gm:
        await gm.click("Flee")
        assert "type Troll's roll" in gm.text


async def test_the_line_names_the_healer_after_the_fight(fight):
    async with at_the_screen(fight.do("set ritter heal=50 int=30; grim -3; end fight")) as gm:
        await gm.keys("<right>", "<right>")
        assert "type Ritter's roll" in gm.text


LANCER = "set grim weapons=Lance:SB+6,Sword:SB+4"


async def test_a_lance_leads_the_bar_only_for_a_charge(fight):
    async with at_the_screen(fight.do(LANCER)) as gm:
        assert "[Lance charge" in gm.text
        assert "Lance +10" in gm.text
        await gm.enter("engage grim g1")
        assert "[Sword" in gm.text
        await gm.keys("<right>")
        assert "[Lance (no charge)" in gm.text
        assert "Lance +5" in gm.text


def test_an_attack_that_is_no_charge_takes_another_weapon_than_a_lance(fight):
    fight.do(f"{LANCER}; a g1 charge 23 61").says("Lance").do("a g2 23 61").says("Sword")


async def test_the_frenzied_are_not_offered_a_way_out_of_melee(fight):
    async with at_the_screen(fight.do("engage grim g1"), (160, 50)) as gm:
        assert "Retreat  Flee" in gm.text
        await gm.enter("set grim trait=Frenzy", "frenzy 12")
        assert "Flee" not in gm.text


@pytest.mark.parametrize(("name", "form"), [("troll", "EditForm"), ("wolf", "ProfileForm")])
async def test_edit_takes_a_combatant_or_an_entry_of_the_library(fight, name, form):
    async with at_the_screen(fight) as gm:
        await gm.enter(f"edit {name}")
        assert (gm.dialog, name.title() in gm.text_in_front) == (form, True)


A_PRIEST = "add Odo pc ws=40 t=30 i=90 w=12 pray=60 weapon=Mace:7 prayer=Valour:ws+10:rounds6"


async def test_a_pc_who_is_dying_is_marked_and_the_death_stays_in_sight():
    dying = "set anka fate=1 crits=4 wounds=0 unconscious=1"
    async with at_the_screen(Fight(f"{A_CORE_FIGHT}; {dying}")) as gm:
        assert "DYING" in gm.text
        await gm.enter("round")
        assert "Anka dies (more Critical Wounds than TB). ← offers Fate." in gm.text
        await gm.enter("fate anka")
        assert any("Anka" in line and "0/20" in line and "out" in line for line in gm.lines)


async def test_a_priest_on_their_own_row_prays_for_themselves():
    fight = Fight(f"{A_CORE_FIGHT}; {A_PRIEST}; turn odo")
    async with at_the_screen(fight) as gm:
        await gm.enter("odo", "31")
    assert fight["odo"].effects


async def test_the_usual_target_is_one_who_stands_and_is_engaged():
    script = "a m1 95 96; disengage anka; engage anka m2,m3; set m2 wounds=0"
    async with at_the_screen(Fight(f"{A_CORE_FIGHT}; {script}")) as gm:
        assert "at Mook 3" in gm.text


async def test_after_the_action_bare_dice_are_for_a_free_attack():
    fight = Fight(f"{A_CORE_FIGHT}; set anka trait=Frenzy; frenzy 12; round; a m1 95 96")
    async with at_the_screen(fight) as gm:
        assert "Anka has a free attack" in gm.text
        await gm.enter("95 96")
    assert "free" in fight.tracker.history.steps[-1].line


async def test_a_spell_that_is_only_a_name_is_asked_for_whole():
    fight = Fight(f"{A_CORE_FIGHT}; set anka language=70 spell=Bolt:3; cast bolt at m1 15")
    fight.says("Nothing is entered for what Bolt does").do("set anka spells=Dart")
    async with at_the_screen(fight) as gm:
        await gm.enter("cast dart at m1 15", "0 missile4")
    assert fight["mook1"].lost


async def test_between_fights_a_number_is_asked_for_and_a_healing_prayer_is_offered():
    script = f"{A_PRIEST} prayer=Balm:heal2; anka -5; end fight"
    async with at_the_screen(Fight(f"{A_CORE_FIGHT}; {script}"), size=(160, 50)) as gm:
        assert "Balm: Anka" in gm.text
        await gm.keys(*["<right>"] * 4)
        assert ("type how many days" in gm.text, "whole number" in gm.text) == (True, False)


async def test_what_befalls_many_alike_is_one_line_of_the_log():
    async with at_the_screen(Fight(f"{A_CORE_FIGHT}; m1-3 prone")) as gm:
        assert "Mook 1, Mook 2 and Mook 3: each is Prone" in gm.text


async def test_once_the_last_foe_is_down_the_first_arrow_is_for_ending_the_fight():
    async with at_the_screen(
        Fight(f"{A_CORE_FIGHT}; a m1 95 96; kill foes; test anka ws 99")
    ) as gm:
        assert "Anka: reroll" in gm.text
        await gm.keys("<right>", "<enter>")
        assert gm.encounter.phase == "over"
