"""The headlines that sum a step up."""

import pytest
from helpers import A_CORE_FIGHT, Fight

from wfrp_tracker.views.headlines import headlines


@pytest.fixture
def fight():
    return Fight(A_CORE_FIGHT)


def test_a_test_that_a_blow_sets_off_has_a_headline(fight):
    fight.do("set anka trait=Iron Jaw; set m1 bs=20 adv=3 trait=Vomit")
    fight.do("a anka by m1 with vomit 15 def=90 ironjaw=22")
    told = headlines(fight.encounter, fight.tracker.history.steps[-1].events)
    assert "Anka passes Endurance, +2 SL" in [each.sentence for each in told]
