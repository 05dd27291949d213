"""Morale, which is the tracker's own aid: neither book has a rule for when a side gives up."""

from collections.abc import Sequence

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat.d100 import ignores_psychology
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed, StatusChanged, Terms
from wfrp_tracker.model.step import Step

_TESTED = "tested morale"


def can_lose_heart(scene: Scene, handle: str) -> bool:
    """Whether the combatant is neither mindless, which is to have no Willpower, nor fearless."""
    return bool(stats_of(scene, handle).scores.get("wp")) and not ignores_psychology(
        scene, handle, kind="fear"
    )


class Morale(ForEach):
    """Each game's subclass says what is tested, and what a failure brings."""

    modifiers: Terms = ()

    def test(self, scene: Scene, handle: str) -> None:
        raise NotImplementedError

    def carry_out(self, scene: Scene) -> None:
        scene.advise("", "Morale is the tracker's own aid, and no rule of the book.")
        super().carry_out(scene)

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        memory.remember(scene, handle, "fight", _TESTED)
        if scene.rules.play.is_down(scene[handle]):
            scene.advise(handle, "is down, and makes no Test.")
        elif can_lose_heart(scene, handle):
            self.test(scene, handle)
        else:
            scene.advise(handle, "is mindless or fearless, and makes no Test.")


def _has_had_enough(foes: Sequence[Combatant], fallen: Sequence[Combatant]) -> bool:
    """Whether half of the foes have fallen, or one who had more Wounds than any other."""
    strongest, *others = sorted(foes, key=lambda foe: -(foe.profile.max_wounds or 0))
    stands_out = all(each.profile.max_wounds != strongest.profile.max_wounds for each in others)
    return 2 * len(fallen) >= len(foes) or (stands_out and strongest in fallen)


def morale_choices(scene: Scene, step: Step) -> list[Choice]:
    """The choice to test the foes' morale, if that step is the one that makes it too much."""
    harmed = {event.who for event in step.events if isinstance(event, Harmed | StatusChanged)}
    foes = [each for each in scene.encounter.in_order if each.side == "foe" and not each.arrives]
    fallen = [foe for foe in foes if scene.rules.play.is_down(foe)]
    earlier = [foe for foe in fallen if foe.handle not in harmed]
    if not scene.encounter.under_way or len(earlier) == len(fallen):
        return []
    if _has_had_enough(foes, earlier) or not _has_had_enough(foes, fallen):
        return []
    shaken = [
        scene.encounter.word_for(foe.handle)
        for foe in foes
        if foe not in fallen
        and can_lose_heart(scene, foe.handle)
        and not memory.recall(foe, "fight", _TESTED)
    ]
    label = "Foes' morale"
    return (
        [Choice(label, f"morale {','.join(shaken)}", short=label, pressing=True)] if shaken else []
    )
