"""A form laid out as a table, so that 400 rows open as quickly as 4."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.gui.widgets.basics import tooltip
from bpdesk.gui.widgets.table_view import Index

_ROOT = QModelIndex()
_Role, _Flag, _Align = Qt.ItemDataRole, Qt.ItemFlag, Qt.AlignmentFlag


@dataclass(frozen=True)
class Cell:
    """`hint` is shown, faintly, for an empty `text`. `enter` takes what was typed, and may raise a `BpdeskError`."""

    text: str = ""
    hint: str = ""
    enter: Callable[[str], None] | None = None
    click: Callable[[], None] | None = None
    ticked: bool | None = None


class _FormModel(QAbstractTableModel):
    refused = Signal(object)

    def __init__(self, headings: Sequence[str], cells_of: Callable[[int], Sequence[Cell]]) -> None:
        super().__init__()
        self.headings, self._cells_of, self._rows = headings, cells_of, 0
        self._known: dict[int, Sequence[Cell]] = {}

    def renew(self, rows: int) -> None:
        self._known = {}
        if rows == self._rows:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, len(self.headings) - 1))
        else:
            self.beginResetModel()
            self._rows = rows
            self.endResetModel()

    def cell(self, index: Index) -> Cell:
        if index.row() not in self._known:
            self._known[index.row()] = self._cells_of(index.row())
        return self._known[index.row()][index.column()]

    def rowCount(self, _parent: Index = _ROOT) -> int:
        return self._rows

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole:
            return ((_Align.AlignRight if section else _Align.AlignLeft) | _Align.AlignVCenter).value
        return (
            self.headings[section] if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return _Flag.NoItemFlags
        usable = _Flag.ItemIsEnabled | _Flag.ItemIsSelectable
        return usable | _Flag.ItemIsEditable if self.cell(index).enter else usable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        cell = self.cell(index)
        if role == _Role.DisplayRole:
            return cell.text or cell.hint
        if role == _Role.EditRole:
            return cell.text
        if role == _Role.ToolTipRole and cell.text:
            return tooltip(cell.text)
        if role == _Role.CheckStateRole and cell.ticked is not None:
            return Qt.CheckState.Checked if cell.ticked else Qt.CheckState.Unchecked
        if role == _Role.ForegroundRole and index.column():
            return QColor(theme.current().colour("accent" if cell.text else "goal"))
        if role == _Role.TextAlignmentRole and index.column():
            return (_Align.AlignRight | _Align.AlignVCenter).value
        return None

    def setData(self, index: Index, text: Any, _role: int = _Role.EditRole) -> bool:
        cell = self.cell(index)
        if cell.enter and text.strip() != cell.text:
            try:
                cell.enter(text.strip())
            except BpdeskError as error:
                self.refused.emit(error.message)
        return True


class FormTable(QTableView):
    """The first column stretches; `widths` are those of the others."""

    def __init__(
        self, name: str, headings: Sequence[str], widths: Sequence[int], cells_of: Callable[[int], Sequence[Cell]]
    ) -> None:
        super().__init__()
        self.form = _FormModel(headings, cells_of)
        self.form.setParent(self)
        self.setModel(self.form)
        self.setAccessibleName(name)
        self.setEditTriggers(QTableView.EditTrigger.AllEditTriggers)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACE.s + 2)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, width in enumerate(widths, 1):
            self.setColumnWidth(place, max(width, self.fontMetrics().horizontalAdvance(headings[place]) + SPACE.l))
        self.clicked.connect(self._click)

    def height_for(self, rows: int) -> int:
        return self.horizontalHeader().sizeHint().height() + rows * self.verticalHeader().defaultSectionSize() + 2

    def finish_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() == Qt.Key.Key_Space and index.isValid() and self.form.cell(index).click:
            self._click(index)
        else:
            super().keyPressEvent(event)

    def _click(self, index: QModelIndex) -> None:
        if click := self.form.cell(index).click:
            click()
