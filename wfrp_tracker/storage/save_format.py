"""The lines of a save: a header, then one a step, an undo or a redo."""

import codecs
import json
from dataclasses import field
from typing import Literal, NamedTuple

from pydantic_core import from_json

from wfrp_tracker.encounter.history import History
from wfrp_tracker.model.encounter import Combatant, Encounter
from wfrp_tracker.model.events import for_its_audience
from wfrp_tracker.model.refusal import Refusal
from wfrp_tracker.model.step import Step
from wfrp_tracker.model.text import Text
from wfrp_tracker.model.value import Value
from wfrp_tracker.rules.registry import RULESETS
from wfrp_tracker.storage.files import adapter, first_fault

FORMAT = "wfrp-tracker"
VERSION = 1
_OPENING = b'{"format":"wfrp-tracker",'
_STEP = b'{"command":'


class Header(Value):
    """`rules` and `options` are those that the encounter began with."""

    title: Text
    rules: Text = "starter"
    options: dict[Text, Text] = field(default_factory=dict)
    example: bool = False


class Damaged(Refusal):
    """`good` is the file up to the damaged line."""

    def __init__(self, name: str, number: int, fault: str, good: bytes) -> None:
        self.fault = f"{name} is damaged at line {number} ({fault}). It is left as it is."
        super().__init__(f"{self.fault} For a copy up to there: wfrp-tracker recover {name}")
        self.good = good


class Reading(NamedTuple):
    """`whole` is the content, less a last line that was `torn`."""

    header: Header
    history: History
    whole: bytes
    torn: bool


def line_for(entry: Header | Step | Literal["undo", "redo"]) -> bytes:
    fields: object = {"do": entry} if isinstance(entry, str) else entry
    if isinstance(entry, Header):
        fields = {"format": FORMAT, "version": VERSION, **entry.given()}
    text = json.dumps(fields, default=Value.given, ensure_ascii=False, separators=(",", ":"))
    return f"{text}\n".encode()


def history_for(header: Header) -> History:
    return History(Encounter(header.rules, header.options))


def read_save(content: bytes, name: str) -> Reading:
    content = content.removeprefix(codecs.BOM_UTF8)
    first, newline, _ = content.partition(b"\n")
    if not newline and _OPENING.startswith(first[: len(_OPENING)]) and not _is_json(first):
        # Cut off before its first line was whole: nothing had happened yet.
        header = Header(name.removesuffix(".jsonl"))
        return Reading(header, history_for(header), b"", torn=bool(content))
    header = _header(first, name)
    history = history_for(header)
    end = read_on(history, content, len(first) + len(newline), name)
    return Reading(header, history, content[:end], torn=bool(content[end:].strip()))


def read_on(history: History, content: bytes, start: int, name: str) -> int:
    """Take in the lines from this offset on. Gives the offset after the last whole one."""
    validate = adapter(Step).validator.validate_json
    while start < len(content):
        end = content.find(b"\n", start) + 1 or len(content)
        line = content[start:end]
        try:
            if line.startswith(_STEP) or (
                line.strip() and not _is_instruction(history, line, name)
            ):
                step = validate(line)
                if step.replaces > len(history.steps):
                    raise ValueError("it redoes a step that is not there")
                history.do(_with_audiences(step, history.encounter))
                _check(history.encounter, step)
        except (ValueError, LookupError, TypeError) as error:
            if not content[end:].strip() and not _is_json(line):
                break
            fault = first_fault(error) if isinstance(error, ValueError) else "it does not follow on"
            raise Damaged(
                name, content.count(b"\n", 0, start) + 1, fault, content[:start]
            ) from None
        start = end
    return start


def _with_audiences(step: Step, before: Encounter) -> Step:
    """Format 1 did not say who might see an event."""
    joining = {h: Combatant(**c) for h, c in step.change.combatants.items() if c and "handle" in c}
    everyone = before.combatants | joining
    for handle, fields in step.change.combatants.items():
        if fields and fields.get("secret") is False:
            del everyone[handle]
    return step.but(events=tuple([for_its_audience(each, everyone) for each in step.events]))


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
        header: Header = adapter(Header).validate_python(fields)
        _check_rules(Encounter(header.rules, header.options))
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


def _is_instruction(history: History, line: bytes, name: str) -> bool:
    """Follow an undo, a redo, or the mark with which a later release starts its own lines."""
    match from_json(line):
        case {"do": "undo"}:
            history.undo()
        case {"do": "redo"}:
            history.redo()
        case {"version": version}:
            _check_version(version, name)
        case _:
            return False
    return True


def _check(encounter: Encounter, step: Step) -> None:
    """That whatever has changed refers only to what is there."""
    everyone, frame = encounter.combatants, step.change.encounter
    named = [*encounter.waiting, encounter.active] if encounter.active else [*encounter.waiting]
    regrouped = "order" in frame or len(everyone) != len(encounter.order)
    for fields in step.change.combatants.values():
        if fields is None or "handle" in fields:
            regrouped = True
        elif "engaged" in fields:
            named += fields["engaged"]
    if regrouped:
        named += [other for each in everyone.values() for other in each.engaged]
        handles = sorted(each.handle for each in everyone.values())
        if not (sorted(encounter.order) == sorted(everyone) == handles and all(handles)):
            raise ValueError("the order and the combatants disagree")
    for command in step.commands:
        named += [each.who for each in command.amendments]
    for handle in named:
        if handle not in everyone:
            raise ValueError("it names a combatant who is not there")
    if "rules" in frame or "options" in frame:
        _check_rules(encounter)


def _check_rules(encounter: Encounter) -> None:
    if encounter.rules not in RULESETS:
        raise ValueError(f"there is no rule set {encounter.rules[:20]!r}")
    if not RULESETS[encounter.rules].allows(encounter.options):
        raise ValueError("an option is not one of its rule set's")
