"""Cutting a grid into the blocks of cells that belong together: tables stacked or side by side, and stray cells."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from bpdesk.data.reading.formats.separators import COMMENT_LINE
from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.types.cell_type import CellType, is_filled, is_text, is_value
from bpdesk.data.table import fold

_MOST_CUTS = 200
_MOST_NESTING = 4
_ROWS_SAMPLED = 600
_ALL = slice(None)
_MOST_ROWS_TO_DATA = 3  # From a header to its first values.
_LEAST_ROWS_SHARED = 0.8  # Of the shorter of two parts of one table.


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
        used_rows, used_columns = np.flatnonzero(types.any(axis=1)), np.flatnonzero(types.any(axis=0))
        return cls(grid, rows[used_rows], columns[used_columns], types[as_slice(used_rows)][:, as_slice(used_columns)])

    @cached_property
    def counts(self) -> np.ndarray:
        """The filled cells in each row."""
        return (self.types != 0).sum(axis=1, dtype=np.int32)

    @cached_property
    def usual_count(self) -> int:
        """The filled cells of the row that holds the median cell, so that titles and notes hardly count."""
        cells = np.bincount(self.counts, weights=self.counts).cumsum()
        return int(np.searchsorted(cells, cells[-1] / 2, side="right"))

    @cached_property
    def is_wide(self) -> np.ndarray:
        """Which rows have over half the usual number of cells."""
        return self.counts > self.usual_count / 2

    @cached_property
    def column_types(self) -> np.ndarray:
        """NUMBER, DATE, TIME or TEXT for each column, by its cells away from the top; EMPTY if it has none there."""
        rows = np.flatnonzero(self.is_wide)
        rows = rows[min(max(len(rows) // 3, len(rows) > 1), 50) :]
        sample = self.types[rows[:: 1 + len(rows) // _ROWS_SAMPLED]]
        tally = np.stack([(sample == each).sum(axis=0) for each in (CellType.NUMBER, CellType.DATE, CellType.TIME)])
        mostly_values = tally.sum(axis=0) >= is_text(sample).sum(axis=0)
        types = np.where(mostly_values, CellType.NUMBER + tally.argmax(0), CellType.TEXT)
        return np.where(is_filled(sample).any(axis=0), types, CellType.EMPTY)

    @cached_property
    def value_columns(self) -> np.ndarray:
        return is_value(self.column_types)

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


def find_blocks(block: Block, depth: int = 0) -> list[Block]:
    if not block.types.size:
        return []
    parts = [] if depth == _MOST_NESTING else _side_by_side(block) or _stacked(block)
    return [found for part in parts for found in find_blocks(part, depth + 1)] or [block]


def _side_by_side(block: Block) -> list[Block]:
    """An empty column parts two tables, unless the same rows run on across it under other names."""
    groups = np.split(np.arange(len(block.columns)), after_gaps(block.columns))
    if not 1 < len(groups) <= _MOST_CUTS:
        return []
    parts = [groups[0]]
    for group in groups[1:]:
        left, right = (Block.of(block.grid, block.rows, block.columns[each]) for each in (parts[-1], group))
        shared = np.isin(left.rows, right.rows, kind="table").sum()
        fewer, more = sorted((len(left.rows), len(right.rows)))
        names = _first_names(right)
        repeats = len(names & _first_names(left)) > max(1, len(names) / 2)
        if shared >= more / 2 and shared >= _LEAST_ROWS_SHARED * fewer and not repeats:
            parts[-1] = np.concatenate([parts[-1], group])
        else:
            parts.append(group)
    return [Block.of(block.grid, block.rows, block.columns[part]) for part in parts] if len(parts) > 1 else []


def _first_names(block: Block) -> set[str]:
    top = int(block.is_wide.argmax())
    return set(map(fold, block.texts(top, block.types[top] == CellType.TEXT)))


def _stacked(block: Block) -> list[Block]:
    cuts = _cut_after_comments(block) or _cuts_at_headers(block) or _cuts_at_gaps(block)
    return [Block.of(block.grid, rows, block.columns) for rows in np.split(block.rows, cuts)] if cuts else []


def _cut_after_comments(block: Block) -> list[int]:
    """Below the lines that programs start with # or the like. The last of them may be the header."""
    count = 0
    while count < len(block.rows) and COMMENT_LINE.match(block.grid.text(block.rows[count], block.columns[0])):
        count += 1
    if not 1 < count < len(block.rows):
        return []
    is_header = block.counts[count - 1] >= block.counts[count] and is_value(block.types[count]).any()
    return [count - bool(is_header)]


def _cuts_at_headers(block: Block) -> list[int]:
    """Where names stand over values again, below a gap or a title. The same header after a mere gap is no new table."""
    has_values = is_value(block.types).any(axis=1)
    data = np.flatnonzero(has_values & (block.counts > 1))
    candidates = np.flatnonzero(~has_values & (block.counts > 1))
    cuts: list[int] = []
    names: list[str] = []
    for index in candidates[: 10 * _MOST_CUTS].tolist():
        following = int(np.searchsorted(data, index))
        if following == len(data) or data[following] > index + _MOST_ROWS_TO_DATA:
            continue
        below = data[following]
        under = is_value(block.types[below])
        over_values = int((under & is_text(block.types[index])).sum())
        if over_values < under.sum() / 2 or block.counts[index] <= block.counts[below] / 2:
            continue
        if index < data[0]:
            names = names or block.texts(index)
            continue
        last = int(data[following - 1])
        if cuts and cuts[-1] > last:
            continue
        gaps = after_gaps(block.rows[last : index + 1])
        titled = index > last + 1 and block.counts[index - 1] == 1
        reshaped = ((block.types[below] != 0) != (block.types[last] != 0)).any()
        own = [text for text in block.texts(index) if text]
        worded = (block.types[index, under] == CellType.TEXT).any() and len(set(own)) > len(own) / 2
        new_names = len(gaps) and block.texts(index) != names
        if worded and (titled or (new_names and (over_values > 1 or reshaped))):
            cuts.append(last + (int(gaps[0]) if len(gaps) else 1))
            names = block.texts(index)
    return cuts[:_MOST_CUTS]


def _cuts_at_gaps(block: Block) -> list[int]:
    """Where, below empty rows, quite other columns are filled. Rows between two parts of one table stay in it."""
    edges = [0, *after_gaps(block.rows).tolist(), len(block.rows)]
    if not 2 < len(edges) <= _MOST_CUTS:
        return []
    bands = [(start, stop, block.types[start:stop].any(axis=0)) for start, stop in pairwise(edges)]
    main = max(bands, key=lambda band: int(block.counts[band[0] : band[1]].sum()))[2]
    alike = [(start, stop) for start, stop, used in bands if (used & main).sum() > (used | main).sum() / 2]
    top, bottom = alike[0][0], alike[-1][1]
    cuts = [top] if top else []
    # A few lines below stay too: they are notes, totals or rows with little filled in, and are judged one by one.
    if np.count_nonzero(block.counts[bottom:] > 1) > 1 and not _goes_on(block, bottom):
        cuts.append(bottom)
    return cuts


def _goes_on(block: Block, start: int) -> bool:
    """Whether the rows from `start` begin in the first column, and hold what the columns above them hold."""
    types = block.types[start:]
    odd = is_filled(types) & (is_value(types) != block.value_columns)
    return bool(types[:, 0].all() and not odd.any())
