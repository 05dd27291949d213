"""Advantage, by either of its two systems: each combatant's own, or a pool for each side.

The functions at the end work under both. A rule that differs between them asks `system(scene)`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, Question, Tag, ask
from wfrp_tracker.engine.abilities.stats import abilities_of, has, stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.engagement import head_count
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.data import PER_ADVANTAGE
from wfrp_tracker.model.events import Counted, Terms
from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal
from wfrp_tracker.model.text import pluralise

# The mark that holds the last round in which a combatant gained Advantage.
GAINED = "gained advantage in"
POOLS = ("allies", "foes")
# What a pool can buy at a fixed price. Extra effort costs 2 or more, as the spender chooses.
SPENDS = {"batter": 1, "trick": 1, "leave": 2, "action": 4}


class GainingAdvantage(Question):
    """Whether the owner may gain Advantage just now."""

    is_barred: bool = False


class LosingAdvantage(Question):
    """How much Advantage the owner keeps, when a setback would cost them all of it."""

    scene: Scene
    owner: str
    kept: int = 0
    # The name of the ability that keeps it.
    kept_by: str = ""

    def keep(self, ability: Ability, points: int) -> None:
        self.kept, self.kept_by = max((self.kept, self.kept_by), (points, ability.name))


class CountsTwiceForPools(Tag):
    """The owner counts as two fighters when the pools of Group Advantage shift."""


class AdvantageSystem(ABC):
    """One way to keep Advantage, in one scene."""

    # Whether winning an Opposed Test earns Advantage for the side that did not start it.
    rewards_defending: ClassVar[bool]
    # Whether a charge earns Advantage. If not, it gives a bonus to the attack instead.
    rewards_charging: ClassVar[bool]
    # Whether attacking a Stunned foe in melee earns Advantage before the roll.
    rewards_attacking_the_stunned: ClassVar[bool]
    # Whether attacking a Surprised foe earns Advantage even in an edition that gives none for it.
    always_rewards_surprise: ClassVar[bool]
    # What the `spend` verb can buy, each with its least cost.
    spends: ClassVar[Mapping[str, int]]

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    @abstractmethod
    def holder_name(self, handle: str) -> str:
        """Who holds the combatant's Advantage, for a message."""

    @abstractmethod
    def one_per_holder(self, handles: Sequence[str]) -> Iterable[str]:
        """The handles, with only one left of any who share their Advantage."""

    @abstractmethod
    def held_by(self, handle: str) -> int:
        """The Advantage that the combatant can draw on."""

    @abstractmethod
    def set_to(self, handle: str, value: int, cause: str) -> None:
        """Set the Advantage that the combatant can draw on, and log any change."""

    @abstractmethod
    def cap(self, handle: str) -> int:
        """The most that gains can bring the combatant's Advantage to."""

    @abstractmethod
    def pools(self) -> dict[str, int] | None:
        """Each side's pool, or None if there are no pools."""

    @abstractmethod
    def bonus_to_tests(self, handle: str) -> Terms:
        """What Advantage adds to the combatant's combat and Psychology Tests."""

    @abstractmethod
    def cost_to_leave_melee(self, handle: str, opponents: Sequence[str]) -> int | None:
        """The Advantage that walks away from those opponents, or None if no amount would."""

    @abstractmethod
    def suffer_a_setback(self, handle: str, cause: str) -> None:
        """Do to their Advantage what a lost Opposed Test, a Wound or a Condition does."""

    @abstractmethod
    def end_round(self) -> None:
        """Make the changes that come at the end of each round."""


