"""Plan experiments: name the factors, the rules and the results, and see the plan as it takes shape."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QSpinBox, QWidget

from bpdesk.analysis.plans.classical import MOST_RUNS
from bpdesk.analysis.plans.plan import PLAN_NAMES, Plan, make_plan
from bpdesk.charts.base import Chart
from bpdesk.charts.campaign import plan_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, tr
from bpdesk.data.formulas.tree import spelled
from bpdesk.gui.document import Document
from bpdesk.gui.files import Files
from bpdesk.gui.planning.forms import FactorForm, ResultForm
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, boxed, button, card, column, label, named, row
from bpdesk.gui.widgets.formula_edit import FormulaEdit
from bpdesk.project.campaign import planned_project
from bpdesk.project.project import Project

_SIZE = QSize(1240, 680)
_PAUSE_MILLISECONDS = 300


class PlanDialog(QDialog):
    def __init__(self, document: Document, files: Files, parent: QWidget) -> None:
        super().__init__(parent)
        self._document, self._files = document, files
        self._runs: int | None = None  # the user's own number
        self._seed = 0
        self.setWindowTitle(tr("Plan experiments"))
        self.factors, self.results = FactorForm(), ResultForm()
        self.total = named(QLineEdit("100"), tr("Mixture components add up to"))
        self.total.setMaximumWidth(2 * SPACE.xxl)
        self._total_row = boxed(row(None, label(self.total.accessibleName()), self.total))
        self._total_row.hide()
        self.rules = FormulaEdit(tr("Constraints"), many=True)
        self.rules.setPlaceholderText(tr("Optional. One per line, such as water / cement <= 0.5"))
        self.kind = Chooser(tr("Design type"), PLAN_NAMES.items(), letters=24)
        self.runs = named(QSpinBox(minimum=2, maximum=MOST_RUNS), tr("Number of runs"))
        self.runs.setKeyboardTracking(False)
        self.runs.setEnabled(False)
        self.summary = label(look="strong", wrap=True)
        self.problem = Banner()
        self.chart = Chart()
        self.create_button = button(tr("Create the project"), self._create, "primary")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.refresh)
        for form in (self.factors, self.results):
            form.changed.connect(self._changed)
            form.table.form.refused.connect(self.problem.say)
        self.rules.textChanged.connect(self._changed)
        self.total.textChanged.connect(self._changed)
        self.kind.activated.connect(self._propose_runs)
        self.runs.valueChanged.connect(self._take_runs)
        self._lay_out()
        self.resize(_SIZE.boundedTo(parent.size()))
        self.refresh()

    def _lay_out(self) -> None:
        asked = column(
            (card(self.factors, self._total_row, title=tr("Which factors can you set?")), 5),
            (card(self.results, title=tr("What will you measure?")), 3),
            (card(self.rules, title=tr("What constraints must every run meet?")), 2),
        )
        another = button(tr("Randomise again"), self._shuffle, "link")
        options = row((self.kind, 1), label(tr("Number of runs")), self.runs, another)
        shown = column(options, self.summary, self.problem, (self.chart, 1))
        buttons = row(None, button(tr("Cancel"), self.reject), self.create_button)
        self.setLayout(column((row((asked, 1), (shown, 1), spacing=SPACE.l), 1), buttons, margin=SPACE.l))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)  # Enter ends a cell, not the dialog.

    def refresh(self) -> None:
        self._pause.stop()
        if self.factors.lines:
            self._start(lambda plan: plan, self._show_plan)
        else:
            self._fail(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # One Escape too many in a cell must not throw the whole form away.
        if event.key() != Qt.Key.Key_Escape or not self.factors.lines:
            super().keyPressEvent(event)

    def _changed(self) -> None:
        self._total_row.setVisible(bool(self.factors.parts))
        self.rules.set_names([line.name for line in self.factors.lines])
        self._pause.start()

    def _propose_runs(self) -> None:
        self._runs = None
        self.refresh()

    def _take_runs(self, runs: int) -> None:
        self._runs = runs
        self.refresh()

    def _shuffle(self) -> None:
        self._seed += 1
        self.refresh()

    def _start(self, finish: Callable[[Plan], Any], done: Callable[[Any], None]) -> None:
        rules = [line.strip() for line in self.rules.toPlainText().split("\n") if line.strip()]
        if parts := self.factors.parts:
            rules.insert(0, f"{' + '.join(map(spelled, parts))} = {self.total.text().strip().rstrip('%％ ')}")
        asked = self.factors.factors, list(self.results.lines), rules, self.kind.value, self._runs
        make = partial(make_plan, *asked, seed=self._seed, units=self.factors.units | self.results.units)
        self._document.jobs.start(self, "plan", lambda _: finish(make()), done, self._fail)

    def _show_plan(self, plan: Plan) -> None:
        summary, *notes = plan.table.notes
        self.summary.setText(str(summary))
        self.problem.say_all(notes, "warning")
        self.runs.setEnabled(True)
        with QSignalBlocker(self.runs):
            self.runs.setValue(plan.table.rows)
        self.chart.show_figure(plan_figure([plan.table[name] for name in plan.factors]))

    def _fail(self, reason: Message | None) -> None:
        self.summary.clear()
        self.problem.say(reason, "warning")
        self.chart.show_empty(tr("Give each factor its range or its levels, and the plan appears here."))

    def _create(self) -> None:
        self.factors.table.finish_typing()
        self.results.table.finish_typing()
        self.runs.interpretText()
        self._pause.stop()
        self._start(planned_project, self._adopt)

    def _adopt(self, project: Project) -> None:
        """The dialog stays if the user would rather keep the project that is open."""
        if self._files.may_leave(then=partial(self._adopt, project)):
            self._document.open(project, unsaved=True)
            self.accept()
