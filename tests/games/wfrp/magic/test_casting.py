"""Spells and prayers: the roll, overcasting, and how long each lasts.

Ilsa casts on 56 and channels on 48, with WPB 4 and TB 3. A Reaver has TB 3 and 1 AP.
"""

import pytest
from helpers import A_CORE_FIGHT, Fight
from odds import outcomes_of_all_pairs
from setups import A_FIGHT_WITH_CASTERS, MAGE

LASH = "cast lash at r1"


@pytest.fixture
def fight():
    return Fight(A_FIGHT_WITH_CASTERS)


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        (f"{LASH} 23", {"cast": True, "location": "right arm", "damage": 10, "wounds_lost": 6}),
        (f"{LASH} 41", {"success": True, "cast": False, "miscast": None}),
        (f"adv ilsa +2; {LASH} 14", {"target": 76, "picks": 1, "damage": 13}),
        (f"{LASH} 44", {"sl": 1, "cast": True, "damage": 8, "miscast": "minor"}),
        (f"{LASH} 55 sl-2", {"sl": -2, "cast": True, "damage": 7}),
        (f"{LASH} 44 wound", {"cast": False, "miscast": "minor"}),
        (f"{LASH} +1 critical", {"cast": True, "location": "body", "miscast": "minor"}),
        (f"{LASH} 77", {"cast": False, "miscast": "minor"}),
        (f"{LASH} 77 ingredient", {"miscast": None}),
        (f"{LASH} 28 grimoire", {"sl": 3, "cast": False}),
        (f"{LASH} 28 grimoire warpstone", {"sl": 6, "cast": True, "miscast": "minor"}),
        (f"{LASH} 28", {"miscast": None}),
        (f"{LASH} 88 corrupt", {"miscast": "major"}),
        (f"{LASH} 88 corrupt ingredient", {"miscast": "minor"}),
        (f"{LASH} 23 hard damage+2", {"target": 36, "cast": False}),
        (f"effect ilsa damage+2; set ilsa trait=Venom; {LASH} 23", {"damage": 12}),
        (f"set ilsa armour=Jack:1:body armour=Cap:2:head; {LASH} 12", {"sl": 2}),
        (f"set ilsa trait=Armour:2; effect ilsa ap+3; {LASH} 12", {"sl": 4}),
        (f"set ilsa lore=metal ap=2 armour=Jack:1:body; {LASH} 12", {"sl": 3}),
        (f"set ilsa lore=beasts ap=2 armour=Jack:1:body; {LASH} 12", {"sl": 2}),
        ("set ilsa spell=Pop:1:damage=wpb+1; cast pop at r1 23", {"damage": 8}),
        ("set ilsa spell=Pop:1:damage1d10:noap; cast pop at r1 23 dmg=7", {"wounds_lost": 7}),
        ("set ilsa spell=Pop:2:grimoire; cast pop 23", {"cast": False}),
        ("set vasko spell=Pop:2:grimoire; cast pop by vasko 23", {"cast": True}),
        ("set ilsa spell=Pop:1:skill=Cool; cast pop 23", {"target": 50}),
        ("cast Blue Fog cn=2 23", {"cast": True, "picks": 0}),
        (f"set r1 trait=Ethereal; {LASH} 23", {"wounds_lost": 6}),
        (f"set r1 trait=Ward:5; {LASH} 23 ward=9", {"cast": True, "wounds_lost": 0}),
        ("cast palm at r1 31 17 54", {"location": "body", "damage": 11, "wounds_lost": 7}),
        ("cast palm at r1 31 touch=54,17", {"cast": True, "hit": False}),
        ("cast palm at r1 31 willing", {"location": "left arm"}),
        ("r1 unconscious; cast palm at r1 31", {"hit": True}),
        (
            "channel sleet 15; channel sleet 07; round; cast sleet at r1 35",
            {"picks": 1, "damage": 8},
        ),
        ("channel sleet 33; round; cast sleet at r1 83", {"miscast": "minor"}),
        ("channel sleet 33; round; cast sleet at r1 88", {"miscast": "major"}),
        ("channel sleet 33; round; cast lash at r1 83", {"miscast": None}),
        ("adv ilsa +2; channel sleet 07", {"target": 48, "sl": 4}),
        ("channel sleet 70", {"miscast": "major"}),
        ("channel sleet 66", {"miscast": "major"}),
        ("channel sleet 33", {"miscast": "minor"}),
        ("channel sleet 18 warpstone", {"sl": 6, "miscast": "minor"}),
        ("set ilsa ap=1; channel sleet 15", {"sl": 2}),
        (f"{LASH} 13 25 dispel=vasko", {"net_sl": 2, "cast": False, "defence_target": 47}),
        (f"{LASH} 13 dispel=vasko dispel.roll=68", {"net_sl": 6, "damage": 13, "picks": 1}),
        (f"{LASH} 22 33 dispel=vasko", {"net_sl": 2, "cast": True, "damage": 9}),
        (f"{LASH} 22 01 dispel=vasko", {"winner": "Vasko", "cast": True, "damage": 10}),
        (f"{LASH} 77 ingredient; fix no ingredient", {"miscast": "minor"}),
        (f"set ilsa spell=Lash:2; {LASH} 33", {"damage": 9}),
        (
            "channel sleet 05 grimoire; channel sleet 05; round; cast sleet at r1 23",
            {"cast": False},
        ),
        (f"{LASH} 61 99 dispel=vasko", {"winner": "Ilsa", "cast": False}),
        (f"{LASH} 44 01 dispel=vasko", {"winner": "Vasko", "cast": False, "miscast": "minor"}),
        (f"{LASH} 11 01 dispel=vasko unstoppable", {"cast": True, "defence_target": None}),
        ("adv odo; pray valour by odo 61", {"target": 62, "cast": True}),
        ("pray valour by odo 66 wrath=12", {"cast": False, "wrath": 12}),
        ("set odo sin=3; pray valour by odo 42 wrath=67", {"cast": True, "wrath": 97}),
        ("set odo sin=9; pray valour by odo 40", {"wrath": None}),
        ("set odo prayer=Toll:damage5; pray toll by odo at r1 12", {"damage": 5}),
        ("set odo prayer=Toll:damage5:addsl; pray toll by odo at r1 12", {"damage": 9}),
        ("set r1 trait=Magic Resistance:4; pray valour by odo at r1 12", {"sl": 4}),
    ],
)
def test_a_casting_or_a_prayer_comes_out_by_the_rules(fight, script, wanted):
    fight.do(script).last(**wanted)


