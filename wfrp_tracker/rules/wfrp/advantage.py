"""Advantage: each combatant's own, or a pool for each side."""

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Counted
from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal
from wfrp_tracker.model.text import counted
from wfrp_tracker.rules.abilities.hooks import abilities_of
from wfrp_tracker.rules.abilities.numbers import numbers_of
from wfrp_tracker.rules.action import ForEach
from wfrp_tracker.rules.engagement import odds
from wfrp_tracker.rules.rulebook import UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene

GAINED = "gained advantage in"
POOLS = ("allies", "foes")
SPENDS = {"batter": 1, "trick": 1, "leave": 2, "action": 4}


class ChangeAdvantage(ForEach, kind="wfrp.adv"):
    """The GM's award. `by` 0 clears it."""

    by: int = 1

    def carry_out(self, scene: Scene) -> None:
        # Several of one side still change their pool once.
        by_pool = {pool_of(scene[handle]): handle for handle in self.who}
        for handle in by_pool.values() if pooled(scene) else self.who:
            before = held_by(scene, handle)
            if self.by > 0:
                gain(scene, handle, "", self.by)
            else:
                set_to(scene, handle, max(0, before + self.by) if self.by else 0, "")
            if held_by(scene, handle) == before:
                scene.advise(handle, f"stays at Advantage {before}.")


def pooled(scene: Scene) -> bool:
    return scene.encounter.options.get("advantage") == "group"


def pool_of(combatant: Combatant) -> str:
    return "foes" if combatant.side == "foe" else "allies"


def held_by(scene: Scene, handle: str) -> int:
    if pooled(scene):
        return scene.encounter.pools.get(pool_of(scene[handle]), 0)
    return scene[handle].advantage


def gain(scene: Scene, handle: str, cause: str, amount: int = 1) -> None:
    for each in abilities_of(scene, handle) if cause and scene[handle].marks else ():
        if each.bars_advantage():
            return
    cap, before = _cap(scene, handle), held_by(scene, handle)
    set_to(scene, handle, max(before, min(before + amount, cap)), cause)
    if scene.option("decay") == "on":
        scene.mark(handle, GAINED, scene.encounter.round)


def lose_all(scene: Scene, handle: str, cause: str) -> None:
    """For a lost Test, a Wound or a Condition, none of which touches a pool."""
    if scene[handle].advantage and not pooled(scene):
        kept, by = 0, ""
        for each in abilities_of(scene, handle):
            kept, by = max((kept, by), (each.advantage_kept(scene, handle), each.name))
        set_to(
            scene, handle, min(kept, scene[handle].advantage), f"{cause}, {by}" if kept else cause
        )


def spend(scene: Scene, handle: str, cost: int, cause: str) -> None:
    if why := why_not_pay(scene, handle, cost, cause):
        raise Refusal(why)
    set_to(scene, handle, held_by(scene, handle) - cost, cause)


def set_to(scene: Scene, handle: str, value: int, cause: str) -> None:
    if pooled(scene):
        _set_pool(scene, pool_of(scene[handle]), value, cause)
    elif (before := scene[handle].advantage) != value:
        scene.change(handle, advantage=value)
        scene.emit(Counted(handle, "Advantage", before, value, cause))


def why_not_pay(scene: Scene, handle: str, cost: int, what: str) -> str:
    if (held := held_by(scene, handle)) >= cost:
        return ""
    owner = f"{scene[handle].name}'s side" if pooled(scene) else scene[handle].name
    return f"{what[0].upper()}{what[1:]} costs {cost} Advantage, and {owner} has {held}."


def at_round_end(scene: Scene) -> None:
    if pooled(scene):
        _shift_pools(scene)
    elif scene.option("decay") == "on":
        for handle in scene.fighting():
            if scene[handle].advantage and (cause := _decays(scene, handle)):
                set_to(scene, handle, scene[handle].advantage - 1, cause)


def _decays(scene: Scene, handle: str) -> str:
    many, few = odds(scene, handle)
    if many > few:
        return "outnumbered"
    return "" if scene[handle].marks.get(GAINED) == scene.encounter.round else "none gained"


def _shift_pools(scene: Scene) -> None:
    standing = [scene[h] for h in scene.fighting() if UNCONSCIOUS not in scene[h].conditions]
    heads = dict.fromkeys(POOLS, 0)
    for each in standing:
        if each.secret:  # The players see the pools, so counting it would give it away.
            continue
        heads[pool_of(each)] += 1 + sum(a.more_heads() for a in abilities_of(scene, each.handle))
    fewer, more = sorted(POOLS, key=heads.__getitem__)
    if heads[more] > heads[fewer]:
        cause = f"{counted(heads[more], 'fighter')} against {heads[fewer]}"
        pools = scene.encounter.pools
        _set_pool(scene, more, pools.get(more, 0) + 1, cause)
        _set_pool(scene, fewer, max(0, pools.get(fewer, 0) - 1), "outnumbered")
    elif heads[more]:
        scene.advise("", "The sides are level: if one is better placed, it gains 1 (“adv WHO”).")


def _set_pool(scene: Scene, pool: str, value: int, cause: str) -> None:
    before = scene.encounter.pools.get(pool, 0)
    if before != value:
        scene.change_encounter(pools={**scene.encounter.pools, pool: value})
        scene.emit(Counted("", f"{pool.title()}' Advantage", before, value, cause))


def _cap(scene: Scene, handle: str) -> int:
    if (cap := scene.option("cap")) == "none" or pooled(scene):
        return MAX_NUMBER
    if cap == "ib" and (bonus := numbers_of(scene, handle).bonus("i")) is not None:
        return bonus
    return int(cap) if cap.isdecimal() else MAX_NUMBER
