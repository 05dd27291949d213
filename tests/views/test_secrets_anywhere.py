"""Random play through two fights of one party: no way of reading either gives a secret away."""

import json
from contextlib import suppress
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import pytest
from helpers import Fight
from hypothesis import given, settings
from hypothesis import strategies as st
from lines import CAST, lines

from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.storage.following import Follower
from wfrp_tracker.views.players import players_view
from wfrp_tracker.views.report import as_markdown, summarise
from wfrp_tracker.web.feed import Feed

# Whatever the players must never read has “Hush” in it.
PREPARATION = [
    "add Hush Dragon w=9",
    "hush dragon -3",
    "remove hush dragon",
    "add Hush Baron t=30 w=9",
    "hush baron -1",
    "set hush baron alias=A monk",
    "add Hush Rider t=30 w=9 arrives=2",
    "set hush rider secret",
    "add Hush Spy t=30 w=9 arrives=2 alias=A shape",
    "add Hush Army x2 t=30 w=9 arrives=99",
    "add Hush Witch secret t=30 w=9 wp=60 int=60",
    "spot Hush Lair 9137",
]
A_LASTING_SPELL = {
    "wfrp": [
        'set hush witch language=90 spell="Hush Curse:0:range50:days9:ws-10"',
        "cast hush curse by hush witch at an 12",
    ],
    "dh": [
        'set hush witch psy=3 power="Hush Curse:1:range50:days9:ws-10"',
        "manifest hush curse by hush witch at an 5",
    ],
}
# The lines of each are played together, and the fight is read after every one. `#` becomes a
# letter, so that no name is used twice.
SCENES = [
    "add Hush Imp# t=30 w=5; hush imp# -1; set hush imp# alias=A cat",
    "add Hush Ghost# t=30 w=5; set hush ghost# secret; next",
    "add Hush Slip#; remove hush slip#",
    "end fight; add Hush Plan# w=9; hush plan# -1; remove hush plan#; start",
    "distance 30",
    "distance 30; set hush witch place=9137; set hush witch place=30",
    "distance 30; set hush witch place=an; engage hush witch an",
    "distance 30; set hush army 2 place=9137",
    "kill foes",
    "back all",
    "kill hush army 1",
    "set hush army 2 secret=no",
    "party save",
    "round",
]
scenes = st.lists(lines() | st.sampled_from(SCENES), min_size=5, max_size=20)


class WatchedFight(Fight):
    """A saved fight that is read in every way after each line."""

    def __init__(self, name, rules):
        super().__init__(f"rules {rules}", save=name)
        self.follower = Follower(self.tracker.journal.path)
        self.feed = Feed(self.follower)
        # No undo or mend reaches the steps up to this one, since they hid something.
        self.floor = 0

    def prepare(self, script):
        for line in script:
            self.do(line).read()
        self.floor = self.tracker.history.last_id

    def play(self, scenes):
        for letter, scene in zip(ascii_lowercase, scenes, strict=False):
            for line in scene.replace("#", letter).split("; "):
                with suppress(Refusal):
                    self.submit_unless_it_unhides(line)
                self.read()
            if scene.startswith(("add Hush", "end fight;")):
                self.floor = self.tracker.history.last_id

    def submit_unless_it_unhides(self, line):
        history = self.tracker.history
        before = history.steps.copy()
        self.tracker.submit(line)
        hiding = [step for step in before if step.id <= self.floor]
        if history.steps[: len(hiding)] != hiding:
            self.tracker.submit("redo" if line == "undo" else "undo")

    def read(self):
        anka = f"{self.tracker.rules.game}/anka"
        own = self.feed.view_for(anka)
        seen = [self.feed.view_for(""), own, repr(players_view(self.follower.on_show))]
        for target in json.loads(own)["targets"][:2]:
            with suppress(Refusal):
                seen.append(repr(self.feed.choices_for(anka, target["name"])))
        for every_fight in (False, True):
            summary = summarise(
                self.follower.history, "Hush", for_players=True, every_fight=every_fight
            )
            seen.append(as_markdown(summary))
        assert "hush" not in "\n".join(seen).lower()


@pytest.mark.parametrize("rules", ["core", "dh"])
@settings(max_examples=settings().max_examples // 3)
@given(first=scenes, second=scenes)
def test_no_way_of_reading_a_fight_or_the_next_gives_a_secret_away(rules, first, second):
    game = RULESETS[rules].game
    with TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        patch.setenv("WFRP_TRACKER_HOME", home)
        fight = WatchedFight("First", rules)
        fight.prepare([*CAST[game], *PREPARATION, "start", *A_LASTING_SPELL[game], "party save"])
        assert fight["anka"].effects
        fight.play([*first, "end fight", "party save"])
        following = WatchedFight("Second", rules)
        following.play(["add party"])
        following.prepare([CAST[game][2], *PREPARATION, "start"])
        following.play(second)
        for each in (fight, following):
            each.tracker.journal.close()
