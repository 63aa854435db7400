"""Adds a formula column, or changes one, and shows its values while it is typed."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, tr
from bpdesk.data.edits import renamed
from bpdesk.data.formulas.columns import formula_column, sources_of, targets_used, usable_columns, with_formula
from bpdesk.data.formulas.evaluation import undefined
from bpdesk.data.formulas.inputs import undefined_note
from bpdesk.data.formulas.parser import FormulaError, shown, tree_of
from bpdesk.data.roles import Roles
from bpdesk.data.table import Table, distinct_names
from bpdesk.gui.jobs import Progress
from bpdesk.gui.pages.data.editor import TableEditor
from bpdesk.gui.widgets.basics import ElidedLabel, button, column, label, named, row, set_look
from bpdesk.gui.widgets.formula_edit import FormulaEdit
from bpdesk.gui.widgets.table_view import TableView

_WIDTH = 380
_SOURCES_SHOWN = 2
_Preview = tuple[Table, list[object]]


class FormulaCard(QFrame):
    def __init__(self, editor: TableEditor) -> None:
        super().__init__()
        self._editor = editor
        self._editing: str | None = None
        self._title = ElidedLabel(look="strong")
        self.name = named(QLineEdit(), tr("Column name"))
        self.formula = FormulaEdit(tr("Formula"))
        self.formula.setPlaceholderText(tr("Type a formula such as a / (b + c). Press ↓ for the names."))
        self.outcome = label(look="muted", wrap=True)
        self.preview = TableView(tr("Preview"), editor.document.jobs)
        self.preview.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.save = button(tr("Add"), self._apply, "primary")
        self.name.textChanged.connect(self._check)
        self.name.returnPressed.connect(self.formula.setFocus)
        self.formula.textChanged.connect(self._check)
        self.formula.entered.connect(self.save.click)
        naming = row((self.name, 1), label("="))
        buttons = row(None, button(tr("Cancel"), self.hide), self.save)
        items = (self._title, naming, self.formula, self.outcome, (self.preview, 1), buttons)
        self.setLayout(column(*items, margin=SPACE.m))
        set_look(self, "card")
        self.setFixedWidth(_WIDTH)
        self.hide()

    def open(self, editing: str | None = None) -> None:
        table = self._editor.document.project.table
        self._editing = editing
        self._title.setText(tr("Edit the formula") if editing else tr("New formula column"))
        self.save.setText(tr("Apply") if editing else tr("Add"))
        self.name.setText(editing or distinct_names([*table.names, tr("Formula")])[-1])
        self.formula.set_formula(shown(table[editing].formula) if editing else "")
        self.show()
        self.follow(table)
        self.name.selectAll()
        (self.formula if editing else self.name).setFocus()

    def follow(self, table: Table) -> None:
        """The table or its roles have changed."""
        if self._editing and not (self._editing in table.names and table[self._editing].formula):
            self.hide()
        if not self.isHidden():
            self.formula.set_names([each.name for each in usable_columns(table, self._editing)])
            self._check()

    def _check(self) -> None:
        if self.isHidden():
            return
        project, jobs = self._editor.document.project, self._editor.document.jobs
        name, text = self.name.text().strip(), self.formula.toPlainText()
        other = project.table.find(name)
        is_free = bool(name) and (other is None or other.name == self._editing)
        set_look(self.name, "" if is_free else "invalid")
        # Whatever was typed last is checked again when it is applied, so Enter need not wait for the preview.
        self.save.setEnabled(is_free and bool(text.strip()))
        if self.save.isEnabled():
            work = partial(_preview, project.table, project.roles, name, text, self._editing)
            jobs.start(self, "preview", work, self._take)
            return
        jobs.cancel(self, "preview")
        self.formula.mark()
        self.preview.set_table(Table(()))
        if is_free:
            self._say(tr("Use + - * / ^, comparisons, log (natural), log10, exp, sqrt, abs, min, max and if."))
        else:
            self._say(tr("Each column needs a name of its own; “{name}” cannot be used.", name=name), "error")

    def _take(self, result: _Preview | FormulaError) -> None:
        if isinstance(result, FormulaError):
            self.formula.mark(result.start, result.end)
            self._say(result.cause, "error")
            self.save.setEnabled(False)
            self.preview.set_table(Table(()))
            return
        self.formula.mark()
        self.preview.set_table(result[0])
        self._say(" ".join(map(str, result[1])))

    def _say(self, text: object, look: str = "muted") -> None:
        self.outcome.setText(str(text))
        set_look(self.outcome, look)

    def _apply(self) -> None:
        change = partial(_changed, editing=self._editing, name=self.name.text(), text=self.formula.toPlainText())
        self._editor.change(tr("Formula"), change, self.hide)


def _changed(table: Table, roles: Roles, editing: str | None, name: str, text: str) -> tuple[Table, Roles]:
    if editing:
        table, roles = renamed(table, roles, editing, name)
    return with_formula(table, roles, name, text)


def _preview(
    table: Table, roles: Roles, name: str, text: str, editing: str | None, _progress: Progress
) -> _Preview | FormulaError:
    try:
        made = formula_column(table, name, text, editing)
    except FormulaError as error:
        return error
    remarks: list[Message | str] = []
    if made.missing < table.rows:
        remarks.append(tr("Range: {span}.", span=made.span()))
    if len(rows := np.flatnonzero(undefined(tree_of(made.formula), table.__getitem__, made.values))):
        remarks.append(undefined_note(name, made.formula, rows))
    targets = targets_used(table.with_column(made), roles, name)
    if targets and roles.columns.get(editing or name) != "target":
        remarks.append(tr("It uses the target {names}, so it cannot be an input.", names=targets))
    return Table((*(table[source] for source in sources_of(made)[:_SOURCES_SHOWN]), made)), list(remarks)
