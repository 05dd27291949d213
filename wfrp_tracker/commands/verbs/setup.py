"""The verbs that set an encounter up."""

import re
from collections.abc import Mapping
from typing import Literal

from wfrp_tracker.commands.parsing.verb import AppAction, Intent, Reader, Verb, verb
from wfrp_tracker.commands.readers.places import read_length, read_place
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.places import NameSpot, SetDistance
from wfrp_tracker.engine.encounter.roster import Remove
from wfrp_tracker.engine.encounter.setup_actions import (
    ChooseRules,
    Note,
    Reorder,
    SetOption,
    SetStatus,
)
from wfrp_tracker.engine.notation.values import checked_name
from wfrp_tracker.engine.rulebook import Rulebook
from wfrp_tracker.model.encounter import Status
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.text import in_quotes
from wfrp_tracker.model.vocabulary import Vocabulary

_SIDES: Vocabulary[Literal["before", "after"]] = Vocabulary({"before": "before", "after": "after"})


def ruleset_words(rulesets: Mapping[str, Rulebook]) -> Vocabulary[str]:
    """Each rule set's name, by that name or by its title."""
    titles = {rules.title: name for name, rules in rulesets.items()}
    return Vocabulary({name: name for name in rulesets}, titles)


def rules_verb(rulesets: Mapping[str, Rulebook]) -> Verb:
    """The verb that chooses one of these rule sets."""

    @verb(
        f"rules {'|'.join(rulesets)}",
        "Choose the rule set. The game is fixed once anyone has been added.",
        "rules core",
        section="Setting up",
    )
    def read(reader: Reader) -> Action:
        return ChooseRules(reader.choose("rule set", ruleset_words(rulesets)))

    return read


@verb(
    "option NAME VALUE",
    "Set an optional rule. With no name, on the screen, it shows them all.",
    "option",
    section="Setting up",
    aliases=("options",),
)
def _option(reader: Reader) -> Intent:
    options = reader.rules.options
    names = Vocabulary({name: name for name in options})
    name = reader.match(names) or (reader.next and reader.choose("option", names))
    if not name:
        return AppAction("options", "show the rule set and its options")
    number = reader.take("[0-9]{1,3}") if options[name].numeric else None
    values = Vocabulary({value: value for value in options[name].values})
    return SetOption(name, str(int(number[0])) if number else reader.choose("value", values))


@verb("remove WHO", "Delete from the encounter.", "remove g2", section="Setting up")
def _remove(reader: Reader) -> Action:
    return Remove(reader.whom(explicit=True, anyone=True))


def _status_verb(name: str, summary: str, status: Status, *short: str) -> Verb:
    @verb(
        f"{name} WHO",
        summary,
        f"{name} g1",
        section="Setting up",
        short=dict.fromkeys(short, f"{name} WHO"),
    )
    def read(reader: Reader) -> Action:
        return SetStatus(reader.whom(explicit=True, anyone=True), status)

    return read


@verb(
    "order WHO before|after WHO",
    "Move in the order, for this round and those after.",
    "order g1 before anka",
    section="Setting up",
)
def _order(reader: Reader) -> Action:
    handles, side = reader.whom(anyone=True, then=_SIDES), reader.choose("place", _SIDES)
    return Reorder(handles, side, reader.who(explicit=True, anyone=True))


@verb(
    "note WHO TEXT", "Keep a note, for your eyes only.", "note g1 has the key", section="Setting up"
)
def _note(reader: Reader) -> Action:
    return Note(whom_before_text(reader), reader.rest("the note"))


def whom_before_text(reader: Reader) -> tuple[str, ...]:
    """Take the WHO of a line that goes on with free text.

    With a row selected, the text may start at once, so a word that starts no name is left to it.
    """
    start = reader.at
    named = reader.find(anyone=True, whole_only=True)
    reader.at = start
    if reader.selected and not named and not reader.could_start_a_name():
        return (reader.selected,)
    return reader.whom(anyone=True, explicit=True)


@verb(
    "distance N|off",
    "Lay the fight out on a line, with the party at 0 and the foes that far off. Charges and range"
    " bands then follow from where people stand.",
    "distance 40",
    section="Setting up",
    reword=lambda reader, _: _read_distance(reader),
)
def _distance(reader: Reader) -> Action:
    return _read_distance(reader)


def _read_distance(reader: Reader) -> Action:
    return SetDistance(None if reader.keyword("off") else read_length(reader))


@verb(
    "spot NAME WHERE|off",
    "Name a place on the line. WHERE is a number, a combatant or another spot.",
    "spot bridge 20",
    section="Setting up",
)
def _spot(reader: Reader) -> Action:
    if len(reader.tokens) - reader.at < 2:
        reader.missing("a name and a place" if reader.next is None else "its place")
    name = checked_name(reader.rest(until=len(reader.tokens) - 1), "A spot's name")
    name = re.sub(r"(?i)^the |(?<=\S) at$", "", name)
    namesake = reader.reader_of_value(name)
    if not re.search(r"[^\W\d]", name) or (namesake.find(whole_only=True) and not namesake.next):
        raise Refusal(f"{in_quotes(name)} is a number or a combatant, so it cannot name a spot.")
    return NameSpot(name, None if reader.keyword("off") else read_place(reader))


VERBS = [
    _distance,
    _spot,
    _option,
    _remove,
    _status_verb("kill", "Dead.", "dead", "WHO is|are dead", "WHO dies|die"),
    _status_verb(
        "out",
        "Has left the fight: fled, yielded or carried off.",
        "out",
        "WHO surrenders|surrender|yields|yield|escapes|escape",
    ),
    _status_verb("back", "Returns to the fight, even from death.", "in"),
    _order,
    _note,
]
