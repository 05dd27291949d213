"""A forecast's fight, done again step by step as at the table, ends in the same state."""

from contextlib import suppress
from random import Random

import pytest
from helpers import Fight

from wfrp_tracker.engine.action import Command
from wfrp_tracker.engine.encounter.apply import apply
from wfrp_tracker.engine.encounter.turns import NextTurn, finish_round
from wfrp_tracker.forecast.casters import favourite_spells
from wfrp_tracker.forecast.simulate import Job, Playthrough, Tally
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.games.shared import tactics
from wfrp_tracker.model.refusal import MissingNumber
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.scripts import demo

SCORES = "ws=45 bs=40 s=35 t=35 ag=30 int=35 wp=40 w=18"
MONSTERS = (
    f"rules core; option cap 4; add Anka pc {SCORES} i=50 weapon=Axe:7 weapon=Dagger:4"
    ' talent="Dual Wielder" talent="Furious Assault" trait=Frenzy trait=Hatred:Beasts;'
    f" add Ilsa pc {SCORES} i=45 language=65 weapon=Staff:3 spell=Lash:2:missile6;"
    f" add Cora pc {SCORES} i=40 weapon=Gun:9:ranged:reload2:blast3 weapon=Knife:4;"
    f" add Odo pc {SCORES} i=35 pray=60 weapon=Lance:9:lance prayer=Smite:damage4;"
    f" add Horse ally {SCORES} i=20 weapon=Hooves:6 trait=Trained:War; mount odo on horse;"
    f" add Beast {SCORES} i=30 w=40 size=large weapon=Claws:8 trait=Bite:7 trait=Breath:6:fire"
    " trait=Regenerate trait=Fear:1;"
    f' add Wraith {SCORES} i=25 weapon=Scythe:7 trait="Chill Grasp" trait="Ghostly Howl";'
    f" add Netter x2 arrives=2 {SCORES} i=15 weapon=Net:4:entangle trait=Venom; start"
)
PSYKERS = (
    f"rules dh; add Kade pc {SCORES} init=20 weapon=Rifle:1d10+3:range90:semi3:auto6:clip12;"
    f" add Sibyl pc {SCORES} init=15 weapon=Staff:1d5 psy=3 power=Burn:8:damage=2d10;"
    f' add Blade pc {SCORES} init=12 weapon=Sword:1d10+SB:tearing talent="Swift Attack";'
    f" add Burner {SCORES} init=10 weapon=Flamer:1d10+2:range20:flame:clip3;"
    f" add Horror x2 {SCORES} init=5 weapon=Lash:1d10+3:snare trait=Fear:2; start; kade prone"
)
FIGHTS = {
    "the Starter Set's demo": lambda: demo(Library(), "starter"),
    "the Core demo": lambda: demo(Library(), "core"),
    "the Dark Heresy demo": lambda: demo(Library(), "dh"),
    "monsters and casters": lambda: Fight(MONSTERS).tracker,
    "psykers and horrors": lambda: Fight(PSYKERS).tracker,
}


def without_points(encounter):
    """At the table a reroll is a mend, which the forecast's own rerolls only stand for."""
    everyone = {handle: each.but(points={}) for handle, each in encounter.combatants.items()}
    return encounter.but(combatants=everyone)


def moment(encounter):
    return encounter.round, encounter.active


def at_the_table(encounter, tables, dice, actions, end):
    """The encounter after each action in its turn, with `next` between turns."""

    def step(action):
        return apply(encounter, Command(action), dice, RULESETS, tables).scene.encounter

    for when, action in [*actions, (end, None)]:
        while moment(encounter) != when:
            assert encounter.round <= when[0]
            encounter = step(NextTurn())
        if action:
            with suppress(MissingNumber):
                encounter = step(action)
    return encounter


@pytest.mark.parametrize("name", FIGHTS)
def test_the_same_actions_and_dice_at_the_table_end_in_the_same_state(name, monkeypatch):
    tracker = FIGHTS[name]()
    # The forecast always takes the tracker's own results.
    tracker.submit("option results all")
    job = Job(without_points(tracker.encounter), tracker.library.tables, 1, range(1))
    spells, carry_out, actions = favourite_spells(job), tactics.carry_out, []

    def record(scene, action):
        actions.append((moment(scene.encounter), action))
        carry_out(scene, action)

    monkeypatch.setattr(tactics, "carry_out", record)
    for seed in range(5):
        actions.clear()
        scene = job.scene(Random(seed))
        Playthrough(scene, spells, Random(0)).play(Tally())
        if scene.encounter.active is None:
            finish_round(scene)
        end = moment(scene.encounter)
        assert len(actions) > 3
        table = at_the_table(job.encounter, job.tables, Random(seed), actions, end)
        assert table.combatants == scene.encounter.combatants
        assert table.pools == scene.encounter.pools
