"""The editable table, with what can be done to its cells, rows and columns."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data import edits
from bpdesk.data.roles import ROLE_NAMES, Roles, RowMark
from bpdesk.data.summary import Summary, summarise
from bpdesk.data.table import KIND_NAMES, Column, Kind, Table
from bpdesk.gui.pages.data.editor import Editor
from bpdesk.gui.pages.data.header import ColumnHeader
from bpdesk.gui.pages.data.model import DataModel
from bpdesk.gui.panel.column_roles import assign_role
from bpdesk.gui.tasks import Progress
from bpdesk.gui.widgets.entering import move_down_on_enter
from bpdesk.gui.widgets.table_view import TableView

_MOST_ROWS_POINTED_AT = 300


class Sheet(TableView):
    conversion_requested = Signal(str)

    def __init__(self, editor: Editor) -> None:
        self.cells = cells = DataModel()
        self.header = header = ColumnHeader(cells)
        super().__init__(tr("Data"), editor.document.tasks, cells, header)
        self._editor = editor
        self.verticalHeader().show()
        self.verticalHeader().setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().customContextMenuRequested.connect(self._show_menu)
        cells.typed.connect(self._type)
        move_down_on_enter(self)
        header.menu_requested.connect(self._show_column_menu)
        self._add(tr("Paste"), self.paste, QKeySequence.StandardKey.Paste)
        self._add(tr("Clear"), self.clear_cells, QKeySequence.StandardKey.Delete)
        self._add(tr("Column…"), self._show_current_column_menu, "Alt+Down")
        separator = QAction(self)
        separator.setSeparator(True)
        self.addAction(separator)
        self.row_actions = [
            self._add(tr("Exclude these rows"), partial(self.mark_rows, "excluded")),
            self._add(tr("Pin them to training"), partial(self.mark_rows, "pinned_training")),
            self._add(tr("Pin them to the test"), partial(self.mark_rows, "pinned_test")),
            self._add(tr("Use them normally"), partial(self.mark_rows, None)),
            self._add(tr("Delete these rows"), self.delete_rows),
            self._add(tr("Add a row at the end"), self.add_row),
        ]

    def _add(self, text: str, act: Callable[[], Any], keys: QKeySequence.StandardKey | str = "") -> QAction:
        action = QAction(text, self)
        action.setShortcut(QKeySequence(keys))
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: act())
        self.addAction(action)
        return action

    def show_table(self, table: Table, roles: Roles) -> None:
        before = self.table
        if (table.rows, len(table.columns)) != (before.rows, len(before.columns)):
            place = self.verticalScrollBar().value()
            self.cells.roles = roles
            self.set_table(table)
            self.updateGeometries()
            self.verticalScrollBar().setValue(table.rows if table.rows == before.rows + 1 > 1 else place)
        self.cells.show(table, roles)
        marked = roles.excluded or roles.pinned_training or roles.pinned_test
        widest = f"{table.rows}  {tr('excluded') if marked else ''}"
        self.verticalHeader().setFixedWidth(self.fontMetrics().horizontalAdvance(widest) + SPACE.l)
        for header in (self.header, self.verticalHeader()):
            header.viewport().update()
        if table is not before:
            self._tasks.start(
                self, "summaries", partial(_summaries, table, self.header.summaries), self._take_summaries
            )

    def least_width(self, kind: Kind) -> int:
        return self.header.least_width(kind)

    def _take_summaries(self, summaries: dict[Column, Summary]) -> None:
        self.header.summaries = summaries
        self.header.viewport().update()

    def point_at(self, names: tuple[str, ...], rows: np.ndarray) -> None:
        """Select these rows of the first of these columns, or whole rows, and scroll to the first."""
        column = self.table.names.index(names[0]) if names else 0
        last = column if names else len(self.table.columns) - 1
        places = np.flatnonzero(np.isin(self.cells.order, rows))[:_MOST_ROWS_POINTED_AT].tolist()
        self.setCurrentIndex(self.cells.index(places[0] if places else max(0, self.rowAt(0)), column))
        selection = QItemSelection()
        for place in places:
            selection.select(self.cells.index(place, column), self.cells.index(place, last))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        self.scrollTo(self.currentIndex())
        self.setFocus()

    def _type(self, name: str, row: int, text: str) -> None:
        self._editor.change_column(
            tr("Edit cell"), name, lambda column: edits.with_texts(column, np.array([row]), [text])
        )

    def paste(self) -> None:
        (rows, columns), text = self.selected_cells(), QGuiApplication.clipboard().text()
        if len(rows) and text:
            onwards = self.cells.order[int((self.cells.order == rows[0]).argmax()) :]
            self._editor.change_table(tr("Paste"), lambda table: edits.pasted(table, text, rows, onwards, columns[0]))

    def clear_cells(self) -> None:
        selection, names = self.selectionModel().selection(), self.table.names
        blocks = [
            (names[block.left() : block.right() + 1], self.cells.order[block.top() : block.bottom() + 1])
            for block in map(selection.at, range(selection.count()))
        ]
        if blocks:
            self._editor.change_table(tr("Clear"), lambda table: edits.cleared(table, blocks))

    def mark_rows(self, mark: RowMark | None) -> None:
        rows, _ = self.selected_cells()
        self._editor.change(tr("Mark rows"), lambda table, roles: (table, roles.mark(rows.tolist(), mark)))

    def delete_rows(self) -> None:
        if len(rows := self.selected_cells()[0]):
            self._editor.change(tr("Delete rows"), partial(edits.without_rows, rows=rows))

    def add_row(self) -> None:
        self._editor.change_table(tr("Add a row"), partial(edits.with_blank_rows, count=1))

    def column_menu(self, index: int) -> QMenu:
        column, menu = self.table.columns[index], QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)

        def offer(text: object, chosen: bool, act: Callable[[], Any]) -> None:
            action = menu.addAction(str(text), act)
            action.setCheckable(True)
            action.setChecked(chosen)

        for role, text in ROLE_NAMES.items():
            offer(
                text,
                role == self.cells.roles.columns[column.name],
                partial(assign_role, self._editor.document, role, column.name),
            )
        menu.addSeparator()
        for kind, text in KIND_NAMES.items():
            offer(text, kind == column.kind, partial(self._set_kind, column.name, kind))
        menu.addSeparator()
        convert = menu.addAction(tr("Convert text to numbers…"), partial(self.conversion_requested.emit, column.name))
        convert.setEnabled(column.kind == "category" or (column.kind == "number" and bool(column.unread)))
        fill = tr("Fill empty cells from above")
        menu.addAction(fill, partial(self._editor.change_column, fill, column.name, edits.filled_down))
        menu.addAction(tr("Rename"), partial(self.rename, index))
        return menu

    def _show_column_menu(self, index: int, position: QPoint) -> None:
        self.column_menu(index).popup(position)

    def _show_current_column_menu(self) -> None:
        if (index := self.currentIndex()).isValid():
            self._show_column_menu(index.column(), self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def _set_kind(self, name: str, kind: Kind) -> None:
        if kind != self.table[name].kind:
            self._editor.change_column(tr("Column kind"), name, partial(edits.with_kind, kind=kind))

    def rename(self, index: int) -> QLineEdit:
        """Type over the name, in the heading."""
        old = self.table.names[index]
        line = QLineEdit(old, self.header.viewport())
        line.setAccessibleName(tr("Column name"))
        line.setGeometry(
            self.header.sectionViewportPosition(index), 0, self.columnWidth(index), line.sizeHint().height()
        )

        def finish(keep: bool) -> None:
            line.blockSignals(True)
            line.deleteLater()
            self.setFocus()
            if keep and line.text() != old:
                self._editor.change(tr("Rename"), partial(edits.renamed, old=old, new=line.text()))

        line.editingFinished.connect(lambda: finish(True))
        line.addAction("", QKeySequence(Qt.Key.Key_Escape), lambda: finish(False)).setShortcutContext(
            Qt.ShortcutContext.WidgetShortcut
        )
        line.show()
        line.selectAll()
        line.setFocus()
        return line


def _summaries(table: Table, known: dict[Column, Summary], progress: Progress) -> dict[Column, Summary]:
    summaries = {}
    for done, column in enumerate(table.columns):
        progress(done / len(table.columns))
        summaries[column] = known.get(column) or summarise(column)
    return summaries
