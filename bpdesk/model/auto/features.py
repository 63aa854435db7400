"""The features that Auto and the baselines make of the inputs. Each is learnt from training rows alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal
from weakref import WeakKeyDictionary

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
# Each problem's standardised features, by shape and rows. Most candidates start from the same ones.
_learnt: WeakKeyDictionary[Problem, dict[tuple[str, bytes], tuple[Feature, ...]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class FeatureSpec:
    """Every number is standardised. Before that it is left `straight`, its tails are `softened`, or it is a `log`.

    A `constant` feature is always 0.
    With `bins`, each number also comes as that many ramps between its quantiles (Gorishniy et al. 2022), which lets a
    network turn sharply. With `logs`, each positive number also comes as its logarithm. A wide table is cut down to the
    `selected` most telling features or to its first `components`.
    """

    shape: Literal["straight", "softened", "log", "constant"] = "softened"
    bins: int = 0
    bin_scale: float = 0.7
    selected: int = 0
    components: int = 0
    logs: bool = False


def fit_features(
    spec: FeatureSpec, problem: Problem, rows: np.ndarray, targets: np.ndarray
) -> tuple[Encoding, np.ndarray | None]:
    """The encoding, and any matrix that its features are multiplied by. `targets` are those of `rows`, scaled."""
    some = subsample(np.arange(len(rows)), _MOST_ROWS_EXAMINED)
    sample = problem.raw[rows[some]]
    features = _standardised(spec, problem, rows[some], sample)
    if spec.shape == "constant":
        return Encoding(tuple(replace(feature, scale=0.0) for feature in features)), None
    with computing():
        if spec.selected:
            chosen = _select(Encoding(tuple(features)).apply(sample), targets[some], spec.selected)
            features = [features[index] for index in chosen]
        numbers = {feature.source for feature in features if feature.level is None}
        if spec.bins:
            features += [ramp for feature in features for ramp in _ramps(spec, feature, sample[:, feature.source])]
        if spec.logs:
            logs = _standardised(FeatureSpec("log"), problem, rows[some], sample)
            features += [feature for feature in logs if feature.source in numbers and feature.is_logarithm]
        encoding = Encoding(tuple(features))
        return encoding, _components(encoding.apply(sample), spec.components) if spec.components else None


def _standardised(spec: FeatureSpec, problem: Problem, rows: np.ndarray, sample: np.ndarray) -> list[Feature]:
    learnt = _learnt.setdefault(problem, {})
    key = spec.shape, rows.tobytes()
    if key not in learnt:
        plain = fit_encoding(sample, np.arange(len(sample)), problem.inputs, "robust").features
        learnt[key] = tuple(_centred(_shaped(spec, plain, sample), sample))
    return list(learnt[key])


def _shaped(spec: FeatureSpec, plain: Sequence[Feature], sample: np.ndarray) -> list[Feature]:
    features = list(plain)
    if spec.shape == "straight":
        return features
    known_counts = (~np.isnan(sample)).sum(axis=0).tolist()
    lowest = np.fmin.reduce(sample).tolist()
    # Columns with as many known values are softened together, which matters when there are thousands.
    alike = defaultdict(list)
    for index, feature in enumerate(plain):
        if feature.level is not None or not feature.scale:
            continue
        if spec.shape == "log" and lowest[feature.source] > 0:
            # Clipped to one point, with a tail as long as that point's distance from 0, a feature is a logarithm.
            point = lowest[feature.source] / 2
            features[index] = replace(feature, low=point, high=point, tail=point)
        else:
            alike[known_counts[feature.source]].append(index)
    for indices in alike.values():
        for index, feature in zip(indices, _softened([plain[index] for index in indices], sample), strict=True):
            features[index] = feature
    return features


def _softened(features: list[Feature], sample: np.ndarray) -> list[Feature]:
    """For features whose columns all have the same number of known values."""
    values = sample.T[[feature.source for feature in features]]
    low, high, offset, scale = np.array([(f.low, f.high, f.offset, f.scale) for f in features], float).T[:, :, None]
    known = values[~np.isnan(values)].reshape(len(features), -1)
    clipped = (np.fmin(np.fmax(known, low), high) - offset) * scale
    centres = clipped.mean(axis=1, keepdims=True) / scale + offset
    deviations = clipped.std(axis=1, keepdims=True) / scale
    reaches = _SOFTENED_DEVIATIONS * deviations
    shapes = np.hstack([centres - reaches, centres + reaches, deviations]).tolist()
    return [
        Feature(f.source, f.fill, f.offset, f.scale, None, *shape) for f, shape in zip(features, shapes, strict=True)
    ]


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
        centred.append(feature.scaled(feature.offset + mean / feature.scale, scale))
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
    squares = np.vecdot(terms, terms)
    floor = 1e-6 * squares + 1e-12
    # What is left of the terms is terms - shares @ units. It is never formed, which would take most of the time.
    shares, units = np.empty((len(terms), 0)), np.empty((0, len(features)))
    chosen: list[int] = []
    while len(chosen) < min(most, features.shape[1]):
        explained = ((terms @ left - shares @ (units @ left)) ** 2).sum(axis=1)
        gains = (explained / (squares + floor)).reshape(-1, 2).sum(axis=1)
        gains[chosen] = -1
        best = int(gains.argmax())
        by_chance = 2 * np.log(features.shape[1]) / len(features) * (left**2).sum() / left.shape[1]
        if len(chosen) >= 2 and gains[best] < by_chance:
            break
        chosen.append(best)
        for term in (2 * best, 2 * best + 1):
            rest = terms[term] - shares[term] @ units
            unit = rest / np.sqrt(rest @ rest + floor[term])
            left -= np.outer(unit, unit @ left)
            along = terms @ unit - shares @ (units @ unit)
            squares = squares - along**2 * (2 - unit @ unit)
            shares, units = np.column_stack([shares, along]), np.vstack([units, unit])
    return sorted(chosen)


def _components(features: np.ndarray, most: int) -> np.ndarray:
    """Principal components, half whitened: in spectra the small ones matter, but less surely than the large."""
    axes, squares = principal_axes(features)
    if not len(squares):
        return np.zeros((features.shape[1], 1))
    deviations = np.sqrt(squares[:most] / len(features))
    return axes[:, :most] / np.sqrt(deviations * deviations.mean())
