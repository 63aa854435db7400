"""Shows a `Table` of any size. It sorts, copies and exports."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import KIND_NAMES, Column, Kind, Table
from bpdesk.data.writing import as_tsv, write_table
from bpdesk.gui.tasks import TaskRunner
from bpdesk.gui.widgets.basics import tooltip
from bpdesk.gui.widgets.file_dialogs import ask_to_save

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _ALIGNMENT, _TOOLTIP = (
    role.value for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.ToolTipRole)
)
_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
_RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
_WIDEST_COLUMN = 260
_ROWS_MEASURED = 40


class TableModel(QAbstractTableModel):
    """`order[i]` is the table's row that is shown in place i. With `digits=None`, numbers are shown in full."""

    def __init__(self, digits: int | None = 4) -> None:
        super().__init__()
        self.table = Table(())
        self.order = np.arange(0)
        self._digits = digits

    def set_table(self, table: Table) -> None:
        self.beginResetModel()
        self.table, self.order = table, np.arange(table.rows)
        self.endResetModel()

    def set_order(self, order: np.ndarray) -> None:
        self.beginResetModel()
        self.order = order
        self.endResetModel()

    def rowCount(self, _parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self.table.columns)

    def text(self, column: Column, row: int) -> str:
        if self._digits is None or column.kind != "number" or row in column.unread:
            return column.text(row)
        value = column.values.item(row)
        is_serial = 1e12 <= value < 1e15 and value.is_integer()  # Rounding would make them all look alike.
        return column.text(row) if is_serial else format_number(value, self._digits)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.text(self.table.columns[index.column()], int(self.order[index.row()]))
        if role == _ALIGNMENT:
            return _RIGHT if self.table.columns[index.column()].kind == "number" else _LEFT
        if role == _TOOLTIP:
            text = self.table.columns[index.column()].text(int(self.order[index.row()]))
            return tooltip(text) if text else None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return str(self.order[section] + 1) if role == _DISPLAY and section < len(self.order) else None
        if section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == _ALIGNMENT:
            return _RIGHT if column.kind == "number" else _LEFT
        return column.name if role == _DISPLAY else tooltip(column.name) if role == _TOOLTIP else None


class TableView(QTableView):
    """`row_picked` gives the row in the table, whatever the sorting. Actions added to it appear in its menu."""

    row_picked = Signal(int)

    def __init__(
        self, name: str, tasks: TaskRunner, model: TableModel | None = None, header: QHeaderView | None = None
    ) -> None:
        super().__init__()
        if header:
            self.setHorizontalHeader(header)
        self.setAccessibleName(name)
        self._tasks = tasks
        self.table_model = model or TableModel()
        self.table_model.setParent(self)
        self.setModel(self.table_model)
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + SPACE.s)
        # Highlighting asks of every selected cell, which is far too slow with a million rows.
        columns.setHighlightSections(False)
        rows.setHighlightSections(False)
        columns.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        columns.setSortIndicatorShown(True)
        columns.setSortIndicatorClearable(True)
        columns.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        columns.sortIndicatorChanged.connect(self._sort)
        columns.sectionPressed.disconnect()
        self.selectionModel().currentRowChanged.connect(self._tell_row)
        copy = QAction(tr("Copy"), self)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        export = QAction(tr("Export table…"), self)
        export.triggered.connect(self.export)
        self.addActions([copy, export])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)

    @property
    def table(self) -> Table:
        return self.table_model.table

    def set_table(self, table: Table) -> None:
        """Sorting and widths stay as they are if the columns are the same."""
        same_columns = table.names == self.table.names and self.table.rows
        self.table_model.set_table(table)
        if not same_columns:
            self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
            self._fit_columns()
        self._sort()

    def select_row(self, row: int) -> None:
        """Show and select a row of the table, without `row_picked`."""
        places = np.flatnonzero(self.table_model.order == row)
        if len(places) and places[0] != self.currentIndex().row():
            self.blockSignals(True)
            self.selectRow(int(places[0]))
            self.blockSignals(False)

    def selected_cells(self) -> tuple[np.ndarray, list[int]]:
        """The table's rows and columns that have a selected cell, in the order shown."""
        rows, columns = np.zeros(len(self.table_model.order), dtype=bool), set[int]()
        selection = self.selectionModel().selection()
        for block in map(selection.at, range(selection.count())):
            rows[block.top() : block.bottom() + 1] = True
            columns.update(range(block.left(), block.right() + 1))
        return self.table_model.order[rows], sorted(columns)

    def copy(self) -> None:
        """Copy the selection, or with none the whole table. More than one cell goes with its column names."""
        rows, columns = self.selected_cells()
        table = self.table
        if len(rows) == len(columns) == 1:
            QGuiApplication.clipboard().setText(table.columns[columns[0]].text(int(rows[0])))
            return
        if columns:
            table = replace(table, columns=tuple(table.columns[index] for index in columns))
        else:
            rows = self.table_model.order
        done = QGuiApplication.clipboard().setText
        self._tasks.start(self, "copy", lambda _: as_tsv(table.take(rows)), done, label=tr("Copying"))

    def export(self) -> None:
        kinds = {".xlsx": tr("Excel workbook"), ".csv": tr("CSV table")}
        if path := ask_to_save(self, tr("Export table"), self.accessibleName(), kinds):
            table, order = self.table, self.table_model.order
            self._tasks.write(path, lambda _: write_table(table.take(order), path))

    def _tell_row(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_picked.emit(int(self.table_model.order[index.row()]))

    def _sort(self) -> None:
        header, table = self.horizontalHeader(), self.table
        section = header.sortIndicatorSection()
        if not 0 <= section < len(table.columns):
            self._tasks.cancel(self, "sort")
            self.table_model.set_order(np.arange(table.rows))
            return
        sign = 1 if header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else -1
        keys = table.columns[section].values
        self._tasks.start(self, "sort", lambda _: np.argsort(sign * keys, kind="stable"), self.table_model.set_order)

    def _fit_columns(self) -> None:
        width_of = self.fontMetrics().horizontalAdvance
        least = {kind: self.least_width(kind) for kind in KIND_NAMES}
        # Fewer rows of a wide table are measured, so that the time stays about the same.
        measured = max(2, min(_ROWS_MEASURED, 600 // max(1, len(self.table.columns))))
        rows = range(0, self.table.rows, -(-self.table.rows // measured) or 1)
        for index, column in enumerate(self.table.columns):
            texts = [*(self.table_model.text(column, row) for row in rows), *column.levels[:measured]]
            width = max(width_of(column.name) + SPACE.m, *map(width_of, texts), SPACE.xxl)
            self.setColumnWidth(index, max(min(width + SPACE.l + SPACE.xs, _WIDEST_COLUMN), least[column.kind]))

    def least_width(self, _kind: Kind) -> int:
        return 0

    def _show_menu(self, position: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.popup(self.viewport().mapToGlobal(position))
