"""The card that shows a drawing: pyqtgraph's zoom and pan, hover values, and the menu."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, ClassVar, Generic, TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsItem, QMenu, QScrollArea, QSizePolicy, QToolButton, QWidget

from bpdesk.charts import theme
from bpdesk.charts.base.drawing import Drawing, Hit, Painted, Plane
from bpdesk.charts.base.editing import edited
from bpdesk.charts.base.painter import Painter
from bpdesk.charts.base.tooltip import paint_tooltip
from bpdesk.charts.theme import SPACE, enlarged
from bpdesk.core.messages import tr
from bpdesk.project.figure_edits import FigureEdits

D = TypeVar("D", bound=Drawing)
_BUTTON = 24
_DEEPEST_ZOOM = 1e-9
_WIDEST_VIEW = 1e100
# The scale, and the shares of the view to move right and up.
_KEY_MOVES: dict[int, tuple[float, float, float]] = {
    Qt.Key.Key_Plus: (0.8, 0, 0),
    Qt.Key.Key_Equal: (0.8, 0, 0),
    Qt.Key.Key_Minus: (1.25, 0, 0),
    Qt.Key.Key_Left: (1, -0.1, 0),
    Qt.Key.Key_Right: (1, 0.1, 0),
    Qt.Key.Key_Up: (1, 0, 0.1),
    Qt.Key.Key_Down: (1, 0, -0.1),
}


@contextmanager
def _reporting_errors() -> Iterator[None]:
    """Report an exception instead of raising it: PySide can crash on one from an override that pyqtgraph set off."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)


