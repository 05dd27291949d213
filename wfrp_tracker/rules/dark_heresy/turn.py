"""What a Dark Heresy combatant can do with what is left of their turn."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.rules import turn
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.dark_heresy import actions
from wfrp_tracker.rules.dark_heresy.injury import helpless
from wfrp_tracker.rules.dark_heresy.skill_tests import target_for
from wfrp_tracker.rules.hands import UNARMED
from wfrp_tracker.rules.rulebook import PRONE
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.targets import better_target


def choices(scene: Scene, actor: Combatant, target: Combatant | None) -> list[Choice]:
    who, halves = scene.encounter.word_for(actor.handle), 2 - actor.marks.get(actions.SPENT, 0)
    if helpless(actor) or halves <= 0:
        return []
    weapons = turn.weapons_by_likelihood(scene, actor)
    stuck = [
        each
        for each in weapons
        if actions.jammed(each) in actor.marks or actions.rounds_left(actor, each) == 0
    ]
    reload = [Choice("Reload", f"reload {who}")] if halves == 2 else []
    found = [Choice("Stand up", f"stand {who}")] if PRONE in actor.conditions else []
    found += reload if stuck else []
    if target:
        single = zip(turn.with_each_weapon(scene, actor, target), weapons or [UNARMED], strict=True)
        for choice, weapon in single:
            if weapon not in stuck:
                found.append(choice)
                found += [
                    turn.attack(scene, target, f"{weapon.name} {word}", weapon, word)
                    for word in ("semi", "auto")
                    if halves == 2 and weapon.qualities.get(word)
                ]
        found += turn.as_a_mob(scene, actor, target)
        if halves == 2 and any(not each.ranged for each in weapons):
            label, word = ("All-out", "allout") if actor.engaged else ("Charge", "charge")
            found.append(turn.attack(scene, target, label, None, word))
    found += turn.of_abilities(scene, actor, target)
    found += [Choice("Aim", f"aim {who} half"), Choice("Move", f"move {who} half")]
    if halves == 2:
        found += [Choice("Full aim", f"aim {who} full"), Choice("Run", f"run {who}")]
    used = any(actions.fired(each) in actor.marks for each in weapons)
    return found + (reload if used and not stuck else [])


def figures(scene: Scene, handle: str) -> tuple[int | None, int | None]:
    combatant = scene[handle]
    if helpless(combatant):
        return None, None
    weapons = turn.weapons_by_likelihood(scene, combatant) or [UNARMED]
    skill = "bs" if weapons[0].ranged else "ws"
    offence = target_for(scene, handle, skill, role="attack", weapon=weapons[0])
    ways = [target_for(scene, handle, "Dodge", role="dodge")]
    if any(not each.ranged for each in combatant.profile.weapons):
        ways.append(target_for(scene, handle, "ws", role="parry"))
    return offence.total, better_target(ways).total
