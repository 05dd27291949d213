"""The verbs of injuries, and of the time between fights."""

import re

from wfrp_tracker.commands.parsing.verb import Reader, verb
from wfrp_tracker.commands.readers.line_changes import (
    near_change_warning,
    read_change,
    refuse_a_near_change,
)
from wfrp_tracker.commands.readers.tests import read_modifier
from wfrp_tracker.commands.verbs.setup import whom_before_text
from wfrp_tracker.engine.action import Action
from wfrp_tracker.engine.combat.spells import DURATION_UNITS
from wfrp_tracker.engine.combat.table_rolls import die_for, where_to_look_up
from wfrp_tracker.engine.encounter.injury_actions import (
    NameResult,
    PassNights,
    RollOnTable,
    latest_to_look_up,
)
from wfrp_tracker.engine.notation.tags import row_reader
from wfrp_tracker.engine.notation.values import LOCATION_WORDS, checked_name, read_location
from wfrp_tracker.model.encounter import UnresolvedRoll
from wfrp_tracker.model.profile import Location
from wfrp_tracker.model.refusal import MAX_STACKS, Refusal
from wfrp_tracker.model.step import Group
from wfrp_tracker.model.table import TableRow
from wfrp_tracker.model.text import fold, in_quotes
from wfrp_tracker.model.vocabulary import Vocabulary, number_in

# The answer that takes the result from the tracker's own table.
OURS = "ours"
_DEATH = ("dead", "dies", "died", "death", "killed")
_WHAT_IT_TAKES = "its name, and then such as -2 bleeding2 ws-10 for 5 days; or dead"
_SINGULAR = (
    {unit[:-1]: unit for unit in DURATION_UNITS}
    | {unit: unit for unit in DURATION_UNITS}
    | {"turns": "rounds"}
)


def _read_condition(reader: Reader, *, after_the_name: bool) -> tuple[str, str] | None:
    """Take a Condition and its stacks, if one is next. The “Broken” of `Leg Broken` is none."""
    words, token = reader.rules.condition_words, reader.next
    if token is None or not token.is_bare or (after_the_name and token.text == "Broken"):
        return None
    joined = re.fullmatch(r"([^\W\d]+)([0-9]\S*)", token.key)
    if joined and (key := words.whole(joined[1])):
        reader.at += 1
        return key, joined[2]
    for count, run in reader.phrases():
        if run in words.words or (not after_the_name and run in words.short):
            reader.at += count
            stacks = reader.take(r"[0-9]+(d[0-9]+)?")
            return words.whole(run) or "", stacks[0] if stacks else "1"
    return None


def _read_effect(reader: Reader, row: TableRow, *, after_the_name: bool) -> TableRow | None:
    """Take one effect, such as `-2` or `bleeding2`, and give the row with it. None may be next."""
    tags, token = row_reader(reader.rules), reader.tokens[reader.at]

    def tagged(text: str) -> TableRow:
        name, value = tags.tag(text)
        return row.but(tags=row.tags | {name: value})

    if wounds := reader.take(r"-([0-9]\S*)"):
        reader.take("wounds?")
        if wounds[1].isdigit():
            return row.but(wounds=number_in(wounds[1], "The Wounds"))
        return tagged(f"wounds={wounds[1]}")
    if change := read_change(reader):
        return row.but(changes=row.changes + change)
    if held := _read_condition(reader, after_the_name=after_the_name):
        key, stacks = held
        if not stacks.isdigit():
            return tagged(f"{key}={stacks}")
        number = number_in(stacks, "The stacks", 1, MAX_STACKS)
        return row.but(conditions=row.conditions | {key: number})
    known = tags.known.get(token.text) if token.is_bare else None
    if token.value is not None or (known is not None and not (after_the_name and known.takes)):
        reader.at += 1
        return tagged(reader.as_typed(token).replace('"', ""))
    if token.text in _DEATH and reader.take("|".join(_DEATH)):
        return row.but(death=True)
    rest = [each.key for each in reader.tokens[reader.at :]]
    if rest[0] == "for" and rest[1:] and rest[1][:1].isdigit():
        unit = _SINGULAR.get(rest[2]) if rest[2:] else None
        if unit is None:
            reader.missing("days or rounds")
        reader.at += 3
        return tagged(f"{unit}={rest[1]}")
    return None


def _read_nameless_row(reader: Reader) -> TableRow | None:
    """Take the rest of the line if it is only effects, as `dead` and `-2 bleeding2` are."""
    start, row, first = reader.at, TableRow(0, 0, ""), reader.tokens[reader.at]
    if first.is_bare and first.key in _DEATH:
        row, reader.at = row.but(death=True), start + 1
    elif first.key in row_reader(reader.rules).known and first.key not in reader.rules.conditions:
        return None
    while reader.next and (more := _read_effect(reader, row, after_the_name=False)):
        row = more
        reader.take(",|and")
    if reader.next is None:
        return row
    reader.at = start
    return None


def _read_named_row(reader: Reader) -> tuple[TableRow, Location | None]:
    """Take a row's name, its effects and any location.

    A location is part of the name, as in `Sore head`, until quotes or an effect end that.
    """
    first, location = reader.tokens[reader.at], None
    if first.value is not None or not first.key[:1].isalpha():
        reader.missing(_WHAT_IT_TAKES)
    row, name = TableRow(0, 0, ""), [first.text]
    reader.at += 1
    while token := reader.next:
        has_no_effects = row == TableRow(0, 0, "")
        if more := _read_effect(reader, row, after_the_name=has_no_effects):
            row = more
        elif not (has_no_effects and first.is_bare) and (where := _read_location(reader)):
            location = where
        elif not reader.take(",|and" if not has_no_effects else ","):
            if not has_no_effects or token.key.isdigit():
                raise Refusal(
                    near_change_warning(reader, [token])
                    or f"{in_quotes(token.text)} is no Condition or change. Wounds are such as -2."
                )
            refuse_a_near_change(reader)
            name.append(token.text)
            reader.at += 1
    return row.but(name=checked_name(" ".join(name))), location


