"""Corners of the rules that are easy to get wrong."""

import pytest
from helpers import A_CORE_FIGHT, Fight

MAGE = "set anka skill.Language(Magick)=55 pray=60 fel=30"
SHOOT_OUT = (
    "rules dh; add Sable pc bs=60 t=30 ag=40 w=12 init=20 weapon=Carbine:1d10+3:range60:auto6;"
    " add Guard t=30 ag=30 w=80 init=1 {}; start"
)


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


def duel(own, foe=""):
    return Fight(
        f"rules core; add Wenna pc ws=40 bs=35 s=30 t=30 i=50 ag=20 wp=40 w=12 {own};"
        f" add Thug ws=30 s=30 t=30 i=20 ag=20 wp=30 w=40 weapon=Club:7 {foe}; start"
    )


@pytest.mark.parametrize(
    ("skills", "weapon", "target"),
    [
        ("Melee(Basic)=45 Melee(Cavalry)=60", "Sword:7", 45),
        ("Melee=45 Melee(Cavalry)=60", "Sword:7", 45),
        ("Melee(Cavalry)=60", "Sword:7", 40),
        ("Melee(Polearm)=60", "Sword:7", 40),
        ("Melee(Cavalry)=60", "Weapon:7", 40),
        ("Melee(Polearm)=50 Melee(Cavalry)=60", "Weapon:7", 50),
        ("Melee(Two-Handed)=60", "Axe:7", 60),
        ("Ranged(Blackpowder)=60", "Longbow:7:ranged", 35),
        ("Ranged(Throwing)=60", "Spear:7:ranged", 60),
        ("Melee(Basic)=45 Melee(Fencing)=60", "Rapier:7", 60),
        ("Ranged(Bow)=45 Ranged(Blackpowder)=60", "Longbow:7:ranged", 45),
        ("Melee(Basic)=45 Melee(Parry)=60", "Buckler:4:basic:defensive", 60),
        ("Melee(Polearm)=45 Melee(Parry)=60", "Staff:7:polearm:defensive", 45),
        ("Ranged(Engineering)=60", "Handgun:9:blackpowder", 60),
        ("Ranged(Engineering)=60", "Bomb:9:explosives", 60),
        ("Ranged(Blackpowder)=60", "Repeater:9:engineering", 60),
        ("Ranged(Blackpowder)=60 Ranged(Engineering)=45", "Repeater:9:engineering", 45),
    ],
)
def test_a_weapon_is_used_with_the_skill_that_serves_for_it(skills, weapon, target):
    own = " ".join(f"skill.{each}" for each in skills.split())
    fight = duel(f"{own} weapon={weapon}").do("a thug unopposed 81").last(target=target)
    assert "without the skill" not in fight.log


@pytest.mark.parametrize(
    ("skill", "group", "damage"),
    [("Engineering", "blackpowder", 18), ("Blackpowder", "engineering", 13)],
)
def test_only_engineering_keeps_the_qualities_of_the_other_guns(skill, group, damage):
    duel(f"skill.Ranged({skill})=60 weapon=Gun:9:{group}").do("a thug 29").last(damage=damage)


def test_a_defensive_weapon_in_the_other_hand_parries_with_parry():
    skills = "skill.Melee(Basic)=45 skill.Melee(Parry)=60"
    fight = duel(f"{skills} weapon=Sword:7:basic weapon=Buckler:4:basic:defensive")
    fight.do("wield wenna sword and buckler; a wenna by thug parry 21 41").last(defence_target=60)


@pytest.mark.parametrize(("group", "unnamed"), [("Basic", ["fumble, 40"]), ("Flail", [])])
def test_a_flail_is_dangerous_without_its_skill(group, unnamed):
    fight = duel(f"skill.Melee({group})=55 weapon=Flail:8:flail")
    fight.do("a thug parry 69 21 fumble=40").has("wenna", unnamed=unnamed)


@pytest.mark.parametrize(("how", "criticals"), [("", 0), ("charge", 1)])
def test_a_lance_impales_only_on_a_charge(how, criticals):
    fight = duel("weapon=Lance:SB+6:impale").do(f"a thug with lance {how} parry 20 41")
    fight.has("thug", critical_wounds=criticals)


@pytest.mark.parametrize(("quality", "sl"), [("practical", -2), ("unreliable", -4)])
def test_how_a_weapon_is_made_counts_on_a_failed_reload(quality, sl):
    fight = duel(f"weapon=Crossbow:9:ranged:reload2:{quality}")
    fight.do("a thug 81; round; reload wenna 61").last(success=False, sl=sl)


def test_how_a_weapon_is_made_counts_on_a_failed_trick():
    fight = duel("weapon=Sword:7:practical talent=Disarm").do("use wenna disarm on thug 61 21")
    fight.says("+1 Practical")


def test_a_hacked_shield_gives_less_armour():
    fight = duel("weapon=Axe:8:hack", "weapon=Pavise:SB+3:shield3")
    fight.do("a thug parry 23 31").last(wounds_lost=4)
    fight.do("set wenna adv=0; a thug parry 23 31").last(wounds_lost=5)


