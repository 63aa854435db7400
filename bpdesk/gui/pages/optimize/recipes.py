"""The recipes side by side, and the trade-off between two goals."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QStackedLayout

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.comparison import comparison
from bpdesk.analysis.recipes.optimize import find_front
from bpdesk.analysis.recipes.results import Front, Recipes
from bpdesk.charts import theme
from bpdesk.charts.base import Chart
from bpdesk.charts.recipes import front_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, tr
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.pages.analysis_page import LazyView
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import ElidedLabel, boxed, button, column, row
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.gui.widgets.item_views import ALIGNMENT, BACKGROUND, DISPLAY, FOREGROUND, RIGHT, Index
from bpdesk.gui.widgets.table_view import TableModel, TableView, export_table

_WIDEST_LABELS = 250
_MOST_SPARE = 100  # A lone recipe would otherwise put its numbers a window away from their labels.


@dataclass(frozen=True, eq=False)
class SearchResult:
    """The recipes found, if any. `outdated` says that the constraints have changed since the search.

    `chosen` is the place of the recipe that the user is looking at.
    """

    context: AnalysisContext
    recipes: Recipes | None
    outdated: bool = False
    chosen: int = 0

    @property
    def warning(self) -> str:
        return tr("The goals or constraints have changed since these were found.") if self.outdated else ""


class _ComparisonModel(TableModel):
    """The chosen recipe's column is tinted, and the measured ones are muted."""

    chosen, recipes = 0, 0

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        colours = theme.current()
        if role == ALIGNMENT and index.column():
            return RIGHT
        if role == BACKGROUND and index.column() == self.chosen + 1:
            return QColor(theme.blend(colours.surface, colours.accent, 0.1))
        if role == FOREGROUND and index.column() > self.recipes:
            return QColor(colours.muted)
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == ALIGNMENT:
            return RIGHT
        return super().headerData(section, orientation, role)


