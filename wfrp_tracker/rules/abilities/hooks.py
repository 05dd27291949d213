"""Calling the hooks of whoever is concerned."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

from wfrp_tracker.model.encounter import Changes, Effect
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.abilities.ability import Ability, Blow, Test
from wfrp_tracker.rules.abilities.numbers import merged, numbers_of
from wfrp_tracker.rules.abilities.registry import registry_of
from wfrp_tracker.rules.scene import Scene

Abilities = Sequence[Ability]
Moment = Literal["fight_started", "round_started", "turn_started", "turn_ended", "round_ending"]
Hook = Moment | Literal["before_taking", "after_dealing", "after_taking", "condition_gained"]


def abilities_of(scene: Scene, handle: str) -> Abilities:
    """With any stance that it has taken, such as aiming, which is kept as a mark."""
    abilities, marks = numbers_of(scene, handle).abilities, scene.everyone[handle].marks
    if marks:
        stances = registry_of(scene.rules.game).stances
        for mark in stances:
            if mark in marks:
                abilities += (stances[mark](marks[mark]),)
    return abilities


def abilities_with(
    scene: Scene, handle: str, weapon: Weapon, lent: Abilities = (), *, charged: bool = False
) -> Abilities:
    """Those that count when it uses that weapon, less any that another cancels."""
    own = abilities_of(scene, handle)
    qualities = numbers_of(scene, handle).of_weapon(weapon)
    return _together(tuple(own), (*qualities, *lent), charged) if own or qualities or lent else ()


@lru_cache(maxsize=512)
def _together(own: Abilities, brought: Abilities, charged: bool) -> Abilities:
    both = merged([*(each for each in own if not each.is_a_weapon), *brought])
    return [each for each in both if not any(other.cancels(each, charged) for other in both)]


def weigh_test(test: Test, opposing: Abilities) -> None:
    for each in test.abilities:
        each.testing(test)
    for each in opposing:
        each.tested_against(test)


def weigh_blow(blow: Blow, dealing: Abilities, taking: Abilities) -> None:
    for each in dealing:
        each.dealing_damage(blow)
    for each in taking:
        each.taking_damage(blow)


def act(scene: Scene, owner: str, abilities: Abilities, hook: Hook, *arguments: object) -> None:
    """An ability never sets itself off again, however indirectly, so every chain of them ends."""
    for each in abilities:
        link = owner, each.name
        if getattr(type(each), hook) is not getattr(Ability, hook) and link not in scene.acting:
            source, scene.source = scene.source, squash(each.name)
            scene.acting.append(link)
            getattr(each, hook)(*arguments)
            scene.acting.pop()
            scene.source = source


def act_at(scene: Scene, owner: str, moment: Moment) -> None:
    for each in numbers_of(scene, owner).abilities:
        if scene[owner].status == "in" and getattr(type(each), moment) is not getattr(
            Ability, moment
        ):
            scene.begin_exchange()
            act(scene, owner, (each,), moment, scene, owner)
            scene.begin_exchange()


def all_act_at(scene: Scene, moment: Moment) -> None:
    for handle in scene.fighting():
        act_at(scene, handle, moment)


@contextmanager
def for_this_line(scene: Scene, handles: Sequence[str], changes: Changes) -> Iterator[None]:
    """The changes that were typed on an attack or a Test, as an effect that lasts no longer."""
    effect = Effect("GM", changes=changes)
    for handle in handles if changes else ():
        scene.change(handle, effects=(*scene[handle].effects, effect))
    try:
        yield
    finally:
        for handle in handles if changes else ():
            scene.change(handle, effects=tuple(e for e in scene[handle].effects if e is not effect))
