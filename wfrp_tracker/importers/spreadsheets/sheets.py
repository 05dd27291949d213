"""Turns CSV, TSV, xlsx and Markdown tables into sheets: rows of text under a header."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from wfrp_tracker.importers.languages import TOTAL
from wfrp_tracker.importers.limits import check_count, cut_to, excerpt
from wfrp_tracker.importers.spreadsheets.sideways import MOST_ROWS, turned
from wfrp_tracker.model.refusal import MAX_FILE_MB, Refusal
from wfrp_tracker.model.text import clean

_MOST_COLUMNS = 300
# The lines allowed for each row of the limit: blanks and prose are not kept, but take time.
_LINES_FOR_EACH_ROW = 60
# Stands in for a formula that a workbook has never worked out.
_NO_VALUE = "#formula with no value"
_LONGEST_TITLE = 80


class Sheet(NamedTuple):
    """One header and the rows under it. A file, or a page of a workbook, may have several."""

    title: str
    # Empty for a page of a workbook on which no header was found.
    header: list[str]
    # Each row that is not empty, with its number in the file. A cell keeps its line ends.
    rows: list[tuple[int, list[str]]]
    # What was cut short in reading it.
    warnings: list[str]
    # The header's number in the file.
    header_row: int = 0


class HeaderSearch(NamedTuple):
    """How to find the header of the kind of sheet that is wanted."""

    is_header: Callable[[list[str]], bool]
    # How far down the first header may stand.
    within_rows: int


def _cell_text(value: object) -> str:
    """A cell as clean text, less the `="…"` or `'` that kept it from being run as a formula."""
    lines = ("" if value is None else str(value)).replace("_x000D_", "\n").splitlines()
    text = "\n".join(filter(None, (clean(line).strip() for line in lines)))
    if wrapped := re.fullmatch(r'="(.*)"', text):
        return wrapped[1]
    return text[1:] if re.match(r"'+[=+\-@]", text) else text


def _split_into_sheets(
    rows: Iterable[Iterable[object]],
    search: HeaderSearch,
    title: str = "",
    *,
    in_prose: bool = False,
) -> list[Sheet]:
    """Start a sheet at each header. Its title is the nearest lone cell above it.

    `in_prose` says that the tables stand among other text, so a line with no cells ends one.
    """
    sheets: list[Sheet] = []
    between_sheets, rows_kept = True, 0
    for number, cells in enumerate(rows, 1):
        values, cut_warnings = [*cells], list[str]()
        while len(values) > _MOST_COLUMNS and values[-1] in (None, ""):
            values.pop()
        row = [
            *map(_cell_text, cut_to(_MOST_COLUMNS, values, f"Row {number}", cut_warnings.append))
        ]
        filled = [cell for cell in row if cell.strip("-: ")]
        check_count(number // _LINES_FOR_EACH_ROW, "rows")
        if not sheets and number > search.within_rows:
            break
        if not filled:
            continue
        if not (sheets and any(map(str.isdigit, filled))) and search.is_header(row):
            # The new sheet's title was first taken for the last row of the sheet before.
            if title and sheets and sheets[-1].rows and title in sheets[-1].rows[-1][1]:
                sheets[-1].rows.pop()
            sheets.append(Sheet(title.strip("# "), row, [], cut_warnings, number))
            between_sheets, title = False, ""
            continue
        if len(filled) == 1 and len(filled[0]) <= _LONGEST_TITLE and not filled[0].endswith("."):
            title = filled[0]
        between_sheets = between_sheets or (in_prose and len(row) == 1)
        if not between_sheets:
            sheets[-1].rows.append((number, row))
            sheets[-1].warnings.extend(cut_warnings)
            rows_kept += 1
            check_count(rows_kept, "rows")
    return sheets


def _upright(rows: Iterator[Iterable[object]]) -> Iterable[Iterable[object]]:
    """The rows of a page, which is turned if it has a column for each character."""
    top = [[*row] for row in islice(rows, MOST_ROWS + 1)]
    as_text = [[*map(_cell_text, row[:_MOST_COLUMNS])] for row in top]
    return turned(as_text) or chain(top, rows)


def cells_by_column(columns: list[str], row: list[str]) -> dict[str, str]:
    """A row's cells by their columns. The cells of columns that mean the same are joined."""
    joined = dict.fromkeys(columns, "")
    for column, cell in zip(columns, row, strict=False):
        joined[column] = "\n".join(filter(None, (joined[column], cell)))
    return joined


