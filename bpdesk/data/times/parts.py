"""One clock from several columns: a date and a time, or a year, month, day and hour.

The parts stay in the table, since the hour or the month is often a good input. A date column takes in the time of day;
without one, a column is added. Its `parts` say which column gave which field, so that new rows are joined alike.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.table import SECONDS_PER_DAY, Column, Parts, Table, distinct_names, last_kept
from bpdesk.data.times.calendar import FIRST_YEAR, LAST_YEAR, SECONDS_PER_HOUR, full_years, midnight, share_in_order
from bpdesk.data.times.hours import hours_of, is_time_of_day

# The values that a field may have. Only those of the time of day may have fractions.
_RANGES = {
    "year": (0, LAST_YEAR),
    "quarter": (1, 4),
    "month": (1, 12),
    "day": (1, 31),
    "day_of_year": (1, 366),
    "day_fraction": (0, 1),
    "hour": (0, 24),
    "hhmm": (0, 2400),
    "hhmmss": (0, 240_000),
    "minute": (0, 60),
    "second": (0, 60),
    "half": (0, 1),
}
_SECONDS = {"day_fraction": SECONDS_PER_DAY, "hour": SECONDS_PER_HOUR, "minute": 60, "second": 1}
_FRACTIONAL = ("day_fraction", "hour", "second")
_TIME_FIELDS = ("day_fraction", "hour", "hhmm", "hhmmss")
# A heading does not tell these apart, so the first that the values fit is taken.
_READINGS = {"day": ("day", "day_of_year"), "hour": ("hour", "hhmm"), "time": _TIME_FIELDS}
_LEAST_SHARE_FITTING = 0.98
_LEAST_SHARE_IN_ORDER = 0.9
_LEAST_SHARE_FINANCIAL = 0.8  # In order, where each January seems to come a year early.
_MOST_LEVELS = 100
_ROWS_GLANCED = 100
_HALVES = {"am": 0, "pm": 1, "上午": 0, "下午": 1}

Fields = Mapping[str, np.ndarray]


def with_clock(table: Table) -> Table:
    """The table with its clock in one column, if it was in several."""
    parts = find_parts(table)
    if len(parts) < 2:
        return table
    given = [name for _, name in parts]
    name = dict(parts).get("date") or distinct_names([*table.names, _joined_name(given)])[-1]
    return with_parts_joined(table, name, parts)


def with_parts_joined(table: Table, name: str, parts: Parts) -> Table:
    """With the column `name` made from these parts. A table that lacks one, or has that clock already, stays."""
    found = {field: column for field, part in parts if (column := table.find(part))}
    present = table.find(name)
    is_whole = present and (present is not found.get("date") or present.parts or not _has_only_days(present))
    if not parts or len(found) < len(parts) or is_whole or not table.rows:
        return table
    values = _times_in(found)
    if np.isnan(values).all():
        return table
    if present:
        clock = replace(present, values=values, parts=parts)
        columns = table.with_column(clock).columns
    else:
        clock = Column(name, "date" if "year" in found else "number", values, parts=parts)
        place = min(map(table.columns.index, found.values()))
        columns = (*table.columns[:place], clock, *table.columns[place:])
    notes = [
        Message(
            "joined_clock",
            "{parts} were combined into one time column, “{name}”, which starts at {time}.",
            parts=[column.name for column in found.values()],
            name=clock.name,
            time=clock.text(int(np.isnan(values).argmin())),
        )
    ]
    first = next(iter(found.values()))
    if len(lost := np.flatnonzero(np.isnan(values) & ~np.isnan(first.values))):
        cell = table.address(first.name, int(lost[0]))
        facts = {"name": clock.name, "count": len(lost), "cell": cell}
        notes.append(
            Message(
                "joined_clock.no_time",
                "In {count} [row|rows], the parts of “{name}” do not form a valid time. The first is at {cell}.",
                **facts,
            )
        )
    return replace(table, columns=columns, notes=(*table.notes, *notes))


def with_clocks_following(table: Table, before: Table) -> Table:
    """After an edit of cells, a joined clock follows its parts in the rows where only they changed."""
    if table.rows < before.rows:
        return table
    for clock in (column for column in table.columns if column.parts):
        now, then = ({field: each.find(name) for field, name in clock.parts} for each in (table, before))
        earlier = before.find(clock.name)
        if earlier is None or now == then or clock.kind == "category":
            continue
        columns = {field: column for field, column in now.items() if column}
        old = {field: _padded(field_values(column, field), table.rows) for field, column in then.items() if column}
        if min(len(columns), len(old)) < len(clock.parts):
            continue
        new = {field: field_values(column, field) for field, column in columns.items()}
        edited = np.any([_differ(old[field], new[field]) for field in new], axis=0)
        edited &= ~_differ(_padded(earlier.values, table.rows), clock.values)
        if "date" in new:  # That column holds the earlier time of day too, and 24:00 has moved it to the next day.
            days = (clock.values // SECONDS_PER_DAY - (_seconds_of_day(old) >= SECONDS_PER_DAY)) * SECONDS_PER_DAY
            times = days + np.nan_to_num(_seconds_of_day(new))
        else:
            times = _times_in(columns)
        if edited.any():
            table = table.with_column(replace(clock, values=np.where(edited, times, clock.values)))
    return table


def _padded(values: np.ndarray, rows: int) -> np.ndarray:
    return np.append(values, np.full(rows - len(values), np.nan))


def _differ(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first != second) & ~(np.isnan(first) & np.isnan(second))


def clock_parts(table: Table) -> set[str]:
    """The names of the columns that only repeat a part of a joined clock."""
    return {name for column in table.columns for _, name in column.parts if name != column.name}


def find_parts(table: Table) -> Parts:
    """The columns that make the table's clock, from the coarsest on. Names suggest them, and the values must fit."""
    if not table.rows:
        return ()
    dates = [column for column in table.columns if column.kind == "date" and column.missing < table.rows]
    if dates and not _has_only_days(dates[0]):
        return ()
    named = named_fields(table)
    found = {"date": dates[0]} if dates else _calendar_part(named)
    if found.keys() & {"date", "day", "day_of_year"}:
        found |= next((each for each in _times_of_day(table, named, found) if _is_one_clock(found, each)), {})
    return tuple((field, column.name) for field, column in found.items())


