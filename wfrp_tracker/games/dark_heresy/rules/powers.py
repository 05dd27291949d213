"""Psychic powers: the Power Roll, overbleed, Phenomena and Perils, and sustaining."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.blow import MAGIC
from wfrp_tracker.engine.abilities.stats import abilities_of, need_bonus
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.amounts import amount_of
from wfrp_tracker.engine.combat.combatant_state import (
    add_to_counter,
    end_effects,
    give_effect,
    restore_wounds,
)
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.spell_landing import Landing, require_numbers
from wfrp_tracker.engine.combat.spells import (
    DURATIONS,
    SpellTag,
    check_can_act,
    is_from_spell,
    is_hostile,
    known_spell,
    running_spells,
    spells_about_to_end,
)
from wfrp_tracker.engine.combat.table_rolls import roll_on, skill_and_modifier
from wfrp_tracker.engine.scene import Chance, DiceDue, Needs, Scene
from wfrp_tracker.games.dark_heresy.rules import injury
from wfrp_tracker.games.dark_heresy.rules.actions import spend
from wfrp_tracker.games.dark_heresy.rules.data import DAMAGE_TYPES
from wfrp_tracker.games.dark_heresy.rules.injury import is_defenceless
from wfrp_tracker.games.dark_heresy.rules.skill_tests import fails
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Attacked, Invoked, Mishap, Rolled, Terms, sum_of
from wfrp_tracker.model.refusal import MAX_DICE, MissingNumber, Refusal, ask_for_a_number
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import Text, as_token, signed

# The name of the Power Roll's dice, and of the two tables and their dice.
POWER, PHENOMENA, PERILS = "power", "phenomena", "perils"
# What a psyker remembers after an Invocation: the round in which it counts.
INVOKED_FOR = "invoked for round"
_PHENOMENA_FACE = 9
_PERILS_FROM = 75
_ROUNDS_PER_SUSTAIN = 10
_MOST_SUSTAINED = 4
# The modifier to a Power Roll, by how many powers are being sustained.
_SUSTAINING_PENALTY = (0, -4, -8, -16, -16)
POWER_TAGS = {
    "damage": SpellTag("its damage, such as damage=1d10+wpb; missileN adds WPB itself", "amount"),
    "missile": SpellTag("", "amount", "0"),
    **dict.fromkeys(DAMAGE_TYPES, SpellTag("")),
    "energy": SpellTag("its type of damage; or explosive, impact or rending"),
    "pen": SpellTag("its Penetration; noap ignores all armour", "amount"),
    "noap": SpellTag(""),
    "notb": SpellTag("its damage ignores the Toughness Bonus"),
    "heal": SpellTag("heals so much damage", "amount"),
    "resist": SpellTag("the characteristic that a foe tests to escape it all", "word"),
    "touch": SpellTag("on a foe, it takes a WS Test"),
    "you": SpellTag("on the psyker only"),
    "range": SpellTag("in metres", "amount"),
    "area": SpellTag("it reaches all who are named", "amount"),
    "targets": SpellTag("how many, before overbleed", "amount"),
    **DURATIONS,
    "sustained": SpellTag("it lasts while it is sustained"),
    "full": SpellTag("a full action, and not a half"),
    "overbleed": SpellTag(
        "a step for each so many points over: targets, and then duration", "amount"
    ),
    "each": SpellTag("the damage that a step adds instead", "amount"),
}


@dataclass
class PowerRollBonuses(Question):
    """What the psyker's abilities add to the dice of a Power Roll."""

    bonuses: Terms = ()


class GivesPowerDice(Tag):
    """The ability's level is the owner's Psy Rating."""


def rating_of(scene: Scene, handle: str) -> int:
    """The combatant's Psy Rating, or 0 if they are no psyker."""
    return max(
        (each.level for each in tagged(abilities_of(scene, handle), GivesPowerDice)), default=0
    )


def sustained_by(scene: Scene, handle: str) -> list[str]:
    """The names of the powers that the psyker is sustaining."""
    return [name for (_, name), magic in running_spells(scene, handle).items() if magic.extendable]


def _power_roll_bonuses(scene: Scene, psyker: str) -> Terms:
    """All that is added to the dice of a Power Roll."""
    will = need_bonus(scene, psyker, "wp")
    invoked = memory.recall(scene[psyker], "fight", INVOKED_FOR) == scene.encounter.round > 0
    terms = [
        ("WPB", will),
        ("Invocation", will if invoked else 0),
        *ask(PowerRollBonuses(), abilities_of(scene, psyker)).bonuses,
    ]
    sustained = min(len(sustained_by(scene, psyker)), _MOST_SUSTAINED)
    terms.append(("sustaining", _SUSTAINING_PENALTY[sustained]))
    return tuple(each for each in terms if each[1])


