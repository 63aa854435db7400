"""The textbook plans, as raw rows: orthogonal arrays, full factorial, central composite and Box-Behnken."""

import math
from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from bpdesk.analysis.plans.factors import Factor
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message

MOST_RUNS = 1000
_CENTRE_RUNS = 3
_FACTORIAL_LEVELS = 3
_MOST_STEPS_AS_LEVELS = 5
_MOST_COMPOSITE = 8
# Multiplication in the field of four elements, where addition is exclusive or.
_TIMES_IN_4 = np.array([[0, 0, 0, 0], [0, 1, 2, 3], [0, 2, 3, 1], [0, 3, 1, 2]])
# A difference scheme: any two columns differ by 0, 1 and 2 equally often.
_SCHEME_6 = ("000000", "001122", "010212", "022110", "012021", "021201")
# The factors that vary together (Box and Behnken 1960). With up to five it is every pair.
_BEHNKEN_BLOCKS: dict[int, tuple[tuple[int, ...], ...]] = {
    6: ((0, 1, 3), (1, 2, 4), (2, 3, 5), (0, 3, 4), (1, 4, 5), (0, 2, 5)),
    7: ((3, 4, 5), (0, 5, 6), (1, 4, 6), (0, 1, 3), (2, 3, 6), (0, 2, 4), (1, 2, 5)),
}
# Fractions of resolution V: the last factors are the products of these.
_GENERATORS: dict[int, list[tuple[int, ...]]] = {
    5: [(0, 1, 2, 3)],
    6: [(0, 1, 2, 3, 4)],
    7: [(0, 1, 2, 3, 4, 5)],
    8: [(0, 1, 2, 3), (0, 1, 4, 5)],
}


def orthogonal_array(name: str, two_levels: bool = False) -> np.ndarray:
    """Runs x columns of levels from 0, in which each pair of columns has all its combinations equally often."""
    if name == "L18":
        scheme = np.array([list(map(int, line)) for line in _SCHEME_6])
        return np.array([[*divmod(row, 3), *(scheme[row] + shift) % 3] for row in range(6) for shift in range(3)])
    if name == "L16" and not two_levels:
        first, second = np.divmod(np.arange(16), 4)
        return np.column_stack([first, *(_TIMES_IN_4[times, first] ^ second for times in range(4))])
    levels, digits = {"L9": (3, 2), "L16": (2, 4), "L25": (5, 2), "L27": (3, 3)}[name]
    runs = np.array(list(product(range(levels), repeat=digits)))
    columns = [weights for weights in runs[1:, ::-1] if weights[np.flatnonzero(weights)[-1]] == 1]
    # Columns that are the interaction of two basic ones are used last.
    columns.sort(key=lambda weights: (np.count_nonzero(weights) % 2 == 0, np.count_nonzero(weights)))
    return runs @ np.array(columns).T % levels


def orthogonal(name: str, factors: Sequence[Factor]) -> tuple[np.ndarray, list[Message]]:
    """A range gets as many levels as its column. A factor with fewer uses some of them again (dummy levels)."""
    array = orthogonal_array(name)
    if len(factors) > array.shape[1] or all(factor.count == 2 for factor in factors):
        array = orthogonal_array(name, two_levels=True)
    sizes = array.max(axis=0) + 1
    if len(factors) > len(sizes):
        raise BpdeskError(
            "too_many_factors",
            "{plan} allows at most {most} factors. Choose a larger plan.",
            plan=name,
            most=len(sizes),
        )
    free = list(range(len(sizes)))
    raw, uneven = np.empty((len(array), len(factors))), []
    for index, factor in sorted(enumerate(factors), key=lambda pair: -pair[1].count):
        # The column whose number of levels is nearest to the factor's.
        column = min(free, key=lambda each: (sizes[each] < factor.count, abs(sizes[each] - factor.count)))
        if len(factor.levels) > sizes[column]:
            raise BpdeskError(
                "too_many_levels.plan",
                "“{name}” has {count} levels, and {plan} allows at most {most}. Choose another plan.",
                name=factor.name,
                count=len(factor.levels),
                plan=name,
                most=sizes[column],
            )
        free.remove(column)
        values = factor.spaced(sizes[column])
        raw[:, index] = values[array[:, column] % len(values)]
        if sizes[column] % len(values):
            uneven.append(factor.name)
    note = Message("dummy_levels", "The first levels of {names} are run more often than the others.", names=uneven)
    return raw, [note] if uneven else []


def full_factorial(factors: Sequence[Factor]) -> np.ndarray:
    """Every combination of the levels. A range gives its ends and its middle, unless it has only a few steps."""
    counts = (f.count if f.listed or f.count <= _MOST_STEPS_AS_LEVELS else _FACTORIAL_LEVELS for f in factors)
    levels = [factor.spaced(count) for factor, count in zip(factors, counts, strict=True)]
    check_size(math.prod(map(len, levels)))
    return np.array(list(product(*levels)))


def central_composite(factors: Sequence[Factor]) -> np.ndarray:
    """Face-centred, so that no run leaves the ranges. From five numbers on, a fraction of the corners is enough."""
    count = _count_numbers(factors, 2, _MOST_COMPOSITE)
    generators = _GENERATORS.get(count, [])
    corners = np.array(list(product((-1, 1), repeat=count - len(generators))))
    corners = np.column_stack([corners, *(corners[:, columns].prod(axis=1) for columns in generators)])
    return _with_centre(factors, np.vstack([corners, np.eye(count), -np.eye(count)]))


def box_behnken(factors: Sequence[Factor]) -> np.ndarray:
    count = _count_numbers(factors, 3, max(_BEHNKEN_BLOCKS))
    blocks = _BEHNKEN_BLOCKS.get(count) or tuple(combinations(range(count), 2))
    coded = [np.array(list(product((-1, 1), repeat=len(block)))) @ np.eye(count)[list(block)] for block in blocks]
    return _with_centre(factors, np.vstack(coded))


def check_size(runs: int) -> None:
    if runs > MOST_RUNS:
        raise BpdeskError(
            "too_many_runs",
            "That would take {runs} runs, and a plan can have at most {most}.",
            runs=runs,
            most=MOST_RUNS,
        )


def _is_varied(factor: Factor) -> bool:
    """Whether it has a middle."""
    return not factor.is_category and factor.count > 2


def _count_numbers(factors: Sequence[Factor], fewest: int, most: int) -> int:
    count = sum(map(_is_varied, factors))
    if not fewest <= count <= most:
        raise BpdeskError(
            "plan_needs_numbers",
            "This plan needs {fewest} to {most} numeric factors with three or more values each, not {count}.",
            fewest=fewest,
            most=most,
            count=count,
        )
    return count


def _with_centre(factors: Sequence[Factor], coded: np.ndarray) -> np.ndarray:
    """From -1, 0 and 1, with runs at the centre, and all of it again for each combination of the other factors."""
    coded = np.vstack([coded, np.zeros((_CENTRE_RUNS, coded.shape[1]))]).astype(int)
    varied = np.array(list(map(_is_varied, factors)))
    others = [factor.spaced(factor.count) for factor in factors if not _is_varied(factor)]
    check_size(len(coded) * math.prod(map(len, others)))
    numbers = [factor.spaced(3)[codes + 1] for factor, codes in zip(filter(_is_varied, factors), coded.T, strict=True)]
    blocks = []
    for levels in product(*others):
        block = np.empty((len(coded), len(factors)))
        block[:, varied], block[:, ~varied] = np.transpose(numbers), levels
        blocks.append(block)
    return np.vstack(blocks)
