"""Formulas that a column may follow, proposed cheaply from a few rows. `finding` then tests them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from bpdesk.data.formulas.tree import Chain, Name, Node

MOST_SOURCES = 10  # Among this many columns, every product and ratio of short sums is tried.
_LONGEST_SHORT_SUM, _LONGEST_SUM = 4, 24
_MOST_SUSPECTS = 48
_ROWS_CORRELATED, _BLOCK_COLUMNS = 128, 512
# Rows are tried in two lots, so that one mistyped cell cannot hide a formula.
_LOTS, _LOT_ROWS, _FEWEST_LOT_ROWS = 2, 24, 5
_PROPOSED_PER_LOT = 4
_MOST_MISFIT = 0.03  # as a share of the variance of the column's logarithm
_LEAST_MISFIT = 1e-11  # Below this, the shorter formula comes first.
_COST_PER_SOURCE = 0.1
_FITS, _NEARLY_FITS = 0.97, 0.9  # A long sum must explain the first share of the variance.
# A product or a ratio goes at least this far with its terms, as they are or as logarithms. Most inputs do not.
_LEAST_EXPLAINED = 0.25
_TINY = 1e-9


def proposals(values: np.ndarray, names: Sequence[str]) -> Iterator[tuple[int, Node]]:
    """A column's index and a formula in the others that it may be a multiple of. `values` is rows x columns."""
    plain = _standardised(values)
    with np.errstate(all="ignore"):
        logs = _standardised(np.log(np.abs(values) + np.nanmean(np.abs(values), axis=0) / 100))
    suspects = _suspects(plain)
    by_sums, explained = _forward_selection(plain, suspects, _LONGEST_SUM)
    is_wide = len(names) > MOST_SOURCES + 1
    by_products = _forward_selection(logs, suspects, MOST_SOURCES)[0] if is_wide else by_sums
    # With gaps, a sum may hold in the complete rows though it explains little of them all.
    may_be_sums = (explained >= _NEARLY_FITS) | np.isnan(values).any()
    for index, added, multiplied, may_be_sum in zip(suspects.tolist(), by_sums, by_products, may_be_sums, strict=True):
        sources = [other for other in range(len(names)) if other != index]
        if is_wide:
            sources = list(dict.fromkeys(np.column_stack([multiplied, added[: len(multiplied)]]).ravel().tolist()))
        sources = sorted(sources[:MOST_SOURCES])
        if max(_explained(each[:, index], each[:, sources]) for each in (plain, logs)) >= _LEAST_EXPLAINED:
            for tree in _of_short_sums(values[:, index], values[:, sources], [names[other] for other in sources]):
                yield index, tree
        added = np.unique(added)
        if may_be_sum and (total := _long_sum(values[:, index], values[:, added], [names[other] for other in added])):
            yield index, total


@np.errstate(all="ignore")
def _standardised(values: np.ndarray) -> np.ndarray:
    """Columns of length 1 about their means, with 0 for a missing value."""
    centred = np.nan_to_num(values - np.nanmean(values, axis=0), posinf=0, neginf=0)
    return np.nan_to_num(centred / np.linalg.norm(centred, axis=0))


def _explained(column: np.ndarray, sources: np.ndarray) -> float:
    """The adjusted R² of a linear fit of standardised columns. With too few rows to tell, 1."""
    spare = len(column) - sources.shape[1] - 1
    if spare < _FEWEST_LOT_ROWS:
        return 1.0
    left = column - sources @ np.linalg.lstsq(sources, column)[0]
    return 1 - float(left @ left) * (len(column) - 1) / spare


