"""What each input adds to one prediction: Shapley values."""

from dataclasses import dataclass

import numpy as np

from bpdesk.analysis.context import AnalysisContext, Progress, no_progress, shown_value
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.splits import subsample
from bpdesk.data.table import Column, Table
from bpdesk.data.variables import Variable

_PREDICTIONS = 16_000
_FEWEST_PATHS, _MOST_PATHS = 32, 1000
_BLOCK_ROWS = 2048


@dataclass(frozen=True, eq=False)
class Contributions:
    """One prediction taken apart: `average` plus a response's `values` (responses x inputs) is `predicted`.

    The inputs are the free ones, with their values in `point`.
    """

    responses: tuple[str, ...]
    inputs: tuple[Variable, ...]
    point: np.ndarray
    average: np.ndarray
    predicted: np.ndarray
    values: np.ndarray

    def label(self, index: int) -> str:
        return f"{self.inputs[index].name} = {shown_value(self.inputs[index], self.point[index])}"

    def table(self) -> Table:
        """From the average prediction, through each input's part, to this prediction."""
        labels = [tr("average"), *map(self.label, range(len(self.inputs))), tr("prediction")]
        steps = np.column_stack([self.average, self.values, self.predicted])
        columns = (Column(name, "number", row) for name, row in zip(self.responses, steps, strict=True))
        return Table((Column.of_texts(tr("input"), labels), *columns))


def contributions_of_row(context: AnalysisContext, row: int) -> Contributions:
    if not 0 <= row < context.table.rows:
        raise BpdeskError("no_such_row", "The table's rows are numbered from 1 to {rows}.", rows=context.table.rows)
    return contributions(context, context.run.raw(np.array([row]))[0])


def contributions(context: AnalysisContext, point: np.ndarray, progress: Progress = no_progress) -> Contributions:
    """Štrumbelj and Kononenko (2014): walk from measured rows to `point`, changing the inputs in a random order.

    Each order is also walked backwards, which is exact for effects of single inputs and of pairs.
    """
    free = context.free
    size = len(free)
    paths = int(np.clip(_PREDICTIONS // (2 * size + 2), _FEWEST_PATHS, _MOST_PATHS))
    rows = subsample(context.sample, paths)
    starts = np.tile(rows, (paths // len(rows), 1))
    orders = np.random.default_rng(0).permuted(np.tile(np.arange(size), (len(starts), 1)), axis=1)
    starts = np.vstack([starts, starts])
    orders = np.vstack([orders, size - 1 - orders])
    values = np.zeros((size, len(context.responses)))
    average = np.zeros(len(context.responses))
    step = max(1, _BLOCK_ROWS // (size + 1))
    count = len(starts)
    for first in range(0, count, step):
        progress(first / count)
        order = orders[first : first + step]
        path = np.repeat(starts[first : first + step, None], size + 1, axis=1)
        path[:, :, free] = np.where(order[:, None] < np.arange(size + 1)[:, None], point[free], path[:, :, free])
        path[:, -1] = point
        outputs = context.model.predict_raw(path.reshape(-1, len(point))).reshape(len(order), size + 1, -1)
        values += np.take_along_axis(np.diff(outputs, axis=1), order[:, :, None], axis=1).sum(axis=0)
        average += outputs[:, 0].sum(axis=0)
    predicted = context.model.predict_raw(point[None])[0]
    inputs = tuple(context.inputs[index] for index in free)
    return Contributions(context.responses, inputs, point[free], average / count, predicted, values.T / count)
