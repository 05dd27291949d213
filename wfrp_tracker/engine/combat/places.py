"""The line on which a fight may be laid out: who stands where, and going from place to place.

A place is a number of yards, or metres, along the line. It is optional: with nobody placed, every
distance is None and no rule changes. This module knows the line; each game knows its paces.
"""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.model.encounter import Combatant, Encounter, Place
from wfrp_tracker.model.events import Moved
from wfrp_tracker.model.refusal import MAX_PLACE, MAX_SPOTS, Refusal
from wfrp_tracker.model.text import Text, in_quotes, number_or_dash, squash
from wfrp_tracker.model.value import Value


class Heading(Value):
    """Where a move is bound: to or from a combatant, a spot or a place. With none, the foes."""

    # The handle of a combatant.
    who: Text = ""
    spot: Text = ""
    place: Place | None = None
    away: bool = False
    # How far the GM says that they go, in place of what their pace allows.
    length: Annotated[int, Field(ge=0)] | None = None


FROM_THE_FOES = Heading(away=True)


def is_laid_out(encounter: Encounter) -> bool:
    """Whether anyone in the encounter has a place."""
    return any(each.place is not None for each in encounter.combatants.values())


def gap(one: Combatant, other: Combatant) -> int | None:
    """The distance between two combatants, or None if either has no place."""
    if one.place is None or other.place is None:
        return None
    return abs(one.place - other.place)


def in_units(scene: Scene, length: int) -> str:
    """A length with the game's unit, such as `16 yd`."""
    return f"{length} {scene.rules.unit_of_length}"


def within(scene: Scene, centre: float, radius: float) -> list[str]:
    """The handles of all in the fight who are no further than that from a place, nearest first."""
    places = {h: place for h in scene.fighting() if (place := scene[h].place) is not None}
    inside = (handle for handle, place in places.items() if abs(place - centre) <= radius)
    return sorted(inside, key=lambda handle: abs(places[handle] - centre))


def foes_by_distance(scene: Scene, handle: str) -> list[Combatant]:
    """The placed enemies of a combatant who can still fight, the nearest first.

    A PC cannot steer by a foe who is kept secret from the players.
    """
    one, is_down = scene[handle], scene.rules.play.is_down
    foes = [
        other
        for other in scene.encounter.in_order
        if other.is_enemy_of(one) and other.place is not None and not is_down(other)
        if not (other.unseen and one.side == "pc")
    ]
    return sorted(foes, key=lambda other: gap(one, other) or 0)


def place_of(combatant: Combatant) -> int:
    """Where a combatant stands. Refuse if they have no place."""
    if combatant.place is None:
        raise Refusal(
            f"{combatant.name} has no place. “distance 40” places both sides, and"
            f" “set {combatant.handle} place=20” one combatant."
        )
    return combatant.place


def spot_called(encounter: Encounter, name: str) -> int:
    """Where the spot of that name is. Refuse if there is none."""
    for known, place in encounter.spots.items():
        if squash(known) == squash(name):
            return place
    raise Refusal(f"There is no spot {in_quotes(name)}. Name one with: spot {name} 20")


def destination(scene: Scene, handle: str, heading: Heading, allowance: int) -> int:
    """Where a combatant would end a move of up to that length. They never go past their goal."""
    start = place_of(scene[handle])
    goal = _goal(scene, handle, heading)
    length = allowance if heading.length is None else heading.length
    if not heading.away:
        return start + max(-length, min(length, goal - start))
    # From the same place, the party goes down the line, and foes go up.
    goes_up = start > goal if start != goal else scene[handle].side == "foe"
    return max(-MAX_PLACE, min(MAX_PLACE, start + length if goes_up else start - length))


def _goal(scene: Scene, handle: str, heading: Heading) -> int:
    if heading.who:
        if scene[heading.who].handle in (handle, scene[handle].mount, scene[handle].rider):
            raise Refusal(f"{scene[handle].name} needs someone else to go to or from.")
        return place_of(scene[heading.who])
    if heading.spot:
        return spot_called(scene.encounter, heading.spot)
    if heading.place is not None:
        return heading.place
    return place_of(next(iter(foes_by_distance(scene, handle)), scene[handle]))


