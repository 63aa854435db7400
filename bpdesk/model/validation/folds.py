"""Dividing the rows so that each part can be predicted by a model that never saw it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.splits import Split, row_units
from bpdesk.data.table import Column
from bpdesk.model.problem import Problem, time_order
from bpdesk.model.validation.dependence import Mixes, find_mixes

# So many held-out rows fix a score to a few percent, so a large table needs only some of its folds.
_ENOUGH_HELD_ROWS = 3000
# With no more mixes than this, leaving out a fifth of them would make the model look much worse than it is.
_FEW_MIXES = 16
# The later half of a dated table is cut in four if it has enough times, and is small enough to train on so often.
_TIMES_FOR_FOUR_FOLDS = 40
_MOST_ROWS_FOR_FOUR_FOLDS = 20_000
_FOLD_STREAM = 1 << 21


@dataclass(frozen=True, eq=False)
class Fold:
    training: np.ndarray
    held: np.ndarray


@dataclass(frozen=True, eq=False)
class Partition:
    """The folds of a cross-validation. `units` has a number for each table row, shared by rows kept together.

    With `times`, each fold trains only on rows earlier than those it holds. The `warm_up` is a still earlier
    stretch that is not scored: its errors guide the choices that the first fold is scored on.
    """

    folds: tuple[Fold, ...]
    units: np.ndarray
    description: Message
    mixes: Mixes | None = None
    times: Column | None = None
    warm_up: tuple[Fold, ...] = ()

    @property
    def held(self) -> np.ndarray:
        return np.concatenate([fold.held for fold in self.folds])

    def sections(self) -> list[Fold]:
        """The held rows in parts, each with the rows that may guide a choice scored on it. A lone fold is halved."""
        if len(self.folds) > 1 or self.times:
            return list(self.folds)
        second = np.unique(self.units[self.held], return_inverse=True)[1] % 2 == 1
        return [Fold(self.held[~half], self.held[half]) for half in (~second, second)]


def learning_rows(problem: Problem) -> np.ndarray:
    """The rows to cross-validate. Test rows stay out, since intervals and weights are fitted to its errors."""
    return np.flatnonzero((problem.split == Split.TRAINING) | (problem.split == Split.VALIDATION))


def make_partition(problem: Problem, count: int = 5) -> Partition:
    rows = learning_rows(problem)
    times = time_order(problem.table, problem.roles, problem.settings)
    if times is not None and len(np.unique(times.values[rows])) > 1:
        return _partition_in_time(times, rows)
    units = row_units(problem.table, problem.roles, rows)
    if units.max() == 0:
        units = np.arange(len(rows))
    count = min(count, units.max() + 1)
    groups = problem.roles.named("group")
    # Declared groups already say what a new case is.
    mixes = None if groups else find_mixes(problem.raw[rows])
    folds = _stratified_folds(problem, units, count, mixes)
    if groups:
        description = Message(
            "group_folds",
            "Cross-validated in {count} folds. Rows that agree in {groups} stay together, so the errors are those "
            "for a new group.",
            count=count,
            groups=groups,
        )
    elif len(folds) < count:
        description = Message(
            "some_folds",
            "Scored on {rows} rows drawn at random, each predicted by networks that never saw it or its repeats.",
            rows=sum(len(fold.held) for fold in folds),
        )
    elif units.max() + 1 < len(rows):
        description = Message(
            "replicate_folds", "Cross-validated in {count} folds. Repeats of a row stay together.", count=count
        )
    else:
        description = Message("random_folds", "Cross-validated in {count} random folds.", count=count)
    return Partition(folds, _by_table_row(units, rows, len(problem.raw)), description, mixes)


def partition_by_mix(problem: Problem, partition: Partition) -> Partition | None:
    """Folds that hold out whole mixes, if any recur."""
    if partition.mixes is None:
        return None
    rows = learning_rows(problem)
    units = partition.mixes.index(problem.raw[rows])
    folds = _stratified_folds(problem, units, 8 if len(partition.mixes.known) <= _FEW_MIXES else 5, None)
    return replace(partition, folds=folds, units=_by_table_row(units, rows, len(problem.raw)))


def _stratified_folds(problem: Problem, units: np.ndarray, count: int, mixes: Mixes | None) -> tuple[Fold, ...]:
    """Give the learning rows' units to the folds in turn, class by class and mix by mix."""
    rows = learning_rows(problem)
    size = units.max() + 1
    strata = np.zeros(size, dtype=int)
    if problem.classifies:
        strata[units] = problem.answers[rows].argmax(axis=1) * len(rows)
    if mixes:
        strata[units] += mixes.index(problem.raw[rows])
    order = np.random.default_rng((problem.settings.seed, _FOLD_STREAM)).permutation(size)
    count = min(count, size)
    fold_of = np.empty(size, dtype=int)
    fold_of[order[np.argsort(strata[order], kind="stable")]] = np.arange(size) % count
    needed = min(count, math.ceil(_ENOUGH_HELD_ROWS * count / size))
    return tuple(Fold(rows[fold_of[units] != fold], rows[fold_of[units] == fold]) for fold in range(needed))


def _by_table_row(units: np.ndarray, rows: np.ndarray, table_rows: int) -> np.ndarray:
    numbers = np.full(table_rows, -1)
    numbers[rows] = units
    return numbers


def _partition_in_time(times: Column, rows: np.ndarray) -> Partition:
    """The later half in stretches, each predicted from all that came before it."""
    _, ranks = np.unique(np.nan_to_num(times.values[rows], nan=-np.inf), return_inverse=True)
    size = ranks.max() + 1
    later = np.arange(size - size // 2, size)
    count = 4 if size >= _TIMES_FOR_FOUR_FOLDS and len(rows) < _MOST_ROWS_FOR_FOUR_FOLDS else 2
    stretches = np.array_split(later, min(len(later), count))
    early = np.arange(max(1, later[0] - len(stretches[0]), later[0] * 2 // 3), later[0])

    def predicting(spans: list[np.ndarray]) -> tuple[Fold, ...]:
        return tuple(Fold(rows[ranks < span[0]], rows[np.isin(ranks, span)]) for span in spans if len(span))

    description = Message(
        "time_folds",
        "The rows follow time, so the later half was predicted in {count} stretches, each from earlier rows only.",
        count=len(stretches),
    )
    units = _by_table_row(np.arange(len(rows)), rows, len(times.values))
    return Partition(predicting(stretches), units, description, times=times, warm_up=predicting([early]))
