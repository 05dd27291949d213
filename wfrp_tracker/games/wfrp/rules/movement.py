"""The Move: how far one may go in a turn, and going there on foot, in the saddle or in a charge."""

from collections.abc import Iterable

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Question, Tag, ask, tagged
from wfrp_tracker.engine.abilities.stats import abilities_of, stats_of
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat import places
from wfrp_tracker.engine.combat.combatant_state import turn_in_a_mob
from wfrp_tracker.engine.combat.d100 import DIFFICULTIES, Attempt, difficulty_modifier
from wfrp_tracker.engine.combat.engagement import leave_any_melee_behind
from wfrp_tracker.engine.combat.places import FROM_THE_FOES, Heading
from wfrp_tracker.engine.rulebook import ENTANGLED, PRONE, STUNNED, SURPRISED, UNCONSCIOUS
from wfrp_tracker.engine.scene import DiceDue, Scene
from wfrp_tracker.games.wfrp.rules import free_attacks, loading, psychology
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN
from wfrp_tracker.games.wfrp.rules.skill_tests import make_test
from wfrp_tracker.games.wfrp.rules.weapons import longest_shot
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.refusal import MAX_PLACE
from wfrp_tracker.model.text import squash

# What the Test to sprint is about.
SPRINT = "sprint"
# The yards within which two are close enough to fight.
REACH = 2
_YARDS_MOVED = "yards moved"
_UNABLE_TO_MOVE = frozenset({ENTANGLED, SURPRISED, UNCONSCIOUS})


# How far


class Paces(Question):
    """What a combatant's abilities make of their Run."""

    is_fleeing: bool
    # What is added to Movement, and what the Run is then multiplied by.
    more_movement: int = 0
    factor: float = 1
    # The yards that they fly in a Move, if they can.
    fly: int = 0


class NeverRetreats(Tag):
    """The owner may not leave a melee, or go further from the foe."""


def _pair(scene: Scene, handle: str) -> tuple[Combatant, Combatant]:
    """Who steers and whose legs go: a rider and their mount, or else the same combatant twice."""
    rider = scene[scene[handle].rider or handle]
    return rider, scene[rider.mount or rider.handle]


def movement_of(scene: Scene, handle: str) -> int | None:
    """A combatant's Movement, which for a rider is the mount's. None if it is not known."""
    return stats_of(scene, _pair(scene, handle)[1].handle).movement


def paces(scene: Scene, handle: str) -> dict[str, int]:
    """The yards that a combatant, or their mount, goes at each pace. Empty if M is not known."""
    if (movement := movement_of(scene, handle)) is None:
        return {}
    abilities = abilities_of(scene, _pair(scene, handle)[1].handle)
    usual, fleeing = (ask(Paces(is_fleeing), abilities) for is_fleeing in (False, True))
    run, flee = (int(4 * (movement + p.more_movement) * p.factor) for p in (usual, fleeing))
    yards = {"walk": 2 * movement, "run": run}
    if flee > run:
        yards["flee"] = flee
    if usual.fly:
        yards["fly"] = usual.fly
    return yards


def full_move(scene: Scene, handle: str, *, fleeing: bool = False) -> int | None:
    """The yards of a whole Move, as things stand. None if Movement is not known."""
    rider, legs = _pair(scene, handle)
    if rider.grapples or not _UNABLE_TO_MOVE.isdisjoint((*rider.conditions, *legs.conditions)):
        return 0
    if not (yards := paces(scene, handle)):
        return None
    if PRONE in legs.conditions:
        return yards["walk"] // 4  # A crawl is half of Movement.
    if not (fleeing or BROKEN in rider.conditions):
        yards.pop("flee", None)
    return max(yards.values()) // (2 if STUNNED in legs.conditions else 1)


def has_moved(scene: Scene, handle: str) -> bool:
    """Whether any of this round's Move has been used."""
    return _yards_moved(scene, handle) > 0


def _yards_moved(scene: Scene, handle: str) -> int:
    return memory.recall(_pair(scene, handle)[0], "round", _YARDS_MOVED)


