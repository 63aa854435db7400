"""Cutting a grid into the blocks of cells that belong together: tables stacked or side by side, and scraps."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from bpdesk.data.reading.formats.separators import COMMENT_LINE
from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.types.vocabulary import Sort
from bpdesk.data.table import fold

_MOST_CUTS = 200
_DEEPEST = 4
_ROWS_SAMPLED = 600


@dataclass(frozen=True, eq=False)
class Block:
    """Rows and columns of a grid, none of them empty. `sorts` are those of its own cells."""

    grid: Grid
    rows: np.ndarray
    columns: np.ndarray
    sorts: np.ndarray

    @classmethod
    def of(cls, grid: Grid, rows: np.ndarray, columns: np.ndarray) -> Block:
        sorts = grid.sorts[as_slice(rows)][:, as_slice(columns)]
        used_rows, used_columns = np.flatnonzero(sorts.any(axis=1)), np.flatnonzero(sorts.any(axis=0))
        return cls(grid, rows[used_rows], columns[used_columns], sorts[as_slice(used_rows)][:, as_slice(used_columns)])

    @cached_property
    def counts(self) -> np.ndarray:
        """The filled cells in each row."""
        return (self.sorts != 0).sum(axis=1, dtype=np.int32)

    @cached_property
    def usual_count(self) -> int:
        """Those of the row that the middle cell is in, so that titles and notes hardly count."""
        cells = np.bincount(self.counts, weights=self.counts).cumsum()
        return int(np.searchsorted(cells, cells[-1] / 2, side="right"))

    @cached_property
    def wide(self) -> np.ndarray:
        return self.counts > self.usual_count / 2

    @cached_property
    def column_sorts(self) -> np.ndarray:
        """NUMBER, DATE, CLOCK or TEXT for each column, by its cells away from the top; EMPTY if it has none there."""
        rows = np.flatnonzero(self.wide)
        rows = rows[min(max(len(rows) // 3, len(rows) > 1), 50) :]
        sample = self.sorts[rows[:: 1 + len(rows) // _ROWS_SAMPLED]]
        tally = np.stack([(sample == sort).sum(axis=0) for sort in (Sort.NUMBER, Sort.DATE, Sort.CLOCK)])
        values, texts = tally.sum(axis=0), (sample > Sort.CLOCK).sum(axis=0)
        return np.where(
            values + texts == 0, Sort.EMPTY, np.where(values >= texts, Sort.NUMBER + tally.argmax(0), Sort.TEXT)
        )

    @cached_property
    def value_columns(self) -> np.ndarray:
        return is_value(self.column_sorts)

    @property
    def span(self) -> str:
        return self.grid.span(self.rows, self.columns)

    def texts(self, index: int) -> list[str]:
        return self.grid.texts(self.rows[index], self.columns)

    def recurs(self, index: int, place: int) -> bool:
        """Whether a cell's text is found again in its column."""
        codes = self.grid.codes[self.rows, self.columns[place]]
        return bool(np.count_nonzero(codes == codes[index]) > 1)


def is_value(sorts: np.ndarray) -> np.ndarray:
    return sorts.astype(np.uint8, copy=False) - np.uint8(Sort.NUMBER) <= np.uint8(Sort.CLOCK - Sort.NUMBER)


def as_slice(indices: np.ndarray) -> slice | np.ndarray:
    """Rising indices as a slice where they have no gap, which spares a copy."""
    return (
        slice(indices[0], indices[-1] + 1) if len(indices) and indices[-1] - indices[0] == len(indices) - 1 else indices
    )


def find_blocks(block: Block, depth: int = 0) -> list[Block]:
    if not block.sorts.size:
        return []
    parts = [] if depth == _DEEPEST else _side_by_side(block) or _stacked(block)
    return [found for part in parts for found in find_blocks(part, depth + 1)] or [block]