def go_to(scene: Scene, handle: str, place: int, how: str = "moves") -> None:
    """Put a combatant, with their mount or rider, at a place. `how` is the log's verb for it."""
    mover = scene[handle]
    if mover.place != place:
        for each in filter(None, (handle, mover.mount, mover.rider)):
            scene.change(each, place=place)
        scene.emit(Moved(handle, mover.place, place, how))


def push(
    scene: Scene, handle: str, away_from: str, length: int, how: str = "is driven back"
) -> bool:
    """Move a combatant away from another, and return whether both have places to allow that."""
    if gap(scene[handle], scene[away_from]) is None:
        return False
    go_to(scene, handle, destination(scene, handle, Heading(away_from, away=True), length), how)
    return True


def bring_the_mount_along(scene: Scene, handle: str) -> None:
    """Give a combatant's place, or lack of one, to their mount or rider."""
    if partner := scene[handle].mount or scene[handle].rider:
        scene.change(partner, place=scene[handle].place)


def place_newcomers(scene: Scene, handles: Iterable[str]) -> None:
    """Stand each who has joined with no place beside the rearmost of their side."""
    newcomers = [scene[handle] for handle in handles]
    for newcomer in newcomers:
        if scene[newcomer.handle].place is None and not newcomer.arrives:
            if (rear := _rear_of_the_side(scene, newcomer)) is not None:
                go_to(scene, newcomer.handle, rear, "stands")
        else:
            bring_the_mount_along(scene, newcomer.handle)


def _rear_of_the_side(scene: Scene, newcomer: Combatant) -> int | None:
    """The place of the friend who is furthest from the enemy, or None if no friend has one."""
    placed = [scene[handle] for handle in scene.fighting() if scene[handle].place is not None]
    friends = [each for each in placed if not each.is_enemy_of(newcomer)]
    enemies = [each for each in placed if each.is_enemy_of(newcomer)]
    backwards = 1 if newcomer.side == "foe" else -1

    def how_far_back(friend: Combatant) -> tuple[bool, int, int]:
        from_the_enemy = min((gap(friend, enemy) or 0 for enemy in enemies), default=0)
        # Standing with a secret friend would show the players where that one is.
        return not friend.unseen, from_the_enemy, backwards * place_of(friend)

    return max(friends, key=how_far_back).place if friends else None


class SetDistance(Action, kind="distance"):
    """Puts the party at 0 and the foes so far off. With None, nobody has a place any more."""

    length: Place | None

    def carry_out(self, scene: Scene) -> None:
        if self.length is None:
            for handle in scene.everyone:
                scene.change(handle, place=None)
            scene.change_encounter(spots={})
            scene.advise("", "Nobody has a place now.")
            return
        # Those who are still to come keep their place, or get one as they arrive.
        here = [each for each in scene.encounter.in_order if not each.arrives]
        if not here:
            raise Refusal("There is nobody to place yet. Add both sides first.")
        for each in here:
            scene.change(each.handle, place=self.length if each.side == "foe" else 0)
        scene.advise("", f"The party is at 0, and the foes are {in_units(scene, self.length)} off.")


class NameSpot(Action, kind="spot"):
    """Gives a place a name, or with None forgets the name."""

    name: Text
    place: Place | None

    def carry_out(self, scene: Scene) -> None:
        encounter = scene.encounter
        spots = {k: at for k, at in encounter.spots.items() if squash(k) != squash(self.name)}
        if self.place is None:
            spot_called(encounter, self.name)
            scene.advise("", f"The spot {in_quotes(self.name)} is forgotten.")
        elif len(spots) >= MAX_SPOTS:
            raise Refusal(f"An encounter holds {MAX_SPOTS} spots at most.")
        else:
            spots[self.name] = self.place
            scene.advise("", f"The spot {in_quotes(self.name)} is at {number_or_dash(self.place)}.")
        scene.change_encounter(spots=spots)
