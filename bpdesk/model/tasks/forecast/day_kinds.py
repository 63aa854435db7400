"""What each day is in a country's calendar, from the `holidays` library."""

import re
import warnings
from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np

from bpdesk.model.tasks.forecast.series import stretches_of

_FIRST_YEAR, _LAST_YEAR = 1900, 2100
_EPOCH = date(1970, 1, 1)


class Day(IntEnum):
    """A break is a run of days off that holds a public holiday."""

    ORDINARY = 0
    HOLIDAY = 1  # A day of a break that would otherwise be worked.
    BREAK_WEEKEND = 2
    WORKED_WEEKEND = 3  # In exchange for a day of a break, as in China.
    BEFORE_BREAK = 4
    AFTER_BREAK = 5


@dataclass(frozen=True, eq=False)
class Days:
    """For each day its kind, and the number of its break's name. That is the same every year, and 0 outside breaks."""

    kinds: np.ndarray
    names: np.ndarray


def weekdays(days: np.ndarray) -> np.ndarray:
    return (days + _EPOCH.weekday()) % 7


@lru_cache(maxsize=64)
def days_of(country: str, first: int, count: int) -> Days:
    """`count` days from day `first`, counted from 1970."""
    days = first + np.arange(count)
    years = days[[0, -1]].astype("datetime64[D]").astype("datetime64[Y]").astype(int) + _EPOCH.year
    calendar = _calendar(country, *years)
    named = {(day - _EPOCH).days - first: name for day, name in calendar.items()}
    weekend = np.isin(weekdays(days), list(calendar.weekend))
    worked = weekend & np.isin(days, [(day - _EPOCH).days for day in calendar.weekend_workdays])
    public = np.isin(np.arange(count), list(named))
    off = public | (weekend & ~worked)
    run_of = np.cumsum(~off)
    kinds, names = np.zeros((2, count), int)
    numbers: dict[str, int] = {}
    for run in stretches_of(np.flatnonzero(off & np.isin(run_of, run_of[public]))):
        if len(run):
            kinds[run] = np.where(weekend[run], Day.BREAK_WEEKEND, Day.HOLIDAY)
            name = _break_name([named[day] for day in run.tolist() if day in named])
            names[run] = numbers.setdefault(name, len(numbers) + 1)
            kinds[max(run[0] - 1, 0) : run[0]] = Day.BEFORE_BREAK
            kinds[run[-1] + 1 : run[-1] + 2] = Day.AFTER_BREAK
    kinds[worked] = Day.WORKED_WEEKEND
    return Days(kinds, names)


@lru_cache(maxsize=16)
def spring_festivals(first_year: int, last_year: int) -> np.ndarray:
    """Each year's lunar New Year's Day, counted from 1970. NaN where the calendar has none."""
    named = _calendar("cn", first_year, last_year).items()
    days = sorted(
        (day for day, name in named if "Chinese New Year (Spring Festival)" in name.split("; ")), reverse=True
    )
    firsts = {day.year: (day - _EPOCH).days for day in days}
    return np.array([firsts.get(year, np.nan) for year in range(first_year, last_year + 1)])


def _calendar(country: str, first_year: int, last_year: int) -> Any:
    import holidays

    with warnings.catch_warnings():  # Some calendars warn of years for which they know only the fixed holidays.
        warnings.simplefilter("ignore")
        wanted = range(max(first_year, _FIRST_YEAR), min(last_year, _LAST_YEAR) + 1)
        return holidays.country_holidays(country.upper(), years=wanted, expand=False, language="en_US")


def _break_name(names: list[str]) -> str:
    """The commonest, without remarks in brackets. A day given in exchange for another is named by a date."""
    proper = [name for name in names if not re.search(r"\d{4}", name)] or names
    return Counter(sorted(re.split(r" \(|;", name)[0] for name in proper)).most_common(1)[0][0]
