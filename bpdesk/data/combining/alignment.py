"""Finding the same rows in two versions of a table. A version is a list of `cell_keys`, one array for each column."""

from collections.abc import Iterator, Sequence

import numpy as np

from bpdesk.data.splits import same_rows
from bpdesk.data.table import Column

Version = Sequence[np.ndarray]
_ROUNDING = 1e-13  # What a change of unit, there and back, may cost.
_COLUMNS_TRIED = 24  # as the one that changed, or as the one that names the row


def cell_keys(column: Column) -> np.ndarray:
    """A number for each cell that does not depend on which other levels the column has. NaN is an empty cell."""
    if column.kind == "category":
        return np.array([*(float(hash(level)) for level in column.levels), np.nan])[column.codes]
    if not column.unread:
        return column.values
    keys = column.values.copy()
    keys[list(column.unread)] = [float(hash(text)) for text in column.unread.values()]
    return keys


def same_cells(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.isclose(first, second, rtol=_ROUNDING, atol=0, equal_nan=True)


def row_cases(first: Version, second: Version) -> tuple[np.ndarray, np.ndarray]:
    """For each version a number per row, equal where rows agree in every column."""
    stacked = [Column("", "number", np.append(one, other)) for one, other in zip(first, second, strict=True)]
    cases = same_rows(stacked, np.arange(len(stacked[0].values)))
    return cases[: len(first[0])], cases[len(first[0]) :]


def equal_rows(old: Version, new: Version) -> np.ndarray:
    """Where each old row is among the new, or -1. Of several equal rows the first goes with the first, and so on."""
    count = len(old[0])
    if all(np.array_equal(one, other[:count], equal_nan=True) for one, other in zip(old, new, strict=True)):
        return np.arange(count)  # As after rows or columns were added, which needs no sorting.
    places = np.full(count, -1)
    if len(old[0]) and len(new[0]):
        total = len(old[0]) + len(new[0])
        before, after = (cases * total + _occurrences(cases) for cases in row_cases(old, new))
        _, old_rows, new_rows = np.intersect1d(before, after, assume_unique=True, return_indices=True)
        places[old_rows] = new_rows
    return places


def similar_rows(old: Version, new: Version) -> np.ndarray:
    """As `equal_rows`, but a row is still found if no more than half of its cells have changed."""
    places = equal_rows(old, new)
    free = np.ones(len(new[0]), bool)
    free[places[places >= 0]] = False

    def accept(old_rows: np.ndarray, new_rows: np.ndarray) -> None:
        agreeing = sum(same_cells(one[old_rows], other[new_rows]) * 1 for one, other in zip(old, new, strict=True))
        alike = (2 * agreeing >= len(old)) & free[new_rows]
        places[old_rows[alike]] = new_rows[alike]
        free[new_rows[alike]] = False

    for columns in _telling_columns(len(old)):
        old_rows, new_rows = np.flatnonzero(places < 0), np.flatnonzero(free)
        if not len(old_rows) or not len(new_rows):
            return places
        before, after = row_cases([old[at][old_rows] for at in columns], [new[at][new_rows] for at in columns])
        old_singles, new_singles = _singles(before), _singles(after)
        _, ours, theirs = np.intersect1d(before[old_singles], after[new_singles], True, return_indices=True)
        accept(old_rows[old_singles[ours]], new_rows[new_singles[theirs]])
    accept(*_between_neighbours(places, len(free)))
    return places


def _telling_columns(count: int) -> Iterator[list[int]]:
    """Sets of columns that may still identify a changed row: all but one, and then each alone."""
    # Counters stand at the start of a table, and results at its end.
    tried = [at for at in range(count) if min(at, count - 1 - at) < _COLUMNS_TRIED // 2]
    if count > 2:
        yield from ([other for other in range(count) if other != at] for at in tried)
    yield from ([at] for at in tried)


def _between_neighbours(places: np.ndarray, new_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of old and new rows in the gaps that have one length in both versions."""
    padded = np.concatenate([[-1], places, [new_rows]])  # With a row before the first and one after the last.
    anchors = np.append(0, np.flatnonzero(padded >= 0))
    even = np.diff(anchors) == np.diff(padded[anchors])
    lost = np.flatnonzero(places < 0) + 1
    gaps = np.searchsorted(anchors, lost) - 1
    lost, starts = lost[even[gaps]], anchors[gaps[even[gaps]]]
    found, first = np.unique(padded[starts] + lost - starts, return_index=True)
    return lost[first] - 1, found


def _singles(cases: np.ndarray) -> np.ndarray:
    """The places of the values that occur once."""
    return np.flatnonzero(np.bincount(cases)[cases] == 1)


def _occurrences(cases: np.ndarray) -> np.ndarray:
    """How often each value has come before."""
    order = np.argsort(cases, kind="stable")
    counts = np.empty_like(cases)
    counts[order] = np.arange(len(cases)) - np.searchsorted(cases[order], cases[order])
    return counts