class Canvas(pg.GraphicsView, Generic[D]):
    """A widget that shows a `Drawing`, as the view's cached background, so hovering repaints only the tooltip.

    The wheel zooms, a drag pans, Shift and a drag zooms to a box, and a double click or Home shows everything.
    `painted` is in the scene's pixels, each of which is `magnification` of the widget's.
    """

    # The window adds its entries (copy, save) here: they need dialogs, which this package cannot import.
    extend_menu: ClassVar[Callable[[Canvas, QMenu], None] | None] = None
    # The window also says where the open project's edits are.
    figure_edits: ClassVar[Callable[[], Mapping[str, FigureEdits]]] = dict

    def __init__(self, drawing: D, parent: QWidget | None = None) -> None:
        self.drawing = drawing
        self.theme = theme.current()
        self.magnification = theme.text_scale()
        self._shown: D | None = None
        self.painted = Painted()
        self._buttons: list[QToolButton] = []
        self._hit: Hit | None = None
        self._pointer: QPointF | None = None
        self._pressed: QPointF | None = None
        self._active_panel = 0
        super().__init__(parent, background=None)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setStyleSheet("QGraphicsView { border: none; padding: 0 }")
        self.setAcceptDrops(False)
        self.setAccessibleName(drawing.title)
        # One view box serves all panels: it is laid over whichever the user takes hold of.
        self._box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self._box.disableAutoRange()
        self._box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self._box.sigRangeChangedManually.connect(self._follow_box)
        self.addItem(self._box)
        self.menu_button = self._button("⋯", tr("Copy or save this chart"), self._open_menu_at_button)
        self.reset_button = self._button("↺", tr("Reset zoom"), self.reset_zoom)
        self.reset_button.hide()

    def _button(self, sign: str, tip: str, action: Callable[[], None]) -> QToolButton:
        button = QToolButton(self)
        button.setText(sign)
        button.setToolTip(tip)
        button.setAccessibleName(tip)
        button.setFixedSize(enlarged(_BUTTON), enlarged(_BUTTON))
        button.setStyleSheet(
            f"QToolButton {{ border: none; border-radius: 5px; padding: 0; font-size: {enlarged(15)}px;"
            f" background: transparent; color: {self.theme.muted} }}"
            f" QToolButton:hover, QToolButton:focus {{ background: {self.theme.raised} }}"
        )
        button.clicked.connect(action)
        self._buttons.append(button)
        return button

    @property
    def shown(self) -> D:
        """`drawing` with the user's edits."""
        if self._shown is None:
            self._shown = edited(self.drawing, Canvas.figure_edits())
        return self._shown

    def show_drawing(self, drawing: D) -> None:
        self.drawing, self._shown = drawing, None
        self.setAccessibleName(drawing.title)
        self.reset_button.setVisible(bool(drawing.zoom))
        self.resetCachedContent()
        self.viewport().update()

    def change(self, **fields: Any) -> None:
        """Show the same drawing with some fields replaced."""
        self.show_drawing(replace(self.drawing, **fields))

    def reset_zoom(self) -> None:
        self.change(zoom={})

    def menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Reset zoom"), self.reset_zoom).setEnabled(bool(self.drawing.zoom))
        if Canvas.extend_menu is not None:
            Canvas.extend_menu(self, menu)
        return menu

    def hit_at(self, point: QPointF) -> Hit | None:
        plane = self.painted.plane_at(point)
        return None if plane is None else self.shown.hit_test(plane, point)

    def _clicked(self, point: QPointF) -> None:
        """The left button went down and up in one place."""

    def _paint_overlay(self, painter: Painter) -> None:
        """What changes too often to be worth repainting the drawing for."""

    def sizeHint(self) -> QSize:
        return QSize(420, 280)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 140)

    def updateMatrix(self, propagate: bool = True) -> None:
        """In place of pyqtgraph's, which always gives the scene the widget's own pixels."""
        self.setSceneRect(QRectF(QPointF(), QSizeF(self.size()) / self.magnification))
        self.setTransform(QTransform.fromScale(self.magnification, self.magnification))

    def widget_rect(self, rect: QRectF) -> QRect:
        """A rectangle of `painted` in the widget's pixels."""
        return self.transform().mapRect(rect).toRect()

    def _at(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return event.position() / self.magnification

    @_reporting_errors()
    def drawBackground(self, qt: QPainter, _exposed: QRectF | QRect) -> None:
        card = self.sceneRect()
        painter = Painter(qt, self.theme, screen=True)
        qt.fillRect(card, painter.colour("window"))
        painter.box(card.adjusted(0.5, 0.5, -0.5, -0.5), "surface", "border", SPACE.radius)
        self.painted = self.shown.paint(painter, card.adjusted(SPACE.m + 2, SPACE.s + 2, -SPACE.m, -SPACE.s))
        self._hit = None if self._pointer is None else self.hit_at(self._pointer)

    @_reporting_errors()
    def drawForeground(self, qt: QPainter, _exposed: QRectF | QRect) -> None:
        painter = Painter(qt, self.theme, screen=True)
        self._paint_overlay(painter)
        if self._hit is not None and self._pointer is not None:
            paint_tooltip(painter, self.sceneRect(), self._pointer, self._hit)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.resetCachedContent()
        for place, button in enumerate(self._buttons, 1):
            button.move(self.width() - SPACE.s - place * button.width(), SPACE.s)

    def _attach_box(self, plane: Plane | None) -> None:
        self._box.setVisible(plane is not None)
        if plane is not None:
            self._active_panel = plane.index
            self._box.setGeometry(plane.rect)
            self._box.invertX(plane.x.reverse)
            self._box.invertY(plane.y.reverse)
            self._box.setRange(xRange=plane.x_range, yRange=plane.y_range, padding=0)
            self._box.updateMatrix()

    def _follow_box(self) -> None:
        (left, right), (bottom, top) = self._box.viewRange()
        view = (float(left), float(right)), (float(bottom), float(top))
        usable = all(_DEEPEST_ZOOM * abs(high) < high - low < _WIDEST_VIEW for low, high in view)
        if usable and self._active_panel < len(self.painted.planes):
            self.change(zoom=self.drawing.zoomed(self.painted, self._active_panel, view))

    def _scrolls(self) -> bool:
        holder = self.parentWidget()
        while holder is not None and not isinstance(holder, QScrollArea):
            holder = holder.parentWidget()
        return holder is not None and holder.verticalScrollBar().maximum() > 0

    def wheelEvent(self, event: QWheelEvent) -> None:
        plane = self.painted.plane_at(self._at(event))
        if plane is None or (self._scrolls() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            event.ignore()
            return
        self._attach_box(plane)
        super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = event.position()
            boxed = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._box.setMouseMode(pg.ViewBox.RectMode if boxed else pg.ViewBox.PanMode)
            self._attach_box(self.painted.plane_at(self._at(event)))
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(None if event.buttons() else self._at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (pressed := self._pressed) is not None:
            self._pressed = None
            super().mouseReleaseEvent(event)
            if (event.position() - pressed).manhattanLength() < QApplication.startDragDistance():
                self._clicked(self._at(event))

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.reset_zoom()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._hover(None)

    def _hover(self, point: QPointF | None) -> None:
        before = self._hit
        self._pointer = point
        self._hit = None if point is None else self.hit_at(point)
        if before is not None or self._hit is not None:
            self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Home:
            self.reset_zoom()
        elif event.key() in _KEY_MOVES and self.painted.planes:
            scale, right, up = _KEY_MOVES[event.key()]
            plane = self.painted.planes[min(self._active_panel, len(self.painted.planes) - 1)]
            self._attach_box(plane)
            self._box.scaleBy((scale, scale))
            middle = plane.rect.center()
            moved = middle + QPointF(right * plane.rect.width(), -up * plane.rect.height())
            self._box.translateBy(self._box.mapSceneToView(moved) - self._box.mapSceneToView(middle))
            self._follow_box()
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu().popup(event.globalPos())

    def _open_menu_at_button(self) -> None:
        self.menu().popup(self.menu_button.mapToGlobal(QPoint(0, self.menu_button.height())))
