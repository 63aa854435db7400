"""The scores that a comparison of methods takes of each fold."""

from collections.abc import Sequence

import numpy as np

from bpdesk.core.messages import phrase
from bpdesk.model.validation.metrics import roc, score_classes, score_numbers

NUMBER_SCORES = ("r2", "rmse", "mae", "mape")
CLASS_SCORES = ("accuracy", "f1", "auc")
HIGHER_IS_BETTER = ("r2", *CLASS_SCORES)
SCORE_NAMES = {
    "r2": phrase("R²"),
    "rmse": phrase("RMSE"),
    "mae": phrase("MAE"),
    "mape": phrase("MAPE %"),
    "accuracy": phrase("Accuracy"),
    "f1": phrase("F1"),
    "auc": phrase("AUC"),
}


def number_scores(actual: np.ndarray, predicted: np.ndarray, logarithmic: bool) -> list[float]:
    """`NUMBER_SCORES`. Those of a logarithmic target are of its logarithm, except for MAPE."""
    plain = scores = score_numbers(actual, predicted)
    if logarithmic:
        scores = score_numbers(*(np.log(np.where(each > 0, each, np.nan)) for each in (actual, predicted)))
    return [scores.r2, scores.rmse, scores.mae, plain.mape]


def class_scores(
    actual: np.ndarray, called: np.ndarray, outputs: np.ndarray, weights: Sequence[float] = ()
) -> list[float]:
    """`CLASS_SCORES`, from class codes. F1 is the plain mean over the classes that occur or are called."""
    scores = score_classes(actual, called, outputs.shape[1], weights)
    return [scores.accuracy, float(np.nanmean(scores.f1)), macro_auc(actual, outputs)]


def macro_auc(actual: np.ndarray, outputs: np.ndarray) -> float:
    """The mean over the classes that occur, each against the rest. NaN if only one does."""
    curves = [roc(actual == code, outputs[:, code]) for code in np.unique(actual)]
    areas = [curve.area for curve in curves if curve]
    return float(np.mean(areas)) if areas else np.nan
