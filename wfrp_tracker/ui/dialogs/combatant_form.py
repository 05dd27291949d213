"""The form for everything that a combatant has. Its boxes are the rule set's own fields."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Input, Select

from wfrp_tracker.commands.add_verb import line_to_add
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile, Side
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import quote
from wfrp_tracker.rules.notation.assignments import Assignments, assigned, fields_of
from wfrp_tracker.rules.profiles import combatant_from, profile_of
from wfrp_tracker.rules.rulebook import Field
from wfrp_tracker.rules.ruleset import Ruleset
from wfrp_tracker.ui.dialogs.dialog import Dialog, Selector, as_sent, entry, row, words
from wfrp_tracker.ui.dialogs.questions import Question


class _Section(NamedTuple):
    """Each of its `rows` has the fields of those groups. `cells` are small, with labels above."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    shape: Literal["inline", "cells", "list"]


_SECTIONS = (
    _Section("", (("Who",),), "inline"),
    _Section("Characteristics", (("Profile",),), "cells"),
    _Section("Armour points", (("Armour",),), "cells"),
    _Section("Points, and how they are now", (("Points", "Now"),), "cells"),
    _Section("Weapons, skills and traits", (("Lists",),), "list"),
    _Section("", (("State",),), "list"),
    _Section("Powers, and their price", (("Magic",),), "inline"),
    _Section("Build, and what the players see", (("Build",), ("Players",), ("Due",)), "inline"),
)
_OF_A_FIGHT = ("Now", "Due")
_ROOMY = 100


class CombatantForm(Dialog):
    KEYS = "Enter next box · ↑↓ more rows · ^S accepts · Esc back"
    AUTO_FOCUS = "Input"

    def __init__(
        self, title: str, rules: Ruleset, start: Combatant, skip: tuple[str, ...] = ()
    ) -> None:
        super().__init__(title)
        self.start = start
        self._fields = [f for f in fields_of(rules).values() if f.group and f.group not in skip]
        self.boxes: dict[str, Input | Selector] = {f.key: self._box(f) for f in self._fields}
        self.sent = words(id="sent")
        self.beside_name: list[Widget] = []
        self._fault_under: dict[str, str] = {}
        self._rows: list[list[Widget]] = []
        self._as_opened: list[object] = []

    def _box(self, field: Field) -> Input | Selector:
        value, name = self.first_value(field), f"field-{field.key.replace('.', '-')}"
        if field.choices:
            return Selector({each: each for each in field.choices}, value, id=name)
        return entry(value, field.hint and f"e.g. {field.hint}", id=name, classes="wide")

    def first_value(self, field: Field) -> str:
        return field.get(self.start)

    def body(self) -> Iterable[Widget]:
        parts: list[Widget] = []
        self.set_class(self.app.size.width >= _ROOMY, "-roomy")
        for title, rows, shape in _SECTIONS:
            found = [[f for g in groups for f in self._fields if f.group == g] for groups in rows]
            found = [[f] for f in found[0]] if shape == "list" else [*filter(None, found)]
            if title and found:
                parts.append(words(f"{title} {'─' * _ROOMY}", "section"))
            for index, fields in enumerate(found):
                self._fault_under |= {each.key: f"#fault-{len(parts)}" for each in fields}
                fault = words(classes="fault", id=f"fault-{len(parts)}")
                is_first = not index and (bool(title) or not parts)
                parts += [self._row(fields, shape, "" if is_first else "gap"), fault]
        scroller = VerticalScroll(*parts, id="fields", can_focus=False)
        scroller.styles.max_height = max(3, self.app.size.height - 7)
        return scroller, self.sent

    def _row(self, fields: list[Field], shape: str, classes: str) -> Widget:
        beside = self.beside_name if fields[0].group == "Who" else []
        self._rows.append([*(self.boxes[each.key] for each in fields), *beside[1:]])
        parts: list[Widget] = []
        for each in fields:
            if shape == "cells":
                parts.append(Vertical(words(each.label), self.boxes[each.key], classes="cell"))
                parts[-1].styles.width = max(
                    len(each.label) + 2, 8 if self.has_class("-roomy") else 6
                )
            else:
                parts += [words(each.label, "inline" if parts else "label"), self.boxes[each.key]]
        return row(*parts, *beside, classes=classes)

    def _values(self) -> list[object]:
        return [box.value for each in self._rows for box in each if isinstance(box, Input | Select)]

    def on_mount(self) -> None:
        self._as_opened = self._values()

    def shortcut(self, key: str) -> bool:
        focused, rows = self.focused, [*self._rows, [*self.query(Button)]]
        at = next((index for index, each in enumerate(rows) if focused in each), None)
        if key == "ctrl+s":
            self.attempt(next(iter(self.buttons().values())))
        elif at is None:
            return False
        elif key == "enter":
            self.focus_next()
        elif key in ("up", "down"):
            self.set_focus(rows[(at + (1 if key == "down" else -1)) % len(rows)][0])
        else:
            return super().shortcut(key)
        return True

    def leave(self) -> None:
        if self._values() == self._as_opened:
            self.back()
            return

        def throw_away() -> None:
            self.app.pop_screen()
            self.back()

        answers = {"Keep editing": self.app.pop_screen, "Throw it away": throw_away}
        self.host.show(
            Question("Leave the form?", [[("What you typed would be lost.", "")]], answers)
        )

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
            self.sent.update(self.styled(as_sent(line)))


def _said(assignments: Assignments) -> list[str]:
    return [f"{field.key}={quote(value, always=not value)}" for field, value in assignments]


class AddForm(CombatantForm):
    def __init__(self, rules: Ruleset, side: Side) -> None:
        self._side = side
        super().__init__(
            "Add a combatant: only the name is needed",
            rules,
            combatant_from(Profile("", rules.game)),
        )
        self._copies = entry(hint="1", id="copies")
        self.beside_name = [words("Copies", "inline"), self._copies]

    def first_value(self, field: Field) -> str:
        return self._side if field.key == "side" else super().first_value(field)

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
        who = self.tracker.encounter.word_for(self.start.handle)
        return " ".join(["set", who, *said]) if said else ""


class ProfileForm(CombatantForm):
    """For a profile outside any fight: a library entry, or one just read."""

    def __init__(self, rules: Ruleset, profile: Profile, then: Callable[[Profile], object]) -> None:
        super().__init__(
            f"Edit {profile.name}".strip(), rules, combatant_from(profile), _OF_A_FIGHT
        )
        self._then = then

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Accept": self._accept}

    def _accept(self) -> None:
        edited = assigned(self.start, self.changes(), is_new=True)
        if not edited.name:
            raise Refusal("A name is needed.")
        self._then(profile_of(edited))
        self.back()
