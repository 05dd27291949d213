"""CSV, TSV and xlsx as rows of text, from the header down."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from wfrp_tracker.importers.found import check_count
from wfrp_tracker.importers.limits import cut_to, tidy
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal
from wfrp_tracker.model.text import clean

_MOST_COLUMNS = 300
# Empty rows and prose are not kept, but still take time.
_LINES_FOR_EACH_ROW = 60
_NO_VALUE = "#formula with no value"
_LONGEST_TITLE = 80


class Sheet(NamedTuple):
    """Each row comes with its number in the file. Empty rows are left out.

    A cell keeps its line ends. A page of a workbook on which no header was found has none.
    """

    title: str
    header: list[str]
    rows: list[tuple[int, list[str]]]
    # What was cut short in reading it.
    warnings: list[str]
    header_row: int = 0


class Wanted(NamedTuple):
    """What a header looks like, and how many rows may stand above the first."""

    is_header: Callable[[list[str]], bool]
    within: int


def _cell(value: object) -> str:
    lines = ("" if value is None else str(value)).replace("_x000D_", "\n").splitlines()
    text = "\n".join(filter(None, (clean(line).strip() for line in lines)))
    if wrapped := re.fullmatch(r'="(.*)"', text):
        return wrapped[1]
    return text[1:] if re.match(r"'+[=+\-@]", text) else text


def _sheets(
    rows: Iterable[Iterable[object]], wanted: Wanted, title: str = "", *, in_prose: bool = False
) -> list[Sheet]:
    """Each header starts a sheet, whose title is the nearest lone cell above it."""
    sheets: list[Sheet] = []
    ended, kept = True, 0
    for number, cells in enumerate(rows, 1):
        values, cuts = [*cells], list[str]()
        while len(values) > _MOST_COLUMNS and values[-1] in (None, ""):
            values.pop()
        row = [*map(_cell, cut_to(_MOST_COLUMNS, values, f"Row {number}", cuts.append))]
        filled = [cell for cell in row if cell.strip("-: ")]
        check_count(number // _LINES_FOR_EACH_ROW, "rows")
        if not sheets and number > wanted.within:
            break
        if not filled:
            continue
        if not (sheets and any(map(str.isdigit, filled))) and wanted.is_header(row):
            if title and sheets and sheets[-1].rows and title in sheets[-1].rows[-1][1]:
                sheets[-1].rows.pop()
            sheets.append(Sheet(title.strip("# "), row, [], cuts, number))
            ended, title = False, ""
            continue
        if len(filled) == 1 and len(filled[0]) <= _LONGEST_TITLE and not filled[0].endswith("."):
            title = filled[0]
        ended = ended or (in_prose and len(row) == 1)
        if not ended:
            sheets[-1].rows.append((number, row))
            sheets[-1].warnings.extend(cuts)
            kept += 1
            check_count(kept, "rows")
    return sheets


def by_column(columns: list[str], row: list[str]) -> dict[str, str]:
    """A row's cells by their columns. Those of columns that mean the same are joined."""
    joined = dict.fromkeys(columns, "")
    for column, cell in zip(columns, row, strict=False):
        joined[column] = "\n".join(filter(None, (joined[column], cell)))
    return joined


def sheets_in_markdown(text: str, wanted: Wanted) -> list[Sheet]:
    return _sheets((line.split("|") for line in text.split("\n")), wanted, in_prose=True)


def sheets_in_text(text: str, wanted: Wanted) -> list[Sheet]:
    """The separator is whichever gives a header."""
    for separator in ",;\t|":
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            sheets = _sheets(rows, wanted)
        except csv.Error:
            continue
        if sheets:
            _check_quotes(text, separator)
            return sheets
    return []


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


def sheets_in_workbook(content: bytes, wanted: Wanted) -> list[Sheet]:
    import openpyxl  # Slow to import, and only this format needs it.

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_FILE_MB * 1024 * 1024:
                raise Refusal(f"unpacked, it is over the limit of {MAX_FILE_MB} MB")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            typed = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
            found: list[Sheet] = []
            for page, formulas in zip(book.worksheets, typed.worksheets, strict=True):
                page.reset_dimensions()
                formulas.reset_dimensions()
                rows = map(_with_lost_formulas, page.iter_rows(), formulas.values)
                sheets = _sheets(rows, wanted, tidy(page.title))
                is_blank = not sheets and not any(map(any, islice(formulas.values, wanted.within)))
                found += sheets or ([] if is_blank else [Sheet(tidy(page.title), [], [], [])])
    except Refusal:
        raise
    except Exception:
        # openpyxl lets through whatever its zip and XML readers raise.
        raise Refusal("it is a zip file, but not an xlsx workbook that can be read") from None
    return found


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
