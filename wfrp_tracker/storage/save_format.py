"""The lines of a save: a header, then one a step, a mend, an undo, a redo or a party's saving."""

import codecs
import json
from dataclasses import field
from typing import Literal, NamedTuple

from pydantic_core import from_json

from wfrp_tracker.engine.action import action_from
from wfrp_tracker.engine.encounter.history import History
from wfrp_tracker.games.registry import GAMES, RULESETS
from wfrp_tracker.model.change import changed_by
from wfrp_tracker.model.encounter import DEFAULT_RULES, Encounter
from wfrp_tracker.model.party import PartySaved
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Mend, Step
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value, adapter, first_fault
from wfrp_tracker.storage import format1

FORMAT = "wfrp-tracker"
VERSION = 4
VERSION_MARK = b'{"version":%d}\n' % VERSION
_OPENING = b'{"format":"wfrp-tracker",'
_encode = json.JSONEncoder(
    default=Value.stored_fields, ensure_ascii=False, separators=(",", ":")
).encode


class Header(Value):
    """`rules` and `options` are those that the encounter began with."""

    title: Text
    rules: Text = DEFAULT_RULES
    options: dict[Text, Text] = field(default_factory=dict)
    example: bool = False


class Damaged(Refusal):
    """`good` is the file up to the damaged line."""

    def __init__(self, name: str, number: int, fault: str, good: bytes) -> None:
        self.fault = f"{name} is damaged at line {number} ({fault}). It is left as it is."
        super().__init__(f"{self.fault} For a copy up to there: wfrp-tracker recover {name}")
        self.good = good


class ParsedSave(NamedTuple):
    """`whole` is the content, less a last line that was `torn`."""

    header: Header
    history: History
    whole: bytes
    torn: bool


def line_for(entry: Header | Step | Mend | PartySaved | Literal["undo", "redo"]) -> bytes:
    fields: object = {"do": entry} if isinstance(entry, str) else entry
    if isinstance(entry, Header):
        fields = {"format": FORMAT, "version": VERSION, **entry.stored_fields()}
    return f"{_encode(fields)}\n".encode()


def checked_line(entry: Step | Mend, history: History) -> tuple[bytes, Step | Mend]:
    """Its line, and what that reads back as. Raises a ValueError if the save would not open."""
    try:
        line = line_for(entry)
        read = adapter(type(entry)).validate_json(line)
        check_entry(read, history)
        for step in (read,) if isinstance(read, Step) else read.steps:
            action_from(step.action)
    except (LookupError, TypeError, AttributeError, Refusal) as error:
        raise ValueError(error) from error
    return line, read


def is_marked_as_current(content: bytes) -> bool:
    """Whether an earlier release would know not to read on."""
    header = content[: content.find(b"\n") + 1 or None].removeprefix(codecs.BOM_UTF8)
    return from_json(header)["version"] == VERSION or b"\n" + VERSION_MARK.strip() in content


def empty_history(header: Header) -> History:
    return History(Encounter(header.rules, header.options))


def read_save(content: bytes, name: str) -> ParsedSave:
    content = content.removeprefix(codecs.BOM_UTF8)
    first, newline, _ = content[: content.find(b"\n") + 1 or None].partition(b"\n")
    if not newline and _OPENING.startswith(first[: len(_OPENING)]) and not _is_json(first):
        # Cut off before its first line was whole: nothing had happened yet.
        header = Header(name.removesuffix(".jsonl"))
        return ParsedSave(header, empty_history(header), b"", torn=bool(content))
    header = _header(first, name)
    history = empty_history(header)
    end = read_lines_into(history, content, len(first) + len(newline), name)
    return ParsedSave(header, history, content[:end], torn=bool(content[end:].strip()))


