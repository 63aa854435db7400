"""The curves of a training run."""

from dataclasses import dataclass, field

import numpy as np

_MOST_POINTS = 8192
# A longer log keeps only the extremes of so many spans of epochs.
_SUBSAMPLE_SPANS = 1024


@dataclass(frozen=True, eq=False)
class History:
    """One network's errors by epoch, in `measure`. Long runs are subsampled, keeping their lows and highs.

    `validation` is empty without validation rows, and `goal` is 0 unless there is one on this scale. `state` holds the
    gradient's norm and the algorithm's own numbers. The fitness curves are per generation of a search for the start.
    """

    epochs: np.ndarray
    training: np.ndarray
    validation: np.ndarray
    measure: str
    goal: float
    best_epoch: int
    state: dict[str, np.ndarray] = field(default_factory=dict)
    fitness_best: np.ndarray = field(default_factory=lambda: np.empty(0))
    fitness_mean: np.ndarray = field(default_factory=lambda: np.empty(0))


class Log:
    """Readings by epoch in bounded memory. The first two readings are the training and the validation loss."""

    def __init__(self, readings: int) -> None:
        self._epochs = np.empty(0, np.int64)
        self._readings = np.empty((0, readings))
        self._recent: list[np.ndarray] = []
        self._next_epoch = 0
        self._size = 0

    def add(self, readings: np.ndarray) -> None:
        """Append the (epochs, readings) of the next epochs."""
        self._recent.append(readings)
        self._size += len(readings)
        if self._size > _MOST_POINTS:
            self._subsample()

    def read(self) -> tuple[np.ndarray, np.ndarray]:
        """The epochs and their readings, in arrays that the log will not write to again."""
        if added := self._size - len(self._epochs):
            self._epochs = np.concatenate([self._epochs, self._next_epoch + np.arange(added)])
            self._readings = np.concatenate([self._readings, *self._recent])
            self._next_epoch += added
            self._recent = []
        return self._epochs, self._readings

    def _subsample(self) -> None:
        epochs, readings = self.read()
        starts = np.flatnonzero(np.diff(epochs * _SUBSAMPLE_SPANS // self._next_epoch, prepend=-1))
        lengths = np.diff(starts, append=len(epochs))
        keep = np.zeros(len(epochs), bool)
        keep[[0, -1]] = True
        for curve in (readings[:, 0], -readings[:, 0], readings[:, 1]):
            lows = np.flatnonzero(curve == np.repeat(np.minimum.reduceat(curve, starts), lengths))
            keep[lows[np.searchsorted(lows, starts)]] = True
        self._epochs, self._readings = epochs[keep], readings[keep]
        self._size = len(self._epochs)
