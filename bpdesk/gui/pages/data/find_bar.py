"""Find and replace."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from bpdesk.core.messages import tr
from bpdesk.data.search import Search, next_match
from bpdesk.data.table import Table
from bpdesk.gui.pages.data.editor import TableEditor
from bpdesk.gui.pages.data.sheet import Sheet
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, column, named, row


class FindBar(QWidget):
    def __init__(self, editor: TableEditor, sheet: Sheet) -> None:
        super().__init__()
        self._editor, self._sheet = editor, sheet
        self.text = named(QLineEdit(placeholderText=tr("Find (blank finds empty cells)")), tr("Find"))
        hint = tr("Replace with (blank makes them missing)")
        self.replacement = named(QLineEdit(placeholderText=hint), tr("Replace with"))
        self.where = Chooser(tr("Look in"))
        self.whole_cell, self.match_case = QCheckBox(tr("Whole cell")), QCheckBox(tr("Match case"))
        self.result = ElidedLabel(look="muted")
        find = button(tr("Next"), self.find_next)
        replace = button(tr("Replace all"), self.replace_all)
        close = button(tr("Close"), self.hide, "link")
        first = row((self.text, 1), find, (self.replacement, 1), replace)
        second = row(self.where, self.whole_cell, self.match_case, (self.result, 1), close)
        self.setLayout(column(first, second))
        self.text.returnPressed.connect(self.find_next)
        escape = QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self.hide)
        escape.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.hide()

    def open(self) -> None:
        self.offer_columns()
        self.show()
        self.text.setFocus()
        self.text.selectAll()

    def offer_columns(self) -> None:
        self.where.set_choices([(None, tr("In all columns")), *((name, name) for name in self._sheet.table.names)])

    def _search(self) -> tuple[Search, tuple[str, ...]]:
        names = self._sheet.table.names if self.where.value is None else (self.where.value,)
        return Search(self.text.text(), self.whole_cell.isChecked(), self.match_case.isChecked()), names

    def find_next(self) -> None:
        search, names = self._search()
        table, order = self._sheet.table, self._sheet.cells.order
        after = self._sheet.currentIndex().row(), self._sheet.currentIndex().column()

        def work(_progress: object) -> tuple[int, tuple[int, int] | None]:
            matches = {index: search.rows(each) for index, each in enumerate(table.columns) if each.name in names}
            return sum(int(np.isin(rows, order).sum()) for rows in matches.values()), next_match(matches, order, after)

        self._editor.document.jobs.start(self, "find", work, self._show_match)

    def _show_match(self, found: tuple[int, tuple[int, int] | None]) -> None:
        count, place = found
        self.result.setText(tr("{count} [cell|cells] found", count=count))
        if place:
            self._sheet.setCurrentIndex(self._sheet.cells.index(*place))

    def replace_all(self) -> None:
        search, names = self._search()
        replacement = self.replacement.text()
        said, shown = self._editor.said, self._sheet.cells.order

        def change(table: Table) -> Table:
            table, count = search.replaced(table, names, replacement, shown)
            said.emit(tr("{count} [cell|cells] replaced", count=count), "good" if count else "info")
            return table

        self.result.clear()
        self._editor.change_table(tr("Replace all"), change)
