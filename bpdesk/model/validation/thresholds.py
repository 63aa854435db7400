"""The threshold that catches a share of a class, and how to score it on rows that had no part in choosing it."""

import math
from dataclasses import replace

import numpy as np

from bpdesk.model.predictor.decision import Coding, Decision

_SECTIONS = 5


def fitted(decision: Decision, outputs: np.ndarray, actual: np.ndarray) -> Decision:
    """With the threshold for its share to catch, if it has one, from these held-out outputs and class codes.

    A new event is as likely to fall in any of the n + 1 gaps between n held-out ones. So a threshold at the k-th
    lowest catches 1 - k / (n + 1) of them on average (split conformal prediction; Sadinle, Lei and Wasserman 2019).
    """
    if (catch := decision.rule.catch) is None:
        return decision
    scores, is_event = outputs[:, decision.event], actual == decision.event
    events = np.sort(scores[is_event])
    if not len(events):
        return replace(decision, threshold=0.0)
    misses = math.floor(round((1 - catch) * (len(events) + 1), 9))
    highest = events[np.clip(misses, 1, len(events)) - 1]
    # Down to the next row of another class, more are caught for nothing.
    lowest = scores[~is_event & (scores < highest)].max(initial=0.0)
    return replace(decision, threshold=float(highest + lowest) / 2)


def cross_fitted_classes(
    decision: Decision, outputs: np.ndarray, actual: np.ndarray, coding: Coding | None, folds: np.ndarray | None = None
) -> np.ndarray:
    """The classes of the rows that chose the threshold. Each fold gets the one that the other folds give."""
    if decision.rule.catch is None:
        return decision.classes(outputs, coding)
    if folds is None:
        folds = sections_of(np.arange(len(actual)), actual)
    called = np.empty(len(actual), dtype=int)
    for own in (folds == fold for fold in np.unique(folds)):
        called[own] = fitted(decision, outputs[~own], actual[~own]).classes(outputs[own], coding)
    return called


def sections_of(units: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """Stands in for folds. The units, numbered from 0, are dealt out class by class."""
    classes = np.zeros(units.max(initial=0) + 1, dtype=int)
    classes[units] = actual
    return (np.argsort(np.argsort(classes, kind="stable")) % _SECTIONS)[units]


def events_needed(catch: float) -> int:
    """With fewer held-out events than this, no threshold is known to catch that share."""
    return math.ceil(round(catch / (1 - catch), 9))
