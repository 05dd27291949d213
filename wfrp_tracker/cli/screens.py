"""The commands that open the GM's screen: `open`, `demo`, and resuming with no command."""

import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from wfrp_tracker.commands.verbs.setup import ruleset_words
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.encounter import DEFAULT_RULES
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.session import scripts
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import saves, settings
from wfrp_tracker.storage.files import is_file
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.lock import InUse
from wfrp_tracker.storage.save_format import Damaged
from wfrp_tracker.ui.app import TrackerApp
from wfrp_tracker.ui.base_app import require_a_terminal


def _run_app(app: TrackerApp) -> int:
    """Run the screen, and save the encounter however that ends."""
    try:
        return app.launch()
    finally:
        farewell = app.save_and_close()
        # The terminal may have gone.
        with suppress(OSError):
            if farewell:
                print(farewell, file=sys.stderr)


def resume(_: Namespace) -> int:
    """Open the encounter last played. If it cannot be opened, start with none and say why."""
    require_a_terminal()
    last = Path(settings.recall().last)
    if not is_file(last):
        return _run_app(TrackerApp(None))
    try:
        journal = Journal.open(last)
    except Damaged as damaged:
        return _run_app(TrackerApp(None, notice=f"{damaged.fault} Open it for a copy up to there."))
    except InUse:
        raise
    except Refusal as refusal:
        return _run_app(TrackerApp(None, notice=str(refusal)))
    return _run_app(TrackerApp(Tracker(journal, Library())))


def demo(arguments: Namespace) -> int:
    rules = ruleset_words(RULESETS).meaning_of(arguments.rules or DEFAULT_RULES, "rule set")
    require_a_terminal()
    return _run_app(TrackerApp(scripts.demo(Library(), rules), demo=True))


def open_named(arguments: Namespace) -> int:
    require_a_terminal()
    journal = saves.open_or_create(arguments.name, settings.recall().new_encounter)
    return _run_app(TrackerApp(Tracker(journal, Library())))
