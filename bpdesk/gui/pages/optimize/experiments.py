"""The runs to make next, as a table to take to the lab and to bring back with the results."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QSpinBox

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.plans.rounds import USUAL_ROUND
from bpdesk.analysis.recipes.experiments import PURPOSE_NAMES, headings, next_experiments
from bpdesk.analysis.recipes.problem import MOST_RECIPES
from bpdesk.core.messages import tr
from bpdesk.data.formulas.columns import result_names
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.jobs import Progress
from bpdesk.gui.planning.run_sheet import RunSheet
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, column, label, named, row, stacked
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.project.campaign import round_sheet
from bpdesk.project.experiments import check_replaceable

_FEW_ROWS = 40


class ExperimentView(RunSheet):
    def __init__(self, document: Document, finish_typing: Callable[[], None]) -> None:
        super().__init__(document, tr("Next experiments"))
        self._finish_typing = finish_typing
        self._context: AnalysisContext | None = None
        self.count = named(QSpinBox(minimum=1, maximum=MOST_RECIPES, value=USUAL_ROUND), tr("Number of runs"))
        self.purpose = Chooser(tr("Purpose"), PURPOSE_NAMES.items(), letters=26)
        self._model.edited.connect(self._keep_typed)
        self.join = button(tr("Add to the data"), self._join_typed, icon_name="table-row-plus-after")
        advice = tr("Get a few varied runs to take to the lab. They respect your ranges, steps and constraints.")
        self._states = stacked(EmptyState("test-tube", tr("What should be tried next?"), advice), self.view)
        hint = ElidedLabel(
            tr("Type the results into the shaded columns, or fill in the exported file and open it."), "muted"
        )
        self.proposing = button(tr("Propose"), self.propose)
        asking = label(tr("Number of runs")), self.count, self.purpose, self.proposing
        heading = row(*asking, None, self.printing, self.export)
        self.setLayout(column(heading, self.problem, (self._states, 1), row((hint, 1), self.opening, self.join)))

    def show_experiments(self, context: AnalysisContext, experiments: Table | None) -> None:
        if context is not self._context:
            self._context = context
            self._model.headings = headings(context)
        self._model.inputs = tuple(context.names[index] for index in context.free)
        self._model.input_count = len(context.inputs)
        self._model.results = result_names(context.table, context.run.model_roles)
        self._states.setCurrentIndex(experiments is not None)
        for control in (self.printing, self.export, self.join):
            control.setEnabled(experiments is not None)
        if sheet := round_sheet(replace(self._document.project, experiments=experiments)):
            self.show_sheet(sheet)

    def propose(self) -> None:
        if (context := self._context) is None:
            return
        self._finish_typing()
        project = self._document.project
        count, purpose = self.count.value(), self.purpose.value

        def work(progress: Progress) -> Table:
            check_replaceable(project)
            return next_experiments(context, project.constraints, count, purpose, progress)

        doing = tr("Choosing experiments")
        self._document.jobs.start(self, "propose", work, self._take, self.problem.say, label=doing)

    def _take(self, experiments: Table) -> None:
        self._document.edit(tr("Next experiments"), experiments=experiments)
        project = self._document.project
        if project.run and project.table.rows > project.run.table.rows:
            self._ask_to_train(tr("These were chosen without the newest results. Train, and propose again."), "warning")
            return
        notes: list[object] = list(experiments.notes)
        run = project.run
        if run and not notes and run.table.rows <= _FEW_ROWS and not all(t.has_signal for t in run.verdict.targets):
            notes.append(
                tr(
                    "A weak model is normal with few runs. These runs are worth doing, but the results may surprise "
                    "you."
                )
            )
        self.problem.say_all(notes, "info")

    def _keep_typed(self, typed: Table) -> None:
        if experiments := self._document.project.experiments:
            self._document.edit(tr("Next experiments"), experiments=replace(experiments, columns=typed.columns))

    def _join_typed(self) -> None:
        typed = self.sheet()
        self._join(lambda _: typed)
