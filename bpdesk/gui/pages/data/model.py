"""The project's table as editable cells, tinted by what is missing, unreadable or excluded."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor

from bpdesk.charts import theme
from bpdesk.charts.theme import blend
from bpdesk.core.messages import format_number, phrase, tr
from bpdesk.data.formulas.parser import shown
from bpdesk.data.roles import Roles, RowMark
from bpdesk.data.table import Table
from bpdesk.gui.widgets.basics import tooltip
from bpdesk.gui.widgets.item_views import BACKGROUND, DISPLAY, EDIT, EDITABLE, FOREGROUND, SELECTABLE, TOOLTIP, Index
from bpdesk.gui.widgets.table_view import TableModel

NOTE_MARK = "  ✎"
_FORMULA_DIGITS = 6
_MARKS: dict[RowMark, tuple[object, str]] = {
    "excluded": (phrase("excluded"), "muted"),
    "pinned_training": (phrase("training"), "training"),
    "pinned_test": (phrase("test"), "test"),
}


class DataModel(TableModel):
    """`typed` gives the column's name, the table's row and the new text; the table changes only through `show`."""

    typed = Signal(str, int, str)

    def __init__(self) -> None:
        super().__init__(digits=None)
        self.roles = Roles({})
        colours = theme.current()
        self._missing = QColor(blend(colours.surface, colours.muted, 0.13))
        self._unread = QColor(blend(colours.surface, colours.validation, 0.28))
        self._faint = QColor(blend(colours.surface, colours.muted, 0.6))

    def show(self, table: Table, roles: Roles) -> None:
        """Take a table of the same shape. Order, selection and scrolling stay."""
        self.table, self.roles = table, roles
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return SELECTABLE if index.isValid() and self.table.columns[index.column()].formula else EDITABLE

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY and (column := self.table.columns[index.column()]).formula:
            return format_number(column.values[self.order.item(index.row())], _FORMULA_DIGITS)
        if role not in (BACKGROUND, FOREGROUND, TOOLTIP):
            return super().data(index, DISPLAY if role == EDIT else role)
        column, row = self.table.columns[index.column()], self.order.item(index.row())
        if role == FOREGROUND:
            unused = row in self.roles.excluded or self.roles.columns.get(column.name) == "ignored"
            return self._faint if unused else None
        if role == BACKGROUND:
            if row in column.unread:
                return self._unread
            return self._missing if np.isnan(column.values[row]) else None
        text = tr("{text} (counts as missing)", text=column.text(row)) if row in column.unread else column.text(row)
        return tooltip(f"{self.table.address(column.name, row)}: {text or tr('missing')}")

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if str(value) != self.data(index):
            self.typed.emit(self.table.columns[index.column()].name, self.order.item(index.row()), str(value))
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical and section < len(self.order):
            return self._row_heading(self.order.item(section), role)
        if orientation == Qt.Orientation.Horizontal and role == TOOLTIP and section < len(self.table.columns):
            column = self.table.columns[section]
            formula = column.formula and f"= {shown(column.formula)}"
            return tooltip("\n".join(filter(None, (column.name, formula, column.unit, str(column.span())))))
        return super().headerData(section, orientation, role)

    def _row_heading(self, row: int, role: int) -> Any:
        comment = self.table.comments.get(row)
        if role == TOOLTIP:
            return tooltip(comment) if comment else None
        name, colour = next((look for mark, look in _MARKS.items() if row in getattr(self.roles, mark)), ("", ""))
        if role == DISPLAY:
            return f"{row + 1}  {name}".rstrip() + (NOTE_MARK if comment else "")
        return QColor(theme.current().colour(colour)) if role == FOREGROUND and colour else None
