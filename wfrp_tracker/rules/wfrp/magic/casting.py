"""Casting a spell: the Test against its CN, a Critical, a dispeller, and a Miscast."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from wfrp_tracker.model.events import Invoked, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import counted, signed
from wfrp_tracker.rules import memory
from wfrp_tracker.rules.abilities.hooks import abilities_of, befalls
from wfrp_tracker.rules.amounts import in_figures
from wfrp_tracker.rules.d100 import Result, must_know, stop_with_odds
from wfrp_tracker.rules.overcasting import SL_A_PICK
from wfrp_tracker.rules.scene import Chance, Scene
from wfrp_tracker.rules.spells import does_damage, in_words
from wfrp_tracker.rules.targets import TestTarget
from wfrp_tracker.rules.wfrp.data import CASTING
from wfrp_tracker.rules.wfrp.editions import edition
from wfrp_tracker.rules.wfrp.magic import channelling, dispelling, mishaps, workings
from wfrp_tracker.rules.wfrp.magic.invoking import LANGUAGE, Invoke, share
from wfrp_tracker.rules.wfrp.magic.lores import Lore, lore_of
from wfrp_tracker.rules.wfrp.magic.words import FORCE, UNSTOPPABLE, WOUND
from wfrp_tracker.rules.wfrp.magic.workings import CastResult
from wfrp_tracker.rules.wfrp.opposed_tests import lead, oppose_with, reward
from wfrp_tracker.rules.wfrp.skill_tests import judge

CAST = "cast a spell"


_WHY = {FORCE: "forced by a Critical", UNSTOPPABLE: "a Critical, which cannot be dispelled"}


class Verdict(NamedTuple):
    """`critical` is what one was used for."""

    works: bool
    sl: int
    critical: str


class Plan(NamedTuple):
    """All that decides a casting, but for its dice."""

    words: tuple[str, ...]
    spell: Spell
    lore: Lore
    cn: int
    target: TestTarget
    rival: TestTarget | None
    channelled: bool
    steady: bool

    def is_critical(self, result: Result) -> bool:
        return result.success and mishaps.is_a_double(self.words, result)

    def is_opposed(self, result: Result) -> bool:
        return self.rival is not None and not (
            self.is_critical(result) and UNSTOPPABLE in self.words
        )

    def verdict(self, result: Result, net: int, stopped: bool) -> Verdict:
        """A Critical is used as the caster says, or else for the first that helps."""
        plain = Verdict(result.success and net >= self.cn and not stopped, net, "")
        if not self.is_critical(result):
            return plain
        uses = {
            FORCE: Verdict(not stopped, net, FORCE),
            WOUND: plain._replace(critical=WOUND),
            UNSTOPPABLE: Verdict(result.sl >= self.cn, result.sl, UNSTOPPABLE),
        }
        if said := next((each for each in uses if each in self.words), ""):
            return uses[said]
        if plain.works:
            return uses[WOUND] if does_damage(self.spell) else plain
        return next((each for each in uses.values() if each.works), plain)

    def miscast(self, result: Result) -> str:
        ingredient = "ingredient" in self.words
        causes = (
            mishaps.is_a_double(self.words, result) and not (result.success and self.steady),
            self.channelled and not result.success,
            mishaps.is_tainted(self.words, result),
            self.lore.needs_an_ingredient and not ingredient,
        )
        # A witch's ingredient only keeps off the Miscast that her Lore brings.
        protects = ingredient and not self.lore.needs_an_ingredient
        return mishaps.miscast_table(sum(causes), ingredient=protects)


class Cast(Invoke, kind="wfrp.cast"):
    def make(self, scene: Scene, spell: Spell) -> None:
        workings.check_numbers(scene, self, spell)
        plan = self._plan(scene, spell)
        working = CastResult(self, spell, plan.lore, plan.cn)
        self._take_the_action(scene, spell)
        sides = {"roll": plan.target} | ({"def": plan.rival} if plan.rival else {})
        for die, target in sides.items():
            must_know(scene, target, die)
        if any(scene.dice.stops_at(target.who, die) for die, target in sides.items()):
            chance = _chance(scene, plan)
            workings.face(scene, working._replace(sl=round(chance.sl)))
            scene.preview.outlook.append(self._outlook(scene, plan))
            stop_with_odds(scene, sides, chance, spell.name)
        workings.face(scene, working)
        result = judge(scene).roll(scene, plan.target, about=spell.name)
        sl, winner = result.sl, ""
        if plan.rival and plan.is_opposed(result):
            *_, winner, sl = oppose_with(scene, plan.target, result, plan.rival, "def")
            memory.remember(scene, self.dispeller, "round", dispelling.TRIED)
        stopped = bool(winner) and winner != self.who
        works, sl, critical = plan.verdict(result, sl, stopped)
        winner = "" if critical == UNSTOPPABLE else winner
        picks = max(0, sl - plan.cn) // SL_A_PICK if works else 0
        why = "dispelled" if winner and stopped else f"net {signed(sl)} SL" if winner else ""
        why = ", ".join(filter(None, (why, _WHY.get(critical, "") if works else "")))
        invoked = Invoked(self.who, spell.name, "spell", works, plan.cn, picks, why=why)
        reward(scene, self.who, self.dispeller, winner)
        channelling.let_go(scene, self.who, "used")
        if works:
            wounds = critical == WOUND
            working = CastResult(
                self, spell, plan.lore, max(0, sl), result.roll, wounds, bool(winner)
            )
            workings.work(scene, working, invoked)
            for each in scene.fighting():
                befalls(scene, each, "startled", "magic")
        else:
            scene.emit(invoked)
        self.after_a_wizards_roll(scene, plan.lore, plan.miscast(result))

    def _plan(self, scene: Scene, spell: Spell) -> Plan:
        cn, lore = self.printed_cn(scene, spell), lore_of(scene, self.who, spell)
        self._check_the_words(spell, lore)
        total = channelling.gathered_for(scene[self.who], spell)
        if total:
            cn = max(cn, channelling.gathered(scene[self.who]).cn)
        if total >= cn > 0 and memory.recall(scene[self.who], "round", channelling.LATELY):
            scene.warn(self.who, "casts in the round of the channelling, and not in the next.")
        target = self.wizards_target(scene, spell.tags.get("skill", LANGUAGE), CASTING, lore)
        if resisted := _resistance(scene, self.targets or (self.who,)):
            target = target._replace(sl_modifiers=target.sl_modifiers + resisted)
        rival = (
            dispelling.target_against(scene, self.dispeller, self.who) if self.dispeller else None
        )
        steady = self.is_steady(scene, CASTING)
        return Plan(
            self.words, spell, lore, 0 if total >= cn else cn, target, rival, total > 0, steady
        )

    def _check_the_words(self, spell: Spell, lore: Lore) -> None:
        idle = {
            "rider": not lore.rider and "rider" in self.words,
            "arc=": not lore.arcs and self.arcs,
            WOUND: WOUND in self.words and not does_damage(spell),
        }
        if word := next((word for word, is_idle in idle.items() if is_idle), ""):
            kind = f"is of the {lore.name}" if lore.key else "has no Lore"
            why = "deals no Damage" if word == WOUND else kind
            raise Refusal(f"“{word}” does nothing for {spell.name}, which {why}.")

    def _take_the_action(self, scene: Scene, spell: Spell) -> None:
        if memory.recall(scene[self.who], "round", CAST):
            scene.warn(self.who, "has cast a spell in this round already.")
        elif by := freed_by(scene, self.who, spell):
            scene.advise(self.who, f"keeps the Action ({by}).")
        memory.remember(scene, self.who, "round", CAST)

    def _outlook(self, scene: Scene, plan: Plan) -> str:
        does = in_words(plan.spell, partial(in_figures, scene, self.who))
        able = [] if self.dispeller else dispelling.who_could(scene, self.who)
        notes = [f"CN {plan.cn}{f': {does}' if does else ''}."]
        if scene.preview.facing and scene.preview.facing.wounds:
            notes.append(f"About {counted(scene.preview.facing.wounds, 'Wound')}.")
        if able:
            notes.append(f"{scene[able[0]].name} may dispel.")
        elif "ingredient" not in self.words:
            notes.append("After the roll, type any “ingredient”.")
        return " ".join(notes)


def _resistance(scene: Scene, targets: Sequence[str]) -> Terms:
    """The SL lost to the highest Magic Resistance among them."""
    held = (each for handle in targets for each in abilities_of(scene, handle))
    sl, name = max(((a.resists_spells_by * a.level, a.name) for a in held), default=(0, ""))
    return ((name, -sl),) if sl else ()


def freed_by(scene: Scene, caster: str, spell: Spell) -> str:
    """What lets it cost no Action, if anything does."""
    own = abilities_of(scene, caster)
    return next((each.name for each in own if (spell.cn or 0) <= each.frees_spells_up_to), "")


def _chance(scene: Scene, plan: Plan) -> Chance:
    """Over every way that the dice can fall."""
    results = judge(scene).results(scene, plan.target, "roll")
    rivals = judge(scene).tally(scene, plan.rival, "def") if plan.rival else Counter()
    skills = plan.target.skill_total, plan.rival.skill_total if plan.rival else None
    ways = sls = 0.0
    for mine in (each for each in results if each.success):
        verdicts = [(plan.verdict(mine, mine.sl, False), 1.0)]
        if plan.is_opposed(mine):
            leads = partial(lead, edition(scene).draws_go_to_skill, mine, skills=skills)
            verdicts = [
                (plan.verdict(mine, mine.sl - theirs.sl, leads(theirs) < 0), count / rivals.total())
                for theirs, count in rivals.items()
            ]
        for verdict, weight in verdicts:
            if verdict.works:
                ways, sls = ways + weight, sls + weight * max(0, verdict.sl)
    risk = "miscast", share(results, plan.miscast)
    return Chance("cast", ways / len(results), sl=sls / (ways or 1), risk=risk)
