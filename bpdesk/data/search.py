"""Find and replace."""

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
    """What to find. A number or date matches by value, so 5 finds 5.0 and not 15; no text finds the empty cells."""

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
            codes = [code for code, level in enumerate(column.levels) if self._pattern.search(level)]
            found = np.isin(column.values, codes)
        else:
            found = column.values == typed_column(column.name, [self.text], column.kind).values[0]
            found[[row for row, text in column.unread.items() if self._pattern.search(text)]] = True
        return np.flatnonzero(found)

    def replaced(self, table: Table, names: Iterable[str], replacement: str, among: np.ndarray) -> tuple[Table, int]:
        """The table with every match in these columns and rows replaced, and the number of cells that changed."""
        count = 0
        for name in names:
            column = table[name]
            rows = np.intersect1d(self.rows(column), among, assume_unique=True)
            if not len(rows):
                continue
            texts = [
                self._pattern.sub(lambda _: replacement, column.text(row))
                if self.text and (column.kind == "category" or row in column.unread)
                else replacement
                for row in rows.tolist()
            ]
            table = table.with_column(with_texts(column, rows, texts))
            count += len(rows)
        return table, count


def next_match(matches: dict[int, np.ndarray], order: np.ndarray, after: tuple[int, int]) -> tuple[int, int] | None:
    """The next (place in `order`, column) in reading order, wrapping round. `matches` has each column's rows."""
    places = {column: np.flatnonzero(np.isin(order, rows)) for column, rows in matches.items() if len(rows)}
    shown = {column: found for column, found in places.items() if len(found)}
    later = {column: found[found >= after[0] + (column <= after[1])] for column, found in shown.items()}
    candidates = {column: found for column, found in later.items() if len(found)} or shown
    return min(((int(found.min()), column) for column, found in candidates.items()), default=None)
