"""Shows only the rows that meet some conditions, and trains on those if asked."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from bpdesk.core.messages import Message, phrase, tr
from bpdesk.data.filters import Condition, Sign, matching, signs_for
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.gui.pages.data.editor import TableEditor
from bpdesk.gui.pages.data.sheet import Sheet
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, clear, column, named, row, set_look, tooltip

_SIGNS: dict[Sign, object] = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_SIGNS["contains"] = phrase("contains")
_MOST_CONDITIONS = 6
_MOST_LEVELS_OFFERED = 1000
_WIDEST_CHIP = 90


class FilterBar(QWidget):
    """As in a spreadsheet, a row that is edited stays in view until the conditions or the number of rows change."""

    def __init__(self, editor: TableEditor, sheet: Sheet) -> None:
        super().__init__()
        self._editor, self._sheet = editor, sheet
        self.conditions: list[Condition] = []
        self._shape: tuple[int, tuple[str, ...]] = 0, ()
        self.name, self.sign = Chooser(tr("Column")), Chooser(tr("Comparison"), letters=7)
        self.text = named(QLineEdit(placeholderText=tr("Value (blank means empty cells)")), tr("Value"))
        self.add = button(tr("Add condition"), self.add_condition)
        self.result = ElidedLabel(look="muted")
        self.keep = button(tr("Use only these"), partial(self._exclude, shown=False))
        self.keep.setToolTip(tooltip(tr("Exclude all other rows from training. Nothing is deleted.")))
        self.exclude = button(tr("Exclude these"), partial(self._exclude, shown=True))
        self._chips = row()
        first = row(self.name, self.sign, (self.text, 1), self.add, button(tr("Close"), self.close_filter, "link"))
        self.setLayout(column(first, row(self._chips, (self.result, 1), self.keep, self.exclude)))
        self.name.activated.connect(self._offer_values)
        self.text.returnPressed.connect(self.add.click)
        self.hide()

    def open(self) -> None:
        self.show()
        self._offer_columns()
        if (index := self._sheet.currentIndex()).isValid():
            self.name.set_value(self._sheet.table.names[index.column()])
        self._offer_values()
        self._try(self.conditions)
        self.text.setFocus()

    def close_filter(self) -> None:
        self.hide()
        self._try([])

    def follow(self, table: Table) -> None:
        """A row that was just added must be seen, so that ends the filter."""
        grown = table.rows > self._shape[0]
        if not self.isHidden() and (table.rows, table.names) != self._shape:
            self._offer_columns()
            self._offer_values()
            self._try([each for each in self.conditions if each.name in table.names and not grown])
        self._shape = table.rows, table.names

    def add_condition(self) -> None:
        if (condition := Condition(self.name.value, self.sign.value, self.text.text().strip())) not in self.conditions:
            self._try([*self.conditions, condition])

    def _offer_columns(self) -> None:
        self.name.set_choices((name, name) for name in self._sheet.table.names)

    def _offer_values(self) -> None:
        chosen = self._sheet.table[self.name.value]
        self.sign.set_choices((sign, _SIGNS[sign]) for sign in signs_for(chosen))
        completer = QCompleter(list(chosen.levels[:_MOST_LEVELS_OFFERED]), self.text)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.text.setCompleter(completer)

    def _try(self, conditions: list[Condition]) -> None:
        table = self._sheet.table
        done = partial(self._take, conditions)
        self._editor.document.jobs.start(self, "filter", lambda _: matching(table, conditions), done, self._refuse)

    def _take(self, conditions: list[Condition], shown: np.ndarray) -> None:
        self.conditions = conditions
        self._sheet.show_only(shown if conditions else None)
        self.text.clear()
        self.result.setText(tr("{count} of {rows} [row|rows]", count=f"{shown.sum():,}", rows=f"{len(shown):,}"))
        set_look(self.result, "muted")
        self.add.setEnabled(len(conditions) < _MOST_CONDITIONS)
        for each in (self.keep, self.exclude):
            each.setEnabled(bool(shown.any() and not shown.all()))
        clear(self._chips)
        for condition in conditions:
            text = f"{condition.name} {_SIGNS[condition.sign]} {condition.text or tr('(empty)')}"
            room = _WIDEST_CHIP * _MOST_CONDITIONS // (len(conditions) + 1)
            rest = [other for other in conditions if other != condition]
            short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room)
            chip = button(short, partial(self._try, rest), "link", "close")
            chip.setToolTip(tooltip(tr("Remove “{condition}”", condition=text)))
            self._chips.addWidget(chip)

    def _refuse(self, message: Message) -> None:
        self.result.setText(str(message))
        set_look(self.result, "error")

    def _exclude(self, shown: bool) -> None:
        rows = self._sheet.cells.order

        def change(table: Table, roles: Roles) -> tuple[Table, Roles]:
            chosen = rows if shown else np.delete(np.arange(table.rows), rows)
            return table, roles.mark(chosen.tolist(), "excluded")

        self._editor.change(tr("Mark rows"), change)