def test_a_critical_that_has_the_sl_gives_a_critical_wound(fight):
    fight.do(f"{LASH} 11").has("reaver1", critical_wounds=1)


def test_overcasting_goes_on_what_is_kept_then_targets_then_duration(fight):
    fight.do("adv ilsa +4; cast bark at ilsa,odo 12").last(picks=3)
    assert [fight[each].effects[0].rounds for each in ("ilsa", "odo")] == [3, 3]
    fight.do("fix range=3").says("too few SL to reach Odo").has("odo", effects=[])
    fight.do("set ilsa spell=Trio:1:missile0:targets2; cast trio at r1-3,vasko 61").has(
        "vasko", wounds=16
    )


def test_what_cannot_grow_does_not(fight):
    fight.do("set ilsa spell=One:1:missile0:fixed spell=Me:1:you spell=All:1:missile0:area4")
    fight.do("cast one at r1,r2 02").has("reaver2", wounds=30)
    fight.refuses("cast me at odo", "only on Ilsa").refuses("cast palm at r1 range=1", "no range")
    fight.do("cast all at r2,r3,vasko 41").has("vasko", wounds=17)


def test_a_blessing_gains_a_target_or_six_rounds_and_a_miracle_its_own_again(fight):
    fight.do("set odo prayer=Hymn:ws+5:rounds2:targets2:miracle prayer=Psalm:ws+5:rounds2")
    fight.do("pray psalm by odo at ilsa,odo 14; pray hymn by odo at pcs,r1,r2 14")
    assert [each.rounds for each in fight["ilsa"].effects] == [8, 4]
    assert fight["reaver2"].effects


def test_of_spells_only_the_best_bonus_and_the_worst_penalty_count(fight):
    fight.do("set ilsa spell=A:0:ws+10 spell=B:0:ws+20 spell=C:0:ws-5 spell=D:0:ws-5")
    fight.do("cast a 31; cast b 31; cast c 31; cast d 31; pray valour by odo at ilsa 51")
    fight.do("pray valour by odo at ilsa 51")
    assert fight.state["combatants"][0]["characteristics"]["ws"] == 38 + 20 - 5 + 10


def test_a_running_spell_cast_again_is_warned_of(fight):
    fight.do("cast bark 12; cast bark at odo 12").says("still running").says("round already")


def test_a_plus_spell_goes_on_while_willpower_is_passed(fight):
    fight.do("set ilsa spell=Bark:2:t+10:rounds1:extend; cast bark 31; round")
    fight.do("roll ilsa extend 45; next; round").has("ilsa", effects=["bark"])
    fight.do("roll ilsa extend 46; next").has("ilsa", effects=[])


def test_a_longer_duration_is_only_shown_and_outlasts_the_fight(fight):
    fight.do("set ilsa spell=Glow:0:hours=tb; cast glow 51").says("for 3 hours")
    fight.do("end fight").has("ilsa", effects=["glow"])


