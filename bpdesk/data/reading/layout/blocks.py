"""A block of cells, and how well each of its rows agrees with its columns: the measure that layouts are judged by."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.options import DecimalMark
from bpdesk.data.reading.types.cell_type import CellType, is_filled, is_text, is_value

_ROWS_SAMPLED = 600
_ALL = slice(None)
_FEWEST_RECORDS = 3
_LEAST_SHARE_OF_VALUES = 0.05  # With fewer, a block is text with a stray number or two.
_VALUES_PER_CLASH = 8  # A row that fits has at least so many.
_FITTING_ROW, _ODD_ROW = 4, -1  # What each adds to the score of the body: a note costs less than a sample brings.


@dataclass(frozen=True, eq=False)
class Block:
    """Rows and columns of a grid, none of them empty. `types` are those of its own cells.

    Throughout this package, an `index` counts among a block's rows and a `place` among its columns.
    """

    grid: Grid
    rows: np.ndarray
    columns: np.ndarray
    types: np.ndarray

    @classmethod
    def of(cls, grid: Grid, rows: np.ndarray, columns: np.ndarray) -> Block:
        types = grid.types[as_slice(rows)][:, as_slice(columns)]
        used_rows, used_columns = np.flatnonzero(types.max(axis=1, initial=0)), np.flatnonzero(types.any(axis=0))
        return cls(grid, rows[used_rows], columns[used_columns], types[as_slice(used_rows)][:, as_slice(used_columns)])

    @cached_property
    def counts(self) -> np.ndarray:
        """The filled cells in each row."""
        return _per_row(self.types != 0)

    @cached_property
    def value_counts(self) -> np.ndarray:
        """The numbers, dates and times in each row."""
        return _per_row(is_value(self.types))

    @cached_property
    def is_record(self) -> np.ndarray:
        """The rows that show what the columns hold: with over half the usual number of values, or else of cells."""
        found = self.value_counts > _usual(self.value_counts) / 2
        has_values = self.value_counts.sum() >= _LEAST_SHARE_OF_VALUES * self.counts.sum()
        if has_values and np.count_nonzero(found) >= _FEWEST_RECORDS:
            return found
        return self.counts > _usual(self.counts) / 2

    @cached_property
    def usual_count(self) -> int:
        return _usual(self.counts[self.sampled])

    @cached_property
    def is_wide(self) -> np.ndarray:
        """Which rows have over half the usual number of cells."""
        return self.counts > self.usual_count // 2

    @cached_property
    def sampled(self) -> np.ndarray:
        """The indices of some records, away from the top."""
        rows = np.flatnonzero(self.is_record)
        rows = rows[min(max(len(rows) // 3, len(rows) > 1), 50) :]
        return rows[:: 1 + len(rows) // _ROWS_SAMPLED]

    @cached_property
    def column_types(self) -> np.ndarray:
        """NUMBER, DATE, TIME or TEXT for each column; EMPTY if the sampled records have nothing there."""
        sample = self.types[self.sampled]
        tally = np.stack([(sample == each).sum(axis=0) for each in (CellType.NUMBER, CellType.DATE, CellType.TIME)])
        mostly_values = tally.sum(axis=0) >= is_text(sample).sum(axis=0)
        types = np.where(mostly_values, CellType.NUMBER + tally.argmax(0), CellType.TEXT)
        return np.where(is_filled(sample).any(axis=0), types, CellType.EMPTY)

    @cached_property
    def value_columns(self) -> np.ndarray:
        return is_value(self.column_types)

    @cached_property
    def in_use(self) -> np.ndarray:
        """The columns in which the sampled records have anything, be it a mark for missing."""
        return self.types[self.sampled].any(axis=0)

    @cached_property
    def fitting(self) -> np.ndarray:
        """The values that each row has in columns of values."""
        if self.value_columns.all():
            return self.value_counts
        return self.value_counts - _per_row(is_value(self.types[:, ~self.value_columns]))

    @cached_property
    def clashes(self) -> np.ndarray:
        """The cells of each row that are out of place: words among values, dates among numbers, any beside the rest."""
        found = _per_row(self.types[:, ~self.in_use] != 0)
        numeric = self.column_types == CellType.NUMBER
        found += _per_row(is_text(self.types[:, self.value_columns & ~numeric]))
        among_numbers = self.types[:, as_slice(np.flatnonzero(numeric))]
        rows = np.flatnonzero(among_numbers.max(axis=1, initial=0) > CellType.NUMBER.value)
        types = among_numbers[as_slice(rows)]
        found[rows] += _per_row((types > CellType.NUMBER.value) & (types != CellType.NEAR_NUMBER.value))
        return found

    @cached_property
    def is_keyed(self) -> np.ndarray:
        """The rows that begin as the records do: with a time or a number, or with a label and most other cells."""
        place = int(self.in_use.argmax())
        first = self.types[:, place]
        return is_value(first) if self.value_columns[place] else (first != 0) & self.is_wide

    @cached_property
    def fits(self) -> np.ndarray:
        """The rows that are samples beyond doubt."""
        in_place = (2 * self.fitting > self.value_counts) & (self.clashes <= self.fitting // _VALUES_PER_CLASH)
        return self.is_record & in_place

    @cached_property
    def is_foreign(self) -> np.ndarray:
        """The rows that are unlike the records: most of their cells clash, or they are short and have no value."""
        clashing = 2 * self.clashes + ~self.is_wide > self.counts
        dated = self.is_keyed & (self.fitting > 0)
        return (clashing | (~self.is_wide & (self.fitting == 0))) & ~dated

    @cached_property
    def is_odd(self) -> np.ndarray:
        """The foreign rows that cannot be samples which failed, with words such as “Bad” for their values."""
        found = self.is_foreign.copy()
        rows = np.flatnonzero(found)
        has_shape = ((self.types[rows] != 0) == self.in_use).all(axis=1)
        found[rows] = ~has_shape | ((self.clashes[rows] == self.counts[rows]) & (self.value_counts[rows] > 0))
        return found

    def has_sample_words(self, index: int, places: np.ndarray) -> np.ndarray:
        """Which of these cells have a text that samples have in that column: a level, or a word for no reading."""
        return np.isin(self._keys(index, places), self._sample_words)

    @cached_property
    def _sample_words(self) -> np.ndarray:
        rows = np.arange(self.body.start, min(self.body.stop, self.body.start + _ROWS_SAMPLED))
        rows = rows[(self.value_counts[rows] > 0) | (self.in_use.sum() == 1)]
        at, places = np.nonzero(is_text(self.types[rows]))
        return np.unique(self._keys(rows[at], places))

    def _keys(self, indices: np.ndarray | int, places: np.ndarray) -> np.ndarray:
        """One number for each text and its column. Columns of values share their words for no reading."""
        codes = self.grid.codes[self.rows[indices], self.columns[places]].astype(np.int64)
        return codes * (len(self.columns) + 1) + np.where(self.value_columns[places], 0, places + 1)

    @cached_property
    def body(self) -> range:
        """The run of rows with the highest score, which leaves out a preamble and a footer however long they are."""
        scores = self.fits * np.int8(_FITTING_ROW) + self.is_odd * np.int8(_ODD_ROW)
        sums = np.zeros(len(scores) + 1, np.int32)
        scores.cumsum(dtype=np.int32, out=sums[1:])
        stop = int((sums - np.minimum.accumulate(sums)).argmax())  # The maximum subarray, as Kadane finds it.
        if not stop:
            return range(int(self.is_wide.argmax()) + 1, len(self.rows))
        return range(stop - int(sums[stop::-1].argmin()), stop)

    @cached_property
    def decimal_mark(self) -> DecimalMark:
        counts = self.grid.pool.count_by_mark(self.grid.codes[np.ix_(self.rows[self.sampled], self.columns[:50])])
        return max(counts, key=counts.__getitem__)

    def values(self, indices: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The numbers of these rows in these of the grid's columns."""
        return self.grid.values(self.rows[indices, None], columns, self.decimal_mark)

    @property
    def span(self) -> str:
        return self.grid.span(self.rows, self.columns)

    def texts(self, index: int, among: slice | np.ndarray = _ALL) -> list[str]:
        return self.grid.texts(self.rows[index], self.columns[among])

    def words_for_values(self, index: int) -> list[str]:
        """A row's texts in the columns that otherwise hold values."""
        return self.texts(index, self.value_columns & (self.types[index] == CellType.TEXT))

    def follows_gap(self, index: int) -> bool:
        return bool(self.rows[index] - self.rows[index - 1] > 1)

    def recurs(self, index: int, place: int) -> bool:
        """Whether a cell's text is found again in its column."""
        codes = self.grid.codes[self.rows, self.columns[place]]
        return bool(np.count_nonzero(codes == codes[index]) > 1)


def as_slice(indices: np.ndarray) -> slice | np.ndarray:
    """Rising indices as a slice where they have no gap, which spares a copy."""
    has_no_gap = len(indices) and indices[-1] - indices[0] == len(indices) - 1
    return slice(indices[0], indices[-1] + 1) if has_no_gap else indices


def after_gaps(indices: np.ndarray) -> np.ndarray:
    """The positions at which rising indices skip some."""
    return np.flatnonzero(np.diff(indices) > 1) + 1


def _per_row(marked: np.ndarray) -> np.ndarray:
    """How many cells of each row are marked. Adding in the narrowest type is several times quicker."""
    return marked.view(np.uint8).sum(axis=1, dtype=np.min_scalar_type(marked.shape[1])).astype(np.int32)


def _usual(counts: np.ndarray) -> int:
    """The count of the row that holds the median cell, so that titles and notes hardly matter."""
    rows = np.bincount(counts)
    cells = (rows * np.arange(len(rows))).cumsum()
    return int(np.searchsorted(cells, cells[-1] / 2, side="right"))
