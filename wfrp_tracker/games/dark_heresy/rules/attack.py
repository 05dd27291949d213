"""Making an attack: one of several, what it costs, and its Test."""

from collections import Counter
from collections.abc import Callable, Mapping

from wfrp_tracker.engine.abilities.ability import AttackWord, Tag, tagged
from wfrp_tracker.engine.abilities.attack_moments import (
    AfterAttacking,
    Attack,
    AttackResult,
    BeforeAttacking,
)
from wfrp_tracker.engine.abilities.kinds import Voluntary
from wfrp_tracker.engine.abilities.stats import abilities_of, has, need_bonus, stats_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.attacking import DeclaredAttack, check_parties, weapon_damage
from wfrp_tracker.engine.combat.d100 import Result, require_target_number, stop_with_odds
from wfrp_tracker.engine.combat.hands import in_hand, take_in_hand
from wfrp_tracker.engine.scene import Chance, Facing, Scene
from wfrp_tracker.games.dark_heresy.rules import actions, guns, hits, nerve
from wfrp_tracker.games.dark_heresy.rules.attack_outcome import engulf, misfire, settle
from wfrp_tracker.games.dark_heresy.rules.attack_plan import (
    ATTACK_WORDS,
    Plan,
    band_at,
    plan_attack,
)
from wfrp_tracker.games.dark_heresy.rules.data import BURSTS, MANOEUVRES, RANGES
from wfrp_tracker.games.dark_heresy.rules.entries import ABILITIES
from wfrp_tracker.games.dark_heresy.rules.reactions import cancelled_by
from wfrp_tracker.games.dark_heresy.rules.skill_tests import JUDGE
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.refusal import Refusal

OVERWATCH, GUARDED = "on overwatch", "guarded"
_TWO_WEAPONS = -20


class WieldsTwoWeapons(Tag):
    """The owner attacks with two weapons at no further penalty for the off hand."""


class MakeAttack(DeclaredAttack, kind="dh.attack"):
    metres: int | None = None

    def known_words(self) -> Mapping[str, AttackWord]:
        return ATTACK_WORDS | ABILITIES.words | {"suppress": AttackWord("", only="ranged")}

    def weapon_preferences(self, scene: Scene, attacker: str) -> list[Callable[[Weapon], bool]]:
        is_a_burst = "suppress" in self.words or _watches(scene, attacker)
        return [lambda weapon: "auto" in weapon.qualities] if is_a_burst else []

    def is_with_a_flame(self, scene: Scene) -> bool:
        return "flame" in self._attack_by(scene, self.attackers[0]).weapon.qualities

    def make(self, scene: Scene, attack: Attack) -> None:
        if _watches(scene, attack.attacker) and "auto" in attack.weapon.qualities:
            attack = attack._replace(words=attack.words - BURSTS | {"auto", "overwatch"})
        make_attacks(scene, attack, self.metres)


def _watches(scene: Scene, handle: str) -> bool:
    return OVERWATCH in scene[handle].marks and handle != scene.encounter.active


def make_attacks(scene: Scene, attack: Attack, metres: int | None = None) -> None:
    """With each weapon, and as often as its words say. Those after the first cost nothing."""
    own, name = abilities_of(scene, attack.attacker), scene[attack.attacker].name
    times = 1
    for word in sorted(attack.words & ABILITIES.words.keys()):
        owner = ABILITIES.by_attack_word[word]
        if not (held := tagged(own, owner)):
            raise Refusal(f"“{word}” takes {owner.name}, which {name} does not have.")
        times = max([times, *(each.tests_of_its_own for each in tagged(held[:1], Voluntary))])
    attack = _at_its_range(scene, attack, metres)
    series = [attack] * times
    if "dual" in attack.words:
        first, second = _two_weapons(scene, attack, has(scene, attack.attacker, WieldsTwoWeapons))
        second = _at_its_range(scene, second, metres if second.weapon.ranged else None)
        series = [*[first] * times, second]
    if series[1:] and attack.words & {"charge", "allout", "guarded"}:
        raise Refusal("Several attacks are a full action of their own.")
    if "counter" in attack.words and (series[1:] or attack.words & {*MANOEUVRES, "aimed"}):
        raise Refusal("A counter-attack is one plain blow.")
    for index, each in enumerate(series):
        attacker = scene[each.attacker]
        is_armed = each.weapon.name not in attacker.weapons_lost
        if not index or (is_armed and scene[each.target].status == attacker.status == "in"):
            later = each._replace(in_a_mob=True, granted="several") if index else each
            make_attack(scene, later, is_one_of_several=bool(series[1:]))


def _at_its_range(scene: Scene, attack: Attack, metres: int | None) -> Attack:
    if metres is None:
        return attack
    return attack._replace(words=attack.words - RANGES.keys() | band_at(scene, attack, metres))


