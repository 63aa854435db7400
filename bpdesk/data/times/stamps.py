"""Columns of a table that turn out to hold dates: Unix times, MATLAB's datenum, and months such as Jan-55."""

import re
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.table import SECONDS_PER_DAY, Column, Table, date_text
from bpdesk.data.times.calendar import full_years, midnight, share_in_order, year_month_day

_DATENUM_OF_1970 = 719_529
_DATENUMS = (693_962, 767_011)  # The years 1900 to 2099.
_UNIX_SECONDS = (631_152_000, 2_208_988_800)  # 1990 to 2039.
_TICKS_PER_SECOND = (1, 1e3, 1e6, 1e9)
_NEARLY_ALL = 0.9
_FEWEST_UNNAMED = 8
_MOST_MONTHS = 31 * 12
_MONTH_AND_YEAR = re.compile(r"([^\W\d]{3,9})[-/ ']+(\d\d)")
_LONGEST_STEP_DAYS = 190  # Mar-01 and Mar-02 are days, not one month of two years.


def dates_from_stamps(values: np.ndarray) -> np.ndarray:
    """Unix times or datenums as dates; NaN for any other number. Their ranges do not overlap."""
    seconds = (values - _DATENUM_OF_1970) * SECONDS_PER_DAY
    # A datenum is seldom written with enough decimals to give the second, and never gives it exactly.
    for tick, error in ((60, 4.4), (1, 0.05), (0.001, 1)):
        rounded = np.rint(seconds / tick) * tick
        if not (np.abs(rounded - seconds) > error).any():
            break
    dates = np.where((values >= _DATENUMS[0]) & (values < _DATENUMS[1]), rounded, np.nan)
    for ticks in _TICKS_PER_SECOND:
        dates = np.where(
            (values >= _UNIX_SECONDS[0] * ticks) & (values < _UNIX_SECONDS[1] * ticks), values / ticks, dates
        )
    return dates


def with_stamps_read(table: Table) -> Table:
    for column in table.columns:
        read = {"number": _numbers_as_dates, "category": _months_as_dates, "date": _days_as_years}[column.kind]
        if table.rows and (dates := read(column)) is not None:
            at = int(np.isnan(dates).argmin())
            cell = Message(
                "part.cell_with_text", "{cell} “{text}”", cell=table.address(column.name, at), text=column.text(at)
            )
            facts = {"name": column.name, "cell": cell, "date": date_text(dates[at])}
            note = Message("dates", "“{name}” was read as dates: {cell} is {date}.", **facts)
            dated = replace(column, kind="date", values=dates, levels=(), unit="")
            table = replace(table.with_column(dated), notes=(*table.notes, note))
    return table


def _numbers_as_dates(column: Column) -> np.ndarray | None:
    """The less the name says, the more like a clock the numbers must run."""
    if not any(value >= _DATENUMS[0] for value in column.values[:_FEWEST_UNNAMED].tolist()):
        return None
    name = names.words(column.name)
    if not (names.STAMP.search(name) or names.names_a_clock(name) or names.NAMELESS.search(name)):
        return None
    dates = dates_from_stamps(column.values)
    known = dates[~np.isnan(column.values)]
    if np.isnan(known).any() or _may_be_digits(column.known):
        return None
    if names.STAMP.search(name):
        return dates
    if share_in_order(known) < _NEARLY_ALL:
        return None
    if names.names_a_clock(name):
        return dates
    steps = np.abs(np.diff(known))
    if len(known) < _FEWEST_UNNAMED or (np.abs(np.diff(column.known)) == 1).all():
        return None
    is_even = np.mean(steps == np.median(steps)) >= _NEARLY_ALL
    return dates if is_even and not (known % 60).any() and not SECONDS_PER_DAY % np.median(steps) else None


def _may_be_digits(values: np.ndarray) -> bool:
    """Whether every number also spells a time as yymmddhhmm, which leaves open what it is."""
    month, day, hour, minute = (values // 100**place % 100 for place in (3, 2, 1, 0))
    return bool(
        ((values < 1e10) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31) & (hour <= 24) & (minute < 60)).all()
    )


def _months_as_dates(column: Column) -> np.ndarray | None:
    if len(column.levels) < _FEWEST_UNNAMED or not _MONTH_AND_YEAR.fullmatch(column.levels[0]):
        return None
    fields = []
    for level in column.levels:
        if not (found := _MONTH_AND_YEAR.fullmatch(level)) or not (month := names.month_number(found[1])):
            return None
        fields.append((int(found[2]), month))
    known = column.codes >= 0
    return _monthly(known, *np.array(fields)[column.codes[known]].T)


def _days_as_years(column: Column) -> np.ndarray | None:
    """A spreadsheet takes Jan-19 for 19 January of this year. Then the months run on, and the day changes each year."""
    if not _FEWEST_UNNAMED <= len(column.known) <= _MOST_MONTHS or share_in_order(column.values) == 1:
        return None
    year, month, day = year_month_day(column.known)
    if np.ptp(year) or np.mean(np.diff(month) != 0) < _NEARLY_ALL:
        return None
    return _monthly(~np.isnan(column.values), day, month, least_in_order=1)


def _monthly(
    known: np.ndarray, year: np.ndarray, month: np.ndarray, least_in_order: float = _NEARLY_ALL
) -> np.ndarray | None:
    dates = np.full(len(known), np.nan)
    dates[known] = midnight(full_years(year), month, np.ones_like(month))
    steps = np.abs(np.diff(dates[known]))
    is_monthly = steps.any() and np.median(steps[steps > 0]) < _LONGEST_STEP_DAYS * SECONDS_PER_DAY
    return dates if is_monthly and share_in_order(dates) >= least_in_order else None
