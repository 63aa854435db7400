"""Typing or pasting a network's weights: to step through them, or to keep them as a run."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from bpdesk.charts.model_topology import model_topology
from bpdesk.charts.theme import SPACE
from bpdesk.charts.topology import Topology, TopologyView
from bpdesk.core.errors import BpdeskError
from bpdesk.core.messages import Message, phrase, tr
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import button, column, label, named, row, split
from bpdesk.lesson.given import given_run
from bpdesk.lesson.lesson import start_lesson
from bpdesk.lesson.weights_text import read_weights
from bpdesk.model.predictor.model import Model
from bpdesk.model.run import Run
from bpdesk.project.project import Project

_PAUSE_MILLISECONDS = 300
_SIZE = 1000, 600


@dataclass(frozen=True, eq=False)
class _Reading:
    """What can be done with the text. An exercise with rows of its own makes no run."""

    model: Model
    run: Run | None
    can_step: bool
    remarks: list[Message]


def _read(project: Project, text: str, _progress: object) -> _Reading:
    network = read_weights(text)
    source = project.table, project.roles, project.settings, network
    remarks = [phrase("Not used: {names}.", names=network.unused)] if network.unused else []
    run = None if network.rows else given_run(*source)
    if run and network.rate is None:  # With a learning rate it is an exercise's start, which need not fit yet.
        remarks += run.verdict.findings
    try:
        return _Reading(start_lesson(*source).model, run, True, remarks)
    except BpdeskError as error:
        if run is None:
            raise
        return _Reading(run.model, run, False, [*remarks, error.message])


class WeightsDialog(QDialog):
    """The text is read as it is typed, and its network drawn beside it."""

    def __init__(self, parent: QWidget, document: Document, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Type or paste weights"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document = document
        self._reading: _Reading | None = None
        self.text = named(QPlainTextEdit(lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap), tr("Weights"))
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.fontInfo().pointSizeF())
        self.text.setFont(font)
        self.view = TopologyView()
        self.problem = Banner()
        self.step = button(tr("Step through it"), self._step_through, "primary")
        self.keep = button(tr("Save as a run"), self._keep)
        hint = tr(
            "Type over these numbers, or replace them with MATLAB's: the file that genFunction(net) writes, or net.IW, "
            "net.LW and net.b. If you called mapminmax yourself, add its ranges as input.xmin, input.xmax, "
            "output.xmin and output.xmax."
        )
        buttons = row(None, button(tr("Cancel"), self.reject), self.keep, self.step)
        body = split(self.text, self.view, [5500, 4500])
        self.setLayout(column(label(hint, "muted", wrap=True), (body, 1), self.problem, buttons, margin=SPACE.l))
        self.resize(*_SIZE)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.read)
        self.text.textChanged.connect(self._wait_for_a_pause)
        self.text.setPlainText(text)
        self.read()

    def _wait_for_a_pause(self) -> None:
        self._document.jobs.cancel(self)
        self.step.setEnabled(False)
        self.keep.setEnabled(False)
        self._pause.start()

    def read(self) -> None:
        self._pause.stop()
        work = partial(_read, self._document.project, self.text.toPlainText())
        self._document.jobs.start(self, "weights", work, self._show, self._refuse)

    def _show(self, reading: _Reading) -> None:
        self._reading = reading
        self.view.show_topology(model_topology(reading.model))
        self.problem.say("\n".join(map(str, reading.remarks)), "info")
        self.step.setEnabled(reading.can_step)
        self.keep.setEnabled(reading.run is not None)

    def _refuse(self, message: Message) -> None:
        self.view.show_topology(Topology(tr("Network")))
        self.problem.say(message, "warning", self._answers(message))

    def _answers(self, message: Message) -> list[tuple[str, Callable[[], None]]]:
        """Links that add the usual answers to what the text leaves open."""
        lines = {}
        if message.code == "missing_scaling":
            lines = {tr("Not scaled"): "scaling = none", tr("mapminmax of this table"): "scaling = minmax"}
        elif message.code == "missing_activation":
            names, last = message.arguments["names"], f"f{message.arguments['layers']}"
            matlab = (f"{name} = {'purelin' if name == last else 'tansig'}" for name in names)
            lines = {
                tr("tansig, then purelin"): "\n".join(matlab),
                tr("All logsig"): "\n".join(f"{name} = logsig" for name in names),
            }
        return [(link, partial(self._add, line)) for link, line in lines.items()]

    def _add(self, lines: str) -> None:
        self.text.appendPlainText(lines)
        self.read()

    def _step_through(self) -> None:
        self._document.edit(tr("Type or paste weights"), typed_weights=self.text.toPlainText())
        self.accept()

    def _keep(self) -> None:
        assert self._reading is not None and self._reading.run is not None
        document = self._document
        document.update(document.project.with_run(self._reading.run))
        self.accept()
        document.page_requested.emit("results", None)
