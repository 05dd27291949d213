"""The words of a stat block, in each language. Alternatives are parted by `|`."""

from typing import NamedTuple

from wfrp_tracker.model import profile
from wfrp_tracker.model.text import squash

WFRP_KEYS = ("m", "ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel", "w")


class Header(NamedTuple):
    """The columns in their fixed order. `m` and `w` may be missing from a block."""

    game: str
    columns: dict[str, str]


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
    "|Traits de créature|Kreatureneigenschaften|Kreatureigenschaften"
    "|Traits|Trait|Talents|Talent|Eigenschaften|Talente|Cechy|Talenty|Черты|Особенности|Таланты",
    "skills": "Skills|Skill|Compétences|Competences|Fertigkeiten|Fähigkeiten|Umiejętności|Навыки",
    "weapons": "Weapons|Attacks|Armes|Waffen",
    "armour": "Armour|Armor",
    "movement": "Movement|Move",
    "wounds": "Wounds",
    "note": "Optional Traits|Optional|Options|Spells|Trappings|Gear|Equipment|Possessions|Blessings"
    "|Miracles|Prayers|Mutations|Notes|Special|Psychic Powers"
    "|Traits facultatifs|Facultatifs|Facultatif"
    "|Sorts|Ausrüstung|Zauber|Cechy opcjonalne|Opcjonalne|Zaklęcia|Wyposażenie|Ekwipunek"
    "|Дополнительные черты|Заклинания|Имущество",
}


def _keys(words: str) -> frozenset[str]:
    return frozenset(map(squash, words.split("|")))


WEAPON = _keys("Weapon|Weapons|Arme|Waffe|Broń|Оружие")
RANGED = _keys("Ranged|À distance|Fernkampf|Strzelanie|Стрельба|Дальний бой")
NATURAL_ATTACKS = _keys("Bite|Horns|Tail|Tail Attack|Tentacle|Tentacles|Claws|Tongue Attack|Breath")
ARMOUR = _keys("Armour|Armor|Armure|Rüstung|Pancerz|Броня")
SIZE = _keys("Size|Taille|Größe|Rozmiar|Размер")
SIZES = {
    **{size: size for size in profile.SIZES},
    **dict.fromkeys(_keys("Petite|Klein|Mały"), "small"),
    **dict.fromkeys(_keys("Moyenne|Durchschnittlich|Średni|Средний"), "average"),
    **dict.fromkeys(_keys("Grande|Groß|Duży|Большой"), "large"),
}
NAME_COLUMN = _keys("Name|Character|Character name|Combatant|Creature|NPC|Nom|Imię|Nazwa|Имя")
SKILL_NAMES = {
    **dict.fromkeys(_keys("Esquive|Ausweichen|Unik|Уклонение"), "Dodge"),
    **dict.fromkeys(_keys("Corps à corps|Nahkampf|Broń Biała|Рукопашный бой"), "Melee"),
    **dict.fromkeys(_keys("Projectiles|Fernkampf|Broń Zasięgowa|Стрельба"), "Ranged"),
}
