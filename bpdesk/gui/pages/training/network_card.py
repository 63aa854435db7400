"""The network's diagram, with choices of a row to send through it, of an ensemble's member, and of speed."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QSpinBox, QWidget

from bpdesk.charts.model_topology import model_topology, with_activations
from bpdesk.charts.topology import Topology, TopologyView
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.pages.training.overview import Overview
from bpdesk.gui.widgets.basics import Chooser, column, label, named, row, stacked, tooltip
from bpdesk.gui.widgets.member_chooser import MemberChooser
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Run
from bpdesk.model.single.cost import COST
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.plan import Plan
from bpdesk.results.members import about_member


class NetworkCard(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._model: Model | None = None
        self._run: Run | None = None
        self._raw: np.ndarray | None = None  # the chosen row's inputs, kept from frame to frame
        self.view = TopologyView()
        self.overview = Overview()
        self._views = stacked(self.view, self.overview)
        self.caption = label("", "muted", wrap=True)
        self.caption.hide()
        self.member = MemberChooser(document, overview=True)
        self.member.chosen.connect(self._draw)
        self.row = named(QSpinBox(), tr("Outputs for row"))
        self.row.setSpecialValueText(tr("none"))
        self.row.setToolTip(tooltip(tr("Send one row of the table through the network, and see each neuron's output.")))
        self.row.setMinimumWidth(84)
        self.row.setMaximum(document.project.table.rows)
        self.row.setValue(0 if document.picked_row is None else document.picked_row + 1)
        self.row.valueChanged.connect(self._choose_row)
        document.row_picked.connect(self._follow_row)
        paces = [(1.0, tr("Full speed")), (0.1, tr("Slow")), (0.01, tr("Very slow"))]
        self.pace = Chooser(tr("Speed"), paces, letters=8)
        self.pace.setToolTip(tooltip(tr("Slow training down, to watch the network learn. The result is the same.")))
        self.pace.set_value(document.trainer.pace)
        self.pace.activated.connect(self._choose_pace)
        self.controls = row(label(tr("Outputs for row"), "muted"), self.row, self.member, self.pace, None)
        self.setLayout(column((self._views, 1), self.caption, self.controls))

    def show_plan(self, plan: Plan | None, problem: str = "") -> None:
        """Show the network that the settings describe, or why there is none."""
        self._model = None
        self.row.setEnabled(False)
        self.show_run(None)
        self._views.setCurrentWidget(self.view)
        self.caption.hide()
        undecided = self._document.project.settings.algorithm == "auto"
        shape = () if plan is None else (plan.architecture, plan.input_names, plan.output_names)
        self.view.show_topology(Topology(tr("Network"), *shape, undecided=undecided, empty=problem))

    def show_run(self, run: Run | None) -> None:
        """Offer the members of a finished run, whose model comes next. While training there is none."""
        if run is not self._run:
            self._run = run
            self.member.show_run(run)

    def show_model(self, model: Model) -> None:
        if self._model is None or model.inputs is not self._model.inputs:
            self._raw = None
        self._model = model
        self.row.setEnabled(task_of(self._document.project.settings).allows("rows"))
        self._draw()

    def follow_table(self) -> None:
        self._raw = None
        self.row.setMaximum(self._document.project.table.rows)
        self.pace.setVisible(self._document.trainer.can_slow)

    def _choose_pace(self) -> None:
        self._document.trainer.set_pace(self.pace.value)

    def _follow_row(self, index: int) -> None:
        self.row.setValue(index + 1)

    def _choose_row(self, number: int) -> None:
        self._raw = None
        if number and number - 1 != self._document.picked_row:
            self._document.pick_row(number - 1)
        if number and self._run and self.member.value is None and self.row.hasFocus():
            self._document.pick_member(self._run.model.parts, self.member.place)  # An overview has no neuron to light.
        self._draw()

    def _draw(self) -> None:
        if self._model is None:
            return
        run = self._run
        whole = run is not None and self.member.value is None
        self._views.setCurrentWidget(self.overview if whole else self.view)
        self.caption.setText(self._caption(run) if run and not whole else "")
        self.caption.setVisible(bool(self.caption.text()))
        if run and whole:
            self.overview.show_run(run)
        part, network = self.member.place
        topology = model_topology(self._model, part, network)
        try:
            if self.row.value() and self.row.isEnabled():
                topology = with_activations(topology, self._model, part, network, self._row_inputs(self._model))
        except BpdeskError as error:
            topology = replace(topology, footnote=str(error.message))
        self.view.show_topology(topology)

    def _caption(self, run: Run) -> str:
        """What this member is to the ensemble, or what one network costs against it."""
        if self.member.count() > 1:
            return str(about_member(run, self.member.place))
        costs = {finding.arguments["name"]: finding for finding in run.verdict.findings if finding.code == COST}
        weakest = run.verdict.weakest
        return str(costs.get(weakest.name, "")) if weakest else ""

    def _row_inputs(self, model: Model) -> np.ndarray:
        if self._raw is None:
            chosen = self._document.project.table.take(np.array([self.row.value() - 1]))
            self._raw = model.derived.read(chosen).values[0]
        return self._raw
