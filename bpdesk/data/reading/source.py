"""The bytes of a file or paste, and the way from them to a table."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.formats.delimited import read_delimited
from bpdesk.data.reading.formats.literals import typed_matrices
from bpdesk.data.reading.formats.matlab import load_matrices, table_of_matrices
from bpdesk.data.reading.formats.workbook import Workbook
from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.layout.assembly import build_table
from bpdesk.data.reading.layout.choosing import choose_table
from bpdesk.data.reading.layout.structure import Layout
from bpdesk.data.reading.limits import check_file_size
from bpdesk.data.reading.options import Expected, Progress, ReadOptions
from bpdesk.data.reading.types.verbatim import TextNeeded
from bpdesk.data.table import Table

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, eq=False)
class Reading:
    """A table with the options that were in effect, whether given or found, and where it lies in its grid."""

    table: Table
    found: ReadOptions
    layout: Layout | None = None


class Source:
    """The format is told by the first bytes, as programs export text under the name .xls and workbooks under .csv.

    Once `read` has been tried, `parts` names the sheets or MATLAB variables, and `grid` and `sheet` are the last seen.
    """

    def __init__(self, data: bytes, suffix: str = "", encoding: str | None = None) -> None:
        if not data:
            raise BpdeskError("empty_file", "The file is empty: it holds no table.")
        self._data, self._suffix, self._encoding = data, suffix.lower(), encoding
        is_matlab = (data.startswith(b"MATLAB ") and data[126:128] in (b"IM", b"MI")) or (
            self._suffix == ".mat" and b"\0" in data[:20]
        )
        is_workbook = data.startswith(_WORKBOOK_MARKS)
        self._typed = {} if is_workbook or is_matlab else typed_matrices(data)
        self.format = "workbook" if is_workbook else "matlab" if is_matlab or self._typed else "text"
        self.parts: tuple[str, ...] = ()
        self.grid: Grid | None = None
        self.sheet: str | None = None

    @classmethod
    def of_file(cls, path: str | Path) -> Source:
        path = Path(path)
        try:
            if path.is_dir():
                raise BpdeskError("cannot_read", "“{path}” is a folder, not a file.", path=path)
            check_file_size(path.stat().st_size)
            return cls(path.read_bytes(), path.suffix)
        except FileNotFoundError as error:
            raise BpdeskError("missing_file", "The file “{path}” does not exist.", path=path) from error
        except PermissionError as error:
            raise BpdeskError(
                "cannot_read", "“{path}” may not be read, or is locked by another program.", path=path
            ) from error
        except OSError as error:
            raise BpdeskError(
                "cannot_read", "“{path}” could not be read: {cause}.", path=path, cause=error.strerror
            ) from error

    @classmethod
    def of_text(cls, text: str) -> Source:
        return cls(text.encode(errors="replace"), encoding="utf-8")

    def read(self, options: ReadOptions, progress: Progress | None = None, expected: Expected | None = None) -> Reading:
        verbatim: frozenset[int] = frozenset()
        while True:
            try:
                return self._read(options, progress or (lambda fraction: None), expected or {}, verbatim)
            except TextNeeded as needed:
                verbatim |= needed.columns

    def _read(self, options: ReadOptions, report: Progress, expected: Expected, verbatim: frozenset[int]) -> Reading:
        if options.header is not None and options.header < 0:
            raise BpdeskError("bad_header", "The number of header rows cannot be negative.")
        if self.format == "matlab":
            matrices = self._typed or dict(load_matrices(self._data, report))
            table, found, self.parts = table_of_matrices(matrices, options, expected)
            return Reading(table, found)
        if self.format == "workbook":
            book = Workbook(self._data, report)
            self.parts, notes, found = book.sheets, [], options
            sheets = book.shown if options.sheet is None else (book.find(options.sheet),)
            chosen = choose_table(sheets, lambda sheet: self._look_at(book, sheet or "", report), options, expected)
            if len(sheets) > 1:
                others = [sheet for sheet in book.sheets if sheet != chosen.sheet]
                notes.append(
                    Message(
                        "sheet", "The sheet “{sheet}” was read, and not {others}.", sheet=chosen.sheet, others=others
                    )
                )
        else:
            grid, found, notes = read_delimited(
                self._data, replace(options, encoding=options.encoding or self._encoding), report, verbatim
            )
            if self._suffix in (*WORKBOOK_SUFFIXES, ".mat") and min(grid.sorts.shape) < 2:
                raise BpdeskError(
                    "damaged_file", "The file is damaged, or is not what {suffix} says.", suffix=self._suffix
                )
            self.grid = grid
            chosen = choose_table([None], lambda _: grid, options, expected)
        layout, self.sheet = chosen.layout, chosen.sheet
        self.grid = layout.block.grid.turn() if layout.block.grid.turned else layout.block.grid
        table = build_table(layout, options, found.separator if self.format == "text" else None, expected, report)
        if len(table.columns) == 1 and (inner := _table_within(layout, options, report, expected)):
            table = inner
        found = replace(
            found,
            sheet=chosen.sheet,
            range=layout.span,
            header=layout.header.stop - layout.header.start,
            orientation="columns" if layout.block.grid.turned else "rows",
        )
        return Reading(replace(table, notes=(*notes, *chosen.notes, *table.notes)), found, layout)

    def _look_at(self, book: Workbook, sheet: str, progress: Progress) -> Grid:
        self.sheet, self.grid = sheet, book.grid(sheet, progress)
        return self.grid


def _table_within(layout: Layout, options: ReadOptions, progress: Progress, expected: Expected) -> Table | None:
    """A spreadsheet set to another separator puts each line of a CSV file into one cell, and people save it so."""
    block = layout.block
    if options.separator or block.value_columns.any() or len(block.columns) > 1:
        return None
    lines = [block.grid.text(row, block.columns[0]) for row in range(block.rows[-1] + 1)]
    marks = [mark for mark in "\t;," if all(mark in lines[row] for row in block.rows[-20:])]
    if not marks:
        return None
    try:
        table = (
            Source.of_text("\n".join(lines))
            .read(replace(options, sheet=None, range=None, encoding=None, separator=marks[0]), progress, expected)
            .table
        )
    except BpdeskError:  # Then they are texts that happen to hold commas.
        return None
    if len(table.columns) < 2 or all(column.kind == "category" for column in table.columns):
        return None
    note = Message(
        "split_cells", "Each cell of {cells} held a whole line, and was split into columns.", cells=block.span
    )
    return replace(table, notes=(note, *table.notes))
