"""Opposing a spell as it is cast; and ending, or keeping up, one that lasts."""

from collections.abc import Iterable
from functools import partial

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.stats import stats_of
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.combatant_state import end_effects
from wfrp_tracker.engine.combat.d100 import Attempt
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.combat.places import gap
from wfrp_tracker.engine.combat.spells import (
    check_can_act,
    is_from_spell,
    running_spells,
    spells_about_to_end,
)
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules.conditions import condition_preventing_defence
from wfrp_tracker.games.wfrp.rules.free_attacks import spend_the_action
from wfrp_tracker.games.wfrp.rules.magic.invoking import LANGUAGE
from wfrp_tracker.games.wfrp.rules.skill_tests import make_test, roll_forced_test, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Counted, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import Text, squash

# What a wizard remembers for the round, as they may oppose only one spell in it.
TRIED = "tried to dispel"
# The name of the Willpower Test, and of its die, that keeps a spell up.
EXTEND = "extend"


def is_a_wizard(scene: Scene, handle: str) -> bool:
    """Whether the combatant knows a spell, or has Language (Magick)."""
    own = scene[handle].profile
    knows = any(each.art == "spell" for each in own.spells)
    return knows or any(squash(name) == squash(LANGUAGE) for name in own.skills)


def is_near_enough(scene: Scene, dispeller: str, other: str) -> bool:
    """Whether the other is within the dispeller's Willpower in yards, as far as can be told."""
    yards = gap(scene[dispeller], scene[other])
    return not yards or yards <= stats_of(scene, dispeller).scores.get("wp", yards)


def who_could(scene: Scene, caster: str) -> list[str]:
    """The caster's enemies who are wizards, near enough, able, and yet to try in this round."""
    return [
        handle
        for handle in scene.fighting()
        if scene[handle].is_enemy_of(scene[caster])
        and is_a_wizard(scene, handle)
        and is_near_enough(scene, handle, caster)
        and not (
            condition_preventing_defence(scene[handle])
            or memory.recall(scene[handle], "round", TRIED)
        )
    ]


def target_against(scene: Scene, dispeller: str, caster: str) -> TestTarget:
    """The dispeller's side of the Opposed Test, or a refusal if they cannot make it."""
    if dispeller == caster:
        raise Refusal(f"{scene[caster].name} is the caster: name someone else to dispel it.")
    if condition := condition_preventing_defence(scene[dispeller]):
        raise Refusal(f"{scene[dispeller].name} is {condition.title()}, and cannot dispel.")
    if memory.recall(scene[dispeller], "round", TRIED):
        scene.warn(dispeller, "has tried to dispel in this round already.")
    if not is_near_enough(scene, dispeller, caster):
        scene.warn(dispeller, f"dispels although {scene[caster].name} is over WP yards away.")
    return target_for(scene, dispeller, LANGUAGE, against=caster)


def _progress_mark(caster: str, spell: str) -> str:
    return f"SL against {spell} of {caster}"


def progress(dispeller: Combatant, caster: str, spell: str) -> int:
    """The SL that the dispeller has gathered against that caster's lasting spell."""
    return memory.recall(dispeller, "fight", _progress_mark(caster, spell))


class Dispel(Action, kind="wfrp.dispel"):
    """Make one roll of the Extended Test against a lasting spell, which ends at its CN."""

    who: Text
    spell: Text
    caster: Text = ""
    modifiers: Terms = ()

    def parties(self) -> Iterable[str]:
        return (self.who,)

    def carry_out(self, scene: Scene) -> None:
        magic = running_spells(scene).get((self.caster, self.spell))
        if magic is None or magic.art != "spell":
            why = "is a prayer, and cannot be dispelled" if magic else "is not running"
            raise Refusal(f"{self.spell} {why}.")
        check_can_act(scene, self.who, (), "dispel")
        spend_the_action(scene, self.who)
        before = progress(scene[self.who], self.caster, self.spell)
        result = make_test(scene, Attempt(self.who, LANGUAGE, self.modifiers), "dispelling")
        total, mark = max(0, before + result.sl), _progress_mark(self.caster, self.spell)
        scene.emit(Counted(self.who, "Dispelling", before, total, f"{self.spell}, CN {magic.cn}"))
        memory.remember(scene, self.who, "fight", mark, total)
        if total >= magic.cn and result.success:
            end_effects(scene, partial(is_from_spell, caster=self.caster, name=self.spell))
            for each in scene.everyone:
                memory.remember(scene, each, "fight", mark, 0)


def keep_up(scene: Scene) -> None:
    """Test Willpower at the round's end, to add a round to each `extend` spell that would end."""
    for caster, name in spells_about_to_end(scene):
        if can_be_engaged(scene[caster]):
            scene.begin_exchange(EXTEND)
            target = target_for(scene, caster, "wp")
            result = roll_forced_test(scene, target, f"Keeping up {name}", EXTEND)
            if result and result.success:
                _add_a_round(scene, caster, name)
            scene.begin_exchange()


def _add_a_round(scene: Scene, caster: str, spell: str) -> None:
    """Give the spell's effects 2 rounds, as this one is still to be counted off."""
    for handle, each in scene.everyone.items():
        longer = (
            effect.but(rounds=2)
            if is_from_spell(effect, caster, spell) and effect.rounds == 1
            else effect
            for effect in each.effects
        )
        scene.change(handle, effects=tuple(longer))
