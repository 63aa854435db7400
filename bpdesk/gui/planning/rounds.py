"""How the rounds have gone, and whether another is likely to pay."""

from collections.abc import Callable
from functools import partial

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.plans.rounds import Review
from bpdesk.charts.base import Chart
from bpdesk.charts.campaign import best_figure, promise_figure
from bpdesk.core.messages import Message, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.analysis_page import LazyView
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, column, label, row, split
from bpdesk.gui.widgets.table_view import export_table
from bpdesk.project.campaign import review_rounds, run_log
from bpdesk.project.project import Project

State = tuple[AnalysisContext, Project]


class RoundsView(LazyView[State]):
    def __init__(self, document: Document, open_experiments: Callable[[], None]) -> None:
        super().__init__(document)
        self.outlook = label(look="strong", wrap=True)
        self.best = label(wrap=True)
        self.control, self.latest = Banner(), Banner()
        self.best_chart, self.promise_chart = Chart(), Chart()
        for chart in (self.best_chart, self.promise_chart):
            chart.row_picked.connect(document.pick_row)
        self.train = button(tr("Train"), document.trainer.train, "link")
        self.train.hide()
        proceed = button(tr("Next experiments"), open_experiments, "link")
        export = button(tr("Export…"), self._export, icon_name="tray-arrow-up")
        heading = row((column(self.outlook, self.best, spacing=0), 1), self.train, proceed, export)
        charts = split(self.best_chart, self.promise_chart, [1000, 1000])
        self.setLayout(column(heading, self.control, self.latest, (charts, 1)))

    def display(self, state: State, _before: State | None) -> None:
        context, project = state
        self.train.setVisible(project.is_stale)
        work = partial(review_rounds, project, context)
        self.document.jobs.start(self, "review", work, self._take, self._fail, label=tr("Reviewing the rounds"))

    def _take(self, review: Review) -> None:
        self.outlook.setText(str(review.outlook))
        self.best.setText(str(review.progression.describe()) if review.progression else "")
        control, is_sound = review.control or (None, True)
        self.control.say(control, "info" if is_sound else "warning")
        sentences = review.latest
        as_promised = all(kept for _, kept in sentences)
        self.latest.say_all([sentence for sentence, _ in sentences], "info" if as_promised else "warning")
        self.best_chart.show_figure(best_figure(review.progression))
        self.promise_chart.show_figure(promise_figure(review.comparisons))

    def _fail(self, reason: Message) -> None:
        self._take(Review((), None, float("nan"), reason))

    def _export(self) -> None:
        log = partial(run_log, self.document.project, in_words=True)
        export_table(self, self.document.jobs, tr("Export table"), tr("Rounds"), log)
