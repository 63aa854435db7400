"""The 90% interval around a prediction."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

COVERAGE = 0.9


@dataclass(frozen=True, eq=False)
class Intervals:
    half_widths: np.ndarray

    def around(self, outputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return outputs - self.half_widths, outputs + self.half_widths


def fit_intervals(errors: np.ndarray) -> Intervals | None:
    """From held-out errors, rows x targets. There is no interval unless every target has some."""
    if np.isnan(errors).all(axis=0).any():
        return None
    return Intervals(np.nanquantile(np.abs(errors), COVERAGE, axis=0, method="higher"))
