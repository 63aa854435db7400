"""What the measurements alone say. It leads when the model has no reliable signal."""

from collections.abc import Callable

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.design import describe_design
from bpdesk.analysis.recipes.experiments import in_words
from bpdesk.analysis.recipes.measured import LevelMeans, aimed_response, describe_best, level_means, measured_table
from bpdesk.analysis.recipes.problem import OptimizationProblem
from bpdesk.charts.base import Chart
from bpdesk.charts.recipes import level_figure
from bpdesk.core.messages import tr
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.pages.analysis_page import LazyView
from bpdesk.gui.pages.optimize.recipes import SearchResult
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, boxed, button, column, label, row
from bpdesk.gui.widgets.table_view import TableModel, TableView

_MOST_RUNS_SHOWN = 3


class MeasuredView(LazyView[SearchResult]):
    def __init__(self, document: Document, open_experiments: Callable[[], None]) -> None:
        super().__init__(document)
        self._levels: list[LevelMeans] = []
        self.caution = Banner()
        self.best_title = ElidedLabel("", "strong")
        self.chart = Chart()
        self.best = TableView(tr("Best measured run"), document.jobs, TableModel(digits=6))
        self.next = TableView(tr("Next experiments"), document.jobs)
        self.response = Chooser(tr("Target"), letters=22)
        self.response.activated.connect(self._draw)
        heading = row(label(tr("Next experiments"), "strong"), button(tr("Open"), open_experiments, "link"), None)
        self._next_box = boxed(column(heading, self.next, spacing=0))
        self._next_box.hide()
        title = row((self.best_title, 1), self.response)
        self.setLayout(column(self.caution, title, self.best, (self.chart, 1), self._next_box))

    def display(self, found: SearchResult, before: SearchResult | None) -> None:
        context = found.context
        best = found.recipes.best_row if found.recipes else None
        self._advise(found)
        self.best.setVisible(best is not None)
        if best:
            self.best_title.setText(tr("Best measured run") if best.qualifies else tr("Closest run (limits not met)"))
            _fill(self.best, measured_table(context, best.row))
        elif found.recipes:
            self.best_title.setText(str(describe_best(context, None)))
        else:
            self.best_title.setText(tr("Set a goal and find recipes to see the best measured run."))
        if before is None or before.context is not context:
            self._levels = []
            self.response.offer(enumerate(context.responses))
            self.document.jobs.start(self, "levels", lambda _: level_means(context), self._take)
        if found.recipes and (before is None or before.recipes is not found.recipes):
            self.response.set_value(aimed_response(context, found.recipes.constraints))
            self._draw()

    def _advise(self, found: SearchResult) -> None:
        recipes = found.recipes
        caution = recipes.caution() if recipes else None
        self.caution.say(caution, "warning")
        self.document.jobs.cancel(self, "design")
        if recipes and caution:
            self.document.jobs.start(
                self,
                "design",
                lambda _: describe_design(OptimizationProblem(found.context, recipes.constraints)),
                lambda design: self.caution.say(" ".join(map(str, [caution, *design])), "warning"),
            )

    def show_experiments(self, context: AnalysisContext, experiments: Table | None) -> None:
        self._next_box.setVisible(experiments is not None)
        if experiments is not None:
            _fill(self.next, in_words(context, experiments))

    def _take(self, levels: list[LevelMeans]) -> None:
        self._levels = levels
        self._draw()

    def _draw(self) -> None:
        if self.shown and self._levels:
            self.chart.show_figure(level_figure(self.shown.context, self._levels, self.response.value))


def _fill(view: TableView, table: Table) -> None:
    view.set_table(table)
    rows = min(table.rows, _MOST_RUNS_SHOWN) * view.verticalHeader().defaultSectionSize()
    frame = view.horizontalHeader().sizeHint().height() + view.horizontalScrollBar().sizeHint().height() + 2
    view.setFixedHeight(rows + frame)
