"""Critical Damage, injuries and first aid."""

import pytest
from helpers import A_FIREFIGHT, Fight, keep_table

from wfrp_tracker.engine.combat.table_rolls import where_to_look_up

SHOT_AT = "a kade by s1 noreact 24 dmg=8"


@pytest.fixture
def fight():
    return Fight(f"{A_FIREFIGHT}; option injury full")


def test_critical_damage_is_one_total_and_with_no_table_ten_kills(fight):
    fight.do(f"set kade damage=10; {SHOT_AT}").has("kade", damage=15, conditions={})
    assert [where_to_look_up(each) for each in fight["kade"].unnamed] == ["Impact, body 3"]
    fight.do("damage kade 12").has("kade", status="in").do("damage kade 7").has(
        "kade", status="dead"
    )


def test_a_minion_dies_of_any_critical_damage(fight):
    fight.do("set s1 minion=yes; s1 -20").has("scav1", status="in")
    fight.do("s1 -1").has("scav1", status="dead")


def test_the_row_of_the_new_total_is_applied_from_the_gms_table():
    keep_table(
        "dh",
        "energy-arm",
        "roll,name,tags\n1-4,Singed,fatigue1\n5-9,Seared,stunned1d5:blood"
        " loss:drop:ws-10:rounds3\n10+,Ash,dead\n",
    )
    fight = Fight(f"{A_FIREFIGHT}; option injury full; set s1 weapon=Stubber:1d10+3:range9:energy")
    fight.do("set kade damage=12; a kade by s1 noreact 21 dmg=8 extra=2").says("Seared")
    fight.has("kade", conditions={"stunned": 2, "blood loss": 1})
    fight.do("a kade by s1 noreact 21 dmg=8").has("kade", status="dead")


def test_what_was_typed_for_a_row_names_the_injury(fight):
    fight.do(f"set kade damage=10; {SHOT_AT}; injury kade Winded fatigue2 ag-10 for 2 days")
    assert not fight.has("kade", conditions={"fatigue": 2})["kade"].unnamed


@pytest.mark.parametrize(
    ("damage", "roll", "left"), [(6, 30, 2), (7, 30, 6), (6, 71, 6), (6, 72, 7)]
)
def test_first_aid_heals_the_int_bonus_of_a_light_wound_and_may_do_harm(fight, damage, roll, left):
    fight.do(f"set kade damage={damage}; treat kade by sib {roll}").has("kade", damage=left)
    fight.refuses("treat kade by sib", "only after more damage")
    fight.do("kade -1; treat kade by sib 01").last(success=True)


def test_botched_first_aid_can_kill_one_with_no_wounds_left(fight):
    fight.do("set kade damage=12; treat kade by sib 90 avoid=35").has("kade", status="dead")


def test_staunching_is_once_a_round_and_harder_on_the_move(fight):
    fight.do("kade blood loss; staunch kade by sib moving 29").last(target=12)
    fight.refuses("staunch kade by sib", "one try").do("undo; staunch kade by sib 29")
    fight.last(target=32).has("kade", conditions={})


def test_a_critical_rows_damage_calls_for_no_further_row_and_its_radius_is_told():
    keep_table("dh", "impact-body", "roll,name,tags\n1+,Burst,damage=20:radius=5\n")
    fight = Fight(f"{A_FIREFIGHT}; option injury full; kade -15")
    fight.has("kade", damage=29, injuries=["burst"]).says("all within 5 m")


def test_first_aid_may_be_given_again_after_an_injurys_damage(fight):
    fight.do("kade -3; treat kade by sib 10; injury kade Burn -3; treat kade by sib 10")
    fight.has("kade", damage=0)


@pytest.mark.parametrize("frailty", ["minion=yes", 'trait="Warp Instability"'])
def test_an_injurys_damage_finishes_those_who_take_no_critical_damage(fight, frailty):
    fight.do(f"set s1 {frailty}; injury s1 Burn -21").has("scav1", status="dead")


def test_stunned_does_not_follow_the_party_to_the_next_fight(fight):
    fight.do("next; kade stunned 3; end fight; party save").has("kade", conditions={})
    assert not fight["kade"].marks


def test_a_night_wakes_one_who_fell_unconscious_after_the_fight(fight):
    fight.do("kill kade; end fight; fate kade burn; sleep").has("kade", conditions={}, damage=12)


def test_a_daemonic_has_its_doubled_bonus_against_being_on_fire(fight):
    fight.do("set s1 trait=Daemonic; s1 on fire; round; roll s1 fire 9; next")
    fight.has("scav1", damage=3)


def test_an_amputation_blocks_no_wound_as_there_is_no_surgery(fight):
    fight.do("injury kade Stump -1 amputation; fate kade heal 3").has("kade", damage=0)


def test_harm_that_is_suffered_past_wounds_is_critical_damage(fight):
    fight.do("suffer kade Backlash -15").has("kade", unnamed=["impact, body 3"])
    fight.do("suffer kade Backlash -7").has("kade", status="dead")
    assert "to look up" not in fight.log


def test_a_typed_injury_calls_for_no_further_row_but_kills_at_ten(fight):
    fight.do("kade -13; injury kade Gash -2 damage=9").has("kade", unnamed=[], status="in")
    fight.do("injury kade Rent -4").has("kade", status="dead")


def test_a_weapon_with_no_type_is_said_once_to_be_impact(fight):
    fight.do(f"set kade damage=10; {SHOT_AT}").says("Stubber has no type of damage")
    assert "no type" not in fight.do(SHOT_AT).log
