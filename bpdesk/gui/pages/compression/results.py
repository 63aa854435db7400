"""The results of a compression: the codes, the error beside PCA's, and the rows that reconstruct worst."""

import numpy as np

from bpdesk.charts.base import Chart
from bpdesk.charts.compression import codes_figure, row_figure, size_figure
from bpdesk.core.messages import format_number, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.results.view import ResultsView
from bpdesk.gui.widgets.basics import Chooser, label, row, tab_bar
from bpdesk.gui.widgets.readouts import Readout
from bpdesk.model.run import Run
from bpdesk.model.tasks.compression.compression import Compression
from bpdesk.results import compression as results

_BY_ERROR = 0  # not None, which a new `Chooser` would take for its chosen value


class CompressionResults(ResultsView):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._worst = np.empty(0, dtype=int)
        self._row = 0
        self.rows = self._add_table(tr("Worst rows"), results.worst_rows_table)
        self.rows.row_picked.connect(self._pick_worst)
        self.codes = self._add_table(tr("Codes"), results.codes_table)
        self.reconstructions = self._add_table(tr("Reconstructions"), results.reconstructions_table)
        self.colour = Chooser(tr("Colour by"))
        self.across, self.up = Chooser(tr("Horizontal axis"), letters=6), Chooser(tr("Vertical axis"), letters=6)
        self.topic = tab_bar(tr("Compared with PCA"), tr("One row"), name=tr("Charts"))
        self.topic.currentChanged.connect(self._draw_right)
        self.left, self.right = Chart(), Chart()
        for picker in (self.left, self.codes, self.reconstructions):
            picker.row_picked.connect(document.pick_row)
        for chooser in (self.colour, self.across, self.up):
            chooser.activated.connect(self._draw)
        choices = row(label(tr("Colour by"), "muted"), self.colour, self.across, self.up, None, self.topic)
        self._lay_out(choices, row((self.left, 11), (self.right, 9)))

    def _prepare(self, run: Run) -> np.ndarray:
        return results.worst_rows(run)

    def _begin(self, run: Run, worst: np.ndarray) -> None:
        self._worst = worst
        self._row = int(worst[0])
        self.readouts.show_readouts(_readouts(Compression.of(run)))
        inputs = [(name, name) for name in run.model_roles.inputs]
        others = [(name, name) for name in run.table.names if name not in run.model_roles.inputs]
        self.colour.set_choices([*others, (_BY_ERROR, tr("Error")), *inputs])
        size = Compression.of(run).size
        for chooser, first in ((self.across, 0), (self.up, 1)):
            if chooser.count() != size:
                chooser.set_choices((index, tr("Code {number}", number=index + 1)) for index in range(size))
                chooser.set_value(first)
            chooser.setVisible(size > 2)

    def _draw(self) -> None:
        if (run := self.run) is None:
            return
        colour = None if self.colour.value == _BY_ERROR else run.table[self.colour.value]
        pair = self.across.value, self.up.value
        self.document.jobs.start(self, "codes", lambda _: codes_figure(run, colour, pair), self.left.show_figure)
        self._draw_right()

    def _draw_right(self) -> None:
        if run := self.run:
            self.right.show_figure(row_figure(run, self._row) if self.topic.currentIndex() else size_figure(run))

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
