"""Where the training data lies, to tell when a prediction has left it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Support:
    low: np.ndarray
    high: np.ndarray

    def outside(self, raw: np.ndarray) -> np.ndarray:
        return np.any((raw < self.low) | (raw > self.high), axis=1)


def fit_support(raw: np.ndarray) -> Support:
    return Support(np.nanmin(raw, axis=0), np.nanmax(raw, axis=0))
