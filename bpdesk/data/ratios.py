"""Products, ratios and percentage changes that tie a target to inputs, within the rounding of the file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from bpdesk.data.summary import standardised
from bpdesk.data.table import Column

_MOST_COLUMNS = 120  # Of more, those that follow the target most closely are searched.
_FEWEST_VALUES = 8
_FEWEST_ROWS = 10
_BATCHES, _BATCH_ROWS = 4, 12
_FEWEST_IN_BATCH = 6
_PROMISING = 0.1  # the share of a batch's variance that is unexplained
_MOST_TRIED = 6  # of each form
SHARE_MISTYPED = 0.03
_MOST_DIGITS = 12
# The most that rounding may account for, in standard deviations: that of the result, and that of its operands.
_MOST_OWN_ROUNDING, _MOST_OPERAND_ROUNDING = 0.15, 0.02
_DECILE_WIDTH = 0.32  # The median width of a tenth of a normal distribution, in standard deviations.
_SLACK = 2.0  # over the root of the number of rows
_EXACT = 1e-6
# A setting in coarse steps seems to follow from any precise measurement, unless many rows show otherwise.
_COARSE, _FEWEST_IF_COARSE = 0.05, 80
_LEAST_DROP = 4  # The relation's errors are this many times smaller than those of either operand alone.
_UNIFORM_ERROR = 0.5  # The mean size of a rounding error, as a share of the greatest.

Form = Callable[[np.ndarray, np.ndarray], np.ndarray]
# A column is a + b * form(target, other input). That includes 100 * (before - after) / before.
_FROM_TARGET: tuple[Form, ...] = (
    lambda target, other: target * other,
    lambda target, other: target / other,
    lambda target, other: other / target,
    lambda target, other: target / (target + other),
)
_FROM_TARGET_ALONE: tuple[Form, ...] = (lambda target, _: 1 / target, lambda target, _: np.log(target))
_FROM_INPUTS: tuple[Form, ...] = (_FROM_TARGET[0], _FROM_TARGET[1], _FROM_TARGET[3])


@dataclass(frozen=True, eq=False)
class Relation:
    """`result` is a + b * form(`operands`). `misfit` is least if its own rounding is just what the errors show."""

    result: Column
    operands: tuple[Column, ...]
    misfit: float


def ratio_relation(inputs: Sequence[Column], target: Column, rows: np.ndarray) -> Relation | None:
    """A relation between the target and one or two inputs. Of its rearrangements, the one that the file computed."""
    if not inputs or len(rows) < _FEWEST_ROWS or len(np.unique(target.values[rows])) < _FEWEST_VALUES:
        return None
    if len(inputs) > _MOST_COLUMNS:
        values = standardised((*inputs, target), rows)[0]
        inputs = [inputs[place] for place in np.argsort(-np.abs(values[:, -1] @ values[:, :-1]))[:_MOST_COLUMNS]]
    errors = cache(lambda column: rounding_errors(column.values[rows]))
    with np.errstate(all="ignore"):
        relations = [
            Relation(result, tuple(dict.fromkeys(operands)), misfit)
            for result, form, operands in _candidates(inputs, target, rows)
            if (misfit := _misfit(form, [(each.values[rows], errors(each)) for each in (result, *operands)])) < np.inf
        ]
    return min(relations, key=lambda relation: (len(relation.operands), relation.misfit), default=None)


def rounding_errors(values: np.ndarray) -> np.ndarray:
    """The most that each value can have lost, whether the column keeps so many decimals or so many digits."""
    sizes = np.abs(np.nan_to_num(values))
    if not sizes.any():
        return sizes
    leading = np.floor(np.log10(np.where(sizes > 0, sizes, sizes[sizes > 0].min())))
    mantissas = sizes / 10.0**leading
    digits = np.full(len(values), _MOST_DIGITS)
    for count in range(_MOST_DIGITS - 1, -1, -1):
        digits[np.abs(mantissas - mantissas.round(count)) < 1e-14] = count
    by_decimals, by_digits = min((leading - digits)[sizes > 0].min(), 0), leading - digits.max()
    return 10.0 ** np.maximum(by_decimals, by_digits) / 2


def operand_errors(values: np.ndarray, rounding: np.ndarray) -> np.ndarray:
    """The `rounding_errors` that a formula inherits. An operand in coarse steps is a setting, which is exact."""
    return np.where(rounding > _MOST_OPERAND_ROUNDING * robust_spread(values), 0, rounding)


def _candidates(
    inputs: Sequence[Column], target: Column, rows: np.ndarray
) -> Iterator[tuple[Column, Form, tuple[Column, Column]]]:
    """The results, forms and operands that fit a few small batches of rows, so that a mistyped row hides nothing."""
    count = min(_BATCHES, max(1, len(rows) // _BATCH_ROWS))
    batches = np.random.default_rng(0).permutation(rows)[: count * _BATCH_ROWS].reshape(count, -1)
    y = target.values[batches]
    x = np.array([column.values[batches] for column in inputs])
    for form in _FROM_TARGET_ALONE:
        for (result,) in _best(_unexplained(x, form(y, y))):
            yield inputs[result], form, (target, target)
    twice = np.eye(len(inputs), dtype=bool)
    for form in _FROM_TARGET:
        for result, other in _best(_unexplained(x[:, None], form(y, x)) + twice):
            yield inputs[result], form, (target, inputs[other])
    for form in _FROM_INPUTS:
        for first, second in _best(_unexplained(y, form(x[:, None], x)) + twice):
            yield target, form, (inputs[first], inputs[second])


def _unexplained(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """1 - r² over the last axis, the rows, in the second best of the batches, which are the axis before it."""
    known = np.isfinite(a) & np.isfinite(b)
    counts = known.sum(axis=-1, keepdims=True)
    a, b = (np.where(known, each - np.where(known, each, 0).sum(-1, keepdims=True) / counts, 0) for each in (a, b))
    shares = 1 - (a * b).sum(-1) ** 2 / ((a * a).sum(-1) * (b * b).sum(-1))
    shares[~np.isfinite(shares) | (counts[..., 0] < _FEWEST_IN_BATCH)] = 1
    return np.sort(shares)[..., 1 if shares.shape[-1] > 2 else 0]


def _best(unexplained: np.ndarray) -> list[tuple[int, ...]]:
    places = np.argsort(unexplained, axis=None)[:_MOST_TRIED]
    places = places[unexplained.flat[places] < _PROMISING]
    return list(zip(*np.unravel_index(places, unexplained.shape), strict=True))


def _misfit(form: Form, columns: list[tuple[np.ndarray, np.ndarray]]) -> float:
    """Infinite unless the result, then two operands, each with its rounding errors, have this form."""
    (result, own), (first, _), (second, _) = columns
    term = form(first, second)
    first_error, second_error = (operand_errors(*each) for each in columns[1:])
    carried = np.abs(form(first + first_error, second) - term) + np.abs(form(first, second + second_error) - term)
    known = np.isfinite(result) & np.isfinite(term) & np.isfinite(carried)
    result, own, term, carried = result[known], own[known], term[known], carried[known]
    if len(result) < _FEWEST_ROWS or len(np.unique(result)) < _FEWEST_VALUES:
        return np.inf
    spread = robust_spread(result)
    coarseness = float(np.median(own)) / spread
    if coarseness > _COARSE and len(result) < _FEWEST_IF_COARSE:
        own = own * _EXACT
    slope, errors = robust_line(term, result)
    # The constants are fitted, so with few rows the errors are a little off what rounding alone would leave.
    slack = _SLACK / len(result) ** 0.5
    allowed = np.minimum(own, _MOST_OWN_ROUNDING * spread) * (1 + slack)
    reach = np.maximum(spread, np.abs(result - np.median(result)))
    inherited = np.minimum(np.abs(slope) * carried, _MOST_OPERAND_ROUNDING * reach) * (1 + slack)
    alone, together = (np.mean(errors <= each) >= 1 - SHARE_MISTYPED for each in (allowed, allowed + inherited))
    # Rounding errors fill their range. Errors well inside it are the noise of a measurement beside a round setting.
    filled = float(np.mean(np.minimum(errors / own, 1)))
    is_exact = np.median(errors) <= _EXACT * spread
    if not together or not (is_exact or filled >= _UNIFORM_ERROR * (1 - slack)):
        return np.inf
    if any(
        np.median(robust_line(each[known], result)[1]) <= _LEAST_DROP * np.median(errors) for each in (first, second)
    ):
        return np.inf
    if is_exact:  # So is every rearrangement. The computed column is the one with all the digits.
        return min(coarseness, _UNIFORM_ERROR)
    return abs(filled - _UNIFORM_ERROR) + (0 if alone else 1)


def robust_spread(values: np.ndarray) -> float:
    """About the standard deviation, but not made large by one far value or by two distant clusters."""
    deciles = np.quantile(np.unique(values[np.isfinite(values)]), np.linspace(0, 1, 11))
    return float(np.median(np.diff(deciles))) / _DECILE_WIDTH


def robust_line(x: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """The slope of a straight line that a few mistyped rows do not move, and the sizes of its errors."""
    order = np.argsort(x)
    low, high = order[: len(x) // 2], order[len(x) - len(x) // 2 :]
    slopes = (y[high] - y[low]) / (x[high] - x[low])
    slope = np.median(slopes[np.isfinite(slopes)]) if np.isfinite(slopes).any() else 0.0
    errors = np.abs(y - slope * x - np.median(y - slope * x))
    kept = np.argsort(errors)[: len(x) - int(SHARE_MISTYPED * len(x))]
    across, up = x - x[kept].mean(), y - y[kept].mean()
    slope = np.nan_to_num(across[kept] @ up[kept] / (across[kept] @ across[kept]))
    return float(slope), np.abs(up - slope * across)
