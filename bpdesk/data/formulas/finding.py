"""Finds the inputs that follow from other inputs, within their rounding: sums, differences, products and ratios."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from bpdesk.data.formulas.candidates import proposals
from bpdesk.data.formulas.derivation import Derivation
from bpdesk.data.formulas.evaluation import evaluate
from bpdesk.data.formulas.rounding import rounding_of
from bpdesk.data.formulas.tree import PRODUCTS, SUMS, Chain, Constant, Function, Node, names_in, stored
from bpdesk.data.table import Column, Table
from bpdesk.engine.threads import computing

_ROWS_SEARCHED, _ROWS_TESTED = 256, 1500
_FEWEST_ROWS, _FEWEST_VALUES = 6, 4
# The share of rows that may disagree.
_MOST_MISTYPED = 0.02
_SINGLE_PRECISION = 3e-7
_EXACT = 1e-9
# The rounding must be fine beside the column's spread, and the agreement too close for chance, after so many trials.
_COARSEST_ROUNDING = 0.2
_MOST_BITS_PER_ROW, _FEWEST_BITS = 10, 36
# A column this like one of its sources follows from that alone, as far as the data can tell.
_MOST_LIKENESS = 0.9995
_INDEPENDENT = 0.3  # a correlation
_FACTOR_DIGITS = (1, 2, 3, 4, 6, 9)
# New rows may be rounded more coarsely than the training rows were: by this share of the column's deviation.
_LEEWAY = 0.02
_NAMED_AS_DERIVED = re.compile(
    r"ratio|total|sum(?![a-z])|diff|delta|product|(?<![a-z])per(?![a-z])|[/÷×*+Δ比率总差积]|合计", re.IGNORECASE
)
_BRACKETS = re.compile(r"[(\[（【].*")


@dataclass(frozen=True)
class _Match:
    """A formula that holds. Of those that tie the same columns, the one with the lowest `rank` is kept."""

    name: str
    tree: Node
    tolerance: float
    rank: tuple[float, ...]


def find_derivations(table: Table, names: Sequence[str], rows: np.ndarray) -> dict[str, Derivation]:
    """Those of these columns that follow from the others in these rows, each after any that it needs."""
    if len(rows) < _FEWEST_ROWS or len(names) < 3:
        return {}
    chosen = np.random.default_rng(0).choice(rows, min(len(rows), _ROWS_TESTED), replace=False)
    numbers = [column for name in names if (column := table[name]).kind == "number" and not column.formula]
    values = np.array([column.values[chosen[:_ROWS_SEARCHED]] for column in numbers], dtype=float)
    varies = np.fmax.reduce(values, axis=-1, initial=-np.inf) > np.fmin.reduce(values, axis=-1, initial=np.inf)
    if varies.sum() < 3:
        return {}
    varied = [numbers[index].name for index in np.flatnonzero(varies)]
    tester = _Tester(table, chosen)
    with computing():
        tried = dict.fromkeys((varied[index], tree) for index, tree in proposals(values[varies].T, varied))
        matches = sorted(filter(None, (tester.match(*pair) for pair in tried)), key=lambda match: match.rank)
    accepted: dict[str, _Match] = {}
    for match in matches:
        if match.name not in accepted and match.name not in _needs(match.tree, accepted):
            accepted[match.name] = match
    ordered = sorted(accepted.values(), key=lambda match: len(_needs(match.tree, accepted) & accepted.keys()))
    return {match.name: Derivation(stored(match.tree), match.tolerance, found=True) for match in ordered}


def leeway(values: np.ndarray) -> float:
    """How far a new row's value may be from its formula's, at the least."""
    known = values[~np.isnan(values)]
    size = float(np.abs(known).max(initial=0.0))
    return (_LEEWAY * float((known / size).std()) + _EXACT) * size if size else 0.0


def _needs(tree: Node, accepted: dict[str, _Match]) -> set[str]:
    needed, waiting = set(), list(names_in(tree))
    while waiting:
        if (name := waiting.pop()) not in needed:
            needed.add(name)
            waiting += names_in(accepted[name].tree) if name in accepted else ()
    return needed


class _Tester:
    def __init__(self, table: Table, rows: np.ndarray) -> None:
        self._table, self._rows = table, rows
        self._columns: dict[str, Column] = {}
        self._roundings: dict[str, np.ndarray] = {}

    @np.errstate(all="ignore")
    def match(self, name: str, tree: Node) -> _Match | None:
        """The formula with the simplest factor that gives the column, if any does."""
        given, computed = self._column(name).values, evaluate(tree, self._column)
        sources = np.array([self._column(source).values for source in names_in(tree)])
        rows = np.flatnonzero(np.isfinite(given + computed))
        if len(rows) < max(_FEWEST_ROWS, np.isfinite(given).sum() / 2) or len(sources) < 2:
            return None
        given, computed, sources = given[rows], computed[rows], sources[:, rows]
        large = np.abs(computed) >= np.median(np.abs(computed[computed != 0])) if computed.any() else rows < 0
        if not large.any() or not np.isfinite(factor := np.median(given[large] / computed[large])) or not factor:
            return None
        own = self._rounding(name)[rows] * (1 + _EXACT) + _SINGLE_PRECISION * np.abs(given)
        allowed = 2 * own + abs(factor) * self._carried(tree)[rows]
        if np.mean(np.abs(given - factor * computed) > 2 * allowed) > _MOST_MISTYPED:
            return None
        factors = dict.fromkeys(float(f"{factor:.{digits}g}") for digits in _FACTOR_DIGITS)
        distinct, counts = np.unique(given, return_counts=True)
        # In a column that is mostly one value, only the other rows say anything.
        mistyped = int(_MOST_MISTYPED * (len(given) - counts.max()))
        held = [
            each
            for each in factors
            if _is_natural(each, tree) and (np.abs(given - each * computed) > allowed).sum() <= mistyped
        ]
        if not held or len(distinct) < _FEWEST_VALUES:
            return None
        factor = next((each for each in held if (np.abs(given - each * computed) > own).sum() <= mistyped), held[0])
        errors = np.abs(given - factor * computed)
        agree = errors <= allowed
        given, sources = given[agree], sources[:, agree]
        correlations = np.abs(np.nan_to_num(np.corrcoef(given, sources)))
        if correlations[0, 1:].max() > _MOST_LIKENESS or not _beats_chance(given, sources, errors[agree], allowed):
            return None
        rank = (
            (errors > own).sum() > mistyped,  # It holds only as another column's formula, turned round.
            bool(self._rounding(name).any()),
            not _NAMED_AS_DERIVED.search(_BRACKETS.sub("", name)),
            np.triu(correlations[1:, 1:], 1).max() > _INDEPENDENT,
            -self._table.names.index(name),
            (~agree).sum(),
            len(sources),
        )
        return _Match(name, _times(factor, tree), max(2 * float(errors[agree].max()), leeway(given)), rank)

    def _column(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = Column(name, "number", self._table[name].values[self._rows].astype(float))
        return self._columns[name]

    def _rounding(self, name: str) -> np.ndarray:
        if name not in self._roundings:
            self._roundings[name] = rounding_of(self._column(name).values)
        return self._roundings[name]

    def _carried(self, tree: Node) -> np.ndarray:
        """How far the rounding of its columns can move the formula. The file's value may be from unrounded ones."""
        plain = evaluate(tree, self._column)
        moved = (evaluate(tree, partial(self._nudged, name)) for name in names_in(tree))
        return sum((np.nan_to_num(np.abs(values - plain)) for values in moved), np.zeros(len(plain)))

    def _nudged(self, nudged: str, name: str) -> Column:
        column = self._column(name)
        if name != nudged:
            return column
        return replace(column, values=column.values * (1 + _SINGLE_PRECISION) + self._rounding(name))


