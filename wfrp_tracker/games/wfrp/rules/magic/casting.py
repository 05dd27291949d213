"""Casting a spell: the Test against its CN, a Critical, a dispeller, and a Miscast."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from wfrp_tracker.engine import memory
from wfrp_tracker.engine.abilities.ability import Tag, tagged
from wfrp_tracker.engine.abilities.stats import abilities_of
from wfrp_tracker.engine.abilities.triggers import trigger
from wfrp_tracker.engine.combat.amounts import amount_in_figures
from wfrp_tracker.engine.combat.d100 import Result, require_target_number, stop_with_odds
from wfrp_tracker.engine.combat.overcasting import SL_PER_OVERCAST
from wfrp_tracker.engine.combat.spells import does_damage, in_words
from wfrp_tracker.engine.combat.target_numbers import TestTarget
from wfrp_tracker.engine.scene import Chance, Scene
from wfrp_tracker.games.wfrp.rules.data import CASTING
from wfrp_tracker.games.wfrp.rules.editions import edition
from wfrp_tracker.games.wfrp.rules.magic import channelling, dispelling, landing, mishaps
from wfrp_tracker.games.wfrp.rules.magic.invoking import LANGUAGE, Invoke, share
from wfrp_tracker.games.wfrp.rules.magic.landing import CastResult
from wfrp_tracker.games.wfrp.rules.magic.lores import Lore, lore_of
from wfrp_tracker.games.wfrp.rules.opposed_tests import award_advantage, lead, oppose_with
from wfrp_tracker.games.wfrp.rules.psychology import Startled
from wfrp_tracker.games.wfrp.rules.skill_tests import judge
from wfrp_tracker.model.events import Invoked, Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import pluralise, signed

# What a wizard remembers for the round, as only one spell may be cast in it.
CAST = "cast a spell"
# The three uses of a Critical: cast it whatever the SL, add a Critical Wound, or bar dispelling.
FORCE, WOUND, UNSTOPPABLE = "force", "wound", "unstoppable"
_CRITICAL_NOTES = {
    FORCE: "forced by a Critical",
    UNSTOPPABLE: "a Critical, which cannot be dispelled",
}
# The words that may be added to `cast`, `channel` or `pray`, each with its help.
MAGIC_WORDS = {
    "ingredient": "a step off any Miscast, and is used up",
    "grimoire": "read from the book, at twice the CN",
    "warpstone": "twice the SL, near a corrupting influence",
    "corrupt": "near a corrupting influence: an 8 on the units die is a Miscast",
    "rider": "the Lore's optional effect",
    "countryside": "+10 for the Lore of Life",
    FORCE: "a Critical casts it whatever the SL",
    WOUND: "a Critical gives a Critical Wound too",
    UNSTOPPABLE: "a Critical cannot be dispelled",
    "willing": "a foe lets itself be touched",
    "parry": "a touch is opposed with Melee",
    "dodge": "a touch is opposed with Dodge",
    "unopposed": "a touch is not opposed",
    "critical": "a called-out SL was a passed double",
    "fumble": "a called-out SL was a failed double",
}


class Verdict(NamedTuple):
    """Whether a casting works."""

    works: bool
    # After any dispeller's SL are taken off.
    sl: int
    # What a Critical was used for: FORCE, WOUND, UNSTOPPABLE or nothing.
    critical: str


class CastingPlan(NamedTuple):
    """All that decides a casting, but for its dice."""

    words: tuple[str, ...]
    spell: Spell
    lore: Lore
    # The SL that it needs: 0 once it has been fully channelled.
    cn: int
    target: TestTarget
    # The dispeller's Test, if anyone opposes it.
    rival: TestTarget | None
    # Whether any magic was channelled for it, which makes a failure a Miscast.
    channelled: bool
    # Whether a talent spares the caster the Miscast of a passed double.
    has_safe_doubles: bool

    def is_critical(self, result: Result) -> bool:
        return result.success and mishaps.is_a_double(self.words, result)

    def is_opposed(self, result: Result) -> bool:
        """Whether a dispeller gets to roll against that result."""
        return self.rival is not None and not (
            self.is_critical(result) and UNSTOPPABLE in self.words
        )

    def verdict(self, result: Result, net: int, dispelled: bool) -> Verdict:
        """Decide the casting, from the caster's result and the SL that any dispeller left.

        A Critical is used as the caster says, or else for the first use that helps.
        """
        ordinary = Verdict(result.success and net >= self.cn and not dispelled, net, "")
        if not self.is_critical(result):
            return ordinary
        uses = {
            FORCE: Verdict(not dispelled, net, FORCE),
            WOUND: ordinary._replace(critical=WOUND),
            UNSTOPPABLE: Verdict(result.sl >= self.cn, result.sl, UNSTOPPABLE),
        }
        if chosen := next((each for each in uses if each in self.words), ""):
            return uses[chosen]
        if ordinary.works:
            return uses[WOUND] if does_damage(self.spell) else ordinary
        return next((each for each in uses.values() if each.works), ordinary)

    def miscast(self, result: Result) -> str:
        """The Miscast table that the result calls for, or an empty string."""
        ingredient = "ingredient" in self.words
        causes = (
            mishaps.is_a_double(self.words, result)
            and not (result.success and self.has_safe_doubles),
            self.channelled and not result.success,
            mishaps.is_tainted(self.words, result),
            self.lore.needs_an_ingredient and not ingredient,
        )
        # A witch's ingredient only keeps off the Miscast that her Lore brings.
        protects = ingredient and not self.lore.needs_an_ingredient
        return mishaps.miscast_table(sum(causes), ingredient=protects)


class Cast(Invoke, kind="wfrp.cast"):
    """Cast a spell: Language (Magick), with SL up to its CN."""

    def make(self, scene: Scene, spell: Spell) -> None:
        landing.check_before_rolling(scene, self, spell)
        plan = self._plan(scene, spell)
        self._take_the_action(scene, spell)
        self._preview(scene, plan)
        result = judge(scene).roll(scene, plan.target, about=spell.name)

        # `winner` is of the Opposed Test against a dispeller, if there is one.
        net_sl, winner = result.sl, ""
        if plan.rival and plan.is_opposed(result):
            *_, winner, net_sl = oppose_with(scene, plan.target, result, plan.rival, "def")
            memory.remember(scene, self.dispeller, "round", dispelling.TRIED)
        works, sl, critical = plan.verdict(result, net_sl, winner not in ("", self.who))
        if critical == UNSTOPPABLE:
            winner = ""
        award_advantage(scene, self.who, self.dispeller, winner)
        channelling.let_go(scene, self.who, "used")

        notes = []
        if winner:
            notes.append(f"net {signed(sl)} SL" if winner == self.who else "dispelled")
        if works and critical in _CRITICAL_NOTES:
            notes.append(_CRITICAL_NOTES[critical])
        overcasts = max(0, sl - plan.cn) // SL_PER_OVERCAST if works else 0
        invoked = Invoked(
            self.who, spell.name, "spell", works, plan.cn, overcasts, why=", ".join(notes)
        )
        if works:
            cast = CastResult(
                self,
                spell,
                plan.lore,
                max(0, sl),
                result.roll,
                wounds_critically=critical == WOUND,
                has_earned_advantage=bool(winner),
            )
            landing.land(scene, cast, invoked)
            for each in scene.fighting():
                trigger(Startled(scene, each, "magic"))
        else:
            scene.emit(invoked)
        self.suffer_side_effects(scene, plan.lore, plan.miscast(result))

    def _preview(self, scene: Scene, plan: CastingPlan) -> None:
        """Note the likely Damage, and stop with the odds if a die is still due."""
        sides = {"roll": plan.target} | ({"def": plan.rival} if plan.rival else {})
        for die, target in sides.items():
            require_target_number(scene, target, die)
        if any(scene.dice.stops_at(target.who, die) for die, target in sides.items()):
            chance = _chance_to_cast(scene, plan)
            landing.preview_damage(scene, CastResult(self, plan.spell, plan.lore, round(chance.sl)))
            scene.preview.outlook.append(self._remarks(scene, plan))
            stop_with_odds(scene, sides, chance, plan.spell.name)
        landing.preview_damage(scene, CastResult(self, plan.spell, plan.lore, plan.cn))

    def _plan(self, scene: Scene, spell: Spell) -> CastingPlan:
        cn, lore = self.printed_cn(scene, spell), lore_of(scene, self.who, spell)
        self._check_the_words(spell, lore)
        total = channelling.gathered_for(scene[self.who], spell)
        if total:
            cn = max(cn, channelling.gathered(scene[self.who]).cn)
        if total >= cn > 0 and memory.recall(
            scene[self.who], "round", channelling.CHANNELLED_THIS_ROUND
        ):
            scene.warn(self.who, "casts in the round of the channelling, and not in the next.")
        target = self.wizards_target(scene, spell.tags.get("skill", LANGUAGE), CASTING, lore)
        if resisted := _magic_resistance(scene, self.targets or (self.who,)):
            target = target._replace(sl_modifiers=target.sl_modifiers + resisted)
        rival = (
            dispelling.target_against(scene, self.dispeller, self.who) if self.dispeller else None
        )
        safe = self.has_safe_doubles(scene, CASTING)
        return CastingPlan(
            self.words, spell, lore, 0 if total >= cn else cn, target, rival, total > 0, safe
        )

    def _check_the_words(self, spell: Spell, lore: Lore) -> None:
        """Refuse a word that could do nothing for this spell."""
        of_its_lore = f"is of the {lore.name}" if lore.key else "has no Lore"
        for word, is_useless, why in (
            ("rider", "rider" in self.words and not lore.rider, of_its_lore),
            ("arc=", self.arcs and not lore.arcs, of_its_lore),
            (WOUND, WOUND in self.words and not does_damage(spell), "deals no Damage"),
        ):
            if is_useless:
                raise Refusal(f"“{word}” does nothing for {spell.name}, which {why}.")

    def _take_the_action(self, scene: Scene, spell: Spell) -> None:
        """Note the round's one spell, and say so if a talent makes it free."""
        if memory.recall(scene[self.who], "round", CAST):
            scene.warn(self.who, "has cast a spell in this round already.")
        elif by := freed_by(scene, self.who, spell):
            scene.advise(self.who, f"keeps the Action ({by}).")
        memory.remember(scene, self.who, "round", CAST)

    def _remarks(self, scene: Scene, plan: CastingPlan) -> str:
        """The preview's sentence on what the spell does, and on what can still be added."""
        does = in_words(plan.spell, partial(amount_in_figures, scene, self.who))
        able = [] if self.dispeller else dispelling.who_could(scene, self.who)
        notes = [f"CN {plan.cn}{f': {does}' if does else ''}."]
        if scene.preview.facing and scene.preview.facing.wounds:
            notes.append(f"About {pluralise(scene.preview.facing.wounds, 'Wound')}.")
        if able:
            notes.append(f"{scene[able[0]].name} may dispel.")
        elif "ingredient" not in self.words:
            notes.append("After the roll, type any “ingredient”.")
        return " ".join(notes)


class ResistsSpells(Tag):
    """Spells at the owner lose SL."""

    sl_a_level: ClassVar[int]


def _magic_resistance(scene: Scene, targets: Sequence[str]) -> Terms:
    """The SL lost to the highest Magic Resistance among the targets."""
    resistances = [
        (ability.sl_a_level * ability.level, ability.name)
        for target in targets
        for ability in tagged(abilities_of(scene, target), ResistsSpells)
    ]
    sl, name = max(resistances, default=(0, ""))
    return ((name, -sl),) if sl else ()


class FreesSpells(Tag):
    """One easy spell a turn costs the owner no Action."""

    up_to_cn: ClassVar[int]


def freed_by(scene: Scene, caster: str, spell: Spell) -> str:
    """The name of the ability that lets this spell cost no Action, or an empty string."""
    own = tagged(abilities_of(scene, caster), FreesSpells)
    return next((each.name for each in own if (spell.cn or 0) <= each.up_to_cn), "")


def _chance_to_cast(scene: Scene, plan: CastingPlan) -> Chance:
    """The exact chances that the spell works and that it miscasts, over every fall of the dice."""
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
