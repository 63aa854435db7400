"""The times that a series keeps to, such as working days, office hours, or three days in each month."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from bpdesk.data.table import SECONDS_PER_DAY, Column
from bpdesk.model.tasks.forecast.timeline import LONGEST_MONTH, Timeline, days_of_month, find_timeline

_RECENT_CYCLES = 12
_MOST_SHARE_CLOSED = 0.25  # Of the recent cycles in which a skipped time may have a value, as a make-up day has.
_BY_CHANCE = 0.01
_FEWEST_WEEKDAYS = 10
_COMMON_GAP = 0.1
# A finer grid is taken only if it holds nearly all of the times, and they fill most of it.
_LEAST_SHARE_HELD, _LEAST_SHARE_FILLED = 0.9, 0.75
_PARTS_OF_A_MONTH = (4, 17)  # In days.
_LATEST_TIMES, _FEWEST_KEPT, _OFF_STEP = 6, 12, 0.25
_MOST_STEPS_A_WEEK = 7 * 24 * 60


def scheduled(timeline: Timeline, times: np.ndarray, measured: np.ndarray) -> Timeline:
    """`timeline` without the times that lately have no value. `times` ascend, and `measured` are those with one."""
    if len(measured) < 2:
        return timeline
    for grid in _finer_grids(timeline, measured):
        found = _without_closed(grid, times, measured)
        places = found.places(measured)
        steps = np.unique(np.rint(places[np.abs(places - np.rint(places)) < 1e-6]))
        if len(steps) >= _LEAST_SHARE_HELD * len(measured) and len(steps) > _LEAST_SHARE_FILLED * np.ptp(steps):
            return found
    return _without_closed(timeline, times, measured)


def at_latest_spacing(column: Column, times: np.ndarray, measured: np.ndarray) -> tuple[Timeline, np.ndarray] | None:
    """For readings that have lately kept to another spacing: its timeline, and the step of each time, or NaN.

    Each step takes the time nearest to it, if that is near enough.
    """
    gaps = np.diff(latest := measured[-_LATEST_TIMES:])
    if len(latest) < _LATEST_TIMES or np.abs(gaps - np.median(gaps)).max() > _OFF_STEP * np.median(gaps):
        return None
    timeline = find_timeline(column, latest)
    steps = np.rint(timeline.places(times))
    off = np.abs(times - timeline.times(steps))
    order = np.lexsort((off, steps))
    nearest = order[np.unique(steps[order], return_index=True)[1]]
    kept = np.isin(times, times[nearest]) & (off <= _OFF_STEP * np.median(gaps))
    if not kept.any() or len(np.unique(steps[kept])) < max(_FEWEST_KEPT, np.ptp(steps[kept]) / 2):
        return None
    first = steps[kept][0]
    return replace(timeline, start=timeline.start + first * timeline.step), np.where(kept, steps - first, np.nan)


def _finer_grids(timeline: Timeline, measured: np.ndarray) -> Iterator[Timeline]:
    """For times whose gaps take turns, as from Monday to Wednesday, Friday and Monday."""
    gaps, counts = np.unique(np.rint(np.diff(measured)).astype(np.int64), return_counts=True)
    common = gaps[counts >= _COMMON_GAP * counts.sum()]
    if timeline.unit != "seconds" or len(gaps) < 2:
        return
    if _PARTS_OF_A_MONTH[0] <= timeline.step / SECONDS_PER_DAY <= _PARTS_OF_A_MONTH[1]:
        month = float(np.datetime64(int(timeline.start), "s").astype("datetime64[M]").astype(int))
        yield Timeline(timeline.name, "months", month, 1 / LONGEST_MONTH, int(days_of_month(measured).max()))
    if len(common) > 1 and 0 < (step := float(np.gcd.reduce(common))) < timeline.step:
        yield replace(timeline, step=step)


def _without_closed(grid: Timeline, times: np.ndarray, measured: np.ndarray) -> Timeline:
    ticks = np.rint(grid.places(measured)).astype(int)
    is_open = _open_ticks(grid, ticks, measured)
    if is_open.all():
        return grid
    every = np.rint(grid.places(times)).astype(int)
    first = every[is_open[every % len(is_open)]][0]
    phases = tuple(np.flatnonzero(np.roll(is_open, -first)).tolist())
    return replace(grid, start=grid.start + first * grid.step, period=len(is_open), phases=phases)


def _open_ticks(grid: Timeline, ticks: np.ndarray, measured: np.ndarray) -> np.ndarray:
    """A mask over the longest cycle that has closed times, from the grid's first tick."""
    if grid.unit == "months" and grid.step < 1:
        return _in_use(ticks, LONGEST_MONTH)
    day = {"seconds": SECONDS_PER_DAY, "clock": 24, "months": 12}.get(grid.unit, 0) / grid.step  # Or year.
    if not 1 <= day <= _MOST_STEPS_A_WEEK / 7 or abs(day - round(day)) > 1e-6:
        return np.ones(1, bool)
    day = round(day)
    hours = _in_use(ticks, day)
    if grid.unit != "seconds":
        return hours
    days = (measured // SECONDS_PER_DAY).astype(int)
    weekdays = _in_use(days, 7)
    if day == 1 and len(days) >= _FEWEST_WEEKDAYS and np.is_busday(days.astype("datetime64[D]")).all():
        weekdays &= np.is_busday(np.arange(7).astype("datetime64[D]"))  # So usual that one weekend shows it.
    if weekdays.all():
        return hours
    return np.tile(hours, 7) & weekdays[(grid.times(np.arange(7 * day)) // SECONDS_PER_DAY).astype(int) % 7]


def _in_use(ticks: np.ndarray, period: int) -> np.ndarray:
    """Marks the phases but those that have had far fewer values of late than gaps at random would leave them."""
    cycles = np.unique(ticks // period)[-_RECENT_CYCLES:]
    cells = cycles[:, None] * period + np.arange(period)
    trials = ((cells >= ticks[0]) & (cells <= ticks[-1])).sum(axis=0)
    counts = np.isin(cells, ticks).sum(axis=0)
    seldom = (counts <= _MOST_SHARE_CLOSED * trials) & (trials > 1)

    def likelihood(own: np.ndarray) -> float:
        outcomes = np.array([counts[own].sum(), (trials - counts)[own].sum()])
        return float(outcomes @ np.log(np.maximum(outcomes, 1) / max(outcomes.sum(), 1)))

    gain = likelihood(seldom) + likelihood(~seldom) - likelihood(trials > 0)
    choices = math.log(math.comb(period, int(seldom.sum())))
    return ~seldom | seldom.all() | (gain < choices - math.log(_BY_CHANCE))
