"""Find and replace."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.data.edits import with_texts
from bpdesk.data.reading import typed_column
from bpdesk.data.table import Column, Table


@dataclass(frozen=True)
class Search:
    """A number or date is found by its value, so 5 finds 5.0 and not 15. An empty text finds the empty cells."""

    text: str
    whole_cell: bool = False
    match_case: bool = False

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        pattern = re.escape(self.text)
        return re.compile(rf"\A{pattern}\Z" if self.whole_cell else pattern, 0 if self.match_case else re.IGNORECASE)

    def rows(self, column: Column) -> np.ndarray:
        if not self.text:
            found = np.isnan(column.values)
            found[list(column.unread)] = False
        elif column.kind == "category":
            found = np.isin(
                column.values, [code for code, level in enumerate(column.levels) if self._pattern.search(level)]
            )
        else:
            found = column.values == typed_column(column.name, [self.text], column.kind).values[0]
            found[[row for row, text in column.unread.items() if self._pattern.search(text)]] = True
        return np.flatnonzero(found)

    def replaced(self, table: Table, names: Iterable[str], replacement: str) -> tuple[Table, int]:
        """The table with every match in these columns replaced, and the number of cells that changed."""
        count = 0
        for name in names:
            column = table[name]
            rows = self.rows(column)
            if not len(rows):
                continue
            texts = [
                self._pattern.sub(lambda _: replacement, column.text(row))
                if self.text and (column.kind == "category" or row in column.unread)
                else replacement
                for row in rows.tolist()
            ]
            table, count = table.with_column(with_texts(column, rows, texts)), count + len(rows)
        return table, count


def next_match(matches: dict[int, np.ndarray], order: np.ndarray, after: tuple[int, int]) -> tuple[int, int] | None:
    """Of the rows found in each column, the next in reading order, round to the start, as a place in `order`."""
    places = np.empty(len(order), np.intp)
    places[order] = np.arange(len(order))
    firsts, laters = [], []
    for column, rows in matches.items():
        shown = places[rows]
        later = shown[shown >= after[0] + (column <= after[1])]
        firsts += [(int(shown.min()), column)] if len(shown) else []
        laters += [(int(later.min()), column)] if len(later) else []
    return min(laters or firsts, default=None)
