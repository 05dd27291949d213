"""The lines of a save: writing them, reading them, and checking that each follows from the last.

A header comes first. Each line after it is a step, a mend, an undo, a redo, or a note that the
party was saved.
"""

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
# The line that stops an earlier release from reading on, in a save that it began.
VERSION_MARK = b'{"version":%d}\n' % VERSION
# How every header starts.
_OPENING = b'{"format":"wfrp-tracker",'
_encode = json.JSONEncoder(
    default=Value.stored_fields, ensure_ascii=False, separators=(",", ":")
).encode


class Header(Value):
    """The first line of a save."""

    title: Text
    # The rule set and the options that the encounter began with.
    rules: Text = DEFAULT_RULES
    options: dict[Text, Text] = field(default_factory=dict)
    # Whether it is an example, which opens as a copy.
    example: bool = False


class Damaged(Refusal):
    """A save has a line that cannot be read."""

    def __init__(self, name: str, number: int, fault: str, good: bytes) -> None:
        # The message, without the advice on how to recover.
        self.fault = f"{name} is damaged at line {number} ({fault}). It is left as it is."
        super().__init__(f"{self.fault} For a copy up to there: wfrp-tracker recover {name}")
        # The file's content, up to the damaged line.
        self.good = good


class ParsedSave(NamedTuple):
    """A save, as it was read."""

    header: Header
    history: History
    # Its content, without any torn line.
    intact: bytes
    # Whether its last line was cut short, as by a crash.
    torn: bool


def line_for(entry: Header | Step | Mend | PartySaved | Literal["undo", "redo"]) -> bytes:
    """The line of JSON that stands for an entry in a save."""
    fields: object = {"do": entry} if isinstance(entry, str) else entry
    if isinstance(entry, Header):
        fields = {"format": FORMAT, "version": VERSION, **entry.stored_fields()}
    return f"{_encode(fields)}\n".encode()


def checked_line(entry: Step | Mend, history: History) -> tuple[bytes, Step | Mend]:
    """The line for a step or a mend, and what that line reads back as.

    Raises a ValueError if a save with that line would not open.
    """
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
    """Whether a save says that it is in today's format, in its header or by a version mark."""
    header = _first_line(content).removeprefix(codecs.BOM_UTF8)
    return from_json(header)["version"] == VERSION or b"\n" + VERSION_MARK.strip() in content


def empty_history(header: Header) -> History:
    """The history of an encounter that has its header and no steps."""
    return History(Encounter(header.rules, header.options))


def read_save(content: bytes, name: str) -> ParsedSave:
    """Parse a save's content. `name` is the file's, for the message if it is refused."""
    content = content.removeprefix(codecs.BOM_UTF8)
    first, newline, _ = _first_line(content).partition(b"\n")
    if not newline and _OPENING.startswith(first[: len(_OPENING)]) and not _is_json(first):
        # Cut off before its first line was whole: nothing had happened yet.
        header = Header(name.removesuffix(".jsonl"))
        return ParsedSave(header, empty_history(header), b"", torn=bool(content))
    header = _parse_header(first, name)
    history = empty_history(header)
    end = read_lines_into(history, content, len(first) + len(newline), name)
    return ParsedSave(header, history, content[:end], torn=bool(content[end:].strip()))


def read_lines_into(history: History, content: bytes, start: int, name: str) -> int:
    """Add a save's lines to a history, from the offset `start` on.

    Returns the offset after the last whole line. A torn last line is left; any other bad line
    raises `Damaged`.
    """
    while start < len(content):
        end = content.find(b"\n", start) + 1 or len(content)
        line = content[start:end]
        try:
            if entry := _read_line(line, history, name):
                check_entry(entry, history)
                history.do(entry)
        except (ValueError, LookupError, TypeError) as error:
            if not content[end:].strip() and not _is_json(line):
                break
            fault = first_fault(error) if isinstance(error, ValueError) else "it does not follow on"
            number = content.count(b"\n", 0, start) + 1
            raise Damaged(name, number, fault, content[:start]) from None
        start = end
    return start


def _first_line(content: bytes) -> bytes:
    """The first line with its line end, or all of the content if there is no line end."""
    end = content.find(b"\n")
    return content if end < 0 else content[: end + 1]


def _is_json(line: bytes) -> bool:
    try:
        from_json(line)
    except ValueError:
        return False
    return True


def _parse_header(line: bytes, name: str) -> Header:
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


def _read_line(line: bytes, history: History, name: str) -> Step | Mend | None:
    """Read one line: return its step or mend, or carry out any other line and return None."""
    if not line.strip():
        return None
    match fields := from_json(line):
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
    """Raise a ValueError unless a step or a mend can come next in this history."""
    if isinstance(entry, Step):
        encounter, last_id = history.encounter, history.last_id
    else:
        encounter, last_id = history.before(history.index_of(entry.mends)), entry.mends - 1
    for step in (entry,) if isinstance(entry, Step) else entry.steps:
        _check_id(step, last_id)
        encounter, last_id = changed_by(step.change, encounter), step.id
        _check_references(encounter, step)


def _check_id(step: Step, last_id: int) -> None:
    if step.id <= last_id:
        raise ValueError(f"there has been a step {step.id} already")


def _check_references(encounter: Encounter, step: Step) -> None:
    """Raise a ValueError if what a step changed refers to anything that is not there.

    `encounter` is as the step left it.
    """
    everyone, encounter_fields = encounter.combatants, step.change.encounter
    named = [each for each in (*encounter.waiting, encounter.active) if each is not None]
    roster_changed = "order" in encounter_fields or len(everyone) != len(encounter.order)
    for fields in step.change.combatants.values():
        if fields is None or "handle" in fields:
            roster_changed = True
        if fields:
            named += [*fields.get("engaged", ()), *fields.get("grapples", ())]
            named += filter(None, (fields.get("mount"), fields.get("rider")))
            if "profile" in fields and fields["profile"].game not in GAMES:
                raise ValueError("a profile is of no game that is known")
    if roster_changed:
        named += [other for each in everyone.values() for other in each.engaged]
        handles = sorted(each.handle for each in everyone.values())
        if not (sorted(encounter.order) == sorted(everyone) == handles and all(handles)):
            raise ValueError("the order and the combatants disagree")
    for handle in named:
        if handle not in everyone:
            raise ValueError("it names a combatant who is not there")
    if "rules" in encounter_fields or "options" in encounter_fields:
        check_rules(encounter)


def check_rules(encounter: Encounter) -> None:
    """Raise a ValueError unless the encounter's rule set and options are known."""
    if encounter.rules not in RULESETS:
        raise ValueError(f"there is no rule set {encounter.rules[:20]!r}")
    if not RULESETS[encounter.rules].allows(encounter.options):
        raise ValueError("an option is not one of its rule set's")
