"""The rules of the quick-start booklet."""

import re

import pytest
from helpers import Fight
from odds import outcomes_of_all_pairs

from wfrp_tracker.games.dark_heresy.rules.movement import move_rates
from wfrp_tracker.games.registry import game_of, scene_of
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.views.manual import command_pages, words_page
from wfrp_tracker.views.script_output import as_text


@pytest.fixture
def fight():
    return Fight(
        "rules dh; add Vex pc ws=36 bs=32 s=30 t=34 ag=41 per=30 w=12 ap=2 dodge=41"
        " weapon=Sword:1d10+3 weapon=Gun:1d10+3:ranged:semi3:auto10;"
        " add Thug x3 ws=30 bs=25 s=30 t=30 ag=35 per=25 w=10 weapon=Knife:1d10+1;"
        " roll vex init 7; roll t1 init 6; roll t2 init 5; roll t3 init 9; start"
    )


@pytest.fixture
def vex(fight):
    """On Vex's turn."""
    return fight.do("next")


def test_initiative_is_a_d10_and_the_agility_bonus(fight):
    assert fight.has("vex", initiative=11).order == ["Thug 3", "Vex", "Thug 1", "Thug 2"]
    fight.do("add Late ag=20")
    assert (
        3 <= next(c["initiative"] for c in fight.state["combatants"] if c["name"] == "Late") <= 12
    )
    fight.do("set late ag=39; roll late init 6")
    assert fight.order[2:4] == ["Late", "Thug 1"]


@pytest.mark.parametrize(
    ("line", "winner"),
    [
        ("vex ag 40 vs t1 ag 02", "Vex"),
        ("vex ag 42 vs t1 ag 35", "Thug 1"),
        ("vex ag 42 vs t1 ag 90", None),
        ("vex ws 30 vs t1 ws 01", "Vex"),
        ("vex s 30 vs t1 s 01", None),
        ("vex awareness 30 vs t1 silent move 35", "Thug 1"),
    ],
)
def test_a_lone_pass_wins_and_then_the_higher_bonus(fight, line, winner):
    fight.do(f"test {line}").last(winner=winner)


def test_degrees_are_whole_tens_under_a_target_within_sixty(fight):
    fight.do("test vex ag 32").last(sl=0).do("test vex ag 31").last(sl=1)
    fight.do("test vex ag +90 10").last(target=101).do("test t1 dodge 10").last(target=17)


def test_damage_is_the_dice_less_tb_and_armour_and_may_be_nothing(vex):
    vex.do("a t1 with gun noreact 32 dmg=7").last(location="left arm", damage=10, wounds_lost=7)
    vex.has("thug1", damage=7).do("a vex by t2 noreact 10 dmg=3").last(
        location="head", wounds_lost=0
    )


@pytest.mark.parametrize(
    ("roll", "location"),
    [
        ("01", "head"),
        ("02", "right arm"),
        ("03", "left arm"),
        ("07", "body"),
        ("17", "right leg"),
        ("09", "left leg"),
    ],
)
def test_the_locations_are_its_own(vex, roll, location):
    vex.do(f"a t1 noreact {roll} dmg=1").last(location=location)


def test_there_is_one_reaction_a_round_spent_whether_or_not_it_works(vex):
    vex.do("a t1 with gun 90").has("thug1", reaction=True)
    vex.do("a t1 with gun 20 17 dmg=5").has("thug1", damage=0, reaction=False)
    vex.refuses("a t1 dodge 20", "has used").do("a t1 with gun 20 dmg=5").has("thug1", damage=5)
    vex.do("a t2 with gun 20 18 dmg=5").has("thug2", damage=5, reaction=False)
    vex.do("round").has("thug1", reaction=True).refuses("a t3 by vex dodge", "own turn")


def test_parry_is_weapon_skill_with_a_melee_weapon_against_melee(vex):
    vex.do("a t1 20 30 dmg=5").last(defence_target=30, hit=False)
    vex.refuses("a t2 with gun parry", "cannot be parried")
    vex.do("unset t2 knife").refuses("a t2 parry", "melee weapon")


