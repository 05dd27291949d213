"""Reading the flags and FIELD=VALUE words of `add` and `set`."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from wfrp_tracker.language.tokens import Token
from wfrp_tracker.language.vocabulary import Vocabulary
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.spell import Spell
from wfrp_tracker.model.text import family, fold, listed, near, quote, quoted, split_list, squash
from wfrp_tracker.rules.rulebook import Field, Rulebook
from wfrp_tracker.rules.spells import spell_of
from wfrp_tracker.rules.verbs.fields import adding, skill_field
from wfrp_tracker.rules.verbs.list_fields import with_entry
from wfrp_tracker.rules.verbs.spells import ARTS, spells_in_reach, with_spell
from wfrp_tracker.rules.verbs.values import optional
from wfrp_tracker.rules.verbs.verb import Reader

Assignments = list[tuple[Field, str]]
_SIDES = ("pc", "ally", "foe")
_SWITCHES = ("minion", "secret")
_MOST_WORDS_IN_A_FIELD = 8
_OTHER_NAMES = {"agi": "ag", "movement": "m", "advantage": "adv", "armor": "armour"}


@cache
def fields_of(rules: Rulebook) -> dict[str, Field]:
    """By key: the rule set's fields, and one for each of its Conditions."""

    def condition(key: str) -> Field:
        def put(c: Combatant, text: str) -> Combatant:
            stacks = optional(text, key.title(), high=rules.conditions[key].most)
            return c.but(conditions=with_entry(c.conditions, key, stacks, bool(stacks)))

        shift = adding(put, lambda c: c.conditions.get(key, 0))
        return Field(squash(key), key.title(), put, shift=shift)

    def put_conditions(c: Combatant, text: str) -> Combatant:
        held = {}
        for item in split_list(text, ",;"):
            name = item.rstrip("0123456789 ")
            if (key := rules.condition_words.whole(squash(name))) is None:
                started = rules.condition_words.starting(squash(name))
                if len(started) != 1:
                    raise Refusal(f"There is no Condition {quoted(name or item)}.")
                [key] = started.values()
            stacks = optional(item[len(name) :].strip(), key.title(), 1, MAX_STACKS) or 1
            held[key] = min(stacks, rules.conditions[key].most)
        return c.but(conditions=held)

    conditions = Field(
        "conditions",
        "Conditions",
        put_conditions,
        lambda c: ", ".join(rules.condition_labels(c)),
        "State",
        "Prone, Stunned 2",
        wordy=True,
    )
    return {
        each.key: each for each in (*rules.fields, conditions, *map(condition, rules.conditions))
    }


@cache
def _words(rules: Rulebook) -> Vocabulary[Field]:
    """Only the skills may be cut short."""
    fields = fields_of(rules)
    whole = fields | {other: fields[key] for other, key in _OTHER_NAMES.items() if key in fields}
    whole |= {each.name: fields[key] for key, each in rules.characteristics.items()}
    return Vocabulary({name: fields[squash(name)] for name in rules.skills}, whole)


def is_flag(token: Token) -> bool:
    return token.is_plain and token.key in _SIDES + _SWITCHES


def read_assignments(
    reader: Reader,
    extra: tuple[Field, ...] = (),
    other: Callable[[Token], bool] = lambda _: False,
) -> Assignments:
    """To the line's end. `other` may claim a word for the caller."""
    fields, found = fields_of(reader.rules), []
    said: dict[str, str] = {}
    open_quoted_assignments(reader, reader.at)
    while True:
        reader.offer((f"{key}=", each.label) for key, each in fields.items())
        if (token := reader.next) is None:
            break
        if other(token):
            reader.at += 1
        elif is_flag(token):
            reader.at += 1
            key, value = ("side", token.key) if token.key in _SIDES else (token.key, "yes")
            reader.just_one(said, key, token.key)
            found.append((field_called(reader.rules, key), value))
        elif not reader.take(","):
            found.append(_assignment(reader, extra, other))
    # Full Wounds must be there before the Wounds left are measured against them.
    return sorted(found, key=lambda each: each[0].key in ("wounds", "damage", "ammo"))


def field_with_the_name(rules: Rulebook, word: str) -> Field | None:
    """The field, characteristic or skill whose whole name that is."""
    return _words(rules).whole(squash(word))


def _is_a_field(rules: Rulebook, name: str) -> bool:
    """Whether that is a field's whole name, or a skill's."""
    named = _words(rules).whole(squash(name)) or _words(rules).whole(squash(family(name)))
    return bool(named) or name.lower().startswith("skill.")


def open_quoted_assignments(reader: Reader, start: int) -> None:
    """`"skill.Melee (Basic)=55"`, quoted whole as in a shell, is an assignment all the same."""
    for index, token in enumerate(reader.tokens[start:], start):
        name, equals, value = token.text.partition("=")
        if equals and token.value is None and _is_a_field(reader.rules, name.strip()):
            name, value = name.strip(), value.strip()
            reader.tokens[index] = token._replace(text=name, key=fold(name), value=value)


def starts_a_field(reader: Reader, at: int) -> bool:
    """Whether the words from there to the next `=` are one field, as in `Melee (Basic)=55`."""
    words = []
    for token in reader.tokens[at : at + _MOST_WORDS_IN_A_FIELD]:
        words.append(token.text)
        if token.value is not None:
            # In `Goblin B s=30` the field is S, and not BS.
            alone = _words(reader.rules).whole(squash(token.text))
            name = " ".join(words)
            whole = name.lower().startswith("skill.") or not alone
            return whole and _is_a_field(reader.rules, name)
    return reader.tokens[at].key.startswith("skill.")


