"""Which method leads on the same folds, and which others the test cannot tell from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from bpdesk.model.validation.significance import LEVEL, holm, p_value

if TYPE_CHECKING:
    from bpdesk.model.validation.folds import Fold

# Means that agree to so many digits are tied, whatever the order in which they were summed.
_TIE = 1e-12


def overlap_of(folds: Sequence[Fold]) -> float:
    """Held rows over training rows, which the test needs to allow for folds that share their training rows."""
    return sum(len(fold.held) for fold in folds) / sum(len(fold.training) for fold in folds)


def mean_and_deviation(scores: np.ndarray) -> tuple[float, float]:
    """Over the folds in which the score is defined. The deviation is the sample's."""
    known = scores[~np.isnan(scores)]
    return float(known.mean()) if len(known) else np.nan, float(known.std(ddof=1)) if len(known) > 1 else np.nan


@dataclass(frozen=True, eq=False)
class Ranking:
    """`losses` is methods x folds, and lower is better. A table and its sentence both read from here."""

    losses: np.ndarray
    overlap: float

    @cached_property
    def means(self) -> np.ndarray:
        return np.array([mean_and_deviation(own)[0] for own in self.losses])

    @cached_property
    def order(self) -> list[int]:
        """The methods, best first."""
        return self.means.argsort(kind="stable").tolist()

    @property
    def leader(self) -> int:
        return self.order[0]

    @property
    def tied(self) -> list[int]:
        """The leader, and those with the same mean."""
        return [each for each in self.order if np.isclose(self.means[each], self.means[self.leader], _TIE, 0, True)]

    @cached_property
    def level(self) -> list[int]:
        """The others that the leader does not beat by more than chance, best first.

        A winner must pass every one of its tests, so their number needs no adjustment (Berger 1982).
        """
        p_values = self.p_against(self.leader)
        return [each for each in self.order[1:] if p_values[each] >= 2 * LEVEL]

    def p_against(self, method: int) -> np.ndarray:
        """Each method's two-sided p-value against this one, which has NaN itself."""
        p_values = np.array([p_value(own - self.losses[method], self.overlap) for own in self.losses])
        p_values[method] = np.nan
        return p_values

    def adjusted_against(self, method: int) -> np.ndarray:
        """The same, adjusted for the number of comparisons."""
        return np.insert(holm(np.delete(self.p_against(method), method)), method, np.nan)
