"""One method's held-out class probabilities as a score, under a decision rule."""

import math

import numpy as np

from bpdesk.model.predictor.decision import Decision
from bpdesk.model.validation.metrics import auc_with_interval, score_classes
from bpdesk.model.validation.significance import standard_error
from bpdesk.model.validation.verdict import HeldClasses, Score

CONSTANT_METHODS = ("commonest", "cheapest")
_LEAST_PROBABILITY = 1e-4


def log_losses(outputs: np.ndarray, actual: np.ndarray) -> np.ndarray:
    probabilities = np.maximum(outputs, _LEAST_PROBABILITY)
    return -np.log(probabilities[np.arange(len(actual)), actual] / probabilities.sum(axis=1))


def class_score(method: str, held: HeldClasses, outputs: np.ndarray, called: np.ndarray, decision: Decision) -> Score:
    """`called` are the class codes that were decided from the `outputs`."""
    actual, classes = held.actual, outputs.shape[1]
    weights = np.array(decision.row_weights or (1.0,) * classes)[actual]
    weights /= weights.mean()
    wrong = called != actual
    error = float(np.mean(wrong * weights))
    by_fold = [np.average(wrong[own], weights=weights[own]) for own in (held.folds == f for f in np.unique(held.folds))]
    # Each fold has its own average, and ranking those would give a figure that means nothing.
    constant = method in CONSTANT_METHODS
    auc, low, high = (0.5, math.nan, math.nan) if constant else auc_with_interval(actual, outputs, held.units)
    scores = score_classes(actual, called, classes, decision.row_weights, decision.costs)
    event = None if decision.is_plain else decision.event
    return Score(
        method,
        error,
        standard_error((wrong - error) * weights, held.units),
        math.nan,
        tuple(map(float, by_fold)),
        log_loss=float(np.mean(log_losses(outputs, actual) * weights)),
        auc=auc,
        auc_low=low,
        auc_high=high,
        cost=scores.cost if decision.rule.costs else math.nan,
        caught=math.nan if event is None else float(scores.recall[event]),
        false_alarms=math.nan if event is None else float(scores.false_alarms[event]),
    )
