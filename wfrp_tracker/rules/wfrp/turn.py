"""What a WFRP combatant can do on their turn."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import quote
from wfrp_tracker.rules import turn
from wfrp_tracker.rules.abilities.attack import Attack
from wfrp_tracker.rules.abilities.hooks import abilities_of, abilities_with
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.hands import UNARMED, melee_weapon
from wfrp_tracker.rules.rulebook import ENTANGLED, PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.targets import better_target
from wfrp_tracker.rules.wfrp import advantage, free_attacks, gear, injury, loading
from wfrp_tracker.rules.wfrp.attack_plan import abilities_to_parry, skill_to_parry
from wfrp_tracker.rules.wfrp.condition_table import ABLAZE, BLEEDING, BROKEN
from wfrp_tracker.rules.wfrp.magic import magic_choices
from wfrp_tracker.rules.wfrp.recovery import HIDDEN
from wfrp_tracker.rules.wfrp.skill_tests import InAnAttack, target_for
from wfrp_tracker.rules.wfrp.weapon_skills import skill_for

_STRUGGLES = {ABLAZE: "Put out the flames", ENTANGLED: "Break free"}


def choices(scene: Scene, actor: Combatant, target: Combatant | None) -> list[Choice]:
    who, held = scene.encounter.word_for(actor.handle), actor.conditions
    known = [key for key in held if key in scene.rules.conditions]
    resolve = [
        Choice(f"Resolve: shed {key.title()}", f"resolve {who} {key}")
        for key in known
        if actor.points.get("resolve") and not (key == PRONE and actor.wounds == 0)
    ]
    if held.keys() & {STUNNED, SURPRISED, UNCONSCIOUS} or (PRONE in held and actor.wounds == 0):
        return resolve
    away = [
        Choice("Retreat", f"retreat {who} {{}}", "die"),
        Choice("Flee", f"flee {who} {{}}", "die"),
    ]
    if BROKEN in held:
        hiding = [] if HIDDEN in actor.marks else [Choice("Hide", f"hide {who}")]
        if ENTANGLED in held:
            return _struggles(scene, actor)[:1] + resolve
        return (away[::-1] if actor.engaged else hiding) + resolve
    found = [Choice("Stand up", f"stand {who}")] if PRONE in held else []
    found += _struggles(scene, actor)
    under_way, spells, other_magic = magic_choices.for_the_turn(scene, actor, target)
    other = None if target is actor else target
    attacks = _attacks(scene, actor, other) if other else []
    if target and not target.is_enemy_of(actor):
        found += [*under_way, *(_help(scene, who, other) if other else ()), *spells, *attacks]
    else:
        found += [*under_way, *attacks[:1], *spells, *attacks[1:]]
    found += turn.of_abilities(scene, actor, other)
    found += [each for each in gear_choices(scene, actor) if each not in found]
    found.append(Choice("Defend", f"defend {who}"))
    if actor.engaged:
        found += away if may_leave_melee(scene, actor.handle) else []
    elif any(each.ranged for each in turn.weapons_by_likelihood(scene, actor)):
        found.append(Choice("Aim", f"aim {who}"))
    found += other_magic
    foe = target.handle if target and target.is_enemy_of(actor) else ""
    if foe and foe not in actor.grapples and injury.can_harm(scene, actor.handle, foe):
        found.append(
            Choice("Grapple", f"grapple {scene.encounter.word_for(foe)} {{}}", "die", seldom=True)
        )
    found += [Choice("Dismount", f"dismount {who}")] if actor.mount else []
    if advantage.pooled(scene):
        pool = advantage.held_by(scene, actor.handle)
        spends = (advantage.SPENDS | {"effort": 2}).items()
        found += [
            Choice(f"{what.title()} ({n})", f"spend {who} {what}")
            for what, n in spends
            if n <= pool and (what != "leave" or actor.engaged)
        ]
    return found + _help(scene, who, actor) + resolve


def may_leave_melee(scene: Scene, handle: str) -> bool:
    return not any(each.forbids_retreat for each in abilities_of(scene, handle))


def _attacks(scene: Scene, actor: Combatant, target: Combatant) -> list[Choice]:
    weapons, empty = turn.weapons_by_likelihood(scene, actor), loading.unloaded(actor)
    found = [
        _reload(scene, actor, weapon) if weapon.name in empty else choice
        for weapon, choice in zip(
            weapons or [UNARMED], turn.with_each_weapon(scene, actor, target), strict=True
        )
    ]
    for index, weapon in enumerate(weapons[1:], 1):
        if numbers_of(scene, actor.handle).is_natural(weapon):
            found[index] = found[index]._replace(seldom=True)
    lances = [each for each in weapons if gear.is_for_charging(scene, actor.handle, each)]
    if lances:
        found = _with_lances_last(actor, dict(zip(found, weapons, strict=True)), lances)
    # What is free just now would be forgotten behind a row of other weapons.
    found[1:1] = _free_attacks(scene, actor, target)
    if free_attacks.has_a_deathblow(scene, actor.handle, target.handle):
        found.insert(0, turn.attack(scene, target, "Deathblow", None, "deathblow"))
    for weapon in weapons:
        if weapon.name not in empty:
            found += turn.at_every_foe(scene, actor, target, weapon)
    found += _of_the_mount(scene, actor, target) + turn.as_a_mob(scene, actor, target)
    armed = melee_weapon(scene, actor.handle) is not UNARMED
    if armed and not actor.engaged and not actor.conditions.keys() & {PRONE, ENTANGLED}:
        charge = turn.attack(scene, target, "Charge", None, "charge")
        found = [
            *(turn.attack(scene, target, f"{w.name} charge", w, "charge") for w in lances),
            *found,
            *([] if melee_weapon(scene, actor.handle) in lances else [charge]),
        ]
    return found


def _with_lances_last(
    actor: Combatant, armed: dict[Choice, Weapon], lances: list[Weapon]
) -> list[Choice]:
    """They are improvised except on a charge, but still better than a bow in melee."""
    order = sorted(
        armed, key=lambda c: (bool(actor.engaged) and armed[c].ranged, armed[c] in lances)
    )
    return [c._replace(label=f"{c.label} (no charge)") if armed[c] in lances else c for c in order]


def _free_attacks(scene: Scene, actor: Combatant, target: Combatant) -> list[Choice]:
    """One for each ability that gives one now, with the likeliest weapon that will do."""
    numbers, found = numbers_of(scene, actor.handle), dict[str, list[Choice]]()
    for weapon in (*numbers.special_attacks, *turn.weapons_by_likelihood(scene, actor)):
        grant = free_attacks.grant_for(scene, Attack(actor.handle, target.handle, weapon))
        if grant and not grant.doubt and grant.cost <= advantage.held_by(scene, actor.handle):
            name = grant.ability.name if grant.ability.kind != "stance" else weapon.name
            label = f"{name} ({f'{grant.cost} Adv' if grant.cost else 'free'})"
            at_one = turn.attack(scene, target, label, weapon, "free")._replace(free=True)
            at_all = turn.at_every_foe(scene, actor, target, weapon)
            found.setdefault(grant.ability.name, [at_one, *at_all])
    return [choice for each in found.values() for choice in each]


def _of_the_mount(scene: Scene, rider: Combatant, target: Combatant) -> list[Choice]:
    if not (mount := rider.mount) or mount == target.handle:
        return []
    if any(each.will_not_fight_ridden(scene, mount) for each in abilities_of(scene, mount)):
        return []
    by = f"by {scene.encounter.word_for(mount)}"
    return [turn.attack(scene, target, scene[mount].name, None, by)]


def _struggles(scene: Scene, actor: Combatant) -> list[Choice]:
    who, grappled = scene.encounter.word_for(actor.handle), actor.held_by in actor.grapples
    return [
        Choice(_STRUGGLES[key], f"recover {who} {key} {{}}", "die")
        for key in actor.conditions
        if key in _STRUGGLES
        and key in scene.rules.conditions
        and not (key == ENTANGLED and grappled)
    ] + _in_a_grapple(scene, actor)


def _in_a_grapple(scene: Scene, actor: Combatant) -> list[Choice]:
    if not actor.grapples:
        return []
    line = f"grapple {scene.encounter.word_for(actor.grapples[0])}"
    aims = {"Crush": "damage", "Hold tighter": "hold", "Get free": "escape"}
    found = [Choice(label, f"{line} {aim} {{}}", "die") for label, aim in aims.items()]
    return found[::-1] if ENTANGLED in actor.conditions else found


def _reload(scene: Scene, actor: Combatant, weapon: Weapon) -> Choice:
    so_far, goal = loading.progress(scene, actor.handle, weapon)
    line = loading.line_to_reload(scene, actor.handle, weapon.name)
    return Choice(f"Reload {weapon.name} {so_far}/{goal}", f"{line} {{}}", "die")


def gear_choices(scene: Scene, actor: Combatant) -> list[Choice]:
    who, empty = scene.encounter.word_for(actor.handle), loading.unloaded(actor)
    dropped = (name for name, how in actor.weapons_lost.items() if how == "dropped")
    return [
        *(
            _reload(scene, actor, w)
            for w in numbers_of(scene, actor.handle).weapons
            if w.name in empty
        ),
        *(Choice(f"Pick up {name}", f"wield {who} {quote(name)}") for name in dropped),
    ]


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
    offence = target_for(scene, handle, skill_for(combatant, weapon), attack=striking).total
    if combatant.conditions.keys() & {UNCONSCIOUS, SURPRISED}:
        return None if UNCONSCIOUS in combatant.conditions else offence, None
    own = abilities_of(scene, handle)
    ways = [target_for(scene, handle, "Dodge", attack=InAnAttack("dodge", UNARMED, own, ()))]
    if not any(each.forbids_parrying(combatant) for each in own):
        parry = InAnAttack("parry", UNARMED, abilities_to_parry(scene, handle), ())
        ways.append(target_for(scene, handle, skill_to_parry(scene, handle), attack=parry))
    return offence, better_target(ways).total
