"""Inputs that have lost their decimal point, as 47 for 4.7."""

from collections.abc import Sequence

import numpy as np

from bpdesk.data.table import Column

_FEWEST_ROWS, _MOST_ROWS = 15, 5000  # Among more rows, one has little weight.
_FEWEST_VALUES = 5
_MOST_IN_A_COLUMN = 2
_ROWS_PER_SLIP = 20
_FAR = 3  # In ranges of the other values.
_FACTORS = np.array([[10], [100], [1000]])


def decimal_slips(inputs: Sequence[Column], rows: np.ndarray) -> dict[str, np.ndarray]:
    """By name, the rows whose value is far above the others, and would be among them but for its decimal point."""
    if not _FEWEST_ROWS <= len(rows) <= _MOST_ROWS:
        return {}
    numbers = (column for column in inputs if column.kind == "number" and not column.formula)
    found = {column.name: rows[slips] for column in numbers if (slips := _slips(column.values[rows])).any()}
    return found if len({row for each in found.values() for row in each}) <= max(1, len(rows) // _ROWS_PER_SLIP) else {}


def _slips(values: np.ndarray) -> np.ndarray:
    ascending = np.sort(values[~np.isnan(values)])
    for count in range(1, _MOST_IN_A_COLUMN + 1) if len(ascending) >= _FEWEST_ROWS else ():
        others, odd = ascending[:-count], ascending[-count:]
        low, high = others[0], others[-1]
        # Amounts that start near 0, or span decades, may well have one large value.
        is_far = 0 < high < _FACTORS[0, 0] * low and odd[0] > high + _FAR * (high - low)
        if is_far and len(np.unique(others)) >= _FEWEST_VALUES:
            moved, leeway = odd / _FACTORS, (high - low) / 10
            return (values > high) & ((moved > low - leeway) & (moved < high + leeway)).any(axis=0).all()
    return np.zeros(len(values), bool)
