"""The words that stat blocks use in English, French, German, Polish and Russian.

Names are translated so that their rules apply. A word whose meaning differs between translations is
left out, and so stays a reminder. Within a string, `|` parts alternatives.
"""

import re
from typing import NamedTuple

from wfrp_tracker.model.text import detail_of, family, squash


def _glossary(lines: str) -> dict[str, str]:
    """Map each squashed name to its English. A line has the English and then its translations."""
    rows = (re.split("[:,] ", line.strip()) for line in lines.strip().splitlines())
    return {squash(word): row[0] for row in rows for word in row}


ABILITIES = _glossary("""
    Weapon: Weapons, Arme, Waffe, Broń, Оружие
    Ranged: À distance, Fernkampf, Strzelanie, Стрельба, Дальний бой
    Armour: Armor, Armoured, Armored, Armure, Rüstung, Pancerz, Броня
    Size: Taille, Größe, Rozmiar, Размер
    Bite: Morsure, Biss, Ugryzienie, Укус
    Horns: Cornes, Hörner, Rogi, Рога
    Claws: Griffes, Klauen, Pazury, Когти
    Tail Attack: Attaque caudale, Schwanzangriff, Atak ogonem, Удар хвостом
    Tentacles: Tentacules, Tentakel, Macki, Щупальца
    Tongue Attack: Langue préhensile, Zungenangriff, Atak językiem
    Breath: Souffle, Odem, Zionięcie, Дыхание
    Afraid: Effrayé
    Animosity: Animosité, Feindseligkeit, Wrogość, Вражда, Враждебность
    Belligerent: Belliqueux, Streitlustig, Waleczny, Воинственность
    Bestial: Tierisch, Zwierzęcy, Зверь, Животное
    Bounce: Bond, Skoczny, Прыгучесть
    Champion: Czempion, Чемпион
    Chill Grasp: Étreinte glaciale, Eisiger Griff, Lodowaty uścisk, Ледяная хватка
    Cold-blooded: À sang froid, Kaltblütig, Zimnokrwisty, Холоднокровность
    Constrictor: Constricteur, Würger, Dusiciel, Душитель
    Construct: Fabriqué, Konstrukt, Конструкт
    Corrosive Blood: Sang corrosif, Ätzendes Blut, Kwasowa krew, Едкая кровь
    Daemonic: Démoniaque, Dämonisch, Demoniczny, Демон, Демоническое существо
    Dark Vision: Infravision, Dunkelsicht, Widzenie w mroku, Темновидение
    Die Hard: Dur à cuire, Nie do zdarcia
    Distracting: Perturbant, Ablenkend, Dekoncentrujący
    Ethereal: Éthéré, Ätherisch, Körperlos, Eteryczny, Бесплотность
    Fear: Peur, Angst, Furcht, Strach, Страх
    Flight: Vol, Flug, Fliegen, Lot, Latanie, Полёт
    Frenzy: Frénésie, Raserei, Szał bojowy, Ярость
    Ghostly Howl: Hurlement fantomatique, Upiorne wycie, Призрачный вой
    Hatred: Haine, Hass, Nienawiść, Ненависть
    Hungry: Affamé, Hungrig, Głodny, Голод
    Immunity: Immunité, Immunität, Невосприимчивость, Иммунитет
    Immunity to Psychology: Immunité psychologique, Niewrażliwość na psychologię
    Infected: Infecté, Infiziert, Zakażony, Инфекция
    Infestation: Parasité, Pasożyty, Паразиты
    Magic Resistance: Résistance à la magie, Magieresistenz, Odporność na magię
    Magical: Magique, Magisch, Magiczny
    Night Vision: Vision nocturne, Nachtsicht, Widzenie w ciemności, Ночное зрение
    Painless: Insensible à la douleur, Schmerzlos, Nie czuje bólu, Нечувствительность к боли
    Petrifying Gaze: Regard pétrifiant, Versteinernder Blick, Petryfikujące spojrzenie
    Prejudice: Préjugé, Vorurteil, Uprzedzenie, Предубеждение
    Regenerate: Régénération, Regeneracja, Регенерация
    Skittish: Nerveux, Schreckhaft, Płochliwy, Пугливость
    Spellcaster: Lanceur de sorts, Zauberwirker, Rzucanie czarów, Заклинатель
    Stride: Foulée, Długi krok
    Stupid: Stupide, Dumm, Blödheit, Głupi, Тупость, Глупость
    Swarm: Nuée, Schwarm, Rój, Рой
    Terror: Terreur, Entsetzen, Groza, Ужас
    Trained: Entraîné, Dressé, Abgerichtet, Wyszkolony, Дрессировка
    Undead: Mort-vivant, Untot, Ożywieniec, Nieumarły, Нежить
    Unstable: Instable, Instabil, Niestabilny, Нестабильность
    Vampiric: Vampirique, Vampirisch, Wampiryczny, Вампиризм
    Venom: Venin, Gift, Jad, Яд
    Vomit: Vomissement, Wymiot, Рвота
    Ward: Protection, Rettungswurf, Ochrona, Оберег
    Web: Toile, Netz, Sieć, Паутина
    Accurate Shot: Tir précis, Celny strzał
    Ambidextrous: Ambidextre, Beidhändig, Oburęczność, Амбидекстр
    Berserk Charge: Charge berserk, Berserkerska szarża
    Combat Reflexes: Combat instinctif, Kampfreflexe, Bitewny refleks, Боевые рефлексы
    Dual Wielder: Maniement de deux armes, Dwie bronie
    Fearless: Sans peur, Furchtlos, Nieustraszony, Бесстрашие
    Luck: Chance, Glück, Szczęście, Удача
    Rapid Reload: Rechargement rapide, Szybkie przeładowanie, Быстрая перезарядка
    Robust: Robuste
    Shieldsman: Porte-bouclier, Tarczownik, Щитоносец
    Small: Petit, Klein, Mały
    Strike Mighty Blow: Coup puissant, Mächtiger Hieb, Silny cios, Могучий удар
    Strike to Stun: Frappe assommante, Ogłuszenie, Оглушающий удар
""")
SKILLS = _glossary("""
    Dodge: Esquive, Ausweichen, Unik, Уклонение
    Melee: Corps à corps, Mêlée, Nahkampf, Broń Biała, Рукопашный бой, Ближний бой
    Ranged: Projectiles, Tir, Fernkampf, Broń Zasięgowa, Стрельба
    Athletics: Athlétisme, Athletik, Atletyka, Атлетика
    Channelling: Focalisation, Kanalisieren, Splatanie magii
    Cool: Calme, Besonnenheit, Opanowanie, Хладнокровие
    Endurance: Résistance, Ausdauer, Odporność, Стойкость
    Heal: Guérison, Heilen, Leczenie, Лечение
    Language: Langue, Sprache, Język, Язык
    Perception: Wahrnehmung, Percepcja, Наблюдательность, Восприятие
    Pray: Prière, Beten, Modlitwa, Молитва
    Ride: Chevaucher, Reiten, Jeździectwo, Верховая езда
""")
# What stands in brackets after a trait or a skill.
_DETAILS = _glossary("""
    Basic: Base, Standard, Podstawowa, Основное
    Brawling: Bagarre, Raufen, Bijatyka, Кулачное
    Cavalry: Cavalerie, Kawaleryjska, Кавалерийское
    Fencing: Escrime, Fechtwaffen, Szermiercza, Фехтовальное
    Flail: Fléau, Flegel, Korbacz
    Parry: Parade, Parująca
    Polearm: Arme d'hast, Armes d'hast, Stangenwaffen, Drzewcowa, Древковое
    Two-handed: À deux mains, Deux mains, Zweihändig, Dwuręczna, Двуручное
    Bow: Arc, Bogen, Łuk, Лук, Луки
    Crossbow: Arbalète, Armbrust, Kusza, Арбалет, Арбалеты
    Blackpowder: Poudre noire, Schießpulver, Prochowa, Пороховое
    Sling: Fronde, Schleuder, Proca, Праща
    Throwing: Lancer, Wurfwaffen, Miotana, Метательное
    Magick: Magie, Magiczny, Магический
    War: Guerre, Krieg, Wojna, Война
""")
SIZES = _glossary("""
    tiny: Minuscule, Winzig, Drobny, Крошечный
    little: Très petite, Sehr klein, Niewielki
    small: Petite, Petit, Klein, Mały, Малый, Маленький
    average: Moyenne, Moyen, Durchschnittlich, Średni, Средний
    large: Grande, Grand, Groß, Duży, Большой, Крупный
    enormous: Énorme, Enorm, Wielki, Огромный
    monstrous: Monstrueuse, Monstrueux, Monströs, Monstrualny, Чудовищный, Монструозный
""")
BODY_PARTS = _glossary("""
    head: Tête, Kopf, Głowa, Głowy, Голова, Головы
    body: Torso, Chest, Tronc, Torse, Corps, Körper, Rumpf, Korpus, Korpusu, Корпус, Торс, Тело
    arms: Bras, Arme, Ręce, Ręki, Руки
    legs: Jambes, Jambe, Beine, Bein, Nogi, Ноги
    all: Tout, Partout, Alle, Все
""")
CHARACTERISTICS = _glossary("""
    m: Mouvement, Bewegung, Szybkość, Скорость, Движение
    ws: Capacité de Combat, Kampfgeschick, Walka Wręcz, Ближний бой
    bs: Capacité de Tir, Ballistische Fertigkeit, Umiejętności Strzeleckie, Дальний бой
    s: Force, Stärke, Siła, Сила
    t: Endurance, Widerstand, Wytrzymałość, Выносливость
    i: Inicjatywa, Инициатива
    ag: Agilité, Gewandtheit, Zwinność, Проворство
    dex: Dextérité, Geschicklichkeit, Zręczność
    int: Intelligenz, Inteligencja, Интеллект
    wp: Force Mentale, Willenskraft, Siła Woli, Сила воли
    fel: Sociabilité, Charisma, Ogłada, Харизма
    w: Blessures, Lebenspunkte, Żywotność, Здоровье, Раны
""")


