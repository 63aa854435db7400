"""A formula's value in every row.

What has no finite value, such as 1 / 0 or log(-1), is missing, and so is whatever is computed from a missing value.
Only `if` passes over the branch that it does not take.
"""

from collections.abc import Callable
from functools import reduce
from operator import mul

import numpy as np

from bpdesk.data.formulas.tree import COMPARISONS, Chain, Constant, Function, Level, Name, Node, names_in
from bpdesk.data.table import SECONDS_PER_DAY, Column

Columns = Callable[[str], Column]
_OPERATIONS: dict[str, Callable[..., np.ndarray]] = {
    **{name: getattr(np, name) for name in ("abs", "exp", "log", "log10", "negative", "power", "sqrt")},
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "max": np.maximum, "min": np.minimum},
    **{"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal, "=": np.equal, "!=": np.not_equal},
}


@np.errstate(all="ignore")
def operate(operation: str, *operands: np.ndarray) -> np.ndarray:
    """One sign or function of the language, on operands that are finite or NaN."""
    if operation == "if":
        condition, then, otherwise = operands
        return np.where(np.isnan(condition), np.nan, np.where(condition != 0, then, otherwise))
    result = _OPERATIONS[operation](*operands)
    unknown = reduce(np.logical_or, map(np.isnan, operands), np.isinf(result))
    return np.where(unknown, np.nan, result)


def evaluate(tree: Node, columns: Columns) -> np.ndarray:
    """`columns` gives a column by its name. A formula of constants alone gives one number."""
    match tree:
        case Constant(value):
            return np.array(value)
        case Name(name):
            column = columns(name)
            values = column.values / SECONDS_PER_DAY if column.kind == "date" else column.values
            return np.where(np.isinf(values), np.nan, values.astype(float, copy=False))
        case Level(name, level):
            column = columns(name)
            code = column.levels.index(level) if level in column.levels else -1
            return np.where(np.isfinite(column.values), column.values == code, np.nan)
        case Chain(signs, operands) if signs[0] in COMPARISONS:
            sides = [evaluate(operand, columns) for operand in operands]
            return reduce(mul, map(operate, signs, sides, sides[1:]))
        case Chain(signs, operands):
            result = evaluate(operands[0], columns)
            for sign, operand in zip(signs, operands[1:], strict=True):
                result = operate(sign, result, evaluate(operand, columns))
            return result
        case Function("min" | "max" as function, operands):
            return reduce(lambda a, b: operate(function, a, b), (evaluate(operand, columns) for operand in operands))
        case Function(function, operands):
            return operate(function, *(evaluate(operand, columns) for operand in operands))


def constant_value(tree: Node) -> float:
    """Of a formula that uses no column."""
    no_columns: dict[str, Column] = {}
    return float(evaluate(tree, no_columns.__getitem__))


def undefined(tree: Node, columns: Columns, values: np.ndarray) -> np.ndarray:
    """The rows in which the formula's `values` are missing, though none of its columns is."""
    return reduce(np.logical_and, (np.isfinite(columns(name).values) for name in names_in(tree)), np.isnan(values))
