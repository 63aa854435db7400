"""Starting weights."""

from __future__ import annotations

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.network import Architecture

_LEAST_GAIN = 0.3
_NARROW_LAYER = 12  # With no more neurons than this, smaller weights can stall a deep network.


def draw_weights(architecture: Architecture, settings: Settings, random: np.random.Generator) -> np.ndarray:
    """One network's flat weights. A search draws its first generation by Nguyen and Widrow's rule."""
    if settings.init == "uniform":
        return random.uniform(settings.init_low, settings.init_high, architecture.weight_count)
    weights = np.zeros((1, architecture.weight_count))
    layers = architecture.layers(weights)
    if settings.init == "small":
        _small([layer for (layer,) in layers], architecture.activations, random)
        return weights[0]
    for (layer,), activation in zip(layers, architecture.activations, strict=True):
        spread = settings.init != "glorot" and activation in ("tanh", "logsig") and len(layer) > 1
        if spread and not np.shares_memory(layer, layers[-1]):
            _nguyen_widrow(layer, random)
            if activation == "logsig":
                layer *= 2  # logsig(2x) is steep where tanh(x) does.
        else:
            _glorot(layer, random)
    return weights[0]


def _glorot(layer: np.ndarray, random: np.random.Generator) -> None:
    """Glorot and Bengio (2010): signals and deltas keep their size from layer to layer. Biases start at 0."""
    bound = np.sqrt(6 / sum(layer[:-1].shape))
    layer[:-1] = random.uniform(-bound, bound, layer[:-1].shape)


def _small(layers: list[np.ndarray], activations: tuple[str, ...], random: np.random.Generator) -> None:
    """Glorot's weights, smaller in a wide network's first and last layers, so that there is little to unlearn.

    The biases of sigmoid neurons are spread. With none, a tanh network is an odd function of centred inputs, and
    sits on a plateau before it finds a square or a product.
    """
    for layer, activation in zip(layers[:-1], activations, strict=False):
        _glorot(layer, random)
        if activation in ("tanh", "logsig"):
            layer[-1] = random.uniform(-1, 1, layer.shape[1])
            layer *= 2 if activation == "logsig" else 1
    _glorot(layers[-1], random)
    gain = np.clip(_NARROW_LAYER / layers[0].shape[1], _LEAST_GAIN, 1)
    layers[0][:-1] *= gain
    layers[-1][:-1] *= gain


def _nguyen_widrow(layer: np.ndarray, random: np.random.Generator) -> None:
    """Nguyen and Widrow (1990): the hidden neurons' steep parts are spread evenly over inputs in [-1, 1]."""
    fan_in, neurons = layer[:-1].shape
    length = 0.7 * neurons ** (1 / fan_in)
    directions = random.uniform(-1, 1, (fan_in, neurons))
    layer[:-1] = directions * (length / np.sqrt((directions * directions).sum(axis=0)))
    layer[-1] = length * np.sign(directions[0]) * (2 * np.arange(neurons) + 1 - neurons) / max(neurons - 1, 1)
