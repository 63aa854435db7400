"""Shows what a conversion would do to a column before it is made."""

import numpy as np
from PySide6.QtWidgets import QFrame, QHeaderView

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.conversions import Conversion, conversions
from bpdesk.data.table import Column, Table
from bpdesk.gui.pages.data.editor import TableEditor
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, column, label, row, set_look
from bpdesk.gui.widgets.table_view import TableModel, TableView

_WIDTH = 340
_TEXTS_SHOWN = 2000
_ENOUGH_CONVERTED = 0.7  # the most careful conversion is proposed that converts this share of what the best one does


class Converter(QFrame):
    def __init__(self, editor: TableEditor) -> None:
        super().__init__()
        self._editor = editor
        self._column: Column | None = None
        self._title = ElidedLabel(look="strong")
        self.outcome = label(look="muted", wrap=True)
        self.way = Chooser(tr("Conversion"))
        self.way.activated.connect(self._show_preview)
        self.preview = TableView(tr("Conversion"), editor.document.jobs, TableModel(digits=None))
        self.preview.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.convert = button(tr("Convert"), self._apply, "primary")
        buttons = row(None, button(tr("Cancel"), self.hide), self.convert)
        self.setLayout(column(self._title, self.way, (self.preview, 1), self.outcome, buttons, margin=SPACE.m))
        set_look(self, "card")
        self.setFixedWidth(_WIDTH)
        self.hide()

    def open(self, name: str) -> None:
        self._column = source = self._editor.document.project.table[name]
        self._title.setText(tr("Convert “{name}”", name=name))
        self._editor.document.jobs.start(self, "conversions", lambda _: conversions(source), self._offer)

    def follow(self, table: Table) -> None:
        """Close if the column has changed, because the preview would mislead."""
        if self._column not in table.columns:
            self._editor.document.jobs.cancel(self)
            self.hide()

    def _offer(self, possible: list[Conversion]) -> None:
        if not possible:
            self._editor.said.emit(tr("No text in this column holds a number."), "info")
            return
        self.way.set_choices((each, each.label) for each in possible)
        most = max(each.converted for each in possible)
        self.way.set_value(next(each for each in possible if each.converted >= _ENOUGH_CONVERTED * most))
        self._show_preview()
        self.show()

    def _show_preview(self) -> None:
        conversion: Conversion = self.way.value
        texts, numbers, counts = zip(*conversion.preview[:_TEXTS_SHOWN], strict=True)
        lost = {place: tr("missing") for place, number in enumerate(numbers) if not number}
        after = Column(tr("Becomes"), "number", np.array([float(number or "nan") for number in numbers]), unread=lost)
        cells = Column(tr("Cells"), "number", np.array(counts, float))
        self.preview.set_table(Table((Column.of_texts(tr("Text"), texts), after, cells)))
        converted, left = conversion.converted, len(conversion.column.unread)
        self.outcome.setText(
            tr("Converted: {converted}. Kept as text, and counted as missing: {left}.", converted=converted, left=left)
        )

    def _apply(self) -> None:
        converted = self.way.value.column
        self._editor.change_table(tr("Convert"), lambda table: table.with_column(converted))
        self.hide()