def test_damage_adds_up_to_unconscious_and_dead(vex):
    vex.do("damage t1 13").has("thug1", damage=10, conditions={})
    vex.do("damage t1 7").has(
        "thug1", damage=14, status="in", conditions={"unconscious": 1}, reaction=False
    )
    vex.do("damage t2 18; next").has("thug2", status="dead").has(round=2)
    vex.do("end fight").has("thug1", damage=14, conditions={})


@pytest.mark.parametrize(
    ("before", "dice", "damage"),
    [
        ("", "confirm=32 extra=6", 22),
        ("", "confirm=32 extra=10", 26),
        ("", "confirm=33", 13),
        ("option fury die", "confirm=32 extra=6", 19),
        ("option fury die", "confirm=32 extra=10,10,2", 35),
        ("set vex side=ally", "confirm=01 extra=6", 13),
        ("set vex side=ally; option fury-for all", "confirm=01 extra=6", 22),
    ],
)
def test_righteous_fury(vex, before, dice, damage):
    vex.do(before).do(f"a t1 with gun noreact 20 dmg=0 {dice}").last(damage=damage)


@pytest.mark.parametrize(
    ("before", "words", "target"),
    [
        ("aim vex half", "with gun", 42),
        ("aim vex full", "with gun", 52),
        ("aim vex full; move vex half", "with gun", 32),
        ("aim vex full; a t2 90", "with gun", 32),
        ("aim vex full; next; a vex 01 90 dmg=1", "by vex with gun", 32),
        ("run t1", "with gun", 12),
        ("run t1", "", 56),
        ("run t1; next", "by vex", 36),
        ("engage t1 t2", "with gun", 12),
        ("", "charge", 46),
        ("", "allout", 56),
        ("", "called=head", 16),
        ("engage t1 t2", "", 46),
        ("engage t1 t2,t3", "", 56),
        ("", "with gun pointblank", 62),
        ("", "with gun short", 42),
        ("", "with gun long", 22),
        ("", "with gun extreme", 2),
        ("t1 st", "", 56),
        ("t1 su", "with gun", 62),
        ("t1 su st", "with gun pointblank", 92),
        ("t1 pr", "", 46),
        ("t1 pr", "with gun", 22),
        ("vex pr", "", 26),
        ("vex fa3", "with gun", 22),
    ],
)
def test_each_circumstance_moves_the_target(vex, before, words, target):
    vex.do(before).do(f"a t1 {words} 93").last(target=target)


def test_the_prone_dodge_badly(fight):
    fight.do("vex pr; a vex dodge 01 90 dmg=1").last(defence_target=21)


def test_an_all_out_attack_gives_up_the_reaction_until_their_next_turn(vex):
    vex.do("a t1 allout 90; round").has("vex", reaction=False).do("next").has("vex", reaction=True)


def test_actions_left_are_shown_and_going_over_only_warns(vex):
    assert "half" in as_text(vex.do("move vex half").tracker.scene)[3]
    assert "over" not in vex.do("a t1 90").log
    vex.do("a t1 90").says("goes over one full action").says("second time")


def test_movement_is_as_printed_or_from_agility(vex):
    assert list(move_rates(scene_of(vex.encounter), vex["vex"].handle).values()) == [4, 8, 12, 24]
    vex.do("set vex move=3/6/9/18; run vex").says("up to 18 m")


def places(fight):
    return [
        (e.who, e.location) for e in fight.tracker.history.steps[-1].events if isinstance(e, Harmed)
    ]


def test_a_burst_hits_more_with_its_degrees_up_to_its_rate(vex):
    vex.do("a t1 with gun auto noreact 31 dmg=2,3,4").last(target=52, hits=3).has("thug1", damage=9)
    vex.do("a t2 with gun semi noreact 21 dmg=2,3").last(target=42, hits=2)
    vex.do("set t3 t=990; a t3 with gun semi pointblank noreact 02").last(hits=3)
    vex.do("a t3 with gun auto pointblank noreact 12")
    walk = ["left arm", "left arm", "body", "head", "body", "left arm", "left arm", "left arm"]
    assert [location for _, location in places(vex)] == walk


