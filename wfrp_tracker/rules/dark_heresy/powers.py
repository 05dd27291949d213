"""Psychic powers: the Power Roll, overbleed, Phenomena and Perils, and sustaining."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial

from wfrp_tracker.model.events import Attacked, Invoked, Mishap, Rolled, Terms, sum_of
from wfrp_tracker.model.refusal import MAX_DICE, Lacking, Refusal, a_number
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.table_names import DAMAGE_TYPES
from wfrp_tracker.model.text import Text, listed, quote, signed
from wfrp_tracker.rules import memory
from wfrp_tracker.rules.abilities.blow import MAGIC, Blow
from wfrp_tracker.rules.abilities.numbers import need_bonus
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.amounts import amount_of, must_know_the_amounts, rolled_terms
from wfrp_tracker.rules.changes import add_to_count, end_effects, give_effect, restore_wounds
from wfrp_tracker.rules.dark_heresy import injury
from wfrp_tracker.rules.dark_heresy.actions import spend
from wfrp_tracker.rules.dark_heresy.entry import entries_of
from wfrp_tracker.rules.dark_heresy.injury import is_defenceless
from wfrp_tracker.rules.dark_heresy.skill_tests import fails
from wfrp_tracker.rules.engagement import can_be_engaged
from wfrp_tracker.rules.known_tags import DURATIONS, Tag
from wfrp_tracker.rules.overcasting import effect_of, overcast
from wfrp_tracker.rules.rows import roll_on
from wfrp_tracker.rules.scene import Chance, DiceDue, Needs, Scene
from wfrp_tracker.rules.spells import (
    comes_of,
    damage_formula,
    does_damage,
    ending,
    is_hostile,
    known_spell,
    must_be_able,
    running,
)

POWER, PHENOMENA, PERILS, INVOKED_FOR = "power", "phenomena", "perils", "invoked for round"
_STIRS_THE_WARP, _PERILS_FROM, _ROUNDS_A_ROLL = 9, 75, 10
_FOR_SUSTAINING = (0, -4, -8, -16, -16)
POWER_TAGS = {
    "damage": Tag("its damage, such as damage=1d10+wpb; missileN adds WPB itself", "amount"),
    "missile": Tag("", "amount", "0"),
    **dict.fromkeys(DAMAGE_TYPES, Tag("")),
    "energy": Tag("its type of damage; or explosive, impact or rending"),
    "pen": Tag("its Penetration; noap ignores all armour", "amount"),
    "noap": Tag(""),
    "notb": Tag("its damage ignores the Toughness Bonus"),
    "heal": Tag("heals so much damage", "amount"),
    "resist": Tag("the characteristic that a foe tests to escape it all", "word"),
    "touch": Tag("on a foe, it takes a WS Test"),
    "you": Tag("on the psyker only"),
    "range": Tag("in metres", "amount"),
    "area": Tag("it reaches all who are named", "amount"),
    "targets": Tag("how many, before overbleed", "amount"),
    **DURATIONS,
    "sustained": Tag("it lasts while it is sustained"),
    "full": Tag("a full action, and not a half"),
    "overbleed": Tag("a step for each so many points over: targets, and then duration", "amount"),
    "each": Tag("the damage that a step adds instead", "amount"),
}


def rating_of(scene: Scene, handle: str) -> int:
    return max(
        (each.level for each in entries_of(scene, handle) if each.is_a_psy_rating), default=0
    )


def sustained_by(scene: Scene, handle: str) -> list[str]:
    return [name for (_, name), magic in running(scene, handle).items() if magic.extendable]


def _bonuses(scene: Scene, psyker: str) -> Terms:
    will, own = need_bonus(scene, psyker, "wp"), entries_of(scene, psyker)
    invoked = memory.recall(scene[psyker], "fight", INVOKED_FOR) == scene.encounter.round > 0
    terms = [
        ("WPB", will),
        ("Invocation", will if invoked else 0),
        *((e.name, e.more_power()) for e in own),
    ]
    terms.append(("sustaining", _FOR_SUSTAINING[min(len(sustained_by(scene, psyker)), 4)]))
    return tuple(each for each in terms if each[1])


def _chance(count: int, needed: int) -> Chance:
    ways = Counter([0])
    for _ in range(count):
        before, ways = ways, Counter()
        for face in range(1, 11):
            ways.update({total + face: n for total, n in before.items()})
    share = sum(n for total, n in ways.items() if total >= needed) / ways.total()
    return Chance("manifest", share, risk=("Phenomena", 1 - 0.9**count))


class PowerRoll(Action):
    """With a `count` of 0, it has as many dice as it may."""

    who: Text
    power: Text
    count: int = 0

    def roll(self, scene: Scene, threshold: int, *, is_risky: bool) -> tuple[list[int], int]:
        """Its dice, and by how much it beats the threshold."""
        most, name = rating_of(scene, self.who), scene[self.who].name
        if not most:
            line = f"set {scene.encounter.word_for(self.who)} psy="
            raise Lacking(
                f"{name} has no Psy Rating: {line}…",
                line,
                a_number(f"{name}'s Psy Rating?", line)._replace(example="2"),
            )
        if self.count > most:
            raise Refusal(f"{name} has Psy Rating {most}, and cannot roll {self.count} dice.")
        bonuses, faces, count = _bonuses(scene, self.who), [], min(self.count or most, MAX_DICE)
        for _ in range(count):
            with scene.one_of_several():
                faces.append(scene.plain_die(self.who, POWER, self.power, 10) or 0)
        if left := count - len(faces):
            chance = _chance(left, threshold - sum(faces) - sum_of(bonuses))
            needs = Needs(
                self.who,
                f"on {count}d10: threshold",
                threshold,
                tuple((why, -n) for why, n in bonuses),
            )
            risk = ("Phenomena", 1.0) if _STIRS_THE_WARP in faces else chance.risk
            scene.preview.outlook += [needs, chance._replace(risk=risk if is_risky else None)]
            raise DiceDue
        total = sum(faces) + sum_of(bonuses)
        scene.emit(
            Rolled(f"{self.power}, {signed(sum_of(bonuses))}", tuple(faces), total, self.who)
        )
        return faces, total - threshold


class Manifest(PowerRoll, kind="dh.manifest"):
    """With no `targets`, it is on the psyker. One with its `threshold` need not be listed."""

    targets: tuple[Text, ...] = ()
    threshold: int | None = None

    def parties(self) -> Iterable[str]:
        return self.who, *self.targets

    def carry_out(self, scene: Scene) -> None:
        power = known_spell(scene, self.who, "power", self.power, self.threshold)
        must_be_able(scene, self.who, self.targets, "manifest")
        self._check(scene, power)
        faces, over = self.roll(scene, power.cn or 0, is_risky=True)
        spend(scene, self.who, "full" if "full" in power.tags else "half", power.name)
        step = amount_of(scene, self.who, power.tags.get("overbleed", "0"), "Overbleed")
        invoked = Invoked(
            self.who, power.name, "power", over >= 0, power.cn, max(0, over) // step if step else 0
        )
        if invoked.works:
            self._work(scene, power, invoked)
        else:
            scene.emit(invoked)
        for _ in range(faces.count(_STIRS_THE_WARP)):
            if scene[self.who].status == "in":
                _stir_the_warp(scene, self.who)

    def _check(self, scene: Scene, power: Spell) -> None:
        name, held = scene[self.who].name, sustained_by(scene, self.who)
        if "you" in power.tags and {*self.targets} - {self.who}:
            raise Refusal(f"{power.name} works only on {name}: leave out “at”.")
        if "sustained" in power.tags and len(held) >= 4 and power.name not in held:
            raise Refusal(f"{name} sustains four powers, which is the most: “unset” one first.")
        if not self.targets and is_hostile(scene.rules, power):
            scene.warn(self.who, f"is the target of {power.name}, as it is not “at” anyone.")
        for target in (self.targets or (self.who,)) if does_damage(power) else ():
            if "notb" not in power.tags:
                need_bonus(scene, target, "t")
        must_know_the_amounts(scene, self.who, power.changes)

    def _work(self, scene: Scene, power: Spell, invoked: Invoked) -> None:
        named = self.targets or (self.who,)
        kept = (("damage", invoked.picks),) if "each" in power.tags else ()
        bought = overcast(scene, self.who, power, named, kept, invoked.picks)
        scene.emit(invoked.but(targets=bought.targets, spent=bought.spent))
        effect = effect_of(scene, self.who, power, bought)
        if effect and "sustained" in power.tags:
            effect = effect.but(rounds=_ROUNDS_A_ROLL, lasts="", days=0)
        for index, target in enumerate(bought.targets):
            if index:
                scene.begin_exchange()
            if scene[target].status == "in" and self._reaches(scene, power, target):
                self._act_on(scene, power, target, invoked.picks)
                # The power may have felled its own psyker.
                has_lapsed = "sustained" in power.tags and not can_be_engaged(scene[self.who])
                if effect and scene[target].status == "in" and not has_lapsed:
                    give_effect(scene, target, effect)
        if missed := named[len(bought.targets) :]:
            scene.warn(
                self.who,
                f"has too little overbleed to reach {listed(scene[h].name for h in missed)}.",
            )

    def _reaches(self, scene: Scene, power: Spell, target: str) -> bool:
        if not scene[target].is_enemy_of(scene[self.who]):
            return True
        must_touch = "touch" in power.tags and not is_defenceless(scene[target])
        if must_touch and fails(scene, self.who, "ws", "Touch"):
            return False
        said = re.fullmatch(r"(.+?)([+-][0-9]{1,3})?", power.tags.get("resist", ""))
        modifiers: Terms = ((power.name, int(said[2])),) if said and said[2] else ()
        return not said or fails(scene, target, said[1], "Resist", modifiers)

    def _act_on(self, scene: Scene, power: Spell, target: str, steps: int) -> None:
        tags, amount = power.tags, partial(amount_of, scene, self.who, about=power.name)
        if does_damage(power):
            base = rolled_terms(scene, self.who, damage_formula(power), "Damage", "dmg")
            if "each" in tags and (more := sum(amount(tags["each"]) for _ in range(steps))):
                base += (("overbleed", more),)
            blow = Blow(scene, target, "body", base, by=self.who, past_armour="noap" in tags)
            blow.kinds, blow.past_toughness = frozenset({MAGIC}), "notb" in tags
            blow.armour_ignored = (("Pen", amount(tags.get("pen", "0"))),)
            scene.emit(Attacked(self.who, target, power.name, 1, "body"))
            injury.weigh(blow, ())
            injury.strike(blow, (), next((each for each in DAMAGE_TYPES if each in tags), ""))
        if scene[target].status == "in":
            if "heal" in tags:
                restore_wounds(scene, target, amount(tags["heal"]), power.name)
            for condition in (each for each in tags if each in scene.rules.conditions):
                injury.gain(scene, target, condition, amount(tags[condition] or "1"), power.name)


def _stir_the_warp(scene: Scene, psyker: str) -> None:
    """A row may call for further rolls, and any of those may bring Perils too."""
    before = len(scene.dice.used)
    roll_on(scene, injury.MEANS, Mishap(psyker, PHENOMENA), unless_from=_PERILS_FROM)
    for die in scene.dice.used[before:]:
        if die.what == PHENOMENA and int(die.face) >= _PERILS_FROM:
            add_to_count(scene, psyker, "corruption", 1, "Perils")
            roll_on(scene, injury.MEANS, Mishap(psyker, PERILS))


class Sustain(PowerRoll, kind="dh.sustain"):
    """The free roll that keeps it up for ten rounds more. Its 9s do nothing."""

    def parties(self) -> Iterable[str]:
        return (self.who,)

    def carry_out(self, scene: Scene) -> None:
        if self.power not in sustained_by(scene, self.who):
            raise Refusal(f"{scene[self.who].name} is not sustaining {self.power}.")
        is_it = partial(comes_of, caster=self.who, name=self.power)
        if self.roll(scene, running(scene)[self.who, self.power].cn, is_risky=False)[1] < 0:
            end_effects(scene, is_it)
            return
        for handle, each in scene.everyone.items():
            for effect in filter(is_it, each.effects):
                give_effect(scene, handle, effect.but(rounds=_ROUNDS_A_ROLL + 1))


def remind(scene: Scene) -> None:
    """As the last round of a sustained power starts."""
    for psyker, name in ending(scene):
        line = f"sustain {quote(name)} by {scene.encounter.word_for(psyker)}"
        scene.offer(psyker, f"must roll to sustain {name}, or it ends with this round", line)
