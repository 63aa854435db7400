"""The features that Auto and the baselines make of the inputs. Each is learnt from training rows alone."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from bpdesk.data.encoding import Encoding, Feature, fit_encoding
from bpdesk.data.splits import subsample
from bpdesk.engine.threads import computing
from bpdesk.model.problem import Problem
from bpdesk.model.training.ridge import principal_axes
from bpdesk.model.validation.metrics import column_means

_MOST_ROWS_EXAMINED = 10_000
_SOFTENED_DEVIATIONS = 3
_LEVEL_SCALE = 2.0


@dataclass(frozen=True)
class FeatureSpec:
    """Every number is standardised. Before that it is left `straight`, its tails are `softened`, or it is a `log`.

    A `constant` feature is always 0.
    With `bins`, each number also comes as that many ramps between its quantiles (Gorishniy et al. 2022), which lets a
    network turn sharply. A wide table is cut down to the `selected` most telling features or to its first `components`.
    """

    shape: Literal["straight", "softened", "log", "constant"] = "softened"
    bins: int = 0
    bin_scale: float = 0.7
    selected: int = 0
    components: int = 0


def fit_features(
    spec: FeatureSpec, problem: Problem, rows: np.ndarray, targets: np.ndarray
) -> tuple[Encoding, np.ndarray | None]:
    """The encoding, and any matrix that its features are multiplied by. `targets` are those of `rows`, scaled."""
    some = subsample(np.arange(len(rows)), _MOST_ROWS_EXAMINED)
    sample = problem.raw[rows[some]]
    plain = fit_encoding(sample, np.arange(len(sample)), problem.inputs, "robust").features
    features = _centred([_shaped(spec, feature, sample[:, feature.source]) for feature in plain], sample)
    if spec.shape == "constant":
        return Encoding(tuple(replace(feature, scale=0.0) for feature in features)), None
    with computing():
        if spec.selected:
            chosen = _select(Encoding(tuple(features)).apply(sample), targets[some], spec.selected)
            features = [features[index] for index in chosen]
        if spec.bins:
            features += [ramp for feature in features for ramp in _ramps(spec, feature, sample[:, feature.source])]
        encoding = Encoding(tuple(features))
        return encoding, _components(encoding.apply(sample), spec.components) if spec.components else None


def _shaped(spec: FeatureSpec, feature: Feature, values: np.ndarray) -> Feature:
    if feature.level is not None or not feature.scale or spec.shape == "straight":
        return feature
    if spec.shape == "log" and (lowest := float(np.nanmin(values))) > 0:
        # Clipped to one point, with a tail as long as that point's distance from 0, a feature is a logarithm.
        return replace(feature, low=lowest / 2, high=lowest / 2, tail=lowest / 2)
    clipped = (np.clip(values[~np.isnan(values)], feature.low, feature.high) - feature.offset) * feature.scale
    centre = float(clipped.mean()) / feature.scale + feature.offset
    deviation = float(clipped.std()) / feature.scale
    reach = _SOFTENED_DEVIATIONS * deviation
    return replace(feature, low=centre - reach, high=centre + reach, tail=deviation)


def _centred(features: list[Feature], sample: np.ndarray) -> list[Feature]:
    encoded = Encoding(tuple(features)).apply(sample)
    means, deviations = encoded.mean(axis=0).tolist(), encoded.std(axis=0).tolist()
    centred = []
    for feature, mean, deviation in zip(features, means, deviations, strict=True):
        if not deviation:
            centred.append(replace(feature, scale=0.0))
            continue
        # A rare level is not blown up to the size of a common one.
        scale = feature.scale / deviation if feature.level is None else _LEVEL_SCALE
        centred.append(replace(feature, offset=feature.offset + mean / feature.scale, scale=scale))
    return centred


def _ramps(spec: FeatureSpec, feature: Feature, values: np.ndarray) -> list[Feature]:
    if feature.level is not None or not feature.scale:
        return []
    known = np.sort(values[~np.isnan(values)])
    edges = np.unique(known[np.linspace(0, len(known) - 1, spec.bins + 1).round().astype(int)])
    if len(edges) <= 2:  # A single ramp would repeat the feature.
        return []
    means = np.clip(known[:, None], edges[:-1], edges[1:]).mean(axis=0).tolist()
    return [
        Feature(feature.source, feature.fill, mean, spec.bin_scale / (high - low), low=low, high=high)
        for mean, (low, high) in zip(means, pairwise(edges.tolist()), strict=True)
    ]


def _select(features: np.ndarray, targets: np.ndarray, most: int) -> list[int]:
    """Forward selection: add the feature whose line and parabola best explain the rest, while that beats chance."""
    left = np.where(np.isnan(targets), 0, targets - column_means(targets))
    terms = np.stack([features.T, features.T**2], axis=1).reshape(-1, len(features))
    terms -= terms.mean(axis=1, keepdims=True)
    floor = 1e-6 * np.vecdot(terms, terms) + 1e-12
    chosen: list[int] = []
    while len(chosen) < min(most, features.shape[1]):
        gains = (((terms @ left) ** 2).sum(axis=1) / (np.vecdot(terms, terms) + floor)).reshape(-1, 2).sum(axis=1)
        gains[chosen] = -1
        best = int(gains.argmax())
        by_chance = 2 * np.log(features.shape[1]) / len(features) * (left**2).sum() / left.shape[1]
        if len(chosen) >= 2 and gains[best] < by_chance:
            break
        chosen.append(best)
        for term in (2 * best, 2 * best + 1):
            unit = terms[term] / np.sqrt(terms[term] @ terms[term] + floor[term])
            left -= np.outer(unit, unit @ left)
            terms -= np.outer(terms @ unit, unit)
    return sorted(chosen)


def _components(features: np.ndarray, most: int) -> np.ndarray:
    """Principal components, half whitened: in spectra the small ones matter, but less surely than the large."""
    axes, squares = principal_axes(features)
    if not len(squares):
        return np.zeros((features.shape[1], 1))
    deviations = np.sqrt(squares[:most] / len(features))
    return axes[:, :most] / np.sqrt(deviations * deviations.mean())
