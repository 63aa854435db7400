"""A column of dates: which field is the day, and when numbers are dates."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.reading.options import AmbiguousFile, Choice, ReadOptions
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.reading.types.dates import ORDERS, dates_from_digits, dates_from_serials
from bpdesk.data.table import date_text

_ORDER_NAMES = {
    "dmy": Message("part.day_first", "Day first"),
    "mdy": Message("part.month_first", "Month first"),
    "ymd": Message("part.year_first", "Year first"),
}


def fitting_orders(cells: Cells) -> np.ndarray:
    """Which of `ORDERS` make dates of the most cells."""
    fits = np.array([np.count_nonzero(~np.isnan(dates).take(cells.codes)) for dates in cells.words.dates])
    return fits == fits.max()


def spelled_dates(cells: Cells, options: ReadOptions, orders_of_file: np.ndarray) -> np.ndarray:
    readings = cells.words.dates.take(cells.codes, axis=1)
    fitting = fitting_orders(cells)
    if options.date_order:
        fitting = np.array(ORDERS) == options.date_order
    elif (fitting & orders_of_file).any():
        fitting &= orders_of_file
    if fitting[2] and fitting[:2].any():
        # Days taken for years scatter the dates over decades.
        *year_last, year_first = (np.fmax.reduce(readings, axis=1) - np.fmin.reduce(readings, axis=1))[fitting]
        fitting &= [min(year_last) <= 20 * year_first] * 2 + [year_first <= 20 * min(year_last)]
    first, *others = np.flatnonzero(fitting).tolist()
    differs = np.zeros(len(cells.codes), bool)
    for other in others:
        differs |= np.abs(readings[other] - readings[first]) > 0
    if len(differ := np.flatnonzero(differs)):
        raise AmbiguousFile(
            Message(
                "ambiguous_date",
                "In “{name}”, the order of day and month in {cell} is not clear.",
                name=cells.name,
                cell=cells.cited(differ[:1]),
            ),
            [
                Choice(
                    Message(
                        "part.date_choice",
                        "{order}: {date}",
                        order=_ORDER_NAMES[ORDERS[each]],
                        date=date_text(readings[each, differ[0]]),
                    ),
                    replace(options, date_order=ORDERS[each]),
                )
                for each in (first, *others)
            ],
            options,
        )
    _note(cells, readings[first], np.isnan(readings).any(axis=0))
    return readings[first]


def dates_in_numbers(cells: Cells, values: np.ndarray, wanted: bool) -> np.ndarray | None:
    """20000101 is a date under any name; 200001 and a spreadsheet's 45292 only under a name that says so."""
    known = ~np.isnan(values)
    first = values[known.argmax()] if len(values) else np.nan
    if not first > 20_000:
        return None
    name = names.words(cells.name)
    named = wanted or bool(names.DATE.search(name))
    digits = named or (19_000_000 < first < 21_000_000 and known.sum() > 2 and not names.ID.search(name))
    serials = wanted or bool(names.CALENDAR_DATE.search(name))
    for read in [dates_from_digits] * bool(digits) + [dates_from_serials] * serials:
        dates = read(values)
        if np.isnan(dates[known]).mean() <= (0.02 if named else 0):
            _note(cells, dates, known)
            return np.where(known, dates, cells.words.dates[0, cells.codes])
    return None


def _note(cells: Cells, dates: np.ndarray, interpreted: np.ndarray) -> None:
    for at in np.flatnonzero(interpreted & ~np.isnan(dates))[:1].tolist():
        cells.notes.append(
            Message(
                "dates",
                "“{name}” was read as dates: {cell} is {date}.",
                name=cells.name,
                cell=cells.cited([at]),
                date=date_text(dates[at]),
            )
        )
