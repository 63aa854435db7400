"""The cells of a sheet or a text file, in arrays: what every format is turned into."""

from __future__ import annotations

import datetime
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.data.reading.limits import check_shape
from bpdesk.data.reading.options import DecimalMark
from bpdesk.data.reading.types.cell_type import CellType
from bpdesk.data.reading.types.text_pool import TextPool, encode_texts
from bpdesk.data.table import cell_address, number_text

ParsedCells = tuple[np.ndarray | None, np.ndarray | None]  # The numbers among some cells, and the codes of the rest.
Corners = tuple[tuple[int, int], tuple[int, int]]
_EXACT_INTEGERS = 2**53
_RANGE = re.compile(r"([A-Z]{1,3})?([1-9]\d{0,8})?:([A-Z]{1,3})?([1-9]\d{0,8})?")


@dataclass(frozen=True, eq=False)
class SheetMarks:
    """What a workbook says of a sheet besides its values. Cells are given as their rows by the sheet's column."""

    percentages: Mapping[int, np.ndarray] = field(default_factory=dict)
    uncalculated: Mapping[int, np.ndarray] = field(default_factory=dict)
    struck: Mapping[int, np.ndarray] = field(default_factory=dict)
    hidden_rows: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    hidden_columns: np.ndarray = field(default_factory=lambda: np.empty(0, int))