def _chance_to_manifest(count: int, needed: int) -> Chance:
    """The exact chance that `count` d10 total at least `needed`, and that any shows a 9."""
    ways = Counter([0])
    for _ in range(count):
        before, ways = ways, Counter()
        for face in range(1, 11):
            ways.update({total + face: n for total, n in before.items()})
    share = sum(n for total, n in ways.items() if total >= needed) / ways.total()
    return Chance("manifest", share, risk=("Phenomena", 1 - 0.9**count))


class PowerRoll(Action):
    """An action that rolls a psyker's d10s against a power's threshold."""

    who: Text
    power: Text
    # How many d10 to roll. 0 means as many as the Psy Rating allows.
    count: int = 0

    def roll(self, scene: Scene, threshold: int, *, is_risky: bool) -> tuple[list[int], int]:
        """Make the Power Roll. Return its dice, and by how much it beats the threshold.

        If it `is_risky`, a preview also shows the chance of Phenomena.
        """
        most, name = rating_of(scene, self.who), scene[self.who].name
        if not most:
            line = f"set {scene.encounter.word_for(self.who)} psy="
            raise MissingNumber(
                f"{name} has no Psy Rating: {line}…",
                line,
                ask_for_a_number(f"{name}'s Psy Rating?", line)._replace(example="2"),
            )
        if self.count > most:
            raise Refusal(f"{name} has Psy Rating {most}, and cannot roll {self.count} dice.")
        bonuses, faces, count = (
            _power_roll_bonuses(scene, self.who),
            [],
            min(self.count or most, MAX_DICE),
        )
        for _ in range(count):
            with scene.one_of_several():
                faces.append(scene.plain_die(self.who, POWER, self.power, 10) or 0)
        if left := count - len(faces):
            chance = _chance_to_manifest(left, threshold - sum(faces) - sum_of(bonuses))
            needs = Needs(
                self.who,
                f"on {count}d10: threshold",
                threshold,
                tuple((why, -n) for why, n in bonuses),
            )
            risk = ("Phenomena", 1.0) if _PHENOMENA_FACE in faces else chance.risk
            scene.preview.outlook += [needs, chance._replace(risk=risk if is_risky else None)]
            raise DiceDue
        total = sum(faces) + sum_of(bonuses)
        scene.emit(
            Rolled(f"{self.power}, {signed(sum_of(bonuses))}", tuple(faces), total, self.who)
        )
        return faces, total - threshold


class Manifest(PowerRoll, kind="dh.manifest"):
    """Use a psychic power. Each 9 on its dice brings Phenomena, whether or not it works."""

    # With none, the power is on the psyker.
    targets: tuple[Text, ...] = ()
    # Given on the line, for a power that the psyker's profile need not list.
    threshold: int | None = None

    def parties(self) -> Iterable[str]:
        return self.who, *self.targets

    def carry_out(self, scene: Scene) -> None:
        power = known_spell(scene, self.who, "power", self.power, self.threshold)
        check_can_act(scene, self.who, self.targets, "manifest")
        self._check(scene, power)
        faces, over = self.roll(scene, power.cn or 0, is_risky=True)
        spend(scene, self.who, "full" if "full" in power.tags else "half", power.name)
        points_per_step = amount_of(scene, self.who, power.tags.get("overbleed", "0"), "Overbleed")
        steps = max(0, over) // points_per_step if points_per_step else 0
        invoked = Invoked(self.who, power.name, "power", over >= 0, power.cn, steps)
        if invoked.works:
            on_damage = (("damage", steps),) if "each" in power.tags else ()
            landing = PowerLanding(scene, self.who, power, steps)
            landing.land(invoked, self.targets or (self.who,), on_damage)
        else:
            scene.emit(invoked)
        for _ in range(faces.count(_PHENOMENA_FACE)):
            if scene[self.who].status == "in":
                _roll_phenomena(scene, self.who)

    def _check(self, scene: Scene, power: Spell) -> None:
        """Warn of slips, and refuse what could not be carried out if the roll were to work."""
        name, held = scene[self.who].name, sustained_by(scene, self.who)
        if "you" in power.tags and {*self.targets} - {self.who}:
            raise Refusal(f"{power.name} works only on {name}: leave out “at”.")
        if "sustained" in power.tags and len(held) >= _MOST_SUSTAINED and power.name not in held:
            raise Refusal(f"{name} sustains four powers, which is the most: “unset” one first.")
        if not self.targets and is_hostile(scene.rules, power):
            scene.warn(self.who, f"is the target of {power.name}, as it is not “at” anyone.")
        require_numbers(scene, self.who, power, self.targets or (self.who,))


