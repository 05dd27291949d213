"""Setting abilities off: at a moment of the fight, by the round's clock, or as an action."""

from collections.abc import Iterable
from typing import TypeVar

from wfrp_tracker.engine.abilities.ability import Abilities, Moment, tagged
from wfrp_tracker.engine.abilities.kinds import Usable, Use
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, squash

M = TypeVar("M", bound=Moment)


def trigger(moment: M, abilities: Abilities | None = None) -> M:
    """Let abilities act at a moment, and return the moment as they left it.

    They are the owner's, unless others are given. An ability never sets itself off again, however
    indirectly, so every chain of them ends.
    """
    scene, owner = moment.scene, moment.owner
    for ability in abilities_of(scene, owner) if abilities is None else abilities:
        handlers = ability.handlers.get(type(moment))
        if not handlers or (owner, ability.name) in scene.acting:
            continue
        outer_source, scene.source = scene.source, squash(ability.name)
        scene.acting.append((owner, ability.name))
        try:
            for handler in handlers:
                handler(ability, moment)
        finally:
            scene.acting.pop()
            scene.source = outer_source
    return moment


class ClockMoment(Moment):
    """A point in the round. Each ability that acts at it has a paragraph of the log to itself."""

    # The status that the owner must have for their abilities to act.
    while_owner_is = "in"


class RoundStarted(ClockMoment):
    """A round has begun, and nobody has had a turn in it."""


class TurnStarted(ClockMoment):
    """The owner's turn has come, for the first time in this round."""


class TurnEnded(ClockMoment):
    """The owner has finished their turn."""


class RoundEnding(ClockMoment):
    """The round is ending, and the owner has taken the Wounds that their Conditions cause."""


class FightEnded(ClockMoment):
    """The fight is over."""


def trigger_by_the_clock(moment: ClockMoment) -> None:
    """Set off the owner's abilities one by one, for as long as the owner lasts."""
    scene = moment.scene
    for ability in abilities_of(scene, moment.owner):
        if type(moment) in ability.handlers and scene[moment.owner].status == moment.while_owner_is:
            scene.begin_exchange()
            trigger(moment, (ability,))
            scene.begin_exchange()


def trigger_for_everyone(scene: Scene, moment: type[ClockMoment]) -> None:
    """Set off that point of the round for each combatant in the fight, in the order of play."""
    for handle in scene.fighting():
        trigger_by_the_clock(moment(scene, handle))


class UseAbility(Action):
    """The `use` verb's action. Each game's subclass says what it costs."""

    who: Text
    # The name of a `Usable` ability.
    ability: Text
    targets: tuple[Text, ...] = ()
    # Which of the ability's `ways` was asked for.
    way: Text = ""
    # What the GM adds to its Test.
    modifiers: Terms = ()

    def parties(self) -> Iterable[str]:
        return self.who, *self.targets

    def usable_abilities(self, scene: Scene) -> Abilities:
        """The abilities among which to look for the one that is named."""
        return abilities_of(scene, self.who)

    def begin(self, scene: Scene, ability: Usable) -> None:
        """Pay whatever the game charges for taking the action."""

    def carry_out(self, scene: Scene) -> None:
        owner, target = scene[self.who], next(iter(self.targets), "")
        held = [
            candidate
            for candidate in tagged(self.usable_abilities(scene), Usable)
            if candidate.name == self.ability
        ]
        if not held:
            line = f"set {scene.encounter.word_for(self.who)} trait={self.ability}"
            raise Refusal(f"{owner.name} does not have {self.ability}.", first=line)
        for handle in (self.who, *self.targets):
            if scene[handle].status != "in":
                raise Refusal(f"{scene[handle].name} has left the fight.")
        if UNCONSCIOUS in owner.conditions:
            raise Refusal(f"{owner.name} is Unconscious.")
        if self.who in self.targets:
            raise Refusal(f"{self.ability} is used on someone else.")
        # Of several with that name, take one that can be used now.
        ability = min(held, key=lambda candidate: bool(candidate.why_not(scene, self.who, target)))
        if why := ability.why_not(scene, self.who, target):
            raise Refusal(why)
        self.begin(scene, ability)
        scene.begin_exchange(squash(ability.name))
        scene.emit(Did(self.who, "use", thing=ability.name))
        ability.use(Use(scene, self.who, self.targets, self.way, self.modifiers))
