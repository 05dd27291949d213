"""The forms that add or edit a combatant. Their boxes are the rule set's own fields."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from textual.containers import Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Input, Select

from wfrp_tracker.commands.verbs.add import line_to_add
from wfrp_tracker.engine.combat.combatant_state import combatant_from, profile_of
from wfrp_tracker.engine.notation.assignments import Assignments, assigned, fields_of
from wfrp_tracker.engine.rulebook import Field
from wfrp_tracker.engine.ruleset import Ruleset
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Profile, Side
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import as_token
from wfrp_tracker.ui.dialogs.dialog import (
    Dialog,
    Dropdown,
    LastItemSuggester,
    QuestionDialog,
    command_echo,
    row,
    static_text,
    text_box,
)


class _Section(NamedTuple):
    """A part of the form, under one heading."""

    title: str
    # For each row, the groups whose fields go in it.
    rows: tuple[tuple[str, ...], ...]
    # Labels stand beside the boxes if `inline`, and above them in `cells`. A `list` has a row for
    # each field.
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
# The groups of fields that mean nothing for a profile outside a fight.
_GROUPS_OF_A_FIGHT = ("Now", "Due")
_ROOMY_WIDTH = 100


class CombatantForm(Dialog):
    """A form with a box for each field of the `original`, but for the `skipped_groups`."""

    KEY_HINTS = "Enter next box · ↑↓ more rows · ^S accepts · Esc back"
    AUTO_FOCUS = "Input"

    def __init__(
        self, title: str, rules: Ruleset, original: Combatant, skipped_groups: tuple[str, ...] = ()
    ) -> None:
        super().__init__(title)
        self.original = original
        self._fields = [
            field
            for field in fields_of(rules).values()
            if field.group and field.group not in skipped_groups
        ]
        self._boxes = {field.key: self._box_for(field) for field in self._fields}
        self._echo = static_text(id="sent")
        # A label and a box that a subclass adds to the first row.
        self.beside_name: list[Widget] = []
        # By each field's key, the selector of the widget that shows its error.
        self._error_places: dict[str, str] = {}
        # The boxes, row by row, for ↑ and ↓.
        self._rows: list[list[Widget]] = []
        self._values_at_first: list[object] = []

    def _box_for(self, field: Field) -> Input | Dropdown:
        value, name = self.initial_value(field), f"field-{field.key.replace('.', '-')}"
        if field.choices:
            return Dropdown({choice: choice for choice in field.choices}, value, id=name)
        box = text_box(value, field.hint and f"e.g. {field.hint}", id=name, classes="wide")
        if field.key in ("weapons", "pieces"):
            catalogue = self.tracker.library.catalogue(self.tracker.rules.game)
            names = (
                name for name in catalogue.names if getattr(catalogue.gear_in(name), field.key)
            )
            box.suggester = LastItemSuggester(list(names))
        return box

    def initial_value(self, field: Field) -> str:
        return field.get(self.original)

    def body(self) -> Iterable[Widget]:
        parts: list[Widget] = []
        self.set_class(self.app.size.width >= _ROOMY_WIDTH, "-roomy")
        for section in _SECTIONS:
            rows = self._fields_by_row(section)
            if section.title and rows:
                parts.append(static_text(f"{section.title} {'─' * _ROOMY_WIDTH}", "section"))
            for index, fields in enumerate(rows):
                error_id = f"fault-{len(parts)}"
                self._error_places |= {field.key: f"#{error_id}" for field in fields}
                needs_no_gap = index == 0 and (section.title or not parts)
                parts.append(self._row(fields, section.shape, "" if needs_no_gap else "gap"))
                parts.append(static_text(classes="fault", id=error_id))
        scroller = VerticalScroll(*parts, id="fields", can_focus=False)
        scroller.styles.max_height = max(3, self.app.size.height - 7)
        return scroller, self._echo

    def _fields_by_row(self, section: _Section) -> list[list[Field]]:
        rows = [
            [field for group in groups for field in self._fields if field.group == group]
            for groups in section.rows
        ]
        if section.shape == "list":
            return [[field] for field in rows[0]]
        return [fields for fields in rows if fields]

    def _row(self, fields: list[Field], shape: str, classes: str) -> Widget:
        beside = self.beside_name if fields[0].group == "Who" else []
        self._rows.append([*(self._boxes[field.key] for field in fields), *beside[1:]])
        narrowest_cell = 8 if self.has_class("-roomy") else 6
        parts: list[Widget] = []
        for field in fields:
            box = self._boxes[field.key]
            if shape == "cells":
                cell = Vertical(static_text(field.label), box, classes="cell")
                cell.styles.width = max(len(field.label) + 2, narrowest_cell)
                parts.append(cell)
            else:
                parts += [static_text(field.label, "inline" if parts else "label"), box]
        return row(*parts, *beside, classes=classes)

    def _values(self) -> list[object]:
        return [
            box.value for boxes in self._rows for box in boxes if isinstance(box, Input | Select)
        ]

    def on_mount(self) -> None:
        self._values_at_first = self._values()

    def take_shortcut(self, key: str) -> bool:
        focused, rows = self.focused, [*self._rows, [*self.query(Button)]]
        at = next((index for index, boxes in enumerate(rows) if focused in boxes), None)
        if key == "ctrl+s":
            self.press_first_button()
        elif at is None:
            return False
        elif key == "enter":
            self.focus_next()
        elif key in ("up", "down"):
            self.set_focus(rows[(at + (1 if key == "down" else -1)) % len(rows)][0])
        else:
            return super().take_shortcut(key)
        return True

    def go_back(self) -> None:
        if self._values() == self._values_at_first:
            self.close()
            return

        def throw_away() -> None:
            self.app.pop_screen()
            self.close()

        answers = {"Keep editing": self.app.pop_screen, "Throw it away": throw_away}
        self.host.show_dialog(
            QuestionDialog("Leave the form?", [[("What you typed would be lost.", "")]], answers)
        )

    def changes(self) -> Assignments:
        """The fields that were changed, with their new values.

        If any value is wrong, this shows why beside its box, and raises a Refusal.
        """
        changed, errors = [], {}
        combatant = self.original
        for field in self._fields:
            value = str(self._boxes[field.key].value).strip()
            if value == field.get(self.original).strip():
                continue
            changed.append((field, value))
            try:
                combatant = field.put(combatant, value)
            except Refusal as refusal:
                errors[field.key] = str(refusal)
        for place in set(self._error_places.values()):
            here = [text for key, text in errors.items() if self._error_places[key] == place]
            self.show_error(" ".join(f"✗ {text}" for text in here), place)
        for key, box in self._boxes.items():
            box.set_class(key in errors, "-wrong")
        if errors:
            raise Refusal("Mend the marked boxes first.")
        return changed

    def line(self) -> str:
        """The line that the form would send, if it sends one. This also checks every box."""
        self.changes()
        return ""

    def on_input_changed(self) -> None:
        self._check()

    def on_select_changed(self) -> None:
        self._check()

    def _check(self) -> None:
        self.show_error("")
        with suppress(Refusal):
            line = self.line()
            self._echo.update(self.styled(command_echo(line)))


def _as_typed(assignments: Assignments) -> list[str]:
    """The assignments as `field=value` words."""
    return [f"{field.key}={as_token(value, always=not value)}" for field, value in assignments]


class AddForm(CombatantForm):
    """The form for a new combatant. It sends an `add` line."""

    def __init__(self, rules: Ruleset, side: Side) -> None:
        self._side = side
        super().__init__(
            "Add a combatant: only the name is needed",
            rules,
            combatant_from(Profile("", rules.game)),
        )
        self._copies = text_box(hint="1", id="copies")
        self.beside_name = [static_text("Copies", "inline"), self._copies]

    def initial_value(self, field: Field) -> str:
        return self._side if field.key == "side" else super().initial_value(field)

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Add": lambda: self.close_and_send(self.line())}

    def line(self) -> str:
        changes = self.changes()
        name = next((value for field, value in changes if field.key == "name"), "")
        if not name:
            raise Refusal("A name is needed.")
        others = [(field, value) for field, value in changes if field.key != "name"]
        return " ".join([line_to_add(name, self._copies.value), *_as_typed(others)])


class EditForm(CombatantForm):
    """The form for a combatant in the fight. It sends a `set` line."""

    def __init__(self, rules: Ruleset, combatant: Combatant) -> None:
        super().__init__(f"Edit {combatant.name}", rules, combatant)

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Apply": self._apply}

    def _apply(self) -> None:
        if line := self.line():
            self.close_and_send(line)
        else:
            self.close()

    def line(self) -> str:
        assignments = _as_typed(self.changes())
        who = self.tracker.encounter.word_for(self.original.handle)
        return " ".join(["set", who, *assignments]) if assignments else ""


class ProfileForm(CombatantForm):
    """The form for a profile outside any fight: a library entry, or one being imported."""

    def __init__(
        self, rules: Ruleset, profile: Profile, on_accept: Callable[[Profile], object]
    ) -> None:
        super().__init__(
            f"Edit {profile.name}".strip(), rules, combatant_from(profile), _GROUPS_OF_A_FIGHT
        )
        self._on_accept = on_accept

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Accept": self._accept}

    def _accept(self) -> None:
        edited = assigned(self.original, self.changes(), is_new=True)
        if not edited.name:
            raise Refusal("A name is needed.")
        self._on_accept(profile_of(edited))
        self.close()
