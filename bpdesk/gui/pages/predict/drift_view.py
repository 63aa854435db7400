"""Whether the model still holds for new rows that have answers: a chart in order, and the figures."""

from PySide6.QtWidgets import QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.drift import drift_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.jobs import JobRunner
from bpdesk.gui.widgets.basics import column
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.monitoring.result import DriftCheck
from bpdesk.results.drift import drift_table

_MOST_LINES_SHOWN = 3


class DriftView(QWidget):
    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self.chart = Chart()
        self.figures = TableView(tr("Check"), jobs)
        self.setLayout(column((self.chart, 1), self.figures))

    def show_check(self, check: DriftCheck) -> None:
        self.chart.show_figure(drift_figure(check))
        self.figures.set_table(drift_table(check))
        self.figures.resizeColumnsToContents()
        lines = min(len(check.targets), _MOST_LINES_SHOWN) * self.figures.verticalHeader().defaultSectionSize()
        self.figures.setFixedHeight(self.figures.horizontalHeader().sizeHint().height() + lines + SPACE.l)
