"""Columns that merely count the rows, told apart from the factor of a sweep, which also goes in even steps."""

from collections.abc import Sequence

import numpy as np

from bpdesk.data import names
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.trends import ROWS_MEASURED, Gain, gain, has_room, terms_of
from bpdesk.data.units import split_heading, stated_unit

_FEWEST_ROWS = 8
_FEWEST_TO_SEE_NO_EFFECT = 20
_ROWS_GLANCED_AT = 30
_LEAST_SHARE_KNOWN = 0.9
_LEAST_SHARE_EVEN = 0.7  # of the steps: rows get deleted, and a logger misses a beat
_STEP_TOLERANCE = 0.05
_LEAST_SHARE_SORTED = 0.97
_FEWEST_STRIDES = 8
_VALUES_PER_STRIDE = 4  # So that rounding does not make a smooth curve look rough.
_ROUGH = 0.5  # as a share of the roughness of sorted random numbers
_HIGHEST_DEGREE = 9
_ROWS_PER_DEGREE = 8
_ROWS_PER_STIFF_DEGREE = 20  # So stiff a curve cannot follow a drift.
_FEWEST_FOR_A_SUPPLE_CURVE = 80
_EFFECT_P = 1e-3
_MOST_AUTOCORRELATION = 0.3
_SMOOTH = 0.995  # A polynomial explains this much of a smooth curve, and hardly ever of a drift.


def counts_rows(column: Column) -> bool:
    """Whether the numbers run one way in even steps, or are the row numbers of a table that was sorted afterwards."""
    if column.kind != "number":
        return False
    head = column.values[:_ROWS_GLANCED_AT]
    if not _runs_one_way(head[~np.isnan(head)]) and (head % 1 > 0).any():
        return False
    known = column.known
    if len(known) < max(_FEWEST_ROWS, _LEAST_SHARE_KNOWN * len(column.values)):
        return False
    if not _runs_one_way(known):
        spans_rows = known.min() in (0, 1) and known.max() - known.min() == len(known) - 1
        return bool(spans_rows and (np.diff(np.sort(known)) == 1).all())
    steps = np.abs(np.diff(known / 2))
    step = np.median(steps)
    return bool((np.abs(steps - step) <= _STEP_TOLERANCE * step).mean() >= _LEAST_SHARE_EVEN)


def mere_counters(inputs: Sequence[Column], targets: Sequence[Column]) -> list[Column]:
    """Those of the inputs that only count the rows. If nothing else varies, the last of them is the factor."""
    even = [column for column in inputs if counts_rows(column)]
    if not even:
        return []
    others = [each for each in inputs if each not in even and np.fmin.reduce(each.values) < np.fmax.reduce(each.values)]
    counters = [column for column in even if not _is_factor(column, others, targets)]
    return counters if others or len(counters) < len(even) else counters[:-1]


def ranks_target(counter: Column, target: Column) -> bool:
    """Whether the counter numbers rows that were sorted by the target.

    A sweep's result may rise all the way too, but smoothly. The gaps between sorted values are as uneven as the gaps
    between random points: of two neighbours, |a - b| / (a + b) is 0.5 on average, and about 0.53 / √k in strides of k.
    """
    values = target.values[_in_order(counter, target)]
    if not _is_sorted(values, target) or target.kind == "category":
        return False
    distinct = len(np.unique(values))
    stride = 1 if distinct > _LEAST_SHARE_KNOWN * len(values) else int(_VALUES_PER_STRIDE * len(values) / distinct)
    roughness = _roughness(values, stride)
    return roughness is not None and roughness > _ROUGH * 0.53 / stride**0.5


def _roughness(values: np.ndarray, stride: int) -> float | None:
    """None if there are too few values to tell."""
    if len(values) <= _FEWEST_STRIDES * stride:
        return None
    gaps = np.abs(values[stride:] / 2 - values[:-stride] / 2)
    first, second = gaps[:-stride], gaps[stride:]
    moving = first + second > 0  # A curve may level off.
    return float((np.abs(first - second)[moving] / (first + second)[moving]).mean()) if moving.any() else None


