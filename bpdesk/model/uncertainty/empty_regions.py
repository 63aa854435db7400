"""Regions in which a target's cell is always empty, such as one hardener above some temperature."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

_MOST_REGIONS, _MOST_FEATURES = 4, 10
_QUANTILES = np.linspace(0.1, 0.9, 9)
_SIGNIFICANCE = 0.02

_Side = tuple[int, float, float]  # feature, sign, cut


@dataclass(frozen=True)
class EmptyRegion:
    """The encoded rows in which sign · feature > cut, for each of the `features`."""

    features: tuple[int, ...]
    signs: tuple[float, ...]
    cuts: tuple[float, ...]

    def measure(self, encoded: np.ndarray) -> np.ndarray:
        """Over 1 inside. It falls with the distance outside, so that a search can find its way out."""
        return np.maximum(1 + (encoded[:, self.features] * self.signs - self.cuts).min(axis=1), 0)


def find_empty_regions(encoded: np.ndarray, known: np.ndarray) -> tuple[EmptyRegion, ...]:
    """Those of one or two sides that hold no `known` row, and more of the others than chance would put there."""
    regions: list[EmptyRegion] = []
    while len(regions) < _MOST_REGIONS and known.any() and not known.all():
        surprise = -math.log(1 - known.mean())
        scored = ((rows * surprise - math.log(tries), sides) for rows, tries, sides in _trials(encoded, known))
        score, sides = max(scored, default=(0.0, []))
        if score < -math.log(_SIGNIFICANCE):
            break
        regions.append(EmptyRegion(*zip(*sides, strict=True)))
        left = regions[-1].measure(encoded) <= 1
        encoded, known = encoded[left], known[left]
    return tuple(regions)


def _trials(encoded: np.ndarray, known: np.ndarray) -> Iterator[tuple[int, int, list[_Side]]]:
    """Each region's number of rows, how many like it there are to try, and its sides."""
    contrast = np.abs(encoded[known].mean(axis=0) - encoded[~known].mean(axis=0)) / (encoded.std(axis=0) + 1e-12)
    directions = list(product(np.argsort(-contrast)[:_MOST_FEATURES].tolist(), (1.0, -1.0)))
    single = 2 * encoded.shape[1]
    firsts: list[tuple[list[_Side], np.ndarray]] = [([], np.ones(len(known), bool))]
    for feature, sign in directions:
        values = sign * encoded[:, feature]
        for end in np.unique(np.quantile(values, _QUANTILES, method="lower")):
            if (beyond := values > end).any():
                firsts.append(([(feature, sign, float(end + values[beyond].min()) / 2)], beyond))
    for (first, within), (feature, sign) in product(firsts, directions):
        values, measured = sign * encoded[within, feature], known[within]
        if measured.any() and len(past := values[values > values[measured].max()]):
            cut = float(values[measured].max() + past.min()) / 2
            yield len(past), single * len(firsts) if first else single, [*first, (feature, sign, cut)]
