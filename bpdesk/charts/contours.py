"""Marks for a field on any grid: its contours with their labels, and the area where it is positive."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from bpdesk.charts.base import Mark
from bpdesk.charts.base.drawing import Plane
from bpdesk.charts.base.painter import SMALL, Painter, text_width

_LABEL_HEIGHT, _WIDEST_LABEL = 16, 230
# Where along its line a label is tried, in turn.
_PLACES = (0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9)


def contour_lines(x: np.ndarray, y: np.ndarray, values: np.ndarray, level: float = 0.0) -> list[np.ndarray]:
    """Each as points x 2."""
    from contourpy import contour_generator

    return [np.asarray(line) for line in contour_generator(x, y, values, line_type="Separate").lines(level)]


def positive_area(x: np.ndarray, y: np.ndarray, values: np.ndarray) -> list[np.ndarray]:
    """Its outlines and those of its holes, each as points x 2."""
    from contourpy import contour_generator

    filled = contour_generator(x, y, values, fill_type="OuterOffset").filled(0.0, np.inf)
    shapes, offsets = cast("tuple[list[np.ndarray], list[np.ndarray]]", filled)
    return [ring for shape, ends in zip(shapes, offsets, strict=True) for ring in np.split(shape, ends[1:-1])]


@dataclass(frozen=True, eq=False)
class Area(Mark):
    """Fills what lies within an odd number of the `rings`."""

    rings: Sequence[np.ndarray]

    def paint(self, painter: Painter, plane: Plane) -> None:
        path = QPainterPath()
        for ring in self.rings:
            path.addPolygon(QPolygonF(list(map(QPointF, *plane.pixels(*ring.T)))))
        painter.style(self.colour, opacity=self.opacity)
        painter.qt.drawPath(path)


@dataclass(frozen=True, eq=False)
class Contour(Mark):
    lines: Sequence[np.ndarray]
    label: str = ""
    width: float = 2.0
    dashed: bool = False

    def paint(self, painter: Painter, plane: Plane) -> None:
        for line in self.lines:
            painter.curve(*plane.pixels(*line.T), painter.pen(self.colour, self.width, self.opacity, self.dashed))

    def paint_key(self, painter: Painter, x: float, y: float) -> None:
        painter.segments([x, y, x + 16, y], painter.pen(self.colour, self.width, self.opacity, self.dashed))


@dataclass(frozen=True, eq=False)
class ContourLabels(Mark):
    """Puts each contour's label on its longest line, clear of the earlier ones and of the point `clear_of`."""

    contours: Sequence[Contour]
    clear_of: np.ndarray

    def paint(self, painter: Painter, plane: Plane) -> None:
        across, down = map(float, plane.pixels(*self.clear_of))
        taken = [QRectF(across - 14, down - 30, 90, 60)]
        for contour in self.contours:
            tags = self._tags(contour, plane)
            # A contour that is in the legend can be told from there, if there is no room.
            if tag := next((tag for tag in tags if not any(map(tag.intersects, taken))), None):
                taken.append(tag)
                painter.box(tag, "surface", radius=3, opacity=0.88)
                x, y = tag.center().x(), tag.center().y()
                painter.text(x, y, contour.label, contour.colour, anchor=0.5, size=SMALL, room=tag.width() - 4)

    @staticmethod
    def _tags(contour: Contour, plane: Plane) -> list[QRectF]:
        rect, tags = plane.rect, []
        width = min(text_width(contour.label, SMALL) + 8, _WIDEST_LABEL, rect.width())
        for line in sorted(contour.lines, key=len, reverse=True):
            shown = [spot for spot in map(QPointF, *plane.pixels(*line.T)) if rect.contains(spot)]
            for spot in (shown[int(place * len(shown))] for place in _PLACES if shown):
                left = min(max(spot.x() - width / 2, rect.left()), rect.right() - width)
                top = min(max(spot.y() - _LABEL_HEIGHT / 2, rect.top()), rect.bottom() - _LABEL_HEIGHT)
                tags.append(QRectF(left, top, width, _LABEL_HEIGHT))
        return tags
