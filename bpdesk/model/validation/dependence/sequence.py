"""Whether rows follow each other, in time or in the file, so that a row is much like its neighbours."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bpdesk.data import names
from bpdesk.data.coordinates import find_coordinates
from bpdesk.data.roles import Roles
from bpdesk.data.table import Column, Table, fold, last_kept
from bpdesk.model.validation.dependence.designs import (
    FEWEST_LEVELS,
    as_set,
    is_design,
    is_evenly_spaced,
    is_sorted,
    is_swept,
    sorts_rows,
    steps_evenly,
)
from bpdesk.model.validation.dependence.probe import (
    FOLDS,
    MOST_ROWS,
    Probe,
    as_matrix,
    count_distinct,
    ranked,
    standardised,
)

_MOST_COLUMNS_SEARCHED = 40
_EARLIEST_YEAR, _LATEST_YEAR = 1000, 2200
_LEAST_SHARE_KNOWN = 0.9
_FEWEST_TIMES = 5
_MOST_CLOCKS = 3
_FEWEST_ROWS = 10
_MOST_INTERLEAVED = 24  # So many series may take turns in the rows, as stations do in a log sorted by time.
_ROWS_TO_SEE_WANDERING = 16
_ALL_BETWEEN = 0.995
_LEAST_LEFT = 0.05  # Of an input's deviation. With less, the order explains it all.
# Correlations between neighbours. An input wanders from the first on, and the second is proof enough by itself.
_WANDERING, _DRIFTING = 0.5, 0.85
# Those between errors: the more the inputs or a clock suggest a record in time, the less is needed.
_ERRING_ALIKE, _ERRING_ALIKE_IN_WANDERING, _ERRING_ALIKE_IN_TIME = 0.5, 0.3, 0.15
_LASTING, _NEAR_LAGS, _LASTING_PARTS = 0.1, 4, 20  # The mean correlation from 4 rows to a twentieth of the table apart.
_FADED = 0.25  # A relation has faded at this share of its strength between neighbours.
_LONG_REACH = 0.04  # As a share of the rows.
_LONGEST_GAP = 0.04
_MOST_RUNS_PER_UNIT = 3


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
    """How many rows apart neighbours are related, the stride, and whether the rows are plainly a record in time.

    It is `strong` if neighbours' errors have half their variance in common.
    """

    reach: int
    stride: int
    in_time: bool
    strong: bool = False


def file_order(table: Table) -> Column:
    return Column("", "number", np.arange(1.0, table.rows + 1))


def clocks(table: Table, roles: Roles) -> list[Column]:
    """The columns of dates or years, those with the most distinct times first."""
    counts = {}
    for column in table.columns:
        is_year = column.kind == "number" and names.YEAR_WITHIN.search(fold(column.name))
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
    above = last_kept(~np.isnan(values))
    values = np.nan_to_num(values[above], nan=-np.inf)
    newest_first = np.sign(np.diff(values[np.isfinite(values)])).sum() < 0
    return np.lexsort((np.arange(len(rows)) * (-1 if newest_first else 1), values))


def are_scattered(units: np.ndarray) -> bool:
    """Whether these units, in order, each come up again and again, and not in one or two runs."""
    return bool(np.count_nonzero(np.diff(units)) >= _MOST_RUNS_PER_UNIT * (units.max() + 1))


def find_sequence(
    table: Table, roles: Roles, rows: np.ndarray, probe: Probe, units: np.ndarray, listed: bool
) -> Sequence | None:
    """The first order in which neighbours are related: a clock's, the file's, or that of a column that counts.

    A table that is `listed` mix by mix usually has like mixes together, so without a clock it needs strong evidence.
    """
    dated = clocks(table, roles)
    tried: list[np.ndarray] = []
    for times in (*dated, file_order(table), *_counters(table, roles, rows)):
        order = in_order(times, rows)
        if any(np.array_equal(order, earlier) or np.array_equal(order[::-1], earlier) for earlier in tried):
            continue
        tried.append(order)
        if are_scattered(units[order]) or (times in dated and units.max() < _ROWS_TO_SEE_WANDERING):
            seen = rows[order]
            free = _varying_within(probe.numbers, rows, units)
        else:  # One row stands for each unit, so that what is measured is not the likeness within it.
            seen = rows[order[np.sort(np.unique(units[order], return_index=True)[1])]]
            free = probe.numbers
        found = _related_in_order(seen, probe, free, times in dated)
        if found and (found.strong or times in dated or not listed):
            reach = found.reach * len(rows) // len(seen)
            gap = min(reach, int(_LONGEST_GAP * len(rows)))
            classes = probe.classes(rows)
            if classes is not None and _class_by_class(classes[order]):
                return Sequence(_along_each_class(table, rows[order], classes[order]), gap, drift=False)
            return Sequence(times, gap, found.in_time or reach >= _LONG_REACH * len(rows), found.stride)
    return None


def drifts_within(rows: np.ndarray, probe: Probe, units: np.ndarray) -> bool:
    """Whether each unit is a record in time, such as one station's log, so that its rows cannot be drawn at random."""
    if len(rows) < _FEWEST_ROWS * (units.max() + 1):
        return False
    order = np.argsort(units, kind="stable")[:MOST_ROWS]
    values = standardised(_settings(_varying_within(probe.numbers, rows, units), rows[order]))
    unit = units[order]
    for column in values.T:
        within = column - (np.bincount(unit, column) / np.bincount(unit))[unit]
        if len(np.unique(column)) >= FEWEST_LEVELS and not is_swept(column) and _alike(within, 1) > _WANDERING:
            return True
    return False