def _beats_chance(given: np.ndarray, sources: np.ndarray, errors: np.ndarray, allowed: np.ndarray) -> bool:
    """Each distinct case after the first agrees to so many bits of the column's spread."""
    spread = given.std()
    blur = _EXACT * spread if errors.max() <= _EXACT * np.abs(given).max() else max(np.median(allowed), errors.mean())
    if not blur <= _COARSEST_ROUNDING * spread:
        return False
    cases = np.unique(sources[:, given != 0], axis=1).shape[1]
    return bool((cases - 1) * min(np.log2(spread / blur), _MOST_BITS_PER_ROW) >= _FEWEST_BITS)


def _is_natural(factor: float, tree: Node) -> bool:
    """A product may have any factor. A sum may only change its unit, or be a mean: other weights are no plain sum."""
    if isinstance(tree, Chain) and tree.signs[0] in SUMS:
        is_mean = "-" not in tree.signs and math.isclose(factor * len(tree.operands), 1, rel_tol=_SINGLE_PRECISION)
        return is_mean or f"{abs(factor):e}".startswith("1.000000")
    return True


def _times(factor: float, tree: Node) -> Node:
    if factor < 0:
        return _turned(tree, -factor)
    if factor == 1:
        return tree
    if isinstance(tree, Chain) and tree.signs[0] in PRODUCTS:
        return Chain(("*", *tree.signs), (Constant(factor), *tree.operands))
    return Chain(("*",), (Constant(factor), tree))


def _turned(tree: Node, size: float) -> Node:
    """-size times the tree, with b - a for -(a - b)."""
    assert isinstance(tree, Chain)
    if tree.signs == ("-",):
        return _times(size, replace(tree, operands=tree.operands[::-1]))
    for place, operand in enumerate(tree.operands if tree.signs[0] in PRODUCTS else ()):
        if isinstance(operand, Chain) and operand.signs == ("-",):
            operands = (*tree.operands[:place], _turned(operand, 1), *tree.operands[place + 1 :])
            return _times(size, replace(tree, operands=operands))
    return Function("negative", (_times(size, tree),))
