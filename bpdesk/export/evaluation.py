"""Working out a description with NumPy, for a format that stores each value beside its formula."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from bpdesk.export.expressions import INPUTS, Call, Constants, Dot, Expression, Number, Pick, Reduce, Step

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ("abs", "exp", "log", "power", "sign", "sin", "sqrt", "tanh")},
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "max": np.maximum, "min": np.minimum},
    "fill": lambda x, other: np.where(np.isfinite(x), x, other),
    "match": lambda x, code, other: np.where(np.isfinite(x), x == code, other),
}


def evaluate(steps: Sequence[Step], raw: np.ndarray) -> dict[str, np.ndarray]:
    """Every step's values by its name, each rows x values."""
    found = {INPUTS: raw}

    def value(expression: Expression) -> np.ndarray:
        match expression:
            case Number(number):
                return np.array(number)
            case Constants(_, values):
                return values
            case Pick(step, indices):
                return found[step][:, indices]
            case Dot(span, weights):
                return value(span.each()) @ weights.T
            case Reduce(how, span):
                return getattr(np, how)(value(span.each()), axis=1, keepdims=True)
            case Call(function, arguments) if function in _FUNCTIONS:
                return _FUNCTIONS[function](*map(value, arguments))
        assert isinstance(expression, Call)
        return value(expression.expanded())

    for step in steps:
        found[step.name] = np.hstack([value(block.formula) for block in step.blocks])
    return found
