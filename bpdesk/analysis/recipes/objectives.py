"""How good a recipe is: its cost under each objective, and how far it is from each limit."""

from dataclasses import dataclass

import numpy as np

from bpdesk.analysis.constraints import Goal
from bpdesk.analysis.recipes.quantities import Quantity
from bpdesk.core.messages import Message

_STEEPNESS, _LEAST_SLOPE = 4.0, 0.2
# Steeper than any other aim can be, so that a value is matched first, and the rest pursued along the match.
_MATCH_SLOPE = 20.0
# Of the many recipes that match a value, those whose prediction is surest are preferred.
_UNCERTAINTY_COST = 0.1
_FAR_INSIDE = 10  # standard deviations


@dataclass(frozen=True, eq=False)
class Objective:
    goal: Goal
    quantity: Quantity

    def shortfall(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        """In data ranges: 0 at the value to match, or at the better end of the data, and below 0 past that end."""
        share = self.quantity.share(self.quantity.value(raw, outputs))
        if self.goal.aim == "match":
            assert self.goal.value is not None
            return np.abs(share - self.quantity.share(self.goal.value))
        return share if self.goal.aim == "minimize" else 1 - share

    @np.errstate(invalid="ignore")
    def cost(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray | None) -> np.ndarray:
        """Minus the weighted logarithm of a desirability (Derringer and Suich 1980), with a logistic curve.

        Unlike a ramp this never goes flat, so one goal alone is pursued to its optimum, while several are balanced.
        """
        shortfall = self.shortfall(raw, outputs)
        if self.goal.aim != "match":
            return self.goal.weight * (np.logaddexp(0, _STEEPNESS * (shortfall - 0.5)) + _LEAST_SLOPE * shortfall)
        deviation = 0 if spread is None else self.quantity.deviation(raw, outputs, spread)
        return self.goal.weight * _MATCH_SLOPE * (shortfall + _UNCERTAINTY_COST * deviation / self.quantity.span)


@dataclass(frozen=True, eq=False)
class Limit:
    """On a quantity that rests on a prediction. One with no name of its own has the `rules` that set its ends."""

    name: str
    quantity: Quantity
    low: float
    high: float
    rules: tuple[Message | None, Message | None] = (None, None)

    def miss(self, raw: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        value = self.quantity.value(raw, outputs)
        return np.abs(self.quantity.share(value) - self.quantity.share(np.clip(value, self.low, self.high)))

    def pull(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Rows x outputs: the errors, in deviations, that would ease it. And for each row, how hard it presses.

        The pressure is 1 at an end or past it, and falls towards 0 far inside. The pull is about as long.
        """
        value, effects = self.quantity.value(raw, outputs), np.zeros_like(outputs)
        for response in self.quantity.responses:
            moved = outputs.copy()
            moved[:, response] += spread[:, response]
            effects[:, response] = np.nan_to_num(self.quantity.value(raw, moved) - value)
        deviation = np.linalg.norm(effects, axis=1) + 1e-9 * self.quantity.span
        inside = np.fmax([value - self.low, self.high - value], 0) / deviation
        from_low, from_high = np.exp(-0.5 * np.minimum(inside, _FAR_INSIDE) ** 2)
        return effects * ((from_low - from_high) / deviation)[:, None], np.maximum(from_low, from_high)

    def holds(self, values: np.ndarray) -> np.ndarray:
        return (values >= self.low) & (values <= self.high)

    def describe(self) -> list[Message]:
        """Each end that it has, the low one first."""
        ends = (Goal(self.name, low=float(self.low)), self.low), (Goal(self.name, high=float(self.high)), self.high)
        return [
            rule or goal.describe()[0] for (goal, end), rule in zip(ends, self.rules, strict=True) if np.isfinite(end)
        ]
