"""Critical Damage, injuries and first aid."""

import pytest
from helpers import A_FIREFIGHT, Fight

from wfrp_tracker.engine.combat.table_rolls import where_to_look_up
from wfrp_tracker.importers.formats import read_table
from wfrp_tracker.session.library import Library

SHOT_AT = "a kade by s1 noreact 24 dmg=8"


@pytest.fixture
def fight():
    return Fight(f"{A_FIREFIGHT}; option injury full")


def keep_table(name, rows):
    Library().put_table(name, read_table(rows.encode(), f"{name}.csv", "dh")[0])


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


def test_fate_rerolls_a_failure_once_and_adds_a_degree_to_a_pass(fight):
    fight.do("test kade bs 90; fate kade reroll 80").refuses("fate kade reroll 10", "rerolled")
    fight.do("test kade bs 35").refuses("fate kade reroll 10", "fail")
    fight.do("fate kade degree").last(sl=1).has("kade", fate=1, max_fate=3)
    fight.do("refill pcs").has("kade", fate=3)


def test_a_degree_from_fate_is_one_more_hit_of_a_burst(fight):
    fight.do("a s1 auto noreact 55 dmg=6; fate kade degree").last(hits=2)


def test_fate_heals_a_d5_and_ends_stunned(fight):
    fight.refuses("fate kade heal", "no damage").do("set kade damage=15; fate kade heal 7")
    fight.do("kade stunned 3; fate kade stunned").has("kade", damage=11, conditions={}, fate=1)


def test_fate_counts_the_initiative_die_as_ten(fight):
    fight.do("roll kade init 1; roll sib init 5")
    assert fight.order[-1] == "Kade"
    assert fight.do("fate kade initiative").has("kade", initiative=13).order[0] == "Kade"


def test_a_burnt_point_survives_a_death_even_when_all_are_spent(fight):
    fight.refuses("fate kade burn", "not dead")
    fight.do("set kade damage=9; fate kade heal 1; fate kade heal 1; fate kade heal 1; kade -40")
    fight.do("fate kade burn").has("kade", status="in", damage=12, fate=0, max_fate=2)
    fight.has("kade", conditions={"unconscious": 1})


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


def test_fear_rolls_for_shock_at_ten_a_degree_of_failure():
    keep_table(
        "shock",
        "roll,name,tags\n1-80,Startled,half:rounds1\n81-170,Routed,flees:untilwp:insanity1d5\n171+,Broken,unconscious\n",
    )
    fight = Fight(A_FIREFIGHT).do("fear kade 3 48 shock=52 extra=3").last(target=13).says("Routed")
    fight.has("kade", counters={"insanity": 3}).do("roll kade shock 33")
    assert not fight["kade"].effects
    fight.do("fear sib 4 99 shock=95").has("sibyl", conditions={"unconscious": 1})


def test_with_no_table_shock_shows_its_total_and_out_of_a_fight_there_is_none(fight):
    fight.do("fear kade 3 48 shock=52").says("82")
    assert "shock" not in fight.do("end fight; fear kade 3 48").log.lower()


@pytest.fixture
def psyker(fight):
    powers = "power=Needle:14:damage=1d10:overbleed5:each2 power=Mist:1:sustained:you:dodge+10"
    return fight.do(f"set sib psy=3 {powers} power=Glow:1:sustained:you; next")


def test_a_power_overbleeds_and_each_nine_stirs_the_warp(psyker):
    psyker.do("manifest needle at s1 dice=9,7,5 dmg=4 phenomena=81 perils=12")
    psyker.last(cast=True, picks=2, phenomena=81).has("scav1", damage=5)
    psyker.has("sibyl", counters={"corruption": 1})
    psyker.do("round; manifest needle by sib at s1 9 phenomena=74").last(cast=False, phenomena=74)
    psyker.has("sibyl", counters={"corruption": 1})
    psyker.refuses("manifest needle by sib at s1 dice=4", "Psy Rating 3")


def test_the_chance_to_manifest_is_exact(psyker):
    ways = sum(a + b + 4 >= 14 for a in range(1, 11) for b in range(1, 11))
    assert psyker.chance("manifest needle at s1 dice=2") == pytest.approx(ways / 100)


def test_sustaining_weighs_on_every_power_roll(psyker):
    psyker.do("manifest mist 5; manifest glow 5; manifest needle at s1 8 8 5 dmg=1")
    psyker.last(roll=17, cast=True, picks=0)


