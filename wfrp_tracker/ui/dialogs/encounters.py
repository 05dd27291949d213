"""Starting a new encounter, and the browser of saved ones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from textual.widget import Widget

from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Line, clean, counted, listed, quoted
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import paths, save_names, saves, settings
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import Damaged
from wfrp_tracker.storage.saves import Listing
from wfrp_tracker.ui.dialogs.dialog import Dialog, Selector, Tick, entry, row, words
from wfrp_tracker.ui.dialogs.picker import Item, Searchable
from wfrp_tracker.ui.dialogs.questions import AskName, Question
from wfrp_tracker.ui.host import Host
from wfrp_tracker.ui.layout import fit
from wfrp_tracker.views.phrases import stage


def open_named(app: Host, name: str) -> None:
    current = app.fight.tracker
    if save_names.path_for(name) == current.journal.path:
        app.close_dialogs()
        return
    try:
        journal = saves.open_or_create(name, settings.recall().new_encounter)
    except Damaged as damaged:
        recover = {
            "Open a copy up to there": lambda: open_named(
                app, str(saves.recover(save_names.path_for(name)))
            )
        }
        app.show(Question("A damaged save", [[(damaged.fault, "")]], recover))
        return
    app.play(Tracker(journal, current.library))


class NewEncounter(Dialog):
    KEYS = "↑↓ move · ←→ change · Enter begin · Esc back"

    def __init__(self, tracker: Tracker, name: str = "") -> None:
        super().__init__("New encounter")
        self._start = settings.recall().new_encounter
        self._name_box = entry(name, "such as The Old Mill", id="name", classes="wide")
        self._rules = Selector(
            {r.title: r.name for r in RULESETS.values()}, self._start.rules, id="rules"
        )
        self._abouts = words(classes="note gap")
        self._options = {
            (rules.name, name): row(
                words(option.label, "label"),
                Selector(
                    {text: value for value, text in option.values.items()},
                    self._start.options.get(name, option.default),
                ),
                classes="gap option",
            )
            for rules in RULESETS.values()
            for name, option in rules.options.items()
            if option.asked_at_first
        }
        self._pcs = tracker.encounter.party
        self._bring = Tick(
            f"Bring the {counted(len(tracker.encounter.living_pcs), 'PC')} along as they are",
            True,
            "gap",
        )
        self._left_behind = words("The PCs are of another game, and stay where they are.", "gap")

    def body(self) -> Iterable[Widget]:
        yield row(words("Name", "label"), self._name_box, classes="gap")
        yield row(words("Rule set", "label"), self._rules, classes="gap")
        yield self._abouts
        yield from self._options.values()
        yield from [self._bring, self._left_behind] if self._pcs else []

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Begin": self._begin}

    def shortcut(self, key: str) -> bool:
        if key == "enter" and isinstance(self.focused, Selector | Tick):
            self.attempt(self._begin)
            return True
        return super().shortcut(key)

    def on_mount(self) -> None:
        self.on_select_changed()

    def on_select_changed(self) -> None:
        chosen = RULESETS[str(self._rules.value)]
        lines: list[Line] = [
            [
                (f"{each.title:14}", "accent" if each is chosen else "dim"),
                (each.about, "" if each is chosen else "dim"),
            ]
            for each in RULESETS.values()
        ]
        self._abouts.update(self.styled(*lines))
        for (rules, _), each in self._options.items():
            each.display = rules == chosen.name
        self._bring.display = chosen.game == self.tracker.rules.game
        self._left_behind.display = not self._bring.display

    def _begin(self) -> None:
        title, rules = " ".join(self._name_box.value.split()), RULESETS[str(self._rules.value)]
        title = title or save_names.free_title("Encounter")
        path, old = save_names.untaken(title), self.tracker
        bringing = bool(self._pcs) and self._bring.value and rules.game == old.rules.game
        options = self._start.options if rules.name == self._start.rules else {}
        asked = {name: each for (of, name), each in self._options.items() if of == rules.name}
        options = options | {
            name: str(each.query_one(Selector).value) for name, each in asked.items()
        }
        header = self._start.but(title=title, rules=rules.name, options=options)
        new = Tracker(Journal(path, header), old.library)
        if bringing:
            new.bring_along(old.history)
        self.host.play(new)
        settings.remember(rules=rules.name, options=options)
        if not bringing:
            self.host.fight.send("save", echo=False)


class SavesBrowser(Searchable):
    KEYS = "type to search · ↑↓ move · Enter open · Tab buttons · Esc back"

    def __init__(self) -> None:
        super().__init__("Saved encounters", "-full")
        self._saves = saves.listing()
        self._about = words(classes="gap")
        self._about.styles.height = 3

    def body(self) -> Iterable[Widget]:
        heading = words(f"{'Name':26} {'Rule set':14} {'Stage':16} Last played", "note")
        return self.search, heading, self.options, self._about

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {
            "Open": self.choose,
            "Copy": partial(self._ask, "Copy as", saves.copy),
            "Rename": partial(self._ask, "Rename to", self._rename),
            "Delete": self._delete,
            "New": lambda: self.host.show(NewEncounter(self.tracker)),
        }

    def items(self) -> Sequence[Item]:
        return [self._item(each) for each in self._saves]

    def _item(self, save: Listing) -> Item:
        line: Line = [(f"{fit(save.name, 26)} ", "strong")]
        if encounter := save.encounter:
            line.append(
                (f"{fit(RULESETS[encounter.rules].title, 14)} {fit(stage(encounter), 16)} ", "")
            )
        else:
            line.append((f"{'broken':32}", "bad"))
        line.append((f"{save.played:%Y-%m-%d %H:%M}", "dim"))
        names = " ".join(each.name for each in encounter.in_order) if encounter else ""
        return Item(
            line,
            partial(open_named, self.host, str(save.path)),
            f"{save.name} {names}",
            save,
        )

    def highlighted(self) -> None:
        if not self.found:
            self._about.update(f"Nothing here. Saves are kept in {paths.saves()}")
        elif encounter := (save := self.chosen()).encounter:
            names = listed((each.name for each in encounter.in_order), most=14)
            self._about.update(f"{clean(save.path.name)}: {names or 'nobody is in it yet'}.")
        else:
            self._about.update(self.styled([(str(save.fault), "warn")]))

    def clicked(self) -> None:
        """A click only chooses, as the buttons act on what is chosen."""

    def _ask(self, title: str, change: Callable[[Path, str], object]) -> None:
        save = self.chosen()

        def then(name: str) -> None:
            change(save.path, name)
            self._list_again()

        self.host.show(AskName(title, save.name, then))

    def _rename(self, path: Path, name: str) -> None:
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
                app.fight.take_up(Tracker(Journal.open(renamed), old.library), app.fight.state.demo)
                app.note_what_is_open()
        if settings.recall().last == str(path):
            settings.remember(last=str(renamed))

    def _delete(self) -> None:
        save = self.chosen()
        if save.path == self.tracker.journal.path:
            raise Refusal("That is the encounter on the screen: open another first.")
        moved = saves.delete(save.path)
        self._list_again()
        self._about.update(self.styled([(f"{quoted(save.name)} is now in {moved.parent}", "good")]))

    def _list_again(self) -> None:
        self._saves = saves.listing()
        with self.prevent(self.options.OptionHighlighted):
            self.refill()
