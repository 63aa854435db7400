"""Mistyped times. Sorted with the others, they would move the end of a series, or spoil the values that they join."""

from bisect import bisect_right

import numpy as np

from bpdesk.core.errors import BpdeskError
from bpdesk.data.table import SECONDS_PER_DAY, Column, Table
from bpdesk.data.times.calendar import year_month_day
from bpdesk.data.variables import name_cells

# A few times far from all the others are taken for slips, unless the table is so short that they may be meant.
_MOST_STRAYS = 3
_FEWEST_TIMES = 11
_MOST_SHARE_OUT_OF_ORDER = 0.1
_ROOM = 1.5  # In steps: a gap that another row would fit into.
_YEAR, _LEAP_DAYS = 365.25 * SECONDS_PER_DAY, 4 * SECONDS_PER_DAY
_FEWEST_STEPS_A_YEAR = 4
_LONGEST_BREAK = 21 * SECONDS_PER_DAY  # Over the holidays.


def refuse_stray_times(table: Table, column: Column) -> None:
    rows = np.flatnonzero(~np.isnan(column.values))
    times = column.values[rows]
    distinct = np.unique(times)
    if len(distinct) < _FEWEST_TIMES:
        return
    if (far := _far_from_all(distinct)).size:
        raise BpdeskError(
            "stray_time",
            "“{name}” has times far from all the others: {cells}. Correct them, or delete those rows.",
            name=column.name,
            cells=name_cells(table, column.name, rows[np.isin(times, far)]),
        )
    times = times * np.sign(np.sign(np.diff(times)).sum())
    if np.mean(np.diff(times) < 0) > _MOST_SHARE_OUT_OF_ORDER:  # The rows have no order to judge by.
        return
    step = float(np.median(np.diff(distinct)))
    strays = _out_of_place(times, step)
    if not strays.any() and column.kind == "date" and _FEWEST_STEPS_A_YEAR * (step - _LEAP_DAYS) < _YEAR:
        strays = _ends_in_another_year(times, step)
    if not strays.any() and column.kind == "date" and (at := _new_year_unwritten(column.values[rows], step)):
        raise BpdeskError(
            "stray_time.year",
            "In “{name}”, the year does not change between December and January: {cells}. A spreadsheet gives this "
            "year to a date that is typed without one. Correct the years, or ignore that column to take the rows in "
            "order, oldest first. If the years are right, sort the rows by date.",
            name=column.name,
            cells=name_cells(table, column.name, rows[at - 1 : at + 1]),
        )
    if strays.any():
        raise BpdeskError(
            "stray_time.order",
            "“{name}” has times that do not follow from the rows beside them: {cells}. If a year or month is "
            "mistyped, correct it. Otherwise delete those rows.",
            name=column.name,
            cells=name_cells(table, column.name, rows[strays]),
        )


def _far_from_all(distinct: np.ndarray) -> np.ndarray:
    gaps = np.diff(distinct)
    widest = int(gaps.argmax())
    strays = min(distinct[: widest + 1], distinct[widest + 1 :], key=len)
    return strays if gaps[widest] > gaps.sum() / 2 and len(strays) <= _MOST_STRAYS else strays[:0]


def _out_of_place(times: np.ndarray, step: float) -> np.ndarray:
    """Marks rows that stand in a gap of the order, and fill none by their time. A row that was entered late does."""
    if (np.diff(times) >= 0).all():
        return np.zeros(len(times), bool)
    odd = ~_in_order(times)
    kept = times[~odd]
    room = np.diff(kept, prepend=kept[0], append=kept[-1])[np.cumsum(~odd)]
    fills_none = np.isin(times, kept) | (times < kept[0]) | (times > kept[-1])
    return odd & fills_none & (room > _ROOM * step) & (odd.mean() <= _MOST_SHARE_OUT_OF_ORDER)


def _in_order(times: np.ndarray) -> np.ndarray:
    """Marks the longest subsequence that never falls, by patience sorting."""
    tails: list[float] = []
    lengths = []
    for time in times.tolist():
        lengths.append(place := bisect_right(tails, time))
        tails[place : place + 1] = [time]
    marks, wanted = np.zeros(len(times), bool), len(tails) - 1
    for row in range(len(times) - 1, -1, -1):
        if lengths[row] == wanted:
            marks[row], wanted = True, wanted - 1
    return marks


def _new_year_unwritten(dates: np.ndarray, step: float) -> int:
    """The place where the rows run on through New Year and keep the old one, or 0. Stacked series start alike."""
    years, months, _ = year_month_day(dates)
    way = np.sign(np.sign(np.diff(dates)).sum())
    gaps = way * np.diff(dates)
    wraps = np.flatnonzero((gaps < 0) & (np.diff(years) == 0) & (way * np.diff(months) < 0))
    usual = _LONGEST_BREAK + step
    restarts = np.abs(dates[wraps + 1] - dates[0]) < _LONGEST_BREAK
    return next(iter(wraps[(gaps[wraps] + _YEAR < usual) & ~restarts] + 1), 0)


def _ends_in_another_year(times: np.ndarray, step: float) -> np.ndarray:
    """Marks the first or last rows if they would follow on but for a year, as when January is given the old one."""
    gaps = np.diff(times)
    marks = np.zeros(len(times), bool)
    jumps = np.flatnonzero(np.abs(np.abs(gaps - step) - _YEAR) < _LEAP_DAYS)
    for at in jumps.tolist() if len(jumps) == 1 else ():
        end = min(marks[: at + 1], marks[at + 1 :], key=len)
        # A series may well pause for a year, but it does not go back.
        end |= len(end) <= (_MOST_STRAYS if gaps[at] > 0 else _MOST_SHARE_OUT_OF_ORDER * len(times))
    return marks
