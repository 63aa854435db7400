"""The comparison of methods, which the project keeps."""

from collections.abc import Collection
from functools import partial
from typing import cast

from PySide6.QtWidgets import QBoxLayout, QComboBox, QLayout

from bpdesk.charts.method_study import held_out_figure, ranking_figure, searches_figure
from bpdesk.core.messages import tr
from bpdesk.core.settings import Settings
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.pages.compare.studies import StudyView
from bpdesk.gui.widgets.basics import boxed, button, column, label, named, row, stacked, tab_bar
from bpdesk.gui.widgets.checklist import ask_for_several
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.studies.methods import MethodComparison, offered_methods
from bpdesk.model.studies.study import MethodStudy, method_name
from bpdesk.results.method_study import account, details_table, held_back_table, scores_table

_TABLE_TAB, _HELD_OUT_TAB, _FITNESS_TAB, _TEST_TAB = 1, 2, 3, 4


class MethodsView(StudyView):
    chart_count = 3

    def __init__(self, document: Document) -> None:
        advice = tr(
            "Scores BP, GA-BP, PSO-BP and similar networks, linear regression, SVM, random forest and gradient "
            "boosting on the same held-out rows, and tests which differences are significant. It may take a few "
            "minutes. The comparison is saved in the project and included in the report."
        )
        super().__init__(document, tr("Compare methods"), advice, MethodComparison)
        self._kept: MethodStudy | None = None
        invitation = cast(QBoxLayout, self._invitation.layout())
        invitation.insertLayout(
            invitation.count() - 1, row(None, button(tr("Choose the methods…"), self.choose, "link"), None)
        )
        self._buttons.insertWidget(self._buttons.indexOf(self.again), button(tr("Choose the methods…"), self.choose))
        self.table.selectionModel().selectionChanged.connect(self._offer_training)
        self._offer_training()

    def body(self) -> QLayout:
        jobs = self._document.jobs
        titles = tr("Ranking"), tr("Scores"), tr("Predictions"), tr("Fitness curves"), tr("Test rows"), tr("Details")
        self.tabs = tab_bar(*titles, name=tr("Results"))
        self.target = named(QComboBox(), tr("Target"))
        self.target.setMaximumWidth(240)
        self.target.hide()
        self.tested, self.details = TableView(tr("Test rows"), jobs), TableView(tr("Details"), jobs)
        self.account = label("", "muted", wrap=True)
        details = boxed(row((self.details, 3), (boxed(column(self.account, None)), 2)))
        ranking, held_out, fitness = self.charts
        views = stacked(ranking, self.table, held_out, fitness, self.tested, details)
        self.tabs.currentChanged.connect(views.setCurrentIndex)
        self.tabs.currentChanged.connect(self._offer_training)
        self.target.activated.connect(self._show_target)
        return column(row(self.tabs, None, self.target), (views, 1))

    def choose(self) -> None:
        """Ask which methods to compare, and start."""
        settings = self._document.project.settings
        keys = {str(method_name(key, settings)): key for key in offered_methods(settings)}
        ticked = list(map(str, self.result.names)) if self.result else keys
        if chosen := ask_for_several(
            self, self._title, tr("Which methods do you want to compare?"), list(keys), ticked
        ):
            self.compare([keys[name] for name in chosen])

    def compare(self, keys: Collection[str]) -> None:
        self._make_study = partial(_comparison, set(offered_methods(self._document.project.settings)) - set(keys))
        self.start()

    def refresh(self) -> None:
        """The project's study is shown when it changes, as by Undo, unless another is under way."""
        project = self._document.project
        if self.stop.isHidden() and project.comparison is not self._kept:
            self.result = self._kept = project.comparison
            if self.result:
                self._states.setCurrentIndex(1)
                self._show_target()
            self._set_running(False)
        self._say_if_stale(
            bool(self.result) and not self.result.matches(project.table, project.roles, project.settings)
        )

    def start(self) -> None:
        self.account.clear()
        for table in (self.tested, self.details):
            table.set_table(Table(()))
        super().start()

    def show_result(self, result: MethodStudy) -> list[Settings | None]:
        if tuple(map(self.target.itemText, range(self.target.count()))) != result.targets:
            self.target.clear()
            self.target.addItems(result.targets)
        self.target.setVisible(len(result.targets) > 1)
        target = self.target.currentIndex()
        self.summary.say_all((result.summary(target), *result.notes), "info")
        figures = ranking_figure(result, target), held_out_figure(result, target), searches_figure(result)
        for chart, figure in zip(self.charts, figures, strict=True):
            chart.show_figure(figure)
        tested = held_back_table(result, target)
        self.table.set_table(scores_table(result, target))
        self.tested.set_table(tested or Table(()))
        self.details.set_table(details_table(result, target))
        self.account.setText("\n\n".join(map(str, account(result))))
        self.tabs.setTabText(_HELD_OUT_TAB, tr("ROC curves") if result.settings.classifies else tr("Predictions"))
        self.tabs.setTabVisible(_FITNESS_TAB, bool(figures[2].panels))
        self.tabs.setTabVisible(_TEST_TAB, tested is not None)
        return [result.methods[index].settings for index in result.rankings[target].order]

    def _show_target(self) -> None:
        if self.result:
            self._row_settings = self.show_result(self.result)
            self._offer_training()

    def _offer_training(self) -> None:
        """Only a network can be trained: the other learners are for comparison."""
        self.use.setVisible(self.tabs.currentIndex() == _TABLE_TAB)
        settings = self._selected_settings() if self.stop.isHidden() else None
        self.use.setEnabled(settings is not None and settings.task == self._document.project.settings.task)

    def _finish(self, result: MethodStudy) -> None:
        super()._finish(result)
        self._kept = result
        self._document.edit(self._title, comparison=result)

    def _set_running(self, running: bool) -> None:
        """A study that ends with nothing to show gives way to the one that the project keeps."""
        if not running and self.result is None:
            self.result = self._kept = self._document.project.comparison
            self._show_target()
        super()._set_running(running)
        self._offer_training()

    def _stop(self) -> None:
        super()._stop()
        self.refresh()


def _comparison(left_out: set[str], table: Table, roles: Roles, settings: Settings) -> MethodComparison:
    """What was left out is remembered, and not what was ticked, since another task offers other methods."""
    return MethodComparison(table, roles, settings, [key for key in offered_methods(settings) if key not in left_out])
