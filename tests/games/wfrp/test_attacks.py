"""An attack, from its targets to its Wounds."""

import pytest
from helpers import Fight
from odds import outcomes_of_all_pairs
from setups import A_BRAWL

from wfrp_tracker.model.events import Attacked


@pytest.fixture
def fight():
    return Fight(A_BRAWL)


@pytest.fixture
def core():
    return Fight(f"rules core; {A_BRAWL}")


def test_two_dice_settle_a_whole_exchange(fight):
    fight.do("a m3 23 41").last(target=52, defence_target=25, hit=True, net_sl=5)
    fight.last(location="right arm", damage=13, wounds_lost=9)
    fight.has("mook3", wounds=2).has("anka", advantage=1, engaged=["Mook 3"])
    fight.says("8 + 5 SL − 3 TB − 1 AP = 9 Wounds (11 → 2)")


def test_called_out_sls_hit_the_body_unless_told(fight):
    fight.do("a m3 +3 -2").last(location="body").has("mook3", wounds=2)
    fight.do("a m2 +1 +0 at=head critical crit=5").last(location="head").has(
        "mook2", critical_wounds=1
    )
    fight.do("a m1 -3 +0 fumble").says("Anka fumbles")


def test_a_winning_defender_takes_the_advantage_and_deals_nothing(fight):
    fight.do("set anka adv=1; a m1 78 21").last(target=62, hit=False, winner="Mook 1")
    fight.has("anka", wounds=12, advantage=0).has("mook1", wounds=11, advantage=1)


def test_a_failed_roll_can_still_hit(fight):
    fight.do("a m1 61 59").last(success=False, hit=True, location="left arm", wounds_lost=6)


def test_a_hit_costs_a_wound_at_least(fight):
    fight.do("set m1 ap=9; a m1 51 38").has("mook1", wounds=10)


def test_a_draw_changes_nothing_not_even_a_charge(fight):
    before = fight.encounter
    fight.do("a m1 41 15").last(winner=None, hit=False).do("a m1 charge 51 15").last(winner=None)
    assert fight.encounter == before


@pytest.mark.parametrize(
    ("roll", "location"),
    [
        ("90", "head"),
        ("10", "head"),
        ("01", "left arm"),
        ("42", "left arm"),
        ("52", "right arm"),
        ("54", "body"),
        ("97", "body"),
        ("08", "left leg"),
        ("98", "left leg"),
        ("09", "right leg"),
    ],
)
def test_the_location_is_the_roll_backwards(fight, roll, location):
    fight.do(f"a m1 {roll} -9").last(location=location)


@pytest.mark.parametrize(
    ("before", "words", "target", "defence"),
    [
        ("m1 st", "", 62, 15),
        ("m1 pr", "", 72, 5),
        ("", "charge", 62, 25),
        ("", "flank", 72, 25),
        ("", "aimed", 52, 25),
        ("", "with bow aimed", 65, None),
        ("aim anka", "", 52, 25),
        ("aim anka", "with bow", 65, None),
        ("", "offhand", 32, 25),
        ("", "called=head", 32, 25),
        ("", "hard", 32, 25),
        ("", "dodge", 52, 20),
        ("set m1 dodge=40", "", 52, 40),
        ("set m1 dodge=40", "parry", 52, 25),
        ("defend m1", "", 52, 45),
        ("defend m1; next", "by anka", 52, 25),
        ("", "unopposed", 52, None),
        ("", "with bow", 45, None),
        ("", "with bow pointblank", 85, None),
        ("", "with bow short", 65, None),
        ("", "with bow long", 35, None),
        ("", "with bow extreme", 15, None),
        ("set m1 size=small", "with bow", 35, None),
        ("set m1 size=monstrous", "with bow", 105, None),
        ("", "with bow pointblank dodge", 85, 20),
        ("engage anka m1", "with bow parry", 45, 25),
        ("set m1 weapon=Shield:5:shield2", "with bow def=50", 45, 5),
    ],
)
def test_each_circumstance_moves_the_targets(fight, before, words, target, defence):
    fight.do(before).do(f"a m1 {words} 97").last(target=target, defence_target=defence)


def test_striking_the_stunned_earns_advantage_before_the_roll(fight):
    fight.do("m1 st; a m1 34 45").last(wounds_lost=10).has("anka", advantage=2)


