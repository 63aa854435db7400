"""What the results of every kind of run share: headline numbers, charts above, tables below."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QTabWidget, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.table import Table
from bpdesk.data.writing import write_workbook
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.basics import Chooser, boxed, button, column, row, split
from bpdesk.gui.widgets.file_dialogs import ask_to_save
from bpdesk.gui.widgets.member_chooser import MemberChooser
from bpdesk.gui.widgets.readouts import Readouts
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.validation.row_sets import RowSet, row_sets
from bpdesk.results.tables import rows_table, weights_table


class ResultsView(QWidget):
    """A subclass adds its tables, makes its charts, calls `_lay_out`, and draws the charts in `_draw`."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.run: Run | None = None
        self._makers: dict[TableView, Callable[[Run], Table]] = {}
        self.readouts = Readouts(tr("Main scores"))
        self.tables = QTabWidget()
        self.scores = self._add_table(tr("Scores"), lambda run: task_of(run.settings).scores(run))
        document.row_picked.connect(self._show_row)

    def _add_table(self, name: str, make: Callable[[Run], Table] | None = None, place: int = -1) -> TableView:
        """A tab, by default at the end. With `make`, it is filled for each new run."""
        view = TableView(name, self.document.jobs)
        self.tables.insertTab(place, view, name)
        if make:
            self._makers[view] = make
        return view

    def _lay_out(self, choices: QBoxLayout, charts: QBoxLayout, spacing: int = SPACE.xs) -> None:
        self.weights = self._add_table(tr("Weights"))
        self.member = MemberChooser(self.document)
        self.member.chosen.connect(self._show_weights)
        self.tables.currentChanged.connect(self._offer_members)
        export = button(tr("Export all…"), self.export, "link", "tray-arrow-down")
        self.tables.setCornerWidget(boxed(row(self.member, export)))
        upper = boxed(column(choices, (charts, 1), spacing=spacing))
        both = split(upper, self.tables, [7000, 3000], vertical=True, gap=SPACE.xs)
        self.setLayout(column(self.readouts, (both, 1), spacing=SPACE.xs))

    def set_run(self, run: Run) -> None:
        work = partial(self._score, run)
        done = partial(self._show_run, run)
        self.document.jobs.start(self, "tables", work, done, label=tr("Scoring"), cancellable=False)

    def _score(self, run: Run, _progress: object = None) -> tuple[list[Table], Any]:
        return [make(run) for make in self._makers.values()], self._prepare(run)

    def _show_run(self, run: Run, scored: tuple[list[Table], Any]) -> None:
        self.run = run
        tables, prepared = scored
        for view, table in zip(self._makers, tables, strict=True):
            view.set_table(table)
        self.member.show_run(run)
        self._offer_members()
        self._show_weights()
        self._begin(run, prepared)
        self._draw()

    def _offer_members(self) -> None:
        self.member.setVisible(self.member.count() > 1 and self.tables.currentWidget() is self.weights)

    def _show_weights(self) -> None:
        if self.run is None:
            return
        self.weights.set_table(weights_table(self.run, *self.member.place))
        title = tr("Weights of member {number}", number=self.member.currentIndex() + 1)
        self.tables.setTabText(self.tables.indexOf(self.weights), title if self.member.count() > 1 else tr("Weights"))

    def _prepare(self, run: Run) -> Any:
        """Work out, in the background, whatever `_begin` needs."""

    def _begin(self, run: Run, prepared: Any) -> None:
        """Offer the choices that suit a new run."""
        raise NotImplementedError

    def _draw(self) -> None:
        raise NotImplementedError

    def _show_row(self, row: int) -> None:
        raise NotImplementedError

    def export(self) -> None:
        name = tr("{name} results", name=self.document.project.name)
        if path := ask_to_save(self, tr("Export all tables"), name, {".xlsx": tr("Excel workbook")}):
            views = self.tables.findChildren(TableView)
            sheets = {view.accessibleName(): view.table for view in sorted(views, key=self.tables.indexOf)}
            self.document.jobs.write(path, lambda _: write_workbook(sheets, path))


class TabularResults(ResultsView):
    """For a number or a class: a table of all rows, and a choice among the `sets` of rows, such as the test rows."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.sets: list[RowSet] = []
        self.row_set = Chooser(tr("Rows to show"), letters=20)
        self.row_set.activated.connect(self._draw)
        self.rows = self._add_table(tr("Row by row"), rows_table)
        self.rows.row_picked.connect(document.pick_row)

    def _prepare(self, run: Run) -> list[RowSet]:
        return row_sets(run)

    def _offer_sets(self, choices: Sequence[tuple[str, object]], first: str) -> None:
        """The user's choice of rows outlives a new run if that has the same sets."""
        labels = [str(text) for _, text in choices]
        if labels != [self.row_set.itemText(index) for index in range(self.row_set.count())]:
            self.row_set.set_choices(choices)
            self.row_set.set_value(first)

    def _show_row(self, row: int) -> None:
        if self.run is not None and row < self.run.table.rows:
            self.rows.select_row(row)
