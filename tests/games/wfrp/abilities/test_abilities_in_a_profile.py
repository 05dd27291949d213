"""What abilities do to a combatant's own numbers, and which of them are applied."""

import pytest
from helpers import A_CORE_FIGHT, Fight


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


def test_each_ability_has_an_honest_state(fight):
    fight.do('set m1 trait=night-vision trait=VENOM trait=Big trait=Etiquette trait="Third Eye"')
    known = {"night-vision": "reminder", "venom": "applied", "big": "included"}
    fight.has("mook1", abilities=known | {"etiquette": "noncombat", "third eye": "unknown"})


def test_totals_are_raised_only_by_set_and_only_once(fight):
    fight.do("add Brute s=40 t=40 ag=30 trait=Big; set brute trait=Big; set m1 trait=Big")
    assert [fight[each].profile.characteristics["s"] for each in ("brute", "mook1")] == [40, 40]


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


def test_combat_reflexes_count_only_for_the_order():
    fight = Fight(
        "rules core; option decay off;"
        " add Anka pc ws=52 bs=45 s=40 t=35 i=50 ag=30 w=30 weapon=Axe:8;"
        " add Mook ws=25 t=30 i=20 ag=20 w=30 ap=2 weapon=Club:7; start"
    )
    fight.do("set mook trait=Combat Reflexes:4; test mook i 10").last(target=20)
    assert fight.order == ["Mook", "Anka"]