@dataclass(frozen=True, eq=False)
class Grid:
    """Cells as rows x columns arrays: each has a `CellType`, and a value in `numbers` or a code into `pool`.

    `fields` counts the fields on each line of a text file. `left` is the sheet's column that is the first here.
    In a long text file, `parsed` are the columns whose numbers and dates may have no text, and `guessed_mark` is the
    decimal mark that they were read by, if that was a guess and could matter.
    """

    numbers: np.ndarray
    codes: np.ndarray
    types: np.ndarray
    pool: TextPool
    fields: np.ndarray | None = None
    left: int = 0
    merged: Sequence[Corners] = ()
    transposed: bool = False
    parsed: frozenset[int] = frozenset()
    guessed_mark: DecimalMark | None = None
    marks: SheetMarks = field(default_factory=SheetMarks)

    def marked(self, cells: Mapping[int, np.ndarray], rows: np.ndarray, column: int) -> np.ndarray:
        """Which of these cells are among those of one of the `marks`."""
        if self.transposed:
            return np.array([column in cells.get(row + self.left, ()) for row in rows.tolist()], bool)
        return np.isin(rows, cells.get(column + self.left, ()))

    def struck(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Rows x columns: which of these cells hold something that is struck through."""
        marks = np.column_stack([self.marked(self.marks.struck, rows, column) for column in columns.tolist()])
        return marks & (self.types[np.ix_(rows, columns)] != CellType.EMPTY)

    def hidden(self, rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which of these rows, and which of these columns, the workbook hides."""
        down, across = self.marks.hidden_rows, self.marks.hidden_columns - self.left
        down, across = (across, down) if self.transposed else (down, across)
        return np.isin(rows, down), np.isin(columns, across)

    def text(self, row: int, column: int) -> str:
        if self.types[row, column] == CellType.EMPTY:
            return ""
        return self.pool.text(self.codes[row, column]) or number_text(self.numbers.item(row, column))

    def texts(self, row: int, columns: np.ndarray) -> list[str]:
        return [self.text(row, column) for column in columns.tolist()]

    def values(self, rows: np.ndarray | int, columns: np.ndarray | int, mark: DecimalMark = ".") -> np.ndarray:
        """The numbers in these cells, by this decimal mark or else the other: enough to judge a layout by."""
        codes = self.codes[rows, columns]
        first, second = self.pool.numbers[mark][codes], self.pool.numbers["," if mark == "." else "."][codes]
        values = np.where(codes == 0, self.numbers[rows, columns], np.where(np.isnan(first), second, first))
        return values.clip(-1e150, 1e150)

    def address(self, row: int, column: int) -> str:
        row, column = (column, row) if self.transposed else (row, column)
        return cell_address(int(row), int(column) + self.left)

    def span(self, rows: np.ndarray, columns: np.ndarray) -> str:
        return ":".join(dict.fromkeys((self.address(rows[0], columns[0]), self.address(rows[-1], columns[-1]))))

    def select(self, span: str) -> tuple[np.ndarray, np.ndarray]:
        """The rows and columns of a range such as B2:F20, B:F or 3:20."""
        corners = re.sub(r"[$\s]", "", span).upper().replace("：", ":")
        found = _RANGE.fullmatch(corners if ":" in corners else f"{corners}:{corners}")
        if not found:
            raise BpdeskError("bad_range", "“{range}” is not a range of cells such as A1:F20.", range=span)
        height, width = self.types.shape[::-1] if self.transposed else self.types.shape
        first = column_number(found[1] or "A") - self.left
        last = column_number(found[3] or "ZZZZZ") - self.left
        rows = np.arange(int(found[2] or 1) - 1, min(int(found[4] or height), height))
        columns = np.arange(max(first - 1, 0), min(last, width))
        return (columns, rows) if self.transposed else (rows, columns)

    def transpose(self) -> Grid:
        merged = [(first[::-1], last[::-1]) for first, last in self.merged]
        arrays = {name: getattr(self, name).T for name in ("numbers", "codes", "types")}
        return replace(self, **arrays, fields=None, parsed=frozenset(), merged=merged, transposed=not self.transposed)


class GridBuilder:
    """Gathers blocks of rows into arrays that have room for `capacity` rows, and grow if they must."""

    def __init__(self, capacity: int = 0) -> None:
        check_shape(capacity, 1)
        self.text_codes = {"": 0}
        self.height = 0
        self._numbers, self._codes = np.empty((capacity, 0)), np.zeros((capacity, 0), np.int32)
        self._coded: list[tuple[slice, int]] = []

    def add_rows(self, rows: Sequence[Sequence[Any]]) -> None:
        width = max(map(len, rows), default=0)
        check_shape(self.height + len(rows), width)
        self.add_parsed(map(self.parse, zip_longest(*rows, fillvalue="")), len(rows), width)

    def add_parsed(self, columns: Iterable[ParsedCells], height: int, width: int) -> None:
        rows = slice(self.height, self.height + height)
        self._make_room(rows.stop, width)
        self._numbers[rows, width:] = np.nan
        for index, (numbers, codes) in enumerate(columns):
            self._numbers[rows, index] = np.nan if numbers is None else numbers
            if codes is not None:  # Memory for codes is never touched in columns that have none.
                self._codes[rows, index] = codes
                self._coded.append((rows, index))
        self.height = rows.stop

    def renumber(self, new_codes: np.ndarray) -> None:
        for rows, index in self._coded:
            self._codes[rows, index] = new_codes[self._codes[rows, index]]

    def finish(
        self, on_batch: Callable[[], object] = lambda: None, pool: TextPool | None = None, **details: Any
    ) -> Grid:
        pool = pool or TextPool(list(self.text_codes), on_batch=on_batch)
        numbers, codes = self._numbers[: self.height], self._codes[: self.height]
        types = np.asfortranarray(numbers == numbers).view(np.uint8)
        types *= np.uint8(CellType.NUMBER)
        for rows, coded in self._coded:
            types[rows, coded] += pool.types[codes[rows, coded]]
        return Grid(numbers, codes, types, pool, **details)

    def _make_room(self, height: int, width: int) -> None:
        capacity, known = self._numbers.shape
        if height > capacity or width > known:
            check_shape(max(height, capacity), max(width, known))
            shape = (capacity if height <= capacity else max(height, 2 * self.height), max(width, known))
            numbers, codes = np.empty(shape, order="F"), np.zeros(shape, np.int32, order="F")
            filled = slice(self.height)
            numbers[filled, :known], numbers[filled, known:] = self._numbers[filled], np.nan
            codes[filled, :known] = self._codes[filled]
            self._numbers, self._codes = numbers, codes

    def parse(self, cells: Any) -> ParsedCells:
        """Split a column, which is an array of numbers or a sequence of cells of any type."""
        if isinstance(cells, np.ndarray) and cells.dtype == float:
            if not np.isinf(cells).any():
                return cells, None
            cells = cells.tolist()
        types = set(map(type, cells))
        if types <= {str}:
            return None, encode_texts(cells, self.text_codes)
        if types <= {float, int}:
            with suppress(OverflowError):
                values = np.array(cells, float)
                if (np.abs(values) < _EXACT_INTEGERS).all():
                    return values, None
        plain = [_number_or_text(cell) for cell in cells]
        values = np.array([np.nan if isinstance(cell, str) else cell for cell in plain], float)
        return values, encode_texts([cell if isinstance(cell, str) else "" for cell in plain], self.text_codes)


def _number_or_text(cell: Any) -> float | str:
    """A finite number or NaN, or else the cell as a spreadsheet shows it."""
    if isinstance(cell, str) or (type(cell) is float and math.isfinite(cell)):
        return cell
    if isinstance(cell, np.datetime64):
        return str(cell)
    if isinstance(cell, np.generic):
        cell = cell.item()
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int):
        return cell if abs(cell) < _EXACT_INTEGERS else str(cell)
    if isinstance(cell, float):
        return str(cell) if np.isinf(cell) else cell
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return str(getattr(cell, "value", cell) if type(cell).__name__ == "CellError" else cell)


def column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
