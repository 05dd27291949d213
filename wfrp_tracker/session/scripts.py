"""Running many lines at once: a GM's script, a paste, or the demo."""

from collections.abc import Iterator
from typing import NamedTuple

from wfrp_tracker.engine.encounter.history import Entry
from wfrp_tracker.games.registry import RULESETS
from wfrp_tracker.model.encounter import DEFAULT_RULES, Encounter
from wfrp_tracker.model.refusal import MAX_LINE, Refusal
from wfrp_tracker.model.text import clean, text_of_line
from wfrp_tracker.session.library import Library
from wfrp_tracker.session.tracker import Tracker
from wfrp_tracker.storage import paths, save_names
from wfrp_tracker.storage.journal import Journal
from wfrp_tracker.storage.save_format import Header
from wfrp_tracker.views.log import Log
from wfrp_tracker.views.mending import differences


def commands_in(script: str) -> Iterator[tuple[int, str]]:
    """Each command of a script, with its line number. Blank lines and `#` lines are skipped."""
    for number, raw in enumerate(script.split("\n"), 1):
        # Cut short first, so that a line far over the limit is refused at once.
        line = clean(raw.strip()[: 4 * MAX_LINE]).strip()
        if line and not line.startswith("#"):
            yield number, line


class LogLine(NamedTuple):
    """A line of a script's log. The first of each step has that step's number."""

    text: str
    step: int | None = None


def run_script(tracker: Tracker, script: str) -> list[LogLine]:
    """Submit each command, and give the log. The first refused line stops it, and is named."""
    log: list[LogLine] = []
    for number, line in commands_in(script):
        before = tracker.encounter
        try:
            reply = tracker.submit(line)
            if reply.app_action and reply.app_action.what == "select":
                raise Refusal(f"Say what happens, such as “{line} -3”.")
            if reply.app_action:
                raise Refusal(f"“{line.split()[0]}” works only on the screen.")
        except Refusal as refusal:
            raise Refusal(f"line {number}: {refusal}") from None
        for entry in reply.caught_up:
            log += _log_of(entry, before, tracker.encounter)
        if reply.party_news:
            log.append(LogLine(reply.party_news))
        if reply.message:
            log.append(LogLine(reply.message))
        elif reply.entry:
            log += _log_of(reply.entry, before, tracker.encounter)
    return log


def _log_of(entry: Entry, before: Encounter, after: Encounter) -> Iterator[LogLine]:
    """The log of a step; or of a mend, with only the steps that have come out otherwise."""
    if entry.old:
        yield LogLine(f"Redone with “{entry.line}”:")
    old = {step.id: step.events for step in entry.old[1:]}
    for step in entry.new:
        if step.events != old.get(step.id):
            for index, paragraph in enumerate(Log(after).paragraphs(step.events)):
                yield LogLine(text_of_line(paragraph), None if index else step.id)
    if entry.old:
        yield LogLine(text_of_line(differences(before, after)).strip())


def demo(library: Library, rules: str = DEFAULT_RULES) -> Tracker:
    """A fresh copy of the demo fight. It gets a file only once the GM plays on.

    A line of the demo's script that starts with `core: ` is for that rule set alone.
    """
    script = paths.PACKAGED / f"demo-{RULESETS[rules].game}.txt"
    heading, _, lines = script.read_text(encoding="utf-8").partition("\n")
    title = save_names.free_title(heading.removeprefix("# "))
    opening = Tracker(Journal(None, Header(title, rules)), library, seed=1)
    for _, line in commands_in(lines):
        only, colon, rest = line.partition(": ")
        if not (colon and only in RULESETS):
            opening.submit(line)
        elif only == rules:
            opening.submit(rest)
    played = opening.journal
    journal = Journal(save_names.path_for_title(title), played.header, played.steps)
    journal.history = played.history
    return Tracker(journal, library)
