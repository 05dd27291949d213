"""Carrying out the commands that are for the screen, and not for the encounter."""

from wfrp_tracker.commands.parsing.verb import AppAction
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes
from wfrp_tracker.storage import saves, settings
from wfrp_tracker.storage.save_names import path_for_new_title
from wfrp_tracker.ui.fight.arrangement import WIDE_SCREEN
from wfrp_tracker.ui.fight.log_panel import pick_a_step
from wfrp_tracker.ui.host import Host


def run_app_action(app: Host, app_action: AppAction) -> None:
    """Carry out a command that is for the screen, and not for the encounter."""
    state, journal = app.fight.state, app.fight.tracker.journal
    match app_action.what:
        case "select":
            state.select(app_action.handles[0])
        case "details" if app_action.handles:
            state.select(app_action.handles[0])
            state.details_open = app.size.width < WIDE_SCREEN
        case "details" if app.size.width >= WIDE_SCREEN:
            state.details_scroll += app.size.height // 4
        case "details":
            state.details_open, state.details_scroll = not state.details_open, 0
        case "mend" if state.picked_step:
            state.picked_step = state.log_scroll = 0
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
            journal.go_on_in(path_for_new_title(app_action.argument), app_action.argument)
            there = f"{in_quotes(app_action.argument)}, in {journal.path}"
            state.message = [(f"All is saved, and play goes on, as {there}", "good")]
        case "copy":
            path = saves.write_copy(journal.header, journal.steps, app_action.argument)
            state.message = [(f"Copied as {in_quotes(app_action.argument)}, in {path}", "good")]
        case "quit" if journal.rescue():
            app.exit()
        case _:
            from wfrp_tracker.ui.dialogs import opening

            opening.open_dialog_for(app, app_action)
