"""Under a logarithm a steady drift compounds, and real growth seldom does for long (Gardner and McKenzie 1985).

So beyond the first step the forecast goes on rising by the same amount, and not by the same share. Only growth that
has been very steady is left to compound.
"""

import numpy as np

from bpdesk.model.predictor.part import Part
from bpdesk.model.tasks.forecast.lag_table import LagTable
from bpdesk.model.tasks.forecast.linear import coefficients_of

_STEADY_T = 25.0  # Half of a growth rate with this t-value is left to compound.
_MOST_PERSISTENCE = 0.9
_LEAST_DOUBT = 0.05


def doubtful_growth(table: LagTable, linear: Part) -> tuple[float, ...]:
    """For each spec, the growth of its logarithm in a step that is not to compound. What drivers explain is left."""
    raw, answers = table.problem.raw, table.problem.answers
    errors = answers - linear.predict(raw)
    rates = []
    for output, spec in enumerate(table.layout.specs):
        signal = spec.signal
        growth = float(answers[:, output].mean())
        if signal.transform != "log" or len(signal.differences) != 1 or growth <= 0:
            rates.append(0.0)
            continue
        columns = table.layout.columns(spec.lags)
        own = len(spec.own_lags)
        coefficients = coefficients_of(linear, columns, output)
        persistence = min(coefficients[:own].sum(), _MOST_PERSISTENCE)
        driven = coefficients[own:] @ raw[:, columns[own:]].mean(axis=0) / (1 - persistence)
        variance = np.mean(errors[:, output] ** 2) / len(raw) / (1 - persistence) ** 2
        doubt = _STEADY_T**2 * variance / (_STEADY_T**2 * variance + growth**2)
        doubt = doubt if doubt > _LEAST_DOUBT else 0.0
        rates.append(float(doubt * np.clip(growth - driven, 0, growth)) / signal.differences[0])
    return tuple(rates)


def straightening(growth: float, steps: np.ndarray) -> np.ndarray:
    """The factor that turns compounding into a straight line, so many `steps` after the first."""
    return (1 + growth * steps) * np.exp(-growth * steps)
