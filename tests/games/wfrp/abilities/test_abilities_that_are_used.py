"""Free attacks and other abilities that a combatant chooses to use."""

import pytest
from helpers import A_CORE_FIGHT, Fight


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


@pytest.mark.parametrize(
    ("setting", "line", "cause"),
    [
        ("set anka trait=Bite:5", "a m1 with bite free", "costs 1 Advantage"),
        ("set anka bs=30 adv=2 trait=Vomit", "a m1 with vomit", "costs 3 Advantage"),
        ("set anka adv=1", "frenzy anka", "does not have Frenzy"),
        ("set anka trait=Hatred:Elves", "hatred anka", "Nobody here"),
        ("set anka trait=Disarm; set m1 size=large", "disarm m1", "too large"),
        ("set anka trait=Dual Wielder", "a m1 dual", "no second weapon"),
        ("set anka adv=1", "a m1,m2 with bow", "one target"),
        (
            "set anka weapon=Gun:9:ranged:blackpowder; a m1 with gun 88",
            "a m1 with gun",
            "destroyed",
        ),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_reason(fight, setting, line, cause):
    fight.do(setting).refuses(line, cause)


def test_the_bar_offers_what_can_be_paid_for_and_an_area_at_every_foe(fight):
    def bar():
        scene = fight.tracker.scene
        return {
            c.label: c for c in fight.tracker.game.view.turn(scene, fight["anka"], fight["mook2"])
        }

    fight.do("set anka bs=40 adv=1 trait=Bite:5 trait=Breath:5:fire")
    assert [label for label in bar() if "Adv" in label or "Breath" in label] == ["Bite (1 Adv)"]
    fight.do("adv anka").do(bar()["Breath at all foes"].filled("12 def=91,91,91"))
    assert all("ablaze" in fight[f"mook{n}"].conditions for n in (1, 2, 3))


def test_a_tail_attack_is_free_and_knocks_the_smaller_down(fight):
    fight.do("set m1 size=large adv=1 trait=Tail Attack:6; a anka by m1 with tail free dodge 12 91")
    assert "prone" in fight["anka"].conditions


def test_a_bite_is_a_weapon_and_a_free_attack_for_one_advantage():
    fight = Fight(
        "rules core; option decay off;"
        " add Anka pc ws=52 bs=45 s=40 t=35 i=50 ag=30 w=30 weapon=Axe:8;"
        " add Mook ws=25 t=30 i=20 ag=20 w=30 ap=2 weapon=Club:7; start"
    )
    fight.do("set anka trait=Bite:6").refuses("a mook with bite free", "costs 1 Advantage")
    fight.do("adv anka; a mook with bite free 46 31").last(target=52, damage=8)
