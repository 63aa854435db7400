"""Recognises a formula that is a weighted sum of columns, or the ratio of two such sums."""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from bpdesk.data.formulas.evaluation import constant_value
from bpdesk.data.formulas.tree import COMPARISONS, Chain, Function, Name, Node, names_in


class Ratio(NamedTuple):
    """Each part is a linear form: a weight for each column, and last a constant."""

    above: np.ndarray
    below: np.ndarray

    @property
    def is_linear(self) -> bool:
        return not self.below[:-1].any()


class _NotLinear(Exception):
    pass


def linear_form(tree: Node, places: Mapping[str, int]) -> np.ndarray | None:
    """A weight for each of the `places`, and last a constant. None if the formula is not linear."""
    ratio = linear_ratio(tree, places)
    return ratio.above if ratio and ratio.is_linear else None


@np.errstate(all="ignore")
def linear_ratio(tree: Node, places: Mapping[str, int]) -> Ratio | None:
    """None if the formula is no such ratio. A linear one has 1 below."""
    try:
        ratio = _ratio(tree, places)
    except _NotLinear:
        return None
    return ratio if np.isfinite(ratio).all() else None


def _ratio(tree: Node, places: Mapping[str, int]) -> Ratio:
    one = np.zeros(len(places) + 1)
    one[-1] = 1
    match tree:
        case Name(name):
            return Ratio((np.arange(len(one)) == places[name]).astype(float), one)
        case _ if not names_in(tree):
            return Ratio(one * constant_value(tree), one)
        case Function("negative", (operand,)):
            above, below = _ratio(operand, places)
            return Ratio(-above, below)
        case Chain(signs, operands) if signs[0] not in COMPARISONS:
            first, *rest = (_ratio(operand, places) for operand in operands)
            return reduce(lambda left, step: _combined(left, *step), zip(signs, rest, strict=True), first)
    raise _NotLinear


def _combined(left: Ratio, sign: str, right: Ratio) -> Ratio:
    if sign == "/" and not right.is_linear:  # Turning it over would hide where it has no value.
        raise _NotLinear
    if sign == "/":
        above, below = left.above, _product(left.below, right.above)
    elif sign == "*":
        above, below = _product(left.above, right.above), _product(left.below, right.below)
    else:
        added = right.above if sign == "+" else -right.above
        if np.array_equal(left.below, right.below):
            return Ratio(left.above + added, left.below)
        above = _product(left.above, right.below) + _product(added, left.below)
        below = _product(left.below, right.below)
    return Ratio(above, below) if below[:-1].any() else Ratio(above / below[-1], below / below[-1])


def _product(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    if not second[:-1].any():
        return first * second[-1]
    if not first[:-1].any():
        return second * first[-1]
    raise _NotLinear
