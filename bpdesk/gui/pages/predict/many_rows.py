"""A table of new rows, opened or pasted, with its predictions."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, tr
from bpdesk.data.matching import Matches
from bpdesk.data.new_rows import NewRows, followed_by, read_new_rows
from bpdesk.data.reading import SUFFIXES, ReadOptions
from bpdesk.data.table import Column, Table
from bpdesk.gui.jobs import JobRunner, Progress
from bpdesk.gui.pages.predict.drift_view import DriftView
from bpdesk.gui.pages.predict.match_dialog import MatchDialog
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import ElidedLabel, boxed, button, column, row, set_look, stacked, tab_bar
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.gui.widgets.file_dialogs import ask_to_open
from bpdesk.gui.widgets.reading import start_reading
from bpdesk.gui.widgets.table_view import TableModel, TableView
from bpdesk.model.monitoring.result import DriftCheck
from bpdesk.model.predictor.prediction import with_answers
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Answers
from bpdesk.model.tasks.registry import task_of
from bpdesk.results.tables import predict_new_rows

Reader = Callable[[ReadOptions, Progress], NewRows]


class _Predicted(NamedTuple):
    """`rows` are as the model read them. `own_names` are the columns of `answers` that the user typed."""

    rows: Table
    answers: Answers
    own_names: frozenset[str]


class _PredictionsModel(TableModel):
    """Predictions are rounded, and the user's own numbers never are."""

    in_full: frozenset[str] = frozenset()

    def text(self, column: Column, row: int) -> str:
        return column.text(row) if column.name in self.in_full else super().text(column, row)


