"""Weapons: the skill that each is used with, how it is made, and which is in hand."""

import pytest
from helpers import A_CORE_FIGHT, Fight
from setups import GOBLINS_AND_A_TROLL, LANCER, duel


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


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


def test_defensive_counts_for_each_hand_once_the_hands_are_known(fight):
    fight.do("set anka weapon=Sword:8:defensive weapon=Buckler:5:defensive")
    fight.do("a anka by m1 parry 41 41").last(net_sl=3)
    fight.do("undo; wield anka sword and buckler; a anka by m1 parry 41 41").last(net_sl=4)


def test_an_attack_that_is_no_charge_takes_another_weapon_than_a_lance():
    fight = Fight(f"{GOBLINS_AND_A_TROLL}; start")
    fight.do(f"{LANCER}; a g1 charge 23 61").says("Lance").do("a g2 23 61").says("Sword")
