"""The views of what the inputs do: importance, interactions, and one case's contributions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal

from bpdesk.analysis.context import Progress
from bpdesk.analysis.contributions import Contributions, contributions
from bpdesk.analysis.importance import METHOD_NAMES, Importance, entanglements, importance
from bpdesk.analysis.interactions import MOST_INPUTS, Interactions, interactions
from bpdesk.charts.base import Chart
from bpdesk.charts.influence import MOST_PANELS, contribution_figure, importance_figure, interaction_figure
from bpdesk.core.messages import Message, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.explore.case import Case, CaseView
from bpdesk.gui.pages.explore.pager import Pager
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import Chooser, ElidedLabel, button, column, label, row


class _Computed(CaseView):
    """A chart whose numbers come from a task. After Cancel, `again` starts it anew."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.chart = Chart()
        self.again = button(tr("Work it out"), self.compute)
        self.again.hide()

    def compute(self) -> None:
        if self.shown:
            self.again.hide()
            self.chart.show_empty(tr("Working…"))
            work = self.work_for(self.shown)
            self.document.tasks.start(self, "work", work, self.take, self._fail, self._cancel, tr("Exploring"))

    def work_for(self, case: Case) -> Callable[[Progress], Any]:
        raise NotImplementedError

    def take(self, result: Any) -> None:
        raise NotImplementedError

    def _fail(self, reason: Message) -> None:
        self.chart.show_empty(str(reason))

    def _cancel(self) -> None:
        self.chart.show_empty(tr("Cancelled."))
        self.again.show()


class ImportanceView(_Computed):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.importance: Importance | None = None
        self.method = Chooser(tr("Method"), METHOD_NAMES.items(), letters=22)
        self.method.activated.connect(self.compute)
        self.pages, self.basis, self.tangles = Pager(tr("Targets")), label("", "muted", wrap=True), Banner()
        self.pages.turned.connect(self._draw)
        heading = row(self.method, (self.basis, 1), self.pages, self.again)
        self.setLayout(column(heading, self.tangles, (self.chart, 1)))

    def display(self, case: Case, before: Case | None) -> None:
        if before is None or before.context is not case.context:
            self.compute()

    def work_for(self, case: Case) -> Callable[[Progress], Any]:
        method, self.importance = self.method.value, None
        self.basis.clear()
        known = case.importance if method == "permutation" else None
        return lambda progress: (known or importance(case.context, method, progress), entanglements(case.context))

    def take(self, result: tuple[Importance, list[Message]]) -> None:
        self.importance = result[0]
        self.basis.setText(str(self.importance.basis))
        self.tangles.say_all(result[1], "warning")
        self._draw()

    def _draw(self) -> None:
        if self.importance:
            targets = self.pages.page_of(range(len(self.importance.targets)), MOST_PANELS)
            self.chart.show_figure(importance_figure(self.importance, targets))


class InteractionView(_Computed):
    """`pair_picked` gives two inputs and the response."""

    pair_picked = Signal(int, int, int)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.interactions: Interactions | None = None
        self.response = Chooser(tr("Target"), letters=22)
        self.response.activated.connect(self._draw)
        self.chart.pressed.connect(self._press)
        self._hint = ElidedLabel("", "muted")
        self.setLayout(column(row(self.response, (self._hint, 1), self.again), (self.chart, 1)))

    def display(self, case: Case, before: Case | None) -> None:
        if before is None or before.context is not case.context:
            self.response.set_choices(enumerate(case.context.responses))
            self._hint.setText(
                tr("Among the {count} most important inputs. Click a pair to see its map.", count=MOST_INPUTS)
                if len(case.point) > MOST_INPUTS
                else tr("Pairs where one input's effect depends on the other. Click a pair to see its map.")
            )
            self.compute()

    def work_for(self, case: Case) -> Callable[[Progress], Any]:
        self.interactions = None
        return lambda progress: interactions(case.context, case.importance, progress)

    def take(self, result: Interactions) -> None:
        self.interactions = result
        self._draw()

    def _draw(self) -> None:
        if self.interactions:
            self.chart.show_figure(interaction_figure(self.interactions, self.response.value))

    def _press(self, _panel: int, _x: float, y: float) -> None:
        pairs = self.interactions.strongest(self.response.value) if self.interactions else []
        if 0 <= round(y) < len(pairs):
            self.pair_picked.emit(*pairs[round(y)][0], self.response.value)


class ContributionView(_Computed):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.contributions: Contributions | None = None
        self.response = Chooser(tr("Target"), letters=22)
        self.response.activated.connect(self._draw)
        self.whose = ElidedLabel("", "muted")
        self.setLayout(column(row(self.response, (self.whose, 1), self.again), (self.chart, 1)))

    def display(self, case: Case, before: Case | None) -> None:
        if before is not None and before.context is case.context and before.point is case.point:
            return
        self.response.set_choices(enumerate(case.context.responses))
        if case.row is None:
            self.whose.setText(tr("For the case in the profiler. Choose a row above to explain that row."))
        else:
            table = case.context.run.table
            cells = [f"{target.name} = {table[target.name].text(case.row)}" for target in case.context.model.targets]
            self.whose.setText(tr("For row {row}, where the measurement was {cells}.", row=case.row + 1, cells=cells))
        self.compute()

    def work_for(self, case: Case) -> Callable[[Progress], Any]:
        self.contributions = None
        return partial(contributions, case.context, case.point)

    def take(self, result: Contributions) -> None:
        self.contributions = result
        self._draw()

    def _draw(self) -> None:
        if self.contributions:
            self.chart.show_figure(contribution_figure(self.contributions, self.response.value))
