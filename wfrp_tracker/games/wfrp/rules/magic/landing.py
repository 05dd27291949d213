"""WFRP's part in a spell or a prayer taking effect: touches, hit locations, Lores and Advantage."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Abilities, Tag
from wfrp_tracker.engine.abilities.attack_moments import Attack, AttackResult
from wfrp_tracker.engine.abilities.blow import MAGIC, Blow
from wfrp_tracker.engine.abilities.stat_changes import ListOfChanges
from wfrp_tracker.engine.abilities.stats import abilities_of, need_bonus
from wfrp_tracker.engine.combat import overcasting, places
from wfrp_tracker.engine.combat.amounts import fixed_terms
from wfrp_tracker.engine.combat.areas import aim_a_spell
from wfrp_tracker.engine.combat.attacking import location_at
from wfrp_tracker.engine.combat.combatant_state import healable_wounds
from wfrp_tracker.engine.combat.damage import apply_blow_modifiers
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.spell_landing import Landing, require_numbers
from wfrp_tracker.engine.combat.spells import (
    DURATION_UNITS,
    DURATIONS,
    SpellTag,
    damage_formula,
    does_damage,
    is_hostile,
    running_spells,
)
from wfrp_tracker.engine.dice import digits_swapped
from wfrp_tracker.engine.scene import Facing, Scene
from wfrp_tracker.games.wfrp.rules import conditions, injury, movement
from wfrp_tracker.games.wfrp.rules.attack import Method, resolve_attack
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, BLINDED, CORE
from wfrp_tracker.games.wfrp.rules.data import EFFORT, FISTS, HIT_LOCATIONS
from wfrp_tracker.games.wfrp.rules.magic.invoking import Invoke
from wfrp_tracker.games.wfrp.rules.magic.lores import Lore
from wfrp_tracker.games.wfrp.rules.opposed_tests import DieName, earn_advantage
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Attacked, Did, Harmed, Invoked, Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell

_YARDS_OF_AN_ARC = 2
# The tags that say what a spell or a prayer does.
SPELL_TAGS = {
    "missile": SpellTag("a magic missile: that Damage + WPB + SL", "amount", "0"),
    "damage": SpellTag("plain Damage. A spell adds its SL, and a prayer does with addsl", "amount"),
    "addsl": SpellTag(""),
    "noap": SpellTag("the Damage ignores armour"),
    "notb": SpellTag("the Damage ignores the Toughness Bonus"),
    "heal": SpellTag("heals so many Wounds, and as much Bleeding", "amount"),
    "touch": SpellTag("on the unwilling, it takes a won Melee (Brawling) Test"),
    "you": SpellTag("on the caster only"),
    "range": SpellTag("in yards; or miles", "amount"),
    "miles": SpellTag("", "amount"),
    "area": SpellTag("its yards across: it reaches all who are named, or placed inside", "amount"),
    "targets": SpellTag("how many, before overcasting; with fixed, no more", "amount"),
    "fixed": SpellTag(""),
    "special": SpellTag("its targets are the GM's to judge: it reaches all who are named"),
    **DURATIONS,
    "extend": SpellTag("the book's +: as it ends, a passed WP Test adds a round"),
    "petty": SpellTag("it has no Lore"),
    "lore": SpellTag("its Lore, if that is not the caster's", "word"),
    "grimoire": SpellTag("not memorised, so a PC casts it at twice the CN"),
    "skill": SpellTag("another skill to cast with; wind= is one to channel with", "word"),
    "wind": SpellTag("", "word"),
    "pick": SpellTag("the name of its own overcast", "word"),
    "miracle": SpellTag("a prayer that is not a blessing; god= names whose"),
    "god": SpellTag("", "word"),
}


class AddsToSpells(Tag):
    """The ability counts in the Damage of the owner's spells and prayers, as an effect does."""