class IndividualAdvantage(AdvantageSystem):
    """The Core Rulebook's system: each combatant has their own, and it adds to their Tests."""

    rewards_defending = True
    rewards_charging = True
    rewards_attacking_the_stunned = True
    always_rewards_surprise = False
    spends: ClassVar[Mapping[str, int]] = {}

    def holder_name(self, handle: str) -> str:
        return self.scene[handle].name

    def one_per_holder(self, handles: Sequence[str]) -> Iterable[str]:
        return handles

    def held_by(self, handle: str) -> int:
        return self.scene[handle].advantage

    def set_to(self, handle: str, value: int, cause: str) -> None:
        if (before := self.held_by(handle)) != value:
            self.scene.change(handle, advantage=value)
            self.scene.emit(Counted(handle, "Advantage", before, value, cause))

    def cap(self, handle: str) -> int:
        """The `cap` option: a number, the Initiative Bonus, or none."""
        cap = self.scene.option("cap")
        if cap == "ib" and (bonus := stats_of(self.scene, handle).bonus("i")) is not None:
            return bonus
        return int(cap) if cap.isdecimal() else MAX_NUMBER

    def pools(self) -> None:
        return None

    def bonus_to_tests(self, handle: str) -> Terms:
        held = self.held_by(handle)
        return (("Advantage", PER_ADVANTAGE * held),) if held else ()

    def cost_to_leave_melee(self, handle: str, opponents: Sequence[str]) -> int | None:
        """All that they hold, if that is more than each opponent does."""
        held = self.held_by(handle)
        return held if all(held > self.held_by(other) for other in opponents) else None

    def suffer_a_setback(self, handle: str, cause: str) -> None:
        """Lose all Advantage, but for any that an ability keeps."""
        if not (held := self.held_by(handle)):
            return
        loss = ask(LosingAdvantage(self.scene, handle), abilities_of(self.scene, handle))
        self.set_to(
            handle, min(loss.kept, held), f"{cause}, {loss.kept_by}" if loss.kept else cause
        )

    def end_round(self) -> None:
        """With the `decay` option, take 1 from each who is outnumbered or has gained none."""
        scene = self.scene
        if scene.option("decay") != "on":
            return
        for handle in scene.fighting():
            if held := self.held_by(handle):
                against_them, with_them = head_count(scene, handle)
                if against_them > with_them:
                    self.set_to(handle, held - 1, "outnumbered")
                elif scene[handle].marks.get(GAINED) != scene.encounter.round:
                    self.set_to(handle, held - 1, "none gained")


class GroupAdvantage(AdvantageSystem):
    """The system of Up in Arms: each side has a pool, to be spent and not added to Tests."""

    rewards_defending = False
    rewards_charging = False
    rewards_attacking_the_stunned = False
    always_rewards_surprise = True
    spends: ClassVar[Mapping[str, int]] = SPENDS | {"effort": 2}

    def holder_name(self, handle: str) -> str:
        return f"{self.scene[handle].name}'s side"

    def one_per_holder(self, handles: Sequence[str]) -> Iterable[str]:
        return {self._pool_of(handle): handle for handle in handles}.values()

    def held_by(self, handle: str) -> int:
        return self.pools()[self._pool_of(handle)]

    def set_to(self, handle: str, value: int, cause: str) -> None:
        self._set_pool(self._pool_of(handle), value, cause)

    def cap(self, handle: str) -> int:
        return MAX_NUMBER

    def pools(self) -> dict[str, int]:
        return {pool: self.scene.encounter.pools.get(pool, 0) for pool in POOLS}

    def bonus_to_tests(self, handle: str) -> Terms:
        return ()

    def cost_to_leave_melee(self, handle: str, opponents: Sequence[str]) -> int:
        return SPENDS["leave"]

    def suffer_a_setback(self, handle: str, cause: str) -> None:
        """Do nothing: one combatant's setback never touches a pool."""

    def end_round(self) -> None:
        """Give 1 to the side with more fighters standing, and take 1 from the other."""
        scene, pools = self.scene, self.pools()
        fighters = dict.fromkeys(POOLS, 0)
        for handle in scene.fighting():
            # The players see the pools, so counting a secret combatant would give it away.
            if UNCONSCIOUS not in scene[handle].conditions and not scene[handle].secret:
                counts_as = 2 if has(scene, handle, CountsTwiceForPools) else 1
                fighters[self._pool_of(handle)] += counts_as
        fewer, more = sorted(POOLS, key=fighters.__getitem__)
        if fighters[more] > fighters[fewer]:
            cause = f"{pluralise(fighters[more], 'fighter')} against {fighters[fewer]}"
            self._set_pool(more, pools[more] + 1, cause)
            self._set_pool(fewer, max(0, pools[fewer] - 1), "outnumbered")
        elif fighters[more]:
            scene.advise(
                "", "The sides are level: if one is better placed, it gains 1 (“adv WHO”)."
            )

    def _pool_of(self, handle: str) -> str:
        return "foes" if self.scene[handle].side == "foe" else "allies"

    def _set_pool(self, pool: str, value: int, cause: str) -> None:
        if (before := self.pools()[pool]) != value:
            self.scene.change_encounter(pools={**self.scene.encounter.pools, pool: value})
            self.scene.emit(Counted("", f"{pool.title()}' Advantage", before, value, cause))


