"""What a spell or a prayer that has worked does to its targets."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from wfrp_tracker.dice import swapped
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Attacked, Did, Harmed, Invoked, Terms, sum_of
from wfrp_tracker.model.profile import Location, Weapon
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import listed
from wfrp_tracker.rules import memory, overcasting
from wfrp_tracker.rules.abilities.blow import MAGIC, Blow
from wfrp_tracker.rules.abilities.hooks import Abilities, abilities_of, weigh_blow
from wfrp_tracker.rules.abilities.numbers import need_bonus
from wfrp_tracker.rules.amounts import amount_of, fixed_terms, must_know_the_amounts, rolled_terms
from wfrp_tracker.rules.attack import location_at
from wfrp_tracker.rules.changes import can_regain, give_effect
from wfrp_tracker.rules.scene import Facing, Scene
from wfrp_tracker.rules.spells import (
    UNITS,
    damage_formula,
    does_damage,
    is_hostile,
    running,
)
from wfrp_tracker.rules.wfrp import conditions, injury
from wfrp_tracker.rules.wfrp.condition_table import BLEEDING, BLINDED, CORE
from wfrp_tracker.rules.wfrp.data import HIT_LOCATIONS
from wfrp_tracker.rules.wfrp.magic.invoking import Invoke
from wfrp_tracker.rules.wfrp.magic.lores import Lore
from wfrp_tracker.rules.wfrp.magic.touch import TOUCH, needs_a_touch, touch
from wfrp_tracker.rules.wfrp.opposed_tests import earn


class CastResult(NamedTuple):
    """`wounds_critically` is for its first target. One that was opposed has `earned` already."""

    said: Invoke
    spell: Spell
    lore: Lore
    sl: int = 0
    roll: int | None = None
    wounds_critically: bool = False
    earned: bool = False


def check_numbers(scene: Scene, said: Invoke, spell: Spell) -> None:
    """Before the roll: to refuse only the rolls that work would load the dice."""
    overcasting.check_what_is_kept(spell, said.kept)
    if (said.who, spell.name) in running(scene, said.who) and spell.art == "spell":
        scene.warn(said.who, f"casts {spell.name} again, although it is still running.")
    if not said.targets and is_hostile(scene.rules, spell) and "you" not in spell.tags:
        scene.warn(said.who, f"is the target of {spell.name}, as it is not “at” anyone.")
    if BLINDED in scene[said.who].conditions and {*said.targets} - {said.who}:
        scene.warn(said.who, "must see the target, and is Blinded.")
    if scene.dice.peek(said.who, "roll") is None:
        for tag in spell.tags.keys() & {"heal", "targets", *UNITS}:
            fixed_terms(scene, said.who, spell.tags[tag])
        for target in (said.targets or (said.who,)) if does_damage(spell) else ():
            fixed_terms(scene, said.who, damage_formula(spell))
            if "notb" not in spell.tags:
                need_bonus(scene, target, "t")
        must_know_the_amounts(scene, said.who, spell.changes)


def face(scene: Scene, working: CastResult) -> None:
    """For a preview: whom it would strike, and about how hard."""
    caster, spell = working.said.who, working.spell
    target = next(iter(working.said.targets), caster)
    if target == caster or not does_damage(spell) or working.said.dispeller or TOUCH in spell.tags:
        return
    with suppress(Refusal):
        base = fixed_terms(scene, caster, damage_formula(spell))
        scene.preview.facing = Facing(caster, target, Weapon(spell.name, sum_of(base), ranged=True))
        blow, dealing = _blow(scene, working, target, "body", base), _dealing(scene, working)
        if injury.proof_against(blow, dealing, abilities_of(scene, target)):
            scene.preview.facing = scene.preview.facing._replace(wounds=0)
        elif not re.search(r"d[0-9]", damage_formula(spell)):
            weigh_blow(blow, dealing, abilities_of(scene, target))
            scene.preview.facing = scene.preview.facing._replace(wounds=injury.reduced(blow)[1])


def work(scene: Scene, working: CastResult, invoked: Invoked) -> None:
    said, spell, lore = working[:3]
    named, rider = said.targets or (said.who,), "rider" in said.words
    bought = overcasting.overcast(scene, said.who, spell, named, said.kept, invoked.picks)
    scene.emit(invoked.but(targets=bought.targets, spent=bought.spent))
    working = working._replace(spell=spell.but(tags=bought.tags))
    effect, hit = overcasting.effect_of(scene, said.who, spell, bought), False
    followed = any(memory.recall(scene[each], "round", lore.name) for each in bought.targets)
    for index, target in enumerate(bought.targets):
        if index:
            scene.begin_exchange()
        own = working._replace(wounds_critically=working.wounds_critically and not index)
        hit |= scene[target].status == "in" and _reach(scene, own, target, effect)
        memory.remember(scene, target, "round", lore.name, bool(lore.key))
    if missed := named[len(bought.targets) :]:
        scene.warn(
            said.who, f"has too few SL to reach {listed(scene[each].name for each in missed)}."
        )
    if lore.arcs and does_damage(spell):
        _arc(scene, working, bought.targets)
    if scene[said.who].status == "in":
        if hit and not working.earned:
            earn(scene, said.who, "hit")
        if followed and lore.key:
            earn(scene, said.who, f"the {lore.name} again")
        lore.on_the_caster(scene, said.who, rider=rider)


def _reach(scene: Scene, working: CastResult, target: str, effect: Effect | None) -> bool:
    """Bring the spell to one target, and return whether that is a hit, for Advantage."""
    said, spell = working.said, working.spell

    def land(roll: int | None) -> None:
        _land(scene, working._replace(roll=roll), target, effect)

    if needs_a_touch(scene, said, spell, target):
        return touch(scene, said, spell, target, land)
    unwilling = scene[target].is_enemy_of(scene[said.who]) and "willing" not in said.words
    land(working.roll)
    return unwilling and does_damage(spell)


def _land(scene: Scene, working: CastResult, target: str, effect: Effect | None) -> None:
    """Do to one target all that the spell does."""
    said, spell, lore = working[:3]
    if does_damage(spell):
        base = rolled_terms(scene, said.who, damage_formula(spell), "Damage", "dmg")
        if _strike(scene, working, target, base).cancelled:
            return
    elif searing := sum_of(lore.searing(scene, said.who, target)):
        injury.wound(
            scene, Harmed(target, searing, cause=lore.name, by=said.who), frozenset({MAGIC})
        )
    if scene[target].status == "in":
        lore.on_a_target(scene, target, rider="rider" in said.words)
        if "heal" in spell.tags:
            _heal(scene, target, amount_of(scene, said.who, spell.tags["heal"], "Healing"), spell)
        for condition in (each for each in spell.tags if each in CORE):
            stacks = amount_of(scene, said.who, spell.tags[condition] or "1", condition.title())
            conditions.gain_if_known(scene, target, condition, stacks, spell.name)
        if effect:
            same = (e.rounds for e in scene[target].effects if e.magic and e.text == effect.text)
            give_effect(
                scene, target, effect.but(rounds=effect.rounds and max(effect.rounds, *same, 0))
            )


def _dealing(scene: Scene, working: CastResult) -> Abilities:
    own = abilities_of(scene, working.said.who)
    return working.lore, *(each for each in own if each.adds_to_spells)


def _blow(scene: Scene, working: CastResult, target: str, location: Location, base: Terms) -> Blow:
    caster, spell = working.said.who, working.spell
    blow = Blow(scene, target, location, base, by=caster, critical=working.wounds_critically)
    blow.roll, blow.words = working.roll, frozenset(spell.tags)
    blow.past_armour, blow.past_toughness = "noap" in spell.tags, "notb" in spell.tags
    blow.unreduced = working.lore.searing(scene, caster, target)
    if spell.art == "spell" or spell.tags.keys() & {"addsl", "missile"}:
        blow.sl = "SL", working.sl
    return blow


def _strike(scene: Scene, working: CastResult, target: str, base: Terms) -> Blow:
    location = location_at(HIT_LOCATIONS, swapped(working.roll)) if working.roll else "body"
    blow = _blow(scene, working, target, location, base)
    scene.emit(Attacked(blow.by, target, working.spell.name, 1, location))
    injury.strike(blow, _dealing(scene, working), abilities_of(scene, target))
    return blow


def _arc(scene: Scene, working: CastResult, struck: Sequence[str]) -> None:
    said, lore = working.said, working.lore
    if not said.arcs and struck:
        scene.advise("", "It arcs to all others within 2 yards. If there are any: fix arc=WHO")
    # As a prayer, since it adds no SL.
    arc = working._replace(spell=Spell(lore.name, "prayer"), wounds_critically=False)
    for other in said.arcs:
        scene.begin_exchange()
        if lore.is_known_to(scene, other):
            scene.emit(Did(other, "immune", thing=lore.name))
        elif other not in struck and scene[other].status == "in":
            _strike(scene, arc, other, (("2 × WPB", 2 * need_bonus(scene, said.who, "wp")),))


def _heal(scene: Scene, target: str, amount: int, spell: Spell) -> None:
    """Each Wound that magic heals also stops 1 Bleeding."""
    if injury.cannot_heal(scene, scene[target]):
        scene.warn(target, "is Poisoned at 0 Wounds, and cannot be healed.")
        return
    healed = min(amount, can_regain(scene[target]))
    injury.heal(scene, target, amount, spell.name)
    conditions.shed(scene, target, BLEEDING, healed, spell.name)
