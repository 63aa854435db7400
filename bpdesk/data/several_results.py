"""Whether the last few columns of a table are all results of the same experiment."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from bpdesk.data import names
from bpdesk.data.leaks import giveaways_of
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.trends import ROWS_MEASURED, gain, ranks, terms_of
from bpdesk.data.units import split_heading, stated_unit

_MOST_RESULTS = 8
_MOST_INPUTS = 100
_FEWEST_VALUES = 6
_LEAST_SHARE_OF_VARIETY = 0.25  # A result has at least this share of the distinct values that the last one has.
_VALUES_PER_LEVEL = 2  # A measured column has this many times the values of any that is set.
_FEWEST_INGREDIENTS = 3
_FEWEST_FACTORS = 2
_MOST_DESIGN_LEVELS = 5
_MOST_DESIGN_ROWS = 32
_LEAST_SHARE_EXPLAINED = 0.25
_EXPLAINED_P = 0.002


def trailing_results(columns: Sequence[Column]) -> list[Column]:
    """The last column, and those just before it that are results too.

    They must stand out from the inputs as a group, and each must depend on the inputs as a result does: neither
    freely chosen, like a curing age, nor computed from them, like a water-cement ratio.
    """
    if not _FEWEST_FACTORS < len(columns) <= _MOST_INPUTS:
        return list(columns[-1:])
    rows = subsample(np.flatnonzero(~np.isnan(columns[-1].values)), ROWS_MEASURED)
    variety = {column: len(np.unique(column.take(rows).known)) for column in columns}
    fewest = max(_FEWEST_VALUES, _LEAST_SHARE_OF_VARIETY * variety[columns[-1]])
    count = 0
    for column in reversed(columns[1:][-_MOST_RESULTS:]):
        is_given = names.BEFOREHAND.search(names.words(split_heading(column.name).stem))
        if column.kind != "number" or variety[column] < fewest or is_given:
            break
        count += 1
    for size in range(count, 1, -1):
        inputs, results = columns[:-size], columns[-size:]
        levels = [variety[column] for column in inputs]
        least = min(variety[column] for column in results)
        are_set = len(inputs) >= _FEWEST_FACTORS and _VALUES_PER_LEVEL * max(levels) <= least
        # A small designed experiment has no rows to spare for a test, and needs none.
        is_design = are_set and max(levels) <= _MOST_DESIGN_LEVELS and len(rows) <= _MOST_DESIGN_ROWS
        if (
            (are_set or _share_a_mark(results, inputs) or _follow_a_recipe(results, inputs))
            and (is_design or all(_depends_on(inputs, column, rows) for column in results[:-1]))
            and not any(giveaways_of(inputs, column, rows) for column in results)
        ):
            return list(results)
    return list(columns[-1:])


def _share_a_mark(results: Sequence[Column], inputs: Sequence[Column]) -> bool:
    """Whether all the results, and none of the inputs, have one unit or end in one word."""
    shared = set.intersection(*(set(_marks(column)) for column in results))
    return bool(shared.difference(*map(_marks, inputs)))


def _marks(column: Column) -> Iterator[tuple[str, str]]:
    if unit := stated_unit(column.name, column.unit):
        yield "unit", unit
    # Words with a digit in front are sizes and ages, as in strength_28d.
    words = re.findall(r"(?<![^ ])[^\W\d_]+", names.words(split_heading(column.name).stem))
    if words:
        yield "word", words[-1] if words[-1].isascii() else words[-1][-2:]


def _follow_a_recipe(results: Sequence[Column], inputs: Sequence[Column]) -> bool:
    """Whether the inputs are amounts in one unit, which none of the results has."""
    units, others = ({stated_unit(column.name, column.unit) for column in part} for part in (inputs, results))
    return len(inputs) >= _FEWEST_INGREDIENTS and len(units) == 1 and units.isdisjoint({"", *others})


def _depends_on(inputs: Sequence[Column], column: Column, rows: np.ndarray) -> bool:
    rows = rows[~np.isnan(column.values[rows])]
    found = gain(ranks(column.values[rows]), terms_of(inputs, rows))
    return found.share >= _LEAST_SHARE_EXPLAINED and found.p < _EXPLAINED_P
