"""The cells of one column, before they have a kind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.types.vocabulary import Sort, Vocabulary
from bpdesk.data.table import Column, Kind, number_text

_CELLS_NAMED = 5


@dataclass(frozen=True, eq=False)
class Cells:
    """The arrays are as in a `Grid`. `address` names the cell at a position; `notes` gather what typing does."""

    name: str
    numbers: np.ndarray
    codes: np.ndarray
    sorts: np.ndarray
    words: Vocabulary
    address: Callable[[int], Message | str]
    notes: list[Message] = field(default_factory=list)

    @property
    def bare(self) -> np.ndarray:
        """Which cells have a value but no text."""
        return (self.codes <= 0) & (self.sorts != Sort.EMPTY)

    def text(self, at: int) -> str:
        return self.words.text(self.codes[at]) or number_text(self.numbers.item(at))

    def cited(self, positions: Sequence[int] | np.ndarray) -> Message:
        """The addresses and texts of the first few of these cells."""
        cited = [
            Message("part.cell_with_text", "{cell} “{text}”", cell=self.address(int(at)), text=self.text(int(at))[:40])
            for at in positions[:_CELLS_NAMED]
        ]
        more = len(positions) - len(cited)
        return (
            Message("part.named_and_more", "{named} and {more} more", named=cited, more=more)
            if more
            else Message("part.cell_list", "{cells}", cells=cited)
        )

    def note_marks(self, positions: np.ndarray) -> None:
        if len(positions):
            cited = self.cited(positions)
            self.notes.append(
                Message(
                    "missing_marks", "In “{name}”, these were taken as missing: {cells}.", name=self.name, cells=cited
                )
            )

    def column(self, kind: Kind, values: np.ndarray) -> Column:
        """Numbers or dates, with the text of the cells that gave no value."""
        blank = np.flatnonzero(np.isnan(values))
        self.note_marks(blank[self.sorts[blank] == Sort.MARK])
        unread = blank[self.sorts[blank] > Sort.MARK]
        if len(unread):
            name, cited = self.name, self.cited(unread)
            self.notes.append(
                Message(
                    "not_numbers",
                    "In “{name}”, what is not a number counts as missing: {cells}.",
                    name=name,
                    cells=cited,
                )
                if kind == "number"
                else Message(
                    "not_dates", "In “{name}”, what is not a date counts as missing: {cells}.", name=name, cells=cited
                )
            )
        return Column(self.name, kind, values, unread={at: self.text(at) for at in unread.tolist()})
