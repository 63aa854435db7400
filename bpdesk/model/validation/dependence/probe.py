"""A fit of a few milliseconds. Its held-out errors show which rows are related, before any network is trained."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.trends import ranks

MOST_ROWS = 3000
FOLDS = 5
_MOST_COLUMNS = 32
_MOST_LEVELS = 12
_MOST_BENT = 12  # Columns that also come as curves and as products.
_KNOTS = (-1.0, -0.35, 0.35, 1.0)
_PENALTIES = (1e-4, 3e-3, 0.05, 1.0)
_DECADES, _DECADES_INSIDE = 100, 25
_FURTHEST = 4.0  # In standard deviations, so that no wild cell decides anything.
_LEAST_DEVIATION = 1e-12
_CACHED_CELLS = 50_000


def standardised(values: np.ndarray, copy: bool = True) -> np.ndarray:
    """Each column with mean 0 and deviation 1, its wild values pulled in and its gaps at the mean."""
    values = np.array(values, float, order="F", copy=copy)
    step = max(_CACHED_CELLS // max(len(values), 1), 1)
    for start in range(0, values.shape[1], step):
        block = values[:, start : start + step]
        if not _standardise(block):
            _standardise(block)
    return values


def _standardise(values: np.ndarray) -> bool:
    """In place. Returns whether that is final: gaps and wild values leave the deviation under 1."""
    low, high = values.min(axis=0), values.max(axis=0)
    gaps = None if np.isfinite([low, high]).all() else ~np.isfinite(values)
    counts = len(values) if gaps is None else np.maximum(len(values) - gaps.sum(axis=0), 1)
    if gaps is not None:
        values[gaps] = 0
        low, high = values.min(axis=0), values.max(axis=0)
    sizes = np.maximum(np.maximum(high, -low), 1e-300)
    values /= sizes  # So that no square overflows.
    means = values.sum(axis=0) / counts
    values -= means
    if gaps is not None:
        values[gaps] = 0
    deviations = np.sqrt(np.vecdot(values.T, values.T) / counts)
    values *= 1 / np.maximum(deviations, _LEAST_DEVIATION)
    furthest = np.maximum(high / sizes - means, means - low / sizes)
    if gaps is None and ((furthest <= _FURTHEST * deviations) & (deviations > _LEAST_DEVIATION) | (low == high)).all():
        return True
    np.clip(values, -_FURTHEST, _FURTHEST, out=values)
    return False


def count_distinct(values: np.ndarray) -> int:
    """As `len(np.unique(values))`, but sooner."""
    ascending = np.sort(values)
    known = ascending[: np.searchsorted(ascending, np.nan) + 1] if values.dtype.kind == "f" else ascending
    return int(np.count_nonzero(known[1:] != known[:-1])) + bool(len(known))


def ranked(values: np.ndarray) -> np.ndarray:
    """Each column's ranks, with ties at their middle and gaps kept."""
    own = np.empty(values.shape, order="F")
    for index, column in enumerate(values.T):
        own[:, index] = ranks(column)
    return np.where(np.isnan(values), np.nan, own)


