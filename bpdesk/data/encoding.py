"""From the raw matrix to a network's inputs: filling, indicators for text, and scaling."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bpdesk.core.settings.preparation import ROBUST_SCALINGS, Scaling
from bpdesk.data.variables import Variable, known_ascending, median_of_sorted, name_order

_BLOCK_CELLS = 1 << 16
# A value is wild when it lies this many spans beyond the middle 90% of its column.
_WILD_SPANS = 8
_FEWEST_FOR_FENCES = 10
# As a share of the range. Or the few other values of a column that is nearly all 0 would come out huge.
_LEAST_DEVIATION = 0.1
# An offset above this, in scaled units, would cost digits if it were taken off after a network's first sums.
_MOST_DEFERRED_OFFSET = 4
_FEW_IN_TAILS = 0.1  # As a share of the cells.


@dataclass(frozen=True)
class Feature:
    """One input of a network, made from raw column `source`.

    x = the cell, or with a `level`, 1 where the cell is that level and 0 elsewhere; `fill` where it is missing
    c = x clipped to [low, high]; None leaves an end open
    u = c + tail · sign(x - c) · log(1 + |x - c| / tail), or c where tail is 0
    feature = (u - offset) · scale
    """

    source: int
    fill: float
    offset: float
    scale: float
    level: int | None = None
    low: float | None = None
    high: float | None = None
    tail: float = 0.0

    @property
    def is_logarithm(self) -> bool:
        return bool(self.tail) and self.low == self.high == self.tail

    @property
    def is_ramp(self) -> bool:
        return self.low is not None and self.high is not None and not self.tail

    def scaled(self, offset: float, scale: float) -> Feature:
        """With another offset and scale. It is three times as quick as `replace`."""
        return Feature(self.source, self.fill, offset, scale, self.level, self.low, self.high, self.tail)


@dataclass(frozen=True)
class Encoding:
    features: tuple[Feature, ...]

    def apply(self, raw: np.ndarray, rows: np.ndarray | None = None, dtype: type = float) -> np.ndarray:
        """Encode all of `raw`, or those `rows` of it as `dtype`, with no large array but the result."""
        # Encoding and predicting are quickest by columns. Chosen rows are for training, which draws them whole.
        shape = (len(raw) if rows is None else len(rows), len(self.features))
        encoded: np.ndarray = np.empty(shape, order="F") if rows is None else np.empty(shape, dtype)
        step = max(1, _BLOCK_CELLS // len(self.features))
        for start in range(0, len(encoded), step):
            block = slice(start, start + step)
            if rows is None:
                self.write(encoded[block], raw[block])
                continue
            chosen = raw.T.take(rows[block], 1).T if raw.flags.f_contiguous else raw[rows[block]]
            columns = np.empty(encoded[block].shape, order="F")
            self.write(columns, chosen)
            encoded[block] = columns
        return encoded

    def write(self, out: np.ndarray, raw: np.ndarray) -> None:
        """Encode a block of rows into `out`. An infinite cell becomes NaN, so that its row gets no prediction."""
        self._arrays.encode(raw, out)

    @cached_property
    def unscaled(self) -> tuple[Encoding, np.ndarray, np.ndarray]:
        """A quicker encoding, with the offsets and scales that are then left for a network's first layer to apply."""
        offsets, scales = self._arrays.offset, self._arrays.scale
        kept = np.where(np.abs(offsets * scales) > _MOST_DEFERRED_OFFSET, offsets, 0.0)
        features = (f.scaled(offset, 1.0) for f, offset in zip(self.features, kept, strict=True))
        return Encoding(tuple(features)), offsets - kept, scales

    def names(self, variables: Sequence[Variable]) -> list[str]:
        return [_feature_name(feature, variables[feature.source]) for feature in self.features]

    @cached_property
    def _arrays(self) -> _FeatureArrays:
        return _FeatureArrays(self.features)


