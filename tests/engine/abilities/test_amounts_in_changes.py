"""Changes that take an amount, such as `damage+felb`, and Damage that ignores Toughness."""

import json

import pytest
from helpers import A_CORE_FIGHT, A_FIREFIGHT, Fight

HIT = "a m1 23 61"


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT).do("set anka fel=30 pray=60 skill.Language(Magick)=55")


def changes_on(fight, name):
    return [change for each in fight[name].effects for change in each.changes]


def test_a_prayer_that_adds_an_amount_to_damage_blesses(fight):
    fight.do("set anka prayer=Zeal:miracle:damage+felb:rounds6; pray zeal 55").has(
        "anka", wounds=20
    )
    fight.do(HIT).last(damage=17)


def test_a_spells_amount_is_its_casters_and_is_rolled_once_for_all(fight):
    fight.do("set anka wp=50 spell=Sap:0:ws-wpb-1d10:targets2; cast sap at m1,m2 51 extra=4")
    assert changes_on(fight, "mook1") == changes_on(fight, "mook2") == [("ws", -9)]


def test_a_powers_change_takes_an_amount():
    fight = Fight(A_FIREFIGHT).do("set sibyl psy=1 power=Shell:1:you:sustained:ap+wpb")
    assert changes_on(fight.do("manifest shell by sibyl 5"), "sibyl") == [("ap", 4)]


def test_a_number_that_is_not_known_is_asked_for_before_the_roll(fight):
    fight.do("set anka spell=Wit:0:sl+intb").refuses("cast wit", "Int")


@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("effect anka Rage damage+sb for 3", ("damage", 4)),
        ("effect anka ws+wpb+1d10 for 3 extra=6", ("ws", 9)),
        ("effect anka ws+wpb+1d10 extra=6; fix extra=2", ("ws", 5)),
        ("injury anka Sprain ag-2xtb for 3 days", ("ag", -6)),
        ("suffer anka Dazed tests-t/2 for 2 rounds", ("tests", -15)),
    ],
)
def test_an_effects_amount_is_worked_out_once_from_its_holder(fight, line, change):
    assert changes_on(fight.do(f"{line}; set anka s=90 t=90 wp=90"), "anka") == [change]


def test_a_change_on_one_attack_takes_an_amount(fight):
    fight.do(f"{HIT} damage+felb").last(damage=17)


def test_a_defined_ability_follows_its_holders_printed_score(fight):
    fight.do(f"define Zealous damage+felb; set anka trait=Zealous:2; {HIT}").last(damage=20)
    fight.refuses("define Wild damage+1d10", "no dice")


def test_amounts_are_kept_in_a_save():
    lines = "set anka fel=30 pray=60 prayer=Zeal:damage+felb; define Zealous damage+felb"
    fight = Fight(f"{A_CORE_FIGHT}; {lines}", save="zeal").reopened()
    assert fight["anka"].profile.spells[0].changes == (("damage", "+felb"),)
    assert fight.encounter.defined == {"Zealous": (("damage", "+felb"),)}


def test_a_step_stored_when_a_plus_gave_a_tag_keeps_its_meaning_through_a_mend():
    typed = "set anka prayer=Smite:damage=felb+3:heal=1d10:damage+2"
    fight = Fight(f"{A_CORE_FIGHT}; {typed}", save="old")
    spells, path = fight["anka"].profile.spells, fight.tracker.journal.path
    fight.tracker.journal.close()
    *before, last = path.read_text(encoding="utf-8").splitlines()
    step = json.loads(last.replace("damage=", "damage+").replace("heal=", "heal+"))
    del step["action"]["changes_take_amounts"]
    path.write_text("\n".join([*before, json.dumps(step), ""]), encoding="utf-8")
    fight = Fight("fix step=2 ws=46", save="old")
    assert fight["anka"].profile.spells == spells
    assert fight.do("fix step=5 fel=30")["anka"].profile.spells == spells


@pytest.mark.parametrize(("tags", "lost"), [("", 3), (":noap", 5), (":notb", 6), (":noap:notb", 8)])
def test_a_spell_may_ignore_toughness(fight, tags, lost):
    fight.do(f"set m1 ap=2; set anka spell=Rot:0:damage5{tags}; cast rot at m1 21")
    fight.last(wounds_lost=lost)


def test_a_power_and_a_row_may_ignore_toughness(fight):
    fight.do("set m1 ap=2; suffer m1 Jolt damage=7 notb").has("mook1", wounds=15)
    psyker = "set sibyl psy=1 power=Dart:1:damage=7:notb; manifest dart by sibyl at s1 5"
    Fight(A_FIREFIGHT).do(psyker).has("scav1", wounds=13)
