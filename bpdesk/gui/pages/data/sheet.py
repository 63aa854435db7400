"""The editable table, with what can be done to its cells, rows and columns."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data import edits
from bpdesk.data.formulas.columns import without_formula
from bpdesk.data.roles import ROLE_NAMES, Roles, RowMark
from bpdesk.data.summary import Summary, summarise
from bpdesk.data.table import KIND_NAMES, Column, Kind, Table
from bpdesk.gui.jobs import Progress
from bpdesk.gui.pages.data.editor import TableEditor
from bpdesk.gui.pages.data.header import ColumnHeader
from bpdesk.gui.pages.data.model import NOTE_MARK, DataModel
from bpdesk.gui.panel.column_roles import assign_role
from bpdesk.gui.panel.direction_menu import add_directions
from bpdesk.gui.widgets.basics import add_action, named, popup_menu
from bpdesk.gui.widgets.item_views import move_down_on_enter
from bpdesk.gui.widgets.table_view import TableView

_MOST_ROWS_POINTED_AT = 300


class Sheet(TableView):
    conversion_requested = Signal(str)
    formula_requested = Signal(str)

    def __init__(self, editor: TableEditor) -> None:
        self.cells = cells = DataModel()
        self.header = header = ColumnHeader(cells)
        super().__init__(tr("Data"), editor.document.jobs, cells, header)
        self._editor = editor
        self.verticalHeader().show()
        self.verticalHeader().setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().customContextMenuRequested.connect(self._show_menu)
        cells.typed.connect(self._type)
        self.doubleClicked.connect(self._edit_formula)
        move_down_on_enter(self)
        header.menu_requested.connect(self._show_column_menu)
        add_action(self, tr("Paste"), self.paste, QKeySequence.StandardKey.Paste)
        add_action(self, tr("Clear"), self.clear_cells, QKeySequence.StandardKey.Delete)
        add_action(self, tr("Column…"), self._show_current_column_menu, "Alt+Down")
        self.addAction("").setSeparator(True)
        self.row_actions = [
            add_action(self, tr("Exclude these rows"), partial(self.mark_rows, "excluded")),
            add_action(self, tr("Pin to the training set"), partial(self.mark_rows, "pinned_training")),
            add_action(self, tr("Pin to the test set"), partial(self.mark_rows, "pinned_test")),
            add_action(self, tr("Use them normally"), partial(self.mark_rows, None)),
            add_action(self, tr("Write a note"), self.write_note, "Shift+F2"),
            add_action(self, tr("Delete these rows"), self.delete_rows),
            add_action(self, tr("Add a row at the end"), self.add_row),
        ]

    def show_table(self, table: Table, roles: Roles) -> None:
        before = self.table
        if (table.rows, len(table.columns)) != (before.rows, len(before.columns)):
            place = self.verticalScrollBar().value()
            self.cells.roles = roles
            self.set_table(table)
            self.updateGeometries()
            row_added = before.rows > 0 and table.rows == before.rows + 1
            self.verticalScrollBar().setValue(table.rows if row_added else place)
            if before.columns and len(table.columns) > len(before.columns) and table.columns[-1].formula:
                self.horizontalScrollBar().setValue(self.horizontalScrollBar().maximum())
        self.cells.show(table, roles)
        marked = roles.excluded or roles.pinned_training or roles.pinned_test
        widest = f"{table.rows}  {tr('excluded') if marked else ''}{NOTE_MARK if table.comments else ''}"
        self.verticalHeader().setFixedWidth(self.fontMetrics().horizontalAdvance(widest) + SPACE.l)
        for header in (self.header, self.verticalHeader()):
            header.viewport().update()
        if table is not before:
            work = partial(_summaries, table, self.header.summaries)
            self._jobs.start(self, "summaries", work, self._take_summaries)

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
        rows = np.array([row])
        self._editor.change_column(tr("Edit cell"), name, lambda column: edits.with_texts(column, rows, [text]))

    def _edit_formula(self, index: QModelIndex) -> None:
        if (column := self.table.columns[index.column()]).formula:
            self.formula_requested.emit(column.name)

    def paste(self) -> None:
        rows, columns = self.selected_cells()
        text = QGuiApplication.clipboard().text()
        if len(rows) and text:
            onwards = self.cells.order[int((self.cells.order == rows[0]).argmax()) :]
            self._editor.change_table(tr("Paste"), lambda table: edits.pasted(table, text, rows, onwards, columns[0]))

    def clear_cells(self) -> None:
        selection = self.selectionModel().selection()
        names = self.table.names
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
        rows, _ = self.selected_cells()
        if len(rows):
            self._editor.change(tr("Delete rows"), partial(edits.without_rows, rows=rows))

    def add_row(self) -> None:
        self._editor.change_table(tr("Add a row"), partial(edits.with_blank_rows, count=1))

    def column_menu(self, index: int) -> QMenu:
        column = self.table.columns[index]
        menu = popup_menu(self)

        def offer(text: object, chosen: bool, act: Callable[[], Any]) -> None:
            action = menu.addAction(str(text), act)
            action.setCheckable(True)
            action.setChecked(chosen)

        for role, text in ROLE_NAMES.items():
            assign = partial(assign_role, self._editor.document, role, column.name)
            offer(text, role == self.cells.roles.columns[column.name], assign)
        add_directions(menu, self._editor.document, [column.name])
        menu.addSeparator()
        if column.formula:
            delete = tr("Delete the column")
            menu.addAction(tr("Edit the formula…"), partial(self.formula_requested.emit, column.name))
            menu.addAction(tr("Rename"), partial(self.rename, index))
            menu.addAction(delete, partial(self._editor.change, delete, partial(without_formula, name=column.name)))
            return menu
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
            self._editor.change_column(tr("Column type"), name, partial(edits.with_kind, kind=kind))

    def rename(self, index: int) -> QLineEdit:
        """Type over the name, in the heading."""
        old = self.table.names[index]
        place = QRect(self.header.sectionViewportPosition(index), 0, self.columnWidth(index), 0)

        def take(new: str) -> None:
            self._editor.change(tr("Rename"), partial(edits.renamed, old=old, new=new))

        return self._type_over(self.header.viewport(), place, old, tr("Column name"), take)

    def write_note(self) -> QLineEdit | None:
        """Type a note for the selected rows, over the first."""
        rows, _ = self.selected_cells()
        if not len(rows):
            return None
        first = int((self.cells.order == rows[0]).argmax())
        self.scrollTo(self.cells.index(first, max(self.columnAt(0), 0)))
        place = QRect(0, self.rowViewportPosition(first), self.viewport().width(), 0)

        def take(text: str) -> None:
            self._editor.change_table(tr("Note"), lambda table: table.with_comment(rows.tolist(), text))

        return self._type_over(self.viewport(), place, self.table.comments.get(int(rows[0]), ""), tr("Note"), take)

    def _type_over(self, parent: QWidget, place: QRect, old: str, name: str, take: Callable[[str], None]) -> QLineEdit:
        line = named(QLineEdit(old, parent, placeholderText=name), name)
        line.setGeometry(place.adjusted(0, 0, 0, line.sizeHint().height()))

        def finish(keep: bool) -> None:
            line.blockSignals(True)
            line.deleteLater()
            self.setFocus()
            if keep and line.text() != old:
                take(line.text())

        line.editingFinished.connect(lambda: finish(True))
        add_action(line, "", lambda: finish(False), "Esc")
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
