"""Asks what to predict, whether it is a number or a class, and what is known beforehand."""

from __future__ import annotations

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QHeaderView, QRadioButton, QTableView, QWidget

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.data.checks import Finding, Remedy, find_problems
from bpdesk.data.proposals import propose_role
from bpdesk.data.roles import ROLE_NAMES, Role
from bpdesk.data.table import KIND_NAMES
from bpdesk.gui.jobs import JobRunner
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import ElidedLabel, column, label, tooltip
from bpdesk.gui.widgets.table_view import Index
from bpdesk.model.tasks.registry import TASKS, task_of
from bpdesk.project.project import Project
from bpdesk.project.starting import with_roles, with_settings, with_table

_ROOT = QModelIndex()
_ItemRole = Qt.ItemDataRole
_NAME, _KIND = 0, 1
_TICKS: dict[int, Role] = {2: "input", 3: "target"}


class _ColumnsModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.project: Project | None = None
        self._titles = (tr("Column"), "", tr("Known"), tr("Predict"))

    def set_project(self, project: Project) -> None:
        if self.project and project.table is self.project.table:
            self.project = project
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, len(self._titles) - 1))
        else:
            self.beginResetModel()
            self.project = project
            self.endResetModel()

    def rowCount(self, _parent: Index = _ROOT) -> int:
        return len(self.project.table.columns) if self.project else 0

    def columnCount(self, _parent: Index = _ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ItemRole.DisplayRole) -> Any:
        if role == _ItemRole.TextAlignmentRole:
            return (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter).value
        return (
            self._titles[section]
            if role == _ItemRole.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: Index, role: int = _ItemRole.DisplayRole) -> Any:
        assert self.project
        shown, part = self.project.table.columns[index.row()], index.column()
        given = self.project.roles.columns[shown.name]
        used = given in _TICKS.values()
        if role == _ItemRole.CheckStateRole and part in _TICKS:
            return Qt.CheckState.Checked if given == _TICKS[part] else Qt.CheckState.Unchecked
        if role == _ItemRole.DisplayRole and part not in _TICKS:
            return shown.name if part == _NAME else str(KIND_NAMES[shown.kind] if used else ROLE_NAMES[given])
        if role == _ItemRole.ForegroundRole and (part == _KIND or given != "input"):
            return QColor(theme.current().colour("predicted" if given == "target" and part == _NAME else "muted"))
        return tooltip(f"{shown.name}\n{shown.span()}") if role == _ItemRole.ToolTipRole else None


class Purpose(QWidget):
    """A click or the space bar ticks a column; with several selected, it ticks them all."""

    changed = Signal()
    project: Project

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self._jobs = jobs
        self.can_train = False
        self._model = _ColumnsModel()
        self.columns = view = QTableView(showGrid=False, wordWrap=False)
        view.setTabKeyNavigation(False)
        view.setAlternatingRowColors(True)
        self._model.setParent(view)
        view.setModel(self._model)
        view.setAccessibleName(tr("Columns"))
        view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACE.s + 2)
        view.horizontalHeader().setHighlightSections(False)
        view.horizontalHeader().setDefaultSectionSize(self.fontMetrics().horizontalAdvance("0" * 8) + SPACE.m)
        view.horizontalHeader().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        view.clicked.connect(self._tick)
        view.verticalScrollBar().rangeChanged.connect(self._scroll_to_target)
        space = QShortcut(QKeySequence(Qt.Key.Key_Space), view, lambda: self._tick(view.currentIndex()))
        space.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.task_buttons = {name: QRadioButton(str(task.answer)) for name, task in TASKS.items()}
        answers = QGridLayout()
        answers.setHorizontalSpacing(SPACE.m)
        answers.setVerticalSpacing(SPACE.xs)
        answers.setColumnStretch(2, 1)
        answers.addWidget(label(tr("The answer is")), 0, 0)
        for place, (task, choice) in enumerate(self.task_buttons.items()):
            choice.clicked.connect(partial(self._choose_task, task))
            answers.addWidget(choice, place // 2, 1 + place % 2)
        self._summary, self.problem = ElidedLabel(look="strong"), Banner()
        help_text = tr("Tick one column or several. Leave “Known” only on those that you will have before the result.")
        self.setLayout(
            column(
                label(tr("What do you want to predict?"), "heading"),
                label(help_text, "muted", wrap=True),
                (view, 1),
                self.problem,
                self._summary,
                answers,
            )
        )

    def set_project(self, project: Project) -> None:
        self.problem.hide()
        self._show(project)
        self._scroll_to_target()

    def _scroll_to_target(self) -> None:
        """Until the user starts to choose, the proposed target stays in sight, however the list is resized."""
        if (
            self._model.project
            and (targets := self.project.roles.targets)
            and not self.columns.selectionModel().hasSelection()
        ):
            self.columns.scrollTo(self._model.index(self.project.table.names.index(targets[0]), _NAME))

    def _show(self, project: Project) -> None:
        self.project, roles = project, project.roles
        self._model.set_project(project)
        self.task_buttons[project.settings.task].setChecked(True)
        self._summary.setText(
            tr("Predict {targets}. Inputs: {count}.", targets=roles.targets or "…", count=len(roles.inputs))
        )
        try:
            task_of(project.settings).plan(project.table, roles, project.settings)
        except BpdeskError as error:
            self.problem.say(error.message, "warning")
            self.can_train = False
            self._jobs.cancel(self)
        else:
            # A warning stays until the checks replace it, or the list would jump under the pointer at every tick.
            if not self.can_train:
                self.problem.hide()
            self.can_train = True
            self._jobs.start(self, "checks", partial(find_problems, project.table, roles), self._warn)
        self.changed.emit()

    def _warn(self, findings: list[Finding]) -> None:
        """Of the first thing that would spoil the model, since one more click trains it."""
        self.problem.hide()
        for finding in findings:
            if finding.serious and (remedy := finding.remedy):
                self.problem.say(finding.message, "warning", [(str(remedy.label), partial(self._mend, remedy))])
                return
        if names := [name for finding in findings if finding.converts for name in finding.columns]:
            text = tr(
                "Numbers and text are mixed in {names}. To convert them, open without training and see the checks.",
                names=names,
            )
            self.problem.say(text, "warning")

    def _mend(self, remedy: Remedy) -> None:
        project = self.project
        self._jobs.start(
            self, "checks", lambda _: with_table(project, *remedy.apply(project.table, project.roles)), self._show
        )

    def _choose_task(self, task: str) -> None:
        self._show(with_settings(self.project, self.project.settings.changed(task=task)))

    def _tick(self, index: QModelIndex) -> None:
        if (role := _TICKS.get(index.column())) is None:
            return
        table, roles = self.project.table, self.project.roles
        ticking = roles.columns[table.names[index.row()]] != role
        for place in {index.row(), *(each.row() for each in self.columns.selectedIndexes())}:
            chosen = table.columns[place]
            if ticking:
                roles = roles.assign(role, chosen.name)
            elif roles.columns[chosen.name] == role:
                natural = propose_role(chosen, first=place == 0)
                roles = roles.assign("ignored" if natural == role else natural, chosen.name)
        self._show(with_roles(self.project, roles))
