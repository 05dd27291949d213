"""Blessings and miracles."""

from functools import partial
from typing import ClassVar

from wfrp_tracker.model.events import Invoked
from wfrp_tracker.model.spell import Art, Spell
from wfrp_tracker.rules.amounts import in_figures
from wfrp_tracker.rules.d100 import must_know, stop_with_odds
from wfrp_tracker.rules.overcasting import SL_A_PICK
from wfrp_tracker.rules.scene import Chance, Scene
from wfrp_tracker.rules.spells import in_words
from wfrp_tracker.rules.wfrp.data import PRAYING
from wfrp_tracker.rules.wfrp.magic import mishaps, workings
from wfrp_tracker.rules.wfrp.magic.invoking import Invoke, share
from wfrp_tracker.rules.wfrp.magic.lores import Lore
from wfrp_tracker.rules.wfrp.magic.workings import CastResult
from wfrp_tracker.rules.wfrp.skill_tests import judge, target_for


class Pray(Invoke, kind="wfrp.pray"):
    art: ClassVar[Art] = "prayer"

    def make(self, scene: Scene, spell: Spell) -> None:
        workings.check_numbers(scene, self, spell)
        working, sin = CastResult(self, spell, Lore()), scene[self.who].counters.get(mishaps.SIN, 0)
        target = target_for(scene, self.who, "Pray", self.modifiers, about=PRAYING)
        must_know(scene, target, "roll")
        workings.face(scene, working)
        if scene.dice.stops_at(self.who, "roll"):
            results = judge(scene).results(scene, target, "roll")
            risk = "Wrath", share(results, partial(mishaps.brings_wrath, sin, self.words))
            if does := in_words(spell, partial(in_figures, scene, self.who)):
                scene.preview.outlook.append(f"{spell.name}: {does}.")
            chance = Chance("be heard", share(results, lambda each: each.success), risk=risk)
            stop_with_odds(scene, {"roll": target}, chance, spell.name)
        result = judge(scene).roll(scene, target, about=spell.name)
        invoked, sl = Invoked(self.who, spell.name, "prayer", result.success), max(0, result.sl)
        if result.success:
            workings.work(
                scene, working._replace(sl=sl, roll=result.roll), invoked.but(picks=sl // SL_A_PICK)
            )
        else:
            scene.emit(invoked)
        if mishaps.brings_wrath(sin, self.words, result):
            mishaps.suffer_wrath(scene, self.who)
        elif sin and result.roll is None:
            scene.warn(
                self.who, f"has Sin {sin}: give the die itself, as its units may bring Wrath."
            )
