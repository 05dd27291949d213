"""Reads the items of a WFRP stat block's lists: attacks, traits, armour and skills."""

import re
from functools import partial

from wfrp_tracker.engine.abilities.kinds import WeaponTrait
from wfrp_tracker.engine.notation.weapons import with_tag
from wfrp_tracker.games.wfrp.abilities import ABILITIES
from wfrp_tracker.games.wfrp.rules.data import POINTS, SKILLS
from wfrp_tracker.importers import languages
from wfrp_tracker.importers.drafts import Draft
from wfrp_tracker.importers.languages import in_english
from wfrp_tracker.importers.stat_blocks.items import (
    BODY_PART,
    BRACKETS,
    ItemReader,
    armour_by_location,
    leading_words,
    number_reader,
    outside_brackets,
    points_readers,
    read_spell_name,
    with_parts_in_english,
)
from wfrp_tracker.importers.stat_blocks.lists import is_prose
from wfrp_tracker.model.profile import LOCATIONS, ArmourPiece, Weapon
from wfrp_tracker.model.text import family, split_list, squash

# `+7` or `SB+4`, but not the number of “+20 WS” or “+1 SL”.
_DAMAGE = re.compile(
    r"(SB\s*)?\+\s*(\d{1,2})(?![\dd%]|\s*(?:WS|BS|S|T|I|Agi?|Dex|Int|WP|Fel|SL|to|on)\b)"
)
# The `2×` of `2×Claws`.
_COUNT_BEFORE = re.compile(r"^(?:#|\d{1,2})\s*[x×\ufffd]?\s*(?=[^\W\d])")
# The `x2` of `Claws x2`.
_COUNT_AFTER = re.compile(r" [x×] ?\d{1,2}\b")
# The 7 of `Sword 7`. Its empty group stands for the SB of `_DAMAGE`.
_DAMAGE_WITH_NO_PLUS = re.compile(r"()(?<![\w+])(\d{1,2})$")
# `50`, `Range 50 yards` or `Portée Moyenne 60 mètres`.
_RANGE = re.compile(
    r"(?i)(?:(?:range|portée|reichweite|zasięg|дальность)[^\d+]{0,12})?(\d{1,4})\s*"
    r"(?:yards?|yds?|m|m[eè]t(?:re|er)s?|м)?"
)
# `Damage: ` or `Damage SL+`, before the number.
_DAMAGE_WORDS = re.compile(
    r"(?i)\b(?:damage|dmg|dégâts|schaden|obrażenia|урон)[\s:]*+(?:SL|DR|EG|PS)?\s*+\+?\s*+(?=\d)"
)
_SB_IN_ANY_LANGUAGE = re.compile(r"\+?\s*\b(?:SB|BF|STB|РС)(?=\s*\+)")
# `Melee 45`.
_SKILL_WITH_TOTAL = re.compile(r"([^\d(]+?)\s+(\d\d)")
_SHORTEST_RANGE = 5


