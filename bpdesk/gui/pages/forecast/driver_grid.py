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
from bpdesk.gui.widgets.entering import move_down_on_enter
from bpdesk.gui.widgets.table_view import Index
from bpdesk.model.forecast.future import Typed
from bpdesk.model.forecast.outlook import Outlook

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

    def show_outlook(self, outlook: Outlook) -> None:
        """The cell being typed in is not disturbed while the grid keeps its shape."""
        cells, shown = self._cells, self._cells.outlook
        if shown is not None and shown.series is outlook.series and len(shown.steps) == len(outlook.steps):
            cells.outlook = outlook
            self.viewport().update()
        else:
            cells.beginResetModel()
            cells.outlook = outlook
            cells.endResetModel()
        channels = range(len(outlook.series.names))
        for driver in range(len(outlook.series.drivers)):
            unused = set(channels[outlook.series.driver_span(driver)]).isdisjoint(outlook.driver_channels)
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
        self.outlook: Outlook | None = None

    def rowCount(self, _parent: Index = _ROOT) -> int:
        return len(self.outlook.steps) if self.outlook else 0

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self.outlook.series.drivers) if self.outlook else 0

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        assert self.outlook is not None
        cell = index.row(), index.column()
        typed = self._grid.typed.get(cell, "")
        if role == _Role.DisplayRole:
            return typed or self.outlook.driver_text(*cell)
        if role == _Role.ForegroundRole and not typed and not self.outlook.driver_given(*cell):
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
        if self.outlook is None or role != _Role.DisplayRole:
            return None
        series = self.outlook.series
        if orientation == Qt.Orientation.Vertical:
            return series.timeline.text(series.length + section)
        return series.drivers[section].name if section < len(series.drivers) else None
