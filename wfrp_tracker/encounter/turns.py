"""Turns and rounds. Nobody acts twice in a round, and nobody loses a turn."""

from collections.abc import Iterator
from operator import attrgetter

from wfrp_tracker.encounter.order import kept_in_order
from wfrp_tracker.encounter.reinforcements import bring_in
from wfrp_tracker.encounter.sheet import EndRound, sheet_of
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import Did, Flow, Turn
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.rules.abilities.hooks import all_act_at
from wfrp_tracker.rules.changes import begin_turn, end_effects, end_turn, mark_as_acted, turn_comes
from wfrp_tracker.rules.registry import play_of
from wfrp_tracker.rules.scene import Scene

_FIRST_IN = attrgetter("first_in")


def must_be_under_way(scene: Scene) -> None:
    if not scene.encounter.under_way:
        state = "has not started" if scene.encounter.phase == "setup" else "is over"
        raise Refusal(f"The fight {state}: type start.", first="start")


def must_be_in_a_round(scene: Scene) -> None:
    must_be_under_way(scene)
    if scene.encounter.phase == "round_end":
        raise Refusal("The round is already at its end: next finishes it.", offer="next")


def start(scene: Scene) -> None:
    if scene.encounter.under_way:
        raise Refusal("The fight is already under way.")
    if not scene.everyone:
        raise Refusal("Nobody is here yet: add someone first.", first="add ")
    scene.emit(Flow("fight began", 1))
    with kept_in_order(scene):
        scene.change_encounter(phase="turn", round=1)
    play_of(scene).fight_started(scene)
    scene.emit(Flow("round began", 1))
    play_of(scene).round_started(scene)
    all_act_at(scene, "round_started")
    bring_in(scene)
    _first_turn(scene)


def end_fight(scene: Scene) -> None:
    must_be_under_way(scene)
    scene.emit(Flow("fight ended", scene.encounter.round))
    all_act_at(scene, "fight_ended")
    play_of(scene).fight_ended(scene)
    end_effects(scene, lambda effect: not effect.outlives_the_fight)
    fresh: dict[str, object] = {
        "acted": 0,
        "began": 0,
        "first_in": 0,
        "arrived": 0,
        "initiative_die": None,
        "engaged": {},
        "grapples": (),
    }
    for handle in scene.encounter.order:
        lasting = {
            "weapons_lost": scene[handle].weapons_destroyed,
            "unnamed": (*scene[handle].unnamed_criticals,),
        }
        scene.change(handle, last_target="", **lasting, **fresh)
    scene.change_encounter(phase="over", active=None, waiting=(), answers={})


def still_to_act(encounter: Encounter) -> Iterator[str]:
    """In the order in which their turns will come, whether or not they can take them.

    A mount has none of its own.
    """
    everyone, waiting, now = encounter.combatants, encounter.waiting, encounter.round
    goes_first = now in map(_FIRST_IN, everyone.values())
    order = encounter.order
    for handle in sorted(order, key=lambda h: everyone[h].first_in != now) if goes_first else order:
        each = everyone[handle]
        if each.acted != now and not each.rider and handle not in waiting:
            yield handle
    yield from (handle for handle in waiting if everyone[handle].acted != now)


def up_next(scene: Scene) -> str | None:
    """Who takes the next turn of this round, if anyone."""
    for handle in still_to_act(scene.encounter):
        each = scene[handle]
        able = each.status == "in" and not play_of(scene).loses_turn_to(each)
        if able and handle != scene.encounter.active:
            return handle
    return None


def next_turn(scene: Scene) -> None:
    must_be_under_way(scene)
    if scene.encounter.phase == "round_end":
        finish_round(scene)
    elif not pass_the_turn(scene):
        _close_round(scene)


def pass_the_turn(scene: Scene) -> bool:
    """End the active combatant's turn. False if nobody is left to take one this round."""
    if active := scene.encounter.active:
        end_turn(scene, active)
    return _first_turn(scene)


def pass_the_round(scene: Scene) -> None:
    must_be_in_a_round(scene)
    for handle in list(still_to_act(scene.encounter)):
        turn_comes(scene, handle)
        mark_as_acted(scene, handle)
    _close_round(scene)


def act_now(scene: Scene, handle: str) -> None:
    """Whoever was active gets their turn back afterwards."""
    must_be_in_a_round(scene)
    combatant = scene[handle]
    if handle == scene.encounter.active:
        raise Refusal(f"It is already {combatant.name}'s turn.")
    if combatant.status != "in":
        raise Refusal(
            f"{combatant.name} has left the fight.",
            first=f"back {scene.encounter.word_for(handle)}",
        )
    if combatant.rider:
        raise Refusal(f"{combatant.name} acts in {scene[combatant.rider].name}'s turn.")
    held_back = combatant.arrived == scene.encounter.round != combatant.began
    if combatant.acted == scene.encounter.round and not held_back:
        raise Refusal(f"{combatant.name} has already had a turn this round.")
    scene.change(handle, acted=0)
    begin_turn(scene, handle)


def wait(scene: Scene) -> None:
    must_be_in_a_round(scene)
    active = scene.encounter.active
    if active is None or up_next(scene) is None:
        raise Refusal("Nobody is left to wait for this round.")
    others = (handle for handle in scene.encounter.waiting if handle != active)
    scene.change_encounter(waiting=(*others, active))
    scene.emit(Did(active, "wait"))
    _first_turn(scene)


def _first_turn(scene: Scene) -> bool:
    """Give the turn to the first who has not acted and can."""
    for handle in still_to_act(scene.encounter):
        combatant = scene[handle]
        if combatant.status == "in":
            if not (cause := play_of(scene).loses_turn_to(combatant)):
                begin_turn(scene, handle)
                return True
            scene.emit(Turn(handle, skipped_for=cause))
        turn_comes(scene, handle)
        mark_as_acted(scene, handle)
    scene.change_encounter(active=None)
    return False


def _close_round(scene: Scene) -> None:
    scene.change_encounter(active=None)
    if sheet_of(scene).rows:
        scene.change_encounter(phase="round_end")
        scene.emit(Flow("dice due", scene.encounter.round))
    else:
        finish_round(scene)


def finish_round(scene: Scene) -> None:
    EndRound().carry_out(scene)
    scene.change_encounter(phase="turn", waiting=(), answers={})
    bring_in(scene)
    _first_turn(scene)
