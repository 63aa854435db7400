"""Isolated spikes and short gaps. Both are judged from a value's neighbours alone, so later values change nothing."""

import numpy as np

LONGEST_BRIDGE = 5
# A spike stands this many times further from its neighbours than all but the largest steps of the series.
_SPIKE_STEPS = 3.5
_FEWEST_JUMPS = 14


def spike_limits(history: np.ndarray) -> np.ndarray:
    """Per channel, the jump beyond which a lone value is a spike. A series of bursts has none."""
    limits = np.full(history.shape[1], np.inf)
    for channel, values in enumerate(history.T):
        jumps = np.sort(np.abs(np.diff(values[~np.isnan(values)])))
        if len(jumps) >= _FEWEST_JUMPS and np.median(jumps) > 0:
            limits[channel] = _SPIKE_STEPS * jumps[-1 - max(4, len(jumps) // 40)]
    return limits


def find_spikes(values: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """Marks each value that leaps away from both of its known neighbours, while they stay near each other.

    A slip often spreads along its row, so where one channel has a spike, a smaller leap counts in the others.
    """
    spikes = _lone_leaps(values, limits)
    return spikes | (_lone_leaps(values, limits / _SPIKE_STEPS) & spikes.any(axis=1, keepdims=True))


def _lone_leaps(values: np.ndarray, limits: np.ndarray) -> np.ndarray:
    spikes = np.zeros(values.shape, dtype=bool)
    for channel, limit in enumerate(limits):
        known = np.flatnonzero(~np.isnan(values[:, channel]))
        jumps = np.diff(values[known, channel])
        leap = np.minimum(np.abs(jumps[:-1]), np.abs(jumps[1:]))
        spikes[known[1:-1], channel] = (leap > limit) & (np.abs(jumps[:-1] + jumps[1:]) < leap / 2)
    return spikes


def find_leaps(values: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """Marks each value that leaps from the last known one. At that time, nobody can tell if it is a spike."""
    leaps = np.zeros(values.shape, dtype=bool)
    for channel, limit in enumerate(limits):
        known = np.flatnonzero(~np.isnan(values[:, channel]))
        leaps[known[1:], channel] = np.abs(np.diff(values[known, channel])) > limit
    return leaps


def bridged(values: np.ndarray, longest: float = LONGEST_BRIDGE) -> np.ndarray:
    """A copy with straight lines across the gaps of at most `longest` steps. The ends stay as they are."""
    result = values.copy()
    for channel in result.T:
        known, missing = np.flatnonzero(~np.isnan(channel)), np.flatnonzero(np.isnan(channel))
        if len(known):
            missing = missing[(missing > known[0]) & (missing < known[-1])]
            after = np.searchsorted(known, missing)
            short = missing[known[after] - known[after - 1] - 1 <= longest]
            channel[short] = np.interp(short, known, channel[known])
    return result
