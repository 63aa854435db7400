"""One class against the rest, at every threshold: precision and recall, cost, and calibration.

Rows count by the decision's `row_weights`, so the curves are those for the true shares.
"""

from dataclasses import dataclass

import numpy as np

from bpdesk.model.predictor.decision import Decision
from bpdesk.model.validation.metrics import Roc, auc_with_interval, roc, wilson_interval

_FEWEST_BINS, _MOST_BINS = 2, 10
_EVENTS_PER_BIN = 8


@dataclass(frozen=True, eq=False)
class Calibration:
    """For each bin of rows, the mean probability, and the share that were events with its 95% interval."""

    predicted: np.ndarray
    observed: np.ndarray
    low: np.ndarray
    high: np.ndarray


@dataclass(frozen=True, eq=False)
class ClassCurves:
    """`share` is the class's share of the rows. `auc` has the area and the ends of its interval.

    `miss_cost` is the cost of missing the class, and `alarm_cost` the mean cost of calling another row by it.
    """

    roc: Roc
    share: float
    auc: tuple[float, float, float]
    miss_cost: float
    alarm_cost: float
    calibration: Calibration

    @property
    def precision(self) -> np.ndarray:
        """At each point of the ROC curve. The first calls no row, and takes the second's."""
        hits = self.share * self.roc.true_positive_rate[1:]
        precision = hits / (hits + (1 - self.share) * self.roc.false_positive_rate[1:])
        return np.append(precision[0], precision)

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.roc.true_positive_rate) @ self.precision[1:])

    @property
    def costs(self) -> np.ndarray:
        """The mean cost per row at each point of the ROC curve."""
        misses = self.share * (1 - self.roc.true_positive_rate)
        return self.miss_cost * misses + self.alarm_cost * (1 - self.share) * self.roc.false_positive_rate


def class_curves(
    actual: np.ndarray, outputs: np.ndarray, code: int, decision: Decision, units: np.ndarray | None = None
) -> ClassCurves | None:
    """From class codes. There are none unless the rows hold both this class and another."""
    is_event, scores = actual == code, outputs[:, code]
    if (curve := roc(is_event, scores)) is None:
        return None
    ones = (1.0,) * outputs.shape[1]
    weights, costs = np.array(decision.row_weights or ones)[actual], np.array(decision.stated_costs or ones)
    return ClassCurves(
        roc=curve,
        share=float(np.average(is_event, weights=weights)),
        auc=auc_with_interval(is_event.astype(int), np.column_stack([-scores, scores]), units),
        miss_cost=float(costs[code]),
        alarm_cost=float(np.average(costs[actual[~is_event]], weights=weights[~is_event])),
        calibration=_calibration(is_event, scores, weights),
    )


def _calibration(is_event: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> Calibration:
    """The bins share out the outcomes' variance equally, so a rare class does not get nine empty bins of ten."""
    count = np.clip(min(is_event.sum(), (~is_event).sum()) // _EVENTS_PER_BIN, _FEWEST_BINS, _MOST_BINS)
    values, ranks = np.unique(scores, return_inverse=True)
    variances = np.bincount(ranks, weights) * (np.abs(values * (1 - values)) + 1e-12)
    middles = (np.cumsum(variances) - variances / 2) / variances.sum()
    bins = np.unique(np.minimum(middles * count, count - 1).astype(int), return_inverse=True)[1][ranks]
    totals = np.bincount(bins, weights)
    observed = np.bincount(bins, weights * is_event) / totals
    # How many equal rows each bin is worth: by the variance of its weighted share or, failing that, by Kish's rule.
    scatter = np.bincount(bins, (weights * (is_event - observed[bins])) ** 2) / totals**2
    worth = totals**2 / np.bincount(bins, weights**2)
    np.divide(observed * (1 - observed), scatter, out=worth, where=(scatter > 0) & (observed % 1 > 0))
    return Calibration(np.bincount(bins, weights * scores) / totals, observed, *wilson_interval(observed, worth))
