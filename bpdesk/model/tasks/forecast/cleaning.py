"""Isolated spikes and short gaps. A spike is judged from the past and the next two steps alone."""

import numpy as np

LONGEST_BRIDGE = 5
# A spike stands this many times further from its neighbours than all but the largest steps of the series.
_SPIKE_STEPS = 3.5
_FEWEST_JUMPS = 14
_FEWEST_STUCK, _STUCK_BY_CHANCE = 2, 1e-4
_STEPS_TO_RESPOND = 2
_MOST_RESETS = 2
_STEPS_COMPARED = 200
# Two channels measure one thing if their steps correlate this well. Beyond the second, one is computed from the other.
_RELATED, _COPIED = 0.7, 0.99999
_MOST_MISMATCH = 2.0  # The factor by which a leap may differ from the one that a related channel implies.


def spike_limits(history: np.ndarray) -> np.ndarray:
    """Per channel, the jump beyond which a lone value is a spike. A series of bursts has none."""
    limits = np.full(history.shape[1], np.inf)
    for channel, values in enumerate(history.T):
        jumps = np.sort(np.abs(np.diff(values[~np.isnan(values)])))
        if len(jumps) >= _FEWEST_JUMPS and np.median(jumps) > 0:
            limits[channel] = _SPIKE_STEPS * jumps[-1 - max(4, len(jumps) // 40)]
    return limits


def find_spikes(values: np.ndarray, limits: np.ndarray, confirm: bool = True) -> np.ndarray:
    """Marks each value that leaps away from both of its known neighbours, while they stay near each other.

    With `confirm`, one that the following values or another channel bear out is real, and is not marked.
    A slip often spreads along its row, so where one channel has a spike, a smaller leap counts in the others.
    """
    spikes = _lone_leaps(values, limits)
    if not spikes.any():
        return spikes
    if confirm:
        leaps = find_leaps(values, limits)
        leaps[1:] &= ~spikes[:-1]  # The way back from a spike is no event of its own.
        lone = spikes.copy()
        for step, channel in np.argwhere(lone).tolist():
            recedes = _recedes(values[step - 1 : step + 3, channel], limits[channel])
            if recedes or _draws_response(leaps, lone, step, channel) or _has_witness(values, limits, step, channel):
                spikes[step, channel] = False
    return spikes | (_lone_leaps(values, limits / _SPIKE_STEPS) & spikes.any(axis=1, keepdims=True))


def _recedes(around: np.ndarray, limit: float) -> bool:
    """Whether the two values after a peak come back by degrees, as a river falls after a flood."""
    if len(around) < 4:
        return False
    peak, first, second = (around[1:] - around[0]) * np.sign(around[1] - around[0])
    return bool(peak > first > second > 0 and first > limit / 2)


def _draws_response(leaps: np.ndarray, lone: np.ndarray, step: int, channel: int) -> bool:
    """Whether another channel leaps at once and stays there, leaps just afterwards, or had a peak just before."""
    others = np.arange(leaps.shape[1]) != channel
    stays = leaps[step] & ~lone[step]
    follows = leaps[step + 1 : step + 1 + _STEPS_TO_RESPOND].any(axis=0)
    leads = lone[max(0, step - _STEPS_TO_RESPOND) : step].any(axis=0)
    return bool(((stays | follows | leads) & others).any())


def _has_witness(values: np.ndarray, limits: np.ndarray, step: int, channel: int) -> bool:
    """Whether a channel that has moved with this one leaps in proportion. Zeros or equal values are a dropout."""
    now = values[step]
    jumps = np.diff(values[max(0, step - _STEPS_COMPARED) : step + 1], axis=0)
    past, leap = np.nan_to_num(jumps[:-1]), jumps[-1]
    if len(past) < _FEWEST_JUMPS or now[channel] == 0:
        return False
    with np.errstate(all="ignore"):
        products, squares = past.T @ past[:, channel], (past**2).sum(axis=0)
        correlation = np.abs(products) / np.sqrt(squares * squares[channel])
        ratio = leap[channel] / (leap * products / squares)
    agrees = (ratio > 1 / _MOST_MISMATCH) & (ratio < _MOST_MISMATCH) & (np.abs(leap) > limits / _SPIKE_STEPS)
    return bool((agrees & (correlation > _RELATED) & (correlation < _COPIED) & (now != now[channel])).any())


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


def start_of_closing_zeros(values: np.ndarray) -> int | None:
    """Where a series that was never 0 falls there at once and stays, as a sheet's totals do for months yet to come."""
    zeros = np.flatnonzero(values == 0)
    if not len(zeros) or np.nan_to_num(values[zeros[0] :]).any():
        return None
    before = values[: zeros[0]]
    before = before[~np.isnan(before)]
    return int(zeros[0]) if len(before) > 1 and abs(before[-1]) > 2 * np.abs(np.diff(before)).max() else None


def start_of_stuck_values(values: np.ndarray) -> int | None:
    """Where a series that seldom repeats a value begins to do so to its end, as a failed gauge does. Not at 0."""
    known = np.flatnonzero(~np.isnan(values))
    changes = np.flatnonzero(np.diff(values[known]))
    if len(changes) < _FEWEST_JUMPS or values[known[-1]] == 0:
        return None
    repeats, before = len(known) - 2 - changes[-1], changes[-1] + 1
    usual = (before - len(changes) + 1) / (before + 2)
    is_stuck = repeats > max(_FEWEST_STUCK, np.diff(changes).max()) and usual**repeats < _STUCK_BY_CHANCE
    return int(known[before]) if is_stuck else None


def last_reset(values: np.ndarray) -> int | None:
    """Where a running total last fell far, if it did so once or twice: a meter that rolled over, or was replaced."""
    known = np.flatnonzero(~np.isnan(values))
    steps = np.diff(values[known])
    falls = np.flatnonzero(steps < 0)
    if len(steps) < 2 * _FEWEST_JUMPS or not 0 < len(falls) <= _MOST_RESETS or np.median(steps) <= 0:
        return None
    # A slip is undone by the next value.
    far = [at for at in falls.tolist() if -steps[max(at - 1, 0) : at + 2].sum() > _FEWEST_JUMPS * np.median(steps)]
    return int(known[far[-1] + 1]) if far else None


def column_medians(cells: np.ndarray) -> np.ndarray:
    """Of each column's known values. `np.nanmedian` is many times slower on small arrays."""
    known = (~np.isnan(cells)).sum(axis=0)
    return np.take_along_axis(np.sort(cells, axis=0), np.array([(known - 1) // 2, known // 2]), axis=0).mean(axis=0)


def bridged(values: np.ndarray, longest: float = LONGEST_BRIDGE) -> np.ndarray:
    """A copy with straight lines across the gaps of at most `longest` steps. The ends stay as they are."""
    result = values.copy()
    if not np.isnan(result).any():
        return result
    for channel in result.T:
        known, missing = np.flatnonzero(~np.isnan(channel)), np.flatnonzero(np.isnan(channel))
        if len(known):
            missing = missing[(missing > known[0]) & (missing < known[-1])]
            after = np.searchsorted(known, missing)
            short = missing[known[after] - known[after - 1] - 1 <= longest]
            channel[short] = np.interp(short, known, channel[known])
    return result


def without_gaps(values: np.ndarray) -> np.ndarray:
    """A copy with every gap bridged, and the first and last known values carried out to the ends."""
    result = bridged(values, np.inf)
    for channel in result.T:
        if len(known := np.flatnonzero(~np.isnan(channel))):
            channel[: known[0]], channel[known[-1] :] = channel[known[0]], channel[known[-1]]
    return result
