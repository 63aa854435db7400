"""Adds another file or sheet to a table, with a preview that names what did not match."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QMenu, QPushButton, QRadioButton, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.combining.addition import AddedAs, Addition, is_unnamed
from bpdesk.data.reading import SUFFIXES, AmbiguousFile, ReadOptions
from bpdesk.data.reading.source import WORKBOOK_SUFFIXES
from bpdesk.data.table import Table
from bpdesk.gui.jobs import JobRunner, Progress
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, boxed, button, card, column, label, row, split, tooltip
from bpdesk.gui.widgets.column_matcher import ColumnMatcher
from bpdesk.gui.widgets.file_dialogs import ask_to_open
from bpdesk.gui.widgets.table_view import TableModel, TableView
from bpdesk.project.additions import Added, assembly_of, check_test_files, propose_addition, with_addition
from bpdesk.project.changes import Changes
from bpdesk.project.project import Project

_SIZE = (1120, 640)
_AUTOMATIC, _BY_POSITION = "automatic", "position"


@dataclass(frozen=True)
class _Trial:
    """A table that cannot be added yet may still have been read."""

    other: Table | None = None
    options: ReadOptions | None = None  # by which it was, in the end
    added: Added | None = None
    error: BpdeskError | None = None


class AddDialog(QDialog):
    """`added` gives the project with the addition, and its notes."""

    added = Signal(object)

    def __init__(self, parent: QWidget, jobs: JobRunner, project: Project, path: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Add data"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(*_SIZE)
        self._jobs, self._project = jobs, project
        self._addition = Addition(str(path.resolve()), ReadOptions(), "rows")
        self._trial = _Trial()
        self._aliases = {read.name: ours.name for ours, read in Changes.of(project).as_read.items()}
        titles: dict[AddedAs, str] = {
            "rows": tr("More rows"),
            "test": tr("Test rows, held out from training"),
            "columns": tr("More columns"),
        }
        self.uses = {use: QRadioButton(title) for use, title in titles.items()}
        for use, choice in self.uses.items():
            choice.clicked.connect(partial(self._choose_use, use))
        self.sheet = Chooser(tr("Sheet"))
        self.sheet.hide()
        self.sheet.activated.connect(lambda: self._read_with(ReadOptions(sheet=self.sheet.value)))
        keys = [((name,), alias) for name, alias in self._aliases.items()]
        ways = [(_AUTOMATIC, tr("Automatic")), (_BY_POSITION, tr("Position (same order)")), *keys]
        self.pairing = Chooser(tr("Match rows by"), ways, letters=18)
        self.pairing.activated.connect(lambda: self._try_again())
        self._pairing_field = boxed(row(label(tr("Match rows by"), "muted"), self.pairing))
        self._pairing_field.hide()
        self.matcher = ColumnMatcher(tr("A new column"), may_leave_out=True)
        self.matcher.changed.connect(self._try_again)
        self.preview = TableView(tr("Preview"), jobs, TableModel(digits=12))
        self.preview.verticalHeader().show()
        self.summary, self.problem = Banner(), Banner()
        self.add_button = button(tr("Add"), self._add, "primary")
        self.add_button.setDefault(True)
        self.add_button.setEnabled(False)
        top = row((ElidedLabel(path.name, "heading"), 1), self.sheet)
        how = row(label(tr("Add it as")), *self.uses.values(), None, self._pairing_field, spacing=SPACE.l)
        tables = split(card(self.matcher, title=tr("Its columns")), card(self.preview, title=tr("Preview")), [440, 640])
        buttons = row(None, button(tr("Cancel"), self.reject), self.add_button)
        self.setLayout(column(top, how, self.summary, self.problem, (tables, 1), buttons, margin=SPACE.l))
        self.finished.connect(lambda: jobs.cancel_within(self))
        work = partial(propose_addition, project, path)
        jobs.start(self, "add", work, self._begin, self.problem.say, self.reject, self._reading_label())

    def _reading_label(self) -> str:
        return tr("Reading {name}", name=self._addition.title)

    def _begin(self, proposal: tuple[Addition, tuple[str, ...]]) -> None:
        self._addition, sheets = proposal
        self.sheet.offer((name, name) for name in sheets)
        self.sheet.set_value(self._addition.options.sheet)
        self._choose_use(self._addition.use)

    def _choose_use(self, use: AddedAs) -> None:
        self.uses[use].setChecked(True)
        self._pairing_field.setVisible(use == "columns")
        self._addition = replace(self._addition, use=use)
        self._read_with(self._addition.options)

    def _read_with(self, options: ReadOptions) -> None:
        self._addition, self._trial = replace(self._addition, options=options), _Trial()
        self._try_again()

    def _try_again(self, settled: bool = False) -> None:
        way, other = self.pairing.value, self._trial.other
        matches = () if other is None else self.matcher.all_matches if settled else self.matcher.matches
        joins = self._addition.use == "columns"
        key = way if joins and isinstance(way, tuple) else ()
        addition = replace(self._addition, matches=matches, key=key, by_position=joins and way == _BY_POSITION)
        addition = replace(addition, options=self._trial.options or addition.options)
        self.add_button.setEnabled(False)
        work = partial(_try_adding, self._project, addition, other)
        self._jobs.start(self, "add", work, self._show, self.problem.say, self.reject, self._reading_label())

    def _show(self, trial: _Trial) -> None:
        is_new = trial.other is not self._trial.other or trial.other is None
        self._trial = trial
        if is_new:
            joins = self._addition.use == "columns"
            wanted = [name for name in self._aliases if not (joins and is_unnamed(name))]
            self.matcher.set_columns(trial.other or Table(()), wanted, self._aliases)
        self.add_button.setEnabled(trial.added is not None)
        self.preview.set_table(trial.added.project.table if trial.added else trial.other or Table(()))
        self.summary.say_all(trial.added.notes if trial.added else (), "info")
        if trial.added:
            self.problem.say_all(trial.added.mismatches, "warning")
            if self._addition.use != "columns":
                self.preview.select_row(self._project.table.rows)
        elif isinstance(trial.error, AmbiguousFile):
            choices = [(str(one.label), partial(self._read_with, one.options)) for one in trial.error.choices]
            self.problem.say(trial.error.question, "warning", choices)
        elif trial.error:
            confirm = tr("Use these matches"), partial(self._try_again, True)
            may_confirm = trial.error.message.code == "unmatched_columns" and any(self.matcher.chosen)
            self.problem.say(trial.error.message, "warning", [confirm] if may_confirm else [])

    def _add(self) -> None:
        self.added.emit(self._trial.added)
        self.accept()


class AddButton(QPushButton):
    """Asks for a file, or offers the workbook's other sheets. `added` gives the project before, and an `Added`."""

    added = Signal(object, object)

    def __init__(self, jobs: JobRunner, project: Callable[[], Project]) -> None:
        super().__init__(tr("Add data") + "   ")
        self._jobs, self._project = jobs, project
        self.setToolTip(tooltip(tr("Add more rows, a test set or more columns from another file or sheet.")))
        menu = QMenu(self)
        menu.addAction(tr("From another file…"), self._ask_for_file)
        self._from_sheet = menu.addAction(tr("From another sheet…"), self._open_own_workbook)
        menu.aboutToShow.connect(self._offer_sheets)
        self.setMenu(menu)

    def open(self, path: Path) -> AddDialog:
        project = self._project()
        dialog = AddDialog(self, self._jobs, project, path)
        dialog.added.connect(partial(self.added.emit, project))
        dialog.open()
        return dialog

    def _offer_sheets(self) -> None:
        source = self._project().source
        self._from_sheet.setEnabled(source is not None and Path(source.path).suffix.lower() in WORKBOOK_SUFFIXES)

    def _open_own_workbook(self) -> None:
        if source := self._project().source:
            self.open(Path(source.path))

    def _ask_for_file(self) -> None:
        if path := ask_to_open(self, tr("Add data"), tr("Tables"), SUFFIXES):
            self.open(path)


def _try_adding(project: Project, addition: Addition, other: Table | None, progress: Progress) -> _Trial:
    try:
        assembly = assembly_of(project)
        if other is None:
            _, addition, other = assembly.turned(addition, assembly.read(addition, progress))
        added = with_addition(project, addition, other)
        check_test_files(added.project)
    except BpdeskError as error:
        return _Trial(other, addition.options, error=error)
    return _Trial(other, addition.options, added)
