"""What a network is trained on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

# Inputs with more values than this are read where they lie, to save memory.
_MOST_COPIED = 1_000_000


@dataclass(frozen=True, eq=False)
class Rows:
    """Scaled (rows, columns) arrays. A NaN target is unknown; classes are one-hot; `weights` is per row."""

    inputs: np.ndarray
    targets: np.ndarray
    weights: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.inputs)

    def select(self, index: np.ndarray) -> Rows:
        return Rows(self.inputs[index], self.targets[index], None if self.weights is None else self.weights[index])

    def importance(self) -> np.ndarray:
        """How much each target value counts: its row's weight, or 0 where it is unknown."""
        known = ~np.isnan(self.targets)
        return known if self.weights is None else known * self.weights[:, None]

    @cached_property
    def total(self) -> float:
        """The number of target values, counted by importance."""
        return float(self.importance().sum())


@dataclass(frozen=True, eq=False)
class Job:
    """One network to train. Its random numbers derive from (seed, *stream); `start` gives its starting weights.

    `signs` has the `Sign` that is required of each (input, output).
    """

    training: Rows
    validation: Rows | None = None
    stream: tuple[int, ...] = (0, 0)
    start: np.ndarray | None = None
    signs: np.ndarray | None = None

    @property
    def validated(self) -> bool:
        return self.validation is not None and not np.isnan(self.validation.targets).all()


class StackedRows:
    """The rows of a stack's networks in one table, so that one `take` fetches a batch for them all.

    `inputs` is (rows, fan_in + 1), and `targets` and `importance` are (outputs, rows). An extra last row, of importance
    0, pads the shorter networks' rows. Inputs that are too large to copy lack it, and the column of ones.
    Network n owns `lengths[n]` rows from `starts[n]` on, which hold `totals[n]` target values, counted by importance.
    """

    def __init__(self, rows: Sequence[Rows], dtype: type) -> None:
        distinct = list(dict.fromkeys(rows))
        *starts, self._padding_row = accumulate(map(len, distinct), initial=0)
        self.starts = np.array([starts[distinct.index(part)] for part in rows])
        self.lengths = np.array([len(part) for part in rows])
        self.longest = int(self.lengths.max())
        self.totals = np.array([part.total for part in rows])
        ragged = self.lengths.min() < self.longest
        self.weighted = ragged or any(part.weights is not None or np.isnan(part.targets).any() for part in distinct)
        size, inputs = self._padding_row + 1, rows[0].inputs
        usable = len(distinct) == 1 and inputs.dtype == dtype and inputs.flags.c_contiguous
        borrowed = usable and inputs.size > _MOST_COPIED
        self.inputs: np.ndarray = inputs if borrowed else np.ones((size, inputs.shape[1] + 1), dtype)
        self.targets: np.ndarray = np.zeros((rows[0].targets.shape[1], size), dtype)
        self.importance: np.ndarray = np.zeros(self.targets.shape, dtype)
        for part, start in zip(distinct, starts, strict=True):
            span = slice(start, start + len(part))
            if not borrowed:
                self.inputs[span, :-1] = part.inputs
            self.targets[:, span] = part.targets.T
            if self.weighted:
                self.importance[:, span] = part.importance().T
        self.targets[np.isnan(self.targets)] = 0

    def span(self, start: int, stop: int) -> np.ndarray:
        """(networks, rows) indices of each network's own rows `start` to `stop`, padded with the last row."""
        positions = np.arange(start, stop)
        return np.where(positions < self.lengths[:, None], self.starts[:, None] + positions, self._padding_row)
