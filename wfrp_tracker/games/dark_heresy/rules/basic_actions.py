"""What an action that anyone may take is. Each is one entry, and so a verb and a choice."""

from collections.abc import Callable
from typing import ClassVar, Literal

from wfrp_tracker.engine.abilities.ability import Abilities
from wfrp_tracker.engine.abilities.kinds import Usable
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.abilities.triggers import UseAbility
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.actions import HALVES, halves_left, spend
from wfrp_tracker.model.encounter import Combatant

DEFENDING, DELAYING = "defending", "delaying"
ACTIONS: dict[str, type["BasicAction"]] = {}


class BasicAction(Usable):
    """It is on the turn bar while there is time for it, and it `suits` how things stand."""

    verb: ClassVar[str]
    # How much of the turn it takes. If empty, it sees to that itself.
    length: ClassVar[Literal["", "half", "full"]] = ""
    # Whether it may be taken twice in a turn, which most half actions may not.
    may_be_repeated = False

    def suits(self, scene: Scene, owner: Combatant, target: Combatant | None) -> bool:
        return self.used_on == "self" or bool(target and target.handle in owner.engaged)

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        other = target.handle if target and self.used_on == "one" else ""
        in_time = not self.length or HALVES[self.length] <= halves_left(scene, owner.handle)
        is_apt = in_time and self.suits(scene, owner, target)
        if not is_apt or self.why_not(scene, owner.handle, other):
            return []
        return [AbilityChoice(self.name, on=other, rolls=self.rolls)]


def action(verb: str, name: str, about: str) -> Callable[[type[BasicAction]], type[BasicAction]]:
    def register(entry: type[BasicAction]) -> type[BasicAction]:
        entry.verb, entry.name, entry.about, entry.kind = verb, name, about, "talent"
        ACTIONS[verb] = entry
        return entry

    return register


class Act(UseAbility, kind="dh.use"):
    def usable_abilities(self, scene: Scene) -> Abilities:
        return *abilities_of(scene, self.who), *(each() for each in ACTIONS.values())

    def begin(self, scene: Scene, ability: Usable) -> None:
        if isinstance(ability, BasicAction) and ability.length:
            spend(scene, self.who, ability.length, "" if ability.may_be_repeated else ability.name)
