"""A long table that is laid out in panels side by side under the same headings, as on a printed page."""

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.table import Column, Table, distinct_names

_MOST_PANELS = 6
_LEAST_SHARE_DIFFERING = 0.5


@dataclass(frozen=True, eq=False)
class Panels:
    """`parts` has, for each heading, its column in each panel."""

    table: Table
    parts: list[tuple[Column, ...]]

    @property
    def is_proposed(self) -> bool:
        """Panels that begin with the same times or numbers are more likely the channels of one record."""
        first, second = self.parts[0][:2]
        rows = np.flatnonzero(~np.isnan(second.values))[:200].tolist()
        return sum(first.text(row) != second.text(row) for row in rows) > _LEAST_SHARE_DIFFERING * len(rows)

    def unfolded(self) -> Table:
        columns = list(map(_stacked, self.parts))
        rows = np.flatnonzero(np.any([~np.isnan(column.values) for column in columns], axis=0))
        note = Message(
            "unfolded.panels",
            "The same headings stand {count} times side by side, so those parts were stacked into {rows} rows.",
            count=len(self.parts[0]),
            rows=len(rows),
        )
        notes = [each for each in self.table.notes if each.code != "renamed"]
        return Table(tuple(column.take(rows) for column in columns), (*notes, note))


def find_panels(table: Table) -> Panels | None:
    for count in range(2, _MOST_PANELS + 1):
        width = len(table.columns) // count
        if width > 1 and distinct_names(table.names[:width] * count) == list(table.names):
            parts = [table.columns[place::width] for place in range(width)]
            if all(len({(each.kind, each.unit) for each in part if len(each.known)}) < 2 for part in parts):
                return Panels(table, parts)
    return None


def _stacked(part: tuple[Column, ...]) -> Column:
    first, rows = part[0], len(part[0].values)
    if any(column.levels for column in part):
        return Column.of_texts(first.name, (column.text(row) for column in part for row in range(rows)))
    unread = {place * rows + row: text for place, column in enumerate(part) for row, text in column.unread.items()}
    return replace(first, values=np.concatenate([each.values for each in part]), unread=unread, source_column=None)
