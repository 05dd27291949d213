"""What a combatant may do now, as the turn bar and the forecast are told it."""

import pytest
from helpers import A_CORE_FIGHT, A_FIREFIGHT, Fight

from wfrp_tracker.games.registry import GRAMMAR

A_WIZARD = f"{A_CORE_FIGHT}; set anka adv=3 trait=Bite:5 language=50 spell=Lash:2:missile6"
A_PSYKER = f"{A_FIREFIGHT}; set kade psy=2 power=Burn:5:damage=1d10"


@pytest.mark.parametrize(
    ("start", "line", "is_spent"),
    [
        (A_WIZARD, "attack m1 91 21", True),
        (A_WIZARD, "grapple m1 91 21", True),
        (A_WIZARD, "cast lash at m1 91", True),
        (A_WIZARD, "attack m1 with bite free 91 21", False),
        (A_WIZARD, "engage anka m1; flee m1 91", False),
        (A_WIZARD, "attack m1 91 21; round", False),
        (A_PSYKER, "attack s1 91", True),
        (A_PSYKER, "manifest burn at s1 1 2", True),
        (A_PSYKER, "aim kade half", False),
    ],
)
def test_an_attack_or_magic_spends_the_action_and_a_free_blow_does_not(start, line, is_spent):
    tracker = Fight(f"{start}; {line}").tracker
    assert tracker.game.view.action_is_spent(tracker.scene, tracker.encounter.active) == is_spent


A_BUSY_WFRP_TURN = (
    f"{A_WIZARD}; set anka m=4 wp=50 pray=50 spell=Doom:8:missile9 spell=Bark:0:t+10:rounds6"
    " prayer=Smite:damage4 trait=Breath:5:fire trait=Frenzy trait=Fury trait=Flight:40"
    ' trait="Chill Grasp" talent="Dual Wielder" talent=Reversal talent=Feint'
    ' weapon="Long Gun:9:ranged:reload2" weapon=Dagger:4; adv m1 +2'
)
A_BUSY_FIREFIGHT = (
    f'{A_PSYKER}; set kade medicae=40 power=Knit:5:heal=1d5 talent="Swift Attack"'
    ' talent="Two-Weapon Wielder" weapon=Grenade:2d10:thrown:blast3'
)
SITUATIONS = [
    A_BUSY_WFRP_TURN,
    f"{A_BUSY_WFRP_TURN}; engage anka m1; anka prone ablaze bleeding; m1 bleeding",
    f'{A_BUSY_WFRP_TURN}; attack m1 with "long gun" 99; channel doom 11',
    f"{A_BUSY_WFRP_TURN}; option advantage group; engage anka m1; adv anka +5",
    f"{A_BUSY_WFRP_TURN}; add horse trait=Trained:War; mount anka on horse",
    f"{A_CORE_FIGHT}; set anka weapon=Lance:9:lance",
    f"{A_CORE_FIGHT}; set anka size=large; attack m1 11 99",
    f"{A_CORE_FIGHT}; grapple m1 31 62",
    f"{A_CORE_FIGHT}; anka broken",
    f"{A_CORE_FIGHT}; engage anka m1; anka broken",
    f"{A_CORE_FIGHT}; next",
    A_BUSY_FIREFIGHT,
    f"{A_BUSY_FIREFIGHT}; engage kade s1; kade prone onfire; sibyl -3; sibyl bloodloss; kade -2",
    f"{A_BUSY_FIREFIGHT}; attack s1 with rifle 80; round",
    f"{A_BUSY_FIREFIGHT}; kade snared",
    f"{A_BUSY_FIREFIGHT}; grapple s1 11 99; round",
    f"{A_BUSY_FIREFIGHT}; overwatch kade; next; next",
]


@pytest.mark.parametrize("script", SITUATIONS, ids=range(len(SITUATIONS)))
def test_each_choices_line_reads_as_the_action_that_it_carries(script):
    tracker = Fight(script).tracker
    scene = tracker.scene
    actor = scene[scene.encounter.active]
    for target in (None, *scene.everyone.values()):
        choices = tracker.game.view.turn(scene, actor, target)
        assert choices
        for choice in choices:
            if choice.asks in ("number", "more"):
                assert choice.action is None
            else:
                reader = GRAMMAR.reader_for(choice.filled(""), scene.encounter, tracker.library)
                assert GRAMMAR.read(reader) == choice.action