def in_english(name: str, glossary: dict[str, str]) -> str:
    """Translate a name and the detail in its brackets. What the glossary lacks stays as it is."""
    kind, detail = family(name), detail_of(name)
    english = glossary.get(squash(kind), kind)
    if squash(english) == squash(kind):
        return name
    return f"{english} ({_DETAILS.get(squash(detail), detail)})" if detail else english


def words_for(glossary: dict[str, str], *english: str) -> frozenset[str]:
    """The squashed words, in every language, that mean any of these English names."""
    return frozenset(word for word, meaning in glossary.items() if meaning in english)


_WFRP_COLUMNS = ("m", "ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel", "w")


class GridHeader(NamedTuple):
    """The row of names above a stat block's characteristics, in one game and language."""

    game: str
    # The words for each column, by its key and in their printed order. `_` is a space, and `_?`
    # one that may be missing. A block may lack the columns `m` and `w`.
    columns: dict[str, str]

    @property
    def keys_by_word(self) -> dict[str, str]:
        return {
            squash(word.replace("?", "")): key
            for key, words in self.columns.items()
            for word in words.split("|")
        }


def _wfrp_header(words: str) -> GridHeader:
    return GridHeader("wfrp", dict(zip(_WFRP_COLUMNS, words.split(), strict=True)))


