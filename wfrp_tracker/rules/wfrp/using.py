"""An ability as an action."""

from wfrp_tracker.rules.abilities.kinds import Usable
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.using import UseAbility
from wfrp_tracker.rules.wfrp import loading


class UseInWfrp(UseAbility, kind="wfrp.use"):
    def begin(self, scene: Scene, ability: Usable) -> None:
        if ability.used_on != "self":
            loading.interrupt(scene, self.who)
