"""Coverage-guided fuzzing, outside CI: python -m benchmarks.fuzz commands|saves|imports SECONDS

It needs `pip install atheris`. Anything but a result or a Refusal is a finding, and so is an input
that takes over 10 seconds or 2 GB.
"""

import json
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

from tests.samples import SEEDS

with atheris.instrument_imports(include=["wfrp_tracker"]):
    from wfrp_tracker import scripts
    from wfrp_tracker.commands.dispatch import verbs_of
    from wfrp_tracker.encounter.history import History
    from wfrp_tracker.importers import formats
    from wfrp_tracker.importers.spreadsheets import export
    from wfrp_tracker.model.profile import Profile
    from wfrp_tracker.model.refusal import Refusal
    from wfrp_tracker.model.schema import validator
    from wfrp_tracker.storage.journal import Journal
    from wfrp_tracker.storage.library import Library
    from wfrp_tracker.storage.save_format import Header, read_save
    from wfrp_tracker.tracker import Tracker
    from wfrp_tracker.ui.preview import preview_lines
    from wfrp_tracker.views import players, report, script_output

ROOT = Path(__file__).parents[1]


def look_at(tracker):
    json.dumps(script_output.as_json(tracker.history, script_output.as_text(tracker.scene)))
    players.players_view(tracker.history)
    report.as_markdown(report.summarise(tracker.history, ""))
    tracker.second_thoughts()


def commands():
    library = Library()
    starts = [scripts.demo(library, rules) for rules in ("starter", "core", "dh")]

    def one(data):
        journal = Journal(None, Header(""))
        journal.history = History(starts[len(data) % 3].encounter)
        tracker = Tracker(journal, library, seed=1)
        for line in data.decode(errors="replace").split("\n")[:8]:
            preview_lines(tracker.preview(line, "g2"))
            with suppress(Refusal):
                tracker.submit(line, "g2")
        look_at(tracker)

    examples = [
        each for start in starts for verb in verbs_of(start.rules) for each in verb.examples
    ]
    return one, [f"a g3 78 21\n{each}\nround\nnext".encode() for each in examples]


def saves():
    def one(data):
        journal = Journal(None, Header(""))
        with suppress(Refusal):
            journal.history = read_save(data, "save").history
            tracker = Tracker(journal, Library(), seed=1)
            for line in ("undo", "redo", "fix roll=5", "round", "next"):
                look_at(tracker)
                with suppress(Refusal):
                    tracker.submit(line)

    return one, [each.read_bytes() for each in ROOT.glob("[st]*/**/*.jsonl")]


def imports():
    def one(data):
        with suppress(Refusal):
            formats.read_table(data, "table")
        with suppress(Refusal):
            profiles = formats.read_profiles(data, "file").profiles
            export.as_csv(profiles)
            for each in profiles:
                validator(Profile).validate_json(json.dumps(each, default=Profile.given))

    return one, SEEDS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WFRP_TRACKER_HOME"] = folder
        target, seeds = {each.__name__: each for each in (commands, saves, imports)}[sys.argv[1]]()
        corpus = Path(folder, "corpus")
        corpus.mkdir()
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed)
        limits = [f"-max_total_time={sys.argv[2]}", "-timeout=10", "-rss_limit_mb=2048"]
        atheris.Setup(
            [sys.argv[0], str(corpus), *limits, f"-artifact_prefix={tempfile.gettempdir()}/"],
            target,
        )
        atheris.Fuzz()