class CastResult(NamedTuple):
    """A spell or a prayer that has worked, and how well."""

    # The action, with its targets and its words.
    declared: Invoke
    spell: Spell
    lore: Lore
    sl: int = 0
    # The d100, whose swapped digits place any Damage. None if only an SL was called out.
    roll: int | None = None
    # Whether a Critical gives the first target a Critical Wound.
    wounds_critically: bool = False
    # Whether beating a dispeller has already earned the caster's Advantage.
    has_earned_advantage: bool = False


def check_before_rolling(scene: Scene, declared: Invoke, spell: Spell) -> None:
    """Go to any who must be touched, warn of slips, and refuse what could not be carried out."""
    caster = declared.who
    overcasting.check_can_grow(spell, declared.kept)
    if spell.art == "spell" and (caster, spell.name) in running_spells(scene, caster):
        scene.warn(caster, f"casts {spell.name} again, although it is still running.")
    if not declared.targets and is_hostile(scene.rules, spell) and "you" not in spell.tags:
        scene.warn(caster, f"is the target of {spell.name}, as it is not “at” anyone.")
    if BLINDED in scene[caster].conditions and {*declared.targets} - {caster}:
        scene.warn(caster, "must see the target, and is Blinded.")
    named = declared.targets or (caster,)
    if TOUCH in spell.tags and movement.can_get_to(scene, caster, named[0]):
        _go_to_touch(scene, caster, named[0])
    targets = aim_a_spell(scene, caster, spell, named, declared.spared, declared.kept)
    if scene.dice.peek(caster, "roll") is None:
        formulas = [
            spell.tags[tag] for tag in ("heal", "targets", *DURATION_UNITS) if tag in spell.tags
        ]
        if does_damage(spell):
            formulas.append(damage_formula(spell))
        for formula in formulas:
            # This refuses if the caster lacks a characteristic that the formula names.
            fixed_terms(scene, caster, formula)
        require_numbers(scene, caster, spell, targets)


def _go_to_touch(scene: Scene, caster: str, target: str) -> None:
    is_too_far = (places.gap(scene[caster], scene[target]) or 0) > movement.REACH
    if is_too_far and movement.dares_to_go(scene, caster, scene[target].place):
        movement.close_in(scene, caster, target)


def land(scene: Scene, cast: CastResult, invoked: Invoked) -> None:
    """Carry out a spell or a prayer that has worked, and give its caster what it earns."""
    declared, lore, caster = cast.declared, cast.lore, cast.declared.who
    landing = SpellLanding(scene, cast)
    targets = landing.land(invoked, declared.targets or (caster,), declared.kept, declared.spared)
    if lore.arcs and does_damage(cast.spell):
        _arc(scene, cast, targets)
    if scene[caster].status == "in":
        if landing.has_hit and not cast.has_earned_advantage:
            earn_advantage(scene, caster, "hit")
        if landing.follows_the_same_lore:
            earn_advantage(scene, caster, f"the {lore.name} again")
        lore.affect_caster(scene, caster, rider="rider" in declared.words)


def preview_damage(scene: Scene, cast: CastResult) -> None:
    """Note for the preview whom the spell would strike, and about how many Wounds they'd lose."""
    caster, spell = cast.declared.who, cast.spell
    target = next(iter(cast.declared.targets), caster)
    if target == caster or not does_damage(spell) or cast.declared.dispeller or TOUCH in spell.tags:
        return
    with suppress(Refusal):
        base = fixed_terms(scene, caster, damage_formula(spell))
        facing = Facing(caster, target, Weapon(spell.name, sum_of(base), ranged=True))
        scene.preview.facing = facing
        landing = SpellLanding(scene, cast)
        blow = landing.new_blow(target, "body", base)
        dealing, taking = landing.damage_abilities(), abilities_of(scene, target)
        has_dice = re.search(r"d[0-9]", damage_formula(spell))
        if injury.immunity_to(blow, dealing, taking):
            scene.preview.facing = facing._replace(wounds=0)
        elif not has_dice:
            apply_blow_modifiers(blow, dealing, taking)
            scene.preview.facing = facing._replace(wounds=injury.after_reductions(blow)[1])


