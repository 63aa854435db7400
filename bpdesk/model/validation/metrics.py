"""How well predictions agree with the answers, in the user's units. NaN stands for a score that is not defined."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np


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
    """`confusion` is actual x predicted, with a last column for invalid outputs. The other arrays are per class."""

    rows: int
    accuracy: float
    invalid: int
    confusion: np.ndarray
    precision: np.ndarray
    recall: np.ndarray
    f1: np.ndarray


@dataclass(frozen=True, eq=False)
class Roc:
    """Calling a row positive when its score is at least `thresholds[i]` gives point i."""

    false_positive_rate: np.ndarray
    true_positive_rate: np.ndarray
    thresholds: np.ndarray
    area: float

    def rates_at(self, threshold: float) -> tuple[float, float]:
        """The false and the true positive rate."""
        point = np.count_nonzero(self.thresholds >= threshold) - 1
        return float(self.false_positive_rate[point]), float(self.true_positive_rate[point])

    def threshold_near(self, false_positive_rate: float, true_positive_rate: float) -> float:
        gaps = np.hypot(self.false_positive_rate - false_positive_rate, self.true_positive_rate - true_positive_rate)
        return min(float(self.thresholds[gaps.argmin()]), 1.0)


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
    nonzero = actual != 0
    return NumberScores(
        rows=len(actual),
        r2=1 - mse / variance if variance else np.nan,
        rmse=mse**0.5,
        mae=float(np.abs(errors).mean()),
        mape=float(100 * np.abs(errors[nonzero] / actual[nonzero]).mean()) if nonzero.any() else np.nan,
        bias=float(errors.mean()),
    )


def score_classes(actual: np.ndarray, predicted: np.ndarray, classes: int) -> ClassScores:
    """From class codes; a predicted code of -1 is an invalid output, and counts as wrong."""
    cells = actual * (classes + 1) + predicted % (classes + 1)
    confusion = np.bincount(cells, minlength=classes * (classes + 1)).reshape(classes, classes + 1)
    right = confusion.diagonal()
    called, present = confusion.sum(axis=0)[:-1], confusion.sum(axis=1)
    with np.errstate(invalid="ignore"):
        return ClassScores(
            rows=len(actual),
            accuracy=float(right.sum() / present.sum()),
            invalid=int(confusion[:, -1].sum()),
            confusion=confusion,
            precision=right / called,
            recall=right / present,
            f1=2 * right / (called + present),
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


def classes_at_threshold(outputs: np.ndarray, positive: int, threshold: float) -> np.ndarray:
    """Class `positive` where its output reaches the threshold, and elsewhere the likeliest of the others."""
    others = outputs.copy()
    others[:, positive] = -np.inf
    return np.where(outputs[:, positive] >= threshold, positive, others.argmax(axis=1))


def for_json(value: Any) -> Any:
    """Arrays become lists, and a score that is not defined becomes None."""
    if isinstance(value, dict):
        return {key: for_json(item) for key, item in value.items()}
    if isinstance(value, np.ndarray | list | tuple):
        return [for_json(item) for item in (value.tolist() if isinstance(value, np.ndarray) else value)]
    return None if isinstance(value, float) and not math.isfinite(value) else value
