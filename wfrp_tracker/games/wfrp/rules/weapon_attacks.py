"""Attacks with a weapon: a blow, a shot, or one that covers an area, as Breath does."""

from collections.abc import Callable, Mapping
from functools import partial

from wfrp_tracker.engine.abilities.ability import AttackWord, tagged
from wfrp_tracker.engine.abilities.attack_moments import Attack, Engulfs
from wfrp_tracker.engine.abilities.stats import need_bonus, stats_of
from wfrp_tracker.engine.combat import areas
from wfrp_tracker.engine.combat.attacking import DeclaredAttack, check_parties, weapon_damage
from wfrp_tracker.engine.combat.hands import take_in_hand
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import blows, free_attacks, gear, loading, movement
from wfrp_tracker.games.wfrp.rules.ability_registry import ABILITIES
from wfrp_tracker.games.wfrp.rules.attack import Method, resolve_attack
from wfrp_tracker.games.wfrp.rules.data import RANGES
from wfrp_tracker.games.wfrp.rules.situation import ATTACK_WORDS, at_range
from wfrp_tracker.games.wfrp.rules.weapons import serves_in_melee
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal

# The words of attacks that leave in hand whatever was there.
_IN_PASSING = frozenset({"free", "offhand", "fleeing"})
_NO_USE_IN_AN_AREA = {"parry", "aimed", "flank", "offhand", "dual", "critical", "fumble", *RANGES}


class WeaponAttack(Method):
    """A blow or a shot."""

    def pay(self, scene: Scene, attack: Attack) -> Attack:
        attacker, weapon = attack.attacker, attack.weapon
        if "free" in attack.words and not attack.granted:
            attack = free_attacks.pay_for(scene, attack)
        else:
            loading.interrupt(scene, attacker)
        if "deathblow" in attack.words:
            free_attacks.deal_a_deathblow(scene, attack)
        if attack.words.isdisjoint(_IN_PASSING):
            if not attack.granted:
                free_attacks.spend_the_action(scene, attacker)
            take_in_hand(scene, attacker, weapon)
        if weapon.ranged:
            loading.fire(scene, attacker, weapon)
        return attack


class AreaAttack(WeaponAttack):
    """Breath or Vomit: one roll of Ballistic Skill against the Dodge of each who is caught."""

    skill = "bs"
    covers_an_area = True
    has_criticals = False
    earns_for_winning = False

    def pay(self, scene: Scene, attack: Attack) -> Attack:
        attack = super().pay(scene, attack)
        useless = sorted(attack.words & _NO_USE_IN_AN_AREA) + (["called="] if attack.called else [])
        if useless:
            name = attack.weapon.name
            raise Refusal(f"“{useless[0]}” does nothing for {name}, which covers an area.")
        return attack


def make_attack(scene: Scene, attack: Attack) -> bool:
    """Attack with a weapon, and return whether it hit."""
    check_parties(scene, attack)
    if scene.dice.peek(attack.attacker, "roll") is None:
        # Asked for now: to refuse only the rolls that hit would load the dice.
        weapon_damage(scene, attack.attacker, attack.weapon)
        need_bonus(scene, attack.target, "t")
    qualities = stats_of(scene, attack.attacker).of_weapon(attack.weapon)
    return resolve_attack(
        scene, attack, AreaAttack() if tagged(qualities, Engulfs) else WeaponAttack()
    )


class MakeAttack(DeclaredAttack, kind="wfrp.attack"):
    """The `attack` verb's action."""

    # The distance of a shot, if the GM gave it.
    yards: int | None = None

    def known_words(self) -> Mapping[str, AttackWord]:
        return ATTACK_WORDS | ABILITIES.words

    def weapon_preferences(self, scene: Scene, attacker: str) -> list[Callable[[Weapon], bool]]:
        def offer_for(weapon: Weapon) -> free_attacks.FreeAttackOffer | None:
            return free_attacks.best_offer_for(scene, Attack(attacker, self.target, weapon))

        preferences: list[Callable[[Weapon], bool]] = []
        if "free" in self.words:
            # One that gives a free attack; and of those, one with nothing against it just now.
            preferences.append(lambda weapon: offer_for(weapon) is not None)
            preferences.append(
                lambda weapon: bool((offer := offer_for(weapon)) and not offer.doubt)
            )
        if scene[attacker].engaged:
            preferences.append(partial(serves_in_melee, scene, attacker))
        if not movement.can_get_to(scene, attacker, self.target) or self.yards is not None:
            preferences.append(lambda weapon: weapon.ranged)
        charges = "charge" in self.words or movement.would_be_a_charge(scene, attacker, self.target)
        if scene[attacker].engaged or not charges:
            preferences.append(lambda weapon: not gear.is_for_charging(scene, attacker, weapon))
        return preferences

    def make(self, scene: Scene, attack: Attack) -> object:
        if "dual" not in attack.words:
            attack = areas.with_all_inside(scene, attack, self.spared)
        if areas.CAUGHT in attack.words:
            check_parties(scene, attack)
            return blows.hit_those_caught(scene, attack)
        if self.yards is not None:
            attack = at_range(scene, attack, self.yards)
        return make_attack(scene, attack)
