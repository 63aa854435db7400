"""Compare: the runs so far, hidden sizes, algorithms and methods."""

from PySide6.QtWidgets import QTabWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.comparing import curves_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.pages.compare.methods import MethodsView
from bpdesk.gui.pages.compare.studies import ComparisonView, SweepView
from bpdesk.gui.pages.page import Page
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, column, stacked
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.run import Run
from bpdesk.model.studies.comparison import compare_algorithms
from bpdesk.model.studies.sweep import Sweep
from bpdesk.results.differences import share_their_rows
from bpdesk.results.runs import side_by_side

_MOST_CURVES = 10


class ComparePage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._runs: tuple[Run, ...] = ()
        self._table = TableView(tr("Runs"), document.jobs)
        self._curves = Chart()
        self.caution = Banner()
        self.runs = stacked(
            self.untrained("compare-horizontal", tr("Each run that you train appears here, beside the others.")),
            boxed(column(self.caution, (self._table, 3), (self._curves, 2), margin=(0, SPACE.s, 0, 0))),
        )
        about_sizes = tr(
            "Cross-validates the panel's network at many hidden sizes, those of the two textbook rules among them."
        )
        about_algorithms = tr(
            "Trains the panel's network with every algorithm, over several seeds, and scores each on "
            "rows that it never saw."
        )
        self.sweep = SweepView(document, tr("Find the hidden size"), about_sizes, Sweep)
        self.algorithms = ComparisonView(document, tr("Compare the algorithms"), about_algorithms, compare_algorithms)
        self.methods = MethodsView(document)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("What to compare"))
        self.tabs.addTab(self.runs, tr("Runs"))
        self.tabs.addTab(self.sweep, tr("Hidden size"))
        self.tabs.addTab(self.algorithms, tr("Algorithms"))
        self.tabs.addTab(self.methods, tr("Methods: GA-BP, SVM…"))
        self.setLayout(column(self.tabs))

    def refresh(self) -> None:
        runs = self.project.runs
        self.runs.setCurrentIndex(1 if runs else 0)
        if runs and runs != self._runs:
            self.document.jobs.start(
                self, "table", lambda _: (side_by_side(runs), share_their_rows(runs)), self._show_table
            )
            self._curves.show_figure(curves_figure([(run.name, run.history) for run in runs[-_MOST_CURVES:]]))
        self._runs = runs
        for study in (self.sweep, self.algorithms, self.methods):
            study.refresh()

    def _show_table(self, compared: tuple[Table, bool]) -> None:
        table, same_rows = compared
        caution = tr("These runs were scored on different rows, so a lower error need not mean a better model.")
        self.caution.say("" if same_rows else caution, "info")
        self._table.set_table(table)
        self._table.resizeColumnToContents(0)

    def receive(self, _payload: object) -> None:
        """Show the runs: only the list of runs sends the user here."""
        self.tabs.setCurrentWidget(self.runs)
