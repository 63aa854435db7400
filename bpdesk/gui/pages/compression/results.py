"""The results of a compression: the codes, the error beside PCA's, and the rows that reconstruct worst."""

from __future__ import annotations

import numpy as np
from PySide6.QtWidgets import QTabBar

from bpdesk.charts.base import Chart
from bpdesk.charts.compression import codes_figure, row_figure, size_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import format_number, tr
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.pages.results.view import ResultsView
from bpdesk.gui.widgets.basics import Chooser, boxed, column, label, row
from bpdesk.gui.widgets.readouts import Readout
from bpdesk.model.run import Run
from bpdesk.model.tasks.compression.compression import Compression
from bpdesk.model.tasks.registry import task_of
from bpdesk.results import compression as results
from bpdesk.results.tables import weights_table


class CompressionResults(ResultsView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._worst = np.empty(0, dtype=int)
        self._row = 0
        self.rows.row_picked.disconnect()
        self.rows.row_picked.connect(self._pick_worst)
        self.rows.setAccessibleName(tr("Worst rows"))
        self.tables.setTabText(self.tables.indexOf(self.rows), tr("Worst rows"))
        self.codes, self.rebuilt = self._add_table(tr("Codes")), self._add_table(tr("Reconstructions"))
        self.tables.tabBar().moveTab(self.tables.indexOf(self.weights), self.tables.count() - 1)
        self.colour = Chooser(tr("Colour by"), letters=14)
        self.across, self.up = Chooser(tr("Horizontal axis"), letters=6), Chooser(tr("Vertical axis"), letters=6)
        self.topic = QTabBar(expanding=False)
        self.topic.setAccessibleName(tr("Charts"))
        self.topic.addTab(tr("Beside PCA"))
        self.topic.addTab(tr("One row"))
        self.topic.currentChanged.connect(self._draw_right)
        self.left, self.right = Chart(), Chart()
        for picker in (self.left, self.codes, self.rebuilt):
            picker.row_picked.connect(document.pick_row)
        for chooser in (self.colour, self.across, self.up):
            chooser.activated.connect(self._draw)
        choices = row(label(tr("Colour by"), "muted"), self.colour, self.across, self.up, None, self.topic)
        self._lay_out(boxed(column(choices, (row((self.left, 11), (self.right, 9)), 1), spacing=SPACE.xs)))

    def set_run(self, run: Run) -> None:
        def prepare(_progress: object) -> tuple[np.ndarray, list[Table]]:
            makers = task_of(run.settings).scores, results.worst_rows_table, weights_table
            return results.worst_rows(run), [
                m(run) for m in (*makers, results.codes_table, results.reconstructions_table)
            ]

        def done(prepared: tuple[np.ndarray, list[Table]]) -> None:
            self._worst, tables = prepared
            self._row = int(self._worst[0])
            self.codes.set_table(tables[3])
            self.rebuilt.set_table(tables[4])
            self.readouts.show_readouts(_readouts(Compression.of(run)))
            self._show_run((run, [], tables[:3]))

        self.document.jobs.start(self, "tables", prepare, done, label=tr("Scoring"), cancellable=False)

    def _offer_choices(self, run: Run) -> None:
        naming = [name for name in run.table.names if name not in run.model_roles.inputs]
        self.colour.set_choices(
            [*((name, name) for name in naming), (0, tr("Error")), *((n, n) for n in run.model_roles.inputs)]
        )
        size = Compression.of(run).size
        for chooser, first in ((self.across, 0), (self.up, 1)):
            if chooser.count() != size:
                chooser.set_choices((index, tr("Code {number}", number=index + 1)) for index in range(size))
                chooser.set_value(first)
            chooser.setVisible(size > 2)

    def _draw(self) -> None:
        if (run := self.run) is None:
            return
        colour, pair = run.table[self.colour.value] if self.colour.value else None, (self.across.value, self.up.value)
        self.document.jobs.start(self, "codes", lambda _: codes_figure(run, colour, pair), self.left.show_figure)
        self._draw_right()

    def _draw_right(self) -> None:
        if self.run is not None:
            self.right.show_figure(
                row_figure(self.run, self._row) if self.topic.currentIndex() else size_figure(self.run)
            )

    def _pick_worst(self, place: int) -> None:
        self.document.pick_row(int(self._worst[place]))

    def _show_row(self, row: int) -> None:
        if self.run is not None and row < self.run.table.rows:
            self._row = row
            self.left.pick_row(row)
            self.topic.setCurrentIndex(1)
            self._draw_right()


def _readouts(compression: Compression) -> list[Readout]:
    network, pca, mean = (compression.error(method) for method in ("network", "pca", "mean"))

    def kept(error: float) -> str:
        return tr("keeps {share}%", share=format_number(100 * (1 - error / mean), 3)) if mean else ""

    return [
        Readout(tr("Code size"), str(compression.size), tr("from {count} columns", count=len(compression.units))),
        Readout(tr("Held-out MSE"), format_number(network), kept(network), "predicted"),
        Readout(tr("MSE of PCA"), format_number(pca), kept(pca)),
        Readout(tr("Rows scored"), f"{len(compression.scored):,}"),
    ]
