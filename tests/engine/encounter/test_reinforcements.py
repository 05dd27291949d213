"""Combatants who are due in a later round."""

import pytest
from helpers import Fight

from wfrp_tracker.engine.combat.combatant_state import arriving_in_round
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.session.library import Library
from wfrp_tracker.views.players import players_view

CAST = "add Anka pc i=50 ag=30 w=9; add Mook i=20 ag=20 w=9; add Lurker x2 i=60 ag=60 w=9 arrives=2"


def seen(fight):
    return repr(players_view(fight.tracker.history))


def test_they_are_unseen_and_have_no_turn_until_their_round_starts():
    fight = Fight(f"rules core; {CAST} trait=Fear:1; start; foes -1").has(active="Anka")
    assert "Lurker" not in seen(fight)
    fight.has("lurker1", status="out", arrives=2, wounds=9)
    fight.do("round").says("causes Fear 1").has(active="Lurker 1")
    assert "Lurker 2" in seen(fight)
    fight.do("undo").has("lurker1", status="out")


def test_they_roll_initiative_as_they_come():
    fight = Fight(f"rules dh; {CAST.replace(' i=', ' t=')}; start").has("lurker1", initiative=None)
    assert all(each["initiative"] for each in fight.do("round").state["combatants"])


@pytest.mark.parametrize("line", ["back l1", "reveal l1", "set l1 arrives=1", "unset l1 arrives"])
def test_one_can_be_brought_in_early(line):
    fight = Fight(f"{CAST}; start; {line}").has("lurker1", status="in", arrives=None)
    assert ("Lurker" in seen(fight), "Lurker 2" in seen(fight)) == (True, False)


def test_one_that_is_secret_anyway_stays_so_and_the_library_keeps_no_other_secret():
    fight = Fight(f"{CAST}; add Spy arrives=2 secret; keep l1; start; round")
    assert (fight["spy"].secret, fight["spy"].status) == (True, "in")
    assert not Library().profile("wfrp", "lurker").secret


def test_one_who_has_fought_cannot_be_due():
    Fight(f"{CAST}; start").refuses("set anka arrives=3", "in the fight already")


@pytest.mark.parametrize(
    "line", ["kill foes", "reveal foes", "set foes secret=no", "remove foes", "back foes"]
)
def test_a_side_does_not_take_in_those_still_to_come(line):
    fight = Fight(f"{CAST}; add Spy secret; start; out spy; {line}")
    fight.has("lurker1", status="out", arrives=2)
    assert "Lurker" not in seen(fight)


def test_a_plural_means_the_copies_that_are_here_if_there_are_any():
    fight = Fight(f"{CAST}; add Mook arrives=2; start; kill mooks; back lurkers")
    fight.has("mook2", status="out", arrives=2).has("lurker2", status="in")


@pytest.mark.parametrize(
    ("lines", "appears"),
    [
        ("add Troll arrives=2; set troll secret", False),
        ("add Troll secret; set troll arrives=2", False),
        ("add Troll arrives=3 secret; set troll arrives=2", False),
        ("add Troll arrives=2 secret; set troll secret=no", True),
        ("add Troll arrives=2; set troll secret=no", True),
        ("add Troll arrives=2; kill troll", False),
        ("add Troll arrives=2; remove troll", False),
    ],
)
def test_being_due_is_apart_from_being_secret(lines, appears):
    fight = Fight(f"{CAST}; {lines}; start")
    assert "Troll" not in seen(fight)
    assert ("Troll" in seen(fight.do("round"))) == appears


def test_one_that_an_earlier_release_saved_as_secret_for_being_due_is_not_so_on_arriving():
    saved = Combatant("tr", "Troll", Profile("Troll", "wfrp"), secret=True, arrives=2)
    assert not arriving_in_round(saved, 0).secret
    assert arriving_in_round(saved.but(marks={"stays secret": 1}), 0).secret
