"""A trained model: it takes and gives the user's units."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from bpdesk.data.table import Kind, Table
from bpdesk.data.variables import Variable, raw_inputs
from bpdesk.model.predictor.bounds import Bounds, bounded
from bpdesk.model.predictor.part import Part
from bpdesk.model.predictor.prediction import Prediction
from bpdesk.model.uncertainty.calibration import tempered
from bpdesk.model.uncertainty.extrapolation import TrainingDomain
from bpdesk.model.uncertainty.intervals import DEVIATIONS, Intervals

INVALID = -1
_BLOCK_ROWS = 65_536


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
    bounds: tuple[Bounds, ...] = ()
    temperature: float = 1.0
    intervals: Intervals | None = None
    domain: TrainingDomain | None = None

    @property
    def output_names(self) -> tuple[str, ...]:
        return self.targets[0].levels if self.coding else tuple(target.name for target in self.targets)

    @property
    def input_kinds(self) -> dict[str, Kind]:
        """The kind of each input column, for reading a file of new rows."""
        return {variable.name: variable.kind for variable in self.inputs}

    def predict_raw(self, raw: np.ndarray) -> np.ndarray:
        """The raw matrix, rows x inputs -> rows x outputs."""
        outputs = np.zeros((len(raw), len(self.output_names)))
        for start in range(0, len(raw), _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            for part in self.parts:
                predicted = part.predict(raw[block])
                for output, column, weight in zip(part.transform.outputs, predicted.T, part.weights, strict=True):
                    outputs[block, output] += column * weight
        return self.bounded(tempered(outputs, self.temperature))

    def bounded(self, outputs: np.ndarray) -> np.ndarray:
        """Clip in place to the targets' bounds."""
        return bounded(outputs, self.bounds)

    def spread(self, raw: np.ndarray, outputs: np.ndarray | None = None) -> np.ndarray:
        """The standard deviation that goes with the interval, rows x outputs. Pass `outputs` if they are at hand."""
        return self.uncertainty(raw, self.predict_raw(raw) if outputs is None else outputs)[0]

    def uncertainty(self, raw: np.ndarray, outputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The spread, NaN without intervals, and each row's distance from the data: over 1 is extrapolation."""
        distances, gaps = self.domain.distances_and_gaps(raw) if self.domain else np.zeros((2, len(raw)))
        widths = self.intervals.half_widths(raw, outputs, gaps) if self.intervals else outputs * np.nan
        return widths / DEVIATIONS, distances

    def disagreement(self, raw: np.ndarray) -> np.ndarray:
        """The standard deviation between the networks, rows x outputs: high where new data would teach most."""
        centre = self.predict_raw(raw)
        variance = np.zeros_like(centre)
        for part in self.parts:
            each = part.transform.invert(part.stack.predict(raw, part.encoding.write))
            outputs = part.transform.outputs
            variance[:, outputs] += ((each - centre[:, outputs]) ** 2).mean(axis=0) * part.weights
        return np.sqrt(variance)

    def classes(self, outputs: np.ndarray) -> np.ndarray:
        """Each row's class code. Under the textbook's coding, a row without exactly one output over 0.5 is INVALID."""
        codes = outputs.argmax(axis=1)
        return np.where((outputs > 0.5).sum(axis=1) == 1, codes, INVALID) if self.coding == "binary" else codes

    def predict(self, table: Table) -> Prediction:
        """Predict the table's rows. Its columns are matched by name."""
        matched = raw_inputs(table, self.inputs, read_cells=True)
        # A row with text that the model cannot use, or with no input at all, is outside the data too.
        unknown = matched.unusable | np.isnan(matched.values).all(axis=1)
        prediction = self.prediction(matched.values)
        return replace(prediction, extrapolation=prediction.extrapolation | unknown, notes=matched.notes)

    def prediction(self, raw: np.ndarray) -> Prediction:
        """Outputs with their intervals and extrapolation flags."""
        outputs = self.predict_raw(raw)
        spread, distances = self.uncertainty(raw, outputs)
        return Prediction(
            inputs=self.inputs,
            targets=self.targets,
            raw=raw,
            outputs=outputs,
            low=self.bounded(outputs - DEVIATIONS * spread),
            high=self.bounded(outputs + DEVIATIONS * spread),
            classes=self.classes(outputs) if self.coding else None,
            extrapolation=distances > 1,
        )
