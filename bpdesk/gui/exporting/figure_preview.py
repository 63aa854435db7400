"""A figure as it will be on paper, drawn smaller."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel

from bpdesk.charts.base.drawing import Drawing
from bpdesk.charts.files import PrintSettings, render_image
from bpdesk.core.messages import tr
from bpdesk.gui.jobs import JobRunner


class FigurePreview(QLabel):
    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self._jobs = jobs
        self.setAccessibleName(tr("Preview"))
        self.setFixedSize(560, 400)

    def show_sheet(self, drawing: Drawing, sheet: PrintSettings) -> None:
        width, height = sheet.pixels()
        fit = min(self.width() / width, self.height() / height) * self.devicePixelRatioF()
        small = replace(sheet, dpi=max(int(sheet.dpi * fit), 1))
        self._jobs.start(self, "preview", lambda _: render_image(drawing, small), self._show_image)

    def _show_image(self, image: QImage) -> None:
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.setPixmap(QPixmap.fromImage(image))
