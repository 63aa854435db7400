"""The first plan: its picture, and its run sheet, whose results go straight into the project's table."""

from PySide6.QtGui import QShowEvent

from bpdesk.charts.base import Chart
from bpdesk.charts.campaign import plan_figure
from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.data.formulas.columns import result_names
from bpdesk.data.result_texts import has_outcome, mistyped_rows
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.planning.run_sheet import RunSheet
from bpdesk.gui.widgets.basics import ElidedLabel, button, column, label, row, split
from bpdesk.project.campaign import plan_sheet, with_plan_typed
from bpdesk.project.project import Project

_SHEET_SHARE, _MOST_SHEET_SHARE = 0.58, 0.75


class PlanView(RunSheet):
    def __init__(self, document: Document) -> None:
        super().__init__(document, tr("Run sheet"))
        self._shown: Project | None = None
        self.headline = label(look="strong", wrap=True)
        self._about = label(look="muted", wrap=True)
        self.chart = Chart()
        self.chart.row_picked.connect(self.view.select_row)
        self.view.row_picked.connect(self.chart.pick_row)
        self._model.edited.connect(self._keep_typed)
        self.train = button(tr("Train"), self._train, "primary")
        hint = ElidedLabel(
            tr("Type the results into the shaded columns, or fill in the exported file and open it."), "muted"
        )
        heading = row((column(self.headline, self._about, spacing=0), 1), self.printing, self.export)
        self._body = split(self.view, self.chart, [1, 1])
        self.setLayout(column(heading, self.problem, (self._body, 1), row((hint, 1), self.opening, self.train)))
        document.changed.connect(self._catch_up)

    def showEvent(self, _event: QShowEvent) -> None:
        self._catch_up()

    def _room(self) -> int:
        return round(super()._room() * _SHEET_SHARE) - SPACE.xl

    def _bring_results_into_view(self) -> None:
        """The picture gives way to long names."""
        super()._bring_results_into_view()
        needed = self.view.horizontalHeader().length() + SPACE.xxl + SPACE.m
        width = min(needed, round(self.width() * _MOST_SHEET_SHARE))
        self._body.setSizes([width, self.width() - width])

    def _catch_up(self) -> None:
        project = self._document.project
        if not self.isVisible() or project is self._shown:
            return
        self._shown = project
        sheet = plan_sheet(project)[0]
        results = result_names(project.table, project.roles)
        inputs = tuple(name for name in sheet.names[1:] if name not in results)
        self._model.inputs, self._model.input_count, self._model.results = inputs, len(inputs), results
        self.show_sheet(sheet)
        self.chart.show_figure(plan_figure([sheet[name] for name in inputs]))
        left = min((int((~has_outcome(sheet[name])).sum()) for name in results), default=sheet.rows)
        if left == sheet.rows:
            self.headline.setText(tr("Do these {runs} runs in this order, and enter the results.", runs=left))
        elif left:
            self.headline.setText(
                tr("Of {runs} runs, {left} still [has no result|have no results].", left=left, runs=sheet.rows)
            )
        elif project.run:
            self.headline.setText(tr("Every run has its result. Optimize proposes the next round."))
        else:
            self.headline.setText(tr("Every run has its result. Train to learn from them."))
        self._about.setText(" ".join(map(str, sheet.notes)))
        self.train.setVisible(left < sheet.rows and (project.run is None or project.is_stale))

    def _keep_typed(self, typed: Table) -> None:
        self.problem.hide()
        project = with_plan_typed(self._document.project, typed)
        self._document.edit(tr("Run sheet"), table=project.table, batches=project.batches)
        results = self._model.results
        slips = ((each, mistyped_rows(each) if each.name in results else each.unread) for each in typed.columns)
        if unread := [each.unread[row] for each, rows in slips for row in sorted(rows)]:
            self.problem.say(tr("“{text}” cannot be read as a value.", text=unread[0]), "warning")

    def _train(self) -> None:
        self.sheet()
        self._document.trainer.train()
