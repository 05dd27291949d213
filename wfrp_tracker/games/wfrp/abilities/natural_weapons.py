"""A creature's own weapons, and the free attacks that they give."""

import re
from collections.abc import Callable, Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, AttackWord, on
from wfrp_tracker.engine.abilities.attack_moments import (
    Attack,
    BeforeAttacking,
    Engulfs,
    ShootsWhileEngaged,
)
from wfrp_tracker.engine.abilities.blow import FIRE, MAGIC, POISON, Blow
from wfrp_tracker.engine.abilities.kinds import Innate, WeaponTrait
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.combat.combatant_state import give_effect
from wfrp_tracker.engine.combat.damage import BlowDealt, KindsOfHarm
from wfrp_tracker.engine.combat.engagement import can_be_engaged, engage, start_grapple
from wfrp_tracker.engine.rulebook import PRONE, STUNNED
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.kinds import NaturalWeapon
from wfrp_tracker.games.wfrp.rules import conditions, gear, size
from wfrp_tracker.games.wfrp.rules.condition_table import ABLAZE, POISONED
from wfrp_tracker.games.wfrp.rules.entries import trait
from wfrp_tracker.games.wfrp.rules.free_attacks import CHARGED, FreeAttacks
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.profile import LOCATIONS, SIZES, Profile, Weapon
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.text import squash


@trait("Weapon", "Its ordinary melee attack, with SB in that number.")
class OrdinaryWeapon(WeaponTrait): ...


@trait("Ranged", "Its ordinary shot, with the range in brackets.")
class Ranged(WeaponTrait):
    def weapon(self, bonus: Callable[[str], int | None]) -> Weapon:
        reach = {"range": int(self.detail[:4])} if self.detail.isdecimal() else {}
        return Weapon(self.name, self.rating, ranged=True, qualities={**reach})


@trait("Bite", "A weapon, and a free attack for 1 Advantage.")
class Bite(NaturalWeapon): ...


