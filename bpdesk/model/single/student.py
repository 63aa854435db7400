"""One plain network, with numbers short enough to copy by hand, and the rules that train it."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.core.settings import Settings
from bpdesk.data.encoding import Encoding, Feature, fit_encoding
from bpdesk.data.variables import Variable, name_order
from bpdesk.engine.fit import Fit
from bpdesk.engine.network import Architecture, Stack
from bpdesk.engine.rows import Job, Rows
from bpdesk.engine.trainers.muon import Muon
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.transforms import OutputScale, TargetTransform, fit_transform, identity_transform
from bpdesk.model.priors import network_signs
from bpdesk.model.single.examples import Examples

# Under `robust` and `zscore`, wild values do not set the scale, and are softened.
InputScaling = Literal["minmax", "robust", "zscore"]

_DIGITS = 6
_STEP_SLOPE, _STEP_NOISE = 3.0, 0.1
_START_STREAM = 1
_OUTPUT_ACTIVATIONS = {None: "linear", "softmax": "softmax", "binary": "logsig"}
# A teacher's answers have no noise, so this only keeps the weights from growing without end.
_DECAY = {"linear": 1e-5, "softmax": 3e-4, "logsig": 1e-5}


@dataclass(frozen=True)
class FullBatch:
    """So many epochs of one of the engine's algorithms."""

    algorithm: Literal["lm", "lbfgs", "br"]
    epochs: int

    def cost(self, weights: int, values: int) -> float:
        """About the seconds that one network takes."""
        return self.epochs * (3e-4 + 1e-10 * weights * values * (min(weights, values) + 50))


StudentRule = FullBatch | Muon


def student_fit(architecture: Architecture, rule: StudentRule, jobs: Sequence[Job], seed: int) -> Fit:
    if isinstance(rule, Muon):
        started = [replace(job, start=_start(architecture, rule, job, seed)) for job in jobs]
        return Fit(architecture, Settings(algorithm="auto", seed=seed, max_epochs=rule.epochs), started, rule)
    decay = _DECAY[architecture.activations[-1]]
    settings = Settings().changed(algorithm=rule.algorithm, max_epochs=rule.epochs, seed=seed, weight_decay=decay)
    return Fit(architecture, settings, jobs)


def _start(architecture: Architecture, rule: Muon, job: Job, seed: int) -> np.ndarray:
    """Before a second hidden layer, each neuron starts as a step in one input, at one of its quantiles.

    The ensemble's best members cut each input into pieces, and from random weights a network seldom finds those cuts.
    """
    weights = rule.start(architecture, np.random.default_rng((seed, *job.stream, _START_STREAM)))
    inputs, neurons, *later = architecture.sizes
    if len(later) > 1 and neurons >= inputs:
        first = architecture.layers(weights[None])[0][0]
        first *= _STEP_NOISE
        for source, values in enumerate(job.training.inputs.T):
            own = np.arange(source, neurons, inputs)
            first[source, own] = _STEP_SLOPE
            first[-1, own] = -_STEP_SLOPE * np.quantile(values, (np.arange(len(own)) + 0.5) / len(own))
    return weights


@dataclass(frozen=True, eq=False)
class Student:
    """All of a network but its weights. Its inputs, targets and bounds are those of the model that it is `like`."""

    like: Model
    encoding: Encoding
    transform: TargetTransform
    architecture: Architecture
    job: Job

    @classmethod
    def of(
        cls,
        like: Model,
        encoding: Encoding,
        examples: Examples,
        hidden: tuple[int, ...],
        activation: str,
        signs: np.ndarray | None,
    ) -> Student:
        """`signs` are those required of each (input, output)."""
        outputs = len(like.output_names)
        transform = identity_transform(outputs) if like.coding else _transform(examples.answers, like.targets)
        activations = (*[activation] * len(hidden), _OUTPUT_ACTIVATIONS[like.coding])
        architecture = Architecture((len(encoding.features), *hidden, outputs), activations)
        rows = Rows(encoding.apply(examples.raw), transform.apply(examples.answers), examples.weights)
        job = Job(rows, signs=None if signs is None else network_signs(signs, encoding, transform))
        return cls(like, encoding, transform, architecture, job)

    def misfit(self, network: Stack) -> float:
        """The sum of squared errors on its examples, each by its weight."""
        rows = self.job.training
        return float(np.nansum(rows.importance() * (network.predict_mean(rows.inputs) - rows.targets) ** 2))

    def model(self, network: Stack, description: Message | None = None) -> Model:
        like = self.like
        network = replace(network, weights=np.vectorize(_short)(network.weights))
        part = Part(self.encoding, network, self.transform, (1.0,) * len(like.output_names), description)
        return Model(like.inputs, like.targets, (part.in_table_order(),), like.coding, like.bounds)


def plain_encoding(
    raw: np.ndarray, inputs: Sequence[Variable], scaling: InputScaling, wanted: Callable[[Feature], bool]
) -> Encoding:
    """One feature for each number and each level of text, learnt from these rows."""
    every = fit_encoding(raw, np.arange(len(raw)), inputs, "minmax" if scaling == "minmax" else "robust").features
    features = tuple(filter(wanted, every))
    if scaling == "zscore":
        features = tuple(map(_standardised, features, Encoding(features).apply(raw).T))
    return Encoding(tuple(map(_shortened, features)))


def _standardised(feature: Feature, encoded: np.ndarray) -> Feature:
    deviation = float(encoded.std())
    if feature.level is not None or not deviation:
        return feature
    offset = feature.offset + float(encoded.mean()) / feature.scale
    return replace(feature, offset=offset, scale=feature.scale / deviation)


def _transform(answers: np.ndarray, targets: Sequence[Variable]) -> TargetTransform:
    outputs = list(name_order(targets))
    powers = [0.0 if targets[output].logarithmic else 1.0 for output in outputs]
    neurons = []
    for n in fit_transform(answers, outputs, "zscore", powers).neurons:
        # Its sigmoid neurons cannot run away, so it needs no clip, unless an exponential follows them.
        high = _short(n.high) if n.high and not n.power else None
        neurons.append(OutputScale(n.output, _rounded(n.offset, n.scale), _short(n.scale), n.power, high=high))
    return TargetTransform(tuple(neurons))


def _shortened(feature: Feature) -> Feature:
    fill, offset = _rounded(feature.fill, feature.scale), _rounded(feature.offset, feature.scale)
    return replace(feature, fill=fill, offset=offset, scale=_short(feature.scale), tail=_short(feature.tail))


def _short(value: float) -> float:
    return float(f"{value:.{_DIGITS}g}")


def _rounded(value: float, scale: float) -> float:
    """To the decimals that matter once it is multiplied by `scale`."""
    return round(value, 4 + math.floor(math.log10(scale))) if scale else value
