"""The values that each input may take."""

import math
from dataclasses import dataclass

import numpy as np

from bpdesk.analysis.constraints import InputRange
from bpdesk.analysis.context import MOST_LEVELS, AnalysisContext
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message
from bpdesk.data.ranges import spans_decades
from bpdesk.data.table import fold
from bpdesk.data.variables import Variable

_FEWEST_STEPS = 200
_FEWEST_STEPS_A_QUARTER = 20  # Across each quarter of the values, so that those that crowd together are told apart.
_MOST_FURTHER_DIGITS = 3  # Values that need more were computed, not set, and a recipe need not repeat their digits.
# Whole numbers over a short range are counts or grades. Over a long one they are just rounded amounts.
_LONGEST_COUNT = 50
_ROUNDING = 1e-12
_LARGEST_WHOLE = 1e15  # Beyond this every float is a whole number.


@dataclass(frozen=True)
class Range:
    """Multiples of `step` from `low` to `high`, or the category codes `levels`.

    A step that is not `firm` only keeps numbers short, and gives way to a rule. `chosen` holds the user's own ends.
    """

    name: str
    low: float
    high: float
    step: float = 0.0
    firm: bool = False
    levels: tuple[int, ...] = ()
    chosen: tuple[float, float] = (-math.inf, math.inf)

    def describe(self) -> Message:
        if self.low == self.high:
            return Message("part.fixed_input", "{name} fixed at {value}", name=self.name, value=self.low)
        return Message("part.input_range", "{name} from {low} to {high}", name=self.name, low=self.low, high=self.high)

    def describe_steps(self) -> Message:
        return Message("part.input_steps", "{name} in steps of {step}", name=self.name, step=float(self.step))

    def admits(self, values: np.ndarray) -> np.ndarray:
        """Whether measured values meet what the user asked of this input."""
        if self.levels:
            return np.isin(values, self.levels) | (np.isnan(values) & math.isinf(self.chosen[0]))
        low, high = self.chosen
        return (values >= low) & (values <= high) | (math.isinf(low) and math.isinf(high))


def usual_step(context: AnalysisContext, index: int) -> float:
    """1 where the data has only whole numbers; otherwise a power of ten that is fine beside the range.

    It is made finer until it reaches every measured value. An input that was set at a few round levels gets a rounder
    step.
    """
    low, high = context.bulk
    span = high[index] - low[index] or 1.0
    measured = np.append(context.raw_sample[:, index], (context.low[index], context.high[index]))
    values = np.unique(measured[~np.isnan(measured)])
    if (values % 1 == 0).all() and span < _LARGEST_WHOLE:
        return 1.0
    power = math.floor(math.log10(span / _FEWEST_STEPS))
    coarsest = power + (1 < len(values) <= MOST_LEVELS)
    # Values that differ only by rounding errors are one value.
    distinct = values[np.append(True, ~np.isclose(values[1:], values[:-1], rtol=_ROUNDING, atol=0))]
    if narrowest := np.diff(np.quantile(distinct, np.linspace(0, 1, 5))).min():
        power = min(power, math.floor(math.log10(narrowest / _FEWEST_STEPS_A_QUARTER)))
    steps = (10.0**each for each in range(coarsest, power - _MOST_FURTHER_DIGITS - 1, -1))
    return next((step for step in steps if _are_multiples(values, step)), 10.0**power)


def _are_multiples(values: np.ndarray, step: float) -> bool:
    return np.allclose(values / step, np.round(values / step), rtol=_ROUNDING, atol=0)


def snapped(context: AnalysisContext, index: int, value: float) -> float:
    """A dragged value as a level, or as a number with no more digits than it needs."""
    variable = context.inputs[index]
    if variable.levels:
        return float(np.clip(round(value), variable.low, variable.high))
    if value > 0 and spans_decades(variable):
        return float(f"{value:.3g}")
    step = usual_step(context, index)
    return float(tidy(np.round(np.array(value) / step) * step, step))


def range_of(context: AnalysisContext, index: int, input_range: InputRange) -> Range:
    variable = context.inputs[index]
    if variable.levels:
        return _level_range(variable, input_range)
    if variable.derivation:  # It is not searched, and the model fills it in.
        return Range(variable.name, variable.typical, variable.typical)
    chosen = (
        -math.inf if input_range.low is None else input_range.low,
        math.inf if input_range.high is None else input_range.high,
    )
    low = min(variable.low, chosen[1]) if input_range.low is None else input_range.low
    high = max(variable.high, chosen[0]) if input_range.high is None else input_range.high
    step = usual_step(context, index) if input_range.step is None else input_range.step
    if not (math.isfinite(high - low + step) and low <= high and step >= 0):
        raise BpdeskError(
            "bad_range",
            "“{name}” cannot run from {low} to {high} in steps of {step}.",
            name=variable.name,
            low=low,
            high=high,
            step=step,
        )
    if low == high or not step:
        return Range(variable.name, low, high, chosen=chosen)
    first, last = tidy(np.array([np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9)]) * step, step).tolist()
    if first <= last:
        is_count = step == 1 and context.spans[index] <= _LONGEST_COUNT
        return Range(variable.name, first, last, step, input_range.step is not None or is_count, chosen=chosen)
    if input_range.step is None:
        return Range(variable.name, low, high, chosen=chosen)
    raise BpdeskError(
        "no_step_in_range",
        "No multiple of {step} lies between {low} and {high}, the range of “{name}”.",
        name=variable.name,
        low=low,
        high=high,
        step=step,
    )


def tidy(multiples: np.ndarray, steps: np.ndarray | float) -> np.ndarray:
    """3 · 0.1 as 0.3, not 0.30000000000000004."""
    scale = 10.0 ** np.clip(4 - np.floor(np.log10(steps)), 0, 300)
    return np.round(multiples * scale) / scale + 0.0


def _level_range(variable: Variable, input_range: InputRange) -> Range:
    if input_range.levels is None:
        return Range(variable.name, variable.low, variable.high, levels=tuple(range(len(variable.levels))))
    allowed = {fold(level) for level in input_range.levels}
    codes = tuple(code for code, level in enumerate(variable.levels) if fold(level) in allowed)
    if not codes:
        raise BpdeskError(
            "no_level",
            "“{name}” is allowed none of the values that the model knows: {levels}.",
            name=variable.name,
            levels=variable.levels,
        )
    return Range(variable.name, codes[0], codes[-1], levels=codes, chosen=(codes[0], codes[-1]))