def _is_factor(column: Column, others: list[Column], targets: Sequence[Column]) -> bool:
    stem = names.words(split_heading(column.name).stem)
    if names.COUNTER.search(stem) or names.ID.search(stem):
        return False
    is_time = names.TIME.search(stem) or names.TIME_UNIT.fullmatch(stated_unit(column.name, column.unit))
    is_quantity = bool(names.QUANTITY.search(stem) or (stated_unit(column.name, column.unit) and not is_time))
    for target in targets:
        values = target.values[_in_order(column, target)]
        if _is_sorted(values, target):
            # A few classes or grades in order may as well be the phases of a sweep, so only the name can tell.
            is_coarse = target.kind == "category" or len(np.unique(values)) <= _FEWEST_STRIDES * _VALUES_PER_STRIDE
            too_coarse = is_coarse and len(np.unique(values)) <= _LEAST_SHARE_KNOWN * len(values)
            if ranks_target(column, target) and not (is_quantity and len(values) < _FEWEST_TO_SEE_NO_EFFECT):
                return False
            return is_quantity or not too_coarse
    if is_quantity or len(column.known) < _FEWEST_TO_SEE_NO_EFFECT:
        return True
    return any(_has_effect(column, others, target) for target in targets)


def _has_effect(column: Column, others: list[Column], target: Column) -> bool:
    """Whether the target follows the column along a curve. A drift seems to, but leaves errors that drift as well."""
    rows = subsample(_in_order(column, target), ROWS_MEASURED)
    if len(rows) < _FEWEST_TO_SEE_NO_EFFECT or target.kind == "category":
        return False
    base = terms_of(others, rows)
    place = column.values[rows] / 2
    place = 2 * (place - place[0]) / (place[-1] - place[0]) - 1
    curves = np.polynomial.legendre.legvander(place, _HIGHEST_DEGREE)[:, 1:]
    values = target.values[rows] / (np.abs(target.values[rows]).max() or 1)

    def fit(rows_per_degree: int) -> Gain:
        curve = curves[:, : 1 + len(rows) // rows_per_degree]
        return gain(values, curve, base if has_room(np.hstack([base, curve])) else None)

    stiff = fit(_ROWS_PER_STIFF_DEGREE)
    supple = fit(_ROWS_PER_DEGREE)
    # On a long sweep even a supple curve cannot follow a drift closely enough to leave white errors.
    fits = (stiff, supple) if len(rows) >= _FEWEST_FOR_A_SUPPLE_CURVE else (stiff,)
    return supple.share > _SMOOTH or any(each.p < _EFFECT_P and _are_white(each.residuals) for each in fits)


def _are_white(errors: np.ndarray) -> bool:
    return bool(errors[1:] @ errors[:-1] <= _MOST_AUTOCORRELATION * (errors @ errors))


def _in_order(counter: Column, target: Column) -> np.ndarray:
    """The rows that have both values, by the counter."""
    rows = np.flatnonzero(~np.isnan(counter.values) & ~np.isnan(target.values))
    return rows[np.argsort(counter.values[rows], kind="stable")]


def _is_sorted(values: np.ndarray, target: Column) -> bool:
    rising, falling = (values[1:] > values[:-1]).sum(), (values[1:] < values[:-1]).sum()
    if not rising + falling or len(values) < _FEWEST_ROWS:
        return False
    in_blocks = rising + falling < len(np.unique(values)) <= len(values) / 2
    return bool(in_blocks or max(rising, falling) >= _LEAST_SHARE_SORTED * (rising + falling))


def _runs_one_way(values: np.ndarray) -> bool:
    return bool((values[1:] > values[:-1]).all() or (values[1:] < values[:-1]).all())