def move_left(scene: Scene, handle: str, *, fleeing: bool = False) -> int | None:
    """The yards that are left of this round's Move, which may be split round the Action."""
    whole = full_move(scene, handle, fleeing=fleeing)
    return None if whole is None else max(0, whole - _yards_moved(scene, handle))


def use_up_the_move(scene: Scene, handle: str, yards: int = MAX_PLACE) -> None:
    """Count yards against this round's Move; or all of it, as standing up does."""
    if scene[handle].place is not None and scene.encounter.under_way:
        rider = _pair(scene, handle)[0].handle
        memory.remember(scene, rider, "round", _YARDS_MOVED, _yards_moved(scene, handle) + yards)


def give_back_the_move(scene: Scene, handle: str) -> None:
    """Let the combatant have a whole Move again in this round."""
    memory.remember(scene, _pair(scene, handle)[0].handle, "round", _YARDS_MOVED, 0)


def can_get_to(scene: Scene, handle: str, target: str) -> bool:
    """Whether the target is within what is left of the Move. If that is not known, they are."""
    gap = places.gap(scene[handle], scene[target])
    # One who has been driven back is still in the melee.
    if gap is None or gap <= REACH or target in scene[handle].engaged:
        return True
    left = move_left(scene, handle)
    return left is None or gap <= left


def would_be_a_charge(scene: Scene, handle: str, target: str) -> bool:
    """Whether the target is at least M yards off and within the Move, for one who may charge."""
    gap = places.gap(scene[handle], scene[target])
    if not gap or STUNNED in scene[handle].conditions:
        return False
    movement, left = movement_of(scene, handle), move_left(scene, handle)
    return movement is not None and left is not None and movement <= gap <= left


# Going


def travel(
    scene: Scene, handle: str, heading: Heading, how: str = "moves", *, further: int = 0
) -> None:
    """Go as far as the Move allows and that much `further`, or as far as the heading says."""
    start, legs = places.place_of(scene[handle]), _pair(scene, handle)[1].handle
    left = move_left(scene, handle, fleeing=how == "flees")
    if heading.length is None:
        left = scene.need(legs, left, "m", "Movement")
    allowed = (left or 0) + further
    place = places.destination(scene, handle, heading, allowed)
    if place == start:
        why = "is there already" if allowed or heading.length else "has no Move left in this round"
        scene.warn(handle, f"{why}, and stays put.")
    elif dares_to_go(scene, handle, place):
        if left is not None and abs(place - start) > allowed:
            scene.warn(handle, f"goes further than the {allowed} yd that are left of the Move.")
        if heading.away:
            for ability in tagged(abilities_of(scene, handle), NeverRetreats):
                scene.warn(handle, f"backs away although {ability.name}.")
        _arrive(scene, handle, place, how)


def close_in(scene: Scene, handle: str, target: str, *, charging: bool = False) -> None:
    """Take one who attacks in melee to their target's place, if both have places."""
    place = scene[target].place
    if place is None or not places.gap(scene[handle], scene[target]):
        return
    if not can_get_to(scene, handle, target):
        left = move_left(scene, handle)
        scene.warn(handle, f"goes further than the {left} yd that are left of the Move.")
    _arrive(scene, handle, place, "charges" if charging else "moves")


def dares_to_go(scene: Scene, handle: str, place: int | None) -> bool:
    """Whether the combatant may go to a place. Going nearer to what they fear takes Cool."""
    rider = _pair(scene, handle)[0]
    for fear in rider.fears:
        source = scene.everyone.get(fear.source)
        is_nearer = source and source.status == "in" and _is_nearer(source, rider.place, place)
        if is_nearer and not psychology.dares_to_approach(scene, rider.handle, fear.source):
            return False
    return True


def is_held_back_from(scene: Scene, handle: str, target: str) -> bool:
    """Whether a failed Test against Fear keeps the combatant from going to the target's place."""
    rider = _pair(scene, handle)[0]
    sources = (scene[fear.source] for fear in rider.fears if fear.source in scene.everyone)
    return any(
        psychology.has_balked_at(rider, source.handle)
        and _is_nearer(source, rider.place, scene[target].place)
        for source in sources
    )


