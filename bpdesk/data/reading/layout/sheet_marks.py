"""What a workbook hides from view or strikes through, and its formulas that were never calculated."""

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


def apply_strikes(layout: Layout, columns: np.ndarray, options: ReadOptions) -> tuple[Layout, bool, list[Message]]:
    """The layout without the rows that are struck through, whether single cells are void too, and a note.

    A row goes with its first cell, or with most of its cells. Where most rows are struck, they are ticked off as done.
    """
    grid, rows = layout.block.grid, layout.rows
    if not grid.marks.struck or not (struck := grid.struck(rows, columns)).any():
        return layout, False, []
    filled = np.count_nonzero(grid.types[np.ix_(rows, columns)], axis=1)
    whole = struck[:, 0] | (2 * struck.sum(axis=1) > filled)
    if whole.all() or (options.struck == "keep" if options.struck else whole.mean() > 1 / 2):
        cells = [grid.address(rows[row], columns[place]) for row, place in np.argwhere(struck)[:3]]
        note = Message("struck.kept", "Cells that are struck through were read too, starting at {cells}.", cells=cells)
        return layout, False, [note]
    note = Message(
        "struck.rows",
        "{count} [row that is|rows that are] struck through [was|were] left out, starting at {cells}.",
        count=int(whole.sum()),
        cells=[grid.address(row, columns[0]) for row in rows[whole][:3]],
    )
    kept = np.isin(layout.block.rows, rows[~whole])
    return replace(layout, is_sample=kept), True, [note] if whole.any() else []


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
