"""What goals and limits are about: a formula of a recipe's inputs and its predictions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from bpdesk.analysis.context import AnalysisContext
from bpdesk.data.formulas.evaluation import evaluate
from bpdesk.data.formulas.linear import linear_form
from bpdesk.data.formulas.tree import Node, names_in
from bpdesk.data.table import SECONDS_PER_DAY, Column
from bpdesk.data.variables import Variable

_DRAWS = 256
_LEAST_POSITIVE = 1e-300
_WILD_SPAN = 10  # A ratio can be huge in a few rows. Its range is wild if it is this many times that of its middle 90%.


@dataclass(frozen=True, eq=False)
class WeightedSum:
    """Of inputs and responses. `low` and `span` give its range in the data."""

    on_inputs: np.ndarray
    on_responses: np.ndarray
    constant: float
    low: float
    span: float

    @classmethod
    def of(cls, context: AnalysisContext, form: np.ndarray) -> WeightedSum:
        """`form` has a weight for each input and each response, and last a constant."""
        on_inputs = form[: len(context.inputs)]
        on_responses = form[len(context.inputs) : -1]
        constant = form[-1]
        ends = np.array([context.response_low, context.response_high]) * on_responses
        by_inputs = context.sample @ on_inputs
        low, high = by_inputs.min() + ends.min(axis=0).sum(), by_inputs.max() + ends.max(axis=0).sum()
        return cls(on_inputs, on_responses, constant, low + constant, high - low or 1.0)

    @property
    def responses(self) -> np.ndarray:
        return np.flatnonzero(self.on_responses)

    @property
    def weights(self) -> np.ndarray:
        return np.append(self.on_inputs, self.on_responses)

    def value(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        """Both may have leading axes. An unknown value counts only if it has a weight."""
        inputs, responses = self.on_inputs != 0, self.on_responses != 0
        by_inputs = raw[..., inputs] @ self.on_inputs[inputs]
        return by_inputs + outputs[..., responses] @ self.on_responses[responses] + self.constant

    def deviation(self, _raw: np.ndarray, _outputs: np.ndarray, spread: np.ndarray) -> np.ndarray:
        return np.linalg.norm(spread * self.on_responses, axis=-1)

    def log_chance(
        self, ends: tuple[float, float], raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray
    ) -> np.ndarray:
        """The log probability of lying between the `ends`, if the predictions' errors are normal."""
        deviation = np.maximum(self.deviation(raw, outputs, spread), 1e-9 * self.span)
        return _log_normal_chance(ends, self.value(raw, outputs), deviation)

    def share(self, value: np.ndarray | float) -> np.ndarray:
        """Where a value lies in the range of the data, from 0 to 1."""
        return np.divide(value - self.low, self.span)


class LogResponse(WeightedSum):
    """One logarithmic target by itself. Its error, and progress towards a goal, count in factors."""

    def log_chance(
        self, ends: tuple[float, float], raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray
    ) -> np.ndarray:
        value = self.value(raw, outputs)
        low, high = np.log(np.maximum(ends, _LEAST_POSITIVE))
        deviation = np.maximum(self.deviation(raw, outputs, spread) / value, 1e-9)
        return _log_normal_chance((low, high), np.log(value), deviation)

    def share(self, value: np.ndarray | float) -> np.ndarray:
        return np.log(np.maximum(value, _LEAST_POSITIVE) / self.low) / np.log1p(self.span / self.low)


def _log_normal_chance(ends: tuple[float, float], centre: np.ndarray, deviation: np.ndarray) -> np.ndarray:
    from scipy.special import log_ndtr

    below, above = (ends[0] - centre) / deviation, (ends[1] - centre) / deviation
    # Mirrored into the lower tail, where the logarithm stays accurate.
    near, far = log_ndtr(np.minimum(above, -below)), log_ndtr(np.minimum(below, -above))
    return near + np.log1p(-np.exp(np.minimum(far - near, -1e-12)))


