"""The `attack` action, which may be several attacks: by a talent, or with two weapons."""

from collections.abc import Callable, Mapping

from wfrp_tracker.engine.abilities.ability import AttackWord, Tag, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack
from wfrp_tracker.engine.abilities.kinds import Voluntary
from wfrp_tracker.engine.abilities.stats import abilities_of, has, stats_of
from wfrp_tracker.engine.combat.areas import with_all_inside
from wfrp_tracker.engine.combat.attacking import DeclaredAttack
from wfrp_tracker.engine.combat.hands import in_hand
from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules.ability_registry import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.actions import OVERWATCH
from wfrp_tracker.games.dark_heresy.rules.attack import resolve_attack
from wfrp_tracker.games.dark_heresy.rules.data import BURSTS, MANOEUVRES, RANGES
from wfrp_tracker.games.dark_heresy.rules.movement import REACH, metres_at, would_be_a_charge
from wfrp_tracker.games.dark_heresy.rules.situation import ATTACK_WORDS, with_a_range_band
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal

# The label of the penalty on each of two weapons.
TWO_WEAPONS = "two weapons"
_TWO_WEAPONS_PENALTY = -20
# The words of attacks that are never taken for a charge.
_NO_CHARGE = frozenset({*MANOEUVRES, "aimed", "counter"})


class WieldsTwoWeapons(Tag):
    """The owner attacks with two weapons at no further penalty for the off hand."""


class MakeAttack(DeclaredAttack, kind="dh.attack"):
    """An `attack` or `suppress` line. From one on overwatch, it is the burst that they held."""

    # The distance to the target, if the GM gave it.
    metres: int | None = None

    def known_words(self) -> Mapping[str, AttackWord]:
        return ATTACK_WORDS | ABILITIES.words | {"suppress": AttackWord("", only="ranged")}

    def weapon_preferences(self, scene: Scene, attacker: str) -> list[Callable[[Weapon], bool]]:
        needs_full_auto = "suppress" in self.words or _fires_from_overwatch(scene, attacker)
        if needs_full_auto:
            return [lambda weapon: "auto" in weapon.qualities]
        metres = gap(scene[attacker], scene[self.target]) or 0
        is_far_off = metres > REACH and metres > (metres_at(scene, attacker, "charge") or 0)
        return [lambda weapon: weapon.ranged] if is_far_off else []

    def is_with_a_flame(self, scene: Scene) -> bool:
        return "flame" in self._attack_by(scene, self.attackers[0], self.target).weapon.qualities

    def make(self, scene: Scene, attack: Attack) -> None:
        if _fires_from_overwatch(scene, attack.attacker) and "auto" in attack.weapon.qualities:
            attack = attack._replace(words=(attack.words - BURSTS) | {"auto", "overwatch"})
        if "dual" not in attack.words:
            attack = with_all_inside(scene, attack, self.spared)
        make_attacks(scene, attack, self.metres)


def _fires_from_overwatch(scene: Scene, handle: str) -> bool:
    return OVERWATCH in scene[handle].marks and handle != scene.encounter.active


def make_attacks(scene: Scene, attack: Attack, metres: int | None = None) -> None:
    """Make each attack that the words call for. The first pays for them all."""
    first, *later = _attacks_called_for(scene, attack, metres)
    if later and attack.words & {"charge", "allout", "guarded"}:
        raise Refusal("Several attacks are a full action of their own.")
    if "counter" in attack.words and (later or attack.words & {*MANOEUVRES, "aimed"}):
        raise Refusal("A counter-attack is one plain blow.")
    resolve_attack(scene, first, is_one_of_several=bool(later))
    for following in later:
        attacker, target = scene[following.attacker], scene[following.target]
        is_still_armed = following.weapon.name not in attacker.weapons_lost
        if is_still_armed and attacker.status == target.status == "in":
            free_attack = following._replace(in_a_mob=True, granted="several")
            resolve_attack(scene, free_attack, is_one_of_several=True)


def _attacks_called_for(scene: Scene, attack: Attack, metres: int | None) -> list[Attack]:
    """The attacks with the main weapon, and then the one with any second weapon."""
    count = _number_of_attacks(scene, attack)
    if "dual" in attack.words:
        main, second = _with_two_weapons(scene, attack)
        second = with_a_range_band(scene, second, metres if second.weapon.ranged else None)
        return [with_a_range_band(scene, main, metres)] * count + [second]
    is_a_plain_blow = count == 1 and not (attack.weapon.ranged or attack.words & _NO_CHARGE)
    if (
        is_a_plain_blow
        and not attack.was_engaged
        and would_be_a_charge(scene, attack.attacker, attack.target)
    ):
        attack = attack._replace(words=attack.words | {"charge"})
    return [with_a_range_band(scene, attack, metres)] * count


def _number_of_attacks(scene: Scene, attack: Attack) -> int:
    """How often the main weapon attacks. A word such as `swift` is refused without its talent."""
    count = 1
    for word in sorted(attack.words & ABILITIES.words.keys()):
        needed = ABILITIES.by_attack_word[word]
        held = tagged(abilities_of(scene, attack.attacker), needed)
        if not held:
            name = scene[attack.attacker].name
            raise Refusal(f"“{word}” takes {needed.name}, which {name} does not have.")
        if isinstance(held[0], Voluntary):
            count = max(count, held[0].tests_of_its_own)
    return count


def _with_two_weapons(scene: Scene, attack: Attack) -> tuple[Attack, Attack]:
    """The attack with the main weapon, and that with the other, at any second target."""
    attacker = attack.attacker
    carried = (*in_hand(scene, attacker), *stats_of(scene, attacker).weapons)
    other_weapon = next((weapon for weapon in carried if weapon.name != attack.weapon.name), None)
    if other_weapon is None:
        raise Refusal(f"{scene[attacker].name} has only one weapon.")
    penalty = (TWO_WEAPONS, _TWO_WEAPONS_PENALTY)
    main = attack._replace(modifiers=(*attack.modifiers, penalty), also=())

    words = attack.words - ABILITIES.words.keys()
    if not other_weapon.ranged:
        words -= {*RANGES, "normal", *BURSTS}
    if not has(scene, attacker, WieldsTwoWeapons):
        scene.warn(attacker, "is no Two-Weapon Wielder: the off hand is −20 more.")
        words |= {"offhand"}
    target = attack.also[0] if attack.also else attack.target
    return main, main._replace(target=target, weapon=other_weapon, words=words)
