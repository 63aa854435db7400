"""The views of what the inputs do: importance, interactions, and one case's contributions."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Signal

from bpdesk.analysis.context import Progress
from bpdesk.analysis.contributions import Contributions, contributions
from bpdesk.analysis.importance import METHOD_NAMES, Importance, collinearity_notes, importance
from bpdesk.analysis.interactions import MOST_INPUTS, Interactions, interactions
from bpdesk.charts.base import Chart
from bpdesk.charts.influence import MOST_PANELS, contribution_figure, importance_figure, interaction_figure
from bpdesk.core.messages import Message, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.explore.case import Case, CaseView
from bpdesk.gui.pages.explore.pager import Pager
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, column, label, row

Result = TypeVar("Result")


class _Computed(CaseView, Generic[Result]):
    """A chart of a `result` that is computed in the background. After Cancel, `again` starts it anew."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.result: Result | None = None
        self.chart = Chart()
        self.again = button(tr("Calculate"), self.compute)
        self.again.hide()

    def compute(self) -> None:
        if self.shown:
            self.result = None
            self.again.hide()
            self.chart.show_empty(tr("Calculating…"))
            work = self.work_for(self.shown)
            self.document.jobs.start(self, "work", work, self._take, self._fail, self._cancel, tr("Exploring"))

    def work_for(self, case: Case) -> Callable[[Progress], Result]:
        raise NotImplementedError

    def draw(self, result: Result) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        if self.result:
            self.draw(self.result)

    def _take(self, result: Result) -> None:
        self.result = result
        self.draw(result)

    def _fail(self, reason: Message) -> None:
        self.chart.show_empty(str(reason))

    def _cancel(self) -> None:
        self.chart.show_empty(tr("Cancelled."))
        self.again.show()


class _ComputedForTarget(_Computed[Result]):
    """With a choice of the target, and a hint beside it."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.response = Chooser(tr("Target"), letters=22)
        self.response.activated.connect(self.redraw)
        self.hint = ElidedLabel("", "muted")
        self.setLayout(column(row(self.response, (self.hint, 1), self.again), (self.chart, 1)))


class ImportanceView(_Computed[tuple[Importance, list[Message]]]):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.method = Chooser(tr("Method"), METHOD_NAMES.items(), letters=22)
        self.method.activated.connect(self.compute)
        self.basis = label("", "muted", wrap=True)
        self.warnings = Banner()
        self.pages = Pager(tr("Targets"))
        self.pages.turned.connect(self.redraw)
        heading = row(self.method, (self.basis, 1), self.pages, self.again)
        self.setLayout(column(heading, self.warnings, (self.chart, 1)))

    def display(self, case: Case, before: Case | None) -> None:
        if before is None or before.context is not case.context:
            self.compute()

    def work_for(self, case: Case) -> Callable[[Progress], Any]:
        method = self.method.value
        self.basis.clear()
        known = case.importance if method == "permutation" else None
        return lambda progress: (known or importance(case.context, method, progress), collinearity_notes(case.context))

    def _take(self, result: tuple[Importance, list[Message]]) -> None:
        self.basis.setText(str(result[0].basis))
        self.warnings.say_all(result[1], "warning")
        super()._take(result)

    def draw(self, result: tuple[Importance, list[Message]]) -> None:
        targets = self.pages.page_of(range(len(result[0].targets)), MOST_PANELS)
        self.chart.show_figure(importance_figure(result[0], targets))


class InteractionView(_ComputedForTarget[Interactions]):
    pair_picked = Signal(int, int, int)  # two inputs and the response

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.chart.pressed.connect(self._press)

    def display(self, case: Case, before: Case | None) -> None:
        if before is None or before.context is not case.context:
            self.response.set_choices(enumerate(case.context.responses))
            hint = tr("Pairs where one input's effect depends on the other. Click a pair to see its contour plot.")
            if len(case.context.free) > MOST_INPUTS:
                hint = tr(
                    "Among the {count} most important inputs. Click a pair to see its contour plot.", count=MOST_INPUTS
                )
            self.hint.setText(hint)
            self.compute()

    def work_for(self, case: Case) -> Callable[[Progress], Any]:
        return lambda progress: interactions(case.context, case.importance, progress)

    def draw(self, result: Interactions) -> None:
        self.chart.show_figure(interaction_figure(result, self.response.value))

    def _press(self, _panel: int, _x: float, y: float) -> None:
        pairs = self.result.strongest(self.response.value) if self.result else []
        if 0 <= round(y) < len(pairs):
            self.pair_picked.emit(*pairs[round(y)][0], self.response.value)


class ContributionView(_ComputedForTarget[Contributions]):
    def display(self, case: Case, before: Case | None) -> None:
        if before is not None and before.context is case.context and before.point is case.point:
            return
        self.response.set_choices(enumerate(case.context.responses))
        if case.row is None:
            self.hint.setText(tr("For the case in the profiler. Choose a row above to explain that row."))
        else:
            table = case.context.table
            cells = [f"{target.name} = {table[target.name].text(case.row)}" for target in case.context.model.targets]
            self.hint.setText(tr("For row {row}, where the measurement was {cells}.", row=case.row + 1, cells=cells))
        self.compute()

    def work_for(self, case: Case) -> Callable[[Progress], Any]:
        return partial(contributions, case.context, case.point)

    def draw(self, result: Contributions) -> None:
        self.chart.show_figure(contribution_figure(result, self.response.value))
