"""Studies that train many networks: started with one click, shown as they fill in, and stoppable."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.comparing import contenders_figure, curves_figure, sweep_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, tr
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, button, column, row
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.studies.comparison import ComparisonResult
from bpdesk.model.studies.sweep import Sweep, SweepResult
from bpdesk.model.training.lifecycle import Computation
from bpdesk.project.project import Project
from bpdesk.results.studies import comparison_table, short_name, sweep_table

MakeJob = Callable[[Table, Roles, Settings], Computation[Any]]
_SECONDS_BETWEEN_LOOKS = 1.0


class StudyView(QWidget):
    """A subclass shows its kind of result in `charts` and `table`, and lists the settings for each row of that."""

    _filled_in = Signal(object, object)

    def __init__(self, document: Document, title: str, advice: str, make_job: MakeJob, charts: int) -> None:
        super().__init__()
        self._document, self._title, self._make_job = document, title, make_job
        self._studied: Project | None = None
        self._row_settings: list[Settings] = []
        self.result: Any = None
        self.summary, self.problem = Banner(), Banner()
        self.charts = [Chart() for _ in range(charts)]
        self.table = TableView(title, document.jobs)
        self.table.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.use = button(tr("Train the selected row"), self._train_selected, "primary")
        self.again, self.stop = button(tr("Run again"), self.start), button(tr("Stop"), self._stop, icon_name="stop")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setMinimumWidth(200)
        self._progress.setAccessibleName(tr("Progress"))
        buttons = row(self._progress, self.stop, None, self.again, self.use)
        self._states = QStackedWidget()
        self._states.addWidget(EmptyState("chart-box-outline", title, advice, (tr("Start"), self.start)))
        self._states.addWidget(boxed(column(self.summary, (row(*self.charts), 5), (self.table, 3), buttons)))
        layout = column(self.problem, (self._states, 1))
        layout.setContentsMargins(0, SPACE.s, 0, 0)
        self.setLayout(layout)
        self._filled_in.connect(self._show_so_far)

    def show_result(self, result: Any) -> list[Settings]:
        raise NotImplementedError

    def refresh(self) -> None:
        now, then = self._document.project, self._studied
        if then and (now.table is not then.table or now.roles != then.roles):
            self.problem.say(tr("The data has changed since this study."), "warning", [(tr("Run again"), self.start)])
        else:
            self.problem.hide()

    def start(self) -> None:
        project = self._studied = self._document.project
        self.result = None
        self.problem.hide()
        self.summary.hide()
        self.table.set_table(Table(()))
        for chart in self.charts:
            chart.show_empty(tr("Training… The first results will appear here."))
        self._progress.setValue(0)
        self._states.setCurrentIndex(1)
        self._set_running(True)

        def work(progress: Progress) -> Any:
            job = self._make_job(project.table, project.roles, project.settings)
            next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS

            def report(fraction: float) -> None:
                nonlocal next_look
                progress(fraction)
                if (started := time.monotonic()) > next_look:
                    self._filled_in.emit(job.result(), fraction)
                    # Summing up a large table is slow, and must stay a small share of the work.
                    next_look = time.monotonic() + max(_SECONDS_BETWEEN_LOOKS, 10 * (time.monotonic() - started))

            return job.finish(report).result()

        self._document.jobs.start(self, "study", work, self._finish, self._fail, self._stop, self._title)

    def _show_so_far(self, result: Any, fraction: float) -> None:
        if self.stop.isHidden():
            return
        self._progress.setValue(round(100 * fraction))
        if result is not None:
            self.result, self._row_settings = result, self.show_result(result)

    def _finish(self, result: Any) -> None:
        self._show_so_far(result, 1.0)
        self._set_running(False)

    def _stop(self) -> None:
        self._document.jobs.cancel(self)
        self._set_running(False)

    def _fail(self, cause: Message) -> None:
        self._set_running(False)
        self.problem.say(cause)

    def _set_running(self, running: bool) -> None:
        self._progress.setVisible(running)
        self.stop.setVisible(running)
        self.again.setEnabled(not running)
        self.use.setEnabled(not running)
        if not running and self.result is None:
            self._studied = None
            self._states.setCurrentIndex(0)

    def _train_selected(self) -> None:
        rows, _ = self.table.selected_cells()
        if len(rows):
            self._document.edit(self._title, settings=self._row_settings[rows[0]])
            self._document.trainer.train()


class SweepView(StudyView):
    def __init__(self, document: Document) -> None:
        advice = tr(
            "Cross-validates the panel's network at many hidden sizes, those of the two textbook rules among them."
        )
        super().__init__(document, tr("Find the hidden size"), advice, Sweep, charts=1)

    def show_result(self, result: SweepResult) -> list[Settings]:
        self.summary.say(f"{result.summary}\n{result.verdict.headline}", result.verdict.tone)
        self.charts[0].show_figure(sweep_figure(result))
        self.table.set_table(sweep_table(result))
        self.table.select_row(result.sizes.index(result.suggested))
        return [result.settings.changed(hidden=(size, *result.settings.hidden[1:])) for size in result.sizes]


class ComparisonView(StudyView):
    def __init__(self, document: Document, title: str, advice: str, make_job: MakeJob) -> None:
        super().__init__(document, title, advice, make_job, charts=2)

    def show_result(self, result: ComparisonResult) -> list[Settings]:
        contenders = result.contenders
        self.summary.say_all((result.summary, *result.notes), "info")
        self.charts[0].show_figure(contenders_figure(result))
        self.charts[1].show_figure(curves_figure([(short_name(each), each.histories[0]) for each in contenders]))
        self.table.set_table(comparison_table(result))
        self.table.select_row([each.label for each in contenders].index(result.summary.arguments["name"]))
        return [each.settings for each in contenders]
