"""Predict: type a case, or bring a table of new rows."""

import numpy as np

from bpdesk.analysis.typical import typical_inputs
from bpdesk.core.messages import tr
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.pages.forecast.ahead import ForecastAhead
from bpdesk.gui.pages.page import Page
from bpdesk.gui.pages.predict.many_rows import ManyRows
from bpdesk.gui.pages.predict.one_case import OneCase
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import column, split, stacked
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.additions import Added, with_rows
from bpdesk.results.verdict import verdict_summary


class PredictPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._run: Run | None = None
        self.case = OneCase()
        self.rows = ManyRows(document.jobs)
        self.rows.case_picked.connect(self.case.editor.set_case)
        self.rows.addition_requested.connect(self._add_and_train)
        both = split(self.case, self.rows, [410, 600])
        both.setStretchFactor(1, 1)
        self.ahead = ForecastAhead(document)
        untrained = self.untrained("calculator-variant-outline", tr("Train a network, then predict new cases here."))
        self._states = stacked(untrained, both, self.ahead)
        self.stale, self.verdict = Banner(), Banner()
        self.setLayout(column(self.stale, self.verdict, (self._states, 1)))

    def refresh(self) -> None:
        run = self.project.run
        self._warn(run)
        if run is None:
            self._states.setCurrentIndex(0)
        elif self._run is None or run.model is not self._run.model:
            task = task_of(run.settings)
            if task.allows("forecast"):
                self._states.setCurrentWidget(self.ahead)
                self.ahead.set_run(run)
            else:
                self._states.setCurrentIndex(1)
                self.case.set_model(task.case_model(run))
                self.rows.set_run(run)
                self.document.jobs.start(self, "typical", lambda _: typical_inputs(run), self._take_typical)
        self._run = run

    def _add_and_train(self, rows: Table) -> None:
        before = self.project

        def done(added: Added) -> None:
            if self.document.edit_data(tr("Add rows"), before, added.project):
                self.document.trainer.train()
                self.rows.problem.say_all(added.mismatches, "warning")

        self.document.jobs.start(self, "add", lambda _: with_rows(before, rows), done, self.rows.problem.say)

    def _take_typical(self, typical: np.ndarray | None) -> None:
        if typical is not None and self._run is self.project.run:
            self.case.editor.offer_typical(typical)

    def _warn(self, run: Run | None) -> None:
        text = tr("These predictions come from a run made before the settings or the data changed.")
        advice = " ".join(map(str, run.model.safeguards.advice)) if run else ""
        self.stale.say(
            text if self.project.is_stale else advice, "warning", [(tr("Train again"), self.document.trainer.train)]
        )
        self.verdict.hide()
        if run and run.verdict.tone in ("warning", "danger"):
            details = tr("Details"), lambda: self.document.page_requested.emit("results", "why")
            self.verdict.say(verdict_summary(run.verdict), run.verdict.tone, [details])

    def receive(self, payload: object) -> None:
        """A case, as one row of the raw matrix."""
        if isinstance(payload, np.ndarray):
            self.case.editor.set_case(payload)