class _ComparisonView(TableView):
    """Numbers are never cut short. The labels give way first, and then the table scrolls."""

    _needed: tuple[int, ...] = ()

    def set_table(self, table: Table) -> None:
        """The texts are measured here, once. Qt's own measuring calls into Python several times for each cell."""
        super().set_table(table)
        width_of, header = self.fontMetrics().horizontalAdvance, self.horizontalHeader()
        texts = ("\n".join(map(column.text, range(table.rows))).split("\n") for column in table.columns)
        self._needed = tuple(
            max(max(map(width_of, set(lines))) + SPACE.l, header.sectionSizeHint(at)) for at, lines in enumerate(texts)
        )
        self._share_width()

    def _share_width(self) -> None:
        model, widths = self.table_model, list(self._needed)
        assert isinstance(model, _ComparisonModel)
        if not widths:
            return
        room = self.viewport().width() - sum(widths[1:])
        widths[0] = min(widths[0], max(room, _WIDEST_LABELS))
        spare = min(max(room - widths[0], 0) // max(model.recipes, 1), _MOST_SPARE)
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width + (spare if 0 < place <= model.recipes else 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()


class RecipeView(LazyView[SearchResult]):
    chosen = Signal(int)

    def __init__(self, document: Document, find: Callable[[], None]) -> None:
        super().__init__(document)
        self._find = find
        self._model = _ComparisonModel()
        self.sought = ElidedLabel("", "strong")
        self.remarks, self.outdated = Banner(), Banner()
        self.view = _ComparisonView(tr("Recipes"), document.jobs, self._model)
        self.view.horizontalHeader().setSortIndicatorShown(False)
        self.view.horizontalHeader().setSectionsClickable(False)
        self.view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)
        self.view.selectionModel().currentColumnChanged.connect(self._choose)
        self.explore = button(tr("Show in the profiler"), self._explore, icon_name="chart-bell-curve-cumulative")
        heading = row((self.sought, 1), self.explore, button(tr("Export…"), self._export, icon_name="tray-arrow-up"))
        self.footnote = ElidedLabel("", "muted")
        advice = tr("Set your requirements under Goals to get several distinct recipes.")
        self._states = QStackedLayout(self)
        self._states.addWidget(EmptyState("flask-outline", tr("No recipes yet"), advice, (tr("Find recipes"), find)))
        self._states.addWidget(boxed(column(heading, self.outdated, self.remarks, (self.view, 1), self.footnote)))

    def display(self, found: SearchResult, before: SearchResult | None) -> None:
        recipes = found.recipes
        self._states.setCurrentIndex(recipes is not None)
        self.outdated.say(found.warning, "warning", [(tr("Find again"), self._find)])
        if recipes is None:
            return
        if before and before.recipes is recipes:
            if found.chosen != before.chosen:
                self._compare(found.chosen)
            return
        self.sought.setText(tr("Goals and constraints: {constraints}", constraints=recipes.constraints.describe()))
        caution = recipes.caution()
        level = "info" if recipes.qualifies[0] and not caution else "warning"
        self.remarks.say_all([caution, *recipes.notes] if caution else recipes.notes, level)
        footnotes = [tr("Click a recipe to see the measured run nearest to it.")]
        if recipes.edges.any():
            footnotes.append(tr("▼ and ▲ mark the bottom and top of a range."))
        if not (recipes.best_row and recipes.best_row.qualifies):
            footnotes.append(tr("No measured run meets every constraint."))
        self.footnote.setText("  ".join(footnotes))
        self._model.recipes = len(recipes)
        self._compare(found.chosen)

    def _choose(self, index: QModelIndex) -> None:
        if 0 < index.column() <= self._model.recipes and index.column() != self._model.chosen + 1:
            self.chosen.emit(index.column() - 1)

    def _compare(self, chosen: int) -> None:
        if self.shown and self.shown.recipes:
            self._model.chosen = chosen
            work = partial(comparison, self.shown.context, self.shown.recipes, chosen)
            self.document.jobs.start(self, "compare", lambda _: work(), self._show_table)

    def _show_table(self, table: Table) -> None:
        scrolled = self.view.verticalScrollBar().value()
        self.view.set_table(table)
        height = self.view.verticalHeader().defaultSectionSize()
        for place in range(table.rows):
            two_lines = any("\n" in each.text(place) for each in table.columns)
            self.view.setRowHeight(place, height + self.fontMetrics().lineSpacing() if two_lines else height)
        self.view.verticalScrollBar().setValue(scrolled)

    def _explore(self) -> None:
        if self.shown and self.shown.recipes:
            self.document.page_requested.emit("explore", self.shown.recipes.prediction.raw[self._model.chosen])

    def _export(self) -> None:
        if self.shown and self.shown.recipes:
            export_table(self, self.document.jobs, tr("Export recipes"), tr("Recipes"), self.shown.recipes.table)


class TradeOff(LazyView[SearchResult]):
    """The Pareto front of two goals, computed when first shown, for the constraints of the last search."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.front: Front | None = None
        self.chart = Chart()
        self.chart.row_picked.connect(self._explore)
        hint = tr(
            "Along the line, one goal improves only as the other worsens. Click a point to see it in the profiler."
        )
        self.setLayout(column((self.chart, 1), ElidedLabel(hint, "muted")))

    def display(self, found: SearchResult, before: SearchResult | None) -> None:
        if before and before.recipes is found.recipes:
            return
        self._take(None)
        self.document.jobs.cancel(self)
        if found.recipes:
            self.chart.show_empty(tr("Calculating…"))
            work = partial(find_front, found.context, found.recipes.constraints)
            doing = tr("Tracing the trade-off")
            self.document.jobs.start(self, "front", work, self._take, self._fail, self._cancel, doing)

    def _take(self, front: Front | None) -> None:
        self.front = front
        if front:
            self.chart.show_figure(front_figure(front))
        else:
            self.chart.show_empty(
                tr("A trade-off needs two goals that compete, and limits that can be met. Set them, and find recipes.")
            )

    def _fail(self, reason: Message) -> None:
        self.chart.show_empty(str(reason))

    def _cancel(self) -> None:
        self.shown = None
        self.chart.show_empty(tr("Cancelled."))

    def _explore(self, place: int) -> None:
        if self.front:
            self.document.page_requested.emit("explore", self.front.recipes.prediction.raw[place])
