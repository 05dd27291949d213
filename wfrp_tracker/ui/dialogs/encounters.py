"""Choosing an encounter: the welcome screen, starting a new one, and browsing the saved ones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import Static

from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line, clean, in_quotes, listed, pluralise
from wfrp_tracker.session import scripts
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import paths, save_names, saves, settings
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import Damaged, Header
from wfrp_tracker.storage.saves import ListedSave
from wfrp_tracker.ui.dialogs.dialog import (
    Dialog,
    Dropdown,
    NameDialog,
    QuestionDialog,
    TickBox,
    row,
    static_text,
    text_box,
)
from wfrp_tracker.ui.dialogs.picker import Item, ListDialog, labelled_item
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.text_layout import big_letters, fit
from wfrp_tracker.views.phrases import stage


class Welcome(ListDialog):
    """The first screen, when there is no encounter to resume."""

    def __init__(self, notice: str) -> None:
        super().__init__("")
        self._notice = notice

    def compose(self) -> ComposeResult:
        yield Vertical(*self.body(), static_text(classes="fault gap", id="fault"), id="box")

    def body(self) -> Iterable[Widget]:
        yield Static(
            self.styled([("\n".join(big_letters("WFRP TRACKER")), "accent")]), classes="banner"
        )
        yield static_text(
            "Order, Wounds and Conditions: faster than a pencil, and never lost.", "banner note"
        )
        yield self.options
        yield static_text("↑↓ and Enter, or click", "banner note gap")

    def on_mount(self) -> None:
        self.show_error(self._notice)

    def items(self) -> Sequence[Item]:
        def item(label: str, aside: str, pick: Callable[[], object]) -> Item:
            return labelled_item(f"    {label}", aside, pick, 34)

        send = self.host.fight.send
        usual, *others = RULESETS.values()
        return [
            item("Try the demo fight", "already under way, with hints", partial(self._demo, usual)),
            item("New encounter", "name it, and choose the rules", partial(send, "new")),
            item("Open a saved encounter", "carry on where you stopped", partial(send, "open")),
            *(
                item(f"Try the {rules.title} demo", "", partial(self._demo, rules))
                for rules in others
                if rules.game != usual.game
            ),
            item("Help", "keys, commands and rules", partial(send, "help")),
            item("Quit", "", self.host.exit),
        ]

    def _demo(self, rules: Ruleset) -> None:
        self.host.switch_encounter(scripts.demo(self.tracker.library, rules.name), demo=True)

    def close(self) -> None:
        """Stay open, since there is no encounter behind this screen."""


def open_encounter(app: Host, name: str) -> None:
    """Switch to the save with that name or path, or to a new encounter if there is none."""

    def open_recovered_copy() -> None:
        open_encounter(app, str(saves.recover(save_names.path_for(name))))

    current = app.fight.tracker
    if save_names.path_for(name) == current.journal.path:
        app.close_dialogs()
        return
    try:
        journal = saves.open_or_create(name, settings.recall().new_encounter)
    except Damaged as damaged:
        answers = {"Open a copy up to there": open_recovered_copy}
        app.show_dialog(QuestionDialog("A damaged save", [[(damaged.fault, "")]], answers))
        return
    app.switch_encounter(Tracker(journal, current.library))


class NewEncounter(Dialog):
    """Asks for a new encounter's name and rules, and whether the PCs come along."""

    KEY_HINTS = "↑↓ move · ←→ change · Enter begin · Esc back"

    def __init__(self, tracker: Tracker, name: str = "") -> None:
        super().__init__("New encounter")
        # The rule set and the options that are in play, or else that were last used.
        encounter = tracker.encounter
        in_play = Header("", encounter.rules, encounter.options)
        self._defaults = in_play if encounter.order else settings.recall().new_encounter
        self._name_box = text_box(name, "such as The Old Mill", id="name", classes="wide")
        self._rules = Dropdown(
            {rules.title: rules.name for rules in RULESETS.values()},
            self._defaults.rules,
            id="rules",
        )
        self._descriptions = static_text(classes="note gap")
        # By rule set and option, a row of the form. Only the chosen rule set's are shown.
        self._option_rows = {
            (rules.name, name): row(
                static_text(option.label, "label"),
                Dropdown(
                    {text: value for value, text in option.values.items()},
                    self._defaults.options.get(name, option.default),
                ),
                classes="gap option",
            )
            for rules in RULESETS.values()
            for name, option in rules.options.items()
            if option.asked_at_first
        }
        self._pcs = tracker.encounter.party
        self._bring = TickBox(
            f"Bring the {pluralise(len(tracker.encounter.living_pcs), 'PC')} along as they are",
            True,
            "gap",
        )
        self._left_behind = static_text(
            "The PCs are of another game, and stay where they are.", "gap"
        )

    def body(self) -> Iterable[Widget]:
        yield row(static_text("Name", "label"), self._name_box, classes="gap")
        yield row(static_text("Rule set", "label"), self._rules, classes="gap")
        yield self._descriptions
        yield from self._option_rows.values()
        yield from [self._bring, self._left_behind] if self._pcs else []

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Begin": self._begin}

    def take_shortcut(self, key: str) -> bool:
        if key == "enter" and isinstance(self.focused, Dropdown | TickBox):
            self.attempt(self._begin)
            return True
        return super().take_shortcut(key)

    def on_mount(self) -> None:
        self.on_select_changed()

    def on_select_changed(self) -> None:
        chosen = RULESETS[str(self._rules.value)]
        lines: list[Line] = []
        for rules in RULESETS.values():
            if rules is chosen:
                lines.append([(f"{rules.title:14}", "accent"), (rules.about, "")])
            else:
                lines.append([(f"{rules.title:14}", "dim"), (rules.about, "dim")])
        self._descriptions.update(self.styled(*lines))
        for (rules_name, _), option_row in self._option_rows.items():
            option_row.display = rules_name == chosen.name
        self._bring.display = chosen.game == self.tracker.rules.game
        self._left_behind.display = not self._bring.display

    def _begin(self) -> None:
        old, rules = self.tracker, RULESETS[str(self._rules.value)]
        title = " ".join(self._name_box.value.split()) or save_names.free_title("Encounter")
        path = save_names.path_for_new_title(title)
        options = dict(self._defaults.options) if rules.name == self._defaults.rules else {}
        for (rules_name, name), option_row in self._option_rows.items():
            if rules_name == rules.name:
                options[name] = str(option_row.query_one(Dropdown).value)
        header = self._defaults.but(title=title, rules=rules.name, options=options)
        new = Tracker(Journal(path, header), old.library)
        brings_the_pcs = bool(self._pcs) and self._bring.value and rules.game == old.rules.game
        if brings_the_pcs:
            new.bring_along(old.history)
        self.host.switch_encounter(new)
        settings.remember(rules=rules.name, options=options)
        if not brings_the_pcs:
            self.host.fight.send("save", echo=False)


