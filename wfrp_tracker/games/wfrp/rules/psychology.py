"""Fear and Terror (Core rules)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Moment, Tag, tagged
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.d100 import CausesFear, ignores_psychology
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import conditions
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.size import steps_larger
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, roll_forced_test, target_for
from wfrp_tracker.model.encounter import Fear
from wfrp_tracker.model.events import FearChanged, Terms
from wfrp_tracker.model.profile import SIZES
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed

FEAR, TERROR = "fear", "terror"
# The die of the Test to go nearer to what one fears.
APPROACH = "cool"
_DARED, _BALKED = 1, -1


class CausesTerror(Tag):
    """The owner causes Terror, rated at the ability's level."""


@dataclass
class MeetingFoes(Moment):
    """The owner has met these foes for the first time in this fight."""

    foes: list[str]


@dataclass
class FacingDread(Moment):
    """The owner is about to suffer Fear or Terror, and may yet brave it."""

    source: str
    is_braved: bool = False


@dataclass
class Startled(Moment):
    """Something that might frighten an animal has happened near the owner."""

    # `noise` or `magic`.
    cause: str


def cool_target(
    scene: Scene, handle: str, about: str, source: str = "", modifiers: Terms = ()
) -> TestTarget:
    """Cool, with Advantage. It is no Test against the source, so Fear does not hamper it."""
    return target_for(scene, handle, "Cool", modifiers, about=about, source=source, psychology=True)


def frighten(scene: Scene, handle: str, fear: Fear) -> None:
    if handle == fear.source:
        raise Refusal(f"{scene[handle].name} is the source, and does not fear itself.")
    others = tuple(each for each in scene[handle].fears if each.source != fear.source)
    scene.change(handle, fears=(*others, fear))
    scene.emit(FearChanged(handle, fear))


def dares_to_approach(scene: Scene, handle: str, source: str) -> bool:
    """Going nearer to what one fears takes a passed Cool Test, which holds for the round."""
    afraid = edition(scene).psychology and any(f.source == source for f in scene[handle].fears)
    if not afraid or ignores_psychology(scene, handle, source, FEAR):
        return True
    tested = f"Cool to approach {source}"
    if not memory.recall(scene[handle], "round", tested):
        scene.begin_exchange()
        result = roll_forced_test(scene, cool_target(scene, handle, FEAR, source), "Fear", APPROACH)
        outcome = _BALKED if result and not result.success else _DARED
        memory.remember(scene, handle, "round", tested, outcome)
    dares = memory.recall(scene[handle], "round", tested) == _DARED
    if not dares:
        scene.advise(handle, "is too afraid to charge in this round, and keeps the Action.")
    return dares


def face_fears(scene: Scene, handle: str) -> None:
    still = []
    for fear in scene[handle].fears:
        scene.begin_exchange("fear")
        if fear.source and fear.source not in scene.fighting():
            scene.emit(FearChanged(handle, fear, "groundless"))
            continue
        if ignores_psychology(scene, handle, fear.source, FEAR):
            still.append(fear)
            continue
        target = cool_target(scene, handle, FEAR, fear.source)
        result = judge(scene).attempt(scene, target, FEAR, fear.described(scene.encounter))
        total = max(0, fear.sl + (result.sl if result else 0))
        if total >= fear.rating and (fear.rating or (result and result.success)):
            scene.emit(FearChanged(handle, fear.but(sl=total), "mastered"))
        else:
            still.append(fear.but(sl=total))
    scene.change(handle, fears=tuple(still))


def announce_dread(scene: Scene, newcomers: Sequence[str]) -> None:
    """Say who must test against whom, now that these have come into the fight."""
    everyone = [scene[handle] for handle in scene.fighting()]
    for each in everyone:
        strangers = scene.fighting() if each.handle in newcomers else newcomers
        foes = [handle for handle in strangers if scene[handle].is_enemy_of(each)]
        trigger(MeetingFoes(scene, each.handle, foes))
    for source, others in sources_of_dread(scene, newcomers):
        _offer_tests_against(scene, source, others)


def sources_of_dread(scene: Scene, newcomers: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each who could cause dread, with those who are new to it."""
    everyone = [scene[handle] for handle in scene.fighting()]
    fearful = [each for each in everyone if not ignores_psychology(scene, each.handle)]
    smallest = min(fearful, key=lambda each: SIZES.index(each.profile.size), default=None)
    for source in everyone:
        if smallest and _dread(scene, source.handle, smallest.handle):
            new = source.handle in newcomers
            yield source.handle, [c.handle for c in fearful if new or c.handle in newcomers]


def who_must_test(
    scene: Scene, source: str, others: Sequence[str]
) -> dict[tuple[str, int], list[str]]:
    """By the kind of dread and its rating."""
    must_test: dict[tuple[str, int], list[str]] = {}
    for other in others:
        dread = scene[other].is_enemy_of(scene[source]) and _dread(scene, source, other)
        if dread and not ignores_psychology(scene, other, source, dread[0]):
            must_test.setdefault(dread, []).append(other)
    return must_test


def _offer_tests_against(scene: Scene, source: str, others: Sequence[str]) -> None:
    for (kind, rating), victims in who_must_test(scene, source, others).items():
        who = ",".join(map(scene.encounter.word_for, victims))
        line = f"{kind} {who} {rating} from {scene.encounter.word_for(source)}"
        names = listed(scene[each].name for each in victims)
        scene.offer(source, f"causes {kind.title()} {rating} in {names}", line)


def _dread(scene: Scene, source: str, victim: str) -> tuple[str, int] | None:
    """The kind of dread that one causes in another, by an ability or by Size, and its rating."""
    abilities, steps = abilities_of(scene, source), steps_larger(scene, source, victim)
    terrors = [each.level for each in tagged(abilities, CausesTerror)]
    if terror := max([steps if steps >= 2 else 0, *terrors]):
        return TERROR, terror
    fear = max([int(steps == 1), *(each.level for each in tagged(abilities, CausesFear))])
    return (FEAR, fear) if fear else None


class Frighten(ForEach, kind="wfrp.fear"):
    dread: ClassVar[str] = FEAR
    fear: Fear

    def parties(self) -> Iterable[str]:
        return filter(None, (*self.who, self.fear.source))

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if ignores_psychology(scene, handle, self.fear.source, self.dread):
            scene.advise(handle, "ignores Psychology.")
        elif not trigger(FacingDread(scene, handle, self.fear.source)).is_braved:
            self.take_hold(scene, handle)

    def take_hold(self, scene: Scene, handle: str) -> None:
        frighten(scene, handle, self.fear)


class Terrify(Frighten, kind="wfrp.terror"):
    dread: ClassVar[str] = TERROR
    modifiers: Terms = ()

    def take_hold(self, scene: Scene, handle: str) -> None:
        target = cool_target(scene, handle, TERROR, self.fear.source, self.modifiers)
        result = judge(scene).roll(scene, target, about=f"Terror {self.fear.rating}")
        if not result.success:
            conditions.gain(scene, handle, BROKEN, self.fear.rating + max(0, -result.sl), "Terror")
        frighten(scene, handle, self.fear)
