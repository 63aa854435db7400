"""Sums of inputs that hardly change in the data, such as the parts of a mixture."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.data.variables import Variable
from bpdesk.engine.threads import computing

MOST_INPUTS = 60
_MOST_RELATIONS = 4
# The variance of a combination of standardised inputs, where a single input has 1.
_NEAR_CONSTANT, _CONSTANT = 0.04, 2e-4
_ROWS_PER_INPUT = 4  # With fewer rows, inputs seem related by chance.
_WIDEST_SPAN = 1e100  # Spans are squared.
# A new row may pass the sums seen by their range times (this + the sum's terms) / the distinct rows.
_MARGIN_CASES = 6
_LEAST_SLACK = 0.005  # Of the deviation that the sum would have if its terms were unrelated: room for rounding.
_ROWS_PER_SLIP, _ROWS_SCREENED = 15, 2000
_MOST_MARKS = 3  # 0, 1 and empty


@dataclass(frozen=True)
class Relation:
    """In every sound row, the weighted sum of `columns` lies from `low` to `high`, which are equal if it is constant.

    A new row may pass either end by `slack` before it counts as outside the data.
    """

    columns: tuple[int, ...]
    weights: tuple[float, ...]
    low: float
    high: float
    slack: float = field(default=0.0, compare=False)

    @property
    def is_mixture(self) -> bool:
        return self.low == self.high and set(self.weights) == {1.0}

    def excess(self, raw: np.ndarray) -> np.ndarray:
        """How far each row's sum is past an end, as a multiple of the slack. A row that lacks a term is not judged."""
        sums = raw[:, self.columns] @ self.weights
        return np.fmax(np.maximum(self.low - sums, sums - self.high), 0) / self.slack

    def rule(self, names: Sequence[str]) -> str:
        terms = [
            f"{'-' if weight < 0 else '+'} {'' if abs(weight) == 1 else f'{abs(weight):g} * '}{names[column]}"
            for column, weight in zip(self.columns, self.weights, strict=True)
        ]
        total = " ".join(terms).removeprefix("+ ")
        if self.low == self.high:
            return f"{total} = {self.low:.10g}"
        return f"{self.low:.10g} <= {total} <= {self.high:.10g}"


def find_relations(raw: np.ndarray, inputs: Sequence[Variable]) -> tuple[Relation, ...]:
    """Sums that hardly change. A mixture is one still if a few mistyped rows do not add up."""
    relations = _flat_sums(raw, inputs)
    most_odd = len(raw) // _ROWS_PER_SLIP
    if not most_odd or raw.shape[1] > MOST_INPUTS or any(relation.is_mixture for relation in relations):
        return relations
    for relation in _flat_sums(_usual_rows(raw), inputs):
        # Marks of 0 and 1 add up too, but for a rare kind that has no column.
        if relation.is_mixture and len(np.unique(raw[:, relation.columns])) > _MOST_MARKS:
            odd = relation.excess(raw) > 1
            if odd.sum() <= most_odd:
                return _flat_sums(raw[~odd], inputs)
    return relations