def test_a_dodge_cancels_the_last_hits_and_a_burst_can_spread(vex):
    vex.do("a t1 with gun auto 31 07 dmg=1").last(hits=1)
    vex.do("a t2 with gun auto noreact also=t3 31 dmg=1,1,1").last(hits=3)
    assert places(vex) == [("t2", "right arm"), ("t2", "body"), ("t3", "right arm")]
    vex.refuses("a t2 also=t3", "burst").refuses("a t2 by t1 semi", "for ranged")


def test_a_clip_runs_dry_and_is_reloaded(vex):
    vex.do("set vex weapon=Gun:1d10:semi3:clip4; a t1 with gun semi 90; a t1 with gun 90")
    vex.refuses("a t1 with gun", "empty").do("reload vex; a t1 with gun 90").last(roll=90)


@pytest.mark.parametrize(
    ("words", "hit"), [("95", True), ("96", False), ("auto 93", True), ("auto 94", False)]
)
def test_a_gun_jams_and_misses(vex, words, hit):
    vex.do(f"set vex bs=99; a t1 with gun noreact {words}").last(hit=hit)


@pytest.mark.parametrize(
    ("weapon", "thug", "dice", "taken"),
    [
        ("1d10+SB", "ap=0", "7", 7),
        ("1d10+3:pen9", "ap=2", "7", 7),
        ("1d10+3:primitive:pen1", "ap=2", "7", 4),
        ("1d10+3:tearing", "ap=0", "2,8", 8),
        ("2d10", "ap=0", "2,8", 7),
        ("1d10+3", "trait=Unnatural Toughness:3", "7", 1),
        ("1d10+3", "trait=Unnatural Toughness (×2)", "7", 4),
    ],
)
def test_qualities_change_the_damage(vex, weapon, thug, dice, taken):
    vex.do(f"set vex weapon=Sword:{weapon}; set t1 {thug}; a t1 noreact 20 dmg={dice}").last(
        wounds_lost=taken
    )


def test_the_stunned_and_surprised_lose_turns_and_reactions(vex):
    vex.do("t1 st2; t2 su").has("thug2", reaction=False).do("next").has(round=2)
    vex.has("thug1", conditions={"stunned": 1}).has("thug2", conditions={}, reaction=True)


def test_fire_burns_through_armour_and_tires(vex):
    vex.do("vex on fire; round; roll vex fire 8; next")
    vex.has("vex", damage=5, conditions={"on fire": 1, "fatigue": 1})
    assert "unconscious" not in vex.do("vex fa2")["vex"].conditions
    assert "unconscious" in vex.do("vex fa")["vex"].conditions


def test_blood_loss_kills_on_ten_or_less(vex):
    vex.do("t1,t2 bl; round; roll t1 blood loss 10; roll t2 bl 11; next")
    vex.has("thug1", status="dead").has("thug2", status="in")


def test_fix_changes_a_damage_die(vex):
    vex.do("a t1 with gun auto noreact 31 dmg=2,3,4; next; fix dmg=1").has("thug1", damage=8)


def test_the_previewed_chance_is_that_of_all_pairs(vex):
    vex.do("effect vex bs+15; effect t1 defence-10 ag+20")
    line = "a t1 with gun auto attack-10"
    outcomes = outcomes_of_all_pairs(vex, line, dmg=[1] * 10)
    hits = sum(each.scene["t1"].lost > 0 for each in outcomes)
    assert vex.chance(line) == pytest.approx(hits / 10_000)


def test_each_game_refuses_the_others_verbs(fight):
    fight.refuses("adv vex", "Starter Set and Core Rulebook rules").refuses(
        "rules core", "another game"
    )
    Fight("add Anka").refuses("suppress anka", "Dark Heresy rules")


def test_its_help_has_no_wfrp_words(fight):
    rules = fight.tracker.rules
    text = str([*command_pages(rules), words_page(rules), *game_of(rules).view.pages(rules)])
    assert not re.findall(r"Advantage|\bSL\b|Fortune|Resolve|Bleeding", text)


def test_one_stunned_after_their_turn_still_loses_a_round(vex):
    vex.do("t3 st1; round").has(round=2, active="Vex").do("round").has(round=3, active="Thug 3")


def test_a_rate_of_fire_can_be_typed_as_printed(vex):
    vex.do("set vex weapon=Gun:1d10:S/-/6; a t1 with gun full auto noreact 31").last(hits=3)
