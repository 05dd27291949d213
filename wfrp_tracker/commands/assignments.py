"""Reading the flags and FIELD=VALUE words of `add` and `set`."""

import re
from collections.abc import Callable, Iterable

from wfrp_tracker.commands.parsing.tokens import Token
from wfrp_tracker.commands.parsing.verb import Reader
from wfrp_tracker.commands.readers.places import read_place
from wfrp_tracker.commands.readers.spells import spells_with_figures
from wfrp_tracker.engine.notation.assignments import (
    Assignments,
    field_called,
    field_with_the_name,
    fields_of,
)
from wfrp_tracker.engine.notation.spells import ARTS
from wfrp_tracker.engine.notation.values import as_a_list, items_in
from wfrp_tracker.engine.notation.weapons import read_weapon
from wfrp_tracker.engine.rulebook import Field, Rulebook
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import (
    as_token,
    close_matches,
    family,
    fold,
    in_quotes,
    listed,
    split_list,
    squash,
)

_SIDES = ("pc", "ally", "foe")
_SWITCHES = ("minion", "secret")
_MOST_WORDS_IN_A_FIELD = 8
_UNITS = "yards?|yds?|metres?"


def is_flag(token: Token) -> bool:
    """Whether the word sets a field with no value, as `pc` and `secret` do."""
    return token.is_bare and token.key in _SIDES + _SWITCHES


def read_assignments(
    reader: Reader,
    extra: tuple[Field, ...] = (),
    is_the_callers: Callable[[Token], bool] = lambda _: False,
) -> Assignments:
    """Take the flags and FIELD=VALUE words, to the line's end.

    `extra` are more fields that the verb has. A word that `is_the_callers` is passed over.
    """
    fields, found = fields_of(reader.rules), []
    said: dict[str, str] = {}
    split_quoted_assignments(reader, reader.at)
    while True:
        reader.suggest((f"{key}=", each.label) for key, each in fields.items())
        if (token := reader.next) is None:
            break
        if is_the_callers(token):
            reader.at += 1
        elif is_flag(token):
            reader.at += 1
            key, value = ("side", token.key) if token.key in _SIDES else (token.key, "yes")
            reader.must_agree(said, key, token.key)
            found.append((field_called(reader.rules, key), value))
        elif _is_a_distance(reader.tokens[reader.at :]):
            reader.take("at")
            found.append((fields["place"], reader.tokens[reader.at].key))
            reader.at += 1
            while reader.take(f"{_UNITS}|m|away|off"):
                continue
        elif not reader.take(","):
            found += _with_gear_filled_in(reader, *_read_assignment(reader, extra, is_the_callers))
    # Full Wounds must be there before the Wounds left are measured against them.
    return sorted(found, key=lambda each: each[0].key in ("wounds", "damage", "ammo"))


def _is_a_distance(words: list[Token]) -> bool:
    """Whether the words start as `at 40` or `40 yards` does."""
    start = " ".join(word.key for word in words[:2] if word.is_bare)
    return bool(re.fullmatch(f"at [0-9]+|[0-9]+ (?:{_UNITS})", start))


def _is_a_field(rules: Rulebook, name: str) -> bool:
    """Whether that is a field's whole name, or a skill's."""
    named = field_with_the_name(rules, name) or field_with_the_name(rules, family(name))
    return bool(named) or name.lower().startswith("skill.")


def split_quoted_assignments(reader: Reader, start: int) -> None:
    """Split each assignment that was quoted whole, as in a shell, into its name and value."""
    for index, token in enumerate(reader.tokens[start:], start):
        name, equals, value = token.text.partition("=")
        if equals and token.value is None and _is_a_field(reader.rules, name.strip()):
            name, value = name.strip(), value.strip()
            reader.tokens[index] = token._replace(text=name, key=fold(name), value=value)


def starts_a_field(reader: Reader, at: int) -> bool:
    """Whether the words from there to the next `=` are one field, as in `Melee (Basic)=55`."""
    if _is_a_distance(reader.tokens[at:]):
        return True
    words = []
    for token in reader.tokens[at : at + _MOST_WORDS_IN_A_FIELD]:
        words.append(token.text)
        if token.value is not None:
            # In `Goblin B s=30` the field is S, and not BS.
            alone = field_with_the_name(reader.rules, token.text)
            name = " ".join(words)
            whole = name.lower().startswith("skill.") or not alone
            return whole and _is_a_field(reader.rules, name)
    return reader.tokens[at].key.startswith("skill.")


