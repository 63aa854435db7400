"""A form laid out as a table, so that 400 rows open as quickly as 4."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QTableView

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.gui.widgets.basics import tooltip
from bpdesk.gui.widgets.item_views import (
    ALIGNMENT,
    DISPLAY,
    EDIT,
    EDITABLE,
    FOREGROUND,
    RIGHT,
    SELECTABLE,
    TOOLTIP,
    GridModel,
    Index,
    set_up_form,
)


@dataclass(frozen=True)
class Cell:
    """`hint` is shown, faintly, for an empty `text`. `enter` takes what was typed, and may raise a `BpdeskError`."""

    text: str = ""
    hint: str = ""
    enter: Callable[[str], None] | None = None
    click: Callable[[], None] | None = None
    ticked: bool | None = None


class _FormModel(GridModel):
    refused = Signal(object)

    def __init__(self, view: QTableView, headings: Sequence[str], cells_of: Callable[[int], Sequence[Cell]]) -> None:
        super().__init__(view, headings)
        self._cells_of = cells_of
        self._known: dict[int, Sequence[Cell]] = {}

    def renew(self, rows: int, reset: bool = False) -> None:
        self._known = {}
        super().renew(rows, reset)

    def cell(self, index: Index) -> Cell:
        if index.row() not in self._known:
            self._known[index.row()] = self._cells_of(index.row())
        return self._known[index.row()][index.column()]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return RIGHT if role == ALIGNMENT and section else super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return EDITABLE if self.cell(index).enter else SELECTABLE

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        cell = self.cell(index)
        if role == DISPLAY:
            return cell.text or cell.hint
        if role == EDIT:
            return cell.text
        if role == TOOLTIP and cell.text:
            return tooltip(cell.text)
        if role == Qt.ItemDataRole.CheckStateRole and cell.ticked is not None:
            return Qt.CheckState.Checked if cell.ticked else Qt.CheckState.Unchecked
        if role == FOREGROUND and index.column():
            return QColor(theme.current().colour("accent" if cell.text else "goal"))
        if role == ALIGNMENT and index.column():
            return RIGHT
        return None

    def setData(self, index: Index, text: Any, _role: int = EDIT) -> bool:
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
        self.form = _FormModel(self, headings, cells_of)
        self.setModel(self.form)
        set_up_form(self, name, SPACE.s + 2)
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
