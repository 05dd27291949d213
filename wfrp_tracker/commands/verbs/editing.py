"""`set` and `unset`: the GM's word on any field. They trigger no rule."""

import re

from wfrp_tracker.commands.assignments import read_assignments, spells_named
from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.encounter.editing_actions import SetFields, Unset, removable_things
from wfrp_tracker.model.vocabulary import Vocabulary


def _read_values(reader: Reader, old: SetFields) -> SetFields:
    assignments = read_assignments(reader)
    values = tuple((field.key, value) for field, value in assignments)
    if not values:
        reader.missing("FIELD=VALUE")
    kept = tuple(each for each in old.as_now_typed if each[0] not in dict(values))
    spells = old.spells + spells_named(reader, assignments)
    return old.but(values=kept + values, spells=spells, changes_take_amounts=True)


@verb(
    "set WHO FIELD=VALUE…",
    "The GM's word: set anything, and trigger no rule. A signed value is added, and an empty one"
    " clears it.",
    "set g1 t=30 w=11 ap.head=2",
    "set anka weapon=Spear:SB+4",
    "set anka s=+10 trait=Venom:hard",
    section="Setting up",
    reword=_read_values,
    short={
        "rename WHO to|as …": "set WHO name=…",
        "rename WHO …": "set WHO name=…",
        "distance WHO N …": "set WHO at N …",
        "distance N WHO": "set WHO at N",
        "WHO at N …": "set WHO at N …",
        "WHO is|are at N …": "set WHO at N …",
        "WHO N yards|yd|yds|metres|m …": "set WHO at N …",
    },
)
def _set(reader: Reader) -> Action:
    return _read_values(reader, SetFields(reader.whom(anyone=True), ()))


@verb(
    "unset WHO WHAT",
    "Take away a weapon, piece of armour, trait, skill, spell, note, effect, injury, count,"
    " Condition or number. No rule applies.",
    "unset g1 club",
    "unset anka notes",
    section="Setting up",
)
def _unset(reader: Reader) -> Action:
    everyone = reader.encounter.combatants
    held = removable_things(reader.rules, everyone[reader.selected]) if reader.selected else {}
    handles = reader.whom(anyone=True, then=Vocabulary(held))
    reader.suggest((name, "") for name in removable_things(reader.rules, everyone[handles[0]]))
    what = re.sub(
        r"(?i)^(weapon|armour|trait|talent|note|effect|skill|spell|prayer|injury)[\s=.]+(?=\S)",
        "",
        reader.rest("what to take away"),
    )
    return Unset(handles, what)


VERBS = [_set, _unset]
