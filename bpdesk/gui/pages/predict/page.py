"""Predict: type a case, or bring a table of new rows."""

from __future__ import annotations

import numpy as np
from PySide6.QtWidgets import QSplitter, QStackedLayout

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.forecast.ahead import ForecastAhead
from bpdesk.gui.pages.page import Page
from bpdesk.gui.pages.predict.many_rows import ManyRows
from bpdesk.gui.pages.predict.one_case import OneCase
from bpdesk.model.run import Run


class PredictPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._run: Run | None = None
        self.case, self.rows = OneCase(), ManyRows(document.tasks)
        self.rows.case_picked.connect(self.case.set_case)
        both = QSplitter(childrenCollapsible=False, handleWidth=SPACE.s)
        both.addWidget(self.case)
        both.addWidget(self.rows)
        both.setStretchFactor(1, 1)
        both.setSizes([370, 640])
        self._states = QStackedLayout(self)
        self._states.addWidget(
            self.untrained("calculator-variant-outline", tr("Train a network, then predict new cases here."))
        )
        self._states.addWidget(both)
        self.ahead = ForecastAhead(document)
        self._states.addWidget(self.ahead)

    def refresh(self) -> None:
        run = self.project.run
        self._states.setCurrentIndex(0 if run is None else 2 if run.forecast else 1)
        if run is not None and (self._run is None or run.model is not self._run.model):
            if run.forecast:
                self.ahead.set_run(run)
            else:
                self.case.set_model(run.compression.coder if run.compression else run.model)
                self.rows.set_run(run)
        self._run = run

    def receive(self, payload: object) -> None:
        """A case, as one row of the raw matrix."""
        if isinstance(payload, np.ndarray):
            self.case.set_case(payload)