def autocorrelation(values: np.ndarray) -> np.ndarray:
    """lags x columns, from lag 0."""
    spectrum = np.fft.rfft(values - values.mean(axis=0), 2 * len(values), axis=0)
    sums = np.fft.irfft(np.abs(spectrum) ** 2, axis=0)[: len(values)]
    return sums / np.maximum(sums[0], 1e-300)


def _most_alike_nearby(values: np.ndarray) -> np.ndarray:
    """Each column's largest `autocorrelation` at the lags of series that take turns. So few need no transform."""
    centred = (values - values.mean(axis=0)).T
    lags = range(1, min(_MOST_INTERLEAVED + 1, len(values)))
    sums = np.max([np.vecdot(centred[:, lag:], centred[:, :-lag]) for lag in lags], axis=0)
    return sums / np.maximum(np.vecdot(centred, centred), 1e-300)


def _counters(table: Table, roles: Roles, rows: np.ndarray) -> list[Column]:
    """Numbers that may be the time in a table that is out of order: a label, a named time, or evenly spaced values."""
    found = []
    coordinates = find_coordinates(table, roles.targets)
    for column in table.columns[:_MOST_COLUMNS_SEARCHED]:
        role = roles.columns.get(column.name)
        if coordinates and coordinates.sure and column.name in coordinates.names:
            continue
        if role == "label" and (ordered := _in_natural_order(column)):
            found.append(ordered)
        if column.kind != "number" or role == "target":
            continue
        values = column.values.take(rows)
        first = values[:MOST_ROWS]
        if np.isnan(values).any() or count_distinct(first) < _LEAST_SHARE_KNOWN * len(first):
            continue
        named = names.DATE.search(names.words(column.name)) or names.ELAPSED.search(names.words(column.name))
        if role == "label" or named or is_evenly_spaced(values):
            found.append(column)
    return sorted(found, key=lambda column: column.name)[:_MOST_CLOCKS]


def _in_natural_order(column: Column) -> Column | None:
    """Texts such as D017 or 05-Jan, one for each row, with their codes in the order of their months and numbers."""
    if not _LEAST_SHARE_KNOWN * len(column.values) <= len(column.levels) <= MOST_ROWS:
        return None
    shapes, keys = set(), []
    for level in column.levels:
        parts = re.findall(r"\d{1,9}|[^\W\d]+", level)
        months = [month for part in parts if (month := names.month_number(part))]
        shapes.add(tuple(part for part in parts if not (part.isdecimal() or names.month_number(part))))
        keys.append([*months, *map(int, filter(str.isdecimal, parts))])
    if len(shapes) > 1:
        return None
    order = sorted(range(len(keys)), key=keys.__getitem__)
    codes = np.append(np.argsort(order), np.nan)[column.codes]
    return replace(column, values=codes, levels=tuple(column.levels[code] for code in order))


def _settings(columns: tuple[Column, ...], rows: np.ndarray) -> np.ndarray:
    values = as_matrix(columns, rows)
    return np.transpose([as_set(column) for column in values.T]) if columns else values


def _varying_within(columns: tuple[Column, ...], rows: np.ndarray, units: np.ndarray) -> tuple[Column, ...]:
    """Those that vary within the units, at least by a fair share of their variance."""
    values = standardised(as_matrix(columns, rows))
    sizes = np.bincount(units)
    between = [(np.bincount(units, column) ** 2 / sizes).sum() / len(rows) for column in values.T]
    return tuple(column for column, share in zip(columns, between, strict=True) if share < _ALL_BETWEEN)


def _class_by_class(classes: np.ndarray) -> bool:
    """Whether the rows list one class after another. The classes' own order is only that of their names."""
    _, first_rows, codes = np.unique(classes, return_index=True, return_inverse=True)
    return is_sorted(first_rows[codes])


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
        return _Relation(
            max(far.reach * step, close.reach), close.stride, far.in_time or close.in_time, far.strong or close.strong
        )
    return close


