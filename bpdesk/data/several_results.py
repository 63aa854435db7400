"""Whether the last few columns of a table are all results of the same experiment."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from bpdesk.data import names
from bpdesk.data.formulas.finding import find_derivations
from bpdesk.data.formulas.tree import names_in
from bpdesk.data.leaks import giveaways_of
from bpdesk.data.specimens import readings_at_end
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.trends import ROWS_MEASURED, depends_on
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
# Results with no telling name are this many, and the last explains this share of each.
_FEWEST_UNNAMED, _LEAST_SHARE_IN_COMMON = 3, 0.5


def without_computed_end(columns: list[Column]) -> list[Column]:
    """Less any last columns that are arithmetic on the inputs, if a result stands before them."""
    if not _FEWEST_FACTORS + 1 < len(columns) <= _MOST_INPUTS:
        return columns
    rows = subsample(np.arange(len(columns[0].values)), ROWS_MEASURED)
    computed = find_derivations(Table(tuple(columns)), [column.name for column in columns], rows)
    *inputs, last = columns
    sources: set[str] = set()
    while last.name in computed and len(inputs) > _FEWEST_FACTORS:
        sources.update(names_in(computed[last.name].tree))
        last = inputs.pop()
    if sources and last.name not in sources and (_is_named(names.PROPERTY, last) or depends_on(inputs, last, rows)):
        return [*inputs, last]
    return columns


def trailing_results(columns: Sequence[Column]) -> list[Column]:
    """The last column, and those just before it that are results too.

    They must stand out from the inputs as a group, and each must depend on the inputs as a result does: neither
    freely chosen, like a curing age, nor computed from them, like a water-cement ratio.
    """
    if not _FEWEST_FACTORS < len(columns) <= _MOST_INPUTS:
        return list(columns[-1:])
    # Under one merged heading that says so.
    headed = list(takewhile(lambda each: each.kind == "number" and _is_named(names.RESULTS, each), reversed(columns)))
    if 1 < len(headed) < len(columns):
        return headed[::-1]
    if readings := readings_at_end(columns):
        return readings
    rows = subsample(np.flatnonzero(~np.isnan(columns[-1].values)), ROWS_MEASURED)
    variety = {column: len(np.unique(column.take(rows).known)) for column in columns}
    fewest = max(_FEWEST_VALUES, _LEAST_SHARE_OF_VARIETY * variety[columns[-1]])
    count = 0
    for column in reversed(columns[1:][-_MOST_RESULTS:]):
        if column.kind != "number" or variety[column] < fewest or _is_named(names.BEFOREHAND, column):
            break
        count += 1
    for size in range(count, 1, -1):
        inputs, results = columns[:-size], columns[-size:]
        levels = [variety[column] for column in inputs]
        least = min(variety[column] for column in results)
        are_set = len(inputs) >= _FEWEST_FACTORS and _VALUES_PER_LEVEL * max(levels) <= least
        # A small designed experiment has no rows to spare for a test, and needs none.
        is_design = are_set and max(levels) <= _MOST_DESIGN_LEVELS and len(rows) <= _MOST_DESIGN_ROWS
        stand_out = are_set or _share_a_mark(results, inputs) or _follow_a_recipe(results, inputs)
        if (
            (stand_out or _are_properties(results, inputs, rows))
            and (is_design or all(depends_on(inputs, column, rows) for column in results[:-1]))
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


def _are_properties(results: Sequence[Column], inputs: Sequence[Column], rows: np.ndarray) -> bool:
    """Whether the results are named as properties or go closely with the last, after inputs that were chosen freely.

    Where the inputs depend on one another too, all were measured, and nothing shows where the results begin.
    """
    *others, last = results

    def goes_with_last(column: Column) -> bool:
        if len(results) < _FEWEST_UNNAMED or _is_named(names.QUANTITY, column):
            return False
        return depends_on([last], column, rows, _LEAST_SHARE_IN_COMMON)

    if len(inputs) < _FEWEST_FACTORS or not all(_is_named(names.PROPERTY, c) or goes_with_last(c) for c in others):
        return False
    nearest = inputs[-_MOST_RESULTS:]
    tied = sum(depends_on([other for other in nearest if other is not column], column, rows) for column in nearest)
    return 2 * tied <= len(nearest)


def _is_named(pattern: re.Pattern[str], column: Column) -> bool:
    return bool(pattern.search(names.words(split_heading(column.name).stem)))
