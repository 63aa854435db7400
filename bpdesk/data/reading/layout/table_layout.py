"""A block with its header and samples found."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.layout.blocks import Block, as_slice
from bpdesk.data.reading.layout.header import ColumnNames, find_header, read_names
from bpdesk.data.reading.layout.sample_rows import sample_rows
from bpdesk.data.reading.options import Expected, ReadOptions, count_expected

_SPARSE_COLUMN_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Layout:
    """Where a table lies in a block. `is_sample` marks the rows that hold data; `notes` are on the others."""

    block: Block
    header: range
    is_sample: np.ndarray
    notes: list[Message]

    @classmethod
    def of(cls, block: Block, options: ReadOptions, expected: Expected) -> Layout:
        header = find_header(block, expected)
        if options.header is not None and options.header != len(header):
            start = 0 if options.range else header.start
            # More rows than were found are taken from the titles above, before any are taken from the data.
            if options.header and len(header):
                start = max(0, min(start, header.stop - options.header))
            header = range(start, start + options.header)
        return cls(block, header, *sample_rows(block, header, options))

    @cached_property
    def names(self) -> ColumnNames:
        return read_names(self.block, self.header)

    @cached_property
    def rows(self) -> np.ndarray:
        return self.block.rows[self.is_sample]

    @cached_property
    def used_columns(self) -> np.ndarray:
        """The places of the block's columns that have a name or data: a title may reach further."""
        types = self.block.types[as_slice(np.flatnonzero(self.is_sample))]
        named = np.array([bool(name) for name in self.names.names])
        places = np.flatnonzero(types.any(axis=0) | named)
        # On a sheet, a few cells just right of the last name are remarks or scratch work.
        may_have_remarks = self.block.grid.fields is None and named.any()
        while (
            may_have_remarks
            and not named[places[-1]]
            and np.count_nonzero(types[:, places[-1]]) <= _SPARSE_COLUMN_SHARE * len(types)
        ):
            places = places[:-1]
        return places

    @property
    def span(self) -> str:
        """From the header to the last sample."""
        rows = np.array([self.block.rows[self.header.start], self.rows[-1]])
        return self.block.grid.span(rows, self.block.columns[self.used_columns])

    @property
    def title(self) -> str:
        """The text that stands just above the table, alone or to its left, or else its first names."""
        top = self.block.rows[self.header.start]
        above = (self.block.grid.texts(row, self.block.columns) for row in range(top - 1, max(top - 4, -1), -1))
        nearest = next(filter(any, above), [""])
        texts = list(filter(None, nearest))
        is_title = len(texts) == 1 or (nearest[0] and self.used_columns[0] > 0)
        return (texts[0] if is_title else ", ".join(list(filter(None, self.names.names))[:3]))[:60]

    def uses(self) -> tuple[np.ndarray, np.ndarray]:
        """A factor for each row and column of the file. Their product is 2 in the header, 1 in a sample, else 0."""
        grid = self.block.grid
        rows, columns = (np.zeros(size, np.uint8) for size in grid.types.shape)
        rows[self.rows] = 1
        rows[self.names.name_rows + self.names.unit_rows] = 2
        columns[self.block.columns[self.used_columns]] = 1
        return (columns, rows) if grid.transposed else (rows, columns)

    def matches(self, expected: Expected) -> int:
        return count_expected(self.names.names, expected)
