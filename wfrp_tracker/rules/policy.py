"""How combatants play their turns in the forecast: what both games share."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.rules.abilities.ability import Played
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.scene import Scene

MOST_CAUGHT = 3


class Turn(NamedTuple):
    """`foes` are all who stand. With a `spell`, that is cast in place of an attack."""

    who: str
    target: str
    foes: Sequence[str]
    spell: str = ""

    @property
    def caught(self) -> tuple[str, ...]:
        """By an area or an overcast, the target first."""
        return tuple(dict.fromkeys((self.target, *self.foes)))[:MOST_CAUGHT]


class Policy(NamedTuple):
    about: str
    lacks: Callable[[Scene, str], list[str]]
    # The Tests of nerve that these newcomers make and cause, unless those have been made.
    confront: Callable[[Scene, Sequence[str]], None]
    take_turn: Callable[[Scene, Turn], None]
    # The game's own rules that this fight has, and that are not played.
    left_out: Callable[[Scene], list[str]]


def to_play(scene: Scene, turn: Turn, when: Played) -> Abilities:
    """Those that the turn bar would offer now."""
    owner, target = scene[turn.who], scene[turn.target]
    own = abilities_of(scene, turn.who)
    return tuple(each for each in own if each.played == when and each.choices(scene, owner, target))


def others_hit(scene: Scene, turn: Turn, weapon: Weapon) -> tuple[str, ...]:
    qualities = numbers_of(scene, turn.who).of_weapon(weapon)
    return turn.caught[1:] if qualities and any(each.area for each in qualities) else ()


def unplayed_abilities(scene: Scene, handle: str) -> Iterator[str]:
    """Those that wait for the GM's word, and those that the tracker does not apply."""
    numbers = numbers_of(scene, handle)
    qualities = (each for weapon in numbers.weapons for each in numbers.of_weapon(weapon))
    for each in (*numbers.abilities, *qualities):
        waits = each.used_on or each.words or "meets" in each.overridden
        has_no_damage = each.is_a_weapon and each.weapon(numbers.bonus).damage is None
        if (waits and not each.played) or each.state == "reminder" or has_no_damage:
            yield each.name
    yield from (name for name in numbers.profile.traits if numbers.state_of(name) == "unknown")


def points_held(scene: Scene, *points: str) -> list[str]:
    everyone = scene.everyone.values()
    return [point.title() for point in points if any(each.points.get(point) for each in everyone)]


def has_casters(scene: Scene) -> bool:
    return any(each.profile.spells for each in scene.everyone.values() if each.status != "dead")


def stays_plain(scene: Scene) -> bool:
    """Whether nobody has an ability, or can come by one: no policy takes a stance of itself.

    An effect may hide an ability until it ends, and a table's row may lend one.
    """
    return not scene.tables and all(
        numbers_of(scene, handle).is_plain
        and not (abilities_of(scene, handle) or each.effects or each.profile.spells)
        for handle, each in scene.everyone.items()
    )
