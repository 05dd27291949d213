"""A fight to play lines on and check, and one that is ready to play for each game."""

import pickle
import re
from functools import cache
from itertools import takewhile

import pytest

from wfrp_tracker.importers.formats import read_table
from wfrp_tracker.model.refusal import Fault, Refusal
from wfrp_tracker.model.text import squash, text_of_line
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.scripts import run_script
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import paths, saves
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import Header
from wfrp_tracker.ui.preview import preview_lines
from wfrp_tracker.views.script_output import as_json

A_CORE_FIGHT = (
    "rules core; add Anka pc ws=45 melee=50 ranged=45 s=40 t=30 i=50 ag=30 wp=35 dodge=35 w=20"
    " weapon=Sword:SB+4 weapon=Bow:7:ranged fortune=2 resolve=1 resilience=1;"
    " add Mook x3 ws=35 s=30 t=30 i=20 ag=30 wp=30 w=20 weapon=Club:7; start"
)
A_FIREFIGHT = (
    "rules dh; add Kade pc ws=38 bs=40 s=35 t=34 ag=30 int=30 wp=33 w=12 ap=3 fate=3 init=20"
    " weapon=Rifle:1d10+3:range90:semi3:auto10:clip30 weapon=Sword:1d10+SB;"
    " add Sibyl pc ws=25 s=25 t=30 ag=30 int=42 wp=45 w=10 medicae=42 init=15;"
    " add Scav x2 ws=30 bs=35 s=41 t=30 ag=30 wp=35 w=20 ap=0 init=5"
    " weapon=Stubber:1d10+3:range30:pistol weapon=Pipe:1d10+1; start"
)


def _only_sets_up(line):
    """Whether a line can be played once for many tests. A spell cannot: it goes in the library."""
    return line.startswith(("rules ", "add ")) and not re.search("spell|prayer|power|\n", line)


@cache
def _played_once(lines):
    """The journal and log of a fight's opening lines, pickled so that each test gets its own copy.

    Playing them again would be half the cost of most tests. It gives None if they are refused or
    roll dice, which each test must see for itself.
    """
    tracker = Tracker(Journal(None, Header("Test")), Library())
    try:
        log = [each.text for each in run_script(tracker, "\n".join(lines))]
    except Refusal:
        return None
    if any(step.dice for step in tracker.history.steps):
        return None
    return pickle.dumps((tracker.journal, log))


class Fight:
    """An encounter to play lines on. A semicolon and a space part them."""

    def __init__(self, script="", save=None, seed=1):
        lines = script.split("; ")
        opening = tuple(takewhile(_only_sets_up, lines))
        # The GM's own files may change what `add` does.
        has_files = save or paths.home().exists()
        if played := not has_files and _played_once(opening):
            journal, log = pickle.loads(played)
            # They become blank lines, so that a refusal names the right line.
            lines[: len(opening)] = [""] * len(opening)
        else:
            journal = saves.open_or_create(save) if save else Journal(None, Header("Test"))
            log = []
        self.tracker = Tracker(journal, Library(), seed)
        self.do("; ".join(lines))
        self.log = "\n".join(filter(None, [*log, self.log]))

    def do(self, script):
        self.log = "\n".join(
            each.text for each in run_script(self.tracker, script.replace("; ", "\n"))
        )
        return self

    @property
    def state(self):
        return as_json(self.tracker.history, [])

    @property
    def encounter(self):
        return self.tracker.encounter

    @property
    def order(self):
        return [each.name for each in self.encounter.in_order]

    def __getitem__(self, name):
        return next(c for c in self.encounter.in_order if squash(c.name) == squash(name))

    def has(self, name=None, /, **wanted):
        """Check the JSON of the encounter, of `last`, or of one combatant."""
        state = self.state
        subjects = {squash(each["name"]): each for each in state["combatants"]}
        subject = state if name is None else (subjects | {"last": state["last"]})[squash(name)]
        assert {key: subject[key] for key in wanted} == wanted
        return self

    def last(self, **wanted):
        return self.has("last", **wanted)

    def says(self, text):
        assert text in self.log
        return self

    def refuses(self, line, cause, selected=""):
        before = self.encounter, len(self.tracker.history.done)
        with pytest.raises(Refusal, match=cause) as refused:
            self.tracker.submit(line, selected)
        assert not isinstance(refused.value, Fault)
        assert (self.encounter, len(self.tracker.history.done)) == before
        return self

    def preview(self, line, selected=""):
        return "\n".join(map(text_of_line, preview_lines(self.tracker.preview(line, selected))))

    def chance(self, line):
        return self.tracker.preview(line).outcome.scene.preview.outlook[-1].share

    def bar(self, target):
        """The labels of the active combatant's choices, with that handle as the target."""
        scene = self.tracker.scene
        choices = self.tracker.game.view.turn(scene, scene[self.encounter.active], scene[target])
        return [choice.label for choice in choices]

    def reopened(self):
        self.tracker.journal.close()
        return Fight(save=str(self.tracker.journal.path))


def keep_table(game, name, *lines):
    """Put a table in the GM's library, from the lines of a CSV file."""
    table, warnings = read_table("\n".join(lines).encode(), f"{name}.csv", game)
    assert not warnings
    Library().put_table(name, table)
