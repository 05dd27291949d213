"""The actions that change a combatant in any game: Wounds, Conditions, effects and so on."""

from collections.abc import Iterable

from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat import engagement
from wfrp_tracker.engine.combat.amounts import resolve_changes
from wfrp_tracker.engine.combat.combatant_state import give_effect, require_condition
from wfrp_tracker.engine.encounter.order import bring_in_reinforcements
from wfrp_tracker.engine.scene import Scene, with_count
from wfrp_tracker.model.encounter import Effect
from wfrp_tracker.model.events import Counted, Engaged, StatusChanged
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import MAX_NUMBER, MAX_STACKS, Refusal
from wfrp_tracker.model.text import Text, squash


class ChangeWounds(ForEach, kind="wounds"):
    """Heals that many Wounds; or if `by` is below 0, loses them, whatever the armour."""

    by: int

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        play = scene.rules.play
        (play.wound if self.by < 0 else play.heal)(scene, handle, abs(self.by))


class Damage(ForEach, kind="damage"):
    """Deals Damage, which Toughness reduces, and armour too if it is `armoured`."""

    amount: int
    location: Location = "body"
    armoured: bool = True

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        scene.rules.play.damage(scene, handle, self.amount, self.location, self.armoured)


class ChangeConditions(ForEach, kind="cond"):
    """Gives or removes Conditions."""

    # Each Condition's key, with the stacks to gain, or below 0 to shed.
    stacks: tuple[tuple[Text, int], ...]

    def carry_out(self, scene: Scene) -> None:
        for key, stacks in self.stacks:
            if key not in scene.rules.conditions:
                raise Refusal(f"{key.title()} is no Condition of the {scene.rules.title} rules.")
            if stacks < 0 and not any(key in scene[handle].conditions for handle in self.who):
                require_condition(scene, self.who[0], key)
            for handle in self.who:
                _change_stacks(scene, handle, key, stacks)


def _change_stacks(scene: Scene, handle: str, key: str, stacks: int) -> None:
    condition, held = scene.rules.conditions[key], scene[handle].conditions.get(key, 0)
    if stacks < 0:
        scene.rules.play.shed_condition(scene, handle, key, -stacks)
    elif held + stacks > MAX_STACKS:
        raise Refusal(f"{MAX_STACKS} stacks is the limit, and {scene[handle].name} has {held}.")
    elif held == condition.most:
        scene.advise(handle, f"is already {condition.name}.")
    else:
        scene.rules.play.gain_condition(scene, handle, key, stacks)


class Engage(ForEach, kind="engage"):
    """Engages each of `who` with each of the `others`."""

    others: tuple[Text, ...]

    def parties(self) -> Iterable[str]:
        return *self.who, *self.others

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if handle in self.others:
            raise Refusal("Nobody can be Engaged with themselves.")
        for combatant in (scene[party] for party in (handle, *self.others)):
            if not engagement.can_be_engaged(combatant):
                raise Refusal(f"{combatant.name} is not fighting, and cannot be Engaged.")
        for other in self.others:
            engagement.engage(scene, handle, other)
        scene.emit(Engaged(handle, self.others))


class Disengage(ForEach, kind="disengage"):
    def carry_out_for(self, scene: Scene, handle: str) -> None:
        engagement.disengage(scene, handle)
        scene.emit(Engaged(handle, over=True))


class Reveal(ForEach, kind="reveal"):
    """Shows a secret combatant to the players. One who is due later arrives now."""

    works_on_the_dead = True

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        was_due = scene[handle].arrives
        bring_in_reinforcements(scene, early=(handle,))
        if scene[handle].secret or not was_due:
            scene.change(handle, secret=False)
            scene.emit(StatusChanged(handle, "revealed"))


class GiveEffect(ForEach, kind="effect"):
    """Gives an effect, with its amounts worked out for each who gets it."""

    works_on_the_dead = True
    effect: Effect
    # A warning for the log, of a word that looks like a change and is none.
    doubt: Text = ""

    def parties(self) -> Iterable[str]:
        return filter(None, (*self.who, self.effect.until))

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        changes = resolve_changes(scene, handle, self.effect.changes, self.effect.text)
        give_effect(scene, handle, self.effect.but(changes=changes))
        if self.doubt and handle == self.who[-1]:
            scene.warn("", self.doubt)


class ChangeCounter(ForEach, kind="count"):
    """Sets one of the GM's own counters to `number`; or if `shifted`, adds that to it."""

    works_on_the_dead = True
    name: Text
    number: int
    shifted: bool = False

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        counters = scene[handle].counters
        name = next(
            (old for old in counters if squash(old) == squash(self.name)), self.name.lower()
        )
        before = counters.get(name, 0)
        after = before + self.number if self.shifted else self.number
        if not 0 <= after <= MAX_NUMBER:
            limits = f"a count runs from 0 to {MAX_NUMBER}"
            raise Refusal(f"{scene[handle].name} has {before} {name}, and {limits}.")
        scene.change(handle, counters=with_count(counters, name, after))
        scene.emit(Counted(handle, name.title(), before, after))
