"""The Spring Festival in a monthly series. It moves between January and February, and so is no part of the season.

Each month is changed by the share of its days that lie in a window round the festival (Lin and Liu 2003).
"""

from itertools import product

import numpy as np

from bpdesk.model.tasks.forecast.day_kinds import spring_festivals

_FEWEST_VALUES, _MOST_MONTHS = 36, 180
_WINDOWS = tuple(product((0, 4, 7, 10, 14, 21), (4, 7, 11, 15, 22, 30)))  # Days before the festival, and from it.
_CHANGES = np.r_[np.linspace(-0.99, 0.99, 67), np.linspace(1.1, 3, 20)]  # Of a day in the window.
_FITTED = 3  # The change, and the two ends of the window.
_LEAST_EVIDENCE = 5.0  # In standard errors. The best of many windows is taken, so it is more than usual.
_WINTER = 3
_NEGLIGIBLE, _EXACT = 1e-3, 1e-12


def festival_effects(values: np.ndarray, months: np.ndarray) -> tuple[np.ndarray, float, np.ndarray] | None:
    """What the festival's date adds to the logarithm in each of the `months`, and to that of a day in its window.

    Last come the later months whose effect the history leaves open. `months` count from 1970, and begin with those of
    the `values`. None if those show no clear effect.
    """
    known = np.flatnonzero(~np.isnan(values))[-_MOST_MONTHS:]
    if len(known) < _FEWEST_VALUES or values[known].min() <= 0:
        return None
    shares = _shares(months)
    residual = _without_course(months[known])
    left = np.log(values[known]) @ residual
    candidates = np.log1p(_CHANGES[:, None, None] * shares[:, known]) @ residual
    squares = ((left - candidates) ** 2).sum(axis=-1)
    change, window = np.unravel_index(squares.argmin(), squares.shape)
    errors = left - candidates[change, window]
    # Winter months may be the least steady ones, festival or not.
    winter = months[known] % 12 < _WINTER
    spare = np.diag(residual)
    noise = max((errors[part] ** 2).sum() / max(spare[part].sum() - _FITTED, 1) for part in (winter, ~winter)) + _EXACT
    if left @ left - squares.min() <= _LEAST_EVIDENCE**2 * noise:
        return None
    # Few years seldom settle the window, so all are averaged by their likelihood.
    weights = np.exp((squares.min() - squares) / (2 * noise))
    change, window = np.nonzero(weights > _NEGLIGIBLE)
    weights = weights[change, window] / weights[change, window].sum()
    effects = np.log1p(_CHANGES[change, None] * shares[window])
    # A month's usual effect is left to the season, which exports know.
    same = months[known, None] % 12 == np.arange(12)
    effects -= (effects[:, known] @ same / same.sum(axis=0).clip(1))[:, months % 12]
    mean = weights @ effects
    is_open = (weights @ (effects - mean) ** 2 > noise) & (np.arange(len(months)) >= len(values))
    return mean, float(np.log1p(weights @ _CHANGES[change])), np.flatnonzero(is_open)


def _shares(months: np.ndarray) -> np.ndarray:
    """windows x months."""
    starts, ends = ((months + later).astype("datetime64[M]").astype("datetime64[D]").astype(int) for later in (0, 1))
    years = (months + 6) // 12 + 1970
    festivals = spring_festivals(int(years[0]), int(years[-1]))[years - years[0]]
    before, after = np.array(_WINDOWS).T[:, :, None]
    days = np.minimum(ends, festivals + after) - np.maximum(starts, festivals - before)
    return np.nan_to_num(days).clip(0) / (ends - starts)


def _without_course(months: np.ndarray) -> np.ndarray:
    """The matrix that turns a series into what is left by a fixed season and a line that bends each summer."""
    knots = np.arange(months[0] // 12 - 1, months[-1] // 12 + 2) * 12 + 7
    design = np.column_stack(
        [months[:, None] % 12 == np.arange(12), (1 - np.abs(months[:, None] - knots) / 12).clip(0)]
    )
    return np.asarray(np.eye(len(months)) - design @ np.linalg.pinv(design))
