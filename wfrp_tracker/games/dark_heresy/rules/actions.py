"""Half and full actions, and movement."""

from typing import ClassVar, Literal

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Tag, tagged
from wfrp_tracker.engine.abilities.stats import abilities_of, has, stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.combatant_state import require_condition
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.data import (
    AIM,
    MOVE_RATES,
    SNARED,
    is_full_game,
    steps_of_size,
)
from wfrp_tracker.games.dark_heresy.rules.injury import helpless, shed
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import LOCATIONS, ArmourPiece, Location
from wfrp_tracker.model.refusal import Refusal

Length = Literal["half", "full"]
HALVES: dict[Length, int] = {"half": 1, "full": 2}
SPENT, ATTACKED, REACTED = "half actions spent", "attacked", "reacted"
AIMING, RUNNING, ALL_OUT, COVER = "aiming", "running", "all-out", "in cover"
MOVED, FEINTED = "move", "feinted at "
MARKS_OF_A_TURN = (SPENT, ATTACKED, RUNNING, ALL_OUT)
_TOOK = "took "


class LimitsActions(Tag):
    """The owner has fewer than the usual two half actions a turn."""

    half_actions: ClassVar[int]


class HalvesMovement(Tag):
    """The owner moves half as far."""


class EndsWithAnAction(Tag):
    """The stance ends as soon as its owner takes any action."""


def halves_left(scene: Scene, handle: str) -> int:
    limits = tagged(abilities_of(scene, handle), LimitsActions)
    most = min((each.half_actions for each in limits), default=HALVES["full"])
    return most - scene[handle].marks.get(SPENT, 0)


def has_taken(combatant: Combatant, what: str) -> bool:
    return bool(memory.recall(combatant, "round", _TOOK + what))


def action_is_spent(scene: Scene, handle: str) -> bool:
    """Whether the combatant has attacked or used a power in this turn, or has no time left to."""
    combatant = scene[handle]
    used_a_power = any(has_taken(combatant, power.name) for power in combatant.profile.spells)
    return ATTACKED in combatant.marks or used_a_power or halves_left(scene, handle) <= 0


def spend(scene: Scene, handle: str, length: Length, what: str = "") -> None:
    """Going over is a warning, never a refusal. Any action loses the aim."""
    if scene[handle].marks:
        scene.mark(handle, AIMING, 0)
        memory.forget(scene, handle, "fight", FEINTED)
        for each in tagged(abilities_of(scene, handle), EndsWithAnAction):
            scene.mark(handle, each.name, 0)
    if why := helpless(scene[handle]):
        scene.warn(handle, f"acts although {why}.")
    elif SNARED in scene[handle].conditions and what != SNARED:
        scene.warn(handle, "acts although Snared.")
    if scene[handle].grapples and what != "grapple":
        scene.warn(handle, "is grappling, which is their only action.")
    if handle != scene.encounter.active:
        return
    scene.mark(handle, SPENT, scene[handle].marks.get(SPENT, 0) + HALVES[length])
    if halves_left(scene, handle) < 0:
        limits = [each.name for each in tagged(abilities_of(scene, handle), LimitsActions)]
        scene.warn(
            handle,
            f"does too much for one who is {limits[0]}."
            if limits
            else "goes over one full action this turn.",
        )
    elif what and length == "half":
        if has_taken(scene[handle], what) and is_full_game(scene):
            scene.warn(handle, "takes the same half action twice in a turn.")
        memory.remember(scene, handle, "round", _TOOK + what)


def move_rates(scene: Scene, handle: str) -> dict[str, int] | None:
    """In metres: as printed, or from Agility's own tens and Size."""
    agility, rates = stats_of(scene, handle).scores.get("ag"), scene[handle].profile.move_rates
    if rates is None and agility is None:
        return None
    pace = max(1, (agility or 0) // 10 + steps_of_size(scene[handle]))
    over = 2 if has(scene, handle, HalvesMovement) else 1
    metres = rates or [pace * n for n in MOVE_RATES.values()]
    return {name: n // over for name, n in zip(MOVE_RATES, metres, strict=True)}


def metres(scene: Scene, handle: str, pace: str) -> int | None:
    rates = move_rates(scene, handle)
    return rates[pace] if rates else None


def leave_cover(scene: Scene, handle: str) -> None:
    if COVER in scene[handle].marks:
        scene.mark(handle, COVER, 0)
        scene.emit(Did(handle, "stance over", thing=COVER))


def _set_off(scene: Scene, handle: str) -> None:
    leave_cover(scene, handle)
    if scene[handle].engaged:
        scene.advise(handle, "is Engaged: “retreat” leaves the melee safely, and “flee” does not.")


class Aim(ForEach, kind="dh.aim"):
    length: Length = "half"

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        spend(scene, handle, self.length, "aim")
        scene.mark(handle, AIMING, AIM[self.length])
        scene.emit(Did(handle, "aim", AIM[self.length], self.length))


class Move(ForEach, kind="dh.move"):
    length: Length

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        spend(scene, handle, self.length, MOVED)
        scene.emit(Did(handle, "move", metres(scene, handle, self.length), self.length))
        _set_off(scene, handle)


class Run(ForEach, kind="dh.run"):
    def carry_out_for(self, scene: Scene, handle: str) -> None:
        spend(scene, handle, "full")
        scene.mark(handle, RUNNING, 1)
        scene.emit(Did(handle, "run", metres(scene, handle, "run")))
        _set_off(scene, handle)


def stand(scene: Scene, handle: str) -> None:
    require_condition(scene, handle, PRONE)
    spend(scene, handle, "half")
    shed(scene, handle, PRONE, 1, "stands up")


class Stand(ForEach, kind="dh.stand"):
    def carry_out_for(self, scene: Scene, handle: str) -> None:
        stand(scene, handle)


def hidden_by_cover(combatant: Combatant) -> list[Location]:
    return [each for each in LOCATIONS if memory.recall(combatant, "fight", f"{COVER}: {each}")]


class TakeCover(ForEach, kind="dh.cover"):
    """With no `points`, they leave it."""

    points: int = 0
    hides: tuple[Location, ...] = ("body", "left leg", "right leg")

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if not self.points:
            if COVER not in scene[handle].marks:
                raise Refusal(f"{scene[handle].name} is not in cover.")
            leave_cover(scene, handle)
            return
        scene.mark(handle, COVER, self.points)
        for each in LOCATIONS:
            memory.remember(scene, handle, "fight", f"{COVER}: {each}", int(each in self.hides))
        scene.emit(Did(handle, "cover", self.points, ArmourPiece("", 0, self.hides).where))
