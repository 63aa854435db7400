"""The cells of one column, before they have a kind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.reading.types.cell_type import CellType, is_filled
from bpdesk.data.reading.types.text_pool import TextPool
from bpdesk.data.table import Column, Kind, list_cells, number_text
from bpdesk.data.units import scale_between, stated_unit

_CELLS_NAMED = 5
_ROOM_CELSIUS = 25.0


class TextNeeded(Exception):
    """A long file must be read again, with the cells of these columns kept as text."""

    def __init__(self, columns: frozenset[int]) -> None:
        self.columns = columns


@dataclass(frozen=True, eq=False)
class Cells:
    """A column of a `Grid`. `address` names the cell at a position; `notes` gather what type inference does.

    `unit` is from a row of units. `shown_as_percent` marks the numbers that a workbook formats so.
    """

    name: str
    numbers: np.ndarray
    codes: np.ndarray
    types: np.ndarray
    pool: TextPool
    address: Callable[[int], Message | str]
    unit: str = ""
    shown_as_percent: np.ndarray | bool = False
    notes: list[Message] = field(default_factory=list)

    @cached_property
    def with_text(self) -> np.ndarray:
        """The positions of the cells that have a code."""
        return np.flatnonzero(self.codes != 0)

    @cached_property
    def worded(self) -> tuple[np.ndarray, float]:
        """The positions of the words that stand for a number, and that: room temperature, or else “not added”."""
        codes, value = self.pool.not_added, 0.0
        if self.pool.room_temperature and (scale := scale_between("°C", self._degrees)):
            codes, value = self.pool.room_temperature, float(scale.apply(np.array(_ROOM_CELSIUS)))
        return np.flatnonzero(np.isin(self.codes, codes) if codes else []), value

    @property
    def _degrees(self) -> str:
        """The stated unit. A temperature with none is in °C."""
        return stated_unit(self.name, self.unit) or "°C" * bool(names.TEMPERATURE.search(names.words(self.name)))

    @property
    def lacks_text(self) -> np.ndarray:
        """Which cells have a value but no text."""
        return (self.codes <= 0) & (self.types != CellType.EMPTY)

    def text(self, at: int) -> str:
        return self.pool.text(self.codes[at]) or number_text(self.numbers.item(at))

    def quote(self, positions: Sequence[int] | np.ndarray) -> Message:
        """The addresses and texts of the first few of these cells."""
        quoted = [
            Message("part.cell_with_text", "{cell} “{text}”", cell=self.address(int(at)), text=self.text(int(at))[:40])
            for at in positions[:_CELLS_NAMED]
        ]
        return list_cells(quoted, len(positions))

    def note_missing(self, positions: np.ndarray) -> None:
        if len(positions):
            cells = self.quote(positions)
            note = Message(
                "missing_marks", "In “{name}”, these were taken as missing: {cells}.", name=self.name, cells=cells
            )
            self.notes.append(note)

    def loses_text(self, column: Column) -> bool:
        """Whether the column shows the text of a cell that was parsed without it: as a level, 1.50 is not 1.5."""
        if column.kind == "category":
            return bool(self.lacks_text.any())
        return bool(column.unread) and bool(self.lacks_text[list(column.unread)].any())

    def column(self, kind: Kind, values: np.ndarray) -> Column:
        """Numbers or dates, with the text of the cells that gave no value."""
        blank = np.flatnonzero(np.isnan(values))
        self.note_missing(blank[self.types[blank] == CellType.MISSING])
        unread = blank[is_filled(self.types[blank])]
        if len(unread):
            name = self.name
            cells = self.quote(unread)
            if kind == "number":
                note = Message(
                    "not_numbers",
                    "In “{name}”, cells that are not numbers count as missing: {cells}.",
                    name=name,
                    cells=cells,
                )
            else:
                note = Message(
                    "not_dates",
                    "In “{name}”, cells that are not dates count as missing: {cells}.",
                    name=name,
                    cells=cells,
                )
            self.notes.append(note)
        return Column(self.name, kind, values, unread={at: self.text(at) for at in unread.tolist()})
