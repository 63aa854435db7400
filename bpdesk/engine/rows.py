"""What a network is trained on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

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
    """One network to train. Its random numbers derive from (seed, *stream); `start` gives its starting weights."""

    training: Rows
    validation: Rows | None = None
    stream: tuple[int, ...] = (0, 0)
    start: np.ndarray | None = None

    @property
    def validated(self) -> bool:
        return self.validation is not None and not np.isnan(self.validation.targets).all()


class Packed(NamedTuple):
    """Rows laid out for a pass: `inputs` is (rows, fan_in + 1), and the others are (outputs, rows).

    An extra last row, of importance 0, pads the shorter networks' rows.
    Inputs that were too large to copy lack it, and the column of ones.
    """

    inputs: np.ndarray
    targets: np.ndarray
    importance: np.ndarray


class StackedRows:
    """The rows of a stack's networks in one table, so that one `take` fetches a batch for them all.

    Network n owns `lengths[n]` rows from `starts[n]` on, which hold `totals[n]` target values, counted by importance.
    """

    def __init__(self, rows: Sequence[Rows], dtype: type) -> None:
        self.dtype = dtype
        self._distinct = list(dict.fromkeys(rows))
        self._edges = np.cumsum([0, *map(len, self._distinct)])
        which = [self._distinct.index(part) for part in rows]
        self.starts = self._edges[which]
        self.lengths = np.diff(self._edges)[which]
        self.longest = int(self.lengths.max())
        self.totals = np.array([part.total for part in rows])
        self.weighted = any(part.weights is not None or np.isnan(part.targets).any() for part in self._distinct)
        self.ragged = bool(self.lengths.min() < self.longest)

    @cached_property
    def packed(self) -> Packed:
        size = self._edges[-1] + 1
        first = self._distinct[0]
        borrowed = (
            len(self._distinct) == 1
            and first.inputs.size > _MOST_COPIED
            and first.inputs.dtype == self.dtype
            and first.inputs.flags.c_contiguous
        )
        inputs: np.ndarray = first.inputs if borrowed else np.ones((size, first.inputs.shape[1] + 1), self.dtype)
        targets, importance = np.zeros((2, first.targets.shape[1], size), self.dtype)
        for part, start in zip(self._distinct, self._edges, strict=False):
            span = slice(start, start + len(part))
            if not borrowed:
                inputs[span, :-1] = part.inputs
            targets[:, span] = part.targets.T
            if self.weighted or self.ragged:
                importance[:, span] = part.importance().T
        targets[np.isnan(targets)] = 0
        return Packed(inputs, targets, importance)

    def span(self, start: int, stop: int) -> np.ndarray:
        """(networks, rows) indices of each network's own rows `start` to `stop`, padded with the last row."""
        positions = np.arange(start, stop)
        index = self.starts[:, None] + positions
        return np.where(positions < self.lengths[:, None], index, self._edges[-1]) if self.ragged else index
