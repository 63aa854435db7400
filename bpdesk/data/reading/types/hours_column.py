"""A column of times of day or durations, and how it is told from one of ratios such as 1:20."""

import re
from dataclasses import replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data import names
from bpdesk.data.reading.options import ReadOptions
from bpdesk.data.reading.types.cell_type import CellType, is_filled
from bpdesk.data.reading.types.cells import Cells
from bpdesk.data.table import Column, Kind, number_text
from bpdesk.data.times.hours import hours_of
from bpdesk.data.units import stated_unit

_CELLS_SAMPLED = 200
_CELLS_GLANCED = 8
_LEAST_SHARE_TIMES = 0.8
_FEWEST_FIRST_FIELDS = 4  # Ratios keep to a few small ones, as in 1:10 and 1:20.
_MINUTES = re.compile(r"\d+ ?(?:(['′’])|分钟?|m|min) ?(\d\d?)")
_INCHES = tuple(map(str, range(12)))
_MAY_BE_TIME = re.compile(rf"\d[:：]\d|\d\.\d\d\.\d|\d ?[ap]\.?m|[h时] ?\d|\d点|{_MINUTES.pattern}", re.IGNORECASE)
_MAY_BE_RATIO = re.compile(r"[1-9]\d*([:：][1-9]\d*)+")
_TWO_FIELDS = re.compile(r"\d+[:：]\d\d")
_MINUTES_FIRST = re.compile(r"\bm+:ss?\b|\bmin:s|分[:：]秒", re.IGNORECASE)
_PER_HOUR = {"min": 60, "mins": 60, "minutes": 60, "分": 60, "分钟": 60, "s": 3600, "sec": 3600, "秒": 3600}


def hours_column(cells: Cells, kind: Kind | None, inferred: Kind, options: ReadOptions) -> Column | None:
    """The times as hours, or in the minutes or seconds that the heading states. None if they are no times."""
    if kind not in (None, "number") or inferred == "number" or (options.convert == "no" and not kind):
        return None
    if inferred == "date" and not (cells.types == CellType.TIME).any():
        return None
    filled = np.flatnonzero(is_filled(cells.types))
    sample = filled[:: -(-len(filled) // _CELLS_SAMPLED) or 1].tolist()
    if not any(_MAY_BE_TIME.search(cells.text(at)) for at in sample[:_CELLS_GLANCED]):
        return None
    texts = list(map(cells.text, sample))
    if np.mean(~np.isnan(hours_of(texts))) < _LEAST_SHARE_TIMES or _are_ratios(cells.name, texts):
        return None
    minutes = list(filter(None, map(_MINUTES.match, texts)))
    if minutes and all(found[1] and found[2] in _INCHES for found in minutes):  # 5′11″ may be a length.
        return None
    used = np.zeros(len(cells.pool.types), bool)
    used[cells.codes[cells.codes > 0]] = True
    hours = np.full(len(used), np.nan)
    written = cells.pool.texts(np.flatnonzero(used))
    hours[used] = hours_of(written)
    stated = stated_unit(cells.name, cells.unit)
    unit = stated if stated in _PER_HOUR else "min" if 2 * len(minutes) > len(texts) and not stated else "h"
    if _MINUTES_FIRST.search(f"{cells.name} {cells.unit}") and "h:" not in f"{cells.name}{cells.unit}".lower():
        unit = "min"
    if unit != "h":
        # Each cell by itself, so that no other row changes what it means.
        hours[used] /= [60 if _TWO_FIELDS.fullmatch(text) else 1 for text in written]
        hours = (hours * _PER_HOUR[unit]).round(9)
    values = hours[cells.codes]
    at = int((np.nan_to_num(values) != 0).argmax())
    facts = {"name": cells.name, "cell": cells.quote([at]), "value": number_text(round(values[at], 4)), "unit": unit}
    cells.notes.append(Message("hours", "“{name}” was read as numbers: {cell} is {value} {unit}.", **facts))
    return replace(cells.column("number", values), unit=unit, clock=unit == "h")


def _are_ratios(name: str, texts: list[str]) -> bool:
    name = names.words(name)
    if names.RATIO.search(name) and not names.TIME.search(name):
        return True
    if names.TIME.search(name) or names.DURATION.search(name) or not all(map(_MAY_BE_RATIO.fullmatch, texts)):
        return False
    fields = [list(map(int, re.split("[:：]", text))) for text in texts]
    firsts = {each[0] for each in fields}
    are_shares = all(sum(each) == 100 for each in fields)
    return are_shares or (len(firsts) < _FEWEST_FIRST_FIELDS and min(firsts) < _FEWEST_FIRST_FIELDS)
