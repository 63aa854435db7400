"""The members' shares in the blend.

Means of unlike methods are hard to beat (Bates and Granger 1969), and weights that are fitted freely seldom do. So the
shares start fixed, and a member loses its own only when its errors are clearly larger than the best member's.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace

import numpy as np

from bpdesk.engine.threads import computing
from bpdesk.model.tasks.forecast.backtest import Backtest, start_paths, values_after
from bpdesk.model.tasks.forecast.forecaster import Forecaster
from bpdesk.model.tasks.forecast.lag_table import LagTable
from bpdesk.model.tasks.forecast.linear import is_driven
from bpdesk.model.tasks.forecast.spec import SeriesSpec, SeriesTransform, transform

# Starting weights, in the order of `blend.MEMBERS`. The first member has most to learn, so its own rises with its rows.
_SMOOTHER_WEIGHTS = (8.0, 1.0, 1.0)
_LAG_WEIGHTS, _LAG_ROWS = (1.5, 5.0), (30, 100)
_DRIVEN_WEIGHT = 400.0  # The smoothers cannot follow drivers whose later values are given.
# The evidence against a member is the logarithm of its squared error over the best one's, for each separate forecast.
# So much of it is put down to chance. Forecasts of the history count for less, and backtests can always overrule them.
_HISTORY_CHANCE, _BACKTEST_CHANCE = 4.0, 2.0
_MOST_HISTORY_EVIDENCE, _MOST_BACKTEST_EVIDENCE = 8.0, 30.0
_MOST_SEPARATE = 20  # Members that are nearly level are worth averaging, however sure it is which leads.
_MOST_ORIGINS = 50
_MOST_STEPS_AHEAD = 18
_LEAST_SHARE = 0.03
_TINY = 1e-300


def weighed_by_history(
    forecaster: Forecaster, table: LagTable, values: np.ndarray, horizon: int
) -> Generator[None, None, Forecaster]:
    """With shares from forecasts of the `values` that it learnt from. Those flatter the member with more terms."""
    layout = forecaster.layout
    horizon = min(horizon, _MOST_STEPS_AHEAD)
    origins = table.steps[table.steps > max(each.start for each in forecaster.smoothers)] - 1
    origins = origins[np.linspace(0, len(origins) - 1, min(len(origins), _MOST_ORIGINS)).astype(int)]
    actual = values_after(forecaster.without_spikes(values), origins, horizon)
    rows = len(table.steps)
    shares = []
    for given in (False, True) if layout.driver_channels else (False,):
        paths = yield from start_paths(forecaster, values, origins, horizon, given)
        members = yield from forecaster.members(values, paths, origins, horizon)
        by_target = []
        for target, spec in enumerate(layout.specs):
            errors = _errors(members[..., target], actual[..., target], spec)
            # As in generalised cross-validation (Craven and Wahba 1979).
            errors[0] *= rows / max(rows - len(layout.columns_of(spec)), 1)
            with computing():
                own = _DRIVEN_WEIGHT if given and is_driven(table, target) else np.interp(rows, _LAG_ROWS, _LAG_WEIGHTS)
            against = (_evidence(errors, origins) - _HISTORY_CHANCE).clip(0, _MOST_HISTORY_EVIDENCE)
            weights = np.array([own, *_SMOOTHER_WEIGHTS]) * np.exp(-against)
            by_target.append(weights / weights.sum())
        shares.append(np.column_stack(by_target))
    return replace(forecaster, shares=np.array(shares))


def weighed_by_backtests(forecaster: Forecaster, earlier: Sequence[Sequence[Backtest]], last_step: int) -> Forecaster:
    """With its shares moved by the backtests of `earlier` refits, each a list by case.

    Only the values up to `last_step` count, so that no share has seen a value that it is then scored on.
    """
    if forecaster.shares is None:
        return forecaster
    shares = forecaster.shares.copy()
    for own, pieces in zip(shares, zip(*earlier, strict=True), strict=False):
        past = Backtest.joined(pieces)
        assert past.members is not None
        known = past.origins + np.arange(1, len(past.actual) + 1)[:, None] <= last_step
        for target, spec in enumerate(forecaster.layout.specs):
            errors = _errors(past.members[..., target], np.where(known, past.actual[..., target], np.nan), spec)
            against = (_evidence(errors, past.origins) - _BACKTEST_CHANCE).clip(0, _MOST_BACKTEST_EVIDENCE)
            own[:, target] *= np.exp(-against)
    shares[shares < _LEAST_SHARE * shares.sum(axis=1, keepdims=True)] = 0
    return replace(forecaster, shares=shares / shares.sum(axis=1, keepdims=True))


def _errors(members: np.ndarray, actual: np.ndarray, spec: SeriesSpec) -> np.ndarray:
    """A root serves for a logarithm too, since a member may forecast 0."""
    kind: SeriesTransform = "none" if spec.signal.transform == "none" else "sqrt"
    return transform(members, kind) - transform(actual, kind)


def _evidence(errors: np.ndarray, origins: np.ndarray) -> np.ndarray:
    """Against each member, from (members, steps ahead, origins). Forecasts that overlap err together."""
    scored = np.isfinite(errors).all(axis=0)
    if not scored.any():
        return np.zeros(len(errors))
    separate = min((np.ptp(origins) + 1) / scored.any(axis=1).sum(), len(origins), _MOST_SEPARATE)
    logarithms = np.log(np.mean(errors[:, scored] ** 2, axis=1).clip(_TINY, 1 / _TINY))
    return separate * (logarithms - logarithms.min())
