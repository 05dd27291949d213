"""The words of a stat block, in each language. Alternatives are parted by `|`."""

from typing import NamedTuple

from wfrp_tracker.importers.translations import ABILITIES, words_for
from wfrp_tracker.model.text import squash

WFRP_KEYS = ("m", "ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel", "w")


class Header(NamedTuple):
    """The columns in their fixed order. `m` and `w` may be missing from a block."""

    game: str
    columns: dict[str, str]

    @property
    def keys_by_word(self) -> dict[str, str]:
        return {
            squash(word.replace("?", "")): key
            for key, words in self.columns.items()
            for word in words.split("|")
        }


def _wfrp(words: str) -> Header:
    return Header("wfrp", dict(zip(WFRP_KEYS, words.split(), strict=True)))


_ENGLISH = _wfrp(
    "Movement|Move|M Weapon_Skill|WS Ballistic_Skill|BS Strength|S Toughness|T Initiative|Init|I"
    " Agility|Agi|Ag Dexterity|Dex Intelligence|Int Will_?power|WP Fellowship|Fel Wounds|W"
)
_DARK_HERESY = {
    key: _ENGLISH.columns.get(key, "Perception|Per")
    for key in ["ws", "bs", "s", "t", "ag", "int", "per", "wp", "fel"]
}
HEADERS = (
    _ENGLISH,
    _wfrp("M CC CT F E I Agi|Ag Dex Int FM Soc PB|B"),
    _wfrp("B KG BF ST WI I GW GS IN WK CH LeP|LP"),
    _wfrp("Sz WW US S Wt I Zw Zr Int SW Ogd Żyw|Zyw"),
    _wfrp("Ск ББ ДБ С В И Пр Л Инт СВ Х Зд"),
    Header("dh", _DARK_HERESY),
)

# What each label introduces. A `note` is kept as it stands, and ends the list before it.
LABELS = {
    "traits": "Traits & Talents|Traits and Talents|Talents & Traits|Talents/Traits|Creature Traits"
    "|Traits de créature|Traits d'attaque|Kreatureneigenschaften|Kreatureigenschaften"
    "|Traits|Trait|Eigenschaften|Cechy|Черты|Особенности",
    "talents": "Talents|Talent|Talente|Talenty|Таланты",
    "skills": "Skills|Skill|Basic Skills|Advanced Skills|Compétences|Competences|Fertigkeiten"
    "|Fähigkeiten|Umiejętności|Навыки",
    "weapons": "Weapons|Attacks|Armes|Attaques|Waffen|Атаки",
    "armour": "Armour|Armor|Armour Points|Points d'Armure|Rüstungspunkte|Punkty Pancerza",
    "movement": "Movement|Move|Mouvement|Bewegung|Szybkość|Движение|Скорость",
    "wounds": "Wounds|Blessures|Points de Blessure|Lebenspunkte|Żywotność|Раны|Здоровье",
    "spell": "Spells|Petty Spells|Arcane Spells|Lore Spells|Sorts|Zauber|Zaklęcia|Заклинания",
    "prayer": "Blessings|Miracles|Prayers|Bénédictions|Молитвы",
    "power": "Psychic Powers|Minor Psychic Powers",
    "note": "Optional Traits|Optional|Options|Trappings|Gear|Equipment|Possessions|Mutations|Notes"
    "|Special|Traits facultatifs|Facultatifs|Facultatif|Ausrüstung|Cechy opcjonalne|Opcjonalne"
    "|Wyposażenie|Ekwipunek|Дополнительные черты|Имущество|Снаряжение",
}
# The column, or the row, of a character sheet that has the advances in it.
TOTAL = "Total|Current|Final|Actuel|Actuelle|Gesamt|Aktuell|Aktualna|Suma|Итого?|Всего|Текущее"


def keys_of(words: str) -> frozenset[str]:
    return frozenset(map(squash, words.split("|")))


WEAPON = words_for(ABILITIES, "Weapon")
RANGED = words_for(ABILITIES, "Ranged")
NATURAL_ATTACKS = keys_of("Tail|Tentacle") | words_for(
    ABILITIES, "Bite", "Horns", "Tail Attack", "Tentacles", "Claws", "Tongue Attack", "Breath"
)
# A number in brackets after one of these is how many it has, and no range.
COUNTED_ATTACKS = keys_of("Tentacle") | words_for(ABILITIES, "Tentacles", "Claws", "Horns")
ATTACKS = WEAPON | RANGED | NATURAL_ATTACKS
ARMOUR = words_for(ABILITIES, "Armour")
SIZE = words_for(ABILITIES, "Size")
NAME_COLUMN = keys_of("Name|Character|Character name|Combatant|Creature|NPC|Nom|Imię|Nazwa|Имя")
