"""What a paste on the fight screen is taken for: a stat block, a script or typing."""

import re

from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.importers.markup import without_markup
from wfrp_tracker.importers.stat_blocks.grids import grids_in
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal
from wfrp_tracker.model.text import Line, pluralise
from wfrp_tracker.session.scripts import commands_in, run_script
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import Header
from wfrp_tracker.ui.dialogs.dialog import QuestionDialog
from wfrp_tracker.ui.dialogs.importing import ReadingDialog
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.text_layout import cut

_LINES_SHOWN = 12
_MOST_PASTED_COMMANDS = 2000
# How much of a paste is looked at, to tell what it is.
_ENOUGH_TO_TELL = 20_000


def take_paste(app: Host, text: str) -> None:
    """Deal with a long paste on the fight screen: a stat block, a script, or only typing."""
    fight, lines = app.fight, text.splitlines()
    if len(text) > MAX_FILE_MB * 1024 * 1024:
        fight.state.message = [(f"✗ That paste is over the limit of {MAX_FILE_MB} MB.", "bad")]
        return
    script = "\n".join(lines)
    if _is_for_importing(fight.tracker, script[:_ENOUGH_TO_TELL]):
        app.show_dialog(ReadingDialog("Pasted", script.encode(errors="replace")))
    elif len(lines) == 1:
        fight.state.editor.insert(text)
    else:
        app.show_dialog(_offer_script(app, script))


def _is_for_importing(tracker: Tracker, text: str) -> bool:
    """Whether the text is a stat block, a spreadsheet or JSON, and not commands."""
    first = next((line for _, line in commands_in(text)), "")
    preview = tracker.preview(first)
    # A full `add` line has a grid of characteristics too.
    if preview.verb and re.search(r"\w=\w", text):
        return False
    if next(grids_in(without_markup(text)), None) or first.startswith(("{", "[")):
        return True
    return "\n" in text and preview.verb is None


def _offer_script(app: Host, script: str) -> QuestionDialog:
    """The dialog that offers to run pasted commands, once a trial run has shown that they work."""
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
            fight.after_step(moment)
            fight.check_the_save_file()
        app.close_dialogs_and_say(
            f"Ran {pluralise(len(commands), 'command')}. Each is one undo step."
        )

    title = f"Run {pluralise(len(commands), 'pasted command')}?"
    try:
        if len(commands) > _MOST_PASTED_COMMANDS:
            raise Refusal(f"Over {_MOST_PASTED_COMMANDS:,} lines is for “wfrp-tracker run”.")
        trial = Journal(None, Header(""))
        trial.history = History(fight.tracker.encounter)
        with fight.tracker.library.all_or_nothing(dry_run=True):
            run_script(Tracker(trial, fight.tracker.library), script)
    except Refusal as refusal:
        return QuestionDialog(title, [*lines, [], [(f"✗ None was run: {refusal}", "bad")]], {})
    return QuestionDialog(title, lines, {"Run them": run})
