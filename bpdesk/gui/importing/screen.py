"""Shows what was read, asks what is unclear, and asks what to predict."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, tr
from bpdesk.data.combining.addition import Addition
from bpdesk.data.reading import AmbiguousFile, ReadOptions, ReadResult, Source, with_file_name
from bpdesk.gui.importing.add_dialog import AddButton
from bpdesk.gui.importing.options_bar import OptionsBar
from bpdesk.gui.importing.preview import Preview
from bpdesk.gui.importing.purpose import Purpose
from bpdesk.gui.importing.question import Question
from bpdesk.gui.jobs import JobRunner, Progress
from bpdesk.gui.widgets.basics import ElidedLabel, boxed, button, card, column, label, row, stacked
from bpdesk.gui.widgets.progress import JobProgress
from bpdesk.project.additions import Added, Assembly
from bpdesk.project.project import Project

_SIDE_WIDTH = 440


@dataclass(frozen=True)
class _ReadResult:
    """Even a reading that fails may have found sheets and cells to show."""

    source: Source
    reading: ReadResult | None = None
    project: Project | None = None
    error: BpdeskError | None = None
    notes: tuple[Message, ...] = ()  # on the additions


class ImportScreen(QWidget):
    """`accepted` gives the project and whether to train it now. `failed` tells why the file cannot be opened at all."""

    accepted = Signal(object, bool)
    cancelled = Signal()
    failed = Signal(object)

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self._jobs = jobs
        self._title = ElidedLabel(look="heading")
        self._size = label(look="muted")
        self.purpose = Purpose(jobs)
        self.question = Question()
        self.options = OptionsBar()
        self.preview = Preview(jobs)
        self._side = stacked(self.purpose, self.question)
        side = card(self._side, margin=SPACE.l)
        side.setFixedWidth(_SIDE_WIDTH)
        self._waiting_text = label(look="muted")
        bar = JobProgress(jobs, self)
        bar.setFixedWidth(_SIDE_WIDTH)
        waiting = boxed(row(None, column(None, self._waiting_text, bar, None), None))
        self._states = stacked(waiting, boxed(row(side, (card(self.options, (self.preview, 1)), 1), spacing=SPACE.m)))
        self.cancel_button = button(tr("Cancel"), self.cancelled.emit)
        self.open_button = button(tr("Open without training"), partial(self._accept, False))
        self.train_button = button(tr("Train"), partial(self._accept, True), "primary", "play")
        top = row((self._title, 1), self._size)
        self.add_button = AddButton(jobs, lambda: self.purpose.project)
        self.add_button.added.connect(self._take_addition)
        self.remove_button = button(tr("Remove the added data"), self._remove_additions, "link")
        self.remove_button.hide()
        self._additions: tuple[Addition, ...] = ()
        bottom = row(self.add_button, self.remove_button, None, self.cancel_button, self.open_button, self.train_button)
        self.setLayout(column(top, (self._states, 1), bottom, spacing=SPACE.m, margin=SPACE.l))
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self.cancelled.emit)
        QShortcut(QKeySequence(Qt.Key.Key_F5), self, self._press_train)
        self.options.changed.connect(self._read)
        self.purpose.reshaping.changed.connect(self._read)
        self.question.answered.connect(self._read)
        self.preview.range_chosen.connect(self._read_range)
        self.preview.option_chosen.connect(self.options.change)
        self.purpose.changed.connect(self._follow_purpose)

    def open(self, path: Path) -> None:
        self._begin(path.name, path, lambda: Source.of_file(path))

    def open_text(self, text: str) -> None:
        self._begin(tr("Pasted table"), None, lambda: Source.of_text(text))

    def _begin(self, name: str, path: Path | None, source: Callable[[], Source]) -> None:
        self._name, self._path, self._source = name, path, source
        self._title.setText(name)
        self._waiting_text.setText(tr("Reading {name}", name=name))
        self._read(ReadOptions())

    def _read(self, options: ReadOptions) -> None:
        self._options = options
        self._is_read = False
        self._follow_purpose()
        work = partial(_try_reading, self._source, options, self._path, self._additions)
        self._jobs.start(self, "read", work, self._show, self._fail, self.cancelled.emit, self._waiting_text.text())

    def _take_addition(self, _before: Project, added: Added) -> None:
        """Roles are proposed anew for the whole table, which may have been turned to fit."""
        assert added.addition
        self._additions = (*self._additions, added.addition)
        self._read(added.project.source.options if added.project.source else self._options)

    def _remove_additions(self) -> None:
        self._additions = ()
        self._read(self._options)

    def _read_range(self, span: str) -> None:
        self._read(replace(self._options, range=span, sheet=self._sheet))

    def _show(self, result: _ReadResult) -> None:
        error, reading = result.error, result.reading
        if error and not isinstance(error, AmbiguousFile) and self._states.currentIndex() == 0:
            self._fail(error.message)
            return
        self._states.setCurrentIndex(1)
        self._sheet = result.source.sheet
        self.options.show_options(result.source, self._options, reading.found if reading else None)
        self.preview.show_reading(result.source.grid, reading)
        self.purpose.reshaping.show_options(self._options, reading.found if reading else ReadOptions())
        self._size.clear()
        self.remove_button.setVisible(bool(self._additions))
        if result.notes and reading:
            self.preview.notes.say_all((*result.notes, *reading.table.notes), "info")
        if error:
            self.question.ask(error, self._options)
            self._side.setCurrentWidget(self.question)
        elif result.project:
            table = result.project.table
            self._size.setText(tr("{rows} rows × {columns} columns", rows=f"{table.rows:,}", columns=len(table.names)))
            self._is_read = True
            self.purpose.set_project(result.project)
            self._side.setCurrentWidget(self.purpose)
            if not self.options.isAncestorOf(self.focusWidget() or self):
                self.train_button.setFocus()

    def _fail(self, cause: Message) -> None:
        self.failed.emit(with_file_name(self._name, cause))

    def _follow_purpose(self) -> None:
        if self._is_read and self.purpose.project.table is not self.preview.table.table:
            self.preview.table.set_table(self.purpose.project.table)
        self.open_button.setEnabled(self._is_read)
        self.add_button.setEnabled(self._is_read)
        self.train_button.setEnabled(self._is_read and self.purpose.can_train)

    def _press_train(self) -> None:
        # Taking the focus applies an option that is still being typed. The file is then read again, not trained.
        self.train_button.setFocus()
        self.train_button.click()

    def _accept(self, train: bool) -> None:
        self.accepted.emit(self.purpose.project, train)


def _try_reading(
    open_source: Callable[[], Source],
    options: ReadOptions,
    path: Path | None,
    additions: tuple[Addition, ...],
    progress: Progress,
) -> _ReadResult:
    source = open_source()
    try:
        reading = source.read(options, progress)
        # The sheet is pinned, so that a reload finds it again. The range is not: the table may have grown.
        first = Assembly.of_file(reading.table, path, replace(options, sheet=reading.found.sheet))
        assembly = first.with_all(additions, progress)
    except BpdeskError as error:
        return _ReadResult(source, error=error)
    return _ReadResult(source, reading, assembly.start(), notes=(*assembly.mismatches, *assembly.notes))
