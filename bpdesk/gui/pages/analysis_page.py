"""What Explore and Optimize share: the verdict, tabs, and a run made ready off the window's thread."""

from dataclasses import replace
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from bpdesk.analysis.constraints import Constraints
from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.typical import typical_case
from bpdesk.core.messages import Message, tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.page import Page
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, column, row, stacked, tab_bar, tooltip
from bpdesk.gui.widgets.empty_state import EmptyState
from bpdesk.gui.widgets.folding_tabs import FoldingTabs
from bpdesk.model.run import Run
from bpdesk.model.tasks.base import Use
from bpdesk.model.tasks.registry import task_of
from bpdesk.results.verdict import verdict_summary


class AnalysisPage(Page):
    """Tabs that analyse the current run. `context` is None until it is ready; `controls` is the row beside the tabs."""

    use: Use = "explore"

    def __init__(self, document: Document, icon_name: str, invitation: str, parent: QWidget | None) -> None:
        super().__init__(document, parent)
        self.context: AnalysisContext | None = None
        self._asked: tuple[Run | None, object] = (None, None)
        self.verdict, self._remark = Banner(), Banner()
        self.tabs = tab_bar(name=tr("Views"))
        self.views = stacked()
        self.controls = row()
        self.tabs.currentChanged.connect(self.views.setCurrentIndex)
        self.refusal = EmptyState(icon_name, tr("Not for this run"), "")
        heading = row((FoldingTabs(self.tabs), 1), self.controls)
        self._content = boxed(column(self.verdict, self._remark, heading, (self.views, 1)))
        self._untrained = self.untrained(icon_name, invitation)
        self._waiting = QWidget()
        self._states = stacked(self._untrained, self._waiting, self.refusal, self._content)
        self.setLayout(column(self._states))

    def add_view(self, title: str, view: QWidget) -> None:
        self.views.addWidget(view)
        self.tabs.addTab(title)

    def show_view(self, view: QWidget) -> None:
        self.tabs.setCurrentIndex(self.views.indexOf(view))

    def begin(self, context: AnalysisContext, centre: np.ndarray) -> None:
        """Show a newly prepared run. `centre` is its typical case, as a row of the raw matrix."""
        raise NotImplementedError

    def follow(self) -> None:
        """Show a change of the project that leaves the run and its mixtures as they are."""

    def refresh(self) -> None:
        run, constraints = self.project.run, self.project.constraints
        if self._asked == (run, constraints.mixtures):
            if self.context:
                self.follow()
            return
        self._asked = (run, constraints.mixtures)
        self.context = None
        self.document.jobs.cancel_within(self)
        if run is None:
            self._states.setCurrentWidget(self._untrained)
        elif reason := task_of(run.settings).refusal(self.use):
            self._refuse(reason)
        else:
            self._states.setCurrentWidget(self._waiting)
            self.document.jobs.start(self, "prepare", lambda _: _prepared(run, constraints), self._take, self._refuse)

    def tell_verdict(self, context: AnalysisContext, sentence: Message | None = None) -> None:
        """Show the verdict in brief, with `sentence` in place of its headline if one is given."""
        verdict = replace(context.run.verdict, headline=sentence or context.run.verdict.headline)
        details = (tr("Details"), lambda: self.document.page_requested.emit("results", "why"))
        self.verdict.say(verdict_summary(verdict), verdict.tone, [details])
        self.verdict.setToolTip(tooltip("\n\n".join(map(str, context.run.verdict.lines()))))

    def _refuse(self, reason: Message) -> None:
        self.refusal.text.setText(str(reason))
        self._states.setCurrentWidget(self.refusal)

    def _take(self, prepared: tuple[AnalysisContext, np.ndarray]) -> None:
        self.context = prepared[0]
        self.tell_verdict(self.context)
        self._remark.say(self.context.model_note, "info")
        self.begin(*prepared)
        self._states.setCurrentWidget(self._content)


def _prepared(run: Run, constraints: Constraints) -> tuple[AnalysisContext, np.ndarray]:
    context = AnalysisContext(run, constraints)
    context.prepare()
    return context, typical_case(context)


State = TypeVar("State")


class LazyView(QWidget, Generic[State]):
    """A tab that shows a state, and does no work while it is hidden. `shown` is the state that it showed last."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.shown: State | None = None
        self._wanted: State | None = None

    def set_state(self, state: State) -> None:
        self._wanted = state
        self._catch_up()

    def display(self, state: State, before: State | None) -> None:
        raise NotImplementedError

    def showEvent(self, _event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        if self.isVisible() and self._wanted is not None and self._wanted is not self.shown:
            before, self.shown = self.shown, self._wanted
            self.display(self.shown, before)
