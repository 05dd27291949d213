"""Qualities, talents and traits that change an attack."""

import pytest
from helpers import A_CORE_FIGHT, Fight


@pytest.fixture
def fight():
    return Fight(
        "rules core; option decay off;"
        " add Anka pc ws=52 bs=45 s=40 t=35 i=50 ag=30 w=30 weapon=Axe:8;"
        " add Mook ws=25 t=30 i=20 ag=20 w=30 ap=2 weapon=Club:7; start"
    )


# With a plain Axe, 46 against 31 is a net 2 SL: Damage 10, and 5 Wounds.
@pytest.mark.parametrize(
    ("anka", "mook", "words", "last"),
    [
        ("weapon=Axe:8:ranged:accurate", "", "46", {"target": 55}),
        ("weapon=Axe:8:damaging", "", "46 31", {"damage": 14}),
        ("weapon=Axe:8:damaging", "", "40 31", {"damage": 18}),
        ("weapon=Axe:8:damaging", "", "41 31", {"damage": 10}),
        ("weapon=Axe:8:impact", "", "46 31", {"damage": 16}),
        ("weapon=Axe:8:impact:tiring", "", "46 31", {"damage": 10}),
        ("weapon=Axe:8:impact:tiring", "", "charge 46 31", {"damage": 17}),
        ("weapon=Axe:4:undamaging:impact", "", "46 31", {"damage": 6, "wounds_lost": 0}),
        ("weapon=Axe:8:precise", "", "46 31", {"sl": 2}),
        ("weapon=Axe:8:precise", "", "56 31", {"sl": 0, "success": False}),
        ("weapon=Axe:8:imprecise", "", "51 51", {"sl": -1, "success": True}),
        ("weapon=Axe:8:fast", "ag=10", "46 31", {"defence_target": 15}),
        ("weapon=Axe:8:fast", "weapon=Club:7:fast", "46 31", {"defence_target": 25}),
        ("weapon=Axe:8:slow", "", "dodge 46 31", {"net_sl": 1}),
        ("weapon=Axe:8:penetrating", "", "46 31", {"wounds_lost": 6}),
        ("trait=Strike Mighty Blow:2", "", "46 31", {"damage": 12}),
        ("trait=Accurate Shot:2 weapon=Axe:8:ranged", "", "41", {"damage": 10}),
        ("ws=52", "weapon=Dagger:4:defensive", "46 31", {"net_sl": 1}),
        ("ws=52", "weapon=Shield:4:shield2", "46 31", {"wounds_lost": 3}),
        ("ws=52", "weapon=Shield:4:shield2", "dodge 46 31", {"wounds_lost": 5}),
        ("ws=52", "trait=Robust:2", "46 31", {"wounds_lost": 3}),
        ("ws=52", "trait=Robust:9", "46 31", {"wounds_lost": 1}),
        ("ws=52", "trait=Ward:9", "46 31 ward=8", {"wounds_lost": 5}),
        ("weapon=Axe:8:ranged", "trait=Swarm", "46", {"target": 85}),
        (
            "weapon=Axe:8:polearm skill.Melee (Polearm)=60 skill.Melee (Basic)=70",
            "",
            "46 31",
            {"target": 60},
        ),
    ],
)
def test_a_quality_changes_the_exchange(fight, anka, mook, words, last):
    fight.do(f"set anka {anka}; set mook m=4 {mook}; attack mook {words}").last(**last)


def test_impale_makes_a_critical_of_a_ten(fight):
    fight.do("set anka weapon=Axe:8:impale; a mook 50 31 loc=50").has(
        "mook", critical_wounds=1, wounds=26
    )


def test_dangerous_fumbles_on_a_nine(fight):
    fight.do("set anka weapon=Axe:8:dangerous; a mook 69 10").says("Anka fumbles")


def test_hack_takes_armour_off_afterwards(fight):
    fight.do("set anka weapon=Axe:8:hack; a mook 46 31").last(wounds_lost=5)
    assert fight.state["combatants"][1]["armour"]["body"] == 1
    assert fight["mook"].profile.armour["body"] == 2


def test_entangle_and_venom_give_their_conditions(fight):
    fight.do("set anka weapon=Axe:8:entangle trait=Venom; a mook 46 31")
    fight.has("mook", conditions={"poisoned": 1, "entangled": 1})
    assert fight["mook"].held_by == "an"


def test_a_champion_deals_damage_on_winning_a_parry(fight):
    fight.do("set mook trait=Champion; a mook 71 12").has("anka", wounds=30 - (7 + 3 - 3))


def test_a_ward_cancels_a_blow_with_its_critical(fight):
    fight.do("set mook trait=Ward:9; a mook 44 31 ward=9").has("mook", wounds=30, critical_wounds=0)


def test_the_trait_fast_is_no_harder_to_parry_but_the_quality_is():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set m1 trait=Fast; a anka by m1 parry 91 21").last(defence_target=50)
    fight.do("undo; set m1 weapon=Club:7:fast; a anka by m1 parry 91 21").last(defence_target=40)


def test_the_bestial_only_dodge():
    fight = Fight(A_CORE_FIGHT)
    fight.do("set m1 ws=60 trait=Bestial; a m1 91 91").last(defence_target=30)
