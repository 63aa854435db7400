"""Runs as a table to take to the lab, on paper or as a file, and to bring back with the results."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QTableView, QWidget

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, tr
from bpdesk.data.edits import with_texts
from bpdesk.data.reading import SUFFIXES, ReadOptions
from bpdesk.data.table import Column, Table
from bpdesk.data.units import split_heading
from bpdesk.data.writing import write_table
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, tooltip
from bpdesk.gui.widgets.file_dialogs import ask_to_open, ask_to_save
from bpdesk.gui.widgets.item_views import BACKGROUND, DISPLAY, EDIT, FOREGROUND, TOOLTIP, Index, move_down_on_enter
from bpdesk.gui.widgets.reading import start_reading
from bpdesk.gui.widgets.table_view import TableModel, TableView
from bpdesk.project.campaign import heading_of, renamed
from bpdesk.project.experiments import CHANGED_BY_RESULTS, is_doubtful, read_results, with_results
from bpdesk.project.project import Project
from bpdesk.report.run_sheet import print_sheet, write_sheet

_NARROWEST, _WIDEST, _WIDEST_HEADING = 70, 150, 260


def _unit_below(name: str) -> str:
    """On two lines a heading stays whole in a narrow column."""
    stem, unit = split_heading(name)
    return f"{stem.strip()}\n{name.removeprefix(stem).strip(' _')}" if unit and name.startswith(stem) else name


class _RunModel(TableModel):
    """The results are typed in, and so is an input that came out differently in the lab."""

    edited = Signal(object)
    results: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()  # Those that can be typed. The others are computed.
    input_count = 0
    numbers: Column

    def __init__(self) -> None:
        super().__init__()
        self.headings: dict[str, str] = {}

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return self.numbers.text(self.order[section]) if role == DISPLAY and section < len(self.order) else None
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


class RunSheet(QWidget):
    """The parts of a run sheet, for a subclass to lay out. The runs' numbers are the rows' headings."""

    def __init__(self, document: Document, name: str) -> None:
        super().__init__()
        self._document = document
        self._untrained: tuple[Table, str] | None = None  # a table that the banner asks to train on, and its words
        self.problem = Banner()
        self._model = _RunModel()
        self.view = TableView(name, document.jobs, self._model)
        self.view.setEditTriggers(QTableView.EditTrigger.AllEditTriggers)
        self.view.verticalHeader().show()
        # Qt would shorten a heading as if its two lines were one.
        self.view.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)
        move_down_on_enter(self.view)
        self.printing = button(tr("Print…"), self._ask_to_print, icon_name="printer-outline")
        self.export = button(tr("Export…"), self._ask_to_export, icon_name="tray-arrow-up")
        self.opening = button(tr("Open results…"), self._ask_to_open, icon_name="folder-open-outline")
        document.changed.connect(self._follow_training)

    def show_sheet(self, sheet: Table) -> None:
        """Its first column has the runs' numbers. What the user has just typed stays as it is, with the cursor."""
        self._model.numbers, *columns = sheet.columns
        shown = self.view.table
        if sheet.names[1:] != shown.names or not all(map(_same, columns, shown.columns)):
            self.view.set_table(replace(sheet, columns=tuple(columns)))
            self._bring_results_into_view()

    def sheet(self) -> Table:
        """As it is shown, with whatever is being typed."""
        if editor := self.view.indexWidget(self.view.currentIndex()):
            self.view.commitData(editor)
        return Table((self._model.numbers, *self.view.table.columns))

    def open(self, path: Path) -> None:
        project = self._document.project
        self._join(lambda options: read_results(project, path, options))

    def write(self, path: Path) -> None:
        sheet = self.sheet()
        is_pdf = path.suffix.lower() == ".pdf"
        write = partial(write_sheet, self._document.project) if is_pdf else write_table
        if not is_pdf:
            sheet = renamed(sheet, {column.name: heading_of(column) for column in sheet.columns} | self._model.headings)
        self._document.jobs.write(path, lambda _: write(sheet, path))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._bring_results_into_view()

    def _bring_results_into_view(self) -> None:
        places = range(min(self._model.input_count + len(self._model.results), len(self.view.table.columns)))
        predictions = range(len(places), len(self.view.table.columns))
        for place in predictions:
            self.view.setColumnWidth(place, self.view.horizontalHeader().sectionSizeHint(place))
        room = self._room() - sum(map(self.view.columnWidth, predictions))
        for place in places:
            lines = self._model.headerData(place, Qt.Orientation.Horizontal).split("\n")
            heading = max(map(self.view.horizontalHeader().fontMetrics().horizontalAdvance, lines)) + SPACE.xl
            share = min(max(room // len(places), _NARROWEST), _WIDEST)
            self.view.setColumnWidth(place, max(share, min(heading, _WIDEST_HEADING)))

    def _room(self) -> int:
        """The width that the columns share."""
        return self.width() - SPACE.xxl - SPACE.l

    def _ask_to_open(self) -> None:
        if path := ask_to_open(self, tr("Open results"), tr("Tables"), SUFFIXES):
            self.open(path)

    def _ask_to_export(self) -> None:
        kinds = {".xlsx": tr("Excel workbook"), ".csv": tr("CSV table"), ".pdf": tr("PDF document")}
        if path := ask_to_save(self, tr("Run sheet"), tr("Run sheet"), kinds):
            self.write(path)

    def _ask_to_print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter()
        dialog = QPrintDialog(printer, self)
        if dialog.exec():
            print_sheet(self._document.project, self.sheet(), printer)
        dialog.deleteLater()

    def _join(self, read: Callable[[ReadOptions], Table]) -> None:
        project = self._document.project

        def work(options: ReadOptions, _progress: Progress) -> tuple[Table, Project, Message]:
            sheet = read(options)
            return sheet, *with_results(project, sheet)

        def done(result: tuple[Table, Project, Message]) -> None:
            now, (sheet, joined, note) = self._document.project, result
            if any(getattr(now, field) is not getattr(project, field) for field in CHANGED_BY_RESULTS):
                self._join(lambda _: sheet)
                return
            changes = {field: getattr(joined, field) for field in CHANGED_BY_RESULTS}
            self._document.edit(tr("Add results"), **changes)
            self._ask_to_train(str(note), "warning" if is_doubtful(note) else "good")

        start_reading(self._document.jobs, self, "join", work, done, self.problem, tr("Adding results"))

    def _ask_to_train(self, text: str, level: str) -> None:
        self.problem.say(text, level, [(tr("Train"), self._document.trainer.train)])
        self._untrained = self._document.project.table, text

    def _follow_training(self) -> None:
        """The call to train goes once that is done, or the results are taken back."""
        if self._untrained and self._document.is_open:
            project, (table, text) = self._document.project, self._untrained
            if project.table is not table or (project.run and project.run.table is table):
                self._untrained = None
                if self.problem.text() == text:
                    self.problem.hide()


def _same(first: Column, second: Column) -> bool:
    texts_agree = (first.levels, first.unread) == (second.levels, second.unread)
    return texts_agree and np.array_equal(first.values, second.values, equal_nan=True)
