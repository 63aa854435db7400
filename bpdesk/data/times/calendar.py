"""Calendar arithmetic on arrays. A date is seconds since 1970, and NaN where the fields make none."""

import datetime

import numpy as np

from bpdesk.data.table import SECONDS_PER_DAY

FIRST_YEAR, LAST_YEAR = 1500, 2299
SECONDS_PER_HOUR = 3600
_CENTURY_PIVOT = 69  # As in POSIX, 68 is 2068 and 69 is 1969.
_YEARS_AHEAD = 10  # A table may plan this far into the future.
_LONGEST_GAP_YEARS = 10  # Within one record.


def midnight(year: np.ndarray, month: np.ndarray, day: np.ndarray) -> np.ndarray:
    """From whole numbers."""
    months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype("timedelta64[D]")
    real = (year >= FIRST_YEAR) & (year <= LAST_YEAR) & (month >= 1) & (month <= 12)
    real &= days.astype("datetime64[M]") == months
    return np.where(real, days.astype(np.int64) * SECONDS_PER_DAY, np.nan)


def seconds_of_day(hour: np.ndarray, minute: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.where((hour <= 24) & (minute < 60) & (second <= 60), hour * 3600.0 + minute * 60 + second, np.nan)


def year_month_day(dates: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Of dates that are all known."""
    days = (dates // SECONDS_PER_DAY).astype(np.int64).astype("datetime64[D]")
    months = days.astype("datetime64[M]")
    years, month = np.divmod(months.astype(np.int64), 12)
    return years + 1970, month + 1, (days - months).astype(np.int64) + 1


def pivoted(years: np.ndarray) -> np.ndarray:
    """Two-digit years, each judged alone."""
    return years + np.where(years < _CENTURY_PIVOT, 2000, 1900)


def this_year() -> int:
    return datetime.date.today().year


def full_years(years: np.ndarray) -> np.ndarray:
    """A column of two-digit years in the centuries that keep it in order, and out of the far future."""
    latest = this_year() + _YEARS_AHEAD
    full = latest - (latest - years) % 100
    steps = (np.diff(full) + 50) % 100 - 50
    if ((steps >= 0).all() or (steps <= 0).all()) and (np.abs(steps) <= _LONGEST_GAP_YEARS).all():
        full = np.append(0, steps.cumsum())
        full += latest - (latest - years[full.argmax()]) % 100 - full.max()
    return full - 100 if full.min() > this_year() + 1 else full


def in_their_centuries(dates: np.ndarray) -> np.ndarray:
    """Known dates whose years were written with two digits, moved to their `full_years`."""
    year, month, day = year_month_day(dates)
    return midnight(full_years(year % 100), month, day) + dates % SECONDS_PER_DAY


def share_in_order(times: np.ndarray) -> float:
    """The share of steps that go the commoner way, oldest or newest first. One that stands still goes neither."""
    steps = np.diff(times[~np.isnan(times)])
    return max((steps > 0).mean(), (steps < 0).mean()) if len(steps) else 1.0
