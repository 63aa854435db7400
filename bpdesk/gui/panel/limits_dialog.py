"""Declares the limits that a target cannot pass."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from bpdesk.charts.theme import SPACE
from bpdesk.core.messages import Message, format_number, tr
from bpdesk.data.reading import typed_column
from bpdesk.gui.document import Document
from bpdesk.gui.widgets.banner import Banner
from bpdesk.gui.widgets.basics import column, label
from bpdesk.model.predictor.bounds import Bounds
from bpdesk.model.problem import build_problem
from bpdesk.project.project import Project

_Button = QDialogButtonBox.StandardButton


class LimitsDialog(QDialog):
    def __init__(self, document: Document, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._document, self._name = document, name
        self.setWindowTitle(tr("Limits of {name}", name=name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.boxes = [QLineEdit(placeholderText=tr("reading the data…")) for _ in range(2)]
        form = QFormLayout()
        for text, box in zip((tr("Never below"), tr("Never above")), self.boxes, strict=True):
            form.addRow(text, box)
        self.problem = Banner()
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        buttons.accepted.connect(self._apply)
        buttons.rejected.connect(self.reject)
        advice = tr(
            "Predictions and intervals never go beyond these limits. Until you set them, they are suggested from the "
            "data."
        )
        heading = label(advice, "muted", wrap=True)
        self.setLayout(column(heading, form, self.problem, buttons, spacing=SPACE.m, margin=SPACE.l))
        # Until the proposal is shown, OK would declare that there is no limit.
        self._ok = buttons.button(_Button.Ok)
        self._ok.setEnabled(False)
        project = document.project
        if name in project.roles.bounds:
            self._show(project.roles.bounds[name])
        else:
            document.jobs.start(self, "limits", lambda _: _found_by_training(project, name), self._show, self._fail)

    def _show(self, limits: Bounds) -> None:
        for box, limit in zip(self.boxes, limits, strict=True):
            box.setPlaceholderText(tr("no limit"))
            if limit is not None and not box.text():
                box.setText(format_number(limit, 8))
        self._ok.setEnabled(True)

    def _fail(self, reason: Message) -> None:
        self._show((None, None))
        self.problem.say(str(reason))

    def _apply(self) -> None:
        typed = typed_column(self._name, [box.text() for box in self.boxes], "number")
        low, high = (float(value) if typed.text(row) else None for row, value in enumerate(typed.values))
        if typed.unread or (low is not None and high is not None and low >= high):
            self.problem.say(tr("Each limit must be a number or empty, and the lower must be below the upper."))
            return
        roles = self._document.project.roles
        self._document.edit(tr("Limits"), roles=replace(roles, bounds=roles.bounds | {self._name: (low, high)}))
        self.accept()


def _found_by_training(project: Project, name: str) -> Bounds:
    problem = build_problem(project.table, replace(project.roles, bounds={}), project.settings)
    return problem.bounds[project.roles.targets.index(name)]
