"""The forward pass and the backward pass (Rumelhart, Hinton and Williams 1986)."""

from functools import cached_property, partial

import numpy as np

from bpdesk.engine.activations import ACTIVATIONS
from bpdesk.engine.calls import Call, aligned, product


class Propagation:
    """Buffers for passing a fixed number of rows through a stack of networks, and the calls that do it.

    `inputs` is (networks, rows, fan_in + 1). Outputs and deltas are (units, networks, rows), so that an activation
    runs over one unbroken stretch of memory. Each layer's inputs end in a constant 1, which carries the bias.
    The calls follow later changes to the weights and to `steepness`, which is None for 1.
    """

    def __init__(
        self,
        layers: list[np.ndarray],
        activations: tuple[str, ...],
        steepness: np.ndarray | None,
        rows: int,
        shared_inputs: bool = False,
    ) -> None:
        networks, width, _ = layers[0].shape
        self._layers = layers
        self._activations = [ACTIVATIONS[name] for name in activations]
        self._steepness = None if steepness is None else steepness[:, None]
        dtype = layers[0].dtype
        # Training fetches scattered rows, so they are stored whole. Prediction copies columns.
        self.inputs = aligned((1, width, rows), dtype).mT if shared_inputs else aligned((networks, rows, width), dtype)
        self.inputs[:, :, -1] = 1
        signals = [aligned((layer.shape[2] + 1, networks, rows), dtype) for layer in layers]
        for signal in signals:
            signal[-1] = 1
        self.outputs = [signal[:-1] for signal in signals]
        self.layer_inputs = [self.inputs.mT, *map(_by_network, signals[:-1])]

    @cached_property
    def deltas(self) -> list[np.ndarray]:
        """Per layer, the error's derivative by each net input."""
        return [aligned(output.shape, output.dtype) for output in self.outputs]

    def forward(self) -> list[Call]:
        """From `inputs` to every layer's `outputs`."""
        calls: list[Call] = []
        for index, layer in enumerate(self._layers):
            output, activation = self.outputs[index], self._activations[index]
            calls.append(product(layer.mT, self.layer_inputs[index], _by_network(output)))
            if activation.sigmoid and self._steepness is not None:
                calls.append(partial(np.divide, output, self._steepness, output))
            calls += activation.apply(output)
        return calls

    def backward(self) -> list[Call]:
        """From the error's derivative by the network's outputs, placed in the last of `deltas`, to all of them."""
        calls: list[Call] = []
        spare = aligned((max(output.size for output in self.outputs),), self.inputs.dtype)
        for index in reversed(range(len(self._layers))):
            delta, activation = self.deltas[index], self._activations[index]
            slope = spare[: delta.size].reshape(delta.shape)
            if activation.paired:
                calls += activation.paired(self.outputs[index], delta, slope)
            if activation.slope:
                calls += [*activation.slope(self.outputs[index], slope), partial(np.multiply, delta, slope, delta)]
            if activation.sigmoid and self._steepness is not None:
                calls.append(partial(np.divide, delta, self._steepness, delta))
            if index:
                below = self.deltas[index - 1]
                calls.append(product(self._layers[index][:, :-1], _by_network(delta), _by_network(below)))
        return calls

    def gradient(self, out: list[np.ndarray]) -> list[Call]:
        """From `deltas` to the derivative by each weight, summed over the rows. `out` is shaped like the layers."""
        return [
            product(inputs, _by_network(delta).mT, layer)
            for inputs, delta, layer in zip(self.layer_inputs, self.deltas, out, strict=True)
        ]


def _by_network(signal: np.ndarray) -> np.ndarray:
    return signal.transpose(1, 0, 2)
