"""Shows a `Table` of any size. It sorts, copies and exports."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import KIND_NAMES, Column, Kind, Table, distinct_names
from bpdesk.data.writing import as_tsv, write_table
from bpdesk.gui.jobs import JobRunner
from bpdesk.gui.widgets.basics import add_action, popup_menu, tooltip
from bpdesk.gui.widgets.file_dialogs import ask_to_save
from bpdesk.gui.widgets.item_views import ALIGNMENT, DISPLAY, LEFT, RIGHT, ROOT, TOOLTIP, Index, set_up_table

_WIDEST_COLUMN = 260
_ROWS_MEASURED = 40
_CELLS_MEASURED = 600  # fewer rows of a wide table are measured, so that the time stays about the same
_SERIAL_NUMBERS = (1e12, 1e15)  # whole numbers in this range are shown in full: rounded, they would all look alike


def export_table(parent: QWidget, jobs: JobRunner, title: str, name: str, table: Callable[[], Table]) -> None:
    """Ask for a file, then make the table and write it in the background."""
    if path := ask_to_save(parent, title, name, {".xlsx": tr("Excel workbook"), ".csv": tr("CSV table")}):
        jobs.write(path, lambda _: write_table(table(), path))


def _with_comments(table: Table) -> Table:
    if not table.comments:
        return table
    name = distinct_names([*table.names, tr("Note")])[-1]
    return table.with_column(Column.of_texts(name, (table.comments.get(row, "") for row in range(table.rows))))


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

    def rowCount(self, _parent: Index = ROOT) -> int:
        return len(self.order)

    def columnCount(self, _parent: Index = ROOT) -> int:
        return len(self.table.columns)

    def text(self, column: Column, row: int) -> str:
        if self._digits is None or column.kind != "number" or column.clock or row in column.unread:
            return column.text(row)
        value = column.values.item(row)
        is_serial = _SERIAL_NUMBERS[0] <= value < _SERIAL_NUMBERS[1] and value.is_integer()
        return column.text(row) if is_serial else format_number(value, self._digits)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.text(self.table.columns[index.column()], int(self.order[index.row()]))
        if role == ALIGNMENT:
            return RIGHT if self.table.columns[index.column()].kind == "number" else LEFT
        if role == TOOLTIP:
            text = self.table.columns[index.column()].text(int(self.order[index.row()]))
            return tooltip(text) if text else None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return str(self.order[section] + 1) if role == DISPLAY and section < len(self.order) else None
        if section >= len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == ALIGNMENT:
            return RIGHT if column.kind == "number" else LEFT
        if role == TOOLTIP:
            return tooltip(column.name)
        return column.name if role == DISPLAY else None


class TableView(QTableView):
    """`row_picked` gives the row in the table, whatever the sorting. Actions added to it appear in its menu."""

    row_picked = Signal(int)

    def __init__(
        self, name: str, jobs: JobRunner, model: TableModel | None = None, header: QHeaderView | None = None
    ) -> None:
        super().__init__()
        if header:
            self.setHorizontalHeader(header)
        set_up_table(self, name, SPACE.s)
        self._jobs = jobs
        self._shown: np.ndarray | None = None
        self.table_model = model or TableModel()
        self.table_model.setParent(self)
        self.setModel(self.table_model)
        self.setAlternatingRowColors(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        columns = self.horizontalHeader()
        columns.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        columns.setSortIndicatorShown(True)
        columns.setSortIndicatorClearable(True)
        columns.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        columns.sortIndicatorChanged.connect(self._sort)
        columns.sectionPressed.disconnect()
        self.selectionModel().currentRowChanged.connect(self._tell_row)
        add_action(self, tr("Copy"), self.copy, QKeySequence.StandardKey.Copy)
        add_action(self, tr("Export table…"), self.export)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)

    @property
    def table(self) -> Table:
        return self.table_model.table

    def set_table(self, table: Table) -> None:
        """Sorting and widths stay as they are if the columns are the same. A short list that grows may widen them."""
        same_columns = table.names == self.table.names and self.table.rows
        grows = self.table.rows < table.rows <= _ROWS_MEASURED
        if table.rows != self.table.rows:
            self._shown = None
        self.table_model.set_table(table)
        if not same_columns:
            self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        if grows or not same_columns:
            self._fit_columns(widen_only=bool(same_columns))
        self._sort()

    def show_only(self, shown: np.ndarray | None) -> None:
        """Hide the rows for which `shown` is false, until the number of rows changes. None shows them all."""
        self._shown = shown if shown is not None and len(shown) == self.table.rows else None
        self._sort()

    def select_row(self, row: int) -> None:
        """Show and select a row of the table, without `row_picked`."""
        places = np.flatnonzero(self.table_model.order == row)
        if len(places) and places[0] != self.currentIndex().row():
            with QSignalBlocker(self):
                self.selectRow(int(places[0]))

    def selected_cells(self) -> tuple[np.ndarray, list[int]]:
        """The table's rows and columns that have a selected cell, in the order shown."""
        rows = np.zeros(len(self.table_model.order), dtype=bool)
        columns: set[int] = set()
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
        self._jobs.start(self, "copy", lambda _: as_tsv(table.take(rows)), done, label=tr("Copying"))

    def export(self) -> None:
        table, order = self.table, self.table_model.order
        export_table(
            self, self._jobs, tr("Export table"), self.accessibleName(), lambda: _with_comments(table.take(order))
        )

    def _tell_row(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_picked.emit(int(self.table_model.order[index.row()]))

    def _sort(self) -> None:
        header, table = self.horizontalHeader(), self.table
        section = header.sortIndicatorSection()
        rows = np.arange(table.rows) if self._shown is None else np.flatnonzero(self._shown)
        if not 0 <= section < len(table.columns):
            self._jobs.cancel(self, "sort")
            self.table_model.set_order(rows)
            return
        sign = 1 if header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else -1
        keys = table.columns[section].values[rows]
        done = self.table_model.set_order
        self._jobs.start(self, "sort", lambda _: rows[np.argsort(sign * keys, kind="stable")], done)

    def _fit_columns(self, widen_only: bool) -> None:
        width_of = self.fontMetrics().horizontalAdvance
        least = {kind: self.least_width(kind) for kind in KIND_NAMES}
        measured = max(2, min(_ROWS_MEASURED, _CELLS_MEASURED // max(1, len(self.table.columns))))
        rows = range(0, self.table.rows, math.ceil(self.table.rows / measured) or 1)
        for index, column in enumerate(self.table.columns):
            texts = [*(self.table_model.text(column, row) for row in rows), *column.levels[:measured]]
            width = max(width_of(column.name) + SPACE.m, *map(width_of, texts), SPACE.xxl)
            width = max(min(width + SPACE.l + SPACE.xs, _WIDEST_COLUMN), least[column.kind])
            self.setColumnWidth(index, max(width, self.columnWidth(index)) if widen_only else width)

    def least_width(self, _kind: Kind) -> int:
        return 0

    def _show_menu(self, position: QPoint) -> None:
        menu = popup_menu(self)
        menu.addActions(self.actions())
        menu.popup(self.viewport().mapToGlobal(position))
