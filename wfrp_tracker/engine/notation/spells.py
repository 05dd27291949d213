"""A spell, prayer or power as it is written, NAME:CN[:TAG…], and the fields that hold them."""

import re
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import get_args

from wfrp_tracker.engine.combat.spells import as_typed, spell_of
from wfrp_tracker.engine.notation.tags import TagReader
from wfrp_tracker.engine.notation.values import (
    as_a_list,
    checked_name,
    items_in,
    titled,
    with_profile,
)
from wfrp_tracker.engine.rulebook import Field
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Art, Spell
from wfrp_tracker.model.text import fold, in_quotes, squash
from wfrp_tracker.model.vocabulary import number_in

ARTS: tuple[Art, ...] = get_args(Art)


def read_spell(text: str, art: Art, tags: TagReader) -> Spell:
    """A spell from its text. A name alone will do, for the library to fill in."""
    name, _, rest = text.partition(":")
    spell = Spell(titled(checked_name(name, f"A {art}'s name")), art)
    number, _, after = rest.partition(":")
    if art != "prayer" and (said := re.fullmatch(r"(?:cn[ =]?)?([0-9]+)", fold(number).strip())):
        spell, rest = spell.but(cn=number_in(said[1], "The CN", 0, 99)), after
    elif art != "prayer" and number.strip():
        raise Refusal(f"A {art} is NAME:CN[:TAG…], with the number second, not {in_quotes(text)}.")
    read = tags.read(rest)
    return spell.but(tags=read.tags, changes=read.changes, text=read.text)


def with_spell(combatant: Combatant, new: Spell) -> Combatant:
    """The combatant with that spell, in place of any of its name.

    Given no more than a name and a CN, the old one's tags stay.
    """
    old = spell_of(combatant, new.art, new.name)
    if old and new.but(cn=None).is_only_a_name:
        new = old.but(cn=old.cn if new.cn is None else new.cn)
    spells = [new if spell is old else spell for spell in combatant.profile.spells]
    return with_profile(combatant, spells=tuple(spells) if old else (*spells, new))


def spell_fields(art: Art, tags: TagReader, hint: str) -> list[Field]:
    """An art's two fields: one adds a spell, and the other replaces the whole list."""

    def put_one(combatant: Combatant, text: str) -> Combatant:
        return with_spell(combatant, read_spell(text, art, tags))

    def put_all(combatant: Combatant, text: str) -> Combatant:
        wanted = [read_spell(each, art, tags) for each in items_in(text)]
        names = {squash(each.name) for each in wanted}
        kept = (
            each
            for each in combatant.profile.spells
            if each.art != art or squash(each.name) in names
        )
        return reduce(with_spell, wanted, with_profile(combatant, spells=tuple(kept)))

    def listing(words: Callable[[Spell], str], combatant: Combatant) -> str:
        return as_a_list(words(spell) for spell in combatant.profile.spells if spell.art == art)

    names, in_full = partial(listing, lambda each: each.name), partial(listing, as_typed)
    return [
        Field(art, art.title(), put_one, wordy=True),
        Field(
            f"{art}s", f"{art.title()}s", put_all, names, "Lists", hint, wordy=True, in_full=in_full
        ),
    ]


def with_spells_filled_in(combatant: Combatant, spells: Sequence[Spell]) -> Combatant:
    """The combatant with these in place of those of their spells that are only names."""
    for spell in spells:
        if (own := spell_of(combatant, spell.art, spell.name)) and own.is_only_a_name:
            combatant = with_spell(combatant, spell)
    return combatant
