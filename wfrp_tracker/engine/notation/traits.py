"""A trait as it is typed: NAME[:N][:DETAIL]."""

import re

from wfrp_tracker.engine.abilities.kinds import SetsSize
from wfrp_tracker.engine.abilities.registry import AS_A_TALENT, PROFILE_KINDS, Registry
from wfrp_tracker.engine.notation.values import checked_name, name_and_number, titled
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import detail_of, family, in_quotes, squash
from wfrp_tracker.model.vocabulary import number_in

_LEVEL = r"\+?([0-9]+)\+?"


def read_trait(text: str, abilities: Registry) -> tuple[str, int | None]:
    """A trait's name, with any detail in brackets, and its level."""
    head, *parts = (part.strip() for part in text.split(":"))
    parts = [*filter(None, parts)]
    level = next(filter(None, (re.fullmatch(_LEVEL, part) for part in parts)), None)
    if level:
        parts.remove(level[0])
    name, number = (head, level[1]) if level else name_and_number(head)
    name = titled(checked_name(name, "A trait's name"))
    has_only_words = {*parts} - {AS_A_TALENT} and not number
    if has_only_words and (known := abilities.find(name)) and known.rated and not known.several:
        raise Refusal(f"{known.name} takes a number, as in {known.name}:2, not {in_quotes(text)}.")
    if parts:
        details = [
            detail_of(name),
            *(detail if detail == AS_A_TALENT else titled(detail) for detail in parts),
        ]
        name = checked_name(
            f"{family(name)} ({', '.join(filter(None, details))})", "A trait's name"
        )
    return name, number_in(number, "A trait's level", 0, 999) if number else None


def put_trait(combatant: Combatant, text: str, abilities: Registry) -> Combatant:
    """The combatant with that trait.

    It replaces one of its name; and one with another detail, if its rule allows only one.
    """
    name, level = read_trait(text, abilities)
    known = abilities.create(name, level, PROFILE_KINDS)

    def key(trait: str) -> str:
        return squash(family(trait) if known and not known.several else trait)

    traits = combatant.profile.traits
    name = next((old for old in traits if squash(old) == squash(name)), name)
    kept = {old: n for old, n in traits.items() if old == name or key(old) != key(name)}
    profile = combatant.profile.but(traits=kept | {name: level})
    return combatant.but(profile=known.resized(profile) if isinstance(known, SetsSize) else profile)


def put_talent(combatant: Combatant, text: str, abilities: Registry) -> Combatant:
    """The combatant with that talent, which is marked as one if a trait has the same name."""
    name, _ = read_trait(text, abilities)
    is_both = abilities.find(name, ("trait",)) and abilities.find(name, ("talent",))
    if is_both and not name.endswith(f"{AS_A_TALENT})"):
        text = f"{text}:{AS_A_TALENT}"
    return put_trait(combatant, text, abilities)
