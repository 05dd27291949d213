"""Every way to attack meets the same rules: Surprised, Champion, extra effort, aiming and Fear."""

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.model import events

CAST = (
    "add Anka pc ws=40 bs=40 s=30 t=30 wp=30 i=50 w=20 ap=0 skill.Language (Magick)=60"
    " weapon=Sword:7 weapon=Bow:7:ranged trait=Breath:5 trait=Chill Grasp"
    " spell=Jolt:0:touch:damage1;"
    " add Orc x2 ws=30 s=30 t=30 ag=30 i=10 w=30 ap=0 weapon=Club:6; start"
)
# Those that cost 2 Advantage are given it first, so that every way starts its roll with none.
WAYS = {
    "sword": "attack orc1 with sword {0} {1}",
    "shot": "attack orc1 with bow {0} {1}",
    "breath": "adv anka +2; attack orc1 with breath {0} {1}",
    "touch": "cast jolt at orc1 31 touch={0},{1}",
    "grapple": "grapple orc1 {0} {1}",
    "chill grasp": "adv anka +2; use anka chill grasp on orc1 {0} {1}",
}
every_way = pytest.mark.parametrize("way", WAYS)


def fight_after(setup="", rules="core"):
    return Fight(f"rules {rules}; {CAST}; {setup}".rstrip("; "))


def attack(fight, way, roll=12, defence=""):
    return fight.do(WAYS[way].format(roll, defence).rstrip(", "))


def win(fight, way):
    """A shot is opposed only at close quarters, so it has no defence die."""
    return attack(fight, way, 12, "" if way == "shot" else 61)


def rolls_by_anka(fight):
    """Her Tests in the last step. The attack's is the last of them."""
    step, anka = fight.tracker.history.steps[-1], fight["anka"].handle
    return [each for each in step.events if isinstance(each, events.Tested) and each.who == anka]


@every_way
def test_a_win_earns_one_advantage_and_takes_the_defenders(way):
    fight = win(fight_after("adv orc1 +1"), way)
    fight.has("anka", advantage=1).has("orc1", advantage=0)


@every_way
def test_attacking_the_surprised_ends_it_and_earns_one_more_advantage(way):
    fight = attack(fight_after("orc1 surprised"), way)
    assert "surprised" not in fight["orc1"].conditions
    assert rolls_by_anka(fight)[-1].target == (40 if way in ("shot", "breath") else 60)
    fight.has("anka", advantage=2)


@pytest.mark.parametrize("way", ["sword", "touch", "grapple", "chill grasp"])
def test_in_the_starter_set_only_the_first_melee_attack_on_the_surprised_has_the_bonus(way):
    fight = attack(fight_after("orc1 surprised", "starter"), way, 98)
    assert rolls_by_anka(fight)[-1].target == 60
    fight.do("attack orc1 with sword 98").last(target=40)


@every_way
def test_a_champion_who_wins_with_melee_strikes_back(way):
    # Engaged, the Orc can parry a shot too. Breath can only be dodged.
    fight = attack(fight_after("set orc1 trait=Champion; engage anka orc1"), way, 61, 12)
    club_and_net_sl_less_tb = 6 + 4 - 3
    fight.has("anka", wounds=20 if way == "breath" else 20 - club_and_net_sl_less_tb)
    fight.has("orc1", wounds=30, advantage=1)


EFFORT = "option advantage group; adv anka +2; spend anka effort"


@pytest.mark.parametrize("way", [each for each in WAYS if each != "touch"])
def test_extra_effort_helps_one_attack_which_earns_nothing(way):
    fight = win(fight_after(EFFORT), way)
    assert rolls_by_anka(fight)[-1].target == 50
    assert not fight.encounter.pools.get("allies")
    fight.do("test anka ws 50").last(target=40)


def test_extra_effort_goes_on_the_casting_and_not_on_the_touch_as_well():
    fight = win(fight_after(EFFORT), "touch")
    assert [each.target for each in rolls_by_anka(fight)] == [70, 40]
    assert fight.encounter.pools["allies"] == 1


@every_way
def test_a_defence_uses_up_the_defenders_extra_effort(way):
    setup = "option advantage group; adv orc1 +2; spend orc1 effort; engage anka orc1"
    fight = attack(fight_after(setup), way, 61, 12)
    fight.do("test orc1 t 50").last(target=30)


@every_way
def test_aiming_helps_only_at_range_and_any_attack_uses_it_up(way):
    fight = win(fight_after("aim anka"), way)
    assert rolls_by_anka(fight)[-1].target == (60 if way in ("shot", "breath") else 40)
    fight.do("set anka adv=0; attack orc2 with bow 98").last(target=40)


@every_way
def test_fear_costs_one_sl_against_its_source(way):
    fight = win(fight_after("fear anka 1 from orc1"), way)
    assert rolls_by_anka(fight)[-1].sl == 4 - 1 - 1


@every_way
def test_fear_costs_nothing_against_another(way):
    fight = win(fight_after("fear anka 1 from orc2"), way)
    assert rolls_by_anka(fight)[-1].sl == 4 - 1


def test_breath_suffers_for_fear_of_anyone_it_catches():
    fight = fight_after("fear anka 1 from orc2; adv anka +2")
    fight.do("attack orc1,orc2 with breath 12 def=61,61").last(sl=2)


def test_breath_earns_for_the_surprised_once_however_many_it_catches():
    fight = fight_after("orc1,orc2 surprised; adv anka +2; attack orc1,orc2 with breath 12")
    fight.has("anka", advantage=2).has("orc1", conditions={}).has("orc2", conditions={})


@pytest.mark.parametrize("way", ["breath", "touch", "chill grasp"])
@pytest.mark.parametrize("dice", [(11, 99), (99, 11)])
def test_a_double_is_no_critical_or_fumble_for_breath_or_magic(way, dice):
    fight = attack(fight_after(), way, *dice)
    assert fight["anka"].critical_wounds == fight["orc1"].critical_wounds == 0
    assert "fumble" not in fight.log.lower()


def test_a_caster_felled_by_a_champion_touches_nobody_else():
    fight = fight_after(
        "set anka spell=Zap:0:touch:damage1:targets2 wounds=1; set orc1 trait=Champion"
    )
    fight.do("set anka minion; cast zap at orc1,orc2 31 touch=61,12")
    fight.has("anka", status="dead").has("orc2", wounds=30)


def test_a_breath_ends_surprise_as_any_attack_does():
    fight = Fight(f"{A_CORE_FIGHT}; set anka bs=40 adv=2 trait=Breath:3:cold; m1 surprised")
    fight.do("a m1 with breath 95").has("mook1", conditions={})
