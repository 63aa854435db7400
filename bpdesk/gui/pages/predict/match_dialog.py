"""Asks which of the new rows' columns are the model's."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.matching import Matches
from bpdesk.data.table import Table
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, column, label, row
from bpdesk.gui.widgets.column_matcher import ColumnMatcher

_SIZE = (620, 480)


class MatchDialog(QDialog):
    """It can be accepted once every input has a column. The targets may have one."""

    def __init__(
        self, parent: QWidget, table: Table, inputs: Sequence[str], targets: Sequence[str], earlier: Matches
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Match columns"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(*_SIZE)
        self._inputs = inputs
        self.matcher = ColumnMatcher(tr("Copy to the output only"))
        self.matcher.set_columns(table, list(dict.fromkeys((*inputs, *targets))))
        for given, name in earlier:
            self.matcher.choose(table.names.index(given), name if name in self.matcher.choices else None)
        self.lacking = Banner()
        self.predict_button = button(tr("Predict"), self.accept, "primary")
        self.predict_button.setDefault(True)
        heading = label(tr("Which column is which?"), "heading")
        buttons = row(None, button(tr("Cancel"), self.reject), self.predict_button)
        self.setLayout(column(heading, (self.matcher, 1), self.lacking, buttons, spacing=SPACE.m, margin=SPACE.l))
        self.matcher.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        chosen = set(self.matcher.chosen)
        lacking = [name for name in self._inputs if name not in chosen]
        self.lacking.say(lacking and tr("Still to be matched: {names}.", names=lacking), "info")
        self.predict_button.setEnabled(not lacking)
