"""How the forecast picks among a combatant's choices: what both games share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wfrp_tracker.engine.abilities.ability import Tag, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.kinds import Usable, Voluntary, WeaponTrait, WhenPlayed
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.choice import Choice
from wfrp_tracker.engine.combat import areas
from wfrp_tracker.engine.combat.attacking import DeclaredAttack
from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.turn import covers_an_area
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell

# How many foes the forecast takes an area to catch in a fight with no places, or a spell to take.
MOST_CAUGHT = 3


@dataclass
class Fighter:
    """A combatant whose turn the forecast is playing. Tactics change the scene only through it."""

    scene: Scene
    handle: str
    # The foe whom they are going for, and all the foes who stand.
    target: str
    foes: Sequence[str]
    # The name of the spell, prayer or power that they use in place of a weapon, if any.
    spell: str
    # The abilities that have had their one try in this fight, each as its owner and its name.
    tried: set[tuple[str, str]]

    @property
    def combatant(self) -> Combatant:
        """The fighter as they now stand."""
        return self.scene[self.handle]

    @property
    def caught(self) -> tuple[str, ...]:
        """The foes whom an area or a spell would catch, the target first."""
        return tuple(dict.fromkeys((self.target, *self.foes)))[:MOST_CAUGHT]

    def abilities_played(self, when: WhenPlayed) -> list[Voluntary]:
        """The fighter's abilities that the forecast uses at that point of a turn."""
        voluntary = tagged(abilities_of(self.scene, self.handle), Voluntary)
        return [ability for ability in voluntary if ability.played == when]

    def takes(self, choice: Choice) -> bool:
        """Carry out a choice, and return whether it could be. No area is used on a friend."""
        action, weapon = choice.action, choice.weapon
        assert action, f"“{choice.label}” needs more from the GM"
        is_an_attack = isinstance(action, DeclaredAttack)
        if is_an_attack and weapon and covers_an_area(self.scene, self.handle, weapon):
            if gap(self.combatant, self.scene[self.target]) is None:
                action = action.but(also=self.caught[1:])
            elif self._has_a_friend_among(
                areas.caught_by(self.scene, Attack(self.handle, self.target, weapon))
            ):
                return False
        return attempt(self.scene, action)

    def takes_one_of(self, choices: Iterable[Choice]) -> bool:
        """Carry out the first of these that can be, and return whether any could."""
        return any(map(self.takes, choices))

    def casts(self, choice: Choice, spell: Spell) -> bool:
        """Use a spell, prayer or power on all whom it would catch, and return whether it could be.

        It cannot if the target is out of range, or if its area would take in a friend.
        """
        assert choice.action
        scene, caster = self.scene, self.handle
        targets = [each for each in self.caught if areas.is_in_range(scene, caster, spell, each)]
        if self.target not in targets:
            return False
        if "area" in spell.tags and self.combatant.place is not None:
            targets = [self.target]
            if self._has_a_friend_among(areas.caught_by_a_spell(scene, caster, spell, targets)):
                return False
        carry_out(scene, choice.action.but(targets=tuple(targets)))
        return True

    def _has_a_friend_among(self, handles: Iterable[str]) -> bool:
        return any(not self.scene[handle].is_enemy_of(self.combatant) for handle in handles)


def carry_out(scene: Scene, action: Action) -> None:
    """Do one action of a forecast, with dice of its own, as a step at the table has."""
    scene.dice.used.clear()
    action.carry_out(scene)


def attempt(scene: Scene, action: Action) -> bool:
    """Do one action of a forecast. If it is refused, undo it and return False."""
    before = scene.checkpoint()
    try:
        carry_out(scene, action)
    except Refusal:
        scene.restore(before)
        return False
    return True


class Tactics(NamedTuple):
    """How the forecast plays one game."""

    # The tactics in a few sentences, for the GM.
    about: str
    # The numbers without which a combatant cannot be played.
    lacks: Callable[[Scene, str], list[str]]
    # The Tests of nerve that these newcomers make and cause, and that are not yet made.
    tests_of_nerve: Callable[[Scene, Sequence[str]], Iterator[Action]]
    take_turn: Callable[[Fighter], None]
    # The game's own rules that this fight has, and that are not played.
    left_out: Callable[[Scene], list[str]]


class LeftToTheGM(Tag):
    """The ability only offers the GM a line, so the forecast does not play it."""


def unplayed_abilities(scene: Scene, handle: str) -> Iterator[str]:
    """The names of the abilities that wait for the GM's word, or that the tracker never applies."""
    stats = stats_of(scene, handle)
    qualities = (ability for weapon in stats.weapons for ability in stats.of_weapon(weapon))
    for ability in (*abilities_of(scene, handle), *qualities):
        is_played = isinstance(ability, Voluntary) and ability.played
        waits = isinstance(ability, Usable | LeftToTheGM) or ability.words
        has_no_damage = (
            isinstance(ability, WeaponTrait) and ability.weapon(stats.bonus).damage is None
        )
        if (waits and not is_played) or ability.state == "reminder" or has_no_damage:
            yield ability.name
    yield from (name for name in stats.profile.traits if stats.state_of(name) == "unknown")


def points_held(scene: Scene, *points: str) -> list[str]:
    """The titles of the kinds of point, among these, that anyone holds."""
    everyone = scene.everyone.values()
    return [
        point.title() for point in points if any(holder.points.get(point) for holder in everyone)
    ]


def has_casters(scene: Scene) -> bool:
    return any(
        combatant.profile.spells
        for combatant in scene.everyone.values()
        if combatant.status != "dead"
    )
