"""A paste on the fight screen: a stat block, a script, or only typing. None is run unasked."""

import re

from wfrp_tracker.encounter.history import History
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.stat_blocks.grids import grids_in
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal
from wfrp_tracker.model.text import Line, counted
from wfrp_tracker.session.scripts import commands_in, run_script
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import Header
from wfrp_tracker.ui.dialogs.importing import Reading
from wfrp_tracker.ui.dialogs.questions import Question
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.layout import cut

_LINES_SHOWN = 12
_MOST_PASTED_COMMANDS = 2000


def take_paste(app: Host, text: str) -> None:
    fight, lines = app.fight, text.splitlines()
    if len(text) > MAX_FILE_MB * 1024 * 1024:
        fight.state.message = [(f"✗ That paste is over the limit of {MAX_FILE_MB} MB.", "bad")]
        return
    script = "\n".join(lines)
    if _is_a_profile(fight.tracker, script):
        app.show(Reading("Pasted", script.encode(errors="replace")))
    elif len(lines) == 1:
        fight.state.editor.insert(text)
    else:
        app.show(_offer_script(app, script))


def _is_a_profile(tracker: Tracker, text: str) -> bool:
    """Or a sheet, or JSON. A full `add` line has a grid too, so look for a verb first."""
    first = next((line for _, line in commands_in(text)), "")
    preview = tracker.preview(first)
    if preview.verb and re.search(r"\w=\w", text):
        return False
    if next(grids_in(without_markup(text[:200_000])), None) or first.startswith(("{", "[")):
        return True
    return "\n" in text and preview.verb is None


def _offer_script(app: Host, script: str) -> Question:
    fight, commands = app.fight, list(commands_in(script))
    lines: list[Line] = [
        cut([(f"{n:3} ", "dim"), (line, "")], 72) for n, line in commands[:_LINES_SHOWN]
    ]
    if commands[_LINES_SHOWN:]:
        lines.append([(f"    and {len(commands) - _LINES_SHOWN} more", "dim")])

    def run() -> None:
        moment = fight.state.moment
        try:
            run_script(fight.tracker, script)
        finally:
            fight.stepped(moment)
            fight.follow_the_save()
        app.finish(f"Ran {counted(len(commands), 'command')}. Each is one undo step.")

    title = f"Run {counted(len(commands), 'pasted command')}?"
    try:
        if len(commands) > _MOST_PASTED_COMMANDS:
            raise Refusal(f"Over {_MOST_PASTED_COMMANDS:,} lines is for “wfrp-tracker run”.")
        trial = Journal(None, Header(""))
        trial.history = History(fight.tracker.encounter)
        with fight.tracker.library.all_or_nothing(dry_run=True):
            run_script(Tracker(trial, fight.tracker.library), script)
    except Refusal as refusal:
        return Question(title, [*lines, [], [(f"✗ None was run: {refusal}", "bad")]], {})
    return Question(title, lines, {"Run them": run})
