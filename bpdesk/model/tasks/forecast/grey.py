"""The grey model GM(1,1) of Deng (1982): an exponential curve, fitted to the running sum of a few values."""

import numpy as np

_WINDOWS = (5, 8, 12, 20, 50)
_FEWEST_VALUES = 4
_MOST_TUNING_ORIGINS = 30
_LARGEST_EXPONENT = 50.0


def grey_forecast(values: np.ndarray, horizon: int) -> np.ndarray:
    """The next values. With X the running sum, x(k) = b - a (X(k) + X(k-1)) / 2 is fitted by least squares.

    The model needs positive values, so others are raised until the lowest is as far above 0 as their range.
    """
    if len(values) < _FEWEST_VALUES or not np.ptp(values):
        return np.full(horizon, values[-1])
    shift = 0.0 if values.min() > 0 else np.ptp(values) - values.min()
    values = values + shift
    background = (np.cumsum(values) - values / 2)[1:]
    centred = background - background.mean()
    a = -(centred @ values[1:]) / (centred @ centred)
    b = values[1:].mean() + a * background.mean()
    steps = np.arange(len(values), len(values) + horizon)
    growth = np.exp(np.minimum(-a * steps, _LARGEST_EXPONENT))
    return (b - a * values[0]) * (np.expm1(a) / a if a else 1.0) * growth - shift


def rolling_grey(values: np.ndarray, origins: np.ndarray, horizon: int, window: int) -> np.ndarray:
    """(steps ahead, origins), each from the last `window` known values up to its origin."""
    steps = np.flatnonzero(~np.isnan(values))
    ends = np.searchsorted(steps, origins, side="right").tolist()
    return np.column_stack([grey_forecast(values[steps[max(0, end - window) : end]], horizon) for end in ends])


def best_window(history: np.ndarray, horizon: int) -> int:
    """The window that best forecast the later half of the history. Of equals, the longest."""
    steps = np.flatnonzero(~np.isnan(history))
    origins = steps[len(steps) // 2 : -1]
    if not len(origins):
        return _WINDOWS[-1]
    origins = origins[:: -(-len(origins) // _MOST_TUNING_ORIGINS)]
    actual = np.append(history, np.full(horizon, np.nan))[origins + np.arange(1, horizon + 1)[:, None]]
    return min(
        _WINDOWS[::-1], key=lambda size: np.nansum((rolling_grey(history, origins, horizon, size) - actual) ** 2)
    )
