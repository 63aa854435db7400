"""What the true results may be, away from the measured runs."""

import numpy as np

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.gaussian_process import GaussianProcess, fit_processes
from bpdesk.data.splits import subsample
from bpdesk.model.predictor.scales import in_units, on_scale

_MOST_ROWS, _MOST_INPUTS, _FEWEST_RESULTS = 200, 30, 4
_PROCESSES = 8


class Belief:
    """Several Gaussian processes for each of these targets, since few runs leave it open which inputs matter."""

    def __init__(self, context: AnalysisContext, targets: tuple[str, ...], count: int = _PROCESSES) -> None:
        self._context = context
        self._random = np.random.default_rng(context.run.settings.seed)
        answers = on_scale(context.run.answers[context.sample_rows], context.model.targets)
        self._processes: dict[int, list[GaussianProcess]] = {}
        for index, name in enumerate(context.responses):
            if name in targets:
                known = ~np.isnan(answers[:, index])
                points, categories = self._points(context.sample[known]), context.is_category[context.free]
                results, some = answers[known, index], subsample(np.arange(len(points)), _MOST_ROWS)
                processes = fit_processes(points[some], categories, results[some], count, self._random)
                if len(some) < len(points):
                    processes = [process.given(points, results) for process in processes]
                self._processes[index] = processes

    @staticmethod
    def suits(context: AnalysisContext, most_rows: int = _MOST_ROWS) -> bool:
        """A larger table pins the model down, and its own intervals are then the better guide."""
        if context.classifies or len(context.measured) > most_rows or len(context.free) > _MOST_INPUTS:
            return False
        return bool(np.isfinite(context.run.answers[context.measured]).sum(axis=0).min() >= _FEWEST_RESULTS)

    @property
    def scatter(self) -> np.ndarray:
        """The standard deviation of a measurement, on each target's scale."""
        noises = np.zeros(len(self._context.responses))
        for index, processes in self._processes.items():
            noises[index] = processes[0].noise
        return np.sqrt(noises)

    def predict(self, raw: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The means and deviations by the most probable process: rows x targets, on each target's scale.

        The other targets have no mean, and a deviation of 0.
        """
        means, deviations = np.zeros((2, len(raw), len(self._context.responses)))
        means[:] = np.nan
        for index, processes in self._processes.items():
            means[:, index], deviations[:, index] = processes[0].predict(self._points(raw))
        return means, deviations

    def draws(self, raw: np.ndarray, each: int, together: bool) -> np.ndarray:
        """Draws x rows x targets in the user's units, `each` from every process.

        Unless `together`, a row's draws are right only by themselves.
        """
        from scipy.special import ndtri

        model, points = self._context.model, self._points(raw)
        count = max(map(len, self._processes.values()), default=1)
        drawn = np.tile(on_scale(model.predict_raw(raw), model.targets), (count, each, 1, 1))
        for index, processes in self._processes.items():
            for block, process in zip(drawn, processes, strict=True):
                mean, deviation = process.predict(points)
                if together:
                    half = process.errors(points, self._random.normal(size=(each // 2, len(raw))))
                    block[..., index] = mean + np.vstack([half, -half])
                else:
                    block[..., index] = mean + deviation * ndtri((self._random.permutation(each) + 0.5) / each)[:, None]
        outputs = model.bounded(in_units(drawn, model.targets).reshape(-1, len(model.targets)))
        return outputs.reshape(count * each, len(raw), len(model.targets))

    def _points(self, raw: np.ndarray) -> np.ndarray:
        context = self._context
        return (np.nan_to_num(raw - context.low) / context.spans)[:, context.free]