def _read_location(reader: Reader) -> Location | None:
    for count, run in reader.phrases():
        if location := LOCATION_WORDS.whole(run):
            reader.at += count
            return location
    return None


def _read_result(reader: Reader, *, critical: bool) -> NameResult:
    """Read what the book says of a roll that is waiting to be looked up."""
    handle = whom_before_text(reader)
    if handle[1:]:
        raise Refusal("Name just one combatant here.")
    unnamed = latest_to_look_up(reader.encounter.combatants[handle[0]], critical)
    _recall_last_answer(reader, unnamed)
    at = reader.take_out(lambda each: each.key == "at" and each.value)
    if reader.next is None:
        reader.missing(_WHAT_IT_TAKES)
    said = " ".join(reader.as_typed(each) for each in reader.tokens[reader.at :])
    if fold(said) == OURS:
        if not unnamed:
            raise Refusal("No roll of theirs is waiting to be looked up.")
        reader.at += 1
        return NameResult(
            handle[0], reader.rules.our_table(unnamed.table).row_for(unnamed.roll), critical
        )
    if row := _read_nameless_row(reader):
        if not (unnamed or row.death):
            raise Refusal("Give its name first, such as Gash: no roll is waiting for one.")
        name = where_to_look_up(unnamed) if unnamed else "Critical Wound" if critical else "Mishap"
        row, location = row.but(name=name.replace(",", "")), None
    else:
        row, location = _read_named_row(reader)
    location = read_location(at[-1].value or "") if at else location
    return NameResult(handle[0], row, critical, location, said)


def _recall_last_answer(reader: Reader, unnamed: UnresolvedRoll | None) -> None:
    if unnamed:
        reader.hints.append(f"{where_to_look_up(unnamed)}.")
        if said := reader.library.typed_result_for(unnamed):
            reader.suggest([(said, "as last time")])


@verb(
    "injury WHO NAME [-N] [CONDITION[N]…] [CHANGE…] [for N days]",
    "What the book says of WHO's latest unnamed Critical Wound, or of a new one. It is offered"
    " again when that roll next comes up. It counts until its days run out, or it is “unset”."
    " It also takes at=LOCATION, “amputation” and “dead”. With no name, it is called by its roll."
    " “injury WHO ours” takes the tracker's own result.",
    "injury anka Gash -2 bleeding2",
    "injury anka Cracked shin ag-10 for 30+1d10 days",
)
def _injury(reader: Reader) -> Action:
    return _read_result(reader, critical=True)


@verb(
    "suffer WHO NAME [-N] [CONDITION[N]…] [CHANGE…] [for N rounds]",
    "The same for a fumble, a Miscast or the like, which is no Critical Wound.",
    "suffer anka Off balance attack-10 for 2 rounds",
)
def _suffer(reader: Reader) -> Action:
    return _read_result(reader, critical=False)


@verb(
    "mishap WHO TABLE [DIE] [mod=+N] [caught]",
    "Roll on a table, such as minor or wrath in WFRP, or shock in Dark Heresy, with no other rule."
    " One who is only caught in another's makes no further rolls.",
)
def _mishap(reader: Reader) -> Action:
    tables = Vocabulary({name: name for name in reader.rules.mishap_tables})
    handles, table = reader.whom(then=tables), reader.choose("table", tables)
    while reader.die(die_for(table)):
        continue
    modifier = read_modifier(reader)
    return RollOnTable(
        handles, table, modifier[1] if modifier else 0, bool(reader.keyword("caught"))
    )


def _the_party(reader: Reader) -> tuple[str, ...]:
    if not (party := reader.encounter.party):
        raise Refusal("There is no living PC here.", first="add party")
    reader.groups.append(Group())
    return tuple(each.handle for each in party)


def _with_dice(reader: Reader, nights: PassNights) -> Action:
    while reader.named_die({"roll": 100}) or reader.die("roll"):
        continue
    faces = reader.dice.get("roll", ())
    if len(faces) > len(nights.who) * nights.nights:
        raise Refusal("That is more dice than there are Tests.")
    return nights


@verb(
    "sleep [WHO] [DIE]",
    "A night, for the whole party unless said: a day off each injury and effect. In WFRP it heals"
    " TB + the result of Average Endurance.",
    "sleep",
    "sleep anka 34",
    reword=_with_dice,
    short={"WHO sleeps|sleep": "sleep WHO", "party sleeps|sleep": "sleep"},
)
def _sleep(reader: Reader) -> Action:
    named = reader.next and reader.next.key[:1].isalpha() and reader.next.value is None
    sleepers = reader.whom(explicit=True) if named else _the_party(reader)
    return _with_dice(reader, PassNights(sleepers))


@verb(
    "days N [ask]",
    "N days of rest for the party. In WFRP each heals as a night does, and TB more. All its dice"
    " are rolled, unless the word “ask” has the screen ask for the players'.",
    "days 3",
)
def _days(reader: Reader) -> Action:
    days = reader.number("the days", 1, 999)
    reader.asks = bool(reader.keyword("ask"))
    return PassNights(_the_party(reader), days, resting=True)


VERBS = [_injury, _suffer, _mishap, _sleep, _days]
