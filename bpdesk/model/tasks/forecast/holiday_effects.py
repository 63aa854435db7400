"""What public holidays do to a series. It is taken out of the history, and put into the forecast.

A day's departure is how far it lies from the ordinary days around it, after its weekday and the drivers are allowed
for. A calendar is used only if its days depart by more than chance.
"""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.core.settings.forecast import COUNTRIES, MOST_STEPS
from bpdesk.data.table import SECONDS_PER_DAY
from bpdesk.data.times.calendar import SECONDS_PER_HOUR
from bpdesk.model.tasks.forecast.cleaning import column_medians
from bpdesk.model.tasks.forecast.day_kinds import Day, Days, days_of, weekdays
from bpdesk.model.tasks.forecast.holiday_ramps import fit_ramps
from bpdesk.model.tasks.forecast.series import Series, stretches_of
from bpdesk.model.tasks.forecast.spring_festival import festival_effects
from bpdesk.model.tasks.forecast.timeline import Timeline

_FEWEST_DAYS, _MOST_DAYS = 42, 2200
_DAYS_AROUND = 10
_LONG_BREAK = 6
# Effects multiply if a series is never negative and has fewer zeros than this. Those count as a share of its mean.
_MOST_SHARE_ZERO, _ZERO_AS = 0.1, 0.01
_LEAST_FACTOR = 0.25  # A day that is all but shut says nothing of the series' level.
# In standard errors. No one break can pass the test alone, so a slip that falls on a holiday makes no calendar.
_LARGEST_DEPARTURE, _LEAST_EVIDENCE = 3.5, 4.5
_SHRINKAGE = 3.0
_TINY = 1e-300


@dataclass(frozen=True, eq=False)
class HolidayEffect:
    """`effects` at `steps`, which reach as far as any forecast. They are added to the series or to its logarithm.

    `usual` is the mean effect of a holiday on a working day, and `week` the number of steps in a week, or of
    months in a year.
    `untried` are the steps of those breaks whose like the history does not hold.
    """

    country: str
    logarithmic: bool
    steps: np.ndarray
    effects: np.ndarray
    usual: float
    week: int
    untried: np.ndarray

    def at(self, steps: np.ndarray) -> np.ndarray:
        places = np.minimum(np.searchsorted(self.steps, steps), len(self.steps) - 1)
        return np.where(self.steps[places] == steps, self.effects[places], 0.0)

    def removed(self, values: np.ndarray) -> np.ndarray:
        """The series from step 0, as if every day were ordinary."""
        effects = self.at(np.arange(len(values)))
        if not self.logarithmic:
            return values - effects
        ordinary = values * np.exp(-effects)
        for step in np.flatnonzero((effects < np.log(_LEAST_FACTOR)) & ~np.isnan(values)).tolist():
            ordinary[step] = ordinary[step - self.week] if step >= self.week else np.nan
        return ordinary

    def restored(self, values: np.ndarray, steps: np.ndarray) -> np.ndarray:
        return values * np.exp(self.at(steps)) if self.logarithmic else values + self.at(steps)


def without_holidays(values: np.ndarray, effects: Sequence[HolidayEffect | None]) -> np.ndarray:
    """steps x channels, of which the first have `effects`."""
    ordinary = values.copy()
    for channel, effect in enumerate(effects):
        if effect:
            ordinary[:, channel] = effect.removed(values[:, channel])
    return ordinary


def has_days(timeline: Timeline) -> bool:
    return timeline.unit == "seconds" and timeline.step <= SECONDS_PER_DAY


def has_months(timeline: Timeline) -> bool:
    return timeline.unit == "months" and timeline.step == 1


def _spring_festival(values: np.ndarray, series: Series) -> HolidayEffect | None:
    seconds = series.timeline.times(np.arange(series.length + MOST_STEPS)).astype("datetime64[s]")
    if not (found := festival_effects(values, seconds.astype("datetime64[M]").astype(int))):
        return None
    effects, usual, untried = found
    steps = np.flatnonzero(effects)
    return HolidayEffect("cn", True, steps, effects[steps], usual, 12, untried)


