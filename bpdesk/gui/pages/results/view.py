"""What the results of every kind of run share: headline numbers, charts above, tables below."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.table import Table
from bpdesk.data.writing import write_workbook
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.basics import Chooser, button, column
from bpdesk.gui.widgets.file_dialogs import ask_to_save
from bpdesk.gui.widgets.readouts import Readouts
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.row_sets import RowSet, row_sets
from bpdesk.results.tables import rows_table, weights_table


class ResultsView(QWidget):
    """A subclass makes its charts, calls `_lay_out`, and draws them in `_draw`."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.run: Run | None = None
        self.sets: list[RowSet] = []
        self.readouts = Readouts(tr("Headline scores"))
        self.row_set = Chooser(tr("Rows to show"), letters=20)
        self.row_set.activated.connect(self._draw)
        self.tables = QTabWidget()
        self.scores, self.rows, self.weights = map(self._add_table, (tr("Scores"), tr("Row by row"), tr("Weights")))
        self.tables.setCornerWidget(button(tr("Export all…"), self.export, "link", "tray-arrow-down"))
        self.rows.row_picked.connect(document.pick_row)
        document.row_picked.connect(self._show_row)

    def _add_table(self, name: str) -> TableView:
        view = TableView(name, self.document.jobs)
        self.tables.addTab(view, name)
        return view

    def _lay_out(self, charts: QWidget) -> None:
        both = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=SPACE.xs)
        both.addWidget(charts)
        both.addWidget(self.tables)
        both.setSizes([7000, 3000])
        self.setLayout(column(self.readouts, (both, 1), spacing=SPACE.xs))

    def set_run(self, run: Run) -> None:
        def prepare(_progress: object) -> tuple[Run, list[RowSet], list[Table]]:
            return run, row_sets(run), [task_of(run.settings).scores(run), rows_table(run), weights_table(run)]

        self.document.jobs.start(self, "tables", prepare, self._show_run, label=tr("Scoring"), cancellable=False)

    def _show_run(self, prepared: tuple[Run, list[RowSet], list[Table]]) -> None:
        self.run, self.sets, tables = prepared
        for view, table in zip((self.scores, self.rows, self.weights), tables, strict=True):
            view.set_table(table)
        several = len(self.run.model.parts) > 1 or self.run.model.parts[0].stack.networks > 1
        self.tables.setTabText(
            self.tables.indexOf(self.weights), tr("Weights of network 1") if several else tr("Weights")
        )
        self._offer_choices(self.run)
        self._draw()

    def _offer_sets(self, choices: Sequence[tuple[str, object]], first: str) -> None:
        """The user's choice of rows outlives a new run if that has the same sets."""
        labels = [str(text) for _, text in choices]
        if labels != [self.row_set.itemText(index) for index in range(self.row_set.count())]:
            self.row_set.set_choices(choices)
            self.row_set.set_value(first)

    def _offer_choices(self, run: Run) -> None:
        raise NotImplementedError

    def _draw(self) -> None:
        raise NotImplementedError

    def _show_row(self, row: int) -> None:
        if self.run is not None and row < self.run.table.rows:
            self.rows.select_row(row)

    def export(self) -> None:
        name = tr("{name} results", name=self.document.project.name)
        if path := ask_to_save(self, tr("Export all tables"), name, {".xlsx": tr("Excel workbook")}):
            views = self.tables.findChildren(TableView)
            sheets = {view.accessibleName(): view.table for view in sorted(views, key=self.tables.indexOf)}
            self.document.jobs.write(path, lambda _: write_workbook(sheets, path))