def _lacks_a_value(rules: Rulebook, tokens: list[Token]) -> bool:
    """Whether these words are two fields, the first with no value, as in `Lore (Law) t=30`."""
    *before, last = tokens
    name = " ".join(token.text for token in tokens)
    if field_with_the_name(rules, name):
        return False
    closed = before[-1].text.endswith(")") and "(" not in last.text
    numbered = any(token.key.isdigit() or "=" in token.text for token in before)
    # `skill.Animal Charm=40` is one skill, but no skill ends in “t” or “ws”.
    return closed or numbered or (last.key in fields_of(rules) and len(last.key) <= 3)


def _read_assignment(
    reader: Reader, extra: tuple[Field, ...], is_the_callers: Callable[[Token], bool]
) -> tuple[Field, str]:
    """Take one FIELD=VALUE. Its name may be several words, and so may a `wordy` field's value."""
    tokens, first = reader.tokens, reader.at
    last = next((i for i in range(first, len(tokens)) if tokens[i].value is not None), None)
    if last is None:
        raise Refusal(f"{in_quotes(tokens[first].text)} is not FIELD=VALUE, such as ws=45.")
    name = " ".join(token.text for token in tokens[first : last + 1])
    if last > first and _lacks_a_value(reader.rules, tokens[first : last + 1]):
        lone = " ".join(token.text for token in tokens[first:last])
        raise Refusal(f"{in_quotes(lone)} is not FIELD=VALUE, such as ws=45.")
    if squash(name) == "range":
        raise Refusal("“range” could be where they stand, as place=40, or the skill, as ranged=40.")
    field = next((each for each in extra if each.key == squash(name)), None)
    field = field or field_called(reader.rules, name)
    value = tokens[last].value or ""
    reader.at = last + 1
    # The `=` of `spell=Cinder Lash:3:rounds=wpb` starts no field.
    while field.wordy and (token := reader.next) and (token.value is None or ":" in token.text):
        if is_flag(token) or is_the_callers(token) or starts_a_field(reader, reader.at):
            break
        value += reader.line[tokens[reader.at - 1].end : token.start] + token.text
        value += "" if token.value is None else f"={token.value}"
        reader.at += 1
    value = value if field.wordy else value.rstrip(",")
    if field.key == "place" and value:
        where = reader.reader_of_value(value)
        value = str(read_place(where))
        where.end()
    return field, value


def _with_gear_filled_in(reader: Reader, field: Field, value: str) -> list[tuple[Field, str]]:
    """The assignment, with the catalogue's figures for any gear that it gives by name.

    A set of armour becomes an assignment for each piece.
    """
    if field.key not in ("weapon", "weapons", "armour", "pieces") or not any(
        map(str.isalpha, value)
    ):
        return [(field, value)]
    catalogue, is_a_list = reader.library.catalogue(reader.rules.game), field.key.endswith("s")
    items: list[str] = []
    for item in items_in(value) if is_a_list else [value]:
        if field.key.startswith("weapon"):
            weapon = read_weapon(item)
            filled_in = catalogue.filled_in(weapon)
            items.append(item if filled_in == weapon else filled_in.as_typed)
        elif ":" in item:
            items.append(item)
        elif pieces := catalogue.gear_in(item).pieces:
            items += [piece.as_typed for piece in pieces]
        else:
            close = listed(close_matches(item, catalogue.names), "or")
            raise Refusal(
                f"There is no armour {in_quotes(item)}.{f' Did you mean {close}?' if close else ''}"
                " A piece of your own is NAME:AP:WHERE, such as Mail:2:body+arms:metal."
            )
    return [(field, as_a_list(items))] if is_a_list else [(field, item) for item in items]


def spells_named(
    reader: Reader, assignments: Assignments, own: Iterable[Spell] = ()
) -> tuple[Spell, ...]:
    """The stored spells that the assignments, or the combatant's `own`, give by name alone."""
    names = [(each.art, each.name, False) for each in own if each.is_only_a_name]
    for field, value in assignments:
        if (art := field.key.removesuffix("s")) in ARTS:
            items = [value] if art == field.key else split_list(value, ";" if ";" in value else ",")
            names += [(art, name, art == field.key) for name in items if ":" not in name]
    stored, found = spells_with_figures(reader) if names else {}, []
    for art, name, alone in names:
        if spell := stored.get((art, squash(name))):
            found.append(spell)
        elif alone and art == "spell" and (prayer := stored.get(("prayer", squash(name)))):
            raise Refusal(f"{prayer.name} is a prayer: give it with prayer={as_token(prayer.name)}")
        elif alone and art != "prayer":
            close = listed(
                close_matches(name, (each.name for each in stored.values() if each.art == art)),
                "or",
            )
            hint = f"Did you mean {close}? " if close else ""
            raise Refusal(
                f"There is no {art} {in_quotes(name)}. {hint}A new one is {name}:CN[:TAG…]."
            )
        elif art != "prayer":
            reader.hints.append(f"{name} is not in the library, so has no figures: see “spells”.")
    return tuple(found)
