"""Shows what a conversion would do to a column before it is made, and lets the user correct it."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHeaderView

from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.conversions import Conversion, by_hand, conversions
from bpdesk.data.table import Column, Table
from bpdesk.gui.pages.data.editor import TableEditor
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, column, label, row, set_look
from bpdesk.gui.widgets.item_views import DISPLAY, EDIT, EDITABLE, SELECTABLE, Index, move_down_on_enter
from bpdesk.gui.widgets.table_view import TableModel, TableView

_WIDTH = 340
_BECOMES = 1
_TEXTS_SHOWN = 2000
_ENOUGH_CONVERTED = 0.7  # the most careful conversion is proposed that converts this share of what the best one does


class _PreviewModel(TableModel):
    """`typed` gives a text and the number that the user wants for it."""

    typed = Signal(str, str)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return EDITABLE if index.column() == _BECOMES else SELECTABLE

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == EDIT:
            return "" if self.order[index.row()] in self.table.columns[_BECOMES].unread else super().data(index)
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        self.typed.emit(self.data(self.index(index.row(), 0)), str(value))
        return True

    def show(self, table: Table) -> None:
        """Take a table of the same texts. The selection stays."""
        self.table = table
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))


class Converter(QFrame):
    def __init__(self, editor: TableEditor) -> None:
        super().__init__()
        self._editor = editor
        self._column: Column | None = None
        self._conversion: Conversion
        self._title = ElidedLabel(look="strong")
        self.outcome = label(look="muted", wrap=True)
        self.way = Chooser(tr("Conversion"))
        self.way.activated.connect(self._choose)
        self._cells = _PreviewModel(digits=None)
        self._cells.typed.connect(self._correct)
        self.preview = TableView(tr("Conversion"), editor.document.jobs, self._cells)
        move_down_on_enter(self.preview)
        hint = label(tr("To correct a number, type over it."), "muted")
        self.preview.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.convert = button(tr("Convert"), self._apply, "primary")
        buttons = row(None, button(tr("Cancel"), self.hide), self.convert)
        self.setLayout(column(self._title, self.way, (self.preview, 1), hint, self.outcome, buttons, margin=SPACE.m))
        set_look(self, "card")
        self.setFixedWidth(_WIDTH)
        self.hide()

    def open(self, name: str) -> None:
        self._column = source = self._editor.document.project.table[name]
        self._title.setText(tr("Convert “{name}”", name=name))
        self._editor.document.jobs.start(
            self, "conversions", lambda _: conversions(source) + by_hand(source), self._offer
        )

    def follow(self, table: Table) -> None:
        """Close if the column has changed, because the preview would mislead."""
        if self._column not in table.columns:
            self._editor.document.jobs.cancel(self)
            self.hide()

    def _offer(self, possible: list[Conversion]) -> None:
        if not possible:
            self._editor.said.emit(tr("This column holds no text."), "info")
            return
        self.way.set_choices((each, each.label) for each in possible)
        most = max(each.converted for each in possible)
        self.way.set_value(next(each for each in possible if each.converted >= _ENOUGH_CONVERTED * most))
        self._choose()
        self.show()

    def _choose(self) -> None:
        self.preview.set_table(self._take(self.way.value))

    def _correct(self, text: str, number: str) -> None:
        assert self._column
        try:
            self._cells.show(self._take(self._conversion.corrected(self._column, text, number)))
        except BpdeskError as error:
            self.outcome.setText(str(error))
            set_look(self.outcome, "error")

    def _take(self, conversion: Conversion) -> Table:
        """Make it the one to apply, and give its preview."""
        self._conversion = conversion
        converted, left = conversion.converted, len(conversion.column.unread)
        self.outcome.setText(
            tr("{converted} converted; {left} kept as text and counted as missing.", converted=converted, left=left)
        )
        set_look(self.outcome, "muted")
        self.convert.setEnabled(converted > 0)
        texts, numbers, counts = zip(*conversion.preview[:_TEXTS_SHOWN], strict=True)
        lost = {place: tr("missing") for place, number in enumerate(numbers) if not number}
        after = Column(tr("Becomes"), "number", np.array([float(number or "nan") for number in numbers]), unread=lost)
        return Table(
            (Column.of_texts(tr("Text"), texts), after, Column(tr("Cells"), "number", np.array(counts, float)))
        )

    def _apply(self) -> None:
        converted = self._conversion.column
        self._editor.change_table(tr("Convert"), lambda table: table.with_column(converted))
        self.hide()
