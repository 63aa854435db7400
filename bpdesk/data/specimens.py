"""Columns that hold one result several times over: its specimens or readings, and their mean."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from bpdesk.data import names
from bpdesk.data.ratios import robust_spread, rounding_errors
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.units import split_heading

_TELLING = (
    r"\b(mean|avg|average)\b|(平均|均)值?$|^平均|"
    r"\b(rep|replicate|specimen|reading) ?\d+|(试[样件块]|平行样?) ?\d+|第.次"
)
_MARK = re.compile(rf"(?P<telling>{_TELLING})|(# ?)?\d\d? ?[#号]?$")
# As a share of the result's robust spread, the most by which its readings usually differ.
_READINGS_APART = 0.7
_ROWS_COMPARED = 200
_FLOAT_ERROR = 1e-9
_MOST_READINGS = 10
_FEWEST_TELLING, _LEAST_SHARE_AVERAGED = 8, 0.9


def other_readings(target: Column, columns: Sequence[Column]) -> list[Column]:
    """Those with its name but for a mark such as “2#” or “mean”, and nearly its values.

    Numbers alone may name different things, such as sensors, so one of the marks must be a word. Under any names, one
    column may also hold the specimens of a mix in rows of their own, and the other their mean.
    """
    stems, marks = _split(target)
    if target.kind != "number" or not len(rows := subsample(np.flatnonzero(~np.isnan(target.values)), _ROWS_COMPARED)):
        return []
    numbers = [each for each in columns if each is not target and each.kind == "number"]
    named = [each for each in numbers if _split(each)[0] & stems or ("" in stems and _is_marked(each))]
    reach = _READINGS_APART * robust_spread(target.values[rows])
    family = [each for each in named if _usual_gap(each, target, rows) < reach]
    family = family if marks or any(_split(each)[1] for each in family) else []
    others = (each for each in numbers if each not in family)
    return family + [each for each in others if _is_mean_of_rows(target, each) or _is_mean_of_rows(each, target)]


def readings_at_end(columns: Sequence[Column]) -> list[Column]:
    """What to predict if the last columns are repeats, as “Gloss 1” to “Gloss 3”: their bare “Mean”, or else all."""
    last = columns[-1]
    if "" in _split(last)[0] and other_readings(last, columns):
        return [last]
    family = list(takewhile(lambda each: _is_marked(each) and _split(each)[0] & _split(last)[0], reversed(columns)))
    if not 1 < len(family) <= min(_MOST_READINGS, len(columns) - 2) or any(each.kind != "number" for each in family):
        return []
    rows = subsample(np.flatnonzero(~np.isnan(last.values)), _ROWS_COMPARED)
    reach = _READINGS_APART * robust_spread(last.values[rows])
    is_lag = np.mean(family[1].values[1:] == last.values[:-1]) > 1 / 2  # As in a table made for a forecast.
    return family[::-1] if not is_lag and all(_usual_gap(each, last, rows) < reach for each in family) else []


def _is_marked(column: Column) -> bool:
    return bool(_MARK.search(names.words(split_heading(column.name).stem)))


def _is_mean_of_rows(summary: Column, specimens: Column) -> bool:
    """Whether each run of one value, or each value with the blanks below it, is the mean or median of those rows."""
    stated, values = summary.values[:_ROWS_COMPARED], specimens.values[:_ROWS_COMPARED]
    known = np.flatnonzero(~np.isnan(stated))
    starts = known[np.diff(stated[known], prepend=np.nan) != 0]
    if not _FEWEST_TELLING <= len(starts) <= len(stated) / 2:
        return False
    sizes = np.diff(starts, append=len(stated))
    places = np.arange(min(sizes.max(), _MOST_READINGS))[:, None]
    readings = np.where(places < sizes, values.take(starts + places, mode="clip"), np.nan)
    if np.mean((np.fmin.reduce(readings) < stated[starts]) & (stated[starts] < np.fmax.reduce(readings))) < 1 / 2:
        return False
    slack = float(np.median(rounding_errors(values)))  # The mean may be from more digits than the specimens show.
    return _is_average(np.ma.masked_invalid(stated[starts]), np.ma.masked_invalid(readings), slack)


def averaged_readings(columns: list[Column], target: Column, rows: np.ndarray) -> list[Column]:
    """Repeated readings and their rounded mean or median, if the target is one of them.

    The readings are nearly equal, so beside the rounding no last term stands out, as it does in other sums.
    """
    rows = subsample(rows, _ROWS_COMPARED)
    own = target.values[rows]
    gaps = {column: _usual_gap(column, target, rows) for column in columns}
    reach = _READINGS_APART * robust_spread(own)
    near = sorted((column for column in gaps if gaps[column] < reach), key=gaps.__getitem__)
    for count in range(2, min(len(near), _MOST_READINGS) + 1):
        values = np.ma.masked_invalid([own, *(column.values[rows] for column in near[:count])])
        if any(_is_average(each, values[np.arange(count + 1) != place]) for place, each in enumerate(values)):
            return near[:count]
    return []


def _is_average(summary: np.ma.MaskedArray, readings: np.ma.MaskedArray, slack: float = 0) -> bool:
    allowed = rounding_errors(summary.filled(np.nan)) * (1 + _FLOAT_ERROR) + slack
    # Only rows whose readings differ can show it, and only if the summary is not mostly one value, such as 0.
    telling = (readings.max(axis=0) - readings.min(axis=0) > 2 * allowed).filled(False) & ~summary.mask
    counts = np.unique(summary.data[telling], return_counts=True)[1]
    if telling.sum() < max(_FEWEST_TELLING, 2 * counts.max(initial=0)):
        return False
    averages = readings.mean(axis=0), np.ma.median(readings, axis=0)
    return any((np.abs(each - summary) <= allowed)[telling].mean() >= _LEAST_SHARE_AVERAGED for each in averages)


def _usual_gap(first: Column, second: Column, rows: np.ndarray) -> float:
    """The median of their differences; infinite unless most of the rows have both."""
    gaps = np.abs(first.values[rows] - second.values[rows])
    known = gaps[~np.isnan(gaps)]
    return float(np.median(known)) if 2 * len(known) > len(rows) else np.inf


def _split(column: Column) -> tuple[set[str], bool]:
    """The name without its mark, and whether that was a word. The mark may stand before the unit or after it."""
    spellings = names.words(split_heading(column.name).stem), names.words(column.name)
    is_word = any(found["telling"] for name in spellings for found in _MARK.finditer(name))
    return {_MARK.sub("", name).replace(" ", "") for name in spellings}, is_word