def fit_holidays(series: Series, length: int, setting: str) -> tuple[HolidayEffect | None, ...]:
    """For each target, from the first `length` steps. Under "auto" it is the calendar with the clearest effect."""
    targets = len(series.targets)
    if setting in ("auto", "cn") and has_months(series.timeline):
        return tuple(_spring_festival(values, series) for values in series.values[:length, :targets].T)
    if setting == "none" or not has_days(series.timeline):
        return (None,) * targets
    seconds = series.timeline.times(np.arange(series.length + MOST_STEPS))
    first = int(seconds[0] // SECONDS_PER_DAY)
    day = (seconds // SECONDS_PER_DAY).astype(int) - first
    if day[length - 1] < _FEWEST_DAYS:
        return (None,) * targets
    hour = np.unique(seconds % SECONDS_PER_DAY // SECONDS_PER_HOUR, return_inverse=True)[1]
    countries = list(COUNTRIES) if setting == "auto" else [setting]
    calendars = {country: days_of(country, first, int(day[series.length - 1]) + _DAYS_AROUND) for country in countries}
    grid = _Grid(day, hour, length, first)
    week = int(np.searchsorted(day, day[0] + 8) - np.searchsorted(day, day[0] + 1))
    with warnings.catch_warnings():  # The mean of a day with no values is NaN, as it should be.
        warnings.simplefilter("ignore", RuntimeWarning)
        drivers = [grid.without_week(values) for values in series.values[:length, targets:].T]
        return tuple(
            _fit_target(values, drivers, grid, calendars, week) for values in series.values[:length, :targets].T
        )


class _Grid:
    """Lays the latest of the first `length` steps out as days x hours. A daily series has one hour."""

    def __init__(self, day: np.ndarray, hour: np.ndarray, length: int, first_day: int) -> None:
        self.day, self.hour, self.first_day = day, hour, first_day
        end = int(day[length - 1]) + 1
        self.days = np.arange(max(0, end - _MOST_DAYS), end)
        self._steps = np.flatnonzero(day[:length] >= self.days[0])
        self._shape = len(self.days), int(hour.max()) + 1
        self._cells = (day[self._steps] - self.days[0]) * self._shape[1] + hour[self._steps]
        self._weekdays = weekdays(self.days + first_day)

    def without_week(self, values: np.ndarray) -> np.ndarray:
        """The cells' means, less the usual pattern of the week."""
        values = values[self._steps]
        size = self._shape[0] * self._shape[1]
        sums, counts = (np.bincount(self._cells, each, size) for each in (np.nan_to_num(values), ~np.isnan(values)))
        cells = (sums / np.where(counts, counts, np.nan)).reshape(self._shape)
        for _ in range(2):  # The level is found better once most of the pattern has gone.
            local = _departures(cells)
            for weekday in range(7):
                cells[self._weekdays == weekday] -= column_medians(local[self._weekdays == weekday])
        return cells


def _departures(cells: np.ndarray, ordinary: np.ndarray | bool = True) -> np.ndarray:
    """Each cell less the mean of the other `ordinary` days around it."""
    daily = np.nanmean(cells, axis=1)
    counted = ordinary & ~np.isnan(daily)
    window = np.r_[np.ones(_DAYS_AROUND), 0, np.ones(_DAYS_AROUND)]
    sums, counts = (np.convolve(each, window, "same") for each in (np.where(counted, daily, 0), counted))
    return cells - (sums / np.where(counts, counts, np.nan))[:, None]


def _fit_target(
    values: np.ndarray, drivers: list[np.ndarray], grid: _Grid, calendars: dict[str, Days], week: int
) -> HolidayEffect | None:
    logarithmic = bool(np.nanmin(values) >= 0 and np.mean(values == 0) < _MOST_SHARE_ZERO)
    if logarithmic:
        values = np.log(np.where(values == 0, _ZERO_AS * np.nanmean(values), values))
    cells = grid.without_week(values)
    if drivers:
        design = np.nan_to_num([_departures(driver).ravel() for driver in drivers]).T
        slopes = np.linalg.lstsq(design, np.nan_to_num(_departures(cells).ravel()))[0]
        cells = cells - sum(slope * driver for slope, driver in zip(slopes, drivers, strict=True) if slope)
    daily = np.nanmean(cells, axis=1, keepdims=True)
    evidence = {country: _evidence(daily, days, grid.days) for country, days in calendars.items()}
    country = max(evidence, key=lambda each: evidence[each])
    if evidence[country] < _LEAST_EVIDENCE:
        return None
    days = days_of(country, grid.first_day, int(grid.day[-1]) + _DAYS_AROUND)
    ramps = fit_ramps(daily[:, 0], days, grid.days)[:, None]
    by_cell = ramps + _effects(cells - ramps[grid.days], days, grid.days)
    effects = by_cell[grid.day, grid.hour]
    if not len(steps := np.flatnonzero(effects)):
        return None
    usual = float(np.nan_to_num(by_cell[days.kinds == Day.HOLIDAY].mean()))
    tried = days.names[grid.days][~np.isnan(daily[:, 0])]
    untried = np.flatnonzero(~np.isin(days.names, [0, *np.unique(tried)])[grid.day])
    return HolidayEffect(country, logarithmic, steps, effects[steps], usual, week, untried)


def _evidence(daily: np.ndarray, days: Days, seen: np.ndarray) -> float:
    """By how many standard errors the calendar's days depart: its holidays all one way, or each in its own."""
    kinds, names = days.kinds[seen], days.names[seen]
    departures = _departures(daily, kinds == Day.ORDINARY)[:, 0]
    noise = np.nanstd(departures[kinds == Day.ORDINARY]) + 1e-9 * np.nanmax(np.abs(daily))
    counted = np.isin(kinds, (Day.HOLIDAY, Day.WORKED_WEEKEND)) & ~np.isnan(departures)
    if not (counted.any() and noise > 0):
        return 0.0
    # The days of one break depart together, so each break counts once.
    _, firsts, event = np.unique(_events(names)[counted], return_index=True, return_inverse=True)
    scores = (np.bincount(event, departures[counted]) / np.bincount(event) / noise).clip(
        -_LARGEST_DEPARTURE, _LARGEST_DEPARTURE
    )
    name = np.unique(names[counted][firsts], return_inverse=True)[1]
    alike = abs(scores @ np.where(names[counted][firsts], 1, -1)) / len(scores) ** 0.5
    squares = np.bincount(name, scores) ** 2 / np.bincount(name)
    # Wilson and Hilferty's (1931) normal score for a chi-square.
    variance = 2 / (9 * len(squares))
    apart = (squares.mean() ** (1 / 3) - 1 + variance) / variance**0.5
    return float(max(alike, apart, *_lone_holidays(daily[:, 0] / noise, kinds, names)))


def _lone_holidays(daily: np.ndarray, kinds: np.ndarray, names: np.ndarray) -> Iterator[float]:
    """The evidence of each holiday that departs far whenever it comes, as where a plant stops for one festival only.

    A break must depart from both sides, as a shift of level does not. The halves of a long one count apart.
    """
    ordinary = np.where(kinds == Day.ORDINARY, daily, np.nan)
    for name in np.unique(names[names > 0]):
        days = np.flatnonzero((names == name) & ~np.isnan(daily))
        scores: list[float] = []
        for run in stretches_of(days) if len(days) else ():
            sides = ordinary[max(run[0] - _DAYS_AROUND, 0) : run[0]], ordinary[run[-1] :][: _DAYS_AROUND + 1]
            parts = np.array_split(daily[run], 1 + (len(run) >= _LONG_BREAK))
            scores += [np.median(part) - np.nanmedian(side) for part in parts for side in sides]
        known = np.array(scores)[~np.isnan(scores)]
        if len(known) and max(known.min(), -known.max()) >= _LARGEST_DEPARTURE:
            # Neighbouring countries share a festival. The calendar that covers most of the stop comes first.
            yield _LARGEST_DEPARTURE * (len(known) // 2) ** 0.5 + len(days) / _MOST_DAYS


def _events(names: np.ndarray) -> np.ndarray:
    """A number for each break, and for each day outside one."""
    return np.cumsum((names == 0) | (names != np.roll(names, 1)))


def _effects(cells: np.ndarray, days: Days, seen: np.ndarray) -> np.ndarray:
    """All the calendar's days x hours: the effect of the kind of day, then of its break's name, then of the hour."""
    kinds = days.kinds[seen]
    ordinary = kinds == Day.ORDINARY
    departures = _departures(cells, ordinary)
    daily = np.nanmean(departures, axis=1)
    events = _events(days.names[seen])
    effects = np.zeros(len(days.kinds))
    for groups in (days.kinds, days.kinds + len(Day) * days.names):
        effects += _shrunk_means(daily - effects[seen], groups, seen, events, np.nanvar(daily[ordinary]))
    hourly = [_shrunk_means(hour, days.kinds, seen, events, np.nanvar(hour[ordinary])) for hour in departures.T - daily]
    return np.where(days.kinds == Day.ORDINARY, 0.0, effects + np.array(hourly)).T


def _shrunk_means(
    departures: np.ndarray, groups: np.ndarray, seen: np.ndarray, events: np.ndarray, variance: float
) -> np.ndarray:
    """For each of the calendar's days, its group's mean departure. One that noise could well give becomes 0."""
    known = ~np.isnan(departures)
    own = groups[seen][known]
    size = groups.max() + 1
    means = np.bincount(own, departures[known], size) / np.maximum(np.bincount(own, minlength=size), 1)
    occasions = np.bincount(np.unique(events[known] * size + own) % size, minlength=size)
    doubt = _SHRINKAGE * np.nan_to_num(variance) / (occasions * means**2 + _TINY)
    return (means * np.maximum(0, 1 - doubt))[groups]
