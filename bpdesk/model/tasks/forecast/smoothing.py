"""Exponential smoothing with additive errors: a level, perhaps a damped trend, perhaps a season.

    forecast = level + φ trend + seasonal          error = value - forecast
    level += φ trend + α error     trend = φ trend + β error     seasonal += γ error

These are ETS(A,N,N) to ETS(A,Ad,A) of Hyndman, Koehler, Ord and Snyder (2008). A positive series is also tried as its
logarithm, where trend and season multiply. Each form is fitted by Gaussian likelihood, and the least AICc is chosen.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from bpdesk.engine.threads import computing
from bpdesk.model.tasks.forecast.cleaning import bridged
from bpdesk.model.tasks.forecast.seasons import moving_average
from bpdesk.model.tasks.forecast.spec import SeriesTransform, inverse_transform, transform

LONGEST_SEASON = 400
# The constants are fitted on so many of the latest steps, or so many seasons if those are longer.
_FITTED_STEPS, _FITTED_SEASONS = 600, 4
_EARLY_SEASONS = 3
_LEAST_DAMPING, _MOST_DAMPING = 0.8, 0.98
# How far each round of the search looks on either side of the best point so far, in the unit cube.
_STRIDES = (0.35, 0.2, 0.15, 0.1, 0.05, 0.025, 0.012, 0.006)
ROUGH_STRIDES = (0.35, 0.15)  # Enough for a member of a blend.
_EXACT = 1e-20  # A mean squared error under this share of the variance is rounding.


@dataclass(frozen=True, eq=False)
class Smoothing:
    """A fitted model, with its states just before step `start`. `seasonal[0]` is that of step `start`.

    Without a trend `phi` is 0, and without a season `seasonal` is one 0. States are on the scale of `transform`.
    """

    transform: SeriesTransform
    alpha: float
    beta: float
    phi: float
    gamma: float
    start: int
    level: float
    trend: float
    seasonal: np.ndarray
    aicc: float

    @property
    def name(self) -> str:
        form = f"ETS(A,{'Ad' if self.phi else 'N'},{'A' if len(self.seasonal) > 1 else 'N'})"
        return form if self.transform == "none" else f"ln {form}"

    def forecast(self, values: np.ndarray, origins: np.ndarray, horizon: int, compound: bool = True) -> np.ndarray:
        """(steps ahead, origins), each from the `values` up to its origin alone. No origin may be before `start`.

        `values` is the series that was fitted, and may go on beyond it. The constants stay as they are.
        Without `compound`, a logarithm's rise is added after the first step, and does not multiply.
        """
        level, trend, seasonal = self.level, self.trend, self.seasonal.tolist()
        ahead = np.arange(1, horizon + 1)
        damped = np.cumsum(self.phi**ahead)
        paths: dict[int, np.ndarray | None] = dict.fromkeys(origins.tolist())
        for step, value in enumerate(transform(values[self.start : max(paths) + 1], self.transform).tolist()):
            place = step % len(seasonal)
            trend *= self.phi
            error = value - level - trend - seasonal[place] if value == value else 0.0
            level += trend + self.alpha * error
            trend += self.beta * error
            seasonal[place] += self.gamma * error
            if step + self.start in paths:
                rise = damped * trend
                if self.transform == "log" and trend > 0 and not compound:
                    rise = rise[0] + np.log1p(rise - rise[0])
                paths[step + self.start] = level + rise + np.take(seasonal, step + ahead, mode="wrap")
        return inverse_transform(np.array([paths[origin] for origin in origins.tolist()]).T, self.transform)


@dataclass(frozen=True, eq=False)
class _Form:
    """One model to try. `series` is standardised, and `shapes` are two guesses at its first season, or zeros."""

    transform: SeriesTransform
    trended: bool
    seasonal: bool
    series: np.ndarray
    centre: float
    scale: float
    shapes: np.ndarray

    @property
    def parameters(self) -> int:
        """Constants, first states and the variance."""
        return 3 + 3 * self.trended + len(self.shapes) * self.seasonal

    def around(self, point: np.ndarray, stride: float) -> np.ndarray:
        """The point and its neighbours in the unit cube, along the constants that this form has."""
        return (point + stride * _moves(True, self.trended, self.trended, self.seasonal)).clip(0, 1)

    def constants(self, points: np.ndarray) -> np.ndarray:
        """Rows of α, β, φ and γ, within the usual bounds: β ≤ α and γ ≤ 1 - α. Squares look closely near 0."""
        alpha = points[:, 0] ** 2
        phi = _LEAST_DAMPING + (_MOST_DAMPING - _LEAST_DAMPING) * points[:, 2]
        beta, gamma = alpha * points[:, 1] ** 2, (1 - alpha) * points[:, 3] ** 2
        return np.column_stack([alpha, beta * self.trended, phi * self.trended, gamma * self.seasonal])


@cache
def _moves(*free: bool) -> np.ndarray:
    return np.array(list(product(*((0, -1, 1) if each else (0,) for each in free))))


def fitted_stretch(values: np.ndarray, season: int) -> tuple[int, np.ndarray]:
    """The latest values, from a known one to a known one, and the step that they start at."""
    known = np.flatnonzero(~np.isnan(values))
    start = int(known[-max(_FITTED_STEPS, _FITTED_SEASONS * season) :][0])
    return start, values[start : known[-1] + 1]


def fit_smoothing(
    values: np.ndarray, season: int = 0, logarithms: bool = True, strides: tuple[float, ...] = _STRIDES
) -> Smoothing:
    """Fit a series with NaN for its gaps, and at least one value. A season needs two whole turns to be tried."""
    if not 1 < season <= LONGEST_SEASON:
        season = 1
    start, values = fitted_stretch(values, season)
    with computing():
        forms = _forms(values, season if len(values) >= 2 * season else 1, logarithms)
        points = [np.full(4, 0.5)] * len(forms)
        for stride in strides:
            tried = [form.around(point, stride) for form, point in zip(forms, points, strict=True)]
            fits = _fit_states(forms, tried)
            points = [own[errors.argmin()] for own, (errors, _) in zip(tried, fits, strict=True)]
        models = [
            _model(form, point, errors.min(), states[errors.argmin()], start, values)
            for form, point, (errors, states) in zip(forms, points, fits, strict=True)
        ]
    return min(models, key=lambda model: model.aicc)


def _forms(values: np.ndarray, season: int, logarithms: bool) -> list[_Form]:
    """The plainest comes first, and is there however short the series."""
    forms = []
    kinds: list[SeriesTransform] = ["none", "log"] if logarithms and np.nanmin(values) > 0 else ["none"]
    for kind in kinds:
        series = transform(values, kind)
        centre, scale = float(np.nanmean(series)), float(np.nanstd(series)) or 1.0
        series = (series - centre) / scale
        shapes = _season_shapes(series, season)
        for seasonal, trended in product((False, True) if season > 1 else (False,), (False, True)):
            forms.append(_Form(kind, trended, seasonal, series, centre, scale, shapes * seasonal))
    known = np.count_nonzero(~np.isnan(values))
    return [forms[0], *(form for form in forms[1:] if form.parameters + 1 < known)]


def _season_shapes(series: np.ndarray, season: int) -> np.ndarray:
    """(season, 2): the mean departure from a moving average of one season, over all the seasons and the first few."""
    if season == 1:
        return np.zeros((1, 2))
    filled = np.nan_to_num(bridged(series[:, None], np.inf)[:, 0])
    steps, smooth = moving_average(filled, season)
    departures = filled[steps] - smooth
    shapes = np.column_stack(
        [
            np.bincount(steps[:end] % season, departures[:end]) / np.bincount(steps[:end] % season)
            for end in (None, _EARLY_SEASONS * season)
        ]
    )
    return shapes - shapes.mean(axis=0)


def _fit_states(forms: list[_Form], points: list[np.ndarray]) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each form, at each of its points: the least sum of squared errors, and the first states that give it.

    The errors are linear in the first states. So five series are smoothed side by side, the data from states of 0 and
    no data from each of level 1, trend 1 and the two shapes, and least squares finds the best blend of those four.
    """
    owner = np.repeat(np.arange(len(forms)), [len(own) for own in points])
    alpha, beta, phi, gamma = np.vstack([form.constants(own) for form, own in zip(forms, points, strict=True)]).T
    series = np.column_stack([form.series for form in forms])[:, owner]
    level, trend = np.zeros((2, 5, len(owner)))
    level[1] = trend[2] = 1
    seasonal = np.zeros((len(forms[0].shapes), *level.shape))
    seasonal[:, 3:] = np.stack([form.shapes for form in forms], axis=-1)[:, :, owner]
    # Forecast minus value. It stays 0 in a gap.
    misses = np.zeros((len(series), *level.shape))
    for step, known in enumerate((~np.isnan(series[:, 0])).tolist()):
        trend *= phi
        level += trend
        if known:
            place = seasonal[step % len(seasonal)]
            miss = np.add(level, place, out=misses[step])
            miss[0] -= series[step]
            level -= alpha * miss
            trend -= beta * miss
            place -= gamma * miss
    by_point = np.ascontiguousarray(misses.T)
    products = np.nan_to_num(by_point @ by_point.mT)
    normal = products[:, 1:, 1:]
    ridge = 1e-10 * (1 + np.einsum("cii->ci", normal))[:, :, None] * np.eye(4)
    states = -np.linalg.solve(normal + ridge, products[:, 1:, :1])[:, :, 0]
    residuals = by_point[:, 0] + (states[:, None] @ by_point[:, 1:])[:, 0]
    errors = np.nan_to_num(np.vecdot(residuals, residuals), nan=np.inf)
    return [(errors[owner == index], states[owner == index]) for index in range(len(forms))]


def _model(
    form: _Form, point: np.ndarray, squares: float, states: np.ndarray, start: int, values: np.ndarray
) -> Smoothing:
    known = values[~np.isnan(values)]
    count, parameters = len(known), form.parameters
    deviance = count * (np.log(max(squares / count, _EXACT)) + 2 * np.log(form.scale))
    if form.transform == "log":
        deviance += 2 * np.log(known).sum()  # The Jacobian, which makes it a likelihood of the values themselves.
    aicc = deviance + 2 * parameters * count / max(count - parameters - 1, 1)
    alpha, beta, phi, gamma = form.constants(point[None])[0].tolist()
    level, trend = (states[:2] * form.scale).tolist()
    seasonal = form.shapes @ states[2:] * form.scale if form.seasonal else np.zeros(1)
    return Smoothing(form.transform, alpha, beta, phi, gamma, start, form.centre + level, trend, seasonal, float(aicc))
