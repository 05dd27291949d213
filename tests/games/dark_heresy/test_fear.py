"""Fear and Shock."""

import pytest
from helpers import A_FIREFIGHT, Fight, keep_table


@pytest.fixture
def fight():
    return Fight(f"{A_FIREFIGHT}; option injury full")


def test_fear_rolls_for_shock_at_ten_a_degree_of_failure():
    keep_table(
        "dh",
        "shock",
        "roll,name,tags\n1-80,Startled,half:rounds1\n81-170,Routed,flees:untilwp:insanity1d5\n171+,Broken,unconscious\n",
    )
    fight = Fight(A_FIREFIGHT).do("fear kade 3 48 shock=52 extra=3").last(target=13).says("Routed")
    fight.has("kade", counters={"insanity": 3}).do("roll kade shock 33")
    assert not fight["kade"].effects
    fight.do("fear sib 4 99 shock=95").has("sibyl", conditions={"unconscious": 1})


def test_with_no_table_shock_shows_its_total_and_out_of_a_fight_there_is_none(fight):
    fight.do("fear kade 3 48 shock=52").says("82")
    assert "shock" not in fight.do("end fight; fear kade 3 48").log.lower()