class _FeatureArrays:
    """The features' numbers as arrays. A step that no feature needs costs nothing."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.source = np.array([feature.source for feature in features])
        self.fill, self.offset, self.scale, level, low, high, tail = np.array(
            [(f.fill, f.offset, f.scale, f.level, f.low, f.high, f.tail) for f in features], dtype=float
        ).T.copy()
        self.in_order = np.array_equal(self.source, np.arange(len(features)))
        self.indicators = np.flatnonzero(~np.isnan(level))
        self.level = level[self.indicators]
        self.clips = not (np.isnan(low).all() and np.isnan(high).all())
        self.low = np.where(np.isnan(low), -np.inf, low)
        self.high = np.where(np.isnan(high), np.inf, high)
        self.tailed = np.flatnonzero(tail)
        self.tail = tail[self.tailed]
        self.shifts = self.offset.any()
        self.scales = (self.scale != 1).any()

    def encode(self, raw: np.ndarray, out: np.ndarray) -> None:
        out[:] = raw[:, : out.shape[1]] if self.in_order else raw[:, self.source]
        finite = np.isfinite(out)
        gaps = None if finite.all() else np.where(np.isnan(out), self.fill, np.nan)
        if len(self.indicators):
            out[:, self.indicators] = out[:, self.indicators] == self.level
        if gaps is not None:
            np.copyto(out, gaps, where=~finite)
        if self.clips:
            self._clip(out)
        if self.shifts:
            out -= self.offset
        if self.scales:
            out *= self.scale

    def _clip(self, out: np.ndarray) -> None:
        """Logarithms are slow, and as a rule few cells are out in the tails. So only those get one."""
        beyond = out.T[self.tailed]
        np.maximum(out, self.low, out=out)
        np.minimum(out, self.high, out=out)
        beyond -= out.T[self.tailed]
        cells = np.flatnonzero(beyond != 0)
        if len(cells) > _FEW_IN_TAILS * beyond.size:
            out.T[self.tailed] += _softened(beyond, self.tail[:, None])
        else:
            columns, rows = np.divmod(cells, len(out))
            out[rows, self.tailed[columns]] += _softened(beyond[columns, rows], self.tail[columns])


def _softened(beyond: np.ndarray, tail: np.ndarray) -> np.ndarray:
    return np.copysign(tail * np.log1p(np.abs(beyond) / tail), beyond)


def fit_encoding(
    raw: np.ndarray,
    rows: np.ndarray,
    variables: Sequence[Variable],
    scaling: Scaling,
    fitted: Mapping[int, Feature] | None = None,
) -> Encoding:
    """Learn filling and scaling from `rows` alone. Features come in the order of the variables' names.

    `fitted` holds the features, by source, that have been learnt from the same rows already.
    """
    features: list[Feature] = []
    for source in name_order(variables):
        if variables[source].indirect:
            continue
        if fitted and source in fitted:
            features.append(fitted[source])
            continue
        values = known_ascending(raw[:, source], rows)
        values = values if len(values) else np.zeros(1)
        if variables[source].kind == "category":
            own, fill = _indicators(source, values, scaling), variables[source].fill
            features += own if fill is None else (replace(each, fill=float(each.level == fill)) for each in own)
        else:
            features.append(number_feature(source, values, scaling))
    return Encoding(tuple(features))


def scale_of(values: np.ndarray, scaling: Scaling) -> tuple[float, float]:
    """The offset and scale that bring `values` to the scaling's range. A constant gets scale 0."""
    return _scale_between(float(values.min()), float(values.max()), values, scaling)


def _scale_between(low: float, high: float, values: np.ndarray, scaling: Scaling) -> tuple[float, float]:
    if low == high:
        return low, 0.0
    if scaling in ("zscore", "robust-zscore"):
        deviation = max(float((values / (high - low)).std()), _LEAST_DEVIATION if scaling in ROBUST_SCALINGS else 0)
        return float(values.mean()), 1 / deviation / (high - low)
    return (low, 1 / (high - low)) if scaling == "minmax01" else (low / 2 + high / 2, 2 / (high - low))


def outlier_fences(ascending: np.ndarray) -> tuple[float, float]:
    """Values outside these limits are wild: far enough from the rest to flatten them under min-max scaling."""
    trimmed = math.ceil(len(ascending) / 20)
    if len(ascending) < _FEWEST_FOR_FENCES or ascending[trimmed] == ascending[-1 - trimmed]:
        return -np.inf, np.inf
    low, high = float(ascending[trimmed]), float(ascending[-1 - trimmed])
    return low - _WILD_SPANS * (high - low), high + _WILD_SPANS * (high - low)


def number_feature(source: int, ascending: np.ndarray, scaling: Scaling) -> Feature:
    median = median_of_sorted(ascending)
    low, high = outlier_fences(ascending) if scaling in ROBUST_SCALINGS else (-np.inf, np.inf)
    least, most = float(ascending[0]), float(ascending[-1])
    if low <= least and most <= high:
        return Feature(source, median, *_scale_between(least, most, ascending, scaling))
    # The inliers set the range. Wild ones keep their order, but grow only logarithmically beyond it.
    inliers = ascending[(ascending >= low) & (ascending <= high)]
    low, high = float(inliers[0]), float(inliers[-1])
    return Feature(source, median, *scale_of(inliers, scaling), low=low, high=high, tail=(high - low) / 10)


def _indicators(source: int, codes: np.ndarray, scaling: Scaling) -> list[Feature]:
    levels, counts = np.unique(codes, return_counts=True)
    if len(levels) == 1:
        return [Feature(source, 1.0, 1.0, 0.0, int(levels[0]))]
    if len(levels) == 2:
        offset, scale = (0.0, 1.0) if scaling == "minmax01" else (0.5, 2.0)
        return [Feature(source, float(counts[1] / len(codes)), offset, scale, int(levels[1]))]
    shares = (counts / len(codes)).tolist()
    return [Feature(source, share, 0.0, 1.0, int(level)) for level, share in zip(levels, shares, strict=True)]


def _feature_name(feature: Feature, variable: Variable) -> str:
    if feature.level is not None:
        return f"{variable.name} = {variable.levels[feature.level]}"
    if feature.is_ramp:
        return f"{variable.name} [{feature.low:.3g}, {feature.high:.3g}]"
    return variable.name
