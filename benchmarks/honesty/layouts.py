"""What the simulated tables share: inputs, a disturbance and other columns, for old rows and for new ones."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from bpdesk.data.table import Column, Table

NEW_CASES = 400


@dataclass(frozen=True)
class Layout:
    """The first `rows` rows are the user's table, and the rest are the new ones that it should predict.

    The `disturbance` has about unit variance and nothing to do with the inputs `x`. `arrange` gives the order of the
    user's rows from their target, and `answer` turns the target into what is written down.
    """

    x: np.ndarray
    disturbance: np.ndarray
    rows: int
    columns: dict[str, np.ndarray] = field(default_factory=dict)
    arrange: Callable[[np.ndarray], np.ndarray] | None = None
    answer: Callable[[np.ndarray], np.ndarray] | None = None

    def tables(self, signal: bool) -> tuple[Table, Table]:
        """With a `signal` the true R² is about 0.8, and without one the target is the disturbance alone."""
        y = relation(self.x, self.rows) + 0.5 * self.disturbance if signal else self.disturbance
        values = {**self.columns, **{name: x.round(3) for name, x in zip("abcdefgh", 10 + 2 * self.x.T, strict=False)}}
        values["y"] = self.answer(y) if self.answer else (50 + 5 * y).round(2)
        table = Table(tuple(_column(name, own) for name, own in values.items()))
        old = self.arrange(values["y"][: self.rows]) if self.arrange else np.arange(self.rows)
        return table.take(old), table.take(np.arange(self.rows, table.rows))


def relation(x: np.ndarray, rows: int) -> np.ndarray:
    """A slope, a bend and an interaction, with unit variance on the user's rows."""
    first, second, last = x[:, 0], x[:, 1 % x.shape[1]], x[:, -1]
    y = first + 0.8 * np.tanh(1.5 * second) + 0.25 * np.tanh(first) * last
    return (y - y[:rows].mean()) / y[:rows].std()


def size(random: np.random.Generator, fewest: int, most: int) -> int:
    """Small sizes are as common as large ones, on a log scale."""
    return round(np.exp(random.uniform(np.log(fewest), np.log(most))))


def walks(random: np.random.Generator, rows: int, columns: int, memory: float = 1.0) -> np.ndarray:
    """Series in which each value is `memory` times the last plus noise, standardised."""
    values = random.normal(size=(rows, columns))
    for row in range(1, rows):
        values[row] += memory * values[row - 1]
    return (values - values.mean(axis=0)) / values.std(axis=0)


def with_later(rows: int) -> int:
    """The rows of a record, and the next fifth as many."""
    return rows + max(rows // 5, 10)


def members(random: np.random.Generator, groups: int, fewest: int, most: int) -> tuple[np.ndarray, int]:
    """Each row's group, for so many groups and then for new ones; and how many rows the former have."""
    group = np.repeat(np.arange(groups + NEW_CASES), random.integers(fewest, most + 1, groups + NEW_CASES))
    return group, int(np.count_nonzero(group < groups))


def shuffled(random: np.random.Generator) -> Callable[[np.ndarray], np.ndarray]:
    return lambda y: random.permutation(len(y))


def _column(name: str, values: np.ndarray) -> Column:
    if values.dtype.kind == "M":
        return Column(name, "date", values.astype("datetime64[s]").astype(float))
    return Column.of_texts(name, values.tolist()) if values.dtype.kind == "U" else Column(name, "number", 1.0 * values)
