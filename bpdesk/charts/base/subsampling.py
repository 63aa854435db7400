"""Fewer points that make the same picture."""

import numpy as np
from PySide6.QtCore import QRectF

from bpdesk.charts.base.axis import MAX_EXPONENT
from bpdesk.charts.base.drawing import Plane

_MOST_SYMBOLS = 5000


def envelope(plane: Plane, x: np.ndarray, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, ...] | None:
    """Per column of pixels, the first x, least `low` and greatest `high`: no spike is lost.

    None if there are too few points for that to pay, or x does not rise.
    """
    columns = max(int(plane.rect.width()), 2)
    if len(x) <= 2 * columns or not np.all(x[1:] >= x[:-1]):
        return None
    edges = np.linspace(*plane.x_range, columns + 1)
    starts = np.searchsorted(x, 10.0 ** np.minimum(edges, MAX_EXPONENT) if plane.x.log else edges)
    # One point beyond each side carries the line to the frame.
    starts = np.unique(np.clip(np.r_[starts[0] - 1, starts], 0, len(x) - 1))
    stop = starts[-1] + 1
    return x[starts], np.fmin.reduceat(low[:stop], starts), np.fmax.reduceat(high[:stop], starts)


def visible_points(rect: QRectF, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Indices of the pixels to draw, and how many points each stands for. A lone point is always kept."""
    left, top = rect.left() - 4, rect.top() - 4
    inside = np.flatnonzero((x >= left) & (x <= rect.right() + 4) & (y >= top) & (y <= rect.bottom() + 4))
    counts: np.ndarray = np.ones(len(inside))
    side = 2.0
    while len(inside) > _MOST_SYMBOLS:
        stride = int((rect.width() + 8) / side) + 1
        cells = ((y[inside] - top) / side).astype(np.intp) * stride + ((x[inside] - left) / side).astype(np.intp)
        totals = np.bincount(cells, counts)
        kept = np.empty(len(totals), np.intp)
        kept[cells] = inside
        inside = kept[totals > 0]
        counts = totals[totals > 0]
        side *= 1.5
    return inside, counts
