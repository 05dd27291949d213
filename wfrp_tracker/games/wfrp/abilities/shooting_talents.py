"""Talents for shots."""

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import on
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.kinds import Usable, Use
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.combat.combatant_state import begin_turn
from wfrp_tracker.engine.combat.hands import in_hand, take_in_hand
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.kinds import Talent
from wfrp_tracker.games.wfrp.rules import loading
from wfrp_tracker.games.wfrp.rules.data import RANGES
from wfrp_tracker.games.wfrp.rules.entries import talent
from wfrp_tracker.games.wfrp.rules.situation import size_label
from wfrp_tracker.model.profile import Weapon


@talent("Accurate Shot", "+1 ranged Damage a level.")
class AccurateShot(Talent):
    @on
    def modifies_damage(self, blow: Blow) -> None:
        if not blow.melee:
            blow.add(self, self.level)


@talent("Sure Shot", "Its shots ignore 1 AP a level.")
class SureShot(Talent):
    @on
    def modifies_damage(self, blow: Blow) -> None:
        if not blow.melee:
            blow.ignore_armour(self, self.level)


@talent("Deadeye Shot", "Calls the location of a shot at no penalty.", "Dead Eye Shot")
class DeadeyeShot(Talent):
    @on
    def modifies_tests(self, test: Test) -> None:
        if test.shooting:
            test.waive(self, "called shot")


@talent("Sharpshooter", "No penalty to shoot for a target's Size.")
class Sharpshooter(Talent):
    @on
    def modifies_tests(self, test: Test) -> None:
        if test.shooting and test.against:
            test.waive(self, size_label(test.scene, test.against))


@talent("Sniper", "No penalty at long range, and half at extreme. Tests: shots at those ranges.")
class Sniper(Talent):
    def lists(self, test: Test) -> bool:
        return test.shooting and not test.words.isdisjoint({"long", "extreme"})

    @on
    def modifies_tests(self, test: Test) -> None:
        test.waive(self, "long range")
        test.waive(self, "extreme range", most=-RANGES["extreme"] // 2)


@talent("Fast Shot", "Takes its turn at once, to fire a loaded weapon. Tests: that shot.")
class FastShot(Talent, Usable):
    rolls = False

    def lists(self, test: Test) -> bool:
        return test.shooting and bool(memory.recall(test.scene[test.who], "round", self.name))

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        now, shooter = scene.encounter, scene[owner]
        if not _loaded(scene, owner):
            return f"{shooter.name} has nothing loaded."
        if now.phase != "turn" or shooter.acted == now.round or now.active == owner:
            return f"{self.name} is for one whose turn is still to come."
        return ""

    def use(self, use: Use) -> None:
        memory.remember(use.scene, use.who, "round", self.name)
        take_in_hand(use.scene, use.who, _loaded(use.scene, use.who)[0])
        begin_turn(use.scene, use.who)


def _loaded(scene: Scene, owner: str) -> list[Weapon]:
    weapons = (*in_hand(scene, owner), *stats_of(scene, owner).weapons)
    return [w for w in weapons if w.ranged and w.name not in loading.unloaded(scene[owner])]
