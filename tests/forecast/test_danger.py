"""The one word for a fight, and the curve of it against the number of a foe."""

import json

import pytest
from helpers import Fight

from wfrp_tracker import cli
from wfrp_tracker.forecast.curve import Curve
from wfrp_tracker.forecast.pool import Forecast
from wfrp_tracker.forecast.simulate import Tally
from wfrp_tracker.model.refusal import Refusal


@pytest.mark.parametrize(
    ("wins", "down", "word"),
    [(95, 25, "easy"), (100, 26, "fair"), (85, 60, "fair"), (99, 61, "hard"), (59, 41, "deadly")],
)
def test_the_word_goes_by_the_chances_to_win_and_to_go_down(wins, down, word):
    assert Tally(100, wins, with_a_pc_down=down).danger == word


def test_vary_runs_from_easy_to_deadly_and_agrees_with_a_plain_forecast(capsys):
    Fight("add knight pc; add goblin x2", save="Ford").tracker.journal.close()
    cli.main(["forecast", "Ford", "--vary", "goblin", "--fights", "40", "--seed", "3", "--json"])
    result = json.loads(capsys.readouterr().out)
    counts, words = ([point[key] for point in result["varied"]] for key in ("count", "danger"))
    assert (counts, words[0], words[-1]) == (sorted({*counts}), "easy", "deadly")
    as_it_is = result["varied"][counts.index(2)]
    assert as_it_is.items() >= {key: result[key] for key in ("party_wins", "margin")}.items()


@pytest.mark.parametrize(("who", "why"), [("knight", "Only a foe"), ("blank", "lacks the numbers")])
def test_only_a_foe_who_can_fight_is_varied(who, why):
    fight = Fight("add knight pc; add goblin; add Blank")
    with pytest.raises(Refusal, match=why):
        Curve(fight.encounter, fight[who], Forecast(fight.encounter, {}, 10))


def test_new_copies_are_unhurt_and_stand_and_hide_as_the_first_does():
    fight = Fight("add knight pc; add goblin x2 secret; distance 30; g1 -3; number goblin 4")
    assert {(each.place, each.secret) for each in (fight["goblin1"], fight["goblin4"])} == {
        (30, True)
    }
    assert fight["goblin4"].lost == 0
    fight.do("kill g1; number g2 1")
    assert [*fight.encounter.combatants] == ["kn", "g1", "g2"]


def test_copies_of_a_reinforcement_arrive_with_it():
    fight = Fight("add knight pc; add goblin; add wolf arrives=2; start; number wolf 3")
    wolves = [each for each in fight.encounter.in_order if each.name.startswith("Wolf")]
    assert [(wolf.arrives, wolf.unseen) for wolf in wolves] == [(2, True)] * 3
    fight.do("round")
    assert sum(each.status == "in" for each in fight.encounter.in_order) == 5


def test_the_fallen_are_not_counted_as_copies():
    fight = Fight(
        "rules core; add knight pc; add goblin x3; start; g1 unconscious; number goblin 1"
    )
    assert [*fight.encounter.combatants] == ["kn", "g1", "g2"]
