"""One term of a model: an encoding, a stack of networks and a target transform."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bpdesk.core.messages import Message
from bpdesk.data.encoding import Encoding
from bpdesk.engine.network import Architecture, Stack
from bpdesk.model.predictor.transforms import TargetTransform

# From here on it is quicker to scale the first layer's weights than the rows.
_MANY_ROWS = 4096


@dataclass(frozen=True, eq=False)
class Part:
    """Networks that are averaged before `transform` is inverted. `weights` is their share of each neuron's output."""

    encoding: Encoding
    stack: Stack
    transform: TargetTransform
    weights: tuple[float, ...]
    description: Message | None = None

    def predict(self, raw: np.ndarray) -> np.ndarray:
        """rows x neurons, in the user's units and not yet weighted."""
        encoding, stack = self.encoding, self.stack
        if len(raw) >= _MANY_ROWS:
            encoding, offsets, scales = encoding.unscaled
            stack = stack.scaling_inputs(offsets, scales)
        return self.transform.invert(stack.predict_mean(raw, encoding.write))

    def in_table_order(self) -> Part:
        """The same function with its inputs and outputs in the order of the table's columns, as people expect them."""
        features, neurons = self.encoding.features, self.transform.neurons
        inputs = sorted(range(len(features)), key=lambda index: features[index].source)
        outputs = sorted(range(len(neurons)), key=lambda index: neurons[index].output)
        stack = replace(self.stack, weights=self.stack.weights.copy())
        layers = stack.layers()
        layers[0][:, :-1] = layers[0][:, inputs]
        layers[-1][:] = layers[-1][:, :, outputs]
        return Part(
            Encoding(tuple(features[index] for index in inputs)),
            stack,
            TargetTransform(tuple(neurons[index] for index in outputs)),
            tuple(self.weights[index] for index in outputs),
            self.description,
        )


def stack_of(layers: Sequence[np.ndarray], activations: tuple[str, ...], steepness: np.ndarray | None = None) -> Stack:
    """From layers shaped as `Stack.layers` gives them. One network may leave out the first axis."""
    steepness = np.ones(1) if steepness is None else steepness
    sizes = (layers[0].shape[-2] - 1, *(layer.shape[-1] for layer in layers))
    weights = np.hstack([layer.reshape(len(steepness), -1) for layer in layers])
    return Stack(Architecture(sizes, activations), weights, steepness)
