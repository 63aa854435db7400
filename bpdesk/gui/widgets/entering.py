"""Typing a column of values into a table, as in a spreadsheet."""

from __future__ import annotations

from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget


def move_down_on_enter(view: QTableView) -> None:
    """Otherwise the next value typed replaces the last. Call it once the view has its delegate."""

    def move(_editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        below = view.currentIndex().siblingAtRow(view.currentIndex().row() + 1)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and below.isValid():
            view.setCurrentIndex(below)

    view.itemDelegate().closeEditor.connect(move)
