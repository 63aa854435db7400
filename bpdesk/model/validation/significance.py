"""The one test of "better by more than chance": Student's paired t-test, one-sided, at 2.5%."""

import math
from statistics import NormalDist

import numpy as np

LEVEL = 0.025
# A smaller gain, as a share of the squared error, is of no practical use, however many rows prove it.
LEAST_GAIN = 0.03
# Under this share of the variance, a squared error is nil: both methods are right to a thousandth of the spread.
NEGLIGIBLE_ERROR = 1e-6


def standard_error(values: np.ndarray, units: np.ndarray | None = None) -> float:
    """Of the mean. Values that share a number in `units` (from 0, with no gaps) are one piece of evidence."""
    deviations = values - values.mean()
    totals = deviations if units is None else np.bincount(units, deviations)
    return math.sqrt(totals @ totals * len(totals) / max(len(totals) - 1, 1)) / len(values)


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
