"""Which rows train, which decide when to stop, and which are kept for the test."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

import numpy as np

from bpdesk.data.table import Column

_ROWS_AT_A_TIME = 8192  # So that they stay in the processor's cache from column to column.
_FIRST_COLUMNS = 4
_USUAL_SUBSAMPLE = 1500


class Split(IntEnum):
    UNUSED = -1
    TRAINING = 0
    VALIDATION = 1
    TEST = 2


def by_case(parts: np.ndarray, cases: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """For each row, the part of one row of its case, drawn at random. It differs only where a case has been divided."""
    order = random.permutation(len(cases))
    chosen = np.empty(cases.max() + 1, parts.dtype)
    chosen[cases[order]] = parts[order]
    return chosen[cases]


def same_rows(columns: Iterable[Column], rows: np.ndarray) -> np.ndarray:
    """A number per row, equal where the rows agree in every column, counted in order of first appearance."""
    cells = [column.values for column in columns]
    digest = np.zeros(len(rows), dtype=np.uint64)
    # A few measured columns usually tell all the rows apart, and then the rest need no look.
    for some in (cells[:_FIRST_COLUMNS], cells[_FIRST_COLUMNS:]) if len(cells) > 2 * _FIRST_COLUMNS else (cells,):
        for start in range(0, len(rows), _ROWS_AT_A_TIME):
            block = slice(start, start + _ROWS_AT_A_TIME)
            for values in some:
                _hash_into(digest[block], values[rows[block]])
        ascending = np.sort(digest)
        is_new = np.append(True, ascending[1:] != ascending[:-1])
        if is_new.all():
            return np.arange(len(rows))
    order = digest.argsort()
    first = np.empty_like(order)
    first[order] = np.minimum.reduceat(order, np.flatnonzero(is_new))[is_new.cumsum() - 1]
    return (np.cumsum(first == np.arange(len(rows))) - 1)[first]


def _hash_into(digest: np.ndarray, values: np.ndarray) -> None:
    """Mix a number into each digest. All missing values count alike, and so do 0 and -0."""
    values = values + 0.0
    values[np.isnan(values)] = np.inf
    digest ^= values.view(np.uint64)
    digest ^= digest >> np.uint64(31)
    digest *= np.uint64(0x9E3779B97F4A7C15)
    digest ^= digest >> np.uint64(29)


def split_at_random(
    units: np.ndarray, strata: np.ndarray, shares: dict[Split, float], random: np.random.Generator
) -> np.ndarray:
    """Hold out whole units, about each share of every stratum. Every stratum keeps a unit for training."""
    sizes = np.bincount(units)
    unit_strata = np.zeros(len(sizes), dtype=int)
    unit_strata[units] = strata
    order = random.permutation(np.flatnonzero(sizes))
    # Spread each stratum evenly along one line, so that any stretch of the line has them in proportion.
    place = np.empty(len(order))
    for stratum in np.unique(unit_strata[order]):
        members = np.flatnonzero(unit_strata[order] == stratum)
        place[members] = (np.arange(len(members)) + random.random()) / len(members)
        place[members[-1]] = np.inf
    line = np.argsort(place, kind="stable")
    return _cut(order[line[np.isfinite(place[line])]], sizes, shares)[units]


def split_in_order(places: np.ndarray, shares: dict[Split, float], gap: int = 0) -> np.ndarray:
    """Hold out the latest rows for the test and those before them for validation. Rows of one place stay together.

    The `gap` places before each of those parts are not used.
    """
    _, units, sizes = np.unique(places, return_inverse=True, return_counts=True)
    split = _cut(np.arange(len(sizes) - 1, 0, -1), sizes, shares)[units]
    for part in shares:
        if (split == part).any():
            start = places[split == part].min()
            earlier = split == split[places < start][places[places < start].argmax()]
            close = earlier & (places >= start - gap)
            split[close & (close.sum() < earlier.sum() / 2)] = Split.UNUSED
    return split


def _cut(candidates: np.ndarray, sizes: np.ndarray, shares: dict[Split, float]) -> np.ndarray:
    """Give each split units from the front of `candidates` until it is nearest its share of the rows."""
    splits = np.full(len(sizes), Split.TRAINING, dtype=np.int8)
    for split, share in shares.items():
        wanted = round(share * sizes.sum())
        if wanted and len(candidates):
            count = 1 + int(np.abs(np.cumsum(sizes[candidates]) - wanted).argmin())
            splits[candidates[:count]] = split
            candidates = candidates[count:]
    return splits


def subsample(rows: np.ndarray, most: int = _USUAL_SUBSAMPLE) -> np.ndarray:
    """At most so many of the rows, or of the row numbers, in their order. The same are drawn every time."""
    if len(rows) <= most:
        return rows
    return rows[_drawn(len(rows), most)]


@lru_cache(maxsize=8)
def _drawn(count: int, most: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))
