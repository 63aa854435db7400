"""How well predictions agree with the answers, in the user's units. NaN stands for a score that is not defined."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bpdesk.data.classes import proper_classes

_DEVIATIONS_95 = 1.96


@dataclass(frozen=True)
class NumberScores:
    """`mape` is in percent, over rows whose answer is not 0. `bias` is the mean of predicted minus actual."""

    rows: int
    r2: float
    rmse: float
    mae: float
    mape: float
    bias: float


@dataclass(frozen=True, eq=False)
class ClassScores:
    """`confusion` is actual x predicted, with a last column for invalid outputs. The other arrays are per class.

    `false_alarms` is the share of the other classes' rows that were called this one. `kappa` is Cohen's. `cost` is the
    mean per row, and `constant_cost` that of the best answer that is always the same.
    """

    rows: int
    accuracy: float
    invalid: int
    confusion: np.ndarray
    precision: np.ndarray
    recall: np.ndarray
    f1: np.ndarray
    false_alarms: np.ndarray
    kappa: float
    cost: float
    constant_cost: float


@dataclass(frozen=True, eq=False)
class Roc:
    """Calling a row positive when its score is at least `thresholds[i]` gives point i."""

    false_positive_rate: np.ndarray
    true_positive_rate: np.ndarray
    thresholds: np.ndarray
    area: float

    def point_at(self, threshold: float | np.ndarray) -> Any:
        """The index of the point that each threshold gives."""
        return np.searchsorted(-self.thresholds, -np.asarray(threshold), side="right") - 1

    def rates_at(self, threshold: float) -> tuple[float, float]:
        """The false and the true positive rate."""
        point = self.point_at(threshold)
        return float(self.false_positive_rate[point]), float(self.true_positive_rate[point])

    def threshold_near(self, false_positive_rate: float, true_positive_rate: float) -> float:
        gaps = np.hypot(self.false_positive_rate - false_positive_rate, self.true_positive_rate - true_positive_rate)
        return self._threshold_of(int(gaps.argmin()))

    def threshold_for(self, true_positive_rate: float) -> float:
        return self._threshold_of(int(np.abs(self.true_positive_rate - true_positive_rate).argmin()))

    def _threshold_of(self, point: int) -> float:
        """Halfway to the next score, so that no rounding can move a row across it."""
        ends = np.append(np.minimum(self.thresholds, 1), 0)
        return float(ends[point] + ends[point + 1]) / 2


def column_means(values: np.ndarray) -> np.ndarray:
    """Of the known values, and 0 for a column that has none."""
    return np.nansum(values, axis=0) / np.maximum((~np.isnan(values)).sum(axis=0), 1)


def mean_square(errors: np.ndarray) -> np.ndarray:
    """Over the known values of the last axis, and NaN where there are none."""
    counts = (~np.isnan(errors)).sum(axis=-1)
    return np.nansum(errors**2, axis=-1) / np.where(counts, counts, np.nan)


def score_numbers(actual: np.ndarray, predicted: np.ndarray) -> NumberScores:
    known = ~np.isnan(actual + predicted)
    errors = (predicted - actual)[known]
    actual = actual[known]
    if not len(actual):
        return NumberScores(0, *[np.nan] * 5)
    mse = float(np.mean(errors**2))
    variance = float(actual.var())
    nonzero, bias = actual != 0, float(errors.mean())
    return NumberScores(
        rows=len(actual),
        r2=1 - mse / variance if variance else np.nan,
        rmse=mse**0.5,
        mae=float(np.abs(errors).mean()),
        mape=float(100 * np.abs(errors[nonzero] / actual[nonzero]).mean()) if nonzero.any() else np.nan,
        bias=0.0 if bias**2 < 1e-20 * mse else bias,  # A least-squares fit leaves only the error of the arithmetic.
    )


def score_classes(
    actual: np.ndarray, predicted: np.ndarray, classes: int, weights: Sequence[float] = (), costs: Sequence[float] = ()
) -> ClassScores:
    """From class codes; a predicted code of -1 is an invalid output, and counts as wrong.

    A row counts as much as its class's one of the `weights`, in all but the counts. Missing it costs its `costs`.
    """
    cells = actual * (classes + 1) + predicted % (classes + 1)
    confusion = np.bincount(cells, minlength=classes * (classes + 1)).reshape(classes, classes + 1)
    weighted = confusion * np.reshape(weights or 1, (-1, 1))
    right = weighted.diagonal()
    called, present = weighted.sum(axis=0)[:-1], weighted.sum(axis=1)
    total, prices = present.sum(), np.array(costs or 1)
    with np.errstate(invalid="ignore", divide="ignore"):
        accuracy, by_chance = right.sum() / total, called @ present / total**2
        return ClassScores(
            rows=len(actual),
            accuracy=float(accuracy),
            invalid=int(confusion[:, -1].sum()),
            confusion=confusion,
            precision=right / called,
            recall=right / present,
            f1=2 * right / (called + present),
            false_alarms=(called - right) / (total - present),
            kappa=float((accuracy - by_chance) / (1 - by_chance)),
            cost=float(((present - right) * prices).sum() / total),
            constant_cost=float(((present * prices).sum() - (present * prices).max()) / total),
        )


def roc(positive: np.ndarray, scores: np.ndarray) -> Roc | None:
    """The ROC curve of one class against the rest. There is none unless both occur."""
    if positive.all() or not positive.any():
        return None
    order = np.argsort(-scores, kind="stable")
    last_of_tie = np.append(np.flatnonzero(np.diff(scores[order])), len(scores) - 1)
    hits = np.append(0, np.cumsum(positive[order])[last_of_tie])
    alarms = np.append(0, last_of_tie + 1) - hits
    false_rate, true_rate = alarms / alarms[-1], hits / hits[-1]
    thresholds = np.append(np.inf, scores[order][last_of_tie])
    return Roc(false_rate, true_rate, thresholds, float(np.trapezoid(true_rate, false_rate)))


def auc_with_interval(
    actual: np.ndarray, outputs: np.ndarray, units: np.ndarray | None = None
) -> tuple[float, float, float]:
    """The mean AUC of each class against the rest, and the ends of its 95% interval, from class codes.

    The variance is DeLong's (1988), with the rows of a unit as one piece of evidence (Obuchowski 1997). The interval
    is symmetric in the log odds, so it stays between 0 and 1. A stray class of a row or two has no share in the mean:
    it cannot be learnt once its rows are held out.
    """
    counts = np.bincount(actual, minlength=outputs.shape[1])
    present = proper_classes(counts)
    present = present[counts[present] > 0]
    if len(present) < 2:
        return math.nan, math.nan, math.nan
    area, influence = 0.0, np.zeros(len(actual))
    for code in present:
        positive = actual == code
        _, ranks = np.unique(outputs[:, code], return_inverse=True)
        events, others = (np.bincount(ranks[own], minlength=ranks.max() + 1) for own in (positive, ~positive))
        # For each row, the share of the other side's rows that it is ranked rightly against.
        outranks = (np.cumsum(others) - others / 2)[ranks] / others.sum()
        outranked = 1 - (np.cumsum(events) - events / 2)[ranks] / events.sum()
        own_area = float(outranks[positive].mean())
        area += own_area / len(present)
        scales = [max(count * (count - 1), 1) ** -0.5 / len(present) for count in (events.sum(), others.sum())]
        influence += np.where(positive, (outranks - own_area) * scales[0], (outranked - own_area) * scales[1])
    totals = influence if units is None else np.bincount(units, influence)
    deviation, fewest = float(np.linalg.norm(totals)), np.minimum(counts, len(actual) - counts)[present].mean()
    if not 1e-9 < area < 1 - 1e-9 or not deviation or fewest < 2:
        # The rows show no scatter to go by, so it is Wilson's interval for the rows of the smaller side.
        area = min(max(area, 0.0), 1.0)
        low, high = wilson_interval(np.array(area), np.array(fewest))
        return area, float(low), float(high)
    factor = math.exp(min(_DEVIATIONS_95 * deviation / (area * (1 - area)), 50))
    return area, area / (area + (1 - area) * factor), area / (area + (1 - area) / factor)


def interval_text(low: float, high: float) -> str:
    return f"{low:.3f} – {high:.3f}" if math.isfinite(low + high) else ""


def wilson_interval(share: np.ndarray, count: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The 95% interval of a share of `count` independent rows (Wilson 1927)."""
    pull = _DEVIATIONS_95**2 / count
    centre, reach = share + pull / 2, np.sqrt(np.maximum(pull * share * (1 - share), 0) + pull**2 / 4)
    return np.maximum((centre - reach) / (1 + pull), 0), np.minimum((centre + reach) / (1 + pull), 1)


def for_json(value: Any) -> Any:
    """Arrays become lists, and a score that is not defined becomes None."""
    if isinstance(value, dict):
        return {key: for_json(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | list | tuple):
        return [for_json(item) for item in (value.tolist() if isinstance(value, np.ndarray) else value)]
    return None if isinstance(value, float) and not math.isfinite(value) else value
