"""The traits that are attacks: a creature's own weapons, and powers such as Chill Grasp."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, AttackWord, on
from wfrp_tracker.engine.abilities.attack_moments import (
    Attack,
    AttackResult,
    BeforeAttacking,
    Engulfs,
    ShootsWhileEngaged,
)
from wfrp_tracker.engine.abilities.blow import FIRE, MAGIC, POISON, Blow
from wfrp_tracker.engine.abilities.kinds import Innate, Usable, Use, WeaponTrait
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.abilities.test import Test

# Weapons, and the free attacks that they give
from wfrp_tracker.engine.combat import places
from wfrp_tracker.engine.combat.combatant_state import give_effect, set_status
from wfrp_tracker.engine.combat.damage import BlowDealt, KindsOfHarm
from wfrp_tracker.engine.combat.engagement import can_be_engaged, engage, start_grapple
from wfrp_tracker.engine.rulebook import PRONE, STUNNED
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.building_blocks import NaturalWeapon, fails, is_living
from wfrp_tracker.games.wfrp.abilities.weapon_qualities import Magical
from wfrp_tracker.games.wfrp.rules import advantage, conditions, gear, injury, size
from wfrp_tracker.games.wfrp.rules.ability_registry import trait
from wfrp_tracker.games.wfrp.rules.attack import Method, resolve_attack
from wfrp_tracker.games.wfrp.rules.condition_table import ABLAZE, BROKEN, DEAFENED, POISONED
from wfrp_tracker.games.wfrp.rules.free_attacks import CHARGED, FreeAttacks
from wfrp_tracker.games.wfrp.rules.manoeuvres import NeedsContact, TakesTheAction
from wfrp_tracker.games.wfrp.rules.opposed_tests import earn_advantage, overcome
from wfrp_tracker.games.wfrp.rules.skill_tests import target_for
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Harmed, Terms
from wfrp_tracker.model.profile import LOCATIONS, SIZES, Location, Profile, Weapon
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.text import squash


@trait("Weapon", "Its ordinary melee attack, with SB in that number.")
class OrdinaryWeapon(WeaponTrait): ...


@trait("Ranged", "Its ordinary shot, with the range in brackets.")
class Ranged(WeaponTrait):
    def weapon(self, bonus: Callable[[str], int | None]) -> Weapon:
        weapon = Weapon(self.name, self.rating, ranged=True)
        if self.detail.isdecimal():
            return weapon.but(qualities={"range": int(self.detail[:4])})
        return weapon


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
        scene, blow = dealt.scene, dealt.blow
        conditions.entangle(scene, blow.target, blow.by, self.name)
        is_smaller = size.steps_larger(scene, blow.by, blow.target) > 0
        if is_smaller and can_be_engaged(scene[blow.target]):
            if places.gap(scene[blow.by], scene[blow.target]):
                places.go_to(scene, blow.target, places.place_of(scene[blow.by]), "is pulled")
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
    """Do 1 point of damage to all of the target's armour and weapons."""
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
    # The kinds of Breath that ignore armour, with the Condition that each gives.
    _CONDITIONS: ClassVar[Mapping[str, str]] = {
        FIRE: ABLAZE,
        "electricity": STUNNED,
        POISON: POISONED,
    }

    def weapon(self, bonus: Callable[[str], int | None]) -> Weapon:
        return Weapon(self.name, self.rating, ranged=True)

    def reach(self, scene: Scene, owner: str, weapon: Weapon) -> int | None:
        return 20 + (stats_of(scene, owner).bonus("t") or 0)

    def ends(self, scene: Scene, attack: Attack, start: int, aim: int) -> tuple[int, int]:
        """It takes all within SB yards of where it is aimed, and all on the way there."""
        radius = stats_of(scene, attack.attacker).bonus("s") or 0
        return min(aim - radius, start + 1), max(aim + radius, start - 1)

    @on
    def is_magical_and_of_its_kind(self, harm: KindsOfHarm) -> None:
        kinds = (*self._CONDITIONS, "cold", "corrosion", "smoke")
        harm.kinds |= {MAGIC, *(each for each in kinds if each in squash(self.detail))}

    @on
    def may_ignore_armour(self, blow: Blow) -> None:
        blow.past_armour = not blow.kinds.isdisjoint(self._CONDITIONS)

    @on
    def afflicts(self, dealt: BlowDealt) -> None:
        scene, blow, victim = dealt.scene, dealt.blow, dealt.blow.target
        for kind in sorted(blow.kinds & self._CONDITIONS.keys()):
            conditions.inflict(scene, victim, self._CONDITIONS[kind], self.name)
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

    def reach(self, scene: Scene, owner: str, weapon: Weapon) -> int | None:
        return stats_of(scene, owner).bonus("t")

    def ends(self, scene: Scene, attack: Attack, start: int, aim: int) -> tuple[int, int]:
        return aim - 2, aim + 2

    @on
    def is_easy_to_aim(self, test: Test) -> None:
        if test.attacking and test.weapon and test.weapon.name == self.name:
            test.add(self, 40)

    @on
    def stuns_and_corrodes(self, dealt: BlowDealt) -> None:
        conditions.inflict(dealt.scene, dealt.blow.target, STUNNED, self.name)
        _corrode(dealt.blow)


