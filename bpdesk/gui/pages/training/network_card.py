"""The network's diagram, with choices of a row to send through it, of an ensemble's member, and of speed."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QSpinBox, QWidget

from bpdesk.charts.model_topology import members, model_topology, with_activations
from bpdesk.charts.topology import Topology, TopologyView
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import tr
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.basics import Chooser, column, label, named, row, tooltip
from bpdesk.model.predictor.model import Model
from bpdesk.model.tasks.registry import task_of
from bpdesk.model.training.plan import Plan


class NetworkCard(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._model: Model | None = None
        self._members: list[tuple[int, int]] = []
        self._raw: np.ndarray | None = None  # the chosen row's inputs, kept from frame to frame
        self.view = TopologyView()
        self.member = Chooser(tr("Network of the ensemble"), letters=12)
        self.member.activated.connect(self._draw)
        self.member.hide()
        self.row = named(QSpinBox(), tr("Light a row"))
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
        self.controls = row(label(tr("Light a row"), "muted"), self.row, self.member, self.pace, None)
        self.setLayout(column((self.view, 1), self.controls))

    def show_plan(self, plan: Plan | None, problem: str = "") -> None:
        """Show the network that the settings describe, or why there is none."""
        self._model = None
        self.row.setEnabled(False)
        self.member.hide()
        undecided = self._document.project.settings.algorithm == "auto"
        shape = () if plan is None else (plan.architecture, plan.input_names, plan.output_names)
        self.view.show_topology(Topology(tr("Network"), *shape, undecided=undecided, empty=problem))

    def show_model(self, model: Model) -> None:
        if self._model is None or model.inputs is not self._model.inputs:
            self._raw = None
        self._model = model
        found = members(model)
        if found != self._members:
            self._members = found
            names = (tr("Network {number} of {count}", number=n, count=len(found)) for n in range(1, len(found) + 1))
            self.member.set_choices(zip(found, names, strict=True))
        self.member.setVisible(len(found) > 1)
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
        self._draw()

    def _draw(self) -> None:
        if self._model is None:
            return
        part, network = self.member.value
        topology = model_topology(self._model, part, network)
        try:
            if self.row.value() and self.row.isEnabled():
                topology = with_activations(topology, self._model, part, network, self._row_inputs(self._model))
        except BpdeskError as error:
            topology = replace(topology, footnote=str(error.message))
        self.view.show_topology(topology)

    def _row_inputs(self, model: Model) -> np.ndarray:
        if self._raw is None:
            chosen = self._document.project.table.take(np.array([self.row.value() - 1]))
            self._raw = model.derived.read(chosen).values[0]
        return self._raw
