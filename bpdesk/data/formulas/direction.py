"""Whether a formula rises or falls with a column, by interval arithmetic on its value and its derivative.

The answer is a proof, so it errs only towards "neither".
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from bpdesk.data.formulas.tree import COMPARISONS, Chain, Constant, Function, Level, Name, Node, names_in

Direction = Literal["rises", "falls", "flat", "neither"]


@dataclass(frozen=True)
class Interval:
    low: float
    high: float

    @classmethod
    def hull(cls, *values: float) -> Interval:
        return cls(-math.inf, math.inf) if any(map(math.isnan, values)) else cls(min(values), max(values))

    def __add__(self, other: Interval) -> Interval:
        return Interval.hull(self.low + other.low, self.high + other.high)

    def __neg__(self) -> Interval:
        return Interval(-self.high, -self.low)

    def __sub__(self, other: Interval) -> Interval:
        return self + -other

    def __mul__(self, other: Interval) -> Interval:
        # An infinite end stands for large finite values, so 0 times it is 0.
        return Interval.hull(
            *(a * b if a and b else 0.0 for a in (self.low, self.high) for b in (other.low, other.high))
        )

    def __or__(self, other: Interval) -> Interval:
        return Interval.hull(self.low, self.high, other.low, other.high)

    @property
    def has_zero(self) -> bool:
        return self.low <= 0 <= self.high

    def reciprocal(self) -> Interval:
        if self.low < 0 < self.high or self.low == self.high == 0:
            return _ANY
        return Interval(1 / self.high if self.high else -math.inf, 1 / self.low if self.low else math.inf)

    @np.errstate(all="ignore")
    def mapped(self, monotone: Callable[[float], float]) -> Interval:
        return Interval.hull(float(monotone(self.low)), float(monotone(self.high)))


_ANY, _POSITIVE = Interval(-math.inf, math.inf), Interval(0.0, math.inf)
_ZERO, _ONE, _TRUTH = Interval(0.0, 0.0), Interval(1.0, 1.0), Interval(0.0, 1.0)


class _Dual(NamedTuple):
    """What a value may be, and its slope. A jump is a slope without limit."""

    value: Interval
    slope: Interval


def direction(
    tree: Node, name: str, ranges: Mapping[str, tuple[float, float]], formulas: Mapping[str, Node] | None = None
) -> Direction:
    """As `name` rises and the other columns stay, anywhere within their `ranges`. "rises" means that it never falls.

    A column with no range may be anything; dates count in days. One that is in `formulas` follows its own formula.
    Where a change in `name` can make the value missing, the answer is "neither".
    """
    slope = _Analysis(name, ranges, formulas or {}).of(tree).slope
    return "flat" if slope == _ZERO else "rises" if slope.low >= 0 else "falls" if slope.high <= 0 else "neither"


class _Analysis:
    def __init__(self, name: str, ranges: Mapping[str, tuple[float, float]], formulas: Mapping[str, Node]) -> None:
        self._name, self._formulas = name, formulas
        self._columns = {
            other: _Dual(Interval(*ends), _ZERO) for other, ends in ranges.items() if other not in formulas
        }
        low, high = ranges.get(name, (-math.inf, math.inf))
        self._columns[name] = _Dual(Interval(low, high), _ONE)
        # The same analysis with the column held at one value.
        point = min(max(0.0, low), high)
        self._held = _Analysis(name, {**ranges, name: (point, point)}, formulas) if low < high else self

    def of(self, tree: Node) -> _Dual:
        match tree:
            case Constant(value):
                return _constant(value)
            case Name(name):
                if name not in self._columns:
                    self._columns[name] = (
                        self.of(self._formulas[name]) if name in self._formulas else _Dual(_ANY, _ZERO)
                    )
                return self._columns[name]
            case Level(name):
                return _Dual(_TRUTH, _ANY if name == self._name else _ZERO)
            case Chain(signs, operands) if signs[0] in COMPARISONS:
                sides = pairwise(map(self.of, operands))
                return reduce(_times, (_compared(sign, *pair) for sign, pair in zip(signs, sides, strict=True)))
            case Chain():
                return self._arithmetic(tree)[-1]
            case Function("if", (condition, then, otherwise)):
                test = self.of(condition)
                if not (isinstance(condition, Chain) and condition.signs[0] in COMPARISONS):
                    test = _compared("!=", test, _constant(0.0))
                # An empty cell that only a branch reads makes the value missing on one side of the switch.
                unread = {*names_in(then), *names_in(otherwise)} - {*names_in(condition), self._name}
                if unread and test.slope != _ZERO:
                    test = _Dual(_TRUTH, _ANY)
                return _chosen(test, self.of(then), self.of(otherwise))
            case Function(function, operands):
                return _FUNCTIONS[function](*map(self.of, operands))

    def _arithmetic(self, chain: Chain) -> list[_Dual]:
        """The result after each operand."""
        results = [self.of(chain.operands[0])]
        held = self._held._arithmetic(chain) if "/" in chain.signs and self._held is not self else []
        for place, (sign, operand) in enumerate(zip(chain.signs, chain.operands[1:], strict=True)):
            left, right = results[-1], self.of(operand)
            if sign == "/":
                at_point = (held[place].value, self._held.of(operand).value) if held else None
                results.append(_quotient(left, right, at_point))
            else:
                results.append(
                    _times(left, right) if sign == "*" else _plus(left, right if sign == "+" else _minus(right))
                )
        return results


def _constant(value: float) -> _Dual:
    return _Dual(Interval(value, value), _ZERO)


def _plus(a: _Dual, b: _Dual) -> _Dual:
    return _Dual(a.value + b.value, a.slope + b.slope)


def _minus(a: _Dual) -> _Dual:
    return _Dual(-a.value, -a.slope)


def _times(a: _Dual, b: _Dual) -> _Dual:
    return _Dual(a.value * b.value, a.slope * b.value + a.value * b.slope)


def _quotient(a: _Dual, b: _Dual, held: tuple[Interval, Interval] | None = None) -> _Dual:
    """`held` are the two values with the column at one point."""
    inverse = b.value.reciprocal()
    if b.slope == _ZERO:
        return _Dual(a.value * inverse, a.slope * inverse)
    if b.value.has_zero:
        return _Dual(_ANY, _ANY)
    # For two straight lines a'b - ab' is the same at every point. That proves that a / (a + b) rises with a.
    straight = a.slope.low == a.slope.high and b.slope.low == b.slope.high
    above, below = held if held and straight else (a.value, b.value)
    return _Dual(a.value * inverse, (a.slope * below - above * b.slope) * (inverse * inverse))


def _compared(sign: str, a: _Dual, b: _Dual) -> _Dual:
    gap = _plus(b, _minus(a)) if sign[0] == "<" else _plus(a, _minus(b))
    if gap.slope == _ANY:  # It may be missing in places.
        return _Dual(_TRUTH, _ANY)
    low, high = gap.value.low, gap.value.high
    if sign in ("=", "!="):
        return _Dual(_TRUTH, gap.slope * _ANY) if gap.value.has_zero else _constant(float(sign == "!="))
    always, never = (low >= 0, high < 0) if sign.endswith("=") else (low > 0, high <= 0)
    return _constant(float(always)) if always or never else _Dual(_TRUTH, gap.slope * _POSITIVE)


def _chosen(test: _Dual, then: _Dual, otherwise: _Dual) -> _Dual:
    if test.slope == _ANY:
        return _Dual(then.value | otherwise.value, _ANY)
    if test.value in (_ZERO, _ONE):
        return then if test.value == _ONE else otherwise
    jump = test.slope * (then.value - otherwise.value)
    return _Dual(then.value | otherwise.value, then.slope | otherwise.slope | jump)


def _larger(a: _Dual, b: _Dual) -> _Dual:
    value = Interval(max(a.value.low, b.value.low), max(a.value.high, b.value.high))
    if _ANY not in (a.slope, b.slope) and (a.value.low >= b.value.high or b.value.low >= a.value.high):
        return a if a.value.low >= b.value.high else b
    return _Dual(value, a.slope | b.slope)


def _largest(*operands: _Dual) -> _Dual:
    return reduce(_larger, operands)


def _least(*operands: _Dual) -> _Dual:
    return _minus(_largest(*map(_minus, operands)))


def _absolute(a: _Dual) -> _Dual:
    value, slope = _larger(a, _minus(a))
    return _Dual(Interval(max(value.low, 0.0), value.high), slope)


def _exp(a: _Dual) -> _Dual:
    value = a.value.mapped(np.exp)
    return _Dual(value, a.slope * value)


def _log(a: _Dual) -> _Dual:
    if a.value.low <= 0:
        return _Dual(_ANY, a.slope * _ANY)
    return _Dual(a.value.mapped(np.log), a.slope * a.value.reciprocal())


def _power(base: _Dual, exponent: _Dual) -> _Dual:
    power = exponent.value.low
    if power != exponent.value.high or exponent.slope != _ZERO:
        if base.value.low <= 0:
            return _Dual(_ANY, (base.slope | exponent.slope) * _ANY)
        return _exp(_times(exponent, _log(base)))
    if power < 0:
        return _quotient(_constant(1.0), _power(base, _minus(exponent)))
    if power % 2 == 0:
        base = _absolute(base)
    elif power % 1 and base.value.low < 0:
        return _Dual(_POSITIVE, base.slope * _ANY)
    steepness = _absolute(base).value.mapped(lambda x: power * np.power(x, power - 1))
    return _Dual(base.value.mapped(lambda x: np.power(x, power)), base.slope * steepness)


_FUNCTIONS: dict[str, Callable[..., _Dual]] = {
    "abs": _absolute,
    "exp": _exp,
    "log": _log,
    "log10": lambda a: _times(_log(a), _constant(1 / math.log(10))),
    "max": _largest,
    "min": _least,
    "negative": _minus,
    "power": _power,
    "sqrt": lambda a: _power(a, _constant(0.5)),
}
