"""The stranger attacks of creatures, which are used and not wielded."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from wfrp_tracker.engine.abilities.attack_moments import Attack, AttackResult
from wfrp_tracker.engine.abilities.blow import MAGIC, Blow
from wfrp_tracker.engine.abilities.kinds import Usable, Use
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.combat.combatant_state import set_status
from wfrp_tracker.engine.rulebook import STUNNED
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.abilities.kinds import fails, is_living
from wfrp_tracker.games.wfrp.abilities.qualities import Magical
from wfrp_tracker.games.wfrp.rules import advantage, conditions, injury
from wfrp_tracker.games.wfrp.rules.attack import Method, resolve_attack
from wfrp_tracker.games.wfrp.rules.condition_table import BROKEN, DEAFENED
from wfrp_tracker.games.wfrp.rules.entries import trait
from wfrp_tracker.games.wfrp.rules.opposed_tests import earn, overcome
from wfrp_tracker.games.wfrp.rules.skill_tests import target_for
from wfrp_tracker.model.events import Harmed, Terms
from wfrp_tracker.model.profile import Location, Weapon


def _all_advantage(use: Use, cause: str) -> int:
    """Spend all the user's Advantage, and return how much that was."""
    held = advantage.held_by(use.scene, use.who)
    advantage.spend(use.scene, use.who, held, cause)
    return held


def _wither(scene: Scene, by: str, victim: str, cause: str, sl: int = 0) -> None:
    """Deal d10 + SL magical Wounds, which nothing reduces."""
    die = scene.plain_die(by, "dmg", cause, 10) or 0
    terms: Terms = (("on d10", die), ("SL", sl)) if sl else ()
    harm = Harmed(victim, die + sl, cause=cause, by=by, terms=terms)
    injury.wound(scene, harm, frozenset({MAGIC}))


@trait(
    "Chill Grasp",
    "An Action and 2 Advantage: WS against Melee or Dodge, for d10 + SL Wounds that nothing"
    " reduces.",
)
class ChillGrasp(Usable):
    used_on, cost, played = "one", "(2 Adv)", "action"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return advantage.why_not_pay(scene, owner, 2, self.name)

    def use(self, use: Use) -> None:
        [foe] = use.targets
        attack = Attack(use.who, foe, Weapon(self.name), modifiers=use.modifiers)
        resolve_attack(use.scene, attack, _Grasp())


class _Grasp(Method):
    """The attack of a Chill Grasp."""

    skill = "ws"
    has_criticals = False
    deals_damage = False
    stands_alone = False

    def pay(self, scene: Scene, attack: Attack) -> Attack:
        advantage.spend(scene, attack.attacker, 2, ChillGrasp.name)
        return super().pay(scene, attack)

    def announce(self, scene: Scene, attack: Attack, hit_at: Location | None) -> None:
        """Log nothing: it has no hit location, and the Test says who won."""

    def on_hit(self, outcome: AttackResult) -> None:
        scene, who, foe = outcome.scene, outcome.attack.attacker, outcome.attack.target
        if injury.lands(Blow(scene, foe, "body", by=who), (Magical(),), abilities_of(scene, foe)):
            _wither(scene, who, foe, ChillGrasp.name, max(0, outcome.sl))


@trait(
    "Ghostly Howl",
    "Free, for all its Advantage and 2 at least. Each living foe, or those named, loses d10"
    " Wounds, gains 3 Deafened, and passes Average Endurance or is Broken.",
)
class GhostlyHowl(Usable):
    used_on, cost, rolls, played = "many", "(all Adv)", False, "free"
    dice: ClassVar[Mapping[str, int]] = {"ghostlyhowl": 100}

    def _hearers(self, scene: Scene, owner: str, named: Sequence[str]) -> list[str]:
        foes = [each for each in scene.fighting() if scene[each].is_enemy_of(scene[owner])]
        return [each for each in named or foes if is_living(scene, each)]

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        if not self._hearers(scene, owner, [target] if target else []):
            return f"Nobody living is there to hear a {self.name}."
        return advantage.why_not_pay(scene, owner, 2, self.name)

    def use(self, use: Use) -> None:
        scene = use.scene
        _all_advantage(use, self.name)
        for victim in self._hearers(scene, use.who, use.targets):
            scene.begin_exchange("ghostlyhowl")
            _wither(scene, use.who, victim, self.name)
            if scene[victim].status == "in":
                if DEAFENED in scene.rules.conditions:
                    conditions.gain(scene, victim, DEAFENED, 3, self.name)
                if fails(scene, self, victim, "Endurance", "average"):
                    conditions.inflict(scene, victim, BROKEN, self.name)
        earn(scene, use.who, "hit")


@trait(
    "Petrifying Gaze",
    "An Action and all its Advantage: BS, +1 SL a point, against Initiative. 1 Stunned for each"
    " 2 SL; by 6, stone for good.",
)
class PetrifyingGaze(Usable):
    used_on, cost, played = "one", "(all Adv)", "action"

    def why_not(self, scene: Scene, owner: str, target: str) -> str:
        return advantage.why_not_pay(scene, owner, 1, self.name)

    def use(self, use: Use) -> None:
        scene, [foe] = use.scene, use.targets
        spent = _all_advantage(use, self.name)
        ours = target_for(scene, use.who, "bs", use.modifiers, against=foe)
        ours = ours._replace(sl_modifiers=(*ours.sl_modifiers, ("Advantage spent", spent)))
        net = overcome(scene, ours, target_for(scene, foe, "i", against=use.who))
        if net and net >= 6:
            set_status(scene, foe, "dead", "turned to stone")
        elif net:
            conditions.gain(scene, foe, STUNNED, net // 2, self.name)
