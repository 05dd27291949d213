"""What a WFRP combatant can do on their turn."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules import turn
from wfrp_tracker.rules.abilities.hooks import abilities_of, abilities_with
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.d100 import better_target
from wfrp_tracker.rules.hands import UNARMED, melee_weapon
from wfrp_tracker.rules.rulebook import PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import advantage
from wfrp_tracker.rules.wfrp.attack_plan import abilities_to_parry, skill_for
from wfrp_tracker.rules.wfrp.condition_table import ABLAZE, BLEEDING, BROKEN, ENTANGLED
from wfrp_tracker.rules.wfrp.recovery import HIDDEN
from wfrp_tracker.rules.wfrp.skill_tests import InAnAttack, target_for

_STRUGGLES = {ABLAZE: "Put out the flames", ENTANGLED: "Break free"}


def choices(scene: Scene, actor: Combatant, target: Combatant | None) -> list[Choice]:
    who, held = scene.encounter.word_for(actor.handle), actor.conditions
    known = [key for key in held if key in scene.rules.conditions]
    resolve = [
        Choice(f"Resolve: shed {key.title()}", f"resolve {who} {key}")
        for key in known
        if actor.points.get("resolve")
    ]
    if held.keys() & {STUNNED, SURPRISED, UNCONSCIOUS} or (PRONE in held and actor.wounds == 0):
        return resolve
    away = [
        Choice("Retreat", f"retreat {who} {{}}", "die"),
        Choice("Flee", f"flee {who} {{}}", "die"),
    ]
    if BROKEN in held:
        hiding = [] if HIDDEN in actor.marks else [Choice("Hide", f"hide {who}")]
        return (away[::-1] if actor.engaged else hiding) + resolve
    found = [Choice("Stand up", f"stand {who}")] if PRONE in held else []
    found += [
        Choice(_STRUGGLES[key], f"recover {who} {key} {{}}", "die")
        for key in known
        if key in _STRUGGLES
    ]
    if target and target.is_enemy_of(actor):
        found += _attacks(scene, actor, target)
    elif target:
        found += _help(scene, who, target) + _attacks(scene, actor, target)
    found += turn.of_abilities(scene, actor, target)
    found.append(Choice("Defend", f"defend {who}"))
    if actor.engaged:
        found += away
    elif any(each.ranged for each in turn.weapons_by_likelihood(scene, actor)):
        found.append(Choice("Aim", f"aim {who}"))
    if advantage.pooled(scene):
        pool = advantage.held_by(scene, actor.handle)
        spends = (advantage.SPENDS | {"effort": 2}).items()
        found += [
            Choice(f"{what.title()} ({n})", f"spend {who} {what}")
            for what, n in spends
            if n <= pool
        ]
    return found + _help(scene, who, actor) + resolve


def _attacks(scene: Scene, actor: Combatant, target: Combatant) -> list[Choice]:
    found = turn.with_each_weapon(scene, actor, target) + turn.as_a_mob(scene, actor, target)
    armed = melee_weapon(scene, actor.handle) is not UNARMED
    if armed and not actor.engaged and not actor.conditions.keys() & {PRONE, ENTANGLED}:
        found.append(turn.attack(scene, target, "Charge", None, "charge"))
    return found


def _help(scene: Scene, who: str, patient: Combatant) -> list[Choice]:
    cures = {BLEEDING: "Stop own bleeding"}
    if patient.handle != scene.encounter.active:
        cures = {BLEEDING: "Stop their bleeding", ABLAZE: "Put out their flames"}
    whom = scene.encounter.word_for(patient.handle)
    return [
        Choice(label, f"recover {whom} {key} by {who} {{}}", "die")
        for key, label in cures.items()
        if key in patient.conditions
    ]


def figures(scene: Scene, handle: str) -> tuple[int | None, int | None]:
    combatant = scene[handle]
    weapon = next(iter(turn.weapons_by_likelihood(scene, combatant)), UNARMED)
    striking = InAnAttack("attack", weapon, abilities_with(scene, handle, weapon), ())
    offence = target_for(scene, handle, skill_for(weapon), attack=striking).total
    if combatant.conditions.keys() & {UNCONSCIOUS, SURPRISED}:
        return None if UNCONSCIOUS in combatant.conditions else offence, None
    own = abilities_of(scene, handle)
    ways = [target_for(scene, handle, "Dodge", attack=InAnAttack("dodge", UNARMED, own, ()))]
    if not any(each.forbids_parrying(combatant) for each in own):
        parry = InAnAttack("parry", UNARMED, abilities_to_parry(scene, handle), ())
        ways.append(target_for(scene, handle, skill_for(melee_weapon(scene, handle)), attack=parry))
    return offence, better_target(ways).total
