"""How much of a prediction's error is the model's own luck, and not scatter in the measurements."""

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.model.predictor.scales import on_scale, slopes
from bpdesk.model.run import Run
from bpdesk.model.uncertainty.intervals import DEVIATIONS

_MOST_ROWS = 200


class Instability:
    """By how much the predictions would move if the data were drawn again.

    At the `usual` raw rows it is the jackknife estimate (Tukey 1958) from the fold models; without those, it is the
    whole error. Scatter does not grow with the distance from the data, so all that an interval gains there counts too.
    """

    def __init__(self, run: Run, usual: np.ndarray) -> None:
        self._model = model = run.model
        self._shares, self._usual_gap = np.ones(len(model.output_names)), 0.0
        if len(run.fold_models) > 1 and model.intervals and model.domain:
            usual = model.derived.completed(subsample(usual, _MOST_ROWS))
            outputs = [fold.model.predict_raw(usual) for fold in run.fold_models]
            variances = np.var(outputs, axis=0) * (len(outputs) - 1)
            with np.errstate(invalid="ignore", divide="ignore"):
                self._shares = np.fmin(np.mean(variances / model.spread(usual) ** 2, axis=0), 1)
            self._usual_gap = float(np.median(model.domain.measures_and_gaps(usual)[1]))

    def deviation(self, raw: np.ndarray, outputs: np.ndarray, spread: np.ndarray) -> np.ndarray:
        """Rows x outputs: the part of `spread` that is the model's own."""
        model = self._model
        if model.intervals is None:
            return spread
        widths = model.intervals.half_widths(
            raw, on_scale(outputs, model.targets), np.full(outputs.shape, self._usual_gap)
        )
        usual = np.minimum(widths / DEVIATIONS * slopes(outputs, model.targets), spread)
        return np.sqrt(spread**2 - (1 - self._shares) * usual**2)
