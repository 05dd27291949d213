"""Moving, melee and the other actions of the full game."""

import pytest
from helpers import A_FIREFIGHT, Fight


@pytest.fixture
def fight():
    return Fight(A_FIREFIGHT)


def test_size_changes_movement_and_unnatural_agility_does_not(fight):
    fight.do("set kade size=enormous trait=Unnatural Agility; move kade half").says("up to 5 m")


def test_one_on_fire_may_lose_the_turn_and_puts_it_out_with_agility(fight):
    fight.do("sib on fire; next").says("must pass Willpower")
    fight.do("roll sib fire 46").says("loses the turn")
    fight.do("undo; roll sib fire 20; extinguish sib 08").last(target=10).has(
        "sibyl", conditions={}
    )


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
