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
        ("a s1 metres=361", "beyond 360 metres"),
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


def test_size_changes_movement_and_unnatural_agility_does_not(fight):
    fight.do("set kade size=enormous trait=Unnatural Agility; move kade half").says("up to 5 m")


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


def test_one_on_fire_may_lose_the_turn_and_puts_it_out_with_agility(fight):
    fight.do("sib on fire; next").says("must pass Willpower")
    fight.do("roll sib fire 46").says("loses the turn")
    fight.do("undo; roll sib fire 20; extinguish sib 08").last(target=10).has(
        "sibyl", conditions={}
    )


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


def test_the_full_game_warns_of_the_same_half_action_twice(fight):
    assert "twice" not in fight.do("move kade half; move kade half").log
    fight.do("option injury full; round; move kade half; move kade half").says("twice")
    assert "twice" not in fight.do("round; ready kade; ready kade").log


def test_a_guarded_attack_helps_reactions_until_the_next_action(fight):
    fight.do("a s1 with sword guarded 90; next; a kade by s1 with pipe parry 24 08")
    fight.last(defence_target=48).do("round; aim kade; next; a kade by s1 with pipe parry 24 08")
    fight.last(defence_target=38)


def test_a_feint_leaves_the_next_plain_attack_unanswered(fight):
    fight.do("feint s1 10 90").refuses("a s1 with sword dodge", "feint")
    fight.do("a s1 with sword 24 dmg=6").has("scav1", damage=6, reaction=True)


def test_leaving_a_melee_costs_a_full_action_or_a_free_attack_from_each(fight):
    fight.do("engage kade s1; engage kade s2; retreat kade").has("kade", damage=0, engaged=[])
    fight.do("undo; flee kade 24 25 dmg=9,8").has("kade", damage=7, engaged=[])


def test_a_stun_is_a_d10_and_sb_against_a_d10_tb_and_head_armour(fight):
    fight.do("set s1 ap=1; stun s1 15 8 4").last(target=18)
    fight.has("scav1", conditions={"stunned": 3, "fatigue": 1})
    fight.do("stun s2 15 4 4").has("scav2", conditions={"fatigue": 1})
    fight.do("stun sib").has("sibyl", conditions={"stunned": 1})


def test_a_knock_down_fells_the_loser(fight):
    fight.do("move kade half; knockdown s1 12 30").last(target=45)
    fight.has("scav1", damage=0, conditions={"prone": 1, "fatigue": 1})
    fight.do("round; knockdown s2 90 05").has("kade", conditions={"prone": 1})


def test_a_grapple_crushes_until_the_held_gets_free_or_takes_hold(fight):
    fight.do("grapple s1 24 05").has("scav1", reaction=False)
    assert not fight["kade"].grapples
    fight.do("round; grapple s1 24 90; round; grapple s1 10 90 dmg=5").has("scav1", damage=2)
    fight.refuses("a kade by s2 with pipe dodge", "grappling|own turn")
    assert fight.do("turn s1; grapple kade hold 05 90")["kade"].held_by == "s1"
    assert not fight.do("undo; grapple kade 05 90")["kade"].grapples


def test_a_manoeuvre_moves_the_foe_and_a_delay_saves_a_half_action(fight):
    fight.do("manoeuvre s1 10 90").says("is moved 1 metre")
    assert "delaying" in fight.do("delay kade; next")["kade"].marks
    assert "delaying" not in fight.do("round")["kade"].marks


def test_the_helpless_are_hit_in_melee_with_one_more_die(fight):
    fight.do("s1 unconscious; a s1 with sword at=body dmg=4,5").last(hit=True, damage=12)
    fight.do("s2 snared; a s2 with sword loc=05 dmg=4,5").last(location="head", damage=12)
    fight.do("roll s2 snared 41").has("scav2", conditions={})


def test_righteous_fury_comes_on_the_natural_ten_of_a_d5(fight):
    fight.do("set kade weapon=Knife:1d5+SB; a s1 with knife noreact 24 dmg=10 confirm=32 extra=1")
    fight.last(damage=12)


@pytest.mark.parametrize(
    ("test", "winner"),
    [("ag 02 vs s1 ag 30", "Kade"), ("s 30 vs s1 s 35", "Scav 1"), ("ag 22 vs s1 ag 25", "Kade")],
)
def test_the_full_game_opposes_by_degrees_then_bonus_then_the_lower_roll(fight, test, winner):
    fight.do(f"option injury full; test kade {test}").last(winner=winner)


def test_the_full_game_halves_an_untrained_skill_and_bars_an_advanced_one(fight):
    fight.do("option injury full; test kade climb 20").last(target=17)
    fight.refuses("test kade medicae", "without the skill").refuses("test kade tech-use", "without")
    fight.do("kade fatigue 4").says("for 7 minutes")