def _runs_together(rules: Rulebook, tokens: list[Token]) -> bool:
    """`skill.Juggling 35 t=30` and `Lore (Law) t=30` are no skills: a value has been left out."""
    *before, last = tokens
    name = " ".join(token.text for token in tokens)
    if _words(rules).whole(squash(name)):
        return False
    closed = before[-1].text.endswith(")") and "(" not in last.text
    numbered = any(token.key.isdigit() or "=" in token.text for token in before)
    # `skill.Animal Charm=40` is one skill, but no skill ends in “t” or “ws”.
    return closed or numbered or (last.key in fields_of(rules) and len(last.key) <= 3)


def _assignment(
    reader: Reader, extra: tuple[Field, ...], other: Callable[[Token], bool]
) -> tuple[Field, str]:
    tokens, first = reader.tokens, reader.at
    last = next((i for i in range(first, len(tokens)) if tokens[i].value is not None), None)
    if last is None:
        raise Refusal(f"{quoted(tokens[first].text)} is not FIELD=VALUE, such as ws=45.")
    name = " ".join(token.text for token in tokens[first : last + 1])
    if last > first and _runs_together(reader.rules, tokens[first : last + 1]):
        lone = " ".join(token.text for token in tokens[first:last])
        raise Refusal(f"{quoted(lone)} is not FIELD=VALUE, such as ws=45.")
    field = next((each for each in extra if each.key == squash(name)), None)
    field = field or field_called(reader.rules, name)
    value = tokens[last].value or ""
    reader.at = last + 1
    # The `=` of `spell=Cinder Lash:3:rounds=wpb` starts no field.
    while field.wordy and (token := reader.next) and (token.value is None or ":" in token.text):
        if is_flag(token) or other(token) or starts_a_field(reader, reader.at):
            break
        value += reader.line[tokens[reader.at - 1].end : token.start] + token.text
        value += "" if token.value is None else f"={token.value}"
        reader.at += 1
    return field, value if field.wordy else value.rstrip(",")


def field_called(rules: Rulebook, name: str) -> Field:
    key = squash(name)
    if "=" in name or name.startswith("("):
        raise Refusal(f"{quoted(name)} is no field.")
    if name.lower().startswith("skill."):
        skill = name[len("skill.") :]
    elif (field := _words(rules).whole(key)) is not None:
        return field
    elif len(starting := _words(rules).starting(key)) == 1 and key:
        return next(iter(starting.values()))
    elif starting and key:
        raise Refusal(f"{quoted(name)} could be {listed(starting, 'or')}.")
    elif "(" in name:
        skill = name
    else:
        close = listed(near(name, fields_of(rules)), "or")
        hint = f"Did you mean {close}?" if close else "For a skill of your own, use skill.NAME=."
        raise Refusal(f"{rules.title} has no field {quoted(name)}. {hint}")
    return skill_field(f"skill.{skill}", skill, rules.skills)


def spells_named(
    reader: Reader, assignments: Assignments, own: Iterable[Spell] = ()
) -> tuple[Spell, ...]:
    """The stored spells that these give by name alone. Any of their `own` may be only a name."""
    names = [(each.art, each.name, False) for each in own if each.is_only_a_name]
    for field, value in assignments:
        if (art := field.key.removesuffix("s")) in ARTS:
            items = [value] if art == field.key else split_list(value, ";" if ";" in value else ",")
            names += [(art, name, art == field.key) for name in items if ":" not in name]
    stored, found = spells_in_reach(reader) if names else {}, []
    for art, name, alone in names:
        if spell := stored.get((art, squash(name))):
            found.append(spell)
        elif alone and art == "spell" and (prayer := stored.get(("prayer", squash(name)))):
            raise Refusal(f"{prayer.name} is a prayer: give it with prayer={quote(prayer.name)}")
        elif alone and art != "prayer":
            close = listed(
                near(name, (each.name for each in stored.values() if each.art == art)), "or"
            )
            hint = f"Did you mean {close}? " if close else ""
            raise Refusal(f"There is no {art} {quoted(name)}. {hint}A new one is {name}:CN[:TAG…].")
    return tuple(found)


def filled_in(combatant: Combatant, spells: Sequence[Spell]) -> Combatant:
    """With these in place of those of its spells that are only their names."""
    for spell in spells:
        if (own := spell_of(combatant, spell.art, spell.name)) and own.is_only_a_name:
            combatant = with_spell(combatant, spell)
    return combatant


def signed_value(field: Field, value: str) -> int | None:
    """What `ws=+10` adds. None for a value that is to be set."""
    signed = field.shift and re.fullmatch(r"[+-][0-9]{1,4}", fold(value).strip())
    return int(signed[0]) if signed else None


def assigned(combatant: Combatant, assignments: Assignments, *, is_new: bool) -> Combatant:
    """For one that `is_new`, a `+40` with nothing to add to is plain 40."""
    for field, value in assignments:
        by = signed_value(field, value)
        shifted = field.shift(combatant, by) if field.shift and by is not None else None
        if by is not None and shifted is None and not is_new:
            raise Refusal(
                f"{combatant.name} has no {field.label} to add to: give the number itself."
            )
        combatant = shifted or field.put(combatant, value)
    return combatant