def spans_decades(values: np.ndarray) -> bool:
    """Whether the values are all positive, and spread over decades even without the few at either end."""
    ascending = np.sort(values[~np.isnan(values)])
    if not len(ascending) or ascending[0] <= 0:
        return False
    ends = max(len(ascending) // 20, 1) if len(ascending) > 2 else 0
    return bool(ascending[-1] > _DECADES * ascending[0] and ascending[-1 - ends] > _DECADES_INSIDE * ascending[ends])


def as_matrix(numbers: Sequence[Column], rows: np.ndarray) -> np.ndarray:
    """These rows of the columns, stored by columns."""
    matrix = np.empty((len(rows), len(numbers)), order="F")
    for values, column in zip(matrix.T, numbers, strict=True):
        values[:] = column.values.take(rows)
    return matrix


def _indicators(codes: np.ndarray) -> np.ndarray:
    """A column of 0 and 1 for each of the commonest levels of a text."""
    levels, counts = np.unique(codes, return_counts=True)
    return codes[:, None] == levels[np.argsort(-counts, kind="stable")[:_MOST_LEVELS]]


@dataclass(frozen=True, eq=False)
class Probe:
    """`inputs` are the columns that it looks at, the most telling first. `answers` has a row for each table row."""

    inputs: tuple[Column, ...]
    answers: np.ndarray
    classifies: bool

    @classmethod
    def of(cls, inputs: Sequence[Column], answers: np.ndarray, classifies: bool, rows: np.ndarray) -> Self:
        """Of a wide table it takes the columns that go most with the answers, and as many again from all over it."""
        inputs = sorted(inputs, key=lambda column: column.name)
        if len(inputs) <= _MOST_BENT:
            return cls(tuple(inputs), answers, classifies)
        some = subsample(rows, 500)
        values = standardised(np.column_stack([column.values[some] for column in inputs]))
        telling = np.argsort(-np.abs(values.T @ standardised(answers[some])).max(axis=1), kind="stable")
        spread = np.linspace(0, len(inputs) - 1, _MOST_COLUMNS).astype(int)
        chosen = dict.fromkeys([*telling[: _MOST_COLUMNS // 2], *spread[::2], *spread[1::2]])
        return cls(tuple(inputs[index] for index in list(chosen)[:_MOST_COLUMNS]), answers, classifies)

    @cached_property
    def numbers(self) -> tuple[Column, ...]:
        return tuple(column for column in self.inputs if column.kind != "category")

    def classes(self, rows: np.ndarray) -> np.ndarray | None:
        return self.answers[rows].argmax(axis=1) if self.classifies else None

    def values(self, rows: np.ndarray) -> np.ndarray:
        return as_matrix(self.numbers, rows)

    def features(self, rows: np.ndarray) -> np.ndarray:
        """The inputs, then curves and products of their ranks, as far as there are rows to fit them."""
        texts = (_indicators(column.values[rows]) for column in self.inputs if column.kind == "category")
        straight = standardised(np.hstack([self.values(rows), *texts]))
        if not self.numbers:
            return straight
        evened = standardised(ranked(as_matrix(self.numbers[:_MOST_BENT], rows))).T
        products = (column * evened[index:] for index, column in enumerate(evened))
        features = np.vstack([straight.T, evened, *products, *(np.abs(evened - knot) for knot in _KNOTS)])
        bent = features[straight.shape[1] :]
        bent -= bent.mean(axis=1, keepdims=True)
        bent *= 1 / 3
        return features.T

    def errors(self, rows: np.ndarray, folds: np.ndarray) -> np.ndarray:
        """rows x outputs, standardised: each row as predicted from the other `folds`, which number the `rows`."""
        answers = [np.log(values) if spans_decades(values) else values for values in self.answers[rows].T]
        return standardised(held_out_errors(self.features(rows), standardised(np.transpose(answers)), folds))


def held_out_errors(features: np.ndarray, targets: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Of ridge regression, with the penalty that does best on these folds."""
    held = [np.flatnonzero(folds == fold) for fold in np.unique(folds)]
    # The constant is large, so that it is hardly penalised.
    blocks = [np.vstack([features.T.take(rows, 1), np.full(len(rows), 10.0)]) for rows in held]
    products = np.array([block @ block.T for block in blocks])
    moments = np.array([block @ targets[rows] for block, rows in zip(blocks, held, strict=True)])
    products, moments = products.sum(axis=0) - products, moments.sum(axis=0) - moments
    ridges = np.multiply.outer(_PENALTIES, len(features) * np.eye(products.shape[1]))
    errors = np.empty((len(_PENALTIES), *targets.shape))
    for rows, block, product, moment in zip(held, blocks, products, moments, strict=True):
        errors[:, rows] = block.T @ np.linalg.solve(product + ridges, moment[None]) - targets[rows]
    best = (errors**2).sum(axis=1).argmin(axis=0)
    return errors[best, :, np.arange(targets.shape[1])].T