def _side_by_side(block: Block) -> list[Block]:
    """An empty column parts two tables, unless the same rows run on across it under other names."""
    groups = np.split(np.arange(len(block.columns)), np.flatnonzero(np.diff(block.columns) > 1) + 1)
    if not 1 < len(groups) <= _MOST_CUTS:
        return []
    parts = [groups[0]]
    for group in groups[1:]:
        left, right = (Block.of(block.grid, block.rows, block.columns[each]) for each in (parts[-1], group))
        shared = np.isin(left.rows, right.rows, kind="table").sum()
        fewer, more = sorted((len(left.rows), len(right.rows)))
        names = _first_names(right)
        repeats = len(names & _first_names(left)) > max(1, len(names) / 2)
        if shared >= 0.5 * more and shared >= 0.8 * fewer and not repeats:
            parts[-1] = np.concatenate([parts[-1], group])
        else:
            parts.append(group)
    return [Block.of(block.grid, block.rows, block.columns[part]) for part in parts] if len(parts) > 1 else []


def _first_names(block: Block) -> set[str]:
    top = int(block.wide.argmax())
    return {fold(text) for text, sort in zip(block.texts(top), block.sorts[top], strict=True) if sort == Sort.TEXT}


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
    is_header = block.counts[count - 1] >= block.counts[count] and is_value(block.sorts[count]).any()
    return [count - bool(is_header)]


def _cuts_at_headers(block: Block) -> list[int]:
    """Where names stand over values again, below a gap or a title. The same header after a mere gap is no new table."""
    has_values, several = is_value(block.sorts).any(axis=1), block.counts > 1
    data, candidates = np.flatnonzero(has_values & several), np.flatnonzero(~has_values & several)
    cuts: list[int] = []
    names: list[str] = []
    for index in candidates[: 10 * _MOST_CUTS].tolist():
        following = int(np.searchsorted(data, index))
        if following == len(data) or (below := data[following]) > index + 3:
            continue
        under = is_value(block.sorts[below])
        over_values = int((under & (block.sorts[index] > Sort.CLOCK)).sum())
        if over_values < under.sum() / 2 or block.counts[index] <= block.counts[below] / 2:
            continue
        if index < data[0]:
            names = names or block.texts(index)
            continue
        last = int(data[following - 1])
        if cuts and cuts[-1] > last:
            continue
        gaps = np.flatnonzero(np.diff(block.rows[last : index + 1]) > 1)
        titled = index > last + 1 and block.counts[index - 1] == 1
        reshaped = ((block.sorts[below] != 0) != (block.sorts[last] != 0)).any()
        own = [text for text in block.texts(index) if text]
        worded = (block.sorts[index, under] == Sort.TEXT).any() and len(set(own)) > len(own) / 2
        if (
            (titled or (len(gaps) and block.texts(index) != names))
            and worded
            and (over_values > 1 or reshaped or titled)
        ):
            cuts.append(last + 1 + (int(gaps[0]) if len(gaps) else 0))
            names = block.texts(index)
    return cuts[:_MOST_CUTS]


def _cuts_at_gaps(block: Block) -> list[int]:
    """Where, below empty rows, quite other columns are filled. Rows between two parts of one table stay in it."""
    edges = [0, *(np.flatnonzero(np.diff(block.rows) > 1) + 1).tolist(), len(block.rows)]
    if not 2 < len(edges) <= _MOST_CUTS:
        return []
    bands = [(start, stop, block.sorts[start:stop].any(axis=0)) for start, stop in pairwise(edges)]
    main = max(bands, key=lambda band: int(block.counts[band[0] : band[1]].sum()))[2]
    alike = [(start, stop) for start, stop, used in bands if (used & main).sum() > (used | main).sum() / 2]
    top, bottom = alike[0][0], alike[-1][1]
    # A few lines below stay too: they are notes, totals or rows with little filled in, and are judged one by one.
    return [top] * (top > 0) + [bottom] * (int((block.counts[bottom:] > 1).sum()) > 1 and not _goes_on(block, bottom))


def _goes_on(block: Block, start: int) -> bool:
    """Whether the rows from `start` begin in the first column, and hold what the columns above them hold."""
    sorts = block.sorts[start:]
    odd = (sorts > Sort.MARK) & (is_value(sorts) != block.value_columns)
    return bool(sorts[:, 0].all() and not odd.any())
