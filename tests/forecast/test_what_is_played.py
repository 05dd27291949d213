"""Each rule that the forecast plays must move the party's chance the right way."""

from functools import cache
from random import Random

import pytest
from helpers import Fight

from wfrp_tracker.forecast import simulate, summary
from wfrp_tracker.forecast.casters import favourite_spells
from wfrp_tracker.forecast.simulate import Job, ready_to_play

EVEN = "ws=40 s=30 t=30 ag=30 i=30 wp=30 w=10 weapon=Axe:6"
DUEL = f"rules core; option cap 3; add Anka pc {EVEN}; add Mook {EVEN}"
GUNMAN = "ws=30 bs=40 s=30 t=30 ag=30 wp=40 w=10 weapon=Gun:1d10+2:range30"
SHOOT_OUT = f"rules dh; add Kade pc {GUNMAN}; add Scav {GUNMAN}"
FIGHTS = 200


def job(script, fights=FIGHTS):
    fight = Fight(script)
    return Job(fight.encounter, fight.tracker.library.tables, 1, range(fights))


def tally(script, fights=FIGHTS):
    playing = job(script, fights)
    return simulate.play_out(playing, favourite_spells(playing))


@cache
def usual_wins(start):
    return tally(start).wins


@pytest.mark.parametrize(
    ("start", "change"),
    [
        (DUEL, "set anka fortune=4"),
        (DUEL, "set anka language=70 spell=Lash:2:missile6"),
        (DUEL, "set anka pray=70 prayer=Smite:damage12"),
        (f"{DUEL}; set all w=30 wounds=30; set anka wp=70", "set anka trait=Frenzy"),
        (DUEL, "effect anka ws+20 for 9"),
        (DUEL, f"add Horse ally {EVEN} trait=Trained:War; mount anka on horse"),
        (SHOOT_OUT, "set kade fate=5"),
        (SHOOT_OUT, "set kade psy=2 power=Burn:5:damage=2d10+6"),
    ],
    ids=["fortune", "spell", "prayer", "frenzy", "effect", "mount", "fate", "power"],
)
def test_what_helps_a_pc_raises_the_chance(start, change):
    assert tally(f"{start}; {change}").wins > usual_wins(start) + FIGHTS * 0.08


@pytest.mark.parametrize(
    ("start", "change"),
    [
        (DUEL, "set mook trait=Terror:3"),
        (DUEL, "set mook trait=Fear:4"),
        (f"{DUEL}; set anka w=40 wounds=40", "set mook trait=Bite:50"),
        (DUEL, "set mook trait=Regenerate"),
        (DUEL, f"add Late arrives=3 {EVEN}"),
    ],
    ids=["terror", "fear", "free attack", "trait", "reinforcement"],
)
def test_what_helps_a_foe_lowers_the_chance(start, change):
    assert tally(f"{start}; {change}").wins < usual_wins(start) - FIGHTS * 0.08


def test_a_caster_takes_their_best_spell_unless_their_weapon_does_more():
    spells = "language=60 spell=Prick:0:missile0 spell=Lash:2:missile6 spell=Doom:19:missile20"
    assert favourite_spells(job(f"{DUEL}; set anka {spells}")) == {"an": "Lash"}
    assert not favourite_spells(job(f"{DUEL}; set anka language=9 spell=Prick:3:missile0"))


def test_what_is_left_out_of_this_fight_is_named():
    plain = summary.left_out(job(DUEL))
    unusual = "set anka fate=1 language=50 spell=Glow:0 trait=Juggler"
    more = [each for each in summary.left_out(job(f"{DUEL}; {unusual}")) if each not in plain]
    assert more == ["Glow", "Juggler", "Fate", "channelling", "dispelling"]
    starter = f"add Anka pc {EVEN}; add Mook {EVEN} trait=Terror:3"
    assert "Terror (Core rules only)" in summary.left_out(job(starter))


def library_fights(rules):
    """Every entry of the library that has the numbers to fight, four to a fight."""
    tracker = Fight(f"rules {rules}").tracker
    names = [*tracker.library.names(tracker.rules.game)]
    Random(1).shuffle(names)
    for at in range(0, len(names) - 3, 4):
        a, b, c, d = names[at : at + 4]
        yield f'rules {rules}; add "{a}" pc; add "{b}" pc; add "{c}" foe; add "{d}" x2 foe'


@pytest.mark.parametrize("rules", ["starter", "core", "dh"])
def test_every_entry_of_the_library_can_be_played(rules):
    for script in library_fights(rules):
        ready_to_play(job(script).encounter)
        assert tally(script, 4).fights == 4