def _read_attack(draft: Draft, item: str, outer_name: str = "") -> None:
    """Read an attack: `Bite+9`, `Ranged +8 (50)` or `Weapon (Dagger +5, Sword +7)`.

    For an attack that stood in brackets, as the Dagger does, `outer_name` is the name outside them.
    """
    bare = _DAMAGE_WORDS.sub("+", _SB_IN_ANY_LANGUAGE.sub(" SB", _COUNT_BEFORE.sub("", item)))
    counted = _COUNT_BEFORE.match(item) or _COUNT_AFTER.search(bare)
    count = re.sub(r"\D", "", counted[0]) if counted else ""
    bare = _COUNT_AFTER.sub("", bare)
    name, outside, brackets = leading_words(bare), outside_brackets(bare), BRACKETS.findall(bare)
    damages = [*_DAMAGE.finditer(outside)] or [*_DAMAGE_WITH_NO_PLUS.finditer(outside)]
    if not damages and not outer_name and any(map(_DAMAGE.search, brackets)):
        for attack in _attacks_inside(brackets):
            _read_attack(draft, attack, name or "Weapon")
        return
    in_a_sentence = name[:1].islower() and is_prose(outside)
    if (
        len(damages) != 1
        or re.search(r"\dd\d", outside)
        or not (name or outer_name)
        or in_a_sentence
    ):
        draft.not_understood(item)
        return
    after = outside[damages[0].end() :].strip()
    if is_prose(after):
        # The list runs straight on into a sentence.
        draft.not_understood(after)
        after = ""
    weapon = Weapon(name or outer_name, int(damages[0][2]), plus_sb=bool(damages[0][1]))
    details = draft.cut_qualities(split_list(",".join([*brackets, after])))
    unnamed = squash(name or outer_name) in languages.WEAPON | languages.RANGED
    for detail in details:
        if yards := _RANGE.fullmatch(detail):
            if squash(weapon.name) in languages.COUNTED_ATTACKS:
                count = yards[1]
            elif int(yards[1]) < _SHORTEST_RANGE:
                draft.not_understood(detail, f"With {weapon.name},")
            else:
                weapon = with_tag(weapon, f"range{yards[1]}")
        elif (skill := _SKILL_WITH_TOTAL.fullmatch(detail)) and squash(
            skill[1]
        ) in languages.SKILLS:
            draft.add_skill(languages.SKILLS[squash(skill[1])], int(skill[2]))
        elif unnamed and not _is_quality(detail):
            weapon, unnamed = weapon.but(name=detail), False
        else:
            weapon = with_tag(weapon, detail)
    kind = squash(outer_name or name)
    ranged = weapon.ranged or kind in languages.RANGED or weapon.sounds_ranged
    if count and squash(weapon.name) in languages.NATURAL_ATTACKS:
        weapon = weapon.but(name=f"{weapon.name} ({count})")
    # The first weapon is the one that `attack` uses, and a Bite printed earlier is only an extra.
    has_only_extras = all(
        earlier.ranged or squash(family(earlier.name)) in languages.NATURAL_ATTACKS
        for earlier in draft.profile.weapons
    )
    is_main_weapon = kind in languages.WEAPON and not ranged and has_only_extras
    draft.add_weapon(weapon.but(ranged=ranged), first=is_main_weapon)


def _attacks_inside(brackets: list[str]) -> list[str]:
    """The attacks listed in brackets.

    A part with no Damage, such as a range, joins its neighbour.
    """
    attacks: list[str] = []
    leading = ""
    for part in split_list(",".join(brackets)):
        if _DAMAGE.search(part):
            attacks.append(part + ("" if attacks else leading))
        elif attacks:
            attacks[-1] += f" ({part})"
        else:
            leading += f" ({part})"
    return attacks


def _is_quality(text: str) -> bool:
    """Whether a word in brackets is a quality. A Shield, Pistol or Bite is the weapon's name."""
    name = squash(text).rstrip("0123456789")
    weapons = {"shield", "pistol", *languages.NATURAL_ATTACKS}
    known = ABILITIES.find(name, ("quality", "trait"))
    return name not in weapons and bool(
        known and not issubclass(known, WeaponTrait) and known.state == "applied"
    )


# `Fear 2`, `Fear (2)`, `Ward 9+` and `Hatred (Elves) 2`.
_RATED = re.compile(r"((?:[^()\d+]|\([^()]*\))+?)\s*(?:\+?(\d+)\+?|\(\+?(\d+)\+?\))")
# Armour that is named for what it is made of is a piece, as Penetrating and magic ask about that.
_METAL = re.compile(r"(?i)mail|plate\b|\bchain|\bhelm|cuirass")
_LEATHER = re.compile(r"(?i)leather")
_HIGHEST_RATING = 20
_MOST_WORDS_IN_A_TRAIT = 6
# `45`, `45%` or `+10`.
_SKILL_NUMBER = r"(\+)?\s*(\d{1,3})\s*%?"
_SKILL_NAMES = {squash(name): name for name in SKILLS} | languages.SKILLS


