"""The rule set and its options, each with what it does."""

from collections.abc import Iterable

from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Select

from wfrp_tracker.commands.verbs.app import DICE_WAYS
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.ui.dialogs.dialog import Dialog, Dropdown, row, static_text

# What an option that takes a number offers.
_NUMBERS = range(1, 11)
# Below this height, the settings have no gaps between them.
_TALL = 30


class OptionsDialog(Dialog):
    """The settings. Changing one sends its line at once."""

    KEY_HINTS = "↑↓ more rows · ←→ change · Enter opens a list · Esc back"

    def __init__(self) -> None:
        super().__init__("Rules and options")

    def body(self) -> Iterable[Widget]:
        scroller = VerticalScroll(*self._settings(), id="fields", can_focus=False)
        scroller.styles.max_height = max(3, self.app.size.height - 5)
        yield scroller

    def _settings(self) -> Iterable[Widget]:
        """A dropdown for each setting. Its id, such as `option-copies`, says what line sets it."""
        rules, encounter = self.tracker.rules, self.tracker.encounter
        self.set_class(self.app.size.height < _TALL, "-short")
        usable = {
            other.title: other.name
            for other in RULESETS.values()
            if other.game == rules.game or not encounter.order
        }
        yield from _setting("Rule set", Dropdown(usable, rules.name, id="rules"), rules.about, "")
        for name, option in rules.options.items():
            current = rules.option(encounter, name)
            values = {meaning: value for value, meaning in option.values.items()}
            if option.numeric:
                numbers = [*map(str, _NUMBERS), current]
                values |= {number: number for number in numbers if number not in option.values}
            yield from _setting(
                option.label, Dropdown(values, current, id=f"option-{name}"), option.about
            )
        ways = {meaning: way for way, meaning in DICE_WAYS.items()}
        dice = Dropdown(ways, self._current_value("dice"), id="dice")
        yield from _setting("The players' dice", dice, "For every encounter on this computer.")

    def _current_value(self, setting: str) -> str:
        tracker = self.tracker
        if setting == "dice":
            return "ask" if self.host.fight.state.asks_for_dice else "roll"
        name = setting.removeprefix("option-")
        if name in tracker.rules.options:
            return tracker.rules.option(tracker.encounter, name)
        return tracker.rules.name

    async def on_select_changed(self, event: Select.Changed) -> None:
        setting = str(event.select.id)
        if event.select.is_attached and event.value != self._current_value(setting):
            self.host.fight.send(f"{setting.replace('-', ' ', 1)} {event.value}")
            await self.recompose()
            self.query_one(f"#{setting}").focus()


def _setting(label: str, choice: Dropdown, about: str, classes: str = "gap") -> list[Widget]:
    return [row(static_text(label, "label"), choice, classes=classes), static_text(about, "note")]
