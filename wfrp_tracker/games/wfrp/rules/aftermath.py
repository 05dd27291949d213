"""The end of a fight: the foes' morale, and the Tests that it leaves the party to make."""

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Tag, tagged
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.combatant_state import give_effect
from wfrp_tracker.engine.combat.d100 import difficulty_modifier
from wfrp_tracker.engine.combat.table_rolls import CRITICALLY_WOUNDED
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.shared.morale import Morale
from wfrp_tracker.games.wfrp.rules import conditions
from wfrp_tracker.games.wfrp.rules.condition_table import BLEEDING, BROKEN
from wfrp_tracker.games.wfrp.rules.magic import mishaps
from wfrp_tracker.games.wfrp.rules.magic.mishaps import (
    CORRUPTION,
    CORRUPTION_DUE,
    INFLUENCES,
    RESISTED_CORRUPTION,
)
from wfrp_tracker.games.wfrp.rules.psychology import cool_target
from wfrp_tracker.games.wfrp.rules.skill_tests import roll_forced_test, target_for
from wfrp_tracker.model.encounter import Combatant, Effect
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import squash

# The name of the die against infection.
INFECTION = "infection"
_INFECTION_DUE = "infection is due"


class WfrpMorale(Morale, kind="wfrp.morale"):
    """Test Cool. A failure gives 1 Broken, and 1 more for each SL."""

    def test(self, scene: Scene, handle: str) -> None:
        target = cool_target(scene, handle, "morale", modifiers=self.modifiers)
        if (result := roll_forced_test(scene, target, "Morale", "roll")) and not result.success:
            conditions.gain(scene, handle, BROKEN, 1 + abs(result.sl), "morale")


class Corrupts(Tag):
    """To fight the owner is a corrupting influence, as strong as the ability's detail says."""


class CarriesDisease(Tag):
    """Those who fought the owner may have caught the disease that the ability's detail names."""


class GetsUpAgain(Tag):
    """The owner, if it is left for dead, will mend by itself."""

    def wounds_to_mend(self, owner: Combatant) -> int:
        raise NotImplementedError


def warn_of_foes_who_will_rise(scene: Scene) -> None:
    """Say which of the fallen the party should finish off before it turns its back."""
    for foe in scene.encounter.in_order:
        if foe.side == "foe" and foe.status == "in" and conditions.is_down(foe):
            for ability in tagged(abilities_of(scene, foe.handle), GetsUpAgain):
                if ability.wounds_to_mend(foe) > 0:
                    how = f"To finish it: kill {scene.encounter.word_for(foe.handle)}"
                    scene.warn(foe.handle, f"is not dead, and has {ability.name}. {how}")


def tests_left_by_the_fight(scene: Scene) -> dict[str, dict[str, int]]:
    """What each PC must remember once the fight's own memories are cleared, by their handle."""
    foes = [
        each.handle for each in scene.encounter.in_order if each.side == "foe" and not each.arrives
    ]
    abilities = [ability for foe in foes for ability in abilities_of(scene, foe)]
    strengths = (INFLUENCES.get(squash(each.detail), 1) for each in tagged(abilities, Corrupts))
    worst = max(strengths, default=0)
    for name in dict.fromkeys(
        each.detail or each.name for each in tagged(abilities, CarriesDisease)
    ):
        scene.warn("", f"A foe carried a disease ({name}): it has a Test of its own to catch it.")
    return {
        pc.handle: {
            CORRUPTION_DUE: 0
            if memory.recall(pc, "fight", RESISTED_CORRUPTION) >= worst
            else worst,
            _INFECTION_DUE: memory.recall(pc, "fight", CRITICALLY_WOUNDED),
        }
        for pc in scene.encounter.living_pcs
    }


def has_a_test_due(pc: Combatant) -> bool:
    return any(memory.recall(pc, "fight", due) for due in (CORRUPTION_DUE, _INFECTION_DUE))


class Aftermath(Action, kind="wfrp.aftermath"):
    """Make each Test that the last fight calls for, and that has not been made."""

    def carry_out(self, scene: Scene) -> None:
        if scene.encounter.under_way:
            raise Refusal("The fight is still under way.", first="end fight")
        party = scene.encounter.living_pcs
        if scene.encounter.phase != "over" or not any(map(has_a_test_due, party)):
            scene.advise("", "The fight has left no Test to make.")
            return
        for pc in party:
            if strength := memory.recall(pc, "fight", CORRUPTION_DUE):
                scene.begin_exchange()
                with scene.one_of_several():
                    _test_against_corruption(scene, pc.handle, strength)
        for pc in party:
            if memory.recall(pc, "fight", _INFECTION_DUE):
                scene.begin_exchange()
                with scene.one_of_several():
                    _test_against_infection(scene, pc.handle)


def _test_against_corruption(scene: Scene, handle: str, strength: int) -> None:
    target = target_for(scene, handle, "Endurance", about=CORRUPTION)
    memory.remember(scene, handle, "fight", CORRUPTION_DUE, 0)
    if result := roll_forced_test(scene, target, "Corruption", CORRUPTION):
        mishaps.suffer_an_influence(scene, handle, strength, result)


def _test_against_infection(scene: Scene, handle: str) -> None:
    modifiers = difficulty_modifier("very-easy")
    if BLEEDING in scene[handle].conditions:
        modifiers += (("Bleeding", -10),)
    target = target_for(scene, handle, "Endurance", modifiers, about="disease")
    memory.remember(scene, handle, "fight", _INFECTION_DUE, 0)
    if (result := roll_forced_test(scene, target, "Infection", INFECTION)) and not result.success:
        give_effect(scene, handle, Effect("Minor Infection", injury=True))
