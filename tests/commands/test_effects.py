"""Effects, counters and defined abilities, as the GM types them."""

import pytest
from helpers import A_CORE_FIGHT, Fight


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


def numbers(fight, index=0):
    return fight.state["combatants"][index]


def test_a_characteristic_moves_its_bonus_and_skills_as_named_terms(fight):
    fight.do("effect anka Might ws+10 s+10 i-40").has("anka", effects=["might"], max_wounds=20)
    assert "Melee 50 + 10 Might" in fight.preview("a m1")
    fight.do("a m1 27 46").last(target=60, damage=14)
    assert fight.order[0] == "Anka"


def test_a_printed_damage_follows_the_strength_bonus(fight):
    fight.do("effect m1 s+20; a anka by m1 21 61").last(net_sl=2, damage=7 + 2 + 2)


@pytest.mark.parametrize(
    ("lasting", "still", "ends"),
    [
        ("for 2", "round", "round"),
        ("for 1 round", "next", "round"),
        ("until m2", "next", "next"),
        ("", "round; round", "end fight"),
        ("for the fight", "round", "end fight"),
        ("for 3 days", "end fight", "unset anka ward"),
    ],
)
def test_an_effect_lasts_as_long_as_was_said(fight, lasting, still, ends):
    fight.do(f"effect anka Ward ap+1 {lasting}; {still}").has("anka", effects=["ward"])
    assert numbers(fight.do(ends))["armour"]["body"] == 0


def test_an_effect_replaces_its_namesake_and_others_add_up(fight):
    fight.do("effect anka Bless ws+10; effect anka bless ws+20; effect anka ws+1 Zeal")
    assert numbers(fight.has("anka", effects=["bless", "zeal"]))["characteristics"]["ws"] == 66


def test_a_lent_trait_works_and_may_have_several_words(fight):
    fight.do("effect anka trait=Ward:9; a anka by m1 13 61 ward=9").has("anka", wounds=20)
    fight.do("effect anka Calm trait=immunity to psychology for 2")
    assert fight["anka"].effects[-1].changes == (("trait.Immunity To Psychology", 0),)
    fight.do("effect anka trait=Second Head").says("no rule for the trait “Second Head”")


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("wz+10", "ws+10"), ("ws +10", "ws+10"), ("atack-10", "attack-10"), ("ws=10", "ws+10")],
)
def test_a_near_change_stays_a_reminder_and_names_the_nearest(fight, typed, nearest):
    fight.do(f"effect anka {typed} for 2").says("changes no number").says(nearest)
    assert not fight["anka"].effects[0].changes


def test_plain_words_are_a_reminder_as_they_were_typed(fight):
    fight.do("effect anka waiting for help, and scared").says("a reminder")
    fight.has("anka", effects=["waiting for help, and scared"])


def test_a_change_on_a_line_is_for_that_line_alone_and_can_be_mended(fight):
    fight.do("a m1 attack+10 defence-10 damage+2 27 46").last(target=60, defence_target=25)
    fight.do("fix damage+1 sl+1").last(net_sl=7, damage=16).has("anka", effects=[])
    fight.do("set anka adv=0; t anka cool tests-10 45").last(target=25)


def test_mending_an_effect_mends_the_attack_that_it_helped(fight):
    fight.do("effect anka Might ws+10 for 3; a m1 27 46; fix step=-2 ws+20").last(target=70)
    assert fight["anka"].effects[0].rounds == 3
    fight.do("undo step=-2").last(target=50)


def test_a_signed_value_adds_and_moves_skills_but_a_plain_one_says_that_it_does_not(fight):
    fight.do("set anka ws=+10 s=-10 ap=+1 fortune=-1 wounds=-3 cool=+5")
    fight.has("anka", fortune=1, wounds=17)
    assert fight["anka"].profile.skills == {"Melee": 60, "Ranged": 45, "Dodge": 35, "Cool": 40}
    assert "keeps Melee 60" in fight.preview("set anka ws=62")
    fight.refuses("set anka fel=+10", "no Fel to add to").refuses("set anka s=-90", "from 0")


