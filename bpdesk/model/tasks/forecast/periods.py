"""Times as people type them, where the reader saw only a number or a text."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from bpdesk.data.table import Column

_ROWS_COMPARED = 2000
_FALLS_PER_RISE = 3


def as_months(column: Column) -> Column | None:
    """2019.01 or 2019.1 to 2019.12, as dates. A spreadsheet stores October as 2019.1, so its neighbours must tell."""
    known = ~np.isnan(column.values)
    years, hundredths = np.divmod(np.round(column.values[known] * 100, 6), 100)
    if column.kind != "number" or years.min() < 1900 or years.max() > 2200:
        return None
    seen = set(hundredths.tolist())
    if seen <= set(range(1, 13)) and len(seen) > 3:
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


def runs_backwards(column: Column) -> bool:
    """Whether the numbers in texts such as “Q4 2021”, “Dec-21” or “Week 9” fall down the rows. A year counts first."""
    if 2 * len(column.levels) <= len(column.values):
        return False
    texts = [column.text(row) for row in range(min(len(column.values), _ROWS_COMPARED))]
    numbers = (sorted(re.findall(r"\d{1,9}", text), key=lambda digits: len(digits) != 4) for text in texts)
    keys = [list(map(int, each)) for each in numbers if each]
    falls, rises = sum(a > b for a, b in pairwise(keys)), sum(a < b for a, b in pairwise(keys))
    return 2 * len(keys) > len(texts) and falls > _FALLS_PER_RISE * rises
