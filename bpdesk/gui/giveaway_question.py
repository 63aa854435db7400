"""Asks, before training, what to do about inputs that give the answer away."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from bpdesk.core.messages import tr
from bpdesk.gui.document import Document

if TYPE_CHECKING:
    from bpdesk.data.checks.finding import Finding

_MOST_SHOWN = 4


class GiveawayQuestion(QMessageBox):
    """Either answer calls `go_on`. Cancel leaves everything as it was, so the next Train asks again."""

    def __init__(
        self, parent: QWidget, document: Document, findings: Sequence[Finding], go_on: Callable[[], None]
    ) -> None:
        super().__init__(QMessageBox.Icon.Warning, "bpdesk", "", QMessageBox.StandardButton.Cancel, parent)
        self._document, self._go_on = document, go_on
        self._findings = findings = findings[:_MOST_SHOWN]  # The rest are asked about next.
        names = list(dict.fromkeys(name for finding in findings for name in finding.columns))
        question = tr("Will you know {names} before the result?", names=names)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText("\n\n".join([*(str(finding.message) for finding in findings), question]))
        self.train_anyway = self.addButton(tr("Known in advance: train anyway"), QMessageBox.ButtonRole.AcceptRole)
        leave_out = tr("Leave it out") if len(names) == 1 else tr("Leave them out")
        self.leave_out = self.addButton(leave_out, QMessageBox.ButtonRole.AcceptRole)
        # With no input left there would be nothing to train.
        self.leave_out.setEnabled(len(names) < len(document.project.roles.inputs))
        self.setDefaultButton(self.leave_out if self.leave_out.isEnabled() else self.train_anyway)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.finished.connect(self._act)
        document.opened.connect(self.reject)

    def _act(self) -> None:
        document = self._document
        if self.clickedButton() is self.train_anyway:
            document.trainer.accept_giveaways(self._findings)
        elif self.clickedButton() is self.leave_out:
            names = (name for finding in self._findings for name in finding.columns)
            document.edit(tr("Column role"), roles=document.project.roles.assign("ignored", *names))
        else:
            return
        self._go_on()