def test_a_sustained_power_needs_a_roll_every_ten_rounds(psyker):
    psyker.do("manifest mist 5; " + "; ".join(["round"] * 9)).says("must roll to sustain Mist")
    assert "henomen" not in psyker.do("sustain mist by sib 9; round").log
    assert psyker["sibyl"].effects
    assert not psyker.do("; ".join(["round"] * 10))["sibyl"].effects


def test_perils_come_of_a_further_roll_for_phenomena_that_is_not_the_last():
    keep_table("phenomena", "roll,name,tags\n1-10,Echoes,again2\n11-100,Frost,\n")
    fight = Fight(A_FIREFIGHT).do("set sib psy=1 power=Glow:1:you")
    fight.do("manifest glow by sib 9 phenomena=05,81,20").has("sibyl", counters={"corruption": 1})


def test_an_invocation_adds_wpb_again_in_the_next_round(psyker):
    psyker.do("invoke sib 45; round; manifest needle by sib at s1 6 dmg=1").last(roll=14)
    psyker.do("round; manifest needle by sib at s1 6").last(roll=10)


def test_a_foe_may_resist_a_power_and_a_touch_takes_weapon_skill(psyker):
    psyker.do("set sib power=Trip:1:resist=wp:prone power=Jolt:1:touch:stunned1")
    psyker.do("manifest trip at s1 5 resist=35; manifest jolt at s1 5 touch=26")
    psyker.has("scav1", conditions={})
    psyker.do("manifest trip at s1 5 resist=36; manifest jolt at s1 5 touch=25")
    psyker.has("scav1", conditions={"prone": 1, "stunned": 1})


def test_like_bonuses_from_powers_do_not_add(psyker):
    psyker.do("set sib power=Keen:1:ws+10:rounds3 power=Edge:1:ws+20:rounds3")
    psyker.do("manifest keen at kade 5; manifest edge at kade 5; test kade ws 50").last(target=58)


def test_a_critical_rows_damage_calls_for_no_further_row_and_its_radius_is_told():
    keep_table("impact-body", "roll,name,tags\n1+,Burst,damage=20:radius=5\n")
    fight = Fight(f"{A_FIREFIGHT}; option injury full; kade -15")
    fight.has("kade", damage=29, injuries=["burst"]).says("all within 5 metres")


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


def test_fate_is_not_spent_for_nothing(fight):
    fight.do("fate kade initiative").refuses("fate kade initiative", "10 already")
    fight.refuses("fate kade heal", "no damage")


def test_an_amputation_blocks_no_wound_as_there_is_no_surgery(fight):
    fight.do("injury kade Stump -1 amputation; fate kade heal 3").has("kade", damage=0)


def test_harm_that_is_suffered_past_wounds_is_critical_damage(fight):
    fight.do("suffer kade Backlash -15").has("kade", unnamed=["impact, body 3"])
    fight.do("suffer kade Backlash -7").has("kade", status="dead")
    assert "to look up" not in fight.log


def test_a_typed_injury_calls_for_no_further_row_but_kills_at_ten(fight):
    fight.do("kade -13; injury kade Gash -2 damage=9").has("kade", unnamed=[], status="in")
    fight.do("injury kade Rent -4").has("kade", status="dead")


def test_the_radius_of_phenomena_is_in_metres():
    keep_table("phenomena", "roll,name,tags\n1-100,Frost,radius6\n")
    Fight(f"{A_FIREFIGHT}; mishap sibyl phenomena 20").says("within 6 metres")


def test_a_weapon_with_no_type_is_said_once_to_be_impact(fight):
    fight.do(f"set kade damage=10; {SHOT_AT}").says("Stubber has no type of damage")
    assert "no type" not in fight.do(SHOT_AT).log


@pytest.mark.parametrize("fall", ["kill sibyl", "sibyl unconscious", "remove sibyl"])
def test_a_sustained_power_ends_with_its_psyker(fight, fall):
    fight.do("set sibyl psy=2 power=Ward:5:sustained:ws+10; manifest ward at kade by sibyl 5 5")
    assert fight["kade"].effects
    assert not fight.do(fall)["kade"].effects


def test_overbleed_to_spare_is_counted_in_steps(fight):
    fight.do("set sibyl psy=2 power=Shove:5:prone:overbleed4; manifest shove at s1 by sibyl 5 5")
    fight.says("2 overbleed steps")


def test_a_row_that_sends_on_to_perils_reaches_its_highest_rows():
    keep_table("phenomena", "roll,name,tags\n1-100,Rift,table=perils\n")
    keep_table("perils", "roll,name\n1-100,Blast\n")
    power = "set sibyl psy=2 power=Ward:5; manifest ward by sibyl 9 5 phenomena=20 perils=90"
    Fight(f"{A_FIREFIGHT}; {power}").says("Blast")
