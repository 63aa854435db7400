"""Five grades of a map's values, and how the known events fall among them."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import phrase

GRADE_NAMES = (phrase("Very low"), phrase("Low"), phrase("Moderate"), phrase("High"), phrase("Very high"))
METHOD_NAMES = {"natural": phrase("Natural breaks"), "quantiles": phrase("Quantiles"), "own": phrase("Manual breaks")}
_GRADES = len(GRADE_NAMES)
_BINS = 400
_CURVE_POINTS = 400


@dataclass(frozen=True)
class Breaks:
    """How the limits between the grades are set. `limits` are the user's own."""

    method: Literal["natural", "quantiles", "own"] = "natural"
    limits: tuple[float, ...] = ()

    @classmethod
    def of_text(cls, text: str) -> "Breaks":
        """“natural”, “quantiles”, or four rising numbers. 20% is 0.2."""
        word = text.strip().lower()
        if word in ("natural", "quantiles"):
            return cls("natural" if word == "natural" else "quantiles")
        parts = word.translate(str.maketrans(",;，；、", "     ")).split()
        try:
            limits = tuple(float(part[:-1]) / 100 if part.endswith("%") else float(part) for part in parts)
        except ValueError:
            limits = ()
        if len(limits) != _GRADES - 1 or not np.isfinite(limits).all() or any(a >= b for a, b in pairwise(limits)):
            raise BpdeskError(
                "bad_breaks",
                "Five grades need four increasing breaks, such as 0.1, 0.3, 0.5, 0.7, and not “{text}”.",
                text=text,
            )
        return cls("own", limits)

    def check(self, are_probabilities: bool) -> None:
        if are_probabilities and not all(0 < limit < 1 for limit in self.limits):
            raise BpdeskError("breaks_not_probabilities", "The breaks are probabilities: write 0.2 or 20%.")

    def limits_for(self, values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """The least value of each grade but the first. `sizes` weigh the values."""
        if self.method == "own":
            return np.array(self.limits)
        if self.method == "natural":
            return natural_breaks(values, sizes)
        order = np.argsort(values)
        before = (np.cumsum(sizes[order]) - sizes[order] / 2) / sizes.sum()
        places = np.minimum(np.searchsorted(before, np.arange(1, _GRADES) / _GRADES), len(values) - 1)
        # Where much of the map has the least value, that is still the lowest grade.
        return np.maximum(values[order[places]], np.nextafter(values.min(), np.inf))


def grades_of(values: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """0 to 4, and NaN where there is no value. A value on a limit has the higher grade."""
    return np.where(np.isnan(values), np.nan, np.searchsorted(limits, values, side="right"))


def natural_breaks(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Jenks's breaks, which leave the least variance within the grades, by Fisher's dynamic programme on fine bins."""
    even = np.linspace(values.min(), values.max(), _BINS)
    edges = np.union1d(even, np.quantile(values, np.linspace(0, 1, _BINS)))
    bins = np.unique(np.searchsorted(edges, values, side="right"), return_inverse=True)[1]
    count = bins.max() + 1
    lows, highs = np.full(count, np.inf), np.full(count, -np.inf)
    np.minimum.at(lows, bins, values)
    np.maximum.at(highs, bins, values)
    between = (highs[:-1] + lows[1:]) / 2
    if count <= _GRADES:  # So few distinct values are a grade each, from the lowest.
        return np.append(between, [np.nextafter(highs[-1], np.inf)] * (_GRADES - count))
    weights, sums = (
        np.append(0, np.bincount(bins, each).cumsum()) for each in (sizes, sizes * (values - values.mean()))
    )
    # gains[i, j] is the variance explained by a grade of the bins from i up to j.
    within = weights - weights[:, None]
    gains = np.where(within > 0, (sums - sums[:, None]) ** 2 / np.where(within > 0, within, 1), -np.inf)
    best, starts = gains[0], []
    for _ in range(_GRADES - 1):
        totals = best[:, None] + gains
        starts.append(totals.argmax(axis=0))
        best = totals.max(axis=0)
    cuts = [count]
    for start in reversed(starts):
        cuts.append(start[cuts[-1]])
    return between[np.array(cuts[:0:-1]) - 1]


def shares_by_grade(values: np.ndarray, limits: np.ndarray, sizes: np.ndarray | None = None) -> np.ndarray:
    totals = np.bincount(grades_of(values, limits).astype(int), sizes, _GRADES)
    return totals / totals.sum()


@dataclass(frozen=True, eq=False)
class SuccessRate:
    """The share of the `events` that lie in each share of the `area`, from its highest values down."""

    area: np.ndarray
    events: np.ndarray
    area_under: float


def success_rate(values: np.ndarray, sizes: np.ndarray, events: np.ndarray) -> SuccessRate:
    """`events` are the values at the events. One that ties with some cells counts as in the middle of them."""
    order = np.argsort(values)
    below = np.append(0, np.cumsum(sizes[order])) / sizes.sum()
    ends = [below[np.searchsorted(values[order], events, side=side)] for side in ("left", "right")]
    above = np.sort(np.clip(1 - (ends[0] + ends[1]) / 2, 0, 1))
    area = np.linspace(0, 1, _CURVE_POINTS + 1)
    caught = np.searchsorted(above, area, side="right") / len(events)
    return SuccessRate(np.append(0, area), np.append(0, caught), float(1 - above.mean()))
