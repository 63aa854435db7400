"""Times that are no full dates: periods in text, months as 2019.01, and days with no year."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from bpdesk.core.messages import tr
from bpdesk.data import names
from bpdesk.data.table import SECONDS_PER_DAY, Column, Table
from bpdesk.data.times.calendar import midnight, share_in_order

_MOST_ROWS_READ = 2000  # To tell which way periods in text run.
_CLEAR_MAJORITY = 3
_BESIDE_DAYS = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(星期|周).|(?<=\d)(st|nd|rd|th)|[月日号]")
_NAMES_A_YEAR = re.compile(rf"{names.YEAR_WITHIN.pattern}|^fy$")
_EARLIEST_YEAR, _LATEST_YEAR = 1900, 2200
_FEWEST_MONTHS = 4
_LEAST_SHARE_IN_ORDER = 0.95


def order_of_periods(labels: list[Column]) -> tuple[str, int] | None:
    """The text label whose numbers rise (1) or fall (-1) down the rows. One that is named as a time comes first."""
    texts = sorted((c for c in labels if c.levels), key=lambda c: not names.names_a_clock(names.words(c.name)))
    return next(((column.name, direction) for column in texts if (direction := _direction(column))), None)


def oldest_first(table: Table, labels: Sequence[str]) -> tuple[str, np.ndarray] | None:
    """The text column that runs backwards, if any, and the rows in order. Years may fall while their months rise."""
    years = [column for column in table.columns if _NAMES_A_YEAR.search(names.words(column.name))]
    parts = [c for c in table.columns if c not in years and (c.name in labels or names.time_field(c.name))]
    fine, coarse = order_of_periods(parts), order_of_periods(years)
    backwards = next((found[0] for found in (fine, coarse) if found and found[1] < 0), None)
    if backwards is None:
        return None
    rows = np.arange(table.rows)[:: fine[1] if fine else -1]
    if coarse:
        blocks = np.cumsum(np.diff(table[coarse[0]].values, prepend=np.nan) != 0)
        rows = rows[np.argsort(coarse[1] * blocks[rows], kind="stable")]
    return backwards, rows


def as_months(column: Column) -> Column | None:
    """2019.01 or 2019.1 to 2019.12, as dates. A spreadsheet stores October as 2019.1, so its neighbours must tell."""
    known = ~np.isnan(column.values)
    years, hundredths = np.divmod(np.round(column.values[known] * 100, 6), 100)
    if column.kind != "number" or column.clock or years.min() < _EARLIEST_YEAR or years.max() > _LATEST_YEAR:
        return None
    seen = set(hundredths.tolist())
    if seen <= set(range(1, 13)) and len(seen) >= _FEWEST_MONTHS:
        months = hundredths
    elif seen <= {*range(10, 100, 10), 11, 12} and seen & {11, 12}:
        months = np.where(hundredths % 10, hundredths, hundredths / 10)
        autumn = np.pad(np.where(np.isin(months, (9, 11)), years, 0), 1)
        months[(months == 1) & ((autumn[:-2] == years) | (autumn[2:] == years))] = 10
    else:
        return None
    values = column.values.copy()
    counts = (12 * (years - 1970) + months - 1).astype(int)
    values[known] = counts.astype("datetime64[M]").astype("datetime64[s]").astype(float)
    return replace(column, kind="date", values=values)


def days_without_year(column: Column) -> Column | None:
    """Texts such as 3月9日, 09/03 or Mon 9 Mar as a count of days, so that a missing day keeps its place."""
    if not column.levels or len(column.levels) > 366 or column.missing:
        return None
    fields = []
    for level in column.levels:
        parts = _BESIDE_DAYS.sub(" ", names.words(level)).split()
        numbers = [int(part) if part.isdecimal() and len(part) <= 2 else names.month_number(part) for part in parts]
        if len(numbers) != 2 or not all(numbers):
            return None
        fields.append(numbers)
    # Only one order of month and day makes a log.
    for month, day in (pairs := np.array(fields)[column.codes].T, pairs[::-1]):
        is_leap = ((month == 2) & (day == 29)).any()
        dates = midnight(np.full(len(day), 2000 if is_leap else 2001), month, day) / SECONDS_PER_DAY
        days = np.unwrap(dates - dates.min(), period=365 + is_leap)
        if not np.isnan(days).any() and share_in_order(days) == 1 and np.median(np.abs(np.diff(days))) <= 7:
            return Column(tr("Day"), "number", days - days.min() + 1)
    return None


def direction_as_days(column: Column) -> int:
    """Whether 3.9, 3.10, 3.11 rise (1) or fall (-1) as months and days, where they do neither as numbers; or 0."""
    months, hundredths = np.divmod(np.round(column.known * 100, 6), 100)
    is_days = np.isin(months, range(1, 13)) & np.isin(hundredths, [*range(1, 32), *range(40, 100, 10)])
    steps = np.diff(column.known)
    if column.kind != "number" or column.clock or not is_days.all() or (steps >= 0).all() or (steps <= 0).all():
        return 0
    # A spreadsheet stores the 10th as 3.1 too.
    earliest = np.where(hundredths % 10, hundredths, hundredths / 10)
    latest = np.where(hundredths > 31, earliest, hundredths)
    for way in (1, -1):
        passed = np.diff(months[::way]) % 12
        if np.where(passed, passed == 1, earliest[::way][:-1] <= latest[::way][1:]).mean() >= _LEAST_SHARE_IN_ORDER:
            return way
    return 0


def _direction(column: Column) -> int:
    """Whether texts such as “Q4 2021”, “Dec”, “FY24” or “Week 9” rise or fall, or 0. A year counts first."""
    texts = [column.text(row) for row in range(min(len(column.values), _MOST_ROWS_READ))]
    if all(months := [names.month_number(text) or 0 for text in texts]):
        passed = np.diff(months) % 12
        return int(np.mean(passed == 1) > _LEAST_SHARE_IN_ORDER) - int(np.mean(passed == 11) > _LEAST_SHARE_IN_ORDER)
    is_named = names.time_field(column.name) or _NAMES_A_YEAR.search(names.words(column.name))
    if 2 * len(column.levels) <= len(column.values) and not is_named:
        return 0
    numbers = (sorted(re.findall(r"\d{1,9}", text), key=lambda digits: len(digits) != 4) for text in texts)
    keys = [list(map(int, each)) for each in numbers if each]
    falls, rises = sum(a > b for a, b in pairwise(keys)), sum(a < b for a, b in pairwise(keys))
    return (2 * len(keys) > len(texts)) * ((rises > _CLEAR_MAJORITY * falls) - (falls > _CLEAR_MAJORITY * rises))
