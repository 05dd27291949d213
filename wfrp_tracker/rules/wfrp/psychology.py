"""Fear and Terror (Core rules)."""

from collections.abc import Sequence

from wfrp_tracker.model.encounter import Combatant, Fear
from wfrp_tracker.model.profile import SIZES
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import listed, squash
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.verbs.tests import read_test_options
from wfrp_tracker.rules.verbs.verb import Action, Reader, for_each, verb
from wfrp_tracker.rules.wfrp import conditions
from wfrp_tracker.rules.wfrp.skill_tests import judge, target_for


def steps_larger(one: Combatant, other: Combatant) -> int:
    return SIZES.index(one.profile.size) - SIZES.index(other.profile.size)


def describe(scene: Scene, fear: Fear) -> str:
    source = f" of {scene.encounter.name_of(fear.source)}" if fear.source else ""
    return f"Fear {fear.rating}{source} ({fear.sl}/{fear.rating})"


def frighten(scene: Scene, handle: str, fear: Fear) -> None:
    if handle == fear.source:
        raise Refusal(f"{scene[handle].name} is the source, and does not fear itself.")
    others = tuple(each for each in scene[handle].fears if each.source != fear.source)
    scene.change(handle, fears=(*others, fear))
    scene.remark(handle, f"has {describe(scene, fear)}: a Cool Test at each round's end.")


def face_fears(scene: Scene, handle: str) -> None:
    still = []
    for fear in scene[handle].fears:
        if fear.source and fear.source not in scene.fighting():
            scene.remark(
                handle, f"has nothing more to fear from {scene.encounter.name_of(fear.source)}."
            )
            continue
        target = target_for(scene, handle, "Cool", psychology=True)
        result = judge(scene).attempt(scene, target, "fear", describe(scene, fear))
        total = max(0, fear.sl + (result.sl if result else 0))
        if total >= fear.rating:
            scene.remark(handle, f"masters {describe(scene, fear.but(sl=total))}.")
        else:
            still.append(fear.but(sl=total))
    scene.change(handle, fears=tuple(still))


def remind(scene: Scene, newcomers: Sequence[str]) -> None:
    """Say who must test against whom, now that these have come into the fight."""
    everyone = [scene[handle] for handle in scene.fighting()]
    smallest = min(everyone, key=lambda each: SIZES.index(each.profile.size), default=None)
    for source in everyone:
        if not (smallest and _dread(source, smallest)):
            continue
        must_test: dict[tuple[str, int], list[Combatant]] = {}
        for other in everyone:
            new = source.handle in newcomers or other.handle in newcomers
            if new and other.is_enemy_of(source) and (dread := _dread(source, other)):
                must_test.setdefault(dread, []).append(other)
        for (kind, rating), victims in must_test.items():
            who = ",".join(scene.encounter.word_for(each.handle) for each in victims)
            line = f"{kind} {who} {rating} from {scene.encounter.word_for(source.handle)}"
            names = listed(each.name for each in victims)
            scene.warn(source.handle, f"causes {kind.title()} {rating} in {names}: {line}")


def _dread(source: Combatant, victim: Combatant) -> tuple[str, int] | None:
    traits = {squash(name): rating or 1 for name, rating in source.profile.traits.items()}
    steps = steps_larger(source, victim)
    if terror := max(traits.get("terror", 0), steps if steps >= 2 else 0):
        return "terror", terror
    fear = max(traits.get("fear", 0), int(steps == 1))
    return ("fear", fear) if fear else None


def _source(reader: Reader) -> str:
    return reader.who(explicit=True) if reader.keyword("from") else ""


@verb(
    "fear WHO N [from WHO]",
    "Fear N: −1 SL against the source, until Cool Tests at the round's end add up to N SL.",
    "fear pcs 2 from g1",
)
def _fear(reader: Reader) -> Action:
    handles = reader.whom()
    fear = Fear(reader.number("the rating", 1, 99), _source(reader))
    return for_each(handles, lambda scene, handle: frighten(scene, handle, fear))


@verb(
    "terror WHO N [DIE] [from WHO]",
    "Terror N: a failed Cool Test gives N + SL Broken. Either way, Fear N follows.",
    "terror anka 2 62 from g1",
)
def _terror(reader: Reader) -> Action:
    handles, rating = reader.whom(), reader.number("the rating", 1, 99)
    modifiers = read_test_options(reader, "roll", len(handles))
    source = _source(reader)
    modifiers += read_test_options(reader, "roll", len(handles))

    def terrify(scene: Scene, handle: str) -> None:
        target = target_for(scene, handle, "Cool", modifiers, psychology=True)
        result = judge(scene).roll(scene, target)
        if not result.success:
            conditions.gain(scene, handle, "broken", rating + max(0, -result.sl), "Terror")
        frighten(scene, handle, Fear(rating, source))

    return for_each(handles, terrify)


VERBS = [_fear, _terror]
