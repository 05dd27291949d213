"""Shooting in the full game: range, cover, pinning, grenades and jams."""

import pytest
from helpers import A_FIREFIGHT, Fight

FRAG = "set kade weapon=Frag:2d10:thrown:blast3:explosive"


@pytest.fixture
def fight():
    return Fight(A_FIREFIGHT)


@pytest.mark.parametrize(
    ("script", "target"),
    [
        ("kade prone; a s1 90", 30),
        ("s1 prone; a s1 90", 30),
        ("engage kade s1; a kade by s1 90", 35),
        ("engage kade s1; a kade by s2 90", 15),
        ("set s1 size=minuscule; a s1 90", 10),
        ("set s1 trait=Size:Hulking; a s1 with sword 90", 48),
        ("set s1 size=massive; a s1 90", 70),
        ("a s1 dark 90", 10),
        ("a s1 with sword dark 90", 18),
        ("a s1 fog 90", 20),
        ("a s1 with sword higher 90", 48),
        ("a s1 untrained 90", 20),
        ("a s1 unbraced 90", 10),
        ("a s1 offhand 90", 20),
        ("a s1 metres=3 90", 70),
        ("a s1 metres=44 90", 50),
        ("a s1 metres=181 90", 30),
        ("a s1 metres=360 90", 10),
        ("cover s1 8; a s1 90", 40),
        ("defend kade; next; a kade by s1 with pipe 90", 10),
        ("defend kade; round; a kade by s1 with pipe 90", 30),
        ("a s1 with sword guarded 90", 28),
        ("a s1 with sword dual roll=90,90", 18),
        ("kade pinned; a s1 90", 20),
        ("grapple s1 04 90; a s1 by sib with fists alone 90", 25),
    ],
)
def test_the_situation_sets_the_target(fight, script, target):
    fight.do(script).last(target=target)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a s1 semi called=head", "burst cannot be a called shot"),
        ("a s1,s2 24", "Blast or a Flame"),
        ("a s1 with sword swift", "does not have"),
        ("suppress kade by s1", "no full-auto|no suppressing"),
        ("overwatch s1", "no full-auto weapon"),
        ("unjam kade", "no gun that is jammed"),
        ("extinguish kade", "not On Fire"),
        ("advance kade", "not in cover"),
        ("cover kade off", "not in cover"),
        ("retreat kade", "not Engaged"),
        ("roll kade pinned 10", "not Pinned"),
        ("invoke kade", "no Psy Rating"),
    ],
)
def test_an_action_that_cannot_be_taken_is_refused(fight, line, cause):
    fight.refuses(line, cause)


def test_cover_takes_the_penetration_and_wears_down_when_pierced(fight):
    fight.do("set s1 bs=40 weapon=Stubber:1d10+5:range60:pen2; cover kade 8")
    fight.do("a kade by s1 noreact 35 dmg=9").has("kade", damage=2, cover=7)
    fight.do("cover kade 16; a kade by s1 noreact 35 dmg=9").has("kade", damage=2, cover=16)
    fight.do("a kade by s1 noreact 30 dmg=1").has("kade", damage=4, cover=16)


def test_penetration_that_cover_does_not_use_goes_on_to_armour(fight):
    fight.do("set s1 weapon=Stubber:1d10:range60:pen6; cover kade 4")
    fight.do("a kade by s1 noreact 35 dmg=9").has("kade", damage=5)


def test_cover_hides_what_is_said_and_only_an_advance_keeps_it(fight):
    fight.do("cover kade 8 head and arms; a kade by s1 noreact 30 dmg=5").has("kade", damage=0)
    fight.do("advance kade").has("kade", cover=8).do("round; move kade half").has("kade", cover=0)


def test_a_miss_into_melee_may_hit_the_targets_opponent(fight):
    fight.do("engage sib s1; a s1 intomelee 24 dmg=6").has("sibyl", damage=6).has("scav1", damage=0)
    fight.do("a s1 intomelee 41").has("sibyl", damage=6)


def test_a_shot_does_not_stray_if_it_would_be_at_the_limit_without_the_melee(fight):
    fight.do("set kade bs=80; engage sib s1; a s1 intomelee dark extreme 35").last(target=20)
    fight.has("sibyl", damage=0)
    fight.do("a s1 intomelee dark fog 31").has("sibyl", damage=0)
    fight.do("a s1 intomelee dark fog 30 dmg=6").has("sibyl", damage=6)


def test_suppressing_fire_pins_and_hits_at_random(fight):
    fight.do("set kade bs=45; suppress s1,s2 04 pinning=16,15 stray=2,2 def=90 dmg=6,4")
    fight.has("scav1", damage=0, conditions={"pinned": 1}).has("scav2", damage=10, conditions={})
    fight.last(target=25, hits=2).do("round; suppress s1 94").says("jams the Rifle")
    fight.do("reload kade; set kade ammo=10; suppress s1 90").has("kade", unloaded=["rifle"])


