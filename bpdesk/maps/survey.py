"""Whether an inventory covers only part of the rasters, so that the rest has no events because nobody looked."""

import numpy as np

from bpdesk.data.splits import subsample
from bpdesk.data.trends import ranks
from bpdesk.maps.area import Area

_FEWEST_EVENTS = 30
_LEAST_SHARE_MISSED = 0.2
_CELLS_COMPARED = 5000
_PENALTY, _ROUNDS = 1.0, 20


def surveyed_cells(area: Area, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Those within the events' outline, if like ground beyond it should have had many events too. Otherwise all."""
    from scipy.spatial import ConvexHull, QhullError

    centres, cells = np.column_stack(area.centres()), area.rows_at(x, y)
    events = np.column_stack([x, y])[cells >= 0]
    everywhere = np.ones(len(centres), bool)
    if len(events) < _FEWEST_EVENTS:
        return everywhere
    try:
        outline = ConvexHull(events)
    except QhullError:  # They lie along a line.
        return everywhere
    # The outermost events lie about half their usual spacing inside the edge of the survey.
    margin = (outline.volume / len(events)) ** 0.5 / 2
    inside = np.all([centres @ edge[:2] + edge[2] <= margin for edge in outline.equations], axis=0)
    if inside.mean() > 1 - _LEAST_SHARE_MISSED:
        return everywhere
    return inside if _share_expected_outside(area, cells[cells >= 0], inside) > _LEAST_SHARE_MISSED else everywhere


def _share_expected_outside(area: Area, events: np.ndarray, inside: np.ndarray) -> float:
    """By a log-linear density of the events in the layers' ranks, fitted `inside` by Newton's method."""
    cells = subsample(np.arange(len(inside)), _CELLS_COMPARED)
    inside = inside[cells]
    if inside.sum() < _FEWEST_EVENTS:
        return 0.0
    values = np.column_stack(
        [ranks(np.nan_to_num(each.values[np.append(cells, events)])) for each in area.cells.columns]
    )
    ground, found = np.split((values - values.mean(axis=0)) / (values.std(axis=0) + 1e-12), [len(cells)])
    own = ground[inside]
    ground = ground.clip(own.min(axis=0), own.max(axis=0))
    weights = np.zeros(own.shape[1])
    for _ in range(_ROUNDS):
        density = np.exp(own @ weights)
        mean = np.average(own, axis=0, weights=density)
        curvature = len(found) * np.atleast_2d(np.cov(own.T, aweights=density)) + _PENALTY * np.eye(len(weights))
        weights += np.linalg.solve(curvature, (found - mean).sum(axis=0) - _PENALTY * weights).clip(-1, 1)
    density = np.exp(ground @ weights)
    return float(density[~inside].sum() / density.sum())
