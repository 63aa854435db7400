"""Cells that stand for something other than they hold: merged cells, ditto marks, and what is struck through."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.layout.table_layout import Layout
from bpdesk.data.reading.types.cell_type import CellType
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.table import last_kept


def fill_cells(layout: Layout, sources: list[Cells], columns: np.ndarray, struck: bool) -> list[Message]:
    """In place, in the `sources`, which are these `columns` of the grid. Cells that are `struck` are emptied."""
    return [
        *(_empty_struck(layout, sources, columns) if struck else ()),
        *_fill_merged(layout, sources, columns),
        *_fill_dittos(sources),
    ]


def _empty_struck(layout: Layout, sources: list[Cells], columns: np.ndarray) -> Iterator[Message]:
    emptied = []
    for place, marks in enumerate(layout.block.grid.struck(layout.rows, columns).T):
        if marks.any():
            cells = sources[place]
            emptied.append(cells.quote(np.flatnonzero(marks)))
            numbers = np.where(marks, np.nan, cells.numbers)
            sources[place] = replace(cells, numbers=numbers, codes=cells.codes * ~marks, types=cells.types * ~marks)
    if emptied:
        yield Message("struck.cells", "Cells that are struck through were taken as empty: {cells}.", cells=emptied)


def _fill_merged(layout: Layout, sources: list[Cells], columns: np.ndarray) -> Iterator[Message]:
    """A cell merged down several samples, such as their batch, holds for each of them."""
    by_column = dict(zip(columns.tolist(), sources, strict=True))
    filled = []
    for (top, left), (bottom, right) in layout.block.grid.merged:
        start, stop = np.searchsorted(layout.rows, (top, bottom + 1)).tolist()
        if left == right and left in by_column and stop - start > 1 and layout.rows[start] == top:
            cells = by_column[left]
            if cells.types[start] != CellType.EMPTY:
                _copy(cells, slice(start, stop), start)
                filled.append(cells.address(start))
    if filled:
        yield Message(
            "merged_cells", "The values of the merged cells at {cells} were copied to each of their rows.", cells=filled
        )


def _fill_dittos(sources: list[Cells]) -> Iterator[Message]:
    filled = []
    for cells in (each for each in sources if each.pool.dittos):
        marks = np.isin(cells.codes, cells.pool.dittos)
        above = last_kept(~marks)
        if len(rows := np.flatnonzero(marks & ~marks[above] & (cells.types[above] != CellType.EMPTY))):
            filled.append(cells.quote(rows[:1]))
            _copy(cells, rows, above[rows])
    if filled:
        yield Message("dittos", "Marks such as {cells} were read as the cell above.", cells=filled)


def _copy(cells: Cells, to: slice | np.ndarray, source: int | np.ndarray) -> None:
    for array in (cells.numbers, cells.codes, cells.types):
        array[to] = array[source]
