"""The commands that only the screen can carry out. Each dialog is imported when first needed."""

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import quoted
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.verbs.verb import AppAction
from wfrp_tracker.storage import saves, settings
from wfrp_tracker.storage.save_names import untaken
from wfrp_tracker.ui.fight.arrangement import WIDE
from wfrp_tracker.ui.fight.log_panel import pick_a_step
from wfrp_tracker.ui.host import Host

_SHORTEST_STAT_BLOCK = 40


def run(app: Host, app_action: AppAction) -> None:
    state, journal = app.fight.state, app.fight.tracker.journal
    match app_action.what:
        case "select":
            state.select(app_action.handles[0])
        case "details" if app.size.width >= WIDE:
            state.details_scroll += app.size.height // 4
        case "details":
            state.details_open, state.details_scroll = not state.details_open, 0
        case "mend" if state.picked:
            state.picked = state.log_scroll = 0
        case "mend":
            pick_a_step(state, -1)
        case "dice":
            settings.remember(dice=app_action.argument)
            state.asks_for_dice = app_action.argument == "ask"
            state.message = [(f"{app_action.about.capitalize()}.", "good")]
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

            opening.open_dialog_for(app, app_action)


def sum_up(app: Host) -> None:
    run(app, AppAction("report", ""))


def ask_by_keypad(app: Host, choice: Choice) -> None:
    from wfrp_tracker.ui.dialogs.menu import Keypad

    app.show(Keypad(choice))


def paste(app: Host, text: str) -> None:
    """One short line is only typing. Anything more is looked at first, and never run unasked."""
    text = text.strip()
    if len(text.splitlines()) <= 1 and len(text) < _SHORTEST_STAT_BLOCK:
        app.fight.state.editor.insert(text)
    else:
        from wfrp_tracker.ui.dialogs.importing import take_paste

        take_paste(app, text)
