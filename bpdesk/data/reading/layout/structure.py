"""A block with its header and samples found."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.reading.layout.blocks import Block, as_slice
from bpdesk.data.reading.layout.body import sample_rows
from bpdesk.data.reading.layout.header import find_header
from bpdesk.data.reading.layout.naming import Header, Names, read_names
from bpdesk.data.reading.options import Expected, ReadOptions
from bpdesk.data.table import fold_name


@dataclass(frozen=True, eq=False)
class Layout:
    """`is_sample` marks the block's rows that hold data; `notes` are on those that do not."""

    block: Block
    header: Header
    is_sample: np.ndarray
    notes: list[Message]

    @classmethod
    def of(cls, block: Block, options: ReadOptions, expected: Expected) -> Layout:
        header = find_header(block, expected)
        if options.header is not None and options.header != header.stop - header.start:
            start = 0 if options.range else header.start
            # More rows than were found are taken from the titles above, before any are taken from the data.
            start = (
                max(0, min(start, header.stop - options.header))
                if options.header and header.stop > header.start
                else start
            )
            header = Header(start, start + options.header)
        return cls(block, header, *sample_rows(block, header))

    @cached_property
    def names(self) -> Names:
        return read_names(self.block, self.header)

    @cached_property
    def rows(self) -> np.ndarray:
        return self.block.rows[self.is_sample]

    @cached_property
    def places(self) -> np.ndarray:
        """The block's columns that have a name or data: a title may reach further."""
        sorts = self.block.sorts[as_slice(np.flatnonzero(self.is_sample))]
        named = np.array([bool(name) for name in self.names.names])
        places = np.flatnonzero(sorts.any(axis=0) | named)
        # On a sheet, a few cells just right of the last name are remarks or scratch work.
        while (
            self.block.grid.fields is None
            and named.any()
            and not named[places[-1]]
            and np.count_nonzero(sorts[:, places[-1]]) <= len(sorts) / 5
        ):
            places = places[:-1]
        return places

    @property
    def span(self) -> str:
        """From the header to the last sample."""
        rows = np.array([self.block.rows[self.header.start], self.rows[-1]])
        return self.block.grid.span(rows, self.block.columns[self.places])

    @property
    def title(self) -> str:
        """The text that stands alone just above the table, or else its first names."""
        top = self.block.rows[self.header.start]
        above = (self.block.grid.texts(row, self.block.columns) for row in range(top - 1, max(top - 4, -1), -1))
        nearest = next((texts for each in above if (texts := list(filter(None, each)))), [])
        return (nearest[0] if len(nearest) == 1 else ", ".join(filter(None, self.names.names[:3])))[:60]

    def uses(self) -> tuple[np.ndarray, np.ndarray]:
        """A factor for each row and column of the file. Their product is 2 in the header, 1 in a sample, else 0."""
        grid = self.block.grid
        rows, columns = (np.zeros(size, np.uint8) for size in grid.sorts.shape)
        rows[self.rows], rows[self.names.name_rows + self.names.unit_rows] = 1, 2
        columns[self.block.columns[self.places]] = 1
        return (columns, rows) if grid.turned else (rows, columns)

    def matches(self, expected: Expected) -> int:
        return len(set(map(fold_name, expected)) & set(map(fold_name, self.names.names)))