def test_the_pinned_recover_more_easily_once_left_in_peace(fight):
    fight.do("kade pinned; roll kade pinned 47").says("33").has("kade", conditions={"pinned": 1})
    fight.do("round; roll kade pinned 47").says("63").has("kade", conditions={})


def test_the_pinned_have_a_half_action_and_test_as_their_turn_ends(fight):
    fight.do("set kade wp=100; kade pinned; move kade full").says("too much for one who is Pinned")
    fight.do("next").has("kade", conditions={})


def test_overwatch_is_one_burst_out_of_turn_that_pins(fight):
    fight.do("overwatch kade; next; a s1 by kade noreact 55 dmg=6 pinning=90")
    fight.last(target=60, hits=1).has("scav1", conditions={"pinned": 1})
    fight.do("a s2 by kade 90").last(target=40).has("scav2", conditions={})


@pytest.mark.parametrize("line", ["aim kade", "a kade by s1 dodge 24 05"])
def test_any_other_action_or_a_reaction_ends_overwatch(fight, line):
    fight.do(f"overwatch kade; next; {line}; a s1 by kade 90").has("scav1", conditions={})


def test_a_grenade_that_misses_lands_elsewhere_and_the_gm_says_on_whom(fight):
    fight.do(f"{FRAG}; a s1 with frag 67 direction=4 distance=3").says("3 m off, in direction 4")
    fight.do("a s2 with frag caught loc=75 dmg=6,7").says("right leg").has("scav2", damage=10)


@pytest.mark.parametrize(
    ("die", "says", "damage"), [(5, "dud", 0), (8, "next round", 0), ("9 loc=50 dmg=6,7", "", 7)]
)
def test_a_grenade_that_jams_is_a_dud_is_late_or_goes_off(fight, die, says, damage):
    fight.do(f"{FRAG}; a s1 with frag 97 jam={die}").says(says).has("kade", damage=damage)


def test_the_full_game_clears_a_jam_with_a_test_and_loses_the_clip(fight):
    fight.do("option injury full; a s1 97; round").refuses("reload kade", "jammed")
    fight.do("unjam kade 41").has("kade", unloaded=[])
    fight.do("round; unjam kade 22").has("kade", unloaded=["rifle"])


def test_the_full_game_reloads_in_the_weapons_own_time(fight):
    fight.do("option injury full; set kade weapon=Rifle:1d10:range9:clip1:reload2; a s1 90")
    fight.do("round; reload kade").has("kade", unloaded=["rifle"])
    fight.do("round; reload kade").has("kade", unloaded=[])
    fight.do("set kade weapon=Rifle:1d10:range9:clip1:reloadhalf; round; a s1 90; reload kade")
    assert "goes over" not in fight.log


@pytest.mark.parametrize(
    ("weapon", "misfire"), [("overheats", "93 overheats=9"), ("thrown:blast3", "97 jam=10")]
)
def test_a_weapon_blows_up_on_its_last_round_past_cover_and_without_fury(fight, weapon, misfire):
    fight.do(f"set kade weapon=Relic:1d10+1:range30:clip1:{weapon}; cover kade 16")
    fight.do(f"a s1 with relic {misfire} loc=50 dmg=10").has("kade", damage=5, cover=16)
    assert "Fury" not in fight.log


def test_each_of_two_guns_has_its_own_range(fight):
    fight.do("set s1 weapon=Holdout:1d10:range5:pistol; wield s1 stubber holdout")
    fight.do("a kade by s1 dual metres=12 roll=90,90").says("short range").says("long range")
    fight.do("a kade by s1 dual metres=21").says("carries 20 m at most")


def test_a_flame_is_dodged_after_a_failed_agility_test_if_the_gm_says_so(fight):
    fight.do("set kade weapon=Flamer:1d10+4:flame:range20; a s1 with flamer dodge def=90,05")
    fight.has("scav1", damage=0, reaction=False)


def test_a_bare_die_is_the_victims_only_if_the_weapon_used_is_a_flame(fight):
    fight.do("set kade weapons=Flamer:1d10+4:flame,Sword:1d10+SB; wield kade sword")
    fight.do("a s1 93").last(roll=93, target=38)
    fight.do("set kade weapons=Sword:1d10+SB,Flamer:1d10+4:flame; wield kade flamer")
    fight.do("a s2 95 dmg=3 flame=01").has("scav2", damage=4)


def test_a_gun_that_is_lost_is_not_offered_for_reloading(fight):
    fight.do("set kade weapon=Plasma:1d10:range30:clip5:overheats")
    fight.do("a s1 with plasma 93 overheats=9 dmg=1; round")
    offered = fight.tracker.game.view.turn(fight.tracker.scene, fight["kade"], fight["scav1"])
    assert not [each for each in offered if "Plasma" in each.line]


def test_suppressing_fire_takes_nothing_from_whoever_is_named_first(fight):
    clear = fight.chance("suppress s1,s2")
    assert fight.do("engage s1 sibyl; s1 prone").chance("suppress s1,s2") == clear
