"""The abilities of wizards and priests, and of those who withstand them."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.events import Harmed
from wfrp_tracker.rules.abilities.ability import Ability
from wfrp_tracker.rules.abilities.blow import Blow
from wfrp_tracker.rules.abilities.test import Test
from wfrp_tracker.rules.engagement import can_be_engaged
from wfrp_tracker.rules.rows import BARRED
from wfrp_tracker.rules.rulebook import UNCONSCIOUS
from wfrp_tracker.rules.scene import Scene
from wfrp_tracker.rules.wfrp.abilities.entries import stance, talent, trait
from wfrp_tracker.rules.wfrp.abilities.kinds import Talent
from wfrp_tracker.rules.wfrp.data import CASTING, CHANNELLING
from wfrp_tracker.rules.wfrp.magic import channelling, mishaps


@talent("Arcane Magic", "Its spells are of that Lore, as in Arcane Magic:fire, or lore=fire.")
class ArcaneMagic(Ability):
    names_a_lore = several = True


@talent("Chaos Magic", "Its spells are of that Chaos Lore.")
class ChaosMagic(ArcaneMagic): ...


@trait("Spellcaster", "Its spells are of that Lore.")
class Spellcaster(ArcaneMagic): ...


@talent("Instinctive Diction", "A passed double on casting causes no Miscast. Tests: casting.")
class InstinctiveDiction(Talent):
    steadies: ClassVar[str] = CASTING

    def lists(self, test: Test) -> bool:
        return test.about == self.steadies


@talent(
    "Aethyric Attunement", "A passed double on Channelling causes no Miscast. Tests: Channelling."
)
class AethyricAttunement(InstinctiveDiction):
    steadies = CHANNELLING


@talent("War Wizard", "One spell a turn costs no Action, up to CN 5.")
class WarWizard(Ability):
    frees_spells_up_to = 5


@trait("Magic Resistance", "Spells at it lose that many SL.")
class MagicResistance(Ability):
    rated = True
    resists_spells_by: ClassVar[int] = 1


@talent("Magic Resistance", "Spells at it lose 2 SL a level.")
class MagicResistanceTalent(MagicResistance):
    resists_spells_by = 2


@talent("Holy Hatred", "+1 Damage a level with miracles.")
class HolyHatred(Ability):
    rated = adds_to_spells = True

    def dealing_damage(self, blow: Blow) -> None:
        if "miracle" in blow.words:
            blow.add(self, self.level)


@talent("Pure Soul", "Bears 1 more Corruption point a level before it must test against mutation.")
class PureSoul(Ability):
    rated = True

    def stacks_ignored(self, condition: str) -> int:
        return self.level if condition == mishaps.CORRUPTION else 0


@trait(BARRED, "It may neither cast nor pray, and is warned if it does. A table's row gives it.")
class Barred(Ability):
    bars_magic, lent_by_tag = True, "ban"


@stance(CHANNELLING, "A loss of Wounds calls for Hard Cool, or all is lost, with a Minor Miscast.")
class Channelling(Ability):
    comes_with_holding = channelling.CHANNELLED
    dice: ClassVar[Mapping[str, int]] = {channelling.CONCENTRATION: 100}

    def tag(self, owner: Combatant) -> str:
        spell, total, cn = channelling.gathered(owner)
        return f"{spell} {'ready' if total >= cn else f'{total}/{cn}'}" if spell else ""

    def wounded(
        self, scene: Scene, harm: Harmed, kinds: frozenset[str], near: Sequence[str]
    ) -> None:
        if not can_be_engaged(scene[harm.who]):
            channelling.let_go(scene, harm.who, "struck down")
        elif channelling.gathered(scene[harm.who]).total:
            channelling.keep_hold(scene, harm.who)

    def condition_gained(self, scene: Scene, owner: str, condition: str, stacks: int) -> None:
        if condition == UNCONSCIOUS:
            channelling.let_go(scene, owner, "Unconscious")
