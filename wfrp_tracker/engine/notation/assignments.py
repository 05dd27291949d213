"""Finding a field by its name, and assigning it a value."""

import re
from functools import cache

from wfrp_tracker.engine.notation.fields import shift_by_putting, skill_field
from wfrp_tracker.engine.notation.values import optional_number, with_entry
from wfrp_tracker.engine.rulebook import Field, Rulebook
from wfrp_tracker.model.encounter import Combatant
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.text import close_matches, fold, in_quotes, listed, split_list, squash
from wfrp_tracker.model.vocabulary import Vocabulary

Assignments = list[tuple[Field, str]]
_OTHER_NAMES = {
    "agi": "ag",
    "movement": "m",
    "advantage": "adv",
    "armor": "armour",
    "distance": "place",
}


@cache
def fields_of(rules: Rulebook) -> dict[str, Field]:
    """By key: the rule set's fields, and one for each of its Conditions."""

    def condition(key: str) -> Field:
        def put(combatant: Combatant, text: str) -> Combatant:
            stacks = optional_number(text, key.title(), high=rules.conditions[key].most)
            return combatant.but(
                conditions=with_entry(combatant.conditions, key, stacks, bool(stacks))
            )

        shift = shift_by_putting(put, lambda combatant: combatant.conditions.get(key, 0))
        return Field(squash(key), key.title(), put, shift=shift)

    def put_conditions(combatant: Combatant, text: str) -> Combatant:
        held = {}
        for item in split_list(text, ",;"):
            name = item.rstrip("0123456789 ")
            if (key := rules.condition_words.whole(squash(name))) is None:
                started = rules.condition_words.starting(squash(name))
                if len(started) != 1:
                    raise Refusal(f"There is no Condition {in_quotes(name or item)}.")
                [key] = started.values()
            stacks = optional_number(item[len(name) :].strip(), key.title(), 1, MAX_STACKS) or 1
            held[key] = min(stacks, rules.conditions[key].most)
        return combatant.but(conditions=held)

    conditions = Field(
        "conditions",
        "Conditions",
        put_conditions,
        lambda combatant: ", ".join(rules.condition_labels(combatant)),
        "State",
        "Prone, Stunned 2",
        wordy=True,
    )
    return {
        each.key: each for each in (*rules.fields, conditions, *map(condition, rules.conditions))
    }


@cache
def _field_words(rules: Rulebook) -> Vocabulary[Field]:
    """Every name for a field. Only a skill's may be cut short."""
    fields = fields_of(rules)
    whole = fields | {other: fields[key] for other, key in _OTHER_NAMES.items() if key in fields}
    whole |= {each.name: fields[key] for key, each in rules.characteristics.items()}
    return Vocabulary({name: fields[squash(name)] for name in rules.skills}, whole)


def field_with_the_name(rules: Rulebook, word: str) -> Field | None:
    """The field, characteristic or skill whose whole name that is."""
    return _field_words(rules).whole(squash(word))


def field_called(rules: Rulebook, name: str) -> Field:
    """The field of that name, or of a skill's start. An unknown one is refused."""
    key = squash(name)
    if "=" in name or name.startswith("("):
        raise Refusal(f"{in_quotes(name)} is no field.")
    if name.lower().startswith("skill."):
        skill = name[len("skill.") :]
    elif (field := _field_words(rules).whole(key)) is not None:
        return field
    elif len(starting := _field_words(rules).starting(key)) == 1 and key:
        return next(iter(starting.values()))
    elif starting and key:
        raise Refusal(f"{in_quotes(name)} could be {listed(starting, 'or')}.")
    elif "(" in name:
        skill = name
    else:
        close = listed(close_matches(name, fields_of(rules)), "or")
        hint = f"Did you mean {close}?" if close else "For a skill of your own, use skill.NAME=."
        raise Refusal(f"{rules.title} has no field {in_quotes(name)}. {hint}")
    return skill_field(f"skill.{skill}", skill, rules.skills)


def signed_value(field: Field, value: str) -> int | None:
    """What a value such as `+10` adds to the field. A value that is to be set gives None."""
    signed = field.shift and re.fullmatch(r"[+-][0-9]{1,4}", fold(value).strip())
    return int(signed[0]) if signed else None


def assigned(combatant: Combatant, assignments: Assignments, *, is_new: bool) -> Combatant:
    """The combatant with these values. For one that `is_new`, `+40` added to nothing is 40."""
    for field, value in assignments:
        by = signed_value(field, value)
        shifted = field.shift(combatant, by) if field.shift and by is not None else None
        if by is not None and shifted is None and not is_new:
            raise Refusal(
                f"{combatant.name} has no {field.label} to add to: give the number itself."
            )
        combatant = shifted or field.put(combatant, value)
    return combatant
