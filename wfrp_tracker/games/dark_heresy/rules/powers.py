"""Psychic powers: the Power Roll, overbleed, Phenomena and Perils, and sustaining."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.blow import MAGIC
from wfrp_tracker.engine.abilities.stats import abilities_of, need_bonus
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.amounts import amount_of
from wfrp_tracker.engine.combat.areas import aim_a_spell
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
from wfrp_tracker.games.dark_heresy.rules import conditions, injury
from wfrp_tracker.games.dark_heresy.rules.actions import spend_action
from wfrp_tracker.games.dark_heresy.rules.conditions import is_defenceless
from wfrp_tracker.games.dark_heresy.rules.data import DAMAGE_TYPES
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
# Each die of a Power Roll that shows this brings a roll for Psychic Phenomena.
_PHENOMENA_FACE = 9
# A roll for Phenomena of this or more brings Perils of the Warp instead.
_PERILS_FROM = 75
_ROUNDS_PER_SUSTAIN = 10
_MOST_SUSTAINED = 4
# The modifier to a Power Roll, by how many powers are being sustained.
_SUSTAINING_PENALTY = (0, -4, -8, -16, -16)
# What a power may say of itself, with the help for each. One with no help is explained by another.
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
    "area": SpellTag("its radius: it reaches all who are named, or placed inside", "amount"),
    "targets": SpellTag("how many, before overbleed", "amount"),
    **DURATIONS,
    "sustained": SpellTag("it lasts while it is sustained"),
    "full": SpellTag("a full action, and not a half"),
    "overbleed": SpellTag(
        "a step for each so many points over: targets, and then duration", "amount"
    ),
    "each": SpellTag("the damage that a step adds instead", "amount"),
}


class PowerRollBonuses(Question):
    """What the psyker's abilities add to the dice of a Power Roll."""

    bonuses: Terms = ()


class GivesPowerDice(Tag):
    """The ability's level is the owner's Psy Rating."""


def psy_rating(scene: Scene, handle: str) -> int:
    """The combatant's Psy Rating, or 0 if they are no psyker."""
    talents = tagged(abilities_of(scene, handle), GivesPowerDice)
    return max((talent.level for talent in talents), default=0)


def sustained_by(scene: Scene, handle: str) -> list[str]:
    """The names of the powers that the psyker is sustaining."""
    return [name for (_, name), magic in running_spells(scene, handle).items() if magic.extendable]


def _power_roll_bonuses(scene: Scene, psyker: str) -> Terms:
    """All that is added to the dice of a Power Roll."""
    willpower_bonus = need_bonus(scene, psyker, "wp")
    invoked_for = memory.recall(scene[psyker], "fight", INVOKED_FOR)
    is_invoked = invoked_for > 0 and invoked_for == scene.encounter.round
    sustained = min(len(sustained_by(scene, psyker)), _MOST_SUSTAINED)
    terms = [
        ("WPB", willpower_bonus),
        ("Invocation", willpower_bonus if is_invoked else 0),
        *ask(PowerRollBonuses(), abilities_of(scene, psyker)).bonuses,
        ("sustaining", _SUSTAINING_PENALTY[sustained]),
    ]
    return tuple((label, points) for label, points in terms if points)


