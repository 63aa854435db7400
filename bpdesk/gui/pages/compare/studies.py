"""Studies that train many networks: started with one click, shown as they fill in, and stoppable."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QProgressBar, QWidget

from bpdesk.charts.base import Chart
from bpdesk.charts.comparing import contenders_figure, curves_figure, sweep_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, tr
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.giveaway_question import GiveawayQuestion
from bpdesk.gui.jobs import Progress
from bpdesk.gui.trainer import unsettled_giveaways
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, button, column, named, row, stacked
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.studies.comparison import ComparisonResult
from bpdesk.model.studies.sweep import SweepResult
from bpdesk.model.training.lifecycle import Computation
from bpdesk.project.project import Project
from bpdesk.results.studies import comparison_table, short_name, sweep_table

MakeStudy = Callable[[Table, Roles, Settings], Computation[Any]]
_UPDATE_SECONDS = 1.0
# Summing up a large table is slow, so the work gets at least this many times as long.
_WORK_PER_UPDATE = 10


class StudyView(QWidget):
    """An invitation to start a study, and then its progress and results."""

    chart_count: int
    _filled_in = Signal(object, object)

    def __init__(self, document: Document, title: str, advice: str, make_study: MakeStudy) -> None:
        super().__init__()
        self._document, self._title, self._make_study = document, title, make_study
        self._studied: Project | None = None
        self._row_settings: Sequence[Settings | None] = []
        self.result: Any = None
        self.summary, self.problem = Banner(), Banner()
        self.charts = [Chart() for _ in range(self.chart_count)]
        self.table = TableView(title, document.jobs)
        self.table.setSelectionBehavior(TableView.SelectionBehavior.SelectRows)
        self.use = button(tr("Train the selected row"), self._train_selected, "primary")
        self.again = button(tr("Run again"), self.start)
        self.stop = button(tr("Stop"), self._stop, icon_name="stop")
        self._progress = named(QProgressBar(textVisible=False), tr("Progress"))
        self._progress.setMinimumWidth(200)
        self._buttons = row(self._progress, self.stop, None, self.again, self.use)
        self._invitation = EmptyState("chart-box-outline", title, advice, (tr("Start"), self.start))
        self._states = stacked(self._invitation, boxed(column(self.summary, (self.body(), 1), self._buttons)))
        self.stop.hide()
        self.setLayout(column(self.problem, (self._states, 1), margin=(0, SPACE.s, 0, 0)))
        self._filled_in.connect(self._show_so_far)

    def body(self) -> QLayout:
        """What lies between the summary and the buttons."""
        return column((row(*self.charts), 5), (self.table, 3))

    def show_result(self, result: Any) -> Sequence[Settings | None]:
        """Fill `summary`, `charts` and `table`, and return the settings for each row of the table."""
        raise NotImplementedError

    def refresh(self) -> None:
        now, then = self._document.project, self._studied
        self._say_if_stale(then is not None and (now.table is not then.table or now.roles != then.roles))

    def _say_if_stale(self, stale: bool) -> None:
        if stale:
            text = tr("This comparison is out of date: the table or the roles have changed since.")
            self.problem.say(text, "warning", [(tr("Run again"), self.start)])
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

        accepted = self._document.trainer.accepted

        def work(progress: Progress) -> Any:
            study = self._make_study(project.table, project.roles, project.settings)
            if giveaways := unsettled_giveaways(project, accepted):
                return giveaways
            next_update = time.monotonic() + _UPDATE_SECONDS

            def report(fraction: float) -> None:
                nonlocal next_update
                progress(fraction)
                started = time.monotonic()
                if started > next_update:
                    self._filled_in.emit(study.result(), fraction)
                    cost = time.monotonic() - started
                    next_update = time.monotonic() + max(_UPDATE_SECONDS, _WORK_PER_UPDATE * cost)

            return study.finish(report).result()

        self._document.jobs.start(self, "study", work, self._finish, self._fail, self._stop, self._title)

    def _show_so_far(self, result: Any, fraction: float) -> None:
        if self.stop.isHidden():
            return
        self._progress.setValue(round(100 * fraction))
        if result is not None:
            self.result = result
            self._row_settings = self.show_result(result)

    def _finish(self, result: Any) -> None:
        if isinstance(result, list):
            GiveawayQuestion(self, self._document, result, self.start).open()
        else:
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

    def _selected_settings(self) -> Settings | None:
        rows, _ = self.table.selected_cells()
        return self._row_settings[rows[0]] if len(rows) else None

    def _train_selected(self) -> None:
        if settings := self._selected_settings():
            self._document.edit(self._title, settings=settings)
            self._document.trainer.train()


class SweepView(StudyView):
    chart_count = 1

    def show_result(self, result: SweepResult) -> list[Settings]:
        why = tr("This also counts the risk of choosing the wrong size, so it can differ from the table's errors.")
        lines = [result.summary, result.verdict.headline, *([why] if len(result.sizes) > 1 else [])]
        self.summary.say_all(lines, result.verdict.tone)
        self.charts[0].show_figure(sweep_figure(result))
        self.table.set_table(sweep_table(result))
        self.table.select_row(result.sizes.index(result.suggested))
        return [result.settings.changed(hidden=(size, *result.settings.hidden[1:])) for size in result.sizes]


class ComparisonView(StudyView):
    chart_count = 2

    def show_result(self, result: ComparisonResult) -> list[Settings]:
        contenders = result.contenders
        self.summary.say_all((result.summary, *result.notes), "info")
        self.charts[0].show_figure(contenders_figure(result))
        self.charts[1].show_figure(curves_figure([(short_name(each), each.histories[0]) for each in contenders]))
        self.table.set_table(comparison_table(result))
        if leader := result.summary.arguments.get("name"):
            self.table.select_row([each.label for each in contenders].index(leader))
        return [each.settings for each in contenders]
