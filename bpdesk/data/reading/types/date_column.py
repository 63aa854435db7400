"""A column of dates: which field is the day, and when numbers are dates."""

import re
from dataclasses import replace
from itertools import compress, takewhile

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.reading.options import AmbiguousFile, Choice, ReadOptions
from bpdesk.data.reading.types.cell_type import CellType, is_filled
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.reading.types.date_formats import DATE_ORDERS, FIRST_SERIAL, dates_from_digits, dates_from_serials
from bpdesk.data.table import SECONDS_PER_DAY, date_text, last_kept
from bpdesk.data.times.calendar import in_their_centuries, this_year
from bpdesk.data.times.stamps import dates_from_stamps

_ORDER_NAMES = {
    "dmy": Message("part.day_first", "Day first"),
    "mdy": Message("part.month_first", "Month first"),
    "ymd": Message("part.year_first", "Year first"),
}
_MOST_SPAN_RATIO = 20  # Days taken for years scatter the dates over decades.
_MOST_SHARE_OF_JUMPS = 0.75  # Of the days from row to row, that may be left once day and month are swapped.
_SHARE_MISTYPED = 0.02
_MONTH = re.compile(r"(?:(\d{4}) ?年 ?)?(0?[1-9]|1[0-2]) ?月份?")
_MOST_MONTHS = 3000
_FULL_YEAR = re.compile(r"(?<![\d.,:+])\d{4}|\.\d{4}(?<!:\d\d\.\d{4})")


def fitting_orders(cells: Cells) -> np.ndarray:
    """Which of `DATE_ORDERS` make dates of the most cells."""
    fits = np.array([np.count_nonzero(~np.isnan(dates).take(cells.codes)) for dates in cells.pool.dates])
    return fits == fits.max()


def dates_from_text(cells: Cells, options: ReadOptions, orders_of_file: np.ndarray) -> np.ndarray:
    """Seconds since 1970, in the one order of day, month and year that fits. If several fit, ask."""
    readings = cells.pool.dates.take(cells.codes, axis=1)
    fitting = fitting_orders(cells)
    if options.date_order:
        fitting = np.array(DATE_ORDERS) == options.date_order
    elif (fitting & orders_of_file).any():
        fitting &= orders_of_file
    moved = np.zeros(len(cells.codes), bool)
    for reading in compress(readings, fitting):
        moved |= _choose_centuries(cells, reading)
    if fitting[2] and fitting[:2].any():
        *year_last, year_first = (np.fmax.reduce(readings, axis=1) - np.fmin.reduce(readings, axis=1))[fitting]
        fitting[:2] &= min(year_last) <= _MOST_SPAN_RATIO * year_first
        fitting[2] &= year_first <= _MOST_SPAN_RATIO * min(year_last)
    first, *others = np.flatnonzero(fitting).tolist()
    differs = (np.abs(readings[others] - readings[first]) > 0).any(axis=0)
    if differs.any():
        at = int(differs.argmax())
        choices = []
        for each in (first, *others):
            order = DATE_ORDERS[each]
            label = Message(
                "part.date_choice", "{order}: {date}", order=_ORDER_NAMES[order], date=date_text(readings[each, at])
            )
            choices.append(Choice(label, replace(options, date_order=order)))
        question = Message(
            "ambiguous_date",
            "In “{name}”, the order of day and month in {cell} is not clear.",
            name=cells.name,
            cell=cells.quote([at]),
        )
        raise AmbiguousFile(question, choices, options)
    _note(cells, readings[first], np.isnan(readings).any(axis=0) | moved)
    return _unswapped(cells, readings[first], ~np.isnan(readings).any(axis=0))


