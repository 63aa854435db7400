"""Explore: what each input does."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QSpinBox, QWidget

from bpdesk.analysis.context import AnalysisContext
from bpdesk.analysis.importance import Importance, importance
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.analysis_page import AnalysisPage
from bpdesk.gui.pages.explore.case import Case
from bpdesk.gui.pages.explore.contour import ContourMap
from bpdesk.gui.pages.explore.influence import ContributionView, ImportanceView, InteractionView
from bpdesk.gui.pages.explore.profiler import Profiler
from bpdesk.gui.widgets.basics import button, named, tooltip
from bpdesk.gui.widgets.checklist import ask_for_several


class ExplorePage(AnalysisPage):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(
            document, "chart-bell-curve-cumulative", tr("Train a network, then see what each input does."), parent
        )
        self.case: Case | None = None
        self._received: np.ndarray | None = None
        self._centre = np.empty(0)
        self.profiler = Profiler(document)
        self.map = ContourMap(document)
        self.importance = ImportanceView(document)
        self.interactions = InteractionView(document)
        self.contributions = ContributionView(document)
        self._views = {
            tr("Profiler"): self.profiler,
            tr("Contour plot"): self.map,
            tr("Importance"): self.importance,
            tr("Interactions"): self.interactions,
            tr("Contributions"): self.contributions,
        }
        for title, view in self._views.items():
            self.add_view(title, view)
            view.moved.connect(self.move_to)
        self.interactions.pair_picked.connect(self._map_pair)
        self.row = named(QSpinBox(prefix=tr("Row") + " "), tr("Row of the table"))
        self.row.setSpecialValueText(tr("Choose a row"))
        self.row.setKeyboardTracking(False)
        self.row.valueChanged.connect(self._choose_row)
        self.mixture = button(tr("Mixture constraints"))
        self.mixture.setToolTip(
            tooltip(tr("The components of a mixture have a constant sum: as one rises, the others fall."))
        )
        self.mixture.setMenu(QMenu(self.mixture))
        typical = button(tr("Typical case"), lambda: self.move_to(self._centre), "link")
        for control in (typical, self.row, self.mixture):
            self.controls.addWidget(control)
        self.map.chart.row_picked.connect(self._pick_row)
        document.row_picked.connect(self._follow_row)

    def begin(self, context: AnalysisContext, centre: np.ndarray) -> None:
        before = self.case
        self._centre = centre
        # Another run of the same inputs is compared at the same point.
        same = before and (before.context.inputs, before.context.mixtures) == (context.inputs, context.mixtures)
        self.row.setRange(0, context.table.rows)
        self._show(Case(context, before.point if before and same else centre))
        self._list_mixtures(context)
        self.receive(self._received)
        self.document.jobs.start(self, "importance", partial(importance, context, "permutation"), self._rank)

    def receive(self, payload: object) -> None:
        """A case, as one row of the raw matrix."""
        self._received = None
        if not isinstance(payload, np.ndarray):
            return
        if self.context is None:
            self._received = payload
        elif len(payload) == len(self.context.inputs):
            self.move_to(payload)
            self.show_view(self.profiler)

    def move_to(self, point: np.ndarray, row: int | None = None) -> None:
        if self.case:
            self._show(replace(self.case, point=point, row=row))

    def _show(self, case: Case) -> None:
        self.case = case
        with QSignalBlocker(self.row):
            self.row.setValue(0 if case.row is None else case.row + 1)
        for view in self._views.values():
            view.set_state(case)

    def _rank(self, ranked: Importance) -> None:
        if self.case:
            self._show(replace(self.case, importance=ranked))

    def _choose_row(self, number: int) -> None:
        if number and self.context:
            self.move_to(self.context.raw(np.array([number - 1]))[0], number - 1)

    def _pick_row(self, row: int) -> None:
        self._choose_row(row + 1)
        if self._rows_agree():
            self.document.pick_row(row)

    def _follow_row(self, row: int) -> None:
        if self._rows_agree() and self.case and self.case.row != row:
            self._choose_row(row + 1)

    def _rows_agree(self) -> bool:
        """Whether the run's rows are the project's: not for a forecast, nor after rows were added or removed."""
        return bool(self.context and not self.context.model_note and self.context.table.rows == self.project.table.rows)

    def _map_pair(self, first: int, second: int, response: int) -> None:
        self.show_view(self.map)
        self.map.choose(first, second, response)

    def _list_mixtures(self, context: AnalysisContext) -> None:
        menu = self.mixture.menu()
        menu.clear()
        for parts in context.mixtures:
            names = [context.names[part] for part in parts]
            menu.addAction(tr("Change {names}…", names=names).replace("&", "&&"), partial(self._edit_mixture, names))
        menu.addAction(tr("Add a mixture constraint…"), partial(self._edit_mixture, []))
        count = len(context.mixtures)
        self.mixture.setText(tr("Mixture constraints: {count}", count=count) if count else tr("No mixture constraint"))

    def _edit_mixture(self, names: list[str]) -> None:
        if (context := self.context) is None:
            return
        others = [tuple(context.names[part] for part in parts) for parts in context.mixtures]
        others = [parts for parts in others if list(parts) != names]
        numbers = [v.name for v in context.inputs if v.kind == "number" and not v.derivation]
        free = [name for name in numbers if not any(name in parts for parts in others)]
        chosen = ask_for_several(self, tr("Mixture"), tr("Tick the inputs whose sum stays constant."), free, names)
        if chosen is not None:
            mixtures = (*others, tuple(chosen)) if len(chosen) > 1 else tuple(others)
            self.document.edit(tr("Mixture"), constraints=replace(self.project.constraints, mixtures=mixtures))
