"""What was done to a project's table in bpdesk since its files were read."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bpdesk.data.combining.alignment import cell_keys, same_cells, similar_rows
from bpdesk.data.conversions import conversions
from bpdesk.data.edits import ADDED_HERE, row_origins, with_kind
from bpdesk.data.table import Column, Table
from bpdesk.project.project import Project


@dataclass(frozen=True, eq=False)
class Changes:
    """Compares `table`, the project's without its formulas, with the `baseline` that the files gave.

    If that `is_guessed`, because none was kept, it is the table's own rows apart from those that were added.
    """

    table: Table
    baseline: Table
    is_guessed: bool

    @classmethod
    def of(cls, project: Project) -> "Changes":
        table = replace(project.table, columns=tuple(each for each in project.table.columns if not each.formula))
        if project.source and project.source.baseline:
            return cls(table, project.source.baseline, False)
        read = np.flatnonzero(row_origins(table) != ADDED_HERE)
        return cls(table, table if len(read) == table.rows else table.take(read), True)

    @cached_property
    def as_read(self) -> dict[Column, Column]:
        """The baseline's column for each of the table's that has one. Columns are renamed, but keep their places."""
        if len(self.table.columns) >= len(self.baseline.columns):
            return dict(zip(self.table.columns, self.baseline.columns, strict=False))
        return {column: read for column in self.table.columns if (read := self.baseline.find(column.name))}

    @cached_property
    def before(self) -> dict[Column, np.ndarray]:
        """The `cell_keys` of those, in the kind that the table's column has now."""
        return {column: cell_keys(in_form_of(read, column)[0]) for column, read in self.as_read.items()}

    @cached_property
    def origins(self) -> np.ndarray:
        """For each row its row in the baseline, or -1."""
        ours, theirs = row_origins(self.table), row_origins(self.baseline)
        if not len(theirs):
            return np.full(len(ours), -1)
        if len(np.unique(theirs)) < len(theirs):  # One line of the file gave several rows.
            found = similar_rows(
                [ours * 1.0, *map(cell_keys, self.before)],
                [theirs * 1.0, *self.before.values()],
            )
            return np.where(ours == ADDED_HERE, -1, found)
        order = np.argsort(theirs)
        nearest = order[np.searchsorted(theirs, ours, sorter=order).clip(max=len(theirs) - 1)]
        return np.where(theirs[nearest] == ours, nearest, -1)

    def earlier(self, column: Column) -> np.ndarray:
        """What each of the column's cells held when read. For an added row that is nothing."""
        return np.append(self.before.get(column, np.full(self.baseline.rows, np.nan)), np.nan)[self.origins]

    def edited(self, column: Column) -> np.ndarray:
        return ~same_cells(cell_keys(column), self.earlier(column))

    def typed(self, column: Column) -> np.ndarray:
        """Which cells hold a value that no file does."""
        return self.edited(column) & ~np.isnan(cell_keys(column))


def in_form_of(column: Column, model: Column) -> tuple[Column, bool]:
    """The column with the name and kind of `model`, and whether it took a conversion to give more of its values."""
    plain = with_kind(replace(column, name=model.name), model.kind)
    if model.kind != "number" or not plain.unread:
        return plain, False
    shared = min(len(column.values), len(model.values))
    left_unread = set(model.unread.values())

    def agreement(other: Column) -> tuple[int, int]:
        same = (other.values[:shared] == model.values[:shared]).sum()
        mended = 0 if model.unread else np.isin(other.values[list(plain.unread)], model.values).sum()
        return int(same), int(mended)

    # One cell that was corrected by hand is no conversion of the column.
    converted = (each.column for each in conversions(plain))
    possible = (each for each in converted if left_unread & set(plain.unread.values()) <= set(each.unread.values()))
    best = max(possible, key=agreement, default=plain)
    return (best, True) if agreement(best) > agreement(plain) else (plain, False)
