"""Plain sentences that stand for commands."""

import pytest
from helpers import Fight

CAST = (
    "add Elsa Brandt pc ws=49 bs=40 s=36 t=43 i=57 ag=33 wp=46 w=15 weapon=Sword:7"
    " weapon=Elf Bow:7:ranged; add Father Udo pc ws=45 s=40 t=51 i=34 ag=25 wp=50 w=18"
    " weapon=Axe:8; add Giant Rat x3 ws=30 t=30 i=20 ag=30 w=9 weapon=Teeth:5; start;"
    " father -6; g3 broken"
)


@pytest.mark.parametrize(
    ("sentence", "command"),
    [
        ("add 3 thugs", "add thug x3"),
        ("add two wolves minion", "add wolf x2 minion"),
        ("add thugs x2", "add thug x2"),
        ("add four watchmen w=9", "add watchman x4 w=9"),
        ("add a troll", "add troll"),
        ("add One Eye", 'add "One Eye"'),
        ('add "3 thugs"', 'add "3 thugs" foe'),
        ("add Ragna Stone, WS 45, dodge 40, Wounds 18", "add Ragna Stone ws=45 dodge=40 w=18"),
        ("add Ragna pc t 51 weapon=Great Axe:8", "add Ragna pc t=51 weapon=Great Axe:8"),
        ("end turn", "next"),
        ("next round", "round"),
        ("rat 2 takes 5 damage", "damage g2 5"),
        ("all the giant rats take six damage", "damage g1-3 6"),
        ("hit udo for 8", "damage father 8"),
        ("udo loses 2 wounds", "father -2"),
        ("udo heals 3", "heal father 3"),
        ("giant rat 1 is on fire", "g1 ablaze"),
        ("stun udo", "father stunned"),
        ("g1,g2 get 2 bleeding", "g1,g2 bleeding 2"),
        ("remove broken from g3", "g3 broken off"),
        ("g3 dies", "kill g3"),
        ("udo +2 advantage", "adv father +2"),
        ("udo charges rat 1 23 41", "attack g1 by father charge 23 41"),
        ("Elsa shoots rat 1 long", "attack g1 by elsa with elf bow long"),
        ("attack g1 with bow", "attack g1 with elf bow"),
        ("test elsa s 30", "test el strength 30"),
        ("party tests cool", "test pcs cool"),
        ("the party tests cool", "test pcs cool"),
        ("the giant rats surrender", "out g1-3"),
        ("udo is bleeding 2", "father bleeding 2"),
        ("end the fight", "end fight"),
        ("pcs test cool hard", "test pcs cool hard"),
        ("engage udo g1-3", "engage father g1,g2,g3"),
    ],
)
def test_a_short_form_does_what_its_command_does(sentence, command):
    assert Fight(CAST).do(sentence).encounter == Fight(CAST).do(command).encounter


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("g2 takes 5", "“WHO takes N wounds”"),
        ("g2 5", "takes 5 damage"),
        ("hit g2 8", "hit WHO for N"),
        ("rat is stunned", "could be"),
        ("udo is not dead", "nearest"),
        ("udo is stunned if he fails", "nearest"),
        ("udo is stunnd", "nearest"),
        ("udo shoots g1", "no ranged weapon"),
        ("st udo", "could be"),
    ],
)
def test_a_sentence_that_may_mean_something_else_is_refused(sentence, cause):
    Fight(CAST).refuses(sentence, cause)


def test_the_preview_shows_the_command_that_a_sentence_stands_for():
    fight = Fight(CAST)
    assert fight.tracker.preview("rat 2 takes 5 damage").meant == "damage g2 5"
    assert fight.tracker.preview("add 3 thugs").meant == "add Thug x3"


def test_a_short_form_can_be_mended_like_its_command():
    Fight(CAST).do("rat 2 takes 5 damage; fix step=-1 7").has("giantrat2", wounds=5)
