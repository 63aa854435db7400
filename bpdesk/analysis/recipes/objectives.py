"""How good a recipe is: its cost under each objective, and its chance of meeting each limit."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bpdesk.analysis.constraints import Goal
from bpdesk.analysis.context import AnalysisContext

_STEEPNESS, _LEAST_SLOPE = 4.0, 0.2
# Steeper than any other aim can be, so that a value is matched first, and the rest pursued along the match.
_MATCH_SLOPE = 20.0
# Of the many recipes that match a value, those whose prediction is surest are preferred.
_UNCERTAINTY_COST = 0.1
_LOG_NEVER = -1e4


@dataclass(frozen=True, eq=False)
class Quantity:
    """A weighted sum of inputs and responses. `low` and `span` give its range in the data."""

    on_inputs: np.ndarray
    on_responses: np.ndarray
    constant: float
    low: float
    span: float

    @classmethod
    def of(cls, context: AnalysisContext, form: np.ndarray) -> Quantity:
        """`form` has a weight for each input and each response, and last a constant."""
        on_inputs = form[: len(context.inputs)]
        on_responses = form[len(context.inputs) : -1]
        constant = form[-1]
        ends = np.array([context.response_low, context.response_high]) * on_responses
        by_inputs = context.sample @ on_inputs
        low, high = by_inputs.min() + ends.min(axis=0).sum(), by_inputs.max() + ends.max(axis=0).sum()
        return cls(on_inputs, on_responses, constant, low + constant, high - low or 1.0)

    def value(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        """`outputs` may have leading axes. An unknown value counts only if it has a weight."""
        inputs, responses = self.on_inputs != 0, self.on_responses != 0
        by_inputs = raw[:, inputs] @ self.on_inputs[inputs]
        return by_inputs + outputs[..., responses] @ self.on_responses[responses] + self.constant

    def deviation(self, spread: np.ndarray) -> np.ndarray:
        return np.linalg.norm(spread * self.on_responses, axis=1)


@dataclass(frozen=True, eq=False)
class Objective:
    goal: Goal
    quantity: Quantity

    def shortfall(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        """In data ranges: 0 at the value to match, or at the better end of the data, and below 0 past that end."""
        quantity = self.quantity
        value = quantity.value(raw, outputs)
        if self.goal.aim == "match":
            return np.abs(value - self.goal.value) / quantity.span
        share = (value - quantity.low) / quantity.span
        return share if self.goal.aim == "minimize" else 1 - share

    def cost(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray | None) -> np.ndarray:
        """Minus the weighted logarithm of a desirability (Derringer and Suich 1980), with a logistic curve.

        Unlike a ramp this never goes flat, so one goal alone is pursued to its optimum, while several are balanced.
        """
        shortfall = self.shortfall(raw, outputs)
        if self.goal.aim != "match":
            return self.goal.weight * (np.logaddexp(0, _STEEPNESS * (shortfall - 0.5)) + _LEAST_SLOPE * shortfall)
        uncertainty = 0 if spread is None else _UNCERTAINTY_COST * self.quantity.deviation(spread) / self.quantity.span
        return self.goal.weight * _MATCH_SLOPE * (shortfall + uncertainty)


@dataclass(frozen=True, eq=False)
class Limit:
    name: str
    quantity: Quantity
    low: float
    high: float

    def miss(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        value = self.quantity.value(raw, outputs)
        return np.abs(value - np.clip(value, self.low, self.high)) / self.quantity.span

    def log_chance(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> np.ndarray:
        """The log probability of meeting the limit, if the prediction's error is normal."""
        from scipy.special import log_ndtr

        if not self.quantity.on_responses.any():  # A limit on derived inputs is met or missed for certain.
            return np.where(self.miss(raw, outputs) > 0, _LOG_NEVER, 0.0)
        value = self.quantity.value(raw, outputs)
        deviation = np.maximum(self.quantity.deviation(spread), 1e-9 * self.quantity.span)
        below, above = (self.low - value) / deviation, (self.high - value) / deviation
        # Mirrored into the lower tail, where the logarithm stays accurate.
        near, far = log_ndtr(np.minimum(above, -below)), log_ndtr(np.minimum(below, -above))
        return near + np.log1p(-np.exp(np.minimum(far - near, -1e-12)))
