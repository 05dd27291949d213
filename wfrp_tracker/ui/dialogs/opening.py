"""Which dialog each command opens."""

from functools import partial
from pathlib import Path

from wfrp_tracker.commands.parsing.verb import AppAction
from wfrp_tracker.commands.parsing.words import WordReader
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.profile import Side
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line
from wfrp_tracker.model.vocabulary import Vocabulary
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import save_names, settings
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.ui.colours import CANDLELIGHT, PARCHMENT
from wfrp_tracker.ui.dialogs import encounters, menu
from wfrp_tracker.ui.dialogs.after_fight import PartySheet, SummaryDialog, next_fight_picker
from wfrp_tracker.ui.dialogs.combatant_form import AddForm, EditForm
from wfrp_tracker.ui.dialogs.danger import DangerDialog
from wfrp_tracker.ui.dialogs.dialog import QuestionDialog
from wfrp_tracker.ui.dialogs.forecast import ForecastDialog
from wfrp_tracker.ui.dialogs.help import Help
from wfrp_tracker.ui.dialogs.options import OptionsDialog
from wfrp_tracker.ui.dialogs.picker import Picker, labelled_item
from wfrp_tracker.ui.dialogs.spells import SpellsDialog
from wfrp_tracker.ui.host import Host

_THEME_ALIASES = {"light": PARCHMENT.name, "dark": CANDLELIGHT.name}


def open_dialog_for(app: Host, app_action: AppAction) -> None:
    tracker, argument = app.fight.tracker, app_action.argument
    match app_action.what:
        case "help":
            app.show_dialog(Help(tracker.rules, argument))
        case "menu":
            app.show_dialog(menu.action_menu(app))
        case "palette":
            app.show_dialog(menu.command_palette(app))
        case "form":
            app.show_dialog(AddForm(tracker.rules, _likely_side(tracker.encounter)))
        case "edit" if not argument:
            named = (tracker.encounter.combatants[handle] for handle in app_action.handles)
            if (subject := next(named, app.fight.state.subject)) is None:
                raise Refusal("There is nobody to edit: add someone first.")
            app.show_dialog(EditForm(tracker.rules, subject))
        case "options":
            app.show_dialog(OptionsDialog())
        case "new":
            _new_encounter(app, argument)
        case "open" if argument:
            encounters.open_encounter(app, argument)
        case "open":
            app.show_dialog(encounters.SavesBrowser())
        case "library" | "import" | "edit":
            _open_library(app, app_action)
        case "spells":
            app.show_dialog(SpellsDialog(app))
        case "sheet":
            app.show_dialog(PartySheet(app, argument))
        case "onward":
            app.show_dialog(next_fight_picker(app))
        case "forecast" if app_action.handles:
            foe = tracker.encounter.combatants[app_action.handles[0]]
            app.show_dialog(DangerDialog(tracker, foe))
        case "forecast":
            app.show_dialog(ForecastDialog(tracker))
        case "report":
            app.show_dialog(SummaryDialog(tracker))
        case "web":
            from wfrp_tracker.ui.dialogs.players_page import PlayersPage

            app.show_dialog(PlayersPage())
        case "theme":
            _choose_theme(app, argument)
        case "quit":
            _warn_before_quitting(app)


def _open_library(app: Host, app_action: AppAction) -> None:
    """Open the library, one of its entries, or an import into it."""
    # The importers are the slowest part to load, and a menu should not wait for them.
    from wfrp_tracker.ui.dialogs import importing, library

    if app_action.what == "library":
        app.show_dialog(library.LibraryDialog())
    elif app_action.what == "edit":
        tracker = app.fight.tracker
        if entry := tracker.library.profile(tracker.rules.game, app_action.argument):
            library.edit_entry(app, entry)
    elif app_action.argument:
        # `~old foes.csv` is a file's name, and nobody's home.
        path = Path(app_action.argument)
        app.show_dialog(
            importing.ReadingDialog(str(path.expanduser() if path.parts[:1] == ("~",) else path))
        )
    else:
        importing.pick_file(app)


def _new_encounter(app: Host, name: str) -> None:
    """Start a new encounter, with no dialog if it has a name and no PC could come along."""
    tracker = app.fight.tracker
    path = save_names.path_for_new_title(name) if name else None
    if path and not tracker.encounter.living_pcs:
        header = settings.recall().new_encounter.but(title=name)
        app.switch_encounter(Tracker(Journal(path, header), tracker.library))
    else:
        app.show_dialog(encounters.NewEncounter(tracker, name))


def _choose_theme(app: Host, name: str) -> None:
    """Switch to the theme with that name. With no name, offer a list."""

    def switch_to(theme: str) -> None:
        app.close_dialogs()
        app.use_theme(theme)
        settings.remember(theme=theme)

    if name:
        themes = Vocabulary({theme: theme for theme in app.theme_names}, _THEME_ALIASES)
        switch_to(WordReader(name).choose("theme", themes))
        return
    items = []
    for theme in app.theme_names:
        brightness = "dark" if app.available_themes[theme].dark else "light"
        items.append(labelled_item(theme, brightness, partial(switch_to, theme)))
    app.show_dialog(Picker("Colours", items, "-narrow"))


def _warn_before_quitting(app: Host) -> None:
    journal = app.fight.tracker.journal
    lines: list[Line] = [
        [(f"The latest steps are NOT SAVED: {journal.failure}.", "bad")],
        [(f"They belong in {journal.path}.", "")],
        [("If you quit now and no other folder takes them, they are lost.", "")],
    ]
    answers = {"Keep playing": app.close_dialogs, "Quit all the same": app.exit}
    app.show_dialog(QuestionDialog("Quit?", lines, answers))


def _likely_side(encounter: Encounter) -> Side:
    """The side that a new combatant is most likely on, since a party is entered before its foes."""
    latest = next(reversed(encounter.combatants.values()), None)
    more_of_the_party = latest and latest.side == "pc" and not encounter.under_way
    return "pc" if more_of_the_party or not encounter.living_pcs else "foe"
