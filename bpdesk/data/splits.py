"""Which rows train, which decide when to stop, and which are kept for the test."""

import re
from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table, fold

# With fewer distinct cases than this, holding one out would hide a whole level of a factor.
_FEWEST_CASES_KEPT_TOGETHER = 8
_ROWS_AT_A_TIME = 8192  # So that they stay in the processor's cache from column to column.
_YEAR_NAME = re.compile(r"year|年|^yr$|jahr|année|año|tahun")
_EARLIEST_YEAR, _LATEST_YEAR = 1000, 2200
_LEAST_SHARE_DATED = 0.9
_FEWEST_TIME_STEPS = 4

_USUAL_SUBSAMPLE = 1500


class Split(IntEnum):
    UNUSED = -1
    TRAINING = 0
    VALIDATION = 1
    TEST = 2


def same_rows(columns: Iterable[Column], rows: np.ndarray) -> np.ndarray:
    """A number per row, equal where the rows agree in every column, counted in order of first appearance."""
    cells = [column.values for column in columns]
    digest = np.zeros(len(rows), dtype=np.uint64)
    for start in range(0, len(rows), _ROWS_AT_A_TIME):
        block = slice(start, start + _ROWS_AT_A_TIME)
        for values in cells:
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


def row_units(table: Table, roles: Roles, rows: np.ndarray) -> np.ndarray:
    """A number per row, shared by rows that must stay on one side of a split: a group, or replicates of one case."""
    if groups := roles.named("group"):
        return same_rows((table[name] for name in groups), rows)
    cases = same_rows((table[name] for name in roles.inputs), rows)
    return cases if cases.max() + 1 >= _FEWEST_CASES_KEPT_TOGETHER else np.arange(len(rows))


def time_column(table: Table, roles: Roles) -> Column | None:
    """The date or year column that orders the rows, oldest or newest first, if there is one."""
    for column in table.columns:
        is_year = column.kind == "number" and _YEAR_NAME.search(fold(column.name))
        if roles.columns.get(column.name) == "target" or not (column.kind == "date" or is_year):
            continue
        values = column.known
        if len(values) < _LEAST_SHARE_DATED * table.rows:
            continue
        if is_year and not _EARLIEST_YEAR <= values.min() <= values.max() <= _LATEST_YEAR:
            continue
        steps = np.diff(values)
        if np.count_nonzero(steps) >= _FEWEST_TIME_STEPS and (steps.min() >= 0 or steps.max() <= 0):
            return column
    return None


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


def split_in_order(times: np.ndarray, shares: dict[Split, float]) -> np.ndarray:
    """Hold out the latest rows for the test and those before them for validation. Rows of one time stay together."""
    _, units, sizes = np.unique(np.nan_to_num(times, nan=-np.inf), return_inverse=True, return_counts=True)
    return _cut(np.arange(len(sizes) - 1, 0, -1), sizes, shares)[units]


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
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), most, replace=False))]
