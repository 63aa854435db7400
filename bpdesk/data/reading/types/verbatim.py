"""When the numbers and dates that a long file gave without their text turn out to need it."""

from __future__ import annotations

from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.table import Column


class TextNeeded(Exception):
    """The file must be read again, with the cells of these columns kept as text."""

    def __init__(self, columns: frozenset[int]) -> None:
        self.columns = columns


def shows_bare_cells(cells: Cells, column: Column) -> bool:
    """Whether the column keeps the spelling of a cell that has none: as a level, 1.50 is not 1.5."""
    if column.kind == "category":
        return bool(cells.bare.any())
    return bool(column.unread) and bool(cells.bare[list(column.unread)].any())
