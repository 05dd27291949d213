"""Movement: how far each pace goes, moving and running, standing up, and taking cover."""

from collections.abc import Sequence
from dataclasses import field
from math import ceil

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Moment, Question, Tag, ask
from wfrp_tracker.engine.abilities.stats import abilities_of, has, stats_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat import places
from wfrp_tracker.engine.combat.combatant_state import require_condition, turn_in_a_mob
from wfrp_tracker.engine.combat.engagement import leave_any_melee_behind
from wfrp_tracker.engine.combat.places import Heading
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.actions import (
    COVER,
    RUNNING,
    Length,
    halves_left,
    spend_action,
)
from wfrp_tracker.games.dark_heresy.rules.data import steps_of_size
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import LOCATIONS, ArmourPiece, Location
from wfrp_tracker.model.refusal import MAX_PLACE, Refusal

# The name of moving as a half action, for `has_taken`.
MOVE = "move"
# The metres that each pace covers for each point of Agility Bonus.
PACES = {"half": 1, "full": 2, "charge": 3, "run": 6}
_NAMES = {"half": "half move", "full": "full move", "charge": "Charge", "run": "Run"}
# The metres within which two are close enough to fight, and the fewest that make a charge.
REACH, SHORTEST_CHARGE = 1, 4


class Paces(Question):
    """What a combatant's abilities make of their paces, where no figures are printed."""

    # What the Agility Bonus is multiplied by.
    factor: float = 1
    # What each pace then multiplies that by.
    multiples: dict[str, int] = field(default_factory=PACES.copy)


class Travelled(Moment):
    """The owner has gone from one place to another."""

    pace: str
    metres: int


class MustFlee(Tag):
    """The owner may do nothing but run from their foes."""


class HalvesMovement(Tag):
    """The owner moves half as far."""


