"""The actions that set an encounter up, and that give the GM the last word."""

from collections.abc import Iterable
from typing import Literal

from wfrp_tracker.engine.abilities.stat_changes import changes_as_typed
from wfrp_tracker.engine.action import Action, ForEach
from wfrp_tracker.engine.combat.combatant_state import set_status
from wfrp_tracker.engine.encounter.order import (
    bring_in_reinforcements,
    initiative_die,
    kept_in_order,
    move_in_order,
)
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Status
from wfrp_tracker.model.events import Overruled, Remark, Rolled
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Changes
from wfrp_tracker.model.text import Text, in_quotes, squash

_ALREADY_HAS_STATUS = {
    "dead": "is already dead",
    "out": "is not in the fight",
    "in": "is already in the fight",
}


class ChooseRules(Action, kind="rules"):
    name: Text

    def carry_out(self, scene: Scene) -> None:
        if (chosen := scene.rulesets.get(self.name)) is None:
            raise Refusal(f"There is no rule set {in_quotes(self.name)}.")
        if chosen.game != scene.rules.game:
            if scene.everyone:
                raise Refusal(f"{chosen.title} is another game: start a new encounter for it.")
            scene.change_encounter(options={})
        with kept_in_order(scene):
            scene.change_encounter(rules=chosen.name)
            scene.rules = chosen
        scene.emit(Overruled("", "rules", chosen.title))


class SetOption(Action, kind="option"):
    name: Text
    value: Text

    def carry_out(self, scene: Scene) -> None:
        if not scene.rules.allows({self.name: self.value}):
            raise Refusal(f"{scene.rules.title} has no such option as {self.name} {self.value}.")
        with kept_in_order(scene):
            sides = scene.rules.play.initiative_die(scene)
            scene.change_encounter(options={**scene.encounter.options, self.name: self.value})
            if sides != scene.rules.play.initiative_die(scene):
                for handle in scene.everyone:
                    scene.change(handle, initiative_die=None)
        meaning = scene.rules.options[self.name].values.get(self.value, self.value)
        scene.emit(Overruled("", "option", f"{self.name}: {meaning}"))


class Define(Action, kind="define"):
    """Defines one of the GM's own abilities. With no changes, the definition is forgotten."""

    name: Text
    changes: Changes = ()

    def carry_out(self, scene: Scene) -> None:
        old = scene.encounter.defined
        defined = {
            name: changes for name, changes in old.items() if squash(name) != squash(self.name)
        }
        scene.change_encounter(
            defined=defined | ({self.name: self.changes} if self.changes else {})
        )
        meaning = f"is {changes_as_typed(self.changes)}" if self.changes else "is only a name again"
        scene.emit(Overruled("", "define", f"{self.name} {meaning}"))


class SetStatus(ForEach, kind="status"):
    """Kills them, sends them out of the fight, or brings them back in."""

    works_on_the_dead = True
    status: Status

    def carry_out(self, scene: Scene) -> None:
        # A side or a range that is sent out leaves its dead where they lie.
        spared = (self.status, "dead") if self.who[1:] and self.status == "out" else (self.status,)
        changing = [handle for handle in self.who if scene[handle].status not in spared]
        if not changing:
            raise Refusal(f"{scene[self.who[0]].name} {_ALREADY_HAS_STATUS[self.status]}.")
        if self.status == "in":
            bring_in_reinforcements(scene, early=changing)
        with kept_in_order(scene):
            for handle in changing:
                if scene[handle].status != self.status:
                    set_status(scene, handle, self.status)


class Reorder(ForEach, kind="order"):
    """Moves them in the order, to just before or after the `other`."""

    works_on_the_dead = True
    side: Literal["before", "after"]
    other: Text

    def parties(self) -> Iterable[str]:
        return *self.who, self.other

    def carry_out(self, scene: Scene) -> None:
        if self.other in self.who:
            raise Refusal(f"{scene[self.other].name} cannot go {self.side} themselves.")
        move_in_order(scene, self.who, self.other, after=self.side == "after")
        for handle in self.who:
            scene.emit(Overruled(handle, self.side, self.other))


class GiveInitiative(ForEach, kind="initiative"):
    """Gives each a new initiative die, typed or rolled."""

    def carry_out(self, scene: Scene) -> None:
        sides = scene.rules.play.initiative_die(scene)
        if not sides:
            raise Refusal("Initiative is not rolled in this encounter.", first="option initiative ")
        with kept_in_order(scene):
            for handle in self.who:
                die = initiative_die(scene, handle, sides)
                scene.change(handle, initiative=None, initiative_die=die)
                scene.emit(Overruled(handle, "initiative", str(die)))


class Note(ForEach, kind="note"):
    works_on_the_dead = True
    text: Text

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        profile = scene[handle].profile
        scene.change(handle, profile=profile.but(notes=(*profile.notes, self.text)))
        scene.emit(Remark(handle, f"has a note: {self.text}"))


class RollDice(Action, kind="roll"):
    """Rolls some dice for the log, such as 2d10+3. It changes nothing."""

    count: int
    sides: int
    plus: int = 0

    def carry_out(self, scene: Scene) -> None:
        faces = tuple(scene.plain_die("", "roll", "", self.sides) or 0 for _ in range(self.count))
        formula = f"{self.count}d{self.sides}{f'{self.plus:+}' if self.plus else ''}"
        scene.emit(Rolled(formula, faces, sum(faces) + self.plus))
