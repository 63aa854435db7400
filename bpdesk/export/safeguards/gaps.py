"""A small network that estimates the gap to the nearest training row, so that an export needs no rows to measure it."""

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.threads import computing
from bpdesk.engine.trainers.muon import Muon
from bpdesk.export.safeguards.axes import Axes, short
from bpdesk.model.auto.members import member_fit
from bpdesk.model.predictor.model import Model
from bpdesk.model.uncertainty.extrapolation import TrainingDomain

MOST_ROWS = 1500
USUAL_LAYERS, SMALL_LAYERS = (48, 32), (12,)
# The network answers asinh(SHARPNESS · (gap / limit - 1)), and so is most exact where the flag is decided.
SHARPNESS = 4.0
_HOLE = 2  # The gap's place among the domain's measures.
_MOST_AXES = 32
_LARGEST_LOT, _SMALLEST_LOT, _MOST_CELLS = 10_000, 200, 400_000
_MOST_FLAGGED_ANYWAY = 4000
_FOLDS = 10
# As shares of the limit. No smaller gap is taught, so the network is level around the rows and cannot point at one.
_LEAST_FLOOR, _MOST_FLOOR = 0.25, 0.7
_MARGIN = 0.1  # Cases reach this share of a range past what the range check allows.
_INPUT_RADIUS = 8
# Of cases anywhere in the ranges: the flagged ones that may be missed, and the others that may be flagged.
_MISSED_SHARE, _USUAL_FALSE_SHARE, _MOST_FALSE_SHARE = 0.04, 0.015, 0.03
_LOTS_TO_TUNE, _FEWEST_TO_TUNE = 6, 20
_RULE = Muon(steps=3000, decay=0.01, rate=0.03)


@dataclass(frozen=True, eq=False)
class GapNetwork:
    """Takes a row's distance from the centre and then its first components. It is flagged over `threshold`.

    The gap that its answer stands for is kept from `least` to `most` times the `limit`. No training row is further
    than `radius` from the centre, which bounds the gap of a far row from below.
    """

    stack: Stack
    threshold: float
    limit: float
    least: float
    most: float
    radius: float


def fit_gaps(model: Model, domain: TrainingDomain, raw: np.ndarray, axes: Axes, layers: tuple[int, ...]) -> GapNetwork:
    """Learns the gaps of made-up cases around the training rows `raw`."""
    random = np.random.default_rng(0)
    limit = domain.limits[_HOLE]
    radius = max(float(np.linalg.norm(domain.reference - axes.centre, axis=1).max()), limit)

    def measured(cases: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The network's inputs, the gaps as multiples of their limit, and whether another check flags the case."""
        cases = model.derived.completed(cases)
        measures = domain.measures_and_gaps(cases)[0]
        centred = domain.encoding.apply(cases) - axes.centre
        with computing():
            inputs = np.column_stack([np.linalg.norm(centred, axis=1), centred @ axes.directions[:_MOST_AXES].T])
        return inputs, measures[_HOLE], np.delete(measures, _HOLE, axis=0).max(axis=0) > 1

    cases = _Cases(model, domain, raw, random)
    inputs, gaps, flagged = measured(cases.of_all_kinds())
    # Where another check flags the case, the gap only widens the interval, so fewer cases will do.
    kept = np.concatenate([np.flatnonzero(~flagged), subsample(np.flatnonzero(flagged), _MOST_FLAGGED_ANYWAY)])
    least = float(np.clip(np.median(_held_out_gaps(domain, raw, random)) / limit, _LEAST_FLOOR, _MOST_FLOOR))
    gaps = np.maximum(gaps[kept], least)
    scales = np.full(inputs.shape[1], _INPUT_RADIUS / radius)
    job = Job(Rows(inputs[kept] * scales, np.arcsinh(SHARPNESS * (gaps[:, None] - 1))))
    architecture = Architecture((len(scales), *layers, 1), (*["relu"] * len(layers), "linear"))
    stack = member_fit(architecture, _RULE, [job], seed=0).run().stack().scaling_inputs(np.zeros(len(scales)), scales)
    stack = replace(stack, weights=short(stack.weights))
    inputs, true_gaps, flagged = measured(np.vstack([cases.anywhere() for _ in range(_LOTS_TO_TUNE)]))
    threshold = _threshold(stack.predict_mean(inputs)[:, 0], true_gaps > 1, flagged)
    return GapNetwork(stack, threshold, limit, least, float(gaps.max()), radius)


def _threshold(answers: np.ndarray, in_hole: np.ndarray, flagged: np.ndarray) -> float:
    """0 stands for the app's own limit. It moves up to avoid false flags, and down to miss fewer as far as it may."""
    ordinary, holes = answers[~in_hole & ~flagged], np.sort(answers[in_hole & ~flagged])
    if len(ordinary) < _FEWEST_TO_TUNE:
        return 0.0
    may_miss = int(_MISSED_SHARE * (in_hole | flagged).sum())
    highest = holes[may_miss] if may_miss < len(holes) else np.inf
    usual, lowest = np.quantile(ordinary, [1 - _USUAL_FALSE_SHARE, 1 - _MOST_FALSE_SHARE])
    return float(max(min(max(usual, 0.0), highest), lowest))


def _held_out_gaps(domain: TrainingDomain, raw: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The gaps that ordinary new rows have."""
    folds = random.permutation(len(raw)) % _FOLDS
    return np.concatenate([domain.gaps_to(raw[folds != fold], raw[folds == fold]) for fold in np.unique(folds)])


class _Cases:
    """Lots of made-up cases."""

    def __init__(self, model: Model, domain: TrainingDomain, raw: np.ndarray, random: np.random.Generator) -> None:
        self._domain, self._raw, self._random = domain, raw, random
        self._count = int(np.clip(_MOST_CELLS // len(domain.encoding.features), _SMALLEST_LOT, _LARGEST_LOT))
        self._shape = self._count, raw.shape[1]
        self._is_text = np.array([variable.kind == "category" for variable in model.inputs])

    def of_all_kinds(self) -> np.ndarray:
        """As people make them: anywhere, of values that occur, between rows, and rows with an input or two changed."""
        changes = self._random.uniform(1, 2, (self._count, 1))
        changed = self._random.random(self._shape) < changes / self._shape[1]
        lots = [
            self.anywhere(),
            self._occurring(),
            self._towards(self._rows()),
            self._towards(self.anywhere(self._domain.limits[0] + _MARGIN)),
            np.where(changed, self.anywhere(), self._rows()),
        ]
        return np.vstack(lots)

    def anywhere(self, past_ranges: float = 0.0) -> np.ndarray:
        low, high = self._domain.low, self._domain.high
        cases = low + (high - low) * self._random.uniform(-past_ranges, 1 + past_ranges, self._shape)
        return np.where(self._is_text, np.floor((high + 1) * self._random.random(self._shape)), cases)

    def _rows(self) -> np.ndarray:
        return self._raw[self._random.integers(len(self._raw), size=self._count)]

    def _occurring(self) -> np.ndarray:
        return np.take_along_axis(self._raw, self._random.integers(len(self._raw), size=self._shape), axis=0)

    def _towards(self, ends: np.ndarray) -> np.ndarray:
        starts, shares = self._rows(), self._random.random((self._count, 1))
        swapped = np.where(self._random.random(self._shape) < shares, ends, starts)
        return np.where(self._is_text, swapped, starts + shares * (ends - starts))
