"""Whether rows follow each other, in time or in the file, so that a row is much like its neighbours."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table, fold
from bpdesk.model.validation.dependence.probe import FOLDS, MOST_ROWS, Probe, as_matrix, standardised

_YEAR_NAME = re.compile(r"year|年|^yr$|jahr|année|año|tahun")
_EARLIEST_YEAR, _LATEST_YEAR = 1000, 2200
_LEAST_SHARE_KNOWN = 0.9
_FEWEST_TIMES = 5
_MOST_CLOCKS = 3
_FEWEST_ROWS = 10
_MOST_INTERLEAVED = 24  # So many series may take turns in the rows, as stations do in a log sorted by time.
_ROWS_TO_SEE_WANDERING = 16
_FEWEST_LEVELS = 6
_ALL_BETWEEN = 0.995
_LEAST_LEFT = 0.05  # Of an input's deviation. With less, the order explains it all.
_ONE_WAY = 0.8  # A sweep takes this share of its steps in one direction.
# Correlations between neighbours. An input wanders from the first on, and the second is proof enough by itself.
_WANDERING, _DRIFTING = 0.5, 0.85
_ERRING_ALIKE, _ERRING_ALIKE_IN_TIME = 0.5, 0.15
_FADED = 0.25  # A relation has faded at this share of its strength between neighbours.
_LONG_REACH = 0.04  # As a share of the rows.
_LONGEST_GAP = 0.04
_MOST_RUNS_PER_UNIT = 3
_SORTED = 0.97  # The share of the steps that go one way, in a table that was sorted and then added to.


@dataclass(frozen=True, eq=False)
class Sequence:
    """`times` puts the table's rows in order; it is nameless if it only counts them.

    Rows up to `gap` places apart are related. With `drift` the table has a direction, and new rows come after it.
    `stride` is the number of series that take turns in the rows.
    """

    times: Column
    gap: int = 0
    drift: bool = True
    stride: int = 1


class _Relation(NamedTuple):
    """How many rows apart neighbours are related, the stride, and whether the rows are plainly a record in time."""

    reach: int
    stride: int
    in_time: bool


def file_order(table: Table) -> Column:
    return Column("", "number", np.arange(1.0, table.rows + 1))


def clocks(table: Table, roles: Roles) -> list[Column]:
    """The columns of dates or years, those with the most distinct times first."""
    counts = {}
    for column in table.columns:
        is_year = column.kind == "number" and _YEAR_NAME.search(fold(column.name))
        if roles.columns.get(column.name) == "target" or not (column.kind == "date" or is_year):
            continue
        times = np.unique(column.known)
        if len(times) < _FEWEST_TIMES or len(column.known) < _LEAST_SHARE_KNOWN * table.rows:
            continue
        if not is_year or _EARLIEST_YEAR <= times[0] <= times[-1] <= _LATEST_YEAR:
            counts[column] = len(times)
    return sorted(counts, key=lambda column: (-counts[column], column.name))[:_MOST_CLOCKS]


def in_order(times: Column, rows: np.ndarray) -> np.ndarray:
    """The places in `rows`, earliest first. A row with no time takes that of the row above it."""
    values = times.values[rows]
    above = np.maximum.accumulate(np.where(np.isnan(values), 0, np.arange(len(rows))))
    values = np.nan_to_num(values[above], nan=-np.inf)
    newest_first = np.sign(np.diff(values[np.isfinite(values)])).sum() < 0
    return np.lexsort((np.arange(len(rows)) * (-1 if newest_first else 1), values))


def are_scattered(units: np.ndarray) -> bool:
    """Whether these units, in order, each come up again and again, and not in one or two runs."""
    return bool(np.count_nonzero(np.diff(units)) >= _MOST_RUNS_PER_UNIT * len(np.unique(units)))


def find_sequence(table: Table, roles: Roles, rows: np.ndarray, probe: Probe, units: np.ndarray) -> Sequence | None:
    """The first order in which neighbours are related: a clock's, the file's, or that of a numeric label."""
    dated = clocks(table, roles)
    labels = [table[name] for name in roles.named("label") if table[name].kind == "number" and not table[name].missing]
    tried: list[np.ndarray] = []
    for times in (*dated, file_order(table), *labels[:_MOST_CLOCKS]):
        order = in_order(times, rows)
        if any(np.array_equal(order, earlier) or np.array_equal(order[::-1], earlier) for earlier in tried):
            continue
        tried.append(order)
        if are_scattered(units[order]):
            seen = rows[order]
            free = _varying_within(probe.numbers, rows, units)
        else:  # One row stands for each unit, so that what is measured is not the likeness within it.
            seen = rows[order[np.sort(np.unique(units[order], return_index=True)[1])]]
            free = probe.numbers
        if found := _related_in_order(seen, probe, free, times in dated):
            reach = found.reach * len(rows) // len(seen)
            gap = min(reach, int(_LONGEST_GAP * len(rows)))
            classes = probe.classes(rows)
            if classes is not None and _is_sorted(classes[order]):
                return Sequence(_along_each_class(table, rows[order], classes[order]), gap, drift=False)
            return Sequence(times, gap, found.in_time or reach >= _LONG_REACH * len(rows), found.stride)
    return None


def drifts_within(rows: np.ndarray, probe: Probe, units: np.ndarray) -> bool:
    """Whether each unit is a record in time, such as one station's log, so that its rows cannot be drawn at random."""
    order = np.argsort(units, kind="stable")[:MOST_ROWS]
    values = standardised(as_matrix(_varying_within(probe.numbers, rows, units), rows[order]))
    unit = units[order]
    for column in values.T:
        within = column - (np.bincount(unit, column) / np.bincount(unit))[unit]
        if len(np.unique(column)) >= _FEWEST_LEVELS and not _is_swept(column) and _alike(within, 1) > _WANDERING:
            return True
    return False


