"""Turns and rounds, and the actions that move a fight along.

Nobody acts twice in a round, and nobody loses a turn.
"""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Literal, Self

from wfrp_tracker.engine.abilities.triggers import FightEnded, RoundStarted, trigger_for_everyone
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.combatant_state import (
    begin_turn,
    end_effects,
    end_turn,
    expire_at_turn,
    mark_as_acted,
)
from wfrp_tracker.engine.encounter.order import bring_in_reinforcements, kept_in_order
from wfrp_tracker.engine.encounter.round_end import EndRound, sheet_of
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.events import Did, Flow, Turn
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text

_FIRST_IN = attrgetter("first_in")

_MOST_ROUNDS_TO_CATCH_UP = 20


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
    scene.rules.play.fight_started(scene)
    scene.emit(Flow("round began", 1))
    scene.rules.play.round_started(scene)
    trigger_for_everyone(scene, RoundStarted)
    bring_in_reinforcements(scene)
    _give_the_next_turn(scene)


def end_fight(scene: Scene) -> None:
    """End the fight, and clear from everyone whatever does not outlast it."""
    must_be_under_way(scene)
    scene.emit(Flow("fight ended", scene.encounter.round))
    trigger_for_everyone(scene, FightEnded)
    scene.rules.play.fight_ended(scene)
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
    """The handles yet to act this round, in order, whether or not they can. Mounts are left out."""
    everyone, waiting, now = encounter.combatants, encounter.waiting, encounter.round
    anyone_goes_first = now in map(_FIRST_IN, everyone.values())
    order = encounter.order
    for handle in (
        sorted(order, key=lambda handle: everyone[handle].first_in != now)
        if anyone_goes_first
        else order
    ):
        combatant = everyone[handle]
        if combatant.acted != now and not combatant.rider and handle not in waiting:
            yield handle
    yield from (handle for handle in waiting if everyone[handle].acted != now)


def up_next(scene: Scene) -> str | None:
    """Who takes the next turn of this round, if anyone."""
    for handle in still_to_act(scene.encounter):
        combatant = scene[handle]
        able = combatant.status == "in" and not scene.rules.play.loses_turn_to(combatant)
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
    return _give_the_next_turn(scene)


def pass_the_round(scene: Scene) -> None:
    """Let every turn that is left go by, and come to the round's end."""
    must_be_in_a_round(scene)
    for handle in list(still_to_act(scene.encounter)):
        expire_at_turn(scene, handle)
        mark_as_acted(scene, handle)
    _close_round(scene)


def act_now(scene: Scene, handle: str) -> None:
    """Give the turn to that combatant. Whoever was active gets their turn back afterwards."""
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
    """Put the active combatant's turn off until all the others have had theirs."""
    must_be_in_a_round(scene)
    active = scene.encounter.active
    if active is None or up_next(scene) is None:
        raise Refusal("Nobody is left to wait for this round.")
    others = (handle for handle in scene.encounter.waiting if handle != active)
    scene.change_encounter(waiting=(*others, active))
    scene.emit(Did(active, "wait"))
    _give_the_next_turn(scene)


def _give_the_next_turn(scene: Scene) -> bool:
    """Give the turn to the first who has not acted and can. False if there is nobody."""
    for handle in still_to_act(scene.encounter):
        combatant = scene[handle]
        if combatant.status == "in":
            if not (cause := scene.rules.play.loses_turn_to(combatant)):
                begin_turn(scene, handle)
                return True
            scene.emit(Turn(handle, skipped_for=cause))
        expire_at_turn(scene, handle)
        mark_as_acted(scene, handle)
    scene.change_encounter(active=None)
    return False


def _close_round(scene: Scene) -> None:
    """Stop at the round's-end sheet if any dice are due, and else finish the round."""
    scene.change_encounter(active=None)
    if sheet_of(scene).rows:
        scene.change_encounter(phase="round_end")
        scene.emit(Flow("dice due", scene.encounter.round))
    else:
        finish_round(scene)


def finish_round(scene: Scene) -> None:
    """Carry out the round's end, and begin the first turn of the next."""
    EndRound().carry_out(scene)
    scene.change_encounter(phase="turn", waiting=(), answers={})
    bring_in_reinforcements(scene)
    _give_the_next_turn(scene)


class StartFight(Action, kind="start"):
    def carry_out(self, scene: Scene) -> None:
        start(scene)


class EndFight(Action, kind="end"):
    def carry_out(self, scene: Scene) -> None:
        end_fight(scene)


class NextTurn(Action, kind="next"):
    """Ends the turn. It remembers where it first led, and after a mend leads there again."""

    # The round that it was first played in, or 0 until then.
    round: int = 0
    # The handle whose turn it ended.
    ends: Text = ""
    # The handle whose turn it began.
    to: Text = ""
    # Where it led: to a turn of the same round, the round's-end sheet, or the next round.
    reaches: Literal["turn", "sheet", "next round"] = "turn"

    def settled(self, before: Encounter, after: Encounter) -> Self:
        if self.round:
            return self
        reaches = "sheet" if after.phase == "round_end" else "turn"
        reaches = "next round" if after.round > before.round else reaches
        return self.but(
            round=before.round, ends=before.active or "", to=after.active or "", reaches=reaches
        )

    def carry_out(self, scene: Scene) -> None:
        must_be_under_way(scene)
        if not self.round:
            next_turn(scene)
        elif self.round > scene.encounter.round + _MOST_ROUNDS_TO_CATCH_UP:
            raise Refusal(f"It belongs to round {self.round}.")
        while self.round and not self._is_reached(scene.encounter):
            active = scene.encounter.active
            if active and active != self.ends:
                scene.warn(active, "has a turn that goes by unused.")
            next_turn(scene)

    def _is_reached(self, encounter: Encounter) -> bool:
        """Whether the fight has come as far as this step first took it."""
        round_led_to = self.round + (self.reaches == "next round")
        if encounter.round != round_led_to or encounter.phase == "round_end":
            return encounter.round >= round_led_to
        if self.reaches == "sheet" or (
            self.reaches == "turn" and encounter.active == self.ends != self.to
        ):
            return False
        following = encounter.combatants.get(self.to)
        return not following or encounter.active == self.to or following.acted == encounter.round


class PassRound(Action, kind="round"):
    """Skips to the round's end. After a mend it goes as far as it first did."""

    # The round that it was first played in, or 0 until then.
    round: int = 0
    # Whether it went on into the next round, as no dice were due.
    beyond: bool = False

    def settled(self, before: Encounter, after: Encounter) -> Self:
        return (
            self if self.round else self.but(round=before.round, beyond=after.round > before.round)
        )

    def carry_out(self, scene: Scene) -> None:
        must_be_under_way(scene)
        now = scene.encounter
        if not self.round or (now.round <= self.round and now.phase == "turn"):
            pass_the_round(scene)
        if self.beyond and now.round <= self.round and scene.encounter.phase == "round_end":
            finish_round(scene)


class ActNow(Action, kind="turn"):
    who: Text

    def parties(self) -> Iterable[str]:
        return (self.who,)

    def carry_out(self, scene: Scene) -> None:
        act_now(scene, self.who)


class Wait(Action, kind="wait"):
    who: Text

    def carry_out(self, scene: Scene) -> None:
        if self.who != (scene.encounter.active or ""):
            raise Refusal(f"It is not {scene.encounter.name_of(self.who)}'s turn.")
        wait(scene)
