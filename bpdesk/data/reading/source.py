"""Reading one file or paste: its format, then its layout, then its types."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.formats.arff import is_arff, read_arff
from bpdesk.data.reading.formats.delimited import read_delimited
from bpdesk.data.reading.formats.matlab import is_matlab, load_variables, matrix_literals
from bpdesk.data.reading.formats.spss import is_spss, read_spss
from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.layout.table_builder import build_table
from bpdesk.data.reading.layout.table_layout import Layout
from bpdesk.data.reading.layout.table_selection import Candidate, choose_table
from bpdesk.data.reading.limits import check_file_size
from bpdesk.data.reading.long_format import with_unit_columns_read
from bpdesk.data.reading.options import Expected, Progress, ReadOptions
from bpdesk.data.reading.reshaping import reshaped
from bpdesk.data.reading.types.cells import TextNeeded
from bpdesk.data.table import Table

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, eq=False)
class ReadResult:
    """A table with the options that were in effect, whether given or found, and where it lies in its grid."""

    table: Table
    found: ReadOptions
    layout: Layout | None = None


class Source:
    """The bytes of a file or paste. Their start tells the format, as programs export text under the name .xls.

    Once `read` has been tried, `parts` names the sheets or MATLAB variables, and `grid` and `sheet` are the last seen.
    """

    def __init__(self, data: bytes, suffix: str = "", encoding: str | None = None) -> None:
        if not data:
            raise BpdeskError("empty_file", "The file is empty: it holds no table.")
        self._data = data
        self._suffix = suffix.lower()
        self._encoding = encoding
        self._literals: dict[str, np.ndarray] = {}
        if data.startswith(_WORKBOOK_MARKS):
            self.format = "workbook"
        elif is_matlab(data, self._suffix):
            self.format = "matlab"
        elif is_spss(data):
            self.format = "spss"
        elif is_arff(data):
            self.format = "arff"
        else:
            self._literals = matrix_literals(data)
            self.format = "matlab" if self._literals else "text"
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
                "cannot_read",
                "You do not have permission to read “{path}”, or it is locked by another program.",
                path=path,
            ) from error
        except OSError as error:
            raise BpdeskError(
                "cannot_read", "“{path}” could not be read: {cause}.", path=path, cause=error.strerror
            ) from error

    @classmethod
    def of_text(cls, text: str) -> Source:
        return cls(text.encode(errors="replace"), encoding="utf-8")

    def read(
        self,
        options: ReadOptions,
        progress: Progress | None = None,
        expected: Expected | None = None,
        verbatim: frozenset[int] = frozenset(),
    ) -> ReadResult:
        """New rows for a model, whose columns are `expected`, keep their shape: `matching` joins their clock.

        The `verbatim` columns of a long text file keep their texts in the grid.
        """
        read = self._read_typed(options, progress, expected, verbatim)
        if expected:
            return read if read.found.convert == "no" else replace(read, table=with_unit_columns_read(read.table))
        table, found = reshaped(read.table, read.found, read.layout)
        return replace(read, table=table, found=found)

    def _read_typed(
        self, options: ReadOptions, progress: Progress | None, expected: Expected | None, verbatim: frozenset[int]
    ) -> ReadResult:
        while True:
            try:
                return self._read(options, progress or (lambda fraction: None), expected or {}, verbatim)
            except TextNeeded as needed:
                verbatim |= needed.columns

    def _read(
        self, options: ReadOptions, progress: Progress, expected: Expected, verbatim: frozenset[int]
    ) -> ReadResult:
        if options.header is not None and options.header < 0:
            raise BpdeskError("bad_header", "The number of header rows cannot be negative.")
        if self.format == "matlab":
            from bpdesk.data.reading.formats.matlab_table import table_of_variables

            variables = self._literals or load_variables(self._data, progress)
            self.parts = tuple(name for name, content in variables.items() if content is not None)
            return ReadResult(*table_of_variables(variables, options, expected))
        if self.format == "spss":
            return ReadResult(read_spss(self._data, options.encoding, progress, expected), options)
        if self.format == "arff":
            return ReadResult(read_arff(self._data, options.encoding or self._encoding, expected), options)
        if self.format == "workbook":
            found = options
            chosen, notes = self._choose_sheet(options, progress, expected)
        else:
            given = replace(options, encoding=options.encoding or self._encoding)
            grid, found, notes = read_delimited(self._data, given, progress, verbatim)
            if self._suffix in (*WORKBOOK_SUFFIXES, ".mat") and min(grid.types.shape) < 2:
                raise BpdeskError(
                    "damaged_file", "The file is damaged, or is not really a {suffix} file.", suffix=self._suffix
                )
            self.grid = grid
            chosen = choose_table([(None, grid)], options, expected)
        layout = chosen.layout
        self.sheet = chosen.sheet
        self.grid = layout.block.grid.transpose() if layout.block.grid.transposed else layout.block.grid
        table = build_table(layout, options, found.separator if self.format == "text" else None, expected, progress)
        if len(table.columns) == 1:
            table = _table_in_one_column(layout, options, progress, expected) or table
        found = replace(
            found,
            sheet=chosen.sheet,
            range=layout.span,
            header=len(layout.header),
            orientation="columns" if layout.block.grid.transposed else "rows",
        )
        return ReadResult(replace(table, notes=(*notes, *chosen.notes, *table.notes)), found, layout)

    def _choose_sheet(
        self, options: ReadOptions, progress: Progress, expected: Expected
    ) -> tuple[Candidate, list[Message]]:
        from bpdesk.data.reading.formats.workbook import Workbook

        book = Workbook(self._data, progress)
        self.parts = book.sheets
        sheets = book.shown if options.sheet is None else (book.find(options.sheet),)

        def load(sheet: str) -> tuple[str, Grid]:
            self.sheet, self.grid = sheet, book.grid(sheet, progress)
            return sheet, self.grid

        chosen = choose_table(map(load, sheets), options, expected)
        others = [sheet for sheet in book.sheets if sheet != chosen.sheet]
        note = Message("sheet", "The sheet “{sheet}” was read, and not {others}.", sheet=chosen.sheet, others=others)
        return chosen, [note] if len(sheets) > 1 else []


def _table_in_one_column(layout: Layout, options: ReadOptions, progress: Progress, expected: Expected) -> Table | None:
    """The table whose lines are each in one cell, as a spreadsheet set to another separator saves a CSV file."""
    block = layout.block
    if options.separator or block.value_columns.any() or len(block.columns) > 1:
        return None
    lines = [block.grid.text(row, block.columns[0]) for row in range(block.rows[-1] + 1)]
    separators = [mark for mark in "\t;," if all(mark in lines[row] for row in block.rows[-20:])]
    if not separators:
        return None
    as_text = replace(options, sheet=None, range=None, encoding=None, separator=separators[0])
    try:
        table = Source.of_text("\n".join(lines))._read_typed(as_text, progress, expected, frozenset()).table
    except BpdeskError:  # Then they are texts that happen to hold commas.
        return None
    if len(table.columns) < 2 or all(column.kind == "category" for column in table.columns):
        return None
    note = Message(
        "split_cells", "Each cell of {cells} held a whole line, and was split into columns.", cells=block.span
    )
    return replace(table, notes=(note, *table.notes))
