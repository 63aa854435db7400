"""The project's runs side by side."""

from __future__ import annotations

from PySide6.QtWidgets import QStackedWidget, QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.comparing import curves_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.basics import boxed, column
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.run import Run
from bpdesk.results.runs import side_by_side

_MOST_CURVES = 10


class RunsView(QStackedWidget):
    def __init__(self, document: Document, empty: QWidget) -> None:
        super().__init__()
        self._document = document
        self._runs: tuple[Run, ...] = ()
        self.table, self._curves = TableView(tr("Runs"), document.jobs), Chart()
        layout = column((self.table, 1), (self._curves, 1))
        layout.setContentsMargins(0, SPACE.s, 0, 0)
        self.addWidget(empty)
        self.addWidget(boxed(layout))

    def refresh(self) -> None:
        runs = self._document.project.runs
        self.setCurrentIndex(bool(runs))
        if runs and runs != self._runs:
            self._document.jobs.start(self, "table", lambda _: side_by_side(runs), self._show_table)
            self._curves.show_figure(curves_figure([(run.name, run.history) for run in runs[-_MOST_CURVES:]]))
        self._runs = runs

    def _show_table(self, table: Table) -> None:
        self.table.set_table(table)
        self.table.resizeColumnToContents(0)
