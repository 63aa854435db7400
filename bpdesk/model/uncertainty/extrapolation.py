"""Where the training data lies, to tell when a prediction has left it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.encoding import Encoding, fit_encoding
from bpdesk.data.ranges import floor_of
from bpdesk.data.splits import subsample
from bpdesk.data.variables import Variable
from bpdesk.engine.threads import computing
from bpdesk.model.uncertainty.sums import Relation, find_relations

_MOST_REFERENCE_ROWS = 1500
_BLOCK_ROWS = 512
_FLAGGED_BLOCK_ROWS = 4096
# Where only flags are wanted, the reference rows are searched in stages that end here.
_SEARCH_STAGES = (96, 288, 672)
_WIDE = 2  # Features for each row.
# From this many cells on, distances are first found in single precision, which halves the products' time.
_MANY_CELLS = 500_000
# A Mahalanobis distance in single precision settles the flag if it is under this share of the limit.
_SURELY_INSIDE = 0.99
_FOLDS, _FEWEST_UNITS = 10, 3
# Each of the three measures may flag this share of ordinary rows, which keeps them together under 5%.
_FLAGGED_SHARE = 0.012
_LEAST_LIMITS = (0.01, 1.0, 0.01)
# Beyond this share of an input's range a row is outside, however scattered the training rows are.
_MOST_EXCESS = 0.75
_MARGIN_CASES, _MOST_MARGIN = 6, 0.3
_MOST_INPUTS_NAMED = 4
# A value under its floor counts as at least this many times the limit.
_UNDER_FLOOR = 2


@dataclass(frozen=True, eq=False)
class TrainingDomain:
    """Three measures of how unusual a row is, each with a limit that training rows seldom pass when held out.

    They are: the excess over an input's range, as a share of it; the Mahalanobis distance, which catches inputs that
    break their usual relation; and the gap to the nearest training row, which catches holes. A row must also keep
    the `sums` that hardly change in the training rows, and stay above the `floors`.
    """

    low: np.ndarray
    high: np.ndarray
    encoding: Encoding
    reference: np.ndarray
    limits: tuple[float, ...]
    sums: tuple[Relation, ...] = ()

    def measures_and_gaps(self, raw: np.ndarray, flags_only: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """The three measures and then each sum's, by rows, as multiples of their limits: over 1 is extrapolation.

        With `flags_only`, a gap that is under its limit may be overstated, though not beyond the limit.
        """
        rough = len(raw) * self.reference.shape[1] >= _MANY_CELLS
        nearest = self._gaps_until_inside if flags_only else _Nearest(self.reference, rough)
        size = _FLAGGED_BLOCK_ROWS if flags_only else _BLOCK_ROWS
        excesses, distances, gaps = measures = np.zeros((3, len(raw)))
        with computing():
            for start in range(0, len(raw), size):
                rows = slice(start, start + size)
                block, encoded = raw[rows], self.encoding.apply(raw[rows])
                outside = ((block < self.low) | (block > self.high)).any(axis=1)
                excesses[rows][outside] = _largest(self._range_excesses(block[outside]))
                distances[rows] = self.mahalanobis(encoded, _SURELY_INSIDE * self.limits[1] if rough else 0)
                gaps[rows] = nearest(encoded)
            scaled = [measure / limit for measure, limit in zip(measures, self.limits, strict=True)]
            return np.array([*scaled, *(relation.excess(raw) for relation in self.sums)]), gaps

    def _gaps_until_inside(self, encoded: np.ndarray) -> np.ndarray:
        """Most rows lie within the limit of one of a few training rows, so only the rest are searched further."""
        gaps = np.full(len(encoded), np.inf)
        for nearest in self._stages:
            far = np.flatnonzero(gaps > self.limits[2])
            gaps[far] = np.minimum(gaps[far], nearest(encoded[far]))
        return gaps

    @cached_property
    def _stages(self) -> list[_Nearest]:
        shuffled = np.random.default_rng(0).permutation(self.reference)
        return [_Nearest(rows, rough=True) for rows in np.split(shuffled, _SEARCH_STAGES) if len(rows)]

    def reasons(
        self, raw: np.ndarray, measures: np.ndarray, inputs: Sequence[Variable]
    ) -> Iterator[tuple[Message, np.ndarray]]:
        """Each reason why rows may be outside, with a mask of those rows. A vague reason yields to an exact one."""
        ranged, unusual, isolated, *broken = measures > 1
        beyond = self._range_excesses(raw[ranged]) > self.limits[0]
        culprits = np.flatnonzero(beyond.any(axis=0)).tolist()
        if len(culprits) > _MOST_INPUTS_NAMED:
            names = [inputs[index].name for index in culprits]
            yield Message("outside.ranges", "{names} are outside their ranges", names=names), ranged
        else:
            for index in culprits:
                rows = ranged.copy()
                rows[ranged] = beyond[:, index]
                yield outside_range(inputs[index]), rows
        for relation, rows in zip(self.sums, broken, strict=True):
            yield broken_sum(relation, [variable.name for variable in inputs]), rows
        unexplained = ~np.any([ranged, *broken], axis=0)
        yield (
            Message("outside.relation", "this combination of inputs is unlike those in the training data"),
            unusual & unexplained,
        )
        yield Message("outside.hole", "no training row is near"), isolated & ~unusual & unexplained

    def gaps_to(self, training: np.ndarray, raw: np.ndarray) -> np.ndarray:
        """From each row of `raw` to the nearest of the raw rows `training`. An input's range counts as 2."""
        with computing():
            return _Nearest(self.encoding.apply(training))(self.encoding.apply(raw))

    @cached_property
    def mahalanobis(self) -> _Mahalanobis:
        return _Mahalanobis(self.reference)

    @cached_property
    def floors(self) -> np.ndarray:
        """Each input's least value, or -inf. For one that spans decades, a small share of the range is a long way."""
        medians = {feature.source: feature.fill for feature in self.encoding.features if feature.level is None}
        ends = enumerate(zip(self.low.tolist(), self.high.tolist(), strict=True))
        return np.array([floor_of(low, medians.get(at, math.nan), high, self.limits[0]) for at, (low, high) in ends])

    def _range_excesses(self, raw: np.ndarray) -> np.ndarray:
        excesses = _excesses(raw, self.low, self.high)
        return np.maximum(excesses, _UNDER_FLOOR * self.limits[0], out=excesses, where=raw < self.floors)


