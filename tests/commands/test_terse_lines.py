"""Lines that put the combatant first, with units and small words."""

import pytest
from helpers import Fight

CAST = (
    "rules core; add Mira pc ws=41 t=36 i=52 ag=40 w=13 dodge=44 weapon=Sword:8;"
    " set mira wp=30 talent=Frenzy talent=Feint; add Thug x3 ws=30 t=30 i=20 w=11 weapon=Club:7;"
    " start; mira -4; adv mira +2"
)


@pytest.mark.parametrize(
    ("terse", "command"),
    [
        ("mira adv 0", "adv mira 0"),
        ("mira 2 advantage", "adv mira 2"),
        ("thug 3 dead", "kill t3"),
        ("thug 2 is now gone", "out t2"),
        ("thug 2 flees", "out t2"),
        ("mira dodge 61", "test mira dodge 61"),
        ("mira rolls ag hard 12", "test mira ag hard 12"),
        ("mira stunned x2", "cond mira stunned 2"),
        ("mira -2 wounds", "wounds mira -2"),
        ("t1 7 dmg", "damage t1 7"),
        ("mira regains 2 wounds", "heal mira 2"),
        ("thug 1 is knocked prone", "cond t1 prone"),
        ("mira ws=50", "set mira ws=50"),
        ("mira defend", "defend mira"),
        ("mira frenzy 12", "use mira frenzy 12"),
        ("mira feint t1 12 45", "use mira feint on t1 12 45"),
        ("add bandit x3 40 yards", "add bandit x3 place=40"),
        ("add 2 wolves now", "add wolf x2"),
        ("add Brute with 14 wounds and initiative 25", "add Brute w=14 i=25"),
    ],
)
def test_a_terse_line_does_what_its_command_does(terse, command):
    assert Fight(CAST).do(terse).encounter == Fight(CAST).do(command).encounter


@pytest.mark.parametrize(
    "line",
    [
        "mira kill t1",
        "mira kills t1",
        "mira is not dead",
        "mira won't attack t1",
        "mira rolls 5",
        "mira 5 wounds",
        "mira attack",
    ],
)
def test_a_line_that_might_mean_something_else_is_refused(line):
    Fight(CAST).refuses(line, ".")


def test_a_refusal_names_the_combatant_and_offers_the_likeliest_line():
    Fight(CAST).refuses("mira swings at thug 2", "for Mira. Did you mean “attack t2 by mi”")


def test_a_critical_on_a_plain_leg_rolls_for_the_side():
    Fight(CAST).do("crit t1 leg 66 side=3").has("thug1", unnamed=["leg, 66"]).says("right leg")
