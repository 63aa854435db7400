"""Differential evolution (Storn and Price 1997; best/1/bin) of several populations in step.

A model scores a few hundred rows almost as quickly as a few dozen, and SciPy's solver takes one population at a time.
"""

from collections.abc import Callable

import numpy as np

_MOST_INPUTS_CROSSED = 20  # Among more, changing some inputs but not others leaves the data.
_CROSSOVER, _STEPS = 0.9, (0.5, 1.0)


def evolve(
    objective: Callable[[np.ndarray, np.ndarray], np.ndarray],
    start: np.ndarray,
    box: np.ndarray,
    generations: int,
    tolerance: float,
    random: np.random.Generator,
) -> None:
    """`start` is populations x members x inputs, and `box` has each input's low end above its high one.

    `objective` gets the members of the populations still going and those populations' numbers, and gives each member
    a score to minimise. A population stops once its scores agree within `tolerance`.
    """
    going, members = np.arange(len(start)), np.clip(start, *box)
    scores = objective(members, going)
    for _ in range(generations):
        trials = _trials(members, scores, box, random)
        tried = objective(trials, going)
        members, scores = np.where((tried <= scores)[..., None], trials, members), np.minimum(tried, scores)
        varied = scores.std(axis=1) > tolerance
        if not varied.any():
            return
        going, members, scores = going[varied], members[varied], scores[varied]


def _trials(members: np.ndarray, scores: np.ndarray, box: np.ndarray, random: np.random.Generator) -> np.ndarray:
    populations, count, size = members.shape
    each = np.arange(populations)[:, None]
    one = random.integers(count, size=scores.shape)
    other = (one + random.integers(1, count, size=scores.shape)) % count
    steps = random.uniform(*_STEPS, (populations, 1, 1)) * (members[each, one] - members[each, other])
    mutants = members[each, scores.argmin(axis=1)[:, None]] + steps
    crossed = random.random(members.shape) < (_CROSSOVER if size <= _MOST_INPUTS_CROSSED else 1)
    crossed |= np.arange(size) == random.integers(size, size=(populations, count, 1))
    trials = np.where(crossed, mutants, members)
    low, high = box
    return np.where((trials < low) | (trials > high), random.uniform(low, high, members.shape), trials)
