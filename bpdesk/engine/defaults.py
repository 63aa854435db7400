"""Each algorithm's own values for the settings that were left to it."""

import math

from bpdesk.core.settings import Settings
from bpdesk.core.settings.preparation import Scaling
from bpdesk.engine.network import Architecture

# MATLAB's six validation checks suit algorithms that make long strides. One that creeps, or whose error is jittery
# from epoch to epoch, would be stopped by them long before it had learnt.
_DEFAULTS: dict[str, dict[str, float]] = {
    "online": {"learning_rate": 0.02, "momentum": 0.0, "patience": 50},
    "gd": {"learning_rate": 0.01, "patience": 100},
    "gdm": {"learning_rate": 0.01, "momentum": 0.9, "patience": 100},
    "gda": {"learning_rate": 0.01, "patience": 100},
    "gdx": {"learning_rate": 0.01, "momentum": 0.9, "patience": 100},
    "rprop": {"patience": 50},
    "scg": {"patience": 50},
    "lbfgs": {"patience": 50},
    "lm": {"patience": 6},
    "adam": {"patience": 200},
}
_BATCH_SIZES = (32, 256)
_RATE_FOR_ONE_NEURON, _FASTEST_RATE = 0.1, 0.03
_SHORT_RUN_STEPS = 2000


def scaling_of(settings: Settings) -> Scaling:
    """MATLAB's min-max leaves bell-shaped inputs small, which slows Adam: its steps have one size whatever theirs."""
    if settings.scaling != "auto":
        return settings.scaling
    return "robust-zscore" if settings.algorithm == "adam" else "robust"


def resolved(settings: Settings) -> Settings:
    """The same settings with the algorithm's defaults in place of None and "auto". Adam's rate and batch stay."""
    defaults = _DEFAULTS.get(settings.algorithm, {})
    chosen: dict[str, object] = {key: value for key, value in defaults.items() if getattr(settings, key) is None}
    chosen["scaling"] = scaling_of(settings)
    if settings.init == "auto":
        # Nguyen and Widrow's rule is for inputs in [-1, 1] and one small layer. It saturates a wide one.
        chosen["init"] = "small" if settings.algorithm == "adam" else "nguyen-widrow"
    return settings.model_copy(update=chosen)


def batch_size_of(settings: Settings, rows: int) -> int:
    """By default the power of 2 nearest to √rows / 4: larger batches are quicker, and a long table has steps enough."""
    least, most = _BATCH_SIZES
    return settings.batch_size or min(max(2 ** round(math.log2(rows) / 2 - 2), least), most)


def adam_rate(settings: Settings, architecture: Architecture, steps: int) -> float:
    """Each weight moves by about the rate, so a wide layer needs less. So does a long run, or it would only jitter."""
    by_width = min(_RATE_FOR_ONE_NEURON / math.sqrt(max(architecture.sizes[:-1]) or 1), _FASTEST_RATE)
    return settings.learning_rate or by_width * min(_SHORT_RUN_STEPS / steps, 1) ** 0.25
