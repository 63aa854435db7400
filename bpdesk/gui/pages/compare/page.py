"""Compare: the runs so far, hidden sizes, algorithms and methods."""

from functools import cached_property
from typing import TypeVar

from PySide6.QtWidgets import QTabWidget, QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.comparing import curves_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.pages.compare.methods import MethodsView
from bpdesk.gui.pages.compare.studies import ComparisonView, StudyView, SweepView
from bpdesk.gui.pages.page import Page
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, column, stacked
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.run import Run
from bpdesk.model.studies.comparison import compare_algorithms
from bpdesk.model.studies.sweep import Sweep
from bpdesk.results.differences import share_their_rows
from bpdesk.results.runs import side_by_side

_SWEEP, _ALGORITHMS, _METHODS = 1, 2, 3
_MOST_CURVES = 10
_View = TypeVar("_View", bound=StudyView)


class ComparePage(Page):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self._runs: tuple[Run, ...] = ()
        self._table = TableView(tr("Runs"), document.jobs)
        self._curves = Chart()
        self.caution = Banner()
        self.runs = stacked(
            self.untrained("compare-horizontal", tr("Each run that you train appears here, beside the others.")),
            boxed(column(self.caution, (self._table, 3), (self._curves, 2), margin=(0, SPACE.s, 0, 0))),
        )
        self._studies: list[StudyView] = []
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("What to compare"))
        self.tabs.addTab(self.runs, tr("Runs"))
        titles = {_SWEEP: tr("Hidden neurons"), _ALGORITHMS: tr("Algorithms"), _METHODS: tr("Methods: GA-BP, SVM…")}
        self._holders = {tab: column() for tab in titles}
        for tab, title in titles.items():
            self.tabs.addTab(boxed(self._holders[tab]), title)
        self.tabs.currentChanged.connect(self._show_tab)
        self.setLayout(column(self.tabs))

    @cached_property
    def sweep(self) -> SweepView:
        about = tr(
            "Cross-validates the network in the side panel with different numbers of hidden neurons, including those "
            "from the two textbook formulas."
        )
        return self._place(_SWEEP, SweepView(self.document, tr("Find the number of hidden neurons"), about, Sweep))

    @cached_property
    def algorithms(self) -> ComparisonView:
        about = tr(
            "Trains the network in the side panel with every algorithm and several random seeds, and scores each on "
            "unseen rows."
        )
        view = ComparisonView(self.document, tr("Compare the algorithms"), about, compare_algorithms)
        return self._place(_ALGORITHMS, view)

    @cached_property
    def methods(self) -> MethodsView:
        return self._place(_METHODS, MethodsView(self.document))

    def _place(self, tab: int, view: _View) -> _View:
        self._holders[tab].addWidget(view)
        self._studies.append(view)
        view.refresh()
        return view

    def _show_tab(self, tab: int) -> None:
        """A study is made when it is first shown: making them all would hold up the window."""
        if name := {_SWEEP: "sweep", _ALGORITHMS: "algorithms", _METHODS: "methods"}.get(tab):
            getattr(self, name)

    def refresh(self) -> None:
        runs = self.project.runs
        self.runs.setCurrentIndex(1 if runs else 0)
        if runs and runs != self._runs:
            self.document.jobs.start(
                self, "table", lambda _: (side_by_side(runs), share_their_rows(runs)), self._show_table
            )
            self._curves.show_figure(curves_figure([(run.title, run.history) for run in runs[-_MOST_CURVES:]]))
        self._runs = runs
        for study in self._studies:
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
