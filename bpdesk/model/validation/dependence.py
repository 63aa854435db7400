"""Noticing that a few mixes recur under different conditions."""

import math
from dataclasses import dataclass

import numpy as np

_FEWEST_INPUTS = 3  # Two for a mix, and one for a condition.
_MOST_INPUTS = 40
_MOST_CONDITIONS = 4
_MOST_ROWS_EXAMINED = 20_000
_FEWEST_MIXES = 5
_FEWEST_CASES_PER_MIX = 3
# A condition has two settings or more for nearly every mix, so leaving it out about halves the distinct rows.
_LEAST_REPETITION = 1.8


@dataclass(frozen=True, eq=False)
class Mixes:
    """`known` lists the combinations of the raw `columns` that the training rows had."""

    columns: tuple[int, ...]
    known: np.ndarray

    def index(self, raw: np.ndarray) -> np.ndarray:
        """Each row's place in `known`, or -1 for a new mix."""
        known, asked = _keys(self.known), _keys(raw[:, self.columns])
        order = np.argsort(known)
        nearest = order[np.minimum(np.searchsorted(known, asked, sorter=order), len(known) - 1)]
        return np.where(known[nearest] == asked, nearest, -1)


def find_mixes(raw: np.ndarray) -> Mixes | None:
    """A mix is a set of columns that move together through few combinations, while the others are crossed with it.

    A factorial design has none: there every column is crossed with every other.
    """
    if not _FEWEST_INPUTS <= raw.shape[1] <= _MOST_INPUTS:
        return None
    sample = raw[:: -(-len(raw) // _MOST_ROWS_EXAMINED)]
    levels = [len(np.unique(column)) for column in sample.T]
    columns = [column for column, count in enumerate(levels) if count > 1]
    if sum(levels[column] * _FEWEST_CASES_PER_MIX <= len(sample) for column in columns) < 2:
        return None
    # With a random factor for each column, the sum of some columns' codes is a hash of their combination.
    codes = np.array([np.unique(column, return_inverse=True)[1] for column in sample.T], dtype=np.uint64)
    codes *= np.random.default_rng(0).integers(1 << 62, size=(len(codes), 1), dtype=np.uint64)
    cases = before = len(np.unique(codes.sum(axis=0)))
    found = None
    for _ in range(min(_MOST_CONDITIONS, len(columns) // 2)):
        together = codes[columns].sum(axis=0)
        counts = {column: len(np.unique(together - codes[column])) for column in columns}
        repeating = [column for column in columns if before >= _LEAST_REPETITION * counts[column]]
        # The most fully crossed column goes first. Two conditions that move together show only once one has gone.
        most_varied = max(columns, key=lambda column: levels[column])
        condition = min(repeating, key=lambda column: counts[column] * levels[column], default=most_varied)
        columns.remove(condition)
        count = counts[condition]
        few = _FEWEST_MIXES <= count <= cases / _FEWEST_CASES_PER_MIX
        if repeating and few and 2 * count <= math.prod(levels[column] for column in columns):
            found = tuple(columns)
        before = count
    if found is None:
        return None
    _, first = np.unique(_keys(raw[:, found]), return_index=True)
    return Mixes(found, raw[np.sort(first)][:, found])


def _keys(values: np.ndarray) -> np.ndarray:
    """Each row as one comparable item."""
    plain = np.ascontiguousarray(np.nan_to_num(values, nan=np.inf) + 0.0)
    return plain.view(f"V{plain.itemsize * plain.shape[1]}")[:, 0]
