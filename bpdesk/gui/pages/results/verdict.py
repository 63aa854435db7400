"""The verdict: its headline above the results, and its reasons in full."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.comparing import verdict_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, boxed, card, clear, column, label, row, scrolled
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.check import Check, can_check
from bpdesk.model.validation.deciding import decided
from bpdesk.model.validation.readings import read_for
from bpdesk.project.decisions import following
from bpdesk.results.verdict import verdict_summary, verdict_table


class VerdictBanner(Banner):
    """The verdict in brief. It offers to check a network that has not been checked, and to show the reasons."""

    reasons_toggled = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._checking: Run | None = None
        self.shows_reasons = False

    def refresh(self) -> None:
        run = self._document.project.run
        if run is None:
            self.hide()
            return
        if self._checking and run.model.parts is self._checking.model.parts:
            self.say(tr("Checking: the same settings are being trained again on each fold of the rows…"), "info")
            return
        verdict = run.verdict
        actions: list[tuple[str, Callable[[], Any]]] = []
        if not verdict.targets and can_check(run):
            actions.append((tr("Check this network"), self.check))
        if blank := len(task_of(run.settings).unanswered_rows(run)):
            to_predictions = partial(self._document.page_requested.emit, "predict", None)
            actions.append((tr("Predict the blank rows ({count})", count=blank), to_predictions))
        if verdict.targets or verdict.findings:
            notes = (
                tr("Details and notes ({count})", count=len(verdict.findings)) if verdict.findings else tr("Details")
            )
            actions.append((tr("Back to the charts") if self.shows_reasons else notes, self.toggle_reasons))
        self.say(verdict_summary(verdict, advice=True), verdict.tone, actions)

    def toggle_reasons(self) -> None:
        self.shows_reasons = not self.shows_reasons
        self.reasons_toggled.emit()

    def check(self) -> None:
        run = self._checking = self._document.project.trained_run

        def work(progress: Progress) -> Run:
            return Check(run).finish(progress).result()

        done = partial(self._keep, run)
        self._document.jobs.start(self, "check", work, done, self._give_up, self._give_up, tr("Checking"))
        self.refresh()

    def _keep(self, run: Run, checked: Run) -> None:
        self._checking = None
        project = self._document.project
        # The run may have been renamed or given another rule meanwhile, which replaces it with a copy.
        if listed := next((other for other in project.runs if other.model.parts is run.model.parts), None):
            self.shows_reasons = True
            self._document.update(project.with_run(following(project, checked), replacing=listed))

    def _give_up(self, cause: object = None) -> None:
        self._checking = None
        self.refresh()
        if cause:
            self._document.announced.emit(cause, "danger")


class VerdictQuestion(QWidget):
    """Where the rows come in groups: whether the scores should be for new groups or for the known ones."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.text = label(wrap=True)
        self.answer = Chooser(tr("Scores are for"))
        self.answer.activated.connect(self._switch)
        self.setLayout(row((self.text, 1), self.answer, margin=(SPACE.m, 0, 0, 0)))

    def refresh(self) -> None:
        run = self._document.project.run
        question = run.verdict.question if run else None
        self.setVisible(bool(question))
        if run and question:
            self.text.setText(str(question.text))
            self.answer.set_choices([("new", question.new), ("known", question.known)])
            self.answer.set_value(run.settings.predict_for)

    def _switch(self) -> None:
        project = self._document.project
        run = project.trained_run
        project = project.with_run(decided(read_for(run, self.answer.value)), replacing=run)
        self._document.update(replace(project, settings=project.settings.changed(predict_for=self.answer.value)))


class VerdictReasons(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.chart = Chart()
        self.table = TableView(tr("Scores on unseen rows"), document.jobs)
        self._texts = column()
        texts = scrolled(boxed(column(self._texts, None, margin=SPACE.m)))
        self.setLayout(column((row((card(texts, margin=2), 1), (self.chart, 1)), 5), (self.table, 2)))

    def set_run(self, run: Run) -> None:
        verdict = run.verdict
        clear(self._texts)
        _add_section(self._texts, tr("Verdict"), [target.sentence for target in verdict.targets])
        _add_section(self._texts, tr("Points to note"), verdict.findings)
        _add_section(self._texts, tr("How it was checked"), [verdict.method] if verdict.method else [])
        _add_section(self._texts, tr("Data preparation"), run.notes)
        _add_section(self._texts, tr("What Auto chose"), run.outcome.choices)
        self.chart.show_figure(verdict_figure(verdict, bool(run.model.coding)))
        self.table.set_table(verdict_table(verdict))


def _add_section(layout: QLayout, title: str, lines: Sequence[object]) -> None:
    if lines:
        layout.addWidget(label(title, "heading"))
    for line in lines:
        text = label(line, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout.addWidget(text)
