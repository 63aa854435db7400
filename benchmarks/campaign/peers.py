"""What bpdesk's campaign is compared with. Each gives the setting that it would recommend in the end."""

import warnings
from collections.abc import Sequence
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
from scipy.stats import norm, qmc
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, Matern, WhiteKernel

from benchmarks.campaign.problems import Laboratory


def _encoded(lab: Laboratory, rows: np.ndarray) -> np.ndarray:
    """Numbers from 0 to 1, and a column for each level."""
    low, high = lab.ends
    columns = [
        rows[:, [i]] == np.arange(len(factor.levels)) if factor.levels else (rows[:, [i]] - low[i]) / (high - low)[i]
        for i, factor in enumerate(lab.factors)
    ]
    return np.hstack(columns, dtype=float)


def _space_filling(lab: Laboratory, runs: int, random: np.random.Generator) -> np.ndarray:
    """SciPy's optimised Latin hypercube; in a mixture, each run as far as can be from those before it."""
    low, high = lab.ends
    if lab.mixture:
        pool = lab.draw(random, 2000)
        gaps, chosen = np.full(len(pool), np.inf), [0]
        while len(chosen) < runs:
            gaps = np.minimum(gaps, np.linalg.norm((pool - pool[chosen[-1]]) / (high - low), axis=1))
            chosen.append(int(gaps.argmax()))
        return pool[chosen]
    units = qmc.LatinHypercube(len(low), optimization="random-cd", rng=random).random(runs)
    return np.where([bool(f.levels) for f in lab.factors], np.floor(units * (high + 1)), low + units * (high - low))


def quadratic(lab: Laboratory, runs: int, random: np.random.Generator) -> np.ndarray:
    """One space-filling plan, and the optimum of a full quadratic that is fitted to it by least squares."""

    def terms(rows: np.ndarray) -> np.ndarray:
        columns = [np.ones(len(rows)), *(_encoded(lab, rows) - 0.5).T]
        return np.column_stack([a * b for a, b in combinations_with_replacement(columns, 2)])

    rows = _space_filling(lab, runs, random)
    weights = np.linalg.lstsq(terms(rows), lab.measure(rows, random), rcond=1e-9)[0]
    return lab.maximum(lambda asked: terms(asked) @ weights, random)


def gaussian_process(lab: Laboratory, sizes: Sequence[int], random: np.random.Generator) -> np.ndarray:
    """scikit-learn's Gaussian process, with a space-filling start and then rounds by expected improvement.

    Within a round each chosen run is believed to give its prediction. The answer is the optimum of the last fit.
    """
    rows = _space_filling(lab, sizes[0], random)
    results = lab.measure(rows, random)
    for size in sizes[1:]:
        fitted = _fitted(lab, rows, results, random)
        believed, believing = results, fitted
        for _ in range(size):
            best = believing.predict(_encoded(lab, rows)).max()
            rows = np.vstack([rows, lab.maximum(partial(_improvement, lab, believing, best), random)])
            believed = np.append(believed, believing.predict(_encoded(lab, rows[-1:])))
            believing = GaussianProcessRegressor(fitted.kernel_, optimizer=None, normalize_y=True)
            believing.fit(_encoded(lab, rows), believed)
        results = np.append(results, lab.measure(rows[-size:], random))
    fitted = _fitted(lab, rows, results, random)
    return lab.maximum(lambda asked: fitted.predict(_encoded(lab, asked)), random)


def _fitted(
    lab: Laboratory, rows: np.ndarray, results: np.ndarray, random: np.random.Generator
) -> GaussianProcessRegressor:
    encoded = _encoded(lab, rows)
    shape = Matern(np.ones(encoded.shape[1]), (0.1, 20), nu=2.5)
    kernel = ConstantKernel(1, (0.1, 100)) * shape + WhiteKernel(0.01, (1e-4, 1))
    process = GaussianProcessRegressor(
        kernel, n_restarts_optimizer=2, normalize_y=True, random_state=random.integers(2**31)
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return process.fit(encoded, results)


def _improvement(lab: Laboratory, process: GaussianProcessRegressor, best: float, rows: np.ndarray) -> np.ndarray:
    mean, deviation = process.predict(_encoded(lab, rows), return_std=True)
    # The noise is no hope of improvement.
    noise = process.kernel_.k2.noise_level * process._y_train_std**2
    deviation = np.sqrt(np.maximum(deviation**2 - noise, 1e-12))
    z = (mean - best) / deviation
    return deviation * (z * norm.cdf(z) + norm.pdf(z))