@trait("Tail Attack", "As Bite. A smaller target that loses Wounds is Prone.", "Tail")
class TailAttack(NaturalWeapon):
    @on
    def knocks_down(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        if blow.wounds_lost and size.steps_larger(dealt.scene, blow.by, blow.target) > 0:
            conditions.inflict(dealt.scene, blow.target, PRONE, self.name)


@trait("Horns", "A weapon, and a free attack in a round in which it charges.")
class Horns(NaturalWeapon):
    cost = 0

    def why_not_free(self, scene: Scene, attack: Attack) -> str:
        charged = memory.recall(scene[attack.attacker], "round", CHARGED)
        return "" if charged else f"{self.name} are free after a charge, and there has been none."


@trait(
    "Tentacles",
    "A free attack each: Tentacles:7:4 is four of Damage 7. One that wounds gives Entangled, and"
    " grapples.",
    "Tentacle",
)
class Tentacles(NaturalWeapon):
    cost = 0

    def __init__(self, rating: int | None = None, detail: str = "", *, lent: bool = False) -> None:
        super().__init__(rating, detail, lent=lent)
        count = re.match(r"\s*([0-9]{1,2})", detail)
        self.times_a_round = int(count[1]) if count else MAX_STACKS

    @on
    def grapples(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        if blow.wounds_lost and can_be_engaged(dealt.scene[blow.target]):
            conditions.entangle(dealt.scene, blow.target, blow.by, self.name)
            start_grapple(dealt.scene, blow.by, blow.target)


@trait(
    "Tongue Attack",
    "A free shot for 1 Advantage. A hit gives Entangled, and pulls a smaller target into melee.",
    "Tongue",
)
class TongueAttack(Ranged, NaturalWeapon, ShootsWhileEngaged):
    is_special = True

    @on
    def pulls_in(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        scene = dealt.scene
        conditions.entangle(scene, blow.target, blow.by, self.name)
        if size.steps_larger(scene, blow.by, blow.target) > 0 and can_be_engaged(
            scene[blow.target]
        ):
            engage(scene, blow.by, blow.target)
            scene.advise(blow.by, "pulls them in, and may let go, attack for free, or grapple.")


@trait(
    "Stomp", "Anything Large or larger: a free attack of SB+0 on a smaller foe, for 1 Advantage."
)
class Stomp(NaturalWeapon, Innate):
    is_special = True

    @classmethod
    def comes_with(cls, thing: Profile | Weapon) -> bool:
        return isinstance(thing, Profile) and SIZES.index(thing.size) > SIZES.index("average")

    def weapon(self, bonus: Callable[[str], int | None]) -> Weapon:
        return Weapon(self.name, 0, plus_sb=True, group="brawling")

    def why_not_free(self, scene: Scene, attack: Attack) -> str:
        if size.steps_larger(scene, attack.attacker, attack.target) > 0:
            return ""
        return f"{self.name} takes a smaller foe, and {scene[attack.target].name} is not."

    @on
    def refuses_a_larger_foe(self, attacking: BeforeAttacking) -> None:
        attack = attacking.attack
        if attack.granted == self.name and (why := self.why_not_free(attacking.scene, attack)):
            raise Refusal(why)


@trait("Rear", "Its Move may buy a Stomp: say “rear”.")
class Rear(Ability):
    words: ClassVar[Mapping[str, AttackWord]] = {
        "rear": AttackWord("a Stomp is paid for with the Move", only="melee")
    }

    @on
    def pays_for_a_stomp(self, free: FreeAttacks) -> None:
        if "rear" in free.attack.words and free.attack.weapon.name == Stomp.name:
            free.grant(self, cost=0)


def _corrode(blow: Blow) -> None:
    for location in LOCATIONS:
        gear.damage_armour(blow.scene, blow.target, location)
    for weapon in stats_of(blow.scene, blow.target).weapons:
        gear.damage_weapon(blow.scene, blow.target, weapon)


@trait(
    "Breath",
    "For 2 Advantage, one magical BS roll against each Dodge. Fire, Electricity and Poison"
    " ignore AP, and give Ablaze, Stunned and Poisoned. Cold Stuns for each 5 Wounds; Corrosion"
    " damages gear; Smoke blinds.",
)
class Breath(NaturalWeapon, Engulfs, ShootsWhileEngaged):
    is_special = True
    cost = 2
    _GIVES: ClassVar[Mapping[str, str]] = {FIRE: ABLAZE, "electricity": STUNNED, POISON: POISONED}

    def weapon(self, bonus: Callable[[str], int | None]) -> Weapon:
        return Weapon(self.name, self.rating, ranged=True)

    @on
    def is_magical_and_of_its_kind(self, harm: KindsOfHarm) -> None:
        kinds = (*self._GIVES, "cold", "corrosion", "smoke")
        harm.kinds |= {MAGIC, *(each for each in kinds if each in squash(self.detail))}

    @on
    def modifies_damage(self, blow: Blow) -> None:
        blow.past_armour = not blow.kinds.isdisjoint(self._GIVES)

    @on
    def afflicts(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        scene, victim = dealt.scene, blow.target
        for kind in sorted(blow.kinds & self._GIVES.keys()):
            conditions.inflict(scene, victim, self._GIVES[kind], self.name)
        if "cold" in blow.kinds:
            conditions.gain(scene, victim, STUNNED, max(1, blow.wounds_lost // 5), self.name)
        if "corrosion" in blow.kinds:
            _corrode(blow)
        if "smoke" in blow.kinds:
            rounds = stats_of(scene, blow.by).bonus("t") or 1
            give_effect(scene, victim, Effect("cannot see for smoke", rounds))


@trait(
    "Vomit",
    "For 3 Advantage, one BS roll at +40 against each Dodge: TB + 4 Damage, 1 Stunned, and 1"
    " damage to all armour and weapons.",
)
class Vomit(NaturalWeapon, Engulfs, ShootsWhileEngaged):
    is_special = True
    cost = 3

    def weapon(self, bonus: Callable[[str], int | None]) -> Weapon:
        toughness = bonus("t")
        return Weapon(self.name, None if toughness is None else toughness + 4, ranged=True)

    @on
    def modifies_tests(self, test: Test) -> None:
        if test.attacking and test.weapon and test.weapon.name == self.name:
            test.add(self, 40)

    @on
    def stuns_and_corrodes(self, dealt: BlowDealt) -> None:
        blow = dealt.blow
        conditions.inflict(dealt.scene, blow.target, STUNNED, self.name)
        _corrode(blow)
