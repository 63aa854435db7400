"""Principal components as a network, and the cutting of a network into its coder and its decoder."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import tr
from bpdesk.data.encoding import Encoding, Feature
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column
from bpdesk.data.variables import describe
from bpdesk.engine.network import Architecture, Stack
from bpdesk.model.predictor.model import Model
from bpdesk.model.predictor.transforms import OutputScale, TargetTransform
from bpdesk.model.tasks.compression.columns import mirrored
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
        return _stack_of(mirrored(len(axes), (), "linear", codes), layers, np.ones(1))


def cut(stack: Stack) -> tuple[Stack, Stack]:
    sizes, activations = stack.architecture.sizes, stack.architecture.activations
    middle, layers = len(sizes) // 2, [layer[0] for layer in stack.layers()]
    return (
        _stack_of(Architecture(sizes[: middle + 1], activations[:middle]), layers[:middle], stack.steepness),
        _stack_of(Architecture(sizes[middle:], activations[middle:]), layers[middle:], stack.steepness),
    )


def with_ordered_codes(stack: Stack, scaled: np.ndarray) -> Stack:
    """The same function, with its codes centred and turned so that the first varies most and none repeats another."""
    codes = Components.of(cut(stack)[0].predict_mean(subsample(scaled, _MOST_ROWS)))
    turn = codes.leading(len(codes.centre))
    stack = replace(stack, weights=stack.weights.copy())
    layers = stack.layers()
    before, after = layers[len(layers) // 2 - 1][0], layers[len(layers) // 2][0]
    before[-1] -= codes.centre
    after[-1] += codes.centre @ after[:-1]
    before[:], after[:-1] = before @ turn, turn.T @ after[:-1]
    return stack


def halves(model: Model, raw: np.ndarray) -> tuple[Model, Model]:
    """The coder and the decoder of a model of one network. `raw` holds the training rows."""
    part = model.parts[0]
    first, second = cut(part.stack)
    codes = first.predict_mean(part.encoding.apply(raw))
    size, rows = codes.shape[1], np.arange(len(codes))
    variables = tuple(describe(Column(code_name(i), "number", codes[:, i]), rows) for i in range(size))
    unscaled = TargetTransform(tuple(OutputScale(index) for index in range(size)))
    as_given = Encoding(tuple(Feature(index, 0.0, 0.0, 1.0) for index in range(size)))
    encoder = replace(part, stack=first, transform=unscaled, weights=(1.0,) * size)
    decoder = replace(part, encoding=as_given, stack=second)
    return (
        Model(model.inputs, variables, (encoder,), domain=model.domain),
        Model(variables, model.targets, (decoder,), bounds=model.bounds),
    )


def code_name(index: int) -> str:
    return f"code_{index + 1}"


def _stack_of(architecture: Architecture, layers: list[np.ndarray], steepness: np.ndarray) -> Stack:
    return Stack(architecture, np.concatenate([layer.ravel() for layer in layers])[None], steepness)


def code_columns(codes: np.ndarray, in_words: bool) -> list[Column]:
    return [
        Column(tr("Code {number}", number=index + 1) if in_words else code_name(index), "number", values)
        for index, values in enumerate(codes.T)
    ]