def test_a_signed_value_adds_to_a_library_entry(fight):
    fight.do("add thug; add Tough from=thug ws=+10")
    scores = sorted(each.profile.characteristics["ws"] for each in (fight["thug"], fight["tough"]))
    assert scores[1] - scores[0] == 10


def test_counters_are_set_raised_and_lowered(fight):
    fight.do("count anka Arrows 12; count anka arrows -3; set anka sin=2; count anka sin+1")
    fight.has("anka", counters={"arrows": 9, "sin": 3}).refuses("count anka sin -4", "has 3 sin")
    fight.do("unset anka sin; count anka arrows 0").has("anka", counters={})


def test_a_defined_ability_counts_once_a_level_and_in_the_next_fight(fight):
    fight.do("define Ironhide ap+1 dodge-10; set m1 trait=Ironhide:2; a m1 dodge 27 46")
    fight.last(defence_target=10, wounds_lost=9).has("mook1", abilities={"ironhide": "applied"})
    assert numbers(Fight("add Tusker trait=Ironhide"))["armour"]["head"] == 1
    fight.refuses("define Ward ap+1", "already a trait").refuses("define Odd wz+1", "ws")


def test_a_trait_has_a_level_and_a_detail(fight):
    fight.do("set m1 trait=Venom trait=Venom:hard trait=Ward:8+ trait=Breath:10:fire")
    assert fight["mook1"].profile.traits == {"Venom (Hard)": None, "Ward": 8, "Breath (Fire)": 10}
    fight.refuses("set m1 trait=Fear:two", "takes a number")


def test_set_brings_a_traits_numbers_and_add_does_not(fight):
    before = numbers(fight, 1)
    after = numbers(fight.do("set m1 trait=Fast trait=Armour:2"), 1)
    assert (after["characteristics"]["ag"], after["armour"]["head"]) == (40, 2)
    assert numbers(fight.do("unset m1 fast; unset m1 armour"), 1) == before
    printed = numbers(Fight("add Wolf ag=30 ap=2 trait=Fast trait=Armour:2"))
    assert (printed["characteristics"]["ag"], printed["armour"]["head"]) == (30, 2)
    assert numbers(Fight("add Tusker trait=Armour:2"))["armour"]["head"] == 2


def test_an_attack_takes_what_is_in_hand(fight):
    fight.do("wield anka bow; a m1 71").last(target=45, defence_target=None)
    fight.do("a m1 with fists 71 91").has("anka", wielding=["Fists"])
    fight.refuses("wield anka spear", "no weapon “spear”")


def test_a_mob_is_one_step_and_one_turn(fight):
    fight.do("next")
    before = fight.encounter
    fight.do("a anka by m1-3 roll=61,52,91 def=61,71,21").last(target=75, roll=61, wounds_lost=6)
    fight.has("anka", wounds=6).do("fix roll=61,92").has("anka", wounds=14)
    fight.do("next").has(round=2)
    assert fight.do("undo; undo; undo").encounter == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a m1 parry dodge", "contradict"),
        ("a m1 with sword with bow", "contradict"),
        ("a m1 called=head called=body", "contradict"),
        ("a anka by m1 by m2", "contradict"),
        ("a m1 hard easy", "one difficulty"),
        ("t anka cool hard easy", "one difficulty"),
        ("a m1 unopposed 23 41", "no defence"),
        ("a m1 27 46 def=51", "given twice"),
        ("a m1 27 def=-10", "defence-10"),
        ("a m1 atack+10", "attack"),
        ("a anka by m1-2 def=1,2,3", "more dice"),
        ("a anka by m1-2 23 41 55", "in lists"),
        ("t anka cool damage+1", "does nothing"),
        ("d m1 5 head body", "contradict"),
        ("add Odo pc foe", "contradict"),
    ],
)
def test_a_line_that_says_two_things_is_refused(fight, line, cause):
    fight.refuses(line, cause)


def test_new_verbs_leave_old_abbreviations_and_names_alone(fight):
    fight.do("add Count Orlo w=9; add Will w=9; count -3; wi -2; con m1 prone; defe anka")
    fight.has("countorlo", wounds=6).has("will", wounds=7).has("mook1", conditions={"prone": 1})
    fight.says("on the defensive")
