"""The abilities of wizards and priests, and of those who withstand them."""

from collections.abc import Mapping
from typing import ClassVar

from wfrp_tracker.engine.abilities.ability import Ability, on
from wfrp_tracker.engine.abilities.blow import Blow
from wfrp_tracker.engine.abilities.kinds import Badges, LentByARow, Stance
from wfrp_tracker.engine.abilities.test import Test
from wfrp_tracker.engine.combat.combatant_state import ConditionGained
from wfrp_tracker.engine.combat.damage import Wounded
from wfrp_tracker.engine.combat.engagement import can_be_engaged
from wfrp_tracker.engine.rulebook import UNCONSCIOUS
from wfrp_tracker.games.wfrp.abilities.building_blocks import Talent
from wfrp_tracker.games.wfrp.rules.ability_registry import stance, talent, trait
from wfrp_tracker.games.wfrp.rules.conditions import StacksIgnored
from wfrp_tracker.games.wfrp.rules.data import CASTING, CHANNELLING
from wfrp_tracker.games.wfrp.rules.magic import channelling, mishaps
from wfrp_tracker.games.wfrp.rules.magic.casting import FreesSpells, ResistsSpells
from wfrp_tracker.games.wfrp.rules.magic.invoking import BARRED, BarsMagic, SteadiesMagic
from wfrp_tracker.games.wfrp.rules.magic.landing import AddsToSpells
from wfrp_tracker.games.wfrp.rules.magic.lores import NamesALore


@talent("Arcane Magic", "Its spells are of that Lore, as in Arcane Magic:fire, or lore=fire.")
class ArcaneMagic(NamesALore):
    several = True


@talent("Chaos Magic", "Its spells are of that Chaos Lore.")
class ChaosMagic(ArcaneMagic): ...


@trait("Spellcaster", "Its spells are of that Lore.")
class Spellcaster(ArcaneMagic): ...


@talent("Instinctive Diction", "A passed double on casting causes no Miscast. Tests: casting.")
class InstinctiveDiction(Talent, SteadiesMagic):
    # The Test on which it prevents a Miscast.
    steadies: ClassVar[str] = CASTING

    def is_one_of_its_tests(self, test: Test) -> bool:
        return test.about == self.steadies


@talent(
    "Aethyric Attunement", "A passed double on Channelling causes no Miscast. Tests: Channelling."
)
class AethyricAttunement(InstinctiveDiction):
    steadies = CHANNELLING


@talent("War Wizard", "One spell a turn costs no Action, up to CN 5.")
class WarWizard(FreesSpells):
    up_to_cn = 5


@trait("Magic Resistance", "Spells at it lose that many SL.")
class MagicResistance(ResistsSpells):
    rated = True
    sl_a_level: ClassVar[int] = 1


@talent("Magic Resistance", "Spells at it lose 2 SL a level.")
class MagicResistanceTalent(MagicResistance):
    sl_a_level = 2


@talent("Holy Hatred", "+1 Damage a level with miracles.")
class HolyHatred(AddsToSpells):
    rated = True

    @on
    def adds_damage_to_miracles(self, blow: Blow) -> None:
        if "miracle" in blow.words:
            blow.add(self, self.level)


@talent("Pure Soul", "Bears 1 more Corruption point a level before it must test against mutation.")
class PureSoul(Ability):
    rated = True

    @on
    def bears_more_corruption(self, ignored: StacksIgnored) -> None:
        if ignored.of == mishaps.CORRUPTION:
            ignored.terms += ((self.name, -self.level),)


@trait(BARRED, "It may neither cast nor pray, and is warned if it does. A table's row gives it.")
class Barred(BarsMagic, LentByARow):
    row_word = "ban"


@stance(CHANNELLING, "A loss of Wounds calls for Hard Cool, or all is lost, with a Minor Miscast.")
class Channelling(Stance):
    comes_with_holding = channelling.CHANNELLED
    dice: ClassVar[Mapping[str, int]] = {channelling.CONCENTRATION: 100}

    @on
    def shows_its_progress(self, badges: Badges) -> None:
        spell, total, cn = channelling.gathered(badges.owner)
        if spell:
            badges.words.append(f"{spell} ready" if total >= cn else f"{spell} {total}/{cn}")

    @on
    def tests_concentration(self, wounded: Wounded) -> None:
        scene, harm = wounded.scene, wounded.harm
        if not can_be_engaged(scene[harm.who]):
            channelling.let_go(scene, harm.who, "struck down")
        elif channelling.gathered(scene[harm.who]).total:
            channelling.keep_hold(scene, harm.who)

    @on
    def ends_on_fainting(self, gained: ConditionGained) -> None:
        if gained.condition == UNCONSCIOUS:
            channelling.let_go(gained.scene, gained.owner, "Unconscious")
