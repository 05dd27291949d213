"""The attack form: the same choices as the `attack` line, to pick instead of type."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain

from textual.widget import Widget
from textual.widgets import Select

from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.registry import view_of
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.ui.dialogs.dialog import (
    Dialog,
    Dropdown,
    TickBox,
    command_echo,
    row,
    static_text,
    text_box,
)
from wfrp_tracker.ui.preview import preview_lines


class AttackForm(Dialog):
    """Builds an `attack` line. The selected row, or `subject`, is its target unless they are up."""

    KEY_HINTS = "Tab next · Enter in a box attacks · Esc back"
    AUTO_FOCUS = "#roll"

    def __init__(self, scene: Scene, subject: Combatant) -> None:
        super().__init__("Attack")
        self._scene = scene
        attacker = scene[scene.encounter.active or subject.handle]
        if attacker.status != "in":
            attacker = subject
        fighting = [scene[handle] for handle in scene.fighting()]
        likeliest_target = max(
            (other for other in fighting if other is not attacker),
            key=lambda other: (
                other is subject,
                other.handle == attacker.last_target,
                other.is_enemy_of(attacker),
                other.place is not None,
                -(gap(attacker, other) or 0),
            ),
        )
        handles = {combatant.name: combatant.handle for combatant in fighting}
        self._attacker = Dropdown(handles, attacker.handle, id="attacker")
        self._target = Dropdown(handles, likeliest_target.handle, id="target")

        # Each of the game's own questions is a dropdown, or a tick box if it has only one answer.
        weapons, *picks = view_of(scene).attack_picks(scene, attacker)
        self._dropdowns = {weapons.label: Dropdown(weapons.answers, "")}
        self._tick_boxes: dict[str, TickBox] = {}
        for pick in picks:
            if len(pick.answers) > 1:
                self._dropdowns[pick.label] = Dropdown(pick.answers, "")
            else:
                for about, word in pick.answers.items():
                    self._tick_boxes[word] = TickBox(f"{word}: {about}")

        self._roll = text_box(hint=" the die, or ?", id="roll")
        self._defence = text_box(hint=" the die, or ?")
        self._more = text_box(hint="other words or dice")
        self._preview = static_text(classes="gap", id="outlook")

    def body(self) -> Iterable[Widget]:
        fields: list[tuple[str, Widget]] = [("Attacker", self._attacker), ("Target", self._target)]
        fields += [*self._dropdowns.items(), ("More", self._more)]
        fields += [("Attack die", self._roll), ("Defence die", self._defence)]
        pairs = [[static_text(label, "label"), widget] for label, widget in fields]
        *rows, dice = [row(*chain(*pairs[at : at + 2])) for at in range(0, len(pairs), 2)]
        dice.add_class("gap")
        return *rows, *self._tick_boxes.values(), dice, self._preview

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Attack": lambda: self.close_and_send(self._line())}

    def _line(self) -> str:
        """The `attack` line that the form stands for."""
        encounter, attacker = self._scene.encounter, str(self._attacker.value)
        parts = ["attack", encounter.word_for(str(self._target.value))]
        if attacker != encounter.active:
            parts.append(f"by {encounter.word_for(attacker)}")
        parts += [str(dropdown.value) for dropdown in self._dropdowns.values()]
        parts += [word for word, box in self._tick_boxes.items() if box.value]
        roll, defence = self._roll.value.strip(), self._defence.value.strip()
        if defence and not roll:
            defence = f"def={defence}"
        parts += [roll, defence, self._more.value.strip()]
        return " ".join(filter(None, parts))

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select is self._attacker:
            attacker = self._scene[str(event.value)]
            weapons = view_of(self._scene).attack_picks(self._scene, attacker)[0]
            self._dropdowns[weapons.label].set_choices(weapons.answers)
        self._show_preview()

    def on_mount(self) -> None:
        self._show_preview()

    def on_input_changed(self) -> None:
        self._show_preview()

    def on_checkbox_changed(self) -> None:
        self._show_preview()

    def _show_preview(self) -> None:
        preview = self.host.fight.preview_of(self._line())._replace(verb=None)
        self._preview.update(self.styled(command_echo(self._line()), *preview_lines(preview)))
