"""A trait as it is typed: NAME[:N][:DETAIL]."""

import re

from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import detail_of, family, quoted, squash
from wfrp_tracker.rules.abilities.registry import AS_A_TALENT, registry_of
from wfrp_tracker.rules.verbs.values import checked_name, name_and_number, titled

_LEVEL = r"\+?([0-9]+)\+?"


def read_trait(text: str, game: str) -> tuple[str, int | None]:
    """Its name, with any detail in brackets, and its level."""
    head, *parts = (part.strip() for part in text.split(":"))
    parts = [*filter(None, parts)]
    level = next(filter(None, (re.fullmatch(_LEVEL, part) for part in parts)), None)
    if level:
        parts.remove(level[0])
    name, number = (head, level[1]) if level else name_and_number(head)
    name = titled(checked_name(name, "A trait's name"))
    has_only_words = {*parts} - {AS_A_TALENT} and not number
    if (
        has_only_words
        and (known := registry_of(game).find(name))
        and known.rated
        and not known.several
    ):
        raise Refusal(f"{known.name} takes a number, as in {known.name}:2, not {quoted(text)}.")
    if parts:
        details = [
            detail_of(name),
            *(each if each == AS_A_TALENT else titled(each) for each in parts),
        ]
        name = checked_name(
            f"{family(name)} ({', '.join(filter(None, details))})", "A trait's name"
        )
    return name, number_in(number, "A trait's level", 0, 999) if number else None


def as_a_talent(text: str, game: str) -> str:
    """Marked as one, if a trait has the same name."""
    registry, name = registry_of(game), read_trait(text, game)[0]
    both = registry.find(name, ("trait",)) and registry.find(name, ("talent",))
    return f"{text}:{AS_A_TALENT}" if both and not name.endswith(f"{AS_A_TALENT})") else text


def with_trait(traits: dict[str, int | None], text: str, game: str) -> dict[str, int | None]:
    """It replaces one of its name; and one with another detail, if a rule allows only one."""
    name, level = read_trait(text, game)
    known = registry_of(game).find(name)

    def key(trait: str) -> str:
        return squash(family(trait) if known and not known.several else trait)

    name = next((old for old in traits if squash(old) == squash(name)), name)
    kept = {old: n for old, n in traits.items() if old == name or key(old) != key(name)}
    return kept | {name: level}
