"""The form for everything that a combatant has. Its boxes are the rule set's own fields."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Select

from wfrp_tracker.commands.add_verb import fresh, line_to_add, profile_of
from wfrp_tracker.commands.assignments import Assignments, assigned, fields_of
from wfrp_tracker.language.tokens import quote
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.rulebook import Field
from wfrp_tracker.rules.ruleset import Ruleset
from wfrp_tracker.ui.dialogs.dialog import Dialog, Selector, entry, row, words

# Each row: its label, the groups of fields on it, and the class of its cells (none if inline).
_ROWS = (
    ("", ("Who",), ""),
    ("", ("Profile",), "cell"),
    ("Armour", ("Armour",), "cell -long"),
    ("", ("Lists",), "list"),
    ("", ("State",), "list"),
    ("Points", ("Points",), "cell -longer"),
    ("Now", ("Now",), "cell -long"),
    ("", ("Build",), ""),
    ("", ("Players",), ""),
)
_OF_A_FIGHT = ("Now",)


class CombatantForm(Dialog):
    KEYS = "Tab or ↑↓ move · Enter accept · Esc back"
    AUTO_FOCUS = "Input"

    def __init__(
        self, title: str, rules: Ruleset, start: Combatant, skip: tuple[str, ...] = ()
    ) -> None:
        super().__init__(title)
        self.start = start
        self._fields = [f for f in fields_of(rules).values() if f.group and f.group not in skip]
        self.boxes: dict[str, Input | Select[str]] = {f.key: self._box(f) for f in self._fields}
        self.sent = words(id="sent")
        self.beside_name: list[Widget] = []
        self._fault_under: dict[str, str] = {}

    def _box(self, field: Field) -> Input | Select[str]:
        value, name = field.get(self.start), f"field-{field.key.replace('.', '-')}"
        if field.choices:
            return Selector({each: each for each in field.choices}, value, id=name)
        return entry(value, field.hint and f"e.g. {field.hint}", id=name, classes="wide")

    def body(self) -> Iterable[Widget]:
        rows: list[Widget] = []
        for label, groups, cells in _ROWS:
            fields = [each for each in self._fields if each.group in groups]
            for together in (
                [[each] for each in fields] if cells == "list" else ([fields] if fields else [])
            ):
                self._fault_under |= {each.key: f"#fault-{len(rows)}" for each in together}
                rows += [
                    self._row(label, together, cells),
                    words(classes="fault", id=f"fault-{len(rows)}"),
                ]
        fields_box = VerticalScroll(*rows, id="fields")
        fields_box.can_focus = False
        return fields_box, self.sent

    def _row(self, label: str, fields: list[Field], cells: str) -> Widget:
        if cells.startswith("cell"):
            boxes = [Vertical(words(f.label), self.boxes[f.key], classes=cells) for f in fields]
            return row(*([words(label, "label")] if label else []), *boxes, classes="cells")
        parts: list[Widget] = []
        for each in fields:
            parts += [words(each.label, "inline" if parts else "label"), self.boxes[each.key]]
        return row(*parts, *(self.beside_name if fields[0].group == "Who" else []))

    def changes(self) -> Assignments:
        """Raises the first fault, having shown each beside its field."""
        changed = [(each, str(self.boxes[each.key].value).strip()) for each in self._fields]
        changed = [(f, value) for f, value in changed if value != f.get(self.start).strip()]
        combatant, faults = self.start, {}
        for field, value in changed:
            try:
                combatant = field.put(combatant, value)
            except Refusal as refusal:
                faults[field.key] = str(refusal)
        for where in set(self._fault_under.values()):
            here = [text for key, text in faults.items() if self._fault_under[key] == where]
            self.complain(" ".join(f"✗ {text}" for text in here), where)
        for key, box in self.boxes.items():
            box.set_class(key in faults, "-wrong")
        if faults:
            raise Refusal("Mend the marked boxes first.")
        return changed

    def line(self) -> str:
        """The line that the form would send, if it sends one. Asking checks every box."""
        self.changes()
        return ""

    def on_input_changed(self) -> None:
        self._check()

    def on_select_changed(self) -> None:
        self._check()

    def _check(self) -> None:
        self.complain("")
        with suppress(Refusal):
            line = self.line()
            self.sent.update(self.styled([("❯ " if line else "", "dim"), (line, "accent")]))


def _said(assignments: Assignments) -> list[str]:
    return [f"{field.key}={quote(value, always=not value)}" for field, value in assignments]


class AddForm(CombatantForm):
    def __init__(self, rules: Ruleset) -> None:
        super().__init__(
            "Add a combatant: only the name is needed", rules, fresh(Profile("", rules.game))
        )
        self._copies = entry(hint="1", id="copies")
        self.beside_name = [words("Copies", "inline"), self._copies]

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Add": lambda: self.send(self.line())}

    def line(self) -> str:
        changes = self.changes()
        name = next((value for field, value in changes if field.key == "name"), "")
        if not name:
            raise Refusal("A name is needed.")
        others = [(field, value) for field, value in changes if field.key != "name"]
        return " ".join([line_to_add(name, self._copies.value), *_said(others)])


class EditForm(CombatantForm):
    def __init__(self, rules: Ruleset, combatant: Combatant) -> None:
        super().__init__(f"Edit {combatant.name}", rules, combatant)

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Apply": lambda: self.send(line) if (line := self.line()) else self.back()}

    def line(self) -> str:
        said = _said(self.changes())
        return (
            " ".join(["set", self.tracker.encounter.word_for(self.start.handle), *said])
            if said
            else ""
        )


class ProfileForm(CombatantForm):
    """For a profile outside any fight: a library entry, or one just read."""

    def __init__(self, rules: Ruleset, profile: Profile, then: Callable[[Profile], object]) -> None:
        super().__init__(f"Edit {profile.name}".strip(), rules, fresh(profile), _OF_A_FIGHT)
        self._then = then

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Accept": self._accept}

    def _accept(self) -> None:
        edited = assigned(self.start, self.changes(), is_new=True)
        if not edited.name:
            raise Refusal("A name is needed.")
        self._then(profile_of(edited))
        self.back()
