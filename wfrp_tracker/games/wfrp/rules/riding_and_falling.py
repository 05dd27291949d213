"""Getting on and off a mount, and falling."""

from collections.abc import Iterable

from wfrp_tracker.engine.abilities.ability import Moment
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.stats import abilities_of, need_bonus
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.action import Action, ForEach
from wfrp_tracker.engine.combat.d100 import difficulty_modifier
from wfrp_tracker.engine.combat.engagement import can_be_engaged, dismount, mount_up
from wfrp_tracker.engine.rulebook import PRONE
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import conditions, injury
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, target_for
from wfrp_tracker.model.events import Did
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text

# What the Test to jump down is about, and the name of a fall's Damage die.
FALL = "fall"
_FALLING_DAMAGE_PER_YARD = 3


class Mount(Action, kind="wfrp.mount"):
    """Get on a mount, which takes its rider's side and shares their turn."""

    who: Text
    mount: Text

    def parties(self) -> Iterable[str]:
        return self.who, self.mount

    def carry_out(self, scene: Scene) -> None:
        rider, mount = scene[self.who], scene[self.mount]
        if rider is mount:
            raise Refusal(f"{rider.name} needs someone else to ride.")
        for party in (rider, mount):
            if not can_be_engaged(party):
                raise Refusal(f"{party.name} is not up and in the fight.")
            if other := party.mount or party.rider:
                line = f"dismount {scene.encounter.word_for(party.handle)}"
                raise Refusal(f"{party.name} is with {scene[other].name} already.", first=line)
        if scene.encounter.active == self.mount:
            raise Refusal(f"It is {mount.name}'s own turn: end that first.", first="next")
        mount_up(scene, self.who, self.mount)
        if mount.is_enemy_of(rider):
            side = "foe" if rider.side == "foe" else "ally"
            scene.change(self.mount, profile=mount.profile.but(side=side))
            scene.advise(self.mount, f"is now on {rider.name}'s side.")
        waiting = tuple(each for each in scene.encounter.waiting if each != self.mount)
        scene.change_encounter(waiting=waiting)
        if rider.acted == scene.encounter.round:
            scene.change(self.mount, acted=rider.acted)
        scene.emit(Did(self.who, "mount"))


class Dismount(ForEach, kind="wfrp.dismount"):
    """Part a rider and a mount. Either may be named."""

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if not (scene[handle].mount or scene[handle].rider):
            raise Refusal(f"{scene[handle].name} is not mounted.")
        dismount(scene, handle)


class Falling(Moment):
    """The owner is falling, and may break the fall."""

    # What is left of the fall, to be hurt by.
    yards: int


class Fall(ForEach, kind="wfrp.fall"):
    """Fall: d10 Damage and 3 a yard, past armour. Losing more than TB leaves them Prone."""

    yards: int
    # Whether it is on purpose. A passed Athletics Test then takes off 1 + SL yards.
    jumps: bool = False

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        toughness, yards = need_bonus(scene, handle, "t"), self.yards
        if (rider := scene[handle].rider) and rider not in self.who:
            line = f"fall {scene.encounter.word_for(rider)} {yards}"
            scene.offer(rider, "falls with the mount", line)
        dismount(scene, handle)
        if self.jumps:
            target = target_for(
                scene, handle, "Athletics", difficulty_modifier("average"), about=FALL
            )
            if (result := judge(scene).roll(scene, target, "jump", "Jumping")).success:
                yards -= 1 + max(0, result.sl)
        if yards > 0:
            yards = trigger(Falling(scene, handle, yards)).yards
        if yards <= 0:
            scene.emit(Did(handle, "land"))
            return
        die = scene.plain_die(handle, FALL, "Falling", 10) or 0
        base = ("on d10", die), (f"for {yards} yd", _FALLING_DAMAGE_PER_YARD * yards)
        blow = Blow(scene, handle, "body", base, past_armour=True)
        blow.costs_a_wound_at_least = False
        injury.strike(blow, (), abilities_of(scene, handle))
        if blow.wounds_lost > toughness and scene[handle].status == "in":
            conditions.gain(scene, handle, PRONE, 1, "a fall")
