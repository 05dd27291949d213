"""Fear and Terror, which only the Core rules have. “Dread” here means either."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Moment, Tag, tagged
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.d100 import CausesFear, ignores_psychology
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import conditions
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.size import steps_larger
from wfrp_tracker.games.wfrp.rules.skill_tests import (
    is_afraid_of,
    judge,
    roll_forced_test,
    target_for,
)
from wfrp_tracker.model.encounter import Combatant, Fear
from wfrp_tracker.model.events import FearChanged, Terms
from wfrp_tracker.model.profile import SIZES
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed

FEAR, TERROR = "fear", "terror"
# The die of the Test to go nearer to what one fears.
APPROACH = "cool"
# How that Test went, as it is remembered for the round.
_DARED, _BALKED = 1, -1
# Remembered for a round, with the source's handle: how the Test to go nearer to it went.
_TESTED_TO_APPROACH = "Cool to approach "


class Dread(NamedTuple):
    """Fear or Terror, with its rating."""

    kind: str
    rating: int


class CausesTerror(Tag):
    """The owner causes Terror, rated at the ability's level."""


class MeetingFoes(Moment):
    """The owner has met these foes for the first time in this fight."""

    foes: list[str]


class FacingDread(Moment):
    """The owner is about to suffer Fear or Terror, and may yet brave it."""

    source: str
    is_braved: bool = False


class Startled(Moment):
    """Something that might frighten an animal has happened near the owner."""

    # `noise` or `magic`.
    cause: str


def cool_target(
    scene: Scene, handle: str, about: str, source: str = "", modifiers: Terms = ()
) -> TestTarget:
    """The target of a Cool Test against Psychology. Advantage counts, and Fear does not."""
    return target_for(scene, handle, "Cool", modifiers, about=about, source=source, psychology=True)


def dares_to_approach(scene: Scene, handle: str, source: str) -> bool:
    """Whether the combatant may go nearer to a source. Fear of it calls for Cool, once a round."""
    if not (edition(scene).psychology and is_afraid_of(scene, handle, source)):
        return True
    tested = _TESTED_TO_APPROACH + source
    if not memory.recall(scene[handle], "round", tested):
        scene.begin_exchange()
        result = roll_forced_test(scene, cool_target(scene, handle, FEAR, source), "Fear", APPROACH)
        outcome = _BALKED if result and not result.success else _DARED
        memory.remember(scene, handle, "round", tested, outcome)
    dares = memory.recall(scene[handle], "round", tested) == _DARED
    if not dares:
        what = "charge" if scene[handle].place is None else "go nearer"
        scene.advise(handle, f"is too afraid to {what} in this round, and keeps the Action.")
    return dares


def has_balked_at(combatant: Combatant, source: str) -> bool:
    """Whether the combatant has failed this round's Test to go nearer to that source."""
    return memory.recall(combatant, "round", _TESTED_TO_APPROACH + source) == _BALKED


def is_approached_by(scene: Scene, handle: str, source: str) -> None:
    """If they fear the one who comes nearer, they pass Cool or gain 1 Broken: once a round."""
    tested = f"Cool as {source} approaches"
    is_afraid = edition(scene).psychology and is_afraid_of(scene, handle, source)
    is_awake = UNCONSCIOUS not in scene[handle].conditions
    if not (is_afraid and is_awake) or memory.recall(scene[handle], "round", tested):
        return
    memory.remember(scene, handle, "round", tested)
    scene.begin_exchange()
    with scene.one_of_several():
        result = roll_forced_test(scene, cool_target(scene, handle, FEAR, source), "Fear", APPROACH)
        if result and not result.success:
            conditions.gain(scene, handle, BROKEN, 1, "Fear comes nearer")
    scene.begin_exchange()


def face_fears(scene: Scene, handle: str) -> None:
    """Test Cool against each Fear. It ends once the SL add up to its rating, or its source goes."""
    remaining = []
    for fear in scene[handle].fears:
        scene.begin_exchange(FEAR)
        if fear.source and fear.source not in scene.fighting():
            scene.emit(FearChanged(handle, fear, "groundless"))
            continue
        if ignores_psychology(scene, handle, fear.source, FEAR):
            remaining.append(fear)
            continue
        target = cool_target(scene, handle, FEAR, fear.source)
        result = judge(scene).attempt(scene, target, FEAR, fear.described(scene.encounter))
        total = max(0, fear.sl + (result.sl if result else 0))
        # Fear 0 needs no SL, but still takes a passed Test.
        is_mastered = total >= fear.rating if fear.rating else bool(result and result.success)
        if is_mastered:
            scene.emit(FearChanged(handle, fear.but(sl=total), "mastered"))
        else:
            remaining.append(fear.but(sl=total))
    scene.change(handle, fears=tuple(remaining))


