"""A table as a CSV file, a workbook or clipboard text."""

import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path
from traceback import clear_frames
from typing import Any, TextIO

import numpy as np
import orjson

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import width_in_digits
from bpdesk.data.atomic import replacing
from bpdesk.data.table import EXCEL_DAYS_TO_1970, SECONDS_PER_DAY, Column, Table

_CELLS_PER_BLOCK = 100_000
_ROWS_SAMPLED, _LONG_RUN = 20, 32
_SHEET_ROWS = 1_048_576
_SHEET_COLUMNS = 16_384
_CELL_CHARACTERS = 32_767
_EXCEL_FIRST_CORRECT_DATE = (61 - EXCEL_DAYS_TO_1970) * SECONDS_PER_DAY  # Excel takes 1900 for a leap year.
_NEEDS_QUOTES = re.compile(r'[,;|，；"\t\r\n]')
_LOOKS_LIKE_FORMULA = re.compile(r"[=@].|[+-](?!(?:[\d.,+-]|(?<=\d)[eE])*%?$)", re.DOTALL)

# From a span of rows to a text for each: that of one cell, or of several with their separators.
_Formatter = Callable[[slice], list[str]]


def write_table(table: Table, path: str | Path) -> None:
    """Write a .csv, .tsv, .txt or .xlsx file. Text files start with the mark by which Excel knows UTF-8."""
    suffix = Path(path).suffix.lower()
    if suffix == ".xlsx":
        write_workbook({"Sheet1": table}, path)
    elif suffix in (".csv", ".tsv", ".txt"):
        with replacing(path) as temporary, temporary.open("w", encoding="utf-8", newline="") as stream:
            stream.write("\ufeff")
            _write_text(table, stream, "," if suffix == ".csv" else "\t", _for_spreadsheet)
    else:
        raise BpdeskError(
            "unknown_format", "A table can be saved as .csv, .tsv, .txt or .xlsx, but not as “{path}”.", path=path
        )


def write_csv(table: Table, stream: TextIO) -> None:
    """CSV for programs: every name and text exactly as it is."""
    _write_text(table, stream, ",", _quoted)


def as_tsv(table: Table) -> str:
    """The text that a spreadsheet pastes as this table."""
    stream = io.StringIO()
    _write_text(table, stream, "\t", _for_spreadsheet)
    return stream.getvalue()


def write_workbook(sheets: Mapping[str, Table], path: str | Path) -> None:
    from tempfile import TemporaryDirectory

    import xlsxwriter

    if any(table.rows >= _SHEET_ROWS or len(table.columns) > _SHEET_COLUMNS for table in sheets.values()):
        raise BpdeskError("too_big_for_sheet", "The table has more rows or columns than a sheet holds. Save it as CSV.")
    with replacing(path) as temporary, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        packed = io.BytesIO()
        workbook = xlsxwriter.Workbook(packed, {"constant_memory": True, "nan_inf_to_errors": True, "tmpdir": scratch})
        try:
            for number, (name, table) in enumerate(sheets.items(), 1):
                legal = re.sub(r"[\[\]:*?/\\]", " ", name)[:31].strip("' ")
                if not legal or legal.lower() in (sheet.name.lower() for sheet in workbook.worksheets()):
                    legal = f"{legal[:26]} {number}"
                _fill_sheet(workbook, workbook.add_worksheet(legal), table)
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            clear_frames(error.args[0].__traceback__)  # Its open zip must go before `packed` does, or it complains.
            raise error.args[0] from None
        finally:
            for sheet in workbook.worksheets():  # After a failure, their scratch files are still open.
                with suppress(OSError):
                    sheet.row_data_fh.close()
        temporary.write_bytes(packed.getbuffer())


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def _for_spreadsheet(text: str) -> str:
    """Escape a text so that a spreadsheet does not run it: a leading tab does not show, and reading strips it."""
    return _quoted("\t" + text if _LOOKS_LIKE_FORMULA.match(text) else text)


