"""The language in which a model's computation is described: steps, each a short list of numbers made from earlier ones.

A step is cut into blocks. All the values of a block follow one formula, in which constants and picks have an entry for
each value. A writer may therefore turn a block into a loop, an array expression or a formula per value.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any, Literal

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.formulas.evaluation import operate

# The step that every format fills itself: a number per input, a text as the code of its level, a date as seconds
# since 1970. A missing value is NaN, and one that cannot be used is infinite.
INPUTS = "x"
NEUTRAL = {"+": 0.0, "-": 0.0, "*": 1.0, "/": 1.0}


class Expression:
    """Arithmetic builds larger expressions, leaving out what has no effect."""

    def __add__(self, other: Expression | float) -> Expression:
        return self._with("+", other)

    def __sub__(self, other: Expression | float) -> Expression:
        return self._with("-", other)

    def __mul__(self, other: Expression | float) -> Expression:
        return self._with("*", other)

    def __truediv__(self, other: Expression | float) -> Expression:
        return self._with("/", other)

    def _with(self, sign: str, other: Expression | float) -> Expression:
        return self if other in (NEUTRAL[sign], Number(NEUTRAL[sign])) else call(sign, self, other)


@dataclass(frozen=True)
class Number(Expression):
    value: float


@dataclass(frozen=True, eq=False)
class Constants(Expression):
    """A number for each value. Codes of levels come with their `texts`."""

    name: str
    values: np.ndarray
    texts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pick(Expression):
    """For each value, one value of an earlier step."""

    step: str
    indices: tuple[int, ...]

    @property
    def is_run(self) -> bool:
        return self.indices == tuple(range(self.indices[0], self.indices[0] + len(self.indices)))


@dataclass(frozen=True)
class Span:
    """Neighbouring values of an earlier step."""

    step: str
    start: int
    stop: int

    def each(self) -> Pick:
        return Pick(self.step, tuple(range(self.start, self.stop)))


@dataclass(frozen=True, eq=False)
class Dot(Expression):
    """For each value, the span weighted by a row of `weights` and summed."""

    span: Span
    weights: np.ndarray


@dataclass(frozen=True)
class Reduce(Expression):
    """One number for a span. `squares` is the sum of its squares; `known` and `unusable` count such inputs."""

    how: Literal["sum", "max", "squares", "known", "unusable"]
    span: Span


@dataclass(frozen=True)
class Call(Expression):
    """Every format has + - * /, abs, exp, log, max, min, power, sign, sin, sqrt, tanh, and these two:

    fill(x, other): x where it is finite, and elsewhere `other`
    match(x, code, other): 1 where x is `code`, `other` where x is not finite, and elsewhere 0

    It also has those of `CHECKED`, for the user's formulas. The rest are in `DEFINITIONS`.
    """

    function: str
    arguments: tuple[Expression, ...]

    def expanded(self) -> Expression:
        return DEFINITIONS[self.function](*self.arguments)


@dataclass(frozen=True)
class Block:
    size: int
    formula: Expression


@dataclass(frozen=True)
class Step:
    """Its title never holds the user's text. Its `labels`, one for each value if there are any, do."""

    name: str
    title: Message
    blocks: tuple[Block, ...]
    labels: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return sum(block.size for block in self.blocks)

    def placed(self) -> Iterable[tuple[int, Block]]:
        """Each block with the index of its first value."""
        start = 0
        for block in self.blocks:
            yield start, block
            start += block.size


def symbol(step: str, index: int) -> str:
    """What people call one value."""
    return f"{step}{index + 1}" if len(step) == 1 else f"{step}_{index + 1}"


def call(function: str, *arguments: Expression | float) -> Call:
    return Call(function, tuple(item if isinstance(item, Expression) else Number(float(item)) for item in arguments))


def constants(name: str, values: Iterable[float]) -> Expression:
    array = np.array(list(values), dtype=float)
    return Number(float(array[0])) if (array == array[0]).all() else Constants(name, array)


def merged(formulas: Sequence[Expression]) -> tuple[Block, ...]:
    """Blocks from a formula for each value. Neighbours that differ only in their numbers and picks share one."""
    runs = (list(run) for _, run in groupby(formulas, _form))
    return tuple(Block(len(run), _together(run)) for run in runs)


