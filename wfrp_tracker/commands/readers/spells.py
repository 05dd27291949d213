"""Naming a spell, a prayer or a power in a line."""

from typing import NoReturn

from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.engine.combat.spells import is_hostile
from wfrp_tracker.engine.notation.values import by_later_words, checked_name, titled
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Art, Spell
from wfrp_tracker.model.text import as_token, close_matches, in_quotes, listed, squash
from wfrp_tracker.model.vocabulary import Vocabulary

_AFTER_A_NAME = ("by", "at", "on")


def spells_with_figures(reader: Reader) -> dict[tuple[Art, str], Spell]:
    """Every spell whose figures are known: from the library, or else from a combatant."""
    here = (spell for each in reader.encounter.combatants.values() for spell in each.profile.spells)
    spells = (*here, *reader.library.spells(reader.rules.game))
    return {(each.art, squash(each.name)): each for each in spells if not each.is_only_a_name}


def read_spell_name(reader: Reader, caster: str, art: Art) -> str:
    """Take the name of one of the caster's spells, by its start or by any of its words.

    If the line gives a `cn=`, any name at all will do.
    """
    spells = reader.encounter.combatants[caster].profile.spells
    own = [each.name for each in spells if each.art == art]
    by_word = {word: name for word, name in by_later_words(own).items() if len(word) > 2}
    words = Vocabulary({name: name for name in own}, by_word)
    is_unlisted = any(each.key == "cn" and each.value for each in reader.tokens)
    may_be_own = not is_unlisted or any(words.whole(key) for _, key in reader.phrases())
    if may_be_own and (name := reader.match(words)):
        return name
    if reader.next is None:
        reader.missing(f"the {art}" + (f": {listed(own, 'or')}" if own else ""))
    rest = enumerate(reader.tokens[reader.at + 1 :], reader.at + 1)
    ends = (
        at for at, t in rest if t.key in _AFTER_A_NAME or not (t.is_bare and t.key[:1].isalpha())
    )
    name = titled(checked_name(reader.rest(until=next(ends, None)), f"A {art}'s name"))
    if not is_unlisted:
        _refuse_unknown(reader, caster, art, name, own)
    return name


def selected_target(reader: Reader, caster: str, spell: Spell | None) -> tuple[str, ...]:
    """The selected row, as the target of a hostile spell that the line aims at nobody."""
    is_aimed = spell and is_hostile(reader.rules, spell) and reader.selected not in ("", caster)
    return (reader.selected,) if is_aimed else ()


def _only_other_owner(reader: Reader, art: Art, name: str) -> Combatant | None:
    """The one combatant who has that spell, unless the line has said who casts it."""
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
    """Refuse a spell that the caster lacks, with the line that was likeliest meant."""
    who, stored = reader.encounter.word_for(caster), spells_with_figures(reader)
    cause = f"{reader.encounter.name_of(caster)} has no {art} {in_quotes(name)}."
    if owner := _only_other_owner(reader, art, name):
        end = next((t.start for t in reader.tokens[reader.at :]), len(reader.line))
        by = f"by {reader.encounter.word_for(owner.handle)}"
        line = f"{reader.line[:end].strip()} {by} {reader.line[end:]}".strip()
        raise Refusal(f"{cause} {owner.name} has.", line)
    if known := stored.get((art, squash(name))):
        raise Refusal(
            f"{cause} The library has it, and it can be added by name.",
            first=f"set {who} {art}={as_token(known.name)}",
        )
    spells = reader.encounter.combatants[caster].profile.spells
    if other := next((each for each in spells if squash(each.name) == squash(name)), None):
        line = f"{'pray' if other.art == 'prayer' else 'cast'}{reader.line[reader.tokens[0].end :]}"
        raise Refusal(f"{other.name} is a {other.art}: {line}", line)
    words = {word: each for each in own for word in (*each.split(), each)}
    if close := dict.fromkeys(words[each] for each in close_matches(name, words)):
        cause += f" Did you mean {listed(close, 'or')}?"
    elif others := close_matches(name, (each.name for each in stored.values() if each.art == art)):
        cause += f" The library has {listed(others)}: “spells” gives one."
    if art == "prayer":
        raise Refusal(
            f"{cause} To enter it: set {who} prayer={name}", first=f"set {who} prayer={name}"
        )
    raise Refusal(f"{cause} For one that is not listed, add cn=N.", f"{reader.line.strip()} cn=")