def _two_weapons(scene: Scene, attack: Attack, is_trained: bool) -> tuple[Attack, Attack]:
    carried = (
        attack.weapon,
        *in_hand(scene, attack.attacker),
        *stats_of(scene, attack.attacker).weapons,
    )
    other = next((each for each in carried if each.name != attack.weapon.name), None)
    if other is None:
        raise Refusal(f"{scene[attack.attacker].name} has only one weapon.")
    if not is_trained:
        scene.warn(attack.attacker, "is no Two-Weapon Wielder: the off hand is −20 more.")
    first = attack._replace(modifiers=(*attack.modifiers, ("two weapons", _TWO_WEAPONS)), also=())
    words = first.words - ABILITIES.words.keys()
    if not other.ranged:
        words -= {*RANGES, *BURSTS}
    second = first._replace(target=next(iter(attack.also), attack.target), weapon=other)
    return first, second._replace(words=words if is_trained else words | {"offhand"})


def make_attack(scene: Scene, attack: Attack, *, is_one_of_several: bool = False) -> bool:
    """Return whether it hit."""
    check_parties(scene, attack)
    scene.begin_exchange()
    plan = plan_attack(scene, attack)
    if scene.dice.peek(attack.attacker, "roll") is None:
        _need_everything(scene, plan)
    likely = hits.likely_damage(scene, plan) if hits.deals_damage(plan) else None
    scene.preview.facing = Facing(attack.attacker, attack.target, attack.weapon, likely)
    if plan.engulfs:
        _take_the_action(scene, plan, is_one_of_several)
        return engulf(scene, plan)
    if not plan.auto_hit:
        require_target_number(scene, plan.offence, "roll")
        if scene.dice.stops_at(attack.attacker, "roll"):
            reaction = plan.reactions[attack.target]
            stop_with_odds(
                scene,
                {"roll": plan.offence} | ({"def": reaction} if reaction else {}),
                _chance(scene, plan),
            )
    _take_the_action(scene, plan, is_one_of_several)
    result = (
        JUDGE.resolve_and_log(scene, plan.offence, "+0", "")
        if plan.auto_hit
        else JUDGE.roll(scene, plan.offence)
    )
    if is_jammed := plan.jams(result):
        misfire(scene, plan)
    if attack.weapon.ranged:
        nerve.come_under_fire(
            scene, [*plan.reactions], pins=bool(attack.words & {"suppress", "overwatch"})
        )
    hit = settle(scene, plan, result)
    if plan.abilities and scene[attack.attacker].status == "in":
        winner = attack.attacker if result.success else ""
        outcome = AttackResult(
            scene, plan.attack, hit, winner, result.sl, None if is_jammed else result.roll
        )
        trigger(AfterAttacking(scene, attack.attacker, outcome), plan.abilities)
    return hit


def _need_everything(scene: Scene, plan: Plan) -> None:
    """Asked for before the tracker rolls: to refuse only the rolls that hit would load the dice."""
    if hits.deals_damage(plan) and not scene.dice.peek(plan.attack.attacker, hits.TOTAL):
        weapon_damage(scene, plan.attack.attacker, plan.attack.weapon)
    for victim, reaction in plan.reactions.items():
        need_bonus(scene, victim, "t")
        if reaction:
            require_target_number(scene, reaction, "def")


def _chance(scene: Scene, plan: Plan) -> Chance:
    """That the target is hit at least once, after its reaction."""
    target, results = plan.attack.target, JUDGE.results(scene, plan.offence, "roll")
    if "suppress" in plan.attack.words:
        return Chance("hit one", sum(bool(plan.hits(each)) for each in results) / len(results))
    counts = Counter(plan.victims(each).count(target) for each in results)
    reaction = plan.reactions[target]
    saves = JUDGE.tally(scene, reaction, "def") if reaction else Counter([Result(False, 0, None)])
    ways = sum(
        my_ways * their_ways
        for hit_count, my_ways in counts.items()
        for save, their_ways in saves.items()
        if hit_count > cancelled_by(scene, save)
    )
    return Chance("hit", ways / (counts.total() * saves.total()))


def _take_the_action(scene: Scene, plan: Plan, is_one_of_several: bool) -> None:
    attack, handle = plan.attack, plan.attack.attacker
    marks, words = scene[handle].marks, attack.words
    if "caught" in words:
        return
    if guns.is_too_long_for_melee(scene, handle, attack.weapon):
        scene.warn(handle, "shoots while Engaged, which takes a pistol.")
    if not attack.granted and "counter" not in words:
        if "aimed" in words and actions.AIMING not in marks:
            actions.spend(scene, handle, "half", "aim")
        is_full = is_one_of_several or words & MANOEUVRES.keys()
        actions.spend(scene, handle, "full" if is_full else "half")
        if handle == scene.encounter.active:
            if actions.ATTACKED in marks:
                scene.warn(handle, "attacks a second time this turn, which takes a talent.")
            scene.mark(handle, actions.ATTACKED, 1)
    scene.mark(handle, actions.AIMING, 0)
    for word, mark in (("allout", actions.ALL_OUT), ("guarded", GUARDED)):
        if word in words:
            scene.mark(handle, mark, 1)
    if "charge" in words:
        actions.leave_cover(scene, handle)
    guns.fire(scene, handle, attack.weapon, plan.rate)
    if scene[handle].hands_known and not is_one_of_several:
        take_in_hand(scene, handle, attack.weapon)
    if scene[handle].last_target != attack.target:
        scene.change(handle, last_target=attack.target)
    trigger(BeforeAttacking(scene, handle, attack), plan.abilities)