def _read_trait(draft: Draft, item: str, talent: bool = False) -> None:
    """Read a trait or talent, which may turn out to be armour, an attack or a Size."""
    bare = _COUNT_BEFORE.sub("", item)
    name = leading_words(bare)
    key, rest = squash(name), bare[len(name) :]
    known = ABILITIES.find(name) or ABILITIES.find(in_english(name, languages.ABILITIES))
    is_an_attack = key in languages.ATTACKS
    if key in languages.ARMOUR:
        _read_armour(draft, rest)
    elif is_an_attack or (_DAMAGE.search(bare) and not (known and known.rated_as_a_roll)):
        _read_attack(draft, item)
    elif key in languages.SIZE and (size := languages.SIZES.get(squash(rest.strip(" :")))):
        draft.set(size=size)
    elif (
        key in languages.SIZE
        or not key
        or len(outside_brackets(item).split()) > _MOST_WORDS_IN_A_TRAIT
    ):
        draft.not_understood(item)
    elif rated := _RATED.fullmatch(item):
        rating = int(rated[2] or rated[3])
        draft.add_trait(rated[1], rating if rating <= _HIGHEST_RATING else None, talent=talent)
        if rating > _HIGHEST_RATING:
            draft.not_understood(str(rating), f"With {rated[1]},")
    else:
        draft.add_trait(item, talent=talent)


def _read_armour(draft: Draft, text: str, layered: bool = False) -> None:
    """Read armour. In `Armour 2 (6)` the AP are 2, as a number outside the brackets comes first.

    `layered` lets a named piece go on top of armour that was read already.
    """
    text = text.replace("[", "(").replace("]", ")")
    armour, outside = armour_by_location(text), outside_brackets(text)
    numbers = re.findall(r"\d+", outside) or ([] if armour else re.findall(r"\d+", text))
    some_parts_only = not armour and re.search(
        r"(?i)(?!all)" + BODY_PART, with_parts_in_english(text)
    )
    if numbers and not armour_by_location(outside):
        is_certain = len(numbers) == 1 and len(numbers[0]) <= 2 and not some_parts_only
        armour = dict.fromkeys(LOCATIONS, int(numbers[0])) | armour if is_certain else {}
    names = (part.strip(" :,") for part in re.split(rf"(?i)[()\d]|{BODY_PART}", text))
    name = next((part for part in names if _METAL.search(part) or _LEATHER.search(part)), "")
    if not armour:
        draft.not_understood(text.strip() or "with no number", "Armour")
    elif any(map(draft.profile.points_at, armour)) and not (layered and name):
        draft.not_understood(text.strip(), "More armour")
    elif name:
        for points in dict.fromkeys(filter(None, armour.values())):
            covers = tuple(location for location in LOCATIONS if armour.get(location) == points)
            draft.add_piece(ArmourPiece(name, points, covers, metal=bool(_METAL.search(name))))
    else:
        for location, points in armour.items():
            draft.add_armour(location, points)


def _read_armour_or_shield(draft: Draft, item: str) -> None:
    if _DAMAGE.search(item):
        _read_attack(draft, item)
    else:
        _read_armour(draft, item, layered=True)


def _read_skill(draft: Draft, item: str) -> None:
    """Read `Dodge 45`, `Dodge +10` or `Melee (Basic 45, Polearm 50)`.

    A bare number is the total, and one with a plus is advances on the characteristic.
    """
    said = leading_words(item)
    name = _SKILL_NAMES.get(squash(said), said)
    # The draft translates a name together with its group.
    printed = name if squash(name) == squash(said) else said
    number_outside = re.fullmatch(rf"[^\d+]*{_SKILL_NUMBER}", outside_brackets(item))
    for in_brackets in split_list(",".join(BRACKETS.findall(item))) or [""]:
        group, number = in_brackets, number_outside
        if own_number := re.search(rf"[\s:]*{_SKILL_NUMBER}$", in_brackets):
            group = in_brackets[: own_number.start()]
            # In `Dodge 45 (+10)` the brackets only say how the total came about.
            number = own_number if group or not number_outside else number_outside
        base: int | None = 0
        if number and number[1]:
            characteristic = SKILLS[name].characteristic if name in SKILLS else ""
            base = draft.profile.characteristics.get(characteristic)
        if not (name and number) or base is None:
            draft.not_understood(item, "The skill")
            return
        draft.add_skill(f"{printed} ({group})" if group else printed, base + int(number[2]))


WFRP_READERS: dict[str, ItemReader] = {
    "traits": _read_trait,
    "talents": partial(_read_trait, talent=True),
    "skills": _read_skill,
    "weapons": _read_attack,
    "armour": _read_armour_or_shield,
    "movement": number_reader("movement", "Movement"),
    "wounds": number_reader("max_wounds", "Wounds"),
    **points_readers(*POINTS),
    "spell": partial(read_spell_name, art="spell"),
    "prayer": partial(read_spell_name, art="prayer"),
}