@dataclass(frozen=True, eq=False)
class Formula:
    """One that is not linear, with the methods of a `WeightedSum`. `responses` are the indices of those that it uses.

    Its error is not normal, so its deviation is worked out at evenly spread quantiles of the predictions' errors.
    """

    context: AnalysisContext
    tree: Node
    responses: np.ndarray
    low: float = 0.0
    span: float = 1.0

    @classmethod
    def of(cls, context: AnalysisContext, tree: Node) -> Formula:
        formula = cls(context, tree, np.flatnonzero(np.isin(context.responses, names_in(tree))))
        values = formula.value(context.sample, context.run.answers[context.sample_rows])
        if np.isnan(values).all():
            return formula
        low, near_low, near_high, high = np.nanquantile(values, [0, 0.05, 0.95, 1])
        if 0 < _WILD_SPAN * (width := near_high - near_low) < high - low:
            low, high = max(low, near_low - width), min(high, near_high + width)
        return replace(formula, low=low, span=high - low or 1.0)

    def value(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        responses = {self.context.responses[index]: outputs[..., index] for index in self.responses}
        return self._value(raw, responses) + np.zeros(outputs.shape[:-1])

    def deviation(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> np.ndarray:
        if not len(self.responses):
            return np.zeros(len(raw))
        return np.nan_to_num(self._drawn(raw, outputs, spread) - self.value(raw, outputs)).std(axis=0)

    def share(self, value: np.ndarray | float) -> np.ndarray:
        return np.divide(value - self.low, self.span)

    def _drawn(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> np.ndarray:
        """Draws x rows."""
        drawn = {}
        for index, z in zip(self.responses, _normal_points(len(self.responses)).T[:, :, None], strict=True):
            centre, errors = outputs[:, index], z * spread[:, index]
            logarithmic = _is_logarithmic(self.context, index)
            drawn[self.context.responses[index]] = centre * np.exp(errors / centre) if logarithmic else centre + errors
        return self._value(raw, drawn)

    def _value(self, raw: np.ndarray, responses: dict[str, np.ndarray]) -> np.ndarray:
        def column(name: str) -> Column:
            if name in responses:
                return Column(name, "number", responses[name])
            return self.context.model.derived.column(raw, name)

        return evaluate(self.tree, column)


Quantity = WeightedSum | Formula


def quantity_of(context: AnalysisContext, tree: Node, in_days: bool = True) -> Quantity:
    places = {name: place for place, name in enumerate((*context.names, *context.responses))}
    if (form := linear_form(tree, places)) is None or not form[:-1].any():
        return Formula.of(context, tree)
    if in_days:
        form[: len(context.inputs)] /= raw_units(context.inputs)
    total = sum_of(context, form)
    mixed = not isinstance(total, LogResponse) and any(_is_logarithmic(context, index) for index in total.responses)
    return Formula.of(context, tree) if mixed else total


def sum_of(context: AnalysisContext, form: np.ndarray) -> WeightedSum:
    total = WeightedSum.of(context, form)
    alone = np.count_nonzero(form) == len(total.responses) == 1 and form.sum() > 0
    return LogResponse.of(context, form) if alone and _is_logarithmic(context, total.responses[0]) else total


def _is_logarithmic(context: AnalysisContext, response: int) -> bool:
    return not context.classifies and context.model.targets[response].logarithmic


def raw_units(inputs: Sequence[Variable]) -> np.ndarray:
    """For each input, what 1 in a formula is in the raw matrix."""
    return np.array([SECONDS_PER_DAY if variable.kind == "date" else 1.0 for variable in inputs])


@cache
def _normal_points(dimensions: int) -> np.ndarray:
    from scipy.special import ndtri
    from scipy.stats.qmc import Sobol

    return ndtri(Sobol(dimensions, scramble=False).random(_DRAWS) + 0.5 / _DRAWS)
