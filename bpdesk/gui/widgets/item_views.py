"""What the tables' models and views have in common."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# Plain integers, which are quicker to compare than enums: Qt asks a model for each role of each cell.
DISPLAY = Qt.ItemDataRole.DisplayRole.value
EDIT = Qt.ItemDataRole.EditRole.value
TOOLTIP = Qt.ItemDataRole.ToolTipRole.value
ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
BACKGROUND = Qt.ItemDataRole.BackgroundRole.value
FOREGROUND = Qt.ItemDataRole.ForegroundRole.value
LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
RIGHT = (Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter).value
SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
EDITABLE = SELECTABLE | Qt.ItemFlag.ItemIsEditable


class GridModel(QAbstractTableModel):
    """Keeps the shape and the headings, so that a subclass need only write `data`."""

    def __init__(self, view: QTableView, headings: Sequence[str] = ()) -> None:
        super().__init__(view)
        self.headings = headings
        self._rows = 0

    def renew(self, rows: int, reset: bool = False) -> None:
        """Have the cells drawn again. The selection is lost only with `reset`, or another number of rows."""
        if reset or rows != self._rows:
            self.beginResetModel()
            self._rows = rows
            self.endResetModel()
        else:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, len(self.headings) - 1))

    def rowCount(self, _parent: Index = ROOT) -> int:
        return self._rows

    def columnCount(self, _parent: Index = ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and orientation == Qt.Orientation.Horizontal and section < len(self.headings):
            return self.headings[section]
        return LEFT if role == ALIGNMENT else None


def set_up_table(view: QTableView, name: str, row_padding: int) -> None:
    """Rows of one line and one height. Tab leaves the table."""
    view.setAccessibleName(name)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + row_padding)
    # Highlighting looks at every selected cell, which is far too slow with a million rows.
    view.verticalHeader().setHighlightSections(False)
    view.horizontalHeader().setHighlightSections(False)


def set_up_form(view: QTableView, name: str, row_padding: int) -> None:
    """A table that is filled in like a form. Its first column, of names, stretches."""
    set_up_table(view, name, row_padding)
    view.setEditTriggers(QTableView.EditTrigger.AllEditTriggers)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.verticalHeader().hide()
    view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)


def set_up_list(view: QTableView, name: str, row_padding: int) -> None:
    """A table that looks like a list. Its first column, of names, stretches. Call it once the view has its model."""
    set_up_table(view, name, row_padding)
    view.setShowGrid(False)
    view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    view.verticalHeader().hide()
    view.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)


def move_down_on_enter(view: QTableView) -> None:
    """Otherwise the next value typed replaces the last. Call it once the view has its delegate."""

    def move(_editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        below = view.currentIndex().siblingAtRow(view.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            view.setCurrentIndex(below)

    view.itemDelegate().closeEditor.connect(move)
