"""The rule set and its options, each with what it does."""

from collections.abc import Iterable

from textual.widget import Widget
from textual.widgets import Select

from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.ui.dialogs.dialog import Dialog, Selector, row, words

_NUMBERS = range(1, 11)


class OptionsDialog(Dialog):
    KEYS = "Tab next · Enter opens a list · Esc back"

    def __init__(self) -> None:
        super().__init__("Rules and options")

    def body(self) -> Iterable[Widget]:
        rules, encounter = self.tracker.rules, self.tracker.encounter
        usable = [r for r in RULESETS.values() if r.game == rules.game or not encounter.order]
        choice = Selector({each.title: each.name for each in usable}, rules.name, id="rules")
        yield row(
            words("rules", "label"), choice, words("The next encounter starts the same.", "wide")
        )
        for name, option in rules.options.items():
            now = rules.option(encounter, name)
            values = dict.fromkeys(
                [*option.values, *map(str, _NUMBERS if option.numeric else ()), now]
            )
            choice = Selector({each: each for each in values}, now, id=f"option-{name}")
            yield row(
                words(name, "label"),
                choice,
                words(option.values.get(now, ""), "wide"),
                classes="gap",
            )
            yield words(option.about, "note")

    async def on_select_changed(self, event: Select.Changed) -> None:
        name, tracker = str(event.select.id).removeprefix("option-"), self.tracker
        if name == "rules":
            now, line = tracker.rules.name, f"rules {event.value}"
        elif name in tracker.rules.options:
            now, line = (
                tracker.rules.option(tracker.encounter, name),
                f"option {name} {event.value}",
            )
        else:
            return
        if event.value != now:
            self.host.fight.send(line)
            await self.recompose()
            self.query_one(f"#{event.select.id}").focus()
