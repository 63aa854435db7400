"""A trained model: it takes and gives the user's units."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from bpdesk.data.table import Kind, Table
from bpdesk.data.variables import Variable, raw_inputs
from bpdesk.model.intervals import Intervals
from bpdesk.model.part import Part
from bpdesk.model.prediction import Prediction
from bpdesk.model.support import Support

INVALID = -1
_BLOCK_ROWS = 4096


@dataclass(frozen=True, eq=False)
class Model:
    """The weighted sum of its parts. Its outputs are its targets or, with a `coding`, the classes of its one target.

    Numbers are then clipped to `bounds` (low and high per target; None is open). Softmax probabilities are raised to
    the power 1 / `temperature` and made to sum to 1 again.
    """

    inputs: tuple[Variable, ...]
    targets: tuple[Variable, ...]
    parts: tuple[Part, ...]
    coding: Literal["softmax", "binary"] | None = None
    bounds: tuple[tuple[float | None, float | None], ...] = ()
    temperature: float = 1.0
    intervals: Intervals | None = None
    support: Support | None = None

    @property
    def output_names(self) -> tuple[str, ...]:
        return self.targets[0].levels if self.coding else tuple(target.name for target in self.targets)

    @property
    def input_kinds(self) -> dict[str, Kind]:
        """What a reader should expect of a file of new rows."""
        return {variable.name: variable.kind for variable in self.inputs}

    def predict_raw(self, raw: np.ndarray) -> np.ndarray:
        """The raw matrix, rows x inputs -> rows x outputs."""
        outputs = np.zeros((len(raw), len(self.output_names)))
        for start in range(0, len(raw), _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            for part in self.parts:
                outputs[block, part.transform.outputs] += part.predict(raw[block]) * part.weights
        if self.temperature != 1:
            outputs **= 1 / self.temperature
            outputs /= outputs.sum(axis=1, keepdims=True)
        return self.bounded(outputs)

    def bounded(self, outputs: np.ndarray) -> np.ndarray:
        """Clip in place to the targets' bounds."""
        for index, (low, high) in enumerate(self.bounds):
            np.clip(outputs[:, index], low, high, out=outputs[:, index])
        return outputs

    def classes(self, outputs: np.ndarray) -> np.ndarray:
        """Each row's class code. Under the textbook's coding, a row without exactly one output over 0.5 is INVALID."""
        codes = outputs.argmax(axis=1)
        return np.where((outputs > 0.5).sum(axis=1) == 1, codes, INVALID) if self.coding == "binary" else codes

    def predict(self, table: Table) -> Prediction:
        """Predict the table's rows. Its columns are matched by name."""
        matched = raw_inputs(table, self.inputs)
        return self.prediction(matched.values).noting(matched)

    def prediction(self, raw: np.ndarray) -> Prediction:
        """Outputs with their intervals and extrapolation flags."""
        outputs = self.predict_raw(raw)
        low, high = self.intervals.around(outputs) if self.intervals else (outputs * np.nan, outputs * np.nan)
        return Prediction(
            inputs=self.inputs,
            targets=self.targets,
            raw=raw,
            outputs=outputs,
            low=self.bounded(low),
            high=self.bounded(high),
            classes=self.classes(outputs) if self.coding else None,
            extrapolation=self.support.outside(raw) if self.support else np.zeros(len(raw), dtype=bool),
        )