def fit_domain(
    raw: np.ndarray, rows: np.ndarray, inputs: tuple[Variable, ...], units: np.ndarray, encoding: Encoding | None = None
) -> TrainingDomain:
    """`units` numbers the training `rows`; those that share a number are held out together to set the limits.

    Given the `encoding` of a wider domain, it leaves the sums to that one.
    """
    chosen = subsample(np.arange(len(rows)), _MOST_REFERENCE_ROWS)
    sample = raw[rows[chosen]]
    distinct, units = np.unique(units[chosen], return_inverse=True)
    if len(distinct) < _FEWEST_UNITS:
        distinct = units = np.arange(len(sample))
    sums = () if encoding else find_relations(sample, inputs)
    encoding = encoding or fit_encoding(raw, rows[chosen], inputs, "robust")
    reference = encoding.apply(sample)
    count = min(_FOLDS, len(distinct))
    # Scattered over the folds, since neighbours in the file are often neighbours in the data.
    folds = np.random.default_rng(0).permutation(len(distinct))[units] % count
    measures = np.zeros((3, len(sample)))
    with computing():
        for fold in range(count if count > 1 else 0):
            held = folds == fold
            ends = np.fmin.reduce(sample[~held]), np.fmax.reduce(sample[~held])
            measures[0, held] = _largest(_excesses(sample[held], *ends))
            measures[1, held] = _Mahalanobis(reference[~held])(reference[held])
            measures[2, held] = _Nearest(reference[~held])(reference[held])
    rank = math.ceil((len(sample) + 1) * (1 - _FLAGGED_SHARE))
    # A small table's most unusual row is still a fairly common one, so it gets a margin.
    limits = np.sort(measures)[:, min(rank, len(sample)) - 1] * (1 + min(_MARGIN_CASES / len(distinct), _MOST_MARGIN))
    limits[0] = min(limits[0], _MOST_EXCESS)
    low, high = np.array([(variable.low, variable.high) for variable in inputs]).T
    limits = np.maximum(limits, _LEAST_LIMITS)
    return TrainingDomain(low, high, encoding, reference, tuple(limits.tolist()), sums)


