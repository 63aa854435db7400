"""From a layout to a typed table, with notes on all that was left out or renamed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.layout.blocks import Block, as_slice
from bpdesk.data.reading.layout.ragged import settle_ragged
from bpdesk.data.reading.layout.structure import Layout
from bpdesk.data.reading.options import AmbiguousFile, Expected, ReadOptions
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.reading.types.columns import Typist
from bpdesk.data.reading.types.verbatim import TextNeeded, shows_bare_cells
from bpdesk.data.reading.types.vocabulary import Sort
from bpdesk.data.table import Column, Table, distinct_names, fold_name


def build_table(
    layout: Layout, options: ReadOptions, separator: str | None, expected: Expected, progress: Callable[[float], object]
) -> Table:
    if not len(layout.rows):
        raise BpdeskError("no_rows", "The table has column names but no rows of data.")
    layout, names, ragged_notes = settle_ragged(layout, options, separator)
    grid, rows, columns = layout.block.grid, layout.rows, layout.block.columns[layout.places]
    given = [names[place] for place in layout.places]
    names = distinct_names(given)
    notes = [*_layout_notes(layout, given, names), *layout.notes, *ragged_notes]
    if not any(given) and len(expected) == len(names) and set(expected) != set(names):
        names = list(expected)
        notes.append(Message("named_by_position", "The columns were taken to be, in order: {names}.", names=names))

    taken = as_slice(rows)
    sources = [_cells(layout, name, column, taken) for name, column in zip(names, columns.tolist(), strict=True)]
    notes += _fill_merged(layout, sources, columns)
    typist = Typist(sources, options, separator)
    if grid.parsed and grid.guessed_mark:
        _ask_for_text(layout, columns[typist.doubts(grid.guessed_mark)])
    kinds = {fold_name(name): kind for name, kind in expected.items()}
    typed: list[Column] = []
    for cells, column, place in zip(sources, columns.tolist(), layout.places.tolist(), strict=True):
        progress(0.9 + 0.1 * len(typed) / len(sources))
        kind = expected.get(cells.name) or kinds.get(fold_name(cells.name))
        try:
            found = typist.column(cells, kind)
        except AmbiguousFile:
            if kind or not expected:
                raise
            found = typist.column(cells, "category")  # The model has no use for it, so it passes through as text.
        typed.append(
            replace(
                found,
                source_column=None if grid.turned else column + grid.left,
                unit=found.unit or layout.names.units[place],
            )
        )
    if grid.parsed:
        _ask_for_text(layout, columns[list(map(shows_bare_cells, sources, typed))])
    return Table(tuple(typed), (*notes, *typist.notes()), rows)


def _ask_for_text(layout: Layout, columns: np.ndarray) -> None:
    if wanted := layout.block.grid.parsed.intersection(columns.tolist()):
        raise TextNeeded(wanted)


def _cells(layout: Layout, name: str, column: int, taken: slice | np.ndarray) -> Cells:
    grid, rows = layout.block.grid, layout.rows
    numbers, codes, sorts = (
        np.ascontiguousarray(each[:, column][taken]) for each in (grid.numbers, grid.codes, grid.sorts)
    )
    return Cells(name, numbers, codes, sorts, grid.words, lambda at: grid.address(rows[at], column))


def _fill_merged(layout: Layout, sources: list[Cells], columns: np.ndarray) -> list[Message]:
    """A cell merged down several samples, such as their batch, holds for each of them."""
    by_column = dict(zip(columns.tolist(), sources, strict=True))
    filled = []
    for (top, left), (bottom, right) in layout.block.grid.merged:
        start, stop = np.searchsorted(layout.rows, (top, bottom + 1)).tolist()
        if left == right and left in by_column and stop - start > 1 and layout.rows[start] == top:
            cells = by_column[left]
            if cells.sorts[start] != Sort.EMPTY:
                for array in (cells.numbers, cells.codes, cells.sorts):
                    array[start:stop] = array[start]
                filled.append(cells.address(start))
    return [Message("merged_cells", "The merged cells at {cells} hold for each of their rows.", cells=filled)] * bool(
        filled
    )


def _layout_notes(layout: Layout, given: list[str], names: list[str]) -> list[Message]:
    block, header, grid = layout.block, layout.header, layout.block.grid
    columns = block.columns[layout.places]

    def spans(rows: list[int]) -> list[str]:
        return [grid.span(np.array([row]), columns) for row in rows]

    notes = []
    if header.start:
        above = Block.of(grid, block.rows[: header.start], block.columns).span
        notes.append(
            Message("title_rows", "The title or notes in {cells}, above the table, were left out.", cells=above)
        )
    if header.start == header.stop:
        notes.append(
            Message(
                "no_header",
                "No row names the columns; the data begin at {cell}.",
                cell=grid.address(layout.rows[0], columns[0]),
            )
        )
    elif len(layout.names.name_rows) > 1:
        notes.append(Message("joined_header", "The names in {cells} were joined.", cells=spans(layout.names.name_rows)))
    elif (block.sorts[header.start] == Sort.NUMBER).any():
        notes.append(
            Message(
                "number_header",
                "The numbers in {cells} were taken as column names.",
                cells=spans(layout.names.name_rows),
            )
        )
    if layout.names.unit_rows:
        notes.append(Message("units_row", "{cells} was taken as a row of units.", cells=spans(layout.names.unit_rows)))
    used = layout.names.name_rows + layout.names.unit_rows
    if unused := [row for row in block.rows[header.start : header.stop].tolist() if row not in used]:
        notes.append(
            Message("extra_header", "The group names or descriptions in {cells} were left out.", cells=spans(unused))
        )
    renamed = [
        Message("part.cell_named", "{cell} as “{name}”", cell=grid.address(row, column), name=name)
        for row in layout.names.name_rows[-1:]
        for column, old, name in zip(columns, given, names, strict=True)
        if old != name
    ]
    if renamed:
        notes.append(
            Message("renamed", "Columns with no name, or the name of another, were named: {names}.", names=renamed)
        )
    if len(empty := _gaps(block.rows[header.start : np.flatnonzero(layout.is_sample)[-1] + 1])):
        cells = [grid.address(row, columns[0]) for row in empty[:3]]
        notes.append(
            Message(
                "empty_rows", "Empty rows were left out: {count} in all, from {cells}.", count=len(empty), cells=cells
            )
        )
    if len((beside := Block.of(grid, layout.rows, block.columns[layout.places[-1] + 1 :])).rows):
        notes.append(
            Message("beside_table", "The cells in {cells}, beside the table, were left out.", cells=beside.span)
        )
    if len(empty := _gaps(columns)):
        cells = [grid.address(layout.rows[0], column) for column in empty]
        notes.append(Message("empty_columns", "Empty columns with no name, at {cells}, were left out.", cells=cells))
    return notes


def _gaps(indices: np.ndarray) -> np.ndarray:
    absent = np.ones(indices[-1] - indices[0] + 1, bool)
    absent[indices - indices[0]] = False
    return np.flatnonzero(absent) + indices[0]
