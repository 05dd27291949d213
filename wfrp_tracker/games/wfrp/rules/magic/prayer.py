"""Blessings and miracles, Sin, and the Wrath of the Gods."""

from collections.abc import Collection
from functools import partial
from typing import ClassVar

from wfrp_tracker.engine.combat.amounts import amount_in_figures
from wfrp_tracker.engine.combat.combatant_state import add_to_counter
from wfrp_tracker.engine.combat.d100 import Result, require_target_number, stop_with_odds
from wfrp_tracker.engine.combat.overcasting import SL_PER_OVERCAST
from wfrp_tracker.engine.combat.spells import in_words
from wfrp_tracker.engine.scene import Chance, Scene
from wfrp_tracker.games.wfrp.rules.data import PRAYING
from wfrp_tracker.games.wfrp.rules.magic import landing, mishaps
from wfrp_tracker.games.wfrp.rules.magic.invoking import Invoke, share
from wfrp_tracker.games.wfrp.rules.magic.landing import CastResult
from wfrp_tracker.games.wfrp.rules.magic.lores import Lore
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, target_for
from wfrp_tracker.model.events import Invoked
from wfrp_tracker.model.spell import Art, Spell

SIN = "sin"
_WRATH_PER_SIN = 10


class Pray(Invoke, kind="wfrp.pray"):
    """Ask for a blessing or a miracle: any passed Pray Test is heard."""

    art: ClassVar[Art] = "prayer"

    def make(self, scene: Scene, spell: Spell) -> None:
        landing.check_before_rolling(scene, self, spell)
        cast = CastResult(self, spell, Lore())
        sin = scene[self.who].counters.get(SIN, 0)
        target = target_for(scene, self.who, "Pray", self.modifiers, about=PRAYING)
        require_target_number(scene, target, "roll")
        landing.preview_damage(scene, cast)
        if scene.dice.stops_at(self.who, "roll"):
            results = judge(scene).results(scene, target, "roll")
            risk = "Wrath", share(results, partial(_brings_wrath, sin, self.words))
            if does := in_words(spell, partial(amount_in_figures, scene, self.who)):
                scene.preview.outlook.append(f"{spell.name}: {does}.")
            chance = Chance("be heard", share(results, lambda each: each.success), risk=risk)
            stop_with_odds(scene, {"roll": target}, chance, spell.name)
        result = judge(scene).roll(scene, target, about=spell.name)
        invoked, sl = Invoked(self.who, spell.name, "prayer", result.success), max(0, result.sl)
        if result.success:
            landing.land(
                scene,
                cast._replace(sl=sl, roll=result.roll),
                invoked.but(picks=sl // SL_PER_OVERCAST),
            )
        else:
            scene.emit(invoked)
        if _brings_wrath(sin, self.words, result):
            _suffer_wrath(scene, self.who)
        elif sin and result.roll is None:
            scene.warn(
                self.who, f"has Sin {sin}: give the die itself, as its units may bring Wrath."
            )


def _brings_wrath(sin: int, words: Collection[str], result: Result) -> bool:
    """Whether the roll is a Fumble, or has a units die (0 is 10) no higher than the Sin."""
    fumbled = not result.success and mishaps.is_a_double(words, result)
    return fumbled or (result.roll is not None and (result.roll % 10 or 10) <= sin)


def _suffer_wrath(scene: Scene, handle: str) -> None:
    """Roll on Wrath of the Gods, at +10 for each point of Sin, and then shed 1 Sin."""
    sin = scene[handle].counters.get(SIN, 0)
    mishaps.roll_mishap(scene, handle, mishaps.WRATH, _WRATH_PER_SIN * sin)
    add_to_counter(scene, handle, SIN, -1, "Wrath")