def test_healing_adds_no_sl_and_stops_a_bleeding_for_each_wound(fight):
    fight.do("set odo prayer=Mend:heal2; ilsa -5; ilsa bl3; pray mend by odo at ilsa 02")
    fight.has("ilsa", wounds=9, conditions={"bleeding": 1})


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("", LASH),
        ("set ilsa ap=1 adv=2 talent=Instinctive Diction", f"{LASH} warpstone grimoire"),
        ("set ilsa lore=witchcraft; set r1 trait=Magic Resistance:1", f"{LASH} ingredient corrupt"),
        ("channel sleet 33; round", "cast sleet at r1"),
        ("rules starter", f"{LASH} dispel=vasko"),
        ("channel sleet 15", "channel sleet corrupt"),
        ("set odo sin=3", "pray valour by odo"),
    ],
)
def test_the_previewed_chances_are_those_of_all_the_rolls(fight, script, line):
    chance = fight.do(script).tracker.preview(line).outcome.scene.preview.outlook[-1]
    every = [each.events for each in outcomes_of_all_pairs(fight, line)]
    works = sum(
        any(getattr(e, "works", 0) or getattr(e, "deed", "") == "ready" for e in each)
        for each in every
    )
    mishaps = sum(any(e.kind == "mishap" for e in each) for each in every)
    assert (chance.share, chance.risk[1]) == pytest.approx(
        (works / len(every), mishaps / len(every))
    )


def test_magic_works_under_the_starter_set_without_its_missing_conditions(fight):
    fight.do(f"rules starter; set ilsa lore=light; {LASH} 23 rider").says("not in this rule set")


def test_a_spell_is_kept_once_and_given_to_anyone_by_name(fight):
    fight.do("set ilsa spell=Cinder Lash:3:missile=wpb+1:trait=Ward:9:text=Hot: very")
    other = Fight("add Ulla wp=30 spell=cinder lash prayers=Valour;Unheard")["ulla"].profile.spells
    assert other[0] == fight["ilsa"].profile.spells[-1]
    assert (other[0].text, other[0].changes, other[2].name) == (
        "Hot: very",
        (("trait.Ward", 9),),
        "Unheard",
    )
    fight.do("unset ilsa cinder lash").refuses("cast cinder lash", "added by name")


def test_lore_with_a_number_is_still_the_skill(fight):
    assert (
        fight.do("set ilsa lore=40 lore=fire; set ilsa lore=+5")["ilsa"].profile.skills["Lore"]
        == 45
    )


def test_a_spell_with_no_cn_asks_for_it(fight):
    fight.do("set odo int=30 spells=Murk").refuses("cast murk by odo", "CN of Murk")
    fight.do("set odo spell=Murk:1; cast murk by odo 12").last(cast=True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cast lsah at r1", "Did you mean Lash.*cn=N"),
        ("set ilsa spell=Lsah", "Did you mean Lash"),
        ("set ilsa spell=Zap:missile3", "number second"),
        ("set ilsa spell=Zap:3:misile3", "Did you mean missile"),
        ("set ilsa spell=Zap:3:rounds=__import__", "takes an amount"),
        ("set ilsa spell=Zap:3:rounds2:hours1", "one duration"),
        ("set ilsa spell=Zap:1:lore=frie", "Is its lore Fire"),
        ("cast lash r1 23", "after “at”"),
        ("cast valour by odo", "is a prayer"),
        ("set ilsa lore=fier", "Lore of Fire"),
        (f"{LASH} rider", "no Lore"),
        (f"{LASH} 23 41", "more dice"),
        (f"{LASH} force wound", "contradict"),
        (f"{LASH} dispel=ilsa", "is the caster"),
        (f"{LASH} dispel.roll=4", "Nobody opposes"),
        ("channel sleet ingredient", "does nothing for channel"),
        ("pray valour by odo dispel=vasko", "does nothing for pray"),
        ("pray valor by odo", "Did you mean Valour"),
        ("interrupt ilsa", "nothing that could be lost"),
    ],
)
def test_a_slip_is_refused_with_its_cause(fight, line, cause):
    fight.refuses(line, cause)


def test_magics_verbs_leave_the_short_starts_of_other_verbs_alone(fight):
    fight.do("engage ilsa r1; dise ilsa; dam r1 5; con r1 prone; ilsa casts lash at r2 23").last(
        cast=True
    )


def test_a_hostile_spell_takes_the_selection_and_warns_if_it_falls_on_its_caster(fight):
    fight.do("set ilsa spell=Stun:0:stunned2").tracker.submit("cast stun 13", "r1")
    fight.has("reaver1", conditions={"stunned": 2}).do("cast stun 13").says("is the target of Stun")


def test_a_second_casting_never_shortens_the_first(fight):
    fight.do("set vasko spell=Bark; cast bark at odo 01; cast bark by vasko at odo 21")
    assert fight["odo"].effects[0].rounds == 2


def test_a_blessing_by_touch_may_be_given_range_and_then_needs_no_touch():
    fight = Fight(A_CORE_FIGHT)
    fight.do(f"{MAGE} prayer=Mend:heal1:touch prayer=Smite:miracle:touch; m1 -5")
    fight.do("pray mend at m1 35 range=1").has("mook1", wounds=16, engaged=[])
    fight.refuses("pray smite at m1 35 range=1", "no range")
