"""Starting weights."""

from __future__ import annotations

import numpy as np

from bpdesk.core.settings import Settings
from bpdesk.engine.network import Architecture


def draw_weights(architecture: Architecture, settings: Settings, random: np.random.Generator) -> np.ndarray:
    """One network's flat weights. A search draws its first generation by Nguyen and Widrow's rule."""
    if settings.init == "uniform":
        return random.uniform(settings.init_low, settings.init_high, architecture.weight_count)
    weights = np.zeros((1, architecture.weight_count))
    layers = architecture.layers(weights)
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


def _nguyen_widrow(layer: np.ndarray, random: np.random.Generator) -> None:
    """Nguyen and Widrow (1990): the hidden neurons' steep parts are spread evenly over inputs in [-1, 1]."""
    fan_in, neurons = layer[:-1].shape
    length = 0.7 * neurons ** (1 / fan_in)
    directions = random.uniform(-1, 1, (fan_in, neurons))
    layer[:-1] = directions * (length / np.sqrt((directions * directions).sum(axis=0)))
    layer[-1] = length * np.sign(directions[0]) * (2 * np.arange(neurons) + 1 - neurons) / max(neurons - 1, 1)
