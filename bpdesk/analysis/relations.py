"""What ties the inputs together in the data: sums that hardly change, and inputs that move as one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bpdesk.data.variables import Variable
from bpdesk.engine.threads import computing

_MOST_INPUTS = 60
_MOST_RELATIONS = 4
# The variance of a combination of standardised inputs, where a single input has 1.
_NEAR_CONSTANT, _CONSTANT = 0.04, 2e-4
_INSEPARABLE = 0.95  # a correlation, or the share of a number's variance that a category explains
_ROWS_PER_INPUT, _ROWS_PER_LEVEL = 4, 3  # With fewer rows, inputs seem related by chance.


@dataclass(frozen=True)
class Relation:
    """In every row, the weighted sum of `columns` lies from `low` to `high`, which are equal if it is constant."""

    columns: tuple[int, ...]
    weights: tuple[float, ...]
    low: float
    high: float

    @property
    def is_mixture(self) -> bool:
        return self.low == self.high and set(self.weights) == {1.0}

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
    """Sums that hardly change: the directions of least variance, each pruned to the inputs that it needs."""
    active = [index for index, v in enumerate(inputs) if v.kind == "number" and _varies(v, raw[:, index])]
    distinct = len(np.unique(raw[:, active], axis=0)) if active else 0
    limit = _NEAR_CONSTANT if distinct >= _ROWS_PER_INPUT * len(active) else _CONSTANT
    relations: list[Relation] = []
    with computing():
        while 1 < len(active) <= min(_MOST_INPUTS, distinct - 3) and len(relations) < _MOST_RELATIONS:
            correlation = np.corrcoef(raw[:, active].T)
            least = _flattest(correlation, range(len(active)))[0]
            if least > limit:
                break
            kept = _needed(correlation, min(2 * least + 1e-9, limit))
            variance, direction = _flattest(correlation, kept)
            columns = [active[index] for index in kept]
            relations.append(_relation(raw[:, columns], columns, direction, variance))
            active.remove(columns[np.abs(direction).argmax()])
    return tuple(relations)


def inseparable(raw: np.ndarray, inputs: Sequence[Variable]) -> list[list[int]]:
    """Groups of inputs that move so nearly as one that the data cannot say which of them acts."""
    varied = [index for index in range(len(inputs)) if _varies(inputs[index], raw[:, index])]
    numbers = [index for index in varied if not inputs[index].levels]
    linked = np.eye(len(inputs), dtype=bool)
    scaled = raw[:, numbers] / np.ptp(raw[:, numbers], axis=0)  # squares of 1e200 would overflow
    if len(numbers) > 1:
        with computing():
            linked[np.ix_(numbers, numbers)] = np.abs(np.corrcoef(scaled.T)) >= _INSEPARABLE
    categories = [index for index in varied if 0 < _ROWS_PER_LEVEL * len(inputs[index].levels) <= len(raw)]
    for first in categories:
        linked[first, numbers] = linked[numbers, first] = _explained(raw[:, first], scaled) >= _INSEPARABLE
    for first, second in combinations(categories[:_MOST_INPUTS], 2):
        pairs = len(np.unique(raw[:, first] + raw[:, second] * 1j))
        alike = pairs == len(inputs[first].levels) == len(inputs[second].levels)
        linked[first, second] = linked[second, first] = alike
    groups = np.arange(len(inputs))
    for members in linked:
        groups[np.isin(groups, groups[members])] = groups[members].min()
    return [np.flatnonzero(groups == group).tolist() for group in np.flatnonzero(np.bincount(groups) > 1)]


def _varies(variable: Variable, values: np.ndarray) -> bool:
    """A derived input does not vary by itself, and its tie to the others is known."""
    return not variable.derivation and np.ptp(values) > 0


def _explained(codes: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """The share of each column's variance that lies between the categories."""
    within = sum(numbers[codes == code].var(axis=0) * (codes == code).mean() for code in np.unique(codes))
    return 1 - within / numbers.var(axis=0)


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
    low, high = float(sums.min()), float(sums.max())
    if flatness <= _CONSTANT:
        slack = (high - low) / 2 + 1e-9 * float(np.abs(weights * values).max())
        simple = (0.0, *(float(f"{sums.mean():.{digits}g}") for digits in range(1, 11)))
        low = high = next((total for total in simple if abs(total - sums.mean()) <= slack), simple[-1])
    else:
        unit = 10 ** np.floor(np.log10((high - low) / 10))
        low, high = float(np.floor(low / unit) * unit), float(np.ceil(high / unit) * unit)
    return Relation(tuple(columns), tuple(weights.tolist()), low, high)