def _unswapped(cells: Cells, dates: np.ndarray, in_any_order: np.ndarray) -> np.ndarray:
    """A spreadsheet that expects the other order swaps day and month up to the 12th, and leaves later days as text."""
    known = np.flatnonzero(~np.isnan(dates))
    stored = in_any_order[known]
    if stored.all() or not stored.any():
        return dates
    days = (dates[known] // SECONDS_PER_DAY).astype("datetime64[D]")
    months = days.astype("datetime64[M]")
    day, month = (days - months).astype(int), months.astype(int) % 12
    if not np.array_equal(day < 12, stored):
        return dates
    swapped = dates.copy()
    other = (months + (day - month)).astype("datetime64[D]") + month
    swapped[known] += np.where(stored, (other - days).astype(float), 0) * SECONDS_PER_DAY
    if np.abs(np.diff(swapped[known])).sum() > _MOST_SHARE_OF_JUMPS * np.abs(np.diff(dates[known])).sum():
        return dates
    at = int((np.abs(swapped - dates) > 0).argmax())
    note = Message(
        "dates_swapped",
        "In “{name}”, the spreadsheet had swapped day and month up to the 12th. They were swapped back, which puts "
        "the rows in order: {cell} is {date}.",
        name=cells.name,
        cell=cells.quote([at]),
        date=date_text(swapped[at]),
    )
    cells.notes.append(note)
    return swapped


def _choose_centuries(cells: Cells, dates: np.ndarray) -> np.ndarray:
    """Two-digit years were read one by one. If that put some in the future, move them in place; marks the moved."""
    moved = np.zeros(len(dates), bool)
    future = dates >= np.datetime64(f"{this_year() + 2}", "s").astype(float)
    if future.any() and not _FULL_YEAR.search(cells.text(int(future.argmax()))):
        known = np.flatnonzero(~np.isnan(dates))
        short = known[[not _FULL_YEAR.search(text) for text in cells.pool.texts(cells.codes[known])]]
        chosen = in_their_centuries(dates[short])
        moved[short] = chosen != dates[short]
        dates[short] = chosen
    return moved


def months_under_their_year(cells: Cells) -> np.ndarray | None:
    """2026年1月, 2月, 3月 as dates. The year holds down to the next; or up, if the first months have none."""
    filled = np.flatnonzero(is_filled(cells.types))
    if not (cells.types == CellType.DATE).any() or len(filled) > _MOST_MONTHS:
        return None
    found = list(takewhile(bool, (_MONTH.fullmatch(cells.text(at)) for at in filled.tolist())))
    if len(found) < len(filled):
        return None
    years, months = np.array([[float(part or "nan") for part in match.groups()] for match in found if match]).T
    way = -1 if np.isnan(years[0]) else 1
    stated = ~np.isnan(years[::way])
    counts = 12 * (years[::way][last_kept(stated)] - 1970) + months[::way] - 1
    # Where the months turn back, a new year has begun without being named.
    steps = np.sign(np.diff(counts))[~stated[1:]]
    if not stated[0] or abs(steps.sum()) < len(steps):
        return None
    dates = np.full(len(cells.codes), np.nan)
    dates[filled] = counts[::way].astype(int).astype("datetime64[M]").astype("datetime64[s]").astype(float)
    _note(cells, dates, cells.types != CellType.DATE)
    return dates


def dates_in_numbers(cells: Cells, values: np.ndarray, wanted: bool) -> np.ndarray | None:
    """The numbers as dates, if they are: 20000101 under any name; 200001 or a serial day if the name says so."""
    known = ~np.isnan(values)
    first = values[known.argmax()] if len(values) else np.nan
    if not first > FIRST_SERIAL:
        return None
    name = names.words(cells.name)
    named = wanted or bool(names.DATE.search(name))
    digits = named or (19_000_000 < first < 21_000_000 and known.sum() > 2 and not names.ID.search(name))
    serials = wanted or bool(names.CALENDAR_DATE.search(name))
    for read in compress((dates_from_digits, dates_from_serials, dates_from_stamps), (digits, serials, wanted)):
        dates = read(values)
        if np.isnan(dates[known]).mean() <= (_SHARE_MISTYPED if named else 0):
            _note(cells, dates, known)
            return np.where(known, dates, cells.pool.dates[0, cells.codes])
    return None


def _note(cells: Cells, dates: np.ndarray, interpreted: np.ndarray) -> None:
    for at in np.flatnonzero(interpreted & ~np.isnan(dates))[:1].tolist():
        cell = cells.quote([at])
        note = Message(
            "dates",
            "“{name}” was read as dates: {cell} is {date}.",
            name=cells.name,
            cell=cell,
            date=date_text(dates[at]),
        )
        cells.notes.append(note)
