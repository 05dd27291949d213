"""What the turn bars of both games share: the lines of attacks."""

from collections.abc import Sequence

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import quote
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.hands import in_hand
from wfrp_tracker.rules.scene import Scene

_LARGEST_MOB = 12
_WITH_A_RANGE = "such as 23 or 23 long"


def weapons_by_likelihood(scene: Scene, attacker: Combatant) -> list[Weapon]:
    """What is in hand first; but when Engaged, the melee weapons."""
    weapons = [*in_hand(scene, attacker.handle), *numbers_of(scene, attacker.handle).weapons]
    weapons = [each for at, each in enumerate(weapons) if each not in weapons[:at]]
    return sorted(weapons, key=lambda each: bool(attacker.engaged) and each.ranged)


def attack(
    scene: Scene, target: Combatant, label: str, weapon: Weapon | None, words: str = ""
) -> Choice:
    """With no weapon, it is whichever the rules would take."""
    armed = f"with {quote(weapon.name)}" if weapon else ""
    parts = ["attack", scene.encounter.word_for(target.handle), armed]
    return Choice(label, " ".join(filter(None, [*parts, words, "{}"])), "die")


def with_each_weapon(scene: Scene, attacker: Combatant, target: Combatant) -> list[Choice]:
    weapons = weapons_by_likelihood(scene, attacker)
    armed = [
        attack(scene, target, each.name, each if weapons[1:] else None)._replace(
            what=_WITH_A_RANGE if each.ranged else ""
        )
        for each in weapons
    ]
    return armed or [attack(scene, target, "Attack", None)]


def as_a_mob(scene: Scene, attacker: Combatant, target: Combatant) -> list[Choice]:
    """With those of its kind who have yet to act, are able to, and are busy with nobody else."""
    encounter, conditions = scene.encounter, scene.rules.conditions
    mob = [
        each.handle
        for each in encounter.in_order
        if each.profile.name == attacker.profile.name
        and (each.side, each.status) == (attacker.side, "in")
        and each.acted != encounter.round
        and not each.rider
        and (each is attacker or not each.engaged or target.handle in each.engaged)
        and not any(conditions[key].bars for key in each.conditions if key in conditions)
    ][:_LARGEST_MOB]
    if len(mob) < 2 or attacker.handle not in mob or not attacker.is_enemy_of(target):
        return []
    ask = " ask" if target.side == "pc" else ""
    by = ",".join(map(encounter.word_for, mob))
    return [attack(scene, target, f"Mob of {len(mob)}", None, f"by {by}{ask}")]


def of_abilities(scene: Scene, owner: Combatant, target: Combatant | None) -> list[Choice]:
    abilities = numbers_of(scene, owner.handle).abilities
    return [choice for each in abilities for choice in each.choices(scene, owner, target)]


def foes_from(scene: Scene, actor: Combatant, target: Combatant) -> list[str]:
    """The target, and then every other foe."""
    foes = (each for each in scene.fighting() if scene[each].is_enemy_of(actor))
    return [*dict.fromkeys((target.handle, *foes))]


def at_every_foe(scene: Scene, actor: Combatant, target: Combatant, weapon: Weapon) -> list[Choice]:
    """Only for a weapon that covers an area."""
    if not any(each.area for each in numbers_of(scene, actor.handle).of_weapon(weapon)):
        return []
    caught = foes_from(scene, actor, target)
    line = f"attack {','.join(map(scene.encounter.word_for, caught))} with {quote(weapon.name)}"
    at_all = Choice(f"{weapon.name} at all foes", f"{line} {{}}", "die", seldom=True)
    start = attack(scene, target, "", weapon).filled("")
    at_some = Choice(f"{weapon.name} at some…", f"{start} also=", "more")
    return [at_all, at_some][: len(caught) - 1]


def also_on(scene: Scene, step: Step, others: Sequence[str]) -> list[Choice]:
    """One more target for that step. The first of them comes last, beside the turn's own."""
    found = []
    for each in reversed(others):
        label = f"Also {scene[each].name}"
        line = f"fix step={step.id} also={scene.encounter.word_for(each)}"
        found.append(Choice(label, line, short=label, pressing=True))
    return found