def sheets_in_markdown(text: str, search: HeaderSearch) -> list[Sheet]:
    return _split_into_sheets((line.split("|") for line in text.split("\n")), search, in_prose=True)


def sheets_in_csv(text: str, search: HeaderSearch) -> list[Sheet]:
    """The sheets in CSV or TSV, whose separator is whichever gives a header."""
    for separator in ",;\t|":
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            sheets = _split_into_sheets(_upright(rows), search)
        except csv.Error:
            continue
        if sheets:
            _check_quotes(text, separator)
            return sheets
    return []


def _check_quotes(text: str, separator: str) -> None:
    """Refuse a quote that is never closed, which would swallow every later row."""
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    last_whole_row = 0
    try:
        for _ in rows:
            last_whole_row = rows.line_num
    except csv.Error:
        if rows.line_num > last_whole_row + 1:
            raise Refusal(f"a quote that opens in row {last_whole_row + 1} is not closed") from None


def sheets_in_workbook(content: bytes, search: HeaderSearch) -> list[Sheet]:
    import openpyxl  # Slow to import, and only this format needs it.

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_MB * 1024 * 1024:
                raise Refusal(f"unpacked, it is over the limit of {MAX_FILE_MB} MB")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            book_of_formulas = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
            found: list[Sheet] = []
            for page, formulas in zip(book.worksheets, book_of_formulas.worksheets, strict=True):
                page.reset_dimensions()
                formulas.reset_dimensions()
                rows = map(_row_values, page.iter_rows(), formulas.values)
                sheets = _split_into_sheets(_upright(rows), search, excerpt(page.title))
                is_blank = not sheets and not any(
                    map(any, islice(formulas.values, search.within_rows))
                )
                found += sheets or ([] if is_blank else [Sheet(excerpt(page.title), [], [], [])])
    except Refusal:
        raise
    except Exception:
        # openpyxl lets through whatever its zip and XML readers raise.
        raise Refusal("it is a zip file, but not an xlsx workbook that can be read") from None
    return found


def _row_values(cells: Iterable[Any], formulas: Iterable[object]) -> Iterator[object]:
    """The values in a row. A formula that has no value must not pass for an empty cell."""
    for cell, formula in zip(cells, formulas, strict=False):
        lost = formula is not None and cell.value is None and cell.data_type != "str"
        yield _NO_VALUE if lost else cell.value


def is_error(cell: str) -> bool:
    """Whether a cell shows a failed formula in any language: `#N/A`, `#WERT!` or `Err:502`."""
    return cell == _NO_VALUE or bool(
        re.fullmatch(r"#N/[ADV]|#NV|#[\w/¡¿]+[!?]|#{3,}|Err:\d+", cell)
    )


def is_an_entry(name: str, row: list[str]) -> bool:
    """Whether a row with that name is an entry, and not a caption or the sheet's totals."""
    is_a_total = re.fullmatch(rf"(?i)\W*(?:grand |sub-?)?(?:{TOTAL}|Sum)s?\W*", name)
    return bool(name) and not (is_error(name) or is_a_total) and sum(map(bool, row)) > 1


def bare_number(cell: str) -> str:
    """Take a spreadsheet's formatting off a whole number: `14,0`, `'14` and `14%` are all `14`.

    Any other text stays as it is.
    """
    return re.sub(r"^'?([+-]?\d+)(?:[.,]0{1,2}|[.,]0{4,})?\s*%?$", r"\1", cell)
