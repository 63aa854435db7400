"""From targets in the user's units to a network's outputs, and back."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bpdesk.core.settings.preparation import Scaling
from bpdesk.data.encoding import scale_of

LARGEST_EXPONENT = 300.0
# A network's answer may pass the range of its training targets by this many times that range, and no more.
REACH = 5
_LEAST_POSITIVE = 1e-300


@dataclass(frozen=True)
class OutputScale:
    """One output neuron, which stands for column `output` of the model's answers.

    u = log(y) where power is 0, and otherwise sign(y) · |y| ^ power
    neuron = (u - offset) · scale

    On the way back y is clipped to [low, high], so that no network can run away. None leaves an end open.
    """

    output: int
    offset: float = 0.0
    scale: float = 1.0
    power: float = 1.0
    low: float | None = None
    high: float | None = None

    def apply(self, answers: np.ndarray) -> np.ndarray:
        transformed = np.log(answers) if self.power == 0 else _signed_power(answers, self.power)
        return (transformed - self.offset) * self.scale

    def invert(self, neuron: np.ndarray) -> np.ndarray:
        transformed = neuron / self.scale + self.offset
        if self.power == 0:
            answers = np.exp(np.minimum(transformed, LARGEST_EXPONENT))
        else:
            answers = _signed_power(transformed, 1 / self.power)
        return answers.clip(self.low, self.high)


@dataclass(frozen=True)
class TargetTransform:
    neurons: tuple[OutputScale, ...]

    @property
    def outputs(self) -> list[int]:
        return [neuron.output for neuron in self.neurons]

    def apply(self, answers: np.ndarray) -> np.ndarray:
        """rows x the model's outputs -> rows x neurons."""
        return np.stack([neuron.apply(answers[:, neuron.output]) for neuron in self.neurons], axis=-1)

    def invert(self, signals: np.ndarray) -> np.ndarray:
        """... x neurons -> the same shape in the user's units; column i stands for `outputs[i]`."""
        return np.stack([neuron.invert(signals[..., i]) for i, neuron in enumerate(self.neurons)], axis=-1)


def fit_transform(
    answers: np.ndarray, outputs: Sequence[int], scaling: Scaling, powers: Sequence[float] | None = None
) -> TargetTransform:
    """Scale each of `outputs`, raised to its power, by the known values in `answers`: training rows only."""
    neurons = []
    for output, power in zip(outputs, powers or [1.0] * len(outputs), strict=True):
        known = answers[:, output][~np.isnan(answers[:, output])]
        offset, scale = scale_of(OutputScale(output, power=power).apply(known), scaling) if len(known) else (0.0, 1.0)
        neurons.append(OutputScale(output, offset, scale or 1.0, power, *_reach_of(known, power)))
    return TargetTransform(tuple(neurons))


def identity_transform(classes: int) -> TargetTransform:
    return TargetTransform(tuple(OutputScale(output) for output in range(classes)))


def _reach_of(known: np.ndarray, power: float) -> tuple[float | None, float | None]:
    if not len(known) or known.min() == known.max():
        return None, None
    reach = REACH * float(np.ptp(known))
    lowest, highest = float(known.min()), float(known.max())
    # Under a logarithm the way down is as many decades again, and never reaches 0.
    return max(lowest * (lowest / highest), _LEAST_POSITIVE) if power == 0 else lowest - reach, highest + reach


def _signed_power(values: np.ndarray, power: float) -> np.ndarray:
    return values if power == 1 else np.sign(values) * np.abs(values) ** power