class _Mahalanobis:
    """The Mahalanobis distance from some rows. Their covariance is shrunk a little, so that it has an inverse."""

    def __init__(self, rows: np.ndarray) -> None:
        self.centre = rows.mean(axis=0)
        self._centred = centred = rows - self.centre
        variance = np.vecdot(centred, centred).sum() / centred.size
        self._shrinkage = variance * (1e-3 + 0.05 * min(1, rows.shape[1] / len(rows))) + 1e-9

    @cached_property
    def whitening(self) -> np.ndarray:
        return self._inverse_root(self._centred.T @ self._centred).T

    def __call__(self, rows: np.ndarray, rough_below: float = 0.0) -> np.ndarray:
        """A distance under `rough_below` may be found in single precision."""
        centred = rows - self.centre
        if len(self.centre) > _WIDE * len(self._centred):
            along = centred @ self._spanned
            return np.sqrt(np.maximum(np.vecdot(centred, centred) - np.vecdot(along, along), 0) / self._shrinkage)
        if not rough_below:
            return np.linalg.norm(centred @ self.whitening, axis=1)
        whitened = centred.astype(np.float32) @ self._single_whitening
        distances = np.sqrt(np.vecdot(whitened, whitened), dtype=float)
        doubtful = ~(distances < rough_below)
        distances[doubtful] = self(rows[doubtful])
        return distances

    @cached_property
    def _single_whitening(self) -> np.ndarray:
        return self.whitening.astype(np.float32)

    @cached_property
    def _spanned(self) -> np.ndarray:
        """features x rows. By Woodbury's identity, a wide table needs only the products of its few rows."""
        centred = self._centred
        return centred.T @ self._inverse_root(centred @ centred.T).T / math.sqrt(len(centred))

    def _inverse_root(self, products: np.ndarray) -> np.ndarray:
        shrunk = products / len(self._centred) + self._shrinkage * np.eye(len(products))
        return np.linalg.inv(np.linalg.cholesky(shrunk))


class _Nearest:
    """Each row's Euclidean distance to the nearest reference row, by |a - b|² = |a|² - 2ab + |b|².

    If `rough`, the nearest row is picked in single precision, and only the distance to it is found in double.
    """

    def __init__(self, reference: np.ndarray, rough: bool = False) -> None:
        self._reference = np.ascontiguousarray(reference) if rough else reference
        self._rough = rough
        # About the centre, few digits cancel.
        self._centre = reference.mean(axis=0) if rough else 0.0
        searched = (reference - self._centre).astype(np.float32 if rough else float, copy=False)
        self._doubled = np.ascontiguousarray(-2 * searched.T)
        self._squares = np.vecdot(searched, searched)

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        squares = np.empty(len(rows))
        for start in range(0, len(rows), _BLOCK_ROWS):
            block = rows[start : start + _BLOCK_ROWS]
            partial = ((block - self._centre).astype(np.float32) if self._rough else block) @ self._doubled
            partial += self._squares
            if self._rough:
                steps = self._reference[partial.argmin(axis=1)]
                steps -= block
                squares[start : start + _BLOCK_ROWS] = np.vecdot(steps, steps)
            else:
                squares[start : start + _BLOCK_ROWS] = partial.min(axis=1) + np.vecdot(block, block)
        return np.sqrt(np.maximum(squares, 0))


def _excesses(raw: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Each cell's excess over its input's range, as a share of it. Any change in a constant input counts as 1."""
    beyond = np.maximum(low - raw, raw - high)
    return np.where(high > low, beyond / np.where(high > low, high - low, 1), beyond > 1e-9 * np.abs(high))


def _largest(excesses: np.ndarray) -> np.ndarray:
    return np.fmax.reduce(excesses, axis=1, initial=0.0)


def outside_range(variable: Variable) -> Message:
    ends = np.array([variable.low, variable.high])
    low, high = ends if variable.kind == "number" else map(variable.column(ends).text, range(2))
    return Message("outside.range", "“{name}” is outside {low} to {high}", name=variable.name, low=low, high=high)


def broken_sum(relation: Relation, names: list[str]) -> Message:
    """A long rule is no help at a glance, so only its inputs are named."""
    if len(relation.columns) <= _MOST_INPUTS_NAMED:
        return Message(
            "outside.sum", "the inputs do not satisfy a sum that holds in the data, {rule}", rule=relation.rule(names)
        )
    terms = [names[column] for column in relation.columns]
    return Message("outside.long_sum", "the sum of {names} differs from that in the data", names=terms)
