"""The attack form: the same choices as the `attack` line, to pick instead of type."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain

from textual.widget import Widget
from textual.widgets import Select

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules.registry import view_of
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.ui.dialogs.dialog import Dialog, Selector, Tick, as_sent, entry, row, words
from wfrp_tracker.ui.preview import preview_lines


class AttackForm(Dialog):
    """The subject is the target, unless it is their own turn."""

    KEYS = "Tab next · Enter in a box attacks · Esc back"
    AUTO_FOCUS = "#roll"

    def __init__(self, scene: Scene, subject: Combatant) -> None:
        super().__init__("Attack")
        self._scene = scene
        attacker = scene[scene.encounter.active or subject.handle]
        attacker = attacker if attacker.status == "in" else subject
        fighting = [scene[handle] for handle in scene.fighting()]
        likely = sorted(
            (each for each in fighting if each is not attacker),
            key=lambda c: (
                c is not subject,
                c.handle != attacker.last_target,
                not c.is_enemy_of(attacker),
            ),
        )
        names = {each.name: each.handle for each in fighting}
        self._attacker = Selector(names, attacker.handle, id="attacker")
        self._target = Selector(names, likely[0].handle, id="target")
        picks = view_of(scene).attack_picks(scene, attacker)
        lists = [picks[0], *(each for each in picks[1:] if len(each.answers) > 1)]
        self._lists = {each.label: Selector(each.answers, "") for each in lists}
        self._switches = {
            word: Tick(f"{word}: {about}")
            for each in picks
            if each not in lists
            for about, word in each.answers.items()
        }
        self._roll = entry(hint=" the die, or ?", id="roll")
        self._defence = entry(hint=" the die, or ?")
        self._more = entry(hint="other words or dice")
        self._outlook = words(classes="gap", id="outlook")

    def body(self) -> Iterable[Widget]:
        fields: list[tuple[str, Widget]] = [("Attacker", self._attacker), ("Target", self._target)]
        fields += [*self._lists.items(), ("More", self._more)]
        fields += [("Attack die", self._roll), ("Defence die", self._defence)]
        pairs = [[words(label, "label"), widget] for label, widget in fields]
        *picks, dice = [row(*chain(*pairs[at : at + 2])) for at in range(0, len(pairs), 2)]
        dice.add_class("gap")
        return *picks, *self._switches.values(), dice, self._outlook

    def buttons(self) -> Mapping[str, Callable[[], object]]:
        return {"Attack": lambda: self.send(self._line())}

    def _line(self) -> str:
        said = [str(each.value) for each in self._lists.values()]
        said += [word for word, box in self._switches.items() if box.value]
        roll, defence = self._roll.value.strip(), self._defence.value.strip()
        encounter, attacker = self._scene.encounter, str(self._attacker.value)
        by = f"by {encounter.word_for(attacker)}" if attacker != encounter.active else ""
        dice = [roll, defence and (defence if roll else f"def={defence}"), self._more.value.strip()]
        target = encounter.word_for(str(self._target.value))
        return " ".join(filter(None, ["attack", target, by, *said, *dice]))

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select is self._attacker:
            attacker = self._scene[str(event.value)]
            weapons = view_of(self._scene).attack_picks(self._scene, attacker)[0]
            self._lists[weapons.label].offer(weapons.answers)
        self._show()

    def on_mount(self) -> None:
        self._show()

    def on_input_changed(self) -> None:
        self._show()

    def on_checkbox_changed(self) -> None:
        self._show()

    def _show(self) -> None:
        preview = self.host.fight.preview_of(self._line())._replace(verb=None)
        self._outlook.update(self.styled(as_sent(self._line()), *preview_lines(preview)))