_ENGLISH = _wfrp_header(
    "Movement|Move|M Weapon_Skill|WS Ballistic_Skill|BS Strength|S Toughness|T Initiative|Init|I"
    " Agility|Agi|Ag Dexterity|Dex Intelligence|Int Will_?power|WP Fellowship|Fel Wounds|W"
)
_DARK_HERESY = {
    key: _ENGLISH.columns.get(key, "Perception|Per")
    for key in ["ws", "bs", "s", "t", "ag", "int", "per", "wp", "fel"]
}
GRID_HEADERS = (
    _ENGLISH,
    _wfrp_header("M CC CT F E I Agi|Ag Dex Int FM Soc PB|B"),
    _wfrp_header("B KG BF ST WI I GW GS IN WK CH LeP|LP"),
    _wfrp_header("Sz WW US S Wt I Zw Zr Int SW Ogd Żyw|Zyw"),
    _wfrp_header("Ск ББ ДБ С В И Пр Л Инт СВ Х Зд"),
    GridHeader("dh", _DARK_HERESY),
)

# The labels that introduce each kind of list. A `note` is kept as it stands.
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
    "wounds": "Wounds|Max Wounds|HP|Hit Points|Blessures|Points de Blessure|Lebenspunkte|Żywotność"
    "|Раны|Здоровье",
    "fate": "Fate|Fate Points|Destin|Schicksal|Przeznaczenie|Судьба",
    "fortune": "Fortune|Fortune Points",
    "resilience": "Resilience|Résilience",
    "resolve": "Resolve|Détermination|Determinacja|Решимость",
    "spell": "Spells|Petty Spells|Arcane Spells|Lore Spells|Sorts|Zauber|Zaklęcia|Заклинания",
    "prayer": "Blessings|Miracles|Prayers|Bénédictions|Молитвы",
    "power": "Psychic Powers|Minor Psychic Powers",
    "note": "Optional Traits|Optional|Options|Trappings|Gear|Equipment|Possessions|Mutations|Notes"
    "|Special|Traits facultatifs|Facultatifs|Facultatif|Ausrüstung|Cechy opcjonalne|Opcjonalne"
    "|Wyposażenie|Ekwipunek|Дополнительные черты|Имущество|Снаряжение",
}
# The kinds of label that stand before one number, and not before a list.
NUMBER_KINDS = ("wounds", "movement", "fate", "fortune", "resilience", "resolve")
# What a character sheet calls the column, or the row, that includes the advances.
TOTAL = "Total|Current|Final|Actuel|Actuelle|Gesamt|Aktuell|Aktualna|Suma|Итого?|Всего|Текущее"
# Patterns for what it calls the number before any advances, and its other columns.
INITIAL = r"initial\w*|base|start\w*|начальн\w+|базов\w+"
SHEET_WORDS = rf"{TOTAL}|{INITIAL}|adv\w*|bonus|value|score|mod\w*|roll\w*|max\w*|species|talents?"


