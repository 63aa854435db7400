"""Compare: the runs so far, hidden sizes, algorithms and ways to start."""

from __future__ import annotations

from PySide6.QtWidgets import QTabWidget

from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.compare.runs import RunsView
from bpdesk.gui.pages.compare.studies import ComparisonView, SweepView
from bpdesk.gui.pages.page import Page
from bpdesk.gui.widgets.basics import column
from bpdesk.model.studies.comparison import compare_algorithms, compare_starts


class ComparePage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.runs = RunsView(
            document,
            self.untrained("compare-horizontal", tr("Each run that you train appears here, beside the others.")),
        )
        self.sweep = SweepView(document)
        about_algorithms = tr(
            "Trains the panel's network with every algorithm, over several seeds, and scores each on "
            "rows that it never saw."
        )
        about_starts = tr(
            "Does searching for the starting weights help? BP, GA-BP, PSO-BP and plain restarts each get "
            "the same amount of work, over several seeds."
        )
        self.algorithms = ComparisonView(document, tr("Compare the algorithms"), about_algorithms, compare_algorithms)
        self.starts = ComparisonView(document, tr("Compare the starts"), about_starts, compare_starts)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(tr("What to compare"))
        self.tabs.addTab(self.runs, tr("Runs"))
        self.tabs.addTab(self.sweep, tr("Hidden size"))
        self.tabs.addTab(self.algorithms, tr("Algorithms"))
        self.tabs.addTab(self.starts, tr("GA-BP and PSO-BP"))
        self.setLayout(column(self.tabs))

    def refresh(self) -> None:
        for view in (self.runs, self.sweep, self.algorithms, self.starts):
            view.refresh()

    def receive(self, _payload: object) -> None:
        """Only the list of runs sends here."""
        self.tabs.setCurrentWidget(self.runs)
