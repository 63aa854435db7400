"""A series that is folded into a grid, such as a row for each year and a column for each month, as one column."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.table import Column, Table, distinct_names
from bpdesk.data.times.calendar import FIRST_YEAR, LAST_YEAR, midnight, share_in_order, year_month_day
from bpdesk.data.times.hours import hours_of, is_time_of_day
from bpdesk.data.times.parts import calendar_years, field_values, find_parts, named_fields, times_of

_FEWEST_COLUMNS = 4
_FEWEST_ROWS_PROPOSED = 4  # Fewer seasons are too few to learn a pattern from and test it too.
_MOST_COLUMNS = 1500
_PERIODS = {"month": 12, "quarter": 4, "day": 31}
_READINGS_A_DAY = (24, 48, 96, 144, 288)
_DATE = re.compile(r"(\d{4})[ 年](\d\d?)[ 月](\d\d?)日?")
_SUMMARY_TOLERANCE = 0.01


@dataclass(frozen=True, eq=False)
class Folding:
    """`periods` are the columns that hold the series, and `times` has the time of each of their cells.

    Of the other columns, `summaries` are each row's total or the like, and `others` hold something else.
    """

    table: Table
    keys: list[Column]
    periods: list[Column]
    times: np.ndarray
    summaries: list[Column]
    others: list[Column]

    @property
    def is_proposed(self) -> bool:
        """Beside a column such as the year's harvest, the months are more likely its inputs."""
        starts = np.fmin.reduce(self.times, axis=1)
        return not self.others and len(np.unique(starts)) == len(starts) >= _FEWEST_ROWS_PROPOSED

    def unfolded(self) -> Table:
        """Oldest first. Cells of no real time, such as 30 February, are dropped, and so are empty ones at the ends."""
        times, values = self.times.ravel(), np.column_stack([column.values for column in self.periods]).ravel()
        cells = np.argsort(times, kind="stable")[: np.count_nonzero(~np.isnan(times))]
        filled = np.flatnonzero(~np.isnan(values[cells]))
        cells = cells[filled[0] : filled[-1] + 1]
        width = len(self.periods)
        unread = {
            row * width + place: text for place, each in enumerate(self.periods) for row, text in each.unread.items()
        }
        own = ("date", "value") if self.keys[0].name.isascii() else ("日期", "数值")
        *_, time, value = distinct_names([*(column.name for column in self.others), *own])
        series = Column(value, "number", values, unread=unread, unit=self.periods[0].unit).take(cells)
        others = [replace(column.take(cells // width), source_column=None) for column in self.others]
        notes = [
            Message(
                "unfolded",
                "The columns “{first}” to “{last}” were stacked into one series of {count} values.",
                first=self.periods[0].name,
                last=self.periods[-1].name,
                count=len(cells),
            )
        ]
        if left := [column.name for column in self.summaries]:
            notes.append(Message("unfolded.left_out", "These columns are not part of the series: {names}.", names=left))
        columns = (Column(time, "date", times[cells]), *others, series)
        return Table(columns, (*self.table.notes, *notes), marked_targets=(value,))


def find_folding(table: Table) -> Folding | None:
    """The rows must give the coarse fields of a time and the headings a finer one, or the other way round."""
    if not table.rows or not _FEWEST_COLUMNS < len(table.columns) < _MOST_COLUMNS:
        return None
    if sum(map(_may_name_period, table.names)) < _FEWEST_COLUMNS:
        return None
    for keys, field in _row_keys(table):
        numbers = [column for column in table.columns if column.kind == "number" and column not in keys.values()]
        periods, steps = _periods(numbers, field)
        if not periods:
            continue
        fields = {each: np.repeat(field_values(column, each), len(steps)) for each, column in keys.items()}
        if field == "day" and "date" in fields:  # Each row is a month, dated at its first day.
            known = ~np.isnan(fields["date"])
            year, month, _ = year_month_day(np.nan_to_num(fields["date"]))
            fields = {"year": np.where(known, year, np.nan), "month": month.astype(float)}
        fields[field] = np.tile(steps, table.rows)
        if fields.keys() == {"year", "month"}:
            months = steps if field == "month" else fields["month"][:: len(steps)]
            years = keys["year"].levels if field == "month" else [column.name for column in periods]
            if _run_on(months):
                fields["year"] = calendar_years(fields, months[0], any(map(names.spans_years, years)))
        times = times_of(fields).reshape(table.rows, -1)
        values = np.column_stack([column.values for column in periods])
        if np.isnan(values[~np.isnan(times)]).all():
            continue
        rest = [column for column in table.columns if column not in (*keys.values(), *periods)]
        summaries = [column for column in rest if _is_summary(column, values)]
        others = [column for column in rest if column not in summaries]
        return Folding(table, list(keys.values()), periods, times, summaries, others)
    return None


def _has_financial_years(column: Column) -> bool:
    return bool(column.levels) and not any(np.isnan(names.financial_year(level)) for level in column.levels)


def _run_on(months: np.ndarray) -> bool:
    """Whether these are the twelve months in turn, from any first one."""
    return len(months) == _PERIODS["month"] == months.max() and bool((np.diff(months) % len(months) == 1).all())


def _may_name_period(name: str) -> bool:
    """A quick test, which spares most tables any look at their values."""
    return bool(
        names.PERIOD_START.match(name)
        or names.financial_year(name) > 0
        or names.month_number(name.partition("(")[0].strip())
    )


def _row_keys(table: Table) -> list[tuple[dict[str, Column], str]]:
    """The ways in which the rows may be dated, each with the field that the headings would then hold."""
    ways: list[tuple[dict[str, Column], str]] = []
    named, first = named_fields(table), table.columns[0]
    keys = {field: table[name] for field, name in find_parts(table)}
    if keys.keys() in ({"date"}, {"year", "month", "day"}, {"year", "day_of_year"}):
        ways.append((keys, "hour"))
    if keys.keys() in ({"date"}, {"year", "month"}):
        is_monthly = "date" not in keys or (year_month_day(keys["date"].known)[2] == 1).all()
        ways += [(keys, "day")] if is_monthly else []
    if not keys and first.clock and is_time_of_day(first.values):
        ways.append(({"hour": first}, "date"))
    elif not keys:
        is_years = (
            first.kind == "number"
            and len(first.known)
            and FIRST_YEAR < first.known.min() <= first.known.max() < LAST_YEAR
        )
        if year := named.get("year") or (first if is_years and not (first.known % 1).any() else None):
            ways += [({"year": year}, "month"), ({"year": year}, "quarter")]
        elif _has_financial_years(first):
            ways.append(({"year": first}, "month"))
        for field in ("month", "quarter"):
            column = named.get(field) or (first if first.kind == "category" and table.rows == _PERIODS[field] else None)
            if column and sorted(field_values(column, field)) == list(range(1, _PERIODS[field] + 1)):
                ways.append(({field: column}, "year"))
    return ways


def _periods(columns: list[Column], field: str) -> tuple[list[Column], np.ndarray]:
    """The columns whose headings go through a cycle of this field, or through years or dates, and those values."""
    values = np.array([_heading_value(column.name, field) for column in columns])
    if field == "hour" and not np.isnan(clocks := hours_of([column.name for column in columns])).all():
        values = clocks
    chosen = [column for column, value in zip(columns, values, strict=True) if value == value]
    values = values[~np.isnan(values)]
    if len(values) < _FEWEST_COLUMNS:
        return [], values
    if field == "hour":
        values = _as_hours(values)
        is_whole = np.allclose(np.diff(values), 24 / len(values)) and 0 <= values[0] <= values[-1] <= 24
    elif field == "date":
        is_whole = share_in_order(values) == 1
    elif field == "year":
        is_whole = (np.abs(np.diff(values)) == 1).all() and FIRST_YEAR < values.min() <= values.max() < LAST_YEAR
    elif field == "month":
        is_whole = _run_on(values)
    else:
        is_whole = values.tolist() == list(range(1, _PERIODS[field] + 1))
    return chosen if is_whole else [], values


def _heading_value(name: str, field: str) -> float:
    name = names.words(name.partition("(")[0])
    if field == "month" and (month := names.month_number(name)):
        return month
    if field == "date":
        date = _DATE.fullmatch(name)
        return float(midnight(*np.array(date.groups(), int)[:, None])[0]) if date else np.nan
    if field == "year" and (year := names.financial_year(name)) > 0:
        return year
    found = names.NUMBERED_PERIOD.fullmatch(name)
    if not found or not names.PERIOD_MARKS[field].fullmatch(found["before"] + found["after"]):
        return np.nan
    return float(found["number"])


def _as_hours(values: np.ndarray) -> np.ndarray:
    """Headings may be hours, the numbers of the day's readings, or digits such as 0015."""
    if len(values) in _READINGS_A_DAY and (np.diff(values) == 1).all():
        return values * 24 / len(values)
    if values.max() > 24:
        values = values // 100 + values % 100 / 60
    return np.append(values[:-1], 24) if values[-1] == 0 else values


def _is_summary(column: Column, values: np.ndarray) -> bool:
    """Whether the column says nothing more: it is constant, numbers the rows, or sums up each row's values."""
    name = names.words(column.name)
    if len(np.unique(column.known)) < 2 or names.ROW_SUMMARY.search(name) or names.ID.search(name):
        return True
    whole = ~np.isnan(values).any(axis=1) & ~np.isnan(column.values)
    if column.kind != "number" or not whole.any():
        return False
    summaries = (summary(values[whole], axis=1) for summary in (np.sum, np.mean, np.max, np.min))
    return any(np.allclose(each, column.values[whole], _SUMMARY_TOLERANCE) for each in summaries)