class SpellLanding(Landing):
    """A WFRP spell or prayer taking effect."""

    shortfall = "too few SL"

    def __init__(self, scene: Scene, cast: CastResult) -> None:
        super().__init__(scene, cast.declared.who, cast.spell, CORE)
        self.cast = cast
        self.lore = cast.lore
        # The d100 that places the Damage: the casting's, or the Melee Test's for a touch.
        self.location_roll = cast.roll
        # Who takes a Critical Wound along with the Damage, if anyone does.
        self.critical_target = ""
        # The two things that earn Advantage: a hit on a foe, and a target on whom a spell of the
        # same Lore has been cast in this round.
        self.has_hit = False
        self.follows_the_same_lore = False

    def deliver_to_all(self, targets: Sequence[str]) -> None:
        scene, lore = self.scene, self.lore
        if self.cast.wounds_critically and targets:
            self.critical_target = targets[0]
        self.follows_the_same_lore = bool(lore.key) and any(
            memory.recall(scene[each], "round", lore.name) for each in targets
        )
        super().deliver_to_all(targets)
        for each in targets:
            memory.remember(scene, each, "round", lore.name, bool(lore.key))

    def deliver(self, target: str) -> None:
        scene, declared = self.scene, self.cast.declared

        def take_effect_by(roll: int | None) -> None:
            self.location_roll = roll
            self.take_effect(target)

        if needs_a_touch(scene, declared, self.spell, target):
            self.has_hit |= touch(scene, declared, self.spell, target, take_effect_by)
        else:
            is_a_foe = scene[target].is_enemy_of(scene[self.caster])
            self.has_hit |= is_a_foe and "willing" not in declared.words and does_damage(self.spell)
            take_effect_by(self.cast.roll)

    def damage_abilities(self) -> Abilities:
        """The Lore, and those of the caster's abilities that add to a spell's Damage."""
        own = abilities_of(self.scene, self.caster)
        return self.lore, *(each for each in own if isinstance(each, AddsToSpells | ListOfChanges))

    def new_blow(self, target: str, location: Location, base: Terms) -> Blow:
        blow, tags = super().new_blow(target, location, base), self.spell.tags
        blow.critical = target == self.critical_target
        blow.roll, blow.words = self.location_roll, frozenset(tags)
        blow.extra_wounds = self.lore.bane_wounds(self.scene, self.caster, target)
        if self.spell.art == "spell" or "addsl" in tags or "missile" in tags:
            blow.sl = "SL", self.cast.sl
        return blow

    def strike(self, target: str, base: Terms) -> bool:
        roll = self.location_roll
        location = location_at(HIT_LOCATIONS, digits_swapped(roll)) if roll else "body"
        blow = self.new_blow(target, location, base)
        self.scene.emit(Attacked(self.caster, target, self.spell.name, 1, location))
        injury.strike(blow, self.damage_abilities(), abilities_of(self.scene, target))
        return not blow.cancelled

    def add_side_effects(self, target: str) -> None:
        """Apply the Lore. Its bane hurts even through a spell that has no Damage to add it to."""
        scene, lore = self.scene, self.lore
        if not does_damage(self.spell) and (
            wounds := sum_of(lore.bane_wounds(scene, self.caster, target))
        ):
            harm = Harmed(target, wounds, cause=lore.name, by=self.caster)
            injury.inflict_wounds(scene, harm, frozenset({MAGIC}))
        if scene[target].status == "in":
            lore.affect_target(scene, target, rider="rider" in self.cast.declared.words)

    def heal(self, target: str, amount: int) -> None:
        """Heal by magic, where each Wound that is healed also stops 1 Bleeding."""
        scene = self.scene
        if injury.cannot_heal(scene, scene[target]):
            scene.warn(target, "is Poisoned at 0 Wounds, and cannot be healed.")
            return
        healed = min(amount, healable_wounds(scene[target]))
        injury.heal(scene, target, amount, self.spell.name)
        conditions.shed(scene, target, BLEEDING, healed, self.spell.name)

    def inflict(self, target: str, condition: str, stacks: int) -> None:
        conditions.gain_if_known(self.scene, target, condition, stacks, self.spell.name)

    def leave_effect(self, target: str, effect: Effect) -> None:
        """Leave the effect, for no fewer rounds than an earlier casting of it has left."""
        if effect.rounds:
            for earlier in self.scene[target].effects:
                if earlier.magic and earlier.text == effect.text:
                    effect = effect.but(rounds=max(effect.rounds, earlier.rounds))
        super().leave_effect(target, effect)


