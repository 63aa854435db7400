"""A grid to type the drivers' future values in. A cell left empty shows, greyed, what is forecast for it."""

from __future__ import annotations

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.widgets.basics import tooltip
from bpdesk.gui.widgets.item_views import move_down_on_enter
from bpdesk.gui.widgets.table_view import Index
from bpdesk.model.tasks.forecast.future import Typed
from bpdesk.model.tasks.forecast.result import ForecastResult

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class DriverGrid(QTableView):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Future drivers"))
        self.setToolTip(tooltip(tr("Type the values that you know. Grey ones are forecast in turn.")))
        self.typed: Typed = {}
        self._cells = _Cells(self)
        self.setModel(self._cells)
        move_down_on_enter(self)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setMinimumSectionSize(90)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACE.s)

    def show_outlook(self, result: ForecastResult) -> None:
        """The cell being typed in is not disturbed while the grid keeps its shape."""
        cells, shown = self._cells, self._cells.result
        if shown is not None and shown.series is result.series and len(shown.steps) == len(result.steps):
            cells.result = result
            self.viewport().update()
        else:
            cells.beginResetModel()
            cells.result = result
            cells.endResetModel()
        channels = range(len(result.series.names))
        for driver in range(len(result.series.drivers)):
            unused = set(channels[result.series.driver_span(driver)]).isdisjoint(result.driver_channels)
            self.setColumnHidden(driver, unused)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            super().keyPressEvent(event)
            return
        for index in self.selectedIndexes():
            self.typed.pop((index.row(), index.column()), None)
        self.edited.emit()


class _Cells(QAbstractTableModel):
    def __init__(self, grid: DriverGrid) -> None:
        super().__init__(grid)
        self._grid = grid
        self.result: ForecastResult | None = None

    def rowCount(self, _parent: Index = _ROOT) -> int:
        return len(self.result.steps) if self.result else 0

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self.result.series.drivers) if self.result else 0

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        assert self.result is not None
        cell = index.row(), index.column()
        typed = self._grid.typed.get(cell, "")
        if role == _Role.DisplayRole:
            return typed or self.result.driver_text(*cell)
        if role == _Role.ForegroundRole and not typed and not self.result.driver_given(*cell):
            return QColor(theme.current().goal)
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return typed if role == _Role.EditRole else None

    def setData(self, index: Index, value: Any, _role: int = _Role.EditRole) -> bool:
        self._grid.typed.pop((index.row(), index.column()), None)
        if text := str(value).strip():
            self._grid.typed[index.row(), index.column()] = text
        self._grid.edited.emit()
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if self.result is None or role != _Role.DisplayRole:
            return None
        series = self.result.series
        if orientation == Qt.Orientation.Vertical:
            return series.timeline.text(series.length + section)
        return series.drivers[section].name if section < len(series.drivers) else None
