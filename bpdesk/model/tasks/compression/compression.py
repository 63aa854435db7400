"""A trained compression: its two halves, and how well it does beside principal components."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Details


@dataclass(frozen=True, eq=False)
class Compression(Details):
    """What a compression adds to its run. `encoder` turns the columns into codes, and `decoder` turns those back.

    An error counts in each column's `unit`, which is 1 throughout where the columns share one. `codes`, and the mean
    squared `errors` by method, have a row for each of the table's. `pca_curve` is PCA's error by code size, from 0,
    on the rows that `scored` lists.
    """

    encoder: Model
    decoder: Model
    units: np.ndarray
    shared: bool
    codes: np.ndarray
    errors: dict[str, np.ndarray]
    pca_curve: np.ndarray
    scored: np.ndarray

    @property
    def size(self) -> int:
        return self.codes.shape[1]

    def error(self, method: str, rows: np.ndarray | None = None) -> float:
        """By default on the scored rows. The methods are network, pca and mean."""
        return float(np.nanmean(self.errors[method][self.scored if rows is None else rows]))


def row_errors(raw: np.ndarray, rebuilt: np.ndarray, units: np.ndarray) -> np.ndarray:
    """Each row's mean squared error over its known cells."""
    known = (~np.isnan(raw)).sum(axis=1)
    return np.nansum(((rebuilt - raw) / units) ** 2, axis=1) / np.where(known, known, np.nan)