class PowerLanding(Landing):
    """A psychic power taking effect."""

    shortfall = "too little overbleed"

    def __init__(self, scene: Scene, psyker: str, power: Spell, overbleed_steps: int) -> None:
        super().__init__(scene, psyker, power, scene.rules.conditions)
        self.overbleed_steps = overbleed_steps

    def deliver(self, target: str) -> None:
        is_a_foe = self.scene[target].is_enemy_of(self.scene[self.caster])
        if not (is_a_foe and (self._fails_to_touch(target) or self._is_resisted_by(target))):
            self.take_effect(target)

    def _fails_to_touch(self, target: str) -> bool:
        must_roll = "touch" in self.spell.tags and not is_defenceless(self.scene[target])
        return must_roll and fails(self.scene, self.caster, "ws", "Touch")

    def _is_resisted_by(self, target: str) -> bool:
        if not self.spell.tags.get("resist"):
            return False
        skill, modifiers = skill_and_modifier(self.spell.tags["resist"], self.spell.name)
        return not fails(self.scene, target, skill, "Resist", modifiers)

    def amount(self, formula: str, about: str = "") -> int:
        """Work out an amount. All of a power's dice are labelled with its name."""
        return super().amount(formula, self.spell.name)

    def strike(self, target: str, base: Terms) -> bool:
        tags = self.spell.tags
        if "each" in tags:
            overbleed = sum(self.amount(tags["each"]) for _ in range(self.overbleed_steps))
            base += (("overbleed", overbleed),) if overbleed else ()
        blow = self.new_blow(target, "body", base)
        blow.kinds = frozenset({MAGIC})
        blow.armour_ignored = (("Pen", self.amount(tags.get("pen", "0"))),)
        self.scene.emit(Attacked(self.caster, target, self.spell.name, 1, "body"))
        injury.weigh(blow, ())
        injury.strike(blow, (), next((each for each in DAMAGE_TYPES if each in tags), ""))
        return True

    def heal(self, target: str, amount: int) -> None:
        restore_wounds(self.scene, target, amount, self.spell.name)

    def inflict(self, target: str, condition: str, stacks: int) -> None:
        injury.gain(self.scene, target, condition, stacks, self.spell.name)

    def leave_effect(self, target: str, effect: Effect) -> None:
        """Leave the effect. A sustained one lasts until its next roll, unless the psyker fell."""
        if "sustained" not in self.spell.tags:
            super().leave_effect(target, effect)
        elif can_be_engaged(self.scene[self.caster]):
            super().leave_effect(target, effect.but(rounds=_ROUNDS_PER_SUSTAIN, lasts="", days=0))


def _roll_phenomena(scene: Scene, psyker: str) -> None:
    """Roll for Psychic Phenomena, and for Perils of the Warp on 75 or more.

    A row may call for further rolls, and any of those may bring Perils too.
    """
    before = len(scene.dice.used)
    roll_on(scene, injury.TABLE_EFFECTS, Mishap(psyker, PHENOMENA), unless_from=_PERILS_FROM)
    for die in scene.dice.used[before:]:
        if die.what == PHENOMENA and int(die.face) >= _PERILS_FROM:
            add_to_counter(scene, psyker, "corruption", 1, "Perils")
            roll_on(scene, injury.TABLE_EFFECTS, Mishap(psyker, PERILS))


class Sustain(PowerRoll, kind="dh.sustain"):
    """Make the free roll that keeps a power up for ten more rounds. Its 9s do nothing."""

    def parties(self) -> Iterable[str]:
        return (self.who,)

    def carry_out(self, scene: Scene) -> None:
        if self.power not in sustained_by(scene, self.who):
            raise Refusal(f"{scene[self.who].name} is not sustaining {self.power}.")
        is_this_power = partial(is_from_spell, caster=self.who, name=self.power)
        _, over = self.roll(scene, running_spells(scene)[self.who, self.power].cn, is_risky=False)
        if over < 0:
            end_effects(scene, is_this_power)
            return
        for handle, each in scene.everyone.items():
            for effect in filter(is_this_power, each.effects):
                # One more, as this round is still to be counted off.
                give_effect(scene, handle, effect.but(rounds=_ROUNDS_PER_SUSTAIN + 1))


def remind(scene: Scene) -> None:
    """Offer the roll to sustain each power whose last round is starting."""
    for psyker, name in spells_about_to_end(scene):
        line = f"sustain {as_token(name)} by {scene.encounter.word_for(psyker)}"
        scene.offer(psyker, f"must roll to sustain {name}, or it ends with this round", line)
