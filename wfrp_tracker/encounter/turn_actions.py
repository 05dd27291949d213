"""The actions that move a fight along. After a mend they still lead to the same turn."""

from collections.abc import Iterable
from typing import Literal, Self

from wfrp_tracker.encounter import turns
from wfrp_tracker.model.encounter import Encounter
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text
from wfrp_tracker.rules.action import Action
from wfrp_tracker.rules.scene import Scene

_MOST_ROUNDS_TO_CATCH_UP = 20


class StartFight(Action, kind="start"):
    def carry_out(self, scene: Scene) -> None:
        turns.start(scene)


class EndFight(Action, kind="end"):
    def carry_out(self, scene: Scene) -> None:
        turns.end_fight(scene)


class NextTurn(Action, kind="next"):
    """Once played, it knows the `round`, whose turn it `ends`, and where it led."""

    round: int = 0
    ends: Text = ""
    to: Text = ""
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
        turns.must_be_under_way(scene)
        if not self.round:
            turns.next_turn(scene)
        elif self.round > scene.encounter.round + _MOST_ROUNDS_TO_CATCH_UP:
            raise Refusal(f"It belongs to round {self.round}.")
        while self.round and not self._is_reached(scene.encounter):
            active = scene.encounter.active
            if active and active != self.ends:
                scene.warn(active, "has a turn that goes by unused.")
            turns.next_turn(scene)

    def _is_reached(self, encounter: Encounter) -> bool:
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
    """Once played, it knows the `round`, and whether it went `beyond` it with no dice due."""

    round: int = 0
    beyond: bool = False

    def settled(self, before: Encounter, after: Encounter) -> Self:
        return (
            self if self.round else self.but(round=before.round, beyond=after.round > before.round)
        )

    def carry_out(self, scene: Scene) -> None:
        turns.must_be_under_way(scene)
        now = scene.encounter
        if not self.round or (now.round <= self.round and now.phase == "turn"):
            turns.pass_the_round(scene)
        if self.beyond and now.round <= self.round and scene.encounter.phase == "round_end":
            turns.finish_round(scene)


class ActNow(Action, kind="turn"):
    who: Text

    def parties(self) -> Iterable[str]:
        return (self.who,)

    def carry_out(self, scene: Scene) -> None:
        turns.act_now(scene, self.who)


class Wait(Action, kind="wait"):
    who: Text

    def carry_out(self, scene: Scene) -> None:
        if self.who != (scene.encounter.active or ""):
            raise Refusal(f"It is not {scene.encounter.name_of(self.who)}'s turn.")
        turns.wait(scene)