def autocorrelation(values: np.ndarray) -> np.ndarray:
    """lags x columns, from lag 0."""
    spectrum = np.fft.rfft(values - values.mean(axis=0), 2 * len(values), axis=0)
    sums = np.fft.irfft(np.abs(spectrum) ** 2, axis=0)[: len(values)]
    return sums / np.maximum(sums[0], 1e-300)


def _varying_within(columns: tuple[Column, ...], rows: np.ndarray, units: np.ndarray) -> tuple[Column, ...]:
    """Those that vary within the units, at least by a fair share of their variance."""
    values = standardised(as_matrix(columns, rows))
    sizes = np.bincount(units)
    between = [(np.bincount(units, column) ** 2 / sizes).sum() / len(rows) for column in values.T]
    return tuple(column for column, share in zip(columns, between, strict=True) if share < _ALL_BETWEEN)


def _along_each_class(table: Table, rows: np.ndarray, classes: np.ndarray) -> Column:
    """Where each class was recorded in one go, a stretch is the same part of every class."""
    times = np.full(table.rows, np.nan)
    for code in np.unique(classes):
        own = rows[classes == code]
        times[own] = (np.arange(len(own)) + 0.5) / len(own)
    return Column("", "number", times)


def _related_in_order(rows: np.ndarray, probe: Probe, free: tuple[Column, ...], dated: bool) -> _Relation | None:
    """A long table is seen both close up and from afar."""
    if len(rows) < _FEWEST_ROWS:
        return None
    close = _related_in_sample(rows[max(len(rows) - MOST_ROWS, 0) // 2 :][:MOST_ROWS], probe, free, dated)
    step = -(-len(rows) // MOST_ROWS)
    if step > 1 and (far := _related_in_sample(rows[::step], probe, free, dated)):
        close = close or _Relation(0, 1, False)
        return _Relation(max(far.reach * step, close.reach), close.stride, far.in_time or close.in_time)
    return close


def _related_in_sample(rows: np.ndarray, probe: Probe, free: tuple[Column, ...], dated: bool) -> _Relation | None:
    chance = 1 / np.sqrt(len(rows))
    classes = probe.classes(rows)
    answers = standardised(probe.answers[rows])
    by_class = classes is not None and _is_sorted(classes)
    keys = answers[:, [by_class or (classes is None and _is_sorted(column)) for column in probe.answers[rows].T]]
    stride, wandering = _wandering(as_matrix(free, rows), keys, dated)
    wanders = wandering > (_DRIFTING if by_class else max(_WANDERING, min(3.5 * chance, _DRIFTING)))
    # Sorting by the result makes neighbours err alike in any table, and so does a sweep wherever the probe misfits.
    if not wanders and (keys.size or (not dated and _is_design(probe.values(rows)))):
        return None
    # Inputs that wander tell the time, and a fit would use them to explain any drift away. Other inputs cannot, and a
    # fit on stretches would fail at the ends of a sweep.
    places = np.arange(len(rows)) if wanders and not by_class else np.random.default_rng(0).permutation(len(rows))
    errors = probe.errors(rows, places * FOLDS // len(rows))
    stride = stride if wanders else 1
    alike = _alike(errors, stride)
    in_time = dated or wandering > _DRIFTING
    least = max(_ERRING_ALIKE_IN_TIME, 2 * chance) if in_time else max(_ERRING_ALIKE, 3.3 * chance)
    if alike.max() < least:
        return _Relation(0, stride, True) if wanders and in_time and len(rows) >= _ROWS_TO_SEE_WANDERING else None
    by_lag = autocorrelation(errors[:, alike.argmax()])[::stride]
    return _Relation(int(np.argmax(by_lag < _FADED * by_lag[1])) * stride, stride, in_time)


def _wandering(values: np.ndarray, keys: np.ndarray, dated: bool) -> tuple[int, float]:
    """The distance at which some input is most like itself, and how alike. A design's sweeps and levels do not count.

    `keys` are the answers by which the rows are sorted.
    """
    rows = len(values)
    distinct = np.array([len(np.unique(column)) for column in values.T], dtype=int)
    swept = np.array([not dated and _is_swept(column) for column in values.T], dtype=bool)
    sorting = np.array([_is_sorted(column) for column in values.T], dtype=bool) & (distinct > 1)
    if np.count_nonzero(sorting & (distinct > rows / 2)) > 1:
        return 1, 1.0  # One input that only grows is a sweep, but several that do are a history.
    values = standardised(values)
    free = values[:, ~swept & (distinct >= _FEWEST_LEVELS)]
    if free.size and not dated and (keys.size or sorting.any()):
        # What the table is sorted by brings the inputs that go with it into order too.
        known = np.hstack([np.vander(np.linspace(-1, 1, rows), 4), keys, values[:, sorting]])
        free = free - known @ np.linalg.lstsq(known, free)[0]
        free = free[:, free.std(axis=0) > _LEAST_LEFT]
    if not free.size:
        return 1, 0.0
    strides = range(1, min(_MOST_INTERLEAVED, rows // _FEWEST_ROWS) + 1)
    alike = np.array([_alike(free, stride).max() for stride in strides])
    stride = 1 if alike.max() < max(_DRIFTING, alike[0] + 0.1) else int(alike.argmax()) + 1
    return stride, float(alike[stride - 1])


def _is_design(values: np.ndarray) -> bool:
    """Whether the order of the rows was made from the inputs: a sweep, or the standard order of a factorial."""
    many = [len(np.unique(column)) >= _FEWEST_LEVELS for column in values.T]
    if any(many):
        return any(map(_is_swept, values.T[many]))
    return len(many) > 1 and any(_is_sorted(column) and np.ptp(column) > 0 for column in values.T)


def _alike(values: np.ndarray, lag: int) -> np.ndarray:
    """Each column's correlation with itself `lag` rows on, by von Neumann's ratio, which a trend does not bias."""
    return 1 - ((values[lag:] - values[:-lag]) ** 2).mean(axis=0) / np.maximum(2 * values.var(axis=0), 1e-300)


def _is_sorted(values: np.ndarray) -> bool:
    steps = np.diff(values[~np.isnan(values)])
    return bool(max(np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)) >= _SORTED * np.count_nonzero(steps))


def _is_swept(values: np.ndarray) -> bool:
    """Whether it steps one way, or in equal steps up and down again."""
    steps = np.diff(values[~np.isnan(values)])
    steps = steps[steps != 0]
    if len(steps) < 2:
        return True
    one_way = max(np.mean(steps > 0), np.mean(steps < 0)) >= _ONE_WAY
    return bool(one_way or np.mean(np.isclose(steps[1:], steps[:-1], rtol=0.02, atol=0)) >= _ONE_WAY)
