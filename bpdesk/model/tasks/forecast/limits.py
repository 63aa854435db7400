"""A series' limits, and the forecast steps that go beyond what it has shown."""

from collections.abc import Iterator

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings.forecast import COUNTRIES
from bpdesk.data.table import SECONDS_PER_DAY
from bpdesk.model.predictor.bounds import Bounds, fit_bounds, held_at, piles_up
from bpdesk.model.tasks.forecast.day_kinds import Day, days_of
from bpdesk.model.tasks.forecast.holiday_effects import has_days
from bpdesk.model.tasks.forecast.series import Series
from bpdesk.model.uncertainty.safeguards import UsualOutputs, beyond_targets
from bpdesk.model.validation.metrics import column_means

_NATURAL_ENDS, _FEWEST_VISITS = {0, 1, 100}, 2
_CYCLES_TO_LEARN, _RECENT_CYCLES = 2, 4
_FEWEST_CLOSED, _SHARE_CLOSED, _RARER = 4, 0.8, 4  # Days; their share of the holidays; and against other days.
_WEEKEND_CHANGE = 2.0  # Times the usual change from one day to the next.


def series_bounds(name: str, declared: Bounds | None, values: np.ndarray) -> tuple[Bounds, list[Message]]:
    """As for a table's target. The errors are those of a forecast from the last value.

    A series that rests at its highest value has only paused. A limit is one that it comes back to.
    """
    known = values[~np.isnan(values)]
    before = np.append(known[:1], known[:-1])
    rests = np.zeros(len(known), bool)
    for end in {known.min(), known.max()} - _NATURAL_ENDS if len(known) else ():
        if np.count_nonzero((known == end) & (before != end)) < _FEWEST_VISITS:
            rests |= (known == end) & (before == end)
    return fit_bounds(name, declared, known, before[:, None], np.flatnonzero(~rests | (declared is not None)))


def unusual_steps(
    series: Series, values: np.ndarray, bounds: tuple[Bounds, ...]
) -> Iterator[tuple[Message, np.ndarray]]:
    """Each reason to doubt the forecast `values`, steps x channels, with a mask of the steps that it holds for."""
    targets = series.targets
    excess = UsualOutputs.of(targets, bounds).excess(values[:, : len(targets)])
    yield from ((reason, steps) for reason, steps in beyond_targets(targets, excess > 1) if steps.any())
    for index, (target, ends) in enumerate(zip(targets, bounds, strict=True)):
        history = series.values[: series.length, index]
        for limit in (end for end in ends if end is not None):
            held = values[:, index] == limit
            if held.any() and not piles_up(history[~np.isnan(history)], limit):
                yield held_at(target.name, limit), held


def unseen_phases(series: Series, steps: np.ndarray) -> tuple[Message, np.ndarray]:
    """The steps at a time of the cycle that has lately had no value, such as every January or every night."""
    known = np.flatnonzero(~np.isnan(series.values[: series.length, : len(series.targets)]).all(axis=1))
    unseen = np.zeros(len(steps), bool)
    for period in series.timeline.cycles() or ():
        if period % 1 == 0 and known[-1] - known[0] >= _CYCLES_TO_LEARN * period:
            unseen |= ~np.isin(steps % period, known[-_RECENT_CYCLES * int(period) :] % period)
    reason = Message(
        "outside.phase", "this time of the day, week or year has no recent value in the history, so it is not forecast"
    )
    return reason, unseen


def closed_holidays(series: Series, steps: np.ndarray) -> tuple[Message, np.ndarray]:
    """The steps on the public holidays of a country, if the history has no values on those and few other gaps."""
    reason = Message("outside.closed", "the history has no values on public holidays, so they are not forecast")
    closed = np.zeros(len(steps), bool)
    empty = np.isnan(series.values[: series.length, : len(series.targets)]).all(axis=1)
    if not has_days(series.timeline) or not _FEWEST_CLOSED <= empty.sum() < len(empty) / 2:
        return reason, closed
    days = (series.timeline.times(np.arange(steps[-1] + 1)) // SECONDS_PER_DAY).astype(int)
    most = _FEWEST_CLOSED - 1
    for country in COUNTRIES:
        kinds = days_of(country, int(days[0]), int(days[-1] - days[0]) + 1).kinds[days - days[0]]
        off = np.isin(kinds, (Day.HOLIDAY, Day.BREAK_WEEKEND))
        past = off[: series.length]
        explained = len(np.unique(days[: series.length][past & empty]))
        if explained > most and empty[past].mean() >= _SHARE_CLOSED > _RARER * empty[~past].mean():
            most, closed = explained, off[steps]
    return reason, closed


def unlearnt_weekends(series: Series, steps: np.ndarray) -> tuple[Message, np.ndarray]:
    """In hours of under two weeks whose one weekend stood out: the steps on another kind of day than the last."""
    reason = Message(
        "outside.weekend",
        "weekends differ from working days, and that takes two weeks of history to learn, so there is no interval",
    )
    timeline, length = series.timeline, series.length
    day = (timeline.cycles() or (0,))[0] if timeline.unit == "seconds" and timeline.step < SECONDS_PER_DAY else 0
    if day % 1 or not 1 < day < length < _CYCLES_TO_LEARN * 7 * day:
        return reason, np.zeros(len(steps), bool)
    off = ~np.is_busday((timeline.times(np.arange(steps[-1] + 1)) // SECONDS_PER_DAY).astype("datetime64[D]"))
    lag = int(day)
    history = series.values[:length, : len(series.targets)]
    changes, crossing = np.abs(history[lag:] - history[:-lag]), off[lag:length] != off[: length - lag]
    across, within = (column_means(changes[own]) for own in (crossing, ~crossing))
    return reason, (off[steps] != off[length - 1]) & (across > _WEEKEND_CHANGE * within).any()
