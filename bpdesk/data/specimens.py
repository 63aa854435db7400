"""Columns that hold one result several times over: its specimens or readings, and their mean."""

import re
from collections.abc import Sequence

import numpy as np

from bpdesk.data import names
from bpdesk.data.ratios import robust_spread
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.units import split_heading

_TELLING = (
    r"\b(mean|avg|average)\b|(平均|均)值?$|^平均|"
    r"\b(rep|replicate|specimen|reading) ?\d+|(试[样件块]|平行样?) ?\d+|第.次"
)
_MARK = re.compile(rf"(?P<telling>{_TELLING})|(# ?)?\d\d? ?[#号]?$")
# As a share of the result's robust spread, the most by which its readings usually differ.
READINGS_APART = 0.7
_ROWS_COMPARED = 200


def other_readings(target: Column, columns: Sequence[Column]) -> list[Column]:
    """Those with its name but for a mark such as “2#” or “mean”, and nearly its values.

    Numbers alone may name different things, such as sensors, so one of the marks must be a word.
    """
    stem, marks = _split(target)
    if target.kind != "number" or not len(rows := subsample(np.flatnonzero(~np.isnan(target.values)), _ROWS_COMPARED)):
        return []
    named = [each for each in columns if each is not target and each.kind == "number" and _split(each)[0] == stem]
    reach = READINGS_APART * robust_spread(target.values[rows])
    family = [each for each in named if usual_gap(each, target, rows) < reach]
    return family if marks or any(_split(each)[1] for each in family) else []


def usual_gap(first: Column, second: Column, rows: np.ndarray) -> float:
    """The median of their differences; infinite unless most of the rows have both."""
    gaps = np.abs(first.values[rows] - second.values[rows])
    known = gaps[~np.isnan(gaps)]
    return float(np.median(known)) if 2 * len(known) > len(rows) else np.inf


def _split(column: Column) -> tuple[str, bool]:
    """The name without its mark, and whether that was a word."""
    name = names.words(split_heading(column.name).stem)
    return _MARK.sub("", name).replace(" ", ""), any(found["telling"] for found in _MARK.finditer(name))