# Powers, which are used and not wielded


def _spend_all_advantage(use: Use, cause: str) -> int:
    """Spend all the user's Advantage, and return how much that was."""
    held = advantage.held_by(use.scene, use.who)
    advantage.spend(use.scene, use.who, held, cause)
    return held


def _deal_unreduced_wounds(scene: Scene, by: str, victim: str, cause: str, sl: int = 0) -> None:
    """Deal d10 + SL magical Wounds, which nothing reduces."""
    die = scene.plain_die(by, "dmg", cause, 10) or 0
    terms: Terms = (("on d10", die), ("SL", sl)) if sl else ()
    harm = Harmed(victim, die + sl, cause=cause, by=by, terms=terms)
    injury.inflict_wounds(scene, harm, frozenset({MAGIC}))


@trait(
    "Chill Grasp",
    "An Action and 2 Advantage: WS against Melee or Dodge, for d10 + SL Wounds that nothing"
    " reduces.",
)
class ChillGrasp(Usable, NeedsContact, TakesTheAction):
    used_on = "one"
    cost = "(2 Adv)"
    played = "action"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return advantage.why_not_pay(scene, owner, 2, self.name)

    def use(self, use: Use) -> None:
        [foe] = use.targets
        attack = Attack(use.who, foe, Weapon(self.name), modifiers=use.modifiers)
        resolve_attack(use.scene, attack, _Grasp())


class _Grasp(Method):
    """The attack of a Chill Grasp, which has no Criticals and deals no ordinary Damage."""

    skill = "ws"
    has_criticals = False
    deals_damage = False
    stands_alone = False

    def pay(self, scene: Scene, attack: Attack) -> Attack:
        advantage.spend(scene, attack.attacker, 2, ChillGrasp.name)
        return super().pay(scene, attack)

    def announce(self, scene: Scene, attack: Attack, hit_at: Location | None) -> None:
        """Log nothing: it has no hit location, and the Test says who won."""

    def on_hit(self, outcome: AttackResult) -> None:
        scene, who, foe = outcome.scene, outcome.attack.attacker, outcome.attack.target
        touch = Blow(scene, foe, "body", by=who)
        if injury.gets_through(touch, (Magical(),), abilities_of(scene, foe)):
            _deal_unreduced_wounds(scene, who, foe, ChillGrasp.name, max(0, outcome.sl))


@trait(
    "Ghostly Howl",
    "Free, for all its Advantage and 2 at least. The living within I yards lose d10 Wounds, gain 3"
    " Deafened, and pass Average Endurance or are Broken. With no places, it is every foe, or those"
    " named.",
)
class GhostlyHowl(Usable):
    used_on = "many"
    cost = "(all Adv)"
    rolls = False
    played = "free"
    dice: ClassVar[Mapping[str, int]] = {"ghostlyhowl": 100}

    def _hearers(self, scene: Scene, owner: str, named: Sequence[str]) -> list[str]:
        """The living among those who are named, or else within I yards, or else all foes."""
        place, yards = scene[owner].place, stats_of(scene, owner).scores.get("i")
        if place is None or yards is None:
            near = [each for each in scene.fighting() if scene[each].is_enemy_of(scene[owner])]
        else:
            near = [each for each in places.within(scene, place, yards) if each != owner]
        return [each for each in named or near if is_living(scene, each)]

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        if not self._hearers(scene, owner, [target] if target else []):
            return f"Nobody living is there to hear a {self.name}."
        return advantage.why_not_pay(scene, owner, 2, self.name)

    def use(self, use: Use) -> None:
        scene = use.scene
        _spend_all_advantage(use, self.name)
        for victim in self._hearers(scene, use.who, use.targets):
            scene.begin_exchange("ghostlyhowl")
            _deal_unreduced_wounds(scene, use.who, victim, self.name)
            if scene[victim].status == "in":
                if DEAFENED in scene.rules.conditions:
                    conditions.gain(scene, victim, DEAFENED, 3, self.name)
                if fails(scene, self, victim, "Endurance", "average"):
                    conditions.inflict(scene, victim, BROKEN, self.name)
        earn_advantage(scene, use.who, "hit")


@trait(
    "Petrifying Gaze",
    "An Action and all its Advantage: BS, +1 SL a point, against Initiative. 1 Stunned for each"
    " 2 SL; by 6, stone for good.",
)
class PetrifyingGaze(Usable, TakesTheAction):
    used_on = "one"
    cost = "(all Adv)"
    played = "action"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return advantage.why_not_pay(scene, owner, 1, self.name)

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        spent = _spend_all_advantage(use, self.name)
        ours = target_for(scene, use.who, "bs", use.modifiers, against=foe)
        ours = ours._replace(sl_modifiers=(*ours.sl_modifiers, ("Advantage spent", spent)))
        net = overcome(scene, ours, target_for(scene, foe, "i", against=use.who))
        if net and net >= 6:
            set_status(scene, foe, "dead", "turned to stone")
        elif net:
            conditions.gain(scene, foe, STUNNED, net // 2, self.name)
