"""What a Dark Heresy combatant can do with what is left of their turn."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Attacked, Harmed
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import quote
from wfrp_tracker.rules import turn
from wfrp_tracker.rules.abilities.hooks import abilities_with
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.dark_heresy import actions, fate, first_aid, guns
from wfrp_tracker.rules.dark_heresy.attack import OVERWATCH
from wfrp_tracker.rules.dark_heresy.basic_actions import ACTIONS
from wfrp_tracker.rules.dark_heresy.data import FISTS, SNARED, is_full_game
from wfrp_tracker.rules.dark_heresy.injury import helpless
from wfrp_tracker.rules.dark_heresy.reactions import targets_to_react
from wfrp_tracker.rules.dark_heresy.skill_tests import target_for
from wfrp_tracker.rules.hands import UNARMED
from wfrp_tracker.rules.rulebook import PRONE
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.spells import does_damage, is_helpful
from wfrp_tracker.rules.targets import better_target

_FIRST = ("extinguish", "unjam")
_MOST_TO_OFFER = 4


def choices(scene: Scene, actor: Combatant, target: Combatant | None) -> list[Choice]:
    who, halves = scene.encounter.word_for(actor.handle), actions.halves_left(scene, actor.handle)
    others, with_fate = _of_others(scene, actor), fate.choices(scene, actor)
    if helpless(actor) or halves <= 0:
        return others + with_fate
    if SNARED in actor.conditions:
        return [Choice("Get free", f"roll {who} snared {{}}", "die"), *others, *with_fate]
    if actor.grapples:
        return _in_a_grapple(scene, actor) + with_fate
    other = None if target is actor else target
    basic = {verb: each().choices(scene, actor, other) for verb, each in ACTIONS.items()}
    found = [choice for verb in _FIRST for choice in basic.pop(verb)]
    found += [Choice("Stand up", f"stand {who}")] if PRONE in actor.conditions else []
    reloads = _reloads(scene, actor, halves)
    found += [choice for choice, is_empty in reloads if is_empty]
    attacks = _attacks(scene, actor, other, halves) if other else []
    its_powers = _powers(scene, actor, target, halves)
    # A friend who is the target comes first.
    around = dict.fromkeys(([target.handle] if target else []) + scene.fighting())
    friends = [scene[each] for each in around if not scene[each].is_enemy_of(actor)]
    aid = [c for each in friends for c in first_aid.aid_for(scene, actor, [each]) if halves == 2]
    if target and not target.is_enemy_of(actor):
        found += [*aid, *its_powers, *attacks]
    elif not (actor.engaged or guns.guns_of(actor)) and any(map(does_damage, actor.profile.spells)):
        found += [*its_powers, *attacks, *aid]
    else:
        found += [*attacks[:1], *its_powers, *attacks[1:], *aid]
    found += turn.of_abilities(scene, actor, other)
    found += [Choice("Aim", f"aim {who} half"), Choice("Move", f"move {who} half")]
    found.append(
        Choice(
            "Take cover…", f"cover {who} {{}}", "number", what="its AP, from 4 for a crate to 32"
        )
    )
    if halves == 2:
        found += [Choice("Full aim", f"aim {who} full"), Choice("Run", f"run {who}")]
    found += [choice for each in basic.values() for choice in each]
    found += [choice for choice, is_empty in reloads if not is_empty]
    dropped = (name for name, how in actor.weapons_lost.items() if how == "dropped")
    found += [Choice(f"Pick up {name}", f"wield {who} {quote(name)}") for name in dropped]
    return [*others, *dict.fromkeys(found), *with_fate]


def _of_others(scene: Scene, actor: Combatant) -> list[Choice]:
    """Foes on overwatch. The line has no die, so that bare dice stay the actor's."""
    watchers = (scene[h] for h in scene.fighting() if OVERWATCH in scene[h].marks)
    line = f"attack {scene.encounter.word_for(actor.handle)} by "
    return [
        Choice(
            f"{each.name}: overwatch", line + scene.encounter.word_for(each.handle), pressing=True
        )
        for each in watchers
        if each.is_enemy_of(actor)
    ]


def _in_a_grapple(scene: Scene, actor: Combatant) -> list[Choice]:
    line = f"grapple {scene.encounter.word_for(actor.grapples[0])}"
    if actor.held_by not in actor.grapples:
        return [Choice("Crush", f"{line} {{}}", "die")]
    return [
        Choice("Get free", f"{line} {{}}", "die"),
        Choice("Take hold", f"{line} hold {{}}", "die"),
    ]