def _usual_rows(raw: np.ndarray) -> np.ndarray:
    """Some rows, less those of the highest leverage. A row that breaks a sum has it, however little it is off."""
    rows = raw[subsample(np.arange(len(raw)), _ROWS_SCREENED)]
    values = np.nan_to_num(rows / np.fmax.reduce(np.abs(rows), initial=1e-300))
    with computing():
        leverage = (np.linalg.qr(values - values.mean(axis=0))[0] ** 2).sum(axis=1)
    return rows[np.argsort(leverage)[: -2 * (len(rows) // _ROWS_PER_SLIP)]]


def _flat_sums(raw: np.ndarray, inputs: Sequence[Variable]) -> tuple[Relation, ...]:
    """The directions of least variance, each pruned to the inputs that it needs."""
    varied = (1 / _WIDEST_SPAN < span < _WIDEST_SPAN for span in np.fmax.reduce(raw) - np.fmin.reduce(raw))
    # A derived input's tie to the others is known already.
    active = [
        i for i, varies in enumerate(varied) if varies and inputs[i].kind == "number" and not inputs[i].derivation
    ]
    if not 1 < len(active) <= MOST_INPUTS:
        return ()
    known = ~np.isnan(raw)
    enough = min(_ROWS_PER_INPUT * len(active), len(raw) / 2)
    # A filled cell would break a sum, so only whole rows count. The emptiest inputs give way if those are too few.
    while len(whole := raw[known[:, active].all(axis=1)]) < enough:
        active.remove(min(active, key=lambda index: known[:, index].sum()))
    active = [index for index in active if np.ptp(whole[:, index])]
    distinct = len(np.unique(whole[:, active], axis=0))
    limit = _NEAR_CONSTANT if distinct >= _ROWS_PER_INPUT * len(active) else _CONSTANT
    relations: list[Relation] = []
    with computing():
        while 1 < len(active) <= distinct - 3 and len(relations) < _MOST_RELATIONS:
            correlation = np.corrcoef(whole[:, active].T)
            least = _flattest(correlation, range(len(active)))[0]
            if least > limit:
                break
            kept = _needed(correlation, min(2 * least + 1e-9, limit))
            variance, direction = _flattest(correlation, kept)
            columns = [active[index] for index in kept]
            relations.append(_relation(raw[known[:, columns].all(axis=1)][:, columns], columns, direction, variance))
            active.remove(columns[np.abs(direction).argmax()])
    return tuple(relations)


def _flattest(correlation: np.ndarray, among: Sequence[int]) -> tuple[float, np.ndarray]:
    variances, directions = np.linalg.eigh(correlation[np.ix_(among, among)])
    return max(float(variances[0]), 0.0), directions[:, 0]


def _needed(correlation: np.ndarray, limit: float) -> list[int]:
    kept = list(range(len(correlation)))
    for candidate in np.argsort(np.abs(_flattest(correlation, kept)[1])):
        fewer = [index for index in kept if index != candidate]
        if len(fewer) > 1 and _flattest(correlation, fewer)[0] <= limit:
            kept = fewer
    return kept


def _relation(values: np.ndarray, columns: list[int], direction: np.ndarray, variance: float) -> Relation:
    """The relation along `direction`, with the simplest weights and ends that say nearly the same."""
    deviations = values.std(axis=0)
    exact = direction / deviations
    exact /= abs(exact[np.abs(direction).argmax()]) * np.sign(exact[0])
    # Recorded amounts are rounded, which blurs the weights of a plain sum, so that is given more leeway.
    trials = [(np.ones(len(exact)), max(2 * variance, _CONSTANT))]
    trials += [(np.array([float(f"{w:.{digits}g}") for w in exact]), 1.3 * variance + 1e-14) for digits in range(1, 10)]
    for weights, allowed in trials:
        sums = values @ weights
        flatness = sums.var() / ((weights * deviations) ** 2).sum()
        if flatness <= allowed:
            break
    low, high = lowest, highest = float(sums.min()), float(sums.max())
    if flatness <= _CONSTANT:
        leeway = (high - low) / 2 + 1e-9 * float(np.abs(weights * values).max())
        simple = (0.0, *(float(f"{sums.mean():.{digits}g}") for digits in range(1, 11)))
        low = high = next((total for total in simple if abs(total - sums.mean()) <= leeway), simple[-1])
    else:
        unit = 10 ** np.floor(np.log10((high - low) / 10))
        low, high = float(np.floor(low / unit) * unit), float(np.ceil(high / unit) * unit)
    margin = (highest - lowest) * (_MARGIN_CASES + len(columns)) / len(np.unique(values, axis=0))
    rounding = _LEAST_SLACK * float(np.linalg.norm(weights * deviations))
    slack = max(low - lowest, highest - high, 0) + max(margin, rounding)
    return Relation(tuple(columns), tuple(weights.tolist()), low, high, slack)
