"""Who is inside a Blast or an area, and how far spells reach, in a fight with places."""

import pytest
from helpers import Fight

from wfrp_tracker.games.registry import view_of

NUMBERS = "m=4 ws=30 bs=50 s=30 t=30 ag=20 wp=40 fel=40 w=30"
WFRP = (
    f"rules core; add Anka pc {NUMBERS} i=60 pray=60 weapon=Bomb:12:explosives:range9:blast3;"
    f" add Bo pc {NUMBERS} i=50; add Mook x3 {NUMBERS} i=20 weapon=Club:7; start; distance 8;"
    ' set m2 place=11; set m3 place=12; set anka skill="Language (Magick) 60"'
)
DH = (
    "rules dh; add Kade pc bs=50 s=40 t=30 ag=30 wp=40 w=30 init=20 psy=2"
    " weapon=Grenade:2d10:thrown:blast4 weapon=Flamer:1d10+4:range20:flame;"
    " add Scav x3 t=30 ag=20 wp=30 w=60 init=1; start; distance 10; set s2 place=14;"
    " set s3 place=25"
)


def hurt(fight):
    return [handle for handle, each in fight.encounter.combatants.items() if each.lost]


def second_thoughts(fight):
    scene, step = fight.tracker.scene, fight.tracker.history.steps[-1]
    return {each.label: each.line for each in view_of(scene).second_thoughts(scene, step)}


def test_a_blast_takes_all_inside_it_friends_too():
    fight = Fight(WFRP).do("set bo place=5; a m1 with bomb 12")
    assert hurt(fight) == ["bo", "m1", "m2"]


def test_the_gm_spares_one_on_the_line_or_afterwards():
    fight = Fight(WFRP).do("a m1 with bomb except=m2 12")
    assert hurt(fight) == ["m1"]
    fight.do("undo; a m1 with bomb 12")
    assert hurt(fight.do(second_thoughts(fight)["Spare Mook 2"])) == ["m1"]


def test_one_who_is_named_is_taken_although_outside():
    assert hurt(Fight(WFRP).do("a m1,m3 with bomb 12")) == ["m1", "m2", "m3"]


def test_a_thrower_inside_their_own_blast_is_hit():
    assert "an" in hurt(Fight(WFRP).do("set anka place=6; a m1 with bomb 12"))
    assert "ka" in hurt(
        Fight(DH).do("set kade place=9; a s1 with grenade 12 noreact dmg=6,6,6,6,6,6")
    )


def test_except_is_refused_with_no_places():
    Fight(WFRP).do("distance off").refuses("a m1 with bomb except=m2", "With no places")


@pytest.mark.parametrize(
    ("dice", "says"),
    [
        ("direction=1 distance=2,2", "4 yd beyond Mook 1, and catches Mook 3 and Mook 2"),
        ("direction=1 distance=9,9", "4 yd beyond Mook 1"),
        ("direction=3 distance=2,2", "4 yd to one side of Mook 1, and catches nobody"),
        ("direction=9", "at the feet of Anka, and catches Anka and Bo"),
        ("direction=10", "at the feet of Mook 1, and catches Mook 1 and Mook 2"),
    ],
)
def test_a_bomb_that_misses_scatters_by_half_the_throw_at_most(dice, says):
    Fight(WFRP).do(f"a m1 with bomb 95 {dice}").says(says)


def test_those_whom_a_stray_blast_catches_are_offered():
    fight = Fight(DH).do("a s1 with grenade 85 direction=1 distance=5")
    [offer] = (e.offer for e in fight.tracker.history.steps[-1].events if getattr(e, "offer", ""))
    assert offer == "attack s2 by ka with Grenade caught"
    assert hurt(fight.do(f"{offer} dmg=6,6")) == ["s2"]


def test_a_stray_bomb_hits_with_no_test():
    assert hurt(Fight(WFRP).do("a anka,bo by anka with bomb caught")) == ["an", "bo"]


def test_a_blast_is_dodged_only_from_near_its_edge():
    fight = Fight(DH).do("a s1 with grenade 12 dmg=6,6,6,6")
    fight.has("scav1", reaction=True).has("scav2", reaction=False)


def test_a_flame_takes_all_along_its_range():
    assert hurt(Fight(DH).do("a s1 with flamer def=99,99 dmg=5,5")) == ["s1", "s2"]


def test_breath_takes_those_on_the_way_and_near_its_end():
    fight = Fight(WFRP).do("set m3 trait=Breath:9:Cold; adv m3 +2; set bo place=-4")
    assert hurt(fight.do("a anka by m3 with breath 1 def=99,99,99")) == ["an", "m1", "m2"]


def test_a_spells_area_is_a_diameter_and_grows_when_overcast():
    fight = Fight(WFRP).do("set anka spell=Hail:0:damage=9:range=wp:area=wpb")
    assert hurt(fight.do("cast hail at m1 51")) == ["m1"]
    assert hurt(fight.do("undo; cast hail at m1 31 area=1")) == ["m1", "m2", "m3"]
    assert hurt(fight.do("fix 51")) == ["m1"]


def test_a_miracles_area_is_a_radius_about_its_priest_whom_it_does_not_harm():
    fight = Fight(WFRP).do("set anka prayer=Roar:miracle:you:damage=9:area=8; set bo place=-9")
    assert hurt(fight.do("pray roar 51")) == ["m1"]


def test_a_power_takes_all_within_its_radius():
    fight = Fight(DH).do("set kade power=Burst:5:damage=9:range=30:area=4")
    assert hurt(fight.do("manifest burst at s1 dice=5,5")) == ["s1", "s2"]


def test_out_of_range_a_spell_warns_and_offers_the_overcast_that_would_reach():
    fight = Fight(WFRP).do("set anka spell=Dart:0:missile0:range=wpb; cast dart at m3 11")
    fight.says("12 yd from Mook 3, and Dart reaches 4").says("fix range=2")
    assert hurt(fight) == ["m3"]


def test_a_blessing_reaches_six_yards():
    fight = Fight(WFRP).do("set anka prayer=Luck:ws+10:rounds6; set bo place=7")
    fight.do("pray luck at bo 31").says("Luck reaches 6").says("fix range=1")


def test_the_bar_leaves_out_a_spell_that_does_not_reach():
    fight = Fight(WFRP).do("set anka spell=Dart:0:missile0:range=10")
    scene = fight.tracker.scene
    near, far = (
        [c.label for c in view_of(scene).turn(scene, scene["an"], scene[m])] for m in ("m1", "m3")
    )
    assert "Dart" in near
    assert "Dart" not in far


def test_a_caster_goes_to_one_whom_they_touch():
    fight = Fight(WFRP).do("set anka spell=Mend:0:touch:heal=2; set bo place=9; cast mend at bo 31")
    fight.has("anka", place=9)


def test_a_spell_of_the_heavens_arcs_to_those_within_two_yards():
    fight = Fight(WFRP).do("set anka spell=Bolt:0:missile4:lore=heavens; cast bolt at m2 31")
    assert hurt(fight) == ["m2", "m3"]
