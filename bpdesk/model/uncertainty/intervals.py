"""The 90% interval around a prediction: normalised conformal prediction (Papadopoulos et al. 2008)."""

import math
from dataclasses import dataclass, replace
from itertools import product
from statistics import NormalDist
from typing import Self

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.model.validation.significance import effective_cases

COVERAGE = 0.9
DEVIATIONS = NormalDist().inv_cdf(0.5 + COVERAGE / 2)

# Ranks of the prediction. The last comes twice: its second knot is moved far out, for widths that keep growing.
_KNOTS = np.append(np.linspace(-1, 1, 9), 1)
_GROWTHS = (0.03, 0.1, 0.3, 1.0, 3.0)
_POWERS = (0.0, 0.5, 1.0)
# The logarithm of the width is a parabola over the knots. A prior keeps few rows from claiming a shape.
_PARABOLAS = list(product(np.linspace(-2, 2, 17), np.linspace(-1.5, 1.5, 7)))
_SHAPES = np.array([slope * _KNOTS + curvature * _KNOTS**2 for slope, curvature in _PARABOLAS])
_SHAPE_PENALTIES = np.array([3 * slope**2 + 6 * curvature**2 for slope, curvature in _PARABOLAS])
_MARGIN_CASES = 2
_NEAREST_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Band:
    """One target's half width: `widths` at the predicted `levels`, times √(1 + growth · gap²).

    Past `reach`, the largest gap that the held-out rows had, nothing is known, and it widens by the target's own
    `deviation` for each further unit of gap. Nor does it narrow below the `nearest` gap that was tested.
    """

    levels: np.ndarray
    widths: np.ndarray
    growth: float
    reach: float
    deviation: float
    nearest: float = 0.0

    def half_widths(self, predicted: np.ndarray, gaps: np.ndarray) -> np.ndarray:
        near = np.interp(predicted, self.levels, self.widths) * np.hypot(
            1, self.growth**0.5 * np.maximum(gaps, self.nearest)
        )
        return np.hypot(near, DEVIATIONS * self.deviation * np.maximum(gaps - self.reach, 0))


@dataclass(frozen=True, eq=False)
class Mixes:
    """`known` lists the combinations of the raw `columns` that the training rows had."""

    columns: tuple[int, ...]
    known: np.ndarray

    @classmethod
    def of(cls, raw: np.ndarray, columns: tuple[int, ...]) -> Self:
        _, first = np.unique(_keys(raw[:, columns]), return_index=True)
        return cls(columns, raw[np.sort(first)][:, columns])

    def are_new(self, raw: np.ndarray) -> np.ndarray:
        known, asked = np.sort(_keys(self.known)), _keys(raw[:, self.columns])
        return known[np.minimum(np.searchsorted(known, asked), len(known) - 1)] != asked


@dataclass(frozen=True, eq=False)
class Intervals:
    """A band per target. Where `mixes` recur, a row of any other mix gets the `new_mix` bands."""

    bands: tuple[Band, ...]
    mixes: Mixes | None = None
    new_mix: tuple[Band, ...] = ()

    def half_widths(self, raw: np.ndarray, outputs: np.ndarray, gaps: np.ndarray) -> np.ndarray:
        """`outputs` and `gaps` are rows x targets."""
        widths = _half_widths(self.bands, outputs, gaps)
        if self.mixes:
            new = self.mixes.are_new(raw)
            widths[new] = _half_widths(self.new_mix, outputs[new], gaps[new])
        return widths


def fit_bands(
    errors: np.ndarray, predicted: np.ndarray, gaps: np.ndarray, deviations: np.ndarray, units: np.ndarray
) -> tuple[Band, ...]:
    """From held-out rows x targets, and each row's gap to the rows that its prediction was trained on.

    Rows that share a number in `units` are related, and tell less than as many others would.
    """
    bands = []
    for own, outputs, deviation in zip(errors.T, predicted.T, deviations.tolist(), strict=True):
        known = np.isfinite(own)
        if known.any():
            cases = effective_cases(own[known], np.unique(units[known], return_inverse=True)[1])
            bands.append(_fit_band(outputs[known], np.abs(own[known]), gaps[known], deviation, cases))
        else:
            bands.append(Band(np.zeros(1), np.full(1, DEVIATIONS * deviation), 0.0, 0.0, deviation))
    return tuple(bands)


def _fit_band(predicted: np.ndarray, errors: np.ndarray, gaps: np.ndarray, deviation: float, cases: float) -> Band:
    levels = np.quantile(predicted, (_KNOTS + 1) / 2)
    levels[-1] += 10 * (levels[-1] - levels[0])
    usual_gap = max(float(np.mean(gaps)), 0.01)
    some = subsample(np.arange(len(errors)))
    sizes = errors[some] / deviation + 1e-12
    shape, growth = _likeliest_form(levels, predicted[some], sizes, gaps[some] / usual_gap, min(cases / len(some), 1))
    unscaled = Band(
        levels,
        np.exp(shape),
        growth / usual_gap**2,
        float(gaps.max()),
        deviation,
        float(np.quantile(gaps, _NEAREST_SHARE)),
    )
    ratios = np.sort(errors / unscaled.half_widths(predicted, gaps))
    # On few rows the form was fitted partly to their luck, and even their largest error may be too small a bound.
    scale = ratios[min(math.ceil((len(ratios) + 1) * COVERAGE), len(ratios)) - 1] * (1 + _MARGIN_CASES / cases)
    return replace(unscaled, widths=unscaled.widths * scale)


def _likeliest_form(
    levels: np.ndarray, predicted: np.ndarray, errors: np.ndarray, gaps: np.ndarray, weight: float
) -> tuple[np.ndarray, float]:
    """The likeliest log widths at the `levels`, and growth with the gap, for Laplace errors, which resist outliers.

    Each row counts as `weight` of an independent one.
    """
    shapes, penalties = _SHAPES, _SHAPE_PENALTIES
    middle = np.median(predicted)
    if levels[0] >= 0 and middle > 0:
        # A positive quantity's error is often a share of its size, which ranks alone cannot follow into a long tail.
        sizes = np.log(levels / middle + 0.1)
        shapes = np.vstack([shapes + power * sizes for power in _POWERS])
        penalties = np.tile(penalties, len(_POWERS))
    basis = np.array([np.interp(predicted, levels, knot) for knot in np.eye(len(levels))])
    by_level = np.einsum("sk,kr->sr", shapes, basis)
    by_gap = 0.5 * np.log1p(np.outer(_GROWTHS, gaps**2))
    mean_ratio = np.einsum("sr,gr->sg", np.exp(-by_level), errors * np.exp(-by_gap)) / len(errors)
    loss = len(errors) * np.log(mean_ratio) + (by_level.sum(axis=1) + penalties / weight)[:, None] + by_gap.sum(axis=1)
    shape, growth = np.unravel_index(loss.argmin(), loss.shape)
    return shapes[shape], _GROWTHS[growth]


def _half_widths(bands: tuple[Band, ...], outputs: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    return np.stack([band.half_widths(*own) for band, *own in zip(bands, outputs.T, gaps.T, strict=True)], axis=1)


def _keys(values: np.ndarray) -> np.ndarray:
    """Each row as one comparable item."""
    plain = np.ascontiguousarray(np.nan_to_num(values, nan=np.inf) + 0.0)
    return plain.view(f"V{plain.itemsize * plain.shape[1]}")[:, 0]
