"""The tests for drift. Each allows for the promise being an estimate too, and for related rows."""

import math
from dataclasses import dataclass

import numpy as np

from bpdesk.model.uncertainty.intervals import COVERAGE, DEVIATIONS
from bpdesk.model.validation.significance import critical_t, standard_error

# The chance that each test gives a false alarm. Counts come in steps, so their tests stay well under their level.
_BIAS_LEVEL, _LATEST_LEVEL, _COUNT_LEVEL = 0.025, 0.008, 0.012
# Smaller changes do not matter, however many rows prove them. This bias adds 8% to the RMSE.
_LEAST_BIAS, _LEAST_EXTRA_SHARE = 0.4, 0.1
# So many half widths from its prediction a result is wild. Even long-tailed errors are so only this often.
WILD, _WILD_SHARE, _LEAST_WILD_SHARE = 3.0, 0.008, 0.03
_FARTHEST = 3.0  # From the median, in promised deviations, so that one typo hides no bias.
_FEWEST_LATEST, _LATEST_STEP = 20, 4


@dataclass(frozen=True, eq=False)
class Errors:
    """Actual minus predicted, oldest first, in the deviations that each row's interval promised.

    Rows that share a number in `units` are one piece of evidence.
    """

    scaled: np.ndarray
    units: np.ndarray

    @property
    def cases(self) -> int:
        return len(np.unique(self.units))

    def latest(self, rows: int) -> "Errors":
        return Errors(self.scaled[-rows:], self.units[-rows:])

    def beyond(self, half_widths: float) -> np.ndarray:
        return np.abs(self.scaled) > half_widths * DEVIATIONS * (1 + 1e-9)


@dataclass(frozen=True)
class Promise:
    """The held-out rows: their mean scaled error, and how many independent cases they were worth."""

    bias: float
    cases: float


def is_biased(errors: Errors, promise: Promise, tests: float = 1) -> bool:
    """A two-sample t-test, with the new rows' own scatter standing for both. Several `tests` share the level."""
    units = np.unique(errors.units, return_inverse=True)[1]
    if not (freedom := int(units.max())):
        return False
    middle = np.median(errors.scaled)
    values = np.clip(errors.scaled, middle - _FARTHEST, middle + _FARTHEST)
    mean = float(values.mean())
    # A bias that the held-out rows had too is no change, and neither is its going away.
    shift = abs(mean - float(np.clip(mean, min(promise.bias, 0), max(promise.bias, 0))))
    error = math.hypot(standard_error(values, units), float(values.std(ddof=1)) / math.sqrt(promise.cases))
    return shift > max(_LEAST_BIAS, critical_t(freedom, _BIAS_LEVEL / 2 / tests) * error)


def biased_latest(errors: Errors, promise: Promise, tests: float = 1) -> int:
    """How many of the latest rows are biased, or 0. A long record would hide a change near its end."""
    counts: list[int] = []
    while (count := _FEWEST_LATEST * _LATEST_STEP ** len(counts)) <= len(errors.scaled) // 2:
        counts.append(count)
    shared = tests * len(counts) * _BIAS_LEVEL / _LATEST_LEVEL
    found = [count for count in counts if is_biased(errors.latest(count), promise, shared)]
    return max(found, key=lambda count: abs(errors.scaled[-count:].sum()) / math.sqrt(count), default=0)


def is_scattered(errors: Errors, promise: Promise, tests: float = 1) -> bool:
    """Whether too many results lie outside their intervals, or wildly so."""
    outside, wild = errors.beyond(1), errors.beyond(WILD)
    if too_often(outside, errors.units, 1 - COVERAGE, promise.cases, tests):
        return True
    return too_often(wild, errors.units, _WILD_SHARE, 1 / _WILD_SHARE, tests, _LEAST_WILD_SHARE) and wild.sum() > 1


def too_often(
    missed: np.ndarray,
    units: np.ndarray,
    promised: float,
    known_from: float,
    tests: float = 1,
    least_extra: float = _LEAST_EXTRA_SHARE,
) -> bool:
    """Whether more rows `missed` than the `promised` share, which was measured on `known_from` cases, explains."""
    if not len(missed) or missed.mean() < promised + least_extra:
        return False
    cases = len(np.unique(units))
    hits, misses = promised * known_from, (1 - promised) * known_from
    return beta_binomial_tail(round(missed.mean() * cases), cases, hits, misses) < _COUNT_LEVEL / tests


def beta_binomial_tail(count: int, trials: int, alpha: float, beta: float) -> float:
    """The chance of `count` or more. Importing SciPy's would double the time of a small prediction."""
    counts = np.arange(trials)
    steps = np.log((trials - counts) * (counts + alpha) / ((counts + 1) * (trials - counts - 1 + beta)))
    logs = np.append(0, steps.cumsum())
    chances = np.exp(logs - logs.max())
    return float(chances[count:].sum() / chances.sum())