def move_rates(scene: Scene, handle: str) -> dict[str, int] | None:
    """The metres of each pace: as printed, or else by Agility and Size. None if not known."""
    metres: Sequence[int] | None = scene[handle].profile.move_rates
    if metres is None:
        agility = stats_of(scene, handle).scores.get("ag")
        if agility is None:
            return None
        # Unnatural Agility does not count here, and a bonus of 0 counts as a half.
        bonus = max(0.5, agility // 10 + steps_of_size(scene[handle]))
        paces = ask(Paces(), abilities_of(scene, handle))
        metres = [ceil(bonus * paces.factor * multiple) for multiple in paces.multiples.values()]
    if has(scene, handle, HalvesMovement):
        metres = [distance // 2 for distance in metres]
    return dict(zip(PACES, metres, strict=True))


def metres_at(scene: Scene, handle: str, pace: str) -> int | None:
    """How far the combatant goes at that pace, if it is known. The Prone can only crawl."""
    if not (rates := move_rates(scene, handle)):
        return None
    if PRONE in scene[handle].conditions:
        return 0 if pace == "half" else rates["half"]
    return rates[pace]


def would_be_a_charge(scene: Scene, handle: str, target: str) -> bool:
    """Whether the target is beyond a half move and within a Charge, for one who is free to."""
    mover, gap = scene[handle], places.gap(scene[handle], scene[target]) or 0
    if gap < SHORTEST_CHARGE or mover.engaged or PRONE in mover.conditions:
        return False
    rates = move_rates(scene, handle)
    return rates is not None and rates["half"] < gap <= rates["charge"]


def close_in(scene: Scene, handle: str, target: str, *, charging: bool) -> None:
    """Take one who attacks in melee to their target's place. Short of a charge, that is a move."""
    if not (gap := places.gap(scene[handle], scene[target])):
        return
    if gap > REACH and target not in scene[handle].engaged:
        pace = "charge" if charging else "half"
        if gap > (allowed := metres_at(scene, handle, pace) or gap):
            scene.warn(handle, f"goes further than the {allowed} m of a {_NAMES[pace]}.")
        if not charging:
            spend_action(scene, handle, "half", MOVE)
        leave_cover(scene, handle)
    places.go_to(scene, handle, places.place_of(scene[target]), "charges" if charging else "moves")
    leave_any_melee_behind(scene, handle, REACH)


def travel(scene: Scene, handle: str, heading: Heading, pace: str) -> None:
    """Go as far as that pace allows, or as far as the heading says."""
    start, allowed = places.place_of(scene[handle]), metres_at(scene, handle, pace)
    if heading.length is None:
        allowed = scene.need(handle, allowed, "ag")
    place = places.destination(scene, handle, heading, allowed or 0)
    if not (metres := abs(place - start)):
        why = "is there already" if allowed else "can only crawl, which is a full action"
        scene.warn(handle, f"{why}, and stays put.")
        return
    if allowed is not None and metres > allowed:
        scene.warn(handle, f"goes further than the {allowed} m of a {_NAMES[pace]}.")
    places.go_to(scene, handle, place, "runs" if pace == "run" else "moves")
    leave_any_melee_behind(scene, handle, REACH)
    trigger(Travelled(scene, handle, pace, metres))


def run(scene: Scene, handle: str, heading: Heading | None) -> None:
    """Run, which makes one harder to shoot and easier to strike until one's next turn."""
    spend_action(scene, handle, "full")
    scene.mark(handle, RUNNING, 1)
    if heading:
        travel(scene, handle, heading, "run")
    else:
        scene.emit(Did(handle, "run", metres_at(scene, handle, "run")))
    _leave_the_spot(scene, handle)


class Move(ForEach, kind="dh.move"):
    """Move, as a half or a full action."""

    # With none, it is a half move if that gets there or is all that there is time for.
    length: Length | None = None
    heading: Heading | None = None

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        length = self.length or self._length_needed(scene, handle)
        spend_action(scene, handle, length, MOVE)
        if self.heading:
            travel(scene, handle, self.heading, length)
        else:
            scene.emit(Did(handle, "move", metres_at(scene, handle, length), length))
        _leave_the_spot(scene, handle)

    def _length_needed(self, scene: Scene, handle: str) -> Length:
        assert self.heading
        goal = places.destination(scene, handle, self.heading, MAX_PLACE)
        metres = abs(goal - places.place_of(scene[handle]))
        is_near = metres <= (metres_at(scene, handle, "half") or 0)
        return "half" if is_near or halves_left(scene, handle) == 1 else "full"


class Run(ForEach, kind="dh.run"):
    """The `run` verb's action."""

    heading: Heading | None = None

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        with turn_in_a_mob(scene, handle, self.who):
            run(scene, handle, self.heading)


def _leave_the_spot(scene: Scene, handle: str) -> None:
    """Leave any cover. Moving does not end a melee, so say what would."""
    leave_cover(scene, handle)
    if scene[handle].engaged:
        scene.advise(handle, "is Engaged: “retreat” leaves the melee safely, and “flee” does not.")


class Stand(ForEach, kind="dh.stand"):
    """Stand up from Prone, as a half action."""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        require_condition(scene, handle, PRONE)
        spend_action(scene, handle, "half")
        conditions.shed(scene, handle, PRONE, 1, "stands up")


# Cover


class TakeCover(ForEach, kind="dh.cover"):
    """Take cover, or leave it."""

    # The cover's AP. With 0, they leave it.
    points: int = 0
    hides: tuple[Location, ...] = ("body", "left leg", "right leg")

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if not self.points:
            if COVER not in scene[handle].marks:
                raise Refusal(f"{scene[handle].name} is not in cover.")
            leave_cover(scene, handle)
            return
        scene.mark(handle, COVER, self.points)
        for location in LOCATIONS:
            is_hidden = location in self.hides
            memory.remember(scene, handle, "fight", f"{COVER}: {location}", int(is_hidden))
        scene.emit(Did(handle, "cover", self.points, ArmourPiece("", 0, self.hides).where))


def hidden_by_cover(combatant: Combatant) -> list[Location]:
    return [
        location
        for location in LOCATIONS
        if memory.recall(combatant, "fight", f"{COVER}: {location}")
    ]


def leave_cover(scene: Scene, handle: str) -> None:
    if COVER in scene[handle].marks:
        scene.mark(handle, COVER, 0)
        scene.emit(Did(handle, "stance over", thing=COVER))
