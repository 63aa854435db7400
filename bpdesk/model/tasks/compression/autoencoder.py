"""Principal components as a network, and the cutting of a network into its encoder and its decoder."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import tr
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.variables import describe
from bpdesk.engine.network import Stack
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.part import stack_of
from bpdesk.model.predictor.transforms import identity_transform
from bpdesk.model.training.ridge import principal_axes

_MOST_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Components:
    """The best linear compression (Pearson 1901). `axes` has a column for each component, the largest first."""

    centre: np.ndarray
    axes: np.ndarray

    @classmethod
    def of(cls, scaled: np.ndarray) -> Components:
        sample = subsample(scaled, _MOST_ROWS)
        centre = sample.mean(axis=0)
        axes = principal_axes(sample - centre)[0]
        # An eigenvector's sign is arbitrary; this fixes it.
        return cls(centre, axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])]))

    def leading(self, count: int) -> np.ndarray:
        axes = self.axes[:, :count]
        return np.pad(axes, ((0, 0), (0, count - axes.shape[1])))

    def network(self, codes: int) -> Stack:
        axes = self.leading(codes)
        layers = [np.vstack([axes, -self.centre @ axes]), np.vstack([axes.T, self.centre])]
        return stack_of(layers, ("linear", "linear"))


def _cut(stack: Stack) -> tuple[Stack, Stack]:
    """The layers up to the codes, and those after them."""
    layers, activations = stack.layers(), stack.architecture.activations
    middle = len(layers) // 2
    encoder = stack_of(layers[:middle], activations[:middle], stack.steepness)
    return encoder, stack_of(layers[middle:], activations[middle:], stack.steepness)


def with_ordered_codes(stack: Stack, scaled: np.ndarray) -> Stack:
    """The same function, with its codes centred and rotated so that they are uncorrelated, the widest first."""
    codes = Components.of(_cut(stack)[0].predict_mean(subsample(scaled, _MOST_ROWS)))
    rotation = codes.leading(len(codes.centre))
    stack = replace(stack, weights=stack.weights.copy())
    layers = stack.layers()
    before, after = layers[len(layers) // 2 - 1][0], layers[len(layers) // 2][0]
    before[-1] -= codes.centre
    after[-1] += codes.centre @ after[:-1]
    before[:] = before @ rotation
    after[:-1] = rotation.T @ after[:-1]
    return stack


def encoder_and_decoder(model: Model, raw: np.ndarray) -> tuple[Model, Model]:
    """Of a model of one network. `raw` holds the training rows."""
    part = model.parts[0]
    first, second = _cut(part.stack)
    codes = first.predict_mean(part.encoding.apply(raw))
    size = codes.shape[1]
    variables = tuple(describe(column, np.arange(len(codes))) for column in code_columns(codes, in_words=False))
    as_given = Encoding(tuple(Feature(index, 0.0, 0.0, 1.0) for index in range(size)))
    encoder = replace(part, stack=first, transform=identity_transform(size), weights=(1.0,) * size)
    decoder = replace(part, encoding=as_given, stack=second)
    return (
        Model(model.inputs, variables, (encoder,), domain=model.domain),
        Model(variables, model.targets, (decoder,), bounds=model.bounds),
    )


def code_columns(codes: np.ndarray, in_words: bool) -> list[Column]:
    return [
        Column(tr("Code {number}", number=number) if in_words else f"code_{number}", "number", values)
        for number, values in enumerate(codes.T, 1)
    ]