def read_lines_into(history: History, content: bytes, start: int, name: str) -> int:
    """Take in the lines from this offset on. Gives the offset after the last whole one."""
    while start < len(content):
        end = content.find(b"\n", start) + 1 or len(content)
        line = content[start:end]
        try:
            if entry := _entry_in(line, history, name):
                check_entry(entry, history)
                history.do(entry)
        except (ValueError, LookupError, TypeError) as error:
            if not content[end:].strip() and not _is_json(line):
                break
            fault = first_fault(error) if isinstance(error, ValueError) else "it does not follow on"
            raise Damaged(
                name, content.count(b"\n", 0, start) + 1, fault, content[:start]
            ) from None
        start = end
    return start


def _is_json(line: bytes) -> bool:
    try:
        from_json(line)
    except ValueError:
        return False
    return True


def _header(line: bytes, name: str) -> Header:
    fields = from_json(line) if _is_json(line) else None
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise Refusal(f"{name} is not a wfrp-tracker save, or its line 1 is damaged.")
    try:
        _check_version(fields.pop("version", None), name)
        header = adapter(Header).validate_python(fields)
        check_rules(Encounter(header.rules, header.options))
    except ValueError as error:
        raise Refusal(f"{name} is damaged at line 1 ({first_fault(error)}).") from None
    return header


def _check_version(version: object, name: str) -> None:
    if not isinstance(version, int) or version < 1:
        raise ValueError("it has no format version")
    if version > VERSION:
        raise Refusal(
            f"{name} is in a newer format ({version}) than this wfrp-tracker reads ({VERSION})."
            " Upgrade to open it; it is left as it is."
        )


def _entry_in(line: bytes, history: History, name: str) -> Step | Mend | None:
    """None if it is blank, an undo, a redo, a party's saving, or the mark of a later format."""
    match fields := from_json(line) if line.strip() else {"version": VERSION}:
        case {"do": "undo"}:
            history.undo()
        case {"do": "redo"}:
            history.redo()
        case {"saved": _}:
            history.note_party_saved(adapter(PartySaved).validate_python(fields))
        case {"version": version}:
            _check_version(version, name)
        case {"command": _}:
            return format1.upgraded(fields, history)
        case {"mends": _}:
            return adapter(Mend).validate_python(fields)
        case _:
            return adapter(Step).validate_python(fields)
    return None


def check_entry(entry: Step | Mend, history: History) -> None:
    if isinstance(entry, Step):
        encounter, last_id = history.encounter, history.last_id
    else:
        encounter, last_id = history.before(history.index_of(entry.mends)), entry.mends - 1
    for step in (entry,) if isinstance(entry, Step) else entry.steps:
        _check_id(step, last_id)
        encounter, last_id = changed_by(step.change, encounter), step.id
        _check(encounter, step)


def _check_id(step: Step, last_id: int) -> None:
    if step.id <= last_id:
        raise ValueError(f"there has been a step {step.id} already")


def _check(encounter: Encounter, step: Step) -> None:
    """That whatever has changed refers only to what is there."""
    everyone, frame = encounter.combatants, step.change.encounter
    named = [each for each in (*encounter.waiting, encounter.active) if each is not None]
    regrouped = "order" in frame or len(everyone) != len(encounter.order)
    for fields in step.change.combatants.values():
        if fields is None or "handle" in fields:
            regrouped = True
        if fields:
            named += [*fields.get("engaged", ()), *fields.get("grapples", ())]
            named += filter(None, (fields.get("mount"), fields.get("rider")))
            if "profile" in fields and fields["profile"].game not in GAMES:
                raise ValueError("a profile is of no game that is known")
    if regrouped:
        named += [other for each in everyone.values() for other in each.engaged]
        handles = sorted(each.handle for each in everyone.values())
        if not (sorted(encounter.order) == sorted(everyone) == handles and all(handles)):
            raise ValueError("the order and the combatants disagree")
    for handle in named:
        if handle not in everyone:
            raise ValueError("it names a combatant who is not there")
    if "rules" in frame or "options" in frame:
        check_rules(encounter)


def check_rules(encounter: Encounter) -> None:
    if encounter.rules not in RULESETS:
        raise ValueError(f"there is no rule set {encounter.rules[:20]!r}")
    if not RULESETS[encounter.rules].allows(encounter.options):
        raise ValueError("an option is not one of its rule set's")
