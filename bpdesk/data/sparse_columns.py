"""Columns with too few values to learn from, such as a logger's events, those that only look so, and bare rows."""

from collections.abc import Sequence

import numpy as np

from bpdesk.data.table import Column, fold

_FEWEST_VALUES = 5
_MOST_SHARE_FILLED = 0.5
_SELDOM = 0.1
_ROWS_SEARCHED, _SHARE_FOLLOWED, _MOST_UNEVEN = 2000, 0.9, 0.4
_TICKS = {"yes", "y", "true", "x", "✓", "✔", "√", "是", "有"}
UNTICKED = "-"


def batch_starts(column: Column) -> np.ndarray:
    """The rows with a value, if the first has one and nearly each is followed by an empty cell. A few must be even."""
    empty = np.isnan(column.values[:_ROWS_SEARCHED])
    followed = np.count_nonzero(empty[1:] & ~empty[:-1])
    starts = np.flatnonzero(~empty)
    if empty[0] or followed < max(2, _SHARE_FOLLOWED * len(starts)):
        return starts[:0]
    return starts if followed >= _FEWEST_VALUES or _are_even(np.diff(starts, append=len(empty))) else starts[:0]


def _are_even(sizes: np.ndarray) -> bool:
    return bool(len(sizes) and sizes.std() < _MOST_UNEVEN * sizes.mean())


def is_written_once(column: Column) -> bool:
    """Whether only the first row of each batch has it. A rare additive would be spaced far less evenly."""
    return _are_even(np.diff(batch_starts(column)))


def is_ticks(column: Column) -> bool:
    """Whether it says yes in some rows, or one other word in a few, and leaves the others empty to say no."""
    if not 0 < len(column.levels) <= 2 or not len(column.known):
        return False
    first, *others = [level for level in column.levels if level != UNTICKED] or [""]
    return not others and column.missing > (0 if fold(first) in _TICKS else len(column.values) / 2)


def is_ones(column: Column) -> bool:
    """Ticks written as 1."""
    return column.kind == "number" and len(column.values) / 2 < column.missing and set(column.known) == {1}


def without_inputs(inputs: Sequence[Column]) -> np.ndarray:
    """The rows with no input at all, such as a specification or a rival's product, though other rows have a setting.

    Where every input is often empty, such a row may be the control to which nothing was added.
    """
    rows = np.flatnonzero(np.isnan(inputs[0].values)) if len(inputs) > 1 else np.arange(0)
    for column in inputs[1:]:
        rows = rows[np.isnan(column.values[rows])]
    if len(rows) and min(each.missing - len(rows) for each in inputs) > _SELDOM * (len(inputs[0].values) - len(rows)):
        return rows[:0]
    return rows


def too_sparse(column: Column, targets: Sequence[Column] = ()) -> bool:
    """Whether it is mostly blank and has so few values, in rows with a target, that a split may train on none."""
    if not any(np.isnan(each.values[:_FEWEST_VALUES]).any() for each in (column, *targets[:1])):
        return False
    blank = np.isnan(column.values)
    if targets:
        blank = blank[~np.logical_and.reduce([np.isnan(target.values) for target in targets])]
    filled = len(blank) - np.count_nonzero(blank)
    return bool(filled < min(_FEWEST_VALUES, _MOST_SHARE_FILLED * len(blank)) and not is_written_once(column))
