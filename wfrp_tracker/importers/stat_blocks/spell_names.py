"""A stat block's spells and prayers. It gives only their names, which the library fills in."""

import re

from wfrp_tracker.importers.found import Draft
from wfrp_tracker.importers.stat_blocks.labelled_lists import is_prose, items_in
from wfrp_tracker.model.spell import Art, Spell

_A_WHOLE_LORE = re.compile(r"(?i)\b(?:lore|petty|arcane|magic|spells?|any|all|see|page)\b")
_WITH_A_CN = re.compile(r"(?i)(.+?)\s*\(\s*(?:CN|NI|threshold)?\s*:?\s*(\d{1,2})\s*\)")


def read_spell_name(draft: Draft, item: str, art: Art) -> None:
    """`Dart`, `Dart (CN 0)`, `Petty: Dart` or `Petty Magic (Dart, Light)`."""
    costed = _WITH_A_CN.fullmatch(item)
    name = costed[1] if costed else item
    name = name.rpartition(":")[2].strip()
    group = re.fullmatch(r"([^()]+)\(([^()]+)\)", name)
    if group and _A_WHOLE_LORE.search(group[1]) and "," in group[2]:
        for each in items_in(group[2]):
            read_spell_name(draft, each, art)
    elif is_prose(name) or _A_WHOLE_LORE.match(name) or not name[:1].isalpha():
        draft.unsure(item, f"Among its {art}s,")
    else:
        draft.spell(Spell(name, art, int(costed[2]) if costed and art != "prayer" else None))