def _is_nearer(other: Combatant, start: int | None, end: int | None) -> bool:
    """Whether a move from one place to another ends nearer to that other combatant."""
    if other.place is None or start is None or end is None:
        return False
    return abs(end - other.place) < abs(start - other.place)


def _arrive(scene: Scene, handle: str, place: int, how: str) -> None:
    """End a move at a place: leave any melee behind, and dismay those who fear the mover."""
    start = places.place_of(scene[handle])
    use_up_the_move(scene, handle, abs(place - start))
    places.go_to(scene, handle, place, how)
    movers = dict.fromkeys(each.handle for each in _pair(scene, handle))
    for mover in movers:
        leave_any_melee_behind(scene, mover, REACH)
    for mover in movers:
        for other in scene.fighting():
            if scene[other].fears and _is_nearer(scene[other], start, place):
                psychology.is_approached_by(scene, other, mover)
    if scene.preview.due:  # All their dice are asked for at once, before anything else is rolled.
        raise DiceDue
    if BROKEN in scene[handle].conditions and is_clear_away(scene, handle):
        line = f"out {scene.encounter.word_for(handle)}"
        scene.offer(handle, "is out of every foe's reach and range, and may be gone", line)


def is_clear_away(scene: Scene, handle: str) -> bool:
    """Whether no enemy could charge the combatant, or shoot at them."""
    foes = places.foes_by_distance(scene, handle)
    for foe in foes:
        ranges = (longest_shot(weapon) or 0 for weapon in stats_of(scene, foe.handle).weapons)
        reach = max([full_move(scene, foe.handle) or 0, REACH, *ranges])
        if (places.gap(scene[handle], foe) or 0) <= reach:
            return False
    return bool(foes) and scene[handle].place is not None


class Move(ForEach, kind="wfrp.move"):
    """Use the Move, which takes no Test and leaves the Action."""

    heading: Heading

    def parties(self) -> Iterable[str]:
        return filter(None, (*self.who, self.heading.who))

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if scene[handle].rider not in self.who:
            how = "crawls" if PRONE in scene[handle].conditions else "moves"
            travel(scene, handle, self.heading, how)


class Sprint(ForEach, kind="wfrp.sprint"):
    """Test Athletics, Average unless said, to run as far again and a yard more for each SL."""

    modifiers: Terms = ()
    # In a fight with places. With none, only the Broken go anywhere: away from the foes.
    heading: Heading | None = None

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        with turn_in_a_mob(scene, handle, self.who):
            self._sprint(scene, handle)

    def _sprint(self, scene: Scene, handle: str) -> None:
        runner, heading = scene[handle], self.heading
        is_broken, yards = BROKEN in runner.conditions, paces(scene, handle)
        run = scene.need(runner.mount or handle, yards.get("run"), "m", "Movement")
        if is_broken and runner.place is not None:
            run, heading = yards.get("flee", run), heading or FROM_THE_FOES
        if heading and not dares_to_go(
            scene, handle, places.destination(scene, handle, heading, 1)
        ):
            return
        loading.interrupt(scene, handle)
        modifiers = self.modifiers
        difficulties = {squash(name) for name in DIFFICULTIES}
        if not any(squash(label) in difficulties for label, _ in modifiers):
            modifiers = difficulty_modifier("average") + modifiers
        result = make_test(scene, Attempt(handle, "Athletics", modifiers), SPRINT)
        further = max(0, run + result.sl)
        if heading:
            if (
                STUNNED in runner.conditions
                or PRONE in runner.conditions
                or not full_move(scene, handle)
            ):
                scene.warn(handle, "sprints although they are in no state to.")
            free_attacks.spend_the_action(scene, handle)
            travel(scene, handle, heading, "sprints", further=further)
            return
        scene.emit(Did(handle, SPRINT, further, str(run)))
        if runner.place is not None:
            scene.advise(handle, "stays at their place. To say where they go: fix to WHERE")
