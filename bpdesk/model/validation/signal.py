"""Whether held-out predictions go with the answers by more than chance, in a way that drift alone cannot imitate."""

import numpy as np

from bpdesk.model.validation.dependence.probe import ranked, standardised
from bpdesk.model.validation.dependence.sequence import autocorrelation
from bpdesk.model.validation.folds import Partition
from bpdesk.model.validation.significance import beyond_chance

_LAG_FACTOR = 4
_FEWEST_CHANGES_PER_LAG = 12
_FEWEST_BLOCKS = 4
_FADED = 0.03
_LEAST_EXCESS, _STANDARD_ERRORS = 0.3, 3


def goes_with(predicted: np.ndarray, answers: np.ndarray, rows: np.ndarray, partition: Partition, tests: int) -> bool:
    """Both are `rows` x outputs. Ranks are compared, so neither a long tail nor a rare class hides a relation.

    Two unrelated drifts go together for long stretches, but their changes do not, so where rows drift those are tested.
    """
    units = np.unique(partition.units[rows], return_inverse=True)[1]
    levels = beyond_chance(_rank_products(predicted, answers), units, tests)
    if partition.dependence.sequence is None or (levels and not partition.drifts):
        return levels
    if partition.dependence.panel and not levels:
        return False
    return _changes_go_together(predicted, answers, rows, partition, tests)


def _rank_products(predicted: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """A term for each row. Their mean is Spearman's covariance or, for a class, the AUC above a half, to a factor."""
    first, second = ranked(predicted), ranked(answers)
    return ((first - first.mean(axis=0)) * (second - second.mean(axis=0))).sum(axis=1)


def _changes_go_together(
    predicted: np.ndarray, answers: np.ndarray, rows: np.ndarray, partition: Partition, tests: int
) -> bool:
    """Over 1, 4, 16 or more steps: noise hides the short changes of a slow signal, and long ones are few."""
    dependence = partition.dependence
    assert dependence.sequence and dependence.places is not None
    index = np.searchsorted(dependence.rows, rows)
    places = dependence.places[index]
    series = np.zeros(len(partition.units), dtype=int)  # A change is taken within one fold, and one group of a panel.
    for number, fold in enumerate(partition.folds):
        series[fold.held] = number
    series = dependence.groups.units[index] if dependence.panel else series[rows]
    order = np.lexsort((rows, places, series))
    predicted, answers, places, series = predicted[order], answers[order], places[order], series[order]
    if not dependence.panel and _exceeds_drift(predicted, answers):
        return True
    lags = [1 if dependence.panel else dependence.sequence.stride]
    while lags[-1] * _LAG_FACTOR * _FEWEST_CHANGES_PER_LAG <= len(rows):
        lags.append(lags[-1] * _LAG_FACTOR)
    spacing = max(np.ptp(places) * (len(np.unique(series)) if dependence.panel else 1) / len(rows), 1)
    for lag in lags:
        within = series[lag:] == series[:-lag]
        if within.sum() < _FEWEST_BLOCKS:
            continue
        changes = [(values[lag:] - values[:-lag])[within] for values in (predicted, answers)]
        # Products of changes are related only as far as both kinds of change are, and overlapping ones always.
        reach = max(lag, _reach(changes[0], changes[1], lag))
        blocks = np.unique(places[lag:][within] // ((2 * reach - 1) * spacing), return_inverse=True)[1]
        if blocks.max() + 1 >= _FEWEST_BLOCKS and beyond_chance(_rank_products(*changes), blocks, tests * len(lags)):
            return True
    return False


def _exceeds_drift(predicted: np.ndarray, answers: np.ndarray) -> bool:
    """Whether they go together more closely than their drifting parts could. A few rows have too few changes to tell.

    The share of a series that drifts is about its highest autocorrelation.
    """
    first, second = (standardised(ranked(values)) for values in (predicted, answers))
    shares = [
        autocorrelation(each)[1 : 2 + len(each) // _FEWEST_BLOCKS].max(axis=0).clip(0) for each in (first, second)
    ]
    excess = (first * second).mean(axis=0) - np.sqrt(shares[0] * shares[1])
    return bool(excess.min() > max(_LEAST_EXCESS, _STANDARD_ERRORS / np.sqrt(len(first))))


def _reach(first: np.ndarray, second: np.ndarray, lag: int) -> int:
    """How far apart products of the two would be related if the two were not (Bartlett 1935)."""
    both = (autocorrelation(ranked(first)) * autocorrelation(ranked(second))).max(axis=1)
    # Noise makes a change unlike the one that starts where it ends, which would hide a slow drift beneath.
    both[: lag + 1] = 1
    return int(np.argmax(both < _FADED)) - 1