def pooled(scene: Scene) -> bool:
    """Whether Group Advantage is in use: for the abilities that Up in Arms rewrites."""
    return scene.encounter.options.get("advantage") == "group"


def system(scene: Scene) -> AdvantageSystem:
    """The system that the encounter's `advantage` option chooses."""
    return GroupAdvantage(scene) if pooled(scene) else IndividualAdvantage(scene)


def held_by(scene: Scene, handle: str) -> int:
    """The Advantage that the combatant can draw on: their own, or their side's."""
    return system(scene).held_by(handle)


def set_to(scene: Scene, handle: str, value: int, cause: str) -> None:
    """Set their Advantage, or their side's, whatever the cap."""
    system(scene).set_to(handle, value, cause)


def gain(scene: Scene, handle: str, cause: str, amount: int = 1) -> None:
    """Add Advantage, as far as the cap. A stance can bar any but the GM's, which has no `cause`."""
    if cause and ask(GainingAdvantage(), abilities_of(scene, handle)).is_barred:
        return
    rules = system(scene)
    before = rules.held_by(handle)
    rules.set_to(handle, max(before, min(before + amount, rules.cap(handle))), cause)
    if scene.option("decay") == "on":
        scene.mark(handle, GAINED, scene.encounter.round)


def lose_all(scene: Scene, handle: str, cause: str) -> None:
    """Lose a combatant's own Advantage, to a lost Test, a Wound or a Condition.

    An ability such as Drilled may keep some of it, and a side's pool is safe.
    """
    system(scene).suffer_a_setback(handle, cause)


def why_not_pay(scene: Scene, handle: str, cost: int, what: str) -> str:
    """The reason that they cannot afford something, or an empty string if they can."""
    if (held := held_by(scene, handle)) >= cost:
        return ""
    holder = system(scene).holder_name(handle)
    return f"{what[0].upper()}{what[1:]} costs {cost} Advantage, and {holder} has {held}."


def spend(scene: Scene, handle: str, cost: int, cause: str) -> None:
    """Pay Advantage for something, or refuse if there is too little."""
    if why := why_not_pay(scene, handle, cost, cause):
        raise Refusal(why)
    set_to(scene, handle, held_by(scene, handle) - cost, cause)


class ChangeAdvantage(ForEach, kind="wfrp.adv"):
    """The GM gives or takes Advantage. Several of one side change their pool only once."""

    # 0 clears it.
    by: int = 1

    def carry_out(self, scene: Scene) -> None:
        for handle in system(scene).one_per_holder(self.who):
            before = held_by(scene, handle)
            if self.by > 0:
                gain(scene, handle, "", self.by)
            else:
                set_to(scene, handle, max(0, before + self.by) if self.by else 0, "")
            if held_by(scene, handle) == before:
                scene.advise(handle, f"stays at Advantage {before}.")