def test_only_the_first_attack_on_the_surprised_gets_twenty(fight):
    fight.do("m1 su; a m1 71").last(target=72, hit=True, wounds_lost=4)
    fight.do("set anka adv=0; a m1 71").last(target=52, hit=False)


def test_the_unconscious_are_hit_as_on_01_with_a_critical(fight):
    fight.do("m1 un; a m1 loc=50").last(sl=5, location="body", wounds_lost=9)
    fight.has("mook1", critical_wounds=1, engaged=[])


def test_a_parrys_double_is_a_critical_even_for_the_loser_but_a_dodges_is_not(fight):
    fight.do("a anka by m1 03 44 loc=50 crit=20")
    fight.has("anka", wounds=7, critical_wounds=0).has("mook1", critical_wounds=1)
    fight.do("a anka by m2 alone dodge 90 11").has("mook2", critical_wounds=0)


def test_a_failed_double_is_a_fumble_for_either_side(fight):
    fight.do("a m1 88 99 fumble=12,34").says("fumbles: roll 12").says("fumbles: roll 34")


def test_one_blow_causes_one_critical_wound_at_most(fight):
    fight.do("set m1 wounds=1; a m1 11 90").has("mook1", critical_wounds=1)


def test_armour_counts_where_the_blow_lands(fight):
    fight.do("set m1 ap.head=3; a m1 30 41").last(location="head", wounds_lost=6)
    fight.do("a m2 called=head 41 41").last(target=42, location="head")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a m1 with lance", "no weapon “lance”"),
        ("a m1 with bow parry", "Shield 2"),
        ("a m1 with bow 13 41", "Shield 2"),
        ("a m1 with bow charge", "for melee"),
        ("a m1 with axe long", "for ranged"),
        ("a anka", "is the attacker"),
        ("a m1 140", "cannot show 140"),
        ("a m1 23 41 crit=101", "cannot show 101"),
        ("a m1 free", "no free attack"),
        ("a m1 wildly", "no attack word"),
        ("fortune m1", "made no Test"),
    ],
)
def test_an_impossible_attack_is_refused_with_the_reason(fight, line, cause):
    fight.refuses(line, cause)


def test_only_the_numbers_that_this_attack_needs_are_asked_for():
    fight = Fight("add Anka; add Mook; start; a mook -1 +2").last(hit=False)
    fight.refuses("a mook +2 -1", "set an weapon=").do("set anka weapon=Axe:8")
    fight.refuses("a mook +2 -1", "set mo t=").do("set mook t=30; a mook +2 -1").last(wounds_lost=8)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "a m1"),
        ("m1 st; set anka weapon=Axe:8:precise", "a m1 charge"),
        ("rules core; set anka size=large; set m1 ws=52", "a m1 parry"),
        ("", "a m1 with bow pointblank dodge"),
        ("effect anka ws+10 sl+1; effect m1 defence+20 ag+15 sl-1", "a m1 attack-30 defence-10"),
    ],
)
def test_the_previewed_chance_is_that_of_all_ten_thousand_pairs(fight, before, line):
    fight.do(before)
    outcomes = outcomes_of_all_pairs(fight, line)
    hits = sum(next(e.hits for e in each.events if isinstance(e, Attacked)) for each in outcomes)
    assert fight.chance(line) == pytest.approx(hits / 10_000)


def test_the_preview_names_each_modifier_and_hides_the_dice_to_come(fight):
    preview = fight.do("m1 pr").preview("a m1 charge")
    assert "82 (Melee 52 + 20 Prone target + 10 Advantage)" in preview
    assert "% to hit" in preview
    assert "rolls" not in preview
    assert "9 Wounds (11 → 2)" in fight.preview("a m2 23 41")


def test_core_gives_a_draw_to_the_higher_unmodified_skill(core):
    core.do("set m1 adv=3; a m1 41 42").last(
        defence_target=55, winner="Anka", net_sl=0, wounds_lost=4
    )
    core.do("set anka adv=0; set m2 ws=52; a m2 41 42").last(winner=None, hit=False)


def test_core_attacking_the_surprised_earns_more_and_ends_it(core):
    core.do("m1 su; a m1 71").last(target=72).has("anka", advantage=2).has("mook1", conditions={})


def test_core_blinded_and_deafened_help_the_attacker(core):
    core.do("m1 bn; a m1 97").last(target=62).do("set anka adv=0; m2 df; a m2 flank 97").last(
        target=82
    )
