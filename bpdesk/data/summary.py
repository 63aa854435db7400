"""What a column looks like, and how columns move together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.roles import Roles
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table

_BARS = 20
_MOST_CORRELATED = 500
_CELLS_CORRELATED = 4_000_000
_CONSTANT_SPREAD, _CONSTANT_SQUARES = 1e-14, 1e-9  # What rounding leaves of a constant column.


@dataclass(frozen=True, eq=False)
class Summary:
    """A column at a glance. `bars` counts the values in equal bins, or the commonest levels."""

    missing: int
    span: Message
    bars: np.ndarray


@dataclass(frozen=True, eq=False)
class Relations:
    """Correlations of the named columns. `strongest` is the input closest to the first target, and that target."""

    names: tuple[str, ...]
    correlations: np.ndarray
    strongest: tuple[str, str]


def summarise(column: Column) -> Summary:
    known = column.known
    if column.kind == "category":
        bars = np.sort(np.bincount(known.astype(np.intp)))[::-1][:_BARS]
    elif len(known) and (spread := known.max() / 2 - known.min() / 2):
        # Whole numbers get a bar each where they can, or the bins would show gaps that are not there.
        whole = spread < _BARS / 2 and (known == np.rint(known)).all()
        count = int(2 * spread) + 1 if whole else _BARS
        bars = np.bincount(((known / 2 - known.min() / 2) / spread * count).astype(np.intp).clip(max=count - 1))
    else:
        bars = np.array([len(known)])
    level_count = Message("part.level_count", "{count} distinct", count=len(column.levels))
    span = level_count if len(column.levels) > 2 else column.span()
    return Summary(len(column.values) - len(known), span, bars)


def relations(table: Table, roles: Roles) -> Relations:
    """Correlate the inputs and targets that are numbers, dates or two levels; of very many inputs, a selection."""
    inputs = [table[name] for name in roles.inputs if len(table[name].levels) <= 2]
    targets = [table[name] for name in roles.targets if len(table[name].levels) <= 2]
    inputs = inputs[:: 1 + len(inputs) // _MOST_CORRELATED]
    columns = inputs + targets[:_MOST_CORRELATED]
    r = correlations(columns, roles.included(table.rows))
    if inputs and targets:
        strengths = np.nan_to_num(np.abs(r[len(inputs), : len(inputs)]))
        strongest = (inputs[int(strengths.argmax())].name, targets[0].name)
    else:
        strongest = ((roles.inputs or table.names)[0], (roles.targets or table.names[-1:])[0])
    return Relations(tuple(column.name for column in columns), r, strongest)


def standardised(columns: Sequence[Column], rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rows x columns with mean 0, variance 1 and 0 for missing; and which cells are known."""
    values = np.array([column.values[rows] for column in columns]).reshape(len(columns), len(rows)).T
    known = ~np.isnan(values)
    values[~known] = 0
    counts = known.sum(axis=0).clip(1)
    values /= np.abs(values).max(axis=0, initial=1e-300)
    values = (values - values.sum(axis=0) / counts) * known
    spread = np.sqrt((values**2).sum(axis=0) / counts)
    return values / np.where(spread > _CONSTANT_SPREAD, spread, np.inf), known


def correlations(columns: Sequence[Column], rows: np.ndarray) -> np.ndarray:
    """Pearson's r over the rows that have both values; NaN where there are under three, or one column is constant."""
    values, known = standardised(columns, subsample(rows, max(2000, _CELLS_CORRELATED // max(1, len(columns)))))
    weights = known.astype(float)
    # Unlike `dot`, @ keeps other threads waiting when its result is small, however long it takes.
    counts, sums, squares = (each.T.dot(weights) for each in (weights, values, values**2))
    with np.errstate(divide="ignore", invalid="ignore"):
        spreads = squares - sums**2 / counts
        r = (values.T.dot(values) - sums * sums.T / counts) / np.sqrt(spreads * spreads.T)
    return np.where((counts >= 3) & (np.minimum(spreads, spreads.T) > _CONSTANT_SQUARES), r.clip(-1, 1), np.nan)