def _form(expression: Expression) -> Hashable:
    match expression:
        case Call(function, arguments):
            return function, tuple(map(_form, arguments))
        case Pick(step, _):
            return step
        case Number():
            return Number
        case Constants(name, _, texts):
            return Constants, name, bool(texts)
    return expression


def _together(alike: Sequence[Any]) -> Expression:
    match first := alike[0]:
        case Call(function, _):
            return Call(function, tuple(map(_together, zip(*(each.arguments for each in alike), strict=True))))
        case Pick(step, _):
            return Pick(step, tuple(each.indices[0] for each in alike))
        case Number():
            return constants("number", (each.value for each in alike))
        case Constants(name, _, _):
            texts = tuple(text for each in alike for text in each.texts)
            return Constants(name, np.concatenate([each.values for each in alike]), texts)
    return first


def beyond(value: Expression, low: Expression | float, high: Expression | float) -> Expression:
    """1 where the value is outside these ends, 0 where it is within them, and missing where it is."""
    return call("less", call("number", value), low) + call("less", high, call("number", value))


def _soften(x: Expression, low: Expression, high: Expression, tail: Expression) -> Expression:
    above, below = call("max", x - high, 0), call("max", low - x, 0)
    return call("clip", x, low, high) + tail * call("log", (tail + above) / (tail + below))


def _is_zero(x: Expression) -> Expression:
    return call("match", x, 0, 0)


DEFINITIONS: dict[str, Callable[..., Expression]] = {
    "clip": lambda x, low, high: call("min", call("max", x, low), high),
    "ln_or": lambda x, other: call("log", call("max", x, 0) + _is_zero(call("max", x, 0)) * other),
    # The same as 1 / (1 + exp(-x)), but it cannot overflow.
    "logsig": lambda x: (call("tanh", x / 2) + 1) / 2,
    "radial": lambda x: Number(1.0) / call("sqrt", x),
    "relu": lambda x: call("max", x, 0),
    "signed_power": lambda x, p: call("sign", x) * call("power", call("abs", x), p),
    "soften": _soften,
    "sqrt_or": lambda x, other: call("sqrt", call("max", x, 0) + (Number(1.0) - _is_zero(call("min", x, 0))) * other),
    "square": lambda x: x * x,
    "squareplus": lambda x: (x + call("sqrt", x * x + 1)) / 2,
}
# Each with its operation in the language of formulas. None fails: where it has no finite value, or one that it needs
# is missing, it is missing itself. A formula reads a value through number(x), and ends in or_missing(x).
CHECKED = {
    **{"divided": "/", "raised": "power", "exponential": "exp", "ln": "log", "root": "sqrt", "choose": "if"},
    **{"least": "min", "greatest": "max", "less": "<", "at_most": "<=", "equal": "="},
}
_NUMPY_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: partial(operate, operation) for name, operation in CHECKED.items()},
    **dict.fromkeys(("number", "or_missing"), lambda x: np.where(np.isfinite(x), x, np.nan)),
    **{name: getattr(np, name) for name in ("abs", "exp", "log", "power", "sign", "sin", "sqrt", "tanh")},
    **{"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "max": np.maximum, "min": np.minimum},
    "fill": lambda x, other: np.where(np.isfinite(x), x, other),
    "match": lambda x, code, other: np.where(np.isfinite(x), x == code, other),
}
_NUMPY_SUMMANDS = {"sum": np.positive, "squares": np.square, "known": np.isfinite, "unusable": np.isinf}


def evaluate(steps: Sequence[Step], raw: np.ndarray) -> dict[str, np.ndarray]:
    """Every step's values by its name, each rows x values."""
    results = {INPUTS: raw}

    def value(expression: Expression) -> np.ndarray:
        match expression:
            case Number(values) | Constants(_, values):
                return np.asarray(values)
            case Pick(step, indices):
                return results[step][:, indices]
            case Dot(span, weights):
                return value(span.each()) @ weights.T
            case Reduce("max", span):
                return value(span.each()).max(axis=1, keepdims=True)
            case Reduce(how, span):
                return _NUMPY_SUMMANDS[how](value(span.each())).sum(axis=1, keepdims=True, dtype=float)
            case Call(function, arguments) if function in _NUMPY_FUNCTIONS:
                return _NUMPY_FUNCTIONS[function](*map(value, arguments))
        assert isinstance(expression, Call)
        return value(expression.expanded())

    for step in steps:
        results[step.name] = np.hstack([value(block.formula) for block in step.blocks])
    return results
