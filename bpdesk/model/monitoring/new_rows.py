"""New rows beside a run's own: which it has seen, their order in time, and which of them are related."""

import numpy as np

from bpdesk.data.combining.alignment import equal_rows
from bpdesk.data.splits import Split, same_rows, subsample
from bpdesk.data.table import Column, Table
from bpdesk.model.run import Run
from bpdesk.model.uncertainty.intervals import Mixes
from bpdesk.model.validation.dependence import Dependence, find_dependence
from bpdesk.model.validation.dependence.groups import FEWEST_CASES, Grouping
from bpdesk.model.validation.dependence.near_copies import components
from bpdesk.model.validation.dependence.sequence import clocks, file_order, in_order
from bpdesk.model.validation.readings import read_for

# Where rows coincide this often by chance, a match shows nothing, unless the file holds nearly the whole old table.
_MOST_COINCIDING, _WHOLE_TABLE = 0.2, 0.9
_NEIGHBOURS = 3
_COPY_DEVIATIONS = 4.0
_MOST_COLUMNS_COMPARED = 10
_CROWDED = 0.5  # An input's variance, as a share of that in training. Twenty rows drawn alike seldom fall below it.


def learnt_rows(run: Run) -> np.ndarray:
    return np.flatnonzero((run.split == Split.TRAINING) | (run.split == Split.VALIDATION))


def dependence_of(run: Run) -> Dependence:
    return find_dependence(run.table, run.roles, run.settings, learnt_rows(run), run.answers)


def already_among(run: Run, old_rows: np.ndarray, raw: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """The new rows that are some of the run's `old_rows` again, as in a log that keeps growing."""
    given = list(run.model.derived.given)
    old = np.hstack([run.raw(old_rows)[:, given], run.answers[old_rows]])
    seen = equal_rows(list(np.hstack([raw[:, given], answers]).T), list(old.T)) >= 0
    coinciding = 1 - len(np.unique(_keys(old))) / len(old)
    return seen & (coinciding <= _MOST_COINCIDING or seen.sum() >= _WHOLE_TABLE * len(old))


def as_read_for(run: Run, raw: np.ndarray) -> Run:
    """The run with the promise that fits most of these rows: that for known groups, or for new ones."""
    mixes = _mixes(run)
    return read_for(run, "known") if mixes and mixes.are_new(raw).mean() < 0.5 else run


def are_crowded(run: Run, raw: np.ndarray) -> bool:
    """Whether these rows cover only a small part of the data, as batches near one recipe do."""
    numbers = [place for place, variable in enumerate(run.model.inputs) if variable.kind == "number"]
    old, new = (
        np.ma.masked_invalid(rows[:, numbers]).var(axis=0) for rows in (run.raw(subsample(learnt_rows(run))), raw)
    )
    shares = (new / old).compressed()
    return bool(len(shares) and shares.mean() < _CROWDED)


def in_time(run: Run, table: Table, rows: np.ndarray) -> tuple[np.ndarray, Column | None]:
    """The rows oldest first, and the clock that says so. Without one they stay as they are."""
    clock = next(iter(clocks(table, run.roles)), None)
    return rows[in_order(clock or file_order(table), rows)], clock


def units_of(run: Run, dependence: Dependence, table: Table, raw: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A number for each of the `rows`, oldest first, shared where the run's own rows show that errors would be."""
    shared = []
    if dependence.cases.count < len(dependence.rows) or len(np.unique(_keys(run.raw(dependence.rows)))) >= FEWEST_CASES:
        shared.append(_keys(raw[rows]))
    mixes = _mixes(run)
    known = bool(run.other_reading) and run.settings.predict_for == "known"
    # What the rows of a known group have in common, the model has learnt.
    of_new_groups = mixes.are_new(raw[rows]) if mixes else np.full(len(rows), not known)
    for grouping, among in ((dependence.cases, True), (dependence.groups, of_new_groups)):
        columns = [column for name in grouping.columns if (column := table.find(name))]
        if columns and len(columns) == len(grouping.columns):
            near = grouping.nearly and all(column.kind == "number" for column in columns)
            units = _near(run, dependence, grouping, columns, rows) if near else same_rows(columns, rows)
            shared.append(np.unique(np.where(among, units, len(rows) + np.arange(len(rows))), return_inverse=True)[1])
    if dependence.sequence and dependence.sequence.gap and not dependence.panel:
        shared.append(np.arange(len(rows)) // (2 * dependence.sequence.gap))
    places = np.arange(len(rows))
    firsts = [places, *(np.unique(units, return_index=True)[1][units] for units in shared)]
    return components(len(rows), np.tile(places, len(firsts)), np.concatenate(firsts))


def _mixes(run: Run) -> Mixes | None:
    intervals = run.model.intervals, run.other_reading and run.other_reading.intervals
    return next((each.mixes for each in intervals if each and each.mixes), None)


def _near(run: Run, dependence: Dependence, grouping: Grouping, columns: list[Column], rows: np.ndarray) -> np.ndarray:
    """Rows that differ no more than the run's near-copies did."""
    from scipy.spatial import KDTree

    columns = columns[:_MOST_COLUMNS_COMPARED]
    sizes = np.bincount(grouping.units)
    scatter = []
    for name in grouping.columns[: len(columns)]:
        values = np.nan_to_num(run.table[name].values[dependence.rows])
        within = values - (np.bincount(grouping.units, values) / sizes)[grouping.units]
        scatter.append(max(np.sqrt(within @ within / max(len(values) - len(sizes), 1)), 1e-6 * values.std(), 1e-300))
    points = np.nan_to_num(np.column_stack([column.values[rows] for column in columns])) / scatter
    _, nearest = KDTree(points).query(points, _NEIGHBOURS + 1, p=np.inf, distance_upper_bound=_COPY_DEVIATIONS)
    own, neighbour = np.nonzero(nearest < len(rows))
    return components(len(rows), own, nearest[own, neighbour])


def _keys(values: np.ndarray) -> np.ndarray:
    return same_rows((Column("", "number", column) for column in values.T), np.arange(len(values)))
