"""CSV, TSV and xlsx as rows of text, from the header down."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from wfrp_tracker.importers.found import MAX_PROFILES
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal
from wfrp_tracker.model.text import clean

_ROWS_ABOVE_A_HEADER = 50
_MOST_COLUMNS = 300
_NO_VALUE = "#formula with no value"
IsHeader = Callable[[list[str]], bool]


class Sheet(NamedTuple):
    """Each row comes with its number in the file. Empty rows are left out."""

    header: list[str]
    rows: list[tuple[int, list[str]]]


def _cell(value: object) -> str:
    text = clean("" if value is None else str(value)).strip()
    if wrapped := re.fullmatch(r'="(.*)"', text):
        return wrapped[1]
    return text[1:] if re.match(r"'+[=+\-@]", text) else text


def _sheet(rows: Iterable[Iterable[object]], is_header: IsHeader) -> Sheet | None:
    numbered = enumerate(([*map(_cell, islice(row, _MOST_COLUMNS))] for row in rows), 1)
    header = next(
        (row for _, row in islice(numbered, _ROWS_ABOVE_A_HEADER) if is_header(row)), None
    )
    if header is None:
        return None
    kept: list[tuple[int, list[str]]] = []
    for number, row in numbered:
        if number > 60 * MAX_PROFILES or len(kept) > MAX_PROFILES:
            raise Refusal(f"it has more than {MAX_PROFILES:,} rows, which is the limit")
        if row != header and any(cell.strip("-: ") for cell in row):
            kept.append((number, row))
    return Sheet(header, kept)


def sheet_in_text(text: str, is_header: IsHeader) -> Sheet | None:
    """The separator is whichever gives a header."""
    for separator in ",;\t|":
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            sheet = _sheet(rows, is_header)
        except csv.Error:
            continue
        if sheet:
            _check_quotes(text, separator)
            return sheet
    return None


def _check_quotes(text: str, separator: str) -> None:
    """A quote that is never closed would swallow every later row."""
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    whole = 0
    try:
        for _ in rows:
            whole = rows.line_num
    except csv.Error:
        if rows.line_num > whole + 1:
            raise Refusal(f"a quote that opens in row {whole + 1} is not closed") from None


def sheets_in_workbook(content: bytes, is_header: IsHeader) -> Iterator[Sheet]:
    import openpyxl  # Slow to import, and only this format needs it.

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_FILE_MB * 1024 * 1024:
                raise Refusal(f"unpacked, it is over the limit of {MAX_FILE_MB} MB")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            typed = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
            found = []
            for page, formulas in zip(book.worksheets, typed.worksheets, strict=True):
                page.reset_dimensions()
                formulas.reset_dimensions()
                rows = map(_with_lost_formulas, page.iter_rows(), formulas.values)
                found.append(_sheet(rows, is_header))
    except Refusal:
        raise
    except Exception:
        # openpyxl lets through whatever its zip and XML readers raise.
        raise Refusal("it is a zip file, but not an xlsx workbook that can be read") from None
    return filter(None, found)


def _with_lost_formulas(cells: Iterable[Any], typed: Iterable[object]) -> Iterator[object]:
    """A formula that was never worked out has no value, which must not pass for an empty cell."""
    for cell, formula in zip(cells, typed, strict=False):
        lost = formula is not None and cell.value is None and cell.data_type != "str"
        yield _NO_VALUE if lost else cell.value


def is_error(cell: str) -> bool:
    """What a spreadsheet shows for a formula that has failed, in any language."""
    return cell == _NO_VALUE or bool(
        re.fullmatch(r"#N/[ADV]|#NV|#[\w/¡¿]+[!?]|#{3,}|Err:\d+", cell)
    )


def whole_number(cell: str) -> str:
    """`14,0`, `14.0`, `'14` and `45%` as a spreadsheet shows 14 and 45."""
    return re.sub(r"^'?([+-]?\d+)(?:[.,]0{1,2}|[.,]0{4,})?\s*%?$", r"\1", cell)
