"""What is kept of each planned or proposed run. It stays outside the table, so that no model can learn from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.table import Column, Table, fold, row_number

PLAN_ROUND = 0  # also that of the rows that a project began with
NO_ROW = -1
# Shares of an input's range: what rounding in a spreadsheet may change, and what the laboratory may.
_ROUNDED, _NEAR = 0.002, 0.1


@dataclass(frozen=True, eq=False)
class Batch:
    """Runs of one `round` that were proposed together. Runs are numbered from 1, through the batches in order.

    `predicted`, `low` and `high` have a column for each target that was predicted before the runs were made.
    `rows` says where in the project's table each run was last seen, or `NO_ROW`.
    """

    round: int
    settings: Table
    rows: np.ndarray
    predicted: Table = Table(())  # noqa: RUF009
    low: Table = Table(())  # noqa: RUF009
    high: Table = Table(())  # noqa: RUF009

    @classmethod
    def of(cls, round: int, settings: Table, rows: np.ndarray, answers: Table) -> "Batch":
        """`answers` has the columns of a prediction among its own."""
        targets = [name.removesuffix("_predicted") for name in answers.names if name.endswith("_predicted")]
        targets = [name for name in targets if {f"{name}_low", f"{name}_high"} <= set(answers.names)]
        parts = (
            Table(tuple(replace(answers[f"{name}_{part}"], name=name) for name in targets))
            for part in ("predicted", "low", "high")
        )
        return cls(round, settings, rows, *parts)


class SettingScale:
    """Puts the settings of runs from any table into numbers that compare with those of the project's `table`."""

    def __init__(self, table: Table, names: Sequence[str]) -> None:
        self._columns = [table[name] for name in names]
        self._codes: dict[str, float] = {}
        self._is_category = np.array([column.kind == "category" for column in self._columns], dtype=bool)
        self._spans = np.array([(np.ptp(c.known) if len(c.known) else 0) or 1.0 for c in self._columns])

    def of(self, table: Table) -> np.ndarray:
        """Rows x names, with NaN for what the table lacks."""
        from bpdesk.data.edits import with_kind

        values = np.full((table.rows, len(self._columns)), np.nan)
        for index, wanted in enumerate(self._columns):
            if column := table.find(wanted.name):
                values[:, index] = self._values(with_kind(column, wanted.kind))
        return values

    def gaps(self, rows: np.ndarray, one: np.ndarray) -> np.ndarray:
        """Rows x names, where a whole range or another level is 1. NaN where either is unknown."""
        gaps = np.abs(rows - one)
        return np.where(self._is_category, np.sign(gaps), gaps / self._spans)

    def same(self, rows: np.ndarray, one: np.ndarray) -> np.ndarray:
        return np.asarray(~(self.gaps(rows, one) > _ROUNDED).any(axis=-1))

    def near(self, rows: np.ndarray, one: np.ndarray) -> np.ndarray:
        return np.asarray(~(self.gaps(rows, one) > _NEAR).any(axis=-1))

    def alike(self, rows: np.ndarray, one: np.ndarray) -> np.ndarray:
        """Whether each may be that run as it really came out: all of it near, or half of it the same."""
        return self.near(rows, one) | (2 * (self.gaps(rows, one) > _ROUNDED).sum(axis=-1) <= len(one))

    def _values(self, column: Column) -> np.ndarray:
        if column.kind != "category":
            return column.values
        codes = [self._codes.setdefault(fold(level), len(self._codes)) for level in column.levels]
        return np.append(codes, np.nan)[column.codes]


def joined(batches: Sequence[Batch], field: str, name: str = "") -> np.ndarray:
    """An entry for every run: its `round`, its `rows`, or a target's `predicted`, `low` or `high`."""
    parts = [np.empty(0, dtype=int)]
    for batch in batches:
        values = getattr(batch, field)
        if isinstance(values, Table):
            values = values[name].values if name in values.names else np.nan
        parts.append(np.broadcast_to(values, len(batch.rows)))
    return np.concatenate(parts)


def place_of(row: int, runs: np.ndarray) -> Message:
    """A row by the number of its run, as on the run sheet, if it is among the `runs`' rows."""
    if len(found := np.flatnonzero(runs == row)):
        return Message("part.run_number", "run {number}", number=int(found[0]) + 1)
    return row_number(int(row))


def located(batches: Sequence[Batch], table: Table) -> np.ndarray:
    """The row of each run in the table as it is now, after any deleting, sorting or correcting; or `NO_ROW`."""
    last_seen = joined(batches, "rows")
    rows = np.full(len(last_seen), NO_ROW)
    if not len(runs := np.flatnonzero(last_seen != NO_ROW)):
        return rows
    settings = SettingScale(table, [name for name in table.names if any(name in b.settings.names for b in batches)])
    present, wanted = settings.of(table), np.vstack([settings.of(batch.settings) for batch in batches])
    free = np.ones(table.rows, dtype=bool)

    def claim(run: int | np.integer, row: int) -> None:
        rows[run], free[row] = row, False

    for run in runs[last_seen[runs] < table.rows]:
        if free[last_seen[run]] and not (settings.gaps(present[last_seen[run]], wanted[run]) > 0).any():
            claim(run, last_seen[run])
    runs = runs[np.argsort(last_seen[runs], kind="stable")]
    shift = 0  # how far the run before has moved
    for run in runs:
        if rows[run] == NO_ROW:
            equal = np.flatnonzero(free & ~np.isnan(present).all(axis=1))
            for values, value in zip(present.T, wanted[run], strict=True):
                equal = equal if np.isnan(value) else equal[values[equal] == value]
            if len(equal):
                claim(run, equal[np.abs(equal - last_seen[run] - shift).argmin()])
        shift = shift if rows[run] == NO_ROW else rows[run] - last_seen[run]
    shift = 0
    for run in runs:
        row = last_seen[run] + shift
        if rows[run] != NO_ROW:
            shift = rows[run] - last_seen[run]
        elif 0 <= row < table.rows and free[row] and settings.alike(present[row], wanted[run]):
            claim(run, row)
    return rows
