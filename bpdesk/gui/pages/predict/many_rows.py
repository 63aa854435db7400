"""A table of new rows, opened or pasted, with its predictions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.reading import SUFFIXES, AmbiguousFile, ReadOptions, read_table, read_text
from bpdesk.data.table import Table
from bpdesk.gui.jobs import JobRunner, Progress
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import ElidedLabel, button, column, row, set_look, stacked
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.gui.widgets.file_dialogs import ask_to_open
from bpdesk.gui.widgets.table_view import TableView
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Answers
from bpdesk.model.tasks.registry import task_of
from bpdesk.results.tables import predict_new_rows

Reader = Callable[[ReadOptions, Progress], Table]
_AUTOMATIC = ReadOptions()


class ManyRows(QFrame):
    case_picked = Signal(object)

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        set_look(self, "card")
        self._jobs = jobs
        self._run: Run
        self._imported: tuple[str, Table] | None = None  # the name and rows that were last opened or pasted
        self._title = ElidedLabel(tr("New rows"), "strong")
        self.problem, self.scores = Banner(), Banner()
        self.view = TableView(tr("Predictions"), jobs)
        self.view.row_picked.connect(self._pick)
        self._export = button(tr("Export…"), self.view.export, icon_name="tray-arrow-up")
        opening = button(tr("Open…"), self._ask_to_open, icon_name="folder-open-outline")
        pasting = button(tr("Paste"), self.paste, icon_name="content-paste")
        heading = row((self._title, 1), opening, pasting, self._export)
        advice = tr(
            "Open a file, or paste rows from a spreadsheet. Columns are matched by name. "
            "If the answers are there too, the predictions are scored."
        )
        self._states = stacked(EmptyState("table-arrow-right", tr("Predict many rows at once"), advice), self.view)
        self.setLayout(column(heading, self.problem, self.scores, (self._states, 1), margin=SPACE.m))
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
        if self._imported:
            name, table = self._imported
            self._read(name, lambda _options, _progress: table)
        elif len(blank := task_of(run.settings).unanswered_rows(run)):
            self._read(tr("Rows of your table with no target"), lambda *_: run.table.take(blank), imported=False)

    def open(self, path: Path) -> None:
        kinds = self._run.model.input_kinds
        self._read(path.name, lambda options, progress: read_table(path, options, progress, expected=kinds))

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        kinds = self._run.model.input_kinds
        self._read(tr("Pasted rows"), lambda options, _progress: read_text(text, options, expected=kinds))

    def _ask_to_open(self) -> None:
        if path := ask_to_open(self, tr("Open new rows"), tr("Tables"), SUFFIXES):
            self.open(path)

    def _read(self, name: str, read: Reader, options: ReadOptions = _AUTOMATIC, imported: bool = True) -> None:
        run = self._run

        def work(progress: Progress) -> tuple[Table, Answers] | AmbiguousFile:
            try:
                table = read(options, progress)
            except AmbiguousFile as question:
                return question
            return table, predict_new_rows(run, table)

        def done(result: tuple[Table, Answers] | AmbiguousFile) -> None:
            if isinstance(result, AmbiguousFile):
                choices = [(str(one.label), partial(self._read, name, read, one.options)) for one in result.choices]
                self.problem.say(result.question, "warning", choices)
                return
            table, answers = result
            self._imported = (name, table) if imported else None
            self._title.setText(name)
            self.view.set_table(answers.table)
            self._states.setCurrentWidget(self.view)
            self._export.setEnabled(True)
            reading_notes = [note for note in table.notes if imported and note in answers.table.notes]
            self.problem.say_all((*answers.notes, *reading_notes), "warning" if answers.notes else "info")
            self.scores.say_all(answers.scores, "info")

        self._jobs.start(self, "predict", work, done, self.problem.say, label=tr("Predicting"))

    def _pick(self, row: int) -> None:
        self.case_picked.emit(self._run.model.derived.read(self.view.table.take(np.array([row]))).values[0])
