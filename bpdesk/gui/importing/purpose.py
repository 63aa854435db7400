"""Asks what to predict, whether it is a number or a class, and what is known beforehand."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QRadioButton, QTableView, QWidget

from bpdesk.charts import theme
from bpdesk.charts.theme import SPACE
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import list_in_full, tr, width_in_digits
from bpdesk.data.checks.finding import Finding, Remedy
from bpdesk.data.checks.problems import find_problems
from bpdesk.data.proposals import is_verdict, propose_role
from bpdesk.data.roles import ROLE_NAMES, Role
from bpdesk.data.table import KIND_NAMES
from bpdesk.gui.importing.reshaping import Reshaping
from bpdesk.gui.jobs import JobRunner
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import add_action, column, label, tooltip
from bpdesk.gui.widgets.item_views import DISPLAY, FOREGROUND, TOOLTIP, GridModel, Index, set_up_list
from bpdesk.model.tasks.registry import TASKS, task_named, task_of
from bpdesk.project.project import Project
from bpdesk.project.starting import with_roles, with_settings, with_table

_NAME, _KIND = 0, 1
_LONGEST_LIST = 240
_TICKS: dict[int, Role] = {2: "input", 3: "target"}  # the role that a tick gives, by the place of its box


def _listed(names: tuple[str, ...]) -> str:
    """All the names or none of them, so that a part is never taken for the whole."""
    text = list_in_full(names)
    return text if width_in_digits(text) <= _LONGEST_LIST else tr("the {count} columns ticked above", count=len(names))


class _ColumnsModel(GridModel):
    """A row for each column of the project's table."""

    project: Project | None = None

    def set_project(self, project: Project) -> None:
        another_table = self.project is None or project.table is not self.project.table
        self.project = project
        self.renew(len(project.table.columns), reset=another_table)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        assert self.project
        shown = self.project.table.columns[index.row()]
        given = self.project.roles.columns[shown.name]
        part = index.column()
        if role == Qt.ItemDataRole.CheckStateRole and part in _TICKS:
            return Qt.CheckState.Checked if given == _TICKS[part] else Qt.CheckState.Unchecked
        if role == DISPLAY and part == _NAME:
            return shown.name
        if role == DISPLAY and part == _KIND:
            return str(KIND_NAMES[shown.kind] if given in _TICKS.values() else ROLE_NAMES[given])
        if role == FOREGROUND and (part == _KIND or given != "input"):
            return QColor(theme.current().colour("predicted" if given == "target" and part == _NAME else "muted"))
        return tooltip(f"{shown.name}\n{shown.span()}") if role == TOOLTIP else None


class Purpose(QWidget):
    """The choice of targets, inputs and task. A click or the space bar ticks all the selected columns."""

    changed = Signal()
    project: Project

    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self._jobs = jobs
        self.can_train = False
        self.columns = view = QTableView()
        view.setAlternatingRowColors(True)
        self._model = _ColumnsModel(view, (tr("Column"), "", tr("Known"), tr("Predict")))
        view.setModel(self._model)
        set_up_list(view, tr("Columns"), SPACE.s + 2)
        view.horizontalHeader().setDefaultSectionSize(self.fontMetrics().horizontalAdvance("0" * 8) + SPACE.m)
        view.clicked.connect(self._tick)
        view.verticalScrollBar().rangeChanged.connect(self._scroll_to_target)
        add_action(view, "", lambda: self._tick(view.currentIndex()), "Space")
        self.task_buttons = {name: QRadioButton(str(task_named(name).answer)) for name in TASKS}
        answers = QGridLayout()
        answers.setHorizontalSpacing(SPACE.m)
        answers.setVerticalSpacing(SPACE.xs)
        answers.setColumnStretch(2, 1)
        answers.addWidget(label(tr("The answer is")), 0, 0)
        for place, (task, choice) in enumerate(self.task_buttons.items()):
            choice.clicked.connect(partial(self._choose_task, task))
            answers.addWidget(choice, place // 2, 1 + place % 2)
        self._summary = label(look="strong", wrap=True)
        self._inputs = label(look="muted", wrap=True)
        self.problem = Banner()
        help_text = tr(
            "Tick one or more columns. Leave “Known” ticked only for the values that you will have before the result."
        )
        question = label(tr("What do you want to predict?"), "heading")
        advice = label(help_text, "muted", wrap=True)
        self.reshaping = Reshaping()
        outcome = self.problem, self._summary, self._inputs, answers
        self.setLayout(column(question, advice, self.reshaping, (view, 1), *outcome))

    def set_project(self, project: Project) -> None:
        self.problem.hide()
        # A lone target may be proposed only for being last. Several are proposed because they behave as results.
        self._results = project.roles.targets if len(project.roles.targets) > 1 else ()
        self._show(project)
        self._scroll_to_target()

    def _scroll_to_target(self) -> None:
        """Until the user starts to choose, the proposed target stays in sight, however the list is resized."""
        targets = self.project.roles.targets if self._model.project else ()
        if targets and not self.columns.selectionModel().hasSelection():
            self.columns.scrollTo(self._model.index(self.project.table.names.index(targets[0]), _NAME))

    def _show(self, project: Project) -> None:
        self.project = project
        roles = project.roles
        self._model.set_project(project)
        self.task_buttons[project.settings.task].setChecked(True)
        targets = _listed(roles.targets) or "…"
        self._summary.setText(
            tr("Predict {targets} from {count} [input|inputs].", targets=targets, count=len(roles.inputs))
            if roles.inputs
            else tr("Predict {targets}.", targets=targets)
        )
        self._inputs.setText(_listed(roles.inputs))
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
        """Warn of the first problem that would spoil the model, since one more click trains it."""
        self.problem.hide()
        for finding in findings:
            if finding.serious and (remedy := finding.remedy):
                self.problem.say(finding.message, "warning", [(str(remedy.label), partial(self._apply_remedy, remedy))])
                return
        if names := [name for finding in findings if finding.converts for name in finding.columns]:
            text = tr(
                "Numbers and text are mixed in {names}. To convert them, open without training and see the checks.",
                names=names,
            )
            self.problem.say(text, "warning")
        else:
            self.problem.say_all([each.message for each in findings if each.message.code == "left_out"], "info")

    def _apply_remedy(self, remedy: Remedy) -> None:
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
                proposed = propose_role(chosen, first=place == 0)
                is_result = chosen.name in self._results or is_verdict(chosen)
                roles = roles.assign("ignored" if proposed == role or is_result else proposed, chosen.name)
        self._show(with_roles(self.project, roles))
