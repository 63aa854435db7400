"""Evenly spaced times, and the place of each row among them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from bpdesk.data.table import Column, clock_text, number_text
from bpdesk.data.times.calendar import SECONDS_PER_HOUR
from bpdesk.data.times.hours import is_time_of_day

LONGEST_MONTH = 31
_SHORTEST_MONTH = 28
_DAY = 86_400
_DAYS_A_MONTH = 30.436875
_DAYS_A_YEAR = 365.25
_MINUTE = 60
_DAYS_WITHOUT_HOURS = 3  # A longer step that is not whole is a mean of whole days.
_EARLIEST_YEAR, _LATEST_YEAR = 1000, 2200
_MONTH_TOLERANCE = 0.1
_LEAST_SHARE_FOUR_WEEKLY = 0.8
# As shares of the median gap: how far a gap may be from it to count as one step, and all the gaps from whole steps.
_NEAR_GAP = 0.4
_MOST_DRIFT = 0.01
_LEAST_SHARE_EXACT = 0.9
_FRACTION_TOLERANCE = 0.002  # A step this near to 1/12, say, is that fraction rounded.


@dataclass(frozen=True)
class Timeline:
    """Tick i falls at `start` + i · `step`, counted in `unit` from 1970, or as a plain number.

    Of every `period` ticks, those at `phases` are the steps of the series; the others, such as weekends, are skipped.
    Monthly times, or the last of several in a month, fall on `day` of the month, or on its last day if that is sooner.
    Times that were written as 8:30 count in hours: a "clock" starts again at each midnight, and a "duration" runs on.
    """

    name: str
    unit: Literal["number", "seconds", "months", "clock", "duration"]
    start: float
    step: float
    day: int = 1
    period: int = 1
    phases: tuple[int, ...] = (0,)

    @property
    def dated(self) -> bool:
        return self.unit in ("seconds", "months")

    @property
    def in_periods(self) -> bool:
        """Whether the steps are months, quarters or years."""
        return self.unit == "months" or (self.unit == "number" and _EARLIEST_YEAR <= self.start <= _LATEST_YEAR)

    def times(self, steps: np.ndarray) -> np.ndarray:
        """As a table holds them: a date is seconds since 1970."""
        periods, within = np.divmod(np.asarray(steps, int), len(self.phases))
        counts = self.start + (periods * self.period + np.array(self.phases)[within]) * self.step
        if self.unit == "months":
            whole, days = np.divmod(np.rint(counts * LONGEST_MONTH).astype(int), LONGEST_MONTH)
            months = whole.astype("datetime64[M]")
            first = months.astype("datetime64[D]").astype(float)
            following = (months + np.timedelta64(1, "M")).astype("datetime64[D]").astype(float)
            day = np.minimum(days + 1, self.day) if self.step < 1 else self.day
            return np.minimum(first + day - 1, following - 1) * _DAY
        if self.unit == "seconds" and self.step > _DAYS_WITHOUT_HOURS * _DAY:
            return self.start + np.rint((counts - self.start) / _DAY) * _DAY
        return np.round(counts, 9)

    def places(self, times: np.ndarray) -> np.ndarray:
        """The step at which each time falls, with a fraction if it is between two. NaN if it is skipped."""
        counts = times
        if self.unit == "months":
            counts = _days(times).astype("datetime64[M]").astype(float)
            if self.step < 1:
                days = days_of_month(times)  # The last few all stand for the month's end.
                counts += (np.where(days < _SHORTEST_MONTH, days, LONGEST_MONTH) - 1) / LONGEST_MONTH
        ticks = (counts - self.start) / self.step
        periods, within = np.divmod(np.rint(ticks), self.period)
        ranks = np.full(self.period, np.nan)
        ranks[list(self.phases)] = np.arange(len(self.phases))
        return periods * len(self.phases) + ranks[within.astype(int)] + (ticks - np.rint(ticks))

    def column(self, steps: np.ndarray) -> Column:
        in_hours = self.unit in ("clock", "duration")
        return Column(self.name, "date" if self.dated else "number", self.times(steps), clock=in_hours)

    def labels(self, steps: np.ndarray) -> Column:
        """The times as the user's table would go on to write them."""
        column = self.column(steps)
        if self.unit == "number" and self.in_periods and self.step < 1:  # Rounded, 2025.5 would read as next year.
            return Column.of_texts(self.name, (number_text(round(year, 3)) for year in column.values.tolist()))
        if not column.clock:
            return column
        hours = column.values.round(7) % 24 if self.unit == "clock" else column.values
        return Column.of_texts(self.name, map(clock_text, hours.tolist()))

    def text(self, step: int) -> str:
        return self.labels(np.array([step])).text(0)

    def divided(self, parts: int) -> Timeline:
        """The same span in shorter steps."""
        if self.unit == "months" and self.step == self.period == 1 and parts in (2, 3):
            days = tuple(range(0, 30, 30 // parts))
            return replace(self, step=1 / LONGEST_MONTH, day=LONGEST_MONTH, period=LONGEST_MONTH, phases=days)
        if self.unit == "months" and self.step % parts:
            first, second = self.times(np.arange(2))
            return Timeline(self.name, "seconds", first, (second - first) / parts)
        phases = tuple(phase * parts + part for phase in self.phases for part in range(parts))
        return replace(self, step=self.step / parts, period=self.period * parts, phases=phases)

    def cycles(self) -> tuple[float, ...] | None:
        """The calendar's cycles in steps, shortest first. None when the times say nothing of a calendar."""
        if self.unit == "number":
            if not _EARLIEST_YEAR <= self.start <= _LATEST_YEAR:
                return None
            per_year = round(1 / self.step, 2)
            return (per_year,) if per_year >= 2 else ()
        seconds = self.step * (SECONDS_PER_HOUR if self.unit == "clock" else 1)
        if self.unit == "duration" or (self.unit in ("seconds", "clock") and seconds < _MINUTE):
            return None
        lengths = {
            "months": (12.0,),
            "seconds": (_DAY, 7 * _DAY, _DAYS_A_YEAR * _DAY),
            "clock": (24.0, 7 * 24.0),
        }
        cycles = [length / self.step * len(self.phases) / self.period for length in lengths[self.unit]]
        if self.unit == "seconds" and round(self.period * self.step) == 7 * _DAY > self.step:  # Whole days are skipped.
            cycles[0] = len(self.phases) / len(np.unique(self.times(np.arange(len(self.phases))) // _DAY % 7))
        return tuple(dict.fromkeys(round(cycle, 9) for cycle in cycles if cycle >= 2))


# The timeline, the rows of the table that have a time, and the step of each.
Steps = tuple[Timeline, np.ndarray, np.ndarray]


def find_timeline(column: Column, times: np.ndarray) -> Timeline:
    """The spacing that most of the ascending, distinct `times` keep."""
    if column.clock and column.kind == "number":
        step = _usual_step(np.round(times * SECONDS_PER_HOUR, 3)) / SECONDS_PER_HOUR
        return Timeline(column.name, "clock" if is_time_of_day(column.values) else "duration", float(times[0]), step)
    if column.kind != "date":
        return Timeline(column.name, "number", float(times[0]), _usual_step(times))
    days = _days(times)
    months = days.astype("datetime64[M]")
    in_months = np.quantile(np.diff(times), 0.5, method="lower") / _DAY / _DAYS_A_MONTH
    four_weekly = np.mean(np.diff(times) == 28 * _DAY) > _LEAST_SHARE_FOUR_WEEKLY
    if round(in_months) and abs(in_months - round(in_months)) < _MONTH_TOLERANCE and not four_weekly:
        month_ends = np.mean((days + np.timedelta64(1, "D")).astype("datetime64[M]") != months) > 0.5
        day = 31 if month_ends else int(np.median(days_of_month(times)))
        return Timeline(column.name, "months", float(months[0].astype(float)), float(round(in_months)), day)
    return Timeline(column.name, "seconds", float(times[0]), _usual_step(times))


def days_of_month(times: np.ndarray) -> np.ndarray:
    days = _days(times)
    return (days - days.astype("datetime64[M]")).astype(int) + 1


def _days(times: np.ndarray) -> np.ndarray:
    return (times // _DAY).astype(np.int64).astype("datetime64[D]")


def _usual_step(times: np.ndarray) -> float:
    """The median gap if most gaps are exactly that. Rounded or jittery times need the mean of the gaps near it."""
    gaps = np.diff(times)
    median = float(np.quantile(gaps, 0.5, method="lower"))
    near = gaps[np.abs(gaps - median) < _NEAR_GAP * median]
    counted = np.rint(gaps / median).sum()
    if np.mean(near == median) > _LEAST_SHARE_EXACT or abs(counted * median - gaps.sum()) < _MOST_DRIFT * median:
        return median
    step = float(near.mean())
    per_unit = round(1 / step)
    return 1 / per_unit if per_unit > 1 and abs(per_unit * step - 1) < _FRACTION_TOLERANCE else step