class SavesBrowser(ListDialog):
    """The saved encounters, to open, copy, rename or delete."""

    KEY_HINTS = "type to search · ↑↓ move · Enter open · Tab buttons · Esc back"
    CLICK_PICKS = False

    def __init__(self) -> None:
        super().__init__("Saved encounters", "-full")
        self._saves = saves.listing()
        self._about = static_text(classes="gap")
        self._about.styles.height = 3

    def body(self) -> Iterable[Widget]:
        heading = static_text(f"{'Name':26} {'Rule set':14} {'Stage':16} Last played", "note")
        return self.search, heading, self.options, self._about

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "Open": self.pick_highlighted,
            "Copy": partial(self._ask_for_name, "Copy as", saves.copy),
            "Rename": partial(self._ask_for_name, "Rename to", self._rename),
            "Delete": self._delete,
            "New": lambda: self.host.show_dialog(NewEncounter(self.tracker)),
        }

    def items(self) -> Sequence[Item]:
        return [self._item(save) for save in self._saves]

    def _item(self, save: ListedSave) -> Item:
        line: Line = [(f"{fit(save.name, 26)} ", "strong")]
        if encounter := save.encounter:
            line.append(
                (f"{fit(RULESETS[encounter.rules].title, 14)} {fit(stage(encounter), 16)} ", "")
            )
        else:
            line.append((f"{'broken':32}", "bad"))
        line.append((f"{save.played:%Y-%m-%d %H:%M}", "dim"))
        names = " ".join(combatant.name for combatant in encounter.in_order) if encounter else ""
        return Item(
            line,
            partial(open_encounter, self.host, str(save.path)),
            f"{save.name} {names}",
            save,
        )

    def show_highlighted(self) -> None:
        if not self.found:
            self._about.update(f"Nothing here. Saves are kept in {paths.saves()}")
        elif encounter := (save := self.highlighted_value()).encounter:
            names = listed((combatant.name for combatant in encounter.in_order), most=14)
            self._about.update(f"{clean(save.path.name)}: {names or 'nobody is in it yet'}.")
        else:
            self._about.update(self.styled([(str(save.fault), "warn")]))

    def _ask_for_name(self, title: str, change: Callable[[Path, str], object]) -> None:
        save = self.highlighted_value()

        def accept(name: str) -> None:
            change(save.path, name)
            self._list_again()

        self.host.show_dialog(NameDialog(title, save.name, accept))

    def _rename(self, path: Path, name: str) -> None:
        """Rename a save. If it is the open one, it is closed first and opened again after."""
        old, app = self.tracker, self.host
        if path != old.journal.path:
            renamed = saves.rename(path, name)
        else:
            if not old.journal.flush():
                raise Refusal(
                    f"This fight is not saved ({old.journal.failure}), so it cannot be renamed."
                )
            old.journal.close()
            renamed = path
            try:
                renamed = saves.rename(path, name)
            finally:
                app.fight.show_encounter(
                    Tracker(Journal.open(renamed), old.library), app.fight.state.demo
                )
                app.remember_open_encounter()
        if settings.recall().last == str(path):
            settings.remember(last=str(renamed))

    def _delete(self) -> None:
        save = self.highlighted_value()
        if save.path == self.tracker.journal.path:
            raise Refusal("That is the encounter on the screen: open another first.")
        moved = saves.delete(save.path)
        self._list_again()
        self._about.update(
            self.styled([(f"{in_quotes(save.name)} is now in {moved.parent}", "good")])
        )

    def _list_again(self) -> None:
        self._saves = saves.listing()
        with self.prevent(self.options.OptionHighlighted):
            self.refill()
