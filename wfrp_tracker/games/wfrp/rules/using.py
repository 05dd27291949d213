"""An ability as an action."""

from wfrp_tracker.engine.abilities.kinds import Usable
from wfrp_tracker.engine.abilities.triggers import UseAbility
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import loading


class UseInWfrp(UseAbility, kind="wfrp.use"):
    def begin(self, scene: Scene, ability: Usable) -> None:
        if ability.used_on != "self":
            loading.interrupt(scene, self.who)
