"""Smoothing of the means of several steps, which show a trend more clearly than the steps themselves.

This is temporal aggregation (Kourentzes, Petropoulos and Trapero 2014). The means lag the latest value, so their
forecast has no say in the first step, and gains it by degrees.
"""

from dataclasses import dataclass

import numpy as np

from bpdesk.model.tasks.forecast.drift import DriftSmoothing, fit_drifts
from bpdesk.model.tasks.forecast.seasons import SeasonalIndices

_SPAN = 4
_SHORTEST_SEASON = 12  # With fewer steps in a season, they are long enough as they are.
_FEWEST_MEANS = 8
_FULL_SHARE, _STEPS_TO_FULL_SHARE = 0.6, 8


@dataclass(frozen=True, eq=False)
class MeansSmoothing:
    """`model` works on the means of `span` steps of the adjusted series, from step `start`."""

    season: SeasonalIndices
    start: int
    span: int
    model: DriftSmoothing

    def mixed_into(self, paths: np.ndarray, values: np.ndarray, origins: np.ndarray) -> np.ndarray:
        """`paths` are another model's, as (steps ahead, origins). Each origin uses the `values` up to it alone."""
        steps = np.arange(self.start, origins.max() + 1)
        means = _trailing_means(self.season.removed(values[steps], steps), self.span)
        ahead = np.arange(1, len(paths) + 1)
        # A mean stands at the middle of its steps.
        places = np.maximum(ahead - (self.span + 1) / 2, 0)[:, None] / self.span
        earlier, beyond = places[:, 0].astype(int), places % 1
        blocks, phases = np.divmod(origins - self.start, self.span)
        level, trend = np.empty((2, len(origins), len(self.model.weights)))
        for phase in set(phases.tolist()):
            at = phases == phase
            level[at], trend[at] = (states[blocks[at]] for states in self.model.states(means[phase :: self.span]))
        coarse = self.model.ahead(level, trend, earlier[-1] + 2)
        own = (1 - beyond) * coarse[earlier] + beyond * coarse[earlier + 1]
        share = _FULL_SHARE * np.minimum((ahead[:, None] - 1) / _STEPS_TO_FULL_SHARE, 1)
        return paths + share * (self.season.restored(own, origins + ahead[:, None]) - paths)


def fit_means(values: np.ndarray, fine: DriftSmoothing) -> MeansSmoothing | None:
    """On the same stretch and with the same season as `fine`, the model of the single steps."""
    steps = np.arange(fine.start, len(values))
    if len(fine.season.indices) < _SHORTEST_SEASON or len(steps) < _SPAN * _FEWEST_MEANS:
        return None
    means = _trailing_means(fine.season.removed(values[steps], steps), _SPAN)
    model = fit_drifts(means[(len(means) - 1) % _SPAN :: _SPAN], 0)[0]
    return MeansSmoothing(fine.season, fine.start + _SPAN * model.start, _SPAN, model)


def _trailing_means(values: np.ndarray, span: int) -> np.ndarray:
    return np.convolve(np.r_[[values[0]] * (span - 1), values], np.ones(span) / span, "valid")
