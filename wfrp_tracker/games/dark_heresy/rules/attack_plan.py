"""An attack before any die: its target, its rate of fire, and each victim's reaction."""

from dataclasses import dataclass
from typing import NamedTuple

from wfrp_tracker.engine.abilities.ability import Abilities, AttackWord, Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.attack_moments import (
    Attack,
    CoversAnArea,
    Engulfs,
    ShootsWhileEngaged,
)
from wfrp_tracker.engine.abilities.stats import abilities_of, abilities_with, need_bonus
from wfrp_tracker.engine.combat.attacking import circumstance_modifiers, range_words
from wfrp_tracker.engine.combat.d100 import Result
from wfrp_tracker.engine.combat.engagement import outnumbering
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.dark_heresy.rules import actions, data, guns
from wfrp_tracker.games.dark_heresy.rules.injury import is_defenceless
from wfrp_tracker.games.dark_heresy.rules.reactions import reaction_to
from wfrp_tracker.games.dark_heresy.rules.skill_tests import target_for
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import signed

_BONUS = {word: signed(each.bonus) for word, each in data.MANOEUVRES.items()}
INTO_MELEE, CALLED_SHOT, AIM = "into melee", "called shot", "aim"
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
    "guarded": AttackWord(
        f"{_BONUS['guarded']}, a full action; +10 to react until they next act",
        "way",
        "melee",
    ),
    "dual": AttackWord("a full action: each of two weapons, at −20"),
    "intomelee": AttackWord("a miss by the −20 hits the target's opponent", only="ranged"),
    "caught": AttackWord("no Test: these are in a Blast that has gone astray"),
    **{word: each.word for word, each in data.CIRCUMSTANCES.items()},
}


@dataclass
class CountingHits(Question):
    """How many times an attack hits, beyond those of its rate of fire."""

    attack: Attack
    degrees: int
    more_hits: int = 0


class JamsEarly(Tag):
    """The weapon jams from 91, whatever its rate of fire."""


class Plan(NamedTuple):
    """`rate` is the rounds fired. One that is `auto_hit` needs no Test."""

    attack: Attack
    abilities: Abilities
    offence: TestTarget
    rate: int
    reactions: dict[str, TestTarget | None]
    auto_hit: bool

    @property
    def covers_an_area(self) -> bool:
        return bool(tagged(self.abilities, CoversAnArea))

    @property
    def engulfs(self) -> bool:
        """Whether it needs no Test, as with a Flame. A fiery Blast must still be aimed."""
        areas = tagged(self.abilities, CoversAnArea)
        return bool(areas) and all(isinstance(each, Engulfs) for each in areas)

    def jams(self, result: Result) -> bool:
        usual = data.JAMS_FROM["burst" if self.attack.words & data.BURSTS else "shot"]
        jams_from = data.JAMS_FROM["early"] if tagged(self.abilities, JamsEarly) else usual
        return self.attack.weapon.ranged and (result.roll or 0) >= jams_from

    def hits(self, result: Result) -> int:
        if not result.success or self.jams(result):
            return 0
        words, degrees = self.attack.words, max(0, result.sl)
        extra = degrees if "auto" in words else degrees // 2 if words & data.BURSTS else 0
        more = ask(CountingHits(self.attack, degrees), self.abilities).more_hits
        return min(self.rate, 1 + extra) + more

    def victims(self, result: Result) -> list[str]:
        """One for each hit. The hits of a burst go round its targets in turn."""
        targets, hits = list(self.reactions), self.hits(result)
        return (
            targets * hits
            if self.covers_an_area
            else [targets[hit % len(targets)] for hit in range(hits)]
        )


def plan_attack(scene: Scene, attack: Attack) -> Plan:
    attacker, weapon = attack.attacker, attack.weapon
    abilities = abilities_with(scene, attacker, weapon, charged="charge" in attack.words)
    offence = target_for(
        scene,
        attacker,
        weapon.skill or ("bs" if weapon.ranged else "ws"),
        attack.modifiers + _situation(scene, attack, abilities),
        role="attack",
        attack=attack,
        own=abilities,
        opposing=() if "suppress" in attack.words else abilities_of(scene, attack.target),
    )
    # A weapon that goes off on its holder has been fired already.
    rate = 1 if attack.target == attacker else _rate(scene, attack, abilities)
    reactions = {
        each: reaction_to(scene, attack, each, abilities) for each in (attack.target, *attack.also)
    }
    auto_hit = "caught" in attack.words or (
        not weapon.ranged and is_defenceless(scene[attack.target])
    )
    if actions.AIMING in scene[attacker].marks:
        attack = attack._replace(words=attack.words | {"aimed"})
    return Plan(attack, abilities, offence, rate, reactions, auto_hit)


