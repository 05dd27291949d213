"""What casting, channelling and praying share: what is declared, and the Test."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Tag, tagged
from wfrp_tracker.engine.abilities.stat_changes import DEFENCE, TESTS
from wfrp_tracker.engine.abilities.stats import abilities_of, has
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.amounts import for_this_line
from wfrp_tracker.engine.combat.d100 import Result
from wfrp_tracker.engine.combat.spells import check_can_act, known_spell
from wfrp_tracker.engine.combat.target_numbers import SpecialRules, TestTarget
from wfrp_tracker.engine.scene import Scene
from wfrp_tracker.games.wfrp.rules import free_attacks, loading
from wfrp_tracker.games.wfrp.rules.data import EFFORT
from wfrp_tracker.games.wfrp.rules.magic import mishaps
from wfrp_tracker.games.wfrp.rules.magic.lores import Lore, armour_penalty
from wfrp_tracker.games.wfrp.rules.skill_tests import target_for
from wfrp_tracker.model.events import Terms
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Art, Changes, Spell
from wfrp_tracker.model.text import Text

# The trait of one who may neither cast nor pray.
BARRED = "Barred from Magic"

LANGUAGE = "Language (Magick)"


class BarsMagic(Tag):
    """The owner may neither cast nor pray."""


class SteadiesMagic(Tag):
    """A passed double on one kind of Test causes the owner no Miscast."""

    # What that Test is about: casting or channelling.
    steadies: ClassVar[str]


class Invoke(Action):
    """An action that casts, channels or prays for one spell."""

    art: ClassVar[Art] = "spell"
    who: Text
    spell: Text
    # With none, the spell is on its caster.
    targets: tuple[Text, ...] = ()
    # Words on the line, such as `ingredient`.
    words: tuple[Text, ...] = ()
    modifiers: Terms = ()
    # Changes that were typed on the line, and last only for it.
    changes: Changes = ()
    # The overcasts that go first on range, on area, or on an option of the spell's own.
    kept: Terms = ()
    # Given on the line, for a spell that the caster's profile need not list.
    cn: int | None = None
    # The Ablaze stacks nearby, if the GM has counted them for the Lore of Fire.
    flames: int | None = None
    # Who opposes the casting.
    dispeller: Text = ""
    # Those to whom a spell of the Lore of Heavens arcs.
    arcs: tuple[Text, ...] = ()
    # Those whom its area or its arcs leave out, although their places are inside.
    spared: tuple[Text, ...] = ()

    def parties(self) -> Iterable[str]:
        return self.who, *self.targets, *filter(None, (*self.arcs, self.dispeller))

    def make(self, scene: Scene, spell: Spell) -> None:
        """Roll the Test, and do what comes of it."""
        raise NotImplementedError

    def carry_out(self, scene: Scene) -> None:
        spell = known_spell(scene, self.who, self.art, self.spell, self.cn)
        check_can_act(scene, self.who, self.parties(), "pray" if self.art == "prayer" else "cast")
        if "you" in spell.tags and "area" not in spell.tags and {*self.targets} - {self.who}:
            raise Refusal(f"{spell.name} works only on {scene[self.who].name}: leave out “at”.")
        if has(scene, self.who, BarsMagic):
            scene.warn(self.who, f"tries although {BARRED}.")
        loading.interrupt(scene, self.who)
        free_attacks.spend_the_action(scene, self.who)
        own = tuple(each for each in self.changes if each[0] != DEFENCE)
        theirs = tuple((TESTS, by) for what, by in self.changes if what == DEFENCE)
        others = [each for each in dict.fromkeys(self.parties()) if each != self.who]
        with for_this_line(scene, [self.who], own), for_this_line(scene, others, theirs):
            self.make(scene, spell)
        scene.mark(self.who, EFFORT, 0)

    def printed_cn(self, scene: Scene, spell: Spell) -> int:
        """The CN before any channelling, doubled for a spell that is read from a grimoire.

        Only a PC is held to the `grimoire` tag, which marks a spell that is not memorised.
        """
        unlearnt = "grimoire" in spell.tags and scene[self.who].side == "pc"
        return (spell.cn or 0) * (2 if unlearnt or "grimoire" in self.words else 1)

    def wizards_target(self, scene: Scene, skill: str, about: str, lore: Lore) -> TestTarget:
        """The Test to cast or to channel, with what armour, warpstone and the Lore do to it."""
        situation = self.modifiers + lore.modifiers(scene, self.who, self.words, self.flames)
        target = target_for(scene, self.who, skill, situation, about=about)
        if armour := armour_penalty(scene, self.who):
            target = target._replace(sl_modifiers=(*target.sl_modifiers, ("armour", -armour)))
        if "warpstone" in self.words:
            special_rules = (target.special_rules or SpecialRules())._replace(
                doubled_by="warpstone"
            )
            target = target._replace(special_rules=special_rules)
        return target

    def has_safe_doubles(self, scene: Scene, about: str) -> bool:
        """Whether a talent spares them the Miscast of a passed double on this kind of Test."""
        own = tagged(abilities_of(scene, self.who), SteadiesMagic)
        return any(each.steadies == about for each in own)

    def suffer_side_effects(self, scene: Scene, lore: Lore, miscast: str) -> None:
        """Roll on the `miscast` table, if one is named, and see to any Corruption."""
        if miscast and scene[self.who].status == "in":
            mishaps.roll_mishap(scene, self.who, miscast)
            if lore.needs_an_ingredient and scene[self.who].status == "in":
                mishaps.gain_corruption(scene, self.who, 1, lore.name)
        if "warpstone" in self.words and scene[self.who].status == "in":
            line = f"corruption {scene.encounter.word_for(self.who)} minor"
            scene.offer(self.who, "has used warpstone, a corrupting influence", line)


def share(results: Sequence[Result], happens: Callable[[Result], object]) -> float:
    """The fraction of the results for which something `happens`."""
    return sum(bool(happens(each)) for each in results) / len(results)
