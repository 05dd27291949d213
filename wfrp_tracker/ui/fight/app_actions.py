"""The commands that only the screen can carry out. Each dialog is imported when first needed."""

from wfrp_tracker.dice import DueRoll
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import quoted
from wfrp_tracker.rules.verbs.verb import AppAction
from wfrp_tracker.storage import saves
from wfrp_tracker.storage.save_names import untaken
from wfrp_tracker.ui.host import Host

_SHORTEST_STAT_BLOCK = 40


def run(app: Host, app_action: AppAction) -> None:
    state, journal = app.fight.state, app.fight.tracker.journal
    match app_action.what:
        case "select":
            state.select(app_action.handles[0])
        case "details":
            state.details_open = not state.details_open
        case "save":
            if not journal.flush(even_if_empty=True):
                raise Refusal(f"NOT SAVED to {journal.path}: {journal.failure}.")
            state.message = [(f"All is saved, in {journal.path}", "good")]
        case "copy" if journal.failure:
            journal.go_on_in(untaken(app_action.argument), app_action.argument)
            there = f"{quoted(app_action.argument)}, in {journal.path}"
            state.message = [(f"All is saved, and play goes on, as {there}", "good")]
        case "copy":
            path = saves.write_copy(journal.header, journal.steps, app_action.argument)
            state.message = [(f"Copied as {quoted(app_action.argument)}, in {path}", "good")]
        case "quit" if journal.rescue():
            app.exit()
        case _:
            from wfrp_tracker.ui.dialogs import opening

            opening.open_for(app, app_action)


def sum_up(app: Host) -> None:
    run(app, AppAction("report", ""))


def answer_row(app: Host, row: DueRoll) -> None:
    from wfrp_tracker.ui.dialogs.keypad import Keypad

    title = f"{app.fight.state.scene[row.who].name}: {row.about}"
    line = f"roll {app.fight.tracker.encounter.word_for(row.who)} {row.what} {{}}"
    app.show(Keypad(title, line, {"Roll it for me": "?", "Skip": "skip"}))


def paste(app: Host, text: str) -> None:
    """One short line is only typing. Anything more is looked at first, and never run unasked."""
    text = text.strip()
    if len(text.splitlines()) <= 1 and len(text) < _SHORTEST_STAT_BLOCK:
        app.fight.state.editor.insert(text)
    else:
        from wfrp_tracker.ui.dialogs.pasting import take_paste

        take_paste(app, text)
