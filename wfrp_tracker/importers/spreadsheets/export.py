"""Profiles as CSV, which `spreadsheets` reads back unchanged."""

import csv
import io
import re
from collections.abc import Iterable

from wfrp_tracker.games.registry import ruleset_of
from wfrp_tracker.model.profile import Profile
from wfrp_tracker.rules.notation.assignments import fields_of
from wfrp_tracker.rules.profiles import combatant_from

_OF_A_PROFILE = (
    "Who",
    "Profile",
    "Armour",
    "Lists",
    "State",
    "Points",
    "Magic",
    "Build",
    "Players",
)


def _guarded(cell: str) -> str:
    """So that a spreadsheet shows the cell as text, and never runs it as a formula."""
    return f"'{cell}" if re.match(r"'*[=+\-@]", cell) else cell


def _row(profile: Profile) -> dict[str, str]:
    row = {"Name": "", "Game": profile.game}
    for field in fields_of(ruleset_of(profile.game)).values():
        if field.group in _OF_A_PROFILE and field.key != "ap":
            column = f"AP {field.label}" if field.group == "Armour" else field.label
            row[column] = _guarded((field.in_full or field.get)(combatant_from(profile)))
    return row


def as_csv(profiles: Iterable[Profile]) -> bytes:
    """UTF-8 with a byte-order mark, which is what Excel needs to read accents."""
    rows, out = [*map(_row, profiles)], io.StringIO()
    writer = csv.DictWriter(out, [*dict.fromkeys(column for row in rows for column in row)])
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue().encode("utf-8-sig")
