"""Talents for defending, and for getting away."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import AttackWord, on, tagged
from wfrp_tracker.engine.abilities.attack_moments import AfterDefending, Attack
from wfrp_tracker.engine.abilities.kinds import Voluntary
from wfrp_tracker.engine.abilities.stats import has
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.choice import AbilityChoice
from wfrp_tracker.engine.combat import places
from wfrp_tracker.engine.combat.engagement import can_be_engaged, disengage
from wfrp_tracker.engine.combat.hands import UNARMED, melee_weapon
from wfrp_tracker.engine.rulebook import STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.building_blocks import Talent, passes
from wfrp_tracker.games.wfrp.abilities.weapon_qualities import Fast, Shield
from wfrp_tracker.games.wfrp.rules import advantage
from wfrp_tracker.games.wfrp.rules.ability_registry import talent
from wfrp_tracker.games.wfrp.rules.advantage import CountsTwiceForPools, LosingAdvantage
from wfrp_tracker.games.wfrp.rules.attack import BeingAttacked, WinningAnAttack
from wfrp_tracker.games.wfrp.rules.blows import Parried
from wfrp_tracker.games.wfrp.rules.manoeuvres import LeavingMelee
from wfrp_tracker.games.wfrp.rules.weapon_attacks import make_attack
from wfrp_tracker.games.wfrp.rules.weapons import abilities_to_parry
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did


@talent(
    "Riposte",
    "With a Fast weapon, a won Melee defence deals Damage, once a round a level. Tests: Melee"
    " defences.",
)
class Riposte(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.role == "parry"

    @on
    def strikes_back(self, parried: Parried) -> None:
        scene, owner = parried.scene, parried.owner
        has_won = parried.outcome.winner == owner
        if has_won and tagged(parried.abilities, Fast) and not parried.strikes_back_with:
            memory.count(scene, owner, "round", self.name)
            if memory.recall(scene[owner], "round", self.name) <= self.level:
                parried.strikes_back_with = self.name


@talent(
    "Reversal",
    "With “reversal”, a won Melee Test takes all the foe's Advantage (1 from a pool), and deals"
    " no Damage. Tests: Melee defences.",
)
class Reversal(Talent, Voluntary):
    words: ClassVar[Mapping[str, AttackWord]] = {
        "reversal": AttackWord(
            "the winner takes the other's Advantage, for no Damage", only="melee"
        )
    }

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.role == "parry"

    def choices(
        self, scene: Scene, owner: Combatant, target: Combatant | None
    ) -> list[AbilityChoice]:
        armed = melee_weapon(scene, owner.handle) is not UNARMED
        if armed and target and advantage.held_by(scene, target.handle) > 1:
            return [AbilityChoice(self.name, attack_word="reversal")]
        return []

    @on
    def takes_their_advantage(self, winning: WinningAnAttack) -> None:
        scene, owner, outcome = winning.scene, winning.owner, winning.outcome
        attack = outcome.attack
        is_defending = owner == attack.target
        won_with_melee = outcome.defence == "parry" if is_defending else bool(outcome.defence)
        if attack.weapon.ranged or not won_with_melee:
            return
        foe = attack.attacker if is_defending else attack.target
        held = advantage.held_by(scene, foe)
        if "reversal" not in attack.words:
            if is_defending and held > 1:
                scene.advise(owner, f"could take {held} Advantage instead: fix reversal")
            return
        taken = min(1, held) if advantage.pooled(scene) else held
        advantage.set_to(scene, foe, held - taken, self.name)
        advantage.gain(scene, owner, self.name, taken)
        winning.is_taken = True


@talent(
    "Shieldsman",
    "A lost defence with a shield gives 1 Advantage a level (not to a pool). Tests: such defences.",
)
class Shieldsman(Talent):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.role == "parry" and test.has(Shield)

    @on
    def gains_for_a_lost_defence(self, after: AfterDefending) -> None:
        scene, outcome = after.scene, after.outcome
        owner = outcome.attack.target
        lost = outcome.defence == "parry" and outcome.winner == outcome.attack.attacker
        if not (lost and can_be_engaged(scene[owner])):
            return
        if not tagged(abilities_to_parry(scene, owner), Shield):
            return
        if not advantage.pooled(scene):
            advantage.gain(scene, owner, self.name, self.level)
        elif advantage.held_by(scene, owner) >= 2:
            scene.advise(
                owner, "may pay 2 Advantage, once a round, to strike back or push 2 yards."
            )


@talent(
    "Step Aside",
    "With “stepaside”, a won Dodge moves 2 yards, out of the melee. Tests: that Dodge.",
)
class StepAside(Talent):
    words: ClassVar[Mapping[str, AttackWord]] = {
        "stepaside": AttackWord("a won Dodge leaves the melee", only="melee", defence="dodge")
    }

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.role == "dodge" and "stepaside" in test.words

    @on
    def leaves_the_melee(self, after: AfterDefending) -> None:
        scene, outcome = after.scene, after.outcome
        owner = outcome.attack.target
        if outcome.defence != "dodge" or outcome.winner != owner or outcome.attack.weapon.ranged:
            return
        if "stepaside" in outcome.attack.words:
            disengage(scene, owner)
            scene.emit(Did(owner, "leave"))
            places.push(scene, owner, outcome.attack.attacker, 2, "steps aside")
        else:
            scene.advise(owner, "could step out of the melee: fix stepaside")


@talent(
    "Reaction Strike",
    "When charged, a passed Initiative Test gives a free attack first, once a round a level."
    " Tests: that one.",
)
class ReactionStrike(Talent):
    dice: ClassVar[Mapping[str, int]] = {"reactionstrike": 100}

    @on
    def strikes_first(self, attacked: BeingAttacked) -> None:
        scene, attack = attacked.scene, attacked.attack
        owner, weapon = attack.target, melee_weapon(scene, attack.target)
        unable = scene[owner].conditions.keys() & {STUNNED, SURPRISED, UNCONSCIOUS}
        already_struck = memory.recall_all(scene[owner], "round", f"{self.name} ")
        if "charge" not in attack.words or unable or weapon.damage is None:
            return
        if attack.attacker in already_struck or len(already_struck) >= self.level:
            return
        memory.remember(scene, owner, "round", f"{self.name} {attack.attacker}")
        scene.begin_exchange("reactionstrike")
        if passes(scene, self, owner, "i"):
            with scene.dice.set_aside():
                make_attack(scene, Attack(owner, attack.attacker, weapon, granted=self.name))


@talent(
    "Drilled",
    "Keeps 1 Advantage a level that it would lose, while a Drilled ally fights the same foe."
    " Counts twice for the pools. Tests: Melee then.",
)
class Drilled(Talent, CountsTwiceForPools):
    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.family == "Melee" and _is_beside_a_drilled_ally(
            test.scene, test.who, test.against
        )

    @on
    def keeps_advantage(self, loss: LosingAdvantage) -> None:
        if _is_beside_a_drilled_ally(loss.scene, loss.owner):
            loss.keep(self, self.level)


def _is_beside_a_drilled_ally(scene: Scene, owner: str, against: str = "") -> bool:
    """Whether a Drilled ally is Engaged with one of the owner's foes, or with `against`."""
    foes = filter(None, (*scene[owner].engaged, against))
    beside = {ally for foe in foes for ally in scene[foe].engaged} - {owner}
    allies = (each for each in beside if not scene[each].is_enemy_of(scene[owner]))
    return any(has(scene, each, Drilled) for each in allies)


@talent(
    "Relentless", "Retreats with no lead in Advantage, and keeps 1 a level; from a pool it costs 1."
)
class Relentless(Talent):
    @on
    def leaves_cheaply(self, leaving: LeavingMelee) -> None:
        scene = leaving.scene
        held = scene[leaving.owner].advantage
        leaving.costs.append(1 if advantage.pooled(scene) else max(0, held - self.level))
