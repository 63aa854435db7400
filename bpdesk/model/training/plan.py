"""The network that the settings describe, before any training, and the textbook's rules for its size."""

import math
from dataclasses import dataclass

from bpdesk.core.settings import Settings
from bpdesk.engine.network import Architecture


@dataclass(frozen=True)
class Plan:
    architecture: Architecture
    input_names: list[str]
    output_names: list[str]


def architecture_of(settings: Settings, inputs: int, outputs: int) -> Architecture:
    last: str = settings.output_activation
    if settings.classifies:
        last = "softmax" if settings.class_coding == "softmax" else "logsig"
    return Architecture((inputs, *settings.hidden, outputs), (*[settings.activation] * len(settings.hidden), last))


def root_rule(inputs: int, outputs: int) -> range:
    """√(inputs + outputs) + a, for a from 1 to 10."""
    root = round(math.sqrt(inputs + outputs))
    return range(root + 1, root + 11)


def doubling_rule(inputs: int) -> int:
    return 2 * inputs + 1
