"""The bar's first choice, and the order of the targets."""

from gm import at_the_screen
from helpers import Fight

CAST = (
    "rules core; add Anka pc ws=40 t=30 i=50 ag=30 w=30 weapon=Axe:8;"
    " add Mook x3 ws=30 t=30 i=40 ag=30 w=30 weapon=Club:7;"
    " add Bo pc ws=40 t=30 i=10 ag=30 w=30 weapon=Axe:8; start"
)


async def test_a_mobs_turn_is_one_choice_and_each_players_die():
    fight = Fight(CAST).do("engage anka m1,m2; engage bo m3; next")
    async with at_the_screen(fight) as gm:
        assert "[Mob of 3" in gm.text
        await gm.enter("91", "21", "23", "24")
        step = fight.tracker.history.steps[-1]
        assert [(die.who, die.face) for die in step.dice if die.what == "def"] == [
            ("an", 21),
            ("an", 23),
            ("bo", 24),
        ]


async def test_the_arrows_go_through_enemies_before_friends():
    async with at_the_screen(Fight(CAST).do("next")) as gm:
        await gm.keys("<down>")
        assert "at Bo" in gm.text