def squashed_words(words: str) -> frozenset[str]:
    return frozenset(map(squash, words.split("|")))


# Each of these sets has the squashed names of a trait, or of several, in every language.
WEAPON = words_for(ABILITIES, "Weapon")
RANGED = words_for(ABILITIES, "Ranged")
NATURAL_ATTACKS = squashed_words("Tail|Tentacle") | words_for(
    ABILITIES, "Bite", "Horns", "Tail Attack", "Tentacles", "Claws", "Tongue Attack", "Breath"
)
# A number in brackets after one of these is how many it has, and no range.
COUNTED_ATTACKS = squashed_words("Tentacle") | words_for(ABILITIES, "Tentacles", "Claws", "Horns")
ATTACKS = WEAPON | RANGED | NATURAL_ATTACKS
ARMOUR = words_for(ABILITIES, "Armour")
SIZE = words_for(ABILITIES, "Size")
NAME_COLUMN = squashed_words(
    "Name|Character|Character name|Combatant|Creature|NPC|Nom|Imię|Nazwa|Имя"
)


# The key of each characteristic, by any squashed word for it. `B` is left out, since it is Movement
# in German and Wounds in French.
KEYS_BY_WORD = {
    word: key for header in GRID_HEADERS for word, key in header.keys_by_word.items() if word != "b"
} | CHARACTERISTICS
