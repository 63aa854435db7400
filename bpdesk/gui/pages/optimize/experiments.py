"""The runs to make next, as a table to take to the lab and to bring back with the results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QSpinBox, QTableView, QWidget

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.recipes.experiments import PURPOSE_NAMES, headings, next_experiments
from bpdesk.analysis.recipes.problem import MOST_RECIPES
from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, tr
from bpdesk.data.edits import with_texts
from bpdesk.data.formulas.columns import result_names
from bpdesk.data.reading import SUFFIXES
from bpdesk.data.table import Column, Table
from bpdesk.data.units import split_heading
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, column, label, named, row, stacked, tooltip
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.gui.widgets.file_dialogs import ask_to_open
from bpdesk.gui.widgets.item_views import BACKGROUND, DISPLAY, EDIT, FOREGROUND, TOOLTIP, Index, move_down_on_enter
from bpdesk.gui.widgets.table_view import TableModel, TableView
from bpdesk.project.experiments import check_replaceable, read_results, with_results
from bpdesk.project.project import Project

_NARROWEST, _WIDEST, _WIDEST_HEADING = 70, 150, 260


def _unit_below(name: str) -> str:
    """On two lines a heading stays whole in a narrow column."""
    stem, unit = split_heading(name)
    return f"{stem.strip()}\n{name.removeprefix(stem).strip(' _')}" if unit and name.startswith(stem) else name


class _ExperimentModel(TableModel):
    """The results are typed in, and so is an input that came out differently in the lab."""

    edited = Signal(object)
    results: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()  # Those that can be typed. The others are computed.
    input_count = 0

    def __init__(self) -> None:
        super().__init__()
        self.headings: dict[str, str] = {}

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        heading = self.headings.get(super().headerData(section, orientation))
        if heading and role in (DISPLAY, TOOLTIP):
            return heading if role == DISPLAY else tooltip(heading)
        data = super().headerData(section, orientation, role)
        return _unit_below(data) if data and role == DISPLAY else data

    def text(self, column: Column, row: int) -> str:
        return column.text(row) if column.name in (*self.inputs, *self.results) else super().text(column, row)

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.isValid() and self.table.names[index.column()] in (*self.inputs, *self.results)
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if editable else super().flags(index)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        name = self.table.names[index.column()]
        colours = theme.current()
        if role == BACKGROUND and name in self.results:
            return QColor(theme.blend(colours.surface, colours.warning, 0.14))
        if role == FOREGROUND and name not in (*self.inputs, *self.results):
            return QColor(colours.muted)
        return super().data(index, DISPLAY if role == EDIT else role)

    def setData(self, index: Index, text: Any, _role: int = EDIT) -> bool:
        if text != self.data(index):
            rows = np.array([self.order[index.row()]])
            self.table = self.table.with_column(with_texts(self.table.columns[index.column()], rows, [text.strip()]))
            self.edited.emit(self.table)
        return True


class ExperimentView(QWidget):
    def __init__(self, document: Document, finish_typing: Callable[[], None]) -> None:
        super().__init__()
        self._document, self._finish_typing = document, finish_typing
        self._context: AnalysisContext | None = None
        self.count = named(QSpinBox(minimum=1, maximum=MOST_RECIPES, value=5), tr("Number of runs"))
        self.purpose = Chooser(tr("Purpose"), PURPOSE_NAMES.items(), letters=26)
        self.problem = Banner()
        self._model = _ExperimentModel()
        self._model.edited.connect(self._keep)
        self.view = TableView(tr("Next experiments"), document.jobs, self._model)
        self.view.setEditTriggers(QTableView.EditTrigger.AllEditTriggers)
        # Qt would shorten a heading as if its two lines were one.
        self.view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)
        move_down_on_enter(self.view)
        self.export = button(tr("Export…"), self.view.export, icon_name="tray-arrow-up")
        self.join = button(tr("Add to the data"), self._join_typed, icon_name="table-row-plus-after")
        opening = button(tr("Open results…"), self._ask_to_open, icon_name="folder-open-outline")
        advice = tr("Get a few varied runs to take to the lab. They keep your ranges, steps and rules.")
        self._states = stacked(EmptyState("test-tube", tr("What should be tried next?"), advice), self.view)
        hint = ElidedLabel(tr("Type the results into the tinted columns, or fill in the export and open it."), "muted")
        propose = button(tr("Propose"), self.propose)
        heading = row(label(tr("Number of runs")), self.count, self.purpose, propose, None, self.export)
        self.setLayout(column(heading, self.problem, (self._states, 1), row((hint, 1), opening, self.join)))

    def show_experiments(self, context: AnalysisContext, experiments: Table | None) -> None:
        if context is not self._context:
            self._context = context
            self._model.headings = headings(context)
        self._model.inputs = tuple(context.names[index] for index in context.free)
        self._model.input_count = len(context.inputs)
        self._model.results = result_names(context.table, context.run.model_roles)
        self._states.setCurrentIndex(experiments is not None)
        for control in (self.export, self.join):
            control.setEnabled(experiments is not None)
        if experiments is not None and experiments is not self.view.table:
            self.view.set_table(experiments)
            self._bring_results_into_view()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._bring_results_into_view()

    def propose(self) -> None:
        if (context := self._context) is None:
            return
        self._finish_typing()
        project = self._document.project
        count, purpose = self.count.value(), self.purpose.value

        def work(progress: Progress) -> Table:
            check_replaceable(project)
            return next_experiments(context, project.constraints, count, purpose, progress)

        doing = tr("Choosing experiments")
        self._document.jobs.start(self, "propose", work, self._take, self.problem.say, label=doing)

    def open(self, path: Path) -> None:
        self._join(partial(read_results, self._document.project, path))

    def _bring_results_into_view(self) -> None:
        places = range(min(self._model.input_count + len(self._model.results), len(self.view.table.columns)))
        predictions = range(len(places), len(self.view.table.columns))
        for place in predictions:
            self.view.setColumnWidth(place, self.view.horizontalHeader().sectionSizeHint(place))
        room = self.width() - SPACE.xl - sum(map(self.view.columnWidth, predictions))
        for place in places:
            lines = self._model.headerData(place, Qt.Orientation.Horizontal).split("\n")
            heading = max(map(self.view.horizontalHeader().fontMetrics().horizontalAdvance, lines)) + SPACE.xl
            share = min(max(room // len(places), _NARROWEST), _WIDEST)
            self.view.setColumnWidth(place, max(share, min(heading, _WIDEST_HEADING)))

    def _take(self, experiments: Table) -> None:
        self.problem.say_all(experiments.notes, "info")
        self._keep(experiments)

    def _keep(self, experiments: Table) -> None:
        self._document.edit(tr("Next experiments"), experiments=experiments)

    def _ask_to_open(self) -> None:
        if path := ask_to_open(self, tr("Open results"), tr("Tables"), SUFFIXES):
            self.open(path)

    def _join_typed(self) -> None:
        if editor := self.view.indexWidget(self.view.currentIndex()):
            self.view.commitData(editor)
        typed = self.view.table
        self._join(lambda: typed)

    def _join(self, read: Callable[[], Table]) -> None:
        project = self._document.project

        def done(result: tuple[Project, Message]) -> None:
            if self._document.project.table is not project.table:
                self._join(read)
                return
            self._document.edit(tr("Add results"), table=result[0].table, experiments=result[0].experiments)
            self.problem.say(result[1], "good", [(tr("Train"), self._document.trainer.train)])

        self._document.jobs.start(
            self, "join", lambda _: with_results(project, read()), done, self.problem.say, label=tr("Adding results")
        )
