"""What a workbook hides from view, and its formulas that were never calculated."""

from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.grid import Grid
from bpdesk.data.reading.layout.table_layout import Layout
from bpdesk.data.reading.options import AmbiguousFile, Choice, Expected, ReadOptions, count_expected
from bpdesk.data.reading.types.cell_type import CellType


def without_uncalculated(grid: Grid, options: ReadOptions) -> Grid:
    """The grid with no 0 standing in for the result of a formula."""
    if not grid.marks.uncalculated or options.uncalculated == "keep":
        return grid
    numbers, types = grid.numbers.copy(order="F"), grid.types.copy(order="F")
    for column, rows in grid.marks.uncalculated.items():
        if 0 <= column - grid.left < types.shape[1]:
            cells = rows[rows < len(types)], column - grid.left
            numbers[cells], types[cells] = np.nan, CellType.EMPTY
    return replace(grid, numbers=numbers, types=types)


def check_formulas(layout: Layout, options: ReadOptions, expected: Expected) -> list[Message]:
    """Stop if the table depends on formulas that have no result, since another column would pass for the target."""
    grid = layout.block.grid
    if not grid.marks.uncalculated:
        return []
    columns = layout.block.columns[layout.used_columns]
    names = [layout.names.names[place] for place in layout.used_columns]
    rows = layout.rows if len(layout.rows) else layout.block.rows[-1:] + 1
    marked = [rows[grid.marked(grid.marks.uncalculated, rows, column)] for column in columns.tolist()]
    cells = [grid.span(found, columns[[at]]) for at, found in enumerate(marked) if len(found)]
    if not cells:
        return []
    note = Message(
        "uncalculated_formulas",
        "The formulas in {cells} were never calculated, so the file does not hold their results. Open it in Excel, "
        "WPS or LibreOffice, recalculate (Ctrl+Shift+F9 in LibreOffice), save it, and open it here again.",
        cells=cells,
    )
    affected = [name for name, found in zip(names, marked, strict=True) if len(found)]
    if options.uncalculated or (expected and not count_expected(affected, expected)):
        return [note]
    label = Message("part.skip_uncalculated", "Go on with those cells empty")
    raise AmbiguousFile(note, [Choice(label, replace(options, uncalculated="skip"))], options)


def apply_hiding(layout: Layout, options: ReadOptions) -> tuple[Layout, np.ndarray, list[Message]]:
    """The layout and the places of the columns to read, and notes that name the hidden rows and columns."""
    block, places = layout.block, layout.used_columns
    grid = block.grid
    hidden_rows, hidden_columns = grid.hidden(block.rows, block.columns[places])
    hidden_rows &= layout.is_sample
    notes = []
    if hidden_rows.any():
        count = int(hidden_rows.sum())
        cells = [grid.address(row, block.columns[places[0]]) for row in block.rows[hidden_rows][:3]]
        if options.hidden_rows == "skip":
            layout = replace(layout, is_sample=layout.is_sample & ~hidden_rows)
            note = Message(
                "hidden_rows.skipped",
                "{count} hidden or filtered [row was|rows were] left out, starting at {cells}.",
                count=count,
                cells=cells,
            )
        else:
            note = Message(
                "hidden_rows.kept",
                "{count} [row that is|rows that are] hidden or filtered out in the workbook [was|were] read too, "
                "starting at {cells}.",
                count=count,
                cells=cells,
            )
        notes.append(note)
    if hidden_columns.any() and not hidden_columns.all():
        top = block.rows[layout.header.start]
        names = [layout.names.names[at] or grid.address(top, block.columns[at]) for at in places[hidden_columns]]
        if options.hidden_columns == "skip":
            places = places[~hidden_columns]
            note = Message("hidden_columns.skipped", "Hidden columns were left out: {names}.", names=names)
        else:
            note = Message(
                "hidden_columns.kept", "Columns that are hidden in the workbook were read too: {names}.", names=names
            )
        notes.append(note)
    return layout, places, notes