def _rate(scene: Scene, attack: Attack, abilities: Abilities) -> int:
    weapon, attacker = attack.weapon, scene[attack.attacker]
    mode = "semi" if "semi" in attack.words else "auto" if attack.words & data.BURSTS else ""
    rate = weapon.qualities.get(mode) if mode else 1
    if not rate:
        raise Refusal(f"{weapon.name} has no {data.MANOEUVRES[mode].name} rate, such as {mode}3.")
    if mode and attack.called:
        raise Refusal("A burst cannot be a called shot.")
    needs_an_area = (attack.also and not mode) or "caught" in attack.words
    if needs_an_area and not tagged(abilities, CoversAnArea):
        raise Refusal("Only a semi or auto burst, a Blast or a Flame can hit others too.")
    if why := guns.why_not_fire(scene, attacker.handle, weapon):
        raise Refusal(f"{attacker.name}'s {weapon.name} {why}.")
    left = guns.rounds_left(attacker, weapon)
    if left == 0 and "caught" not in attack.words:
        raise Refusal(
            f"{attacker.name}'s {weapon.name} is empty.",
            first=f"reload {scene.encounter.word_for(attacker.handle)}",
        )
    return min(rate, left or rate)


def band_at(scene: Scene, attack: Attack, metres: int) -> frozenset[str]:
    """The word for that distance, if it has one. A grenade's range is three times SB."""
    weapon = attack.weapon
    reach = weapon.qualities.get("range")
    if reach is None and "thrown" in weapon.qualities:
        reach = 3 * need_bonus(scene, attack.attacker, "s")
    if not (reach and weapon.ranged):
        raise Refusal(f"{weapon.name} has no range, such as range30.")
    if metres > 4 * reach:
        raise Refusal(f"Nothing is hit beyond {4 * reach} metres with the {weapon.name}.")
    bands = {
        "pointblank": metres <= 3,
        "short": 2 * metres < reach,
        "extreme": metres > 3 * reach,
        "long": metres > 2 * reach,
    }
    return frozenset([word for word, applies in bands.items() if applies][:1])


def _situation(scene: Scene, attack: Attack, abilities: Abilities) -> Terms:
    attacker = scene[attack.attacker]
    words = attack.words
    aim = attacker.marks.get(actions.AIMING) or (data.AIM["half"] if "aimed" in words else 0)
    terms = [(AIM, aim), (CALLED_SHOT, data.CALLED_SHOT if attack.called else 0)]
    if words:
        terms += [each for word, each in data.MANOEUVRES.items() if word in words]
        terms += circumstance_modifiers(attack, data.CIRCUMSTANCES)
        if not (attacker.engaged and tagged(abilities, ShootsWhileEngaged)):
            terms += [(f"{word} range", n) for word, n in data.RANGES.items() if word in words]
    # Suppressing fire is at a place: whoever is named first is no more its target than the rest.
    if "suppress" not in words:
        terms += _of_the_target(scene, attack)
    return tuple((label, points) for label, points in terms if points)


def _of_the_target(scene: Scene, attack: Attack) -> list[tuple[str, int]]:
    target, words, ranged, terms = scene[attack.target], attack.words, attack.weapon.ranged, []
    if steps := data.steps_of_size(target):
        terms.append((f"{data.SIZE_NAMES[target.profile.size]} target", 10 * steps))
    if actions.RUNNING in target.marks:
        terms.append(("running target", data.AT_A_RUNNER["ranged" if ranged else "melee"]))
    if ranged:
        terms.append(
            (INTO_MELEE, data.INTO_MELEE if target.engaged.keys() - {attack.attacker} else 0)
        )
    else:
        odds = 0 if "alone" in words else outnumbering(scene, attack.target, attack.attacker)
        terms.append((f"{odds + 1} to 1", data.OUTNUMBERING[odds]))
        terms.append(("grappling target", 20 if {*target.grapples} - {attack.attacker} else 0))
    for condition in target.conditions:
        if rule := data.CONDITIONS.get(condition):
            terms.append((f"{condition.title()} target", rule.shot if ranged else rule.struck))
    return terms