def announce_dread(scene: Scene, newcomers: Sequence[str]) -> None:
    """Tell the GM who must test for Fear or Terror, now that the newcomers are in the fight."""
    for handle in scene.fighting():
        strangers = scene.fighting() if handle in newcomers else newcomers
        foes = [other for other in strangers if scene[other].is_enemy_of(scene[handle])]
        trigger(MeetingFoes(scene, handle, foes))
    for source, others in sources_of_dread(scene, newcomers):
        offer_tests_against(scene, source, others)


def sources_of_dread(scene: Scene, newcomers: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """Each combatant who could frighten anyone, with those who have only now met it."""
    everyone = scene.fighting()
    susceptible = [handle for handle in everyone if not ignores_psychology(scene, handle)]
    if not susceptible:
        return
    # Whatever frightens anyone at all frightens the smallest.
    smallest = min(susceptible, key=lambda handle: SIZES.index(scene[handle].profile.size))
    for source in everyone:
        if _dread_caused(scene, source, smallest):
            is_new = source in newcomers
            yield source, [handle for handle in susceptible if is_new or handle in newcomers]


def who_must_test(scene: Scene, source: str, others: Sequence[str]) -> dict[Dread, list[str]]:
    """Those of the others who must test against the source, by the dread that it causes them."""
    must_test: dict[Dread, list[str]] = {}
    for other in others:
        if not scene[other].is_enemy_of(scene[source]):
            continue
        dread = _dread_caused(scene, source, other)
        if dread and not ignores_psychology(scene, other, source, dread.kind):
            must_test.setdefault(dread, []).append(other)
    return must_test


def offer_tests_against(scene: Scene, source: str, others: Sequence[str]) -> None:
    """Offer the GM the line for each Fear or Terror Test that the source calls for."""
    for (kind, rating), victims in who_must_test(scene, source, others).items():
        who = ",".join(map(scene.encounter.word_for, victims))
        line = f"{kind} {who} {rating} from {scene.encounter.word_for(source)}"
        names = listed(scene[each].name for each in victims)
        scene.offer(source, f"causes {kind.title()} {rating} in {names}", line)


def _dread_caused(scene: Scene, source: str, victim: str) -> Dread | None:
    """The worst dread that the source causes the victim, by an ability or by Size.

    One step larger causes Fear 1. Two or more cause Terror, rated at the steps.
    """
    abilities, steps = abilities_of(scene, source), steps_larger(scene, source, victim)
    terrors = [ability.level for ability in tagged(abilities, CausesTerror)]
    fears = [ability.level for ability in tagged(abilities, CausesFear)]
    if steps >= 2:
        terrors.append(steps)
    elif steps == 1:
        fears.append(1)
    if any(terrors):
        return Dread(TERROR, max(terrors))
    return Dread(FEAR, max(fears)) if any(fears) else None


class Frighten(ForEach, kind="wfrp.fear"):
    """Suffer Fear, unless an ability ignores it or braves it."""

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
        """Give the Fear, in place of any earlier Fear of that source."""
        if handle == self.fear.source:
            raise Refusal(f"{scene[handle].name} is the source, and does not fear itself.")
        others = (fear for fear in scene[handle].fears if fear.source != self.fear.source)
        scene.change(handle, fears=(*others, self.fear))
        scene.emit(FearChanged(handle, self.fear))


class Terrify(Frighten, kind="wfrp.terror"):
    """Suffer Terror: failing Cool gives its rating + SL in Broken. Fear follows either way."""

    dread: ClassVar[str] = TERROR
    modifiers: Terms = ()

    def take_hold(self, scene: Scene, handle: str) -> None:
        target = cool_target(scene, handle, TERROR, self.fear.source, self.modifiers)
        result = judge(scene).roll(scene, target, about=f"Terror {self.fear.rating}")
        if not result.success:
            conditions.gain(scene, handle, BROKEN, self.fear.rating + max(0, -result.sl), "Terror")
        super().take_hold(scene, handle)