def _reloads(scene: Scene, actor: Combatant, halves: int) -> list[tuple[Choice, bool]]:
    """Each with whether the gun is of no use without it."""
    found, who = [], scene.encounter.word_for(actor.handle)
    for gun in guns.guns_of(actor):
        is_jammed = guns.jammed(gun) in actor.marks
        is_wanted = not is_full_game(scene) if is_jammed else guns.fired(gun) in actor.marks
        if is_wanted and actions.HALVES[guns.time_to_reload(scene, gun)] <= halves:
            choice = Choice(f"Reload {gun.name}", f"reload {who} with {quote(gun.name)}")
            found.append((choice, is_jammed or guns.rounds_left(actor, gun) == 0))
    return found


def _attacks(scene: Scene, actor: Combatant, target: Combatant, halves: int) -> list[Choice]:
    weapons, found = turn.weapons_by_likelihood(scene, actor), []
    armed = [*zip(turn.with_each_weapon(scene, actor, target), weapons or [UNARMED], strict=True)]
    if not (actor.engaged or actor.wielding):
        armed.sort(key=lambda pair: not pair[1].ranged or "thrown" in pair[1].qualities)
    for choice, weapon in armed:
        is_spent = guns.jammed(weapon) in actor.marks or guns.rounds_left(actor, weapon) == 0
        is_barred = guns.is_too_long_for_melee(scene, actor.handle, weapon)
        if is_spent or is_barred or guns.why_not_fire(scene, actor.handle, weapon):
            continue
        found += [choice, *turn.at_every_foe(scene, actor, target, weapon)]
        if halves == 2:
            found += _bursts(scene, actor, target, weapon)
    if found:
        found += turn.as_a_mob(scene, actor, target)
    if actor.engaged and weapons and all(each.ranged for each in weapons):
        found.append(turn.attack(scene, target, FISTS.name, FISTS))
    if halves == 2 and any(not each.ranged for each in weapons):
        ways = (
            {"All-out": "allout", "Guarded": "guarded"} if actor.engaged else {"Charge": "charge"}
        )
        found += [turn.attack(scene, target, label, None, word) for label, word in ways.items()]
    return found


def _bursts(scene: Scene, actor: Combatant, target: Combatant, weapon: Weapon) -> list[Choice]:
    modes = [mode for mode in ("semi", "auto") if weapon.qualities.get(mode)]
    found = [turn.attack(scene, target, f"{weapon.name} {mode}", weapon, mode) for mode in modes]
    if "auto" in modes:
        foes = ",".join(map(scene.encounter.word_for, turn.foes_from(scene, actor, target)))
        line = f"suppress {foes} with {quote(weapon.name)} {{}}"
        found.append(Choice("Suppress all foes", line, "die", seldom=True))
    return found


def _powers(scene: Scene, actor: Combatant, target: Combatant | None, halves: int) -> list[Choice]:
    found = []
    for power in sorted(actor.profile.spells, key=lambda each: not does_damage(each)):
        at_a_foe = target and target.is_enemy_of(actor)
        suits = not is_helpful(scene.rules, power) if at_a_foe else "you" not in power.tags
        if target is actor and not is_helpful(scene.rules, power):
            continue
        at = f" at {scene.encounter.word_for(target.handle)}" if target and suits else ""
        if halves == 2 or "full" not in power.tags:
            label = power.name if at else f"{power.name} (self)"
            found.append(Choice(label, f"manifest {quote(power.name.lower())}{at} {{}}", "die"))
    return found


def figures(scene: Scene, handle: str) -> tuple[int | None, int | None]:
    combatant = scene[handle]
    if helpless(combatant):
        return None, None
    weapon = next(iter(turn.weapons_by_likelihood(scene, combatant)), UNARMED)
    own = abilities_with(scene, handle, weapon)
    offence = target_for(scene, handle, "bs" if weapon.ranged else "ws", role="attack", own=own)
    return offence.total, better_target(targets_to_react(scene, handle, None, ()).values()).total


def second_thoughts(scene: Scene, step: Step) -> list[Choice]:
    """Fate; and more victims for a Blast, or for a burst that has more hits than it needed."""
    found, said = fate.second_thoughts(scene, step), step.action
    hit = next((each for each in step.events if isinstance(each, Attacked) and each.hits), None)
    if not (hit and step.id and step.verb == "attack" and hit.who in scene.everyone):
        return found
    numbers, victim = numbers_of(scene, hit.who), scene.encounter.anyone(hit.against)
    weapons = (each for each in numbers.weapons if each.name == hit.weapon)
    is_an_area = any(quality.area for each in weapons for quality in numbers.of_weapon(each))
    landed = sum(isinstance(each, Harmed) and each.who == hit.against for each in step.events)
    if victim and (is_an_area or (hit.hits > landed and victim.status == "dead")):
        named = {said.get("target"), *said.get("also", ())}
        beside = (h for h in scene.fighting() if not scene[h].is_enemy_of(victim))
        others = [h for h in beside if h not in named and not helpless(scene[h])]
        found += turn.also_on(scene, step, others[:_MOST_TO_OFFER])
    return found