@pytest.mark.parametrize(
    ("weapon", "misfire"), [("overheats", "93 overheats=9"), ("thrown:blast3", "97 jam=10")]
)
def test_a_weapon_blows_up_on_its_last_round_past_cover_and_without_fury(fight, weapon, misfire):
    fight.do(f"set kade weapon=Relic:1d10+1:range30:clip1:{weapon}; cover kade 16")
    fight.do(f"a s1 with relic {misfire} loc=50 dmg=10").has("kade", damage=5, cover=16)
    assert "Fury" not in fight.log


def test_a_weapon_destroyed_by_the_first_parry_makes_no_second_attack(fight):
    fight.do('set kade talent="Swift Attack"; set s1 weapon=Blade:1d10:powerfield; wield s1 blade')
    fight.do("a s1 with sword swift parry roll=10,10 def=5 powerfield=10").says("destroyed")
    assert fight.log.count("Kade needs") == 1


@pytest.mark.parametrize(
    "line",
    [
        "a s1 with sword swift roll=10,90 def=01",
        "a s1 with sword dual roll=10,90 def=01",
        "a s1 with sword aimed 10 01",
        "grapple s1 10 01",
    ],
)
def test_a_feint_is_wasted_on_anything_but_a_plain_attack(fight, line):
    fight.do(f'set kade talent="Swift Attack"; feint s1 10 90; round; {line}').says("Scav 1 needs")


@pytest.mark.parametrize("word", ["swift", "dual", "allout", "charge", "guarded", "aimed"])
def test_a_counter_attack_is_one_plain_blow(fight, word):
    fight.do('set kade talent="Swift Attack" talent=Counter-attack; next')
    fight.refuses(f"a s1 by kade with sword counter {word}", "one plain blow")


def test_an_aim_serves_one_attack_even_if_that_is_free(fight):
    fight.do("aim kade full; engage kade s1; next; flee s1 90; round; a s1 90").last(target=40)


def test_each_of_two_guns_has_its_own_range(fight):
    fight.do("set s1 weapon=Holdout:1d10:range5:pistol; wield s1 stubber holdout")
    fight.do("a kade by s1 dual metres=12 roll=90,90").says("short range").says("long range")
    fight.refuses("a kade by s1 dual metres=21", "beyond 20 metres")


def test_a_flame_is_dodged_after_a_failed_agility_test_if_the_gm_says_so(fight):
    fight.do("set kade weapon=Flamer:1d10+4:flame:range20; a s1 with flamer dodge def=90,05")
    fight.has("scav1", damage=0, reaction=False)


def test_a_bare_die_is_the_victims_only_if_the_weapon_used_is_a_flame(fight):
    fight.do("set kade weapons=Flamer:1d10+4:flame,Sword:1d10+SB; wield kade sword")
    fight.do("a s1 93").last(roll=93, target=38)
    fight.do("set kade weapons=Sword:1d10+SB,Flamer:1d10+4:flame; wield kade flamer")
    fight.do("a s2 95 dmg=3 flame=01").has("scav2", damage=4)


@pytest.mark.parametrize(("script", "target"), [("s1 prone", 28), ("defend s1", -2)])
def test_a_stun_has_the_modifiers_of_any_melee_attack(fight, script, target):
    fight.do(f"{script}; stun s1 90").last(target=target)


def test_a_stun_hits_the_helpless_without_a_test(fight):
    fight.do("s1 snared; stun s1 stun=8,4")
    assert fight["scav1"].conditions["stunned"] == 4


@pytest.mark.parametrize("verb", ["feint", "knockdown", "manoeuvre"])
def test_the_unconscious_take_part_in_no_contest(fight, verb):
    fight.do("s1 unconscious").refuses(f"{verb} s1 90 01", "Scav 1 is Unconscious")


def test_a_knock_down_that_kills_gives_no_fatigue(fight):
    fight.do("set s1 damage=24; set kade s=90; knockdown s1 01 99").has("scav1", status="dead")
    assert "fatigue" not in fight["scav1"].conditions


def test_the_snared_are_warned_for_anything_but_struggling(fight):
    fight.do("kade snared; a s1 90").says("acts although Snared")
    assert "although" not in fight.do("undo; roll kade snared 90").log


def test_a_gun_that_is_lost_is_not_offered_for_reloading(fight):
    fight.do("set kade weapon=Plasma:1d10:range30:clip5:overheats")
    fight.do("a s1 with plasma 93 overheats=9 dmg=1; round")
    offered = fight.tracker.game.view.turn(fight.tracker.scene, fight["kade"], fight["scav1"])
    assert not [each for each in offered if "Plasma" in each.line]


def test_suppressing_fire_takes_nothing_from_whoever_is_named_first(fight):
    clear = fight.chance("suppress s1,s2")
    assert fight.do("engage s1 sibyl; s1 prone").chance("suppress s1,s2") == clear


def test_the_sum_says_why_armour_counts_double(fight):
    fight.do("set s1 weapon=Pipe:1d10+9:primitive; a kade by s1 with pipe noreact 24 dmg=5")
    fight.says("6 AP (×2, Primitive)")