def named_fields(table: Table) -> dict[str, Column]:
    """The first column for each field that its heading names and its values fit."""
    found: dict[str, Column] = {}
    for column in table.columns:
        if column.kind == "date" or not (named := names.time_field(column.name)):
            continue
        fields = ("hour",) if column.clock and named in ("hour", "time") else _READINGS.get(named, (named,))
        if field := next((each for each in fields if _fits(column, each)), None):
            found.setdefault(field, column)
    return found


def field_values(column: Column, field: str) -> np.ndarray:
    """The column as numbers of that field, with NaN for any that it cannot have."""
    if field == "date":
        return column.values
    values = column.values
    if column.kind == "category":
        values = np.array([*(_level_value(level, field) for level in column.levels), np.nan])[column.codes]
    elif column.unread:
        values = values.copy()
        values[list(column.unread)] = [_level_value(text, field) for text in column.unread.values()]
    low, high = _RANGES[field]
    real = (values >= low) & (values <= high) & ((values == np.rint(values)) | (field in _FRACTIONAL))
    if field == "year" and np.fmax.reduce(values) >= 100:
        real &= values >= FIRST_YEAR
    elif field in ("hhmm", "hhmmss"):
        real &= (values % 100 < 60) & (values // 100 % 100 < 60)
    return values if real.all() else np.where(real, values, np.nan)


def times_of(fields: Fields) -> np.ndarray:
    """Seconds since 1970. Days of an unknown year stay a number of days."""
    seconds = _seconds_of_day(fields)
    if "date" in fields:
        days = fields["date"]
    elif "year" in fields:
        days = _days(fields)
    else:
        return fields["day_of_year"] + seconds / SECONDS_PER_DAY
    return _with_late_midnights(days, seconds)


def _times_in(columns: dict[str, Column]) -> np.ndarray:
    """A year or a date may be written only where it changes. It holds below if that puts every row in order."""
    fields = {field: field_values(column, field) for field, column in columns.items()}
    by_start = "year" in columns and any(map(names.spans_years, columns["year"].levels))
    if sparse := [field for field in list(fields)[:-1] if columns[field].missing > len(fields[field]) / 3]:
        filled = fields | {field: fields[field][last_kept(~np.isnan(fields[field]))] for field in sparse}
        times = _with_financial_years(filled, by_start)
        # Years may run one way, and the months within them the other.
        inner = np.diff(times)[np.isnan(fields[sparse[0]][1:])]
        is_in_blocks = ((inner > 0).all() or (inner < 0).all()) and len(np.unique(times)) == len(times)
        if share_in_order(times) == 1 or is_in_blocks:
            return times
    return _with_financial_years(fields, by_start)


def _with_financial_years(fields: Fields, named_by_start: bool) -> np.ndarray:
    """The times. Where the months run from April to March under one year, January belongs to the next."""
    times = times_of(fields)
    if not {"year", "month"} <= fields.keys() or not _LEAST_SHARE_FINANCIAL < share_in_order(times) < 1:
        return times
    for first_month in range(2, 13):
        later = times_of({**fields, "year": calendar_years(fields, first_month, named_by_start)})
        if share_in_order(later) == 1 and np.nanmax(fields["year"]) > np.nanmin(fields["year"]):
            return later
    return times


def calendar_years(fields: Fields, first_month: float, named_by_start: bool = False) -> np.ndarray:
    """Of months in financial years. One that starts in July or later, such as a water year, is named by its end."""
    return np.asarray(fields["year"] + (fields["month"] < first_month) - (first_month > 6 and not named_by_start))


def _days(fields: Fields) -> np.ndarray:
    year = fields["year"]
    ones = np.ones(len(year))
    month = 3 * fields["quarter"] - 2 if "quarter" in fields else fields.get("month", ones)
    digits = (year * 100 + month) * 100 + fields.get("day", ones)
    # A log has many rows of each day, and the calendar is slow.
    starts = np.flatnonzero(np.append(True, digits[1:] != digits[:-1]))
    known = ~np.isnan(digits[starts])
    days = np.full(len(starts), np.nan)
    if known.any():
        whole = digits[starts[known]].astype(np.int64)
        year = whole // 10_000
        days[known] = midnight(full_years(year) if year.max() < 100 else year, whole // 100 % 100, whole % 100)
    days = days.repeat(np.diff(starts, append=len(digits)))
    return days + (fields["day_of_year"] - 1) * SECONDS_PER_DAY if "day_of_year" in fields else days


def _seconds_of_day(fields: Fields) -> np.ndarray:
    seconds = np.zeros(len(next(iter(fields.values()))))
    for field, values in fields.items():
        if field in ("hhmm", "hhmmss"):
            digits = 100 * values if field == "hhmm" else values
            seconds += digits // 10_000 * SECONDS_PER_HOUR + digits // 100 % 100 * 60 + digits % 100
        elif field in _SECONDS:
            seconds += _unrounded(values, _SECONDS[field])
    if "half" in fields:
        half_day = SECONDS_PER_DAY / 2
        seconds = seconds % half_day + half_day * fields["half"]
    return seconds.round(3)


def _unrounded(values: np.ndarray, length: int) -> np.ndarray:
    """In seconds. Hours with a few decimals, such as 8.333, stand for whole minutes if those round to them."""
    seconds = values * length
    if length >= SECONDS_PER_HOUR and (values > np.floor(values)).any():
        minutes = np.rint(seconds / 60) * 60
        for decimals in range(2, 10):
            checked = (slice(_ROWS_GLANCED), slice(None))
            if not any((np.abs((minutes[at] / length).round(decimals) - values[at]) > 1e-10).any() for at in checked):
                return minutes
    return seconds


def _with_late_midnights(days: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """Some loggers end a day with 00:00 under that day's date, where others write 24:00."""
    times = days + seconds
    if len(times) < 3 or share_in_order(times) == 1:
        return times
    later = times + SECONDS_PER_DAY * (seconds == 0)
    return later if share_in_order(later) == 1 else times


def _calendar_part(named: dict[str, Column]) -> dict[str, Column]:
    """A two-digit year could be an age, unless a day comes with it or the months run on."""
    for fields in (("month", "day"), ("day_of_year",), ("month",), ("quarter",)):
        if named.keys() >= {"year", *fields}:
            is_full = np.fmax.reduce(field_values(named["year"], "year")) >= FIRST_YEAR
            if is_full or fields[-1].startswith("day") or _runs_on(named["year"], named[fields[0]], fields[0]):
                return {field: named[field] for field in ("year", *fields)}
    days = named.get("day_of_year")
    return {"day_of_year": days} if days and names.time_field(days.name) == "day_of_year" else {}


def _runs_on(year: Column, part: Column, field: str) -> bool:
    """Whether the rows go through these months or quarters as a calendar does."""
    times = _days({"year": field_values(year, "year"), field: field_values(part, field)})
    return share_in_order(times) == 1 and len(times) > 2 * _RANGES[field][1]


def _times_of_day(table: Table, named: dict[str, Column], day: dict[str, Column]) -> Iterator[dict[str, Column]]:
    """The sets of columns that may give the time of day, the likeliest first."""
    halves = (column for column in table.columns if len(column.levels) in (1, 2) and _fits(column, "half"))
    half = {"half": column} if (column := next(halves, None)) else {}
    for field in sorted(named.keys() & _TIME_FIELDS, key=lambda field: (not named[field].clock, field)):
        found = {field: named[field]}
        if field == "hour" and not (named[field].values > np.floor(named[field].values)).any():
            found |= {finer: named[finer] for finer in ("minute", "second") if finer in named and "minute" in named}
        yield found | half
    for column in table.columns:
        if column.clock and column not in day.values() and is_time_of_day(column.values):
            yield {"hour": column} | half
    # Under any heading, such as the name of a time zone, if its values bear it out.
    after = max(map(table.columns.index, day.values())) + 1
    for column in table.columns[after : after + 1]:
        if column.kind == "number" and not names.time_field(column.name) and _fits(column, "hhmm"):
            yield {"hhmm": column}


def _is_one_clock(day: dict[str, Column], time: dict[str, Column]) -> bool:
    """A time beside a date may be a duration or a reading. It is the clock's if so named, or if it orders each day."""
    field, column = next(iter(time.items()))
    named = names.time_field(column.name)
    stem = names.words(column.name).replace("time", "date").replace("时间", "日期").replace("时刻", "日期")
    is_twin = "date" in day and stem == names.words(day["date"].name)
    if column.missing > len(column.values) / 2 or (
        not column.clock and len(np.unique(column.known)) < 2 and named != "hour"
    ):
        return False
    if (column.clock and (named or is_twin)) or (named == "hour" and "day" in day):
        return True
    days, times = _times_in(day), _times_in(day | time)
    if len(np.unique(days)) == len(days):
        return named == "hour" and len(np.unique(column.known)) == 1
    if named == "hour" or (named and field != "hour"):
        return len(np.unique(times)) > len(np.unique(days))
    return share_in_order(times) >= _LEAST_SHARE_IN_ORDER and (column.clock or _fills_days(column, field))


def _fills_days(column: Column, field: str) -> bool:
    """Whether plain numbers go round the clock, as the times of an experiment do not."""
    distinct = np.unique(_seconds_of_day({field: column.known})) / SECONDS_PER_HOUR
    steps = np.diff(distinct)
    return bool(len(steps) and np.ptp(steps) < 0.02 and distinct[-1] - distinct[0] + steps[0] > 23.9)


def _fits(column: Column, field: str) -> bool:
    known = len(column.values) - column.missing
    if not known or len(column.levels) > _MOST_LEVELS:
        return False
    values = field_values(column, field)
    if field == "day_fraction" and not (values % 1 > 0).any():
        return False
    return bool(np.count_nonzero(~np.isnan(values)) >= _LEAST_SHARE_FITTING * known)


def _level_value(text: str, field: str) -> float:
    """The number in a cell such as Jan, 3月, Q2, PM or 0830."""
    text = names.words(text) if field != "hour" else text
    if field == "half":
        return _HALVES.get(text.replace(" ", ""), np.nan)
    if field == "year" and (year := names.financial_year(text)) > 0:
        return year
    if field == "month" and (month := names.month_number(text)):
        return month
    if field == "month" and names.PERIOD_MARKS["quarter"].search(text):
        return np.nan
    if found := names.NUMBERED_PERIOD.fullmatch(text):
        return float(found["number"])
    return float(hours_of([text])[0]) if field == "hour" else np.nan


def _has_only_days(column: Column) -> bool:
    days = (values / SECONDS_PER_DAY for values in (column.values[:_ROWS_GLANCED], column.values))
    return column.kind == "date" and not any((each > np.floor(each)).any() for each in days)


def _joined_name(parts: list[str]) -> str:
    return ("" if all(len(name) == 1 and not name.isascii() for name in parts) else "-").join(parts)
