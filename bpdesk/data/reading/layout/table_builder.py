"""From a layout to a typed table, with notes on all that was left out or renamed."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.reading.layout.blocks import Block, as_slice
from bpdesk.data.reading.layout.cell_fills import fill_cells
from bpdesk.data.reading.layout.ragged_rows import resolve_ragged_rows
from bpdesk.data.reading.layout.sheet_marks import apply_hiding, apply_strikes, check_formulas
from bpdesk.data.reading.layout.table_layout import Layout
from bpdesk.data.reading.options import AmbiguousFile, Expected, Progress, ReadOptions, by_position_note, expected_kinds
from bpdesk.data.reading.types.cell_type import CellType
from bpdesk.data.reading.types.cells import Cells, TextNeeded
from bpdesk.data.reading.types.inference import TypeInference
from bpdesk.data.table import Column, Table, distinct_names


def build_table(
    layout: Layout, options: ReadOptions, separator: str | None, expected: Expected, progress: Progress
) -> Table:
    notes = check_formulas(layout, options, expected)
    if not len(layout.rows):
        raise BpdeskError("no_rows", "The table has column names but no rows of data.")
    layout, names, ragged_notes = resolve_ragged_rows(layout, options, separator)
    left_out = [*_left_out_notes(layout), *layout.notes, *ragged_notes]
    layout, places, hiding_notes = apply_hiding(layout, options)
    if not len(layout.rows):
        raise BpdeskError("no_rows", "Every row of the table is hidden.")
    grid = layout.block.grid
    columns = layout.block.columns[places]
    layout, voids_cells, strike_notes = apply_strikes(layout, columns, options)
    given = [names[place] for place in places]
    names = distinct_names(given)
    notes += [*hiding_notes, *strike_notes, *_header_notes(layout, columns, given, names), *left_out]
    if not any(given) and len(expected) == len(names) and set(expected) != set(names):
        names = list(expected)
        notes.append(by_position_note(expected))

    taken = as_slice(layout.rows)
    sources = [_cells(layout, name, place, taken) for name, place in zip(names, places, strict=True)]
    notes += fill_cells(layout, sources, columns, voids_cells)
    inference = TypeInference(sources, options, separator)
    if grid.parsed and grid.guessed_mark:
        _require_text(layout, columns[inference.doubtful_columns(grid.guessed_mark)])
    typed: list[Column] = []
    for cells, kind, place in zip(sources, expected_kinds(names, expected), places, strict=True):
        progress(0.9 + 0.1 * len(typed) / len(sources))
        try:
            found = inference.column(cells, kind)
        except AmbiguousFile:
            if kind or not expected:
                raise
            found = inference.column(cells, "category")  # The model has no use for it, so it passes through as text.
        source_column = None if grid.transposed else int(layout.block.columns[place]) + grid.left
        typed.append(replace(found, source_column=source_column, unit=found.unit or cells.unit))
    if grid.parsed:
        _require_text(layout, columns[list(map(Cells.loses_text, sources, typed))])
    return Table(tuple(typed), (*notes, *inference.notes()), layout.rows)


def _require_text(layout: Layout, columns: np.ndarray) -> None:
    if wanted := layout.block.grid.parsed.intersection(columns.tolist()):
        raise TextNeeded(wanted)


def _cells(layout: Layout, name: str, place: int, taken: slice | np.ndarray) -> Cells:
    grid, rows = layout.block.grid, layout.rows
    column = int(layout.block.columns[place])
    numbers, codes, types = (
        np.ascontiguousarray(each[:, column][taken]) for each in (grid.numbers, grid.codes, grid.types)
    )
    unit = layout.names.units[place]
    percentages = grid.marked(grid.marks.percentages, rows, column) if grid.marks.percentages else False
    return Cells(name, numbers, codes, types, grid.pool, lambda at: grid.address(rows[at], column), unit, percentages)


def _header_notes(layout: Layout, columns: np.ndarray, given: list[str], names: list[str]) -> Iterator[Message]:
    block, header, grid = layout.block, layout.header, layout.block.grid
    name_rows, unit_rows = layout.names.name_rows, layout.names.unit_rows

    def spans(rows: list[int]) -> list[str]:
        return [grid.span(np.array([row]), columns) for row in rows]

    if header.start:
        above = Block.of(grid, block.rows[: header.start], block.columns).span
        yield Message("title_rows", "The title or notes in {cells}, above the table, were left out.", cells=above)
    if not header and any(given):
        yield Message("listed_names", "The columns were named from the list above the table.")
    elif not header:
        first = grid.address(layout.rows[0], columns[0])
        yield Message("no_header", "There is no header row; the data begin at {cell}.", cell=first)
    elif len(name_rows) > 1:
        yield Message("joined_header", "The names in {cells} were joined.", cells=spans(name_rows))
    elif (block.types[header.start] == CellType.NUMBER).any():
        yield Message("number_header", "The numbers in {cells} were taken as column names.", cells=spans(name_rows))
    if unit_rows:
        yield Message("units_row", "{cells} was taken as a row of units.", cells=spans(unit_rows))
    if unused := [row for row in block.rows[header.start : header.stop].tolist() if row not in name_rows + unit_rows]:
        yield Message("extra_header", "The group names or descriptions in {cells} were left out.", cells=spans(unused))
    renamed = [
        Message("part.cell_named", "{cell} as “{name}”", cell=grid.address(row, column), name=name)
        for row in name_rows[-1:]
        for column, old, name in zip(columns, given, names, strict=True)
        if old != name
    ]
    if renamed:
        yield Message("renamed", "Columns with a missing or duplicate name were renamed: {names}.", names=renamed)


def _left_out_notes(layout: Layout) -> Iterator[Message]:
    block, grid = layout.block, layout.block.grid
    columns = block.columns[layout.used_columns]
    empty = _skipped(block.rows[layout.header.start : np.flatnonzero(layout.is_sample)[-1] + 1])
    if cells := [grid.address(row, columns[0]) for row in empty[:3]]:
        yield Message(
            "empty_rows",
            "{count} empty [row was|rows were] left out, starting at {cells}.",
            count=len(empty),
            cells=cells,
        )
    beside = Block.of(grid, layout.rows, block.columns[layout.used_columns[-1] + 1 :])
    if len(beside.rows):
        yield Message("beside_table", "The cells in {cells}, beside the table, were left out.", cells=beside.span)
    if cells := [grid.address(layout.rows[0], column) for column in _skipped(columns)]:
        yield Message("empty_columns", "Empty columns with no name, at {cells}, were left out.", cells=cells)


def _skipped(indices: np.ndarray) -> np.ndarray:
    return np.delete(np.arange(indices[0], indices[-1] + 1), indices - indices[0])