@pytest.mark.parametrize(
    ("own", "theirs", "target"),
    [
        ("small", "average", 45),
        ("small", "large", 55),
        ("tiny", "small", 35),
        ("small", "small", 25),
    ],
)
def test_a_smaller_shooter_has_a_bonus_but_not_two(own, theirs, target):
    fight = duel(f"size={own} weapon=Bow:7:ranged", f"size={theirs}")
    fight.do("a thug 95").last(target=target)


def test_one_who_fails_cool_does_not_charge_what_they_fear_in_that_round(fight):
    fight.do("fear anka 1 from m1; a m1 charge cool=90").has("anka", engaged=[], advantage=0)
    fight.do("a m1 charge").says("too afraid").has("mook1", wounds=20)
    fight.do("fix step=6 cool=12").has("anka", engaged=["Mook 1"])


def test_the_afraid_of_a_mob_stay_out_of_the_melee(fight):
    fight.do("fear m1 1 from anka; a anka by m1,m2 charge cool=90").has("anka", engaged=["Mook 2"])


@pytest.mark.parametrize(
    ("profile", "wounds"),
    [
        ("s=30 t=40 wp=30 talent=Hardy:3", 26),
        ("s=30 t=40 wp=30 size=large trait=Hardy", 36),
        ("s=50 t=40 trait=Construct", 18),
        ("s=30 t=40 wp=30 trait=Swarm", 70),
        ("s=30 t=40 wp=30 w=15 talent=Hardy:3", 15),
    ],
)
def test_wounds_that_are_worked_out_count_abilities(profile, wounds):
    Fight(f"rules core; add Dorn {profile}").has("dorn", max_wounds=wounds)


@pytest.mark.parametrize(
    ("skill", "target"), [("(Hysh)", 48), ("(Light)", 48), ("", 48), ("(Ulgu)", 35)]
)
def test_a_spell_is_channelled_with_its_own_wind(fight, skill, target):
    skills = f"skill.Channelling{skill}=48 skill.Channelling(Dhar)=70"
    fight.do(f"set anka {skills} lore=light spell=Gleam:5; channel gleam 31").last(target=target)


@pytest.mark.parametrize(("roll", "miscast"), [(66, "minor"), (67, None)])
def test_a_witchs_ingredient_stops_only_the_miscast_of_her_lore(fight, roll, miscast):
    fight.do(f"{MAGE} lore=witchcraft spell=Blight:1:missile1")
    fight.do(f"cast blight at m1 {roll} ingredient").last(miscast=miscast)


def test_a_blessing_by_touch_may_be_given_range_and_then_needs_no_touch(fight):
    fight.do(f"{MAGE} prayer=Mend:heal1:touch prayer=Smite:miracle:touch; m1 -5")
    fight.do("pray mend at m1 35 range=1").has("mook1", wounds=16, engaged=[])
    fight.refuses("pray smite at m1 35 range=1", "no range")


@pytest.mark.parametrize(
    ("armour", "pierced", "by_metal"),
    [("trait=Armour:3", 11, 2), ("ap=3", 9, 8), ("ap=3 trait=Armour:1", 10, 6)],
)
def test_penetrating_and_the_lores_agree_on_what_is_metal(armour, pierced, by_metal):
    own = "weapon=Pick:11:penetrating skill.Language(Magick)=55 lore=metal spell=Dart:0:damage5"
    duel(own, armour).do("a thug unopposed 12").last(wounds_lost=pierced)
    duel(own, armour).do("cast dart at thug 21").last(wounds_lost=by_metal)


def test_corrosive_blood_answers_wounds_that_are_typed_but_not_bleeding(fight):
    fight.do("set m1 trait=Corrosive Blood; engage anka m1; m1 -2").says("Corrosive Blood")
    assert "Corrosive" not in fight.do("m1 bleeding; round").log


@pytest.mark.parametrize(
    ("armour", "points"),
    [
        ("armour=Coat:3:all armour=Plate:5:body", 5),
        ("ap=4 armour=Coat:3:all", 4),
        ("trait=Natural Armour:3", 3),
        ("trait=Machine:4", 4),
        ("ap=3 trait=Natural Armour:3", 3),
        ("ap=2 trait=Natural Armour:2 armour=Coat:3:all", 5),
        ("trait=Machine:4 trait=Natural Armour:2", 4),
    ],
)
def test_in_dark_heresy_the_best_armour_counts_on_top_of_any_hide(armour, points):
    Fight(SHOOT_OUT.format(armour)).do("a guard noreact 25 dmg=9").last(wounds_lost=9 - points)


def test_natural_armour_that_is_added_later_adds_its_points_once():
    fight = Fight(SHOOT_OUT.format("ap=2")).do("set guard trait=Natural Armour:3")
    fight.do("a guard noreact 25 dmg=9").last(wounds_lost=4)


def test_righteous_fury_is_told_with_its_own_hit_of_a_burst():
    fight = Fight(SHOOT_OUT.format("ap=0"))
    fight.do("a guard auto noreact 41 dmg=7,4,10,2 confirm=33 extra=6")
    [told] = [line for line in fight.log.splitlines() if "Fury" in line]
    assert "rolls 33" in told
    assert "confirms Righteous Fury for the 10 on the body. Guard is hurt (body): 10 on d10" in told
