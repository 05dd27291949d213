"""Movement: how far each pace goes, moving and running, standing up, and taking cover."""

from collections.abc import Sequence

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Tag
from wfrp_tracker.engine.abilities.stats import has, stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.combatant_state import require_condition
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import conditions
from wfrp_tracker.games.dark_heresy.rules.actions import COVER, RUNNING, Length, spend_action
from wfrp_tracker.games.dark_heresy.rules.data import steps_of_size
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import LOCATIONS, ArmourPiece, Location
from wfrp_tracker.model.refusal import Refusal

# The name of moving as a half action, for `has_taken`.
MOVE = "move"
# The metres that each pace covers for each point of Agility Bonus.
PACES = {"half": 1, "full": 2, "charge": 3, "run": 6}


class HalvesMovement(Tag):
    """The owner moves half as far."""


def move_rates(scene: Scene, handle: str) -> dict[str, int] | None:
    """The metres of each pace: as printed, or else by Agility and Size. None if not known."""
    metres: Sequence[int] | None = scene[handle].profile.move_rates
    if metres is None:
        agility = stats_of(scene, handle).scores.get("ag")
        if agility is None:
            return None
        # Unnatural Agility does not count here.
        bonus = max(1, agility // 10 + steps_of_size(scene[handle]))
        metres = [bonus * multiple for multiple in PACES.values()]
    if has(scene, handle, HalvesMovement):
        metres = [distance // 2 for distance in metres]
    return dict(zip(PACES, metres, strict=True))


def metres_at(scene: Scene, handle: str, pace: str) -> int | None:
    """How far the combatant goes at that pace, if it is known."""
    rates = move_rates(scene, handle)
    return rates[pace] if rates else None


class Move(ForEach, kind="dh.move"):
    """Move, as a half or a full action."""

    length: Length

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        spend_action(scene, handle, self.length, MOVE)
        scene.emit(Did(handle, "move", metres_at(scene, handle, self.length), self.length))
        _leave_the_spot(scene, handle)


class Run(ForEach, kind="dh.run"):
    """Run, which makes one harder to shoot and easier to strike until one's next turn."""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        spend_action(scene, handle, "full")
        scene.mark(handle, RUNNING, 1)
        scene.emit(Did(handle, "run", metres_at(scene, handle, "run")))
        _leave_the_spot(scene, handle)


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