def _suspects(columns: np.ndarray) -> np.ndarray:
    """Every column; or in a wide table the last ones, and those that are most like some other."""
    count = columns.shape[1]
    if count <= _MOST_SUSPECTS:
        return np.arange(count)
    few = _standardised(columns[:_ROWS_CORRELATED]).astype(np.float32)
    likeness = np.empty(count)
    for start in range(0, count, _BLOCK_COLUMNS):
        block = np.abs(few[:, start : start + _BLOCK_COLUMNS].T @ few)
        np.fill_diagonal(block[:, start:], 0)
        likeness[start : start + _BLOCK_COLUMNS] = block.max(axis=1)
    likeness[-_MOST_SUSPECTS // 3 :] = np.inf
    return np.sort(np.argsort(-likeness, kind="stable")[:_MOST_SUSPECTS])


def _forward_selection(columns: np.ndarray, suspects: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """For each suspect, the other columns in the order in which they help a least-squares fit of it, and its R²."""
    rows, count = columns.shape
    steps = max(min(most, count - 1, rows - 3), 1)
    each = np.arange(len(suspects))
    left = columns[:, suspects].T.copy()
    # Each column's squared length outside the span of those chosen. The suspect itself is never chosen.
    room = np.tile(np.vecdot(columns.T, columns.T), (len(suspects), 1))
    room[each, suspects] = -np.inf
    basis = np.zeros((len(suspects), steps, rows))
    chosen = np.empty((len(suspects), steps), dtype=int)
    covariances = left @ columns
    for step in range(steps):
        gains = np.where(room > _TINY, covariances**2 / np.maximum(room, _TINY), np.minimum(room, 0) - 1)
        chosen[:, step] = best = gains.argmax(axis=1)
        new = columns[:, best].T
        new = new - (np.vecdot(basis[:, :step], new[:, None])[:, None] @ basis[:, :step])[:, 0]
        basis[:, step] = new = new / np.maximum(np.linalg.norm(new, axis=1, keepdims=True), _TINY)
        overlaps = new @ columns
        covariances -= np.vecdot(left, new)[:, None] * overlaps
        room -= overlaps**2
        room[each, best] = -np.inf
    return chosen, (np.vecdot(basis, left[:, None]) ** 2).sum(axis=1)


@np.errstate(all="ignore")
def _long_sum(column: np.ndarray, sources: np.ndarray, names: Sequence[str]) -> Node | None:
    """The signed sum that least squares points to, if it does."""
    complete = ~np.isnan(column + sources.sum(axis=1))
    if complete.sum() < len(names) + 2:
        return None
    column, sources = column[complete] - column[complete].mean(), sources[complete] - sources[complete].mean(axis=0)
    sizes = np.linalg.norm(sources, axis=0)
    if not (np.isfinite(sizes + column @ column).all() and sizes.all()):
        return None
    shares = np.linalg.lstsq(sources / sizes, column)[0]
    weights = shares / sizes
    unit = abs(weights[np.abs(shares).argmax()])
    signs = np.sign(weights) * (np.abs(np.abs(weights) / unit - 1) < 0.25)
    miss = column - unit * sources @ signs
    return (
        _sum(signs, names) if np.count_nonzero(signs) > 1 and miss @ miss <= (1 - _FITS) * (column @ column) else None
    )


def _of_short_sums(column: np.ndarray, sources: np.ndarray, names: Sequence[str]) -> Iterator[Node]:
    """A sum, or the product or ratio of two. In logarithms each is a sum of two terms, so one product tries all."""
    usable = np.isfinite(column) & (column != 0)
    kept = list(range(len(names)))
    while kept and (complete := usable & ~np.isnan(sources[:, kept]).any(axis=1)).sum() < _FEWEST_LOT_ROWS:
        kept.pop(np.isnan(sources[:, kept]).sum(axis=0).argmax())
    if len(kept) < 2:
        return
    names = [names[place] for place in kept]
    rows = np.flatnonzero(complete)[: _LOTS * _LOT_ROWS]
    signs = _short_sums(len(kept))
    for lot in np.array_split(rows, _LOTS if len(rows) > _LOT_ROWS else 1):
        for first, sign, second in _best_pairs(column[lot], sources[lot][:, kept], signs):
            operands = [_sum(signs[term], names) for term in (first, second) if term]
            if len(operands) == 2:
                yield Chain((sign,), tuple(operands))
            elif first:
                yield operands[0]


@cache
def _short_sums(count: int) -> np.ndarray:
    """Terms x columns, of signs: first no column, which stands for 1, then the sums, then the differences of two."""
    groups = [group for size in range(_LONGEST_SHORT_SUM + 1) for group in combinations(range(count), size)]
    sums = [np.isin(np.arange(count), group) for group in groups]
    unit = np.eye(count)
    return np.array([*sums, *(unit[a] - unit[b] for a, b in combinations(range(count), 2))], dtype=float)


@np.errstate(all="ignore")
def _best_pairs(column: np.ndarray, sources: np.ndarray, signs: np.ndarray) -> list[tuple[int, str, int]]:
    """The terms whose product or ratio is most nearly a multiple of the column, the best first."""
    logs = np.log(np.abs(np.vstack([signs @ sources.T, column])))
    logs[0] = 0
    # The logarithm of a small value is mostly rounding.
    weights = np.minimum(np.abs(column) / np.median(np.abs(column)), 1)
    logs = (logs - (logs @ weights**2 / (weights @ weights))[:, None]) * weights
    usable = np.flatnonzero(np.isfinite(logs[:-1]).all(axis=1))
    terms, wanted = logs[usable], logs[-1]
    if not (total := wanted @ wanted) > 0:
        return []
    left = wanted - terms
    squares = np.vecdot(left, left)[:, None] + np.vecdot(terms, terms)
    crossed = 2 * left @ terms.T
    sizes = np.count_nonzero(signs[usable], axis=1)
    found = []
    for sign, misfits in (("*", squares - crossed), ("/", squares + crossed)):
        first, second = np.nonzero(misfits < _MOST_MISFIT * total)
        count = sizes[first] + sizes[second]
        # A product is the same either way round, and 1 * a or a / 1 is no new term.
        fresh = (count > 1) & (first > 0) & ((second == 0) | (first <= second) if sign == "*" else second > 0)
        first, second = first[fresh], second[fresh]
        scores = np.maximum(misfits[first, second] / total, _LEAST_MISFIT) * (1 + _COST_PER_SOURCE * count[fresh])
        best = np.argsort(scores)[:_PROPOSED_PER_LOT]
        found += [(scores[pair], int(usable[first[pair]]), sign, int(usable[second[pair]])) for pair in best]
    return [pair[1:] for pair in sorted(found)[:_PROPOSED_PER_LOT]]


def _sum(signs: np.ndarray, names: Sequence[str]) -> Node:
    """With the added columns first. If none is added, all are: the factor takes the sign."""
    signs = signs if signs.max() > 0 else -signs
    places = sorted(np.flatnonzero(signs).tolist(), key=lambda place: signs[place] < 0)
    operands = tuple(Name(names[place]) for place in places)
    between = tuple("+" if signs[place] > 0 else "-" for place in places[1:])
    return Chain(between, operands) if between else operands[0]
