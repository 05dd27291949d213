"""Calling the hooks of whoever is concerned."""

from functools import lru_cache
from typing import Literal

from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.numbers import merged, numbers_of
from wfrp_tracker.rules.abilities.registry import registry_of
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.scene import Scene

Abilities = tuple[Ability, ...]
Moment = Literal[
    "round_started",
    "round_started_dead",
    "turn_started",
    "turn_ended",
    "round_ending",
    "fight_ended",
]
Hook = Literal[
    Moment, "before_attacking", "before_defending", "takes_the_win", "before_taking",
    "after_a_critical", "after_dealing", "piece_takes_a_critical", "strikes_back",
    "parries_critically", "fumbles", "after_attacking", "after_defending", "resists",
    "condition_gained", "wounded", "breaks_a_fall", "escapes_breaking", "braves", "meets",
    "startled", "engaged", "before_dealing",
]  # fmt: skip


def abilities_of(scene: Scene, handle: str) -> Abilities:
    """With any stance that it has taken, such as aiming, which is kept as a mark."""
    numbers = numbers_of(scene, handle)
    abilities, owner, registry = numbers.abilities, numbers.owner, numbers.registry
    marks = owner.marks
    if owner.counters or owner.conditions:
        for held, mark in registry.implied_stances.items():
            if held in owner.conditions or held in owner.counters:
                marks = {mark: 1} | marks
    if marks and not registry.stances.keys().isdisjoint(marks):
        for mark in sorted(marks.keys() & registry.stances.keys()):
            abilities += (_stance(scene.rules.game, mark, marks[mark]),)
    return abilities


def has(scene: Scene, handle: str, kind: type[Ability]) -> bool:
    return any(isinstance(each, kind) for each in abilities_of(scene, handle))


@lru_cache(maxsize=256)
def _stance(game: str, mark: str, level: int) -> Ability:
    return registry_of(game).stances[mark](level)


def abilities_with(
    scene: Scene, handle: str, weapon: Weapon, lent: Abilities = (), *, charged: bool = False
) -> Abilities:
    """Those that count when it uses that weapon, less any that another cancels."""
    own = abilities_of(scene, handle)
    qualities = numbers_of(scene, handle).of_weapon(weapon)
    return _together(own, (*qualities, *lent), charged) if own or qualities or lent else ()


@lru_cache(maxsize=512)
def _together(own: Abilities, brought: Abilities, charged: bool) -> Abilities:
    both = merged([*(each for each in own if not each.is_a_weapon), *brought])
    return tuple(each for each in both if not any(other.cancels(each, charged) for other in both))


def weigh_test(test: Test, own: Abilities, opposing: Abilities) -> None:
    for each in own:
        each.testing(test)
    for each in opposing:
        each.tested_against(test)


def weigh_blow(blow: Blow, dealing: Abilities, taking: Abilities) -> None:
    numbers = numbers_of(blow.scene, blow.target)
    blow.metal_armour = numbers.metal_at(blow.location) if dealing else 0
    for layer in numbers.pieces_at(blow.location):
        if failing := next((each for each in layer.qualities if each.fails_against(blow)), None):
            blow.bypassed += ((failing.name, -layer.points),)
            blow.metal_armour -= layer.points if layer.metal and dealing else 0
    for each in dealing:
        each.dealing_damage(blow)
    for each in taking:
        each.taking_damage(blow)


def act(scene: Scene, owner: str, abilities: Abilities, hook: Hook, *arguments: object) -> int:
    """Gives the sum of what they answer.

    An ability never sets itself off again, however indirectly, so every chain of them ends.
    """
    answers = 0
    for each in abilities:
        if hook in each.overridden and (link := (owner, each.name)) not in scene.acting:
            source, scene.source = scene.source, squash(each.name)
            scene.acting.append(link)
            try:
                answers += getattr(each, hook)(*arguments) or 0
            finally:
                scene.acting.pop()
                scene.source = source
    return answers


def befalls(scene: Scene, owner: str, hook: Hook, *arguments: object) -> int:
    """For a hook that takes the scene and its owner first."""
    abilities = abilities_of(scene, owner)
    return act(scene, owner, abilities, hook, scene, owner, *arguments) if abilities else 0


def act_at(scene: Scene, owner: str, moment: Moment) -> None:
    for each in abilities_of(scene, owner):
        status = "dead" if moment == "round_started_dead" else "in"
        if moment in each.overridden and scene[owner].status == status:
            scene.begin_exchange()
            act(scene, owner, (each,), moment, scene, owner)
            scene.begin_exchange()


def all_act_at(scene: Scene, moment: Moment) -> None:
    for handle in scene.fighting():
        act_at(scene, handle, moment)
