"""The 90% band of a forecast, from the backtests' errors at each step ahead."""

import numpy as np

from bpdesk.core.settings.forecast import MOST_STEPS
from bpdesk.model.predictor.part import Part
from bpdesk.model.tasks.forecast.backtest import Backtest
from bpdesk.model.tasks.forecast.lag_table import LagTable
from bpdesk.model.tasks.forecast.linear import impulse_response, own_coefficients
from bpdesk.model.tasks.forecast.spec import Layout, SeriesSpec, transform
from bpdesk.model.uncertainty.intervals import COVERAGE, DEVIATIONS
from bpdesk.model.validation.metrics import mean_square

_FEWEST_ERRORS = 3
_WIDEST_RISE = np.log(4)


def error_growth(table: LagTable, linear: Part, shares: np.ndarray | None) -> np.ndarray:
    """(steps ahead, targets): the linear part's, and for the smoothers' share that of a random walk."""
    specs = enumerate(table.layout.specs)
    growth = np.column_stack([_growth(spec, own_coefficients(table, linear, target)) for target, spec in specs])
    share = 1.0 if shares is None else shares[0, 0]
    return share * growth + (1 - share) * np.sqrt(np.arange(1, MOST_STEPS + 1))[:, None]


def half_widths(layout: Layout, growth: np.ndarray, backtest: Backtest) -> np.ndarray:
    """(steps ahead, targets), on the scale of each target's transform. NaN where the backtests are too few."""
    widths = []
    for target, spec in enumerate(layout.specs):
        predicted = transform(backtest.forecasts["network"][:, :, target], spec.signal.transform)
        errors = predicted - transform(backtest.actual[:, :, target], spec.signal.transform)
        span = int(np.ptp(backtest.origins)) + 1
        widths.append(_widths(errors, growth[:, target], span))
    return np.column_stack(widths)


def lag_member_widths(layout: Layout, backtest: Backtest) -> tuple[float, ...]:
    """For each target, the half-width one step ahead of a blend's first member alone."""
    assert backtest.members is not None
    alone = Backtest(backtest.origins, backtest.actual[:1], {"network": backtest.members[0, :1]})
    return tuple(half_widths(layout, np.ones((MOST_STEPS, len(layout.specs))), alone)[0].tolist())


def upper_widths(layout: Layout, widths: np.ndarray) -> np.ndarray:
    """Under a logarithm, a fall to a tenth would be mirrored by a tenfold rise. So upwards the width levels off."""
    logarithmic = [spec.signal.transform == "log" for spec in layout.specs]
    return np.where(logarithmic, _WIDEST_RISE * np.tanh(widths / _WIDEST_RISE), widths)


def _growth(spec: SeriesSpec, coefficients: np.ndarray) -> np.ndarray:
    """How the error of the linear part grows with each step ahead (Box and Jenkins 1976)."""
    weights = impulse_response(spec.own_lags, coefficients, MOST_STEPS)
    for lag in spec.signal.differences:
        for phase in range(lag):
            weights[phase::lag] = np.cumsum(weights[phase::lag])
    return np.sqrt(np.cumsum(weights**2))


def _widths(errors: np.ndarray, growth: np.ndarray, span: int) -> np.ndarray:
    """The errors seen set the size. `growth` smooths it between steps, and carries it beyond the last one tested."""
    counts = (~np.isnan(errors)).sum(axis=1)
    if counts.max() < _FEWEST_ERRORS:
        return np.full(MOST_STEPS, np.nan)
    tested = np.flatnonzero(counts)
    errors, counts = errors[tested], counts[tested]
    ratios = (np.sqrt(mean_square(errors)) / growth[tested]) ** 2
    ahead = np.log(tested + 1.0)
    bandwidth = np.clip(8 / span**0.5, 0.15, 2) / 2  # Of a Gaussian kernel: the shorter the backtests, the wider.
    nearness = counts * np.exp(-0.5 * ((ahead[:, None] - ahead) / bandwidth) ** 2)
    smoothed = np.interp(np.arange(MOST_STEPS), tested, nearness @ ratios / nearness.sum(axis=1))
    deviations = np.maximum.accumulate(growth * np.sqrt(smoothed))
    if not deviations[0]:
        return deviations
    tail = float(np.nanquantile(np.abs(errors) / deviations[tested, None], COVERAGE))
    # Overlapping forecasts err together, so a long horizon has been tried only a few times. Student's t allows for it.
    tries = np.maximum(2, np.minimum(counts.max(), span / (growth / growth[0]) ** 2))
    return deviations * (tail + DEVIATIONS) / 2 * (1 + 1 / tries)
