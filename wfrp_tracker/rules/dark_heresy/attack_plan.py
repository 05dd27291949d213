"""An attack before any die: its target, its rate of fire, and each victim's reaction."""

from functools import partial
from typing import NamedTuple

from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import signed
from wfrp_tracker.rules.abilities.attack import Attack, AttackWord
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, abilities_with
from wfrp_tracker.rules.attack import range_words
from wfrp_tracker.rules.d100 import Result
from wfrp_tracker.rules.dark_heresy import actions, data
from wfrp_tracker.rules.dark_heresy.skill_tests import target_for
from wfrp_tracker.rules.engagement import outnumbering
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.targets import Target, better_target

_BONUS = {word: signed(each.bonus) for word, each in data.MANOEUVRES.items()}
ATTACK_WORDS = {
    "charge": AttackWord(f"{_BONUS['charge']}, a full action; 4 metres at least", "way", "melee"),
    "allout": AttackWord(
        f"{_BONUS['allout']}, a full action; no reaction until their next turn", "way", "melee"
    ),
    "semi": AttackWord(
        f"{_BONUS['semi']}, a full action; one more hit for 2 degrees", "way", "ranged", "semi-auto"
    ),
    "auto": AttackWord(
        f"{_BONUS['auto']}, a full action; one more hit a degree", "way", "ranged", "full-auto"
    ),
    "aimed": AttackWord(f"{signed(data.AIM['half'])} for a half action spent aiming first"),
    "alone": AttackWord("no outnumbering"),
    "dodge": AttackWord("the target reacts with Dodge", "reaction"),
    "parry": AttackWord("the target reacts with Parry", "reaction"),
    "noreact": AttackWord("the target keeps its reaction", "reaction"),
    "unopposed": AttackWord("the same as noreact", "reaction", same_as="noreact"),
    **range_words(data.RANGES),
}


class Plan(NamedTuple):
    """`rate` is the rounds fired, and so the most hits."""

    attack: Attack
    abilities: Abilities
    offence: Target
    rate: int
    reactions: dict[str, Target | None]

    def jams(self, result: Result) -> bool:
        burst = self.attack.words & {"semi", "auto"}
        jams_from = data.JAMS_FROM["burst" if burst else "shot"]
        return self.attack.weapon.ranged and (result.roll or 0) >= jams_from

    def victims(self, result: Result) -> list[str]:
        """One for each hit. The hits of a burst go round its targets in turn."""
        if not result.success or self.jams(result):
            return []
        words, targets = self.attack.words, list(self.reactions)
        extra = result.sl if "auto" in words else result.sl // 2 if "semi" in words else 0
        return [targets[hit % len(targets)] for hit in range(min(self.rate, 1 + max(0, extra)))]


def plan_attack(scene: Scene, attack: Attack) -> Plan:
    situation = attack.modifiers + _situation(scene, attack)
    offence = target_for(
        scene,
        attack.attacker,
        "bs" if attack.weapon.ranged else "ws",
        situation,
        role="attack",
        weapon=attack.weapon,
        opposing=abilities_of(scene, attack.target),
    )
    abilities = abilities_with(
        scene, attack.attacker, attack.weapon, charged="charge" in attack.words
    )
    reactions = {
        each: _reaction(scene, attack, each, abilities) for each in (attack.target, *attack.also)
    }
    return Plan(attack, abilities, offence, _rate(scene, attack), reactions)


def _rate(scene: Scene, attack: Attack) -> int:
    weapon, attacker = attack.weapon, scene[attack.attacker]
    mode = next((word for word in ("semi", "auto") if word in attack.words), "")
    rate = weapon.qualities.get(mode) if mode else 1
    if not rate:
        raise Refusal(f"{weapon.name} has no {data.MANOEUVRES[mode].name} rate, such as {mode}3.")
    if attack.also and not mode:
        raise Refusal("Only a semi or auto burst can hit others too.")
    left = actions.rounds_left(attacker, weapon)
    if left == 0:
        raise Refusal(
            f"{attacker.name}'s {weapon.name} is empty.",
            first=f"reload {scene.encounter.word_for(attacker.handle)}",
        )
    return min(rate, left or rate)


def _situation(scene: Scene, attack: Attack) -> Terms:
    target, words, ranged = scene[attack.target], attack.words, attack.weapon.ranged
    aim = scene[attack.attacker].marks.get(actions.AIMING) or (
        data.AIM["half"] if "aimed" in words else 0
    )
    terms = [("aim", aim), ("called shot", data.CALLED_SHOT if attack.called else 0)]
    terms += [data.MANOEUVRES[word] for word in words if word in data.MANOEUVRES]
    terms += [(f"{word} range", data.RANGES[word]) for word in words if word in data.RANGES]
    if actions.RUNNING in target.marks:
        terms.append(("running target", data.AT_A_RUNNER["ranged" if ranged else "melee"]))
    if ranged:
        terms.append(("into melee", data.INTO_MELEE if target.engaged else 0))
    elif "alone" not in words:
        odds = outnumbering(scene, attack.target, attack.attacker)
        terms.append((f"{odds + 1} to 1", data.OUTNUMBERING[odds]))
    for condition in target.conditions:
        if rule := data.CONDITIONS.get(condition):
            terms.append((f"{condition.title()} target", rule.shot if ranged else rule.struck))
    return tuple((label, points) for label, points in terms if points)


def _reaction(scene: Scene, attack: Attack, handle: str, opposing: Abilities) -> Target | None:
    """The higher of Dodge and Parry, unless the GM says which."""
    if attack.words & {"noreact", "unopposed"}:
        return None
    victim, main = scene[handle], handle == attack.target
    asked = next((way for way in ("parry", "dodge") if way in attack.words and main), "")
    why_not = (
        "is taking their own turn"
        if handle == scene.encounter.active
        else actions.no_reaction(victim)
    )
    if why_not and not attack.in_a_mob and (asked or (main and attack.opposed)):
        raise Refusal(f"{victim.name} has no reaction: {victim.name} {why_not}.")
    if why_not:
        return None
    armed = any(not each.ranged for each in victim.profile.weapons)
    if asked == "parry" and (attack.weapon.ranged or not armed):
        cause = (
            "A shot cannot be parried"
            if attack.weapon.ranged
            else "It takes a melee weapon to parry"
        )
        raise Refusal(f"{cause}: {victim.name} can only dodge.")
    reacting = partial(target_for, scene, handle, weapon=attack.weapon, opposing=opposing)
    ways = {"dodge": reacting("Dodge", role="dodge")}
    if armed and not attack.weapon.ranged:
        ways["parry"] = reacting("ws", role="parry")._replace(skill="Parry")
    return ways[asked] if asked else better_target(ways.values())