class ManyRows(QFrame):
    case_picked = Signal(object)
    check_shown = Signal(bool)
    addition_requested = Signal(object)  # rows with answers, to add to the table and train on

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        set_look(self, "card")
        self._jobs = jobs
        self._run: Run
        self._imported: tuple[str, NewRows, Matches] | None = None  # what was last opened or pasted, with its name
        self.rows = Table(())  # those on show, under the model's names and in its units
        self._title = ElidedLabel(tr("New rows"), "strong")
        self.problem, self.scores = Banner(), Banner()
        self._cells = _PredictionsModel()
        self.view = TableView(tr("Predictions"), jobs, self._cells)
        self.view.row_picked.connect(self._pick)
        self._export = button(tr("Export…"), self.view.export, icon_name="tray-arrow-up")
        opening = button(tr("Open…"), self._ask_to_open, icon_name="folder-open-outline")
        pasting = button(tr("Paste"), self.paste, icon_name="content-paste")
        self.match_button = button(tr("Match columns…"), self.match_columns, "link")
        self.match_button.hide()
        heading = row((self._title, 1), self.match_button, opening, pasting, self._export)
        advice = tr(
            "Open a file, or paste rows from a spreadsheet. Columns are matched by name. If the measured results are "
            "included, they show whether the model is still valid."
        )
        self._states = stacked(EmptyState("table-arrow-right", tr("Predict many rows at once"), advice), self.view)
        self._check: DriftCheck | None = None
        self.drift = DriftView(jobs)
        self._states.addWidget(self.drift)
        self._states.currentChanged.connect(self._announce_view)
        self.tabs = tab_bar(tr("Predictions"), tr("Check"), name=tr("New rows"))
        self.tabs.currentChanged.connect(self._show_tab)
        self.add_button = button(tr("Add them and train again"), self._add, icon_name="table-plus")
        self._check_bar = boxed(row(self.tabs, None, self.add_button))
        self._check_bar.hide()
        self.setLayout(column(heading, self.problem, self.scores, self._check_bar, (self._states, 1), margin=SPACE.m))
        QShortcut(QKeySequence.StandardKey.Paste, self, self.paste)

    def set_run(self, run: Run) -> None:
        """Predict again the rows that the user imported, or else the table's own rows with no target."""
        self._run = run
        self._jobs.cancel(self)
        self._states.setCurrentIndex(0)
        self._export.setEnabled(False)
        self._title.setText(tr("New rows"))
        self.problem.hide()
        self.scores.hide()
        self._check_bar.hide()
        if self._imported:
            self._predict_again(*self._imported)
        elif len(blank := task_of(run.settings).unanswered_rows(run)):
            name = tr("Rows of your table with no target")
            self._read(name, lambda *_: NewRows.of_table(run.table.take(blank)), imported=False)

    def open(self, path: Path) -> None:
        self._import(path.name, path)

    def paste(self) -> None:
        self._import(tr("Pasted rows"), QGuiApplication.clipboard().text())

    def _import(self, name: str, origin: Path | str) -> None:
        kinds = self._run.model.input_kinds
        self._read(name, lambda options, progress: read_new_rows(origin, options, kinds, progress))

    def _ask_to_open(self) -> None:
        if path := ask_to_open(self, tr("Open new rows"), tr("Tables"), SUFFIXES):
            self.open(path)

    def _predict_again(self, name: str, rows: NewRows, matches: Matches) -> None:
        self._read(name, lambda _options, _progress: rows, matches=matches)

    def _read(self, name: str, read: Reader, imported: bool = True, matches: Matches = ()) -> None:
        run = self._run

        def work(options: ReadOptions, progress: Progress) -> tuple[NewRows, _Predicted | Message]:
            rows = read(options, progress)
            try:
                return rows, _predict(run, rows, matches)
            except BpdeskError as error:
                return rows, error.message

        def done(result: tuple[NewRows, _Predicted | Message]) -> None:
            rows, predicted = result
            self._imported = (name, rows, matches) if imported else None
            self._title.setText(name)
            self.match_button.setVisible(imported)
            self._show(predicted, imported)

        start_reading(self._jobs, self, "predict", work, done, self.problem, tr("Predicting"))

    def _show(self, predicted: _Predicted | Message, imported: bool) -> None:
        self._export.setEnabled(isinstance(predicted, _Predicted))
        if isinstance(predicted, Message):
            self._states.setCurrentIndex(0)
            self.scores.hide()
            self._check_bar.hide()
            self.problem.say(predicted, "danger", [(tr("Match columns…"), self.match_columns)] if imported else [])
            return
        self.rows, answers = predicted.rows, predicted.answers
        self._cells.in_full = predicted.own_names
        self.view.set_table(answers.table)
        self._states.setCurrentWidget(self.view)
        reading_notes = self.rows.notes if imported else ()
        self.problem.say_all((*answers.notes, *reading_notes), "warning" if answers.notes else "info")
        self._check = check = answers.check
        self.scores.say_all(answers.findings, check.tone if check else "info")
        self._check_bar.setVisible(bool(check and check.targets))
        if check and check.targets:
            self.drift.show_check(check)
            self.add_button.setVisible(len(check.fresh) > 0)
            self.tabs.setCurrentIndex(int(check.status == "drifted"))
            self._show_tab()

    def _show_tab(self) -> None:
        self._states.setCurrentWidget(self.drift if self.tabs.currentIndex() else self.view)

    def _announce_view(self) -> None:
        self.check_shown.emit(self._states.currentWidget() is self.drift)

    def _add(self) -> None:
        assert self._check
        self.add_button.hide()
        self.addition_requested.emit(self.rows.take(self._check.fresh))

    def match_columns(self) -> MatchDialog:
        assert self._imported
        (name, rows, matches), model = self._imported, self._run.model
        dialog = MatchDialog(
            self, Table(rows.typed), list(model.input_kinds), [each.name for each in model.targets], matches
        )
        dialog.accepted.connect(lambda: self._predict_again(name, rows, dialog.matcher.all_matches))
        dialog.open()
        return dialog

    def _pick(self, row: int) -> None:
        self.case_picked.emit(self._run.model.derived.read(self.rows.take(np.array([row]))).values[0])


def _predict(run: Run, given: NewRows, matches: Matches) -> _Predicted:
    """The first of the user's other columns leads if no label does, as it mostly names the row. The rest come last."""
    rows = given.for_model(run.model.inputs, run.model.targets, matches)
    answers = predict_new_rows(run, rows.table)
    shown, others = answers.table.columns, rows.others(answers.table.columns)
    has_label = any(map(rows.table.find, run.model_roles.named("label")))
    leading = others[:1] if others and others[0] is given.typed[0] and not has_label else []
    typed = [replace(rows.typed_forms.get(each, each), name=each.name) for each in shown]
    table = followed_by(with_answers(leading, typed), others[len(leading) :])
    computed = {each.name for each in shown if each not in rows.typed_forms}
    return _Predicted(rows.table, replace(answers, table=table), frozenset(table.names) - computed)
