"""The widget that shows a figure."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from bpdesk.charts.base.canvas import Canvas
from bpdesk.charts.base.drawing import Plane
from bpdesk.charts.base.figure import Figure
from bpdesk.charts.base.painter import Painter

_SMALLEST_PANEL = QSize(110, 95)


class Chart(Canvas[Figure]):
    """Shows a `Figure`. The user's zoom carries over to the next figure if the axes are the same.

    With `draggable`, dragging in a panel emits `dragged` and does not pan.
    """

    row_picked = Signal(int)
    pressed = Signal(int, float, float)  # a click: the panel's index, x and y
    dragged = Signal(int, float, float)

    def __init__(self, figure: Figure | None = None, parent: QWidget | None = None, draggable: bool = False) -> None:
        self.draggable = draggable
        self._held: Plane | None = None
        super().__init__(figure or Figure(), parent)

    def show_figure(self, figure: Figure) -> None:
        shown = self.drawing
        if _axes(figure) == _axes(shown):
            figure = replace(figure, zoom=shown.zoom, hidden=shown.hidden, picked=shown.picked)
        else:
            self.painted.planes.clear()
        self.show_drawing(figure)
        if len(figure.panels) != len(shown.panels):
            self.updateGeometry()

    def show_empty(self, text: str) -> None:
        """Keep the title, and say what to do to get a chart."""
        self.show_figure(Figure(self.drawing.title, empty=text))

    def pick_row(self, row: int | None) -> None:
        """Ring the points of a table row."""
        self.drawing, self._shown = replace(self.drawing, picked=row), None
        self.viewport().update()

    def minimumSizeHint(self) -> QSize:
        least = super().minimumSizeHint()
        figure = self.drawing
        if not figure.columns or not figure.panels:
            return least
        columns = min(figure.columns, len(figure.panels))
        rows = math.ceil(len(figure.panels) / columns)
        return least.expandedTo(QSize(80 + columns * _SMALLEST_PANEL.width(), 80 + rows * _SMALLEST_PANEL.height()))

    def _paint_overlay(self, painter: Painter) -> None:
        for plane in self.painted.planes:
            for spot in self.shown.picked_spots(plane):
                painter.style("accent", "accent", 2, opacity=0.15)
                painter.qt.drawEllipse(spot, 9, 9)

    def _clicked(self, point: QPointF) -> None:
        for rect, name in self.painted.legend:
            if rect.contains(point):
                self.change(hidden=self.drawing.hidden ^ {name})
                return
        if (plane := self.painted.plane_at(point)) is not None:
            hit = self.shown.hit_test(plane, point)
            self.pressed.emit(plane.index, *plane.values(point))
            if hit is not None and hit.key is not None:
                self.pick_row(hit.key)
                self.row_picked.emit(hit.key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._held = self.painted.plane_at(self._at(event)) if self.draggable and plain else None
        if self._held is None:
            super().mousePressEvent(event)
        else:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None or not event.buttons():
            super().mouseMoveEvent(event)
            return
        rect, point = self._held.rect, self._at(event)
        inside = QPointF(min(max(point.x(), rect.left()), rect.right()), min(max(point.y(), rect.top()), rect.bottom()))
        self._hover(None)
        self.dragged.emit(self._held.index, *self._held.values(inside))


def _axes(figure: Figure) -> list[tuple[str, ...]]:
    return [(panel.title, panel.x.label, panel.y.label) for panel in figure.panels]