def _arc(scene: Scene, cast: CastResult, targets: Sequence[str]) -> None:
    """Strike those near the targets of a Heavens spell, for twice the caster's WPB."""
    declared, lore = cast.declared, cast.lore
    centres = [place for each in targets if (place := scene[each].place) is not None]
    near = (each for centre in centres for each in places.within(scene, centre, _YARDS_OF_AN_ARC))
    others = declared.arcs or dict.fromkeys(
        each for each in near if each not in (*declared.spared, declared.who)
    )
    if targets and not (declared.arcs or centres):
        scene.advise("", "It arcs to all others within 2 yards. If there are any: fix arc=WHO")
    # The arc counts as a prayer, so that it adds no SL.
    arc = SpellLanding(scene, cast._replace(spell=Spell(lore.name, "prayer")))
    for other in others:
        scene.begin_exchange()
        if lore.is_known_to(scene, other):
            scene.emit(Did(other, "immune", thing=lore.name))
        elif other not in targets and scene[other].status == "in":
            arc.strike(other, (("2 × WPB", 2 * need_bonus(scene, declared.who, "wp")),))


# The melee attack that carries a spell to an unwilling target

# The spell's tag, and the name of both sides' dice.
TOUCH = "touch"
_DEFENCE_WORDS = frozenset({"parry", "dodge", "unopposed"})

OnTouch = Callable[[int | None], object]
"""What makes the spell take effect. It is given the Melee roll, which places any Damage."""


class Touch(Method):
    """Melee (Brawling) against Melee or Dodge. A win lands the spell, and a loss wastes it."""

    has_criticals = False
    deals_damage = False
    # A spell earns 1 Advantage at most, however many it touches.
    earns_for_winning = False
    stands_alone = False

    def __init__(self, spell: Spell, land: OnTouch) -> None:
        self.spell, self.land = spell, land
        self.dice = DieName(TOUCH, f"Touching with {spell.name}"), DieName(TOUCH, spell.name)

    def announce(self, scene: Scene, attack: Attack, hit_at: Location | None) -> None:
        # The spell logs its own hit, as it lands.
        if hit_at is None:
            super().announce(scene, attack._replace(weapon=FISTS.but(name=self.spell.name)), None)

    def on_hit(self, outcome: AttackResult) -> None:
        self.land(outcome.roll)


def needs_a_touch(scene: Scene, declared: Invoke, spell: Spell, target: str) -> bool:
    """Whether the spell works by touch, and that target will not allow it."""
    is_an_enemy = scene[target].is_enemy_of(scene[declared.who])
    return TOUCH in spell.tags and is_an_enemy and "willing" not in declared.words


def touch(scene: Scene, declared: Invoke, spell: Spell, target: str, land: OnTouch) -> bool:
    """Try to touch the target with a spell that has been cast, and return whether it landed."""
    # An earlier target may have struck the caster down.
    if not can_be_engaged(scene[declared.who]):
        return False
    # Any extra effort went on the casting Test.
    scene.mark(declared.who, EFFORT, 0)
    attack = Attack(declared.who, target, FISTS, _DEFENCE_WORDS.intersection(declared.words))
    return resolve_attack(scene, attack, Touch(spell, land))