def _related_in_sample(rows: np.ndarray, probe: Probe, free: tuple[Column, ...], dated: bool) -> _Relation | None:
    chance = 1 / np.sqrt(len(rows))
    classes = probe.classes(rows)
    answers = standardised(probe.answers[rows])
    by_class = classes is not None and _class_by_class(classes)
    keys = answers[:, [by_class or (classes is None and is_sorted(column)) for column in probe.answers[rows].T]]
    # Most inputs of most tables are not like their neighbours at all, which is quick to see.
    nearby = _most_alike_nearby(standardised(as_matrix(free, rows)))
    moving = tuple(column for column, alike in zip(free, nearby, strict=True) if alike > _WANDERING / 2)
    stride, wandering = _wandering(_settings(moving, rows), keys, _sections(probe, rows), dated)
    wanders = wandering > (_DRIFTING if by_class else max(_WANDERING, min(3.5 * chance, _DRIFTING)))
    if keys.size and not wanders:
        return None  # Sorting by the result makes neighbours err alike in any table.
    # Inputs that wander tell the time, and a fit would use them to explain any drift away. Other inputs cannot, and a
    # fit on stretches would fail at the ends of a sweep.
    places = np.arange(len(rows)) if wanders and not by_class else np.random.default_rng(0).permutation(len(rows))
    errors = probe.errors(rows, places * FOLDS // len(rows))
    stride = stride if wanders else 1
    alike = _alike(errors, stride)
    in_time = dated or wandering > _DRIFTING
    strong = bool(alike.max() > max(_ERRING_ALIKE, 3.3 * chance))
    least = _ERRING_ALIKE_IN_TIME if in_time else _ERRING_ALIKE_IN_WANDERING
    by_lag = autocorrelation(errors[:, alike.argmax()])[::stride]
    # A slow drift under much noise is weak between neighbours, but it lasts.
    far = by_lag[_NEAR_LAGS : max(len(by_lag) // _LASTING_PARTS, 2 * _NEAR_LAGS)]
    lasting = alike.max() > 3 * chance and len(far) and far.mean() > max(_LASTING, 2 * chance)
    if not (strong or lasting or ((wanders or dated) and alike.max() > max(least, 2 * chance))):
        return _Relation(0, stride, True) if wanders and in_time and len(rows) >= _ROWS_TO_SEE_WANDERING else None
    if not (wanders or dated) and is_design(_settings(probe.numbers, rows)):
        return None  # A sweep makes neighbours err alike too, wherever the probe misfits.
    return _Relation(int(np.argmax(by_lag < _FADED * by_lag[1])) * stride, stride, in_time, strong)


def _sections(probe: Probe, rows: np.ndarray) -> np.ndarray:
    """Columns of 0 and 1 for the levels of the text inputs that list the rows kind by kind, as by type of additive."""
    sections = [np.empty((len(rows), 0))]
    for codes in (column.codes[rows] for column in probe.inputs if column.levels):
        levels = np.unique(codes)
        if 1 < len(levels) == np.count_nonzero(np.diff(codes)) + 1 <= len(rows) / _FEWEST_ROWS:
            sections.append(codes[:, None] == levels)
    return np.hstack(sections)


def _wandering(values: np.ndarray, keys: np.ndarray, sections: np.ndarray, dated: bool) -> tuple[int, float]:
    """The distance at which some input is most like itself, and how alike. A design's sweeps and levels do not count.

    `keys` are the answers by which the rows are sorted.
    """
    rows = len(values)
    distinct = np.array([len(np.unique(column)) for column in values.T], dtype=int)
    swept = np.array([not dated and is_swept(column) for column in values.T], dtype=bool)
    sorting = np.array([sorts_rows(column) for column in values.T], dtype=bool)
    growing = values.T[sorting & (distinct > rows / 2)]
    if keys.size:  # Inputs that go closely with the answer are then nearly in order, in any table.
        growing = growing[list(map(is_sorted, growing))]
    if len(growing) > 1 and not any(map(steps_evenly, growing)):
        return 1, 1.0  # One input that only grows is a sweep, but several that do, each at its own pace, are a history.
    values = standardised(ranked(values)) if values.size else values
    free = values[:, ~swept & (distinct >= FEWEST_LEVELS)]
    if free.size and not dated and (keys.size or sections.size or sorting.any()):
        # What the table is sorted by brings the inputs that go with it into order too.
        trend = np.vander(np.linspace(-1, 1, rows), 4 if keys.size or sorting.any() else 1)
        known = np.hstack([trend, keys, sections, values[:, sorting]])
        free = free - known @ np.linalg.lstsq(known, free)[0]
        free = free[:, free.std(axis=0) > _LEAST_LEFT]
    if not free.size:
        return 1, 0.0
    strides = range(1, min(_MOST_INTERLEAVED, rows // _FEWEST_ROWS) + 1)
    alike = np.array([_alike(free, stride).max() for stride in strides])
    stride = 1 if alike.max() < max(_DRIFTING, alike[0] + 0.1) else int(alike.argmax()) + 1
    return stride, float(alike[stride - 1])


def _alike(values: np.ndarray, lag: int) -> np.ndarray:
    """Each column's correlation with itself `lag` rows on, by von Neumann's ratio, which a trend does not bias."""
    return 1 - ((values[lag:] - values[:-lag]) ** 2).mean(axis=0) / np.maximum(2 * values.var(axis=0), 1e-300)
