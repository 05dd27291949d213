"""What both games ask of a Test besides its die: its difficulty, and whether it can be made."""

from dataclasses import dataclass

from wfrp_tracker.engine.abilities.ability import Question, Tag, ask
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.combat.d100 import DIFFICULTIES, Judge, Result
from wfrp_tracker.engine.combat.targets import TestTarget
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.text import family


def graded(difficulty: str) -> Terms:
    """As a modifier that has its name."""
    return ((difficulty.replace("-", " ").title(), DIFFICULTIES[difficulty]),)


def characteristic_of(scene: Scene, skill: str) -> str:
    """The key of the one that it rests on. Anything that is no skill stands for itself."""
    known = scene.rules.skills.get(family(skill))
    return known.characteristic if known else skill


def attempt_if_known(
    scene: Scene, judge: Judge, target: TestTarget, cause: str, die: str
) -> Result | None:
    """None if it was skipped, or its number is not known: that never holds up what caused it."""
    if target.base is None and not isinstance(scene.dice.peek(target.who, die), str):
        scene.warn(target.who, f"should test {target.skill} for {cause}, but it is not known.")
        return None
    return judge.attempt(scene, target, die, cause)


@dataclass
class FacingPsychology(Question):
    """Whether the owner ignores Psychology, such as Fear."""

    scene: Scene
    owner: str
    # Who causes it, and which kind it is. Both are empty to ask about all Psychology.
    source: str
    kind: str
    is_ignored: bool = False


class CausesFear(Tag):
    """The owner causes Fear, rated at the ability's level."""


def is_immune(scene: Scene, handle: str, source: str = "", kind: str = "") -> bool:
    """Whether a combatant ignores Psychology of that kind from that source, or else all of it."""
    facing = FacingPsychology(scene, handle, source, kind)
    return ask(facing, abilities_of(scene, handle)).is_ignored
