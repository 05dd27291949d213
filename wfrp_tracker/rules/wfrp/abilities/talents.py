"""Talents."""

from wfrp_tracker.rules.abilities.ability import Ability, Blow
from wfrp_tracker.rules.wfrp.abilities.entries import talent
from wfrp_tracker.rules.wfrp.condition_table import BLEEDING


class Talent(Ability):
    rated = True


@talent("Strike Mighty Blow", "+1 melee Damage a level.")
class StrikeMightyBlow(Talent):
    def dealing_damage(self, blow: Blow) -> None:
        if blow.melee:
            blow.add(self, self.level)


@talent("Accurate Shot", "+1 ranged Damage a level.")
class AccurateShot(Talent):
    def dealing_damage(self, blow: Blow) -> None:
        if not blow.melee:
            blow.add(self, self.level)


@talent("Robust", "Damage and Ablaze cost 1 Wound fewer a level, but still 1 at least.")
class Robust(Talent):
    def taking_damage(self, blow: Blow) -> None:
        blow.soak(self, self.level)


@talent("Combat Reflexes", "+10 Initiative a level, for the order.")
class CombatReflexes(Talent):
    def initiative(self) -> int:
        return 10 * self.level


@talent("Implacable", "Ignores 1 Bleeding a level.")
class Implacable(Talent):
    def stacks_ignored(self, condition: str) -> int:
        return self.level if condition == BLEEDING else 0


@talent("Luck", "Fortune refills to Fate, and 1 more a level.")
class Luck(Talent):
    def refill(self, point: str) -> int:
        return self.level if point == "fortune" else 0


@talent("Strong-minded", "Resolve refills to Resilience, and 1 more a level.")
class StrongMinded(Talent):
    def refill(self, point: str) -> int:
        return self.level if point == "resolve" else 0
