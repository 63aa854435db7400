"""Predict: type a case, bring a table of new rows, or map an area."""

from functools import cached_property

import numpy as np
from PySide6.QtWidgets import QWidget

from bpdesk.analysis.typical import typical_inputs
from bpdesk.core.messages import tr
from bpdesk.data.coordinates import find_coordinates
from bpdesk.data.table import Table
from bpdesk.gui.document import Document
from bpdesk.gui.pages.forecast.ahead import ForecastAhead
from bpdesk.gui.pages.page import Page
from bpdesk.gui.pages.predict.many_rows import ManyRows
from bpdesk.gui.pages.predict.map_view import MapView
from bpdesk.gui.pages.predict.one_case import OneCase
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import boxed, button, column, row, split, stacked, tab_bar
from bpdesk.model.run import Run
from bpdesk.model.tasks.registry import task_of
from bpdesk.project.additions import Added, with_rows
from bpdesk.project.campaign import with_own_round
from bpdesk.results.verdict import verdict_summary

_MAP_TAB = 1


class PredictPage(Page):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(document, parent)
        self._run: Run | None = None
        self.case = OneCase()
        self.rows = ManyRows(document.jobs)
        self.rows.case_picked.connect(self.case.editor.set_case)
        self.rows.addition_requested.connect(self._add_and_train)
        self.map_link = button(tr("Make a map…"), self.show_map, "link", "map-outline")
        one_case = boxed(column((self.case, 1), row(self.map_link, None)))
        self.rows.check_shown.connect(one_case.setHidden)  # The check needs the room for its chart.
        self._cases = split(one_case, self.rows, [410, 600])
        self._cases.setStretchFactor(1, 1)
        self.tabs = tab_bar(tr("Cases"), tr("Area map"), name=tr("What to predict"))
        self.tabs.setCurrentIndex(_MAP_TAB if self.project.area else 0)
        self.tabs.currentChanged.connect(self._show_tab)
        self._map_tools = row()
        self._tools = boxed(self._map_tools)
        self._heading = boxed(row(self.tabs, None, self._tools))
        untrained = self.untrained("calculator-variant-outline", tr("Train a network, then predict new cases here."))
        self._states = stacked(untrained, self._cases)
        self.stale, self.verdict = Banner(), Banner()
        self.setLayout(column(self.stale, self.verdict, self._heading, (self._states, 1)))

    @cached_property
    def map(self) -> MapView:
        """Made when first needed, as `ahead` is: the two would double the time that the page takes to open."""
        view = MapView(self.document)
        self._map_tools.addWidget(view.tools)
        self._states.addWidget(view)
        return view

    @cached_property
    def ahead(self) -> ForecastAhead:
        view = ForecastAhead(self.document)
        self._states.addWidget(view)
        return view

    def refresh(self) -> None:
        run = self.project.run
        self._warn(run)
        if run and (self._run is None or run.model is not self._run.model):
            task = task_of(run.settings)
            if task.allows("forecast"):
                self.ahead.set_run(run)
            else:
                self.case.set_model(task.case_model(run))
                self.rows.set_run(run)
                self.document.jobs.start(self, "typical", lambda _: typical_inputs(run), self._take_typical)
        self._run = run
        self._show_tab()

    def show_map(self) -> None:
        self.tabs.setCurrentIndex(_MAP_TAB)

    def _show_tab(self) -> None:
        """The tabs are out of sight until there is a sign that a map is wanted."""
        run = self.project.run
        task = task_of(run.settings) if run else None
        can_map = bool(task and task.allows("map"))
        on_map = can_map and self.tabs.currentIndex() == _MAP_TAB
        places = run and find_coordinates(run.table, run.roles.targets)
        has_tabs = can_map and bool(on_map or self.project.area or (places and places.sure))
        self._heading.setVisible(has_tabs)
        self.map_link.setVisible(can_map and not has_tabs)
        self._tools.setVisible(on_map)
        if task is None:
            self._states.setCurrentIndex(0)
        elif on_map:
            self._states.setCurrentWidget(self.map)
            self.map.refresh()
        else:
            self._states.setCurrentWidget(self.ahead if task.allows("forecast") else self._cases)

    def _add_and_train(self, rows: Table) -> None:
        before = self.project

        def work(_progress: object) -> Added:
            added = with_rows(before, rows)
            return added._replace(project=with_own_round(added.project, before.table.rows))

        def done(added: Added) -> None:
            if self.document.edit_data(tr("Add rows"), before, added.project):
                self.document.trainer.train()
                self.rows.problem.say_all(added.mismatches, "warning")

        self.document.jobs.start(self, "add", work, done, self.rows.problem.say)

    def _take_typical(self, typical: np.ndarray | None) -> None:
        if typical is not None and self._run is self.project.run:
            self.case.editor.offer_typical(typical)

    def _warn(self, run: Run | None) -> None:
        text = tr("These predictions come from a run made before the settings or the data changed.")
        advice = " ".join(map(str, run.model.safeguards.advice)) if run else ""
        self.stale.say(
            text if self.project.is_stale else advice, "warning", [(tr("Train again"), self.document.trainer.train)]
        )
        self.verdict.hide()
        if run and run.verdict.tone in ("warning", "danger"):
            details = tr("Details"), lambda: self.document.page_requested.emit("results", "why")
            self.verdict.say(verdict_summary(run.verdict), run.verdict.tone, [details])

    def receive(self, payload: object) -> None:
        """A case, as one row of the raw matrix."""
        if isinstance(payload, np.ndarray):
            self.tabs.setCurrentIndex(0)
            self.rows.tabs.setCurrentIndex(0)
            self.case.editor.set_case(payload)
