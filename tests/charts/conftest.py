import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication


class ChartDriver:
    """Shows a chart, looks at its pixels, and works the mouse on it."""

    def __init__(self, qtbot):
        self.qtbot = qtbot

    def show(self, canvas, width=640, height=420):
        self.qtbot.addWidget(canvas)
        canvas.resize(width, height)
        canvas.show()
        canvas.grab()
        return canvas

    def pixels(self, source):
        image = source if isinstance(source, QImage) else source.grab().toImage()
        image = image.convertToFormat(QImage.Format.Format_RGBX8888)
        return pg.functions.ndarray_from_qimage(image)[..., :3].astype(int)

    def where(self, source, colour, tolerance=40):
        """The x and the y of the pixels of about that colour."""
        gaps = np.abs(self.pixels(source) - list(bytes.fromhex(colour[1:]))).sum(axis=2)
        return np.nonzero(gaps <= tolerance)[::-1]

    def spot(self, canvas, x, y, panel=0):
        canvas.grab()
        return QPointF(*map(float, canvas.painted.planes[panel].pixels(x, y)))

    def click(self, canvas, point):
        self.qtbot.mouseClick(canvas.viewport(), Qt.MouseButton.LeftButton, pos=point.toPoint())

    def move(self, canvas, point, held=Qt.MouseButton.NoButton):
        there = canvas.mapToGlobal(point)
        event = QMouseEvent(QMouseEvent.Type.MouseMove, point, there, Qt.NoButton, held, Qt.NoModifier)
        QApplication.sendEvent(canvas.viewport(), event)

    def drag(self, canvas, start, stop, modifier=Qt.NoModifier):
        self.qtbot.mousePress(canvas.viewport(), Qt.LeftButton, modifier, start.toPoint())
        for point in ((start + stop) / 2, stop):
            self.qtbot.wait(15)  # pyqtgraph drops moves that come too close together
            self.move(canvas, point, Qt.LeftButton)
        self.qtbot.mouseRelease(canvas.viewport(), Qt.LeftButton, modifier, stop.toPoint())
        canvas.grab()

    def wheel(self, canvas, point, notches):
        turn = QPoint(0, 120 * notches)
        there = canvas.mapToGlobal(point)
        event = QWheelEvent(point, there, QPoint(), turn, Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False)
        QApplication.sendEvent(canvas.viewport(), event)
        canvas.grab()


@pytest.fixture
def driver(qtbot):
    return ChartDriver(qtbot)
