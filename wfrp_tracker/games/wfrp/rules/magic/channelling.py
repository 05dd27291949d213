"""Gathering magic for a spell, round by round, and losing hold of it."""

from typing import NamedTuple

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.action import ForEach
from wfrp_tracker.engine.combat.combatant_state import add_to_counter
from wfrp_tracker.engine.combat.d100 import (
    Result,
    difficulty_modifier,
    require_target_number,
    stop_with_odds,
)
from wfrp_tracker.engine.scene import Chance, Scene
from wfrp_tracker.games.wfrp.rules.data import CHANNELLING
from wfrp_tracker.games.wfrp.rules.magic import mishaps
from wfrp_tracker.games.wfrp.rules.magic.invoking import Invoke, share
from wfrp_tracker.games.wfrp.rules.magic.lores import lore_of, skill_to_channel
from wfrp_tracker.games.wfrp.rules.skill_tests import judge, roll_forced_test, target_for
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Did, Terms
from wfrp_tracker.model.refusal import MAX_NUMBER, Refusal
from wfrp_tracker.model.spell import Spell

# The counter that holds the SL gathered so far.
CHANNELLED = "channelled"
# The name of the Cool Test, and of its die, that an interruption calls for.
CONCENTRATION = "concentration"
# What a wizard remembers: that they channelled in this round, and for which spell.
CHANNELLED_THIS_ROUND = "channelled in this round"
_CHANNELLING_FOR = "channelling for "


class Gathered(NamedTuple):
    """The magic that a wizard has channelled so far."""

    # Empty if the GM has only set the counter, which then serves for any spell.
    spell: str
    total: int
    cn: int


def gathered(caster: Combatant) -> Gathered:
    """What the wizard has channelled, and for which spell."""
    spell = next(iter(memory.recall_all(caster, "fight", _CHANNELLING_FOR)), "")
    return Gathered(spell, caster.counters.get(CHANNELLED, 0), caster.marks.get(CHANNELLING, 0))


def gathered_for(caster: Combatant, spell: Spell) -> int:
    """The channelled SL that count towards this spell."""
    held = gathered(caster)
    return held.total if held.spell in ("", spell.name) else 0


def let_go(scene: Scene, handle: str, cause: str) -> None:
    """Lose all that has been channelled."""
    add_to_counter(scene, handle, CHANNELLED, -MAX_NUMBER, cause)
    memory.forget(scene, handle, "fight", _CHANNELLING_FOR)
    scene.mark(handle, CHANNELLING, 0)


def keep_hold(scene: Scene, handle: str, modifiers: Terms = ()) -> None:
    """Test Cool, Hard unless modified, against an interruption. A failure is a Minor Miscast."""
    target = target_for(
        scene, handle, "Cool", modifiers or difficulty_modifier("hard"), about=CONCENTRATION
    )
    scene.begin_exchange(CONCENTRATION)
    if (result := roll_forced_test(scene, target, "Concentration")) and not result.success:
        let_go(scene, handle, "interrupted")
        mishaps.roll_mishap(scene, handle, mishaps.MINOR)


class Interrupt(ForEach, kind="wfrp.interrupt"):
    """The GM's word that something disturbs a wizard who is channelling."""

    modifiers: Terms = ()

    def carry_out_for(self, scene: Scene, handle: str) -> None:
        if not gathered(scene[handle]).total:
            raise Refusal(f"{scene[handle].name} has channelled nothing that could be lost.")
        keep_hold(scene, handle, self.modifiers)


class Channel(Invoke, kind="wfrp.channel"):
    """Make one Channelling Test, and add its SL to the total. A Critical fills it at once."""

    def make(self, scene: Scene, spell: Spell) -> None:
        who, cn, lore = self.who, self.printed_cn(scene, spell), lore_of(scene, self.who, spell)
        if not cn:
            raise Refusal(f"{spell.name} has CN 0, so there is nothing to channel.")
        if (held := gathered(scene[who])).spell not in ("", spell.name):
            scene.warn(who, f"gives up what was channelled for {held.spell}.")
            let_go(scene, who, "another spell")
        cn = max(cn, gathered(scene[who]).cn)
        before, skill = gathered_for(scene[who], spell), skill_to_channel(scene, who, spell)
        target = self.wizards_target(scene, skill, CHANNELLING, lore)
        has_safe_doubles = self.has_safe_doubles(scene, CHANNELLING)

        def total(result: Result) -> int:
            at_once = result.success and mishaps.is_a_double(self.words, result)
            return max(0, before + result.sl, cn if at_once else 0)

        require_target_number(scene, target, "roll")
        if scene.dice.stops_at(who, "roll"):
            results = judge(scene).results(scene, target, "roll")
            risk = "miscast", share(results, lambda each: self._miscast(each, has_safe_doubles))
            scene.preview.outlook.append(f"{spell.name}: {before} of {cn} SL so far.")
            chance = Chance("be ready", share(results, lambda each: total(each) >= cn), risk=risk)
            stop_with_odds(scene, {"roll": target}, chance, spell.name)
        result = judge(scene).roll(scene, target, about=spell.name)
        add_to_counter(scene, who, CHANNELLED, total(result) - before, f"{spell.name}, CN {cn}")
        scene.mark(who, CHANNELLING, cn)
        memory.remember(scene, who, "fight", _CHANNELLING_FOR + spell.name)
        memory.remember(scene, who, "round", CHANNELLED_THIS_ROUND)
        if total(result) >= cn:
            scene.emit(Did(who, "ready", thing=spell.name))
        self.suffer_side_effects(scene, lore, self._miscast(result, has_safe_doubles))

    def _miscast(self, result: Result, has_safe_doubles: bool) -> str:
        """The Miscast table that the result calls for, or an empty string."""
        double = mishaps.is_a_double(self.words, result)
        if not result.success and (double or (result.roll or 1) % 10 == 0):
            return mishaps.MAJOR
        return mishaps.miscast_table(
            (double and not has_safe_doubles) + mishaps.is_tainted(self.words, result)
        )
