"""Released saves that between them hold every kind of action.

A release played each script in its `scripts/` folder with `run --save NAME --seed 1 --json`. That
wrote the save of the same name, and printed the JSON beside the script (kept without its log).
"""

import json
import shutil
from pathlib import Path

import pytest
from helpers import Fight

from wfrp_tracker.engine.action import _KINDS, action_from
from wfrp_tracker.storage.journal import read_save_file

RELEASED = Path(__file__).with_name("released")
SCRIPTS = sorted(RELEASED.glob("*/scripts/*.txt"))


@pytest.fixture(params=SCRIPTS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def script(request):
    return request.param


@pytest.fixture
def fight(script, home):
    shutil.copytree(script.parent.with_name("saves"), home / "saves")
    return Fight(save=script.stem)


def test_every_kind_of_action_is_in_a_real_save():
    histories = [read_save_file(path).history for path in RELEASED.glob("*/saves/*.jsonl")]
    stored = {step.action["kind"] for history in histories for step in history.steps}
    assert stored == set(_KINDS), "Add a script that uses it, as docs/saves.md says."


def test_it_opens_as_the_release_left_it(fight, script):
    printed = json.loads(script.with_suffix(".json").read_text(encoding="utf-8"))
    combatants = printed.pop("combatants")
    # A later release may have more options.
    assert printed.pop("options").items() <= fight.state["options"].items()
    assert fight.last(**printed.pop("last")).has(**printed).order == [c["name"] for c in combatants]
    for each in combatants:
        fight.has(each["name"], **each)


def test_each_of_its_actions_is_read_as_the_kind_that_was_stored(fight):
    for step in fight.tracker.history.steps:
        assert action_from(step.action).kind == step.action["kind"]


def test_it_undoes_to_nothing_and_redoes_to_where_it_was(fight):
    left_as, count = fight.encounter, len(fight.tracker.history.done)
    emptied = fight.do("undo\n" * count).reopened()
    assert emptied.order == []
    assert emptied.do("redo\n" * count).encounter == left_as


def test_a_mend_at_its_start_does_every_later_step_again_with_the_stored_dice(fight):
    def later_dice():
        return {step.id: set(step.dice) for step in fight.tracker.history.steps if step.id > 2}

    stored = later_dice()
    # The second step of each script is a plain roll, on which nothing depends.
    fight.do("undo step=2")
    assert later_dice() == stored


def test_it_plays_on(fight):
    if not fight.encounter.under_way:
        fight.do("start")
    next_round = fight.encounter.round + 1
    while fight.encounter.round < next_round:
        fight.do("next")
    reopened = fight.do("add Latecomer w=9; latecomer -2").reopened()
    reopened.has(round=next_round).has("latecomer", wounds=7)
