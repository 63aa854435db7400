"""A grid to type the drivers' future values in. A cell left empty shows, greyed, what is forecast for it."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.widgets.basics import tooltip
from bpdesk.gui.widgets.item_views import (
    ALIGNMENT,
    DISPLAY,
    EDIT,
    FOREGROUND,
    RIGHT,
    GridModel,
    Index,
    move_down_on_enter,
)
from bpdesk.model.tasks.forecast.forecast import ForecastResult
from bpdesk.model.tasks.forecast.future import Typed


class _DriversModel(GridModel):
    """A row for each step ahead, and a column for each driver."""

    edited = Signal()

    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self.typed: Typed = {}
        self.result: ForecastResult | None = None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        assert self.result is not None
        cell = index.row(), index.column()
        typed = self.typed.get(cell, "")
        if role == DISPLAY:
            return typed or self.result.driver_text(*cell)
        if role == FOREGROUND and not typed and not self.result.driver_given(*cell):
            return QColor(theme.current().goal)
        if role == ALIGNMENT:
            return RIGHT
        return typed if role == EDIT else None

    def setData(self, index: Index, value: Any, _role: int = EDIT) -> bool:
        self.typed.pop((index.row(), index.column()), None)
        if text := str(value).strip():
            self.typed[index.row(), index.column()] = text
        self.edited.emit()
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if self.result and role == DISPLAY and orientation == Qt.Orientation.Vertical:
            return self.result.series.timeline.text(self.result.series.length + section)
        return super().headerData(section, orientation, role)


class DriverGrid(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Future drivers"))
        self.setToolTip(tooltip(tr("Type the values that you know. Grey ones are forecast in turn.")))
        self.cells = _DriversModel(self)
        self.setModel(self.cells)
        move_down_on_enter(self)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setMinimumSectionSize(90)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACE.s)

    def show_result(self, result: ForecastResult) -> None:
        before = self.cells.result
        self.cells.result = result
        if before and before.series is result.series and len(before.steps) == len(result.steps):
            self.viewport().update()  # unlike `renew`, this does not disturb the cell being typed in
        else:
            self.cells.headings = [driver.name for driver in result.series.drivers]
            self.cells.renew(len(result.steps), reset=True)
        for driver in range(len(result.series.drivers)):
            self.setColumnHidden(driver, not result.uses_driver(driver))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            super().keyPressEvent(event)
            return
        for index in self.selectedIndexes():
            self.cells.typed.pop((index.row(), index.column()), None)
        self.cells.edited.emit()
