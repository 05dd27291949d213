"""Half and full actions: spending a turn, aiming, and the basic actions that anyone may take."""

from collections.abc import Callable
from typing import ClassVar, Literal

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Tag, tagged
from wfrp_tracker.engine.abilities.kinds import Usable
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.abilities.triggers import UseAbility
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat.places import Heading
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.conditions import SNARED
from wfrp_tracker.games.dark_heresy.rules.data import AIM_BONUS, is_full_game
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did

Length = Literal["half", "full"]
# How many half actions each length takes. A turn has two.
HALVES: dict[Length, int] = {"half": 1, "full": 2}

# The marks that actions leave. That of aiming holds its bonus, and that of cover its AP.
HALVES_SPENT, ATTACKED, REACTED = "half actions spent", "attacked", "reacted"
AIMING, RUNNING, ALL_OUT, GUARDED = "aiming", "running", "all-out", "guarded"
COVER, OVERWATCH, DEFENDING, DELAYING = "in cover", "on overwatch", "defending", "delaying"
# The marks that last until their holder's next turn.
MARKS_OF_A_TURN = (HALVES_SPENT, ATTACKED, RUNNING, ALL_OUT)
# Remembered, with a foe's handle: a feint that has worked, until the next action.
FEINTED = "feinted at "
# Remembered for a round, with a half action's name: that it has been taken.
_TOOK = "took "


class LimitsActions(Tag):
    """The owner has fewer than the usual two half actions a turn."""

    half_actions: ClassVar[int]


class EndsWithAnAction(Tag):
    """The stance ends as soon as its owner takes any action."""


# Spending a turn


def halves_left(scene: Scene, handle: str) -> int:
    """The half actions left in the combatant's turn. It is below 0 if they have done too much."""
    limits = tagged(abilities_of(scene, handle), LimitsActions)
    allowed = min((limit.half_actions for limit in limits), default=HALVES["full"])
    return allowed - scene[handle].marks.get(HALVES_SPENT, 0)


def has_taken(combatant: Combatant, half_action: str) -> bool:
    """Whether the combatant has taken the half action of that name in this round."""
    return bool(memory.recall(combatant, "round", _TOOK + half_action))


def action_is_spent(scene: Scene, handle: str) -> bool:
    """Whether the combatant has attacked or used a power in this turn, or has no time left to."""
    combatant = scene[handle]
    used_a_power = any(has_taken(combatant, power.name) for power in combatant.profile.spells)
    return ATTACKED in combatant.marks or used_a_power or halves_left(scene, handle) <= 0


def spend_action(scene: Scene, handle: str, length: Length, name: str = "") -> None:
    """Spend a half or a full action. One that the rules forbid brings a warning, not a refusal.

    A half action that has a `name` may be taken only once a turn. Out of turn, nothing is counted.
    """
    _end_what_any_action_ends(scene, handle)
    _warn_if_unable(scene, handle, name)
    if handle != scene.encounter.active:
        return
    scene.mark(handle, HALVES_SPENT, scene[handle].marks.get(HALVES_SPENT, 0) + HALVES[length])
    if halves_left(scene, handle) < 0:
        if limits := tagged(abilities_of(scene, handle), LimitsActions):
            scene.warn(handle, f"does too much for one who is {limits[0].name}.")
        else:
            scene.warn(handle, "goes over one full action this turn.")
    elif name and length == "half":
        if has_taken(scene[handle], name) and is_full_game(scene):
            scene.warn(handle, "takes the same half action twice in a turn.")
        memory.remember(scene, handle, "round", _TOOK + name)


def _end_what_any_action_ends(scene: Scene, handle: str) -> None:
    """Lose the aim, the opening that a feint made, and stances such as overwatch."""
    scene.mark(handle, AIMING, 0)
    memory.forget(scene, handle, "fight", FEINTED)
    for stance in tagged(abilities_of(scene, handle), EndsWithAnAction):
        scene.mark(handle, stance.name, 0)


def _warn_if_unable(scene: Scene, handle: str, action_name: str) -> None:
    combatant = scene[handle]
    if condition := conditions.disabled_by(combatant):
        scene.warn(handle, f"acts although {condition}.")
    elif SNARED in combatant.conditions and action_name != SNARED:
        scene.warn(handle, "acts although Snared.")
    if combatant.grapples and action_name != "grapple":
        scene.warn(handle, "is grappling, which is their only action.")


class Aim(ForEach, kind="dh.aim"):
    """Aim, for a bonus on an attack that follows at once."""

    length: Length = "half"

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        spend_action(scene, handle, self.length, "aim")
        scene.mark(handle, AIMING, AIM_BONUS[self.length])
        scene.emit(Did(handle, "aim", AIM_BONUS[self.length], self.length))


# Basic actions


class BasicAction(Usable):
    """An action that anyone may take, such as Feint. Each gets a verb and a place on the turn bar.

    They are written in `abilities/`, with `@basic_action`.
    """

    verb: ClassVar[str]
    # How much of the turn it takes. If empty, `use` spends whatever it costs.
    length: ClassVar[Literal["", "half", "full"]] = ""
    # Whether it may be taken twice in a turn, which most half actions may not.
    may_be_repeated = False

    def is_worth_offering(self, scene: Scene, owner: Combatant, target: Combatant | None) -> bool:
        """Whether the turn bar should show it. An action on a foe is shown only in melee."""
        return self.used_on == "self" or bool(target and target.handle in owner.engaged)

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        foe = target.handle if target and self.used_on == "one" else ""
        if self.length and HALVES[self.length] > halves_left(scene, owner.handle):
            return []
        if not self.is_worth_offering(scene, owner, target) or self.why_not(
            scene, owner.handle, foe
        ):
            return []
        return [AbilityChoice(self.name, on=foe, rolls=self.rolls)]


class MovingAction(BasicAction):
    """A basic action that ends with a move, in a fight with places."""

    def go(self, scene: Scene, who: str, heading: Heading | None) -> None:
        """Make the move. The heading is None if the GM gave none."""
        raise NotImplementedError


# Every basic action, by its verb.
BASIC_ACTIONS: dict[str, type[BasicAction]] = {}


def basic_action(
    verb: str, name: str, about: str
) -> Callable[[type[BasicAction]], type[BasicAction]]:
    """Register a class as a basic action. `about` is its line of help."""

    def register(action: type[BasicAction]) -> type[BasicAction]:
        action.verb, action.name, action.about, action.kind = verb, name, about, "talent"
        BASIC_ACTIONS[verb] = action
        return action

    return register


class TakeAction(UseAbility, kind="dh.use"):
    """Take a basic action, or use an ability that is an action."""

    # Where a `MovingAction` is bound.
    heading: Heading | None = None

    def carry_out(self, scene: Scene) -> None:
        super().carry_out(scene)
        mover = scene[self.who]
        if (self.heading or mover.place is not None) and not conditions.is_down(mover):
            for action in tagged(self.usable_abilities(scene), MovingAction):
                if action.name == self.ability:
                    action.go(scene, self.who, self.heading)

    def usable_abilities(self, scene: Scene) -> Abilities:
        return *abilities_of(scene, self.who), *(action() for action in BASIC_ACTIONS.values())

    def begin(self, scene: Scene, ability: Usable) -> None:
        if isinstance(ability, BasicAction) and ability.length:
            name = "" if ability.may_be_repeated else ability.name
            spend_action(scene, self.who, ability.length, name)
