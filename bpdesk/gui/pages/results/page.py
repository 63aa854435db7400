"""Shows the current run in the view that suits its task, and says when it is out of date."""

from typing import Any

from PySide6.QtWidgets import QWidget

from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.compression.results import CompressionResults
from bpdesk.gui.pages.forecast.results import ForecastResults
from bpdesk.gui.pages.page import Page
from bpdesk.gui.pages.results.classes import ClassResults
from bpdesk.gui.pages.results.numbers import NumberResults
from bpdesk.gui.pages.results.verdict import VerdictBanner, VerdictQuestion, VerdictReasons
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import column, stacked
from bpdesk.model.run import Run

# By task: a widget that is made from the document, and has `set_run`.
VIEWS: dict[str, Any] = {
    "regression": NumberResults,
    "classification": ClassResults,
    "forecast": ForecastResults,
    "compression": CompressionResults,
}


class ResultsPage(Page):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self._run: Run | None = None
        self._views: dict[type, Any] = {}
        self.stale = Banner()
        self.verdict = VerdictBanner(document)
        self.verdict.reasons_toggled.connect(self.refresh)
        self.question = VerdictQuestion(document)
        self._states = stacked(self.untrained("chart-scatter-plot", tr("Train a network to see how well it predicts.")))
        self.setLayout(column(self.stale, self.verdict, self.question, (self._states, 1)))

    @property
    def view(self) -> Any:
        return self._states.currentWidget()

    def receive(self, payload: object) -> None:
        if payload == "why":
            self.verdict.shows_reasons = True
            self.refresh()

    def refresh(self) -> None:
        run = self.project.run
        text = tr("These results are out of date: the settings or the data have changed since this run.")
        advice = " ".join(map(str, run.model.safeguards.advice)) if run else ""
        self.stale.say(
            text if self.project.is_stale else advice, "warning", [(tr("Train again"), self.document.trainer.train)]
        )
        if not (run and (run.verdict.targets or run.verdict.findings)):
            self.verdict.shows_reasons = False
        self.verdict.refresh()
        self.question.refresh()
        if run is None:
            self._states.setCurrentIndex(0)
            return
        kind = VerdictReasons if self.verdict.shows_reasons else VIEWS[run.settings.task]
        if kind not in self._views:
            self._views[kind] = kind(self.document)
            self._states.addWidget(self._views[kind])
        if run is not self._run or self.view is not self._views[kind]:
            self._states.setCurrentWidget(self._views[kind])
            self._views[kind].set_run(run)
        self._run = run
