"""Creature traits."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Harmed
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import squash
from wfrp_tracker.rules import turn
from wfrp_tracker.rules.abilities.ability import Ability, AttackWord, Blow, Test
from wfrp_tracker.rules.abilities.changes import Plain, changes_in
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.choice import Choice
from wfrp_tracker.rules.d100 import DIFFICULTIES
from wfrp_tracker.rules.rulebook import PRONE
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp import advantage, conditions, injury, size
from wfrp_tracker.rules.wfrp.abilities.entries import ABILITIES, trait
from wfrp_tracker.rules.wfrp.condition_table import POISONED

ABILITIES.plain("trait", "Fast", "+10 Ag and +1 M.", "ag+10 m+1", "included")


@trait("Armour", "That many AP everywhere.", "Armor")
class Armour(Plain):
    state, changes = "included", changes_in("ap+1")

    def least_armour(self) -> int:
        """For a profile whose AP leave it out."""
        return 0 if self.lent else self.rating or 0


@trait("Bite", "A weapon, and a free attack for 1 Advantage.")
class Bite(Ability):
    is_a_weapon = True
    free_attack_cost: ClassVar[int] = 1
    words: ClassVar[Mapping[str, AttackWord]] = {
        "free": AttackWord("a Bite or Tail Attack's free attack, for 1 Advantage")
    }

    def choices(self, scene: Scene, owner: Combatant, target: Combatant | None) -> list[Choice]:
        if target is None or advantage.held_by(scene, owner.handle) < self.free_attack_cost:
            return []
        return [turn.attack(scene, target, f"Free {self.name}", Weapon(self.name), "free")]


@trait("Tail Attack", "As Bite. A smaller target that loses Wounds is Prone.", "Tail")
class TailAttack(Bite):
    def after_dealing(self, blow: Blow) -> None:
        if blow.wounds_lost and size.steps_larger(blow.scene, blow.by, blow.target) > 0:
            conditions.inflict(blow.scene, blow.target, PRONE, self.name)


@trait("Venom", "A wounding hit gives 1 Poisoned (Core rules). Venom:hard is Hard to throw off.")
class Venom(Ability):
    def after_dealing(self, blow: Blow) -> None:
        if blow.wounds_lost:
            named = (n for name, n in DIFFICULTIES.items() if squash(name) == squash(self.detail))
            conditions.inflict(blow.scene, blow.target, POISONED, self.name, next(named, 0))


@trait("Champion", "Deals Damage on winning a Melee defence.")
class Champion(Ability):
    def strikes_back(self) -> bool:
        return True


@trait(
    "Bestial", "It only Dodges, unless Trained (Broken). Its fears and flight are yours to play."
)
class Bestial(Ability):
    def forbids_parrying(self, owner: Combatant) -> bool:
        tamed = (squash(name) for name in owner.profile.traits)
        return not any(name.startswith("trained") and "broken" in name for name in tamed)


@trait("Ward", "A d10 of its rating or more cancels a blow.")
class Ward(Ability):
    rated = rated_as_a_roll = True
    dice: ClassVar[Mapping[str, int]] = {"ward": 10}

    def before_taking(self, blow: Blow) -> None:
        if blow.by and self.level > 1 and not blow.cancelled:
            roll = blow.scene.logged_die(blow.target, "ward", f"{self.name} {self.level}", 10)
            if roll and roll >= self.level:
                blow.scene.emit(Did(blow.target, "ward"))
                blow.cancelled = True


@trait("Daemonic", "As Ward. Gone at 0 Wounds.")
class Daemonic(Ward):
    gone_at_zero = True


@trait("Regenerate", "Heals d10 as a round starts; at 0 Wounds, 1 on 8 or more.")
class Regenerate(Ability):
    def round_started(self, scene: Scene, owner: str) -> None:
        if scene[owner].lost and not injury.cannot_heal(scene, scene[owner]):
            roll = scene.logged_die(owner, "regenerate", self.name, 10)
            if roll and (amount := roll if scene[owner].wounds != 0 else int(roll >= 8)):
                injury.heal(scene, owner, amount, self.name)


@trait(
    "Unstable",
    "At the round's end, loses Wounds equal to an Engaged foe's lead in Advantage; with Group"
    " Advantage, only one such creature does, at random. Gone at 0 Wounds.",
)
class Unstable(Ability):
    gone_at_zero = True

    def round_ending(self, scene: Scene, owner: str) -> None:
        victim = self._one_at_random(scene, owner) if advantage.pooled(scene) else owner
        if victim and (lead := _lead_over(scene, victim)) > 0:
            injury.wound(scene, Harmed(victim, lead, cause=self.name))

    def _one_at_random(self, scene: Scene, owner: str) -> str | None:
        """The last of them in the order picks for all, so that a death brings no second pick."""
        kin = [
            handle
            for handle in scene.fighting()
            if any(isinstance(each, Unstable) for each in numbers_of(scene, handle).abilities)
        ]
        pressed = [handle for handle in kin if _lead_over(scene, handle) > 0]
        if owner != kin[-1] or not pressed:
            return None
        if len(pressed) == 1:
            return pressed[0]
        pick = scene.plain_die(owner, "unstable", "Which Unstable creature", len(pressed))
        return pressed[pick - 1] if pick else None


def _lead_over(scene: Scene, handle: str) -> int:
    foes = [other for other in scene[handle].engaged if scene[other].is_enemy_of(scene[handle])]
    best = max((advantage.held_by(scene, other) for other in foes), default=0)
    return best - advantage.held_by(scene, handle)


@trait(
    "Swarm",
    "Engaged foes lose 1 Wound at the round's end. +40 to shoot it. Ignores Size and Psychology.",
)
class Swarm(Ability):
    ignores_size = ignores_psychology = True

    def tested_against(self, test: Test) -> None:
        if test.shooting:
            test.add(self, 40)

    def round_ending(self, scene: Scene, owner: str) -> None:
        for other in scene[owner].engaged:
            if scene[other].is_enemy_of(scene[owner]):
                injury.wound(scene, Harmed(other, 1, cause=self.name, by=owner))


@trait("Immunity to Psychology", "Ignores Fear and Terror.", "Immune to Psychology")
class ImmunityToPsychology(Ability):
    ignores_psychology = True


@trait("Fear", "Causes Fear: the log says who must test (Core rules).")
class Fear(Ability):
    rated, causes = True, "fear"


@trait("Terror", "Causes Terror: the log says who must test (Core rules).")
class Terror(Ability):
    rated, causes = True, "terror"