def _chance_to_manifest(count: int, needed: int) -> Chance:
    """The exact chance that `count` d10 total at least `needed`, and that any shows a 9."""
    ways_by_total = Counter([0])
    for _ in range(count):
        before, ways_by_total = ways_by_total, Counter()
        for face in range(1, 11):
            ways_by_total.update({total + face: ways for total, ways in before.items()})
    ways_to_pass = sum(ways for total, ways in ways_by_total.items() if total >= needed)
    share = ways_to_pass / ways_by_total.total()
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
        count, bonuses = self._number_of_dice(scene), _power_roll_bonuses(scene, self.who)
        faces = []
        for _ in range(count):
            with scene.one_of_several():
                faces.append(scene.plain_die(self.who, POWER, self.power, 10) or 0)
        total = sum(faces) + sum_of(bonuses)
        if dice_due := count - len(faces):
            chance = _chance_to_manifest(dice_due, threshold - total)
            if not is_risky:
                chance = chance._replace(risk=None)
            elif _PHENOMENA_FACE in faces:
                chance = chance._replace(risk=("Phenomena", 1.0))
            # A preview shows what the dice must reach, which each bonus lowers.
            lowered_by = tuple((label, -points) for label, points in bonuses)
            needs = Needs(self.who, f"on {count}d10: threshold", threshold, lowered_by)
            scene.preview.outlook += [needs, chance]
            raise DiceDue
        about = f"{self.power}, {signed(sum_of(bonuses))}"
        scene.emit(Rolled(about, tuple(faces), total, self.who))
        return faces, total - threshold

    def _number_of_dice(self, scene: Scene) -> int:
        rating, name = psy_rating(scene, self.who), scene[self.who].name
        if not rating:
            line = f"set {scene.encounter.word_for(self.who)} psy="
            question = ask_for_a_number(f"{name}'s Psy Rating?", line)._replace(example="2")
            raise MissingNumber(f"{name} has no Psy Rating: {line}…", line, question)
        if self.count > rating:
            raise Refusal(f"{name} has Psy Rating {rating}, and cannot roll {self.count} dice.")
        return min(self.count or rating, MAX_DICE)


class Manifest(PowerRoll, kind="dh.manifest"):
    """Use a psychic power. Each 9 on its dice brings Phenomena, whether or not it works."""

    # Whom it is used on. With none, the power is on the psyker.
    targets: tuple[Text, ...] = ()
    # A threshold given on the line, for a power that the psyker's profile need not list.
    threshold: int | None = None
    # Those whom its area leaves out, although their places are inside it.
    spared: tuple[Text, ...] = ()

    def parties(self) -> Iterable[str]:
        return self.who, *self.targets

    def carry_out(self, scene: Scene) -> None:
        power = known_spell(scene, self.who, "power", self.power, self.threshold)
        check_can_act(scene, self.who, self.targets, "manifest")
        self._check(scene, power)
        faces, margin = self.roll(scene, power.cn or 0, is_risky=True)
        spend_action(scene, self.who, "full" if "full" in power.tags else "half", power.name)
        points_per_step = amount_of(scene, self.who, power.tags.get("overbleed", "0"), "Overbleed")
        steps = max(0, margin) // points_per_step if points_per_step else 0
        invoked = Invoked(self.who, power.name, "power", margin >= 0, power.cn, steps)
        if invoked.works:
            on_damage = (("damage", steps),) if "each" in power.tags else ()
            landing = PowerLanding(scene, self.who, power, steps)
            landing.land(invoked, self.targets or (self.who,), on_damage, self.spared)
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
        targets = aim_a_spell(scene, self.who, power, self.targets or (self.who,), self.spared)
        require_numbers(scene, self.who, power, targets)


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
        injury.apply_abilities(blow)
        injury.land_blow(blow, next((kind for kind in DAMAGE_TYPES if kind in tags), ""))
        return True

    def heal(self, target: str, amount: int) -> None:
        restore_wounds(self.scene, target, amount, self.spell.name)

    def inflict(self, target: str, condition: str, stacks: int) -> None:
        conditions.gain(self.scene, target, condition, stacks, self.spell.name)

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
        _, margin = self.roll(scene, running_spells(scene)[self.who, self.power].cn, is_risky=False)
        if margin < 0:
            end_effects(scene, is_this_power)
            return
        for handle, combatant in scene.everyone.items():
            for effect in filter(is_this_power, combatant.effects):
                # One more, as this round is still to be counted off.
                give_effect(scene, handle, effect.but(rounds=_ROUNDS_PER_SUSTAIN + 1))


def offer_rolls_to_sustain(scene: Scene) -> None:
    """Offer the roll to sustain each power whose last round is starting."""
    for psyker, name in spells_about_to_end(scene):
        line = f"sustain {as_token(name)} by {scene.encounter.word_for(psyker)}"
        scene.offer(psyker, f"must roll to sustain {name}, or it ends with this round", line)
