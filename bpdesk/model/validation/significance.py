"""The one test of "better by more than chance": Student's paired t-test, one-sided, at 2.5%.

That is 5% two-sided, which is how p-values are given. Where the cases are folds, whose training rows overlap, it is the
corrected resampled t-test of Nadeau and Bengio (2003).
"""

import math
from statistics import NormalDist

import numpy as np

LEVEL = 0.025
# A smaller gain, as a share of the squared error, is of no practical use, however many rows prove it.
LEAST_GAIN = 0.03
# Under this share of the variance, a squared error is nil: both methods are right to a thousandth of the spread.
NEGLIGIBLE_ERROR = 1e-6


def standard_error(values: np.ndarray, units: np.ndarray | None = None, overlap: float = 0.0) -> float:
    """Of the mean. Values that share a number in `units` (from 0, with no gaps) are one piece of evidence.

    For the scores of k folds, `overlap` is a fold's held rows over its training rows: the variance of their mean is
    then s² (1/k + overlap), not s² / k.
    """
    deviations = values - values.mean()
    totals = deviations if units is None else np.bincount(units, deviations)
    count = len(totals)
    return math.sqrt(totals @ totals * count / max(count - 1, 1) * (1 + count * overlap)) / len(values)


def effective_cases(errors: np.ndarray, units: np.ndarray) -> float:
    """How many independent errors these are worth: between the number of their units and their own number."""
    totals = np.bincount(units, errors)
    return float(np.clip(len(errors) * (errors @ errors) / max(totals @ totals, 1e-300), len(totals), len(errors)))


def beyond_chance(gains: np.ndarray, units: np.ndarray | None = None, tests: int = 1) -> bool:
    """Whether the mean of the paired `gains` is above 0. Several `tests`, of which any may pass, share the level."""
    freedom = len(gains) - 1 if units is None else int(units.max())
    if freedom < 1:
        return False
    return bool(gains.mean() > critical_t(freedom, LEVEL / tests) * standard_error(gains, units))


def p_value(gains: np.ndarray, overlap: float = 0.0) -> float:
    """Two-sided, for a mean of 0 in the known paired `gains`. Under 2 x `LEVEL`, they are beyond chance."""
    from scipy.special import stdtr

    gains = gains[~np.isnan(gains)]
    if len(gains) < 2 or not gains.mean():
        return 1.0
    error = standard_error(gains, overlap=overlap)
    return float(2 * stdtr(len(gains) - 1, -abs(gains.mean()) / error)) if error else 0.0


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's (1979) adjustment, so that a family of tests errs no more often than one test may."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1.0)


def beats(squares: np.ndarray, rival: np.ndarray, units: np.ndarray | None = None, tests: int = 1) -> bool:
    """Whether these squared errors are below the rival's on the same cases, usefully and by more than chance."""
    return gains_usefully(squares, rival) and beyond_chance(rival - squares, units, tests)


def gains_usefully(squares: np.ndarray, rival: np.ndarray) -> bool:
    return bool(squares.sum() < (1 - LEAST_GAIN) * rival.sum())


def critical_t(freedom: int, level: float) -> float:
    """Student's upper quantile by Wallace's (1959) approximation, which errs on the cautious side at few cases.

    Importing SciPy's exact one would add a twentieth to the time of a small training.
    """
    normal = NormalDist().inv_cdf(1 - level) * (8 * freedom + 3) / (8 * freedom + 1)
    return math.sqrt(freedom * math.expm1(normal**2 / freedom))
