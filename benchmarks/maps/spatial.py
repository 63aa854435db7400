"""Whether the AUC that is stated for clustered points holds in a new area."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from benchmarks import print_table
from bpdesk.data.reading import ReadOptions
from bpdesk.data.table import Column, Table
from bpdesk.model.tasks.registry import start_training
from bpdesk.model.validation.metrics import roc
from bpdesk.project.starting import new_project

_SIDE = 10_000.0  # metres
_INPUTS = 6
_WAVES = 150
_NEW_AREAS = 12


@dataclass(frozen=True)
class Survey:
    """Distances are in metres. The inputs, and a hidden cause of strength `hidden`, vary smoothly over `scale`."""

    clusters: int
    spread: float
    scale: float
    hidden: float
    signal: float = 1.0
    rows: int = 600

    def table(self, random: np.random.Generator) -> Table:
        """A new area each time, under the same law."""
        centres = random.uniform(0, _SIDE, (self.clusters, 2))
        points = centres[np.arange(self.rows) % self.clusters] + random.normal(0, self.spread, (self.rows, 2))
        points = random.permutation(points)
        inputs = [self._field(random, points) + 0.15 * random.normal(size=self.rows) for _ in range(_INPUTS)]
        cause = 1.2 * inputs[0] - 0.8 * inputs[1] + 0.6 * inputs[2] * inputs[0]
        logit = self.signal * cause + self.hidden * self._field(random, points) - 0.7
        columns = {"easting": 500_000 + points[:, 0], "northing": 3_400_000 + points[:, 1]}
        columns |= {f"factor {letter}": values for letter, values in zip("abcdef", inputs, strict=True)}
        columns["landslide"] = (random.logistic(size=self.rows) < logit) * 1.0
        return Table(tuple(Column(name, "number", values.round(3)) for name, values in columns.items()))

    def _field(self, random: np.random.Generator, points: np.ndarray) -> np.ndarray:
        """A Gaussian random field of variance 1, as a sum of waves."""
        phases = points @ random.normal(0, 1 / self.scale, (2, _WAVES)) + random.uniform(0, 2 * np.pi, _WAVES)
        return np.cos(phases).sum(axis=1) * np.sqrt(2 / _WAVES)


SURVEYS = {
    "40 tight clusters": Survey(40, 120, 500, 2.5),
    "15 wide clusters": Survey(15, 400, 500, 2.0),
    "clusters, no signal": Survey(40, 120, 500, 3.0, signal=0.0),
    "even, long reach": Survey(600, 1, 1200, 2.0),
    "independent rows": Survey(600, 1, 0.01, 1.0),
}


def trial(survey: Survey, draw: int, effort: str, split: str) -> tuple[float, float, bool]:
    """The stated AUC, the mean AUC in new areas, and whether the folds were blocks."""
    random = np.random.default_rng(draw)
    project = new_project(survey.table(random), None, ReadOptions(), ["landslide"])
    settings = project.settings.changed(effort=effort, workers=1, split=split)
    run = start_training(project.table, project.roles, settings).finish().result()
    areas = [survey.table(random) for _ in range(_NEW_AREAS)]
    curves = [roc(area["landslide"].values == 1, run.model.predict(area).outputs[:, 1]) for area in areas]
    true = float(np.mean([curve.area for curve in curves if curve]))
    return run.verdict.targets[0].scores[0].auc, true, run.verdict.method.key == "spatial_folds"


def measure(draws: int, effort: str) -> None:
    lines = []
    for name, survey in SURVEYS.items():
        stated, true, blocked = np.mean([trial(survey, draw, effort, "auto") for draw in range(draws)], axis=0)
        naive, naive_true, _ = np.mean([trial(survey, draw, effort, "random") for draw in range(draws)], axis=0)
        aucs = [f"{auc:.3f}" for auc in (stated, true, naive, naive_true)]
        lines.append([name, f"{round(blocked * draws)} of {draws}", *aucs])
    print_table(["Survey", "Blocks", "Stated AUC", "New area", "Stated, split=random", "New area, split=random"], lines)
