"""Creature traits of daemons, the undead, and whatever else is hard to kill."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.blow import FIRE, MAGIC, POISON
from wfrp_tracker.engine.abilities.stats import IgnoresInjuries, has, stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.abilities.triggers import RoundEnding, RoundStarted
from wfrp_tracker.engine.combat.combatant_state import GainingACondition, set_status
from wfrp_tracker.engine.combat.d100 import FacingPsychology, characteristic_of
from wfrp_tracker.engine.combat.damage import GoneAtZeroWounds, KindsOfHarm, TakingABlow, Wounded
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.building_blocks import names_in, passes
from wfrp_tracker.games.wfrp.abilities.weapon_qualities import Magical
from wfrp_tracker.games.wfrp.rules import advantage, injury
from wfrp_tracker.games.wfrp.rules.ability_registry import trait
from wfrp_tracker.games.wfrp.rules.aftermath import GetsUpAgain
from wfrp_tracker.games.wfrp.rules.condition_table import ABLAZE, POISONED
from wfrp_tracker.games.wfrp.rules.injury import IsDaemonic, IsUndead, Unliving
from wfrp_tracker.games.wfrp.rules.round_end import RoundStartedWhileDead
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Counted, Did, Harmed


@trait("Ward", "A d10 of its rating or more cancels a blow.")
class Ward(Ability):
    rated = rated_as_a_roll = True
    dice: ClassVar[Mapping[str, int]] = {"ward": 10}

    @on
    def may_cancel_the_blow(self, taking: TakingABlow) -> None:
        scene, blow = taking.scene, taking.blow
        if blow.by and self.level > 1 and not blow.cancelled:
            # A daemon's die may be typed under either of its names.
            given = (name for name in self.dice if scene.dice.peek(blow.target, name))
            about = f"{self.name} {self.level}"
            roll = scene.logged_die(blow.target, next(given, "ward"), about, 10)
            if roll and roll >= self.level:
                scene.emit(Did(blow.target, "ward"))
                blow.cancelled = True


@trait("Daemonic", "As Ward. Its attacks are magical, and it is gone at 0 Wounds.")
class Daemonic(Ward, GoneAtZeroWounds, IsDaemonic):
    dice: ClassVar[Mapping[str, int]] = {"daemonic": 10, **Ward.dice}

    @on
    def is_magical(self, harm: KindsOfHarm) -> None:
        harm.kinds.add(MAGIC)


@trait("Magical", "Its attacks are magical.")
class MagicalCreature(Magical): ...


@trait("Undead", "Whatever works only on the living does nothing to it.")
class Undead(IsUndead): ...


@trait(
    "Construct",
    "Mindless and unliving: it passes any Test of Int, WP or Fel, and ignores Psychology. Its"
    " attacks are magical.",
)
class Construct(Magical, Unliving):
    @on
    def ignores_psychology(self, facing: FacingPsychology) -> None:
        facing.is_ignored = True

    @on
    def passes_mental_tests(self, test: Test) -> None:
        if characteristic_of(test.scene, test.skill) in ("int", "wp", "fel"):
            test.pass_automatically(self)


@trait("Painless", "Ignores what its Critical Wounds do to its numbers, except for amputations.")
class Painless(IgnoresInjuries): ...


@trait("Ethereal", "Only magical attacks harm it.")
class Ethereal(Ability):
    @on
    def ignores_mundane_blows(self, immunity: injury.ImmunityToABlow) -> None:
        if immunity.blow.by and MAGIC not in immunity.blow.kinds:
            immunity.immune_by = self.name


@trait(
    "Immunity",
    "Ignores that kind of Damage, such as Immunity:fire or Immunity:poison, and its Condition.",
)
class Immunity(Ability):
    several = True

    def _covers(self, kind: str) -> bool:
        """Whether its detail names that kind of harm."""
        return any(each.startswith(kind) for each in names_in(self.detail))

    @on
    def ignores_the_damage(self, immunity: injury.ImmunityToABlow) -> None:
        # Magic alone is not what makes a fiery breath hurt.
        kinds = immunity.blow.kinds - {MAGIC} or immunity.blow.kinds
        if any(map(self._covers, kinds)):
            immunity.immune_by = immunity.immune_by or self.name

    @on
    def ignores_the_condition(self, gaining: GainingACondition) -> None:
        kind = {ABLAZE: FIRE, POISONED: POISON}.get(gaining.condition)
        if kind and self._covers(kind):
            gaining.scene.emit(Did(gaining.owner, "immune", thing=self.name))
            gaining.resisted += gaining.stacks


@trait(
    "Regenerate",
    "Heals d10 as a round starts; at 0 Wounds, 1 on 8 or more. A 10 also ends a Critical Wound."
    " Burns never mend.",
)
class Regenerate(GetsUpAgain):
    dice: ClassVar[Mapping[str, int]] = {"regenerate": 10}

    def wounds_to_mend(self, owner: Combatant) -> int:
        return owner.lost - memory.recall(owner, "fight", "burnt")

    @on
    def notes_burns(self, wounded: Wounded) -> None:
        scene, harm = wounded.scene, wounded.harm
        if FIRE in wounded.kinds:
            burnt = memory.recall(scene[harm.who], "fight", "burnt") + harm.amount
            memory.remember(scene, harm.who, "fight", "burnt", min(burnt, scene[harm.who].lost))

    @on
    def heals(self, now: RoundStarted) -> None:
        scene, owner = now.scene, now.owner
        creature = scene[owner]
        mendable = self.wounds_to_mend(creature)
        if (mendable <= 0 and not creature.critical_wounds) or injury.cannot_heal(scene, creature):
            return
        roll = scene.logged_die(owner, "regenerate", self.name, 10) or 0
        regained = int(roll >= 8) if creature.wounds == 0 else roll
        if (amount := min(mendable, regained)) > 0:
            injury.heal(scene, owner, amount, self.name)
        if roll == 10 and (held := creature.critical_wounds):
            scene.everyone[owner] = scene[owner].with_critical_wounds(held - 1)
            scene.emit(Counted(owner, "Critical Wounds", held, held - 1, self.name))


@trait(
    "Die Hard",
    "For TB round starts after its death, an Endurance Test with +6 SL revives it with 1 Wound.",
)
class DieHard(Ability):
    dice: ClassVar[Mapping[str, int]] = {"diehard": 100}

    @on
    def may_rise_again(self, now: RoundStartedWhileDead) -> None:
        scene, owner = now.scene, now.owner
        memory.count(scene, owner, "fight", self.name)
        tries = memory.recall(scene[owner], "fight", self.name)
        if tries > (stats_of(scene, owner).bonus("t") or 0):
            memory.remember(scene, owner, "fight", self.name, tries - 1)
        elif passes(scene, self, owner, "Endurance", by_sl=6):
            memory.remember(scene, owner, "fight", self.name, 0)
            full = scene[owner].profile.max_wounds or 1
            scene.change(owner, lost=full - 1, conditions={PRONE: 1})
            scene.everyone[owner] = scene[owner].with_critical_wounds(0)
            set_status(scene, owner, "in", self.name)


@trait(
    "Unstable",
    "At the round's end, loses Wounds equal to an Engaged foe's lead in Advantage; with Group"
    " Advantage, only one such creature does, at random. Gone at 0 Wounds.",
)
class Unstable(GoneAtZeroWounds):
    @on
    def comes_apart(self, now: RoundEnding) -> None:
        scene, owner = now.scene, now.owner
        victim = self._one_at_random(scene, owner) if advantage.pooled(scene) else owner
        if victim and (lead := _foes_lead_over(scene, victim)) > 0:
            injury.inflict_wounds(scene, Harmed(victim, lead, cause=self.name))

    def _one_at_random(self, scene: Scene, owner: str) -> str | None:
        """Pick the one Unstable creature that suffers, under Group Advantage.

        The last of them in the order picks for all, so that a death brings no second pick.
        """
        kin = [handle for handle in scene.fighting() if has(scene, handle, Unstable)]
        pressed = [handle for handle in kin if _foes_lead_over(scene, handle) > 0]
        if owner != kin[-1] or not pressed:
            return None
        if len(pressed) == 1:
            return pressed[0]
        pick = scene.plain_die(owner, "unstable", "Which Unstable creature", len(pressed))
        return pressed[pick - 1] if pick else None


def _foes_lead_over(scene: Scene, handle: str) -> int:
    """How much more Advantage than the combatant the best of their Engaged foes has."""
    foes = [other for other in scene[handle].engaged if scene[other].is_enemy_of(scene[handle])]
    best = max((advantage.held_by(scene, other) for other in foes), default=0)
    return best - advantage.held_by(scene, handle)
