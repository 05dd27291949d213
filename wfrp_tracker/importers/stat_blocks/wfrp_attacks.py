"""A WFRP attack as it is printed: `Bite+9`, `Weapon (Dagger +5, Sword +7)`, `Ranged +8 (50)`."""

import re

from wfrp_tracker.importers import languages, translations
from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.stat_blocks.items import BRACKETS, head_of, outside_brackets
from wfrp_tracker.importers.stat_blocks.labelled_lists import is_prose
from wfrp_tracker.model.profile import Weapon
from wfrp_tracker.model.text import family, split_list, squash
from wfrp_tracker.rules.notation.weapons import with_tag
from wfrp_tracker.rules.wfrp.abilities import ABILITIES

# Not the +20 of “+20 WS” or “+1 SL”.
DAMAGE = re.compile(
    r"(SB\s*)?\+\s*(\d{1,2})(?![\dd%]|\s*(?:WS|BS|S|T|I|Agi?|Dex|Int|WP|Fel|SL|to|on)\b)"
)
COUNT = re.compile(r"^(?:#|\d{1,2})\s*[x×\ufffd]?\s*(?=[^\W\d])")
_COUNT_AFTER = re.compile(r" [x×] ?\d{1,2}\b")
_DAMAGE_WITH_NO_PLUS = re.compile(r"()(?<![\w+])(\d{1,2})$")
_RANGE = re.compile(r"(?i)(?:range\s*)?(\d{1,4})\s*(?:yards?|yds?|m)?")
_DAMAGE_WORDS = re.compile(
    r"(?i)\b(?:damage|dmg|dégâts|schaden|obrażenia|урон)[\s:]*+(?:SL|DR|EG|PS)?\s*+\+?\s*+(?=\d)"
)
_OTHER_SB = re.compile(r"\+?\s*\b(?:SB|BF|STB|РС)(?=\s*\+)")
_SKILL = re.compile(r"([^\d(]+?)\s+(\d\d)")
_SHORTEST_RANGE = 5


def read_attack(draft: Draft, item: str, within: str = "") -> None:
    """`within` is the name outside the brackets that this attack stood in."""
    bare = _DAMAGE_WORDS.sub("+", _OTHER_SB.sub(" SB", COUNT.sub("", item)))
    counted = COUNT.match(item) or _COUNT_AFTER.search(bare)
    count, bare = re.sub(r"\D", "", counted[0]) if counted else "", _COUNT_AFTER.sub("", bare)
    head, outside, brackets = head_of(bare), outside_brackets(bare), BRACKETS.findall(bare)
    damages = [*DAMAGE.finditer(outside)] or [*_DAMAGE_WITH_NO_PLUS.finditer(outside)]
    if not damages and not within and any(map(DAMAGE.search, brackets)):
        for attack in _attacks_inside(brackets):
            read_attack(draft, attack, head or "Weapon")
        return
    in_a_sentence = head[:1].islower() and is_prose(outside)
    if len(damages) != 1 or re.search(r"\dd\d", outside) or not (head or within) or in_a_sentence:
        draft.unsure(item)
        return
    after = outside[damages[0].end() :].strip()
    if is_prose(after):
        # The list runs straight on into a sentence.
        draft.unsure(after)
        after = ""
    weapon = Weapon(head or within, int(damages[0][2]), plus_sb=bool(damages[0][1]))
    asides = draft.qualities(split_list(",".join([*brackets, after])))
    unnamed = squash(head or within) in languages.WEAPON | languages.RANGED
    for aside in asides:
        if reach := _RANGE.fullmatch(aside):
            if squash(weapon.name) in languages.COUNTED_ATTACKS:
                count = reach[1]
            elif int(reach[1]) < _SHORTEST_RANGE:
                draft.unsure(aside, f"With {weapon.name},")
            else:
                weapon = with_tag(weapon, f"range{reach[1]}")
        elif (skill := _SKILL.fullmatch(aside)) and squash(skill[1]) in translations.SKILLS:
            draft.skill(translations.SKILLS[squash(skill[1])], int(skill[2]))
        elif unnamed and not _is_quality(aside):
            weapon, unnamed = weapon.but(name=aside), False
        else:
            weapon = with_tag(weapon, aside)
    kind = squash(within or head)
    ranged = weapon.ranged or kind in languages.RANGED or weapon.sounds_ranged
    if count and squash(weapon.name) in languages.NATURAL_ATTACKS:
        weapon = weapon.but(name=f"{weapon.name} ({count})")
    # The first weapon is the one that `attack` uses, and a Bite printed earlier is only an extra.
    extras = (
        w.ranged or squash(family(w.name)) in languages.NATURAL_ATTACKS
        for w in draft.profile.weapons
    )
    draft.weapon(
        weapon.but(ranged=ranged), first=kind in languages.WEAPON and not ranged and all(extras)
    )


def _attacks_inside(brackets: list[str]) -> list[str]:
    """A part with no Damage of its own, such as a range, belongs to the attack beside it."""
    attacks: list[str] = []
    leading = ""
    for part in split_list(",".join(brackets)):
        if DAMAGE.search(part):
            attacks.append(part + ("" if attacks else leading))
        elif attacks:
            attacks[-1] += f" ({part})"
        else:
            leading += f" ({part})"
    return attacks


def _is_quality(text: str) -> bool:
    """A Shield, a Pistol or a Bite in brackets is the weapon's name."""
    name = squash(text).rstrip("0123456789")
    weapons = {"shield", "pistol", *languages.NATURAL_ATTACKS}
    known = ABILITIES.find(name, ("quality", "trait"))
    return name not in weapons and bool(
        known and not known.is_a_weapon and known.state == "applied"
    )
