"""The commands that work on encounters with no screen: `run`, `list`, `report` and `recover`."""

import json
import sys
from argparse import Namespace
from contextlib import closing

from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.decoding import decode_text
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import clean
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.scripts import run_script
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import paths, saves
from wfrp_tracker.storage.files import read_input
from wfrp_tracker.storage.journal import Journal, read_save_file
from wfrp_tracker.storage.save_format import Header
from wfrp_tracker.views import script_output
from wfrp_tracker.views.phrases import stage
from wfrp_tracker.views.report import as_markdown, summarise


def run(arguments: Namespace) -> None:
    """Run a script and print the result. If any line is refused, nothing is saved."""
    content, library = read_input(arguments.script), Library()
    try:
        script = decode_text(content)
    except Refusal as refusal:
        raise Refusal(f"{clean(arguments.script)}: {refusal}.") from None
    is_saved = arguments.save is not None
    journal = saves.open_or_create(arguments.save) if is_saved else Journal(None, Header(""))
    tracker = Tracker(journal, library, arguments.seed, autosave=False)

    def save_the_fight() -> None:
        if not journal.flush(even_if_empty=True):
            raise Refusal(f"Nothing was saved to {journal.path}: {journal.failure}.")

    with closing(journal), library.all_or_nothing(last=save_the_fight):
        log, faults = run_script(tracker, script), [*library.faults]
    for notice in filter(None, (journal.notice, *faults)):
        print(notice, file=sys.stderr)
    if arguments.json:
        state = script_output.as_json(tracker.history, [line.text for line in log])
        print(json.dumps(state, ensure_ascii=False))
    else:
        width = len(str(tracker.history.last_id))
        lines = [f"{step or '':>{width}}  {text}" for text, step in log]
        print(*lines, *([""] if lines else []), *script_output.as_text(tracker.scene), sep="\n")


def list_saves(_: Namespace) -> None:
    rows = [["Name", "Rules", "Round", "Last played", ""]]
    for save in saves.listing():
        played, encounter = f"{save.played:%Y-%m-%d %H:%M}", save.encounter
        if encounter is None:
            rows.append([save.name, "broken", "", played, str(save.fault)])
        else:
            rules = f"{encounter.rules} ({RULESETS[encounter.rules].title})"
            rows.append([save.name, rules, stage(encounter), played, ""])
    if len(rows) > 1:
        print(*script_output.table(rows), sep="\n")
    else:
        print(f"Nothing is saved yet in {paths.saves()}.")


def report(arguments: Namespace) -> None:
    reading = read_save_file(saves.existing_path(arguments.name))
    summary = summarise(
        reading.history,
        reading.header.title,
        for_players=arguments.players,
        every_fight=arguments.all,
    )
    print(as_markdown(summary))


def recover(arguments: Namespace) -> None:
    copy = saves.recover(saves.existing_path(arguments.name))
    print(f"Copied as far as it was whole. To go on: wfrp-tracker open {copy.stem}")