def _write_text(table: Table, stream: TextIO, separator: str, escape: Callable[[str], str]) -> None:
    stream.write(separator.join(map(escape, table.names)) + "\n")
    formatters: list[_Formatter] = []
    for plain, columns in groupby(table.columns, _is_plain):
        if plain:
            formatters += [partial(_number_texts, run, separator) for run in _runs(columns)]
        else:
            formatters += [_formatter(column, escape) for column in columns]
    step = max(1, _CELLS_PER_BLOCK // max(1, len(table.columns)))
    for start in range(0, table.rows, step):
        rows = zip(*(format_rows(slice(start, start + step)) for format_rows in formatters), strict=True)
        stream.write("\n".join([*map(separator.join, rows), ""]))


def _is_plain(column: Column) -> bool:
    return column.kind == "number" and not column.unread and not np.isinf(column.values).any()


def _runs(columns: Iterable[Column]) -> list[list[Column]]:
    """A whole number costs a search of its row's text for “.0”, so a long run of fractions is formatted apart."""
    runs: list[list[Column]] = [[]]
    for whole, group in groupby(columns, lambda column: not np.modf(column.values[:_ROWS_SAMPLED])[0].any()):
        alike = list(group)
        if not whole and len(alike) >= _LONG_RUN:
            runs += [alike, []]
        else:
            runs[-1] += alike
    return list(filter(None, runs))


def _number_texts(columns: Sequence[Column], separator: str, rows: slice) -> list[str]:
    """Each row of some columns as one text, in the shortest digits that read back exactly. Only finite numbers show.

    No Python object is made for a cell, which on a wide table is most of the time saved.
    """
    values = np.array([column.values[rows] for column in columns], float).T.copy()
    lines = orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    texts = [line[2:] for line in lines.split("]")[:-2]]  # From “[[1,2],[3,4]]”. One letter is the quickest to find.
    for row in np.flatnonzero((values == np.rint(values)).any(axis=1)).tolist():
        texts[row] = texts[row].replace(".0,", ",").removesuffix(".0")
    for row in np.flatnonzero(~np.isfinite(values).all(axis=1)).tolist():
        texts[row] = texts[row].replace("null", "")
    return texts if separator == "," else [text.replace(",", separator) for text in texts]


def _formatter(column: Column, escape: Callable[[str], str]) -> _Formatter:
    levels = np.array([*map(escape, column.levels), ""], dtype=object)
    unread = np.array(sorted(column.unread), dtype=int)

    def format_rows(rows: slice) -> list[str]:
        values = column.values[rows]
        if column.kind == "category":
            return levels[np.nan_to_num(values, nan=-1).astype(int)].tolist()
        if column.kind == "date":
            texts = [column.text_of(value) if value == value else "" for value in values.tolist()]
        else:
            texts = _number_texts([column], ",", rows)
            for row in np.flatnonzero(np.isinf(values)).tolist():
                texts[row] = "Infinity" if values[row] > 0 else "-Infinity"
        for row in unread[slice(*np.searchsorted(unread, (rows.start, rows.stop)))].tolist():
            texts[row - rows.start] = escape(column.unread[row])
        return texts

    return format_rows


def _fill_sheet(workbook: Any, sheet: Any, table: Table) -> None:
    heading = workbook.add_format({"bold": True, "bottom": 1})
    day, moment = (workbook.add_format({"num_format": form}) for form in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"))

    def write_text(row: int, index: int, text: str, *style: Any) -> None:
        if len(text) > _CELL_CHARACTERS:
            raise BpdeskError("too_long_for_cell", "A text is longer than a sheet's cell holds. Save the table as CSV.")
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take this for ready-made XML.
            text += " "
        sheet.write_string(row, index, text, *style)

    sheet.freeze_panes(1, 0)
    for index, column in enumerate(table.columns):
        width = width_in_digits(column.name) + 2
        sheet.set_column(index, index, min(40, max(width, 19 if column.kind == "date" else 11)))
        write_text(0, index, column.name, heading)
    for row in range(table.rows):
        for index, column in enumerate(table.columns):
            value = column.values.item(row)
            if column.kind == "number" and value == value:
                sheet.write_number(row + 1, index, value)
            elif column.kind == "date" and value >= _EXCEL_FIRST_CORRECT_DATE:
                days = value / SECONDS_PER_DAY + EXCEL_DAYS_TO_1970
                sheet.write_number(row + 1, index, days, moment if value % SECONDS_PER_DAY else day)
            elif text := column.text(row):
                write_text(row + 1, index, text)
