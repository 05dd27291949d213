"""A spell, prayer or power as it is typed, NAME:CN[:TAG…]; its fields; and naming one in a line."""

import re
from collections.abc import Callable
from functools import partial, reduce
from typing import NoReturn, get_args

from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.language.words import number_in
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Art, Spell
from wfrp_tracker.model.text import fold, listed, near, quote, quoted, squash
from wfrp_tracker.rules.rulebook import Field
from wfrp_tracker.rules.spells import as_typed, is_hostile, spell_of
from wfrp_tracker.rules.verbs.list_fields import with_profile
from wfrp_tracker.rules.verbs.tags import TagReader
from wfrp_tracker.rules.verbs.values import (
    as_a_list,
    by_later_words,
    checked_name,
    items_in,
    titled,
)
from wfrp_tracker.rules.verbs.verb import Reader

ARTS: tuple[Art, ...] = get_args(Art)
_AFTER_A_NAME = ("by", "at", "on")


def read_spell(text: str, art: Art, tags: TagReader) -> Spell:
    """A name alone will do, for the library to fill in."""
    name, _, rest = text.partition(":")
    spell = Spell(titled(checked_name(name, f"A {art}'s name")), art)
    number, _, after = rest.partition(":")
    if art != "prayer" and (said := re.fullmatch(r"(?:cn[ =]?)?([0-9]+)", fold(number).strip())):
        spell, rest = spell.but(cn=number_in(said[1], "The CN", 0, 99)), after
    elif art != "prayer" and number.strip():
        raise Refusal(f"A {art} is NAME:CN[:TAG…], with the number second, not {quoted(text)}.")
    read = tags.read(rest)
    return spell.but(tags=read.tags, changes=read.changes, text=read.text)


def with_spell(c: Combatant, new: Spell) -> Combatant:
    """It replaces one of its name. With no more than a name and a CN, its tags stay."""
    old = spell_of(c, new.art, new.name)
    if old and new.but(cn=None).is_only_a_name:
        new = old.but(cn=old.cn if new.cn is None else new.cn)
    spells = [new if each is old else each for each in c.profile.spells]
    return with_profile(c, spells=tuple(spells) if old else (*spells, new))


def spell_fields(art: Art, tags: TagReader, hint: str) -> list[Field]:
    """One that adds a spell, and one for the whole list, whose box has only their names."""

    def put_one(c: Combatant, text: str) -> Combatant:
        return with_spell(c, read_spell(text, art, tags))

    def put_all(c: Combatant, text: str) -> Combatant:
        wanted = [read_spell(each, art, tags) for each in items_in(text)]
        names = {squash(each.name) for each in wanted}
        kept = (each for each in c.profile.spells if each.art != art or squash(each.name) in names)
        return reduce(with_spell, wanted, with_profile(c, spells=tuple(kept)))

    def listing(words: Callable[[Spell], str], c: Combatant) -> str:
        return as_a_list(words(each) for each in c.profile.spells if each.art == art)

    names, in_full = partial(listing, lambda each: each.name), partial(listing, as_typed)
    return [
        Field(art, art.title(), put_one, wordy=True),
        Field(
            f"{art}s", f"{art.title()}s", put_all, names, "Lists", hint, wordy=True, in_full=in_full
        ),
    ]


def spells_in_reach(reader: Reader) -> dict[tuple[Art, str], Spell]:
    """The library's, and else those of anyone here."""
    here = (spell for each in reader.encounter.combatants.values() for spell in each.profile.spells)
    spells = (*here, *reader.shelf.spells(reader.rules.game))
    return {(each.art, squash(each.name)): each for each in spells if not each.is_only_a_name}


def read_name(reader: Reader, caster: str, art: Art) -> str:
    """One of the caster's own, by its start or any word; any at all, if the line gives a `cn=`."""
    spells = reader.encounter.combatants[caster].profile.spells
    own = [each.name for each in spells if each.art == art]
    by_word = {word: name for word, name in by_later_words(own).items() if len(word) > 2}
    words = Vocabulary({name: name for name in own}, by_word)
    is_unlisted = any(each.key == "cn" and each.value for each in reader.tokens)
    may_be_own = not is_unlisted or any(words.whole(key) for _, key in reader.runs())
    if may_be_own and (name := reader.match(words)):
        return name
    if reader.next is None:
        reader.missing(f"the {art}" + (f": {listed(own, 'or')}" if own else ""))
    rest = enumerate(reader.tokens[reader.at + 1 :], reader.at + 1)
    ends = (
        at for at, t in rest if t.key in _AFTER_A_NAME or not (t.is_plain and t.key[:1].isalpha())
    )
    name = titled(checked_name(reader.rest(until=next(ends, None)), f"A {art}'s name"))
    if not is_unlisted:
        _refuse_unknown(reader, caster, art, name, own)
    return name


def selected_target(reader: Reader, caster: str, spell: Spell | None) -> tuple[str, ...]:
    """A hostile one that the line aims at nobody goes to the selected row, if that is another's."""
    is_aimed = spell and is_hostile(reader.rules, spell) and reader.selected not in ("", caster)
    return (reader.selected,) if is_aimed else ()


def _who_else_has(reader: Reader, art: Art, name: str) -> Combatant | None:
    """The only one, unless the line has said who casts it."""
    if any(each.key == "by" for each in reader.tokens):
        return None
    owners = [
        each
        for each in reader.encounter.in_order
        if each.status == "in"
        and any(
            s.art == art and squash(s.name).startswith(squash(name)) for s in each.profile.spells
        )
    ]
    return owners[0] if len(owners) == 1 else None


def _refuse_unknown(reader: Reader, caster: str, art: Art, name: str, own: list[str]) -> NoReturn:
    who, stored = reader.encounter.word_for(caster), spells_in_reach(reader)
    cause = f"{reader.encounter.name_of(caster)} has no {art} {quoted(name)}."
    if owner := _who_else_has(reader, art, name):
        end = next((t.start for t in reader.tokens[reader.at :]), len(reader.line))
        by = f"by {reader.encounter.word_for(owner.handle)}"
        line = f"{reader.line[:end].strip()} {by} {reader.line[end:]}".strip()
        raise Refusal(f"{cause} {owner.name} has.", line)
    if known := stored.get((art, squash(name))):
        raise Refusal(
            f"{cause} It can be given by name.", first=f"set {who} {art}={quote(known.name)}"
        )
    spells = reader.encounter.combatants[caster].profile.spells
    if other := next((each for each in spells if squash(each.name) == squash(name)), None):
        line = f"{'pray' if other.art == 'prayer' else 'cast'}{reader.line[reader.tokens[0].end :]}"
        raise Refusal(f"{other.name} is a {other.art}: {line}", line)
    words = {word: each for each in own for word in (*each.split(), each)}
    if close := dict.fromkeys(words[each] for each in near(name, words)):
        cause += f" Did you mean {listed(close, 'or')}?"
    elif others := near(name, (each.name for each in stored.values() if each.art == art)):
        cause += f" The library has {listed(others)}: “spells” gives one."
    if art == "prayer":
        raise Refusal(
            f"{cause} To enter it: set {who} prayer={name}", first=f"set {who} prayer={name}"
        )
    raise Refusal(f"{cause} For one that is not listed, add cn=N.", f"{reader.line.strip()} cn=")
