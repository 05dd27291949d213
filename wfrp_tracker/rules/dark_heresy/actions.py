"""Half and full actions, the reaction, movement and ammunition."""

from typing import Literal

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.action import ForEach
from wfrp_tracker.rules.changes import must_hold
from wfrp_tracker.rules.dark_heresy.data import AIM, MOVE_RATES
from wfrp_tracker.rules.dark_heresy.injury import helpless, shed
from wfrp_tracker.rules.rulebook import PRONE, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene

Length = Literal["half", "full"]
HALVES: dict[Length, int] = {"half": 1, "full": 2}
SPENT = "half actions spent"
ATTACKED = "attacked"
REACTED = "reacted"
AIMING = "aiming"
RUNNING = "running"
ALL_OUT = "all-out"
MARKS_OF_A_TURN = (SPENT, ATTACKED, RUNNING, ALL_OUT)


def spend(scene: Scene, handle: str, length: Length) -> None:
    """Going over is a warning, never a refusal. Any action loses the aim."""
    scene.mark(handle, AIMING, 0)
    if why := helpless(scene[handle]):
        scene.warn(handle, f"acts although {why}.")
    if handle == scene.encounter.active:
        spent = scene[handle].marks.get(SPENT, 0) + HALVES[length]
        scene.mark(handle, SPENT, spent)
        if spent > HALVES["full"]:
            scene.warn(handle, "goes over one full action this turn.")


def no_reaction(combatant: Combatant) -> str:
    """Why it has none, if it has none."""
    if why := helpless(combatant):
        return f"is {why}"
    if ALL_OUT in combatant.marks:
        return "made an all-out attack"
    return "has used this round's" if REACTED in combatant.marks else ""


def round_started(scene: Scene) -> None:
    for handle in scene.everyone:
        scene.mark(handle, REACTED, 0)


def fight_ended(scene: Scene) -> None:
    for handle in scene.encounter.order:
        for mark in (*MARKS_OF_A_TURN, AIMING):
            scene.mark(handle, mark, 0)
        if scene[handle].status != "dead":
            shed(scene, handle, UNCONSCIOUS, 1, "the fight is over")
    round_started(scene)


def move_rates(scene: Scene, handle: str) -> dict[str, int] | None:
    """In metres: as printed, or from the Agility Bonus."""
    if printed := scene[handle].profile.move_rates:
        return dict(zip(MOVE_RATES, printed, strict=True))
    agility = numbers_of(scene, handle).bonus("ag")
    return None if agility is None else {pace: agility * n for pace, n in MOVE_RATES.items()}


def fired(weapon: Weapon) -> str:
    return f"fired from {weapon.name}"


def jammed(weapon: Weapon) -> str:
    return f"jammed {weapon.name}"


def rounds_left(combatant: Combatant, weapon: Weapon) -> int | None:
    clip = weapon.qualities.get("clip")
    return None if clip is None else max(0, clip - combatant.marks.get(fired(weapon), 0))


def _metres(scene: Scene, handle: str, pace: str) -> int | None:
    rates = move_rates(scene, handle)
    return rates[pace] if rates else None


class Aim(ForEach, kind="dh.aim"):
    length: Length = "half"

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        spend(scene, handle, self.length)
        scene.mark(handle, AIMING, AIM[self.length])
        scene.emit(Did(handle, "aim", AIM[self.length], self.length))


class Move(ForEach, kind="dh.move"):
    length: Length

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        spend(scene, handle, self.length)
        scene.emit(Did(handle, "move", _metres(scene, handle, self.length), self.length))


class Run(ForEach, kind="dh.run"):
    def carry_out_for(self, scene: Scene, handle: str) -> None:
        spend(scene, handle, "full")
        scene.mark(handle, RUNNING, 1)
        scene.emit(Did(handle, "run", _metres(scene, handle, "run")))


def reload(scene: Scene, handle: str) -> None:
    guns = [each for each in scene[handle].profile.weapons if each.ranged]
    if not guns:
        raise Refusal(f"{scene[handle].name} has no ranged weapon to reload.")
    spend(scene, handle, "full")
    for gun in guns:
        scene.mark(handle, fired(gun), 0)
        scene.mark(handle, jammed(gun), 0)
    scene.emit(Did(handle, "reload"))


class Reload(ForEach, kind="dh.reload"):
    def carry_out_for(self, scene: Scene, handle: str) -> None:
        reload(scene, handle)


def stand(scene: Scene, handle: str) -> None:
    must_hold(scene, handle, PRONE)
    spend(scene, handle, "half")
    shed(scene, handle, PRONE, 1, "stands up")


class Stand(ForEach, kind="dh.stand"):
    def carry_out_for(self, scene: Scene, handle: str) -> None:
        stand(scene, handle)
