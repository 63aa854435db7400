"""The rows that the contests run on."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from bpdesk.project.samples import open_sample


class Data(NamedTuple):
    """Both in [-1, 1], so that the peers need no scaling and bpdesk's min-max changes nothing."""

    inputs: np.ndarray
    targets: np.ndarray

    def sse(self, outputs: np.ndarray) -> float:
        return float(np.sum((np.reshape(outputs, self.targets.shape) - self.targets) ** 2))

    def rmse(self, outputs: np.ndarray) -> float:
        return (self.sse(outputs) / self.targets.size) ** 0.5

    def single(self) -> Data:
        return Data(self.inputs.astype(np.float32), self.targets.astype(np.float32))


def highway() -> Data:
    project = open_sample("highway")
    return Data(
        *(
            _scaled(np.column_stack([project.table[name].values for name in names]))
            for names in (project.roles.inputs, project.roles.targets)
        )
    )


def simulated(rows: int, inputs: int, outputs: int = 1) -> Data:
    """Smooth functions of a few mixtures of the inputs, with a little noise."""
    random = np.random.default_rng(0)
    x = _scaled(random.random((rows, inputs)))
    mixtures = x @ random.normal(0, 2 / np.sqrt(inputs), (inputs, 3 + outputs))
    y = np.sin(mixtures[:, 3:]) + mixtures[:, :1] * np.tanh(mixtures[:, 1:2]) + 0.3 * mixtures[:, 2:3] ** 2
    return Data(x, _scaled(y + random.normal(0, 0.1, y.shape)))


def _scaled(values: np.ndarray) -> np.ndarray:
    return 2 * (values - values.min(axis=0)) / np.ptp(values, axis=0) - 1
