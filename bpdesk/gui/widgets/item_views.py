"""What the tables' models and views have in common."""

from __future__ import annotations

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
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


def move_down_on_enter(view: QTableView) -> None:
    """Otherwise the next value typed replaces the last. Call it once the view has its delegate."""

    def move(_editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        below = view.currentIndex().siblingAtRow(view.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            view.setCurrentIndex(below)

    view.itemDelegate().closeEditor.connect(move)
