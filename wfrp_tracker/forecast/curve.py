"""How the party's chances fall as the number of one foe rises."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from wfrp_tracker.engine.encounter.copies import change_of_number, copies_of
from wfrp_tracker.forecast.pool import USUAL_FIGHTS, Forecast, workers
from wfrp_tracker.forecast.simulate import Job, Tally, ready_to_play, taking_part, unable_to_fight
from wfrp_tracker.games.registry import scene_of
from wfrp_tracker.model.encounter import Combatant, Encounter, kind_of
from wfrp_tracker.model.refusal import MAX_COMBATANTS, Refusal

# How many fights are played at a time: when a number is first tried, and after that.
_FIRST_BATCH, _LATER_BATCH = 30, 50
# Combatants times rounds in all the fights of a curve: about ten seconds' work for two cores.
_WORK = 55_000
_FEWEST_FIGHTS = 60
# Each number that is tried is this much above the last, or else one more.
_GROWTH = 1.15


class Point(NamedTuple):
    """How the fights went against one number of the foe."""

    copies: int
    tally: Tally


class Plot(NamedTuple):
    """A curve so far."""

    # By rising number.
    points: list[Point]
    # From 0 to 1.
    share_done: float


class Curve:
    """A forecast for each number of a foe. Iterate over it for the plot as it fills in."""

    def __init__(
        self, encounter: Encounter, foe: Combatant, forecast: Forecast, fights: int | None = None
    ) -> None:
        """`forecast` is that of the fight as it is. Each point gets `fights`, if that is given."""
        copies = copies_of(scene_of(encounter), foe)
        if foe.side != "foe" or not copies:
            raise Refusal(f"Only a foe who can still fight can be varied, and {foe.name} is none.")
        self.foe, self.now = copies[0], len(copies)
        if lacking := unable_to_fight(encounter).get(self.foe.handle):
            raise Refusal(f"{lacking} lacks the numbers to fight.")
        self.name, self.cancelled = kind_of(foe), False
        self._encounter, self._job, self._fights = encounter, forecast.job, fights
        varied = {each.handle for each in copies}
        others = [each for each in taking_part(self._job.encounter) if each.handle not in varied]
        self._others = len(others)
        self._least = int(not any(each.side == "foe" and not each.rider for each in others))
        self._most = MAX_COMBATANTS - len(encounter.combatants) + self.now
        self._tallies: dict[int, Tally] = {}

    def cancel(self) -> None:
        """Stop after the batches that are being played. Any thread may call this."""
        self.cancelled = True

    def __iter__(self) -> Iterator[Plot]:
        with workers(USUAL_FIGHTS) as pool:
            spells = pool.favourite_spells(self._job)
            while batch := self._next_batch():
                count, job = batch
                for more in pool.play(job, spells):
                    if self.cancelled:
                        return
                    self._tallies[count] = self._tallies.get(count, Tally()) + more
                points = self._points()
                wanted = self._fights_for_each(points)
                played = sum(min(wanted, point.tally.fights) for point in points)
                yield Plot(points, min(0.99, played / wanted / len(points)))
        yield Plot(self._points(), 1)

    def _points(self) -> list[Point]:
        """The points that matter: from the last two of the easy to the first that is deadly."""
        points = [Point(*each) for each in sorted(self._tallies.items())]
        dangers = [point.tally.danger for point in points]
        end = dangers.index("deadly") + 1 if "deadly" in dangers else len(points)
        easy = next((at for at, danger in enumerate(dangers) if danger != "easy"), end)
        return points[max(0, easy - 2) : end]

    def _next_batch(self) -> tuple[int, Job] | None:
        """The number that is to be played next and its fights, or None if the curve is whole."""
        points = self._points()
        if not points:
            return self._batch(self._least, _FIRST_BATCH)
        last = points[-1]
        if last.tally.danger != "deadly" and last.copies < self._most:
            above = min(self._most, max(last.copies + 1, round(last.copies * _GROWTH)))
            return self._batch(self.now if last.copies < self.now < above else above, _FIRST_BATCH)
        count, tally = min(points, key=lambda point: point.tally.fights)
        more = min(_LATER_BATCH, self._fights_for_each(points) - tally.fights)
        return self._batch(count, more) if more > 0 else None

    def _fights_for_each(self, points: list[Point]) -> int:
        work = sum((copies + self._others) * tally.mean_rounds for copies, tally in points)
        # In tens, so that it does not shift with every batch.
        affordable = int(_WORK / work) // 10 * 10
        return self._fights or max(_FEWEST_FIGHTS, min(USUAL_FIGHTS, affordable))

    def _batch(self, count: int, fights: int) -> tuple[int, Job]:
        played = self._tallies.get(count, Tally()).fights
        scene = self._job._replace(encounter=self._encounter).scene(Random(self._job.seed))
        if action := change_of_number(scene, self.foe, count, lambda *_: True):
            action.carry_out(scene)
        numbers = range(played, played + min(fights, self._fights or fights))
        return count, self._job._replace(encounter=ready_to_play(scene.encounter), fights=numbers)
